"""The parts that the console is handed. It never asks whether they are real."""

from .. import paging
from ..drivers.displays import open_display
from ..drivers.matrix import Matrix
from ..drivers.piezo import Piezo
from ..drivers.switch import Switch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..drivers.chip import Chip
    from ..drivers.clock import Clock
    from ..drivers.files import Files
    from ..drivers.rtc import RtcRam

    Monitor = Callable[[str, str], None]


def _unheard(kind: str, text: str) -> None:
    pass


class Parts:
    """`seed` replaces the hardware's randomness. `monitor(kind, text)` is told what no bus carries:

    shown, blink   a whole frame has just been sent, to stand or to blink
    scroll         a message starts; its text
    busy, idle     whether anything that ends by itself is under way
    slot           the cartridge in the slot; its name
    crash          an uncaught exception; its traceback
    """

    @paging.at_start
    def __init__(
        self,
        read_board: "Callable[[], dict[str, Any]]",
        chip: "Chip",
        clock: "Clock",
        files: "Files",
        seed: int | None = None,
        monitor: "Monitor | None" = None,
    ) -> None:
        self._read_board, board = read_board, read_board()
        self.encore: str | None = board.get("encore")  # The one cartridge of such a build.
        self.chip = chip
        self.clock = clock
        self.files = files
        self.seed = seed
        self.monitor = monitor or _unheard
        self.display = open_display(board["display"], clock)
        self.piezo = Piezo(board["piezo"]["pin"])
        self.switch = Switch(board.get("switch"))
        self.matrix = Matrix(board["keys"], clock)
        self.rtc: RtcRam | None = None
        if board.get("rtc"):
            from ..drivers import rtc

            self.rtc = rtc.RtcRam(board["rtc"])

    @property
    def board(self) -> "dict[str, Any]":
        """The board file. It is read again each time, to spare the heap."""
        return self._read_board()
