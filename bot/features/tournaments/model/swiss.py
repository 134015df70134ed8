"""Pairing a Swiss round as a whole: the cheapest way to match players who have not met."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations

import rustworkx

from bot.features.tournaments.model.tournament import Tournament

_Pair = tuple[int, int]
"""Two positions in the ranking, the higher first."""
_BYE = 0
"""Stands in for an opponent. No member has this id."""
_STEP = 2**18
"""More than a round's costs of one kind can add up to, so that an earlier kind always decides."""
_DEAREST = _STEP**6
"""More than any pair costs, and still within the matching's 128 bits."""
_NICETIES = _STEP**2
"""The last two kinds of cost stay under this."""


def swiss_rounds(players: int, asked: int | None) -> int:
    """By default, enough to leave one perfect score, and one more."""
    return min(asked or (players - 1).bit_length() + 1, players - 1)


def pair_swiss(tournament: Tournament) -> list[tuple[int, ...]]:
    """The leaders first, and any bye last. It is empty if some would have to meet again."""
    history = {each: tournament.pairings_of[each] for each in tournament.active}
    halves = {each: int(2 * sum(p.points(each) for p in own)) for each, own in history.items()}
    byes = {each: sum(len(p.players) == 1 for p in own) for each, own in history.items()}
    ahead = {each: first_seats_ahead(tournament, each) for each in history}
    leaning = {each: seat_leaning(tournament, each) for each in history}
    met = {frozenset(pairing.players) for pairing in tournament.pairings}
    ranked, group_sizes = sorted(history, key=lambda each: -halves[each]), Counter(halves.values())
    if len(ranked) % 2:
        halves[_BYE], ahead[_BYE], leaning[_BYE] = min(halves.values()) - 1, 0, 0
        ranked.append(_BYE)

    def cost(high: int, low: int) -> int:
        one, other = ranked[high], ranked[low]
        gap = halves[one] - halves[other]
        # Unless the leaders meet each other, two of them could keep a perfect score.
        parts_the_leaders = gap > 0 and halves[one] == halves[ranked[0]]
        # Then one of the two would be three seats out of balance.
        both_lopsided = min(ahead[one], ahead[other]) >= 2 or max(ahead[one], ahead[other]) <= -2
        # Among equal scores the upper half meets the lower. Otherwise neighbours meet.
        best_distance = 0 if gap else group_sizes[halves[one]] // 2
        total = 0
        for part in (
            byes[one] if other == _BYE else 0,
            parts_the_leaders,
            gap**2,
            both_lopsided,
            max(0, leaning[one] * leaning[other]),  # both are due the same seat
            (low - high - best_distance) ** 2,
        ):
            total = total * _STEP + part
        return total

    costs = {
        (high, low): cost(high, low)
        for high, low in combinations(range(len(ranked)), 2)
        if {ranked[high], ranked[low]} not in met
    }
    matched = _cheapest(costs, len(ranked))
    if matched and tournament.round + 1 < tournament.rounds:
        matched = _leaving_a_next_round(matched, costs, len(ranked))
    pairs = [tuple(ranked[each] for each in pair if ranked[each] != _BYE) for pair in matched]
    return sorted(pairs, key=len, reverse=True)


def _cheapest(costs: Mapping[_Pair, int], size: int) -> list[_Pair]:
    """A pair for everyone, or none at all."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*pair, _DEAREST - cost) for pair, cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matched) if 2 * len(matched) == size else []


def _leaving_a_next_round(best: list[_Pair], costs: Mapping[_Pair, int], size: int) -> list[_Pair]:
    """Six who alternate seats soon split into two threes, who cannot be paired among themselves.

    So another pairing is taken if it avoids such a dead end, and is worse only in niceties.
    """

    def without(*pairs: _Pair) -> dict[_Pair, int]:
        return {pair: cost for pair, cost in costs.items() if pair not in pairs}

    def is_dead_end(matched: list[_Pair]) -> bool:
        return not _cheapest(dict.fromkeys(without(*matched), 0), size)

    def badness(matched: list[_Pair]) -> tuple[int, bool, int]:
        total = sum(costs[pair] for pair in matched)
        return total // _NICETIES, is_dead_end(matched), total

    if not is_dead_end(best):
        return best
    others = (_cheapest(without(pair), size) for pair in best)
    return min([best, *filter(None, others)], key=badness)


def first_seats_ahead(tournament: Tournament, player: int) -> int:
    """How many more first seats a player has had than second ones."""
    return sum(_seats_had(tournament, player))


def seat_leaning(tournament: Tournament, player: int) -> int:
    """Below 0 they are due the first seat, and above it the second.

    How many of each they have had counts most, then the last seat, then the one before.
    """
    *_, before, last = 0, 0, *_seats_had(tournament, player)
    return 8 * first_seats_ahead(tournament, player) + 2 * last + before


def _seats_had(tournament: Tournament, player: int) -> list[int]:
    """1 for a first seat and -1 for a second. A bye is neither."""
    seated = (each for each in tournament.pairings_of[player] if len(each.players) == 2)
    return [1 if each.players[0] == player else -1 for each in seated]
