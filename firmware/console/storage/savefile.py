"""A named record in flash, kept twice so that the one before is always there. See docs/saves.md."""

import struct
from binascii import crc32

from micropython import const

from ... import paging
from .. import heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ...drivers.files import Files

MAGIC = b"GGM\x1a"
FORMAT = const(1)
ANY_VERSION = const(255)  # For a reader that does not look inside the payload.
_HEADER = "<4sBBIHB"  # Magic, format, payload version, sequence number, payload length, name length.
_HEADER_BYTES = const(13)
_SUFFIXES = (".a", ".b")


class DamagedError(ValueError):
    pass


class NewerError(ValueError):
    pass


def encode(name: str, version: int, sequence: int, payload: bytes) -> bytes:
    return b"".join(_parts(name, version, sequence, b"", payload))


def _parts(name: str, version: int, sequence: int, lead: bytes, rest: bytes) -> tuple[bytes, bytes, bytes]:
    head = struct.pack(_HEADER, MAGIC, FORMAT, version, sequence, len(lead) + len(rest), len(name))
    head += name.encode() + lead
    return head, rest, struct.pack("<I", crc32(rest, crc32(head)))


@paging.at_start
def decode(data: bytes, name: str, newest_version: int) -> tuple[int, int, bytes]:
    """Returns the sequence number, the payload's version and the payload."""
    # The checksum comes first, so that a damaged version byte is not taken for a newer format.
    if len(data) < 9 or data[:4] != MAGIC or data[-4:] != struct.pack("<I", crc32(memoryview(data)[:-4])):
        raise DamagedError
    if data[4] > FORMAT:
        raise NewerError
    start = _HEADER_BYTES + len(name)
    if len(data) < start + 4:
        raise DamagedError
    _, _, version, sequence, length, name_length = struct.unpack_from(_HEADER, data)
    if name_length != len(name) or data[_HEADER_BYTES:start] != name.encode():
        raise DamagedError
    if len(data) != start + length + 4:
        raise DamagedError
    if version > newest_version:
        raise NewerError
    return sequence, version, data[start:-4]


def _wear() -> "Any":
    from . import wear

    heap.unload(wear.__name__)
    return wear


class SaveFile:
    """Reads both copies when made. `payload` is the newest good one, or None.

    A copy whose payload fails `makes_sense` is damaged, whatever its checksum.
    """

    @paging.at_start
    def __init__(
        self, files: "Files", name: str, version: int, makes_sense: "Callable[[bytes], bool] | None" = None
    ) -> None:
        self._makes_sense = makes_sense
        self._files = files
        self._name = name
        self._newest_version = self.version = version
        self._present = [False, False]
        self._slot = 1
        self._damaged_slots: list[int] = []
        self.sequence = 0
        self.payload: bytes | None = None
        self.newer = False  # Written by later firmware: neither copy is read, changed or removed.
        for slot in (0, 1):
            self._read(slot)
        if self.newer:
            self.payload = None

    @property
    def damaged(self) -> bool:
        return bool(self._damaged_slots) and not self.newer

    def save(self, payload: bytes, lead: bytes = b"") -> None:
        """A `lead` is written in front of the payload, with no copy made; `self.payload` is then None."""
        if self.newer:
            return
        self._move_damaged_aside()
        slot = 1 - self._slot
        parts = _parts(self._name, self._newest_version, self.sequence + 1, lead, payload)
        try:
            self._write(slot, parts)
        except OSError:
            if not _wear().drop_ballast(self._files):
                raise
            self._write(slot, parts)
        self._present[slot] = True
        self._slot, self.payload, self.version = slot, None if lead else payload, self._newest_version
        self.sequence += 1
        if parts[2][3] == 0 and parts[2][2] < 64:  # The checksum picks one save in 1,024: nothing to count.
            _wear().add_ballast(self._files)

    @paging.seldom
    def reject(self) -> None:
        """Counts the copy that `payload` came from as damaged, and falls back on the other."""
        self._damaged_slots.append(self._slot)
        self._present[self._slot], self.payload = False, None
        if self._present[1 - self._slot]:
            self._read(1 - self._slot)

    @paging.seldom
    def discard(self, keep_as: str = "") -> None:
        """Removes the record, or renames its newest copy to end in `keep_as`."""
        if self.newer:
            return
        self.payload = None
        self._move_damaged_aside()
        for slot in (1 - self._slot, self._slot):  # The older first: a cut must not bring it back.
            if self._present[slot]:
                if keep_as and slot == self._slot:
                    self._files.rename(self._file(slot), self._name + keep_as)
                else:
                    self._files.remove(self._file(slot))
                self._present[slot] = False

    def _write(self, slot: int, parts: tuple[bytes, ...]) -> None:
        if self._present[slot]:
            self._files.write_parts(self._file(slot), parts)
        else:  # A new file is empty until it is closed, and a cut would leave it looking damaged.
            self._files.write_parts(self._name + ".new", parts)
            self._files.rename(self._name + ".new", self._file(slot))

    @paging.at_start
    def _read(self, slot: int) -> None:
        try:
            data = self._files.read(self._file(slot))
            if data is None:
                return
            sequence, version, payload = decode(data, self._name, self._newest_version)
            if self._makes_sense and not self._makes_sense(payload):
                raise DamagedError
        except NewerError:
            self.newer = True
        except (DamagedError, OSError):
            self._damaged_slots.append(slot)
        else:
            self._present[slot] = True
            if self.payload is None or sequence > self.sequence:
                self._slot, self.sequence, self.version, self.payload = slot, sequence, version, payload

    def _move_damaged_aside(self) -> None:
        while self._damaged_slots:
            file = self._file(self._damaged_slots.pop())
            self._files.rename(file, file + ".damaged")

    def _file(self, slot: int) -> str:
        return self._name + _SUFFIXES[slot]
