"""Keeps the game of the cartridge in the slot: in flash, and its fleeting part in the RTC's RAM."""

import struct
from binascii import crc32
from hashlib import sha256

from micropython import const

from ... import paging
from .. import heap
from .savefile import SaveFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.files import Files
    from ...drivers.rtc import RtcRam
    from ..cartridge import Cartridge

MUTED = const(1)
_PARKED = const(2)
_BYTES_RESTORED_FROM_ONE = const(4)  # At worst, of a saved game.


def pack(game: bytes, moment: bytes = b"", flags: int = 0) -> bytes:
    return b"".join((bytes([flags, len(moment)]), moment, game))


def unpack(payload: bytes) -> tuple[bytes, bytes, int]:
    """Returns the game, the moment and the flags."""
    end = 2 + payload[1]
    return payload[end:], payload[2:end], payload[0]


def _digest(game: bytes, flags: int) -> bytes:
    return sha256(game).digest() + bytes([flags])


class Keeper:
    """Each copy of a long game needs a large piece of the heap, so it holds only a digest of the flash's."""

    @paging.at_start
    def __init__(self, name: str, cartridge: "Cartridge", files: "Files", rtc: "RtcRam | None") -> None:
        self._name = name
        self.cartridge = cartridge
        self._files = files
        self._rtc = rtc
        self._in_rtc = b""
        self._in_ram: bytes | None = None  # Lets MEM work even when the flash does not.
        self.save_file = SaveFile(files, name, cartridge.VERSION)
        self._digest = self._moment = b""  # Of the game with its flags; empty if the flash may lack it.
        self._checksum = 0
        self.kept = not self.save_file.newer  # The flash has the game as it was last saved.

    @paging.at_start
    def resume(self) -> bytes:
        """Gives the cartridge its kept game, and returns that; or a new game, and returns nothing.

        A copy that the cartridge cannot read is damaged, whatever its checksum.
        """
        while True:
            self.cartridge.new_game()
            self.cartridge.sound.enabled = True
            if self._digest and not self._in_ram:
                self.save_file, self._digest = SaveFile(self._files, self._name, self.cartridge.VERSION), b""
            heap.make_room(_BYTES_RESTORED_FROM_ONE * len(self.save_file.payload or b""))
            try:
                return self._restore() if self._in_ram or self.save_file.payload else b""
            except Exception as error:
                if self._in_ram or isinstance(error, MemoryError):
                    raise
                from . import recovery

                recovery.log(self._files, recovery.describe(error))
                self.save_file.reject()
                self._digest = b""

    @paging.at_start
    def _restore(self) -> bytes:
        game, moment, flags = unpack(self._in_ram or self.save_file.payload or b"")
        version = self.cartridge.VERSION
        if not self._in_ram:
            self._note(game, moment, flags)
            version, moment = self.save_file.version, self._read_rtc(moment)
        self.cartridge.sound.enabled = not flags & MUTED
        self.cartridge.restore(game, version)
        self.cartridge.restore_moment(moment, version)
        return game

    def save(self, parked: bool = False) -> bool:
        """Writes the game if it has changed, and tells whether it had. OSError if the flash fails."""
        cartridge = self.cartridge
        game = cartridge.save()
        flags = (0 if cartridge.sound.enabled else MUTED) | (_PARKED if parked else 0)
        stored = _digest(game, flags) == self._digest and not self.save_file.damaged
        if stored and not parked:
            return False
        moment = cartridge.save_moment(parked)
        if stored and moment == self._moment:
            self._write_rtc(bytes(5))  # It may hold a moment that this one has overtaken.
            return True
        self.kept, self._digest, self._in_ram = False, b"", None
        try:
            self.save_file.save(game, lead=pack(b"", moment, flags))
            self.kept = not self.save_file.newer
        finally:
            if self.kept:
                self._note(game, moment, flags)
            elif parked:
                self._in_ram = pack(game, moment, flags)
        return True

    def save_moment(self) -> None:
        """Only right while the flash has the current game."""
        if self._rtc and self._digest and self.save_file.version == self.cartridge.VERSION:
            self._write_rtc(self._for_rtc(self.cartridge.save_moment(False)))

    def discard(self) -> None:
        self._in_ram, self._digest = None, b""
        self._write_rtc(bytes(5))
        self.save_file.discard()

    def _note(self, game: bytes, moment: bytes, flags: int) -> None:
        """This is what the flash has."""
        self._digest, self._moment = _digest(game, flags), moment
        self._checksum = crc32(game, crc32(self._name.encode() + pack(b"", moment, flags)))
        self.save_file.payload = None

    def _for_rtc(self, moment: bytes) -> bytes:
        body = struct.pack("<IB", self.save_file.sequence, len(moment)) + moment
        # The checksum takes in the save file's, so it fits no other cartridge's or game's.
        return body + struct.pack("<I", crc32(body, self._checksum))

    @paging.at_start
    def _read_rtc(self, otherwise: bytes) -> bytes:
        try:
            ram = self._rtc.read() if self._rtc else bytes(5)
        except OSError:
            return otherwise
        moment = ram[5 : 5 + ram[4]]
        return moment if ram.startswith(self._for_rtc(moment)) else otherwise

    def _write_rtc(self, data: bytes) -> None:
        if self._rtc and data != self._in_rtc:
            try:  # A missing chip costs the clocks and nothing more.
                self._rtc.write(data)
                self._in_rtc = data
            except OSError:
                self._in_rtc = b""
