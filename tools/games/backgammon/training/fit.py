"""Fits the net to the examples, in floating point. A layer is a matrix whose last row is its bias."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .examples import GROUP, Chances
from .features import ONE

Matrix = NDArray[np.float32]

_EQUITY = np.array([2, 1, 1, -1, -1], np.float32)
_GROUPS_A_STEP = 384
_RANKING = 8  # How much more the differences within a group count than the chances themselves.
_OUTLIER = 0.04  # A greater error in equity pulls no harder.
_DECAY = 0.01


class _Soap:
    """Adam in the eigenvectors of a layer's gradients (Vyas et al., "SOAP", 2024)."""

    def __init__(self, layer: Matrix) -> None:
        self._momentum, self._variance = np.zeros_like(layer), np.zeros_like(layer)
        self._spreads = [np.zeros((size, size), np.float32) for size in layer.shape]
        self._axes: list[Matrix] = []
        self._steps = 0

    def direction(self, gradient: Matrix) -> Matrix:
        if self._steps % 4 == 0:
            for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
                spread += 0.03 * (side @ side.T - spread)
        if self._steps % (80 if self._steps > 400 else 8) == 0:
            self._axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        self._steps += 1
        left, right = self._axes
        self._momentum += 0.05 * (gradient - self._momentum)
        self._variance += max(0.01, 1 / self._steps) * ((left.T @ gradient @ right) ** 2 - self._variance)
        scaled = left.T @ self._momentum @ right / (np.sqrt(self._variance) + 1e-9)
        return np.asarray(left @ np.clip(scaled, -2, 2) @ right.T)


def random_layers(sizes: list[int], random: np.random.Generator) -> list[Matrix]:
    """The first layer's bias is the row of the constant input."""
    rows = [sizes[0], *(size + 1 for size in sizes[1:-1])]
    return [
        random.normal(0, 0.7 * height**-0.5, (height, width)).astype(np.float32)
        for height, width in zip(rows, sizes[1:], strict=True)
    ]


def forward(layers: list[Matrix], inputs: NDArray[np.uint8]) -> list[Matrix]:
    """What goes into each layer, and then the five chances."""
    values = [np.multiply(inputs, np.float32(1 / ONE), dtype=np.float32)]
    sums = values[0] @ layers[0]
    for layer in layers[1:]:
        values.append(np.maximum(sums, 0, out=sums))
        sums = sums @ layer[:-1] + layer[-1]
    return [*values, 1 / (1 + np.exp(-np.clip(sums, -20, 20)))]


def _gradients(
    layers: list[Matrix], inputs: NDArray[np.uint8], labels: Chances, level: float
) -> list[Matrix]:
    *values, chances = forward(layers, inputs)
    error = chances - labels
    equity_error = (error @ _EQUITY).reshape(-1, GROUP)
    shared = equity_error.mean(axis=1, keepdims=True)
    pull = np.clip(equity_error - shared, -_OUTLIER, _OUTLIER)
    pull += level * np.clip(shared, -2 * _OUTLIER, 2 * _OUTLIER) - pull.mean(axis=1, keepdims=True)
    slope = (error + _RANKING * pull.reshape(-1, 1) * _EQUITY * chances * (1 - chances)) / len(error)
    gradients = []
    for index in reversed(range(len(layers))):
        gradient = values[index].T @ slope
        gradients.append(np.vstack([gradient, slope.sum(axis=0)]) if index else gradient)
        if index:
            slope = slope @ layers[index][:-1].T
            slope *= values[index] > 0
    return gradients[::-1]


def descend(
    layers: list[Matrix],
    inputs: NDArray[np.uint8],
    labels: Chances,
    random: np.random.Generator,
    steps: int,
    rate: float,
    level: float = 0,
) -> Iterator[int]:
    """Improves the layers in place, and yields after each step. `level` is how much the error that a
    group's equities share counts, beside their differences."""
    groups, group_labels = inputs.reshape(-1, GROUP, inputs.shape[1]), labels.reshape(-1, GROUP, 5)
    optimisers = [_Soap(layer) for layer in layers]
    for step in range(steps):
        chosen = random.integers(len(groups), size=_GROUPS_A_STEP)
        batch = groups[chosen].reshape(-1, inputs.shape[1]), group_labels[chosen].reshape(-1, 5)
        pace = rate * min((step + 1) / 200, 1 - step / steps)
        for layer, optimiser, gradient in zip(
            layers, optimisers, _gradients(layers, *batch, level), strict=True
        ):
            layer -= pace * (optimiser.direction(gradient) + _DECAY * layer)
        yield step


def equity_lost(chances: Chances, labels: Chances) -> float:
    """By the labels, on average, when the net picks one move of each group."""
    ours, theirs = ((each @ _EQUITY).reshape(-1, GROUP) for each in (chances, labels))
    return float((theirs[np.arange(len(ours)), ours.argmin(axis=1)] - theirs.min(axis=1)).mean())


def equity_error(chances: Chances, labels: Chances) -> float:
    """The mean size of it."""
    return float(np.abs((chances - labels) @ _EQUITY).mean())
