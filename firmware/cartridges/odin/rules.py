"""The rules of Reversi, as played under the name Othello.

A position is 65 bytes: the squares a1, b1 .. h8, then the side to move (0 Black, 1 White).
A move is one byte: its square, or 64 for a pass.
"""

import sys

import micropython
from micropython import const

from ...boardgame.history import History
from ...boardgame.outcome import Outcome
from ...boardgame.packing import pack_squares, unpack_squares

if sys.implementation.name != "micropython":
    from viper_types import ptr8

EMPTY = const(0)
BLACK = const(1)
WHITE = const(2)
PASS = bytes([64])
CENTRE = (27, 28, 35, 36)
HISTORY = History
START = bytes(27) + bytes([WHITE, BLACK]) + bytes(6) + bytes([BLACK, WHITE]) + bytes(27) + bytes([0])

_turned = bytearray(24)


@micropython.viper
def _find_flips(board: ptr8, square: int, own: int, turned: ptr8) -> int:
    """Lists in `turned` the discs that `own` would turn from `square`, and returns their number."""
    found = 0
    if board[square] != EMPTY:
        return 0
    other = BLACK + WHITE - own
    for north in range(-1, 2):
        for east in range(-1, 2):
            row = (square >> 3) + north
            column = (square & 7) + east
            run = found
            while 0 <= row < 8 and 0 <= column < 8:
                disc = board[row * 8 + column]
                if disc != other:
                    if disc == own:
                        found = run
                    break
                turned[run] = row * 8 + column
                run += 1
                row += north
                column += east
    return found


def flips(position: bytes, square: int) -> list[int]:
    """The discs that the side to move would turn; none if it may not play there."""
    found = _find_flips(bytearray(position), square, BLACK + position[64], _turned)
    return sorted(_turned[:found])


def legal_moves(position: bytes) -> list[bytes]:
    """`[PASS]` if only the other side can move, and empty when the game is over."""
    board = bytearray(position)
    own = BLACK + position[64]
    moves = [bytes([square]) for square in range(64) if _find_flips(board, square, own, _turned)]
    if not moves:
        for square in range(64):
            if _find_flips(board, square, BLACK + WHITE - own, _turned):
                return [PASS]
    return moves


def play(position: bytes, move: bytes) -> bytes:
    """The position after a legal move."""
    board = bytearray(position)
    if move != PASS:
        for square in flips(position, move[0]) + [move[0]]:
            board[square] = BLACK + position[64]
    board[64] ^= 1
    return bytes(board)


def count(position: bytes) -> tuple[int, int]:
    """Black's and White's discs."""
    squares = position[:64]
    return squares.count(b"\1"), squares.count(b"\2")


def final_score(position: bytes) -> int:
    """The disc difference for the side to move, with the empty squares going to the winner."""
    black, white = count(position)
    lead = 0 if black == white else 64 - 2 * white if black > white else 2 * black - 64
    return -lead if position[64] else lead


def outcome(position: bytes, earlier: list[bytes], legal: list[bytes]) -> "Outcome | None":
    if legal:
        return None
    black, white = count(position)
    return Outcome(None if black == white else int(white > black), "%d-%d DISCS" % (black, white))


def history_plies(position: bytes) -> int:
    return 0  # No position can come back.


def pack(position: bytes) -> bytes:
    return pack_squares(position, 64)


def unpack(data: bytes) -> bytes:
    return unpack_squares(data, 64)


def fault(position: bytes) -> "str | None":
    """Why a set-up cannot be played, for the display."""
    for square in CENTRE:
        if position[square] == EMPTY:
            return "CENTRE SQUARE " + "ABCDEFGH"[square & 7] + str(square // 8 + 1) + " IS EMPTY"
    return None
