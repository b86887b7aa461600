"""The files that go on a Pico, as a tree {path on the Pico: content} and as a littlefs image."""

from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from littlefs import LittleFS, UserContext

import ggm.firmware
from ggm.common.errors import UserError
from ggm.common.flash_layout import BLOCK_BYTES, LITTLEFS_SETTINGS, PICO_BLOCKS
from ggm.common.interrupts import uninterrupted

from .compiler import Compiler, compile_source
from .linking import linked

Tree = dict[str, bytes]

PORTABLE_PARTS = ("firmware", "host_sim/__init__.py", "host_sim/portable", "tools/games/*/portable")

_ROOT = Path(ggm.firmware.__file__).parent.parent
_NOT_SHIPPED = (".pyc", ".pyi", ".mpy", ".md")


def sources(parts: Iterable[str] = ("firmware",)) -> Tree:
    """Source and data files of these folders or files of the project, under /ggm."""
    tops = [top for part in parts for top in sorted(_ROOT.glob(part))]
    found = [file for top in tops for file in (top, *sorted(top.rglob("*")))]
    return {
        f"/ggm/{file.relative_to(_ROOT).as_posix()}": file.read_bytes()
        for file in found
        if file.is_file() and file.suffix not in _NOT_SHIPPED and not file.name.startswith(".")
    }


def compile_tree(files: Mapping[str, bytes], architecture: str | None, lenient: bool = False) -> Tree:
    """Turns each .py into a .mpy, but for /main.py and /boot.py, which MicroPython wants as text.

    With no `architecture`, viper is turned off. If `lenient`, a file that does not compile fails on import.
    A tree for a Pico has pages, and runs only once it is `packed`.
    """
    tree, compiled = {}, {}
    compiler = Compiler(files, architecture)
    for path, content in files.items():
        if not path.endswith(".py") or path in ("/main.py", "/boot.py"):
            tree[path] = content
            continue
        try:
            if module := compiler.compile(path):
                compiled[path] = {path.removesuffix(".py") + ".mpy": module} | compiler.pages(path)
        except UserError as error:
            if not lenient:
                raise
            failing = f"raise SyntaxError({str(error)!r})\n".encode()
            tree[path.removesuffix(".py") + ".mpy"] = compile_source(failing, path[1:], architecture)
    return tree | linked(compiled, files, compiler.keywords)


def firmware_tree(architecture: str = "armv6m") -> Tree:
    """The compiled firmware, for armv6m (a Pico) or armv7emsp (a Pico 2)."""
    return compile_tree(sources(), architecture)


def write_files(filesystem: LittleFS, tree: Mapping[str, bytes]) -> None:
    for path, content in tree.items():
        filesystem.makedirs(str(PurePosixPath(path).parent), exist_ok=True)
        with filesystem.open(path, "wb") as file:
            file.write(content)


def update_files(filesystem: LittleFS, tree: Mapping[str, bytes]) -> None:
    """Writes what differs, and removes from /ggm what the tree does not have."""
    unchanged = set()
    found = [
        f"{folder}/{name}".replace("//", "/") for folder, _, names in filesystem.walk("/") for name in names
    ]
    for path in found:
        if path in tree:
            with filesystem.open(path, "rb") as file:
                if file.read() == tree[path]:
                    unchanged.add(path)
        elif path.startswith("/ggm/"):
            filesystem.remove(path)
    for folder in sorted((folder for folder, _, _ in filesystem.walk("/")), reverse=True):
        if folder.startswith("/ggm/") and not filesystem.listdir(folder):
            filesystem.remove(folder)
    write_files(filesystem, {path: content for path, content in tree.items() if path not in unchanged})


def littlefs_image(tree: Mapping[str, bytes], blocks: int = PICO_BLOCKS) -> bytes:
    """A freshly formatted filesystem of so many 4 KB blocks that holds the tree."""
    flash = UserContext(blocks * BLOCK_BYTES)
    filesystem = LittleFS(flash, mount=False, block_count=blocks, **LITTLEFS_SETTINGS)
    with uninterrupted():
        filesystem.format()
        filesystem.mount()
        write_files(filesystem, tree)
        filesystem.unmount()
    return bytes(flash.buffer)


def write_folder(tree: Mapping[str, bytes], folder: Path) -> None:
    for path, content in tree.items():
        file = folder / path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
