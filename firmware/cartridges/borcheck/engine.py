"""BORCHECK's mind: the levels, and the root of the search.

Ordinary passes deepen a selective search. Proof passes follow them: these try every move, so they miss no
forced win within the level's horizon, and the first they find is the shortest.
"""

from micropython import const

from ...boardgame.history import in_turn
from ...boardgame.search import TIME, Limits, Search
from . import beginner, kernel, rules
from .parts.evaluation import WEIGHT_BYTES
from .parts.layout import EARLIER
from .parts.scores import EVEN, PLAY, PROVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...console.random import Random
    from ...drivers.clock import Clock

MAX_DEPTH = const(60)

# By level: the horizon in own moves, the manual's limit, the time after which no deeper pass starts,
# the depth, and how far below the best a move may be and still be chosen, in hundredths of a man.
LEVELS = (
    (4, 300, 100, 1, 130),
    (5, 2_000, 500, 2, 45),
    (5, 7_000, 1_500, 5, 15),
    (7, 60_000, 4_000, MAX_DEPTH, 4),
    (8, 110_000, 15_000, MAX_DEPTH, 3),
    (8, 360_000, 60_000, MAX_DEPTH, 2),
    (10, 25_200_000, 1_800_000, MAX_DEPTH, 2),
)
_ENCORE_MS = (300, 4_000, 15_000, 120_000, 220_000, 720_000, 50_400_000)
_MARGIN_MS = const(80)  # For the keys, the rules and the display.

_BUCKETS = const(160)  # What a Pico W has room for. More elsewhere would make a level stronger there.
_MAX_MOVES = const(48)  # Twelve kings have no more.
_SLICE_US = const(9_500)
_COST_START_US = const(6_500)  # What the Python around the kernel takes on a Pico.
_COST_FORGET_US = const(1_000)
_COST_PASS_US = const(600)
_COST_STEP_US = const(120)
_COST_RUN_US = const(130)
_COST_MOVE_US = const(410)

_WINDOW = const(16)  # A pass first looks this far around the score of the one before.
_DECIDED = const(3_600)  # Beyond this, a score counts the plies to the end of the game.
_WON = const(4_000)  # Less those plies.
_ENDLESS = const(_WON + 1)
_PROMISING = const(60)
_FEW_PIECES = const(8)


class LevelLimits(Limits):
    def __init__(self, level: int, encore: bool, variety: bool) -> None:
        self.horizon, limit_ms, soft_ms, depth, self.spread = LEVELS[level]
        if encore:
            limit_ms, soft_ms = _ENCORE_MS[level], soft_ms * _ENCORE_MS[level] // limit_ms
        super().__init__(limit_ms - _MARGIN_MS, soft_ms, depth, variety)


def load_weights() -> bytearray:
    weights = bytearray(WEIGHT_BYTES)
    with open(__file__[: __file__.rfind("engine.")] + "weights.bin", "rb") as file:
        if file.readinto(weights) != len(weights):
            raise OSError("weights.bin is cut short")
    return weights


