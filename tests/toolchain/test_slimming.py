import traceback

import pytest

from ggm.toolchain.slimming import keywords, slimmed
from ggm.toolchain.tree import compile_tree

SAMPLE = """from micropython import const
TYPE_CHECKING = False
if TYPE_CHECKING:
    from nowhere import Nothing

def outer(first: "Nothing", second, by_name, with_default=4):
    value = "△" + str(first)
    inner = lambda second: second * first
    return value, inner(10), [second for first in "ab"], by_name, with_default

def caught(error):
    try:
        return 1 // error
    except ZeroDivisionError as error:
        return type(error).__name__

def formatted(third):
    return f"{third}"

def results():
    return outer(1, 2,  # A remark.
                 by_name=3), caught(0), formatted(5)
""".encode()


def run(source):
    names = {}
    exec(compile(source, "sample", "exec"), names)
    return names


def test_a_slimmed_module_does_the_same_with_fewer_names():
    slim = slimmed(SAMPLE, keywords([SAMPLE]))
    assert (
        run(slim)["results"]()
        == run(SAMPLE)["results"]()
        == (("△1", 10, [2, 2], 3, 4), "ZeroDivisionError", "5")
    )
    compiled = compile_tree({"/a.py": SAMPLE}, "armv6m")["/a.mpy"]
    assert not any(name in compiled for name in (b"first", b"second", b"TYPE_CHECKING", b"nowhere"))
    assert b"with_default" in compiled


def test_a_name_that_another_module_passes_by_is_kept():
    compiled = compile_tree({"/a.py": SAMPLE, "/b.py": b"outer(1, second = 2)"}, "armv6m")["/a.mpy"]
    assert b"second" in compiled and b"first" not in compiled


def test_lines_and_function_names_stay():
    with pytest.raises(TypeError) as raised:
        run(slimmed(SAMPLE, frozenset()))["caught"]("")
    frame = traceback.extract_tb(raised.tb)[-1]
    assert (frame.name, frame.lineno) == ("caught", 13)


def test_an_abstract_method_is_left_out():
    source = b"""class Base:
    def abstract(
        self,
    ):
        "Words."
        raise NotImplementedError
    def concrete(self):
        return 7
"""
    base = run(slimmed(source, frozenset()))["Base"]
    assert not hasattr(base, "abstract") and base.concrete.__code__.co_firstlineno == 7


def test_the_parameters_of_an_assembler_function_stay_registers():
    source = b"@micropython.asm_thumb\ndef double(r0):\n    add(r0, r0, r0)\n"
    assert slimmed(source, frozenset()) == source


def test_const_stays_imported_where_it_is_really_called():
    source = b"from micropython import const\nsizes = [const(3)]\n"
    assert slimmed(source, frozenset()) == source


def test_imports_that_only_the_compiler_or_the_host_needs_are_left_out():
    head = b'import sys\nimport micropython\nif sys.implementation.name != "micropython":\n    import a\n'
    head += b"@micropython.viper\ndef b(): pass\n"
    assert slimmed(head, frozenset()).startswith(b"pass\npass\nif False:\n")
    used = slimmed(head + b"sys.exit(micropython.mem_info())\n", frozenset())
    assert used.startswith(b"import sys\nimport micropython\n")


def test_a_module_keeps_its_path_only_if_it_reads_it():
    source = b'"""Two\nlines."""\na = 1\n'
    assert slimmed(source, frozenset()) == b"del __file__\n\na = 1\n"
    assert slimmed(source + b"b = __file__\n", frozenset()).startswith(source)


def test_an_import_from_another_package_gets_the_whole_name():
    source = b"from ..drivers.clock import a\nfrom .near import b\n"
    assert slimmed(source, frozenset(), "top.console") == source.replace(b"..", b"top.")
