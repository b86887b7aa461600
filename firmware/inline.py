"""Marks the named parts of a viper kernel, which the build joins into one function (docs/development.md)."""

from typing import TypeVar

from viper_types import ptr8, ptr32

INLINE_ONLY = True

_IN_MACHINE_CODE = False  # The build makes it true there.

_Part = TypeVar("_Part")


def inline(part: _Part) -> _Part:
    """A function's body takes the place of each call. A class's fields become local variables."""
    return part


@inline
def words_from(words: ptr32, index: int) -> ptr32:
    """A pointer to `words[index]`, where `words` is a memoryview. Viper reaches a constant offset of up to 31
    from it in one instruction."""
    return ptr32(int(words) + (index << 2)) if _IN_MACHINE_CODE else words[index:]  # type: ignore


@inline
def bytes_from(words: ptr32, index: int) -> ptr8:
    """A pointer for reading the 24 bytes from `words[index]` on."""
    return ptr8(int(words) + (index << 2)) if _IN_MACHINE_CODE else bytes(words[index : index + 6])  # type: ignore


@inline
def seldom(test: int) -> int:
    """As the test of an `if` or a `while`, tells toolchain/thumb that it seldom holds. It costs nothing."""
    return False or test


@inline
def mostly(test: int) -> int:
    """Likewise, that it mostly holds."""
    return True and test


@inline
def wrapped(value: int) -> int:
    """For storing in a word what may be negative or too large. Machine code drops the rest anyway."""
    return value if _IN_MACHINE_CODE else value & 0xFFFF_FFFF
