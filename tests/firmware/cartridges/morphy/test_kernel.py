"""The kernel against published counts, python-chess, and itself on a board set up afresh."""

import chess
import pytest

from ggm.firmware.cartridges.morphy import frame, layout
from ggm.firmware.cartridges.morphy.kernel import Kernel
from ggm.firmware.cartridges.morphy.nets import load_weights
from ggm.firmware.cartridges.morphy.perft import perft
from ggm.firmware.chess import notation, rules
from ggm.host_sim.portable import engine_probes, thinking
from ggm.host_sim.runtimes import open_worker
from ggm.tools.games.morphy.bench._positions import POSITIONS
from support.chess_oracle import STARTS, move_of, position_of, random_game
from support.reference import reference_rows

ENDINGS = ["8/8/8/4k3/8/8/4P3/4K3 w - - 0 1", "8/8/3k4/8/8/8/8/1NB1K3 b - - 0 1", STARTS[3]]


@pytest.mark.parametrize("runtime, most", [("cpython", 3_000), ("micropython", 700_000), ("rp2040", 10_000)])
def test_perft_equals_the_published_counts(runtime, most):
    with open_worker(runtime) as worker:
        for name, fen, counts in reference_rows("chess_perft.txt"):
            wanted = [int(count) for count in counts.split() if int(count) <= most]
            assert worker.call(thinking.__name__, "perft", "morphy", fen, len(wanted)) == wanted[-1], name


def test_perft_to_no_depth_is_one():
    assert perft(rules.START, 0) == 1


@pytest.mark.parametrize("fen", STARTS)
def test_its_moves_are_those_of_python_chess(fen):
    kernel, board = Kernel(load_weights()), random_game(1, fen, 80)
    while board.move_stack:
        kernel.load(position_of(board), [])
        assert sorted(kernel.legal_moves().values()) == sorted(map(move_of, board.legal_moves)), board.fen()
        board.pop()


def node_of(kernel):
    """What is kept up move by move, for the position on the kernel's board."""
    node = kernel._frames[kernel.control[layout.PLY] * frame.WORDS :]
    kept = [node[word] for word in (frame.MEN_KEY, frame.OWN_MATERIAL, frame.ENEMY_MATERIAL)]
    return kept, bool(node[frame.IN_CHECK]), list(node[frame.SUMS : frame.WORDS])


@pytest.mark.parametrize("fen", STARTS[1:5])
def test_what_is_kept_up_move_by_move_is_what_a_fresh_start_gives(fen):
    kernel, fresh = Kernel(load_weights()), Kernel(load_weights())
    kernel.load(notation.parse_position(fen), [])
    kernel.aim(layout.PLAY, 10, -4000, 4000)
    for _ in range(150):
        assert not kernel.run(200)
        fresh.load(kernel.position(), [])
        fresh.aim(layout.PLAY, 1, -4000, 4000)
        fresh.run(0)
        assert node_of(kernel) == node_of(fresh)


def evaluation(board):
    kernel = Kernel(load_weights())
    kernel.load(position_of(board), [])
    kernel.aim(layout.PLAY, 1, -4000, 4000)
    kernel.run(0)
    return kernel._frames[frame.WORDS + frame.EVALUATION] - layout.EVEN


@pytest.mark.parametrize("fen", POSITIONS[3::2] + ENDINGS[:2])
def test_the_evaluation_favours_no_colour_and_no_wing(fen):
    board = chess.Board(fen)
    board.castling_rights = 0
    assert (
        evaluation(board) == evaluation(board.mirror()) == evaluation(board.transform(chess.flip_horizontal))
    )


def test_a_fixed_depth_gives_the_same_move_score_and_nodes_everywhere():
    results = []
    for runtime in ("cpython", "micropython", "rp2040"):
        with open_worker(runtime) as worker:
            thoughts = [
                worker.call(thinking.__name__, "think", "morphy", fen, {"depth": 4, "variety": True})
                for fen in POSITIONS[2::3] + ENDINGS
            ]
        results.append([(each["move"], each["score"], each["nodes"]) for each in thoughts])
    assert results[0] == results[1] == results[2]


def test_a_search_on_the_chip_allocates_nothing():
    with open_worker("rp2040") as worker:
        for fen in (POSITIONS[4], "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"):
            assert (
                worker.call(engine_probes.__name__, "watch", "morphy", fen, {"seconds": 0.2})["allocated"]
                == 0
            )


def test_a_crowd_of_queens_stays_within_the_stacks():
    """On CPython, a write past an array's end would raise."""
    kernel = Kernel(load_weights())
    position = notation.parse_position("1qqqkq2/qq3qqq/8/8/8/8/QQ3QQQ/1QQQKQ2 w - - 0 1")
    kernel.load(position, [])
    kernel.aim(layout.PLAY, 30, -4000, 4000)
    kernel.run(400_000)
    kernel.rewind()
    assert sorted(kernel.legal_moves().values()) == sorted(rules.legal_moves(position))
