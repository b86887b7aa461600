"""The key matrix: four rows by five columns, with no diodes."""

from machine import Pin
from micropython import const

from .. import paging

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .clock import Clock

KEYS = const(20)
_SETTLE_US = const(20)


class Matrix:
    @paging.at_start
    def __init__(self, wiring: "dict[str, Any]", clock: "Clock") -> None:
        # Open drain, so that two keys in one column never short a high row to a low one.
        self._rows = [Pin(pin, Pin.OPEN_DRAIN, value=0) for pin in wiring["rows"]]
        self._columns = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in wiring["columns"]]
        self.readers = [column.value for column in self._columns]  # All give 1 while no key is down.
        self._order = wiring["order"]
        self._clock = clock
        clock.sleep_us(_SETTLE_US)

    def scan(self) -> int:
        """Bit n is set while key n is closed, counting from the top left, row by row."""
        for read in self.readers:  # All rows rest low, so five reads tell that nothing is pressed.
            if not read():
                return self._scan_rows()
        return 0

    def _scan_rows(self) -> int:
        closed = crossing = 0
        self._drive_rows(1)
        for row in self._rows:
            row.value(0)
            self._clock.sleep_us(_SETTLE_US)
            for column in self._columns:
                if not column.value():
                    closed |= 1 << self._order[crossing]
                crossing += 1
            row.value(1)
        self._drive_rows(0)
        self._clock.sleep_us(_SETTLE_US)
        return closed

    def _drive_rows(self, level: int) -> None:
        for row in self._rows:
            row.value(level)
