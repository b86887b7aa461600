"""Paged functions, on the emulated chip."""

import pytest

from ggm.common.errors import UserError
from ggm.host_sim.runtimes import RuntimeFault
from ggm.host_sim.runtimes.emulator import Emulator
from ggm.host_sim.runtimes.worker import EmulatedWorker
from ggm.toolchain.tree import PORTABLE_PARTS, compile_tree, sources

PATH, SAMPLE = "/ggm/firmware/console/sample.py", "ggm.firmware.console.sample"
BULK = "; ".join(["total += number"] * 500)  # 2 KB of bytecode.
SOURCE = f"""import gc
from micropython import const
from .. import paging
_TWO = const(2)
_SIX = const(3 * _TWO)
_notes = ["first"]
@paging.seldom
def fail():
    return 1 // 0
class Base:
    def min(self, number):
        return number + 100
class Derived(Base):
    @paging.at_start
    def __init__(self, own=_SIX):
        super().__init__()
        self._own = own
    @paging.seldom
    def min(self, number, by_name=_TWO):
        from . import sound
        return [min(super().min(number), 500), self._own, by_name, _notes, factorial(4), sound.KEY[1]]
@paging.seldom
def factorial(number):
    return number * factorial(number - 1) if number else 1
@paging.at_start
def bulky(number):
    total = 0; {BULK}
    return total
def results():
    global _notes
    _notes = ["second"]
    return Derived().min(1), Derived(own=7).min(900, by_name=3)
def freed_by(action):
    gc.collect()
    before = gc.mem_free()
    action()
    gc.collect()
    return gc.mem_free() - before
def life_of_bulky():
    uncalled = freed_by(paging.drop_called)
    first = bulky(1)
    called = freed_by(paging.drop_called)
    paging.end_start()
    return uncalled, first, called, bulky(2), freed_by(lambda: bulky(3))
""".encode()


@pytest.fixture(scope="module")
def pico():
    with EmulatedWorker(Emulator(), sources(PORTABLE_PARTS) | {PATH: SOURCE}) as worker:
        yield worker


def test_a_function_of_the_start_is_freed_after_its_turn_and_still_works(pico):
    uncalled, first, called, second, later = pico.call(SAMPLE, "life_of_bulky")
    assert (first, second) == (500, 1000)
    assert uncalled < 500 and called > 1500 and abs(later) < 500


def test_a_paged_function_does_what_it_would_in_its_module(pico):
    pico.call("ggm.firmware.paging", "end_start")
    assert pico.call(SAMPLE, "results") == [[101, 6, 2, ["second"], 24, 25], [500, 7, 3, ["second"], 24, 25]]


def test_a_traceback_has_file_and_line(pico):
    with pytest.raises(RuntimeFault, match=r'console/sample.mpy", line 9, in fail'):
        pico.call(SAMPLE, "fail")


def test_a_seldom_function_is_left_out_of_its_module_on_a_pico_only():
    files = {"/a.py": b"import paging\n@paging.seldom\ndef words():\n    return 'rarely said'\n"}
    assert b"rarely said" not in compile_tree(files, "armv6m")["/a.mpy"]
    assert b"rarely said" in compile_tree(files, None)["/a.mpy"]


@pytest.mark.parametrize("rest", [b"@property\ndef a(): pass", b"def a():\n    global b"])
def test_what_cannot_be_paged_is_refused_with_its_line(rest):
    with pytest.raises(UserError, match="a.py, line 2: a paged function"):
        compile_tree({"/a.py": b"import paging\n@paging.seldom\n" + rest}, "armv6m")
