"""AUTO: the step of the skill dial that suits the player, and the player's score. Both outlast OFF."""

import struct

from micropython import const

from .. import paging
from ..console.storage.savefile import SaveFile
from .skill import STEPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..drivers.files import Files

SUFFIX = "-auto"  # Of the save file, after the cartridge's name.

_LAYOUT = "<BhBBHHH"
_VERSION = const(1)
_PARTS = const(16)  # Of a step: the unit of the rating and the stride.
_FIRST_STEP = const(7)
_FIRST_STRIDE = const(4 * _PARTS)
_LEAST_STRIDE = const(_PARTS // 2)
_MOST_GAMES = const(20_000)
LOSS, DRAW, WIN = 0, 1, 2


class Standing:
    """A win moves the rating up by a stride and a loss down. Each change of direction shortens the stride,
    so it crosses the dial in a few games and then stays near where wins and losses are even."""

    def __init__(self) -> None:
        self.on = False  # A new game after OFF begins on AUTO.
        self.score = [0, 0, 0]  # By LOSS, DRAW and WIN.
        self._rating = _FIRST_STEP * _PARTS
        self._stride = _FIRST_STRIDE
        self._last = DRAW

    @property
    def step(self) -> int:
        return min(STEPS, max(1, (self._rating + _PARTS // 2) // _PARTS))

    @property
    def games(self) -> int:
        return sum(self.score)

    @paging.seldom
    def count(self, result: int) -> None:
        if self.games < _MOST_GAMES:
            self.score[result] += 1
        if result == DRAW or result + self._last == WIN and self._last != DRAW:
            self._stride = max(_LEAST_STRIDE, self._stride * 2 // 3)
        if result != DRAW:
            self._last = result
        # It may go a step past either end, or one lucky game would push the weakest player off step 1.
        self._rating = min((STEPS + 1) * _PARTS, max(0, self._rating + (result - DRAW) * self._stride))

    def pack(self) -> bytes:
        return struct.pack(_LAYOUT, self.on, self._rating, self._stride, self._last, *self.score)

    def unpack(self, saved: bytes) -> None:
        fields = struct.unpack(_LAYOUT, saved)
        self.on, self.score = bool(fields[0]), list(fields[4:])
        self._rating, self._stride, self._last = fields[1:4]


class KeptStanding(Standing):
    @paging.at_start
    def __init__(self, files: "Files", cartridge: str) -> None:
        super().__init__()
        self._file = SaveFile(files, cartridge + SUFFIX, _VERSION)
        saved = self._file.payload
        self.damaged = self._file.damaged
        if saved and len(saved) == len(self.pack()):
            self.unpack(saved)
        elif saved:
            self.damaged = True

    def keep(self) -> None:
        """OSError if the flash fails."""
        if self.pack() != self._file.payload or self.damaged:
            self._file.save(self.pack())
            self.damaged = False
