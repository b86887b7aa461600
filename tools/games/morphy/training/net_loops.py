"""The net in floating point, a position at a time: its score, and which way each weight should move."""

import math
from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe import numbers
from numpy.typing import NDArray

from ggm.firmware.cartridges.morphy.layout import MIRRORED, OTHER_SIDES_VIEW, OUTPUT_SHIFT, UNIT_ZERO, UNITS

from .compiled import compiled
from .quick_rules import WORTH

# Bitboards of pawns to kings and of White's men, whether White is to move, and the mover's score.
SAMPLE = np.dtype([("kinds", "<u8", 6), ("white", "<u8"), ("white_moves", "<i2"), ("score", "<i2")])

_LEAD = 220  # A lead of so many hundredths of a pawn counts as 73% of the point.
_SCALE = np.float32(0.5**OUTPUT_SHIFT)
# Beyond these a sum is pushed back, so that it fits its byte in odd positions too.
_LOWEST, _HIGHEST = np.float32(-0.6 * UNIT_ZERO), np.float32(0.6 * (255 - UNIT_ZERO))
_PUSH = np.float32(0.001)

_trailing_zeros: Any = numbers.trailing_zeros

Samples = NDArray[np.void]
Floats = NDArray[np.float32]
Numbers = NDArray[np.int64]


class Weights(NamedTuple):
    rows: Floats  # For each feature and unit.
    biases: Floats
    outputs: Floats  # For each stage, end of the board and unit.
    constants: Floats  # For each stage.


class Sight(NamedTuple):
    """What `judge` has seen, from the mover's end of the board and from the other."""

    features: Numbers  # As the mover has them, and last how many there are.
    views: Numbers
    sums: Floats
    slopes: Floats  # Of the score, against each unit's sum.


def new_sight() -> Sight:
    sums, slopes = np.zeros((2, 2, UNITS), np.float32)
    return Sight(np.zeros(33, np.int64), np.zeros(2, np.int64), sums, slopes)


@compiled
def _list_features(samples: Samples, place: int, sight: Sight) -> int:
    """Returns the mover's lead in material."""
    sample: Any = samples[place]
    own = sample.white if sample.white_moves else ~sample.white
    flip = 0 if sample.white_moves else 56
    count = material = 0
    for kind in range(6):
        men = sample.kinds[kind]
        while men:
            square = _trailing_zeros(men)
            men &= men - np.uint64(1)
            other = 1 - np.int64(own >> square & np.uint64(1))
            sight.features[count] = (2 * kind + other) << 6 | np.int64(square) ^ flip
            material += WORTH[kind + 1] * (1 - 2 * other)
            count += 1
    for king in sight.features[count - 2 : count]:
        other = king >> 6 & 1
        sight.views[other] = other * OTHER_SIDES_VIEW | (0 if king & 4 else MIRRORED)
    sight.features[32] = count
    return material


@compiled
def _add(sums: Floats, row: Floats) -> None:
    """Up to a constant, the loop would be unrolled, and no longer take eight units at once."""
    for unit in range(len(sums)):
        sums[unit] += row[unit]


@compiled
def judge(weights: Weights, samples: Samples, place: int, sight: Sight) -> float:
    """In hundredths of a pawn, for the side to move."""
    material = _list_features(samples, place, sight)
    men = sight.features[32]
    stage = (men - 1) >> 2
    total = np.float32(0)
    for end in range(2):
        sums, slopes, outputs = sight.sums[end], sight.slopes[end], weights.outputs[stage, end]
        for unit in range(len(sums)):
            sums[unit] = weights.biases[unit]
        for man in range(men):
            _add(sums, weights.rows[sight.features[man] ^ sight.views[end]])
        for unit in range(len(sums)):
            height = max(sums[unit], np.float32(0))
            slopes[unit] = np.float32(2) * _SCALE * height * outputs[unit]
            total += height * height * outputs[unit]
    return float(material + total * _SCALE + weights.constants[stage])


@compiled
def _share(score: float) -> float:
    return 1 / (1 + math.exp(-score / _LEAD))


@compiled
def squared_errors(weights: Weights, samples: Samples, sight: Sight) -> float:
    """Their sum, in shares of the point."""
    total = 0.0
    for place in range(len(samples)):
        total += (_share(judge(weights, samples, place, sight)) - _share(samples[place]["score"])) ** 2
    return total


@compiled
def add_gradients(weights: Weights, samples: Samples, sight: Sight, gradients: Weights) -> None:
    """Of the squared errors, but for a constant factor."""
    for place in range(len(samples)):
        share = _share(judge(weights, samples, place, sight))
        error = np.float32((share - _share(samples[place]["score"])) * share * (1 - share))
        men = sight.features[32]
        stage = (men - 1) >> 2
        gradients.constants[stage] += error
        for end in range(2):
            sums, slopes, to_outputs = sight.sums[end], sight.slopes[end], gradients.outputs[stage, end]
            for unit in range(len(sums)):
                height = max(sums[unit], np.float32(0))
                to_outputs[unit] += error * height * height
                excess = sums[unit] - min(max(sums[unit], _LOWEST), _HIGHEST)
                slopes[unit] = error * slopes[unit] + _PUSH * excess
            _add(gradients.biases, slopes)
            for man in range(men):
                _add(gradients.rows[sight.features[man] ^ sight.views[end]], slopes)
