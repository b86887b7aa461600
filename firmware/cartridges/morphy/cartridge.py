"""MORPHY's keys and display."""

from micropython import const

from ...boardgame import refusals
from ...boardgame.cartridge import BoardGame
from ...boardgame.rank import RankStyle
from ...chess import display, rules
from ...chess.entry import SquaresEntry
from ...console import sound
from . import OVERLAY, announcer, book
from .engine import Engine
from .seated import ChessGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.console import Console

_READ_MS = const(1500)
_LAST_BOOK_NUMBER = const(16)  # Later than this, as in a loaded game, the book's end is no news.


class _Ranks(RankStyle):
    symbols = display.SYMBOLS
    keys = {str(kind): kind for kind in range(rules.KING + 1)}
    arrow = "-"

    def squares(self, row: int) -> list[tuple[int, int]]:
        return [(file, 8 * row + file) for file in range(8)]

    def piece(self, key: str, side: int) -> int:
        kind = self.keys[key]
        return kind | rules.colour_of(side) if kind else rules.EMPTY

    def finish(self, draft: bytes) -> bytes:
        return rules.set_up(draft, draft[-1])


class Morphy(BoardGame):
    OVERLAY = OVERLAY
    GAME = ChessGame
    VERSION = ChessGame.VERSION
    GREETING = "MORPHY AWAITS YOUR MOVE"
    LEVELS = range(9)
    PONDERS_FROM_LEVEL = 1
    TAKE_BACK_PAIRS = 2000  # More than a game's record holds.
    TAP_SHOWS_TOTAL = False
    KEYS_AFTER_THE_END = ("RESTORE", "BEST")
    RANK_STYLE = _Ranks()
    DRAW_MARGIN = 30

    entry: SquaresEntry
    game: ChessGame

    def __init__(self, console: "Console") -> None:
        super().__init__(console, rules, Engine(console.clock, console.random), book.moves, SquaresEntry())

    def key_down(self, key: str) -> None:
        if key == "AUDIO":
            self.console.toggle_audio()
        else:
            super().key_down(key)

    def play_key(self, key: str) -> bool:
        entry = self.entry
        if entry.asks_piece and (key.isdigit() or key == "ENTER"):
            move = entry.promotion(key)
            if move:
                self._make(move)
            return move is not None
        if key.isdigit():
            typed = entry.type_digit(key)
            self.move_on_show = self.move_on_show and not typed
            return typed
        if key == "HALT":
            self._hint()
        elif key == "ENTER":
            self._enter()
        elif key == "CE":
            entry.clear()
        elif key == "B/W":
            self.hand_over()
        elif key == "RESTORE":
            return self.take_back()
        elif key == "BEST":
            self.toggle_best()
        else:
            return False
        return True

    def draw_play(self) -> None:
        entry, move = self.entry, self.shown_move
        text = "PIECE?" if entry.asks_piece else self._line(display.move_text(move) if move else entry.text)
        self.screen.show(text, self.best_point, blink=self.blinking is not None)

    def present(self, move: bytes) -> None:
        game, thinker = self.game, self.thinker
        if game.in_book and not thinker.from_book:
            game.in_book = False
            if self.uses_book and game.number <= _LAST_BOOK_NUMBER:
                self.screen.scroll("END OF BOOK")
        self._tell_last_move(thinker.win_in, sound.MOVED)
        if game.outcome:
            self.close_game()

    def announce_end(self) -> None:
        outcome = self.game.outcome
        assert outcome
        if outcome.winner is None:
            self.screen.scroll(display.draw_text(outcome.reason), sound.STANDOFF)
            return
        self.screen.scroll(outcome.reason)
        if outcome.winner == self.game.human:
            self.screen.scroll("CONGRATULATIONS", sound.TRIBUTE)
        else:
            self.screen.scroll("MORPHY WINS", sound.TRIUMPH)

    def _line(self, text: str) -> str:
        return display.move_line(text, self.game.side, self.game.number)

    def _hint(self) -> None:
        known = self.thinker.book(self.game.position)
        if known:
            self.entry.clear()
            self.entry.hint = self.random.choice(known) if self.game.variety else known[0]
            self.move_on_show = False
        else:
            self.give_hint()

    def _enter(self) -> None:
        entry, legal = self.entry, self.game.legal
        squares = entry.squares
        if entry.hint:
            if rules.promotion(entry.hint):  # The hint's squares did not say to what.
                self.screen.scroll(announcer.side_effect(self.game.position, entry.hint))
            self._make(entry.hint)
        elif not entry.digits:
            if self.move_on_show:
                self._tell_last_move(None, ())
        elif squares in legal:
            self._make(squares)
        elif len(squares) == 2 and squares + bytes([rules.QUEEN]) in legal:
            entry.asks_piece = True
        else:
            entry.rejected = True
            self.refuse_aloud(refusals.ILLEGAL)

    def _make(self, move: bytes) -> None:
        self.make_move(move)
        if self.game.outcome:
            self.close_game()
        elif self.game.two_players and rules.in_check(self.game.position):
            self.screen.scroll("CHECK")

    def _tell_last_move(self, win_in: int | None, tune: "sound.Tune") -> None:
        """The move, then whatever has to be said of it. After that the move stands again."""
        game = self.game
        move = game.moves(1)[0]
        notes = [announcer.side_effect(game.earlier[-1], move)]
        if not game.outcome:
            notes += ["CHECK" * rules.in_check(game.position), "MATE IN %d" % (win_in + 1) if win_in else ""]
        if any(notes) or game.outcome:
            self.screen.flash(self._line(display.move_text(move)), _READ_MS, self.best_point, tune)
        elif tune:
            self.sound.play(tune)
        for note in notes:
            if note:
                self.screen.scroll(note)


CARTRIDGE = Morphy
