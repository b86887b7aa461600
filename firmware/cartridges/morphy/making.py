"""Parts of the kernel: making a move and taking it back."""

from micropython import const

from ...inline import inline, seldom, words_from
from . import frame
from .attacks import attacks_along, pawn_step
from .layout import (
    BOTH,
    GONE,
    KING,
    KING_SQUARE,
    KNIGHT,
    MEN,
    MEN_END,
    NUMBER,
    ONE_KNIGHT,
    ONE_MAN,
    ONE_PAWN,
    PAWN,
    PAWN_VALUE,
    PIECES_END,
    PROMOTION,
    RIGHTS_KEPT,
    SLOT_AT,
    SORT,
    WORTH,
    State,
)
from .listing import is_castling, victims_square

INLINE_ONLY = True

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper_types import ptr8, ptr32

WHITE_TO_MOVE_KEY = const(0x2B5D_93A7)
_KEY_MASK = const((1 << 30) - 1)
_A_PAWN = const(PAWN_VALUE // 10 + ONE_PAWN + ONE_MAN)


@inline
def feature(board: "ptr8", man: int, square: int) -> int:
    return board[man + SORT] << 6 | board[square + NUMBER]


@inline
def material(board: "ptr8", man: int) -> int:
    return (man & PAWN) * ONE_PAWN + (man & KNIGHT) * (ONE_KNIGHT // KNIGHT) + board[man + WORTH] + ONE_MAN


@inline
def key_of(man_on_square: int) -> int:
    """A feature's part of the hash key. A table of random numbers would cost 3 KB."""
    spread = man_on_square * 0x1E37_79B9 + 0x0F4A_7C15 & _KEY_MASK
    return (spread >> 14 ^ spread) * 0x2C1B_3C6D >> 2 & _KEY_MASK


@inline
def full_key(men_key: int, rights: int, en_passant: int) -> int:
    return (rights << 8 | en_passant) ^ men_key


@inline
def _flip_key(child: "ptr32", man_on_square: int) -> None:
    key = key_of(man_on_square)
    child[frame.MEN_KEY] = child[frame.MEN_KEY] ^ key


@inline
def take_up(s: State, move: int) -> None:
    s.move = move
    s.origin = move >> 8 & 255
    s.target = move & 255


@inline
def turn(s: State) -> None:
    s.enemy = s.own
    s.own ^= BOTH
    s.forward = pawn_step(s.own)


@inline
def _shift(s: State, man: int, origin: int, target: int) -> None:
    s.board[origin] = 0
    s.board[target] = man
    slot = s.board[origin + SLOT_AT]
    s.board[target + SLOT_AT] = slot
    s.board[slot + s.own + MEN] = target


@inline
def _rooks_home(s: State) -> int:
    return s.target + 1 if s.target > s.origin else s.target - 2


@inline
def _capture(s: State, child: "ptr32", taken: int, square: int) -> int:
    """Returns the feature that is lost."""
    slot = s.board[square + SLOT_AT]
    s.node[frame.UNDO] = (slot << 8 | square) << 8 | taken
    s.board[square] = 0
    s.board[slot + s.enemy + MEN] = GONE
    child[frame.OWN_MATERIAL] = child[frame.OWN_MATERIAL] - material(s.board, taken)
    child[frame.CLOCK] = 0
    return feature(s.board, taken, square)


@inline
def _promote(s: State, child: "ptr32") -> int:
    man = s.move >> 16 << 16 - PROMOTION | s.own
    s.node[frame.UNDO] = s.board[s.own + PIECES_END] << 24 | s.node[frame.UNDO]
    s.board[s.own + PIECES_END] = s.board[s.own + MEN_END]
    child[frame.ENEMY_MATERIAL] = material(s.board, man) - _A_PAWN + child[frame.ENEMY_MATERIAL]
    return man


@inline
def _offer_en_passant(s: State, child: "ptr32") -> None:
    if s.board[s.target - 1] == s.enemy | PAWN or s.board[s.target + 1] == s.enemy | PAWN:
        child[frame.EN_PASSANT] = s.target - s.forward


@inline
def _move_castling_rook(s: State, child: "ptr32", target: int) -> None:
    home = _rooks_home(s)
    rook = s.board[home]
    _shift(s, rook, home, target)
    lost = feature(s.board, rook, home)
    gained = feature(s.board, rook, target)
    child[frame.ROOK_CHANGE] = lost << 10 | gained
    _flip_key(child, lost)
    _flip_key(child, gained)


@inline
def _gives_check(s: State, man: int, changed: int) -> int:
    """`changed` is the squares that the move has filled or emptied, a byte each."""
    king = s.board[s.enemy + KING_SQUARE]
    if man & PAWN:
        aside = king - s.target - s.forward
        if seldom(aside * aside == 1):
            return 1
    while True:
        square = changed & 255
        check = attacks_along(s, king, square, s.own)
        changed >>= 8
        if seldom(check) or not changed:
            return check


@inline
def pass_turn(s: State) -> "ptr32":
    """Fills the next frame as for a move that changes nothing, and returns it."""
    child = words_from(s.node, frame.WORDS)
    child[frame.MEN_KEY] = s.node[frame.MEN_KEY] ^ WHITE_TO_MOVE_KEY
    child[frame.RIGHTS] = s.node[frame.RIGHTS]
    child[frame.OWN_MATERIAL] = s.node[frame.ENEMY_MATERIAL]
    child[frame.ENEMY_MATERIAL] = s.node[frame.OWN_MATERIAL]
    child[frame.EN_PASSANT] = 0
    child[frame.ROOK_CHANGE] = 0
    return child


@inline
def make_null_move(s: State) -> None:
    child = pass_turn(s)
    child[frame.CLOCK] = 0  # No repetition reaches across it.
    child[frame.CHANGE] = 0
    child[frame.IN_CHECK] = 0
    s.node[frame.MOVE] = 0


@inline
def make_move(s: State) -> int:
    """Changes the board and fills the next frame. Not 0 if the move gives check."""
    child = pass_turn(s)
    child[frame.CLOCK] = s.node[frame.CLOCK] + 1
    s.node[frame.MOVE] = s.move
    s.node[frame.UNDO] = 0
    man = s.board[s.origin]
    left = feature(s.board, man, s.origin)
    change = left << 10
    changed = s.origin << 8 | s.target
    taken_at = victims_square(s, man)
    taken = s.board[taken_at]
    if taken:
        captured = _capture(s, child, taken, taken_at)
        _flip_key(child, captured)
        change |= captured << 20
        if seldom(taken_at ^ s.target):
            changed |= taken_at << 16
    if man & PAWN:
        child[frame.CLOCK] = 0
        if seldom(s.move >> 16):
            man = _promote(s, child)
        elif s.target - s.forward - s.forward == s.origin:
            _offer_en_passant(s, child)
    elif man & KING:
        s.board[s.own + KING_SQUARE] = s.target
        if seldom(is_castling(s)):
            passed = (s.origin + s.target) >> 1
            _move_castling_rook(s, child, passed)
            changed |= passed << 16
    _shift(s, man, s.origin, s.target)
    arrived = feature(s.board, man, s.target)
    child[frame.CHANGE] = change | arrived
    _flip_key(child, left)
    _flip_key(child, arrived)
    if s.node[frame.RIGHTS]:
        kept = s.board[s.origin + RIGHTS_KEPT] & s.board[s.target + RIGHTS_KEPT]
        child[frame.RIGHTS] = kept & s.node[frame.RIGHTS]
    check = _gives_check(s, man, changed)
    child[frame.IN_CHECK] = check
    return check


@inline
def take_back(s: State) -> None:
    take_up(s, s.node[frame.MOVE])
    man = s.board[s.target]
    undo = s.node[frame.UNDO]
    if seldom(s.move >> 16):
        man = s.own | PAWN
        s.board[s.own + PIECES_END] = undo >> 24
    _shift(s, man, s.target, s.origin)
    if man & KING:
        s.board[s.own + KING_SQUARE] = s.origin
        if seldom(is_castling(s)):
            passed = (s.origin + s.target) >> 1
            rook = s.board[passed]
            home = _rooks_home(s)
            _shift(s, rook, passed, home)
    if undo & 255:
        square = undo >> 8 & 255
        slot = undo >> 16 & 255
        s.board[square] = undo & 255
        s.board[square + SLOT_AT] = slot
        s.board[slot + s.enemy + MEN] = square
