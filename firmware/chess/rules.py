"""The FIDE rules of chess, but that a draw which a player could claim ends the game at once.

A position is 68 bytes: the squares a1, b1 .. h8, the castling rights, the square of a legal capture en
passant (or 0), the plies since a capture or a pawn's move, and the side to move (0 Black, 1 White).
A move is (from, to), or (from, to, kind) for a promotion. Castling is the king's move.
"""

import sys

import micropython
from micropython import const

from .. import paging
from ..boardgame.history import History, in_turn
from ..boardgame.outcome import Outcome

if sys.implementation.name != "micropython":
    from viper_types import ptr8

# A man is his kind, plus BLACK_MAN if he is Black's.
EMPTY = const(0)
PAWN = const(1)
KNIGHT = const(2)
BISHOP = const(3)
ROOK = const(4)
QUEEN = const(5)
KING = const(6)
KIND = const(7)
BLACK_MAN = const(8)

# The bytes after the squares.
CASTLING = const(64)
EN_PASSANT = const(65)
CLOCK = const(66)
SIDE = const(67)

HISTORY = History
START = (
    b"\4\2\3\5\6\3\2\4" + b"\1" * 8 + bytes(32) + b"\x09" * 8 + b"\x0c\x0a\x0b\x0d\x0e\x0b\x0a\x0c\x0f\0\0\1"
)

# Directions 0-1 run along the rank, 2-3 the file, 4-5 a1-h8 and 6-7 h1-a8; 8-15 are the knight's.
# The steps are for a board 16 wide, where a square with a bit of 0x88 is off the edge. Each has 64 added.
STEPS = b"\x41\x3f\x50\x30\x51\x2f\x4f\x31\x61\x1f\x5f\x21\x52\x2e\x4e\x32"
# The rook's home for each bit of the castling rights: K, Q, k, q.
_CORNERS = b"\x07\x00\x3f\x38"

_targets = bytearray(27)
_played = bytearray(START)  # With an engine loaded, finding room for a new board takes 2 ms.


@micropython.viper
def attacks_on(board: ptr8, square: int, colour: int) -> int:
    """A bit for each direction from `square` in which a man of `colour` (0 or BLACK_MAN) attacks it."""
    steps = ptr8(STEPS)
    found = 0
    for direction in range(16):
        step = steps[direction] - 64
        at = square + (square & 56) + step
        adjacent = True
        while not at & 0x88:
            man = board[(at + (at & 7)) >> 1]
            kind = man ^ colour
            if direction >= 8:
                if kind == KNIGHT:
                    found |= 1 << direction
                break
            if man:
                if kind == QUEEN or kind == ROOK - (direction >> 2) or (adjacent and kind == KING):
                    found |= 1 << direction
                elif adjacent and kind == PAWN and direction >= 4 and (direction & 1) != colour >> 3:
                    found |= 1 << direction
                break
            at += step
            adjacent = False
    return found


@micropython.viper
def _list_reach(board: ptr8, square: int, targets: ptr8) -> int:
    """Lists where the piece on `square` could go if checks did not matter, and returns how many."""
    steps = ptr8(STEPS)
    piece = board[square]
    kind = piece & KIND
    found = 0
    direction = 8 if kind == KNIGHT else 4 if kind == BISHOP else 0
    end = 16 if kind == KNIGHT else 4 if kind == ROOK else 8
    while direction < end:
        step = steps[direction] - 64
        at = square + (square & 56) + step
        while not at & 0x88:
            target = (at + (at & 7)) >> 1
            man = board[target]
            if not man or (man ^ piece) & BLACK_MAN:
                targets[found] = target
                found += 1
            if man or kind == KNIGHT or kind == KING:
                break
            at += step
        direction += 1
    return found


def colour_of(side: int) -> int:
    return 0 if side else BLACK_MAN


def king_square(position: bytes, side: int) -> int:
    return position.find(b"\x06" if side else b"\x0e")


def checks(position: bytes) -> int:
    """The directions from which the side to move is in check, as `attacks_on` gives them."""
    side = position[SIDE]
    return attacks_on(bytearray(position), king_square(position, side), colour_of(1 - side))


def in_check(position: bytes) -> bool:
    return checks(position) != 0


def legal_moves(position: bytes) -> list[bytes]:
    """Empty at checkmate and stalemate. A promotion is listed four times, the queen first."""
    board = bytearray(position)
    colour = colour_of(board[SIDE])
    king = king_square(position, board[SIDE])
    checked = attacks_on(board, king, colour ^ BLACK_MAN)
    moves: list[bytes] = []
    for square in range(64):
        if PAWN <= board[square] - colour <= KING:
            _add_moves(moves, board, square, king if checked or _may_expose(board, square, king) else -1)
    if board[CASTLING] and not checked:
        _add_castling(moves, board, king)
    if board[EN_PASSANT]:
        moves += _captures_en_passant(board, king)
    return moves


