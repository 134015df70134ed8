"""Pairing a Swiss round as a whole: the cheapest way to match players who have not met."""

from collections import Counter
from itertools import combinations

import rustworkx

from bot.features.tournaments.model.tournament import Tournament

_BYE = 0
"""Stands in for an opponent. No member has this id."""
_STEP = 2**20
"""More than a round's costs of one kind can add up to, so that an earlier kind always decides."""


def swiss_rounds(players: int, asked: int | None) -> int:
    """By default, enough to leave one perfect score, and one more."""
    return min(asked or (players - 1).bit_length() + 1, players - 1)


def pair_swiss(tournament: Tournament) -> list[tuple[int, ...]]:
    """The leaders first, and any bye last. It is empty if some would have to meet again."""
    history = {each: tournament.pairings_of[each] for each in tournament.active}
    halves = {each: int(2 * sum(p.points(each) for p in own)) for each, own in history.items()}
    byes = {each: sum(len(p.players) == 1 for p in own) for each, own in history.items()}
    ahead = {each: first_seats_ahead(tournament, each) for each in history}
    met = {frozenset(pairing.players) for pairing in tournament.pairings}
    ranked, group_sizes = sorted(history, key=lambda each: -halves[each]), Counter(halves.values())
    if len(ranked) % 2:
        halves[_BYE], ahead[_BYE] = min(halves.values()) - 1, 0
        ranked.append(_BYE)

    def cost(high: int, low: int) -> int:
        one, other = ranked[high], ranked[low]
        gap = halves[one] - halves[other]
        # Among equal scores the upper half meets the lower. Otherwise neighbours meet.
        best_distance = 0 if gap else group_sizes[halves[one]] // 2
        total = 0
        for part in (
            byes[one] if other == _BYE else 0,
            gap**2,
            max(0, ahead[one] * ahead[other]),  # both are due the same seat
            (low - high - best_distance) ** 2,
        ):
            total = total * _STEP + part
        return total

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [
            (high, low, _STEP**4 - cost(high, low))
            for high, low in combinations(range(len(ranked)), 2)
            if {ranked[high], ranked[low]} not in met
        ]
    )
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(matched) < len(ranked):
        return []
    pairs = [[ranked[each] for each in pair] for pair in sorted(map(sorted, matched))]
    return sorted((tuple(filter(None, pair)) for pair in pairs), key=len, reverse=True)


def first_seats_ahead(tournament: Tournament, player: int) -> int:
    """How many more first seats a player has had than second ones."""
    seated = (each for each in tournament.pairings_of[player] if len(each.players) == 2)
    return sum(1 if each.players[0] == player else -1 for each in seated)
