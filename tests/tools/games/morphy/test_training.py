"""The tools that build MORPHY's weights and book."""

from array import array

import chess
import numpy as np
import pytest

from ggm.firmware.cartridges.morphy import frame, layout, nets
from ggm.firmware.cartridges.morphy import kernel as kernel_module
from ggm.firmware.cartridges.morphy.kernel import Kernel
from ggm.tools.games.morphy.training import (
    fitting,
    labelling,
    net_loops,
    quick_rules,
    searched_play,
    self_play,
    viper_in_c,
    weights,
)
from ggm.tools.games.morphy.uci_client import stockfish_path
from support.chess_oracle import STARTS, position_of, random_game
from support.command import ggm


def sample(board, score):
    pieces = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    return pieces, board.occupied_co[chess.WHITE], board.turn, score


def squares_of(board):
    squares = np.zeros(128, np.int8)
    for square, man in board.piece_map().items():
        squares[square + (square & 56)] = man.piece_type if man.color else -man.piece_type
    return squares


def board_of(squares, turn):
    board = chess.Board(None)
    for place in np.flatnonzero(squares).tolist():
        board.set_piece_at(
            (place + (place & 7)) // 2, chess.Piece(abs(int(squares[place])), bool(squares[place] > 0))
        )
    board.turn = bool(turn)
    return board


