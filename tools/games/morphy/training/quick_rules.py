"""Just enough chess for games of a few microseconds a move: no en passant, and promotion only to a queen.

A board is 128 squares in rows of 16, of which the first 8 are real. A man is 1 for a pawn to 6 for a king,
and negative if he is Black. A side is 1 or -1. A move is its origin << 8 | its target.
"""

import numpy as np
from numpy.typing import NDArray

from ggm.firmware.cartridges.morphy.layout import (
    BISHOP_VALUE,
    KNIGHT_VALUE,
    PAWN_VALUE,
    QUEEN_VALUE,
    ROOK_VALUE,
)

from .compiled import compiled

Board = NDArray[np.int8]
Moves = NDArray[np.int64]

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(1, 7)
WORTH = np.array((0, PAWN_VALUE, KNIGHT_VALUE, BISHOP_VALUE, ROOK_VALUE, QUEEN_VALUE, 9000))
OFF_BOARD = 0x88
MOST_MOVES = 256

START = np.zeros(128, np.int8)
START[:8] = (ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK)
START[16:24] = PAWN
START[96:] = -np.concatenate([START[16:32], START[:16]])

_STEPS = np.array((1, -1, 16, -16, 15, -15, 17, -17, 14, -14, 18, -18, 31, -31, 33, -33))
_FIRST_STEP = np.array((0, 0, 8, 4, 0, 0, 0))  # For each kind of man, his range of those.
_END_OF_STEPS = np.array((0, 0, 16, 8, 4, 8, 8))


@compiled
def least_attacker(board: Board, square: int, side: int) -> int:
    """The square of that side's cheapest man who attacks this one, or -1."""
    found, cheapest = -1, KING + 1
    for way in range(16):
        step = _STEPS[way]
        origin = square + step
        while way < 8 and not origin & OFF_BOARD and not board[origin]:
            origin += step
        kind = 0 if origin & OFF_BOARD else board[origin] * side
        if kind == PAWN and abs(square - origin - 16 * side) == 1:
            return int(origin)
        goes_that_way = 0 < kind < cheapest and _FIRST_STEP[kind] <= way < _END_OF_STEPS[kind]
        if goes_that_way and (kind != KING or origin == square + step):
            found, cheapest = origin, kind
    return found


@compiled
def is_in_check(board: Board, side: int) -> bool:
    king = 0 if side > 0 else 127
    while board[king] != KING * side:
        king += side
    return least_attacker(board, king, -side) >= 0


@compiled
def _add_pawn_moves(board: Board, origin: int, side: int, quiet: bool, moves: Moves, count: int) -> int:
    ahead = origin + 16 * side
    for target in (ahead - 1, ahead + 1):
        if not target & OFF_BOARD and board[target] * side < 0:
            moves[count] = origin << 8 | target
            count += 1
    if not board[ahead] and (quiet or (ahead + 16 * side) & OFF_BOARD):
        moves[count] = origin << 8 | ahead
        count += 1
        if (origin - 32 * side) & OFF_BOARD and not board[ahead + 16 * side]:
            moves[count] = origin << 8 | ahead + 16 * side
            count += 1
    return count


@compiled
def list_moves(board: Board, side: int, quiet: bool, moves: Moves) -> int:
    """Returns how many. They may leave the king in check. Without `quiet`, only captures and promotions."""
    count = 0
    for number in range(64):
        origin = number + (number & 56)
        kind = board[origin] * side
        if kind == PAWN:
            count = _add_pawn_moves(board, origin, side, quiet, moves, count)
        elif kind > 0:
            for way in range(_FIRST_STEP[kind], _END_OF_STEPS[kind]):
                target = origin + _STEPS[way]
                while not target & OFF_BOARD and board[target] * side <= 0:
                    if quiet or board[target]:
                        moves[count] = origin << 8 | target
                        count += 1
                    if board[target] or kind in (KNIGHT, KING):
                        break
                    target += _STEPS[way]
    return count


@compiled
def add_castling(board: Board, side: int, moves: Moves, count: int) -> int:
    """It is allowed wherever king and rook stand at home."""
    king = 4 if side > 0 else 116
    for way, rook in ((1, king + 3), (-1, king - 4)):
        if (
            board[king] == KING * side
            and board[rook] == ROOK * side
            and not (board[king + way] or board[king + 2 * way] or board[rook - way])
            and max(least_attacker(board, king, -side), least_attacker(board, king + way, -side)) < 0
        ):
            moves[count] = king << 8 | king + 2 * way
            count += 1
    return count


@compiled
def is_castling(board: Board, move: int) -> bool:
    return bool(abs(board[move >> 8]) == KING and abs((move >> 8) - (move & 255)) == 2)


@compiled
def is_en_passant(board: Board, move: int) -> bool:
    """These rules cannot play such a move."""
    return bool(abs(board[move >> 8]) == PAWN and (move >> 8 ^ move) & 7 and not board[move & 255])


@compiled
def arriving(board: Board, move: int) -> int:
    """The man who will stand on the move's target."""
    man = board[move >> 8]
    return int(man * QUEEN if abs(man) == PAWN and not 16 <= move & 255 < 112 else man)


@compiled
def material_won(board: Board, move: int) -> int:
    before = WORTH[abs(board[move >> 8])]
    return int(WORTH[abs(board[move & 255])] + WORTH[abs(arriving(board, move))] - before)


@compiled
def copy(board: Board, to: Board) -> None:
    for square in range(128):
        to[square] = board[square]


@compiled
def play(board: Board, move: int, after: Board) -> None:
    origin, target = move >> 8, move & 255
    copy(board, after)
    after[origin], after[target] = 0, arriving(board, move)
    if is_castling(board, move):
        rook = origin + 3 if target > origin else origin - 4
        after[rook], after[(origin + target) >> 1] = 0, board[rook]
