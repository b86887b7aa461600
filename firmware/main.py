"""The Pico's entry point: /main.py calls `main()`."""

# ruff: noqa: E402

import json
import sys

AS_SOURCE = True  # The build makes it False.
if AS_SOURCE:
    if sys.platform == "rp2":  # Before any import of ours, which would fail in a less helpful way.
        from machine import Pin, Timer  # type: ignore[attr-defined]

        Timer(period=150, callback=lambda _, led=Pin("LED", Pin.OUT): led.toggle())  # noqa: B008
        raise ImportError(
            "this is the Great Game Machine's source, which a Pico cannot run. Delete it from the Pico. On "
            "your computer, run `ggm flash --board NAME`; or run `ggm bundle --board NAME` and copy the "
            "folder that it writes. See docs/flashing.md"
        )

from .console import heap
from .drivers.chip import Chip
from .drivers.clock import Clock
from .drivers.files import Files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .console.parts import Monitor

BOARD_FILE = "/ggm/board.json"


def _read_board() -> "dict[str, Any]":
    try:
        with open(BOARD_FILE) as file:  # A closed file holds 1 KB for as long as anything names it.
            board: dict[str, Any] = json.load(file)
    except (OSError, ValueError):
        raise OSError(BOARD_FILE + " is missing or damaged: run ggm flash, or install the bundle again")
    return board


def main(cartridge: str | None = None, seed: int | None = None, monitor: "Monitor | None" = None) -> None:
    """Runs until Ctrl-C."""
    heap.keep_compact()
    from .console.console import POLL_MS
    from .console.parts import Parts
    from .console.supervisor import Supervisor

    clock = Clock()
    chip = Chip(sys.implementation._machine, clock)
    supervisor = None
    try:
        chip.start_watchdog()
        supervisor = Supervisor(Parts(_read_board, chip, clock, Files(), seed, monitor), cartridge)
        while True:
            due = supervisor.step()
            if due:
                clock.sleep_ms(min(due, POLL_MS))
    finally:
        chip.stop_watchdog()
        if supervisor:
            supervisor.stop()
