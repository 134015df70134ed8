"""What `chalkyard audit` recomputes of a tournament. It checks the games themselves elsewhere."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.core.db.sql import Sql
from bot.features.crowns.model import Reason
from bot.features.standings.model import Contest
from bot.features.tournaments.model.rounds import decided_by_games, next_round
from bot.features.tournaments.model.standings import medallists, prizes, standings
from bot.features.tournaments.model.tournament import NEXT_ROUND, Format, Pairing, State, Tournament


def tournament_problems(sql: Sql, tournament: Tournament) -> Iterator[str]:
    for pairing in tournament.pairings:
        where = f"round {pairing.round}, pairing {pairing.slot + 1}"
        yield from (f"{where} {each}" for each in _pairing_problems(tournament, pairing))
    for number in range(1, tournament.round + 1):
        if not _is_well_paired(tournament, number):
            yield f"round {number} is not paired as its format says"
    yield from _player_problems(tournament)
    yield from _payment_problems(sql, tournament)
    if _trophies(sql, tournament.id) != _trophies_due(tournament):
        yield "its trophies do not follow from its places"
    query = "SELECT at FROM timers WHERE kind = ? AND subject = ?"
    if sql.value(query, NEXT_ROUND, tournament.id) != tournament.next_round_at:
        yield "its timer is not set for its next round"


def _pairing_problems(tournament: Tournament, pairing: Pairing) -> Iterator[str]:
    if any({*game.players} != {*pairing.players} for game in pairing.games):
        yield "has a game between other players"
    if pairing.winners is None:
        if pairing.round < tournament.round or tournament.state is State.FINISHED:
            yield "has no result"
    elif due := decided_by_games(tournament, pairing):
        if due != pairing:
            yield "has a result that its games do not give"
    elif not _is_due_without_play(tournament, pairing):
        yield "has a result that neither a game nor a withdrawal gives"


def _is_due_without_play(tournament: Tournament, pairing: Pairing) -> bool:
    """At most one has won, and only one who has withdrawn at some time has lost."""
    winners, players = pairing.winners or (), pairing.players
    losers = [tournament.players[each] for each in players if each not in winners]
    return (
        len(winners) == len(players) - len(losers) <= 1
        and pairing.forfeit == (len(players) == 2)
        and all(each.withdrawn or each.returned for each in losers)
    )


def _is_well_paired(tournament: Tournament, number: int) -> bool:
    """A Swiss round depends on who was in at the time, which is not kept."""
    earlier = tuple(each for each in tournament.pairings if each.round < number)
    paired = tournament.in_round(number)
    if tournament.plan.format is not Format.SWISS:
        due = next_round(replace(tournament, round=number - 1, pairings=earlier))
        return {p.slot: {*p.players} for p in paired} == {p.slot: {*p.players} for p in due}
    players = [player for each in paired for player in each.players]
    met = {frozenset(each.players) for each in earlier if len(each.players) == 2}
    return len(players) == len({*players}) and all({*each.players} not in met for each in paired)


def _player_problems(tournament: Tournament) -> Iterator[str]:
    is_finished = tournament.state is State.FINISHED
    places = {each.player: each.place for each in standings(tournament)} if is_finished else {}
    paid = dict.fromkeys(places, 0) | prizes(tournament) if is_finished else {}
    held = 0 if tournament.has_ended else tournament.plan.entry
    for number, player in tournament.players.items():
        stored, due = (player.place, player.paid), (places.get(number), paid.get(number))
        if stored != due:
            yield f"seed {player.seed} has the place and prize {stored}, but the results give {due}"
        if player.held != held:
            yield f"seed {player.seed} has a hold of {player.held}, not of {held}"


def _payment_problems(sql: Sql, tournament: Tournament) -> Iterator[str]:
    """An entry that has gone back counts as none, since a member who has left is not listed."""
    made = Counter[tuple[Reason, int | None]]()
    for reason, member_id, crowns in sql.all(
        "SELECT reason, other.member_id, amount FROM accounts AS pot"
        " JOIN transfers ON source_id = pot.id OR target_id = pot.id"
        " JOIN accounts AS other ON other.id = source_id + target_id - pot.id"
        " WHERE pot.tournament_id = ?",
        tournament.id,
    ):
        is_back = reason == Reason.ENTRY_BACK
        made[Reason.ENTRY if is_back else Reason(reason), member_id] += (
            -crowns if is_back else crowns
        )
    due = Counter[tuple[Reason, int | None]]()
    paid = prizes(tournament) if tournament.state is State.FINISHED else {}
    for player in tournament.players if paid or not tournament.has_ended else ():
        due[Reason.ENTRY, player] = tournament.plan.entry
        due[Reason.PRIZE, player] = paid.get(player, 0)
    due[Reason.PRIZE_FUND, None] = tournament.plan.prize if paid else 0
    for which in dict.fromkeys([*made, *due]):
        if made[which] != due[which]:
            yield f"a payment ({which[0]}) is of {made[which]} crowns, not of {due[which]}"


def _trophies(sql: Sql, number: int) -> set[tuple[int, int, str]]:
    rows = sql.all(
        "SELECT member_id, place, board FROM trophies WHERE contest = ? AND number = ?",
        Contest.TOURNAMENT,
        number,
    )
    return set(map(tuple, rows))


def _trophies_due(tournament: Tournament) -> set[tuple[int, int, str]]:
    return {
        (each.player, each.place, tournament.plan.terms.game)
        for each in (medallists(tournament) if tournament.state is State.FINISHED else ())
        if tournament.players[each.player].member.user_id
    }
