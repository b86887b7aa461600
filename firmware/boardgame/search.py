"""Iterative deepening and time control, in slices of a few milliseconds. A game adds its kernel.

A position is `bytes`: one per square, then the side to move (0 Black, 1 White). A move is `bytes` too.
"""

from micropython import const

from ..drivers.clock import ticks_diff
from . import skill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..console.random import Random
    from ..drivers.clock import Clock

NO_LIMIT = const(0)
_MAX_DEPTH = const(60)
_MILLION = const(1_000_000)
_COST_GLANCE_US = const(1_500)  # For one move, on a Pico.

# Why a search stopped.
NO_CHOICE = "no choice"  # The game is over, or the move is forced.
SETTLED = "settled"  # Searching deeper cannot change the result.
DEPTH = "depth"  # It went as deep as its limits allow.
TIME = "time"  # Or the nodes that the skill dial allows.
HALTED = "halted"  # Its owner called `stop`.


class Limits:
    """No deeper pass starts after `soft_ms`; the move is ready by `hard_ms`."""

    # What holds back a step of the skill dial.
    soft_nodes = NO_LIMIT  # No deeper pass starts after so many.
    misjudgement = 0  # Each move at the root is overrated by a random amount up to this.
    lapses = 0  # Out of 256 moves, so many are played at a glance.

    def __init__(
        self,
        hard_ms: int = NO_LIMIT,
        soft_ms: int = NO_LIMIT,
        depth: int = _MAX_DEPTH,
        variety: bool = False,
        analysis: bool = False,
    ) -> None:
        self.hard_ms = hard_ms
        self.soft_ms = soft_ms
        self.depth = depth
        self.variety = variety  # Pick at random among good moves.
        self.analysis = analysis  # The score is wanted, so even a forced move is searched.


class Search:
    skill_grades = skill.EVEN_GRADES
    worst_misjudgement = 0  # At the bottom of the skill dial, in the kernel's units.

    def __init__(self, clock: "Clock", random: "Random") -> None:
        self.clock = clock
        self.random = random
        self.running = False
        self.pondering = False
        self.stopped_by: str | None = None  # One of the reasons above; None while it runs.
        self.move: bytes | None = None  # The best so far; legal from `start` on, None if the game is over.
        self.reply: bytes | None = None  # The answer it expects.
        self.score = 0  # For the side to move.
        self.win_in: int | None = None  # Own moves after this one, in a proven win.
        self.depth = 0  # Of the last finished pass.
        self._glance: skill.Glance | None = None

    def level_limits(self, level: int, encore: bool, variety: bool) -> Limits:
        raise NotImplementedError

    def skill_limits(self, step: int) -> Limits:
        """For a step of the skill dial, 1-20."""
        if step == skill.STEPS:
            return Limits(skill.LIMIT_MS, skill.LIMIT_MS, variety=True)
        return self.grade_limits(self.skill_grades[step - 1])

    def grade_limits(self, grade: int) -> Limits:
        limits = self.skill_limits(skill.STEPS)
        limits.soft_nodes = skill.nodes_at(grade)
        limits.misjudgement = skill.misjudgement_at(grade, self.worst_misjudgement)
        limits.lapses = skill.lapses_at(grade)
        return limits

    def start(self, position: bytes, earlier: list[bytes], limits: Limits, pondering: bool = False) -> None:
        """`earlier` holds the game's recent positions, oldest first, for the repetition rule."""
        self.limits = limits
        self.pondering = pondering
        self._settled = False
        self._started = self.clock.ms()
        self._millions = self._nodes = self.depth = self.elapsed_ms = self._slice_ms = 0
        self.reply = self.win_in = self.stopped_by = None
        self.running = self._load(position, earlier)
        self._glance = None
        if self.running:
            if limits.lapses and self.random.below(256) < limits.lapses:
                self._glance = skill.Glance(self._first_impressions(position), self.random)
            self._begin_pass(1)
        else:
            self.stopped_by = NO_CHOICE

    def step(self) -> None:
        """One slice of work."""
        finished = self._glance_on() if self._glance and self.depth else self._run_slice()
        elapsed_ms = ticks_diff(self.clock.ms(), self._started)
        if elapsed_ms - self.elapsed_ms > self._slice_ms:
            self._slice_ms = elapsed_ms - self.elapsed_ms
        self.elapsed_ms = elapsed_ms
        if finished:
            self._after_pass()
        if self.stopped_by == HALTED:  # The engine stopped itself, and gave no reason.
            self.stopped_by = self._likely_reason()
        if 0 < self.limits.hard_ms <= elapsed_ms + 2 * self._slice_ms:  # Another slice might overrun.
            self._stop_for(TIME)

    def count_delay(self, ms: int) -> None:
        """Just after `start`: the player has waited so long already, which comes off the limits."""
        self._started -= ms
        self.elapsed_ms = ms

    def ponder_hit(self) -> None:
        """The expected move was played: the thinking done so far counts."""
        self.pondering = False

    def stop(self) -> None:
        """Ends the search; `move` is then final."""
        if self.running and not self.stopped_by:
            self.stopped_by = HALTED
        self.running = False

    @property
    def nodes(self) -> int:
        return self._millions * _MILLION + self._nodes

    def peek(self) -> bytes:
        """The position that the search is looking at."""
        raise NotImplementedError

    def _count(self, nodes: int, cost_us: int) -> None:
        # Counted in two parts, because an integer of 2^30 or more is allocated on a Pico.
        self._nodes += nodes
        if self._nodes >= _MILLION:
            self._nodes -= _MILLION
            self._millions += 1
        self.clock.charge(cost_us)

    def _after_pass(self) -> None:
        """Begins the next pass or stops. A game may have passes of its own."""
        self.depth += 1
        self._settled = self._end_pass()
        if self._settled or self._is_late() or self.depth >= self.limits.depth:
            self._wind_up()
        else:
            self._begin_pass(self.depth + 1)

    def _glance_on(self) -> bool:
        """A lapse follows the first pass, which gives the score and sees a win that is at hand."""
        glance = self._glance
        assert glance
        self.clock.charge(_COST_GLANCE_US)
        if glance.step():
            if glance.move and glance.move != self.move and self.win_in is None:
                self.move, self.reply = glance.move, None
            self._stop_for(DEPTH)
        return False

    def _stop_for(self, reason: str) -> None:
        if self.running:
            self.stopped_by = reason
            self.stop()

    def _likely_reason(self) -> str:
        if self._settled:
            return SETTLED
        if self.depth >= self.limits.depth:
            return DEPTH
        return TIME if self._is_late() else SETTLED

    def _is_late(self) -> bool:
        if self._glance:
            return False
        return 0 < self.limits.soft_ms <= self.elapsed_ms or 0 < self.limits.soft_nodes <= self._nodes

    def _wind_up(self) -> None:
        """Called when no deeper pass is due."""
        self.stop()

    def _load(self, position: bytes, earlier: list[bytes]) -> bool:
        """Sets up the kernel and a first `move`. False if there is nothing to search."""
        raise NotImplementedError

    def _first_impressions(self, position: bytes) -> "Iterator[tuple[bytes, int]]":
        """Each legal move with its appeal to a beginner who thinks of no reply. For lapses."""
        return iter(())

    def _begin_pass(self, depth: int) -> None:
        raise NotImplementedError

    def _run_slice(self) -> bool:
        """Runs the kernel for a few milliseconds and calls `_count`. True when the pass is finished."""
        raise NotImplementedError

    def _end_pass(self) -> bool:
        """Takes the pass's result. True if searching deeper cannot change it."""
        raise NotImplementedError
