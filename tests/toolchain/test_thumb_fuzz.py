"""Random functions on the emulated chip. The oracle is the same source as mpy-cross compiles it."""

import random

from ggm.host_sim.runtimes import open_worker

LOCALS = "abcdefghijklmn"  # More than there are registers.
CONSTANTS = [
    0,
    0,
    1,
    2,
    7,
    8,
    31,
    255,
    256,
    510,
    511,
    0xFFFF,
    0x1234,
    0x2C1B3C6D,
    0x0F0F0F0F,
    -1,
    -300,
    1 << 20,
]
HEAD = "@micropython.viper\ndef {}(a: int, b: int, words: ptr32, halves: ptr16, octets: ptr8) -> int:\n"
DRIVER = """
import micropython
from array import array
from binascii import crc32
def results(name):
    found = []
    for seed in (0, 1, 77, 0x3FFFFFF, -(2**31), 2**31 - 1):
        words, halves, octets = array("I", range(201)), array("H", range(200)), bytearray(range(200))
        result = globals()[name](seed, seed ^ 5, words, halves, octets)
        found.append([result, crc32(bytes(words) + halves + octets)])
    return found
"""


class Writer:
    """Random viper functions, with all that a kernel uses."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.recent = ["a"]  # Values are repeated, for the compiler to use again or not.

    def cell(self, depth):
        pick, far = self.chance.choice, self.chance.choice([1, 7, 31, 32, 64, 70])
        index = pick(
            [
                self.chance.randrange(pick([3, 200])),
                f"({self.value(depth)}) & 127",
                f"({pick('ab')} & 1) + {far}",
                f"(({self.value(depth)}) & 63 | 128) - {far}",
                f"{far + 7} - ({pick(LOCALS)} & 7)",
            ]
        )
        return f"{pick(['words', 'halves', 'octets', 'later_words', 'bytes_of_words'])}[{index}]"

    def value(self, depth):
        if depth > 0 and self.chance.random() < 0.25:
            return self.chance.choice(self.recent[-4:])
        value = self.new_value(depth)
        if depth > 0:
            self.recent += [value][: len(value) < 60]
        return value

    def new_value(self, depth):
        pick = self.chance.choice
        if depth <= 0:
            return pick([pick(LOCALS), pick(LOCALS), f"({pick(CONSTANTS)})"])
        left, right = pick(LOCALS) if depth == 1 else self.value(depth - 1), self.value(depth - pick([1, 2]))
        if not any(map(str.isalpha, left)):  # mpy-cross might fold constants into one that is too big.
            left = pick(LOCALS)
        return pick(
            [
                lambda: f"({left} {pick('+-*&|^')} {right})",
                lambda: f"({right} {pick('+-&')} {left})",
                lambda: (
                    f"({left} {pick(['<<', '>>'])} {pick([self.chance.randrange(32), f'({right} & 31)'])})"
                ),
                lambda: f"int(uint({left}) >> {self.chance.randrange(32)})",
                lambda: f"int((uint({left}) ^ 1) >> ({right} & 31))",
                lambda: f"({left} >> {self.chance.randrange(32)} & {pick([1, 15, 255, 1023, 0xFFFFF])})",
                lambda: f"((({left} {pick(['+', '*', '<<'])} {pick([3, 24])}) {pick(['+', '*', '<<'])} 9))",
                lambda: f"(0 - {left})",
                lambda: self.cell(depth - 1),
                lambda: self.cell(depth - 1),
                lambda: self.value(0),
            ]
        )()

    def test(self):
        pick = self.chance.choice
        compare = pick(["<", "<=", "==", "!=", ">", ">="])
        return pick(
            [
                lambda: pick(LOCALS),
                lambda: f"not {pick(LOCALS)}",
                lambda: f"{pick(LOCALS)} & {self.value(1)}",
                lambda: f"{pick(LOCALS)} {compare} {self.value(1)}",
                lambda: f"{pick(LOCALS)} & {1 << self.chance.randrange(30)}",
                lambda: f"{self.value(1)} {compare} {pick(LOCALS)}",
                lambda: f"{pick([self.cell(0), pick(LOCALS)])} - {pick([1, 100])} {compare} 0",
                lambda: f"{pick(['False or', 'True and'])} ({self.test()})",
                lambda: f"{pick(['False or', 'True and'])} ({self.test()})",
                lambda: f"uint({pick(LOCALS)}) != uint({self.value(1)})",
                lambda: f"({self.test()}) {pick(['and', 'or'])} ({self.test()})",
            ]
        )()

    def block(self, depth, length):
        pick, lines = self.chance.choice, []
        for _ in range(length):
            kind = self.chance.randrange(10 if depth else 7)
            if kind < 4:
                lines.append(f"{pick(LOCALS)} {pick(['=', '=', '+=', '^='])} {self.value(kind)}")
            elif kind == 4:
                lines.append(f"{self.cell(1)} {pick(['=', '+='])} {self.value(2)}")
            elif kind == 5:
                lines.append(f"{pick(LOCALS)} = {self.value(0)} if {self.test()} else {pick([0, 0, 1])}")
            elif kind == 6:
                lines.append(f"{pick(LOCALS)} = 0")
            elif kind < 9:
                lines += [f"if {self.test()}:", *self.block(depth - 1, pick([1, 1, 4])), "else:"]
                lines += self.block(depth - 1, pick([1, 3]))
            else:
                lines += [
                    f"n{depth} = 3",
                    f"while n{depth}:",
                    f"    n{depth} -= 1",
                    *self.block(depth - 1, 3),
                ]
                lines += [f"    if {self.test()}:", f"        {pick(['break', 'continue'])}"]
                lines += self.block(0, pick([1, 40]))
        return [f"    {line}" for line in lines]

    def function(self):
        lines = [
            "    later_words = ptr32(int(words) + 4)",
            "    bytes_of_words = ptr8(words)",
            *(f"    {name} = {self.chance.choice(['a', 'b', 0, 9])}" for name in LOCALS[2:]),
            *self.block(3, 20),
        ]
        result = " + ".join(f"{name} * {2 * number + 1}" for number, name in enumerate(LOCALS))
        return "\n".join([*lines, f"    return {result}"])


# What random functions seldom do: read again what a store has changed under another name, or cut short.
STORES = """
    later_words = ptr32(int(words) + 4)
    bytes_of_words = ptr8(words)
    c = words[1]
    later_words[0] = a + 9
    c += words[1]
    bytes_of_words[5] = 77
    c += words[1]
    words[b & 1] = b
    c += words[1]
    octets[3] = a + 300
    halves[3] = a + 70000
    return c + octets[3] + halves[3]"""


def check(bodies):
    source = DRIVER + f"RECOMPILED = {tuple(f'ours{key}' for key in bodies)}\n"
    for key, body in bodies.items():
        source += "".join(f"{HEAD.format(f'{name}{key}')}{body}\n" for name in ("ours", "theirs"))
    with open_worker("rp2040", modules={"sample": source}) as chip:
        for key in bodies:
            ours, theirs = (chip.call("sample", "results", f"{name}{key}") for name in ("ours", "theirs"))
            assert ours == theirs, key


def test_recompiled_functions_do_what_viper_does():
    check({seed: Writer(seed).function() for seed in range(5)} | {"_stores": STORES})
