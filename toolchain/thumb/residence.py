"""Decides where each variable stays in a low register, and where it is loaded into one.

Step n has two points: 2n, where it reads, and 2n + 1, where it has written. At first every operand is loaded
just for its step. Then one load after another is saved by holding its variable all the way from where it
last was in a register. Those go first that save the most for the room that they take.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from .flow import ways_in
from .instructions import LOW_REGISTERS, setting
from .selection import constant_in
from .steps import Step

_LONGEST_HOLD = 800  # In points, for one load saved.
_COLD_SHARES = (0, 0.3, 0.7)  # A way in that is so much colder than the load may get a load of its own.
_PASSES = 2


@dataclass
class _Hold:
    merit: float
    points: set[int]  # Newly held.
    joined: set[int]  # Held already.
    loads: list[int]  # The places of those that it needs instead.


class Residence:
    def __init__(self, steps: list[Step], weights: list[float]) -> None:
        self._steps, self._weights, self._ways = steps, weights, ways_in(steps)
        self.held: defaultdict[str, set[int]] = defaultdict(set)
        self.loads: list[set[str]] = [set(step.variables_read) for step in steps]
        for place, step in enumerate(steps):
            for variable in step.variables_read:
                self.held[variable].add(2 * place)
            if step.result:
                self.held[step.result].add(2 * place + 1)
        self._needed = {variable: frozenset(points) for variable, points in self.held.items()}
        self._worth = {variable: self._cycles_a_load(variable) for variable in self.held}
        self._crowd = [0] * (2 * len(steps))
        for points in self.held.values():
            for point in points:
                self._crowd[point] += 1
        for _ in range(_PASSES):
            self._save((place, variable) for place, loads in enumerate(self.loads) for variable in loads)

    def spans(self, variable: str, points: Iterable[int]) -> list[set[int]]:
        """Sorts held points into sets that must each have one register."""
        span_at = {point: {point} for point in sorted(points)}
        for point in span_at:
            for earlier in self._feeding(variable, point):
                small, large = sorted((span_at[point], span_at[earlier]), key=len)
                if small is not large:
                    large |= small
                    span_at.update(dict.fromkeys(small, large))
        return list({id(span): span for span in span_at.values()}.values())

    def break_up(self, variable: str, span: set[int], barred: Collection[int]) -> list[set[int]]:
        """What is left of a span if it may not pass the barred points."""
        needed = span & self._needed[variable]
        for point in span - needed:
            self.held[variable].remove(point)
            self._crowd[point] -= 1
            if not point % 2:
                self.loads[point // 2].discard(variable)
        readers = [point // 2 for point in needed if not point % 2]
        for place in readers:
            self.loads[place].add(variable)
        self._save([(place, variable) for place in readers], span.difference(barred))
        return self.spans(variable, span & self.held[variable])

    def _feeding(self, variable: str, point: int) -> list[int]:
        """The points from which a register carries the variable to this one."""
        place = point // 2
        if point % 2:
            return [] if self._steps[place].result == variable else [point - 1]
        return [] if variable in self.loads[place] else [2 * source + 1 for source, _ in self._ways[place]]

    def _cycles_a_load(self, variable: str) -> float:
        """A variable that is never loaded need not be stored, so each load bears a share of the stores."""
        if (constant := constant_in(variable)) is not None:
            return len(setting(0, constant))
        reads, writes = (
            sum(self._weights[point // 2] for point in self._needed[variable] if point % 2 == side)
            for side in (0, 1)
        )
        return 2 + 2 * min(1, writes / reads) if reads else 0

    def _save(self, loads: Iterable[tuple[int, str]], allowed: set[int] | None = None) -> None:
        queue = [(-float("inf"), *load) for load in sorted(loads)]
        while queue:
            promised, place, variable = heapq.heappop(queue)
            holds = [self._hold(variable, place, share, allowed) for share in _COLD_SHARES]
            hold = max(filter(None, holds), key=lambda hold: hold.merit, default=None)
            if hold and hold.merit < -promised:
                heapq.heappush(queue, (-hold.merit, place, variable))
            elif hold:
                self.loads[place].remove(variable)
                self.held[variable] |= hold.points
                for point in hold.points:
                    self._crowd[point] += 1
                for earlier in hold.loads:
                    self.loads[earlier].add(variable)
                    heapq.heappush(queue, (-float("inf"), earlier, variable))

    def _hold(self, variable: str, reader: int, cold_share: float, allowed: set[int] | None) -> _Hold | None:
        held, weights = self.held[variable], self._weights
        hold = _Hold(0, set(), {2 * reader}, [])
        waiting = [reader]
        while waiting:
            ways = self._ways[waiting.pop()]
            if not ways or len(hold.points) > _LONGEST_HOLD:
                return None
            for place, _ in ways:
                for point in (2 * place + 1, 2 * place):
                    if point in held or point in hold.points:
                        hold.joined.add(point)
                        break
                    if self._crowd[point] == LOW_REGISTERS:
                        return None
                    hold.points.add(point)
                else:
                    is_cold = weights[place] < cold_share * weights[reader]
                    (hold.loads if is_cold and self._steps[place].kind != "label" else waiting).append(place)
        saved = weights[reader] - sum(weights[place] for place in hold.loads)
        if saved <= 0 or (allowed is not None and not allowed >= hold.points | hold.joined):
            return None
        room = sum(weights[point // 2] for point in hold.points) + weights[reader]
        hold.merit = saved * self._worth[variable] / room
        return hold
