"""The search kernel: alpha-beta on bitboards, as one viper function that can stop and go on.

Its named parts are in parts/. When the depth reaches the end of the game it prunes nothing on a guess, and so
is the exact solver too. A set of squares is two words: `lo` holds a1-h4 and `hi` a5-h8. Words are 32 bits on
the Pico, 64 on a PC and endless in CPython, so whatever is shifted left or multiplied is masked before it is
kept, and no stored number is negative.
"""

import sys
from array import array

import micropython

from ...inline import words_from
from . import tables as lookups
from .parts import costs, hashing, layout, moving, steps
from .parts.layout import NO_MOVE, Moves, Node, Slice, Tables
from .parts.scores import CEILING, FLOOR

if sys.implementation.name != "micropython":
    from viper_types import ptr8, ptr16, ptr32

RECOMPILED = ("_search",)


@micropython.viper
def _search(
    stack: ptr32,
    listed: ptr16,
    hashed: ptr32,
    history: ptr8,
    bonus: ptr8,
    weights: ptr8,
    ternary: ptr16,
    diagonals: ptr32,
    ends: ptr8,
    between: ptr8,
    bit_number: ptr8,
) -> int:
    """Works for one slice. Returns 1 when the search is finished."""
    tables = Tables()
    tables.listed, tables.hashed, tables.history, tables.bonus = listed, hashed, history, bonus
    tables.weights, tables.ternary, tables.diagonals = weights, ternary, diagonals
    tables.ends, tables.between, tables.bit_number = ends, between, bit_number
    node, moves, run = Node(), Moves(), Slice()
    frame = steps.resume(stack, node, run)

    while run.cycles <= costs.SLICE:
        # Enter a node. It gets a score at once, or else a frame.
        score = steps.recall(frame, node, tables, run)
        if not score:
            score = steps.end_of_line(stack, node, tables, run)
        if not score:
            steps.survey(node, moves, tables, run)
            score = steps.judge(stack, frame, node, moves, tables, run)
        if not score:
            steps.open_frame(stack, frame, node, moves, tables, run)

        # Hand scores up the stack until some frame has a move to try.
        while True:
            if score:
                if not node.at:
                    steps.finish(stack, score, run)
                    return 1
                frame = steps.go_up(stack, node)
                steps.take_score(stack, frame, score, node, tables, run)
                score = 0
            square = steps.choose_move(frame, node, tables, run)
            if square == steps.NONE_LEFT:
                score = steps.close_frame(frame, tables)
            elif steps.make_move(frame, square, node, tables, run):
                break

        # Go down to the position after that move.
        steps.aim_child(frame, square, node, tables, run)
        frame = steps.go_down(frame, node)

    steps.suspend(stack, frame, node, run)
    return 0


@micropython.viper
def _forget(hashed: ptr32) -> int:
    for word in range(hashing.BUCKETS * hashing.BUCKET_WORDS):
        hashed[word] = 0
    return 0


@micropython.viper
def _encode(position: ptr8, root: ptr32) -> int:
    """Writes a position into the root's frame, and returns the number of its empty squares."""
    root[layout.OWN_LO] = root[layout.OWN_HI] = root[layout.OPP_LO] = root[layout.OPP_HI] = 0
    empties = odd = 0
    for square in range(64):
        if position[square]:
            side = layout.OWN_LO if position[square] == position[64] + 1 else layout.OPP_LO
            root[side + (square >> 5)] |= 1 << (square & 31)
        else:
            empties += 1
            odd ^= 1 << moving.quarter_of(square)
    root[layout.EMPTIES] = empties
    root[layout.ODD] = odd
    return empties


@micropython.viper
def _decode(stack: ptr32, at: int, position: ptr8) -> int:
    """Fills in the squares of a position that has its side to move."""
    board = words_from(stack, at)
    for square in range(64):
        if (board[layout.OWN_LO + (square >> 5)] >> (square & 31)) & 1:
            position[square] = 1 + position[64]
        elif (board[layout.OPP_LO + (square >> 5)] >> (square & 31)) & 1:
            position[square] = 2 - position[64]
    return 0


