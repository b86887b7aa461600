"""How the chip's benchmarks play ODIN."""

from collections.abc import Sequence

from ggm.firmware.boardgame.seated import SeatedGame
from ggm.firmware.cartridges.odin import rules
from ggm.tools.bench._board_routine import BoardRoutine
from ggm.tools.bench._routine import AnswerLimit

from .bench._positions import with_empties


class Reversi(BoardRoutine):
    QUICKEST_LEVEL = 1
    TOP_LEVEL = 7
    LONG_GAME_PLIES = 58
    ANSWER_LIMITS = (
        AnswerLimit(1, 0.3),
        AnswerLimit(2, 0.5),
        AnswerLimit(2, 1, encore=True),
        AnswerLimit(3, 4),
        AnswerLimit(3, 8, encore=True),
    )
    SEARCHED = with_empties(44, 36, 28)
    LEAST_NODES_A_SECOND = 15_000

    def prepare_answer(self, level: int) -> str:
        if self._open_game(level).legal == [rules.PASS]:
            self.player.type("B/W")
            return "PLAY"
        return super().prepare_answer(level)

    def keys_for(self, game: SeatedGame, move: bytes) -> Sequence[str]:
        return [str(move[0] % 8 + 1), str(move[0] // 8 + 1), "ENTER", "PLAY"]


ROUTINE = Reversi
