"""The archive, as real MicroPython mounts it on the emulated chip."""

import pytest

from ggm.host_sim.runtimes import RuntimeFault
from ggm.host_sim.runtimes.emulator import Emulator
from ggm.host_sim.runtimes.worker import EmulatedWorker
from ggm.toolchain.tree import PORTABLE_PARTS, sources

NIM = "ggm.firmware.cartridges.nim.cartridge"
CARTRIDGE = b"""import os, sys
HERE = __file__.rsplit("/", 1)[0]
def read(name):
    with open(HERE + "/" + name) as file:
        return [list(file), file.seek(0, 2), os.stat(HERE + "/" + name)[6]]
def listing(name):
    return sorted([entry[0], entry[1] == 0x4000] for entry in os.ilistdir(HERE + name))
def fail():
    return 1 // 0
def size(path):
    return os.stat(path)[6]
def interrupted_import():
    import ggm
    find = ggm.Archive._find
    def interrupt(self, path):
        ggm.Archive._find = find
        raise KeyboardInterrupt
    ggm.Archive._find = interrupt
    try:
        from ...console import font
    except KeyboardInterrupt:
        from ...console import font
        return "interrupted"
def copy_a_cartridge_in():
    import ggm, vfs
    vfs.umount("/ggm/firmware")
    vfs.umount("/fw")
    for folder in ("", "/cartridges", "/cartridges/go"):
        os.mkdir("/ggm/firmware" + folder)
    with open("/ggm/firmware/cartridges/go/__init__.py", "w") as file:
        file.write("TITLE = open(__file__).read(5)")
    for mount_point in ("/ggm/firmware", "/fw"):
        vfs.mount(ggm.Archive(), mount_point)
    from ...console import catalogue
    return catalogue.names(), catalogue.package("go").TITLE
def import_from_half_an_archive():
    import vfs
    vfs.umount("/ggm/firmware")
    with open("/ggm/code.bin", "wb") as file:
        file.write(bytes(5000))
    del sys.modules["ggm"]
    import ggm
"""


@pytest.fixture(scope="module")
def pico():
    folder = "/ggm/firmware/cartridges/nim/"
    own = {"__init__.py": b"", "cartridge.py": CARTRIDGE, "words/en.txt": b"take\nleave\n"}
    files = sources(PORTABLE_PARTS) | {folder + name: text for name, text in own.items()}
    with EmulatedWorker(Emulator(), files) as worker:
        yield worker


def test_a_data_file_is_a_real_file_beside_its_module(pico):
    assert pico.call(NIM, "read", "words/en.txt") == [["take\n", "leave\n"], 11, 11]
    with pytest.raises(RuntimeFault, match="ENOENT"):
        pico.call(NIM, "read", "words/de.txt")


def test_a_data_file_is_found_by_its_whole_path_too(pico):
    assert pico.call(NIM, "size", "/ggm/firmware/cartridges/nim/words/en.txt") == 11


def test_folders_can_be_listed(pico):
    assert pico.call(NIM, "listing", "") == [["__init__.mpy", 0], ["cartridge.mpy", 0], ["words", 1]]
    assert pico.call(NIM, "listing", "/words/") == [["en.txt", 0]]
    with pytest.raises(RuntimeFault, match="ENOENT"):
        pico.call(NIM, "listing", "/deeds")


def test_a_traceback_has_file_and_line(pico):
    with pytest.raises(RuntimeFault, match=r'cartridges/nim/cartridge.mpy", line 9, in fail'):
        pico.call(NIM, "fail")


def test_a_missing_module_is_an_import_error(pico):
    with pytest.raises(RuntimeFault, match="no module named 'ggm.firmware.nothing'"):
        pico.call("ggm.firmware.nothing", "at_all")


def test_ctrl_c_during_an_import_is_not_taken_for_a_missing_module(pico):
    assert pico.call(NIM, "interrupted_import") == "interrupted"


def test_a_cartridge_copied_into_a_real_folder_joins_those_in_the_archive(pico):
    names, title = pico.call(NIM, "copy_a_cartridge_in")
    assert {"borcheck", "go", "nim"} < set(names) and title == "TITLE"


def test_a_partly_copied_archive_says_so():
    files = sources(PORTABLE_PARTS) | {"/sample.py": CARTRIDGE}
    with EmulatedWorker(Emulator(), files) as pico, pytest.raises(RuntimeFault, match="only partly copied"):
        pico.call("sample", "import_from_half_an_archive")
