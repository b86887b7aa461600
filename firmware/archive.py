"""Serves /ggm/firmware from one file, which takes half the flash that littlefs needs for the same modules.

On a Pico this module is /ggm/__init__.mpy, so importing anything of ours mounts it. Data files stay real
files, in /ggm. What the archive lacks is looked for in a real /ggm/firmware, if there is one.
toolchain/archive.py writes it, and docs/flashing.md has the format.
"""

import io
import os
import struct
from binascii import crc32

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MOUNT_POINT = "/ggm/firmware"
SHORTCUT = "/fw"  # Modules are imported from here, since the path of each stays in the heap.
ARCHIVE = "/ggm/code.bin"
MAGIC = b"GGMa"

MODULE = const(1)
DATA = const(2)
FOLDER = const(3)

_BESIDE = "/ggm/./firmware"  # The dot gets past the mount point.
_ROW_BYTES = const(8)
_ENOENT = const(2)
_IS_FOLDER = const(0x4000)
_IS_FILE = const(0x8000)
_CLOSE = const(4)
_GET_BUFFER_SIZE = const(11)


def data_file(path: str) -> str:
    """Where a data file really is. A folder of its own would take two blocks."""
    return "/ggm/" + path[1:].replace("/", "+")


class _Lent(io.IOBase):
    """The archive's file, for `import` to read a module from."""

    archive: "Archive"
    readinto: "Any"

    def ioctl(self, request: int, argument: int) -> int:
        if request == _CLOSE and self.archive.sparing:
            self.archive.umount()
        return 255 if request == _GET_BUFFER_SIZE else 0


class Archive:
    """A file system for `vfs.mount`."""

    page_key = 0  # Which file of /pages is served as /page.mpy. paging.py sets it.

    def __init__(self) -> None:
        # Opening the file takes longer than most imports, but an open file holds 1.1 KB of the heap. So it
        # stays open until a cartridge reads its data, which is when the heap fills.
        self.sparing = False
        self._file: Any = None
        file = self._open()
        self._end = file.seek(max(0, file.seek(0, 2) - _ROW_BYTES))
        trailer = file.read()
        if trailer[4:] != MAGIC:
            raise OSError(_ENOENT)
        self._rows: int = struct.unpack_from("<I", trailer)[0]
        self._has_beside = "firmware" in os.listdir("/ggm")
        self._trouble: BaseException | None = None

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def umount(self) -> None:
        """Closes the file, until it is needed again."""
        if self._file:
            self._file.close()
            self._file = None

    def stat(self, path: str) -> "Any":
        try:
            kind = MODULE if self._trouble else self._find(path) & 3
        except (KeyboardInterrupt, MemoryError, RuntimeError) as error:  # `import` would see a missing file.
            kind, self._trouble = MODULE, error
        if kind == MODULE:
            return (_IS_FILE, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        if kind == FOLDER:
            return (_IS_FOLDER, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        return os.stat(self._real(path, kind))

    def open(self, path: str, mode: str) -> "Any":
        trouble, self._trouble = self._trouble, None
        if trouble:
            raise trouble
        entry = self._find(path) if path.endswith(".mpy") or self._has_beside else DATA
        if entry & 3 != MODULE:
            self.sparing = True
            self.umount()
            return open(self._real(path, entry & 3), mode)
        self._file.seek(entry >> 2)
        lent = _Lent()  # Calls are few here, since each takes stack that nested imports need.
        lent.archive, lent.readinto = self, self._file.readinto
        return lent

    def ilistdir(self, path: str) -> "Iterator[tuple[str, int, int]]":
        path = path.rstrip("/")
        entry = self._find(path)
        names = []
        if entry & 3 == FOLDER:
            self._file.seek(entry >> 2)
            names = self._file.readline().decode()[:-1].split("/")
        try:
            names += [name for name in os.listdir(self._real(path, 0)) if name not in names]
        except OSError:
            if not names:
                raise
        return ((name, self.stat(path + "/" + name)[0], 0) for name in names)

    def _find(self, path: str) -> int:
        """The offset times four plus the kind; 0 if the archive has no such path."""
        if path.endswith(".py") or path == "/page":
            return 0
        if path == "/page.mpy":
            path = "/pages/%d.mpy" % self.page_key
        key = crc32(path.rstrip("/").encode()) & 0x3FFFFFFF
        file, row = self._file or self._open(), key
        while True:
            row = row % self._rows + 1
            file.seek(self._end - row * _ROW_BYTES)
            found, entry = struct.unpack("<II", file.read(_ROW_BYTES))
            if found == key or not entry:
                return int(entry)

    def _open(self) -> "Any":
        self._file = open(ARCHIVE, "rb")  # noqa: SIM115
        return self._file

    def _real(self, path: str, kind: int) -> str:
        if kind == DATA:
            return data_file(path)
        if not self._has_beside:
            raise OSError(_ENOENT)
        return _BESIDE + path


if __name__ == "ggm":
    import vfs  # type: ignore[import-not-found]

    try:
        _archive = Archive()
    except OSError:
        raise ImportError("the Great Game Machine is only partly copied: install it again")
    vfs.mount(_archive, MOUNT_POINT)
    vfs.mount(_archive, SHORTCUT)
    __import__("ggm.firmware").firmware.__path__ = SHORTCUT
