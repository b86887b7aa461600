"""Turns scans of the matrix into presses, holds and releases."""

from micropython import const

from ..drivers.clock import ticks_diff
from ..drivers.matrix import KEYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..drivers.matrix import Matrix

CE = const(4)
ENTER = const(19)
HOLD_MS = const(500)
DEBOUNCE_MS = const(10)  # For so long a contact must stay open, which is what makes a bouncing key one press.
PRESS_MS = const(4)  # And closed, which only has to outlast a spike.

DOWN = const(0)
HELD = const(1)
UP = const(2)


class Keypad:
    """`report(event, key)` returns False to drop a press, and its hold and release with it."""

    def __init__(self, matrix: "Matrix", report: "Callable[[int, int], bool]") -> None:
        self._matrix = matrix
        self._report = report
        self._reading = self._since = self._now = 0
        self._steady = self._accepted = self._held = 0
        self._pressed_at = [0] * KEYS

    @property
    def touched(self) -> bool:
        return bool(self._reading or self._steady)

    @property
    def changing(self) -> bool:
        return self._reading != self._steady

    @property
    def closing(self) -> bool:
        """A press is being debounced, and no release with it."""
        return self._reading > self._steady and self._reading & self._steady == self._steady

    def restart(self) -> None:
        """Ignores the keys that are down now."""
        self._reading = self._steady = self._matrix.scan()
        self._accepted = self._held = 0

    def is_closed(self, key: int) -> bool:
        return bool(self._steady >> key & 1)

    def held_ms(self, key: int) -> int:
        """How long an accepted key has been down; 0 if it is up."""
        return max(1, ticks_diff(self._now, self._pressed_at[key])) if self._accepted >> key & 1 else 0

    def poll(self, now: int) -> bool:
        """True while a key is being debounced, and when one has just been reported."""
        self._now = now
        reading = self._matrix.scan()
        but_one = reading & reading - 1
        if but_one & but_one - 1:  # Three keys can fake a fourth, so only releases are believed.
            reading &= self._steady
        if reading != self._reading:
            self._reading, self._since = reading, now
        elif reading != self._steady and ticks_diff(now, self._since) >= (
            PRESS_MS if self.closing else DEBOUNCE_MS
        ):
            self._change(reading, now)
            return True
        waiting, key = self._accepted & ~self._held & reading, 0
        while waiting:
            if waiting & 1 and ticks_diff(now, self._pressed_at[key]) >= HOLD_MS:
                self._held |= 1 << key
                self._report(HELD, key)
            waiting, key = waiting >> 1, key + 1
        return reading != self._steady

    def _change(self, reading: int, now: int) -> None:
        released, pressed = self._accepted & ~reading, reading & ~self._steady
        self._steady = reading
        self._accepted &= reading
        self._held &= reading
        for key in range(KEYS if released else 0):
            if released >> key & 1:
                self._report(UP, key)
        for key in range(KEYS if pressed else 0):
            if pressed >> key & 1:
                self._pressed_at[key] = now
                if self._report(DOWN, key):
                    self._accepted |= 1 << key
