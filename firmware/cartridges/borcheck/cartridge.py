"""BORCHECK's keys and display."""

from micropython import const

from ...boardgame import refusals
from ...boardgame.cartridge import BoardGame
from ...boardgame.outcome import AGREED_DRAW
from ...boardgame.rank import RankStyle
from ...boardgame.views import DASHES, LevelView
from ...console import heap, sound
from ...console.screen import ALL_POINTS, left
from . import OVERLAY, book, rules
from .commentator import DRAW_OFFER, ON_WINNING, Commentator
from .engine import Engine
from .entry import MoveEntry
from .seated import CheckersGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...boardgame.views import View
    from ...console.console import Console

_AUDIO_HOLD_MS = const(2700)
_GLIMPSE_MS = const(700)
_READ_MS = const(2000)
_LAST_MOVE_NUMBER = const(250)
_WIN_IN_SIGHT = const(300)


class _Rows(RankStyle):
    symbols = " △▲▽▼"
    keys = {"0": 0, "1": rules.BLACK_MAN, "4": rules.BLACK_KING, "3": rules.WHITE_MAN, "6": rules.WHITE_KING}
    arrow = "ARROW"
    points = ALL_POINTS

    def squares(self, row: int) -> list[tuple[int, int]]:
        return [(2 * column + row % 2, 4 * row + 3 - column) for column in range(4)]


