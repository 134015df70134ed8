import pytest

from bot.computer.blockade.weights import read_weights
from training.blockade import chance, play
from training.blockade.__main__ import main

pytestmark = pytest.mark.slow


def test_a_tiny_run_repeats_from_its_seed(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(play, "ROUNDS", ((1, 30), (1, 30)))
    for name, value in {"FITTED_GAMES": 2, "HELD_OUT_GAMES": 1, "_POSITIONS": 10}.items():
        monkeypatch.setattr(chance, name, value)
    whole, in_parts, another = (tmp_path / name for name in "abc")
    main(["--file", str(whole)])
    assert "points off" in capsys.readouterr().out
    for part in ("play", "chance"):
        main([part, "--file", str(in_parts)])
    assert whole.read_text() == in_parts.read_text()
    main(["play", "--seed", "2", "--file", str(another)])
    assert read_weights(whole).mover != read_weights(another).mover
