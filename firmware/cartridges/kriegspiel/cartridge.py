"""KRIEGSPIEL's keys and display."""

from micropython import const

from ...boardgame import refusals
from ...chess import display, rules
from ...chess.entry import SquaresEntry
from ...console import sound
from ...console.cartridge import Cartridge
from ...console.storage.patches import PatchedFiles
from . import OVERLAY
from .belief import STEP_US  # Were the player the first to import it, the chip's stack would overflow.
from .sitting import HEADER_BYTES, LEVELS, VERSION, Sitting
from .views import LevelView, RankView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...console.console import Console
    from .views import View

# Why a key was refused, besides the reasons of any board game.
NO = "NO"
NO_TAKE_BACK = "NO TAKE-BACK"
UNFINISHED_MOVE = "FOUR KEYS MAKE A MOVE"
SIDES_ARE_SET = "THE SIDES ARE SET"

SIDES = ("BLACK", "WHITE")
_VIEWS = (LevelView, RankView)
_WHILE_BUSY = ("LEVEL", "RANK", "AUDIO", "CE", "0")
_READ_MS = const(1200)
_SIGNAL_MS = const(200)
_SLICE_US = const(2000)  # Short, since a collection of the heap may add 20 ms to it.
# The machine answers only on this beat, or its haste would tell how often the umpire had refused it.
_BEAT_MS = const(2000)


