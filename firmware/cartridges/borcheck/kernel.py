"""The search kernel: alpha-beta on bitboards, as one viper function that can stop and go on.

Its named parts are in parts/. The same source runs with 32-bit, 64-bit and unbounded integers: a right shift
is masked unless its top bit is known to be clear, and whatever is stored is masked or known to be positive.
"""

import sys
from array import array

import micropython

from ...console import heap
from ...inline import words_from
from . import geometry, rules
from .geometry import BIT_NUMBER, BLOCKS, JUMP_TO, STEP_TO
from .parts import hashing, layout, moving, steps
from .parts.layout import KING, MAN, ROW, WHITE, Moves, Node, Slice, Tables
from .parts.scores import EVEN, TOP

if sys.implementation.name != "micropython":
    from viper_types import ptr8, ptr16, ptr32

heap.unload(geometry.__name__)  # Only its tables are needed.
del geometry

RECOMPILED = ("_search", "_encode")


@micropython.viper
def _search(
    frame: ptr32,
    stack: ptr32,
    hashed: ptr32,
    on_path: ptr8,
    history: ptr16,
    weights: ptr8,
    bit_number: ptr8,
    jump_to: ptr8,
    blocks: ptr8,
) -> int:
    """Works for one slice. Returns 1 when the search is finished.

    `frame` is a parameter only because the first two get registers.
    """
    tables = Tables()
    tables.hashed, tables.on_path, tables.history, tables.weights = hashed, on_path, history, weights
    tables.bit_number, tables.jump_to, tables.blocks = bit_number, jump_to, blocks
    tables.all_squares, tables.end_rows = stack[layout.ALL_SQUARES], stack[layout.END_ROWS]
    tables.buckets = stack[layout.BUCKETS]
    node, moves, run = Node(), Moves(), Slice()
    frame = steps.resume(stack, node, run)

    while run.work >= 0:
        # Enter a node. It gets a score at once, or else a frame.
        steps.count_node(run)
        moving.find_movers(node, moves, tables)
        score = steps.end_of_line(node, moves, run)
        if moves.jumpers and not score:
            moving.list_jumps(stack, node, moves, tables, run)
            if steps.is_forced(node, moves, run):
                frame = steps.follow_forced_jump(frame, node)
                continue
        if not score:
            score = steps.recall(stack, frame, node, tables, run)
        if not score:
            score = steps.judge(node, moves, tables, run)
        if not score:
            steps.open_frame(stack, frame, node, moves, tables, run)

        # Hand scores up the stack until some frame has a move to try.
        trial = steps.UNTRIED
        while True:
            if score:
                if not node.ply:
                    steps.finish(stack, score, run)
                    return 1
                frame = steps.go_up(stack, frame, node)
                score = TOP - score
                if frame[layout.KIND] == layout.FORCED:
                    continue
                trial = steps.take_score(stack, frame, score, node, tables)
            if steps.has_move_to_try(stack, frame, node, tables, run):
                break
            score = steps.close_frame(frame, node, tables, run)

        # Go down to the position after that move.
        steps.aim_child(frame, trial, node, run)
        steps.make_move(stack, frame, node, tables)
        frame = steps.go_down(stack, frame, node)

    steps.suspend(stack, frame, node, run)
    return 0


@micropython.viper
def _encode(position: ptr8, words: ptr32, at: int, buckets: int) -> int:
    """Writes a position as a board, and returns its bucket."""
    node = Node()
    black = white = node.kings = node.material = 0
    square = 32
    while square:
        square -= 1
        piece = position[square]
        if piece >= rules.WHITE_MAN:
            white |= 1 << square
        elif piece:
            black |= 1 << square
        if piece == rules.BLACK_MAN:
            node.material += ((square >> 2) * ROW) + MAN
        elif piece == rules.WHITE_MAN:
            node.material += ((((31 - square) >> 2) * ROW) + MAN) << WHITE
        elif piece:
            node.kings |= 1 << square
            node.material += KING if piece == rules.BLACK_KING else KING << WHITE
    node.own = white if position[rules.SIDE] else black
    node.opp = black if position[rules.SIDE] else white
    layout.store_board(words_from(words, at), node)
    return hashing.bucket_of(node, buckets)


@micropython.viper
def _decode(words: ptr32, at: int, side: int, position: ptr8) -> int:
    board = words_from(words, at)
    black = board[layout.OPP if side else layout.OWN]
    white = board[layout.OWN if side else layout.OPP]
    for square in range(32):
        man = ((black >> square) & 1) + (((white >> square) & 1) * rules.WHITE_MAN)
        position[square] = man + ((board[layout.KINGS] >> square) & 1)
    position[rules.SIDE] = side
    return 0


@micropython.viper
def _copy_board(source: ptr32, start: int, target: ptr32, at: int) -> int:
    layout.copy_board(words_from(source, start), words_from(target, at))
    return 0


