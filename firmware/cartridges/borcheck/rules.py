"""American checkers, written plainly. The search kernel has a faster copy, and tests hold the two equal.

A position is 33 bytes: the pieces on squares 1-32, then the side to move.
A move is the bytes of every square number on its path.
"""

from micropython import const

from ...boardgame.history import History
from ...boardgame.outcome import Outcome
from ...boardgame.packing import pack_squares, unpack_squares

BLACK = const(0)
WHITE = const(1)

EMPTY = const(0)
BLACK_MAN = const(1)
BLACK_KING = const(2)
WHITE_MAN = const(3)
WHITE_KING = const(4)

SIDE = const(32)  # Index of the side to move.
MAX_PIECES = const(12)
_QUIET_PLIES = const(80)
_PROMISED_PLIES = const(24)  # The search looks so far back for a win that it has announced.

HISTORY = History
START = bytes([BLACK_MAN] * 12 + [EMPTY] * 8 + [WHITE_MAN] * 12 + [BLACK])


def _neighbours(down: int, across: int) -> bytes:
    """For each square number, the next square in one direction, or 0 off the board."""
    table = bytearray(33)
    for index in range(32):
        row = index // 4 + down
        column = index % 4 * 2 + 1 - index // 4 % 2 + across
        if 0 <= row < 8 and 0 <= column < 8:
            table[index + 1] = row * 4 + column // 2 + 1
    return bytes(table)


_DOWN = (_neighbours(1, -1), _neighbours(1, 1))
_UP = (_neighbours(-1, -1), _neighbours(-1, 1))
del _neighbours  # For its room in the heap.
DIRECTIONS = ((), _DOWN, _UP + _DOWN, _UP, _UP + _DOWN)  # By piece.
_PIECES = ((BLACK_MAN, BLACK_KING), (WHITE_MAN, WHITE_KING))  # By side.


def legal_moves(position: bytes) -> list[bytes]:
    own, enemy = _PIECES[position[SIDE]], _PIECES[1 - position[SIDE]]
    steps: list[bytes] = []
    jumps: list[bytes] = []
    for square in range(1, 33):
        piece = position[square - 1]
        if piece not in own:
            continue
        meets_enemy = False
        for direction in DIRECTIONS[piece]:
            target = direction[square]
            if target and position[target - 1] == EMPTY:
                steps.append(bytes((square, target)))
            elif target and position[target - 1] in enemy:
                meets_enemy = True
        if meets_enemy:
            board = bytearray(position)
            board[square - 1] = EMPTY  # A king may come back to where it stood.
            _add_jumps(board, piece, enemy, bytes((square,)), jumps)
    return jumps or steps


def _add_jumps(board: bytearray, piece: int, enemy: tuple[int, int], path: bytes, jumps: list[bytes]) -> None:
    """Adds every way to finish `path`. A man stays a man until the move ends, so the far row stops it."""
    finished = len(path) > 1
    for direction in DIRECTIONS[piece]:
        over = direction[path[-1]]
        landing = direction[over]
        if landing and board[over - 1] in enemy and board[landing - 1] == EMPTY:
            finished = False
            taken, board[over - 1] = board[over - 1], EMPTY
            _add_jumps(board, piece, enemy, path + bytes((landing,)), jumps)
            board[over - 1] = taken
    if finished:
        jumps.append(path)


def is_jump(move: bytes) -> bool:
    return abs(move[0] - move[1]) > 5


def captured(move: bytes) -> list[int]:
    """The squares that a move jumps over, in order."""
    return [
        direction[move[hop]]
        for hop in range(len(move) - 1)
        for direction in DIRECTIONS[BLACK_KING]
        if direction[direction[move[hop]]] == move[hop + 1]
    ]


def play(position: bytes, move: bytes) -> bytes:
    """The position after a legal move."""
    board = bytearray(position)
    piece, board[move[0] - 1] = board[move[0] - 1], EMPTY
    if is_jump(move):
        for square in captured(move):
            board[square - 1] = EMPTY
    board[move[-1] - 1] = piece + 1 if _is_due_a_crown(piece, move[-1]) else piece
    board[SIDE] = 1 - board[SIDE]
    return bytes(board)


def _is_due_a_crown(piece: int, square: int) -> bool:
    return (piece == BLACK_MAN and square > 28) or (piece == WHITE_MAN and square < 5)


def outcome(position: bytes, earlier: list[bytes], legal: list[bytes]) -> Outcome | None:
    """As in a tournament, a draw has to be claimed."""
    if not legal:
        return Outcome(1 - position[SIDE], "NO MOVE LEFT")
    if earlier.count(position) >= 2:
        return Outcome(None, "REPETITION", True)
    if len(earlier) >= _QUIET_PLIES and _only_kings_moved(earlier[-_QUIET_PLIES], position):
        return Outcome(None, "FORTY MOVES", True)
    return None


def _only_kings_moved(before: bytes, after: bytes) -> bool:
    """Men never go back and no piece returns, so the two ends tell."""
    men = [[piece * (piece in (BLACK_MAN, WHITE_MAN)) for piece in board[:SIDE]] for board in (before, after)]
    return men[0] == men[1] and before.count(b"\0", 0, SIDE) == after.count(b"\0", 0, SIDE)


def history_plies(position: bytes) -> int:
    """A side without a king makes progress with every move."""
    return _QUIET_PLIES if b"\2" in position and b"\4" in position else _PROMISED_PLIES


def pack(position: bytes) -> bytes:
    return pack_squares(position, SIDE)


def unpack(data: bytes) -> bytes:
    return unpack_squares(data, SIDE)


def fault(position: bytes) -> str | None:
    """Why a set-up cannot be played, in words for the display."""
    counts = [0] * 5
    for square in range(1, 33):
        piece = position[square - 1]
        if _is_due_a_crown(piece, square):
            return "MAN ON %d MUST BE A KING" % square
        counts[piece] += 1
    if counts[BLACK_MAN] + counts[BLACK_KING] > MAX_PIECES:
        return "OVER 12 BLACK PIECES"
    if counts[WHITE_MAN] + counts[WHITE_KING] > MAX_PIECES:
        return "OVER 12 WHITE PIECES"
    return None
