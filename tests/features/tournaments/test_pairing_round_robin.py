"""Round robins of every size."""

from collections import Counter
from itertools import combinations, groupby

import pytest

from benchmarks.pairing import started
from bot.features.tournaments.model.rounds import next_round
from bot.features.tournaments.model.standings import standings
from bot.features.tournaments.model.tournament import Format, Withdrawal
from tests.support.on_paper import Evening, after_round, favourite_wins, with_player

ROUND_ROBIN = Format.ROUND_ROBIN
every_size = pytest.mark.parametrize("size", range(3, 11))


@every_size
def test_everyone_meets_once_whoever_comes_and_goes(size):
    for seed in range(5):
        evening, everyone = Evening(ROUND_ROBIN, size, seed, mishaps=0.1), range(1, size + 1)
        due = [*combinations(everyone, 2), *((each,) for each in everyone if size % 2)]
        assert Counter(tuple(sorted(p.players)) for p in evening.end.pairings) == Counter(due)
        for _, paired in evening.steps:
            assert sorted(player for each in paired for player in each.players) == list(everyone)


@every_size
def test_seats_are_as_even_as_can_be_and_nobody_has_one_three_times_running(size):
    games = [each.players for each in Evening(ROUND_ROBIN, size).end.pairings if each.players[1:]]
    for player in range(1, size + 1):
        seats = [game.index(player) for game in games if player in game]
        assert abs(seats.count(0) - seats.count(1)) == (size - 1) % 2
        assert max(len(list(run)) for _, run in groupby(seats)) <= 2


@every_size
def test_one_who_has_withdrawn_forfeits_without_a_game(size):
    for seed in range(5):
        evening = Evening(ROUND_ROBIN, size, seed, mishaps=0.1)
        for before, _ in evening.steps:
            for each in (p for p in evening.end.in_round(before.round + 1) if p.players[1:]):
                present = tuple(p for p in each.players if not before.players[p].withdrawn)
                assert len(each.games) == (len(present) == 2)
                if not each.games:
                    assert (each.winners, each.forfeit) == (present, True)


def test_being_away_only_while_sitting_out_costs_nothing():
    tournament = started(ROUND_ROBIN, 3)
    for _ in range(3):
        paired = next_round(tournament)
        away = Withdrawal.LEFT if paired[-1].players == (1,) else None
        tournament = with_player(tournament, 1, withdrawn=away)
        tournament = after_round(tournament, paired, favourite_wins)
    assert standings(tournament) == standings(Evening(ROUND_ROBIN, 3, play=favourite_wins).end)
