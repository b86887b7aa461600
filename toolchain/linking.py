"""What the build saves of the heap once it has seen every module of a tree."""

import re
from collections.abc import Collection, Mapping

from . import private_names
from .mpy import Mpy

_UNLOADED = re.compile(r"\bunload\((\w+)\.__name__")
_CLASS_LABEL = re.compile(r"\.__(module|qualname)__")


def linked(
    compiled: Mapping[str, Mapping[str, bytes]], sources: Mapping[str, bytes], keywords: Collection[str]
) -> dict[str, bytes]:
    """`compiled` has the files that each source gave, by path: its own .mpy, and its pages."""
    texts = {path: sources[path].decode(errors="replace") for path in compiled}
    opened = {path: {file: Mpy(code) for file, code in files.items()} for path, files in compiled.items()}
    names = {
        path: {name for mpy in files.values() for name in mpy.names if isinstance(name, str)}
        for path, files in opened.items()
    }
    spellings = private_names.numbered(texts, names, keywords)
    everything = "\n".join(texts.values())
    unloaded, reads_labels = set(_UNLOADED.findall(everything)), _CLASS_LABEL.search(everything)
    for path, files in opened.items():
        for mpy in files.values():
            mpy.names = [
                spellings[path].get(name, name) if isinstance(name, str) else name for name in mpy.names
            ]
        resident = files[path.removesuffix(".py") + ".mpy"]
        if not reads_labels:
            resident.drop_class_labels()
        if path.removesuffix(".py").rpartition("/")[2] not in unloaded:
            resident.intern_strings()
    return {file: bytes(mpy) for files in opened.values() for file, mpy in files.items()}
