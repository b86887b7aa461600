"""Runs the console, and gets it going again after a crash or a hang."""

import micropython
from micropython import const

from .. import paging
from .console import Console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .parts import Parts

# The chip's backup word holds this mark and the number of crashes in a row for as long as the console
# runs. Power-up and every orderly end clear it, so a start that finds it follows a crash or a hang.
_MARK = const(0x1661D000)
_COUNT = const(0x0F)
_LOGGED = const(0x10)

_GIVE_UP = const(7)  # Crashes in a row. storage/recovery.py has what is tried before.


class Supervisor:
    @paging.at_start
    def __init__(self, parts: "Parts", cartridge: str | None = None) -> None:
        self._parts = parts
        self._cartridge = cartridge
        self.console: Console | None = None
        word = parts.chip.recall()
        crashed = word & ~(_COUNT | _LOGGED) == _MARK
        self._crashes = min((word & _COUNT) + 1, _COUNT) if crashed else 0
        self._hung = crashed and not word & _LOGGED
        self._restarting = False
        parts.chip.remember(_MARK | self._crashes)

    def step(self) -> int:
        """Returns the milliseconds for which nothing is due, unless a key or the switch moves."""
        self._parts.chip.feed_watchdog()
        due = self._guarded_step()
        if self._crashes and self.console and self.console.progressed:
            self._crashes = 0
            self._parts.chip.remember(_MARK)
        return due

    @micropython.native  # Keeps its frame off the heap: see `Console.step`.
    def _guarded_step(self) -> int:
        try:
            return (self.console or self._start()).step()
        except Exception as error:
            self._crash(error)
            raise error

    def stop(self) -> None:
        """Leaves the board safe for the REPL or a restart: no watchdog, no sound, nothing lit."""
        parts = self._parts
        parts.chip.stop_watchdog()
        if not self._restarting:
            parts.chip.remember(0)
        parts.piezo.tone(0)
        try:
            parts.display.darken()
        except OSError:
            return

    def _start(self) -> Console:
        console = self.console = Console(self._parts, self._cartridge)
        if self._crashes:
            from .storage import recovery

            recovery.after_restart(console, self._crashes, self._hung)
        return console

    def _crash(self, error: Exception) -> None:
        """Restarts, unless that has not helped: then the traceback goes on to the REPL."""
        parts = self._parts
        self.console = None  # Frees its memory, which may be what ran out.
        self.stop()
        try:
            from .storage import recovery

            report = recovery.describe(error)
            recovery.log(parts.files, report)
            logged = _LOGGED
        except MemoryError:  # The next start has room to note it.
            report, logged = "MemoryError", 0
        parts.monitor("crash", report)
        if self._crashes < _GIVE_UP:
            self._restarting = True
            parts.chip.remember(_MARK | logged | self._crashes)
            parts.chip.restart()
