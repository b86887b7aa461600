"""Keeps functions in flash between their calls (docs/development.md).

The marks change nothing by themselves. For a Pico, toolchain/paging.py turns them into calls of the rest.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    _Function = TypeVar("_Function")

_PAGE = "ggm.firmware.page"  # Each name stays in the heap for ever, so all pages are imported by this one.

# The functions of the start, by key.
_waiting: "dict[int, Any]" = {}
_called: "dict[int, Any]" = {}


def seldom(function: "_Function") -> "_Function":
    """Each call reads it from flash."""
    return function


at_start = seldom  # The same, but it is loaded with its module and held until `end_start`.


def drop_called() -> None:
    """Frees those that have had their turn."""
    _called.clear()


def end_start() -> None:
    _waiting.clear()
    _called.clear()


def stand_in(key: int) -> "Any":
    return lambda *values, **items: _fetch(key)(*values, **items)


def held(key: int) -> "Callable[[Any], Any]":
    def hold(function: "Any") -> "Any":
        _waiting[key] = function
        return stand_in(key)

    return hold


def _fetch(key: int) -> "Any":
    if key in _waiting:
        _called[key] = _waiting.pop(key)
    if key in _called:
        return _called[key]
    sys.modules["ggm"].Archive.page_key = key
    __import__(_PAGE)
    delattr(sys.modules["ggm.firmware"], "page")
    return sys.modules.pop(_PAGE).__page__
