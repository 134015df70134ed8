"""Knockouts of every size, with ties, absences, withdrawals and returns."""

from dataclasses import replace
from functools import cache
from math import ceil, log2

import pytest

from benchmarks.pairing import started
from bot.features.matches.model.stored import VoidReason
from bot.features.tournaments.model.knockout import is_for_third_place, is_out
from bot.features.tournaments.model.rounds import next_round
from bot.features.tournaments.model.standings import standings
from bot.features.tournaments.model.tournament import Format, Pairing, PairingGame
from tests.support.on_paper import (
    Evening,
    after_round,
    both_absent,
    decided,
    favourite_wins,
    missed_by,
    tied,
    with_results,
    won_by,
)

KNOCKOUT = Format.KNOCKOUT
SIZES = range(2, 65)


@cache
def evenings(mishaps):
    return [
        Evening(KNOCKOUT, size, seed, mishaps=mishaps)
        for size in SIZES
        for seed in range(25 if size <= 8 else 2)
    ]


def places(tournament):
    return {each.player: each.place for each in standings(tournament)}


def test_all_byes_are_in_the_first_round_and_go_to_the_top_seeds():
    for end in (each.end for each in evenings(0)):
        size = len(end.players)
        byes = sorted((p.round, *p.players) for p in end.pairings if len(p.players) == 1)
        assert byes == [(1, seed + 1) for seed in range(2 ** ceil(log2(size)) - size)]
        assert sorted(p for each in end.in_round(1) for p in each.players) == list(end.players)


def test_the_best_left_meets_the_worst_left_so_the_top_two_meet_only_in_the_final():
    for size in SIZES:
        end = Evening(KNOCKOUT, size, play=favourite_wins).end
        *earlier, last = (end.in_round(number + 1) for number in range(end.rounds))
        for pairings in earlier:
            sums = {sum(each.players) for each in pairings if len(each.players) == 2}
            assert sums == {2 * len(pairings) + 1}
        assert [set(each.players) for each in last] == [{1, 2}, {3, 4}][: 1 + (size > 3)]


def test_winners_go_on_and_only_the_beaten_semi_finalists_play_beside_the_final():
    for before, paired in (step for each in evenings(0.15) for step in each.steps[1:]):
        last = before.in_round(before.round)
        due = {}
        for each in last:
            due.setdefault(each.slot // 2, set()).update(each.winners)
        beaten = {p for each in last if each.winners for p in each.players if p not in each.winners}
        has_third_place = before.round + 1 == before.rounds and len(beaten) == 2
        if has_third_place:
            due[1] = beaten
        assert {p.slot: set(p.players) for p in paired} == {s: two for s, two in due.items() if two}
        assert [set(p.players) for p in paired if is_for_third_place(before, p)] == (
            [beaten] if has_third_place else []
        )


def test_it_runs_to_its_final_unless_nobody_is_left():
    ends = [each.end for each in evenings(0.15)]
    assert any(end.round < end.rounds for end in ends)
    for end in ends:
        assert all(len(each.winners) <= 1 for each in end.pairings)
        if any(each.winners for each in end.in_round(end.round)):
            assert end.round == ceil(log2(len(end.players)))


@pytest.mark.parametrize("seats", [(1, 2), (2, 1)])
def test_a_tie_is_played_again_with_the_seats_swapped_and_then_the_higher_seed_wins(seats):
    result = decided(started(KNOCKOUT, 2), Pairing(1, 0, seats), tied)
    assert [game.players for game in result.games] == [seats, seats[::-1]]
    assert (result.winners, result.forfeit) == ((1,), False)


@pytest.mark.parametrize(
    ("second_game", "winners", "forfeit"),
    [
        (won_by((2, 1), 2), (2,), False),
        (missed_by((2, 1), 1), (2,), True),
        (both_absent((2, 1)), (), True),
    ],
)
def test_the_game_after_a_tie_decides(second_game, winners, forfeit):
    after_a_tie = Pairing(1, 0, (1, 2), games=(tied((1, 2)),))
    result = decided(started(KNOCKOUT, 2), after_a_tie, lambda _: second_game)
    assert (result.winners, result.forfeit) == (winners, forfeit)


def test_a_game_that_an_admin_has_undone_is_no_tie_and_swaps_no_seats():
    voided = PairingGame(1, 1, (1, 2), (), VoidReason.BY_ADMIN)
    for undone in (voided, replace(tied((1, 2)), set_aside=True)):
        result = decided(started(KNOCKOUT, 2), Pairing(1, 0, (1, 2), games=(undone,)), tied)
        assert [game.players for game in result.games[1:]] == [(1, 2), (2, 1)]


def test_when_both_are_absent_their_next_opponent_goes_through():
    def play(seats):
        return both_absent(seats) if 1 in seats else favourite_wins(seats)

    end = Evening(KNOCKOUT, 8, play=play).end
    assert end.in_round(2)[0] == Pairing(2, 0, (4,), winners=(4,))
    assert places(end) == {2: 1, 4: 2, 3: 3, 1: 5, 5: 5, 6: 5, 7: 5, 8: 5}


def test_places_are_one_to_four_and_then_shared_by_those_who_went_out_together():
    for end in (each.end for each in evenings(0)):
        size, found = len(end.players), places(end)
        ladder = [1, 2, 3, 4] + [5] * 4 + [9] * 8 + [17] * 16 + [33] * 32
        assert list(found.values()) == ladder[:size]
        for each in (p for p in end.pairings if len(p.players) == 2):
            assert min(each.players, key=found.get) == each.winners[0]


def test_only_a_finals_winner_is_first_and_going_further_is_never_worse_whatever_goes_wrong():
    for end in (each.end for each in evenings(0.15)):
        found = places(end)
        reached = {p: each.round for each in end.pairings for p in each.players}
        final = [p.winners for p in end.in_round(end.rounds) if p.slot == 0]
        assert [p for p in found if found[p] == 1] == [p for each in final for p in each]
        assert min(found.values()) <= 2
        by_place = sorted(found, key=lambda each: (found[each], reached[each]))
        assert [reached[each] for each in by_place] == sorted(reached.values(), reverse=True)


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (("1>4 2>3", "1x2 3<4"), [2, 2, 4, 3]),
        (("1>4 2>3", "1<2 3x4"), [2, 1, 4, 4]),
        (("1x4 2>3", "2"), [4, 1, 3, 4]),
        (("1x4 2x3",), [2, 2, 2, 2]),
    ],
)
def test_places_after_both_have_lost(results, expected):
    assert places(with_results(KNOCKOUT, 4, *results)) == dict(enumerate(expected, 1))


def test_between_rounds_a_player_is_out_unless_the_next_round_has_them():
    for before, paired in (step for each in evenings(0.15) for step in each.steps[1:]):
        still_in = {player for player in before.players if not is_out(before, player)}
        assert still_in == {player for each in paired for player in each.players}


def test_a_beaten_semi_finalist_is_in_while_the_other_semi_final_is_on():
    tournament = started(KNOCKOUT, 4)
    first, second = next_round(tournament)
    tournament = after_round(tournament, [first], favourite_wins)
    tournament = replace(tournament, pairings=(*tournament.pairings, second))
    assert not any(is_out(tournament, player) for player in tournament.players)


def test_those_who_lose_in_the_last_round_are_out():
    end = with_results(KNOCKOUT, 4, "1>4 2>3", "1>2 3>4")
    assert [player for player in end.players if is_out(end, player)] == [2, 4]
