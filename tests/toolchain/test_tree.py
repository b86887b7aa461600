import ast

import pytest
from littlefs import LittleFS, UserContext

from ggm.common.errors import UserError
from ggm.toolchain.tree import compile_tree, firmware_tree, littlefs_image, sources

VIPER = b"import micropython\n@micropython.viper\ndef one() -> int:\n    return 1\n"


def test_the_tree_has_each_module_compiled_and_each_data_file_as_it_is():
    tree = firmware_tree()
    for path, content in sources().items():
        is_bare_package = path.endswith("/__init__.py") and len(ast.parse(content).body) == 1
        if b"\nINLINE_ONLY = True" in content or is_bare_package:
            assert path[:-2] + "mpy" not in tree
        elif path.endswith(".py"):
            assert tree.pop(path[:-2] + "mpy").startswith(b"M\x06")
        else:
            assert tree.pop(path) == content
    assert tree and all(path.startswith("/ggm/firmware/pages/") for path in tree)


@pytest.mark.parametrize(("architecture", "number"), [(None, 0), ("armv6m", 4), ("armv7emsp", 7)])
def test_native_code_is_for_the_architecture_asked(architecture, number):
    """The numbers are those of MicroPython's py/persistentcode.h."""
    assert compile_tree({"/a.py": VIPER}, architecture)["/a.mpy"][2] >> 2 == number


def test_a_changed_file_is_compiled_again():
    before, after = (compile_tree({"/a.py": text}, "armv6m")["/a.mpy"] for text in (b"old = 1", b"new = 1"))
    assert b"old" in before and b"new" in after


def test_a_syntax_error_names_file_and_line():
    with pytest.raises(UserError, match=r"ggm/a.py.*line 2"):
        compile_tree({"/ggm/a.py": b"a = 1\ndef ("}, "armv6m")


def test_the_image_mounts_and_holds_the_files():
    flash = UserContext(buffer=bytearray(littlefs_image({"/a/b/c.bin": bytes(range(256)) * 40}, blocks=212)))
    filesystem = LittleFS(flash, mount=False, block_size=4096, block_count=212)
    filesystem.mount()
    with filesystem.open("/a/b/c.bin", "rb") as file:
        assert file.read() == bytes(range(256)) * 40
