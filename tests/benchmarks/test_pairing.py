"""The pairing benchmark still runs. No time is judged, since the machine may be busy."""

import re

import pytest

from benchmarks import pairing

pytestmark = pytest.mark.slow


def test_every_round_is_timed_and_a_missed_target_is_reported(capsys, monkeypatch):
    monkeypatch.setattr(pairing, "MOST_MS", 0)
    assert not pairing.main(tournaments=1)
    printed = capsys.readouterr().out
    assert re.findall(r"(\d+) rounds, median [\d.]+ ms, slowest \d", printed) == ["9", "9", "6"]
