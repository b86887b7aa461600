"""A game with its players: who has which side, how strong the machine is, and whose turn it is."""

import struct

from micropython import const

from .. import paging
from .game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .game import Rules

# Whose turn it is. A game may add turns of its own, and then saves them itself.
YOURS = const(0)
THINKING = const(1)

_HEADER = "<BBBBHHBH"  # Level, skill, your side, flags, undoable, rated_as; the lengths of own and displaced.
_HEADER_BYTES = const(11)
_THINKS = const(1)
_TWO_PLAYERS = const(2)
_AUTO = const(4)
_DRAW_OFFERED = const(8)
_DISPLACED_PLIES = const(8)  # After so many, a set-up was no slip.


class SeatedGame(Game):
    """All that a board game's cartridge saves. The host reads and writes it too, with no console.

    A cartridge with state of its own subclasses this, with `save_own` and `restore_own`.
    """

    VERSION = 1  # Of what `save` returns.
    HAS_OPTIONS = True  # The skill dial and the menu of the LEVEL view.

    best_only = False  # BEST. A game that has that key saves it with its own state.

    def __init__(self, rules: "Rules") -> None:
        self.level = 1
        self.skill = 0  # The step of the skill dial; 0 at one of the manual's levels.
        self.auto = False
        self.two_players = False
        self.displaced = b""  # The game that a set-up has replaced, as saved.
        super().__init__(rules)

    def set_up(self, position: bytes) -> None:
        """With you to move."""
        super().set_up(position)
        self.undoable = 0  # Plies.
        self.rated_as = 0  # Its number among AUTO's games; 0 if it does not count.
        self.draw_offered = False  # By the machine, until the next move.
        self.seat(position[-1])

    def seat(self, human: int) -> None:
        """Gives you a side. If the other is to move, the machine thinks."""
        self.human = human
        self.turn = YOURS if human == self.side or self.two_players or self.outcome else THINKING

    def play(self, move: bytes) -> None:
        super().play(move)
        self.undoable = min(self.undoable + 1, self.plies)
        self.draw_offered = False
        if self.plies > _DISPLACED_PLIES:
            self.displaced = b""

    def take_back(self) -> None:
        super().take_back()
        self.undoable = max(0, self.undoable - 1)
        self.draw_offered = False

    # What a game with turns or settings of its own changes.

    @property
    def variety(self) -> bool:
        """The machine picks at random among good moves."""
        return not self.best_only

    @property
    def between_turns(self) -> bool:
        """Nobody is to move yet, so no clock runs."""
        return False

    @property
    def answered(self) -> bool:
        """The last move was the machine's."""
        return self.side == self.human and not self.two_players

    def pass_turn(self, turn: int) -> None:
        """After a move of yours."""
        self.turn = YOURS if self.two_players or self.outcome else turn
        if self.two_players:
            self.human = self.side

    def return_turn(self, plies: int) -> None:
        """After so many plies were taken back."""
        self.turn, self.human = YOURS, self.side

    def keep_settings(self, before: "SeatedGame") -> None:
        """Takes from the game before what a new one keeps."""
        self.level, self.skill, self.auto = before.level, before.skill, before.auto
        self.two_players, self.best_only = before.two_players, before.best_only

    def set_level(self, level: int) -> None:
        self.level = level

    def spend(self, thought_ms: int) -> None:
        """The machine has taken so long over a move."""

    def save_own(self) -> bytes:
        return b""

    def restore_own(self, saved: bytes) -> None:
        pass

    # Keeping it.

    def _saved_parts(self) -> list[bytes]:
        flags = _THINKS * (self.turn == THINKING) + _TWO_PLAYERS * self.two_players
        flags += _AUTO * self.auto + _DRAW_OFFERED * self.draw_offered
        own = self.save_own()
        fields = (self.level, self.skill, self.human, flags, self.undoable, self.rated_as)
        header = struct.pack(_HEADER, *(fields + (len(own), len(self.displaced))))
        return [header, own, self.displaced] + super()._saved_parts()

    @paging.at_start
    def restore(self, saved: bytes) -> None:
        fields = struct.unpack_from(_HEADER, saved)
        self.level, self.skill, self.human, flags, self.undoable, self.rated_as = fields[:6]
        self.turn = THINKING if flags & _THINKS else YOURS
        self.two_players, self.auto = bool(flags & _TWO_PLAYERS), bool(flags & _AUTO)
        self.draw_offered = bool(flags & _DRAW_OFFERED)
        displaced_at = _HEADER_BYTES + fields[6]
        game_at = displaced_at + fields[7]
        self.displaced = saved[displaced_at:game_at]
        super().restore(saved[game_at:])
        self.restore_own(saved[_HEADER_BYTES:displaced_at])

    def restore_version(self, saved: bytes, version: int) -> None:
        """Reads what this or any earlier VERSION saved."""
        self.restore(saved)
