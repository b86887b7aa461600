"""The search kernel: one viper function with its own stack, which can stop and go on.

Its parts are in nodes.py and the modules that it imports; layout.py and frame.py say where things are.
"""

import sys
from array import array

import micropython
from micropython import const

from ...boardgame.history import in_turn
from ...chess import rules
from ...console import heap
from ...inline import inline, seldom, words_from
from . import frame, layout
from .attacks import pawn_step
from .layout import State
from .making import WHITE_TO_MOVE_KEY, full_key, key_of, make_move, material
from .net import Rows
from .nodes import (
    ASCEND,
    CHOOSE,
    CONCLUDE,
    DESCEND,
    ascend,
    conclude,
    descend,
    open_node,
    plan_child,
    take_score,
)
from .ordering import find_next_move

if sys.implementation.name != "micropython":
    from viper_types import ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RECOMPILED = ("_search",)  # As viper compiles it, it would take 25 KB of the heap.

# The kernel's man for each of the rules'.
_MEN: "Any" = b"\x00\x81\x84\x88\x90\x98\xa0\x00\x00\x41\x44\x48\x50\x58\x60"
_CYCLES_A_MICROSECOND = const(125)
_TABLE_WORDS = const(layout.BUCKET_WORDS * layout.BUCKETS)


@inline
def _resume(s: State) -> int:
    s.mode = s.control[layout.MODE]
    s.ply = s.control[layout.PLY]
    s.own = s.control[layout.COLOUR]
    s.enemy = s.own ^ layout.BOTH
    s.forward = pawn_step(s.own)
    s.cycles_left = s.control[layout.WORK]
    s.frames = s.node
    s.node = words_from(s.frames, s.ply * frame.WORDS)
    s.control[layout.LEAVES] = 0
    return CHOOSE if s.ply else DESCEND


@inline
def _suspend(s: State) -> None:
    s.control[layout.PLY] = s.ply
    s.control[layout.COLOUR] = s.own
    s.control[layout.WORK] = s.control[layout.WORK] - s.cycles_left
    s.control[layout.NODES] = s.nodes
    s.control[layout.RESULT] = s.score


@micropython.viper
def _search(
    board: ptr8,
    frames: ptr32,
    control: ptr32,
    moves: ptr32,
    path: ptr32,
    weights: ptr32,
    table: ptr32,
    history: ptr16,
) -> bool:
    """One slice. True when the root is settled."""
    s = State()
    s.board = board
    s.node = frames
    s.control = control
    s.moves = moves
    s.path = path
    s.weights = weights
    s.table = table
    s.history = history
    rows = Rows()
    step = _resume(s)
    while True:
        if step == CHOOSE:
            if seldom(s.cycles_left < 0):
                break
            step = CONCLUDE
            if find_next_move(s):
                check = make_move(s)
                plan_child(s, check)
                step = DESCEND
        if step == DESCEND:
            descend(s)
            step = open_node(s, rows)
        elif step == CONCLUDE:
            conclude(s)
            step = ASCEND
        if step == ASCEND:
            if seldom(s.ply == layout.ROOT):
                break
            ascend(s)
            step = take_score(s)
    _suspend(s)
    return step == ASCEND


@micropython.viper
def _hash(position: ptr8, board: ptr8, men: ptr8, out: ptr32, place: int) -> int:
    """Writes the key of the men and the side to move."""
    key = WHITE_TO_MOVE_KEY if position[rules.SIDE] else 0
    for number in range(64):
        if position[number]:
            man_on_square = board[men[position[number]] + layout.SORT] << 6 | number
            key ^= key_of(man_on_square)
    out[place] = key
    return 0


@micropython.viper
def _complete_key(position: ptr8, out: ptr32, place: int) -> int:
    passed = position[rules.EN_PASSANT]
    if passed:
        passed += (passed & 56) + layout.A1
    out[place] = full_key(out[place], position[rules.CASTLING], passed)
    return 0


