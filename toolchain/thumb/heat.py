"""Guesses what an instruction costs at each step, from the chances of the jumps."""

from dataclasses import replace

from .flow import label_places, ways_in
from .steps import OPPOSITE, Step

_LEAVING = 0.03  # The chance of a way out of an outermost loop.
_ROOM = 0.1  # What an instruction's room in the heap is worth, in runs of an average step.
_ROUNDS = 60


def _with_lasting_loops(steps: list[Step]) -> list[Step]:
    """Without this, a kernel would seem to return after a node or two."""
    places = label_places(steps)
    jumps = [(places[step.label], place) for place, step in enumerate(steps) if step.may_jump]
    loops: list[range] = []
    for top, bottom in sorted(jump for jump in jumps if jump[0] < jump[1]):
        if loops and top in loops[-1]:
            loops[-1] = range(loops[-1].start, max(loops[-1].stop, bottom + 1))
        else:
            loops.append(range(top, bottom + 1))
    result = list(steps)
    for loop in loops:
        for place in loop:
            step = steps[place]
            if step.kind in OPPOSITE and places[step.label] not in loop:
                result[place] = replace(step, chance=_LEAVING)
            elif step.kind in OPPOSITE and place + 1 not in loop:
                result[place] = replace(step, chance=1 - _LEAVING)
    return result


def weights_of(steps: list[Step]) -> list[float]:
    """How often each step runs, where the average is 1, and a little more for its room."""
    ways = ways_in(_with_lasting_loops(steps))
    runs = [1.0] * len(steps)
    for _ in range(_ROUNDS):
        for place in range(1, len(steps)):
            runs[place] = sum(runs[source] * chance for source, chance in ways[place])
    mean = sum(runs) / len(runs)
    return [each / mean + _ROOM for each in runs]
