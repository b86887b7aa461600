"""A game's earlier positions, each kept as the few bytes in which it differs from the one before."""

import sys

import micropython
from micropython import const

if sys.implementation.name != "micropython":
    from viper_types import ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_LAST = const(0x80)  # Marks the index of a ply's last change.


@micropython.viper
def _advance(position: ptr8, changes: ptr8, at: int, plies: int) -> int:
    while plies:
        position[changes[at] & (_LAST - 1)] = changes[at + 1]
        plies -= changes[at] >> 7
        at += 2
    return at


@micropython.viper
def _next_change(position: ptr8, before: ptr8, index: int, end: int) -> int:
    while index < end and position[index] == before[index]:
        index += 1
    return index


class History:
    """Stands in for a list of positions of one length, 128 bytes at most, in a tenth of the heap.

    It has `len`, `append`, `count`, indices, and slices with no step. To go through it, use `in_turn`.
    """

    def __init__(self) -> None:
        self._oldest = self._latest = b""
        self._changes = bytearray()  # Pairs of an index and its new byte.
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def append(self, position: "Any") -> None:
        latest: Any = self._latest
        last = len(position) - 1
        if latest:
            index = _next_change(position, latest, 0, last)
            while index < last:
                self._changes.append(index)
                self._changes.append(position[index])
                index = _next_change(position, latest, index + 1, last)
            self._changes.append(last | _LAST)
            self._changes.append(position[last])
        else:
            self._oldest = position
        self._latest = position
        self._length += 1

    def count(self, position: bytes) -> int:
        found = 0
        for past in in_turn(self):
            found += past == position
        return found

    def __getitem__(self, key: "Any") -> "Any":
        places, position = range(self._length)[key], bytearray(self._oldest)
        if isinstance(places, int):
            _advance(position, self._changes, 0, places)
            return bytes(position)
        part = History()
        if places:
            at = _advance(position, self._changes, 0, places[0])
            part._oldest, part._length = bytes(position), len(places)
            part._changes = self._changes[at : _advance(position, self._changes, at, len(places) - 1)]
            part._latest = bytes(position)
        return part


def in_turn(earlier: "Any") -> "Iterator[Any]":
    """The positions of a list or a History, oldest first. Allocating each would take ten times as long, so
    each holds only until the next."""
    if not isinstance(earlier, History):
        yield from earlier
        return
    position, at = bytearray(earlier._oldest), 0
    for place in range(len(earlier)):
        at = _advance(position, earlier._changes, at, place and 1)
        yield position
