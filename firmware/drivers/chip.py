"""The Pico itself: watchdog, a word that outlives a reset, sleep and the LED."""

import machine
from machine import Pin
from micropython import const

from .. import paging

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .clock import Clock

_WATCHDOG_MS = const(8000)
_WATCHDOG_CLEAR_ALIAS = const(0x3000)
_WATCHDOG_SCRATCH = const(0x0C)
_USB_FRAME = const(0x50110048)  # SOF_RD, alike on both chips.
_DOZES_A_LOOK = const(4)
_AWAKE_MS = const(3000)  # After the start, and after a computer's last frame.


class Chip:
    @paging.at_start
    def __init__(self, processor: str, clock: "Clock") -> None:
        """`processor` is MicroPython's description of the machine."""
        self._clock = clock
        self._registers = 0x400D8000 if "RP2350" in processor else 0x40058000
        self._backup = machine.mem_backup() if hasattr(machine, "mem_backup") else None
        self._frame = self._dozes = 0
        self._awake_ms = _AWAKE_MS

    def start_watchdog(self) -> None:
        self.feed_watchdog = machine.WDT(timeout=_WATCHDOG_MS).feed

    def stop_watchdog(self) -> None:
        """MicroPython has no call for this, and a running watchdog would reset the board under mpremote."""
        machine.mem32[self._registers + _WATCHDOG_CLEAR_ALIAS] = 1 << 30

    def recall(self) -> int:
        """What `remember` was last given; 0 after power-up."""
        if self._backup is None:  # Before MicroPython 1.29: the same register, by its address.
            return machine.mem32[self._registers + _WATCHDOG_SCRATCH]
        return self._backup[0]

    def remember(self, word: int) -> None:
        if self._backup is None:
            machine.mem32[self._registers + _WATCHDOG_SCRATCH] = word
        else:
            self._backup[0] = word

    def restart(self) -> None:
        machine.soft_reset()

    def led(self, lit: bool) -> None:
        Pin("LED", Pin.OUT).value(lit)

    def doze(self, milliseconds: int) -> None:
        """Light sleep, unless a computer is on the cable: it stops the USB clock, and the Pico would not be
        found. A computer is known by the frames it sends. Its power could be a charger's, and to sense
        that a Pico W must start its radio."""
        self._dozes = (self._dozes + 1) % _DOZES_A_LOOK
        if not self._dozes:
            self._clock.sleep_us(1000)  # One frame's time with the USB clock running.
        frame = machine.mem32[_USB_FRAME]
        if frame != self._frame:
            self._frame, self._awake_ms = frame, _AWAKE_MS
        if self._awake_ms > 0:
            self._awake_ms -= milliseconds
            self._clock.sleep_ms(milliseconds)
        else:
            machine.lightsleep(milliseconds)
