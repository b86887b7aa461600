"""MORPHY's mind: the levels, and the passes of the search.

An ordinary pass is selective, and trusts the hash table. So a mate that it finds is only announced after
a proof: a search that tries every defence and takes no score from the table.
"""

from micropython import const

from ...boardgame.search import Limits, Search
from ...chess import rules
from . import layout, nets
from .kernel import Kernel, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...console.random import Random
    from ...drivers.clock import Clock

# By level: the limit, the time after which no deeper pass starts, and the grade of skill if it is held back.
LEVELS = (
    (300, 100, 49),
    (2_000, 1_000, 82),
    (2_000, 1_000, 98),
    (3_000, 1_500, 190),
    (5_000, 3_300, None),
    (15_000, 9_000, None),
    (60_000, 35_000, None),
    (180_000, 100_000, None),
    (25_200_000, 25_200_000, None),
)
_MARGIN_MS = const(80)  # For the keys, the rules and the display.
_VARIETY = const(3)  # At full strength, a move this much below the best may be chosen.

_SLICE_US = const(10_000)
_COST_START_US = const(9_000)  # What the Python around the kernel takes on a Pico.
_COST_NET_US = const(10_000)
_COST_STEP_US = const(720)

_DEEPEST = const(31)  # The hash table has five bits for it.
_WINDOW = const(20)  # A pass first looks this far around the score of the one before.
WON = const(layout.EVEN - layout.MATED - layout.ROOT)  # Less the plies to the mate.
DECIDED = const(layout.SURELY_WON - layout.EVEN)
_ENDLESS = const(WON + 1)
_LONGEST_PROOF = const(8)  # In own moves.
_PROOF_NODES = const(20_000)  # A proof that may be hopeless gets these, and as many as have been searched.
_PROMISE_NODES_A_MS = const(25)  # Of the limit: most of it. Nodes of a proof are cheap.
_ANY_NODES = const(1 << 29)
_ONE_MOVE = const(4)  # It changes at most so many squares.
_A_FEW_MOVES = const(8)  # A forced move is played without a search.
_APPEAL = b"\0\x0a\x1e\x1e\x32\x5a\0"  # Of taking each kind of man, to a beginner.


