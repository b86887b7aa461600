from pathlib import Path

import numpy as np
import pytest

from ggm.firmware.cartridges.backgammon import net
from ggm.tools.games.backgammon import gnubg
from ggm.tools.games.backgammon.training import bear_offs, examples, features, fit, match_equities, weights


@pytest.fixture(scope="module")
def sample():
    boards, labels = examples.play(12, "test")
    return boards, features.inputs(boards), labels


def after_the_move(sides):
    on_roll, mover = (side.tolist() for side in sides)
    return bytearray([15 - sum(mover), *mover, 15 - sum(on_roll), *on_roll])


def test_the_examples_are_seeded(sample):
    assert np.array_equal(examples.play(12, "test")[0], sample[0])


def test_the_kernel_gives_the_net_the_inputs_that_it_was_trained_on(sample):
    shipped = net.Net()
    for sides, row in zip(sample[0][::3], sample[1][::3], strict=True):
        board = after_the_move(sides)
        if min(board[0], board[26]) < 15 - net.FEW_CHECKERS:  # Or it may be looked up.
            shipped.judge(board)
            assert shipped.words.tobytes()[: len(row)] == row.tobytes()


def test_a_short_fit_learns_and_the_kernel_computes_what_was_fitted(sample, tmp_path):
    boards, inputs, labels = sample
    random = np.random.default_rng(1)
    layers = fit.random_layers([inputs.shape[1], net.FIRST_UNITS, net.SECOND_UNITS, net.OUTPUTS], random)
    before = fit.equity_lost(fit.forward(layers, inputs)[-1], labels)
    list(fit.descend(layers, inputs, labels, random, 60, 0.04))
    cube_layers = [layer.copy() for layer in layers]
    list(fit.descend(cube_layers, inputs, labels, random, 30, 0.04, level=2))
    (tmp_path / "weights.bin").write_bytes(weights.to_file(layers, cube_layers, inputs))
    fitted = [fit.forward(each, inputs)[-1] for each in (layers, cube_layers)]
    assert fit.equity_lost(fitted[0], labels) < before / 2
    assert fit.equity_error(fitted[1], labels) < fit.equity_error(fitted[0], labels)
    kernel = net.Net(str(tmp_path / "weights.bin"))
    for for_cube in (False, True, False):
        kernel.switch(for_cube)
        for sides, chances in zip(boards[:100], fitted[for_cube], strict=False):
            kernel.judge(after_the_move(sides))
            assert 1 - kernel.chances[0] / net.CERTAIN == pytest.approx(chances[0], abs=0.003)


@pytest.mark.parametrize("home", [(0, 0, 0, 0, 0, 6), (1, 1, 1, 1, 1, 1), (2, 0, 1, 0, 2, 0)])
def test_the_bear_offs_agree_with_gnubgs_database(home):
    theirs = sum(throws * chance for throws, chance in enumerate(gnubg.nets().bearoff_probabilities(home), 1))
    assert bear_offs.mean_throws(home) == pytest.approx(theirs, abs=0.001)


def test_the_shipped_tables_are_those_of_the_trainer():
    shipped = Path(net.PATH).read_bytes()[: net.CUBE_NET_AT]
    assert bear_offs.table() in shipped and shipped.endswith(
        np.array(match_equities.table(), "<u2").tobytes()
    )
