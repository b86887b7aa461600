"""Puts the one engine to its uses: the machine's move, a hint, weighing a draw, and pondering."""

from micropython import const

from .game import latest_history
from .search import Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..console.random import Random
    from .game import Game
    from .search import Search

IDLE = const(0)
MOVE = const(1)
HINT = const(2)
WEIGH = const(3)
_GUESS = const(4)
_PONDER = const(5)

# A save may come between the player's key and the search. Even the shortest limit leaves time for one pass.
_USUAL_WAIT_MS = const(20)
_LONGEST_DELAY_MS = const(120)

_HINT_LIMITS = Limits(1500, 500)
_WEIGH_LIMITS = Limits(1500, 500, analysis=True)
_GUESS_LIMITS = Limits(400, 150)


class Thinker:
    """`limits(position)` gives the level's limits. Each call does at most one slice of work."""

    def __init__(
        self,
        engine: "Search",
        book: "Callable[[bytes], list[bytes]]",
        limits: "Callable[[bytes], Limits]",
        random: "Random",
    ) -> None:
        self.engine = engine
        self.book = book
        self._limits = limits
        self._random = random
        self.forget()

    def forget(self) -> None:
        """Drops all that is under way."""
        if self.engine.running:
            self.engine.stop()
        self.task = IDLE
        self.expected: bytes | None = None  # The move it thinks you will make.
        self.from_book = self.searched = self.was_expected = self.lingering = False
        self.score: int | None = None  # Of the finished move, if it was searched.
        self.win_in: int | None = None
        self._known: bytes | None = None
        self._pondered: bytes | None = None

    @property
    def move(self) -> bytes | None:
        """The best so far, for MOVE and HINT."""
        return self._known or self.engine.move

    @property
    def advising(self) -> bool:
        """It works on a hint, or weighs a draw."""
        return self.task == HINT or self.task == WEIGH

    @property
    def considered(self) -> bytes | None:
        """The move to blink while it thinks; None if it has nothing to think about."""
        return (
            self.move
            if (self.task == MOVE or self.task == HINT) and (self.searched or self.lingering)
            else None
        )

    def find_move(
        self, game: "Game", variety: bool = True, use_book: bool = True, waited_ms: int = 0
    ) -> None:
        was_expected = self.expected is not None and self.expected == game.last_move
        if self.task == _PONDER and self._pondered == game.position:
            self.engine.ponder_hit()
            self.searched = True
        else:
            self.forget()
            book = self.book(game.position) if use_book else []
            self.from_book = bool(book)
            if book:
                self._known = self._random.choice(book) if variety else book[0]
            else:
                self._search(game, self._limits(game.position))
                if self.searched and waited_ms > _USUAL_WAIT_MS:
                    self.engine.count_delay(min(waited_ms - _USUAL_WAIT_MS, _LONGEST_DELAY_MS))
        self.task, self.was_expected = MOVE, was_expected

    def find_hint(self, game: "Game") -> None:
        self.forget()
        self._search(game, _HINT_LIMITS)
        self.task = HINT

    def weigh(self, game: "Game") -> None:
        """The engine's score is ready when `work` is done."""
        self.forget()
        self.engine.start(game.position, game.history, _WEIGH_LIMITS)
        self.task = WEIGH

    def linger(self, game: "Game", watched: bool) -> bool:
        """Holds on to the move that MOVE has found. If `watched`, it searches on for show."""
        if not self.lingering:
            self._take_result()
            self.lingering = True
        if watched and not self.work():
            self.engine.start(game.position, game.history, _HINT_LIMITS)
        return watched

    def finish(self) -> bytes:
        """Ends MOVE or HINT, at once if need be. The engine keeps its figures until the next search."""
        if self.engine.running:
            self.engine.stop()
        if not self.lingering:
            self._take_result()
        move = self.move
        assert move is not None
        has_reply = self.searched and not self.lingering
        self.expected = move if self.task == HINT else self.engine.reply if has_reply else None
        self.task = IDLE
        return move

    def work(self) -> bool:
        """False when there is nothing left to do."""
        if not self.engine.running:
            return False
        self.engine.step()
        return True

    def ponder(self, game: "Game") -> bool:
        """Thinks on your time. False when there is nothing left to do."""
        if self.work():
            return True
        if self.task == _PONDER:
            return False
        if self.task == _GUESS:
            self.expected = self.move
        self._known = self._pondered = None
        self.from_book = False
        if self.expected is not None and self.expected in game.legal:
            self._pondered = position = game.rules.play(game.position, self.expected)
            history = game.earlier[:]
            history.append(game.position)
            history = latest_history(game.rules, position, history)
            self.engine.start(position, history, self._limits(position), True)
            self.task = _PONDER
        elif self.book(game.position):
            self.task = _PONDER  # With nothing to ponder.
        else:
            self._search(game, _GUESS_LIMITS)
            self.task = _GUESS
        return True

    def _take_result(self) -> None:
        engine = self.engine
        self._known = self.move
        self.score = engine.score if self.searched and engine.depth else None
        self.win_in = engine.win_in if self.searched else None

    def _search(self, game: "Game", limits: Limits) -> None:
        self.searched = len(game.legal) > 1
        if self.searched:
            self.engine.start(game.position, game.history, limits)
        else:
            self._known = game.legal[0]
