"""How the chip's benchmarks play KRIEGSPIEL: the machine hunts your bare king, its longest search."""

from ggm.firmware.cartridges.kriegspiel import journal
from ggm.firmware.cartridges.kriegspiel.sitting import LEVELS, Sitting
from ggm.firmware.chess import rules
from ggm.firmware.console import sound
from ggm.games.chess.board import move_keys
from ggm.host_sim.simulator import Event
from ggm.tools.bench._routine import AnswerLimit, Routine

_LONG_GAME_PLIES = 600
_FULL_JOURNAL = journal.MOST_BYTES - 4
_HUNT_BEGINS = 2  # With so many of your men left, besides the king.


class KriegspielRoutine(Routine):
    TURNS = 15
    ANSWER_LIMITS = (AnswerLimit(LEVELS[-1], 10),)

    def begin(self) -> None:
        sitting = self._new_game(LEVELS[-1])
        while sitting.machine_to_move or sum(sitting.men_of(sitting.human)) > _HUNT_BEGINS:
            if sitting.machine_to_move:
                machine = sitting.player(sitting.side)
                sum(machine.think(LEVELS[0]))
                sitting.attempt(machine.choice)
            else:
                sitting.attempt(self.player.chance.choice(sitting.legal))
            if sitting.outcome:
                sitting = self._new_game(LEVELS[-1])
        self.player.put(sitting.save())

    def turn(self) -> bool:
        player = self.player
        player.type(self.prepare_answer(LEVELS[-1]))
        player.run(player.chance.uniform(200, 260))  # Nothing new is shown until the move is saved.
        for legend in ("RANK", "CE", "LEVEL", "CE"):
            if not player.scrolling:
                player.timed(legend, "thinks", changes_display=legend != "CE")
        player.rest()
        player.type("CE", "HINT")
        player.timed("CE", "thinks")
        return True

    def put_long_game(self, quick: bool) -> str:
        sitting = self._new_game(LEVELS[-1])
        while sitting.plies < (40 if quick else _LONG_GAME_PLIES) or sitting.journal_bytes < _FULL_JOURNAL:
            if not (move := self._prolonging_move(sitting)):
                sitting = self._new_game(LEVELS[-1])
            else:
                sitting.attempt(move)
                sitting.save()
        self.player.put(sitting.save())
        return f"a game of {sitting.plies} plies"

    def quick_turn(self) -> None:
        self.player.type(self.prepare_answer(LEVELS[-1]))

    def prepare_answer(self, level: int) -> str:
        while True:
            self.player.rest()
            sitting = Sitting()
            sitting.restore(self.player.saved() or sitting.save())
            if sitting.people == 1 and not sitting.outcome and (move := self._prolonging_move(sitting)):
                self.player.type(*move_keys(move)[: None if rules.promotion(move) else -1])
                return "ENTER"
            pauses = len(self.player.pauses)
            self.begin()
            self.player.rest()
            del self.player.pauses[pauses:]  # Starting up is no pause in play.

    def is_answer(self, event: Event) -> bool:
        return event.get("tone") == sound.MOVED[0]

    def _new_game(self, level: int) -> Sitting:
        sitting = Sitting()
        sitting.begin(1, self.player.chance.randrange(65536), self.player.chance.randrange(65536))
        sitting.level = level
        return sitting

    def _prolonging_move(self, sitting: Sitting) -> bytes | None:
        """One that does not end the game. It resets the count of fifty moves only when that is due."""
        due = sitting.position[rules.CLOCK] > 60
        moves = self.player.chance.sample(sitting.legal, len(sitting.legal))
        for move in sorted(
            moves, key=lambda move: (rules.play(sitting.position, move)[rules.CLOCK] == 0) != due
        ):
            sitting.play(move)
            over = sitting.outcome
            sitting.take_back()
            if not over:
                return move
        return None


ROUTINE = KriegspielRoutine
