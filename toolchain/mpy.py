"""A compiled module, opened so far that its names can be changed. The format is that of MicroPython's
py/persistentcode.c, version 6."""

import io
import re
from collections.abc import Iterator

_HEADER_BYTES = 4
_STRING, _BYTES, _TUPLE = 5, 6, 10  # Kinds of constant. Those below have no content.
_LONGEST_NAME = 255
_ROM_NAME, _ROM_MODULE, _ROM_QUALNAME = 23, 22, 26  # The numbers of __name__, __module__ and __qualname__.
_LOAD_STRING, _LOAD_NAME, _STORE_NAME = b"\x10", b"\x11", b"\x16"
_LOAD_NONE, _NOT, _POP = b"\x51", b"\xd3", b"\x59"


def _read_number(stream: io.BytesIO) -> int:
    number = 0
    while (byte := stream.read(1)[0]) & 0x80:
        number = (number | byte & 0x7F) << 7
    return number | byte


def _number(number: int) -> bytes:
    digits = [number & 0x7F]
    while number := number >> 7:
        digits.insert(0, number & 0x7F | 0x80)
    return bytes(digits)


def _read_name(stream: io.BytesIO) -> str | int:
    number, in_rom = divmod(_read_number(stream), 2)
    return number if in_rom else stream.read(number + 1)[:-1].decode()


def _name(name: str | int) -> bytes:
    if isinstance(name, int):
        return _number(2 * name + 1)
    return _number(2 * len(name.encode())) + name.encode() + b"\0"


def _read_strings(stream: io.BytesIO, constants: int) -> Iterator[str]:
    for _ in range(constants):
        kind = stream.read(1)[0]
        if kind == _TUPLE:
            yield from _read_strings(stream, _read_number(stream))
        elif kind >= _STRING:
            content = stream.read(_read_number(stream) + (kind <= _BYTES))
            if kind == _STRING:
                yield content[:-1].decode()


class Mpy:
    """`names` is the table that its code refers to by index. A number there is a name in every ROM."""

    def __init__(self, compiled: bytes) -> None:
        stream = io.BytesIO(compiled)
        self._header = stream.read(_HEADER_BYTES)
        names, self._constant_count = _read_number(stream), _read_number(stream)
        self.names = [_read_name(stream) for _ in range(names)]
        start = stream.tell()
        self._strings = list(_read_strings(stream, self._constant_count))
        self._constants, self._code = compiled[start : stream.tell()], stream.read()

    def __bytes__(self) -> bytes:
        counts = _number(len(self.names)) + _number(self._constant_count)
        return b"".join((self._header, counts, *map(_name, self.names), self._constants, self._code))

    def intern_strings(self) -> None:
        """A string that is also a name needs no object, which spares 20 to 30 bytes. It is never freed."""
        for string in self._strings:
            if string and string not in self.names and len(string.encode()) <= _LONGEST_NAME:
                self.names.append(string)

    def drop_class_labels(self) -> None:
        """Each class body begins by setting `__module__` and `__qualname__`. Now it idles for as long."""
        if _ROM_QUALNAME in self.names:
            name, module, qualname = (
                _number(self.names.index(each)) for each in (_ROM_NAME, _ROM_MODULE, _ROM_QUALNAME)
            )
            before = re.escape(_LOAD_NAME + name + _STORE_NAME + module + _LOAD_STRING)
            labelling = before + rb"[\x80-\xff]?[\x00-\x7f]" + re.escape(_STORE_NAME + qualname)
            self._code = re.sub(
                labelling, lambda found: _LOAD_NONE + _NOT * (len(found[0]) - 2) + _POP, self._code
            )
