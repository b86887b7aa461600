"""The chooser: the cartridges, the settings and the self-test. It uses only the keys that lie in the
same place on every overlay."""

from micropython import const

from . import catalogue, heap, sound
from .cartridge import Program
from .screen import SYMBOLS
from .storage.settings import MAX_BRIGHTNESS, MAX_SCROLL_SPEED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .console import Console

# fmt: off
OVERLAY = (
    ("",), ("7",),    ("8",),    ("9",),    ("CE",),
    ("",), ("4",),    ("5",),    ("6",),    ("",),
    ("",), ("1",),    ("2",),    ("3",),    ("",),
    ("",), ("0",),    ("BACK",), ("NEXT",), ("ENTER",),
)
# fmt: on
_SETTINGS = "SETTINGS"
_SELF_TEST = "SELFTEST"
_PAUSE_MS = const(1200)  # On an entry, before it is told what the game is.


class Chooser(Program):
    OVERLAY = OVERLAY

    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        fixed = console.parts.encore
        names = [fixed] if fixed else catalogue.names()
        late = [] if fixed else [name for name in names if name in catalogue.LATECOMERS]
        self.entries = [name for name in names if name not in late] + [_SETTINGS, _SELF_TEST] + late
        self._in_slot = console.settings.cartridge
        self.index = self.entries.index(self._in_slot) if self._in_slot in self.entries else 0
        self._leaving = self._drawn = self._label = self._about = ""
        self._pause_left_ms = _PAUSE_MS

    def switch_on(self) -> None:
        self.screen.scroll("CHOOSE A GAME")

    def key_down(self, key: str) -> None:
        self.screen.skip()
        self._pause_left_ms = _PAUSE_MS
        if key == "ENTER":
            self._leaving = self.entries[self.index]
        elif key == "CE" and self._in_slot in self.entries:
            self._leaving = self._in_slot
        elif key == "BACK" and self.index == 0:  # As in 1.0, when that was the last entry.
            self.index = self.entries.index(_SELF_TEST)
        elif key in ("NEXT", "BACK"):
            self.index = (self.index + (1 if key == "NEXT" else -1)) % len(self.entries)
        elif key.isdigit() and 1 <= int(key) <= len(self.entries):
            self.index = int(key) - 1
        else:
            self.sound.play(sound.BUZZ)

    def key_up(self, key: str) -> None:
        # Not on the press: a restart with ENTER still down would open the chooser again.
        choice, self._leaving = self._leaving, ""
        if choice == _SETTINGS:
            self.console.run(SettingsMenu(self.console, self))
        elif choice == _SELF_TEST:
            from .diagnostics.selftest import SelfTest

            self.console.run(SelfTest(self.console))
        elif choice:
            self.console.insert(choice)

    def tick(self, passed_ms: int) -> bool:
        if self._pause_left_ms > 0 and not (self.screen.queued or self._leaving):
            self._pause_left_ms -= min(passed_ms, 100)
            if self._pause_left_ms <= 0:
                self._tell_about()
        return False

    def draw(self) -> None:
        entry = self.entries[self.index]
        if entry != self._drawn:
            self._drawn, self._label, self._about = entry, entry, ""
            if entry not in (_SETTINGS, _SELF_TEST):
                package = catalogue.package(entry)
                self._label, self._about = package.LABEL, getattr(package, "ABOUT", "").upper()
                if not hasattr(package, "cartridge"):
                    heap.unload(package.__name__)
        self.screen.show(self._label)

    def _tell_about(self) -> None:
        if self._about:
            self.screen.mention("".join([letter if letter in SYMBOLS else " " for letter in self._about]))


class SettingsMenu(Program):
    """A digit, NEXT or BACK sets the value; ENTER goes on; CE leaves everything as it was."""

    OVERLAY = OVERLAY
    _PAGES = (("BRIGHT", "brightness", MAX_BRIGHTNESS), ("SCROLL", "scroll_speed", MAX_SCROLL_SPEED))

    def __init__(self, console: "Console", chooser: Chooser) -> None:
        super().__init__(console)
        self._chooser = chooser
        self._page = 0
        self._before = (console.settings.brightness, console.settings.scroll_speed)

    def key_down(self, key: str) -> None:
        settings = self.console.settings
        _, name, highest = self._PAGES[self._page]
        if key == "CE":
            settings.brightness, settings.scroll_speed = self._before
            self.console.run(self._chooser)
        elif key == "ENTER" and self._page + 1 < len(self._PAGES):
            self._page += 1
        elif key == "ENTER":
            self.console.save_settings()
            self.console.run(self._chooser)
        else:
            step = {"NEXT": 1, "BACK": -1}.get(key)
            value = getattr(settings, name) + step if step else int(key or 0)
            if 1 <= value <= highest:
                setattr(settings, name, value)
            else:
                self.sound.play(sound.BUZZ)

    def draw(self) -> None:
        label, name, _ = self._PAGES[self._page]
        self.screen.show("%s %d" % (label, getattr(self.console.settings, name)))
