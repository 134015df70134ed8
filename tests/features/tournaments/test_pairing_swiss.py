"""Swiss rounds of every size, against counts and searches that share no code with the model."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import groupby

import pytest

from benchmarks.pairing import started
from bot.features.tournaments.model.rounds import next_round
from bot.features.tournaments.model.tournament import Format, Withdrawal
from tests.support.on_paper import Evening, with_player, with_results

SWISS = Format.SWISS


class Round:
    """A round that was paired, with what was known before it."""

    def __init__(self, tournament, paired):
        self.pairs = [each.players for each in paired]
        self.active = [number for number, each in tournament.players.items() if not each.withdrawn]
        self.number, self.is_last = tournament.round + 1, tournament.round + 1 == tournament.rounds
        self.met, self.score, self.byes, self.ahead = set(), Counter(), Counter(), Counter()
        self.last_seat = {}
        for each in tournament.pairings:
            for winner in each.winners:
                self.score[winner] += 0.5 if len(each.winners) == 2 else 1
            if len(each.players) == 1:
                self.byes[each.players[0]] += 1
                continue
            first, second = each.players
            self.met |= {(first, second), (second, first)}
            self.ahead.update({first: 1, second: -1})
            self.last_seat |= {first: 1, second: 2}

    def ways(self, left=None):
        """Every way to pair the round without a repeat."""
        left = self.active if left is None else left
        if not left:
            yield []
            return
        one, *rest = left
        if len(left) % 2:
            yield from ([(one,), *way] for way in self.ways(rest))
        for other in rest:
            if (one, other) not in self.met:
                others = [each for each in rest if each != other]
                yield from ([(one, other), *way] for way in self.ways(others))

    def earlier_byes(self, way):
        return sum(self.byes[pair[0]] for pair in way if len(pair) == 1)

    def unevenness(self, way):
        """Leaders who meet no leader, then squared gaps. A bye is half a point below the last."""
        scores = [self.score[each] for each in self.active]
        games = [[*(self.score[each] for each in pair), min(scores) - 0.5][:2] for pair in way]
        apart = sum(game.count(max(scores)) == 1 for game in games)
        return self.earlier_byes(way), apart, sum((one - other) ** 2 for one, other in games)

    def pushed_past_two(self, way):
        games = [[self.ahead[each] for each in pair] for pair in way if len(pair) == 2]
        return sum(min(game) + 1 > 2 or max(game) - 1 < -2 for game in games)


@cache
def evenings():
    """Small ones are where pairing gets tight, so there are more of them, and longer ones."""
    return [
        Evening(SWISS, size, seed, rounds=rounds, mishaps=mishaps)
        for size in range(4, 65)
        for seed in range(12 if size <= 10 else 1)
        for rounds, mishaps in ((None, 0), (9, 0.04), (9, 0))[: 3 if size <= 16 else 2]
    ]


@cache
def all_rounds():
    return [Round(*step) for evening in evenings() for step in evening.steps]


@cache
def searched_rounds():
    small = (each for each in all_rounds() if each.pairs and len(each.active) <= 10)
    return [(each, list(each.ways())) for each in small if each.number > 1]


@cache
def fairest_ways():
    found = []
    for each, ways in searched_rounds():
        rated = [(each.unevenness(way), way) for way in ways]
        least = min(rated)[0]
        found.append((each, [way for unevenness, way in rated if unevenness == least]))
    return found


def test_the_evenings_have_every_kind_of_mishap():
    players = [player for evening in evenings() for player in evening.end.players.values()]
    assert {each.withdrawn for each in players} == {None, "left", "absent", "deleted"}
    assert any(each.returned for each in players)
    assert any(len(each.end.players) > len(each.steps[0][0].players) for each in evenings())
    assert {len(p.winners) for each in evenings() for p in each.end.pairings} == {0, 1, 2}


def test_everyone_who_is_in_is_paired_once_and_any_bye_comes_last():
    for each in filter(lambda each: each.pairs, all_rounds()):
        assert sorted(player for pair in each.pairs for player in pair) == each.active
        assert all(len(pair) == 2 for pair in each.pairs[:-1])


def test_nobody_meets_twice():
    for each in all_rounds():
        assert not each.met.intersection(each.pairs)


def test_it_gives_up_only_when_every_pairing_has_a_repeat():
    given_up = [each for each in all_rounds() if not each.pairs]
    assert len(given_up) > 10
    assert not any(next(each.ways(), None) for each in given_up)


def test_nobody_gets_a_second_bye_while_someone_who_could_take_it_has_had_none():
    with_byes = [each for each in all_rounds() if each.pairs and len(each.active) % 2]
    assert any(each.earlier_byes(each.pairs) for each in with_byes)
    for each in with_byes:
        for player in each.active:
            if each.byes[player] < each.earlier_byes(each.pairs):
                assert not next(each.ways([p for p in each.active if p != player]), None)


def test_no_other_pairing_of_a_small_round_has_closer_scores():
    for each, ways in fairest_ways():
        assert each.unevenness(each.pairs) == each.unevenness(ways[0])


def test_no_swap_of_opponents_in_a_round_of_any_size_has_closer_scores():
    for each in all_rounds():
        games = [pair for pair in each.pairs if len(pair) == 2]
        for a, b in (game for game in games if each.score[game[0]] != each.score[game[1]]):
            for c, d in (*games, *(game[::-1] for game in games)):
                if len({a, b, c, d}) == 4 and not {(a, c), (b, d)} & each.met:
                    assert each.unevenness([(a, b), (c, d)]) <= each.unevenness([(a, c), (b, d)])


def test_the_upper_half_meets_the_lower_and_the_favourites_take_turns_to_start():
    paired = next_round(started(SWISS, 9))
    assert [each.players for each in paired] == [(1, 5), (6, 2), (3, 7), (8, 4), (9,)]


def test_the_first_seat_goes_to_whoever_has_had_fewer_or_else_did_not_have_it_last():
    for each in all_rounds():
        for first, second in (pair for pair in each.pairs if len(pair) == 2):
            assert each.ahead[first] <= each.ahead[second]
            if each.ahead[first] == each.ahead[second]:
                assert each.last_seat.get(first, 1.5) >= each.last_seat.get(second, 1.5)


def test_nobody_goes_three_seats_out_of_balance_if_as_close_a_pairing_avoids_it():
    for each, ways in fairest_ways():
        assert each.pushed_past_two(each.pairs) == min(map(each.pushed_past_two, ways))


def test_two_who_are_both_two_seats_ahead_are_kept_apart_at_the_cost_of_smaller_clashes():
    before = with_results(SWISS, 8, "5x7 6x8", "5x8 6x7", "1x5 2x6 3x7 4x8", "1x6 2x5")
    for player in (7, 8):
        before = with_player(before, player, withdrawn=Withdrawal.LEFT)
    assert {5, 6} in [set(each.players) for each in next_round(replace(before, rounds=5))]


def test_seats_end_even_and_mostly_alternate():
    imbalances, runs = Counter(), Counter()
    for end in (each.end for each in evenings() if each.end.plan.rounds is None):
        for player in end.players:
            games = [p.players for p in end.pairings if player in p.players and p.players[1:]]
            seats = [game.index(player) for game in games]
            imbalances[abs(seats.count(0) - seats.count(1))] += 1
            runs[max(len(list(run)) for _, run in groupby(seats))] += 1
    assert max(imbalances) <= 3
    assert imbalances[3] < imbalances.total() / 500
    assert runs.total() - runs[1] - runs[2] < runs.total() / 150


def test_six_players_are_not_led_into_a_dead_end_that_as_close_a_pairing_avoids():
    avoided = 0
    for seed in range(60):
        tournament, paired = Evening(SWISS, 6, seed).steps[2]
        third = Round(tournament, paired)

        def leaves_a_round(way, tournament=tournament):
            fourth = Round(tournament, [])
            fourth.met |= {*way, *(pair[::-1] for pair in way)}
            return any(fourth.ways())

        def badness(way, third=third):
            return third.unevenness(way), third.pushed_past_two(way)

        as_close = [way for way in third.ways() if badness(way) == badness(third.pairs)]
        assert leaves_a_round(third.pairs) == any(map(leaves_a_round, as_close))
        avoided += len(set(map(leaves_a_round, as_close))) == 2
    assert avoided > 5


def test_the_default_rounds_leave_one_perfect_score_with_a_round_to_spare():
    small = [Evening(SWISS, size, seed, ties=0) for size in (4, 5, 6, 7) for seed in range(40)]
    for evening in (*small, *(each for each in evenings() if each.end.plan.rounds is None)):
        last = Round(*evening.steps[-1])
        assert last.is_last
        assert list(last.score.values()).count(last.number - 1) <= 1


def test_two_perfect_scores_meet_even_if_the_gaps_below_are_then_wider():
    before = with_results(SWISS, 6, "1>5 2>6 3=4", "3>5 4>6 1 2")
    assert {1, 2} in [set(each.players) for each in next_round(replace(before, rounds=3))]


@pytest.mark.parametrize(
    ("players", "asked", "rounds"),
    [(4, None, 3), (5, None, 4), (8, None, 4), (9, None, 5), (64, None, 7), (64, 2, 2), (5, 9, 4)],
)
def test_the_number_of_rounds(players, asked, rounds):
    assert started(SWISS, players, asked).rounds == rounds
