"""The scene of a BoardGame cartridge. A game subclasses `BoardScene`, and says how its board looks and
how a move is keyed; the status, hints, commands, move list and review come with it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from ggm.firmware.boardgame import refusals
from ggm.firmware.boardgame.cartridge import BoardGame
from ggm.firmware.boardgame.outcome import AGREED_DRAW
from ggm.firmware.boardgame.rank import RankView
from ggm.firmware.boardgame.thinker import HINT, WEIGH
from ggm.firmware.boardgame.views import LevelView
from ggm.firmware.console import catalogue

from . import board_commands
from .board_commands import SIDES
from .board_description import BoardDescription
from .history import Diagram, history_of
from .scenes import Grid, Mark, Move, Scene, Status, Text, button

_Cartridge = TypeVar("_Cartridge", bound=BoardGame)
Marks = Mapping[int, Mark]  # By a square's index in a position.

_REFUSALS = {
    refusals.SENSELESS: "That key does nothing now.",
    refusals.THINKING: "Not while it thinks.",
    refusals.OVER: "The game is over.",
    refusals.NO_TAKE_BACK: "Nothing more can be taken back; Moves goes further.",
    refusals.NO_SET_UP: "There is no set-up to undo.",
    refusals.MOVE_ON_SHOW: "No set-up while a move is on the display: cancel, and clear that first.",
    refusals.DRAW_DECLINED: "It declines the draw.",
}


class BoardScene(Generic[_Cartridge]):
    LEVELS: Mapping[int, str]  # Whom or what each is for, in up to 16 characters.
    HOW_TO_MOVE: str  # Completes "Your move, Black: ...".
    HINT_KEY = "HINT"
    HINTS_IN_BOOK = False  # Whether that key works in the opening book.
    TURNS_BOARD = False  # Whether the board is turned round for a person who has the second side.

    def __init__(self, description: BoardDescription) -> None:
        self._description = description
        self._book: tuple[bytes, list[bytes]] = (b"", [])

    # What each game adds.

    def grid(self, position: bytes, marks: Marks) -> Grid:
        """With the side that opens at the bottom."""
        raise NotImplementedError

    def squares(self, move: bytes) -> Sequence[int]:
        """The indices of those that are clicked to make it, in order."""
        raise NotImplementedError

    def square_name(self, index: int) -> str:
        raise NotImplementedError

    def keys(self, cartridge: _Cartridge, move: bytes) -> list[str]:
        """Those that make a legal move, once the entry is clear."""
        raise NotImplementedError

    def changed_by(self, before: bytes, move: bytes) -> Iterable[int]:
        """The squares that a move has changed besides its own."""
        return ()

    def typed(self, cartridge: _Cartridge) -> Iterable[int]:
        """The squares of a half-typed move."""
        return ()

    def clearing(self, cartridge: _Cartridge) -> list[str]:
        """The keys that clear the entry."""
        return ["CE"] if cartridge.entry.digits else []

    def interlude(self, cartridge: _Cartridge) -> Scene | None:
        """The status, buttons and question while, on your turn, it wants something other than a move."""
        return None

    def remark(self, cartridge: _Cartridge) -> str:
        """A sentence on the position, such as "Check." """
        return ""

    def why_illegal(self, cartridge: _Cartridge) -> str:
        return "That move is against the rules."

    def move_text(self, position: bytes, move: bytes) -> str:
        return self._description.move_text(position, move)

    # The scene.

    def scene(self, cartridge: _Cartridge) -> Scene:
        game = cartridge.game
        turned = self.TURNS_BOARD and game.human != game.rules.START[-1] and not game.two_players
        history = history_of(self._description, game, self._turned_diagram if turned else self._diagram)
        turn = self._turn(cartridge)
        status = turn.status or Status("")
        status = Status(status.wanted, status.happened or self._happened(cartridge), self._refused(cartridge))
        board = self._board(cartridge)
        return replace(
            turn,
            blocks=[
                _turned(board) if turned else board,
                Text(board_commands.opponent(cartridge, self.LEVELS)),
            ],
            status=status,
            commands=board_commands.commands(cartridge, self.LEVELS),
            history=history,
            question="game over" if game.outcome else turn.question,
        )

    def _diagram(self, diagram: Diagram) -> Grid:
        return self.grid(diagram.position, self._marks(diagram))

    def _turned_diagram(self, diagram: Diagram) -> Grid:
        return _turned(self._diagram(diagram))

    def _marks(self, diagram: Diagram) -> dict[int, Mark]:
        marks: dict[int, Mark] = {}
        if diagram.last and diagram.before:
            marks |= dict.fromkeys(self.changed_by(diagram.before, diagram.last), "changed")
            marks |= dict.fromkeys(self.squares(diagram.last), "last")
        if diagram.better:
            marks |= dict.fromkeys(self.squares(diagram.better), "better")
        return marks

    def _board(self, cartridge: _Cartridge) -> Grid:
        game, view = cartridge.game, cartridge.view
        marks: dict[int, Mark] = {}
        if isinstance(view, RankView):
            for place, (_, index) in enumerate(cartridge.RANK_STYLE.squares(view.row)):
                marks[index] = "cursor" if place == view.cursor and cartridge.may_set_up else "changed"
            return self.grid(bytes(view.draft), marks)
        before = game.earlier[-1] if game.earlier else None
        marks = self._marks(Diagram(game.position, game.last_move, before, cartridge.entry.hint))
        return self.grid(game.position, marks | dict.fromkeys(self.typed(cartridge), "cursor"))

    def _turn(self, cartridge: _Cartridge) -> Scene:
        game, task = cartridge.game, cartridge.thinker.task
        if cartridge.view:
            return _in_view(cartridge)
        if game.outcome:
            moves = [button("Play again", "ENTER"), *_undoing(cartridge)]
            return Scene((), moves, Status("Play again, or Review the game.", self._result(cartridge)))
        if cartridge.thinking:
            return Scene((), [button("Move now", "HALT")], Status(f"It thinks for {SIDES[game.side]}."))
        if task == HINT:
            return Scene((), [button("Hint now", "HALT")], Status("It looks for a hint."))
        if task == WEIGH:
            return Scene(status=Status("It weighs your offer of a draw."))
        return self.interlude(cartridge) or self._your_move(cartridge)

    def _your_move(self, cartridge: _Cartridge) -> Scene:
        game, clearing = cartridge.game, self.clearing(cartridge)
        by_path = {tuple(self.squares(move)): move for move in game.legal}
        moves = [
            Move([self.square_name(index) for index in path], clearing + self.keys(cartridge, move))
            for path, move in by_path.items()
        ]
        moves += [self._hint(cartridge), *_undoing(cartridge)]
        wanted = f"Your move, {SIDES[game.side]}: {self.HOW_TO_MOVE}."
        if game.draw_offered or game.claim:
            wanted = (
                f"{'It offers a draw' if game.draw_offered else 'A draw can be claimed'}: take it, or move."
            )
            moves.append(replace(board_commands.draw(cartridge), label="Take the draw"))
        hint = cartridge.entry.hint
        happened = f"It suggests {self.move_text(game.position, hint)}, as marked." if hint else ""
        cancel = button("Clear", *(clearing or ["CE"])) if clearing or hint else None
        return Scene((), moves, Status(wanted, happened), cancel=cancel)

    def _hint(self, cartridge: _Cartridge) -> Move:
        """By the manuals the key only buzzes in the opening book, so there the button opens the book."""
        position, clearing = cartridge.game.position, self.clearing(cartridge)
        choices = [
            button(self.move_text(position, move), *clearing, *self.keys(cartridge, move))
            for move in self._book_moves(cartridge)
        ]
        question = "In its book of openings these moves are sound. Play one?" if choices else ""
        return Move((), [self.HINT_KEY], "Hint", question, choices=choices)

    def _book_moves(self, cartridge: _Cartridge) -> list[bytes]:
        game = cartridge.game
        if self._book[0] != game.position and not self.HINTS_IN_BOOK:
            self._book = game.position, list(dict.fromkeys(cartridge.thinker.book(game.position)))
        return self._book[1] or (
            game.legal if game.position == game.rules.START and not self.HINTS_IN_BOOK else []
        )

    def _happened(self, cartridge: _Cartridge) -> str:
        game, remark = cartridge.game, self.remark(cartridge)
        if not (game.last_move and game.earlier):
            return f"{'A position is set up. ' * (game.start != game.rules.START)}{remark}".strip()
        text = self.move_text(game.earlier[-1], game.last_move)
        deed = "had to pass" if text.lower() == "pass" else f"played {text}"
        return f"{self._player(cartridge, 1 - game.side)} {deed}. {remark}".strip()

    def _player(self, cartridge: _Cartridge, side: int) -> str:
        if cartridge.game.two_players:
            return SIDES[side]
        return "You" if side == cartridge.game.human else catalogue.package(self._description.cartridge).TITLE

    def _result(self, cartridge: _Cartridge) -> str:
        game = cartridge.game
        outcome = game.ending
        assert outcome
        reason = self._description.ending(outcome, game.position).rstrip(".")
        if outcome.winner is None:
            return "A draw is agreed." if outcome is AGREED_DRAW else f"A draw: {reason}."
        winner = self._player(cartridge, outcome.winner)
        reason = f"{SIDES[1 - outcome.winner]} resigns" if game.verdict else reason
        return f"{winner} win{'s' * (winner != 'You')}: {reason}."

    def _refused(self, cartridge: _Cartridge) -> str:
        refusal, position = cartridge.refusal, cartridge.game.position
        if refusal == refusals.ILLEGAL:
            return self.why_illegal(cartridge)
        if refusal == refusals.IN_BOOK:
            moves = ", ".join(self.move_text(position, move) for move in self._book_moves(cartridge))
            return f"No hint is needed yet: its book of openings plays {moves}."
        return refusal and _REFUSALS.get(refusal, refusal.capitalize() + ".")


def _turned(grid: Grid) -> Grid:
    rows = [row[::-1] for row in grid.rows[::-1]]
    return replace(grid, rows=rows, column_labels=grid.column_labels[::-1], row_labels=grid.row_labels[::-1])


def _undoing(cartridge: BoardGame) -> list[Move]:
    game = cartridge.game
    moves = [Move((), ["RESTORE"] if game.undoable or game.verdict else [], "Take back")]
    if game.displaced:
        question = "Go back to the game as it was before the set-up?"
        moves.append(button("Undo the set-up", *board_commands.item(cartridge, "UNDO SET"), confirm=question))
    return moves


def _in_view(cartridge: BoardGame) -> Scene:
    view = cartridge.view
    assert view
    cancel = button("Cancel", view.CANCEL)
    if isinstance(view, LevelView):
        wanted = (
            "LEVEL: a digit is a level, the arrow turns the skill dial, RESTORE offers more. ENTER takes it."
        )
        return Scene((), [cancel], Status(wanted), cancel=cancel)
    if not isinstance(view, RankView):
        return Scene((), [cancel], Status(f"{view.KEY} is on the display."), cancel=cancel)
    row, next_row = f"Row {view.row + 1} is on the display", button("Next row", "RANK")
    if not view.edited:
        wanted = (
            f"{row}. " + "The piece keys set up a position, and CE empties the row." * cartridge.may_set_up
        )
        return Scene((), [next_row, cancel], Status(wanted.strip()), cancel=cancel)
    cancel = replace(cancel, label="Cancel the set-up", confirm="Drop your changes, and go back to the game?")
    question = "Replace the game in progress with this position?" * cartridge.game.in_progress
    moves = [next_row, cancel, button("Play from here", "ENTER", confirm=question)]
    status = Status(f"{row}, with {SIDES[view.draft[-1]]} to move.", "You have changed the position.")
    return Scene((), moves, status, cancel=cancel)
