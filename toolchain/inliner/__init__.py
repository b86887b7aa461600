"""Joins the `@inline` parts of viper functions at build time. docs/development.md gives the rules."""

from .kept import for_cpython, for_micropython
from .modules import InlineError, Modules
from .texts import Expanded

__all__ = ["Expanded", "InlineError", "Modules", "for_cpython", "for_micropython"]
