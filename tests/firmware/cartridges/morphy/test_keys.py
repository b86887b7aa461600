"""MORPHY's numbered rules, by keys and display. Positions and endings are checked with python-chess."""

import random
import re

import chess
import pytest

from ggm.firmware.chess import notation
from ggm.firmware.console.font import GLYPHS
from ggm.firmware.drivers.segments import NAMES
from support.board_games import answer_ms
from support.chess_oracle import ending
from support.machine import Machine

SHAPES = dict(zip("PNBRQKpnbrqk", "△♘♗♖♕♔▽♞♝♜♛♚", strict=True))
TWO_PLAYERS = "LEVEL RESTORE RESTORE ENTER "
MIDDLE_GAME = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ"


@pytest.fixture
def machine():
    return Machine("morphy")


def typed(moves):
    return " ".join(" ".join(move[:4]) + " ENTER" for move in moves.split()) + " "


def set_up(fen):
    """For a machine with White to move."""
    board, keys, colour = chess.Board(fen), [], chess.WHITE
    for square in chess.SQUARES:
        if square % 8 == 0:
            keys.append("RANK")
        piece = board.piece_at(square)
        if piece and piece.color != colour:
            keys.append("B/W")
            colour = piece.color
        keys.append(chess.piece_name(piece.piece_type) if piece else "0")
    return " ".join(keys) + " B/W" * (colour != board.turn) + " ENTER "


def morphy_at(fen, level=4, **options):
    return Machine("morphy", **options).keys(f"LEVEL 0 ENTER {set_up(fen)} LEVEL {level} ENTER")


def board_on_show(machine):
    ranks = [machine.keys("RANK").text for _ in range(8)]
    machine.keys("ENTER")
    letters = {shape: letter for letter, shape in SHAPES.items()}
    board = chess.BaseBoard.empty()
    board.set_piece_map(
        {
            at: chess.Piece.from_symbol(letters[shape])
            for at, shape in enumerate("".join(ranks))
            if shape != " "
        }
    )
    return board.board_fen()


@pytest.mark.parametrize(
    ("fen", "move", "words"),
    [
        ("7k/8/5K2/8/8/8/8/6Q1 w", "g1g6", "STALEMATE"),
        ("7k/8/8/8/8/8/1p6/KN6 w", "a1b2", "DRAW BY INSUFFICIENT MATERIAL"),
    ],
)
def test_ch1_a_draw_ends_the_game_at_once_by_name(fen, move, words):
    machine = morphy_at(fen).keys(typed(move))
    assert machine.scrolls == [words] and machine.keys("A").buzzed


def test_ch1_the_third_repetition(machine):
    machine.keys(TWO_PLAYERS + typed("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1") + "cut")
    assert machine.keys(typed("f6g8")).scrolls == ["DRAW - REPETITION"]


def test_ch1_fifty_moves():
    board, chance = chess.Board("4k2r/8/8/8/8/8/8/R3K3 w Qk - 0 1"), random.Random(1)
    machine, seen = morphy_at(board.fen()).keys(TWO_PLAYERS), set()
    for _ in range(100):
        assert not machine.game.game.outcome
        for move in chance.sample(list(board.legal_moves), board.legal_moves.count()):
            board.push(move)
            if board.halfmove_clock and not board.is_check() and board.board_fen() not in seen:
                break
            board.pop()
        seen.add(board.board_fen())
        machine.keys(typed(move.uci()))
    assert machine.scrolls == ["DRAW - FIFTY MOVES"]


def test_ch2_the_greeting_the_dash_and_the_counter(machine):
    assert machine.scrolls == ["MORPHY AWAITS YOUR MOVE"] and machine.text == "  ‾    1"
    assert re.fullmatch(r"[A-H][78]‾[A-H][56]  2", machine.keys(typed("e2e4")).text)


def test_ch3_typing_a_move(machine):
    texts = [machine.keys(key).text for key in "E2E4"]
    assert texts == ["E ‾    1", "E2‾    1", "E2‾E   1", "E2‾E4  1"]
    assert machine.keys("5").buzzed and machine.keys("CE").text == "  ‾    1" and machine.keys("0").buzzed


@pytest.mark.parametrize("keys", ["E 2 E 5", "E 7 E 5", "E 1 G 1", "E 2"])
def test_ch3_an_illegal_move_stays_on_show_until_the_next_digit(machine, keys):
    shown = machine.keys(keys).text
    assert machine.keys("ENTER").scrolls == ["ILLEGAL MOVE"] and machine.buzzed and machine.text == shown
    assert machine.keys("D").text == "D ‾    1"


