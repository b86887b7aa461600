"""Parts of the kernel: which moves there are. Only `is_legal` looks at the king's safety."""

from ...inline import inline, mostly, seldom
from . import frame
from .attacks import attacks_along, is_way_clear, least_attacker
from .layout import (
    BISHOP,
    BLACK,
    COST_LISTING_A_MAN,
    EDGE,
    EVEN,
    KING,
    KING_SQUARE,
    KNIGHT,
    MEN,
    MEN_END,
    MOVES_LIMIT,
    PAWN,
    PROMOTION,
    QUEEN,
    REACH,
    ROOK,
    SURELY_LOST,
    UP,
    State,
)

INLINE_ONLY = True


@inline
def add(s: State, move: int) -> None:
    s.moves[s.end] = move
    s.end += 1


@inline
def _leap(s: State, move: int, base: int, ahead: int, noisy: int) -> None:
    """Adds to a move that ends on `base` a step of 0 to 31, which one instruction can take."""
    if noisy:
        if seldom(s.board[base + ahead] & s.enemy):
            add(s, move + ahead)
    elif not s.board[base + ahead]:
        add(s, move + ahead)


@inline
def _leap_four_ways(
    s: State, origin: int, first: int, second: int, third: int, last: int, noisy: int
) -> None:
    base = origin + first
    move = origin << 8 | base
    _leap(s, move, base, 0, noisy)
    _leap(s, move, base, second - first, noisy)
    _leap(s, move, base, third - first, noisy)
    _leap(s, move, base, last - first, noisy)


@inline
def _slide(s: State, origin: int, step: int, noisy: int) -> None:
    square = origin
    while True:
        square += step
        man = s.board[square]
        if man:
            break
        if not noisy:
            add(s, origin << 8 | square)
    if noisy:
        if seldom(man & s.enemy):
            add(s, origin << 8 | square)


@inline
def _is_last_rank(s: State, square: int) -> bool:
    return s.board[square + s.forward] == EDGE


@inline
def _is_pawns_home(s: State, square: int) -> bool:
    return s.board[square - s.forward - s.forward] == EDGE


@inline
def _list_noisy_pawn_moves(s: State, origin: int) -> None:
    left = origin + s.forward - 1
    if seldom(_is_last_rank(s, left + 1) or (s.board[left] | s.board[left + 2]) & s.enemy):
        capture = origin << 8 | left
        if _is_last_rank(s, left + 1):
            capture |= QUEEN << PROMOTION
            _leap(s, capture, left, 1, 0)
        _leap(s, capture, left, 0, 1)
        _leap(s, capture, left, 2, 1)


@inline
def _list_quiet_pawn_moves(s: State, origin: int) -> None:
    ahead = origin + s.forward
    if not s.board[ahead] and not _is_last_rank(s, ahead):
        advance = origin << 8 | ahead
        add(s, advance)
        if _is_pawns_home(s, origin):
            _leap(s, advance, ahead, s.forward, 0)


@inline
def _list_piece_moves(s: State, origin: int, man: int, noisy: int) -> None:
    if man & KNIGHT:
        _leap_four_ways(s, origin, -2 * UP - 1, -2 * UP + 1, -UP - 2, -UP + 2, noisy)
        _leap_four_ways(s, origin, UP - 2, UP + 2, 2 * UP - 1, 2 * UP + 1, noisy)
    elif man & KING:
        _leap_four_ways(s, origin, -UP - 1, -UP, -UP + 1, -1, noisy)
        _leap_four_ways(s, origin, 1, UP - 1, UP, UP + 1, noisy)
    else:
        if man & BISHOP:
            _slide(s, origin, UP + 1, noisy)
            _slide(s, origin, UP - 1, noisy)
            _slide(s, origin, 1 - UP, noisy)
            _slide(s, origin, -1 - UP, noisy)
        if man & ROOK:
            _slide(s, origin, UP, noisy)
            _slide(s, origin, -UP, noisy)
            _slide(s, origin, 1, noisy)
            _slide(s, origin, -1, noisy)


@inline
def _give_up_listing(s: State) -> None:
    """The move stack is full. With moves left out, the node must not count as mated."""
    if s.node[frame.BEST_SCORE] < SURELY_LOST:
        s.node[frame.BEST_SCORE] = EVEN if s.mode else s.node[frame.EVALUATION]


