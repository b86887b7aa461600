"""Fits the net to labelled positions, and rounds it to the integers that the kernel adds up."""

import numpy as np
from numpy.typing import NDArray

from ggm.firmware.cartridges.morphy import layout
from ggm.firmware.cartridges.morphy.layout import STAGES, UNITS
from ggm.tools.progress import progress

from . import net_loops
from .net_loops import Floats, Samples, Weights

_BATCH, _LEAST_BATCH, _FEWEST_STEPS = 8192, 256, 500
_RATE = 0.16  # In steps of a rounded weight.
_OUTPUT_RATE = 0.15
_FIRST_OUTPUT = 12
_DECAY = 0.0005  # Draws each square's weights toward those of its rank and file.
_ROUNDED_SHARE = 0.2  # For this last part of a training, the weights count as they will be rounded.
_ALWAYS_ON = 32.0  # A bias that keeps a unit's sum positive.


class _Parameter:
    """An array that Adam moves."""

    def __init__(self, value: NDArray[np.floating], rate: float) -> None:
        self.value = value.astype(np.float32)
        self._rate = rate
        self._mean = np.zeros_like(self.value)
        self._square = np.zeros_like(self.value)

    def descend(self, gradient: Floats, pace: float) -> None:
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.005 * (gradient * gradient - self._square)
        self.value -= self._rate * pace * self._mean / (np.sqrt(self._square) + 1e-9)


class Net:
    """With `linear`, it is piece-square tables that change with the stage: each unit has a twin with the
    opposite weights, and the difference of their squares is a straight line."""

    def __init__(self, dice: np.random.Generator, linear: bool = False) -> None:
        self._linear = linear
        self._squares = _Parameter(dice.normal(0, 0.4, (12, 8, 8, UNITS)), _RATE)
        self._ranks = _Parameter(dice.normal(0, 0.8, (12, 8, 1, UNITS)), _RATE / 2)
        self._files = _Parameter(dice.normal(0, 0.8, (12, 1, 8, UNITS)), _RATE / 2)
        self._biases = _Parameter(np.full(UNITS, _ALWAYS_ON if linear else 3.0), 0 if linear else _RATE)
        first = dice.choice([-_FIRST_OUTPUT, _FIRST_OUTPUT], UNITS)
        self._outputs = _Parameter(np.stack([first, -first]), _OUTPUT_RATE)
        self._by_stage = _Parameter(np.zeros((STAGES, 2, UNITS)), _OUTPUT_RATE / 2)
        self._constants = _Parameter(np.zeros(STAGES), _OUTPUT_RATE)

    def weights(self, rounded: bool = True) -> Weights:
        rows = self._squares.value + self._ranks.value + self._files.value
        rows[:2, ::7] = 0  # No pawn stands there, so the kernel uses these rows for "no man".
        outputs = self._outputs.value + self._by_stage.value
        if self._linear:
            for twins in (rows.clip(1 - layout.WEIGHT_ZERO, out=rows), outputs):
                twins[..., 1::2] = -twins[..., ::2]
        parts = rows.reshape(layout.FEATURES, UNITS), self._biases.value, outputs, self._constants.value
        return Weights(*(part.round() if rounded else part for part in parts))

    def squared_errors(self, samples: Samples) -> float:
        return net_loops.squared_errors(self.weights(), samples, net_loops.new_sight())

    def train(self, samples: Samples, order: NDArray[np.integer], title: str) -> None:
        """On the samples with these numbers, in this order."""
        steps = max(len(order) // _BATCH, min(len(order) // _LEAST_BATCH, _FEWEST_STEPS), 1)
        for step, numbers in enumerate(progress(np.array_split(order, steps), title, steps)):
            done = step / steps
            self._learn(samples[numbers], min(30 * done + 0.02, 1.005 - done), done > 1 - _ROUNDED_SHARE)

    def _learn(self, batch: Samples, pace: float, rounded: bool) -> None:
        weights = self.weights(rounded)
        gradients = Weights(*map(np.zeros_like, weights))
        net_loops.add_gradients(weights, batch, net_loops.new_sight(), gradients)
        if self._linear:
            for twins in (gradients.rows, gradients.outputs):
                twins[..., ::2] -= twins[..., 1::2]
        to_rows = gradients.rows.reshape(self._squares.value.shape)
        self._constants.descend(gradients.constants, pace)
        self._outputs.descend(gradients.outputs.sum(0), pace)
        self._by_stage.descend(gradients.outputs, pace)
        self._biases.descend(gradients.biases, pace)
        self._ranks.descend(to_rows.sum(2, keepdims=True), pace)
        self._files.descend(to_rows.sum(1, keepdims=True), pace)
        self._squares.descend(to_rows, pace)
        self._squares.value *= 1 - _DECAY * pace
        _confine(self._squares, self._ranks.value + self._files.value, layout.WEIGHT_ZERO)
        _confine(self._by_stage, self._outputs.value, layout.OUTPUT_ZERO)

    def to_bytes(self) -> bytes:
        """As layout.py describes it."""
        rows, biases, outputs, constants = self.weights()
        halves = (rows + layout.WEIGHT_ZERO).astype(np.uint8).reshape(-1, 2, 4)
        parts = [halves[:, 0] | halves[:, 1] << 4, (biases + layout.UNIT_ZERO).astype(np.uint8)]
        for stage in range(STAGES):
            parts.append((outputs[stage] + layout.OUTPUT_ZERO).astype(np.uint8))
            parts.append((constants[stage] + layout.EVEN).astype("<u4"))
        return b"".join(part.tobytes() for part in parts)


def _confine(parameter: _Parameter, shared: Floats, zero: int) -> None:
    """Keeps its sum with the shared part within what can be stored with `zero` added."""
    parameter.value = np.clip(parameter.value + shared, -zero, zero - 1) - shared
