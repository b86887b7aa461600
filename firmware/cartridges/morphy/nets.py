"""weights.bin holds a net for each phase of the game. The heap has room for one; it serves a whole search."""

from . import layout
from .kernel import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_MEN = bytes((11, 17, 24, 32))  # For each phase.


def phase_of(men: int) -> int:
    phase = 0
    while men > MOST_MEN[phase]:
        phase += 1
    return phase


def load_weights(phase: int = len(MOST_MEN) - 1, weights: "Any" = None) -> "Any":
    """Into new words, unless it is given some."""
    weights = weights or words(layout.WEIGHT_WORDS)
    with open(__file__[: __file__.rfind("nets.")] + "weights.bin", "rb") as file:
        file.seek(4 * layout.WEIGHT_WORDS * phase)
        if file.readinto(weights) != 4 * layout.WEIGHT_WORDS:
            raise OSError("weights.bin is cut short")
    return weights
