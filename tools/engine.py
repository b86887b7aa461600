"""A board game's engine on any of the runtimes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import Self, TypedDict

from ggm.games.board_description import BoardDescription, Thought
from ggm.host_sim.portable import thinking
from ggm.host_sim.runtimes import open_worker

_RECENT_POSITIONS = 256
_UNIX_HEAP_KB = 2000  # A long match breaks up a heap of a Pico's size, until a request no longer fits.

_numbers = count(1)


class Request(TypedDict, total=False):
    """A level, a step of skill, or seconds, a depth or both. With none, it solves the position."""

    level: int | None
    skill: int | None
    seconds: float | None
    depth: int | None
    variety: bool  # Choose at random among good moves.
    analysis: bool  # Score even a forced move.


class Engine:
    def __init__(self, game: BoardDescription, runtime: str) -> None:
        self._cartridge = game.cartridge
        self._number = next(_numbers)
        self._as_text = lru_cache(_RECENT_POSITIONS)(game.notation.format_position)
        self._worker = open_worker(runtime, heap_kb=_UNIX_HEAP_KB if runtime == "micropython" else None)

    def think(
        self, position: bytes, request: Request, earlier: Sequence[bytes] = (), seed: int = 0
    ) -> Thought:
        arguments = (self._as_text(position), request, list(map(self._as_text, earlier)), seed, self._number)
        return Thought(**self._worker.call(thinking.__name__, "think", self._cartridge, *arguments))

    def perft(self, position: bytes, depth: int) -> int:
        return int(
            self._worker.call(thinking.__name__, "perft", self._cartridge, self._as_text(position), depth)
        )

    def close(self) -> None:
        thinking.drop_engine(self._cartridge, self._number)
        self._worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
