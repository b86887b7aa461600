"""What survives OFF: the cartridge in the slot, brightness and scroll speed."""

from micropython import const

from ... import paging
from .savefile import SaveFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.files import Files

MAX_BRIGHTNESS = const(8)
MAX_SCROLL_SPEED = const(5)
_SCROLL_STEPS_MS = (300, 220, 160, 110, 70)
_VERSION = const(1)


def _make_sense(payload: bytes) -> bool:
    in_range = len(payload) >= 2 and 0 < payload[0] <= MAX_BRIGHTNESS and 0 < payload[1] <= MAX_SCROLL_SPEED
    return in_range and max(payload) < 128


class Settings:
    @paging.at_start
    def __init__(self, files: "Files") -> None:
        self.save_file = SaveFile(files, "settings", _VERSION, _make_sense)
        payload = self.save_file.payload or bytes([6, 3])
        self.brightness = payload[0]
        self.scroll_speed = payload[1]
        self.cartridge = payload[2:].decode()

    @property
    def scroll_step_ms(self) -> int:
        return _SCROLL_STEPS_MS[self.scroll_speed - 1]

    def save(self) -> None:
        payload = bytes([self.brightness, self.scroll_speed]) + self.cartridge.encode()
        if payload != self.save_file.payload or self.save_file.damaged:
            self.save_file.save(payload)
