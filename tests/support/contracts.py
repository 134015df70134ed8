"""An import contract that takes the features' order from `bot.app`, so that it is written once."""

from importlinter.contracts.layers import LayersContract

from bot.app import FEATURES


class FeatureOrder(LayersContract):
    def __init__(self, name, session_options, contract_options):
        layers = [feature.rpartition(".")[2] for feature in reversed(FEATURES)]
        options = {"containers": ["bot.features"], "layers": layers, "exhaustive": "true"}
        super().__init__(name, session_options, options)
