"""The player. It is given a board, the dice on show and the stakes, and so knows no throw to come."""

from micropython import const

from ...drivers.clock import ticks_diff
from . import cube, rules
from .doubling import Doubling
from .kernel import BEARING_OFF, IN_CONTACT, LOOKED_UP, MOST_KEPT, RUNNING, Kernel
from .net import FEW_CHECKERS, OUTPUTS, Net

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...console.random import Random
    from ...drivers.clock import Clock
    from .cube import Chances, Stakes
    from .rules import Dice

LEVELS = range(1, 6)
TOP_LEVEL = const(5)  # The one that looks ahead.
_NOISE = (0, 9800, 4900, 2300, 0, 0)  # By level: the most that chance takes off a move's value.
_MARGIN = const(1000)  # A move that seems worse than the best by this much is not looked into.

# The search stops by the work done, so that it gives the same move everywhere. The clock is a safety net.
MOVE_WORK_MS = const(3000)
TURN_WORK_MS = const(3600)  # For the cube and the move together.
_CUBE_WORK_MS = const(1800)  # For its first throw ahead. `Doubling` asks for more if it goes on.

# What the work outside the kernel takes on an RP2040.
_CYCLES_PER_US = const(125)
_COST_THROW = const(70_000)
_COST_BOARD = const(400_000)


class Engine:
    """After `step` has ended the work, `chances` are those of the side on roll, after its `move` if any."""

    def __init__(self, clock: "Clock", random: "Random") -> None:
        self._clock = clock
        self.random = random
        self.net = Net()
        self.kernel = Kernel(self.net)
        self._work: Iterator[None] | None = None
        self.move = b""
        self.chances: Chances = ()
        self.ahead: Chances = ()
        self.outlook: Chances = ()
        self.work_us = 0

    @property
    def running(self) -> bool:
        return self._work is not None

    def stop(self) -> None:
        self._work = None

    def find_move(
        self,
        board: bytes,
        throw: "Dice",
        stakes: "Stakes",
        level: int,
        rate: bool = False,
        work_ms: int = MOVE_WORK_MS,
    ) -> None:
        """With `rate` the chances matter, so it looks ahead even when the move is clear."""
        self._start(self._choose(board, throw, stakes, level, rate), min(work_ms, MOVE_WORK_MS))

    def weigh_cube(self, board: bytes, stakes: "Stakes", level: int, rate: bool = False) -> None:
        """The answer is in `doubling`."""
        self.doubling = Doubling(self, board, stakes)
        self._start(self._weigh(2 if level == TOP_LEVEL else 0, rate), _CUBE_WORK_MS)

    def step(self) -> None:
        """A few milliseconds of work."""
        assert self._work
        for _ in self._work:
            break
        else:
            self._work = None
        spent_us, self.kernel.cycles = self.kernel.cycles // _CYCLES_PER_US, 0
        self.work_us += spent_us
        self._clock.charge(spent_us)

    def is_late(self) -> bool:
        spent_ms = ticks_diff(self._clock.ms(), self._started)
        return self.work_us > 1000 * self.work_ms or spent_ms > self.work_ms * 5 // 4

    def switch_net(self, for_cube: bool) -> "Iterator[None]":
        """In a slice of its own, if it is needed."""
        if cycles := self.net.switch(for_cube):
            self.kernel.cycles += cycles
            yield

    def look_ahead(
        self, board: bytes, glance: "Chances", prices: "tuple[int, ...]", answers: "list[bytes] | None" = None
    ) -> "Iterator[None]":
        """Sets `ahead` for the side that has just moved, from the best answer to each of the 21 throws,
        and `outlook` from that and the glance. `outlook` is empty if time ran out."""
        kernel = self.kernel
        if rules.points_won(board):
            self.outlook = self.ahead = glance
            return
        self.outlook = ()
        kernel.load(rules.turned(board), prices[2:] + prices[:2], IN_CONTACT, 1)
        kernel.cycles += _COST_BOARD
        sums = [0] * OUTPUTS
        for high, low in rules.THROWS:
            kernel.begin(high, low)
            while not kernel.run():
                yield
                if self.is_late():
                    return
            chances = kernel.chances(0)
            for at in range(OUTPUTS):
                sums[at] += chances[at] * (1 if high == low else 2)
            if answers is not None:
                answers.append(kernel.move(0))
            kernel.cycles += _COST_THROW
        self.outlook = self.ahead = cube.turned([total // 36 for total in sums])
        # The two err differently, so their mean is better than either, until the end is in sight.
        if rules.throws_left(board) > 2:
            self.outlook = [(glance[at] + self.ahead[at]) // 2 for at in range(OUTPUTS)]

    def _start(self, work: "Iterator[None]", work_ms: int) -> None:
        self._work, self.work_ms = work, work_ms
        self._started = self._clock.ms()
        self.work_us = self.kernel.judged = 0

    def _weigh(self, throws: int, rate: bool) -> "Iterator[None]":
        yield from self.switch_net(False)
        yield from self.doubling.weigh(throws, rate)
        self.chances = self.doubling.chances

    def _choose(
        self, board: bytes, throw: "Dice", stakes: "Stakes", level: int, rate: bool
    ) -> "Iterator[None]":
        yield from self.switch_net(False)
        kernel, prices = self.kernel, stakes.prices()
        kernel.load(board, prices, _thrift(board), MOST_KEPT if level == TOP_LEVEL else 1)
        if _NOISE[level]:
            kernel.blur(_NOISE[level], self.random.below(65536))
        kernel.begin(max(throw), min(throw))
        kernel.cycles += _COST_BOARD
        while not kernel.run():
            yield
        candidates = self._candidates(board)
        _, self.move, self.chances, _ = candidates[0]
        if level < TOP_LEVEL or not (rate or len(candidates) > 1):
            return
        best = None
        for value, move, glance, after in candidates:
            if best is not None and value + _MARGIN // 2 < best:
                continue
            yield from self.look_ahead(after, glance, prices)
            if not self.outlook:
                return
            value += cube.value_of(self.outlook, prices) - cube.value_of(glance, prices)
            if best is None or value > best:
                best, self.move, self.chances = value, move, self.outlook

    def _candidates(self, board: bytes) -> "list[tuple[int, bytes, Chances, bytes]]":
        """The moves worth a closer look: the value, the move, its chances and the board after it."""
        kernel = self.kernel
        candidates: list[tuple[int, bytes, Chances, bytes]] = []
        for rank in range(kernel.kept):
            if kernel.value(rank) < kernel.value(0) - _MARGIN:
                break
            move = kernel.move(rank)
            after = rules.play(board, move)
            if after not in [each[3] for each in candidates]:
                candidates.append((kernel.value(rank), move, kernel.chances(rank), after))
            kernel.cycles += _COST_BOARD // 2
        return candidates


def _thrift(board: bytes) -> int:
    if not rules.is_race(board):
        return IN_CONTACT
    if rules.rearmost(board) > 6:
        return RUNNING
    few = min(board[rules.OFF], board[rules.OTHER + rules.OFF]) >= rules.CHECKERS - FEW_CHECKERS
    return LOOKED_UP if few and rules.rearmost(rules.turned(board)) <= 6 else BEARING_OFF
