"""The blocks that all cartridges leave free in a Pico W's flash."""

from collections.abc import Iterator

from ggm.boards.reader import load_board
from ggm.common.flash_layout import BLOCK_BYTES, PICO_W_BLOCKS
from ggm.firmware.console import catalogue
from ggm.host_sim.memory import Memory
from ggm.host_sim.models.flash import Flash
from ggm.toolchain.tree import littlefs_image
from ggm.tools.pico.contents import contents

from . import Figure, Options

LEAST_FREE = 30


def measure(options: Options) -> Iterator[Figure]:
    files = contents(load_board(), "armv6m")
    # On a Pico's larger flash, so that too much can be counted too.
    used = Memory(Flash(littlefs_image(files))).mount().volume.used_block_count
    yield Figure(f"{len(catalogue.names())} cartridges", sum(map(len, files.values())) / 1024, "KB")
    name = f"free of {PICO_W_BLOCKS} blocks of {BLOCK_BYTES // 1024} KB"
    yield Figure(name, PICO_W_BLOCKS - used, "blocks", at_least=LEAST_FREE)