def test_ch3_castling_is_the_kings_move():
    machine = morphy_at("4k3/8/8/8/8/8/8/R3K2R w").keys(TWO_PLAYERS + typed("e1c1"))
    assert board_on_show(machine) == "4k3/8/8/8/8/8/8/2KR3R"


@pytest.mark.parametrize(("key", "letter"), [("ENTER", "Q"), ("QUEEN", "Q"), ("ROOK", "R"), ("KNIGHT", "N")])
def test_ch3_a_promotion_asks_for_the_piece(key, letter):
    machine = morphy_at("8/P6p/7k/8/8/8/8/K7 w").keys(TWO_PLAYERS + typed("a7a8"))
    assert machine.text == "PIECE?  " and machine.keys("KING").buzzed and machine.keys("PAWN").buzzed
    assert machine.keys("switch:mem switch:on").text == "PIECE?  "
    assert board_on_show(machine.keys(key)) == f"{letter}7/7p/7k/8/8/8/8/K7"


@pytest.mark.parametrize(
    ("fen", "keys", "shown", "words"),
    [
        # In each, that move alone mates.
        ("8/8/8/8/8/8/7R/k3K2R w", "B/W", "E1_G1  1", "CASTLES - ROOK H1 TO F1"),
        ("6nr/5Ppk/6pp/8/8/8/8/K7 w", "B/W", "F7_F8  1", "KNIGHT ON F8"),
    ],
)
def test_ch4_it_tells_what_else_its_move_does(fen, keys, shown, words):
    machine = morphy_at(fen).keys(keys)
    assert machine.scrolls[0] == words and machine.text == shown


def test_ch4_it_names_the_pawn_taken_en_passant_and_enter_repeats_that():
    machine = morphy_at("8/8/5ppp/5pkp/6pp/4P3/5P2/K7 w", level=0).keys(typed("f2f4"))
    assert machine.scrolls == ["EN PASSANT - TAKE PAWN F4"] and machine.text == "G4‾F3  2"
    assert machine.keys("ENTER").scrolls == ["EN PASSANT - TAKE PAWN F4"]


def test_ch4_check_and_a_mate_that_counts_this_move():
    machine = morphy_at("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w").keys("B/W")
    assert machine.scrolls == ["CHECK", "MATE IN 2"] and machine.text == "E2_E8  1"
    assert machine.keys(typed("a8e8")).scrolls == ["CHECKMATE", "MORPHY WINS"]


def test_ch5_you_mate_and_enter_starts_a_new_game_at_the_same_level():
    machine = morphy_at("6k1/5ppp/8/8/8/8/8/R3K3 w", level=3).keys(typed("a1a8"))
    assert machine.scrolls == ["CHECKMATE", "CONGRATULATIONS"] and len(machine.tones) > 6
    assert machine.keys("ENTER").text == "  ‾    1" and board_on_show(machine) == chess.STARTING_BOARD_FEN
    assert machine.keys("LEVEL").text == "LEVEL 3 "


def test_ch6_best_audio_and_time(machine):
    assert machine.keys("BEST").points == [3] and machine.keys("cut BEST").points == []
    assert machine.keys("AUDIO").shows[0] == "A-OFF   " and not machine.keys("E").tones
    assert machine.keys("wait:61000 TIME").text.startswith("0‾01‾0")


def test_ch6_b_w_has_it_open_with_white(machine):
    assert re.fullmatch(r"[A-H][12]_[A-H][34]  1", machine.keys("B/W").text)


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, MIDDLE_GAME])
def test_ch6_a_hint_in_the_opening_or_later_is_played_by_enter(fen):
    machine = morphy_at(fen, level=0)
    hint = machine.keys("HINT").text
    assert chess.Move.from_uci((hint[:2] + hint[3:5]).lower()) in chess.Board(fen).legal_moves
    first = machine.keys("ENTER").game.game.moves()[0]
    assert notation.format_move(first).upper() == hint[:2] + hint[3:5]


def test_ch6_its_best_move_blinks_and_halt_plays_it():
    machine = morphy_at(MIDDLE_GAME, level=8).keys("B/W wait:400", settle=False)
    assert machine.blinking and re.fullmatch(r"[A-H]\d‾[A-H]\d  1", machine.text)
    machine.keys("wait:1 HALT")
    assert answer_ms(machine) < 100 and not machine.blinking and machine.game.game.plies == 1


def test_ch6_it_thinks_on_your_time():
    machine = morphy_at(MIDDLE_GAME, level=2).keys("wait:2500")
    expected = notation.format_move(machine.game.thinker.expected)
    assert answer_ms(machine.keys(typed(expected))) < 300 and machine.game.thinker.was_expected


