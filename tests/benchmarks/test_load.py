"""Only that the load benchmark still runs, and can fail. Nothing is timed here."""

import re
import sys
from dataclasses import replace

import pytest

from benchmarks.load import tournament, trials
from benchmarks.load.__main__ import main
from benchmarks.load.limited_wire import Bucket, Limit

pytestmark = pytest.mark.slow

SMALL = trials.Scale(games=40, servers=4, rate=20, seconds=1.5, rounds=1, finished_games=8)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
async def test_it_plays_the_real_process_and_reports_a_target_that_is_missed(monkeypatch, capsys):
    monkeypatch.setattr(trials, "MOST_MEGABYTES", 1)
    assert not await main(["steady", "memory"], SMALL)
    printed = capsys.readouterr().out
    assert "games finished and replaced" in printed
    assert printed.endswith("Missed: steady, memory\n")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
async def test_it_finds_every_board_of_a_tournaments_two_rounds(monkeypatch, capsys):
    monkeypatch.setattr(tournament, "SLOWEST_ROUND", 0)
    small = replace(SMALL, games=160, players=4, latency=0.02, start_now=True)
    assert not await main(["tournament"], small)
    printed = capsys.readouterr().out
    rounds = re.findall(r"Round \d: .*", printed)
    assert ["2 threads" in each for each in rounds] == [True, False, True, False]
    assert ["in a DM" in each for each in rounds] == [False, False, True, True]
    assert not any("inf" in each for each in rounds)
    assert printed.endswith("Missed: tournament\n")


def test_a_bucket_refuses_what_is_over_its_limit_until_it_resets():
    bucket = Bucket(Limit(2, 300))
    assert [bucket.take() for _ in range(3)] == [True, True, False]
    assert bucket.headers()["X-RateLimit-Remaining"] == "0"
    bucket.resets_at = 0
    assert bucket.take()
