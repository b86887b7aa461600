"""Saves a long game by writing only what is new. See docs/saves.md.

littlefs erases a block for each write of a file above 512 bytes, but keeps a small one in a page of the
folder's own block. So a long record stays as it is, and a small patch beside it brings it up to date.
Only the cartridges that ask for this import it.
"""

import struct
from binascii import crc32

from micropython import const

from ...drivers.files import Files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SUFFIX = ".patch"
_HEADER = "<4sHHH"  # The record's checksum; where its kept span starts and ends; the bytes that go before it.
_HEADER_BYTES = const(10)
_CHECKSUM_BYTES = const(4)
_MOST_BYTES = const(224)  # With littlefs's own notes, one page.


def patched(record: bytes, patch: bytes | None) -> bytes:
    """The record brought up to date. If the patch is damaged, nothing: that reads as a damaged copy."""
    if not patch:  # A cut can leave a new file empty.
        return record
    body = patch[:-_CHECKSUM_BYTES]
    if len(body) < _HEADER_BYTES or patch != _sealed(body):
        return b""
    checksum, start, end, before = struct.unpack_from(_HEADER, body)
    if not record.endswith(checksum):  # The record has been written afresh since.
        return record
    split = _HEADER_BYTES + before
    return b"".join((body[_HEADER_BYTES:split], record[start:end], body[split:]))


def _sealed(body: bytes) -> bytes:
    return body + struct.pack("<I", crc32(body))


class _Written:
    """What a patch needs to know of a record in flash, whose span is its game without the front."""

    def __init__(self, checksum: bytes, start: int, span: memoryview) -> None:
        self._checksum, self._start = checksum, start
        self._length, self._span_crc = len(span), crc32(span)

    def patch_to(self, before: bytes, span: memoryview, checksum: bytes) -> bytes | None:
        """None unless the span has only grown, and by little."""
        grown = len(span) - self._length
        room = _MOST_BYTES - _HEADER_BYTES - len(before) - 2 * _CHECKSUM_BYTES
        if not 0 <= grown <= room or crc32(span[: self._length]) != self._span_crc:
            return None
        header = struct.pack(_HEADER, self._checksum, self._start, self._start + self._length, len(before))
        return _sealed(b"".join((header, before, bytes(span[self._length :]), checksum)))


class PatchedFiles(Files):
    """A store in which a file and its patch act as one file. Each change is still one write, all or nothing.

    A game's first `front_bytes` may change freely. It is patched while the rest only grows at its end.
    """

    def __init__(self, files: Files, front_bytes: int = 0) -> None:
        self._files = files
        self.front_bytes = front_bytes
        self._written: dict[str, _Written] = {}

    def read(self, name: str) -> bytes | None:
        record = self._files.read(name)
        return patched(record, self._files.read(name + SUFFIX)) if record else record

    def write(self, name: str, data: bytes) -> None:
        self._written.pop(name, None)
        self._files.write(name, data)

    def write_parts(self, name: str, parts: "Sequence[bytes]") -> None:
        """The parts are those of a save file: all before the game, the game, and the checksum."""
        head, game, checksum = parts
        before, span = head + game[: self.front_bytes], memoryview(game)[self.front_bytes :]
        written = self._written.pop(name, None)  # Forgotten if the write fails.
        patch = written and written.patch_to(before, span, checksum)
        if written and patch:
            self._files.write(name + SUFFIX, patch)
            self._written[name] = written
            return
        self._files.write_parts(name, parts)
        if len(game) > _MOST_BYTES:
            self._written[name] = _Written(checksum, len(before), span)

    def rename(self, name: str, new_name: str) -> None:
        self._drop_patch(new_name)
        self._written.pop(name, None)
        self._files.rename(name, new_name)
        if self._files.read(name + SUFFIX) is not None:
            self._files.rename(name + SUFFIX, new_name + SUFFIX)

    def remove(self, name: str) -> None:
        self._files.remove(name)  # First, or a cut would bring back an earlier position.
        self._drop_patch(name)

    def _drop_patch(self, name: str) -> None:
        self._written.pop(name, None)
        if self._files.read(name + SUFFIX) is not None:
            self._files.remove(name + SUFFIX)
