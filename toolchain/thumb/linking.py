"""Turns jumps to labels into branches that reach."""

from dataclasses import dataclass, replace

from .instructions import ALWAYS

_NEAR = 110  # Halfwords that a conditional branch is sure to reach, with some room for the code to grow.


@dataclass(frozen=True)
class Label:
    number: int


@dataclass(eq=False)
class Branch:
    condition: int
    label: int
    chance: float = 1
    weight: float = 0
    reach: int = 0  # 0 for 256 bytes, 1 for 2 KB, 2 for any. A condition holds only in the first.

    @property
    def length(self) -> int:
        return (2 if self.reach == 2 else 1) + (self.reach > 0 and self.condition != ALWAYS)

    def encode(self, gap: int) -> list[int] | None:
        """`gap` is in halfwords, from this branch's start to its label. None if it is out of reach."""
        if not self.reach and self.condition != ALWAYS:
            return [0xD000 | self.condition << 8 | (gap - 2) & 0xFF] if -128 <= gap - 2 < 128 else None
        skip = [] if self.condition == ALWAYS else [0xD000 | (self.condition ^ 1) << 8 | self.length - 2]
        offset = gap - len(skip) - 2
        if self.reach < 2:
            return [*skip, 0xE000 | offset & 0x7FF] if -1024 <= offset < 1024 else None
        return [*skip, 0xF000 | offset >> 11 & 0x7FF, 0xF800 | offset & 0x7FF]  # A call; lr has been saved.


Item = int | Label | Branch


def linked(code: list[Item]) -> list[int]:
    _fitted(code)
    return _fitted(_with_stepping_stones(code))


def starts_of(code: list[Item]) -> list[int]:
    """In halfwords."""
    starts = [0]
    for item in code:
        starts.append(starts[-1] + (item.length if isinstance(item, Branch) else isinstance(item, int)))
    return starts


def _fitted(code: list[Item]) -> list[int]:
    """The halfwords, once every branch has grown as far as it must."""
    while True:
        starts = starts_of(code)
        labels = {item.number: at for at, item in zip(starts, code, strict=False) if isinstance(item, Label)}
        halfwords: list[int] = []
        complete = True
        for start, item in zip(starts, code, strict=False):
            if isinstance(item, int):
                halfwords.append(item)
            elif isinstance(item, Branch):
                if encoded := item.encode(labels[item.label] - start):
                    halfwords += encoded
                else:
                    item.reach += 1
                    complete = False
        if complete:
            return halfwords


def _with_stepping_stones(code: list[Item]) -> list[Item]:
    """A far branch that is mostly not taken goes by way of a jump nearby. Then not taking it is quick, and
    several can share the jump. The jump lies behind another, where nothing runs into it."""
    starts = starts_of(code)
    branches = {place: item for place, item in enumerate(code) if isinstance(item, Branch)}
    jumps = [place for place, branch in branches.items() if branch.condition == ALWAYS]
    stones: dict[int, dict[int, int]] = {place: {} for place in jumps}  # For each far label, a near one.
    last_label = max(item.number for item in code if isinstance(item, Label))
    result = [replace(item, reach=0) if isinstance(item, Branch) else item for item in code]
    for place, branch in branches.items():
        near = [jump for jump in jumps if abs(starts[jump] - starts[place]) < _NEAR]
        if branch.reach and branch.chance <= 0.5 and near:
            shared = [jump for jump in near if branch.label in (branches[jump].label, *stones[jump])]
            last_label += 1
            stone = stones[(shared or near)[-1]].setdefault(branch.label, last_label)
            result[place] = Branch(branch.condition, stone)
    for place in reversed(jumps):
        own = stones[place].pop(branches[place].label, None)
        for far, stone in stones[place].items():
            result[place + 1 : place + 1] = [Label(stone), Branch(ALWAYS, far)]
        if own is not None:
            result.insert(place, Label(own))
    return result
