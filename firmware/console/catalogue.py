"""The cartridges in flash: each is a folder under `cartridges` with a `cartridge` module in it."""

import os
import sys

from .. import cartridges, paging

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ORIGINALS = ("borcheck", "odin", "las-vegas-21")
# These stand behind SETTINGS and SELFTEST in the chooser, so that its digits open what they did in 1.0.
LATECOMERS = ("morphy", "kriegspiel", "backgammon")


@paging.at_start
def names() -> list[str]:
    """The 1981 cartridges first, then the others by name, then the latecomers."""
    path = cartridges.__path__  # A string on MicroPython, and a list on CPython.
    entries = os.listdir(path if isinstance(path, str) else path[-1])
    found = [entry.replace("_", "-") for entry in entries if entry[0] != "_" and "." not in entry]
    others = tuple(sorted(name for name in found if name not in _ORIGINALS + LATECOMERS))
    return [name for name in _ORIGINALS + others + LATECOMERS if name in found]


def package(name: str) -> "Any":
    """The folder's `__init__`, which has the cartridge's TITLE, its LABEL for eight cells and its OVERLAY.
    It may have ABOUT, a few words on what the game is."""
    __import__(_path(name))
    return sys.modules[_path(name)]


def load(name: str) -> "Any":
    """Imports the whole cartridge and returns its class."""
    path = _path(name) + ".cartridge"
    __import__(path)
    return sys.modules[path].CARTRIDGE


def _path(name: str) -> str:
    return "%s.%s" % (cartridges.__name__, name.replace("-", "_"))
