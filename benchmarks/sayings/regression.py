"""Logistic regression, for weights that are mostly nothing."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


def logistic(inputs: Matrix, truths: Matrix, l1: Matrix | float, l2: float, steps: int) -> Matrix:
    """A column of weights for each column of truths, by accelerated proximal gradient steps (FISTA)."""
    sizes = abs(inputs)
    rates = (16 / (sizes.T @ sizes.sum(axis=1) + 16 * l2))[:, None]
    weights = ahead = np.zeros((inputs.shape[1], truths.shape[1]), np.float32)
    for step in range(steps):
        chances = (1 + np.tanh(inputs @ ahead / 2)) / 2
        moved = ahead - rates * (inputs.T @ (chances - truths) + l2 * ahead)
        shrunk = np.sign(moved) * np.maximum(abs(moved) - rates * l1, 0)
        weights, ahead = shrunk, shrunk + step / (step + 3) * (shrunk - weights)
    return weights
