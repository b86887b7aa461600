"""A machine on the emulated chip, and someone at its keypad with a stopwatch."""

import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from ggm.boards.reader import Board
from ggm.firmware.console import catalogue, sound
from ggm.firmware.console.storage import keeper
from ggm.firmware.console.storage.patches import PatchedFiles
from ggm.firmware.console.storage.savefile import SaveFile
from ggm.firmware.drivers.matrix import KEYS
from ggm.host_sim.legends import cartridge_keys
from ggm.host_sim.runtimes import RuntimeFault
from ggm.host_sim.runtimes.emulated_processor import EmulatedProcessor
from ggm.host_sim.runtimes.emulator import PICO_W_HEAP_KB
from ggm.host_sim.simulator import KEY_GAP_MS, TAP_MS, Event, Simulator

from . import Options

_PATIENCE_MS = 60_000
_MOST_HURRYING = 30


def cartridges(options: Options) -> list[str]:
    """Those to measure. There are none on another runtime, where these sections mean nothing."""
    return options.cartridges if options.runtime in (None, "rp2040") else []


def is_beep(event: Event) -> bool:
    return bool(event.get("tone") == sound.KEY[0])


def is_display(event: Event) -> bool:
    return "scroll" in event or "show" in event


@dataclass(frozen=True)
class Pause:
    """A stretch in which the firmware did not look at the keys."""

    ms: float
    saving: bool


class Player(Simulator):
    """Power is applied in the first `run`. The heap is a Pico W's. A crash ends the benchmark."""

    def __init__(self, cartridge: str, board: Board | None = None, seed: int = 1) -> None:
        self.chance = random.Random(seed)
        self.events: list[Event] = []
        self.pauses: list[Pause] = []
        self.beeps_ms: dict[str, list[float]] = defaultdict(list)  # By what the machine was doing.
        self.displays_ms: list[float] = []
        self.scrolling = False
        super().__init__(cartridge, board=board, seed=seed, runtime="rp2040", on_event=self._record)
        self.chip = cast(EmulatedProcessor, self.processor)
        self.chip.heap_kb = PICO_W_HEAP_KB
        self.chip.on_pause = self._paused
        self.flash = self.hardware.memory.flash
        self.flash.on_write = self._flash_written
        self.flash_written_us = -1

    def _record(self, event: Event) -> None:
        if "crash" in event:
            raise RuntimeFault(event["crash"])
        self.events.append({**event, "us": self.clock.elapsed_us})
        self.scrolling = "scroll" in event or (self.scrolling and "show" not in event)

    def _flash_written(self, offset: int, data: bytes) -> None:
        self.flash_written_us = self.clock.elapsed_us

    def _paused(self, microseconds: int) -> None:
        saving = self.flash_written_us >= self.clock.elapsed_us - microseconds
        self.pauses.append(Pause(microseconds / 1000, saving))

    # Looking.

    @property
    def text(self) -> str:
        """The eight cells that last stood on the display."""
        return str(next(event["show"] for event in reversed(self.events) if "show" in event))

    def first_event(self, fits: Callable[[Event], bool], since_us: int) -> Event | None:
        found = None
        for event in reversed(self.events):
            if event["us"] < since_us:
                break
            found = event if fits(event) else found
        return found

    def wait_for(self, fits: Callable[[Event], bool], since_us: int) -> float:
        """The milliseconds from `since_us` to the first event that fits."""
        while not (event := self.first_event(fits, since_us)):
            if self.clock.elapsed_us - since_us > _PATIENCE_MS * 1000:
                raise RuntimeFault(f"{self.cartridge} never answered; the last events: {self.events[-5:]}")
            self.run(20)
        return float(event["us"] - since_us) / 1000

    # The flash.

    def _save_file(self) -> SaveFile:
        files = PatchedFiles(self.hardware.memory.files())
        return SaveFile(files, self.cartridge, catalogue.load(self.cartridge).VERSION)

    def saved(self) -> bytes | None:
        """What the cartridge's `save` last gave."""
        payload = self._save_file().payload
        return keeper.unpack(payload)[0] if payload else None

    def put(self, saved: bytes) -> None:
        """Pulls the plug, and leaves a game in flash for the next start."""
        self._save_file().save(keeper.pack(saved))
        self.cut()

    # Pressing.

    def key(self, legend: str) -> int:
        return cartridge_keys(self.cartridge)[legend]

    def rest(self) -> None:
        """Like `settle`, but it cuts messages short."""
        while not self.processor.idle:
            self.processor.run(self.clock.elapsed_us + 100_000, or_idle=True)
            if self.scrolling:
                self.tap(self.key("CE"))

    def type(self, *legends: str) -> None:
        """Comes to rest before each key."""
        for legend in legends:
            self.rest()
            self.tap(self.key(legend))

    def press_at_random(self, presses: int) -> None:
        """Does not wait for thinking, nor for anything else but messages, which it cuts short."""
        for _ in range(presses):
            while self.scrolling:
                self.tap(self.key("CE"))
            self.tap(self.chance.randrange(KEYS))
            self.run(self.chance.choice((0, KEY_GAP_MS, 400)))

    def timed(self, legend: str, activity: str = "plays", changes_display: bool = False) -> None:
        """Presses now, at rest or not, and times the beep. The time is left out if a message locks the
        keypad, or if the flash is written before the beep."""
        pressed_us, locked = self.clock.elapsed_us, self.scrolling
        self.press(self.key(legend))
        self.run(TAP_MS)
        if not locked and self.flash_written_us < pressed_us:
            beep_ms = self.wait_for(lambda event: is_beep(event) or "scroll" in event, pressed_us)
            beep = self.first_event(is_beep, pressed_us)
            if beep and self.flash_written_us < pressed_us:
                self.beeps_ms[activity].append((beep["us"] - pressed_us) / 1000)
                if changes_display:
                    self.displays_ms.append(beep_ms + self.wait_for(is_display, beep["us"]))
        self.release(self.key(legend))
        self.run(self.chance.uniform(90, 160))  # A shorter gap could fall wholly within a save.

    def hurry(self, legend: str = "CE") -> None:
        """Comes to rest, with timed presses that fall into whatever work is under way."""
        for _ in range(_MOST_HURRYING):
            if not self.processor.idle:
                self.timed(legend)
        self.rest()
