"""Fits BACKGAMMON's nets to positions that GNU Backgammon has labelled, and works out its tables."""

import argparse
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ggm.firmware.cartridges.backgammon import net
from ggm.tools.options import whole_number
from ggm.tools.progress import progress

from . import bear_offs, examples, features, fit, match_equities, rounding
from .examples import Chances

_BATCHES = 110  # The first is kept back, to check the fit.
_BATCH_GAMES = 200
_STEPS = 56_000
_CUBE_STEPS = 14_000
_CUBE_LEVEL = 2
_CUBE_WINS = (0.42, 0.97)  # For the side on roll.
_FAR_FROM_THE_CUBE = 8  # One in so many of the other groups is kept too.
_RATE = 0.002
_SEED = 1981
_SAMPLE = 100_000  # Examples that the rounding looks at.

_Examples = tuple[NDArray[np.uint8], Chances]


def _batch(number: int, games: int) -> _Examples:
    boards, labels = examples.play(games, f"examples {number}")
    return features.inputs(boards), labels


def _near_the_cube(inputs: NDArray[np.uint8], labels: Chances) -> _Examples:
    """The groups that a close cube action may lead to, and a few of the rest."""
    wins = labels[:: examples.GROUP, 0]
    near = (wins > _CUBE_WINS[0]) & (wins < _CUBE_WINS[1])
    near[::_FAR_FROM_THE_CUBE] = True
    kept = np.repeat(near, examples.GROUP)
    return inputs[kept], labels[kept]


def _rounded(layers: list[fit.Matrix], inputs: NDArray[np.uint8]) -> tuple[bytes, list[int]]:
    sample = inputs[:: max(len(inputs) // _SAMPLE, 1)]
    first_scales = rounding.round_first(layers, fit.forward(layers, sample)[0])
    second_scales = rounding.round_second(layers, first_scales, fit.forward(layers, sample)[1])
    weights = rounding.layer_bytes(layers, first_scales, second_scales)
    return weights, rounding.table_numbers(layers, second_scales)


def to_file(layers: list[fit.Matrix], cube_layers: list[fit.Matrix], inputs: NDArray[np.uint8]) -> bytes:
    """Rounds the layers in place."""
    (weights, top), (cube_weights, cube_top) = _rounded(layers, inputs), _rounded(cube_layers, inputs)
    tables = bear_offs.throws_left() + top + rounding.sigmoid()
    tables += bear_offs.binomials() + match_equities.table()
    return weights + bear_offs.table() + _words(tables) + cube_weights + _words(cube_top)


def _words(numbers: list[int]) -> bytes:
    return np.array(numbers, "<u2").tobytes()


def build(scale: float = 1) -> bytes:
    """The contents of the weights file. `scale` multiplies the games and the steps."""
    games, steps, cube_steps = (max(round(each * scale), 1) for each in (_BATCH_GAMES, _STEPS, _CUBE_STEPS))
    kept_back, *batches = (_batch(number, games) for number in progress(range(_BATCHES), "batches", _BATCHES))
    inputs, labels = (np.concatenate(part) for part in zip(*batches, strict=True))
    del batches
    random = np.random.default_rng(_SEED)
    layers = fit.random_layers([inputs.shape[1], net.FIRST_UNITS, net.SECOND_UNITS, net.OUTPUTS], random)
    for _ in progress(fit.descend(layers, inputs, labels, random, steps, _RATE), "steps", steps):
        pass
    cube_layers, near = [layer.copy() for layer in layers], _near_the_cube(inputs, labels)
    descent = fit.descend(cube_layers, *near, random, cube_steps, _RATE, _CUBE_LEVEL)
    for _ in progress(descent, "steps for the cube", cube_steps):
        pass
    contents = to_file(layers, cube_layers, inputs)
    lost = fit.equity_lost(fit.forward(layers, kept_back[0])[-1], kept_back[1])
    print(f"{len(inputs):,} positions; it loses {lost:.4f} a move by the labels kept back", file=sys.stderr)
    near = _near_the_cube(*kept_back)
    errors = (fit.equity_error(fit.forward(each, near[0])[-1], near[1]) for each in (layers, cube_layers))
    print(
        "near the cube its equity is off by {:.4f}, the cube's net's by {:.4f}".format(*errors),
        file=sys.stderr,
    )
    return contents


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--percent", type=whole_number(1, 300), default=100, help="of the usual work")
    parser.add_argument("--output", type=Path, default=Path(net.PATH), help="default: the cartridge's file")


def run(args: argparse.Namespace) -> int:
    args.output.open("ab").close()  # Fails now rather than after the work.
    args.output.write_bytes(build(args.percent / 100))
    print(f"{args.output}: {args.output.stat().st_size:,} bytes")
    return 0
