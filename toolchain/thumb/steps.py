"""Three-address code: what a function is between its source and its machine code."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace

Value = str | int  # A variable or a constant.

OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "any": "none", "none": "any"}
COMMUTATIVE = ("+", "*", "&", "|", "^")
SHIFTS = ("<<", ">>", ">>>")

# What each operator and each test makes of two signed words.
MEANINGS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda word, places: word << (places & 255),
    ">>": lambda word, places: word >> (places & 255),
    ">>>": lambda word, places: word % 2**32 >> (places & 255),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "any": operator.and_,
    "none": lambda word, mask: not word & mask,
}


def signed(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


def low_bits(mask: int) -> int:
    """How many of its lowest bits are set, or 0 if any others are."""
    return mask.bit_length() if mask > 0 and not mask & mask + 1 else 0


@dataclass(frozen=True)
class Step:
    """`kind` is one of these:

    - `=`, or an operator of Python, or `>>>` for an unsigned shift: `result` is computed from the `operands`
    - `negate`, likewise
    - `arguments`: `result` points to the function's, a word each
    - `load` (base, byte offset) and `store` (base, byte offset, value), of `size` bytes
    - a key of `OPPOSITE`: go to `label` if it holds of the operands. `any` is `a & b != 0`
    - `jump`, `label`, `pass` and `return` (value)
    """

    kind: str
    result: str = ""
    operands: tuple[Value, ...] = ()
    label: int = 0
    size: int = 0
    displacement: int = 0  # More bytes of offset, until addressing.py has dealt with them.
    chance: float = 1  # That it jumps, if it may.

    @property
    def variables_read(self) -> list[str]:
        return [operand for operand in self.operands if isinstance(operand, str)]

    @property
    def may_jump(self) -> bool:
        return self.kind == "jump" or self.kind in OPPOSITE

    @property
    def may_go_on(self) -> bool:
        return self.kind not in ("jump", "return")

    def turned_round(self, label: int) -> "Step":
        """The test that jumps there when this one would not jump."""
        return replace(self, kind=OPPOSITE[self.kind], label=label, chance=1 - self.chance)
