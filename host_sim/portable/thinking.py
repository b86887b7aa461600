"""What the tools ask of a board game's engine, on any runtime. Positions and moves travel as text.

A `request` is a dict with a `level`, a `skill`, or `seconds`, a `depth` or both; with none, it asks for the
solution. It may also have `variety`, `encore` and `analysis`.
"""

import gc
import sys

from ggm.firmware.boardgame.search import Limits
from ggm.firmware.console.random import Random

from .virtual_clock import pico_clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ggm.firmware.boardgame.search import Search

_engines: "dict[tuple[str, int], Search]" = {}
_last_read: "dict[str, dict[str, bytes]]" = {}


def module(cartridge: str, name: str) -> "Any":
    path = "ggm.firmware.cartridges.%s.%s" % (cartridge.replace("-", "_"), name)
    __import__(path)
    return sys.modules[path]


def engine_for(cartridge: str, owner: int = 0) -> "Search":
    """Kept from call to call. On CPython both players of a match come here, and must not share a table."""
    if (cartridge, owner) not in _engines:
        engine = module(cartridge, "engine").Engine
        gc.collect()
        _engines[cartridge, owner] = engine(pico_clock(), Random(b""))
    return _engines[cartridge, owner]


def drop_engine(cartridge: str, owner: int) -> None:
    _engines.pop((cartridge, owner), None)


def limits_for(engine: "Search", request: "dict[str, Any]") -> Limits:
    variety = request.get("variety", False)
    if request.get("level") is not None:
        return engine.level_limits(request["level"], request.get("encore", False), variety)
    if request.get("skill"):
        return engine.skill_limits(request["skill"])
    if request.get("seconds"):
        limit_ms = round(request["seconds"] * 1000)
        limits = Limits(hard_ms=limit_ms, soft_ms=limit_ms, variety=variety)
        limits.depth = request.get("depth") or limits.depth
        return limits
    if request.get("depth"):
        return Limits(depth=request["depth"], variety=variety)
    return Limits()


def _positions(cartridge: str, texts: "list[str]") -> "list[bytes]":
    """A match hands over much the same ones at every move, and reading them outlasts a quick search."""
    before = _last_read.get(cartridge, {})
    parse = module(cartridge, "notation").parse_position
    read = {text: before.get(text) or parse(text) for text in texts}
    if not sys.platform.startswith("rp2"):  # There, keeping them would break up the heap.
        _last_read[cartridge] = read
    return [read[text] for text in texts]


def think(
    cartridge: str,
    position: str,
    request: "dict[str, Any]",
    earlier: "list[str] | None" = None,
    seed: int = 0,
    owner: int = 0,
) -> "dict[str, Any]":
    """Searches one position. A level uses the book, and a request for `analysis` scores a forced move."""
    notation = module(cartridge, "notation")
    board = notation.parse_position(position)
    engine = engine_for(cartridge, owner)
    engine.random = Random(str(seed).encode())
    if request.get("level") is not None:
        known = module(cartridge, "book").moves(board)
        if known:
            move = notation.format_move(engine.random.choice(known) if request.get("variety") else known[0])
            return {"move": move, "score": 0, "depth": 0, "nodes": 0, "seconds": 0.0, "book": True}
    limits = limits_for(engine, request)
    limits.analysis = request.get("analysis", False)
    engine.start(board, _positions(cartridge, earlier or []), limits)
    while engine.running:
        engine.step()
    result = {
        "move": notation.format_move(engine.move) if engine.move else None,
        "score": engine.score,
        "depth": engine.depth,
        "nodes": engine.nodes,
        "seconds": engine.elapsed_ms / 1000,
    }
    if engine.win_in is not None:
        result["win_in"] = engine.win_in
    return result


def perft(cartridge: str, position: str, depth: int) -> int:
    return int(
        module(cartridge, "perft").perft(module(cartridge, "notation").parse_position(position), depth)
    )