@micropython.viper
def _set_out(board: ptr8, position: ptr8, men: ptr8, colour: int) -> int:
    """Puts one colour's men on an empty board. Returns their material."""
    slot = 0
    army = layout.ONE_MAN
    kind = rules.KNIGHT
    while kind:
        wanted = kind + rules.BLACK_MAN if colour == layout.BLACK else kind
        for number in range(64):
            square = number + (number & 56) + layout.A1
            if position[number] == wanted and slot < 16:
                board[square] = men[wanted]
                board[square + layout.SLOT_AT] = slot
                board[colour + slot + layout.MEN] = square
                slot += 1
                if kind == rules.KING:
                    board[colour + layout.KING_SQUARE] = square
                    board[colour + layout.PIECES_END] = slot
                else:
                    army += material(board, men[wanted])
        kind = 0 if kind == rules.PAWN else rules.PAWN if kind == rules.KING else kind + 1
    board[colour + layout.MEN_END] = slot
    return army


@micropython.viper
def _clear_squares(board: ptr8) -> int:
    for number in range(64):
        board[number + (number & 56) + layout.A1] = 0
    return 0


@micropython.viper
def _clear(words: ptr32, count: int) -> int:
    while count:
        count -= 1
        words[count] = 0
    return 0


@micropython.viper
def _age(table: ptr32) -> int:
    for bucket in range(layout.BUCKETS):
        table[bucket * layout.BUCKET_WORDS] &= layout.FRESH - 1
    return 0


@micropython.viper
def _level_history(history: ptr16) -> int:
    for place in range(layout.HISTORY_HALVES):
        history[place] = layout.HISTORY_ZERO
    return 0


def words(count: int) -> "array[int]":
    return array("I", range(count))  # A range has a length, so this is allocated once.


def _view(count: int) -> "Any":
    return memoryview(words(count))