def move_on(board, code):
    return board.find_move(*((place + (place & 7)) // 2 for place in divmod(int(code), 256)))


def pawn_ranks(board):
    """The material, which the net is given, and a rule for it to discover."""
    white, black = (board.pieces(chess.PAWN, colour) for colour in (chess.WHITE, chess.BLACK))
    lead = sum(square // 8 for square in white) - sum(7 - square // 8 for square in black)
    values = {
        chess.PAWN: 90,
        chess.KNIGHT: 330,
        chess.BISHOP: 330,
        chess.ROOK: 500,
        chess.QUEEN: 960,
        chess.KING: 0,
    }
    material = sum(values[man.piece_type] * (1 if man.color else -1) for man in board.piece_map().values())
    return (30 * lead + material) * (1 if board.turn else -1)


@pytest.fixture(scope="module")
def boards():
    found = []
    for seed in range(60):
        board = random_game(seed, plies=24)
        while board.move_stack:
            found.append(chess.Board(board.epd()))
            board.pop()
    return [board for board in found if not board.is_check()]


@pytest.mark.long
@pytest.mark.parametrize("linear", [False, True])
def test_it_learns_a_rule_and_the_kernel_scores_as_the_fit_does(boards, linear):
    samples = np.array([sample(board, pawn_ranks(board)) for board in boards], net_loops.SAMPLE)
    phases = weights.train(samples, 100, linear)
    untrained = [fitting.Net(np.random.default_rng(0), linear)] * len(phases)
    assert weights.error(phases, samples) < weights.error(untrained, samples) / 2
    kernel = Kernel(array("I", phases[-1].to_bytes()))
    for place in range(0, len(boards), 20):
        expected = net_loops.judge(phases[-1].weights(), samples, place, net_loops.new_sight())
        kernel.load(position_of(boards[place]), [])
        kernel.aim(layout.PLAY, 1, -4000, 4000)
        kernel.run(0)
        assert kernel._frames[frame.WORDS + frame.EVALUATION] - layout.EVEN == pytest.approx(expected, abs=3)


def test_tables_give_a_move_the_same_worth_whatever_else_is_on_the_board():
    def worth_of_b1_c3(linear, fen):
        board = chess.Board(fen)
        before = sample(board, 0)
        board.set_piece_at(chess.C3, board.remove_piece_at(chess.B1))
        samples = np.array([before, sample(board, 0)], net_loops.SAMPLE)
        net = fitting.Net(np.random.default_rng(0), linear).weights()
        scores = [net_loops.judge(net, samples, place, net_loops.new_sight()) for place in (0, 1)]
        return scores[1] - scores[0]

    fens = "4k3/pp6/8/8/8/8/6PP/1N2K3 w - - 0 1", "4k3/3r4/5q2/8/8/4B3/3P4/1N2K3 w - - 0 1"
    assert worth_of_b1_c3(True, fens[0]) == pytest.approx(worth_of_b1_c3(True, fens[1]), abs=0.01)
    assert worth_of_b1_c3(False, fens[0]) != pytest.approx(worth_of_b1_c3(False, fens[1]), abs=0.01)


@pytest.mark.parametrize("fen", STARTS)
def test_the_quick_rules_agree_with_python_chess_on_what_they_cover(fen):
    board, moves, after = random_game(2, fen, 60), np.zeros(256, np.int64), np.zeros(128, np.int8)
    while board.move_stack:
        plain = board_of(squares_of(board), board.turn)
        plain.set_castling_fen("KQkq")
        squares, side = squares_of(plain), 1 if plain.turn else -1
        count = quick_rules.add_castling(
            squares, side, moves, quick_rules.list_moves(squares, side, True, moves)
        )
        reached = set()
        for move in moves[:count]:
            quick_rules.play(squares, move, after)
            if not quick_rules.is_in_check(after, side):
                reached.add(after.tobytes())
        expected = set()
        for move in list(plain.legal_moves):
            plain.push(move)
            if move.promotion in (None, chess.QUEEN):
                expected.add(squares_of(plain).tobytes())
            plain.pop()
        assert reached == expected, plain.fen()
        board.pop()


def test_each_sample_is_the_position_that_stockfish_scored():
    samples, before, moves = self_play.positions(fitting.Net(np.random.default_rng(0)).weights(), 1, 400)
    leads = {}
    for found, squares, code in zip(samples, before, moves, strict=True):
        board = board_of(squares, not found["white_moves"])
        board.push(move_on(board, code))
        assert np.array(sample(board, 0), net_loops.SAMPLE) == found and not board.is_check()
        lead = sum(quick_rules.WORTH[abs(man)] * np.sign(man) for man in squares_of(board))
        leads[found.tobytes()[:-2]] = lead if board.turn else -lead
    quiet = labelling.labelled(stockfish_path(), samples, before, moves)
    assert len(quiet) > 250
    assert np.corrcoef([leads[each.tobytes()[:-2]] for each in quiet], quiet["score"])[0, 1] > 0.7


def test_the_command_labels_fits_and_keeps_its_samples(tmp_path):
    output, samples = tmp_path / "weights.bin", tmp_path / "samples"
    options = ("--positions", 1002, "--epochs", 2, "--samples", samples, "--output", output)
    assert ggm("train", "chess-weights", *options).status == 0
    assert output.stat().st_size == 4 * layout.WEIGHT_WORDS * len(nets.MOST_MEN)
    assert samples.stat().st_size == 1002 * 60
    samples.write_bytes(bytes(60_000))
    assert "not a file of labelled positions" in ggm("train", "chess-weights", *options).refusal
    assert output.stat().st_size == 4 * layout.WEIGHT_WORDS * len(nets.MOST_MEN)


def test_the_book_leaves_out_blunders_and_moves_marked_as_not_to_play(tmp_path):
    lines, output = tmp_path / "lines.txt", tmp_path / "book.bin"
    lines.write_bytes(b"\xef\xbb\xbf# A title\r\n\r\ne4 e5? Ba6 Nxa6\r\n")
    assert "2 moves; 1 left out" in ggm("train", "chess-book", "--lines", lines, "--output", output).out
    lines.write_text("e4 e5\ne4 e4\n")
    assert "line 2" in ggm("train", "chess-book", "--lines", lines, "--output", output).refusal


@pytest.fixture(scope="module")
def in_c(tmp_path_factory):
    library = tmp_path_factory.mktemp("c") / "kernel.so"
    return viper_in_c.load(library, viper_in_c.build(kernel_module, library))


@pytest.fixture
def kernel_in_c(in_c, monkeypatch):
    def swap():
        for name, function in in_c.items():
            monkeypatch.setattr(kernel_module, name, function)

    return swap


def test_in_c_the_kernel_searches_just_as_its_source_does(kernel_in_c):
    def results():
        kernel = Kernel(nets.load_weights())
        for fen in STARTS:
            kernel.load(position_of(chess.Board(fen)), [])
            kernel.aim(layout.PLAY, 4, -4000, 4000)
            assert kernel.run(5_000_000)
            yield kernel.control.tolist()

    expected = list(results())
    kernel_in_c()
    assert list(results()) == expected


def test_positions_from_searches_are_quiet_and_follow_from_a_legal_move(kernel_in_c):
    kernel_in_c()
    samples, before, moves = searched_play.positions(1, 600)
    assert len(samples) > 250
    for found, squares, code in zip(samples, before, moves, strict=True):
        board = board_of(squares, not found["white_moves"])
        board.push(move_on(board, code))
        assert np.array(sample(board, 0), net_loops.SAMPLE) == found and not board.is_check()
    assert np.array_equal(searched_play.positions(1, 600)[0], samples)
