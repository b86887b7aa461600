"""The main loop's one step: switch, keys, the running program, display, sound and saving."""

import errno
import os

from micropython import const

from .. import paging
from ..drivers.clock import TICKS_MASK, ticks_diff
from ..drivers.switch import MEM, OFF, ON
from . import catalogue, heap, keypad, sound
from .cartridge import Program
from .random import Random
from .screen import Screen
from .storage.keeper import Keeper
from .storage.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .cartridge import Cartridge
    from .diagnostics.distress import Distress
    from .parts import Parts

POLL_MS = const(4)
_LONGEST_REST_MS = const(100)
_LONGEST_WORK_MS = const(80)  # With the slices that run over, still ten ticks a second.
_HELD_REST_MS = const(50)
_LIGHT_WORK_MS = const(6)
_SLICE_MS = const(14)  # While a key is down each slice takes a tick, and leaves no garbage.
# In bytes, and guessed: to ask MicroPython would take 4 ms.
_GARBAGE_OF_WORK = const(4000)
_GARBAGE_WHILE_SLICING = const(100)
_MOST_GARBAGE = const(8000)
_DOZE_MS = const(50)
_MOMENT_MS = const(500)
_NOTICE_MS = const(1200)


class Console:
    @paging.at_start
    def __init__(self, parts: "Parts", cartridge: str | None = None) -> None:
        """`cartridge` goes into the slot, in place of the one that the settings name."""
        self.parts = parts
        self.clock = parts.clock
        self.encore = bool(parts.encore)
        self.settings = Settings(parts.files)
        self.sound = sound.Sound(parts.piezo)
        self.screen = Screen(parts, self.settings, self.sound)
        self.random = Random(os.urandom(32) if parts.seed is None else str(parts.seed).encode())
        self.keypad = keypad.Keypad(parts.matrix, self._key_event)
        self.program = Program(self)
        self.cartridge: Cartridge | None = None
        self.notices: list[str] = []  # Scrolled at the next switching on.
        self.force_chooser = False
        self.progressed = False  # A player has changed the game, and it was saved.
        self.unsaved = False
        self._keeper: Keeper | None = None
        self._distress: Distress | None = None
        self._position = -1
        self._readers = parts.matrix.readers + parts.switch.readers
        self._garbage = 0
        self._work_since = self._work_ms = 0  # For so long only a contact needs attending to.
        self._ticked = self._moment_saved = self._idle_since = self.clock.ms()
        self._busy: bool | None = None
        self._pressed = self._flash_failed = self._display_seen = False
        if self.settings.save_file.damaged:
            self.notices.append("SETTINGS WERE DAMAGED")
        self._set_slot(parts.encore or cartridge or self.settings.cartridge)

    def step(self) -> int:
        """Returns the milliseconds for which nothing is due, unless a key or the switch moves."""
        # Keep small whatever runs on every pass. MicroPython puts a frame of over 11 words on the heap,
        # and finding room there takes 0.4 ms once an engine is loaded.
        now = self.clock.ms()
        if (now - self._work_since) & TICKS_MASK < self._work_ms:
            for read in self._readers:
                if not read():
                    break
            else:
                if self.program.work() and self.program.work():  # Still shorter than a collection.
                    return 0
            self._work_ms = 0
        return self._attend(now)

    def _attend(self, now: int) -> int:
        slicing, self._work_ms = self._work_ms, 0
        switch = self.parts.switch
        if switch.poll(now) != self._position and not self.program.OWNS_SWITCH:
            self._move_switch(switch.position)
            if self._position == ON:
                self._switch_on()
            return 0
        if self._position != ON:
            self._report(switch.moving, now)
            self.parts.chip.doze(POLL_MS if switch.moving else _DOZE_MS)
            return 0
        working = False
        changing = self.keypad.poll(now) or switch.moving
        if changing and self.keypad.closing and ticks_diff(now, self._work_since) < _LONGEST_REST_MS:
            return keypad.PRESS_MS  # What is due on the display would only delay the answer.
        if not changing:  # No slice of work may delay a contact's debouncing, or the answer to it.
            if self._garbage >= _MOST_GARBAGE and self._display_seen:  # The first letter comes first.
                self._garbage = 0
                if heap.collect():
                    return 0
            passed, self._ticked = ticks_diff(now, self._ticked), now
            working = self.program.tick(passed)
        self._work_since = self.clock.ms()
        if slicing:
            self._garbage += _GARBAGE_WHILE_SLICING
        elif ticks_diff(self._work_since, now) > (_SLICE_MS if self.keypad.touched else _LIGHT_WORK_MS):
            self._garbage += _GARBAGE_OF_WORK
            if not changing and self.keypad.poll(self._work_since):  # It has waited long enough.
                return 0
        due = self._show_and_save(self._work_since, changing)
        if working and not self.keypad.touched:
            self._work_ms = min(due, _LONGEST_WORK_MS)
        return 0 if working else due

    def _show_and_save(self, now: int, changing: bool) -> int:
        due = min(self.screen.update(now), self.sound.update(now), _LONGEST_REST_MS)
        if not self._display_seen:
            due = min(due, self._signal_missing_display(now))
        touched = self.keypad.touched
        if self.unsaved and not (touched or self.sound.playing):
            self._save()
            self._garbage += _GARBAGE_OF_WORK // 2
            due = 0
        elif self.parts.rtc and not 0 <= ticks_diff(now, self._moment_saved) < _MOMENT_MS:
            self._save_moment(now)
        if self.screen.frozen and touched:  # Nothing goes on until the key is let go.
            self._report(changing or self.sound.playing, now)
        else:
            busy = self.program.busy or self.screen.busy or self.sound.playing
            self._report(changing or busy or not due, now)
        if changing or touched:
            due = min(due, keypad.PRESS_MS if changing else _HELD_REST_MS)
        return due

    @property
    def game_is_kept(self) -> bool:
        """False while the flash lacks the game: the last save failed, or newer firmware's is in its place."""
        return not self._keeper or self._keeper.kept

    def save_soon(self, hold_display: bool = False) -> None:
        """Saves when no key is down and no tune plays. Keys do this by themselves.

        With `hold_display` nothing new is shown until then, so pulling the plug cannot undo what was seen.
        """
        self.unsaved = True
        self.screen.frozen = self.screen.frozen or hold_display

    def held_ms(self, key: str) -> int:
        """How long a key has been down; 0 if it is up."""
        for number, legends in enumerate(self.program.OVERLAY):
            if legends[0] == key:
                return self.keypad.held_ms(number)
        return 0

    def takes_key(self, number: int) -> bool:
        """Whether the running program would heed a press of this key now."""
        overlay = self.program.OVERLAY
        return bool(overlay) and not self.screen.scrolling and self.program.takes_key(overlay[number][0])

    def is_down(self, number: int) -> bool:
        """As far as the console has noticed."""
        return self.keypad.is_closed(number)

    def toggle_audio(self) -> None:
        self.sound.enabled = not self.sound.enabled
        self.sound.interrupt(sound.KEY, self.clock.ms())
        self.screen.cover("A-ON" if self.sound.enabled else "A-OFF", _NOTICE_MS)
        self.save_soon()

    def run(self, program: Program) -> None:
        self.program = program
        self.keypad.restart()
        program.switch_on()
        program.draw()

    def open_chooser(self) -> None:
        from .chooser import Chooser

        self.sound.enabled = True
        self.run(Chooser(self))

    def insert(self, name: str) -> None:
        """Puts a cartridge into the slot and starts it."""
        before = self.settings.cartridge
        saved = self._set_slot(name)
        if self.cartridge and name != before:
            if saved:
                self.parts.chip.restart()  # MicroPython cannot free an imported module's native code.
            self._set_slot(before)
            self.screen.scroll("UNPLUG TO CHANGE THE GAME")
        elif saved and self.game_is_kept and heap.is_tight():
            self.parts.chip.restart()  # Frees what the chooser has taken.
        catalogue.load(self.settings.cartridge)  # As in `_switch_on`.
        self._start_cartridge()

    @paging.at_start
    def save_settings(self) -> bool:
        try:
            self.settings.save()
        except OSError as error:
            self._flash_error(error)
            return False
        return not self.settings.save_file.newer

    @paging.at_start
    def _set_slot(self, name: str) -> bool:
        self.settings.cartridge = name if name in catalogue.names() else ""
        if not self.settings.cartridge:
            return False
        self.parts.monitor("slot", name)
        return self.save_settings()

    @paging.at_start
    def _move_switch(self, position: int) -> None:
        was_playing = self.program is self.cartridge
        self._position = position
        self.program = Program(self)
        self.sound.interrupt((), self.clock.ms())
        if position == ON:
            return
        self.screen.darken()
        self._stop_distress()
        self.unsaved = self.screen.frozen = False
        try:
            if position == OFF and self.settings.cartridge:
                self._load_cartridge().discard()
            elif position == MEM and was_playing and self._keeper:
                self._keeper.save(parked=True)
        except OSError as error:
            self._flash_error(error)

    def _switch_on(self) -> None:
        self._flash_failed = False
        if self.settings.save_file.newer:
            self.notices.append("SETTINGS ARE FROM NEWER FIRMWARE")
        self.keypad.restart()
        self._scroll_notices()
        if self.force_chooser or self.keypad.is_closed(keypad.ENTER) or not self.settings.cartridge:
            self.force_chooser = False
            self.open_chooser()
        else:
            catalogue.load(self.settings.cartridge)  # From here, where more stack is left for its imports.
            self._start_cartridge()
        self._ticked, self._garbage = self.clock.ms(), _MOST_GARBAGE

    def _scroll_notices(self) -> None:
        while self.notices:
            self.screen.scroll(self.notices.pop(0))

    def _load_cartridge(self) -> Keeper:
        if not self._keeper:
            name = self.settings.cartridge
            cartridge: Cartridge = catalogue.load(name)(self)
            self._keeper = Keeper(name, cartridge, self.parts.files, self.parts.rtc)
            self.cartridge = cartridge
        return self._keeper

    @paging.at_start
    def _start_cartridge(self) -> None:
        cold = self.cartridge is None
        keeper = self._load_cartridge()
        game = keeper.resume()
        if keeper.save_file.newer:
            self.notices.append("SAVE IS FROM NEWER FIRMWARE - THIS GAME WILL NOT BE KEPT")
        elif keeper.save_file.damaged:
            outcome = "LAST GOOD ONE LOADED" if game else "NEW GAME"
            self.notices.append("SAVE DAMAGED - " + outcome)
            self.save_soon()
        if cold and game:
            self.random.stir(game)  # Or a given seed would deal the same cards again after each cut.
        self._scroll_notices()
        self.run(keeper.cartridge)
        paging.end_start()

    def _key_event(self, event: int, number: int) -> bool:
        program = self.program
        if event == keypad.DOWN:
            if self.screen.scrolling:
                if number == keypad.CE:
                    self.screen.cut_scroll()
                return False
            now = self.clock.ms()
            self.sound.interrupt(sound.KEY, now)
            self._stir(now)
            self._pressed = True
            program.key_down(program.OVERLAY[number][0])
        elif event == keypad.HELD:
            program.key_held(program.OVERLAY[number][0])
        else:
            program.key_up(program.OVERLAY[number][0])
        self.program.draw()
        self.save_soon()
        return program is self.program

    def _stir(self, now: int) -> None:
        if self.parts.seed is None:
            self.random.stir(str(now).encode())
        else:
            # With a seed only whole seconds of waiting count, so a run repeats on any board and runtime.
            waited = (ticks_diff(now, self._idle_since) + 250) // 1000
            if waited:
                self.random.stir(str(waited).encode())

    def _save(self) -> None:
        self.unsaved = self.screen.frozen = False
        if self._keeper and self.program is self.cartridge:
            try:
                self.progressed |= self._keeper.save() and self._pressed
                self._flash_failed = False
            except OSError as error:
                self._flash_error(error)
            self._save_moment(self.clock.ms())

    def _save_moment(self, now: int) -> None:
        self._moment_saved = now
        if self._keeper and self.program is self.cartridge and not (self.unsaved or self._flash_failed):
            self._keeper.save_moment()

    def _flash_error(self, error: OSError) -> None:
        if not self._flash_failed:
            self._flash_failed = True
            full = error.errno == getattr(errno, "ENOSPC", 28)
            self.notices.append("CANNOT SAVE - FLASH " + ("FULL" if full else "FAULT"))
            if self._position == ON:
                self._scroll_notices()

    def _signal_missing_display(self, now: int) -> int:
        """Until a display has answered once. Returns the milliseconds until the next change."""
        if self.screen.answers:
            self._stop_distress()
            self._display_seen = True
            return _LONGEST_REST_MS
        if not self._distress:
            from .diagnostics.distress import Distress

            self._distress = Distress(self.parts, now)
        return self._distress.update(now)

    def _stop_distress(self) -> None:
        if self._distress:
            self._distress.stop()
            self._distress = None

    def _report(self, busy: bool, now: int) -> None:
        if busy and not self.keypad.changing:
            self._idle_since = now
        if busy != self._busy:
            self._busy = busy
            self.parts.monitor("busy" if busy else "idle", "")
