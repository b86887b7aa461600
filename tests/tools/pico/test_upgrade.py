"""From the first release's layout, a file for each module, on a full Pico W. littlefs is real here, and the
Pico's end of the cable is a stand-in, so that every moment of an upgrade can be tried."""

import base64
import zlib

from littlefs import LittleFS, UserContext

from ggm.boards.reader import load_board
from ggm.common.flash_layout import LITTLEFS_SETTINGS, PICO_W_BLOCKS
from ggm.toolchain.tree import firmware_tree, littlefs_image
from ggm.tools.pico import install, link
from ggm.tools.pico.contents import MAIN, blocks_needed, contents, folders
from support.pico import files_in

SAVES = {f"/saves/game{number}.a": bytes([number]) * 600 for number in range(10)}
RELEASE_BLOCKS = 189


class StandIn(link.Pico):
    """`moments` has the flash as it was before each change."""

    def __init__(self, image):
        self.flash = UserContext(buffer=bytearray(image))
        self.volume = LittleFS(self.flash, block_count=PICO_W_BLOCKS, **LITTLEFS_SETTINGS)
        self.moments = []

    def entries(self, folder):
        found = self.volume.scandir(folder)
        return {entry.name: link.FOLDER if entry.type == 2 else entry.size for entry in found}

    def holds(self, path, data):
        with self.volume.open(path, "rb") as file:
            return file.read() == data

    def make_folder(self, path):
        self.call("os.mkdir", path)

    def call(self, function, path, *arguments):
        volume = self.volume
        if function == "os.statvfs":
            return [0, 0, 0, PICO_W_BLOCKS - volume.used_block_count]
        self.moments.append(bytes(self.flash.buffer))
        if function == "write":
            with volume.open(path, arguments[0]) as file:
                return file.write(zlib.decompress(base64.b64decode(arguments[1])))
        return getattr(volume, function.removeprefix("os."))(path, *arguments)

    def upgrade(self, tree):
        plan = install.survey(self, tree)
        install.check_room(self, plan)
        list(install.install(self, plan, print))


def as_full_as_the_release():
    old = {"/main.py": MAIN}
    for path, content in firmware_tree().items():
        if "/pages/" in path:  # The release had none.
            continue
        if blocks_needed(old | {path: content}, folders([*old, path]), [4088] * 12) <= RELEASE_BLOCKS + 4:
            old[path] = content
    return old | SAVES


def test_an_upgrade_can_be_cut_short_anywhere_and_run_again():
    old, new = as_full_as_the_release(), contents(load_board(), "armv6m") | SAVES
    tree = {path: content for path, content in new.items() if path not in SAVES}
    pico = StandIn(littlefs_image(old, PICO_W_BLOCKS))
    assert pico.volume.used_block_count >= RELEASE_BLOCKS
    pico.upgrade(tree)
    assert files_in(pico.volume) == new and "firmware" not in pico.volume.listdir("/ggm")
    for number, moment in enumerate(pico.moments):
        cut = StandIn(moment)
        if number % 20 == 0 or number < 3 or number > len(pico.moments) - 3:
            found = files_in(cut.volume)
            found.pop("/main.py.part", None)
            assert found in (old, new) or found["/main.py"] == install.UNFINISHED_MAIN
            cut.upgrade(tree)
            assert files_in(cut.volume) == new
        for path, content in SAVES.items():
            assert cut.holds(path, content)
