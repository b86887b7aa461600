"""Parts of the kernel: the net, which says by how much a position is better or worse than its material.

Each side sees the board through the same UNITS units. A unit adds up a weight for each man, and counts as
the square of its sum, if that is positive. A move changes at most three men, so the sums are kept up from
ply to ply. They lie four to a word. Carries between them cancel, so long as each fits its byte in the end.
"""

from micropython import const

from ...inline import bytes_from, inline, mostly, seldom, words_from, wrapped
from . import frame
from .layout import (
    BLACK,
    BOTH,
    COST_CHANGE,
    COST_RECOUNTING_A_MAN,
    EMPTY_SUMS,
    EVEN,
    KING_SQUARE,
    MEN,
    MEN_END,
    MEN_SHIFT,
    MIRRORED,
    OTHER_SIDES_VIEW,
    OUTPUT_SHIFT,
    OUTPUT_WORDS,
    OUTPUT_ZERO,
    OUTPUTS,
    ROW_WORDS,
    SUM_WORDS,
    UNIT_ZERO,
    WEIGHT_ZERO,
    WHITE,
    State,
)
from .making import feature

INLINE_ONLY = True

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper_types import ptr8, ptr32

_EACH_BYTE = const(0x0101_0101)
_FILES_E_TO_H = const(8)  # This bit is set in their squares.
_PASS_WORDS = const(6)  # Of sums, that one pass of `judge` weighs.


@inline
class Rows:
    """What one change to the sums works on. A variable loads faster than a long literal."""

    gained: "ptr32"
    lost: "ptr32"
    taken: "ptr32"
    before: "ptr32"
    after: "ptr32"
    low_halves: int = 15 * _EACH_BYTE
    zeros: int = WEIGHT_ZERO * _EACH_BYTE


@inline
def _high_halves(rows: Rows, word: int) -> int:
    return word >> 4 & rows.low_halves


@inline
def _change_eight_units(rows: Rows, word: int, capture: int) -> None:
    """The low halves need no mask: they are what the high ones leave of the whole."""
    gained = rows.gained[word]
    lost = rows.lost[word]
    whole = gained - lost
    high = _high_halves(rows, gained) - _high_halves(rows, lost)
    if capture:
        taken = rows.taken[word]
        whole -= taken
        high -= _high_halves(rows, taken)
    low = whole - (high << 4)
    if capture:
        low += rows.zeros
        high += rows.zeros
    rows.after[2 * word] = wrapped(low + rows.before[2 * word])
    rows.after[2 * word + 1] = wrapped(high + rows.before[2 * word + 1])


@inline
def _change_units(rows: Rows, capture: int) -> None:
    _change_eight_units(rows, 0, capture)
    _change_eight_units(rows, 1, capture)
    _change_eight_units(rows, 2, capture)
    _change_eight_units(rows, 3, capture)
    _change_eight_units(rows, 4, capture)
    _change_eight_units(rows, 5, capture)


@inline
def _apply(s: State, rows: Rows, change: int, view: int) -> None:
    s.cycles_left -= COST_CHANGE
    rows.gained = words_from(s.weights, (change & 1023 ^ view) * ROW_WORDS)
    rows.lost = words_from(s.weights, (change >> 10 & 1023 ^ view) * ROW_WORDS)
    if change >> 20:
        rows.taken = words_from(s.weights, (change >> 20 ^ view) * ROW_WORDS)
        _change_units(rows, 1)
    else:
        _change_units(rows, 0)


@inline
def _list_all_rows(s: State, starts: "ptr32", view: int) -> int:
    """Where each man's row of weights begins. Returns their number."""
    count = 0
    colour = BLACK
    while colour <= WHITE:
        slot = s.board[colour + MEN_END]
        while mostly(slot):
            slot -= 1
            square = s.board[colour + slot + MEN]
            if square:
                starts[count] = (feature(s.board, s.board[square], square) ^ view) * ROW_WORDS
                count += 1
        colour += WHITE - BLACK
    return count