class Borcheck(BoardGame):
    OVERLAY = OVERLAY
    GAME = CheckersGame
    VERSION = CheckersGame.VERSION
    GREETING = "BORCHECK AWAITS YOUR MOVE"
    LEVELS = range(7)
    PONDERS_FROM_LEVEL = 1
    TAKE_BACK_PAIRS = 4
    TAP_SHOWS_TOTAL = False
    KEYS_AFTER_THE_END = ("RESTORE", "BEST")
    RANK_STYLE = _Rows()
    DRAW_MARGIN = 30

    entry: MoveEntry
    game: CheckersGame

    def __init__(self, console: "Console") -> None:
        super().__init__(console, rules, Engine(console.clock, console.random), book.moves, MoveEntry())
        self._commentator = Commentator(self.random)
        self._view_before_level: View | None = None

    def new_game(self) -> None:
        super().new_game()
        self._score: int | None = None
        self._your_ms = 0
        self._musing: Iterator[bool] | None = None
        self._halted = self._level_down = self._was_in_book = self._was_drawn = False

    def key_down(self, key: str) -> None:
        self._musing = None
        self._halted = key == "HALT" and self.thinking
        if key == "LEVEL":
            self._level_down, self._view_before_level = True, self.view
        super().key_down(key)
        self._halted = False

    def key_up(self, key: str) -> None:
        self._level_down = self._level_down and key != "LEVEL"
        super().key_up(key)

    def tick(self, passed_ms: int) -> bool:
        if self._level_down and self.console.held_ms("LEVEL") >= _AUDIO_HOLD_MS:
            self._level_down = False
            if isinstance(self.view, LevelView):
                self.view = self._view_before_level
            self.console.toggle_audio()
            self.draw()
        if self._musing:
            if not next(self._musing, False):
                self._musing = None
            return True
        return super().tick(passed_ms)

    def play_key(self, key: str) -> bool:
        if key.isdigit():
            self.move_on_show = False
            return self.entry.type_digit(key)
        if key == "HALT":
            return self.give_hint()
        if key == "ENTER":
            self._enter()
        elif key == "CE":
            self.entry.erase()
        elif key == "B/W":
            self._your_ms = self.clocks.move_ms
            self.hand_over()
        elif key == "RESTORE":
            self.take_back()
            self._score = None
        elif key == "BEST":
            self.toggle_best()
        elif key == "ARROW" and (self.game.draw_offered or self.game.claim):
            self.conclude(AGREED_DRAW)
        else:
            return False
        return True

    def draw_play(self) -> None:
        entry, move = self.entry, self.shown_move
        if move:
            text = self._move_text(move)
        elif entry.path and not entry.digits:
            text = "%02d?? %3d" % (entry.path[-1], self.game.number)
        else:
            text = self._line("%02d" % entry.path[-1] + entry.digits if entry.path else entry.digits)
        self.screen.show(text, self.best_point, blink=self.blinking is not None)

    def present(self, move: bytes) -> None:
        game, thinker = self.game, self.thinker
        self._view_before_level = None
        score, win_in = thinker.score, thinker.win_in
        remark = None if game.verdict else self._remark()
        self._score = self._score if score is None else score
        self._was_in_book = thinker.from_book
        self._count_draw()
        if win_in:
            self.screen.scroll("I WIN IN %d" % win_in)
        if len(move) > 2:
            self._show_route(move, sound.MOVED)
        elif win_in or remark or game.outcome:
            self._show_move(_GLIMPSE_MS if win_in else _READ_MS, sound.MOVED)
        else:
            self.sound.play(sound.MOVED)
        if remark:
            self.screen.scroll(remark)
        if game.outcome:
            self.close_game()

    def announce_end(self) -> None:
        outcome = self.game.outcome
        if outcome and outcome.winner != self.game.human:
            self.screen.scroll("BORCHECK WINS", sound.TRIUMPH)
        else:
            self.screen.scroll("CONGRATULATIONS", sound.TRIBUTE)

    def _remark(self) -> str | None:
        """It offers a draw when the rules first allow one, and the offer stands for as long as they do."""
        game, remark = self.game, None
        speaks = self._commentator.wants_to_speak() and not self.thinker.win_in
        if game.claim and not (self._was_drawn or self.thinker.win_in):
            remark = DRAW_OFFER
        elif speaks and game.outcome:
            remark = self._commentator.remark(ON_WINNING)
        elif speaks:
            self._musing = self._muse(self._score, self._was_in_book, self._halted)
        self._was_drawn = bool(game.claim)
        game.draw_offered = remark == DRAW_OFFER
        return remark

    def _muse(self, last_score: int | None, was_in_book: bool, halted: bool) -> "Iterator[bool]":
        """Finds a remark in steps, between which the keys are read."""
        from . import moment as moments

        heap.unload(moments.__name__)
        game = self.game
        moment = moments.moment_after(game, self.thinker, last_score, was_in_book)
        moment.halted, moment.your_seconds = halted, self._your_ms // 1000
        del moments  # Or it would stay in the heap meanwhile.
        yield True
        from . import remarks

        heap.unload(remarks.__name__)  # Its words take 3 KB, which the engine needs more.
        remark = self._commentator.remark(remarks.fitting(moment))
        if remark:
            if not self.screen.queued:
                self._show_move(_READ_MS, ())
            self.screen.scroll(remark)
            game.draw_offered = game.draw_offered or remark == DRAW_OFFER
            self.console.save_soon()

    def _enter(self) -> None:
        entry, game = self.entry, self.game
        if not (entry.digits or entry.hint or entry.path):
            last = game.last_move
            if self.move_on_show and last and len(last) > 2:
                self._show_route(last, ())
            return
        move = entry.enter(game.legal)
        if move:
            self._your_ms = self.clocks.move_ms
            self.make_move(move)
            self._count_draw()
            if game.outcome:
                self.close_game()
        elif entry.rejected:
            self.refuse_aloud(refusals.ILLEGAL)

    def _count_draw(self) -> None:
        game = self.game
        if game.number > (999 if abs(self._score or 0) >= _WIN_IN_SIGHT else _LAST_MOVE_NUMBER):
            game.number, game.draw_offered = 1, True

    def _line(self, digits: str) -> str:
        digits = left(digits, 4)
        return "%s%s%s%3d" % (digits[:2], DASHES[self.game.side], digits[2:], self.game.number)

    def _move_text(self, move: bytes) -> str:
        return self._line("%02d%02d" % (move[0], move[-1]))

    def _show_move(self, length_ms: int, tune: "sound.Tune") -> None:
        self.screen.flash(self._move_text(self.game.moves(1)[0]), length_ms, self.best_point, tune)

    def _show_route(self, move: bytes, tune: "sound.Tune") -> None:
        self._show_move(_GLIMPSE_MS, tune)
        for first in range(len(move) - 2):
            squares = ["%02d" % square for square in move[first : first + 3]]
            self.screen.flash(DASHES[self.game.side].join(squares), _READ_MS, self.best_point)


CARTRIDGE = Borcheck
