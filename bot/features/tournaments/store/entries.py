"""Who is in a tournament, and the crowns that go into its pot and out of it."""

from collections.abc import Mapping

from bot.core.db.sql import Sql
from bot.core.events import emit
from bot.features.crowns.model import Reason
from bot.features.crowns.store import ledger
from bot.features.members.model import Member
from bot.features.tournaments.model.tournament import (
    TOURNAMENT_CHANGED,
    Player,
    State,
    Tournament,
    Withdrawal,
)
from bot.features.tournaments.store.reading import UNFINISHED, load_tournament, unfinished
from bot.features.tournaments.store.writing import update_player


def enter(sql: Sql, tournament: Tournament, member: Member, now: int) -> None:
    number, entry = tournament.id, tournament.plan.entry
    seed = 1 + max((each.seed for each in tournament.players.values()), default=0)
    sql.insert_row(
        "tournament_players", tournament_id=number, member_id=member.id, seed=seed, held=entry
    )
    ledger.pay_into_pot(sql, _cause(sql, Reason.ENTRY, number), number, member, entry, now)
    emit(sql, TOURNAMENT_CHANGED, number)


def withdraw(sql: Sql, tournament: Tournament, player: Player, why: Withdrawal, now: int) -> None:
    """Before the start they get their entry back, and no trace of them stays."""
    if tournament.state is not State.OPEN:
        update_player(sql, tournament.id, player.member.id, withdrawn=why)
        return
    _give_back(sql, tournament, player, now)
    statement = "DELETE FROM tournament_players WHERE tournament_id = ? AND member_id = ?"
    sql.change(statement, tournament.id, player.member.id)


def withdraw_the_leaving(sql: Sql, now: int) -> None:
    """All who have asked for their data to be deleted, from every tournament."""
    for number, member_id in sql.all(
        "SELECT tournament_id, member_id FROM members"
        " CROSS JOIN tournament_players ON member_id = members.id"
        " CROSS JOIN tournaments ON tournaments.id = tournament_id"
        f" WHERE leaving AND {UNFINISHED} AND withdrawn IS NULL"
    ):
        tournament = load_tournament(sql, number)
        withdraw(sql, tournament, tournament.players[member_id], Withdrawal.LEFT, now)


def note_deletion(sql: Sql, guild_id: int, member_id: int) -> None:
    """They can take no prize now, and no unfinished tournament's message may go on naming them."""
    for tournament in unfinished(sql, guild_id):
        update_player(sql, tournament.id, member_id, withdrawn=Withdrawal.DELETED)


def give_all_back(sql: Sql, tournament: Tournament, now: int) -> None:
    for player in tournament.players.values():
        _give_back(sql, tournament, player, now)


def pay_prizes(sql: Sql, tournament: Tournament, prizes: Mapping[int, int], now: int) -> None:
    """An admin's prize is minted only now, so that none has to go back."""
    number = tournament.id
    fund = ledger.Cause(Reason.PRIZE_FUND, str(number), action_id=tournament.prize_act_id)
    ledger.pay_into_pot(sql, fund, number, None, tournament.plan.prize, now)
    for member_id, player in tournament.players.items():
        update_player(sql, number, member_id, held=0, paid=(paid := prizes.get(member_id, 0)))
        cause = ledger.Cause(Reason.PRIZE, f"{number}:{member_id}")
        ledger.pay_from_pot(sql, cause, number, player.member, paid, now)
    ledger.note_wealth(sql, tournament.players)


def _give_back(sql: Sql, tournament: Tournament, player: Player, now: int) -> None:
    update_player(sql, tournament.id, player.member.id, held=0)
    cause = _cause(sql, Reason.ENTRY_BACK, tournament.id)
    ledger.pay_from_pot(sql, cause, tournament.id, player.member, player.held, now)


def _cause(sql: Sql, reason: Reason, number: int) -> ledger.Cause:
    """A member may join again after leaving, so the key is the pot's next line."""
    query = "SELECT max(line) FROM entries JOIN accounts ON id = account_id WHERE tournament_id = ?"
    return ledger.Cause(reason, f"{number}:{sql.value(query, number) or 0}")