def test_ch6_a_game_of_300_moves_resumes_and_is_taken_back_to_its_start(machine):
    board = long_game(600)
    machine.keys(TWO_PLAYERS)
    for move in board.move_stack[:-1]:
        machine.game.make_move(notation.parse_move(machine.game.game.position, move.uci()))
    machine.keys(typed(board.peek().uci()) + "cut")
    assert machine.text[5:] == "301"
    assert board_on_show(machine) == board.board_fen()
    for _ in range(560):
        machine.game.take_back()
    assert board_on_show(machine.keys("RESTORE " * 40)) == chess.STARTING_BOARD_FEN
    assert machine.keys("RESTORE").buzzed


def long_game(plies):
    """Random quiet moves, with a pawn's move whenever the fifty moves draw near."""
    board, chance = chess.Board(), random.Random(2)
    while len(board.move_stack) < plies:
        moves = chance.sample(list(board.legal_moves), board.legal_moves.count())
        due = board.halfmove_clock > 60
        for move in sorted(moves, key=lambda move: (board.is_capture(move), board.is_zeroing(move) != due)):
            board.push(move)
            if not (ending(board) or move.promotion):
                break
            board.pop()
    return board


def test_ch7_rank_shows_twelve_shapes_that_differ_on_14_segments_too(machine):
    assert machine.keys("down:RANK wait:100", settle=False).text == "1       "
    assert machine.keys("up:RANK").text == "♖♘♗♕♔♗♘♖"
    assert machine.keys("RANK " * 7).text == "♜♞♝♛♚♝♞♜"
    lit = {
        letter: {
            name.rstrip("12") if name[0] in "AD" else name
            for bit, name in enumerate(NAMES)
            if GLYPHS[shape] >> bit & 1
        }
        for letter, shape in SHAPES.items()
    }
    # The original's shapes, as decoded from its overlay.
    assert lit["N"] == {"C", "D", "F", "G2", "H", "L"} and lit["K"] - lit["Q"] == {"B", "F"}
    assert all("D" in lit[letter] and "A" not in lit[letter] for letter in "PNBRQK")
    assert all("A" in lit[letter] and "D" not in lit[letter] for letter in "pnbrqk")


def test_ch8_a_piece_has_the_colour_of_the_dash_and_that_colour_is_to_move(machine):
    assert machine.keys("RANK RANK RANK -").text == " ‾      "
    assert machine.keys("KNIGHT B/W").text == " ♘_     "
    assert machine.keys("PAWN RANK RANK RANK RANK 0 RANK RANK RANK 0 ENTER").text == "  _    1"
    assert board_on_show(machine) == "rnbqkbnr/1ppppppp/8/8/8/1Np5/1PPPPPPP/RNBQKBNR"


def test_ch8_castling_is_allowed_where_king_and_rook_stand_at_home():
    machine = morphy_at("r3k3/8/8/8/8/8/8/1R2K2R w")
    assert notation.format_position(machine.game.game.position).split()[2] == "Kq"


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("8/8/8/8/8/8/8/4K3 w", "BLACK HAS NO KING"),
        ("4k3/8/8/8/8/8/8/K3K3 w", "WHITE HAS A SECOND KING"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "PAWN"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w", "WHITE HAS TOO MANY PIECES"),
        ("4k3/8/8/8/8/8/8/4RK2 w", "CHECK"),
    ],
)
def test_ch8_enter_refuses_with_the_reason(machine, fen, reason):
    assert reason in machine.keys(set_up(fen)).scrolls[0] and machine.buzzed
    assert board_on_show(machine.keys("RESTORE")) == chess.STARTING_BOARD_FEN


def test_ch9_the_book_is_varied_and_its_end_is_told_once():
    assert len({Machine("morphy", seed=seed).keys("B/W").text for seed in range(8)}) > 1
    machine = Machine("morphy").keys("LEVEL 0 ENTER " + typed("h2h4 h1h3") + "cut " + typed("b1a3 a1b1"))
    assert machine.scrolls.count("END OF BOOK") == 1


def test_ch10_nine_levels_and_the_default(machine):
    assert machine.keys("LEVEL").text == "LEVEL 1 "
    assert [machine.keys(str(level)).text for level in range(9)] == [f"LEVEL {level} " for level in range(9)]


@pytest.mark.parametrize(("level", "limit_ms"), [(0, 300), (1, 2000), (2, 2000), (3, 3000), (4, 5000)])
def test_ch10_it_answers_within_the_limit_in_pico_time(level, limit_ms):
    assert answer_ms(morphy_at(MIDDLE_GAME, level).keys("B/W")) <= limit_ms
