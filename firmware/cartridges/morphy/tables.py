"""The kernel's constant tables, made at start-up. This module is unloaded afterwards."""

from . import layout


def _square_of(number: int) -> int:
    return layout.A1 + number + (number & 56)


def empty_board(men: bytes) -> bytearray:
    board = bytearray(layout.BOARD_BYTES)
    board[1 : 12 * layout.UP] = bytes((layout.EDGE,)) * (12 * layout.UP - 1)
    for number in range(64):
        square = _square_of(number)
        board[layout.NUMBER + square] = number
        board[layout.RIGHTS_KEPT + square] = 15
    for number, lost in ((0, 2), (4, 3), (7, 1), (56, 8), (60, 12), (63, 4)):
        board[layout.RIGHTS_KEPT + _square_of(number)] -= lost
    _add_men(board, men)
    _add_ways(board)
    total = 0
    for number in range(2, 64):
        total += 2140 // (2 * number - 1)
        board[layout.LOGARITHM + number] = total // 100
    return board


def _add_men(board: bytearray, men: bytes) -> None:
    values = (
        layout.PAWN_VALUE,
        layout.KNIGHT_VALUE,
        layout.BISHOP_VALUE,
        layout.ROOK_VALUE,
        layout.QUEEN_VALUE,
        layout.KING_VALUE,
    )
    for sort in range(12):
        man = men[1 + (sort >> 1) + 8 * (sort & 1)]
        board[layout.SORT + man] = sort
        board[layout.WORTH + man] = values[sort >> 1] // 10


def _add_ways(board: bytearray) -> None:
    for ranks in range(8):
        for files in range(-7 if ranks else 1, 8):
            way = ranks * layout.UP + files
            distance = max(ranks, files, -files)
            board[layout.DISTANCE + way] = board[layout.DISTANCE - way] = distance
            if ranks * files in (2, -2):
                pieces, step = layout.KNIGHT, way
            elif not ranks * files:
                pieces, step = layout.ROOK, way // distance
            elif ranks == abs(files):
                pieces, step = layout.BISHOP, way // distance
            else:
                continue
            board[layout.REACH + way] = board[layout.REACH - way] = pieces | layout.KING * (distance == 1)
            board[layout.STEP + way] = layout.STEP_BIAS + step
            board[layout.STEP - way] = layout.STEP_BIAS - step
