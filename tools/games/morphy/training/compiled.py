"""Numba turns the loops of training into machine code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "fastmath": True, "forceinline": True, "nogil": True}


def compiled(function: _Function) -> _Function:
    """It may not allocate. In return, handing it an array counts no references, which would cost the most."""
    return cast(_Function, numba.njit(function, **_OPTIONS))
