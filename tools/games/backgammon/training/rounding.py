"""Turns the fitted net into the integers of net.py. Each unit is scaled so that its weights fill a byte."""

import numpy as np
from numpy.typing import NDArray

from ggm.firmware.cartridges.backgammon import net

from .features import ONE
from .fit import Matrix

_WIDEST_SUM = 24_000  # In the examples. A sum has room for 32,767.
_MIDDLE = 32768
_Scales = NDArray[np.float64]


def _round(weights: Matrix, scales: _Scales, inputs: Matrix) -> Matrix:
    """Row by row, each error being made up for by the rows still to come, as far as the inputs go together
    (Frantar et al., "GPTQ", 2022). `scales` has one for each weight; the result is in the weights' terms."""
    together = inputs.T.astype(np.float64) @ inputs / len(inputs)
    together += 1e-3 * np.median(np.diag(together)) * np.eye(len(together)) + 1e-9 * np.eye(len(together))
    passed_on = np.linalg.cholesky(np.linalg.inv(together)).T
    rounded = weights.astype(np.float64)
    for row in range(len(rounded)):
        nearest = np.clip(np.round(rounded[row] * scales[row]), -127, 127) / scales[row]
        rounded[row:] -= np.outer(passed_on[row, row:], (rounded[row] - nearest) / passed_on[row, row])
    return rounded.astype(np.float32)


def round_first(layers: list[Matrix], inputs: Matrix) -> _Scales:
    """In place. Returns what each unit's value is multiplied by in the kernel."""
    widest = np.abs(inputs @ layers[0]).max(axis=0) * ONE
    scales = np.minimum(125 / np.abs(layers[0]).max(axis=0), _WIDEST_SUM / widest).astype(np.float64)
    layers[0][:] = _round(layers[0], np.broadcast_to(scales, layers[0].shape), inputs)
    return np.asarray(scales * ONE)


def round_second(layers: list[Matrix], first_scales: _Scales, inputs: Matrix) -> _Scales:
    weights = layers[1][:-1]
    scales = np.minimum(125 / np.abs(weights / first_scales[:, None]).max(axis=0), 1 << 18)
    weights[:] = _round(weights, scales / first_scales[:, None], inputs)
    return np.asarray(scales)


def _stored(numbers: NDArray[np.floating], middle: int) -> NDArray[np.int64]:
    stored = np.round(numbers).astype(np.int64) + middle
    assert stored.min() >= 0 and stored.max() < 2 * middle, "a weight does not fit"
    return stored


def layer_bytes(layers: list[Matrix], first_scales: _Scales, second_scales: _Scales) -> bytes:
    first = np.zeros((net.FIRST_ROWS, net.FIRST_UNITS))
    first[: len(layers[0])] = layers[0] * first_scales / ONE
    # The kernel has the first half of the units in the even bytes of a row, and the rest in the odd.
    woven = first.reshape(len(first), 2, -1).transpose(0, 2, 1)
    second = layers[1][:-1] * second_scales / first_scales[:, None]
    return b"".join(_stored(layer, 128).astype(np.uint8).tobytes() for layer in (woven, second))


def table_numbers(layers: list[Matrix], second_scales: _Scales) -> list[int]:
    """The second layer's biases, the third layer and its biases."""
    logit, bias = 1 << net.LOGIT_SHIFT, 1 << net.BIAS_SHIFT
    third = layers[2][:-1] * logit * (1 << net.SECOND_SHIFT) / second_scales[:, None]
    signed = np.concatenate(
        [layers[1][-1] * second_scales / bias, third.ravel(), layers[2][-1] * logit / bias]
    )
    return [int(number) for number in _stored(signed, _MIDDLE)]


def sigmoid() -> list[int]:
    logits = np.linspace(-12, 12, net.SIGMOID_ENTRIES)
    return [int(number) for number in np.round(net.CERTAIN / (1 + np.exp(-logits)))]
