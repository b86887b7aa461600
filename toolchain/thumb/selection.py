"""Shapes steps so that each is about one instruction.

A constant that its instruction cannot hold becomes a variable such as `#300`, which is made wherever it is
loaded. One that takes long to make is made once, and kept like any variable.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from .addressing import fits_instruction
from .heat import weights_of
from .instructions import setting
from .steps import OPPOSITE, SHIFTS, Step, Value, low_bits, signed

_LOAD_CYCLES = 1.75  # A little under the 2 that it takes, since a load is also shorter.
_COST_OF_KEEPING = 0.3  # In the weights of heat.py.


def constant_in(variable: str) -> int | None:
    return int(variable[1:]) if variable.startswith("#") else None


def selected(steps: list[Step]) -> list[Step]:
    result: list[Step] = []
    for place, step in enumerate(steps):
        if step.kind == "label" and result[-1].may_go_on:
            result.append(Step("pass"))  # Here a variable can be loaded for only this way in.
        result += _shaped(step, f"%part{place}")
    return _with_kept_constants(result)


def _shaped(step: Step, spare: str) -> Iterator[Step]:
    kind, (left, right) = step.kind, (*step.operands, "", "")[:2]

    def first(kind: str, constant: int) -> Step:
        return Step(kind, spare, (_variable(left), constant))

    if kind in ("=", "return"):
        yield step
    elif kind == "-" and left == 0:
        yield replace(step, kind="negate", operands=(right,))
    elif isinstance(right, str):
        yield replace(step, operands=tuple(map(_variable, step.operands)))
    elif kind == "+" and 255 < abs(right) <= 510:
        part = 255 if right > 0 else -255
        yield from (first("+", part), replace(step, operands=(spare, right - part)))
    elif kind == "&" and (bits := low_bits(right)) not in (0, 8, 16):
        yield from (first("<<", 32 - bits), replace(step, kind=">>>", operands=(spare, 32 - bits)))
    elif kind in ("any", "none") and right > 0 and (low_bits(right) or right.bit_count() == 1):
        test = "!=" if low_bits(right) else "<"
        yield first("<<", 32 - right.bit_length())
        yield replace(step, kind=test if kind == "any" else OPPOSITE[test], operands=(spare, 0))
    else:
        offset = right if _holds(step, right) else _variable(right)
        yield replace(step, operands=(_variable(left), offset, *map(_variable, step.operands[2:])))


def _variable(value: Value) -> str:
    return value if isinstance(value, str) else f"#{signed(value)}"


def _holds(step: Step, constant: int) -> bool:
    if step.size:
        return fits_instruction(constant, step.size)
    if step.kind in OPPOSITE:
        return 0 <= constant < 256 and step.kind not in ("any", "none")
    if step.kind in SHIFTS:
        return 0 < constant < 32
    return abs(constant) < 256 if step.kind == "+" else step.kind == "&" and constant in (0xFF, 0xFFFF)


def _with_kept_constants(steps: list[Step]) -> list[Step]:
    gains: defaultdict[str, float] = defaultdict(float)
    for step, weight in zip(steps, weights_of(steps), strict=True):
        for variable in step.variables_read:
            if (constant := constant_in(variable)) is not None:
                gains[variable] += weight * (len(setting(0, constant)) - _LOAD_CYCLES)
    kept: dict[Value, str] = {name: f"%{name}" for name, gain in gains.items() if gain > _COST_OF_KEEPING}
    settings = [Step("=", name, (int(name[2:]),)) for name in kept.values()]
    steps = [replace(step, operands=tuple(kept.get(each, each) for each in step.operands)) for step in steps]
    return [steps[0], *settings, *steps[1:]]
