"""Only that the load benchmark still runs, and can fail. Nothing is timed here."""

import sys

import pytest

from benchmarks.load import trials
from benchmarks.load.__main__ import main

pytestmark = pytest.mark.slow

SMALL = trials.Scale(games=40, servers=4, rate=20, seconds=1.5, rounds=1, finished_games=8)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
async def test_it_plays_the_real_process_and_reports_a_target_that_is_missed(monkeypatch, capsys):
    monkeypatch.setattr(trials, "MOST_MEGABYTES", 1)
    assert not await main(["steady", "memory"], SMALL)
    printed = capsys.readouterr().out
    assert "games finished and replaced" in printed
    assert printed.endswith("Missed: steady, memory\n")
