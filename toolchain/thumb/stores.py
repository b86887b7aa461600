"""Decides when a variable goes home: wherever it is set, or wherever it leaves its register."""

from collections import defaultdict
from collections.abc import Iterator

from .flow import label_places, ways_in, ways_out
from .registers import Allocation
from .steps import Step


class Stores:
    """`wanted` has, for each step, the variables that may be loaded after it."""

    def __init__(
        self, steps: list[Step], weights: list[float], allocation: Allocation, wanted: list[set[str]]
    ) -> None:
        self._steps, self._loads, self._wanted = steps, allocation.loads, wanted
        self._ways, self._labels = ways_in(steps), label_places(steps)
        # By place: the variables that are stored after that step, each with its register.
        self.after: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for variable, span in allocation.spans:
            settings = {
                point // 2
                for point in span
                if point % 2 and steps[point // 2].result == variable and variable in wanted[point // 2]
            }
            if settings:
                choices = settings, set(self._exits(variable, span))
                for place in min(choices, key=lambda places: sum(weights[place + 1] for place in places)):
                    self.after[place][variable] = allocation.registers[min(span), variable]

    def _exits(self, variable: str, span: set[int]) -> Iterator[int]:
        """The last places after which the register has it, on each way that leads on to a load."""
        for point in span:
            place = point // 2
            if point % 2:
                for later in ways_out(self._steps, self._labels, place):
                    if self._is_lost(variable, span, later):
                        yield from self._on_the_way(variable, place, later)
            elif point + 1 not in span and self._outlasts(variable, place):
                yield from self._just_before(variable, place)

    def _outlasts(self, variable: str, place: int) -> bool:
        return self._steps[place].result != variable and variable in self._wanted[place]

    def _is_lost(self, variable: str, span: set[int], place: int) -> bool:
        return variable in self._loads[place] or (2 * place not in span and self._outlasts(variable, place))

    def _on_the_way(self, variable: str, place: int, later: int) -> list[int]:
        """Behind a jump there is room for a store only if nothing else leads to its label."""
        if not self._steps[place].may_jump or self._steps[later].kind != "label":
            return [place]
        return self._just_before(variable, place) if self._ways[later][1:] else [later]

    def _just_before(self, variable: str, place: int) -> list[int]:
        return [] if variable in self._loads[place] else [place - 1]
