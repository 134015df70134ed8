"""The computer's benchmarks still run. At this size their figures mean nothing."""

import re
from random import Random

import pytest

from benchmarks import blockade_marks, blockade_rivals, earlier_hard, reviews, strength, thinking
from bot.games import Action, Square, replay

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("bout", strength.BOUTS, ids=str)
def test_every_match_is_played_to_its_end(bout, monkeypatch):
    if bout.rival == earlier_hard.NAME and not earlier_hard.is_available():
        pytest.skip("it needs git's history")
    monkeypatch.setattr(strength, "THINK_SECONDS", {"blockade": 0.002, "sales": 0.002})
    assert strength.play(bout, 1).thoughts


def test_a_missed_target_is_reported_with_its_interval(capsys):
    results = [strength.Played(number < 81, 1, [0.1]) for number in range(263)]
    assert not strength.report(strength.BOUTS[0], results)
    assert "(25.5% to 36.6%) target 90% MISSED" in capsys.readouterr().out


def test_greedy_takes_the_bagball_that_adds_most_and_two_ply_stops_a_win():
    actions = ["1 n", "1 a1", "2 w", "2 b1", "1 n"]
    position = replay({"game": "blockade", "actions": actions}).position
    (tile,) = blockade_rivals.greedy(position, 1, Random(1))
    leads = {}
    for each in position.legal(1):
        after = position.play(Action(1, each))
        leads[each] = after.route(2) - after.route(1)
    assert leads[tile] == max(leads.values()) > min(leads.values())
    for column in "cdefgh":
        actions += [f"1 {column}1", "2 w", f"2 {column}9", "1 s" if column in "ceg" else "1 n"]
    position = replay({"game": "blockade", "actions": actions}).position
    assert blockade_rivals.two_ply(position, 1, Random(1)) == (Square(3, 4),)


def test_blockades_marks_are_measured(capsys, monkeypatch):
    monkeypatch.setattr(blockade_marks, "PAIRS", [(blockade_marks.EASY,) * 2])
    monkeypatch.setattr(blockade_marks, "DEEP_SECONDS", 0.005)
    blockade_marks.measure_marks(1)
    blockade_marks.measure_planted(4)
    printed = capsys.readouterr().out
    assert re.search(r"would mark the turn too: \d+ of \d", printed)
    assert "Found, of" in printed


async def test_moves_are_timed_with_and_without_hard_games(capsys, monkeypatch):
    for name, value in {"GAMES": 2, "PROFILED": 2, "PAUSES": (0,)}.items():
        monkeypatch.setattr(thinking, name, value)
    await thinking.main(rounds=1, moves=3, seconds=0.02)
    printed = capsys.readouterr().out
    assert len(re.findall(r"\d positions a second", printed)) == 2
    assert re.search(r"ratio of the medians: \d", printed)


def test_a_review_is_timed(capsys, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_SECONDS", 0)
    assert not reviews.measure("sales", {}, games=1)
    assert re.search(r"\d+ turns .* s of CPU", capsys.readouterr().out)