def _may_expose(board: bytearray, square: int, king: int) -> bool:
    """Whether the man on `square` is the king, or pinned to a king that is not in check."""
    east, north = (square & 7) - (king & 7), (square >> 3) - (king >> 3)
    if east and north and east != north and east != -north:
        return False
    return square == king or not _is_safe(board, square, square, king)


def _is_safe(board: bytearray, square: int, target: int, king: int) -> bool:
    """Whether the king stands unattacked once the man has moved; or been lifted, if both squares are one."""
    man, taken = board[square], board[target]
    board[target] = man
    board[square] = EMPTY
    attacked = attacks_on(board, target if square == king else king, ~man & BLACK_MAN)
    board[square], board[target] = man, taken
    return not attacked


def _add_moves(moves: list[bytes], board: bytearray, square: int, king: int) -> None:
    """Each move is tested for the safety of `king`, unless that is -1."""
    pawn = board[square] & KIND == PAWN
    for index in range(_list_pawn_reach(board, square) if pawn else _list_reach(board, square, _targets)):
        target = _targets[index]
        if king < 0 or _is_safe(board, square, target, king):
            if pawn and not 8 <= target < 56:
                for kind in range(QUEEN, PAWN, -1):
                    moves.append(bytes((square, target, kind)))
            else:
                moves.append(bytes((square, target)))


def _list_pawn_reach(board: bytearray, square: int) -> int:
    white = board[square] == PAWN
    ahead = square + 8 if white else square - 8
    found = 0
    if not board[ahead]:
        _targets[0], _targets[1] = ahead, (2 * ahead - square) & 63
        found = 2 if square >> 3 == (1 if white else 6) and not board[_targets[1]] else 1
    if square & 7 and board[ahead - 1] and (board[ahead - 1] > BLACK_MAN) == white:
        _targets[found] = ahead - 1
        found += 1
    if square & 7 < 7 and board[ahead + 1] and (board[ahead + 1] > BLACK_MAN) == white:
        _targets[found] = ahead + 1
        found += 1
    return found


def _add_castling(moves: list[bytes], board: bytearray, king: int) -> None:
    rights = board[CASTLING] >> (0 if board[SIDE] else 2)
    for east in (1, -1):
        if rights & 1 and not any(board[king + 1 : king + 3] if east > 0 else board[king - 3 : king]):
            if _is_safe(board, king, king + east, king) and _is_safe(board, king, king + 2 * east, king):
                moves.append(bytes((king, king + 2 * east)))
        rights >>= 1


def _captures_en_passant(board: bytearray, king: int) -> list[bytes]:
    target = board[EN_PASSANT]
    passer = target ^ 8
    pawn = board[passer]
    board[passer] = EMPTY
    moves = []
    for square in (passer - 1, passer + 1):
        if square >> 3 == passer >> 3 and board[square] == pawn ^ BLACK_MAN:
            if _is_safe(board, square, target, king):
                moves.append(bytes((square, target)))
    board[passer] = pawn
    return moves


def play(position: bytes, move: bytes) -> bytes:
    """The position after a legal move."""
    board = _played
    board[:] = position
    square, target = move[0], move[1]
    man = board[square]
    board[CLOCK] = 0 if board[target] or man & KIND == PAWN else min(board[CLOCK] + 1, 255)
    board[square] = board[EN_PASSANT] = EMPTY
    board[target] = move[2] | man & BLACK_MAN if len(move) > 2 else man
    board[SIDE] ^= 1
    if man & KIND == KING:
        board[CASTLING] &= 12 if man == KING else 3
        if abs(target - square) == 2:
            board[square + 3 if target > square else square - 4] = EMPTY
            board[(square + target) >> 1] = man - KING + ROOK
    elif man & KIND == PAWN:
        if target and target == position[EN_PASSANT]:
            board[target ^ 8] = EMPTY
        elif square ^ target == 16 and man ^ BLACK_MAN in (board[target - 1], board[target + 1]):
            _offer_en_passant(board, target ^ 8)
    if board[CASTLING]:
        for bit in range(4):
            if square == _CORNERS[bit] or target == _CORNERS[bit]:
                board[CASTLING] &= ~(1 << bit)
    return bytes(board)


def _offer_en_passant(board: bytearray, target: int) -> None:
    board[EN_PASSANT] = target
    if not _captures_en_passant(board, king_square(bytes(board), board[SIDE])):
        board[EN_PASSANT] = 0


