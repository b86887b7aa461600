"""A match, or money play, from throw to throw: the board, the cube, the score and the record."""

import struct

from micropython import const

from . import record, rules
from .cube import BOTH, NOBODY, OTHER, OWN, Stakes
from .net import LONGEST_MATCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...console.random import Random
    from .rules import Dice

VERSION = const(2)  # Laid out as 1, whose firmware would overlook a patch.
YOU = const(0)
MACHINE = const(1)
MIDDLE = const(2)  # As the cube's owner.
MONEY = const(0)  # As the length.
HIGHEST_CUBE = const(64)

# The phases. `side` is on roll, and has doubled or offered to resign.
OPENING = const(0)
TO_THROW = const(1)
TO_MOVE = const(2)
DOUBLED = const(3)
RESIGNING = const(4)
OVER = const(5)

# How a game ends.
BORNE_OFF = const(0)
DROPPED = const(1)
RESIGNED = const(2)

_HIGHEST_SCORE = const(9999)
_LONGEST_RECORD = const(3600)  # Bytes: about 20 games, in one block of flash. Beyond it the oldest go.
_MOST_KEPT_THROWS = const(250)
_FORM = "<13B2H"
_BOARD_AT = const(17)
FRONT_BYTES = const(_BOARD_AT + 52)  # Of a save. What follows mostly just grows.


