"""A knockout's bracket, which follows from its seeding and its results."""

from bot.features.tournaments.model.tournament import Pairing, Tournament

Places = tuple[int | None, int | None]
"""The upper and the lower player of a slot. Either may be missing, or not yet known."""
THIRD_PLACE = 1
"""The slot of that pairing in the last round, beside the final."""


def knockout_rounds(players: int) -> int:
    return (players - 1).bit_length()


def bracket(tournament: Tournament) -> list[list[Places]]:
    """By round and slot. The missing seeds are the lowest, so the highest have the byes."""
    seeds = [0]
    for _ in range(tournament.rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    seeded = dict(enumerate(tournament.players))
    through, rounds = [seeded.get(seed) for seed in seeds], []
    for number in range(1, tournament.rounds + 1):
        rounds.append(list(zip(through[::2], through[1::2], strict=True)))
        won = {each.slot: each.winners[0] for each in tournament.in_round(number) if each.winners}
        through = [won.get(slot) for slot in range(len(rounds[-1]))]
    return rounds


def beaten_semi_finalists(tournament: Tournament) -> Places:
    """Not those of a semi-final that both have lost."""
    beaten = {
        each.slot: next(each.opponents(each.winners[0]), None)
        for each in tournament.in_round(tournament.rounds - 1)
        if each.winners
    }
    return beaten.get(0), beaten.get(1)


def pair_knockout(tournament: Tournament) -> dict[int, tuple[int, ...]]:
    """By slot, the higher seed first."""
    slots = dict(enumerate(bracket(tournament)[tournament.round]))
    if tournament.round + 1 == tournament.rounds and all(two := beaten_semi_finalists(tournament)):
        slots[THIRD_PLACE] = two
    return {
        slot: tuple(each for each in tournament.players if each in places)
        for slot, places in slots.items()
        if any(places)
    }


def is_for_third_place(tournament: Tournament, pairing: Pairing) -> bool:
    return (pairing.round, pairing.slot) == (tournament.rounds, THIRD_PLACE)


def is_out(tournament: Tournament, player: int) -> bool:
    """Whether they have lost, and have no game to come."""
    last = tournament.pairings_of[player][-1]
    if last.winners is None or player in last.winners:
        return False
    if not last.round == tournament.round == tournament.rounds - 1:
        return True
    # Third place is played for only if each semi-final has a winner and a loser.
    semi_finals = tournament.in_round(last.round)
    return sum(len(each.players) == 2 and each.winners != () for each in semi_finals) < 2


def knockout_place(tournament: Tournament, player: int) -> int:
    """Those who go out in one round share a place. Whoever is still in has the best to be had."""
    last = tournament.pairings_of[player][-1]
    lost = last.winners is not None and player not in last.winners
    if is_for_third_place(tournament, last):
        return 3 + lost
    if not lost:
        return 1
    rivals = [p for p in tournament.in_round(last.round) if not is_for_third_place(tournament, p)]
    # If all who were left have lost, they come next to a winner that there is not.
    if last.round == tournament.rounds or all(each.winners == () for each in rivals):
        return 2
    if last.round == tournament.rounds - 1:
        return 3 if last.winners else 4
    return int(2 ** (tournament.rounds - last.round)) + 1
