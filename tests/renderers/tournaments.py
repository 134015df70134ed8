"""Scenes of tournaments of any size, at any stage."""

import random
from dataclasses import replace

from renderers import BracketScene, Medallist, PodiumScene, Slot, TableLine, TableScene, Tie

NAMES = ["Ada", "Maximiliana_the_Great", "Bo", "Zoë", "xX_dragon_Xx", "Priya", "Дмитрий"]
ROUNDS = ("Round of 64", "Round of 32", "Round of 16", "Quarter-finals", "Semi-finals", "Final")


def name(number):
    return f"{NAMES[number % len(NAMES)]} {number}"


def table(players, name=name):
    lines = tuple(
        TableLine(
            place=n,
            names=(name(n),),
            points=f"{(players - n) // 10}{'½' * (n % 2)}",
            tie_breaks=(f"{30 - n // 3}½", f"{22 - n // 3}¼"),
            playing=n % 3 == 0,
            withdrawn=n % 12 == 2,
            own=n == 7,
        )
        for n in range(1, players + 1)
    )
    return TableScene(
        title="Friday Night Cup",
        stage="Round 5 of 7",
        headings=("Pts", "Bh", "SB"),
        lines=lines,
        playing_key="still playing",
        withdrawn_key="withdrawn",
    )


def podium(places, name=name):
    medallists = tuple(
        Medallist(place=place, names=(name(n),), score="4½ points", prize="500 crowns")
        for n, place in enumerate(places, 1)
    )
    return PodiumScene(
        title="Friday Night Cup", subtitle="Swiss", medallists=medallists, note="Pot: 1,000"
    )


def bracket(players, over=0, decided=0.0, name=name, absent=0.0):
    """With `over` rounds finished, and a share of the next one `decided`."""
    chance, seeds = random.Random(players), [1]
    while len(seeds) < players:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    slots = [Slot(seed=n, names=(name(n),), own=n == 7) if n <= players else None for n in seeds]

    def played(upper, lower, number):
        if number > over or not (upper or lower):
            return Tie(upper, lower)
        if not (upper and lower):
            return Tie(*(slot and replace(slot, won=True) for slot in (upper, lower)))
        if number == over and chance.random() >= decided:
            return Tie(upper, lower, playing=True)
        winner = None if chance.random() < absent else chance.choice((upper, lower))
        return Tie(*(replace(s, won=s is winner, lost=s is not winner) for s in (upper, lower)))

    def going_on(tie, how):
        found = (replace(s, won=False, lost=False) for s in tie.slots if getattr(s, how))
        return next(found, None)

    rounds = []
    while len(slots) > 1:
        pairs = zip(slots[::2], slots[1::2], strict=True)
        rounds.append(tuple(played(*pair, len(rounds)) for pair in pairs))
        slots = [going_on(tie, "won") for tie in rounds[-1]]
    third_place = None
    if players >= 4:
        third_place = played(*(going_on(tie, "lost") for tie in rounds[-2]), len(rounds) - 1)
    headings = ROUNDS[-len(rounds) :]
    return BracketScene(
        title="Friday Night Cup",
        stage=headings[min(over, len(rounds) - 1)],
        rounds=tuple(rounds),
        headings=headings,
        third_place=third_place,
        third_place_heading="Third place",
        bye="bye",
        playing_key="being played",
    )