class Kriegspiel(Cartridge):
    OVERLAY = OVERLAY
    VERSION = VERSION

    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        console.parts.files = PatchedFiles(console.parts.files, HEADER_BYTES)

    def new_game(self) -> None:
        self.sitting = Sitting()
        self.entry = SquaresEntry()
        self.view: View | None = None
        self.seated = False  # Of two people, the one to move has pressed ENTER.
        self.steps_back = 0  # From the end of a finished game.
        self.refusal = self.key_down_now = ""
        self._work: Iterator[int] | None = None  # The machine's thinking, or that for a hint.
        self._chosen = b""  # The machine's legal move, until the beat.
        self._due_ms = _BEAT_MS

    def save(self) -> bytes:
        return self.sitting.save()

    def restore(self, saved: bytes, version: int) -> None:
        self.sitting.restore(saved, version)

    def save_moment(self, parked: bool) -> bytes:
        entry = self.entry if parked or self.console.parts.rtc else SquaresEntry()
        view = bytes((_VIEWS.index(type(self.view)), self.view.value)) if parked and self.view else b""
        return bytes((self.steps_back & 255, self.steps_back >> 8)) + entry.save() + view

    def restore_moment(self, moment: bytes, version: int) -> None:
        if moment:
            self.steps_back = moment[0] | moment[1] << 8
            view = self.entry.restore(moment[2:])
            if view:
                self.view = _VIEWS[view[0]](self)
                self.view.value = view[1]

    # What may be shown.

    @property
    def handing_over(self) -> bool:
        return self.sitting.people == 2 and not (self.seated or self.sitting.outcome)

    @property
    def squares(self) -> bytes:
        """The board as the person at the machine may see it."""
        sitting = self.sitting
        if sitting.outcome:
            return sitting.after(sitting.plies - self.steps_back)[0]
        return sitting.seen_by(sitting.viewer)

    def draw(self) -> None:
        sitting, entry = self.sitting, self.entry
        if self.handing_over:
            text = SIDES[sitting.side] + "?"
        elif self.view:
            text = self.view.text()
        elif not sitting.people:
            text = "PLAYERS?"
        elif sitting.outcome:
            position, move = sitting.after(sitting.plies - self.steps_back)
            number = sitting.number - (self.steps_back + sitting.side) // 2
            text = display.move_line(display.move_text(move) if move else "", position[-1], number)
        elif entry.asks_piece:
            text = "PIECE?"
        else:
            text = self._line(display.move_text(entry.hint) if entry.hint else entry.text)
        self.screen.show(text)

    def _line(self, text: str) -> str:
        return display.move_line(text, self.sitting.side, self.sitting.number)

    # The keys.

    @property
    def busy(self) -> bool:
        return self._work is not None or self.sitting.news is not None or self.sitting.machine_to_move

    def takes_key(self, key: str) -> bool:
        return not self.busy or key in _WHILE_BUSY or (self.view is not None and not key.isdigit())

    def switch_on(self) -> None:
        self.screen.scroll("KRIEGSPIEL")
        if self.sitting.people == 1 and not self.sitting.outcome:
            self._say_calls()

    def key_down(self, key: str) -> None:
        self.refusal, self.key_down_now = "", key
        self.screen.skip()
        if key == "AUDIO":
            self.console.toggle_audio()
        elif self.screen.scrolling:  # A call was waiting behind a flash, and must not be missed.
            pass
        elif not self._route(key):
            self.refusal = self.refusal or refusals.SENSELESS
            self.sound.play(sound.BUZZ)

    def key_up(self, key: str) -> None:
        self.key_down_now = ""

    def refuse(self, refusal: str) -> bool:
        """For a key's handler to return, so that the key buzzes."""
        self.refusal = refusal
        return False

    def _route(self, key: str) -> bool:
        sitting = self.sitting
        if not sitting.machine_to_move:
            self._work = None  # Any key gives up waiting for a hint.
        if self.handing_over:
            self.seated = key == "ENTER"
            if self.seated:
                self._say_calls()
            return self.seated
        for kind in _VIEWS:
            if key == kind.KEY and not isinstance(self.view, kind) and (sitting.people or key == "LEVEL"):
                self.view = kind(self)
        if self.view:
            return self._view_key(self.view, key)
        if not sitting.people:
            if key in ("1", "2"):
                sitting.begin(int(key), self.random.below(65536), self.random.below(65536))
            return sitting.people > 0
        if key == "0":
            self._say_count()
            return True
        if sitting.outcome:
            return self._after_the_end(key)
        if sitting.machine_to_move:
            return key in ("ENTER", "CE") or self.refuse(refusals.THINKING)
        return self._play_key(key)

    def _view_key(self, view: "View", key: str) -> bool:
        if key not in ("ENTER", "CE"):
            return view.key_down(key)
        self.view = None
        if key == "ENTER":
            view.choose()
        return True

    def _play_key(self, key: str) -> bool:
        sitting, entry = self.sitting, self.entry
        if entry.asks_piece and (key.isdigit() or key == "ENTER"):
            move = entry.promotion(key)
            if move:
                self._try(move)
            return move is not None
        if key.isdigit():
            return entry.type_digit(key)
        if key == "ENTER":
            return self._enter()
        if key == "CE":
            entry.clear()
        elif key == "HALT":
            entry.clear()
            self._work = self._find_hint()
        elif key == "B/W":
            if sitting.plies or sitting.people == 2:
                return self.refuse(SIDES_ARE_SET)
            entry.clear()
            sitting.human = 1 - sitting.human
        else:
            return self.refuse(NO_TAKE_BACK if key == "RESTORE" else "")
        return True

    def _enter(self) -> bool:
        entry, squares = self.entry, self.entry.squares
        if entry.hint:
            if rules.promotion(entry.hint):
                self.screen.scroll("PROMOTING TO A " + display.KIND_NAMES[entry.hint[2]])
            self._try(entry.hint)
        elif not entry.digits:
            if not self._say_calls():
                self.screen.flash("SILENCE", _READ_MS)
        elif len(squares) < 2:
            return self.refuse(UNFINISHED_MOVE)
        elif self.sitting.player(self.sitting.side).would_promote(squares):
            entry.asks_piece = True
        else:
            self._try(squares)
        return True

    def _after_the_end(self, key: str) -> bool:
        if key == "ENTER":
            self.play_again()
        elif key in ("-", "RESTORE"):  # Past either end lies the other.
            self.steps_back = (self.steps_back + (-1 if key == "-" else 1)) % (self.sitting.plies + 1)
        elif key != "CE":
            return self.refuse(refusals.OVER)
        return True

    def play_again(self) -> None:
        level = self.sitting.level
        self.new_game()
        self.sitting.level = level

    # The umpire.

    def _try(self, move: bytes) -> None:
        self.entry.clear()
        self.console.save_soon(hold_display=True)
        if self.sitting.attempt(move):
            self._announce()
        else:  # Of two people, the other would hear a buzz.
            self.refusal = NO
            self.screen.flash(NO, _READ_MS, tune=sound.BUZZ if self.sitting.people == 1 else ())

    def _announce(self) -> None:
        self.seated = False
        self._say_calls()
        if self.sitting.outcome:
            self.close_game()
        elif self.sitting.people == 2:  # While this passes, a second ENTER cannot show the other's men.
            self.screen.scroll("PASS TO " + SIDES[self.sitting.side], sound.MOVED)

    def _say_calls(self) -> bool:
        words = self.sitting.calls.words()
        for call in words:
            self.screen.scroll(call)
        return bool(words)

    def _say_count(self) -> None:
        for side in (1, 0):
            pawns, pieces = self.sitting.men_of(side)
            counts = (SIDES[side], pawns, "S" * (pawns != 1), pieces, "S" * (pieces != 1))
            self.screen.scroll("%s %d PAWN%s %d PIECE%s" % counts)

    def close_game(self) -> None:
        sitting, outcome = self.sitting, self.sitting.outcome
        assert outcome
        self.entry.clear()
        self.view = self._work = None
        if outcome.winner is None:
            self.screen.scroll(display.draw_text(outcome.reason), sound.STANDOFF)
            return
        self.screen.scroll(outcome.reason)
        if sitting.people == 2:
            self.screen.scroll(SIDES[outcome.winner] + " WINS", sound.TRIBUTE)
        elif outcome.winner == sitting.human:
            self.screen.scroll("CONGRATULATIONS", sound.TRIBUTE)
        else:
            self.screen.scroll("KRIEGSPIEL WINS", sound.TRIUMPH)

    # The machine's work.

    def tick(self, passed_ms: int) -> bool:
        sitting = self.sitting
        for spent_us in sitting.news or ():  # One step at each tick.
            self.console.clock.charge(spent_us)
            return True
        if sitting.machine_to_move:
            self._due_ms -= passed_ms
            if self._chosen:
                return self._answer()
            if self._due_ms < 0:
                self._due_ms += _BEAT_MS
            self._work = self._work or self._find_move()
        return self.work()

    def work(self) -> bool:
        if self._work is None:
            return False
        spent_us = 0
        for step_us in self._work:
            spent_us += step_us
            if spent_us >= _SLICE_US:
                break
        else:
            self._work = None
        self.console.clock.charge(spent_us)
        return True

    def _find_move(self) -> "Iterator[int]":
        sitting = self.sitting
        player = sitting.player(sitting.side)
        while True:
            yield from player.think(sitting.level)
            if player.choice in sitting.legal:
                self._chosen = player.choice
                return
            yield STEP_US
            sitting.attempt(player.choice)
            yield STEP_US

    def _answer(self) -> bool:
        """It waits for the beat, and until the calls of your move have passed."""
        if self._due_ms > 0 or self.screen.scrolling:
            return False
        self.sitting.attempt(self._chosen)
        self._chosen, self._due_ms = b"", _BEAT_MS
        self.console.save_soon(hold_display=True)
        self.screen.flash(self._line(""), _SIGNAL_MS, tune=sound.MOVED)
        self._announce()
        self.draw()
        return True

    def _find_hint(self) -> "Iterator[int]":
        player = self.sitting.player(self.sitting.side)
        yield from player.think(LEVELS[-1])
        self.entry.hint = player.choice
        self.draw()


CARTRIDGE = Kriegspiel
