"""BACKGAMMON's keys and resting display."""

from ...console import sound
from ...console.cartridge import Cartridge
from ...console.screen import left, right
from ...console.storage.patches import PatchedFiles
from . import OVERLAY, record
from .announcer import GLIMPSE_MS, Announcer, machine_throw, throw_text
from .entry import MoveEntry
from .match import (
    DOUBLED,
    FRONT_BYTES,
    MACHINE,
    OPENING,
    OVER,
    RESIGNING,
    TO_MOVE,
    TO_THROW,
    VERSION,
    YOU,
    Match,
)
from .thinker import Thinker
from .views import BoardView, LevelView, OfferView, PipsView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.console import Console
    from .rules import Dice
    from .views import View

_VIEWS = (PipsView, BoardView, LevelView, OfferView)


class Backgammon(Cartridge):
    OVERLAY = OVERLAY
    VERSION = VERSION

    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        console.parts.files = PatchedFiles(console.parts.files, FRONT_BYTES)
        self.thinker = Thinker(self)
        self.announcer = Announcer(self.screen)

    # Keeping the game.

    def new_game(self) -> None:
        self.match = Match()
        self.view: View | None = None
        self.refusal = ""  # Why the last key was refused.
        self.replaced = b""  # The match that a set-up or a new start has ended, until your next move.
        self.showing_move = False  # The queued texts end with the machine's steps.
        self._reset()

    def save(self) -> bytes:
        return self.match.save()

    def restore(self, saved: bytes, version: int) -> None:
        self.match.restore(saved)
        self._reset()

    def save_moment(self, parked: bool) -> bytes:
        # With no RTC to follow the typing, a save would bring back steps that have since been taken back.
        if not (parked or self.console.parts.rtc):
            return b""
        steps, swapped = (self.entry.steps, self.entry.swapped) if self.entry else (b"", False)
        moment = bytes((ord(self.digit or " "), swapped, len(steps))) + steps
        if parked and self.view:
            moment += bytes((_VIEWS.index(type(self.view)),)) + self.view.state
        return moment

    def restore_moment(self, moment: bytes, version: int) -> None:
        if moment:
            end = 3 + moment[2]
            self.digit = chr(moment[0]).strip()
            if self.entry:
                self.entry.swapped = bool(moment[1])
                self.entry.set_steps(moment[3:end])
            if moment[end:]:
                self.view = _VIEWS[moment[end]](self, moment[end + 1 :])

    # The console's calls.

    @property
    def busy(self) -> bool:
        return not self.view and self.thinker.busy

    def takes_key(self, key: str) -> bool:
        return key == "CE" or not (self.busy or self.screen.frozen)

    def switch_on(self) -> None:
        self.screen.scroll("BACKGAMMON")
        self.ask()

    def key_down(self, key: str) -> None:
        thinker = self.thinker
        self.refusal = thinker.advice = ""
        if thinker.hinting:
            if key == "HINT":
                return
            thinker.forget()
        if self.busy or (
            self.screen.frozen and not self.match.typed_dice
        ):  # Dice may be waiting to be shown.
            self.sound.play(sound.BUZZ)
            return
        self.screen.skip()
        self.showing_move = False
        if self.screen.scrolling:  # Hurried on to a message, which must not be missed.
            return
        if self.view and key == "CE":
            self.view = None
        elif not (self.view.key_down(key) if self.view else self.play_key(key)):
            self.sound.play(sound.BUZZ)

    def key_held(self, key: str) -> None:
        if key == "LEVEL":
            if isinstance(self.view, LevelView) and not self.view.state[LevelView.PAGE]:
                self.view = None
            self.console.toggle_audio()

    def tick(self, passed_ms: int) -> bool:
        return not self.view and self.thinker.go_on()

    def work(self) -> bool:
        return self.thinker.think()

    def draw(self) -> None:
        self.screen.show(self.view.text() if self.view else self._resting_text())

    # What the keys, the views and the thinker do to the game.

    def changed(self, entry_too: bool = True) -> None:
        """The match has moved on. Nothing new is shown until it is saved, so no throw can be undone."""
        if entry_too:
            self._reset()
            if self.match.phase == OVER:
                self.announcer.end(self.match)
        self.console.save_soon(hold_display=True)

    def set_aside(self) -> None:
        """The match is about to be replaced, perhaps by a hurried key. RESTORE can bring it back."""
        if not self.replaced and (self.match.begun or self.match.decided):
            self.replaced = self.match.save()

    def refuse(self, reason: str) -> bool:
        self.refusal = reason
        self.announcer.say(reason, sound.BUZZ)
        return True

    def ask(self) -> None:
        """The machine's question, if it has one."""
        match = self.match
        if match.phase == RESIGNING:
            self.screen.scroll("I RESIGN", sound.MOVED)
        elif match.phase == DOUBLED and match.side == MACHINE:
            self.screen.scroll("I DOUBLE TO %d" % (2 * match.cube), sound.MOVED)

    def throw(self, throw: "Dice") -> None:
        match = self.match
        if match.phase == OPENING:
            self.announcer.opening(throw)
        match.take_throw(throw)
        if match.side == MACHINE:
            self.screen.flash(machine_throw(throw), GLIMPSE_MS)
        self.changed()

    def play(self, move: bytes) -> None:
        match = self.match
        if match.side == MACHINE:
            self.announcer.machine_move(record.turn(MACHINE, match.throw, match.board, move))
            self.showing_move = True
        else:
            self.replaced = b""
        match.play(move)
        self.changed()

    def offer(self, cubes: int) -> None:
        """To resign so many times the cube; or with 0, a double."""
        if cubes:
            self.thinker.weigh_resignation(cubes)
        else:
            self.match.double()
            self.changed()

    def show_entry(self, first: int = 0) -> None:
        assert self.entry
        turn = record.turn(YOU, self.match.throw, self.match.board, self.entry.steps)
        self.announcer.steps(turn, GLIMPSE_MS, first)

    def play_key(self, key: str) -> bool:
        """A key outside the views. False if it means nothing now."""
        match = self.match
        digit, self.digit = self.digit, ""
        if key in ("PIPS", "BOARD", "LEVEL"):
            self.view = (PipsView if key == "PIPS" else BoardView if key == "BOARD" else LevelView).open(self)
        elif key == "CE":
            self._clear(digit)
        elif key == "RESTORE":
            return self._take_back()
        elif match.phase == OVER:
            return key in ("ENTER", "ROLL") and self._next_game()
        elif match.phase in (DOUBLED, RESIGNING):
            return self._answer_key(key)
        elif key == "DOUBLE" and match.why_no_double(YOU):
            self.refuse(match.why_no_double(YOU))
        elif key in ("DOUBLE", "RESIGN", "HINT"):
            if match.phase == OPENING or match.side == MACHINE:
                return self.refuse("NOT NOW")
            if key == "HINT":
                self.thinker.find_hint()
            else:
                self.view = OfferView(self, bytes((key == "RESIGN",)))
        else:
            return self._move_key(self.entry, key, digit) if self.entry else self._throw_key(key, digit)
        return True

    def _reset(self) -> None:
        match = self.match
        self.digit = ""  # The first of a point's, or of a throw's.
        self.entry = (
            MoveEntry(match.board, match.throw) if (match.phase, match.side) == (TO_MOVE, YOU) else None
        )
        self.thinker.forget()

    def _clear(self, digit: str) -> None:
        """The digit, or else the last step, or else a typed throw."""
        if self.entry and not digit:
            if self.entry.steps:
                self.entry.set_steps(self.entry.steps[:-2])
            elif self.match.typed_dice:
                self.match.withdraw_throw()
                self.changed()

    def _take_back(self) -> bool:
        match = self.match
        if place := match.take_back_place():
            match.take_back(place)
        elif self.replaced:
            settings = match.level, match.typed_dice
            match.restore(self.replaced)
            match.level, match.typed_dice = settings
            self.replaced = b""
        else:
            return self.refuse("NO MOVE TO TAKE BACK")
        self.announcer.say("RESTORED")
        self.changed()
        return True

    def _next_game(self) -> bool:
        self.replaced = b""
        if self.match.decided:
            self.set_aside()
        self.match.next_game()
        if self.match.crawford and self.match.with_cube:
            self.announcer.say("CRAWFORD")
        self.changed()
        return True

    def _answer_key(self, key: str) -> bool:
        match = self.match
        if match.phase == RESIGNING and key in ("DOUBLE", "ENTER"):
            match.resign(MACHINE, 1)
        elif match.phase == RESIGNING and key == "RESIGN":
            match.play_on()
        elif key == "DOUBLE":
            match.take()
        elif key == "RESIGN":
            match.drop()
        elif key == "HINT" and match.phase == DOUBLED:
            self.thinker.find_hint()
            return True
        else:
            return self.refuse("TAKE OR DROP")
        self.changed()
        return True

    def _throw_key(self, key: str, digit: str) -> bool:
        match = self.match
        if key == "ENTER":
            return self._repeat()
        if match.typed_dice:
            if key not in ("1", "2", "3", "4", "5", "6"):
                return self.refuse("TYPE 1-6")
            if not digit:
                self.digit = key
            elif digit == key and match.phase == OPENING:
                self.refuse("THROW AGAIN")
            else:
                self.throw((int(digit), int(key)))
        elif key == "ROLL":
            throw = match.throw_dice(self.random)
            while match.phase == OPENING and throw[0] == throw[1]:
                self.announcer.opening(throw)
                throw = match.throw_dice(self.random)
            self.throw(throw)
        else:
            self.refuse("ROLL FIRST")
        return True

    def _move_key(self, entry: MoveEntry, key: str, digit: str) -> bool:
        if key == "ROLL":
            if entry.complete:
                self.show_entry()
            else:
                entry.swapped = not entry.swapped
        elif key != "ENTER" and not digit and not entry.complete and entry.may_go_on(int(key)):
            self.digit = key
        elif key != "ENTER" or digit:
            self.refusal = entry.step(int(digit if key == "ENTER" else digit + key))
            if self.refusal:
                return self.refuse(self.refusal)
            self.show_entry(0 if entry.complete else len(entry.steps) // 2 - 1)
        elif entry.complete:
            self.play(entry.steps)
        elif entry.forced:
            entry.set_steps(entry.forced)
            self.show_entry()
            self.play(entry.forced)
        elif entry.steps or not self._repeat():
            self.refuse("%d TO GO" % (len(entry.due) - len(entry.steps) // 2))
        return True

    def _repeat(self) -> bool:
        """The machine's move, if that was the last thing to happen."""
        turn = self.match.last_entry
        if record.kind_of(turn) >= record.GAME or record.side_of(turn) != MACHINE:
            return False
        self.screen.flash(machine_throw(record.throw_of(turn)), GLIMPSE_MS)
        self.announcer.machine_move(turn)
        self.showing_move = True
        return True

    def _resting_text(self) -> str:
        match, entry = self.match, self.entry
        if match.phase == TO_MOVE and not entry:
            return machine_throw(match.throw)
        if self.thinker.busy:
            return "THINKING" if match.side == YOU or self.thinker.hinting else "MY TURN"
        if entry:
            if entry.complete:
                return "ENTER?" if entry.due else throw_text(match.throw) + " NONE"
            dice = [str(die) for die in entry.dice_left]
            prompt = self.digit + "_" if self.digit else "ONLY" if entry.forced else "__"
            return left(("-" if len(dice) == 2 else "").join(dice), 4) + right(prompt, 4)
        if match.phase > TO_THROW:
            return (
                "TAKE %d?" % (2 * match.cube)
                if match.phase == DOUBLED
                else "AGAIN?"
                if match.phase == OVER
                else "ACCEPT?"
            )
        if not match.typed_dice:
            return "ROLL"
        if match.phase == OPENING:
            return "YOU%s ME_" % (self.digit or "_")
        return ("ME   " if match.side else "YOU  ") + (self.digit or "_") + "-_"


CARTRIDGE = Backgammon
