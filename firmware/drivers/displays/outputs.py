"""Turns a segment pattern into the bits of a driver chip's outputs."""

import sys
from array import array

import micropython

from ..segments import NAMES, bits

if sys.implementation.name != "micropython":
    from viper_types import ptr16

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


@micropython.viper
def _lit(pattern: int, count: int, segments: ptr16) -> int:
    outputs = 0
    while count:
        count -= 1
        outputs <<= 1
        if pattern & segments[count]:
            outputs += 1
    return outputs


class Outputs:
    """`names` has what each output is wired to. Either half lights an undivided top or bottom bar."""

    def __init__(self, names: "Sequence[str]") -> None:
        self._segments = array("H", [bits(name) if name in NAMES + ["A", "D"] else 0 for name in names])

    def of(self, pattern: int) -> int:
        return _lit(pattern, len(self._segments), self._segments)
