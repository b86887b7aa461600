"""Straightens the jumps among steps, and finds where each variable is live."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .steps import MEANINGS, OPPOSITE, Step

_LONGEST_CHAIN = 20  # Of jumps to jumps. An empty endless loop is such a chain too.


def label_places(steps: list[Step]) -> dict[int, int]:
    return {step.label: place for place, step in enumerate(steps) if step.kind == "label"}


def ways_out(steps: list[Step], places: dict[int, int], place: int) -> list[int]:
    step = steps[place]
    return [place + 1] * step.may_go_on + ([places[step.label]] if step.may_jump else [])


def ways_in(steps: list[Step]) -> list[list[tuple[int, float]]]:
    """For each step, the places from which control comes to it, each with the chance that it does."""
    places = label_places(steps)
    ways: list[list[tuple[int, float]]] = [[] for _ in steps]
    for place, step in enumerate(steps):
        if step.may_jump:
            ways[places[step.label]].append((place, step.chance))
        if step.may_go_on:
            ways[place + 1].append((place, 1 - step.chance if step.may_jump else 1))
    return ways


def live_after(steps: list[Step], reads: Sequence[Iterable[str]]) -> list[set[str]]:
    """For each step, the variables whose values may yet be among a step's `reads`."""
    ways = ways_in(steps)
    after: list[set[str]] = [set() for _ in steps]
    for reader, variables in enumerate(reads):
        for variable in variables:
            waiting = [reader]
            while waiting:
                for place, _ in ways[waiting.pop()]:
                    if variable not in after[place]:
                        after[place].add(variable)
                        if steps[place].result != variable:
                            waiting.append(place)
    return after


def _destination(steps: list[Step], places: dict[int, int], place: int, known: Step | None) -> int:
    """Where control comes to from this place, past jumps and tests that a constant just set decides."""
    for _ in range(_LONGEST_CHAIN):
        step = steps[place]
        if step.kind == "jump":
            place = places[step.label]
        elif step.kind == "label":
            place += 1
        elif known and step.kind in OPPOSITE and step.variables_read == [known.result]:
            values = (known.operands[0] if each == known.result else each for each in step.operands)
            place = places[step.label] if MEANINGS[step.kind](*map(int, values)) else place + 1
        else:
            break
    return place


def _threaded(steps: list[Step]) -> list[Step]:
    """Every jump goes straight to where it leads. A place is labelled with its number, plus 1."""
    places = label_places(steps)
    result = []
    for place, step in enumerate(steps):
        result.append(Step("label", label=place + 1))
        if step.may_jump:
            result.append(replace(step, label=_destination(steps, places, places[step.label], None) + 1))
        elif step.kind != "label":
            result.append(step)
        if step.kind == "=" and isinstance(step.operands[0], int):
            result.append(Step("jump", label=_destination(steps, places, place + 1, step) + 1))
    return result


def _reachable(steps: list[Step]) -> list[Step]:
    places = label_places(steps)
    seen: set[int] = set()
    waiting = [0]
    while waiting:
        place = waiting.pop()
        if place not in seen:
            seen.add(place)
            waiting += ways_out(steps, places, place)
    used = {steps[place].label for place in seen if steps[place].may_jump}
    return [
        steps[place] for place in sorted(seen) if steps[place].kind != "label" or steps[place].label in used
    ]


def _without_short_jumps(steps: list[Step]) -> list[Step]:
    """Drops a jump to the next step, and turns a test round that only skips a jump."""
    result: list[Step] = []
    for step in steps:
        if step.kind == "label" and result:
            if result[-1].may_jump and result[-1].label == step.label:
                result.pop()
            elif result[1:] and result[-1].kind == "jump":
                test = result[-2]
                if test.kind in OPPOSITE and test.label == step.label:
                    result[-2:] = [test.turned_round(result[-1].label)]
        result.append(step)
    return result


def _tidied(steps: list[Step]) -> list[Step]:
    return _reachable(_without_short_jumps(_reachable(_threaded(steps))))


def without_dead_steps(steps: list[Step]) -> list[Step]:
    while True:
        pairs = zip(steps, live_after(steps, [step.variables_read for step in steps]), strict=True)
        needed = [step for step, live in pairs if not step.result or step.result in live]
        if len(needed) == len(steps):
            return steps
        steps = needed


def straightened(steps: list[Step]) -> list[Step]:
    """A part's result is mostly a flag that is set and at once tested. After this, it is a jump."""
    return _tidied(without_dead_steps(_tidied(_tidied(steps))))
