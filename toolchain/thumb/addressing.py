"""Gets rid of displacements: an instruction adds to its base a register or a small constant, not both."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from .steps import Step, Value

_TABLE_USES = 3  # So many pay for a pointer of its own, even where one instruction could add the offset.


def fits_instruction(offset: Value, size: int) -> bool:
    return isinstance(offset, int) and 0 <= offset < 32 * size


def _tables(steps: list[Step]) -> set[tuple[Value, int]]:
    """The bases and displacements that get a pointer of their own, which is set once."""
    settings = Counter(step.result for step in steps)
    opening = takewhile(lambda step: step.kind != "label" and not step.may_jump, steps)
    fixed = {step.result for step in opening if settings[step.result] == 1}
    uses = Counter(
        (step.operands[0], step.displacement)
        for step in steps
        if step.displacement >= 32 * step.size > 0
        and step.operands[0] in fixed
        and isinstance(step.operands[1], str)
    )
    return {table for table, count in uses.items() if count >= _TABLE_USES or table[1] > 255}


def with_plain_addresses(steps: list[Step]) -> list[Step]:
    tables = _tables(steps)
    result = []
    for place, step in enumerate(steps):
        if displacement := step.displacement:
            base, offset, *stored = step.operands
            partial = f"%address{place}"
            if isinstance(offset, int):
                offset += displacement
            elif (base, displacement) in tables:
                base = f"{base}+{displacement}"
            elif fits_instruction(displacement, step.size):
                result.append(Step("+", partial, (base, offset)))
                base, offset = partial, displacement
            else:
                result.append(Step("+", partial, (offset, displacement)))
                offset = partial
            step = replace(step, operands=(base, offset, *stored), displacement=0)
        result.append(step)
        for table in sorted(table for table in tables if table[0] == step.result):
            result.append(Step("+", f"{table[0]}+{table[1]}", table))
    return result
