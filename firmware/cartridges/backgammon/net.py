"""The evaluation: a net of three layers in integers, and exact tables for the last of the bear-off.

Words are 32 bits on the Pico, 64 on a PC and endless in CPython, so no stored number is negative: a weight
is kept as 128 more than it is, or 32,768 more.
"""

import sys
from array import array

import micropython
from micropython import const

from ...inline import inline
from .inputs import INPUT_WORDS, WORDS, add_structure, add_throws, survey

if sys.implementation.name != "micropython":
    from viper_types import ptr8, ptr16, ptr32

RECOMPILED = ("_judge",)
PATH = __file__[: __file__.rfind("net.")] + "weights.bin"

CERTAIN = const(1 << 14)  # The unit of chances.
FIRST_UNITS = const(128)
SECOND_UNITS = const(32)
OUTPUTS = const(5)  # Win, win a gammon or more, win a backgammon; lose a gammon or more, lose a backgammon.
FIRST_ROWS = const(236)  # One for each byte of the inputs.
_ROW_WORDS = const(FIRST_UNITS // 4)
_LANES = const(0x00FF00FF)
_MIDDLE = const(32768)
SECOND_SHIFT = const(7)
BIAS_SHIFT = const(10)
LOGIT_SHIFT = const(20)
SIGMOID_ENTRIES = const(193)  # For logits from -12 to 12, in eighths.
_SIGMOID_SHIFT = const(LOGIT_SHIFT - 3)
_SIGMOID_SPAN = const((SIGMOID_ENTRIES - 1) << _SIGMOID_SHIFT)

FEW_CHECKERS = const(6)  # Up to so many a side, the bear-off is looked up.
BEAR_OFFS = const(924)
BEAR_OFF_THROWS = const(8)  # A bear-off has its chance of being done within 1, 2 ... throws.
BEAR_OFF_CERTAIN = const(252)
_BEAR_OFF_SCALE = const((CERTAIN << 16) // (BEAR_OFF_CERTAIN * BEAR_OFF_CERTAIN) + 1)
LONGEST_MATCH = const(25)

# The file holds the first layer, the second, the bear-offs, and then these tables of 16-bit numbers.
# The first has a number for each count of checkers off and on each home point. Their sum, less a constant,
# is near the throws that the bear-off takes. After the tables comes the cube's net: its first layer, its
# second, and its numbers from _SECOND_BIASES up to _SIGMOID.
THROW = const(1024)
_SECOND_BIASES = const(7 * 16)
_THIRD = const(_SECOND_BIASES + SECOND_UNITS)
_THIRD_BIASES = const(_THIRD + SECOND_UNITS * OUTPUTS)
_SIGMOID = const(_THIRD_BIASES + OUTPUTS)
_BINOMIALS = const(_SIGMOID + SIGMOID_ENTRIES)
MATCH_EQUITIES = const(_BINOMIALS + 6 * (FEW_CHECKERS + 1))
TABLES = const(MATCH_EQUITIES + (LONGEST_MATCH + 1) * LONGEST_MATCH)
_TABLES_AT = const(FIRST_UNITS * (FIRST_ROWS + SECOND_UNITS) + BEAR_OFFS * BEAR_OFF_THROWS)
CUBE_NET_AT = const(_TABLES_AT + 2 * TABLES)

# The work array starts with the first layer's sums for the inputs in _SEEN, two to a word: those of the even
# bytes of a row, and then those of the odd.
_ODD_SUMS = const(_ROW_WORDS)
_SEEN = const(2 * _ROW_WORDS)
_INPUT_SUM = const(_SEEN + FIRST_ROWS // 4)
_ACTIVE = const(_INPUT_SUM + 1)  # For each unit above zero: its value << 12 | where its row starts.
_SECOND_SUMS = const(_ACTIVE + FIRST_UNITS)
_ACTIVE_SUM = const(_SECOND_SUMS + SECOND_UNITS)
_CHANGES = const(_ACTIVE_SUM + 1)  # For each changed input: where its row starts << 8 | 128 + the change.
_WORK = const(_CHANGES + FIRST_ROWS + 3)

_OTHER = const(26)

# What each piece of work takes on an RP2040, in cycles. `ggm bench backgammon-speed` checks the sum.
_COST_LOOK_UP = const(5000)
_COST_NET = const(11800)
_COST_CONTACT = const(10800)
_COST_INPUT = const(840)
_COST_UNIT = const(280)
_COST_SWITCH = const(1_500_000)


@inline
def _first_layer(weights: ptr32, work: ptr32, words: ptr32) -> int:
    """Adds the rows of the inputs that have changed, and returns how many had. It takes four rows at a time,
    and two weights with each product."""
    end = _CHANGES
    at = 0
    while at < INPUT_WORDS:
        new = words[at]
        old = work[at + _SEEN]
        if new != old:
            work[at + _SEEN] = new
            row = at * 4 * _ROW_WORDS
            while new != old:
                change = (new & 255) - (old & 255)
                if change:
                    work[_INPUT_SUM] += change
                    work[end] = row << 8 | change + 128
                    end += 1
                new >>= 8
                old >>= 8
                row += _ROW_WORDS
        at += 1
    work[end] = 128  # No change, to fill the last four.
    work[end + 1] = 128
    work[end + 2] = 128
    lanes = _LANES
    whole = 0xFFFF
    whole |= whole << 16
    group = _CHANGES
    while group < end:
        row0 = work[group] >> 8
        change0 = (work[group] & 255) - 128
        row1 = work[group + 1] >> 8
        change1 = (work[group + 1] & 255) - 128
        row2 = work[group + 2] >> 8
        change2 = (work[group + 2] & 255) - 128
        row3 = work[group + 3] >> 8
        change3 = (work[group + 3] & 255) - 128
        group += 4
        at = 0
        while at < _ROW_WORDS:
            four = weights[at + row0]
            even = (four & lanes) * change0 + work[at]
            odd = (four >> 8 & lanes) * change0 + work[at + _ODD_SUMS]
            four = weights[at + row1]
            even = (four & lanes) * change1 + even
            odd = (four >> 8 & lanes) * change1 + odd
            four = weights[at + row2]
            even = (four & lanes) * change2 + even
            odd = (four >> 8 & lanes) * change2 + odd
            four = weights[at + row3]
            work[at] = ((four & lanes) * change3 + even) & whole
            work[at + _ODD_SUMS] = ((four >> 8 & lanes) * change3 + odd) & whole
            at += 1
    return end - _CHANGES


@inline
def _second_layer(weights: ptr8, work: ptr32) -> int:
    """Sums eight units at a time, over those of the first layer that are above zero. Returns their number."""
    centre = (_MIDDLE - 128 * work[_INPUT_SUM]) * 0x10001
    end = _ACTIVE
    total = at = 0
    while at < FIRST_UNITS // 2:
        both = work[at] + centre
        if both & _MIDDLE:
            total += both & 0x7FFF
            work[end] = (both & 0x7FFF) << 12 | at * 2 * SECOND_UNITS
            end += 1
        if both >> 16 & _MIDDLE:
            total += both >> 16 & 0x7FFF
            work[end] = (both >> 16 & 0x7FFF) << 12 | (at * 2 + 1) * SECOND_UNITS
            end += 1
        at += 1
    work[_ACTIVE_SUM] = total
    column = 0
    while column < SECOND_UNITS:
        sum0 = sum1 = sum2 = sum3 = sum4 = sum5 = sum6 = sum7 = 0
        unit = _ACTIVE
        while unit < end:
            value = work[unit]
            unit += 1
            at = (value & 0xFFF) + column
            value >>= 12
            sum0 = weights[at] * value + sum0
            sum1 = weights[at + 1] * value + sum1
            sum2 = weights[at + 2] * value + sum2
            sum3 = weights[at + 3] * value + sum3
            sum4 = weights[at + 4] * value + sum4
            sum5 = weights[at + 5] * value + sum5
            sum6 = weights[at + 6] * value + sum6
            sum7 = weights[at + 7] * value + sum7
        at = _SECOND_SUMS + column
        work[at] = sum0
        work[at + 1] = sum1
        work[at + 2] = sum2
        work[at + 3] = sum3
        work[at + 4] = sum4
        work[at + 5] = sum5
        work[at + 6] = sum6
        work[at + 7] = sum7
        column += 8
    return end - _ACTIVE


@inline
def _third_layer(tables: ptr16, work: ptr32, chances: ptr16) -> None:
    excess = 128 * work[_ACTIVE_SUM]
    end = _ACTIVE
    unit = 0
    while unit < SECOND_UNITS:
        value = (
            work[_SECOND_SUMS + unit] - excess + (tables[_SECOND_BIASES + unit] - _MIDDLE) * (1 << BIAS_SHIFT)
        )
        if value > 0:
            work[end] = value >> SECOND_SHIFT
            work[end + 1] = _THIRD + unit * OUTPUTS
            end += 2
        unit += 1
    output = 0
    while output < OUTPUTS:
        logit = (tables[_THIRD_BIASES + output] - _MIDDLE) * (1 << BIAS_SHIFT) + _SIGMOID_SPAN // 2
        unit = _ACTIVE
        while unit < end:
            logit += work[unit] * (tables[work[unit + 1] + output] - _MIDDLE)
            unit += 2
        logit = 0 if logit < 0 else _SIGMOID_SPAN - 1 if logit >= _SIGMOID_SPAN else logit
        at = _SIGMOID + (logit >> _SIGMOID_SHIFT)
        part = logit & ((1 << _SIGMOID_SHIFT) - 1)
        chances[output] = tables[at] + ((tables[at + 1] - tables[at]) * part >> _SIGMOID_SHIFT)
        output += 1


@inline
def _turn_to_mover(chances: ptr16, board: ptr8) -> None:
    """The net speaks for the side about to throw, and may name a gammon that cannot be."""
    lose = chances[0]
    lose_gammon = 0 if board[0] else chances[1] if chances[1] < lose else lose
    lose_backgammon = chances[2] if chances[2] < lose_gammon else lose_gammon
    win = CERTAIN - lose
    gammon = 0 if board[_OTHER] else chances[3] if chances[3] < win else win
    chances[0] = win
    chances[1] = gammon
    chances[2] = chances[4] if chances[4] < gammon else gammon
    chances[3] = lose_gammon
    chances[4] = lose_backgammon


@inline
def _set_won(chances: ptr16, board: ptr8) -> None:
    chances[0] = CERTAIN
    if not board[_OTHER]:
        chances[1] = CERTAIN
        point = 19
        while point < _OTHER:
            if board[_OTHER + point]:
                chances[2] = CERTAIN
            point += 1


@inline
def _bear_off_at(board: ptr8, side: int, tables: ptr16) -> int:
    """Where the table has this side's checkers, or -1."""
    if board[side] < 15 - FEW_CHECKERS:
        return -1
    at = count = point = 0
    while point < 6:
        count += board[side + 1 + point]
        at += tables[_BINOMIALS + point * (FEW_CHECKERS + 1) + count] * BEAR_OFF_THROWS
        point += 1
    return at if count + board[side] == 15 else -1


@inline
def _look_up(board: ptr8, chances: ptr16, bear_offs: ptr8, tables: ptr16) -> bool:
    """Sets the chances of a game that is over or nearly so, and returns whether it is."""
    output = 0
    while output < OUTPUTS:
        chances[output] = 0
        output += 1
    if board[0] == 15:
        _set_won(chances, board)
        return True
    own = _bear_off_at(board, 0, tables)
    other = _bear_off_at(board, _OTHER, tables)
    if own < 0 or other < 0:
        return False
    win = done = throws = 0
    while throws < BEAR_OFF_THROWS:
        win += (bear_offs[own + throws] - done) * (BEAR_OFF_CERTAIN - bear_offs[other + throws])
        done = bear_offs[own + throws]
        throws += 1
    chances[0] = win * _BEAR_OFF_SCALE >> 16
    return True


@micropython.viper
def _judge(
    work: ptr32,
    words: ptr32,
    board: ptr8,
    chances: ptr16,
    first: ptr32,
    second: ptr8,
    bear_offs: ptr8,
    tables: ptr16,
) -> int:
    if _look_up(board, chances, bear_offs, tables):
        return _COST_LOOK_UP
    cost = _COST_NET
    if survey(board, words):
        add_structure(board, words)
        add_throws(words)
        cost += _COST_CONTACT
    changes = _first_layer(first, work, words)
    active = _second_layer(second, work)
    _third_layer(tables, work, chances)
    _turn_to_mover(chances, board)
    return cost + changes * _COST_INPUT + active * _COST_UNIT


class Net:
    def __init__(self, path: str = PATH) -> None:
        self._path = path
        self._for_cube = False
        self._first = array("I", range(FIRST_ROWS * _ROW_WORDS))
        self._second = bytearray(FIRST_UNITS * SECOND_UNITS)
        self._bear_offs = bytearray(BEAR_OFFS * BEAR_OFF_THROWS)
        self.tables = array("H", range(TABLES))
        with open(path, "rb") as file:
            for part in (self._first, self._second, self._bear_offs, self.tables):
                file.readinto(part)
        self.words = array("I", bytes(4 * WORDS))
        self._work = array("I", bytes(4 * _WORK))
        self.chances = array("H", bytes(2 * OUTPUTS))

    def switch(self, for_cube: bool) -> int:
        """The heap has room for one net, so this reads the other over it. Returns the cycles, as `judge`."""
        if for_cube == self._for_cube:
            return 0
        with open(self._path, "rb") as file:
            file.seek(CUBE_NET_AT if for_cube else 0)
            file.readinto(self._first)
            file.readinto(self._second)
            if not for_cube:
                file.seek(_TABLES_AT + 2 * _SECOND_BIASES)
            file.readinto(memoryview(self.tables)[_SECOND_BIASES:_SIGMOID])
        for at in range(_ACTIVE):
            self._work[at] = 0
        self._for_cube = for_cube
        return _COST_SWITCH

    def judge(self, board: bytearray) -> int:
        """Sets `chances` for the side that has just moved. Returns the cycles that this takes on a Pico."""
        return _judge(
            self._work,
            self.words,
            board,
            self.chances,
            self._first,
            self._second,
            self._bear_offs,
            self.tables,
        )