class Match:
    """`board` is as `side` sees it."""

    board: bytes
    side: int
    phase: int
    throw: "Dice"
    cube: int
    owner: int
    _kept: bytes  # Throws that a take-back has undone, the next first.

    def __init__(self) -> None:
        self.level = 2
        self.typed_dice = False
        self.begin(MONEY, True)

    def begin(self, length: int, with_cube: bool) -> None:
        self.length, self.with_cube = length, with_cube
        self.resume([0, 0], False)

    def resume(self, score: list[int], crawford: bool) -> None:
        """Begins the record with a game at this score."""
        self.score, self.crawford = score, crawford
        self.record = b""
        self._begin_game(rules.START, YOU, OPENING)

    def next_game(self) -> None:
        """Or a new match, if this one is decided."""
        if self.decided:
            self.begin(self.length, self.with_cube)
            return
        winner, points, _ = self.result
        before = max(self.score[winner] - points, self.score[1 - winner])
        self.crawford = before < max(self.score) == self.length - 1
        self._begin_game(rules.START, YOU, OPENING)

    def set_up(self, board: bytes, side: int) -> None:
        """A game from this board, with `side` to throw, in place of one that is under way."""
        if self.phase == OVER:
            self.next_game()
        self.record = self.record[: self.game_start]
        self._begin_game(board, side, TO_THROW)

    # What can be read.

    @property
    def decided(self) -> bool:
        return 0 < self.length <= max(self.score)

    @property
    def begun(self) -> bool:
        """Whether anything would be lost by beginning anew."""
        return not self.decided and (self.phase != OPENING or self.score != [0, 0])

    @property
    def your_board(self) -> bytes:
        return rules.turned(self.board) if self.side else self.board

    @property
    def last_entry(self) -> bytes:
        return self.record[record.start_of(self.record, len(self.record)) :]

    @property
    def game_start(self) -> int:
        """In the record."""
        return max(self.record.rfind(record.entry(side, record.GAME)) for side in (YOU, MACHINE))

    @property
    def result(self) -> "tuple[int, int, int]":
        """Of the game that is over: the winner, the points and how it ended."""
        end = self.last_entry
        return record.side_of(end), record.number_at(end, 1), end[3]

    def why_no_double(self, side: int) -> str:
        if not self.with_cube:
            return "NO CUBE"
        if self.crawford:
            return "CRAWFORD"
        if self.owner == 1 - side:
            return "MY CUBE"
        if self.cube == HIGHEST_CUBE or 0 < self.length <= self.score[side] + self.cube:
            return "CUBE DEAD"
        return "" if self.phase == TO_THROW and side == self.side else "NOT NOW"

    def stakes(self, tables: "Sequence[int]") -> Stakes:
        """Of the side on roll."""
        value, access, own_away, other_away = self.terms
        return Stakes(tables, value, access, (own_away, other_away))

    @property
    def terms(self) -> "tuple[int, int, int, int]":
        """The cube, who may turn it, and the points that the side on roll and the other still need."""
        access = BOTH if self.owner == MIDDLE else OWN if self.owner == self.side else OTHER
        if self.crawford or not self.with_cube or self.cube == HIGHEST_CUBE:
            access = NOBODY
        if self.length == MONEY:
            return self.cube, access, 0, 0
        return self.cube, access, self.length - self.score[self.side], self.length - self.score[1 - self.side]

    # What the players do.

    def throw_dice(self, random: "Random") -> "Dice":
        """New ones, unless a take-back has undone a throw: that one comes again."""
        if self._kept:
            throw, self._kept = record.throw_of(self._kept), self._kept[1:]
            return throw
        return random.below(6) + 1, random.below(6) + 1

    def take_throw(self, throw: "Dice") -> None:
        """The opening throw is your die and the machine's, and they differ."""
        if self.phase == OPENING:
            self.side = YOU if throw[0] > throw[1] else MACHINE
        self.throw, self.phase = throw, TO_MOVE

    def withdraw_throw(self) -> None:
        """For a slip in typing it."""
        opening = len(self.last_entry) < 52 and record.kind_of(self.last_entry) == record.GAME
        self.phase = OPENING if opening else TO_THROW
        if opening:
            self.side = YOU

    def play(self, move: bytes) -> None:
        mover = self.side
        self._note(record.turn(mover, self.throw, self.board, move))
        after = rules.play(self.board, move)
        self.board, self.side, self.phase = rules.turned(after), 1 - mover, TO_THROW
        if rules.points_won(after):
            self._end(mover, rules.points_won(after), BORNE_OFF)
        elif len(self.record) > _LONGEST_RECORD:
            self._shorten()

    def double(self) -> None:
        self._note(record.entry(self.side, record.DOUBLE))
        self.phase = DOUBLED

    def take(self) -> None:
        self._note(record.entry(1 - self.side, record.TAKE, bytes((self.owner,))))
        self.cube, self.owner, self.phase = 2 * self.cube, 1 - self.side, TO_THROW

    def drop(self) -> None:
        self._end(self.side, 1, DROPPED)

    def resign(self, side: int, cubes: int) -> None:
        if self.phase == TO_MOVE:
            self.keep(self.throw)
        self._end(1 - side, cubes, RESIGNED)

    def play_on(self) -> None:
        """The machine's resignation is refused, and it does not ask again."""
        self.plays_on, self.phase = True, TO_THROW

    # Taking back.

    def take_back_place(self) -> int:
        """Where your last move is in the record, or 0. Typed dice can go back to the start of the game."""
        end, start = len(self.record), self.game_start
        while True:
            at = record.start_of(self.record, end)
            if at == start:
                return end if self.typed_dice and end < len(self.record) else 0
            if self.record[at] < 128 + record.GAME and end > at + 1:
                return at
            end = at

    def take_back(self, place: int) -> None:
        """Undoes the entries from this place on. If the first is a move, its dice lie ready."""
        if self.phase == TO_MOVE:
            self.keep(self.throw)
        kind = record.GAME
        while len(self.record) > place:
            entry = self.last_entry
            self.record = self.record[: -len(entry)]
            kind = record.kind_of(entry)
            self._undo(entry, kind)
        self.phase = TO_THROW
        if kind < record.GAME:
            self.throw, self._kept, self.phase = record.throw_of(self._kept), self._kept[1:], TO_MOVE
        if self.typed_dice:
            self._kept = b""
            if self.side == MACHINE and self.phase == TO_MOVE:
                self.withdraw_throw()

    def _undo(self, entry: bytes, kind: int) -> None:
        if kind < record.GAME:
            self.board, self.side = rules.turned(self.board), record.side_of(entry)
            for step in reversed(record.steps_of(entry)):
                self.board = rules.unplay(self.board, *step)
            self.keep(record.throw_of(entry))
        elif kind == record.TAKE:
            self.cube, self.owner = self.cube // 2, entry[1]
        elif kind == record.END:
            self.score[record.side_of(entry)] -= record.number_at(entry, 1)

    def keep(self, throw: "Dice") -> None:
        """It will be the next that the machine throws."""
        self._kept = record.turn(YOU, throw, b"", b"") + self._kept[:_MOST_KEPT_THROWS]

    # The record.

    def _begin_game(self, board: bytes, side: int, phase: int) -> None:
        self.board, self.side, self.phase = board, side, phase
        self.cube, self.owner = 1, MIDDLE
        self.throw = (1, 1)
        self.plays_on = False
        self._kept = b""
        self._note_game()

    def _note_game(self) -> None:
        rest = record.number(self.score[YOU]) + record.number(self.score[MACHINE])
        rest += bytes((self.crawford, self.cube, self.owner)) + (b"" if self.phase == OPENING else self.board)
        self._note(record.entry(self.side, record.GAME, rest))

    def _note(self, entry: bytes) -> None:
        self.record += entry

    def _end(self, winner: int, cubes: int, how: int) -> None:
        points = min(cubes * self.cube, _HIGHEST_SCORE - self.score[winner])
        self.score[winner] += points
        self._note(record.entry(winner, record.END, record.number(points) + bytes((how,))))
        self.phase = OVER

    def _shorten(self) -> None:
        """Drops the oldest game. If there is only this one, the record starts again from here."""
        later = [self.record.find(record.entry(side, record.GAME), 1) for side in (YOU, MACHINE)]
        if max(later) > 0:
            self.record = self.record[min(at for at in later if at > 0) :]
        else:
            self.record = b""
            self._note_game()

    # Saving.

    def save(self) -> bytes:
        settings = (self.level, self.typed_dice, self.length, self.with_cube)
        game = (self.crawford, self.phase, self.side, self.cube, self.owner, self.plays_on)
        head = struct.pack(_FORM, *(settings + game + self.throw + (len(self._kept),) + tuple(self.score)))
        return b"".join((head, self.board, self._kept, self.record))

    def restore(self, saved: bytes) -> None:
        head = struct.unpack_from(_FORM, saved)
        self.level, self.typed_dice, self.length, self.with_cube = head[:4]
        self.crawford, self.phase, self.side, self.cube, self.owner, self.plays_on = head[4:10]
        self.throw, self.score = head[10:12], list(head[13:])
        self.board = saved[_BOARD_AT:FRONT_BYTES]
        self._kept, self.record = saved[FRONT_BYTES : FRONT_BYTES + head[12]], saved[FRONT_BYTES + head[12] :]
        limits = (5, 1, LONGEST_MATCH, 1, 1, OVER, MACHINE, HIGHEST_CUBE, MIDDLE, 1, 6, 6)
        if (
            any(value > limit for value, limit in zip(head, limits))
            or 0 in (self.level, self.cube) + self.throw
        ):
            raise ValueError("a number is out of range")
        if self.game_start < 0 or len(self.board) < 52 or (self.phase != OVER and rules.fault(self.board)):
            raise ValueError("it holds no game")
