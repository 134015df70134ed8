"""Finding a tournament, and reading it whole."""

import json
from collections import defaultdict
from itertools import groupby

from bot.core.db.sql import Row, Sql
from bot.features.languages.store import shared_language
from bot.features.matches.model.stored import Terms, VoidReason
from bot.features.members.store import MEMBER_COLUMNS, load_member, member_from
from bot.features.tournaments.model.tournament import (
    CutShort,
    Format,
    Pairing,
    PairingGame,
    Plan,
    Player,
    State,
    Tournament,
    Withdrawal,
)
from bot.games import new_game

UNFINISHED = "state IN ('open', 'running')"

# A game that a player ends has that as its last action, such as "2 timeout".
_SEATS = """
    SELECT pairing_id, matches.id, matches.channel_id, void_reason, set_aside, member_id, result,
        absent, (
            SELECT CASE WHEN action IN (seat || ' resign', seat || ' timeout')
                THEN substr(action, 3) END
            FROM actions WHERE match_id = matches.id ORDER BY number DESC LIMIT 1
        ) AS ending
    FROM pairings JOIN matches ON pairing_id = pairings.id JOIN seats ON match_id = matches.id
    WHERE tournament_id = ? ORDER BY matches.id, seat
"""


def find_tournament(sql: Sql, guild_id: int, number: int) -> Tournament | None:
    known = sql.first("SELECT 1 FROM tournaments WHERE id = ? AND guild_id = ?", number, guild_id)
    return load_tournament(sql, number) if known else None


def unfinished(sql: Sql, guild_id: int) -> list[Tournament]:
    """The newest first."""
    query = f"SELECT id FROM tournaments WHERE guild_id = ? AND {UNFINISHED} ORDER BY id DESC"
    return [load_tournament(sql, number) for number in sql.column(query, guild_id)]


def newest(sql: Sql, guild_id: int, begun: str, count: int) -> list[Tournament]:
    """Those whose number begins so, the unfinished first."""
    numbers = sql.column(
        "SELECT id FROM tournaments WHERE guild_id = ? AND substr(id, 1, length(?2)) = ?2"
        f" ORDER BY {UNFINISHED} DESC, id DESC LIMIT ?3",
        *(guild_id, begun, count),
    )
    return [load_tournament(sql, number) for number in numbers]


def shown_by(sql: Sql, guild_id: int, message_ids: list[int]) -> tuple[int, ...]:
    return sql.column(
        f"SELECT id FROM tournaments WHERE guild_id = ? AND {UNFINISHED}"
        " AND message_id IN (SELECT value FROM json_each(?))",
        guild_id,
        json.dumps(message_ids),
    )


def tournaments_of(sql: Sql, member_id: int) -> tuple[Tournament, ...]:
    """Those that the member has entered or organised."""
    numbers = sql.column(
        "SELECT tournament_id FROM tournament_players WHERE member_id = ?1"
        " UNION SELECT id FROM tournaments WHERE organiser_id = ?1 ORDER BY 1",
        member_id,
    )
    return tuple(load_tournament(sql, number) for number in numbers)


def tournament_numbers(sql: Sql) -> tuple[int, ...]:
    return sql.column("SELECT id FROM tournaments ORDER BY id")


def load_tournament(sql: Sql, number: int) -> Tournament:
    (row,) = sql.all("SELECT * FROM tournaments WHERE id = ?", number)
    players = sql.all(
        f"SELECT tournament_players.*, {MEMBER_COLUMNS} FROM tournament_players"
        " JOIN members ON id = member_id WHERE tournament_id = ? ORDER BY seed",
        number,
    )
    organiser = load_member(sql, row["organiser_id"])
    assert organiser
    as_they_are = (
        *("id", "guild_id", "channel_id", "created_at", "starts_at", "prize_act_id"),
        *("rounds", "round", "next_round_at", "message_id", "message_round", "digest"),
    )
    return Tournament(
        **{name: row[name] for name in as_they_are},
        organiser=organiser,
        plan=_plan(row),
        state=State(row["state"]),
        cut_short=row["cut_short"] and CutShort(row["cut_short"]),
        players={each["id"]: _player(each) for each in players},
        pairings=_pairings(sql, number),
        announcement_due=bool(row["announcement_due"]),
        language=row["language"]
        or shared_language(sql, row["guild_id"], [*map(member_from, players)] or [organiser]),
    )


def _plan(row: Row) -> Plan:
    options = json.loads(row["options"])
    start = new_game(row["game"], options).position  # each game has the newest rules
    wager, clock = (0, start.default_cap), row["clock"]
    return Plan(
        name=row["name"],
        format=Format(row["format"]),
        terms=Terms(row["game"], start.rules, options, *wager, clock, increment=row["increment"]),
        rounds=row["rounds_asked"],
        pause=row["pause"],
        weekly=bool(row["weekly"]),
        entry=row["entry"],
        prize=row["prize"],
    )


def _player(row: Row) -> Player:
    return Player(
        member=member_from(row),
        seed=row["seed"],
        held=row["held"],
        withdrawn=row["withdrawn"] and Withdrawal(row["withdrawn"]),
        returned=bool(row["returned"]),
        place=row["place"],
        paid=row["paid"],
    )


def _pairings(sql: Sql, number: int) -> tuple[Pairing, ...]:
    games = defaultdict(list)
    for (pairing_id, _), seats in groupby(sql.all(_SEATS, number), lambda row: row[:2]):
        games[pairing_id].append(_game(list(seats)))
    rows = sql.all("SELECT * FROM pairings WHERE tournament_id = ? ORDER BY round, slot", number)
    return tuple(
        Pairing(
            round=row["round"],
            slot=row["slot"],
            players=tuple(filter(None, (row["first_id"], row["second_id"]))),
            winners=row["winners"] and tuple(json.loads(row["winners"])),
            forfeit=bool(row["forfeit"]),
            games=tuple(games[row["id"]]),
            id=row["id"],
        )
        for row in rows
    )


def _game(seats: list[Row]) -> PairingGame:
    match = seats[0]
    void_reason = match["void_reason"] and VoidReason(match["void_reason"])
    winners = tuple(seat["member_id"] for seat in seats if seat["result"] in ("won", "shared"))
    return PairingGame(
        number=match["id"],
        channel_id=match["channel_id"],
        players=tuple(seat["member_id"] for seat in seats),
        winners=winners if match["result"] else None,
        void_reason=void_reason,
        dropped_out=next((seat["member_id"] for seat in seats if seat["ending"]), None),
        absent=tuple(s["member_id"] for s in seats if s["absent"] and s["ending"] == "timeout"),
        set_aside=bool(match["set_aside"]),
    )
