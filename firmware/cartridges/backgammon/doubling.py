"""Whether to double and whether to take. The closer the choice, the further it looks."""

from micropython import const

from . import cube, rules
from .kernel import IN_CONTACT
from .net import CERTAIN, OUTPUTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .cube import Chances, Stakes
    from .engine import Engine

# How near a choice must be to a tie, in hundredths of a point, to look one throw ahead, and two.
_CLOSE = const(22)
_VERY_CLOSE = const(12)

# Two throws ahead, the 1,296 pairs are taken in six rounds, by the difference of the throws' sums modulo 6.
# Each round has every throw of either side equally often, so one round is nearly as good as all.
_ROUNDS = (0, 3, 1, 4, 2, 5)
_ROUND_WAYS = const(216)
_DOUBT = const(5)  # Another round is played if the choice is within this, shared by the rounds so far.
_WORK_MS = const(3000)  # In all.

# How far the chances two throws ahead are moved toward those of one throw ahead and of none, in hundredths.
_AHEAD = const(30)
_GLANCE = const(-15)

# The boards reached are grouped by their value, and the cube is weighed once for each group.
_GROUPS = const(11)
_GROUP_WIDTH = const(2000)

_LIVE_IN_CONTACT = const(68)  # How much of a perfectly used cube's worth a real one has, in hundredths.

_COST_BOARD = const(300_000)  # Cycles on an RP2040.
_COST_PAIR = const(120_000)
_COST_CUBE = const(600_000)


