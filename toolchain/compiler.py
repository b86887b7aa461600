"""mpy-cross, with its output cached by content."""

import hashlib
import os
import re
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from importlib import metadata
from pathlib import Path

import mpy_cross as mpy_cross_package

from ggm.common.errors import UserError

from . import paging, slimming, thumb
from .cache import cache_root
from .inliner import Modules, for_micropython

_EMITTER = re.compile(rb"(?m)^[ \t]*@micropython\.(viper|native)\b.*$")
_ONLY_DOCSTRING = re.compile(rb'"""[^"]*"""\s*')
_WORD = re.compile(r"\w+")
_PLAIN_POINTERS = b"ptr8 = ptr16 = ptr32 = lambda buffer: buffer; uint = int\n"


def mpy_cross() -> Path:
    program = Path(mpy_cross_package.mpy_cross)
    if not os.access(program, os.X_OK):
        mpy_cross_package.fix_perms()
    return program


@cache
def _version() -> str:
    return metadata.version("mpy-cross") + hashlib.sha256(Path(slimming.__file__).read_bytes()).hexdigest()


def as_bytecode(source: bytes) -> bytes:
    """The same source with viper and native off. Line numbers grow by one."""
    plain, decorators = _EMITTER.subn(b"", source)
    return _PLAIN_POINTERS + plain if decorators else source


class Compiler:
    """Compiles the modules of one tree. Joining a kernel takes seconds, so that is cached too, for as long
    as neither a module of the tree nor the toolchain changes."""

    def __init__(self, files: Mapping[str, bytes], architecture: str | None) -> None:
        self._sources = {path: files[path] for path in sorted(files) if path.endswith(".py")}
        self._architecture = architecture
        self._modules = Modules(files)
        self.keywords = slimming.keywords(self._sources.values())
        self._digest = hashlib.sha256(repr((_toolchain_digest(), architecture, self._sources)).encode())

    def compile(self, path: str) -> bytes | None:
        """None if the module stays behind."""
        if _is_pico(self._architecture) and _is_bare_package(path, self._sources[path]):
            return None
        if not self._modules.may_use_parts(self._sources[path]):
            return compile_module(self._modules, path, self._architecture, self.keywords)
        digest = self._digest.copy()
        digest.update(path.encode())
        cached = cache_root() / "mpy" / f"{digest.hexdigest()[:32]}.mpy"
        if not cached.exists():
            compiled = compile_module(self._modules, path, self._architecture, self.keywords)
            cached.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=cached.parent, delete=False) as draft:
                draft.write(compiled or b"")
            os.replace(draft.name, cached)
        return cached.read_bytes() or None

    def pages(self, path: str) -> dict[str, bytes]:
        """The module's paged functions, by their paths on the Pico."""
        if not _is_pico(self._architecture) or not paging.is_wanted(self._sources[path]):
            return {}
        expanded = for_micropython(self._modules, path)
        assert expanded
        return {
            paging.PAGE_FILE % key: compile_source(page, path[1:], self._architecture, self.keywords)
            for key, page in paging.split(path, expanded.source).pages.items()
        }


def _is_bare_package(path: str, source: bytes) -> bool:
    """Its folder serves as well, and takes less heap and time."""
    in_archive = path.startswith("/ggm/firmware/") and path.endswith("/__init__.py")
    return in_archive and bool(_ONLY_DOCSTRING.fullmatch(source))


def _is_pico(architecture: str | None) -> bool:
    return architecture in ("armv6m", "armv7emsp")


@cache
def _toolchain_digest() -> str:
    files = sorted(Path(__file__).parent.rglob("*.py"))
    return _version() + hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def compile_module(
    modules: Modules, path: str, architecture: str | None, keywords: frozenset[str] | None = None
) -> bytes | None:
    """Joins a module's parts and compiles it, without viper if no `architecture`. None if it stays behind.

    Given the `keywords` of all that may call it, it is slimmed too.
    """
    expanded = for_micropython(modules, path, viper=bool(architecture))
    if expanded is None:
        return None
    source = expanded.source if architecture else as_bytecode(expanded.source)

    def as_written(place: re.Match[str]) -> str:
        origin = expanded.origins.get(int(place[1]) - (source != expanded.source))
        return f'"{origin.path[1:]}", line {origin.line}' if origin else place[0]

    resident = paging.split(path, source).resident if _is_pico(architecture) else source
    try:
        return compile_source(resident, path[1:], architecture, keywords)
    except UserError as error:
        raise UserError(re.sub(r'"[^"]*", line (\d+)', as_written, str(error))) from None


def compile_source(
    source: bytes, name: str, architecture: str | None, keywords: frozenset[str] | None = None
) -> bytes:
    """Returns the .mpy of the file `name`, which is a path on the Pico without its first slash."""
    # Tracebacks name the .mpy, since MicroPython holds that path anyway: this saves 2 KB of heap in all.
    own_name = name.removesuffix(".py") + ".mpy"
    if _is_pico(architecture):
        own_name = re.sub("^ggm/firmware/", "/fw/", own_name)  # The SHORTCUT of firmware/archive.py.
    kept = (
        None if keywords is None else sorted(keywords.intersection(_WORD.findall(source.decode("latin-1"))))
    )
    recompiling = thumb.is_wanted(source, architecture)
    version = _version() + (thumb.version() if recompiling else "")
    key = hashlib.sha256(f"{version} {architecture} {name} {own_name} {kept}\n".encode() + source).hexdigest()
    cached = cache_root() / "mpy" / f"{key[:32]}.mpy"
    if not cached.exists():
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            source_file, output = Path(folder, "source.py"), Path(folder, "output.mpy")
            package = name.rpartition("/")[0].replace("/", ".")
            text = source if keywords is None else slimming.slimmed(source, keywords, package)
            source_file.write_bytes(thumb.recompiled(text) if recompiling else text)
            target = [f"-march={architecture}"] if architecture else []
            command = [str(mpy_cross()), *target, "-s", own_name, "-o", output.name, source_file.name]
            result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
            if result.returncode:
                cause = " ".join((result.stderr or result.stdout).split())
                raise UserError(f"mpy-cross cannot compile {name} for {architecture or 'bytecode'}: {cause}")
            output.replace(cached)
    return cached.read_bytes()