class Kernel:
    """`weights` is the words of weights.bin. Without them it can only count, which may need more `moves`."""

    def __init__(self, weights: "Any" = None, moves: int = layout.MOVE_STACK) -> None:
        self._table = _view(_TABLE_WORDS)
        self._frames = _view((layout.LAST_PLY + 1) * frame.WORDS)
        self._moves = _view(moves)
        self._history: Any = array("H", range(layout.HISTORY_HALVES))
        self._path = words(layout.GAME_PLIES + layout.LAST_PLY + 1)
        from . import tables

        heap.unload(tables.__name__)
        self._board = tables.empty_board(_MEN)
        self.control = words(layout.CONTROL_WORDS)
        _clear(self.control, layout.CONTROL_WORDS)
        self.control[layout.MOVES_LIMIT] = moves - layout.MOVES_HEADROOM
        self._weights = self._table if weights is None else memoryview(weights)
        self._position: Any = rules.START
        self.forget()

    def forget(self) -> None:
        """Drops all that earlier searches have found."""
        _clear(self._table, _TABLE_WORDS)
        _clear(self._frames, len(self._frames))
        _level_history(self._history)

    def age(self) -> None:
        """Keeps what earlier searches have found, but lets anything new replace it."""
        _age(self._table)

    def load(self, position: "Any", earlier: "list[Any]") -> None:
        self._position = position
        root = layout.ROOT * frame.WORDS
        passed = position[rules.EN_PASSANT]
        clock = min(position[rules.CLOCK], layout.GAME_PLIES)
        self._frames[root + frame.RIGHTS] = position[rules.CASTLING]
        self._frames[root + frame.EN_PASSANT] = passed and layout.A1 + passed + (passed & 56)
        self._frames[root + frame.CLOCK] = clock
        self._frames[root + frame.IN_CHECK] = rules.in_check(position)
        self._frames[frame.EVALUATION] = self._frames[frame.PARENTS_EVALUATION] = layout.EVEN
        self._frames[frame.VIEWS] = self._frames[frame.VIEWS + 1] = frame.NO_VIEW
        _hash(position, self._board, _MEN, self._frames, root + frame.MEN_KEY)
        _clear(self._path, layout.GAME_PLIES + 1)
        place = layout.GAME_PLIES - len(earlier)
        for past in in_turn(earlier):
            place += 1
            if place > layout.GAME_PLIES - clock:
                _hash(past, self._board, _MEN, self._path, place)
                _complete_key(past, self._path, place)
        self.rewind()
        if self.faces_lone_king() and self._frames[root + frame.OWN_MATERIAL] == layout.KING_AND_PAWN:
            # The only way to win may lead back through the game, so only what has stood twice counts.
            seen = []
            for place in range(layout.GAME_PLIES + 1):
                if self._path[place] and self._path[place] not in seen:
                    seen.append(self._path[place])
                    self._path[place] = 0

    def rewind(self) -> None:
        """Puts the men back where they were loaded, after a search that was left unfinished."""
        own = layout.WHITE if self._position[rules.SIDE] else layout.BLACK
        _clear_squares(self._board)
        army = _set_out(self._board, self._position, _MEN, own)
        self._frames[frame.WORDS + frame.OWN_MATERIAL] = army
        army = _set_out(self._board, self._position, _MEN, own ^ layout.BOTH)
        self._frames[frame.WORDS + frame.ENEMY_MATERIAL] = army

    def faces_lone_king(self) -> bool:
        return bool(self._frames[frame.WORDS + frame.ENEMY_MATERIAL] == layout.ONE_MAN)

    def aim(self, mode: int, depth: int, alpha: int, beta: int) -> None:
        """Begins a search of the loaded position. The window is in hundredths of a pawn."""
        self.control[layout.MODE] = mode
        self.control[layout.PLY] = 0
        self.control[layout.COLOUR] = layout.BLACK if self._position[rules.SIDE] else layout.WHITE
        self.control[layout.ROOT_SCORE] = layout.NO_SCORE
        self.control[layout.BONUS] = 0
        self._frames[frame.CHILD_DEPTH] = depth
        self._frames[frame.ALPHA] = layout.EVEN - beta
        self._frames[frame.BETA] = layout.EVEN - alpha

    def run(self, microseconds: int) -> bool:
        """Searches for about so long. True when the search is over."""
        self.control[layout.WORK] = microseconds * _CYCLES_A_MICROSECOND
        return self._slice()

    def _slice(self) -> bool:
        # Nothing else is here: with one more word, MicroPython would take this frame from the heap.
        return _search(
            self._board,
            self._frames,
            self.control,
            self._moves,
            self._path,
            self._weights,
            self._table,
            self._history,
        )

    def spent_us(self) -> int:
        """What the last `run` takes on a Pico."""
        return self.control[layout.WORK] // _CYCLES_A_MICROSECOND

    def legal_moves(self) -> dict[int, bytes]:
        """The loaded position's, as the kernel and as the rules write them."""
        self.aim(layout.LIST, 1, 0, 1)
        self.run(1_000_000)
        moves = {}
        for number in range(self.control[layout.LEAVES]):
            code = self._moves[layout.MOVE_STACK - 1 - number]
            moves[code] = self.decode(code)
        return moves

    def decode(self, code: int) -> bytes:
        move = (self._board[layout.NUMBER + (code >> 8 & 255)], self._board[layout.NUMBER + (code & 255)])
        promoted = code >> 16 << 16 - layout.PROMOTION
        return bytes(move + (_MEN.index(bytes((layout.WHITE | promoted,))),) if promoted else move)

    def position(self) -> bytes:
        """The squares as the search has them now, and the side to move."""
        position = bytearray(rules.SIDE + 1)
        for number in range(64):
            man = self._board[layout.A1 + number + (number & 56)]
            if man:
                sort = self._board[layout.SORT + man]
                position[number] = 1 + (sort >> 1) + rules.BLACK_MAN * (sort & 1)
        position[rules.SIDE] = self.control[layout.COLOUR] == layout.WHITE
        return bytes(position)
