"""One bit for each of a cell's sixteen segments.

 A1  A2
F H J K B
 G1  G2
E L M N C
 D1  D2
"""

from micropython import const

CELLS = const(8)
# A list, because MicroPython gives each string of a tuple 32 bytes of its own.
NAMES = ["A1", "A2", "B", "C", "D1", "D2", "E", "F", "G1", "G2", "H", "J", "K", "L", "M", "N"]


def bits(names: str) -> int:
    """The pattern for segment names with spaces between. A, D and G each stand for both halves."""
    pattern = 0
    for name in names.split():
        pattern |= 3 << NAMES.index(name + "1") if name in ("A", "D", "G") else 1 << NAMES.index(name)
    return pattern
