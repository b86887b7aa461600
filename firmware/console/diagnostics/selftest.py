"""The self-test: a menu of six checks, worked like the chooser. See docs/flashing.md."""

from micropython import const

from ...drivers.matrix import KEYS
from ...drivers.segments import CELLS
from ...drivers.switch import MEM, OFF, ON
from .. import chooser, sound
from ..cartridge import Program
from ..screen import SYMBOLS, right
from . import checks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..cartridge import Overlay
    from ..console import Console

_NAME_MS = const(400)
_PATTERN_MS = const(700)
_LONG_MS = const(1500)
_TONE_MS = const(500)
_PRESSES_TO_GIVE_UP = const(3)
_POSITIONS = ("ON", "MEM", "OFF")


class _Page(Program):
    """While the switch is away from ON a page shows its position and takes no keys, so that the self-test
    cannot be left with the switch at OFF."""

    OVERLAY: "Overlay" = chooser.OVERLAY
    OWNS_SWITCH = True

    def __init__(self, menu: "SelfTest") -> None:
        super().__init__(menu.console)
        self.menu = menu

    @property
    def at_on(self) -> bool:
        switch = self.console.parts.switch
        return switch.position == ON and not switch.moving

    def tick(self, passed_ms: int) -> bool:
        self.menu.follow_switch()
        return False

    def key_down(self, key: str) -> None:
        if self.at_on:
            self.press(key)
        else:
            self.sound.play(sound.BUZZ)

    def press(self, key: str) -> None:
        pass


class SelfTest(_Page):
    def __init__(self, console: "Console") -> None:
        self.console = console
        super().__init__(self)
        self.slot = console.settings.cartridge
        self._index = 0
        self._position = ON

    def press(self, key: str) -> None:
        self.screen.skip()
        if key == "CE":
            self.console.open_chooser()
        elif key == "ENTER":
            self.console.run(_CHECKS[self._index][1](self))
        elif key in ("NEXT", "BACK"):
            self._index = (self._index + (1 if key == "NEXT" else -1)) % len(_CHECKS)
        elif key.isdigit() and 1 <= int(key) <= len(_CHECKS):
            self._index = int(key) - 1
        else:
            self.sound.play(sound.BUZZ)

    def draw(self) -> None:
        self.screen.show(_CHECKS[self._index][0])

    def finish(self, verdict: str = "", passed: bool = True) -> None:
        """Back to the menu, at the next check."""
        if verdict and len(verdict) <= CELLS:
            self.screen.flash(verdict, _LONG_MS, 0, sound.MOVED if passed else sound.BUZZ)
        elif verdict:
            self.screen.scroll(verdict, sound.MOVED if passed else sound.BUZZ)
        self._index = (self._index + 1) % len(_CHECKS)
        self.console.run(self)

    def follow_switch(self) -> None:
        console = self.console
        position = console.parts.switch.position
        if position == self._position:
            return
        if OFF in (position, self._position):
            # A start with the switch at OFF discards the game in the slot, and the plug may be pulled now.
            console.settings.cartridge = "" if position == OFF else self.slot
            console.parts.monitor("slot", console.settings.cartridge)
            console.save_settings()
        self._position = position
        if position == ON:
            self.screen.uncover()
        else:
            self.screen.cover("AT " + _POSITIONS[position])


class _Show(_Page):
    """Goes through `steps` by itself: cells, points, milliseconds, hertz. Any key ends it."""

    steps: "list[tuple[str | Sequence[int], int, int, int]]"

    @property
    def busy(self) -> bool:
        return True

    def switch_on(self) -> None:
        self._shown_ms = 0
        if self.steps[0][3]:
            self.sound.play((self.steps[0][3], self.steps[0][2]))

    def tick(self, passed_ms: int) -> bool:
        self._shown_ms += passed_ms
        if self._shown_ms >= self.steps[0][2] and not self.sound.playing:
            self.steps.pop(0)
            if self.steps:
                self.switch_on()
                self.draw()
            else:
                self.menu.finish()
        return super().tick(passed_ms)

    def press(self, key: str) -> None:
        self.menu.finish()

    def draw(self) -> None:
        self.screen.show(self.steps[0][0], self.steps[0][1])


