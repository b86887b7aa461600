import pytest

from ggm.toolchain.inliner import Modules, for_cpython, for_micropython, texts

INLINE = "from micropython import const\nfrom ggm.firmware.inline import inline\n"
FILES = {
    "/sizes.py": "from micropython import const\nSTEP = const(41)\n",
    "/parts.py": INLINE
    + "from sizes import STEP\nINLINE_ONLY = True\n@inline\ndef on(a: int) -> int:\n    return a + STEP\n",
    "/kernel.py": "import micropython\nfrom parts import on\n"
    "@micropython.viper\ndef run(a: int) -> int:\n    return on(a)\n",
}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GGM_CACHE", str(tmp_path / "cache"))


def modules(**changed):
    files = FILES | {f"/{name}.py": text for name, text in changed.items()}
    return Modules({path: text.encode() for path, text in files.items()})


@pytest.mark.parametrize("expand", [for_cpython, for_micropython])
def test_a_kernel_is_not_joined_again_for_a_module_that_it_does_not_use(expand, monkeypatch):
    first = expand(modules(), "/kernel.py")
    monkeypatch.delattr(texts, "joined")
    assert expand(modules(other="a = 1"), "/kernel.py") == first


def test_it_is_joined_again_when_a_constant_two_imports_away_changes():
    tree = modules()
    for_cpython(tree, "/kernel.py")  # The tree now remembers what STEP means.
    assert b"41" in for_micropython(tree, "/kernel.py").source
    assert (
        b"43" in for_micropython(modules(sizes=FILES["/sizes.py"].replace("41", "43")), "/kernel.py").source
    )


def test_it_does_without_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    assert b"41" in for_cpython(modules(), "/kernel.py").source