def captured_square(position: bytes, move: bytes) -> "int | None":
    """Where the man stands whom a legal move takes. En passant, that is not `move[1]`."""
    if position[move[1]]:
        return move[1]
    if position[move[0]] & KIND == PAWN and (move[0] ^ move[1]) & 7:
        return move[1] ^ 8
    return None


def castling_rook(position: bytes, move: bytes) -> "bytes | None":
    """The rook's move, if the king's is castling."""
    square, target = move[0], move[1]
    if position[square] & KIND != KING or abs(target - square) != 2:
        return None
    return bytes((square + 3 if target > square else square - 4, (square + target) >> 1))


def promotion(move: bytes) -> int:
    """The kind promoted to, or EMPTY."""
    return move[2] if len(move) > 2 else EMPTY


def history_plies(position: bytes) -> int:
    return min(position[CLOCK], 100)


def outcome(position: bytes, earlier: list[bytes], legal: list[bytes]) -> "Outcome | None":
    if not legal and in_check(position):
        return Outcome(1 - position[SIDE], "CHECKMATE")
    if _cannot_mate(position):
        return Outcome(None, "INSUFFICIENT MATERIAL")
    if not legal:
        return Outcome(None, "STALEMATE")
    if position[CLOCK] >= 100:
        return Outcome(None, "FIFTY MOVES")
    if repetitions(position, earlier) >= 2:
        return Outcome(None, "REPETITION")
    return None


def repetitions(position: bytes, earlier: list[bytes]) -> int:
    """How often the position has stood before."""
    same = position[:CLOCK]
    found = 0
    back = len(earlier)
    for past in in_turn(earlier) if position[CLOCK] >= 4 else ():
        if back <= position[CLOCK] and not back & 1 and past.startswith(same):
            found += 1
        back -= 1
    return found


def _cannot_mate(position: bytes) -> bool:
    """Besides the kings there is one knight at most, or only bishops on squares of one colour."""
    shades = knights = 0
    for square in range(64):
        kind = position[square] & KIND
        if kind == BISHOP:
            shades |= 1 << ((square ^ square >> 3) & 1)
        elif kind == KNIGHT:
            knights += 1
        elif kind and kind != KING:
            return False
    return shades != 3 if not knights else knights == 1 and not shades


@paging.seldom
def set_up(squares: bytes, side: int, passed: int = 0) -> bytes:
    """The position of these 64 squares, with castling wherever king and rook stand at home.

    `passed` is the square that a pawn has just stepped over, if the position has no fault.
    """
    board = bytearray(squares[:64] + bytes((0, 0, 0, side)))
    for bit in range(4):
        corner, colour = _CORNERS[bit], (bit & 2) << 2
        if board[corner] == ROOK | colour and board[corner & 56 | 4] == KING | colour:
            board[CASTLING] |= 1 << bit
    if passed:
        _offer_en_passant(board, passed)
    return bytes(board)


@paging.seldom
def fault(position: bytes) -> "str | None":
    """Why a set-up cannot be played, for the display."""
    squares = position[:64]
    for side, name in ((1, "WHITE"), (0, "BLACK")):
        men = [squares.count(bytes((kind | colour_of(side),))) for kind in range(KING + 1)]
        if men[KING] != 1:
            return name + (" HAS A SECOND KING" if men[KING] else " HAS NO KING")
        if men[PAWN] + _promoted(squares, men, colour_of(side)) > 8:
            return name + (" HAS TOO MANY PAWNS" if men[PAWN] > 8 else " HAS TOO MANY PIECES")
    for man in squares[:8] + squares[56:]:
        if man & KIND == PAWN:
            return "PAWN ON AN END RANK"
    if in_check(position[:SIDE] + bytes((1 - position[SIDE],))):
        return ("WHITE", "BLACK")[position[SIDE] != 0] + " IS IN CHECK BUT NOT TO MOVE"
    return None


@paging.seldom
def _promoted(squares: bytes, men: list[int], colour: int) -> int:
    """How many of a side's pieces must have been pawns."""
    light = 0
    for square in range(64):
        if squares[square] == BISHOP | colour:
            light += (square ^ square >> 3) & 1
    spare = (men[QUEEN] - 1, men[ROOK] - 2, men[KNIGHT] - 2, light - 1, men[BISHOP] - light - 1)
    return sum([number for number in spare if number > 0])


def pack(position: bytes) -> bytes:
    """36 bytes: two squares to a byte, then the rest as it is."""
    return bytes([position[at] | position[at + 1] << 4 for at in range(0, 64, 2)]) + position[64:]


def unpack(data: bytes) -> bytes:
    return bytes([data[at >> 1] >> 4 * (at & 1) & 15 for at in range(64)]) + bytes(data[32:36])
