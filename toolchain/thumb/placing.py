"""Moves what seldom runs out of the way, since a branch is quicker when it is not taken."""

from .instructions import ALWAYS
from .linking import Branch, Item, Label, starts_of

_MOSTLY = 0.75
_WORTH_A_JUMP = 0.25  # In the weights of heat.py. Moved code needs a jump back.
_NEAR = 70  # In halfwords. It leaves room for more to be moved in between.
_LONG = 60  # What is longer goes to the end, so that it puts no other branch out of reach.


def with_cold_code_aside(code: list[Item]) -> list[Item]:
    for branch in [item for item in code if isinstance(item, Branch) and item.condition != ALWAYS]:
        if branch.chance >= _MOSTLY and branch.weight >= _WORTH_A_JUMP:
            code = _moved(code, branch) or code
    return code


def _is_jump(item: Item) -> bool:
    return isinstance(item, Branch) and item.condition == ALWAYS


def _moved(code: list[Item], branch: Branch) -> list[Item] | None:
    """What the branch skips goes behind a jump. None if it skips nothing cold, or no jump is near."""
    first, end = code.index(branch) + 1, code.index(Label(branch.label))
    inside = {item.number for item in code[first:end] if isinstance(item, Label)}
    others = [item for item in code[:first] + code[end:] if isinstance(item, Branch)]
    entries = sum(other.weight * other.chance for other in others if other.label in inside)
    if end < first or entries > branch.weight * (1 - _MOSTLY):
        return None
    entrance = Label(1 + max(item.number for item in code if isinstance(item, Label)))
    cold = [entrance, *code[first:end], *([] if _is_jump(code[end - 1]) else [Branch(ALWAYS, branch.label)])]
    turned = Branch(branch.condition ^ 1, entrance.number, 1 - branch.chance, branch.weight)
    rest = [*code[: first - 1], turned, *code[end:]]
    starts = starts_of(rest)
    spots = [place + 1 for place, item in enumerate(rest) if _is_jump(item)]
    gaps = {spot: abs(starts[spot] - starts[first]) for spot in spots}
    nearest = min(gaps, key=gaps.__getitem__)
    if gaps[nearest] > _NEAR:
        return None
    spot = max(gaps) if len(cold) > _LONG else nearest
    return rest[:spot] + cold + rest[spot:]
