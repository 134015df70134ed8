import json
from random import Random

import pytest

from bot.computer.sales import crowd, weights
from bot.computer.sales.bit_floor import BitFloor
from bot.computer.sales.chances import features_of
from tests.support.shops import shop
from training.sales.__main__ import KINDS, main
from training.sales.fitting import Episode, Step, fit


def test_a_tiny_run_repeats_from_its_seed(tmp_path, capsys):
    def run(seed):
        main(["--seed", str(seed), "--share", "0.0001", "--to", str(tmp_path / "weights.json")])
        return json.loads((tmp_path / "weights.json").read_text()), capsys.readouterr().out

    written, printed = run(3)
    assert run(3) == (written, printed)
    assert run(4)[0] != written
    assert set(written) == set(weights.shipped())
    assert printed.count("points off") == 4


def test_a_fit_finds_the_chances_that_games_were_drawn_with():
    dice, chances = Random(1), {-1: 0.2, 1: 0.7}
    # The second step is the same position, as the other seat sees it.
    episodes = [
        Episode([Step([sign, 0]), Step([sign, 1], flipped=True)], dice.random() < chance)
        for sign, chance in chances.items()
        for _ in range(1500)
    ]
    network = fit(episodes, seed=1)
    for sign, chance in chances.items():
        assert network.chance([sign, 0]) == pytest.approx(chance, abs=0.03)
        assert network.chance([sign, 1]) == pytest.approx(1 - chance, abs=0.03)


@pytest.mark.parametrize("name", KINDS)
def test_the_shipped_networks_have_a_weight_for_each_feature(name):
    options = {option: values[0] for option, values in KINDS[name].choices.items()}
    position = shop("d4", (1, 0), "b2 g5", **options)
    assert weights.kind(position.shop) == name
    of = crowd.features_of if name == weights.CROWD else features_of
    features = of(BitFloor.of(position.floor), 1)
    assert {len(unit) for unit in weights.shipped()[name].hidden} == {len(features) + 1}