class Engine(Search):
    skill_grades = bytes(
        (20, 32, 43, 53, 62, 70, 77, 83, 90, 100, 115, 131, 147, 162, 178, 194, 212, 232, 252)
    )
    worst_misjudgement = 99  # It never gives a man away with its eyes open.

    def __init__(self, clock: "Clock", random: "Random") -> None:
        self._kernel = kernel.Kernel(load_weights(), _BUCKETS)
        self._children = kernel.boards(_MAX_MOVES)  # The position after each of `_moves`.
        self._moves: list[bytes] = []
        self._position = rules.START
        self._promises: list[tuple[bytes, int]] = []  # The latest wins: the position reached and `win_in`.
        self._proving = False
        # Made now, because a new attribute in the middle of a search would allocate.
        self._place = self._alpha = self._beta = self._proof_moves = self._proof_started_ms = 0
        super().__init__(clock, random)

    def level_limits(self, level: int, encore: bool, variety: bool) -> Limits:
        return LevelLimits(level, encore, variety)

    def start(self, position: bytes, earlier: list[bytes], limits: Limits, pondering: bool = False) -> None:
        earlier = earlier[-rules.history_plies(position) :]  # However many the caller has kept.
        if self.win_in and self.move:
            self._promises = [(rules.play(self._position, self.move), self.win_in)] + self._promises[:2]
        super().start(position, earlier, limits, pondering)

    @property
    def reply(self) -> bytes | None:
        """Worked out only when asked for, because that allocates."""
        if not self.move:
            return None
        position = rules.play(self._position, self.move)
        replies = rules.legal_moves(position)
        if len(replies) == 1:
            return replies[0]
        expected = self._kernel.answer(self._position[rules.SIDE])
        for reply in replies:
            if expected[reply[-1] - 1] and rules.play(position, reply) == expected:
                return reply
        return None

    @reply.setter
    def reply(self, _: bytes | None) -> None:
        self._kernel.drop_answer()

    def peek(self) -> bytes:
        return self._kernel.position() or self._position

    def _load(self, position: bytes, earlier: list[bytes]) -> bool:
        moves = self._moves = rules.legal_moves(position)[:_MAX_MOVES]
        self._position = position
        self.move = moves[0] if moves else None
        self.score = 0 if moves else -_WON
        self._count(0, _COST_START_US)
        if not moves or (len(moves) == 1 and not self.limits.analysis):
            return False
        self._kernel.forget()
        for past in in_turn(earlier[1 - EARLIER :]):
            self._kernel.remember(past)
        self._kernel.remember(position)
        for number in range(len(moves)):
            kernel.encode(rules.play(position, moves[number]), self._children, number)
        self._order = bytearray(range(len(moves)))  # Best first.
        self._bonuses = self._draw_bonuses()
        self._proving = False
        self._other_side = 1 - position[rules.SIDE]
        self._promised = self._moves_promised(earlier)
        limits = self.limits
        if isinstance(limits, LevelLimits):
            self._horizon = max(limits.horizon, self._promised)
        else:  # A search to a set depth misses no win within it, up to the horizon of level 3.
            self._horizon = 0 if limits.hard_ms else min((limits.depth + 1) // 2, LEVELS[3][0])
        return True

    def _first_impressions(self, position: bytes) -> "Iterator[tuple[bytes, int]]":
        return ((move, beginner.appeal(position, move)) for move in self._moves)

    def _moves_promised(self, earlier: list[bytes]) -> int:
        """Within how many moves a win announced earlier in this game is due, or 0."""
        for position, win_in in self._promises:
            for since in range(min(win_in, (len(earlier) + 1) // 2)):
                if earlier[-1 - 2 * since] == position:
                    return win_in - since
        return 0

    def _draw_bonuses(self) -> bytearray:
        """The search picks the move whose score and random bonus add up to most."""
        limits = self.limits
        bonuses = bytearray(len(self._moves))
        spread = limits.spread if isinstance(limits, LevelLimits) else LEVELS[3][4]
        # At full strength an ending is played exactly: there, progress is a matter of a few points.
        if limits.depth == MAX_DEPTH and 32 - self._position[:32].count(b"\0") <= _FEW_PIECES:
            spread = 0
        spread = max(spread if limits.variety else 0, limits.misjudgement)
        if spread:
            for number in range(len(bonuses)):
                bonuses[number] = self.random.below(spread + 1)
        return bonuses

    def _search(self, depth: int, alpha: int, beta: int) -> None:
        """Begins on the move at `_place`. The window is from our side, without the move's bonus."""
        self._alpha = alpha
        self._beta = beta
        self._kernel.load(self._children, self._order[self._place], self._other_side)
        self._kernel.aim(PROVE if self._proving else PLAY, depth - 1, EVEN - beta, EVEN - alpha)

    def _run_slice(self) -> bool:
        # Few locals, here and below: MicroPython looks on the heap for a frame of over 11 words.
        spent_us = _COST_STEP_US
        nodes = 0
        finished = False
        while spent_us < _SLICE_US and not finished:
            if self._kernel.run(_SLICE_US - spent_us):
                spent_us += _COST_MOVE_US
                finished = self._take_proof() if self._proving else self._take_score()
            spent_us += self._kernel.cost_us + _COST_RUN_US
            nodes += self._kernel.nodes
        self._count(nodes, spent_us)
        if self._proving and self._is_proof_late():
            self._stop_for(TIME)
        return finished

    def _after_pass(self) -> None:
        if self._proving:
            self._prove_next()
        else:
            super()._after_pass()

    def _adopt(self, score: int) -> None:
        """Makes the move at `_place` the best. Only a shorter win replaces a win."""
        if self.win_in is not None and score < self.score:
            return
        order = self._order
        number = order[self._place]
        for place in range(self._place, 0, -1):
            order[place] = order[place - 1]
        order[0] = number
        self.move = self._moves[number]
        self.score = score
        self._kernel.keep_answer()
        if score > _DECIDED:
            self.win_in = (_WON - score) // 2

    # An ordinary pass scores the best move so far, and then only asks of each other if it is better.

    def _begin_pass(self, depth: int) -> None:
        self.clock.charge(_COST_PASS_US)
        self._place = 0
        if depth < 4 or abs(self.score) > _DECIDED:
            self._search(depth, -_ENDLESS, _ENDLESS)
        else:
            self._search(depth, self.score - _WINDOW, self.score + _WINDOW)

    def _take_score(self) -> bool:
        """True when the pass is over."""
        score = EVEN - self._kernel.score
        depth = self.depth + 1
        if score >= self._beta:
            if self._place and self.win_in is None:
                self.move = self._moves[self._order[self._place]]  # Should time run out before its score.
            self._search(depth, self._alpha, _ENDLESS)
            return False
        if score > self._alpha:
            self._adopt(score)
        elif self._place == 0:
            self._search(depth, -_ENDLESS, self._beta)
            return False
        self.move = self._moves[self._order[0]]
        self._place += 1
        if self._place == len(self._order):
            return True
        to_beat = self.score
        if abs(to_beat) < _DECIDED:
            to_beat += self._bonuses[self._order[0]] - self._bonuses[self._order[self._place]]
        self._search(depth, to_beat, to_beat + 1)
        return False

    def _end_pass(self) -> bool:
        if self.win_in is None:
            return self.score < -_DECIDED
        return not 0 < self._promised <= self.win_in

    # A proof pass asks of each move if it wins with `_proof_moves` moves of ours, itself included.

    def _wind_up(self) -> None:
        self._kernel.forget()  # Its scores come from a search that skipped moves.
        self._count(0, _COST_FORGET_US)
        self._proving = True
        self._proof_moves = 0
        self._proof_started_ms = self.elapsed_ms
        self._prove_next()

    def _prove_next(self) -> None:
        if self.win_in is None:
            furthest = self._horizon if self.score > -_DECIDED else 0
        elif self.limits.hard_ms:
            furthest = self.win_in
        else:
            furthest = min(self.win_in, max(self._horizon, (self.depth + 1) // 2))
        self._proof_moves += 1
        if self._proof_moves > furthest:
            self.stop()
        else:
            self._place = 0
            self._ask_for_win()

    def _ask_for_win(self) -> None:
        slowest = _WON - 2 * (self._proof_moves - 1)
        self._search(2 * self._proof_moves - 1, slowest - 1, slowest)

    def _take_proof(self) -> bool:
        score = EVEN - self._kernel.score
        if score >= self._beta:
            self._adopt(score)
            return True
        self._place += 1
        if self._place == len(self._order):
            return True
        self._ask_for_win()
        return False

    def _is_proof_late(self) -> bool:
        """A proof has until the limit, unless it is past the horizon or a deep search has seen no lead."""
        hopeful = self.score >= _PROMISING or self.depth < 2 * self._horizon
        if hopeful and self._proof_moves <= self._horizon:
            return False
        return 0 < self.limits.soft_ms <= self.elapsed_ms - self._proof_started_ms
