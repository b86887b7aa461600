"""When BORCHECK speaks. What it can say during a game is in remarks.py."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.random import Random

DRAW_OFFER = "WANT A DRAW?"
ON_WINNING = ["I WIN", "I AM A GOOD WINNER"]
_ONE_IN = const(4)


class Commentator:
    """Speaks after about one move in five, never after two in a row, and never twice the same running."""

    def __init__(self, random: "Random") -> None:
        self._random = random
        self._last = ""
        self._just_spoke = False

    def wants_to_speak(self) -> bool:
        rested, self._just_spoke = not self._just_spoke, False
        return self._random.below(_ONE_IN) == 0 and rested

    def remark(self, fitting: list[str]) -> str | None:
        options = [remark for remark in fitting if remark != self._last]
        if not options:
            return None
        self._last, self._just_spoke = self._random.choice(options), True
        return self._last
