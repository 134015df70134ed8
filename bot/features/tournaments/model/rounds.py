"""Who meets whom in the next round, and who has won a pairing."""

from dataclasses import replace

from bot.features.tournaments.model.knockout import knockout_rounds, pair_knockout
from bot.features.tournaments.model.swiss import pair_swiss, seat_leaning, swiss_rounds
from bot.features.tournaments.model.tournament import Format, Pairing, Plan, Tournament

MOST_TIES = 2
"""In a knockout. Then the higher seed goes through."""


def round_count(plan: Plan, players: int) -> int:
    if plan.format is Format.SWISS:
        return swiss_rounds(players, plan.rounds)
    if plan.format is Format.KNOCKOUT:
        return knockout_rounds(players)
    return players - 1 + players % 2


def next_round(tournament: Tournament) -> list[Pairing]:
    """A Swiss that cannot be paired has none. Nor has a knockout's round that nobody reached."""
    number = tournament.round + 1
    if tournament.plan.format is Format.ROUND_ROBIN:
        return [Pairing(number, *each) for each in enumerate(_pair_round_robin(tournament))]
    if tournament.plan.format is Format.KNOCKOUT:
        slots = pair_knockout(tournament)
    else:
        slots = dict(enumerate(pair_swiss(tournament)))
    return [Pairing(number, slot, _seated(tournament, two, slot)) for slot, two in slots.items()]


def _pair_round_robin(tournament: Tournament) -> list[tuple[int, ...]]:
    """Berger's tables, in which seats alternate. With an odd number, one sits out in turn."""
    players, size, turn = list(tournament.players), tournament.rounds, tournament.round
    pairs = [
        (players[(turn + step) % size], players[(turn - step) % size])[:: 1 if step % 2 else -1]
        for step in range(1, size // 2 + 1)
    ]
    return [*pairs, (players[turn], *players[size:])[:: -1 if turn % 2 else 1]]


def _seated(tournament: Tournament, players: tuple[int, ...], slot: int) -> tuple[int, ...]:
    """The first seat goes to whoever has had fewer, or else to whoever did not have it last."""
    # Or in a Swiss's first round all the favourites would have the same seat.
    by_turns = players[:: -1 if slot % 2 else 1]
    return tuple(sorted(by_turns, key=lambda each: seat_leaning(tournament, each)))


def seats_of_next_game(pairing: Pairing) -> tuple[int, ...]:
    """After a tie they are swapped."""
    return pairing.players[:: -1 if sum(game.counts for game in pairing.games) % 2 else 1]


def decided_by_games(tournament: Tournament, pairing: Pairing) -> Pairing | None:
    """The pairing with the result that its games give, if they give one."""
    counted = [game for game in pairing.games if game.counts]
    if not counted or pairing.running_game:
        return None
    last = counted[-1]
    if not last.winners:  # the game is void, and whoever stayed in it has the pairing
        stayed = tuple(pairing.opponents(last.dropped_out)) if last.dropped_out else ()
        return replace(pairing, winners=stayed, forfeit=True)
    winners = tuple(each for each in pairing.players if each in last.winners)
    if len(winners) == 2 and tournament.plan.format is Format.KNOCKOUT:
        if len(counted) < MOST_TIES:
            return None
        winners = (min(winners, key=lambda each: tournament.players[each].seed),)
    return replace(pairing, winners=winners, forfeit=False)


def decided_without_play(tournament: Tournament, pairing: Pairing) -> Pairing | None:
    """A bye, or a pairing from which someone has withdrawn before its game."""
    if tournament.plan.format is Format.ROUND_ROBIN and len(pairing.players) == 1:
        # Everyone sits out once, so being away for that round must cost nothing.
        return replace(pairing, winners=pairing.players)
    present = tuple(each for each in pairing.players if not tournament.players[each].withdrawn)
    if len(present) == 2 or pairing.running_game:
        return None
    return replace(pairing, winners=present, forfeit=len(pairing.players) == 2)
