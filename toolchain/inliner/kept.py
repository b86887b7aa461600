"""Keeps joined texts in the cache. Joining a kernel takes seconds, and most changes to a tree miss it."""

import hashlib
import json
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from ggm.toolchain.cache import cache_root

from . import texts
from .modules import Modules
from .syntax import Origin
from .texts import Expanded


def for_cpython(modules: Modules, path: str) -> Expanded:
    """The file as it is, and then its viper functions again, joined."""
    return _kept(modules, path, "cpython", lambda tree: texts.for_cpython(tree, path))


def for_micropython(modules: Modules, path: str, viper: bool = True) -> Expanded | None:
    """The file without its parts. None for one that stays behind."""
    if modules.at(path).inline_only:
        return texts.for_micropython(modules, path, viper)

    def expand(tree: Modules) -> Expanded:
        expanded = texts.for_micropython(tree, path, viper)
        assert expanded
        return expanded

    return _kept(modules, path, "viper" if viper else "bytecode", expand)


def _kept(modules: Modules, path: str, target: str, expand: Callable[[Modules], Expanded]) -> Expanded:
    """An entry holds for as long as every module that was looked up in making it is the same."""
    source = modules.at(path).source
    if not modules.may_use_parts(source):
        return expand(modules)
    key = hashlib.sha256(f"{_inliner_digest()} {target} {path}\n".encode() + source).hexdigest()
    file = cache_root() / "joined" / f"{key[:32]}.json"
    with suppress(OSError, ValueError):
        inputs, text, origins = json.loads(file.read_bytes())
        if inputs == {name: _digest(modules, name) for name in inputs}:
            return Expanded(text.encode("latin-1"), {line: Origin(*origin) for line, origin in origins})
    fresh = Modules(modules.files)  # One that remembers no meanings, so that each look-up is noted.
    expanded = expand(fresh)
    inputs = {name: _digest(modules, name) for name in sorted(fresh.looked_up)}
    _write(file, json.dumps([inputs, expanded.source.decode("latin-1"), list(expanded.origins.items())]))
    return expanded


def _digest(modules: Modules, name: str) -> str | None:
    module = modules.named(name)
    return hashlib.sha256(module.path.encode() + module.source).hexdigest() if module else None


@cache
def _inliner_digest() -> str:
    """With Python's version, whose `ast` writes the text."""
    sources = [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join([sys.version.encode(), *sources])).hexdigest()


def _write(file: Path, text: str) -> None:
    with suppress(OSError):  # Playing needs no cache.
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            draft.write(text.encode())
        os.replace(draft.name, file)
