"""How long a round of 64 players takes to pair: `python -m benchmarks.pairing`.

Exits 1 if the target is missed.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import median
from time import perf_counter

from bot.features.matches.model.stored import Terms
from bot.features.members.model import Member
from bot.features.tournaments.model.rounds import next_round, round_count
from bot.features.tournaments.model.tournament import (
    Format,
    Pairing,
    Plan,
    Player,
    State,
    Tournament,
)

TOURNAMENTS = 100
MOST_MS = 100

_CASES = (
    ("Swiss, 64 players", Format.SWISS, 64, 9),
    ("Swiss, 63 players", Format.SWISS, 63, 9),
    ("Knockout, 64 players", Format.KNOCKOUT, 64, None),
)


def entrant(number: int, seed: int) -> Player:
    return Player(Member(number, number, f"Player {number}", f"player{number}"), seed)


def started(form: Format, players: int, rounds: int | None = None) -> Tournament:
    """Before its first round. Each player's id is their seed."""
    plan = Plan("", form, Terms("blockade", 1, {}, 0, None, 60), rounds, 0, False, 0, 0)
    return Tournament(
        id=1,
        guild_id=1,
        channel_id=1,
        organiser=entrant(1, 1).member,
        plan=plan,
        created_at=0,
        starts_at=0,
        state=State.RUNNING,
        rounds=round_count(plan, players),
        players={seed: entrant(seed, seed) for seed in range(1, players + 1)},
    )


def time_rounds(tournament: Tournament, random: Random) -> Iterator[float]:
    """In ms. A tenth of a Swiss's games are tied, which makes more scores to tell apart."""
    ties = 0.1 if tournament.plan.format is Format.SWISS else 0

    def decided(pairing: Pairing) -> Pairing:
        winners = pairing.players if random.random() < ties else (random.choice(pairing.players),)
        return replace(pairing, winners=winners)

    for number in range(1, tournament.rounds + 1):
        since = perf_counter()
        paired = next_round(tournament)
        yield (perf_counter() - since) * 1000
        pairings = (*tournament.pairings, *map(decided, paired))
        tournament = replace(tournament, round=number, pairings=pairings)


def main(tournaments: int = TOURNAMENTS) -> bool:
    met = True
    for name, form, players, rounds in _CASES:
        times = [
            each
            for seed in range(tournaments)
            for each in time_rounds(started(form, players, rounds), Random(seed))
        ]
        met &= max(times) < MOST_MS
        print(
            f"{name}: {len(times)} rounds, median {median(times):.1f} ms, "
            f"slowest {max(times):.1f} ms"
        )
    return met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
