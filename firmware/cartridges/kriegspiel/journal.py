"""The tries since a game was last saved whole, each in a few bytes. See docs/kriegspiel.md."""

from micropython import const

from .umpire import Calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A longer journal would spare the flash, but a start has to go through all of it.
MOST_BYTES = const(64)

_SQUARE = const(63)
_REFUSED = const(128)  # In the first byte.
_PROMOTES = const(64)  # These two in the second.
_CALLED = const(128)


def refusal(move: bytes) -> bytes:
    return bytes((move[0] | _REFUSED, move[1]))


def legal_move(move: bytes, calls: Calls) -> bytes:
    said = calls.save() if calls.taken or calls.checks or calls.tries else b""
    flags = (_PROMOTES if move[2:] else 0) | (_CALLED if said else 0)
    return bytes((move[0], move[1] | flags)) + move[2:] + said


def tries(journal: bytes) -> "Iterator[tuple[bytes, Calls | None]]":
    """Each move with its calls, or with None if it was refused."""
    at = 0
    while at < len(journal):
        first, second = journal[at], journal[at + 1]
        calls_at = at + (3 if second & _PROMOTES else 2)
        move = bytes((first & _SQUARE, second & _SQUARE)) + journal[at + 2 : calls_at]
        at = calls_at + (4 if second & _CALLED else 0)
        yield move, None if first & _REFUSED else Calls(*journal[calls_at:at])
