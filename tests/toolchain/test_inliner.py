"""The oracle is CPython itself: a joined function must do what it does with its parts called."""

import itertools
import textwrap
import traceback
from array import array

import pytest

from ggm.common.errors import UserError
from ggm.host_sim.runtimes.worker import open_worker
from ggm.toolchain.inliner import Modules, for_cpython, for_micropython
from ggm.toolchain.tree import compile_tree

HEAD = "import micropython\nfrom micropython import const\nfrom ggm.firmware.inline import inline\n"

PARTS = """
from micropython import const
from ggm.firmware.inline import inline
INLINE_ONLY = True
SHIFT = const(2)
LIMIT = const(1 << SHIFT)
MINUS = const(0 - LIMIT)

@inline
class Pair:
    low: int
    high: int = LIMIT

@inline
def twice(a: int) -> int:
    return a + a

@inline
def less(a: int, b: int) -> int:
    return a - b

@inline
def clamp(a: int) -> int:
    "Assigns to its parameter."
    if a > LIMIT:
        a = LIMIT
    return a

@inline
def sort(a: int, b: int) -> tuple[int, int]:
    if a > b:
        a, b = b, a
    return a, b

@inline
def crossed(a: int, b: int) -> tuple[int, int]:
    return b, a

@inline
def late_use(a: int, b: int) -> int:
    total = a + 1
    total *= b
    return total

@inline
def is_odd_and_big(a: int) -> bool:
    if a & 1:
        if a > 2:
            return True
        a += 5
    if a == 6:
        return True
    return False

@inline
def is_small(a: int) -> bool:
    if a > 3:
        return False
    return a != 1

@inline
def factor(a: int) -> int:
    for b in range(2, 5):
        if a == b * b:
            return b
    return 0

@inline
def raise_low(pair: Pair, by: int) -> None:
    pair.low += by
    if pair.low > 7:
        return
    pair.high = twice(by) + clamp_free(pair.low)

@inline
def clamp_free(a: int) -> int:
    return a if a < LIMIT else LIMIT

@inline
def clamped_twice(a: int) -> int:
    b = twice(a)
    return clamp(b)

@inline
def pick(first: int, a: int, b: int) -> int:
    if first:
        return a
    return b
"""

BODIES = {
    "precedence": "return less(a, less(b, 1)) * twice(b) - parts.MINUS",
    "argument is kept": "c = clamp(a)\nreturn c * 10 + a",
    "in place": "a = clamp(a)\nreturn a",
    "compound argument": "c = twice(a + b)\nreturn c",
    "tuples": "a, b = sort(a, b)\nreturn a * 10 + b",
    "tuples crossed": "b, a = sort(a, b)\nreturn a * 10 + b",
    "swap by return": "a, b = crossed(a, b)\nreturn a * 10 + b",
    "target read late": "b = late_use(a, b)\nreturn b",
    "locals are its own": "total = 7\nb = late_use(a, 3)\nreturn total * 100 + b",
    "early return": "if is_odd_and_big(a):\n    return 1\nelif not is_small(b):\n    a = 2\nreturn a",
    "continue": "for d in range(a):\n    if not is_small(d):\n        continue\n    b += d + 1\nreturn b",
    "break": "c = 0\nfor d in range(b, 9):\n    if is_odd_and_big(d):\n        break\n    c += 1\nreturn c",
    "return from a loop": "b += factor(a)\nreturn b",
    "bundle": "p = Pair()\np.low = a\nraise_low(p, p.low)\nraise_low(p, by=b)\nreturn p.low * 100 + p.high",
    "tail call": "c = clamped_twice(a)\nreturn clamp(c - b)",
    "constant test": "c = pick(1, a, b)\nd = pick(0, a, b)\nreturn c * 10 + d",
    "into memory": "s[0] = a\ns[1] = b\ns[0], s[1] = crossed(s[0], s[1])\nreturn s[0] * 10 + s[1]",
}
IMPORTS = (
    "from . import parts\n"
    "from parts import Pair, clamp, clamped_twice, crossed, factor, is_odd_and_big, is_small\n"
    "from parts import late_use, less, pick, raise_low, sort, twice\n"
)
PAIRS = list(itertools.product(range(10), repeat=2))


def kernel(body, name="run"):
    return (
        f"@micropython.viper\ndef {name}(a: int, b: int, s: ptr32) -> int:\n{textwrap.indent(body, '    ')}\n"
    )


def tree(source, parts=PARTS):
    return {"/kernel.py": (HEAD + source).encode(), "/parts.py": parts.encode()}


def called(body):
    """The answers with no inliner at all."""
    names = {"ptr32": None}
    exec(HEAD + PARTS + "class parts: MINUS = MINUS\n" + kernel(body), names)
    return [names["run"](a, b, array("i", [0, 0])) for a, b in PAIRS]


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_a_joined_function_does_what_the_calls_do(body):
    source = for_micropython(Modules(tree(IMPORTS + kernel(body))), "/kernel.py").source
    names = {"ptr32": None}
    exec(source, names)
    assert set(names["run"].__code__.co_names) <= {"range"}
    assert [names["run"](a, b, array("i", [0, 0])) for a, b in PAIRS] == called(body)


