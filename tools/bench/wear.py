"""Flash erases for each move, and the life that follows (littlefs on the flash model)."""

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ggm.common.flash_layout import BLOCK_BYTES, PICO_W_BLOCKS
from ggm.firmware.console import catalogue
from ggm.firmware.console.storage import keeper
from ggm.firmware.console.storage.patches import PatchedFiles
from ggm.firmware.console.storage.savefile import ANY_VERSION, SaveFile, decode
from ggm.firmware.drivers.files import Files
from ggm.host_sim.flash_files import FlashFiles
from ggm.host_sim.legends import cartridge_keys, key_name
from ggm.host_sim.memory import Memory
from ggm.host_sim.models.flash import Flash
from ggm.host_sim.portable.virtual_clock import VirtualClock
from ggm.host_sim.processor import CpythonProcessor
from ggm.host_sim.simulator import Simulator
from ggm.host_sim.views import scene_of
from ggm.toolchain.archive import packed
from ggm.toolchain.tree import firmware_tree, littlefs_image
from ggm.tools.progress import progress

from . import Figure, Options
from .flash_room import LEAST_FREE

_RATED_ERASES = 100_000
_MOVES_A_DAY = 500
_MANY_MOVES = 100_000
_MOVES_A_POWER_UP = 100


class _Play(NamedTuple):
    cartridge: str
    moves: list[list[bytes]]  # For each, every payload saved, those for the machine's answer among them.
    front_bytes: int | None  # If the cartridge saves by patches.


def _play(name: str, moves: int, memory: Memory) -> _Play:
    """Plays moves that the front panel offers."""
    clock, chance = VirtualClock(work_factor=200), random.Random(1)
    machine = Simulator(name, memory=memory, seed=1, clock=clock)
    machine.settle()
    assert isinstance(machine.processor, CpythonProcessor) and machine.processor.console
    console, keys = machine.processor.console, cartridge_keys(name)
    saves: list[list[bytes]] = []
    files = console.parts.files
    write_parts = files.write_parts

    def noting(file: str, parts: list[bytes]) -> None:
        if file.startswith(name):
            saves[-1].append(decode(b"".join(parts), name, ANY_VERSION)[2])
        write_parts(file, parts)

    files.write_parts = noting  # type: ignore[assignment, method-assign]
    for _ in range(moves):
        saves.append([])
        offered = scene_of(name, console.cartridge).moves
        for legend in chance.choice(offered).keys if offered else ["ENTER"]:
            machine.tap(keys[key_name(legend)])
            machine.settle()
    front_bytes = files.front_bytes if isinstance(files, PatchedFiles) else None
    return _Play(name, [written for written in saves if written], front_bytes)


def _erases(image: bytes, play: _Play, count: int) -> Counter[int]:
    """Makes the same saves again and again, without the game. Returns each block's erases."""
    flash = Flash(image)
    for move in progress(range(count), "moves", count):
        if move % _MOVES_A_POWER_UP == 0:
            files: Files = FlashFiles(flash)
            if play.front_bytes is not None:
                files = PatchedFiles(files, play.front_bytes)
            record = SaveFile(files, play.cartridge, ANY_VERSION)
        for payload in play.moves[move % len(play.moves)]:
            game, moment, flags = keeper.unpack(payload)
            record.save(game, lead=keeper.pack(b"", moment, flags))
    return flash.erases


def _years(image: bytes, play: _Play) -> float:
    """littlefs moves a block on after 100 erases, so the spread shows only over very many saves."""
    worn = max(_erases(image, play, _MANY_MOVES).values()) / _MANY_MOVES
    return _RATED_ERASES / worn / _MOVES_A_DAY / 365


def _filled(image: bytes, blocks: int) -> bytes:
    """With so many more blocks in use, as if the firmware had grown."""
    files = FlashFiles(flash := Flash(image))
    with files.guarded(), files.volume.open("/filler", "wb") as filler:
        filler.write(bytes(max(0, blocks * (BLOCK_BYTES - 16))))  # A block also holds links to earlier ones.
    return bytes(flash.image)


def measure(options: Options) -> Iterator[Figure]:
    played, counted = (30, 300) if options.quick else (400, 3000)
    memory = Memory(Flash(littlefs_image(packed(firmware_tree()), PICO_W_BLOCKS)))
    free = PICO_W_BLOCKS - memory.mount().volume.used_block_count
    plays = {name: _play(name, played, memory) for name in catalogue.names()}
    image = bytes(memory.flash.image)  # With every cartridge's saves, which share the folder's blocks.
    rates = {name: _erases(image, play, counted).total() / counted for name, play in plays.items()}
    for name, rate in rates.items():
        yield Figure(f"{name}: erases a move", rate)
    if not options.quick:
        hardest = max(rates, key=lambda name: rates[name])
        life = f"{hardest}: life of the most worn block"
        yield Figure(life, _years(image, plays[hardest]), "years", at_least=20)
        years = _years(_filled(image, free - LEAST_FREE), plays[hardest])
        yield Figure(f"{life}, if the firmware left {LEAST_FREE} blocks free", years, "years", at_least=20)
