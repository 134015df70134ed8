from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from bot.core.calendar import week_of, week_start
from bot.features.standings.model import Contender, Rating, Result, rate

WON, SHARED, LOST = Result.WON, Result.SHARED, Result.LOST


def gains(*results, ratings=None, met=None):
    ratings = ratings or [Rating()] * len(results)
    players = [
        Contender(index, result, rating, (met or {}).get(index, {}))
        for index, (result, rating) in enumerate(zip(results, ratings, strict=True))
    ]
    return [
        change.after.mu - player.rating.mu
        for change, player in zip(rate(players), players, strict=True)
    ]


@pytest.mark.parametrize(("results", "ranks"), [((WON, LOST), [1, 2]), ((SHARED, SHARED), [1, 1])])
def test_two_players_get_what_openskill_gives_at_its_defaults_thirty_times_as_large(results, ranks):
    model = PlackettLuce()
    (one,), (other,) = model.rate([[model.rating(30, 4)], [model.rating(20, 7)]], ranks=ranks)
    ours = gains(*results, ratings=[Rating(1650, 120), Rating(1350, 210)])
    assert ours == pytest.approx([30 * (one.mu - 30), 30 * (other.mu - 20)])


def test_the_arithmetic_that_stored_ratings_came_from_is_unchanged():
    """If this fails after an upgrade, add a migration with the chore `rerate`."""
    players = [Contender(0, WON, Rating(), {}), Contender(1, LOST, Rating(), {})]
    after = rate(players)[0].after
    assert (after.mu, after.sigma) == pytest.approx((1579.0616842, 241.9770424), abs=1e-6)


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ((SHARED, SHARED), [0, 0]),
        ((LOST, WON, LOST), [-40, 79, -40]),
        ((SHARED, LOST, SHARED), [40, -79, 40]),
        ((WON, LOST, LOST, LOST), [79, -26, -26, -26]),
        ((SHARED, SHARED, LOST, LOST), [53, 53, -53, -53]),
    ],
)
def test_among_equals_what_some_gain_the_others_lose(results, expected):
    assert [round(gain) for gain in gains(*results)] == expected


@given(st.lists(st.tuples(st.floats(500, 2500), st.floats(20, 250)), min_size=2, max_size=4))
def test_a_lone_winner_never_falls_and_a_loser_never_rises(table):
    ratings = [Rating(*each) for each in table]
    winner, *losers = gains(WON, *[LOST] * (len(table) - 1), ratings=ratings)
    assert winner > 0 > max(losers)


def test_a_third_player_does_not_hide_a_pairs_repeats():
    fresh, repeated = (gains(WON, LOST, LOST, met={0: {1: n}, 1: {0: n}}) for n in (0, 3))
    assert repeated[1:] == pytest.approx([fresh[1] / 4, fresh[2]])
    assert sum(repeated) == pytest.approx(0, abs=1e-9)


def test_a_week_runs_from_monday_to_sunday_in_utc():
    monday = int(datetime(2026, 1, 5, tzinfo=UTC).timestamp())
    week = week_of(monday)
    assert week_start(week) == monday
    assert [week_of(monday + s) - week for s in (-1, 7 * 86400 - 1, 7 * 86400)] == [-1, 0, 1]
