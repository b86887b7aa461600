"""Backup files: a ZIP of the machine's folder of saved games, and putting its save files back."""

import argparse
import io
import re
import time
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ggm.common import textfile
from ggm.common.errors import UserError
from ggm.firmware.console import catalogue
from ggm.firmware.console.storage import patches, savefile, wear
from ggm.firmware.console.storage.settings import Settings
from ggm.firmware.drivers.files import Files
from ggm.host_sim.memory import Memory, default_folder

from .output_file import write_output
from .pico.ports import AUTO
from .saves_location import SavedFiles, add_location

SETTINGS = "settings"
LIMIT_BYTES = 4_000_000

_COPY = re.compile(r"([a-z0-9][a-z0-9_-]{0,63})\.[ab]")
# What the machine has set aside, or was writing when the power went.
_NOT_IN_USE = re.compile(r".*\.(?:damaged|crashed|new|part)")
_END_OF_ZIP = b"PK\5\6"
_UNCOUNTED = 0xFFFF


@dataclass(frozen=True)
class Saved:
    version: int
    payload: bytes


@dataclass(frozen=True)
class SaveFiles:
    """What a folder of saved games holds, by the save file's name."""

    good: dict[str, Saved]  # The newest copy that is whole.
    damaged: set[str]  # Those with a damaged copy, whether or not the other is good.
    newer: set[str]  # In a layout that only later firmware reads.

    @property
    def names(self) -> set[str]:
        return self.good.keys() | self.damaged | self.newer


def add_file(parser: argparse.ArgumentParser, summary: str) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=summary)
    add_location(parser)


def named_file(args: argparse.Namespace) -> str:
    """In `--port saves.zip` the file has been taken for the port's name."""
    if args.file is None and (args.port or "").lower().endswith(".zip"):
        args.file, args.port = args.port, AUTO
    if args.file is None:
        raise UserError("name the backup FILE, such as saves.zip")
    return str(args.file)


def snapshot(files: SavedFiles) -> dict[str, bytes]:
    return {name: files.read(name) or b"" for name in files.names() if not name.startswith(wear.BALLAST)}


def save_files_in(contents: Mapping[str, bytes]) -> SaveFiles:
    found = SaveFiles({}, set(), set())
    sequences: dict[str, int] = {}
    for file, data in sorted(contents.items()):
        if not (copy := _COPY.fullmatch(file)):
            continue
        name, data = copy[1], patches.patched(data, contents.get(file + patches.SUFFIX))
        try:
            sequence, version, payload = savefile.decode(data, name, savefile.ANY_VERSION)
        except savefile.DamagedError:
            found.damaged.add(name)
        except savefile.NewerError:
            found.newer.add(name)
        else:
            if name not in found.good or sequence > sequences[name]:
                found.good[name], sequences[name] = Saved(version, payload), sequence
    return found


def listing(names: set[str]) -> str:
    return ", ".join(sorted(names, key=lambda name: (name == SETTINGS, name)))


def write(path: str, contents: Mapping[str, bytes]) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(f"saves/{name}", data)
    write_output(path, packed.getvalue())


def keep_safe(contents: Mapping[str, bytes]) -> Path:
    """Writes a backup that nobody asked for into the user's data folder, and returns its place."""
    folder = default_folder() / "backups"
    folder.mkdir(parents=True, exist_ok=True)
    stem = time.strftime("before-restore-%Y%m%d-%H%M%S")
    path = folder / f"{stem}.zip"
    while path.exists():
        path = path.with_stem(f"{path.stem}+")
    write(str(path), contents)
    return path


def read(path: str | Path) -> SaveFiles:
    """The save files of a backup. UserError unless every one of them can be restored."""
    found = save_files_in(_unpack(path))
    if not found.names:
        raise UserError(f"{path} holds no saved games; give a file made by `ggm backup`")
    if lost := found.damaged - found.good.keys() - found.newer:
        raise UserError(
            f"{path}: no copy of {listing(lost)} is whole; nothing was restored; to restore the rest, "
            "delete those files from the ZIP"
        )
    newer = found.newer | {name for name, saved in found.good.items() if saved.version > _readable(name)}
    if newer:
        raise UserError(f"{path}: {listing(newer)} was saved by newer firmware; update ggm to restore it")
    return found


def _readable(name: str) -> int:
    """The latest version of a save file that this firmware reads."""
    if name == SETTINGS:
        return Settings(Memory().files()).save_file.version
    return int(catalogue.load(name).VERSION) if name in catalogue.names() else savefile.ANY_VERSION


def _unpack(path: str | Path) -> dict[str, bytes]:
    """By name alone, so that a backup which was unpacked and packed again in other folders still reads."""
    contents = {}
    for whole_name, data in _entries(path):
        name = re.split(r"[/\\]", whole_name)[-1].lower()
        if name in contents:
            raise UserError(f"{path} holds {name} twice; give one backup at a time")
        if _COPY.fullmatch(name.removesuffix(patches.SUFFIX)):
            contents[name] = data
        elif data.startswith(savefile.MAGIC) and not _NOT_IN_USE.fullmatch(name):
            raise UserError(
                f"{path}: {name[:80]!r} is a save file under another name than its own; nothing was restored"
            )
    return contents


def _entries(path: str | Path) -> list[tuple[str, bytes]]:
    """Reads even those that are not wanted: only that shows a damaged name."""
    data = textfile.read_bytes(path, LIMIT_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            listed = archive.infolist()
            if sum(entry.file_size for entry in listed) > LIMIT_BYTES:
                raise UserError(f"{path} is not a backup: it holds more than {LIMIT_BYTES:,} bytes")
            count_at = data.rindex(_END_OF_ZIP) + 10
            if int.from_bytes(data[count_at : count_at + 2], "little") not in (len(listed), _UNCOUNTED):
                raise zipfile.BadZipFile  # A damaged length in the list can hide the entries after it.
            return [(entry.filename, archive.open(entry).read(entry.file_size + 1)) for entry in listed]
    except UserError:
        raise
    except Exception:  # Each method of compression has errors of its own.
        cause = "is damaged" if data.startswith(b"PK") else "is not a backup made by `ggm backup`"
        raise UserError(f"{path} {cause}; nothing was restored") from None


def put(files: Files, name: str, saved: Saved) -> None:
    """Writes over both copies, with sequence numbers above theirs: a cut leaves the old game or the new,
    and the machine never falls back to the old one afterwards."""
    files = patches.PatchedFiles(files)
    kept = savefile.SaveFile(files, name, saved.version)
    if kept.newer:  # A SaveFile leaves these alone.
        for copy in (f"{name}.a", f"{name}.b"):
            if files.read(copy) is not None:
                files.remove(copy)
        kept = savefile.SaveFile(files, name, saved.version)
    kept.save(saved.payload)
    kept.save(saved.payload)