def _words(kind: str, count: int) -> memoryview:
    """Not cleared. A range has a length, so the array is made in one piece, with no second copy."""
    return memoryview(array(kind, range(count)))


class Kernel:
    """The kernel's memory and controls: `load` a position, `begin` a search, and `run` until it is done."""

    def __init__(self, weights: bytearray) -> None:
        self.weights = weights
        self.bonus = bytearray(65)  # Added to the score of each move at the root.
        self.empties = 0
        self.nodes = self.cycles = 0  # Of the last slice.
        self.move = NO_MOVE  # The last square to beat alpha at the root, even in an unfinished search.
        self.reply = NO_MOVE
        self._hashed = _words("I", hashing.BUCKETS * hashing.BUCKET_WORDS)
        self._stack = _words("I", layout.STACK_WORDS)
        self._listed = _words("H", layout.LIST_ENTRIES)
        self._history = bytearray(layout.SOLVER_HISTORY + 64)
        self._ternary = lookups.ternary()
        self._diagonals = memoryview(lookups.diagonals())
        self._ends, self._between = lookups.line_tables()
        self._bit_number = lookups.bit_numbers()

    def load(self, position: bytes, forget: bool = True) -> None:
        if forget:
            _forget(self._hashed)
            self._history[:] = lookups.PROMISE * 3
        self._side = position[64]
        self.empties = _encode(bytearray(position), self._stack)
        self._stack[layout.AT] = 0
        self._stack[layout.BEST_MOVE] = self._stack[layout.REPLY] = NO_MOVE

    def begin(self, depth: int, alpha: int = FLOOR, beta: int = CEILING, margin: int = 0) -> None:
        """A depth of `empties` solves the position. The best move of the last search is tried first."""
        stack = self._stack
        stack[layout.AT] = stack[layout.COUNTING] = stack[layout.MOBILITY_TERMS] = 0
        stack[layout.ASKED] = layout.FULL_WINDOW
        stack[layout.MARGIN] = margin
        stack[layout.DEPTH] = min(depth, self.empties)
        stack[layout.ALPHA] = alpha
        stack[layout.BETA] = beta

    def begin_count(self, depth: int) -> None:
        """Counts the leaves `depth` plies down, slice by slice in `leaves`."""
        self.begin(0)
        self._stack[layout.COUNTING] = 1
        self._stack[layout.ASKED] = layout.COUNT
        self._stack[layout.DEPTH] = depth - 1  # The last ply is counted, not played.

    @micropython.native  # As bytecode, a call with so many arguments would borrow its frame from the heap.
    def run(self) -> int:
        """One slice of about 9 ms on the Pico. Nonzero when the search is finished."""
        stack = self._stack
        stack[layout.LEAVES] = 0
        finished = _search(
            stack,
            self._listed,
            self._hashed,
            self._history,
            self.bonus,
            self.weights,
            self._ternary,
            self._diagonals,
            self._ends,
            self._between,
            self._bit_number,
        )
        self.nodes = stack[layout.NODES]
        self.cycles = stack[layout.CYCLES]
        self.move = stack[layout.BEST_MOVE]
        self.reply = stack[layout.REPLY]
        return finished

    def leaves(self) -> int:
        return self._stack[layout.LEAVES]

    def score(self) -> int:
        """Of a finished search, with the best move's bonus."""
        return self._stack[layout.BEST]

    def position(self) -> bytes:
        """Where the search stands between two slices."""
        stack = self._stack
        position = bytearray(65)
        position[64] = self._side
        for at in range(0, stack[layout.AT], layout.FRAME_WORDS):
            if stack[at + layout.TRIAL] < layout.PROBE_HIGH:
                position[64] ^= 1
        _decode(stack, stack[layout.AT], position)
        return bytes(position)