class _Segments(_Show):
    def __init__(self, menu: SelfTest) -> None:
        super().__init__(menu)
        self.steps = [(checks.ALL_SEGMENTS, 0, _LONG_MS, 0), (checks.DIGIT_ORDER, 0, _LONG_MS, 0)]
        for name, cells in checks.segment_patterns(self.console.parts.board["display"]):
            self.steps += [("SEG " + name, 0, _NAME_MS, 0), (cells, 0, _PATTERN_MS, 0)]
        self.steps += [("POINT %d" % (cell + 1), 1 << cell, _NAME_MS, 0) for cell in range(CELLS)]


class _Piezo(_Show):
    def __init__(self, menu: SelfTest) -> None:
        super().__init__(menu)
        self.steps = [(right("%d HZ" % hertz), 0, _TONE_MS, hertz) for hertz in checks.SCALE]


class _Keys(_Page):
    """Names each key as the overlay in the slot does. It ends when all have been pressed, or one key three
    times running, which works whichever keys are dead."""

    OVERLAY = tuple((str(key),) for key in range(KEYS))

    def __init__(self, menu: SelfTest) -> None:
        super().__init__(menu)
        self._names = [
            "".join(char if char in SYMBOLS else "?" for char in name) for name in checks.key_names(menu.slot)
        ]
        self._missing = list(range(KEYS))
        self._last = -1
        self._presses = 0

    def switch_on(self) -> None:
        self.screen.scroll("PRESS EACH KEY - ONE KEY 3 TIMES ENDS")

    def press(self, key: str) -> None:
        number = int(key)
        self._presses = self._presses + 1 if number == self._last else 1
        self._last = number
        if number in self._missing:
            self._missing.remove(number)

    def key_up(self, key: str) -> None:
        if not self._missing:
            self.menu.finish("KEYS OK")
        elif self._presses >= _PRESSES_TO_GIVE_UP:
            self.menu.finish("MISSING " + " - ".join(self._faults()), False)

    def draw(self) -> None:
        self.screen.show(self._names[self._last][:CELLS] if self._presses else "%d KEYS" % KEYS)

    def _faults(self) -> list[str]:
        """Whole rows and columns, then the other keys."""
        lines = checks.key_lines(self.console.parts.board["keys"])
        dead = [line for line in lines if all(key in self._missing for key in line[2])]
        single = [key for key in self._missing if not any(key in line[2] for line in dead)]
        return [line[0].upper() for line in dead] + [self._names[key] for key in single]


class _Switch(_Page):
    """Asks for each position that the board has. Any key gives up."""

    def __init__(self, menu: SelfTest) -> None:
        super().__init__(menu)
        wiring = self.console.parts.board.get("switch") or {}
        self._wanted = [position for position in (MEM, OFF) if _POSITIONS[position].lower() in wiring]
        self._missing = list(self._wanted)
        self._first = -1

    def tick(self, passed_ms: int) -> bool:
        position = self.console.parts.switch.position
        if position in self._missing:
            self._first = position if self._first < 0 else self._first
            self._missing.remove(position)
            self.draw()
        super().tick(passed_ms)
        if not self._wanted:
            self.menu.finish("NONE")
        elif self.at_on and not self._missing:
            swapped = self._first != self._wanted[0]
            self.menu.finish("OFF CAME BEFORE MEM - WIRES SWAPPED?" if swapped else "SW OK", not swapped)
        return False

    def press(self, key: str) -> None:
        self.menu.finish("MISSING " + " - ".join(_POSITIONS[position] for position in self._missing), False)

    def draw(self) -> None:
        self.screen.show("TO " + _POSITIONS[self._missing[0] if self._missing else ON])


class _Rtc(_Page):
    def switch_on(self) -> None:
        rtc = self.console.parts.rtc
        verdict = checks.check_rtc(rtc) if rtc else ""
        self.menu.finish("RTC " + verdict if rtc else "NONE", verdict in ("", checks.OK))


class _Flash(_Page):
    def switch_on(self) -> None:
        verdict = checks.check_flash(self.console.parts.files)
        self.menu.finish("FLASH " + verdict, verdict == checks.OK)


_CHECKS = (
    ("SEGMENTS", _Segments),
    ("KEYS", _Keys),
    ("PIEZO", _Piezo),
    ("SWITCH", _Switch),
    ("RTC", _Rtc),
    ("FLASH", _Flash),
)
