"""Fits MORPHY's nets to positions from their own games, which Stockfish scores."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from ggm.common.errors import UserError
from ggm.firmware.cartridges import morphy
from ggm.firmware.cartridges.morphy import evaluation, kernel, layout, nets
from ggm.tools.games.morphy.uci_client import stockfish_path
from ggm.tools.options import whole_number
from ggm.tools.output_file import write_whole
from ggm.tools.progress import progress

from . import labelling, searched_play, self_play, viper_in_c
from .fitting import Net
from .net_loops import SAMPLE, Samples, Weights
from .quick_rules import KING, PAWN, WORTH

_FIRST_ROUND, _GROWTH = 20_000, 5  # After each round of games, the net that plays them learns.
_LESSON = 4_000_000  # From so many positions at most.
_SEARCHED_SHARE = 0.4  # The others come from quick games, which are more varied and cost less.
_PORTION = 100_000  # What one Stockfish is asked at a time.
_HELD_OUT = 40  # One position in so many, the last ones, only measures the fit.
_FEWEST = 1000
# A search also meets positions with fewer men than its net's phase has, and more rarely with each man less.
_SHARE_A_MAN_LESS = 0.75


def configure(parser: argparse.ArgumentParser) -> None:
    default = " (default: %(default)s)"
    size = whole_number(_FEWEST, 10**8)
    parser.add_argument("--positions", type=size, default=13_000_000, metavar="N", help="to label" + default)
    parser.add_argument(
        "--samples", type=Path, metavar="FILE", help="keep the labelled positions here, or use those it has"
    )
    parser.add_argument(
        "--epochs", type=whole_number(1, 1000), default=20, metavar="N", help="times through them" + default
    )
    parser.add_argument("--tables", action="store_true", help="fit only piece-square tables, to compare")
    output = Path(morphy.__file__).with_name("weights.bin")
    parser.add_argument(
        "--output", type=Path, default=output, metavar="FILE", help="default: the cartridge's"
    )


def _portion(weights: Weights, first: int, last: int) -> Samples:
    count = min(last - first, _PORTION)
    return labelling.labelled(stockfish_path(), *self_play.positions(weights, first, count))


def _from_quick_games(positions: int) -> Samples:
    dice = np.random.default_rng(0)
    net = Net(dice)
    samples = np.zeros(0, SAMPLE)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while len(samples) < positions:
            if len(samples):
                net.train(
                    samples, dice.integers(len(samples), size=min(4 * len(samples), _LESSON)), "Learning"
                )
            wanted = min(max(_GROWTH * len(samples), _FIRST_ROUND), positions)
            # Some are found not to be quiet.
            firsts = range(len(samples), wanted + (wanted - len(samples)) // 7 + 100, _PORTION)
            portions = pool.map(partial(_portion, net.weights(), last=firsts.stop), firsts)
            try:
                samples = np.concatenate([samples, *progress(portions, "Labelling", len(firsts))])
            finally:
                portions.close()  # type: ignore[attr-defined]
    return samples[:positions]


def _searched_portion(seed: int, count: int) -> Samples:
    return labelling.labelled(stockfish_path(), *searched_play.positions(seed, count))


def _from_searches(positions: int) -> Samples:
    count = min(2 * positions, _PORTION)  # Over half of them are quiet.
    seeds = range(2 * positions // count + 1)
    with TemporaryDirectory() as folder:
        library = Path(folder, "kernel.so")
        built = library, viper_in_c.build(kernel, library)
        with ProcessPoolExecutor(initializer=searched_play.use_library, initargs=built) as pool:
            try:
                portions = pool.map(partial(_searched_portion, count=count), seeds)
                return np.concatenate(list(progress(portions, "Searching", len(seeds))))[:positions]
            finally:
                pool.shutdown(cancel_futures=True)


def _label(positions: int) -> Samples:
    """Those from searches come last, so the fit is measured on them."""
    searched = _from_searches(round(positions * _SEARCHED_SHARE))
    return np.concatenate([_from_quick_games(positions - len(searched)), searched])


def _men(samples: Samples) -> NDArray[np.int16]:
    return np.asarray(np.bitwise_count(samples["kinds"]).sum(1, np.int16))


def _are_positions(samples: Samples) -> bool:
    kinds = samples["kinds"]
    kings = kinds[:, 5]
    one_each = (np.bitwise_count(kings) == 2) & (np.bitwise_count(kings & samples["white"]) == 1)
    return bool(np.all(one_each & (_men(samples) <= 32)))


def _samples(positions: int, kept: Path | None) -> Samples:
    if kept is None:
        return _label(positions)
    kept.open("ab").close()
    if not kept.stat().st_size:
        write_whole(kept, _label(positions).tobytes())
    samples = np.fromfile(kept, SAMPLE)
    if len(samples) < _FEWEST or samples.nbytes != kept.stat().st_size or not _are_positions(samples):
        raise UserError(f"{kept} is not a file of labelled positions")
    return samples


def _is_for_the_net(samples: Samples) -> NDArray[np.bool_]:
    """False where evaluation.py goes by a rule instead, or all but ignores the net."""
    white = np.bitwise_count(samples["kinds"] & samples["white"][:, None])
    black = np.bitwise_count(samples["kinds"]) - white
    worth = WORTH[PAWN:KING].astype(np.int16)
    pawns, pieces = white[:, 0] + black[:, 0], (white + black)[:, 1:5] @ worth[1:]
    lone_king = (white.sum(1) == 1) | (black.sum(1) == 1)
    ruled = lone_king & ((pieces >= layout.ROOK_VALUE) | (_men(samples) == 3))
    lead = white[:, :5] @ worth - black[:, :5] @ worth
    return np.asarray(~(ruled | (pawns == 0) & (abs(lead) < 10 * evaluation.WINNING_MARGIN)))


def train(samples: Samples, epochs: int, linear: bool) -> list[Net]:
    """A net for each phase, from the samples that matter there."""
    men = _men(samples)

    def fit(too_few: int, most: int) -> Net:
        dice = np.random.default_rng(most)
        shares = (men <= most) * _SHARE_A_MAN_LESS ** np.maximum(too_few + 1 - men, 0)
        drawn = (np.flatnonzero(dice.random(len(samples)) < shares) for _ in range(epochs))
        order = np.concatenate([dice.permutation(numbers.astype(np.int32)) for numbers in drawn])
        net = Net(dice, linear)
        net.train(samples, order, f"Fitting up to {most} men")
        return net

    return list(map(fit, (0, *nets.MOST_MEN), nets.MOST_MEN))


def error(phases: list[Net], samples: Samples) -> float:
    """The root mean square, in shares of the point, with each sample judged by the net of its phase."""
    phase = np.searchsorted(list(nets.MOST_MEN), _men(samples))
    total = sum(net.squared_errors(samples[phase == number]) for number, net in enumerate(phases))
    return float(np.sqrt(total / len(samples)))


def run(args: argparse.Namespace) -> int:
    args.output.open("ab").close()  # Fail now if it cannot be written, not after the work.
    samples = _samples(args.positions, args.samples)
    samples = samples[_is_for_the_net(samples)]
    cut = len(samples) - len(samples) // _HELD_OUT
    phases = train(samples[:cut], args.epochs, args.tables)
    write_whole(args.output, b"".join(net.to_bytes() for net in phases))
    print(f"{args.output}: off by {error(phases, samples[cut:]):.2%} of the point on positions held out")
    return 0
