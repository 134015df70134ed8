"""Tie-breaks against worked examples, and prizes against their rules."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from bot.features.tournaments.model.standings import medallists, prizes, standings
from bot.features.tournaments.model.tournament import Format, Withdrawal
from tests.support.on_paper import (
    Evening,
    both_absent,
    favourite_wins,
    missed_by,
    with_player,
    with_results,
)

SWISS, KNOCKOUT, ROUND_ROBIN = Format.SWISS, Format.KNOCKOUT, Format.ROUND_ROBIN


def table(tournament):
    return [(s.place, s.player, s.points, *s.tie_breaks) for s in standings(tournament)]


def paid(tournament, prize, entry=0):
    plan = replace(tournament.plan, prize=prize, entry=entry)
    return {player: won for player, won in prizes(replace(tournament, plan=plan)).items() if won}


@cache
def ends():
    return [
        Evening(form, size, seed, rounds=2, ties=0.4, mishaps=0.05 * (seed % 4)).end
        for form, sizes in ((SWISS, (4, 65)), (KNOCKOUT, (2, 65)), (ROUND_ROBIN, (3, 11)))
        for size in range(*sizes)
        for seed in (range(30) if size <= 6 else [size])
    ]


def test_a_swiss_goes_by_points_then_buchholz():
    assert table(with_results(SWISS, 6, "1>4 2>5 3=6", "1>2 3<4 5<6", "1=6 2>4 3>5")) == [
        (1, 1, 2.5, 1 + 2 + 2, 1 + 2 + 2 / 2),
        (2, 6, 2, 1.5 + 0 + 2.5, 1.5 / 2 + 0 + 2.5 / 2),
        (3, 2, 2, 0 + 2.5 + 1, 0 + 1),
        (4, 3, 1.5, 2 + 1 + 0, 2 / 2 + 0),
        (5, 4, 1, 2.5 + 1.5 + 2, 1.5),
        (6, 5, 0, 2 + 2 + 1.5, 0),
    ]


def test_a_bye_is_a_point_and_adds_to_no_tie_break():
    assert table(with_results(SWISS, 5, "1>3 2>4 5", "1>2 5>3 4")) == [
        (1, 1, 2, 0 + 1, 0 + 1),
        (2, 5, 2, 0, 0),
        (3, 2, 1, 1 + 2, 1),
        (4, 4, 1, 1, 0),
        (5, 3, 0, 2 + 2, 0),
    ]


def test_sonneborn_berger_parts_those_with_the_same_buchholz():
    assert table(with_results(SWISS, 6, "1>2 3=4 5>6", "1>3 2>6 4=5"))[2:4] == [
        (3, 4, 1, 0.5 + 1.5, 0.5 / 2 + 1.5 / 2),
        (4, 2, 1, 2 + 0, 0),
    ]


def test_a_round_robin_goes_by_the_games_between_the_tied_before_sonneborn_berger():
    results = ("1<2 3=4 5", "1>3 2<5 4", "1>4 3>5 2", "1>5 2>4 3", "2>3 4>5 1")
    assert table(with_results(ROUND_ROBIN, 5, *results)) == [
        (1, 2, 4, 1, 4 + 2.5 + 2.5),
        (2, 1, 4, 0, 2.5 + 2.5 + 2),
        (3, 3, 2.5, 0.5, 2.5 / 2 + 2),
        (3, 4, 2.5, 0.5, 2.5 / 2 + 2),
        (5, 5, 2, 0, 4),
    ]


def test_a_withdrawal_changes_no_points_or_tie_breaks():
    for end in ends():
        assert table(with_player(end, 1, withdrawn=Withdrawal.LEFT)) == table(
            with_player(end, 1, withdrawn=None)
        )


@pytest.mark.parametrize("form", [KNOCKOUT, ROUND_ROBIN])
def test_the_pot_goes_fifty_thirty_twenty_with_the_odd_crowns_to_the_winner(form):
    end = Evening(form, 4, play=favourite_wins).end
    assert paid(end, prize=60, entry=10) == {1: 50, 2: 30, 3: 20}
    assert paid(end, prize=19) == {1: 11, 2: 5, 3: 3}
    assert paid(end, prize=1) == {1: 1}


@pytest.mark.parametrize(("form", "size"), [(KNOCKOUT, 2), (KNOCKOUT, 3), (ROUND_ROBIN, 3)])
def test_with_fewer_than_four_the_winner_takes_all(form, size):
    assert paid(Evening(form, size, play=favourite_wins).end, prize=100) == {1: 100}


@pytest.mark.parametrize(
    ("form", "results", "expected"),
    [
        (KNOCKOUT, ("1>4 2>3", "1>2 3x4"), {1: 70, 2: 30}),
        (KNOCKOUT, ("1x4 2>3", "2"), {2: 80, 3: 20}),
        (KNOCKOUT, ("1>4 2>3", "1x2 3>4"), {1: 40, 2: 40, 3: 20}),
        (SWISS, ("1>3 2>4",), {1: 40, 2: 40, 3: 10, 4: 10}),
        (SWISS, ("1>4 2=3",), {1: 50, 2: 25, 3: 25}),
        (ROUND_ROBIN, ("1>2 3>4", "1>3 4>2", "1>4 2>3"), {1: 52, 2: 16, 3: 16, 4: 16}),
    ],
)
def test_an_untaken_place_goes_to_the_winner_and_a_shared_one_is_shared(form, results, expected):
    assert paid(with_results(form, 4, *results), prize=100) == expected


def test_winners_who_share_take_the_odd_crowns_one_each():
    assert paid(with_results(SWISS, 4, "1=3 2=4"), prize=7) == {1: 2, 2: 2, 3: 2, 4: 1}


def test_one_who_leaves_keeps_a_prize_unless_they_never_played_or_deleted_their_data():
    end = with_results(KNOCKOUT, 4, "1>4 2>3", "1>2 3>4")
    assert paid(with_player(end, 2, withdrawn=Withdrawal.LEFT), 100) == {1: 50, 2: 30, 3: 20}
    assert paid(with_player(end, 2, withdrawn=Withdrawal.DELETED), 100) == {1: 80, 3: 20}
    assert paid(with_player(end, 1, withdrawn=Withdrawal.DELETED), 100) == {2: 80, 3: 20}

    def play(seats):
        if 2 in seats:
            return missed_by(seats, 3 if 3 in seats else 2)
        return favourite_wins(seats)

    end = Evening(KNOCKOUT, 4, play=play).end
    assert table(end)[1][:2] == (2, 2)
    assert paid(end, 100) == {1: 80, 4: 20}


@pytest.mark.parametrize("pot", [1, 7, 100, 1009])
def test_prizes_add_up_to_the_pot_and_a_better_place_never_gets_less(pot):
    for end in ends():
        won, ranked = paid(end, pot), standings(end)
        players = {p for each in end.pairings for g in each.games for p in g.players if g.winners}
        away = {p: each.withdrawn for p, each in end.players.items() if each.withdrawn}
        barred = {p for p, why in away.items() if why == "deleted" or p not in players}
        ranked = [each for each in ranked if each.player not in barred]
        assert sum(won.values()) == (pot if players and ranked else 0)
        assert all(crowns > 0 for crowns in won.values())
        assert not barred.intersection(won)
        for better, worse in pairwise(ranked):
            more = won.get(better.player, 0) - won.get(worse.player, 0)
            assert more >= 0
            if better.place == worse.place:
                assert more <= (better.place == ranked[0].place)


@pytest.mark.parametrize("form", Format)
def test_nothing_is_won_if_no_game_was_played(form):
    for play in (both_absent, lambda seats: missed_by(seats, max(seats))):
        end = Evening(form, 5, play=play).end
        assert (paid(end, prize=100, entry=10), medallists(end)) == ({}, [])


def test_the_first_three_places_have_medals():
    end = Evening(KNOCKOUT, 8, play=favourite_wins).end
    assert [(each.place, each.player) for each in medallists(end)] == [(1, 1), (2, 2), (3, 3)]
