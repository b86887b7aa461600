"""Turn-taking, clocks, hints, take-back and the views, for any two-player board game with an engine."""

from micropython import const

from .. import paging
from ..console import heap, sound
from ..console.cartridge import Cartridge
from . import clocks, refusals
from .auto import KeptStanding
from .entry import Entry as Entry
from .outcome import AGREED_DRAW
from .rank import RankView
from .seated import THINKING, YOURS, SeatedGame
from .thinker import HINT, MOVE, WEIGH, Thinker
from .views import LevelView, TimeView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..console.console import Console
    from .game import Rules
    from .options import Options
    from .outcome import Outcome
    from .rank import RankStyle
    from .search import Limits, Search
    from .views import View

_VIEWS = (LevelView, TimeView, RankView)
_WHILE_BUSY = ("HALT", "HINT", "LEVEL", "TIME", "RANK", "AUDIO", "CE")
_WAIT_FOR_SAVE_MS = const(200)
_DIAL_THINKING_MS = const(1300)
_FIRST_BOOK_STEP = const(7)  # Of the dial. A beginner knows no openings.
_BEST_POINT = const(1 << 2)  # A cell's point is at its right, so this one is right of the dash.
_WINNERS = ("BLACK WINS", "WHITE WINS")


class BoardGame(Cartridge):
    GAME: "type[SeatedGame]" = SeatedGame
    GREETING: str
    LEVELS: range
    PONDERS_FROM_LEVEL: int
    TAKE_BACK_PAIRS: int
    TAP_SHOWS_TOTAL: bool  # Of the TIME key; holding it shows the other time.
    KEYS_AFTER_THE_END: tuple[str, ...]  # Those that `play_key` still gets when the game is over.
    RANK_STYLE: "RankStyle"
    DRAW_MARGIN = 0  # The greatest score that it counts as level.

    @paging.at_start
    def __init__(
        self,
        console: "Console",
        rules: "Rules",
        engine: "Search",
        book: "Callable[[bytes], list[bytes]]",
        entry: Entry,
    ) -> None:
        super().__init__(console)
        if not hasattr(rules, "outcome"):
            from .first_release import FirstReleaseGame

            self.GAME = FirstReleaseGame
        self._rules = rules
        self.thinker = Thinker(engine, book, self.limits, self.random)
        self.entry = entry
        name = console.settings.cartridge
        self.standing = KeptStanding(console.parts.files, name) if self.GAME.HAS_OPTIONS else None
        self.refusal = ""  # Why the last key was refused: one of `refusals`, or the fault of a set-up.

    # What each game adds.

    def play_key(self, key: str) -> bool:
        """A key on your turn, outside the views. False if it means nothing now."""
        raise NotImplementedError

    def draw_play(self) -> None:
        raise NotImplementedError

    def present(self, move: bytes) -> None:
        """Announces the move that the machine has just made."""
        raise NotImplementedError

    def announce_end(self) -> None:
        """Of a game against the machine that was played out. `close_game` calls it."""
        raise NotImplementedError

    def limits(self, position: bytes) -> "Limits":
        game = self.game
        if game.skill:
            return self.thinker.engine.skill_limits(game.skill)
        return self.thinker.engine.level_limits(game.level, self.console.encore, game.variety)

    # Keeping the game.

    def new_game(self) -> None:
        self.game = self.GAME(self._rules)
        self.clocks = clocks.Clocks()
        self.view: View | None = None
        self.blinking: bytes | None = None  # The move that it was considering when last drawn.
        self._move_unsaved = self._restored = self._loaded_ended = False
        self._rethink()

    def save(self) -> bytes:
        return self.game.save()

    def restore(self, saved: bytes, version: int) -> None:
        self.game.restore_version(saved, version)
        self._restored = True

    def save_moment(self, parked: bool) -> bytes:
        # With no RTC to follow the typing, a save would bring back an entry that has since been cleared.
        entry = self.entry if parked or self.console.parts.rtc else type(self.entry)()
        moment = self.clocks.save() + bytes([self.move_on_show]) + entry.save()
        if parked and self.view:
            moment += bytes([_VIEWS.index(type(self.view))]) + self.view.save()
        return moment

    @paging.at_start
    def restore_moment(self, moment: bytes, version: int) -> None:
        if not moment:  # A game that `ggm load` has put here.
            self._loaded_ended = bool(self.game.outcome)
            self.move_on_show = self._loaded_ended and self.game.plies > 0
            return
        self.clocks = clocks.Clocks(moment)
        self.move_on_show = bool(moment[clocks.BYTES])
        view = self.entry.restore(moment[clocks.BYTES + 1 :])
        if view:
            self.view = _VIEWS[view[0]](self)
            self.view.restore(view[1:])

    # The console's calls.

    @property
    def thinking(self) -> bool:
        return self.game.turn == THINKING

    @property
    def busy(self) -> bool:
        return self.game.turn == THINKING or self.thinker.advising

    @property
    def may_set_up(self) -> bool:
        return not (self.thinking or self.game.between_turns) or bool(self.game.outcome)

    @property
    def options(self) -> "Options":
        """Loaded anew each time, which takes 10 ms and spares the heap. It needs a `standing`."""
        from . import options

        assert self.standing
        heap.unload(options.__name__)
        return options.Options(self, self.standing)

    @property
    def uses_book(self) -> bool:
        return not 0 < self.game.skill < _FIRST_BOOK_STEP

    @property
    def shown_move(self) -> bytes | None:
        """For `draw_play`: the move that blinks, a hint, or the last move while it is on show."""
        return self.blinking or self.entry.hint or (self.game.last_move if self.move_on_show else None)

    @property
    def best_point(self) -> int:
        """The `points` that tell whether BEST is on."""
        return _BEST_POINT if self.game.best_only else 0

    def takes_key(self, key: str) -> bool:
        if self.game.outcome and self.screen.has_message:  # It would only hurry on to the closing message.
            return False
        if not self.busy or key in _WHILE_BUSY:
            return True
        return not key.isdigit() and (bool(self.view) or (key == "ENTER" and self.thinking))

    @paging.at_start
    def switch_on(self) -> None:
        if self._loaded_ended:
            self.close_game()
        else:
            self.screen.scroll(self.GREETING)
        self._greeting = True
        self.refusal = ""
        if self.standing and (self.standing.on or self.standing.damaged):
            self.options.switch_on(not self._restored)

    def key_down(self, key: str) -> None:
        self.refusal = ""
        closing = self.screen.busy and bool(self.game.outcome)
        self.screen.skip(messages=not closing)
        if closing and self.screen.busy:  # Hurried on to the closing message, which must not be missed.
            return
        if self.thinker.task == HINT:
            self._take_hint()
            if key in ("HALT", "HINT"):
                return
        elif self.thinker.task == WEIGH:  # You play on, so the offer is withdrawn.
            self.thinker.forget()
        if not self._route(key):
            self.refusal = self.refusal or refusals.SENSELESS
            self.sound.play(sound.BUZZ)

    def key_held(self, key: str) -> None:
        if self.view:
            self.view.key_held(key)

    def key_up(self, key: str) -> None:
        if self.view:
            self.view.key_up(key)

    def tick(self, passed_ms: int) -> bool:
        if self._greeting:  # The clocks and the thinking go on from where they were only after it.
            self._greeting = self.screen.scrolling
            return not self._greeting
        working = self._go_on(passed_ms)
        if self.view.outdated() if self.view else self.thinker.considered != self.blinking:
            self.draw()
        return working

    def work(self) -> bool:
        return self.thinker.work()

    def draw(self) -> None:
        if self.view:
            self.view.draw()
        else:
            self.blinking = self.thinker.considered
            self.draw_play()

    # What the games and the views do to the game.

    def refuse(self, refusal: str) -> bool:
        """For a key's handler to return, so that the key buzzes."""
        self.refusal = refusal
        return False

    def refuse_aloud(self, refusal: str) -> None:
        self.refusal = refusal
        self.screen.scroll(refusal, sound.BUZZ)

    def make_move(self, move: bytes, turn: int = THINKING) -> None:
        """Your move; `turn` follows it."""
        if self.game.side != self.game.human:
            self.game.rated_as = 0
        self._play(move)
        self._move_unsaved = True
        self.game.pass_turn(turn)
        if self.game.outcome:
            self.thinker.forget()

    def hand_over(self) -> None:
        """The machine takes the side that is to move."""
        game = self.game
        if game.plies and game.side == game.human:
            game.rated_as = 0
        game.two_players, game.human = False, 1 - game.side
        self.entry.clear()
        self.move_on_show = False
        self.clocks.move_ms = 0
        game.turn = THINKING

    def toggle_best(self) -> None:
        self.game.best_only = not self.game.best_only
        self.thinker.forget()

    def give_hint(self) -> bool:
        if self.thinker.book(self.game.position):
            return self.refuse(refusals.IN_BOOK)
        self.entry.clear()
        self.move_on_show = False
        self.thinker.find_hint(self.game)
        return True

    @paging.seldom
    def take_back(self) -> bool:
        """Your last move, and the machine's answer if there was one; or a resignation or an agreed draw."""
        game = self.game
        if game.verdict and not game.claim:
            game.verdict = None
            game.seat(game.human)
            return True
        plies = 2 if game.answered else 1
        # One ply more than the pairs, for taking back a move that has had no answer.
        game.undoable = min(game.undoable, 2 * self.TAKE_BACK_PAIRS + (plies == 1 and not game.two_players))
        if game.undoable < plies:
            return self.refuse(refusals.NO_TAKE_BACK)
        for _ in range(plies):
            game.take_back()
        game.return_turn(plies)
        self.clocks.move_ms = 0
        self._rethink()
        return True

    def set_level(self, level: int) -> None:
        if self.standing and (self.game.skill or self.game.two_players or self.standing.on):
            self.options.set_opponent(0)
        if level != self.game.level:
            self.game.set_level(level)
            self.thinker.forget()

    @paging.seldom
    def set_up(self, position: bytes) -> None:
        game = self.game
        if game.plies or not game.displaced:  # One set-up after another still leads back to the game.
            game.displaced = b""
            if game.plies or game.position != game.rules.START:
                game.displaced = game.save()
        game.set_up(position)
        self._rethink()
        if game.outcome:
            self.close_game()

    def undo_set_up(self) -> None:
        self.game.restore(self.game.displaced)
        self._rethink()

    def conclude(self, verdict: "Outcome") -> None:
        """Ends the game by a resignation or an agreement."""
        self.game.verdict, self.game.turn = verdict, YOURS
        self._rethink()
        self.close_game()

    def close_game(self) -> None:
        """Says how the game has ended."""
        game, outcome = self.game, self.game.ending
        if not (outcome and (game.verdict or game.two_players)):
            self.announce_end()
        elif outcome is AGREED_DRAW:
            self.screen.scroll(outcome.reason, sound.STANDOFF)
        elif outcome.winner is None:
            self.screen.scroll("DRAW - " + outcome.reason, sound.STANDOFF)
        else:
            tune = sound.TRIBUTE if game.two_players else sound.TRIUMPH
            self.screen.scroll(outcome.reason + " - " + _WINNERS[outcome.winner], tune)

    def play_again(self) -> None:
        before = self.game
        self.new_game()
        self.game.keep_settings(before)
        if before.auto:
            self.options.follow_standing()

    def _route(self, key: str) -> bool:
        if key == "HALT" and self.thinking:
            self._answer()
            return True
        view = self.view
        if not (isinstance(view, RankView) and view.edited):
            for kind in _VIEWS:
                if key == kind.KEY and not isinstance(view, kind):
                    self.view = kind(self)
        if self.view:
            return self.view.key_down(key)
        if self.thinking:
            return key == "ENTER" or self.refuse(refusals.THINKING)
        if not self.game.outcome:
            return self.play_key(key)
        if key == "ENTER":
            self.play_again()
            return True
        return self.play_key(key) if key in self.KEYS_AFTER_THE_END else self.refuse(refusals.OVER)

    def _go_on(self, passed_ms: int) -> bool:
        game, thinker = self.game, self.thinker
        playing = not game.outcome
        if game.rated_as and not playing:
            self.options.count_result()
        playing = playing and not game.between_turns
        if playing:
            self.clocks.run(game.side, passed_ms)
        if game.turn == THINKING:
            return self._think()
        if thinker.advising:
            if not thinker.work():
                self._give_advice()
            return True
        if game.turn == YOURS:
            ponders = game.level >= self.PONDERS_FROM_LEVEL and not (game.skill or game.two_players)
            return playing and ponders and thinker.ponder(game)
        return thinker.work()

    def _think(self) -> bool:
        thinker = self.thinker
        if thinker.task != MOVE:
            self._find_move()
            return True
        if not thinker.lingering and thinker.work():
            return True
        if self.game.skill and self.clocks.move_ms < _DIAL_THINKING_MS and len(self.game.legal) > 1:
            return thinker.linger(self.game, isinstance(self.view, RankView))
        # The answer waits a moment for your move to be saved, or one power cut could cost both.
        if self._move_unsaved and self.console.unsaved and self.clocks.move_ms < _WAIT_FOR_SAVE_MS:
            return False
        self._answer()
        self.draw()
        return True

    def _find_move(self) -> None:
        self.thinker.find_move(self.game, self.game.variety, self.uses_book, self.clocks.move_ms)

    def _answer(self) -> None:
        game, thinker = self.game, self.thinker
        if thinker.task != MOVE:
            self._find_move()
        move = thinker.finish()
        game.spend(self.clocks.move_ms)
        game.human = 1 - game.side
        self._play(move)
        game.turn = YOURS
        self._move_unsaved = False
        if isinstance(self.view, RankView) or game.outcome:
            self.view = None
        self.present(move)
        self.console.save_soon()

    def _play(self, move: bytes) -> None:
        game = self.game
        game.play(move)
        if (game.skill or game.two_players) and game.claim:  # At the manual's levels, play may go on.
            game.verdict = AGREED_DRAW
        self.clocks.move_ms = 0
        self.entry.clear()
        self.move_on_show = True

    def _give_advice(self) -> None:
        if self.thinker.task == WEIGH:
            self.options.answer_draw()
            self.console.save_soon()
        else:
            self._take_hint()
        self.draw()

    def _take_hint(self) -> None:
        self.entry.hint = self.thinker.finish()

    def _rethink(self) -> None:
        self.thinker.forget()
        self.entry.clear()
        self.move_on_show = False
