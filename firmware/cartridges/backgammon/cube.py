"""What the chances are worth at a score, and when to double or take. docs/backgammon-engine.md has the model.

Chances are as in net.py. Every product here stays below 2^30, so nothing is allocated for it on a Pico.
"""

from micropython import const

from .kernel import PRICE_ONE
from .net import CERTAIN, LONGEST_MATCH, MATCH_EQUITIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Chances = Sequence[int]

MATCH_WON = const(32768)
_MONEY_POINT = const(2048)  # What the cube's value is worth in money play.
_WHOLE = const(4096)  # The unit of chances in here.
_FAR_CUBES = const(16)  # From so many times the cube on, a match is weighed like money play.
_HIGHEST_PRICE = 16 * PRICE_ONE

# Who may double.
NOBODY = const(0)
OWN = const(1)
OTHER = const(2)
BOTH = const(3)


def turned(chances: "Chances") -> "Chances":
    return (CERTAIN - chances[0], chances[3], chances[4], chances[1], chances[2])


def value_of(chances: "Chances", prices: "tuple[int, ...]") -> int:
    """In the unit of chances, from 0 for a plain loss to twice CERTAIN for a plain win."""
    gammons = (
        chances[1] * prices[0] + chances[2] * prices[1] - chances[3] * prices[2] - chances[4] * prices[3]
    )
    return 2 * chances[0] + gammons // PRICE_ONE


def equity_at(own_away: int, other_away: int, after_crawford: bool) -> int:
    """Where the tables have a side's chance of the match. After the Crawford game, only the trailer's."""
    return MATCH_EQUITIES + (0 if after_crawford else other_away) * LONGEST_MATCH + own_away - 1


class Stakes:
    """As one side sees them. With no points to go, it is money play."""

    def __init__(
        self, tables: "Sequence[int]", cube: int = 1, access: int = NOBODY, away: "tuple[int, int]" = (0, 0)
    ) -> None:
        self._tables = tables
        self._cube = cube
        self._access = access
        self._away = away

    def turned(self) -> "Stakes":
        access = self._access >> 1 | (self._access & OWN) << 1
        return Stakes(self._tables, self._cube, access, (self._away[1], self._away[0]))

    def worth(self, cubes: int) -> int:
        """Of winning so many times the cube's value, or losing if it is negative."""
        own, other = self._away
        if not own:
            return cubes * _MONEY_POINT
        after_crawford = own == 1 or other == 1
        own, other = own - max(cubes, 0) * self._cube, other + min(cubes, 0) * self._cube
        if own <= 0 or other <= 0:
            return MATCH_WON if own <= 0 else 0
        if after_crawford and own == 1:
            return MATCH_WON - self._tables[equity_at(other, own, True)]
        return self._tables[equity_at(own, other, after_crawford)]

    def prices(self) -> "tuple[int, ...]":
        """What winning a gammon adds, and a backgammon on top; then what losing them takes away."""
        worth = self.worth
        span = max(worth(1) - worth(-1), 1)
        steps = (worth(2) - worth(1), worth(3) - worth(2), worth(-1) - worth(-2), worth(-2) - worth(-3))
        return tuple(max(0, min(2 * PRICE_ONE * step // span, _HIGHEST_PRICE)) for step in steps)

    def cubeless(self, chances: "Chances", cubes: int = 1) -> int:
        return _between(chances[0] >> 2, 0, self._loss(chances, cubes), _WHOLE, self._win(chances, cubes))

    def cubeful(self, chances: "Chances", live: int) -> int:
        """`live` is how much of a perfectly used cube's worth this one has, in hundredths."""
        return self._cubeful(chances, live, 1, self._access)

    def taken(self, chances: "Chances", live: int) -> int:
        """What this side has if it doubles and the other takes."""
        return self._cubeful(chances, live, 2, OTHER)

    @property
    def may_double(self) -> bool:
        return bool(self._usable(1, self._access) & OWN)

    def _usable(self, cubes: int, access: int) -> int:
        """A side that wins the match with the cube as it is has no use for it."""
        own, other = self._away
        if own:
            access &= (OWN if own > cubes * self._cube else 0) | (OTHER if other > cubes * self._cube else 0)
        return access

    def _win(self, chances: "Chances", cubes: int) -> int:
        return self._mean(cubes, chances[0], chances[1], chances[2])

    def _loss(self, chances: "Chances", cubes: int) -> int:
        return self._mean(-cubes, CERTAIN - chances[0], chances[3], chances[4])

    def _mean(self, cubes: int, games: int, gammons: int, backgammons: int) -> int:
        single, double = self.worth(cubes), self.worth(2 * cubes)
        extra = (double - single) * gammons + (self.worth(3 * cubes) - double) * backgammons
        return single + extra // max(games, 1)

    def _cubeful(self, chances: "Chances", live: int, cubes: int, access: int) -> int:
        win = chances[0] >> 2
        low, low_worth, high, high_worth = self._window(chances, cubes, access)
        if win < low:
            perfect = _between(win, 0, self._loss(chances, cubes), low, low_worth)
        elif win > high:
            perfect = _between(win, high, high_worth, _WHOLE, self._win(chances, cubes))
        else:
            perfect = _between(win, low, low_worth, high, high_worth)
        worth = (live * perfect + (100 - live) * self.cubeless(chances, cubes)) // 100
        if 0 < self._away[0] <= cubes * self._cube and self._usable(cubes, access):
            # The other side has nothing more to lose, so it will double at once.
            return min(worth, max(self.cubeless(chances, 2 * cubes), self.worth(-cubes)))
        return worth

    def _window(self, chances: "Chances", cubes: int, access: int) -> "tuple[int, int, int, int]":
        """If the chance of winning moved smoothly: where the game ends below, and with what; and above."""
        access = self._usable(cubes, access)
        if access and (not self._away[0] or cubes >= _FAR_CUBES):
            return self._money_window(chances, cubes, access)
        if access & OTHER:
            low_worth = self.worth(-cubes)
            low = _crossing(low_worth, self._window(chances, 2 * cubes, OWN))
        else:
            low, low_worth = 0, self._loss(chances, cubes)
        if access & OWN:
            high_worth = self.worth(cubes)
            high = _crossing(high_worth, self._window(chances, 2 * cubes, OTHER))
        else:
            high, high_worth = _WHOLE, self._win(chances, cubes)
        return low, low_worth, high, high_worth

    def _money_window(self, chances: "Chances", cubes: int, access: int) -> "tuple[int, int, int, int]":
        """The same when there is no end to the redoubles: Janowski's take point and cash point."""
        loss, win = self._loss(chances, cubes), self._win(chances, cubes)
        dropped, cashed = self.worth(-cubes), self.worth(cubes)
        half = (cashed - dropped) // 4
        span = max(win - loss + half, 1)
        low = (_WHOLE * (dropped - loss + half) // span, dropped) if access & OTHER else (0, loss)
        return low + ((_WHOLE * (cashed - loss) // span, cashed) if access & OWN else (_WHOLE, win))


def _crossing(worth: int, window: "tuple[int, int, int, int]") -> int:
    low, low_worth, high, high_worth = window
    return max(0, min(_between(worth, low_worth, low, high_worth, high), _WHOLE))


def _between(at: int, start: int, start_value: int, end: int, end_value: int) -> int:
    return start_value + (end_value - start_value) * (at - start) // max(end - start, 1)
