"""Parts of the kernel: the net, which says by how much a position is better or worse than its material.

Each side sees the board through the same UNITS units. A unit adds up a weight for each man, and counts as
the square of its sum, if that is positive. A move changes at most three men, so the sums are kept up from
ply to ply. They lie four to a word. Carries between them cancel, so long as each fits its byte in the end.
"""

from micropython import const

from ...inline import bytes_from, inline, words_from, wrapped
from . import frame
from .layout import (
    BLACK,
    COST_CHANGE,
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
def _change_eight_units(rows: Rows, word: int, capture: int) -> None:
    if word < ROW_WORDS:
        row = rows.gained[word]
        low = row & rows.low_halves
        high = row >> 4 & rows.low_halves
        row = rows.lost[word]
        low -= row & rows.low_halves
        high -= row >> 4 & rows.low_halves
        if capture:
            row = rows.taken[word]
            low += rows.zeros - (row & rows.low_halves)
            high += rows.zeros - (row >> 4 & rows.low_halves)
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
    _change_eight_units(rows, 6, capture)
    _change_eight_units(rows, 7, capture)


@inline
def _apply(s: State, rows: Rows, change: int, view: int) -> None:
    rows.gained = words_from(s.weights, (change & 1023 ^ view) * ROW_WORDS)
    rows.lost = words_from(s.weights, (change >> 10 & 1023 ^ view) * ROW_WORDS)
    if change >> 20:
        rows.taken = words_from(s.weights, (change >> 20 ^ view) * ROW_WORDS)
        _change_units(rows, 1)
    else:
        _change_units(rows, 0)
    rows.before = rows.after
    s.cycles_left -= COST_CHANGE


@inline
def _list_all_men(s: State, changes: "ptr32") -> int:
    count = 0
    colour = BLACK
    while colour <= WHITE:
        slot = s.board[colour + MEN_END]
        while slot:
            slot -= 1
            square = s.board[colour + slot + MEN]
            if square:
                changes[count] = feature(s.board, s.board[square], square)
                count += 1
        colour += WHITE - BLACK
    return count


@inline
def _sight(colour: int) -> int:
    return (colour >> 7) * frame.SIGHT_WORDS + frame.SIGHT


@inline
def catch_up(s: State, rows: Rows) -> None:
    """Works out the node's sums from its parent's, or afresh for a side whose king has crossed the middle."""
    colour = BLACK
    view = OTHER_SIDES_VIEW
    while colour <= WHITE:
        if not s.board[colour + KING_SQUARE] & _FILES_E_TO_H:
            view |= MIRRORED
        sight = _sight(colour)
        rows.before = words_from(s.parent, sight)
        rows.after = words_from(s.node, sight)
        rows.after[frame.VIEW] = view
        if rows.before[frame.VIEW] ^ view:
            rows.before = words_from(s.weights, EMPTY_SUMS)
            changes = words_from(s.moves, s.parent[frame.END])
            count = _list_all_men(s, changes)
        else:
            changes = words_from(s.node, frame.CHANGE)
            count = 2 if s.node[frame.ROOK_CHANGE] else 1
        while count:
            count -= 1
            change = changes[count]
            _apply(s, rows, change, view)
        colour += WHITE - BLACK
        view = 0


@inline
def _add_unit(total: int, sums: "ptr8", outputs: "ptr8", unit: int) -> int:
    height = sums[unit]
    if height > UNIT_ZERO:
        height -= UNIT_ZERO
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
    total = 0
    word = 0
    sight = _sight(s.own)
    while word < 2 * SUM_WORDS:
        if word == SUM_WORDS:
            sight = _sight(s.enemy) - SUM_WORDS
        sums = bytes_from(s.node, sight + word)
        outputs = bytes_from(stage, word)
        total = _add_eight_units(total, sums, outputs, 0)
        total = _add_eight_units(total, sums, outputs, 8)
        word += 4
    return (total >> OUTPUT_SHIFT) + stage[2 * SUM_WORDS] - EVEN
