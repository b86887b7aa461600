"""Gives a home to each variable that is ever loaded: a high register, or a word of the stack."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count

from .flow import live_after
from .registers import Allocation
from .selection import constant_in
from .steps import Step
from .stores import Stores

HIGH_REGISTERS = range(8, 13)  # Not lr: a far jump is a call.
STACK = 16  # A home below this is that register.


@dataclass
class Homes:
    of: dict[str, int]
    stores: defaultdict[int, dict[str, int]]  # As `Stores.after`.


def homes(steps: list[Step], weights: list[float], allocation: Allocation) -> Homes:
    reads = [[variable for variable in loads if constant_in(variable) is None] for loads in allocation.loads]
    wanted = live_after(steps, reads)
    found = Homes({}, Stores(steps, weights, allocation, wanted).after)
    lives: defaultdict[str, set[int]] = defaultdict(set)
    traffic: defaultdict[str, float] = defaultdict(float)
    for place, live in enumerate(wanted):
        for variable in live:
            lives[variable].add(place)
        for variable in [*reads[place], *found.stores[place]]:
            traffic[variable] += weights[place]

    def sharing(candidates: list[str]) -> list[str]:
        """The first, and all after it that fit into the same home."""
        chosen, taken = [], set[int]()
        for variable in candidates:
            if taken.isdisjoint(lives[variable]):
                chosen.append(variable)
                taken |= lives[variable]
        return chosen

    stack = count(STACK)
    registers = iter(HIGH_REGISTERS)
    while homeless := sorted(traffic.keys() - found.of.keys()):
        busiest = sorted(homeless, key=lambda name: -traffic[name])
        densest = sorted(homeless, key=lambda name: -traffic[name] / (len(lives[name]) + 1))
        chosen = max(
            sharing(busiest), sharing(densest), key=lambda names: sum(map(traffic.__getitem__, names))
        )
        found.of.update(dict.fromkeys(chosen, next(registers, None) or next(stack)))
    return found