@inline
def _recount(s: State, rows: Rows, view: int) -> None:
    starts = words_from(s.moves, s.parent[frame.END])
    men = _list_all_rows(s, starts, view)
    s.cycles_left -= men * COST_RECOUNTING_A_MAN
    word = 0
    while word < ROW_WORDS:
        column = words_from(s.weights, word)
        whole = 0
        high = 0
        man = men
        while mostly(man):
            man -= 1
            row = column[starts[man]]
            whole += row
            high += _high_halves(rows, row)
        empty = words_from(s.weights, 2 * word + EMPTY_SUMS)
        rows.after[2 * word] = wrapped(whole - (high << 4) + empty[0] - men * rows.zeros)
        rows.after[2 * word + 1] = wrapped(high + empty[1] - men * rows.zeros)
        word += 1


@inline
def _follow_move(s: State, rows: Rows, view: int) -> None:
    change = s.node[frame.CHANGE]
    while True:
        _apply(s, rows, change, view)
        if mostly(not s.node[frame.ROOK_CHANGE]) or change == s.node[frame.ROOK_CHANGE]:
            break
        change = s.node[frame.ROOK_CHANGE]
        rows.before = rows.after


@inline
def catch_up(s: State, rows: Rows) -> None:
    """Works out the node's sums from its parent's, or afresh for a side whose king has crossed the middle."""
    colour = s.own
    side = 0
    while True:
        view = OTHER_SIDES_VIEW if colour & BLACK else 0
        if not s.board[colour + KING_SQUARE] & _FILES_E_TO_H:
            view |= MIRRORED
        s.node[side + frame.VIEWS] = view
        rows.after = words_from(s.node, side * SUM_WORDS + frame.SUMS)
        if seldom(s.parent[frame.VIEWS + 1 - side] ^ view):
            _recount(s, rows, view)
        else:
            rows.before = words_from(s.parent, frame.SUMS + SUM_WORDS - side * SUM_WORDS)
            _follow_move(s, rows, view)
        if side:
            break
        side = 1
        colour ^= BOTH


@inline
def _add_unit(total: int, sums: "ptr8", outputs: "ptr8", unit: int) -> int:
    height = sums[unit] - UNIT_ZERO
    if height > 0:
        total += (outputs[unit] - OUTPUT_ZERO) * height * height
    return total


@inline
def _add_eight_units(total: int, sums: "ptr8", outputs: "ptr8", first: int) -> int:
    total = _add_unit(total, sums, outputs, first)
    total = _add_unit(total, sums, outputs, first + 1)
    total = _add_unit(total, sums, outputs, first + 2)
    total = _add_unit(total, sums, outputs, first + 3)
    total = _add_unit(total, sums, outputs, first + 4)
    total = _add_unit(total, sums, outputs, first + 5)
    total = _add_unit(total, sums, outputs, first + 6)
    total = _add_unit(total, sums, outputs, first + 7)
    return total


@inline
def judge(s: State) -> int:
    """In hundredths of a pawn, for the side to move."""
    men = (s.node[frame.OWN_MATERIAL] + s.node[frame.ENEMY_MATERIAL]) >> MEN_SHIFT
    stage = words_from(s.weights, ((men - 1) >> 2) * OUTPUT_WORDS + OUTPUTS)
    all_sums = words_from(s.node, frame.SUMS)
    total = 0
    word = 2 * SUM_WORDS
    while True:
        word -= _PASS_WORDS
        sums = bytes_from(all_sums, word)
        outputs = bytes_from(stage, word)
        total = _add_eight_units(total, sums, outputs, 0)
        total = _add_eight_units(total, sums, outputs, 8)
        total = _add_eight_units(total, sums, outputs, 16)
        if seldom(not word):
            break
    return (total >> OUTPUT_SHIFT) + stage[2 * SUM_WORDS] - EVEN
