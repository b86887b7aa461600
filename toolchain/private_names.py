"""Gives each module's private names numbers, such as `_7`. The modules share these, so few take any heap.

A name keeps its spelling if anything outside its module might use it.
"""

import builtins
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import count

_PRIVATE = re.compile(r"_[A-Za-z]\w*")
_WORD = re.compile(r"\w+")
_CLASS = re.compile(r"(?m)^\s*class\s+(\w+)\s*(?:\(([^:]*)\))?\s*:")
_OF_ANOTHER_OBJECT = re.compile(r"(?<!\bself)(?<!\bsuper\(\))\.(_\w+)")
_IMPORT = re.compile(r"(?m)^\s*(?:from \S+ )?import (?:\([^)]*\)|.*)")
_ALIAS = re.compile(r"\b(\w+) as (\w+)")
_HARMLESS_BASES = {*vars(builtins), "IOBase", "Protocol"}
# For subclasses that the build does not see: docs/adding-a-board-game.md names them.
_HOOKS = {
    *("_load", "_begin_pass", "_run_slice", "_end_pass", "_count"),
    *("_after_pass", "_wind_up", "_is_late", "_first_impressions"),
}


def numbered(
    sources: Mapping[str, str], names: Mapping[str, Collection[str]], kept: Collection[str]
) -> dict[str, dict[str, str]]:
    """The new spellings for each module, given its text and the `names` in its compiled code."""
    private = {path: set(filter(_PRIVATE.fullmatch, names[path])) for path in sources}
    families = _families(sources)
    fixed = {*kept, *_HOOKS}
    relatives: dict[str, set[str]] = defaultdict(set)
    for path, source in sources.items():
        fixed.update(_OF_ANOTHER_OBJECT.findall(source), _WORD.findall(" ".join(_IMPORT.findall(source))))
        family = families[path]
        if family is None:  # It may share any of its names with any other module.
            fixed |= private[path]
            continue
        uses = Counter(name for member in family for name in private[member])
        fixed.update(name for name, modules in uses.items() if modules > 1)
        for member in family:
            relatives[member] |= family
    spelt = {name for path in sources for name in names[path]}
    spellings: dict[str, dict[str, str]] = {}
    for path in sorted(sources):
        taken = {new for relative in relatives[path] for new in spellings.get(relative, {}).values()}
        free = (new for new in map("_{}".format, count()) if new not in taken and new not in spelt)
        spellings[path] = dict(zip(sorted(private[path] - fixed), free, strict=False))
    return spellings


def _families(sources: Mapping[str, str]) -> dict[str, set[str] | None]:
    """Each module with those that its classes may inherit from; None if a base is no class that we know."""
    classes = {path: _CLASS.findall(source) for path, source in sources.items()}
    homes: dict[str, set[str]] = defaultdict(set)
    for path, found in classes.items():
        for name, _ in found:
            homes[name].add(path)
    parents: dict[str, set[str] | None] = {}
    for path, found in classes.items():
        aliases = {new: old for old, new in _ALIAS.findall(sources[path])}
        words = {base.strip().rpartition(".")[2] for _, bases in found for base in bases.split(",")} - {""}
        bases = {aliases.get(word, word) for word in words}
        known = all(base in homes or base in _HARMLESS_BASES for base in bases)
        parents[path] = {home for base in bases for home in homes.get(base, ())} if known else None
    return {path: _with_ancestors(path, parents) for path in sources}


def _with_ancestors(path: str, parents: Mapping[str, set[str] | None]) -> set[str] | None:
    family, waiting = {path}, [path]
    while waiting:
        found = parents[waiting.pop()]
        if found is None:
            return None
        waiting += found - family
        family |= found
    return family