class Engine(Search):
    worst_misjudgement = 240
    skill_grades = bytes(
        (0, 29, 46, 57, 67, 76, 85, 99, 125, 141, 152, 162, 172, 181, 190, 198, 208, 218, 231)
    )

    def __init__(self, clock: "Clock", random: "Random") -> None:
        self._phase = -1  # The first search reads its net.
        self._weights = words(layout.WEIGHT_WORDS)
        self._kernel = Kernel(self._weights)
        self._control = self._kernel.control
        self._position = self._reached = rules.START
        self._moves: dict[int, bytes] = {}
        self._promises: list[tuple[bytes, int]] = []  # The latest mates: the position reached and `win_in`.
        # Made now, because a new attribute in the middle of a search would allocate.
        self._alpha = self._beta = self._width = self._reply = 0
        self._proving = 0  # The number of moves of the mate being proved.
        self._proof_nodes = 0  # What it may still search.
        self._refuted = 0  # There is no mate in so many moves.
        super().__init__(clock, random)

    def level_limits(self, level: int, encore: bool, variety: bool) -> Limits:
        limit_ms, soft_ms, grade = LEVELS[level]
        limits = Limits() if grade is None else self.grade_limits(grade)
        limits.hard_ms, limits.soft_ms, limits.variety = limit_ms - _MARGIN_MS, soft_ms, variety
        if not variety:
            limits.misjudgement = limits.lapses = 0
        return limits

    def start(self, position: bytes, earlier: list[bytes], limits: Limits, pondering: bool = False) -> None:
        self._reached = rules.play(self._position, self.move) if self.move else position
        if self.win_in:
            self._promises = [(self._reached, self.win_in)] + self._promises[:2]
        super().start(position, earlier, limits, pondering)

    @property
    def reply(self) -> bytes | None:
        """Worked out only when asked for, because that allocates."""
        return self._kernel.decode(self._reply) if self._reply else None

    @reply.setter
    def reply(self, _: bytes | None) -> None:
        self._reply = 0

    def peek(self) -> bytes:
        return self._kernel.position()

    def _load(self, position: bytes, earlier: list[bytes]) -> bool:
        playing = not self.limits.analysis  # An analysis owes nothing to the one before.
        self._promised = self._moves_promised(position) if playing else 0
        goes_on = playing and not self.limits.soft_nodes and _changes(self._reached, position) <= _ONE_MOVE
        if not self._promised:  # After a promise, the table's deepest entries are the way to the mate.
            if goes_on:
                self._kernel.age()
            else:
                self._kernel.forget()
        self._position = position
        self._change_net(position)
        self._kernel.load(position, earlier)
        self._moves = self._kernel.legal_moves()
        self._count(0, _COST_START_US)
        self._proving = self._refuted = self.score = 0
        if not self._moves:
            self.move = None
            self.score = -WON if rules.in_check(position) else 0
            return False
        self._control[layout.ROOT_MOVE] = first = min(self._moves)
        self.move = self._moves[first]
        self._set_misjudgement()
        return len(self._moves) > 1 or self.limits.analysis or self._promised > 0

    def _change_net(self, position: bytes) -> None:
        phase = nets.phase_of(64 - position.count(b"\0", 0, 64))
        if phase != self._phase:
            nets.load_weights(phase, self._weights)
            self._phase = phase
            self._count(0, _COST_NET_US)

    def _moves_promised(self, position: bytes) -> int:
        """Within how many moves a mate announced in this game is due, or 0. A wrong guess costs a proof."""
        closest, promised = _A_FEW_MOVES + 1, 0
        for reached, win_in in self._promises:
            changes = _changes(reached, position)
            if changes < closest:
                closest, promised = changes, win_in
        return promised

    def _set_misjudgement(self) -> None:
        """Against a lone king there is none: progress is then a matter of a few points."""
        most = self.limits.misjudgement or _VARIETY * self.limits.variety
        self._control[layout.MISJUDGEMENT] = 0 if self._kernel.faces_lone_king() else most
        self._control[layout.SEED] = 0x2001 + 2 * self.random.below(0x1000) if most else 0

    def _first_impressions(self, position: bytes) -> "Iterator[tuple[bytes, int]]":
        """A beginner likes to take, to promote and to give check, and else to head for the middle."""
        for code in sorted(self._moves):
            move = self._moves[code]
            appeal = _APPEAL[position[move[1]] & rules.KIND] + _APPEAL[rules.promotion(move)]
            if rules.in_check(rules.play(position, move)):
                appeal += 6
            if position[move[0]] & rules.KIND != rules.KING:
                appeal += 1 + (_ring(move[1]) < _ring(move[0]))
            yield move, appeal

    def _run_slice(self) -> bool:
        # Few locals, here and below: MicroPython looks on the heap for a frame of over 11 words.
        finished = self._kernel.run(_SLICE_US)
        self._count(self._control[layout.NODES], self._kernel.spent_us() + _COST_STEP_US)
        if self._control[layout.ROOT_SCORE]:
            self.move = self._moves[self._control[layout.ROOT_MOVE]]
            self.score = self._control[layout.ROOT_SCORE] - layout.EVEN
            self._reply = self._control[layout.ROOT_REPLY]
        if self._proving:
            return self._follow_proof(finished)
        return finished and self._take_score()

    def _begin_pass(self, depth: int) -> None:
        self._width = _WINDOW
        if depth < 4 or abs(self.score) > DECIDED or self.limits.misjudgement > _WINDOW // 2:
            self._search(-_ENDLESS, _ENDLESS)
        else:
            self._search(self.score - _WINDOW, self.score + _WINDOW)

    def _search(self, alpha: int, beta: int) -> None:
        self._alpha = alpha if alpha > -layout.LARGEST_LEAD else -_ENDLESS
        self._beta = beta if beta < layout.LARGEST_LEAD else _ENDLESS
        self._kernel.aim(layout.PLAY, self.depth + 1, self._alpha, self._beta)

    def _take_score(self) -> bool:
        """True when the pass is over. It goes on with a wider window, or with a proof, if need be."""
        score = self._control[layout.RESULT] - layout.EVEN
        self._width *= 2
        if score <= self._alpha:
            self._search(score - self._width, self._beta)
        elif score >= self._beta:
            self._search(self._alpha, score + self._width)
        else:
            self._choose_proof()
            return not self._proving
        return False

    def _choose_proof(self) -> None:
        seen = (_ENDLESS - self.score) // 2
        if self._promised and not self.depth:
            self._control[layout.ROOT_MOVE] = 0
            self._prove(min(seen, self._promised), _PROMISE_NODES_A_MS * self.limits.hard_ms or _ANY_NODES)
        elif seen <= _LONGEST_PROOF:
            self._kernel.age()  # So that the proof's moves stay in the table.
            self._prove(seen, self._allowance(seen))
        elif self._refuted < self._horizon():
            self._prove(self._horizon(), _ANY_NODES)

    def _horizon(self) -> int:
        """No mate in so many moves is missed, once this pass is over."""
        if self.limits.soft_nodes or self.depth < 2:
            return 0
        if self._millions >= 2:
            return 4 if self._millions < 60 else 5
        if self.depth >= 4 and self.limits.hard_ms >= 30_000:
            return 3
        return 0 if 0 < self.limits.hard_ms < 2_000 else 2

    def _allowance(self, moves: int) -> int:
        if moves <= self._horizon() or self._millions >= 500:
            return _ANY_NODES
        return self.nodes + _PROOF_NODES

    def _prove(self, moves: int, nodes: int) -> None:
        self._proving = moves
        self._proof_nodes = nodes
        self._kernel.aim(layout.PROVE, 2 * moves - 1, WON - 2 * moves, _ENDLESS - 2 * moves)

    def _follow_proof(self, finished: bool) -> bool:
        """True when the pass is over. A mate that is proven is followed by a look for a shorter one."""
        self._proof_nodes -= self._control[layout.NODES]
        if not finished:
            if self._proof_nodes > 0:
                return False
            self._kernel.rewind()
        elif self._control[layout.ROOT_SCORE]:
            self.win_in = (WON - self.score) // 2
            if self.win_in > self._refuted:
                self._prove(self.win_in, self._allowance(self.win_in))
                return False
        else:
            self._refuted = max(self._refuted, self._proving)
            if self.win_in is None:
                self._promises.clear()
        self._proving = 0
        return True

    def _end_pass(self) -> bool:
        if self.win_in is not None or self.depth >= _DEEPEST:
            return True
        return self.score < -DECIDED and self.depth >= WON + self.score + 2


def _ring(square: int) -> int:
    """How far it is from the middle of the board."""
    return max(abs(2 * (square & 7) - 7), abs(2 * (square >> 3) - 7))


def _changes(reached: bytes, position: bytes) -> int:
    """How many squares differ, if the other side has moved since. The game's earlier positions would not
    tell, for they end at a capture."""
    if reached[rules.SIDE] == position[rules.SIDE]:
        return 64
    changes = 0
    for square in range(64):
        changes += reached[square] != position[square]
    return changes