class Doubling:
    """For the side on roll. After `weigh` it has its `chances`, and its `worths` with no double, with one
    that is taken and with one that is dropped."""

    def __init__(self, engine: "Engine", board: bytes, stakes: "Stakes") -> None:
        self._engine = engine
        self._board = board
        self._stakes = stakes
        self.chances: Chances = ()
        self.worths = 0, 0, 0

    @property
    def doubles(self) -> bool:
        """Also in a tie, give or take the rounding."""
        rounding = (self.worths[2] - self._stakes.worth(-1)) // 500
        return self._stakes.may_double and min(self.worths[1:]) + rounding >= self.worths[0]

    @property
    def is_taken(self) -> bool:
        return self.worths[1] < self.worths[2]

    def weigh(self, throws: int, rate: bool) -> "Iterator[None]":
        """Looks at most so many throws ahead. With `rate` the chances matter, however clear the choice."""
        engine, moved = self._engine, rules.turned(self._board)
        engine.kernel.cycles += engine.net.judge(bytearray(moved)) + _COST_BOARD
        glance = list(engine.net.chances)
        yield from self._settle(cube.turned(glance))
        if not throws or not (rate or self._is_within(_CLOSE)):
            return
        moves: list[bytes] = []
        yield from engine.look_ahead(moved, glance, self._stakes.turned().prices(), moves)
        if engine.outlook:
            yield from self._settle(cube.turned(engine.outlook))
            if throws > 1 and moves and self._is_within(_VERY_CLOSE) and _cube_life(self._board, 0):
                yield from self._look_further(moves, cube.turned(glance))

    def _is_within(self, hundredths: int) -> bool:
        undoubled, taken, dropped = self.worths
        gap = min(2 * abs(min(taken, dropped) - undoubled), abs(taken - dropped))
        return self._stakes.may_double and 100 * gap <= hundredths * (dropped - self._stakes.worth(-1))

    def _settle(self, chances: "Chances") -> "Iterator[None]":
        self.chances = chances
        yield from self._find_worths(chances, _cube_life(self._board, 0))

    def _find_worths(self, chances: "Chances", live: int) -> "Iterator[None]":
        undoubled = self._stakes.cubeful(chances, live)
        self._engine.kernel.cycles += _COST_CUBE
        yield
        self.worths = undoubled, self._stakes.taken(chances, live), self._stakes.worth(1)
        self._engine.kernel.cycles += _COST_CUBE
        yield

    def _look_further(self, moves: list[bytes], glance: "Chances") -> "Iterator[None]":
        """To its next turn, when it could double again. That shows how often waiting would be too late."""
        engine = self._engine
        engine.work_ms = _WORK_MS
        yield from engine.switch_net(True)
        groups = [[0] * (OUTPUTS + 1) for _ in range(_GROUPS)]
        middle = cube.value_of(self.chances, self._stakes.prices())
        for rounds, difference in enumerate(_ROUNDS, 1):
            started_us = engine.work_us
            yield from self._play_round(moves, difference, groups, middle)
            if engine.is_late():
                return
            yield from self._sum_up(groups, rounds * _ROUND_WAYS, glance)
            if not self._is_within(_DOUBT // rounds + 1) or 2 * engine.work_us - started_us > 1000 * _WORK_MS:
                return

    def _sum_up(self, groups: list[list[int]], all_ways: int, glance: "Chances") -> "Iterator[None]":
        reached = [sum(group[at] for group in groups) // all_ways for at in range(OUTPUTS)]
        shifts = [0] * OUTPUTS
        if not rules.is_race(self._board):
            # A net errs differently at each depth, so the shallower looks can correct the deepest.
            ahead = cube.turned(self._engine.ahead)
            for at, far in enumerate(reached):
                shifts[at] = (_AHEAD * (ahead[at] - far) + _GLANCE * (glance[at] - far)) // 100
        live, undoubled, taken = _cube_life(self._board, 1), 0, 0
        for group in groups:
            if ways := group[OUTPUTS]:
                yield from self._find_worths(_shifted([total // ways for total in group], shifts), live)
                undoubled += ways * max(self.worths[0], min(self.worths[1:]))
                taken += ways * self.worths[1]
        self.worths = undoubled // all_ways, taken // all_ways, self.worths[2]
        self.chances = _shifted(reached, shifts)

    def _play_round(
        self, moves: list[bytes], difference: int, groups: list[list[int]], middle: int
    ) -> "Iterator[None]":
        engine, prices = self._engine, self._stakes.prices()
        kernel = engine.kernel
        for move, (first_high, first_low) in zip(moves, rules.THROWS):
            after = rules.play(self._board, move)
            points = rules.points_won(after)
            kernel.load(rules.turned(after), prices[2:] + prices[:2], IN_CONTACT, 1)
            kernel.cycles += _COST_BOARD
            for high, low in rules.THROWS:
                if (high + low - first_high - first_low) % 6 != difference:
                    continue
                chances: Chances = (CERTAIN, CERTAIN * (points > 1), CERTAIN * (points > 2), 0, 0)
                if not points:
                    kernel.begin(high, low)
                    while not kernel.run():
                        yield
                        if engine.is_late():
                            return
                    chances = cube.turned(kernel.chances(0))
                place = (
                    cube.value_of(chances, prices) - middle + _GROUPS * _GROUP_WIDTH // 2
                ) // _GROUP_WIDTH
                group = groups[max(0, min(place, _GROUPS - 1))]
                ways = (1 + (first_high != first_low)) * (1 + (high != low))
                for at in range(OUTPUTS):
                    group[at] += ways * chances[at]
                group[OUTPUTS] += ways
                kernel.cycles += _COST_PAIR
            yield


def _shifted(chances: "Chances", shifts: list[int]) -> "Chances":
    win = max(0, min(chances[0] + shifts[0], CERTAIN))
    return [win] + [
        max(0, min(chances[at] + shifts[at], win if at < 3 else CERTAIN - win)) for at in range(1, OUTPUTS)
    ]


def _cube_life(board: bytes, throws_on: int) -> int:
    """The shorter the game, the more the chances jump, and the less a cube in hand is worth."""
    if not rules.is_race(board):
        return _LIVE_IN_CONTACT
    throws = min(rules.throws_left(board), rules.throws_left(rules.turned(board))) - throws_on
    return (0, 0, 28, 46)[max(throws, 0)] if throws < 4 else min(56 + throws, 70)
