"""Folds constants, and uses again what has just been computed, loaded or stored."""

from dataclasses import replace

from .flow import label_places
from .steps import COMMUTATIVE, MEANINGS, OPPOSITE, Step, Value, signed

_MEMORY = 50  # In steps. A value kept for longer would mostly wait on the stack, which gains nothing.
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}

_Formula = tuple[str, tuple[Value, ...], int, int]  # Kind, operands, size and displacement.
_Facts = dict[_Formula, tuple[Value, int]]  # What has the formula's value, and since which step.


def simplified(steps: list[Step]) -> list[Step]:
    """Nothing is taken to be known at the top of a loop."""
    places = label_places(steps)
    tops = {step.label for place, step in enumerate(steps) if step.may_jump and places[step.label] < place}
    arriving: dict[int, list[_Facts]] = {}
    facts: _Facts = {}
    result = []
    for place, step in enumerate(steps):
        if step.kind == "label":
            ways = arriving.get(step.label, []) + ([facts] if steps[place - 1].may_go_on else [])
            facts = _common(ways) if ways and step.label not in tops else {}
        facts = {formula: fact for formula, fact in facts.items() if place - fact[1] < _MEMORY}
        step = _rewritten(step, facts)
        if step.may_jump:
            arriving.setdefault(step.label, []).append(facts)
        if step.kind != "pass" and (step.kind, step.operands) != ("=", (step.result,)):
            facts = _learned(step, facts, place)
            result.append(step)
    return result


def _common(ways: list[_Facts]) -> _Facts:
    return {
        formula: fact
        for formula, fact in ways[0].items()
        if all(formula in way and way[formula][0] == fact[0] for way in ways)
    }


def _formula(step: Step) -> _Formula:
    return "load" if step.size else step.kind, step.operands[:2], step.size, step.displacement


def _copy_of(value: Value) -> _Formula:
    return "=", (value,), 0, 0


def _rewritten(step: Step, facts: _Facts) -> Step:
    operands = tuple(facts.get(_copy_of(each), (each,))[0] for each in step.operands)
    step = replace(step, operands=operands)
    step = _folded(_merged(_folded(step), facts))
    if step.result and step.kind != "=" and _formula(step) in facts:
        return _becomes(step, facts[_formula(step)][0])
    return step


def _becomes(step: Step, value: Value) -> Step:
    return replace(step, kind="=", operands=(value,), size=0, displacement=0)


def _folded(step: Step) -> Step:
    """A single constant goes to the right, if it can."""
    if step.kind not in MEANINGS:
        return step
    kind, (left, right) = step.kind, step.operands
    if isinstance(left, int) and isinstance(right, int):
        value = signed(MEANINGS[kind](left, right))
        if step.result:
            return _becomes(step, value)
        return Step("jump", label=step.label) if value else Step("pass")
    if isinstance(left, int) and (kind in COMMUTATIVE or kind in OPPOSITE):
        kind, left, right = _MIRRORED.get(kind, kind), right, left
    if kind == "*" and isinstance(right, int) and right > 0 and right.bit_count() == 1:
        kind, right = "<<", right.bit_length() - 1
    if kind == "-" and isinstance(right, int):
        kind, right = "+", signed(-right)
    if right == 0 and step.result:
        return _becomes(step, 0 if kind in ("*", "&") else left)
    return replace(step, kind=kind, operands=(left, right))


def _merged(step: Step, facts: _Facts) -> Step:
    """Two scalings by constants become one, as do two additions. A named value is mostly wanted anyway."""
    match step:
        case Step("+" | "*" | "<<", _, (str() as left, int() as second)) if left.startswith("%"):
            for (kind, operands, _, _), (holder, _) in facts.items():
                if holder == left and isinstance(first := operands[-1], int):
                    if kind == step.kind == "+":
                        return replace(step, operands=(operands[0], signed(first + second)))
                    if kind in ("*", "<<") and step.kind != "+":
                        factor = MEANINGS[step.kind](MEANINGS[kind](1, first), second)
                        return replace(step, kind="*", operands=(operands[0], signed(factor)))
    return step


def _may_overlap(load: _Formula, store: Step) -> bool:
    _, (base, offset), size, displacement = load
    other_base, other_offset, _ = store.operands
    gap = displacement - store.displacement
    if isinstance(offset, int) and isinstance(other_offset, int):
        gap += offset - other_offset
    elif offset != other_offset:
        return True
    return base != other_base or -size < gap < store.size


def _learned(step: Step, facts: _Facts, place: int) -> _Facts:
    if step.kind == "store":
        facts = {key: fact for key, fact in facts.items() if key[0] != "load" or not _may_overlap(key, step)}
        if step.size == 4:  # A smaller one cuts its value short.
            facts[_formula(step)] = step.operands[2], place
    elif changed := step.result:
        facts = {key: fact for key, fact in facts.items() if changed != fact[0] and changed not in key[1]}
        if step.kind == "=":
            facts[_copy_of(changed)] = step.operands[0], place
        elif changed not in step.operands:
            facts[_formula(step)] = changed, place
    return facts