@micropython.viper
def _forget(hashed: ptr32, bucket: int, on_path: ptr8, history: ptr16) -> int:
    """`bucket` counts down from their number."""
    while bucket:
        bucket -= 1
        words = words_from(hashed, bucket << 2)
        words[0] = words[1] = words[2] = words[3] = 0
        on_path[bucket] = 0
    for entry in range(layout.HISTORY_ENTRIES):
        history[entry] = layout.ALWAYS // 2 if entry < layout.KILLERS else 0
    return 0


def boards(count: int) -> memoryview:
    """Room for so many positions in the kernel's own form."""
    return _words("I", layout.BOARD_WORDS * count)


def encode(position: bytes, into: memoryview, number: int) -> None:
    _encode(position, into, number * layout.BOARD_WORDS, 0)  # type: ignore[arg-type]


def _words(kind: str, count: int) -> memoryview:
    """Not cleared. A range has a length, so the array is made in one piece, with no second copy."""
    return memoryview(array(kind, range(count)))


class Kernel:
    """Searches one position at a time, within a window. Only `position` and `answer` allocate."""

    def __init__(self, weights: bytearray, buckets: int = 1024) -> None:
        """Each bucket of the hash table takes 17 bytes."""
        self._weights = weights
        self._hashed = _words("I", hashing.BUCKET_WORDS * buckets)
        self._stack = stack = _words("I", layout.STACK_WORDS)
        self._on_path = bytearray(buckets)
        self._history = _words("H", layout.HISTORY_ENTRIES)
        stack[layout.BUCKETS] = buckets
        stack[layout.ALL_SQUARES] = 0xFFFFFFFF
        stack[layout.END_ROWS] = 0xF000000F
        for step in range(layout.STEP_CODES):
            stack[step] = 1 << STEP_TO[step] if STEP_TO[step] < 32 else 0
        stack[layout.NO_FRAME + layout.MATERIAL] = 0
        self._answer = boards(1)
        self.score = EVEN  # Of the last search that finished.
        self.nodes = self.leaves = self.cost_us = 0  # Of the last slice.
        self.forget()

    def forget(self) -> None:
        """Drops the hash table, the move ordering, the game's earlier positions and any search under way."""
        _forget(self._hashed, len(self._on_path), self._on_path, self._history)
        self._latest = layout.NO_FRAME
        self._stack[layout.AT] = 0

    def remember(self, position: bytes) -> None:
        """Adds a position of the game, oldest first and `EARLIER` at most. To meet it again is a draw."""
        at = self._latest + layout.EARLIER_WORDS
        bucket = _encode(position, self._stack, at, len(self._on_path))  # type: ignore[arg-type]
        self._on_path[bucket] += 1
        self._stack[at + layout.PARENT] = self._latest
        self._latest = at

    def load(self, source: memoryview, number: int, side: int) -> None:
        """Takes the board to search next. The search before it must have finished, or been forgotten."""
        at = self._stack[layout.AT] = self._latest + layout.EARLIER_WORDS
        _copy_board(source, number * layout.BOARD_WORDS, self._stack, at)
        self._stack[at + layout.PARENT] = self._latest
        self._stack[layout.SIDE] = side * WHITE
        self._stack[layout.PLY] = 0

    def aim(self, mode: int, depth: int, alpha: int, beta: int) -> None:
        """Says how to search the board just loaded."""
        stack = self._stack
        stack[layout.MODE] = mode
        stack[stack[layout.AT] + layout.DEPTH] = depth
        stack[stack[layout.AT] + layout.ALPHA] = alpha
        stack[stack[layout.AT] + layout.BETA] = beta

    def run(self, budget_us: int) -> int:
        """One slice of about so much Pico time. Nonzero when the search has finished."""
        stack = self._stack
        stack[layout.WORK] = budget_us << 3
        stack[layout.LEAVES] = 0
        finished = self._work()
        self.nodes = stack[layout.NODES]
        self.leaves = stack[layout.LEAVES]
        self.cost_us = stack[layout.WORK] >> 3
        self.score = stack[layout.SCORE]
        return finished

    def _work(self) -> int:
        """Apart from `run`, because MicroPython looks on the heap for a frame of over 11 words."""
        return _search(
            self._stack,
            self._stack,
            self._hashed,
            self._on_path,
            self._history,
            self._weights,
            BIT_NUMBER,
            JUMP_TO,
            BLOCKS,
        )

    def keep_answer(self) -> None:
        """Holds on to the best move of the search that has just finished."""
        _copy_board(self._stack, layout.ANSWER, self._answer, 0)

    def drop_answer(self) -> None:
        self._stack[layout.ANSWER + layout.OPP] = self._answer[layout.OPP] = 0

    def answer(self, side: int) -> bytes:
        """The position after the move that was kept, with `side` to move."""
        return _position(self._answer, 0, side)

    def position(self) -> bytes | None:
        """Where the search stands between two slices."""
        at = self._stack[layout.AT]
        return _position(self._stack, at, self._stack[layout.SIDE] // WHITE) if at else None


def _position(words: memoryview, at: int, side: int) -> bytes:
    position = bytearray(33)
    _decode(words, at, side, position)
    return bytes(position)
