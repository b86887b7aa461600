"""The board-game contract of the first release: its saves, and cartridges that were written for it.

There the rules gave no outcome and no packing, and one saved game held what BORCHECK and ODIN needed.
Only an old save or such a cartridge has this module imported.
"""

import struct

from .game import split_log
from .outcome import BLACK as BLACK
from .outcome import WHITE as WHITE
from .outcome import Outcome
from .packing import pack_squares, unpack_squares
from .seated import THINKING, YOURS, SeatedGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .game import Rules

ENTERED, KEYING, PASSED = 2, 3, 4

_HEADER = "<BBBBHBBI"
_HEADER_BYTES = 12
_RECENT = 24


def restore(game: SeatedGame, saved: bytes) -> tuple[bool, int, int]:
    """Plays a saved game into `game`. Returns BEST, the turn and the milliseconds left at ODIN's level 8."""
    level, best_only, turn, human, number, undoable, _, budget_ms = struct.unpack_from(_HEADER, saved)
    squares = len(game.rules.START) - 1
    size = squares // 2 + 1
    game.set_up(unpack_squares(saved[_HEADER_BYTES : _HEADER_BYTES + size], squares))
    for move in split_log(saved[_HEADER_BYTES + 2 * size :]):
        game.play(move)
    game.level, game.human, game.number, game.undoable = level, human, number, min(undoable, game.plies)
    game.turn = YOURS
    if turn == THINKING:  # Your side was noted only when it had moved.
        game.seat(1 - game.side)
    return bool(best_only), turn, budget_ms


class _CompletedRules:
    def __init__(self, rules: "Rules") -> None:
        self.START = rules.START
        self.legal_moves, self.play, self.fault = rules.legal_moves, rules.play, rules.fault
        self._rules = rules

    def __getattr__(self, name: str) -> object:
        return getattr(self._rules, name)

    def outcome(self, position: bytes, earlier: list[bytes], legal: list[bytes]) -> Outcome | None:
        """Who has won is for the cartridge to say."""
        return None if legal else Outcome(None, "NO MOVE")

    def history_plies(self, position: bytes) -> int:
        return _RECENT

    def pack(self, position: bytes) -> bytes:
        return position

    def unpack(self, data: bytes) -> bytes:
        return data


class FirstReleaseGame(SeatedGame):
    HAS_OPTIONS = False

    def __init__(self, rules: "Rules") -> None:
        self.budget_ms = 0
        super().__init__(_CompletedRules(rules))

    def play(self, move: bytes) -> None:
        number = self.number + self.side  # The counter rose after White's move, whoever opened.
        super().play(move)
        self.number, self.undoable = number, min(self.undoable, _RECENT)

    def take_back(self) -> None:
        number = self.number
        super().take_back()
        self.number = max(1, number - self.side)

    @property
    def between_turns(self) -> bool:
        return self.turn in (ENTERED, PASSED)

    @property
    def answered(self) -> bool:
        return self.turn == YOURS

    def pass_turn(self, turn: int) -> None:
        self.turn = ENTERED if turn == THINKING and self.outcome else turn

    def return_turn(self, plies: int) -> None:
        self.turn = KEYING if plies == 1 and self.side != self.human and self.plies else YOURS

    def keep_settings(self, before: SeatedGame) -> None:
        self.level, self.best_only = before.level, not before.variety

    def set_level(self, level: int) -> None:
        self.level, self.budget_ms = level, 0

    def spend(self, thought_ms: int) -> None:
        if self.budget_ms:
            self.budget_ms = max(1, self.budget_ms - thought_ms)

    def save(self) -> bytes:
        recent = self.earlier[-_RECENT:]
        fields = (self.level, self.best_only, self.turn, self.human, self.number, self.undoable)
        saved = struct.pack(_HEADER, *(fields + (len(recent), self.budget_ms)))
        for position in (self.start, recent[0] if recent else self.position):
            saved += pack_squares(position, len(position) - 1)
        return saved + self._log

    def restore(self, saved: bytes) -> None:
        self.best_only, self.turn, self.budget_ms = restore(self, saved)
