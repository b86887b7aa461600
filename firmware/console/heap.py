"""Keeps the heap from breaking up.

Left alone, MicroPython collects only when the heap is full, and what survives then lies scattered all over
it. On a Pico W that leaves no room in one piece for an engine's tables, or even for opening a file (1.1 KB).
Collecting often lets new objects fill the holes, and the top of the heap stays whole.
"""

import gc
import sys

from micropython import const

from .. import paging

_BYTES_BETWEEN_COLLECTIONS = const(10_000)
_SCARCE_BYTES = const(15_000)
_ROOMY_BYTES = const(210 * 1024)  # Between a Pico W's heap and a Pico's.

_in_charge = False


def keep_compact() -> None:
    global _in_charge
    if hasattr(gc, "threshold"):
        gc.threshold(_BYTES_BETWEEN_COLLECTIONS)
        _in_charge = True
        # MicroPython's start leaves its assembler for PIO behind, which takes 2 KB and which we never use.
        sys.modules.pop("rp2", None)
        __import__("__main__").__dict__.pop("rp2", None)


def collect() -> bool:
    """Between two pieces of work. With an engine loaded it takes 25 ms, and a key would wait too long if it
    fell within one. False, and nothing is done, without `keep_compact`."""
    if _in_charge:
        gc.collect()
    return _in_charge


def make_room(expected_bytes: int) -> None:
    """Before a game is restored. If little will be free, room in one piece counts above promptness."""
    paging.drop_called()
    if collect():
        scarce = gc.mem_free() - expected_bytes < _SCARCE_BYTES  # type: ignore[attr-defined]
        gc.threshold(_SCARCE_BYTES // 6 if scarce else 2 * _BYTES_BETWEEN_COLLECTIONS)  # type: ignore[attr-defined]


def is_tight() -> bool:
    """True on a Pico W, whose radio takes 40 KB of the heap."""
    return hasattr(gc, "mem_free") and gc.mem_free() + gc.mem_alloc() < _ROOMY_BYTES  # type: ignore[attr-defined]


def unload(module: str) -> None:
    """Lets MicroPython free a module's bytecode, once nothing else refers to it."""
    if sys.implementation.name == "micropython" and module in sys.modules:
        del sys.modules[module]
        package, name = module.rsplit(".", 1)
        delattr(sys.modules[package], name)
