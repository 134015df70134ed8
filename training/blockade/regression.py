"""Logistic regression in which each weight has a value at each stage of the game."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from bot.computer.blockade.weights import STAGES, stage_shares

_DECIMALS = 4
"""Few enough that another machine's arithmetic gives the same."""


class Sample(NamedTuple):
    balls: int
    features: Sequence[float]
    yes: float
    no: float
    """How many times each came out. They need not be whole."""


def fit(samples: Sequence[Sample]) -> list[list[float]]:
    """For each feature, its weight at each stage."""
    balls, features, yes, no = map(np.array, zip(*samples, strict=True))
    shares = np.array([stage_shares(each) for each in range(STAGES[-1] + 1)])[balls]
    columns = (features[:, :, None] * shares[:, None, :]).reshape(len(samples), -1)
    model = LogisticRegression(C=0.3, fit_intercept=False, solver="newton-cholesky", tol=1e-9)
    model.fit(
        np.concatenate([columns[yes > 0], columns[no > 0]]),
        np.repeat([1, 0], [np.sum(yes > 0), np.sum(no > 0)]),
        sample_weight=np.concatenate([yes[yes > 0], no[no > 0]]),
    )
    rows = model.coef_.reshape(-1, len(STAGES)).tolist()
    # Adding 0 turns -0.0 into 0.0.
    return [[round(weight, _DECIMALS) + 0 for weight in row] for row in rows]