def test_and_does_so_as_viper():
    kernels = "".join(kernel(body, f"run{number}") for number, body in enumerate(BODIES.values()))
    answers = (
        "def answers(n, pairs):\n    return [globals()['run%d' % n](a, b, bytearray(8)) for a, b in pairs]\n"
    )
    with open_worker(
        "micropython", modules={"kernel": HEAD + IMPORTS + kernels + answers, "parts": PARTS}
    ) as worker:
        for number, body in enumerate(BODIES.values()):
            assert worker.call("kernel", "answers", number, PAIRS) == called(body), body


def test_parts_stay_behind():
    assert list(compile_tree(tree(IMPORTS + kernel(BODIES["bundle"])), "armv6m")) == ["/kernel.mpy"]


def test_plain_code_keeps_its_line_and_gets_the_constants():
    source = (
        IMPORTS + kernel(BODIES["bundle"]) + "def fail(twice):\n    raise ValueError(parts.LIMIT + twice)\n"
    )
    names = {"ptr32": None}
    exec(for_micropython(Modules(tree(source)), "/kernel.py").source, names)
    with pytest.raises(ValueError, match="5") as caught:
        names["fail"](1)
    assert traceback.extract_tb(caught.tb)[-1].lineno == (HEAD + source).count("\n")


def test_a_file_without_parts_is_untouched():
    files = {"/plain.py": b"# inline\nimport micropython\n" + kernel("return a").encode()}
    for expand in (for_cpython, for_micropython):
        assert expand(Modules(files), "/plain.py").source == files["/plain.py"]


def test_a_field_set_from_a_parameter_keeps_its_register():
    source = IMPORTS + kernel("p = Pair()\np.low = a\nraise_low(p, b)\nreturn p.high")
    assert b"a += b" in for_micropython(Modules(tree(source)), "/kernel.py").source


@pytest.mark.parametrize(
    ("part", "body", "message"),
    [
        ("return bad(a)", "return bad(a)", "parts.py, line 5: the part bad calls itself"),
        ("return TABLE[a]", "return bad(a)", "parts.py, line 5: TABLE is no constant or part"),
        ("return [a for a in a]", "return bad(a)", "parts.py, line 4: a part can hold no comprehension"),
        ("a += 1\nreturn a", "return 1 + bad(a)", "kernel.py, line 7: bad takes statements here"),
        ("return a * a", "return 1 + bad(a + b)", "kernel.py, line 7: bad takes statements here"),
        ("return a", "return bad(a, b)", r"kernel.py, line 7: bad takes \(a\)"),
        ("if a:\n    return 1", "b = bad(a)", "kernel.py, line 7: bad does not always return a value"),
        ("return a, a", "a, b, c = bad(a)", "parts.py, line 5: 2 values for 3 variables"),
        ("while a:\n    while a:\n        return 1\nreturn 0", "b = bad(a)", "parts.py, line 7: .* too deep"),
        ("return a", "b = bad", "kernel.py, line 7: the part bad can only be called"),
        ("return a\nROW = [1]", "return 0", "parts.py, line 6: with INLINE_ONLY"),
        ("return (", "return bad(a)", "parts.py, line 5: "),
        ("c = a\nc = uint(a)\nreturn c", "b = bad(a)\nreturn b", '"parts.py", line 6.*ViperTypeError'),
    ],
)
def test_a_broken_rule_names_file_and_line(part, body, message):
    parts = "INLINE_ONLY = True\n\n@inline\ndef bad(a):\n" + textwrap.indent(part, "    ").replace(
        "    ROW", "ROW"
    )
    with pytest.raises(UserError, match=message):
        compile_tree(tree("from parts import bad\n" + kernel(body), parts), "armv6m")


def test_a_misspelt_field_is_refused():
    with pytest.raises(UserError, match="kernel.py, line 10: the bundle has no field lwo"):
        compile_tree(tree(IMPORTS + kernel("p = Pair()\np.lwo = 1")), "armv6m")


MOVED_POINTER = """
from array import array
from ggm.firmware.inline import bytes_from, words_from, wrapped

@micropython.viper
def _mark(words: ptr32, at: int) -> int:
    row = words_from(words, at + 1)
    row[2] = row[0] + 10
    row[1] = wrapped(row[1] - 5)
    low_first = bytes_from(row, 1)
    words[0] = low_first[0]
    words[1] = low_first[3]
    return 0

def marked():
    words = array("I", range(6))
    _mark(memoryview(words), 1)
    return list(words)
"""


@pytest.mark.parametrize(
    ("runtime", "bytecode"), [("micropython", False), ("micropython", True), ("rp2040", False)]
)
def test_a_moved_pointer_reaches_the_same_words(runtime, bytecode):
    with open_worker(runtime, bytecode, modules={"moved": HEAD + MOVED_POINTER}) as worker:
        assert worker.call("moved", "marked") == [254, 255, 2, 2**32 - 2, 12, 5]