@inline
def _list_each_mans_moves(s: State, noisy: int) -> None:
    slot = s.own + MEN
    last = s.board[s.own + MEN_END] + slot
    limit = s.control[MOVES_LIMIT]
    while mostly(slot ^ last):
        if seldom(s.end > limit):
            _give_up_listing(s)
            break
        origin = s.board[slot]
        man = s.board[origin]
        if man & PAWN:
            if noisy:
                _list_noisy_pawn_moves(s, origin)
            else:
                _list_quiet_pawn_moves(s, origin)
        elif man:
            _list_piece_moves(s, origin, man, noisy)
        slot += 1
    s.cycles_left -= s.board[s.own + MEN_END] * COST_LISTING_A_MAN


@inline
def list_noisy_moves(s: State) -> None:
    """Captures, and promotions to a queen."""
    _list_each_mans_moves(s, 1)
    target = s.node[frame.EN_PASSANT]
    if seldom(target):
        behind = target - s.forward
        if s.board[behind - 1] == s.own | PAWN:
            add(s, (behind - 1) << 8 | target)
        if s.board[behind + 1] == s.own | PAWN:
            add(s, (behind + 1) << 8 | target)


@inline
def _may_castle(s: State, king: int, way: int) -> bool:
    """`way` is 2 for the king's side and -2 for the queen's."""
    rights = s.node[frame.RIGHTS]
    if s.own & BLACK:
        rights >>= 2
    if way == 2:
        return rights & 1 != 0 and s.board[king + 1] | s.board[king + 2] == 0
    if way == -2:
        return rights & 2 != 0 and s.board[king - 1] | s.board[king - 2] | s.board[king - 3] == 0
    return False


@inline
def list_quiet_moves(s: State) -> None:
    _list_each_mans_moves(s, 0)
    if s.node[frame.RIGHTS]:
        king = s.board[s.own + KING_SQUARE]
        if _may_castle(s, king, 2):
            add(s, king << 8 | king + 2)
        if _may_castle(s, king, -2):
            add(s, king << 8 | king - 2)


@inline
def is_possible(s: State, move: int) -> bool:
    """Whether a move remembered from another position would be listed in this one. En passant never is."""
    origin = move >> 8 & 255
    target = move & 255
    man = s.board[origin]
    if not man & s.own or s.board[target] & s.own:
        return False
    if man & PAWN:
        if _is_last_rank(s, target):
            if not move >> 16:
                return False
        elif move >> 16:
            return False
        ahead = origin + s.forward
        if s.board[target]:
            return target == ahead - 1 or target == ahead + 1
        if target == ahead + s.forward:
            return _is_pawns_home(s, origin) and s.board[ahead] == 0
        return target == ahead
    if move >> 16:
        return False
    if s.board[target - origin + REACH] & man:
        return is_way_clear(s, origin, target)
    if man & KING:
        return _may_castle(s, origin, target - origin)
    return False


@inline
def is_castling(s: State) -> bool:
    """For a king's move: no step of his is 2 more than a multiple of 4."""
    return (s.target - s.origin) & 3 == 2


@inline
def victims_square(s: State, man: int) -> int:
    if seldom(s.target == s.node[frame.EN_PASSANT]) and man & PAWN:
        return s.target - s.forward
    return s.target


@inline
def is_legal(s: State) -> bool:
    man = s.board[s.origin]
    king = s.board[s.own + KING_SQUARE]
    taken_at = victims_square(s, man)
    taken = s.board[taken_at]
    s.board[s.origin] = 0
    s.board[taken_at] = 0
    s.board[s.target] = EDGE  # It blocks lines as the man will, and attacks nothing.
    if (man & KING) | s.node[frame.IN_CHECK] | (taken_at ^ s.target):
        must_be_safe = king  # Up to three squares, a byte each.
        if man & KING:
            must_be_safe = s.target
            if seldom(is_castling(s)):
                must_be_safe |= (king + s.target) << 7 | king << 16
        while True:
            square = must_be_safe & 255
            danger = least_attacker(s, square, s.enemy)
            must_be_safe >>= 8
            if mostly(danger or not must_be_safe):
                break
    else:
        danger = attacks_along(s, king, s.origin, s.enemy)
    s.board[s.target] = 0
    s.board[taken_at] = taken
    s.board[s.origin] = man
    return danger == 0
