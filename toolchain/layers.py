"""Checks the direction of the project's imports. docs/architecture.md draws the same order."""

import ast
import importlib.util
import sys
from collections.abc import Iterator
from pathlib import Path

# Each may import those after it.
FOLDERS = ("tools", "host_sim", "games", "toolchain", "boards", "common", "firmware")
FIRMWARE = ("main", "cartridges", "chess", "boardgame", "console", "drivers", "paging", "inline")

_HOMES_OF_GAMES = ("ggm.firmware.cartridges.", "ggm.games.", "ggm.tools.games.")
_IN_THE_BROWSER = {"ggm", "micropython", *sys.stdlib_module_names}


def _imports(source: str, package: str) -> Iterator[tuple[int, str]]:
    """The line and the whole name of each thing imported, anywhere in a module."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from ((node.lineno, f"{base}.{alias.name}") for alias in node.names)


def _points_up(module: str, target: str, parent: str, order: tuple[str, ...]) -> bool:
    def rank(name: str) -> int | None:
        part = name.removeprefix(parent).partition(".")[0]
        return order.index(part) if name.startswith(parent) and part in order else None

    own, other = rank(module), rank(target)
    return own is not None and other is not None and other < own


def _game_of(name: str, cartridges: set[str]) -> str | None:
    folders = (name.removeprefix(home).partition(".")[0] for home in _HOMES_OF_GAMES if name.startswith(home))
    return next((folder for folder in folders if folder in cartridges), None)


def _fault(module: str, target: str, cartridges: set[str]) -> str | None:
    if target == "ggm.firmware.cartridges":  # The empty package, by which the catalogue finds the folder.
        return None
    if _points_up(module, target, "ggm.", FOLDERS) or _points_up(module, target, "ggm.firmware.", FIRMWARE):
        return "imports point only down"
    if (game := _game_of(target, cartridges)) and game != _game_of(module, cartridges):
        return f"only the folders named {game} may know that game"
    if module.startswith(("ggm.games.", "ggm.common.")) and target.partition(".")[0] not in _IN_THE_BROWSER:
        return "it runs in the browser, which has only the standard library"
    return None


def faults(root: Path) -> Iterator[str]:
    cartridges = {path.parent.name for path in root.glob("firmware/cartridges/*/__init__.py")}
    for path in sorted(path for folder in FOLDERS for path in (root / folder).rglob("*.py")):
        place = path.relative_to(root)
        module = ".".join(("ggm", *place.with_suffix("").parts))
        for line, target in _imports(path.read_text(encoding="utf-8"), module.rpartition(".")[0]):
            if reason := _fault(module, target, cartridges):
                yield f"{place.as_posix()}:{line}: imports {target}, but {reason}"


if __name__ == "__main__":
    found = list(faults(Path(__file__).parents[1]))
    print(*found, f"imports: {len(found) or 'none'} out of order", sep="\n")
    sys.exit(bool(found))
