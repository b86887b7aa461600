"""How the chip's benchmarks play BACKGAMMON."""

from ggm.firmware.cartridges.backgammon import rules
from ggm.firmware.cartridges.backgammon.engine import TOP_LEVEL
from ggm.firmware.cartridges.backgammon.match import DOUBLED, OPENING, OVER, RESIGNING, TO_MOVE, YOU, Match
from ggm.firmware.console import sound
from ggm.firmware.console.random import Random
from ggm.host_sim.simulator import Event
from ggm.tools.bench._routine import AnswerLimit, Routine

from .typing_in import keys_of_move

_KEYS_TO_GO_ON = {OVER: "ENTER", DOUBLED: "TAKE", RESIGNING: "TAKE"}
_FULL_RECORD = 3500


class Backgammon(Routine):
    TURNS = 12
    ANSWER_LIMITS = (AnswerLimit(2, 5), AnswerLimit(TOP_LEVEL, 5))

    def begin(self) -> None:
        self.player.type("LEVEL", str(TOP_LEVEL), "ENTER")

    def turn(self) -> bool:
        *keys, last = self._keys_of_a_move()
        for key in keys:
            self.player.timed(key, "types")
        self.player.timed(last, "types")
        for _ in range(3):
            self.player.timed("CE", "thinks")
        self.player.rest()
        for view in ("PIPS", "BOARD", "LEVEL"):
            self.player.timed(view, changes_display=True)
            self.player.type("CE")
        return True

    def put_long_game(self, quick: bool) -> str:
        match, random = Match(), Random(b"long")
        match.level = TOP_LEVEL - 1
        while len(match.record) < _FULL_RECORD or (match.phase, match.side) != (TO_MOVE, YOU):
            if match.phase == OVER:
                match.next_game()
            elif match.phase == TO_MOVE:
                match.play(rules.legal_moves(match.board, rules.dice_due(match.board, match.throw), 1)[0])
            elif len(set(throw := match.throw_dice(random))) > 1 or match.phase != OPENING:
                match.take_throw(throw)
        self.player.put(match.save())
        return "a full record"

    def quick_turn(self) -> None:
        self.player.type("CE", *self._keys_of_a_move())

    def prepare_answer(self, level: int) -> str:
        if self._match().level != level:
            self.player.type("LEVEL", str(level), "ENTER")
        *keys, last = self._keys_of_a_move()
        self.player.type(*keys)
        return last

    def is_answer(self, event: Event) -> bool:
        """Its first step, or a message."""
        shown = event.get("show", "")
        return (
            "scroll" in event or event.get("tone") == sound.MOVED[0] or (shown[:2], shown[-1:]) == ("1 ", "*")
        )

    def _match(self) -> Match:
        self.player.rest()
        match = Match()
        if saved := self.player.saved():
            match.restore(saved)
        return match

    def _keys_of_a_move(self) -> list[str]:
        """Plays up to your next move, and picks one at random."""
        while (match := self._match()).phase != TO_MOVE:
            self.player.type(_KEYS_TO_GO_ON.get(match.phase, "ROLL"))
        moves = rules.legal_moves(match.board, rules.dice_due(match.board, match.throw))
        return keys_of_move(match.board, match.throw, self.player.chance.choice(moves))


ROUTINE = Backgammon
