"""Places and prizes, which follow from the pairings' results."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.features.tournaments.model.knockout import knockout_place
from bot.features.tournaments.model.tournament import Format, Tournament, Withdrawal

SHARES = (50, 30, 20)
"""In a hundred, by place."""
FEWEST_TO_SHARE = 4
"""With fewer players the winner takes all."""


@dataclass(frozen=True)
class Standing:
    player: int
    place: int
    """Those whom nothing tells apart share it."""
    points: float
    tie_breaks: tuple[float, ...]


def standings(tournament: Tournament) -> list[Standing]:
    """The best first. A forfeit counts like any result, so that a withdrawal rewrites nothing."""
    if not tournament.round:
        return []
    history = tournament.pairings_of
    points = {each: sum(p.points(each) for p in own) for each, own in history.items()}
    if tournament.plan.format is Format.KNOCKOUT:
        found = (Standing(p, knockout_place(tournament, p), points[p], ()) for p in history)
        return sorted(found, key=lambda each: each.place)

    def tie_breaks(player: int) -> tuple[float, float]:
        results = [
            (pairing.points(player), points[opponent])
            for pairing in history[player]
            for opponent in pairing.opponents(player)
            if pairing.winners is not None
        ]
        sonneborn_berger = sum(scored * theirs for scored, theirs in results)
        if tournament.plan.format is Format.SWISS:
            return sum(theirs for _, theirs in results), sonneborn_berger
        among_the_tied = sum(scored for scored, theirs in results if theirs == points[player])
        return among_the_tied, sonneborn_berger

    keys = {each: (points[each], *tie_breaks(each)) for each in history}
    return [
        Standing(each, 1 + sum(other > key for other in keys.values()), key[0], key[1:])
        for each, key in sorted(keys.items(), key=lambda item: item[1], reverse=True)
    ]


def contenders(tournament: Tournament) -> list[Standing]:
    """Those who may take a prize or a trophy. If no game was played, nobody may."""

    def may(standing: Standing) -> bool:
        withdrawn = tournament.players[standing.player].withdrawn
        has_played = any(each.was_played for each in tournament.pairings_of[standing.player])
        return not withdrawn or (has_played and withdrawn is not Withdrawal.DELETED)

    if not any(each.was_played for each in tournament.pairings):
        return []
    return list(filter(may, standings(tournament)))


def medallists(tournament: Tournament) -> list[Standing]:
    return [each for each in contenders(tournament) if each.place <= len(SHARES)]


def shares(players: int) -> Sequence[int]:
    return SHARES if players >= FEWEST_TO_SHARE else (100,)


def prizes(tournament: Tournament) -> dict[int, int]:
    """By player. They add up to the pot, unless there are none and the entries go back."""
    if not (found := contenders(tournament)):
        return {}
    by_place = [list(group) for _, group in groupby(found, lambda each: each.place)]
    pot, percents, paid = tournament.pot, shares(len(tournament.players)), dict[int, int]()
    for sharing in by_place[1:]:
        percent = sum(percents[sharing[0].place - 1 :][: len(sharing)])
        paid |= {each.player: pot * percent // 100 // len(sharing) for each in sharing}
    winners = by_place[0]
    each_gets, odd = divmod(pot - sum(paid.values()), len(winners))
    # Winners who share take the odd crowns one each, from the highest seed down.
    return paid | {each.player: each_gets + (turn < odd) for turn, each in enumerate(winners)}
