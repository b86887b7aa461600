import re
from pathlib import Path

from ggm.host_sim.runtimes import open_worker
from ggm.toolchain.compiler import compile_source
from ggm.toolchain.mpy import Mpy
from ggm.toolchain.tree import compile_tree, firmware_tree

MODULES = {
    "left": """
_imported = "imported"
class Left:
    def __init__(self):
        self._only_left, self._peeked, self._quoted = "left", "peeked", "quoted"
    def from_left(self):
        return self._only_left, self._hook()
    def _hook(self):
        return "not overridden"
""",
    "right": """
class Right:
    def from_right(self):
        return self._only_right()
    def _only_right(self):
        return "right"
""",
    "both": """
import sys
import right
from left import Left as Other, _imported
class Both(Other, right.Right):
    def _hook(self):
        self._only_both = self._machine = "overridden"
        return self._only_both
def results():
    both = Both()
    found = both.from_left() + both.from_left() + (both.from_right(), both._peeked, getattr(both, "_quoted"))
    return found + (_imported, bool(sys.implementation._machine), type(both).__name__)
""",
}


def compiled(**modules):
    return compile_tree({f"/{name}.py": text.encode() for name, text in modules.items()}, "armv6m")


def test_numbered_names_do_not_meet_and_shared_ones_still_match():
    assert not any(b"_only_" in code for code in compiled(**MODULES).values())
    with open_worker("micropython", modules=MODULES) as worker:
        assert worker.call("both", "results") == [
            *("left", "overridden", "left", "overridden", "right"),
            *("peeked", "quoted", "imported", True, "Both"),
        ]


def test_unrelated_modules_share_their_numbers():
    tree = compiled(a="_first = 1", b="_second = 2")
    assert "_0" in Mpy(tree["/a.mpy"]).names and "_0" in Mpy(tree["/b.mpy"]).names


def test_a_class_with_an_unknown_base_keeps_its_names_everywhere():
    tree = compiled(
        a="class Base:\n    def _hook(self): pass",
        b="from a import Base\nChosen = Base\nclass Derived(Chosen):\n    def _hook(self): pass",
    )
    assert b"_hook" in tree["/a.mpy"] and b"_hook" in tree["/b.mpy"]


def test_the_private_names_that_the_docs_give_are_kept():
    pages = Path(__file__).parents[2].glob("docs/*.md")
    named = {
        name for page in pages for name in re.findall(r"`(?:Search\.)?(_[a-z]\w+)[`(]", page.read_text())
    }
    assert named and named <= set(Mpy(firmware_tree()["/ggm/firmware/boardgame/search.mpy"]).names)


def test_strings_become_names_unless_their_module_is_unloaded():
    words = 'WORDS = (1.5, b"bytes", ("short", None), "rather a long string", 10**20)'
    tree = compiled(kept=words, freed=words, user="import freed\nheap.unload(freed.__name__)")
    assert {"short", "rather a long string"} <= set(Mpy(tree["/kept.mpy"]).names)
    assert "rather a long string" not in Mpy(tree["/freed.mpy"]).names


def test_a_class_has_its_labels_only_if_something_reads_them():
    source = "class A:\n    b = 1\ndef members():\n    return sorted(A.__dict__)\n"
    with open_worker("micropython", modules={"sample": source}) as worker:
        assert worker.call("sample", "members") == ["b"]
    with open_worker("micropython", modules={"sample": source + "A.__module__"}) as worker:
        assert worker.call("sample", "members") == ["__module__", "__qualname__", "b"]


def test_a_module_that_is_opened_and_not_changed_is_the_same():
    code = compile_source(b"".join(b"name%d = '%s'\n" % (n, b"x" * n) for n in range(200)), "a.py", "armv6m")
    assert bytes(Mpy(code)) == code
