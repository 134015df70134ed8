"""Writing a tournament, inside the caller's transaction. Each change stores its event."""

import json
from collections.abc import Iterable

from bot.core.db.sql import Sql, assignments
from bot.core.events import emit
from bot.core.scheduler import set_timer
from bot.features.members.model import Member
from bot.features.standings.model import Rating
from bot.features.tournaments.model.tournament import (
    NEXT_ROUND,
    TOURNAMENT_CHANGED,
    Pairing,
    Plan,
    State,
    Tournament,
    Withdrawal,
)


def add_tournament(
    sql: Sql, plan: Plan, organiser: Member, channel_id: int, starts_at: int, now: int
) -> int:
    guild_id = sql.value("SELECT guild_id FROM members WHERE id = ?", organiser.id)
    number = sql.insert_row(
        "tournaments",
        guild_id=guild_id,
        channel_id=channel_id,
        organiser_id=organiser.id,
        name=plan.name,
        format=plan.format,
        game=plan.terms.game,
        options=json.dumps(plan.terms.options),
        clock=plan.terms.clock,
        increment=plan.terms.increment,
        rounds_asked=plan.rounds,
        pause=plan.pause,
        weekly=plan.weekly,
        entry=plan.entry,
        prize=plan.prize,
        created_at=now,
        starts_at=starts_at,
        state=State.OPEN,
    )
    sql.insert_row("accounts", guild_id=guild_id, kind="pot", tournament_id=number)
    set_next_round(sql, number, starts_at)
    return number


def update(sql: Sql, /, number: int, **columns: object) -> None:
    note_shown(sql, number, **columns)
    emit(sql, TOURNAMENT_CHANGED, number)


def note_shown(sql: Sql, /, number: int, **columns: object) -> None:
    """What is on Discord is no news."""
    statement = f"UPDATE tournaments SET {assignments(columns)} WHERE id = ?"
    sql.change(statement, *columns.values(), number)


def set_next_round(sql: Sql, number: int, at: int | None) -> None:
    update(sql, number, next_round_at=at)
    set_timer(sql, NEXT_ROUND, number, at)


def update_player(sql: Sql, number: int, member_id: int, **columns: object) -> None:
    sql.change(
        f"UPDATE tournament_players SET {assignments(columns)}"
        " WHERE tournament_id = ? AND member_id = ?",
        *(*columns.values(), number, member_id),
    )
    emit(sql, TOURNAMENT_CHANGED, number)


def seed_by_rating(sql: Sql, tournament: Tournament) -> None:
    """Equal ratings keep the order in which they joined."""
    query = (
        "SELECT mu FROM ratings WHERE member_id = ? AND game = ? ORDER BY result_id DESC LIMIT 1"
    )
    game = tournament.plan.terms.game
    ratings = {each: sql.value(query, each, game) or Rating().mu for each in tournament.players}
    for seed, player in enumerate(sorted(ratings, key=lambda each: -ratings[each]), 1):
        update_player(sql, tournament.id, player, seed=seed)


def add_round(sql: Sql, tournament: Tournament, pairings: Iterable[Pairing]) -> None:
    sql.executemany(
        "INSERT INTO pairings (tournament_id, round, slot, first_id, second_id)"
        " VALUES (?, ?, ?, ?, ?)",
        [(tournament.id, each.round, each.slot, *(*each.players, None)[:2]) for each in pairings],
    )
    update(sql, tournament.id, round=tournament.round + 1)
    set_next_round(sql, tournament.id, None)


def save_result(sql: Sql, number: int, pairing: Pairing) -> None:
    sql.change(
        "UPDATE pairings SET winners = ?, forfeit = ? WHERE id = ?",
        *(json.dumps(pairing.winners), pairing.forfeit, pairing.id),
    )
    emit(sql, TOURNAMENT_CHANGED, number)


def attach_game(sql: Sql, number: int, pairing: Pairing, match_id: int) -> None:
    sql.change("UPDATE matches SET pairing_id = ? WHERE id = ?", pairing.id, match_id)
    emit(sql, TOURNAMENT_CHANGED, number)


def set_aside(sql: Sql, tournament: Tournament, match_id: int) -> bool:
    """For an admin: open a game's pairing again. False if it is too late for that."""
    pairing, game = tournament.pairing_with(match_id)
    if not (tournament.undecided and pairing.round == tournament.round and game.counts):
        return False
    sql.change("UPDATE matches SET set_aside = 1 WHERE id = ?", match_id)
    sql.change("UPDATE pairings SET winners = NULL, forfeit = 0 WHERE id = ?", pairing.id)
    for player in game.absent:
        if tournament.players[player].withdrawn is Withdrawal.ABSENT:
            update_player(sql, tournament.id, player, withdrawn=None, returned=True)
    emit(sql, TOURNAMENT_CHANGED, tournament.id)
    return True
