"""What runs the firmware. This one is CPython; host_sim/runtimes has the other two."""

from collections.abc import Callable

import machine

from ggm.firmware.console.console import Console
from ggm.firmware.console.parts import Parts
from ggm.firmware.console.supervisor import Supervisor
from ggm.firmware.drivers.chip import Chip

from .hardware import Hardware
from .models.pico import Pico, SoftReset, WatchdogReset


class Processor:
    """It reads `hardware.contacts()`, drives the buses and advances `hardware.clock`. The firmware's
    monitor calls (see console/parts.py) go to `note`, in order with the bus traffic."""

    def __init__(self, hardware: Hardware, seed: int | None, note: Callable[[str, str], None]) -> None:
        self.hardware = hardware
        self.seed = seed
        self.idle = False
        self.cartridge: str | None = None  # For the next start: the one named, then the last one noted.
        self._listener = note

    def power_on(self) -> None:
        raise NotImplementedError

    def run(self, until_us: int, or_idle: bool = False) -> None:
        """Runs until `hardware.clock.elapsed_us` reaches `until_us`, or with `or_idle` until `idle`."""
        raise NotImplementedError

    def power_off(self) -> None:
        """Abruptly. `hardware.memory` then has all that reached the flash."""

    def close(self) -> None:
        self.power_off()

    def note(self, kind: str, text: str) -> None:
        if kind in ("busy", "idle"):
            self.idle = kind == "idle"
        elif kind == "slot":
            self.cartridge = text
        self._listener(kind, text)


class CpythonProcessor(Processor):
    supervisor: Supervisor | None = None

    @property
    def console(self) -> Console | None:
        return self.supervisor.console if self.supervisor else None

    def power_on(self) -> None:
        self.pico = Pico(self.hardware)
        self.hardware.memory.flash.on_stall = self.hardware.clock.sleep_us
        self.supervisor, self.idle = None, False

    def run(self, until_us: int, or_idle: bool = False) -> None:
        machine.pico = self.pico
        clock = self.hardware.clock
        while clock.elapsed_us < until_us and not (or_idle and self.idle):
            supervisor = self.supervisor or self._start()
            before_us = clock.elapsed_us
            try:
                due_ms = supervisor.step()
            except (SoftReset, WatchdogReset) as reset:
                if isinstance(reset, SoftReset):
                    supervisor.stop()
                self.supervisor, self.idle = None, False
                continue
            # A Pico would poll all through this rest, but here no contact moves before `until_us`.
            if (due_ms or clock.elapsed_us == before_us) and not (or_idle and self.idle):
                clock.sleep_us(max(50, min(due_ms * 1000, until_us - clock.elapsed_us)))

    def _start(self) -> Supervisor:
        hardware = self.hardware
        chip = Chip("RP2040", hardware.clock)
        chip.start_watchdog()
        parts = Parts(
            lambda: hardware.board, chip, hardware.clock, hardware.memory.files(), self.seed, self.note
        )
        self.supervisor = Supervisor(parts, self.cartridge)
        return self.supervisor
