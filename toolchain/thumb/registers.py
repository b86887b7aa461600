"""Gives a low register to each span in which a variable is held."""

from collections import defaultdict
from dataclasses import dataclass, field

from .instructions import IN_PLACE, LOW_REGISTERS
from .residence import Residence
from .steps import COMMUTATIVE, Step

Slot = tuple[int, str]  # A point, as in residence.py, and a variable that is held there.


@dataclass
class Allocation:
    loads: list[set[str]]  # What is loaded before each step.
    registers: dict[Slot, int]
    spans: list[tuple[str, set[int]]]  # A variable, and connected points where it has one register.


@dataclass(eq=False)
class _Group:
    """Spans that would like to have the same register."""

    spans: list[tuple[str, set[int]]]
    points: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.points = self.points.union(*(points for _, points in self.spans))

    def slots(self) -> list[Slot]:
        return [(point, variable) for variable, points in self.spans for point in points]


def allocate(steps: list[Step], weights: list[float]) -> Allocation:
    """The longest choose first. A single point always finds a register, since no point is overcrowded."""
    residence, ties = Residence(steps, weights), _ties(steps, weights)
    partners: defaultdict[Slot, list[tuple[Slot, float]]] = defaultdict(list)
    for gain, first, second in ties:
        partners[first].append((second, gain))
        partners[second].append((first, gain))
    registers: dict[Slot, int] = {}
    taken: list[set[int]] = [set() for _ in range(LOW_REGISTERS)]
    spans: list[tuple[str, set[int]]] = []
    waiting = _groups(residence, ties)
    while waiting:
        waiting.sort(key=lambda group: len(group.points))
        group = waiting.pop()
        if free := [number for number, points in enumerate(taken) if points.isdisjoint(group.points)]:
            gains: defaultdict[int | None, float] = defaultdict(float)
            for slot in group.slots():
                for partner, gain in partners.get(slot, ()):
                    gains[registers.get(partner)] += gain
            register = max(free, key=lambda number: gains[number])
            taken[register] |= group.points
            spans += group.spans
            registers.update(dict.fromkeys(group.slots(), register))
        elif group.spans[1:]:
            waiting += [_Group([span]) for span in group.spans]
        else:
            [(variable, span)] = group.spans
            clashes = (span & points for points in taken)
            barred = min(clashes, key=lambda points: sum(weights[point // 2] for point in points))
            waiting += [_Group([(variable, part)]) for part in residence.break_up(variable, span, barred)]
    return Allocation(residence.loads, registers, spans)


def _ties(steps: list[Step], weights: list[float]) -> list[tuple[float, Slot, Slot]]:
    """What is gained if a step's result has the register of an operand, the most first."""
    ties = []
    for place, step in enumerate(steps):
        operands, shares = step.variables_read, []
        if step.kind == "=" or (step.kind == "+" and any(abs(each) > 7 for each in _constants(step))):
            shares = [1.0]
        elif step.kind in IN_PLACE and operands[1:]:
            shares = [1, 1 if step.kind in COMMUTATIVE else -4]  # A shift must keep its count.
        elif step.kind == "+" and operands[1:]:
            shares = [0.2, 0.2]  # Then the other one can be added straight from a high register.
        for operand, share in zip(operands, shares, strict=False):
            ties.append((share * weights[place], (2 * place, operand), (2 * place + 1, step.result)))
    return sorted(ties, reverse=True)


def _constants(step: Step) -> list[int]:
    return [operand for operand in step.operands if isinstance(operand, int)]


def _groups(residence: Residence, ties: list[tuple[float, Slot, Slot]]) -> list[_Group]:
    group_of: dict[Slot, _Group] = {}
    for variable, points in residence.held.items():
        for span in residence.spans(variable, points):
            group = _Group([(variable, span)])
            group_of.update(dict.fromkeys(sorted(group.slots()), group))
    for gain, first, second in ties:
        small, large = sorted((group_of[first], group_of[second]), key=lambda group: len(group.points))
        if gain > 0 and small.points.isdisjoint(large.points):
            large.spans += small.spans
            large.points |= small.points
            group_of.update(dict.fromkeys(small.slots(), large))
    return list(dict.fromkeys(group_of.values()))
