"""Scores each ply of a game, in points a game with the cube at 1."""

from collections.abc import Callable, Generator, Iterator

from ggm.firmware.cartridges.backgammon import cube, record, rules
from ggm.firmware.cartridges.backgammon.engine import TOP_LEVEL, Engine
from ggm.firmware.cartridges.backgammon.match import OPENING, YOU
from ggm.firmware.cartridges.backgammon.net import CERTAIN
from ggm.firmware.console.random import Random
from ggm.games.review import WorkClock
from ggm.games.scenes import Appraisal, Block

from . import notation
from .plies import Played, Ply, snapshot

_SLIP = 0.02  # Less is within the doubt of the net itself.
_FIRST_GLANCE = TOP_LEVEL - 1
_Verdict = tuple[float, str]  # What a choice cost, and what was better.


def review(game: Played, draw: Callable[[Ply, bytes], Block] | None = None) -> Iterator[Appraisal | None]:
    """Yields None between slices of work. `draw` shows the board before a ply with a better move."""
    judge = _Judge()
    for number, ply in enumerate(game.plies):
        cost, better = yield from judge.cube_action(ply)
        board = None
        if ply.is_move:
            move_cost, best = yield from judge.move(ply)
            if move_cost >= _SLIP:
                move = notation.format_move(ply.board, best)
                better = f"{better}, then {move}" if cost >= _SLIP else move
                board = draw(ply, best) if draw else None
            elif cost < _SLIP:
                better = ""
            cost += move_cost
        elif cost < _SLIP:
            better = ""
        after = game.after(number + 1)
        standing = judge.standing(after.board) * (1 if after.side == YOU else -1)
        yield Appraisal(number, standing + 0.0, round(cost, 3), better, board)


class _Judge:
    def __init__(self) -> None:
        self._engine = Engine(WorkClock(), Random(b""))

    def standing(self, board: bytes) -> float:
        """Without the cube, for the side on roll."""
        net = self._engine.net
        net.switch(for_cube=False)
        net.judge(bytearray(rules.turned(board)))
        return round(1 - cube.value_of(net.chances, cube.Stakes(net.tables).prices()) / CERTAIN, 3)

    def move(self, ply: Ply) -> Generator[None, None, tuple[float, bytes]]:
        """What it cost, and the best. Only a move that differs from the first glance's is looked into."""
        engine, match = self._engine, snapshot(ply.before)
        match.side = ply.side  # The opening throw decides it.
        stakes, terms = match.stakes(engine.net.tables), match.terms
        engine.find_move(ply.board, ply.throw, stakes, _FIRST_GLANCE)
        yield from self._work()
        best, values = engine.move, []
        if rules.play(ply.board, best) == rules.play(ply.board, ply.move):
            return 0, best
        for move in (best, ply.move):
            cubeless = cube.Stakes(engine.net.tables, terms[0], cube.NOBODY, (terms[3], terms[2]))
            engine.weigh_cube(rules.turned(rules.play(ply.board, move)), cubeless, TOP_LEVEL, True)
            yield from self._work()
            values.append(cube.value_of(cube.turned(engine.chances), stakes.prices()))
        return max(0, values[0] - values[1]) / CERTAIN, best

    def cube_action(self, ply: Ply) -> Generator[None, None, _Verdict]:
        """A throw counts as the choice not to double."""
        engine, match = self._engine, ply.before
        stakes = match.stakes(engine.net.tables)
        if match.phase == OPENING or not stakes.may_double or (ply.kind == record.END and not ply.is_drop):
            return 0, ""
        for level in (_FIRST_GLANCE, TOP_LEVEL):
            engine.weigh_cube(match.board, stakes, level)
            yield from self._work()
            if ply.is_move and not engine.doubling.doubles:
                return 0, ""
        undoubled, taken, dropped = engine.doubling.worths
        if ply.is_move:
            lost, better = min(taken, dropped) - undoubled, "Double"
        elif ply.kind == record.DOUBLE:
            lost, better = undoubled - min(taken, dropped), "No double"
        else:
            lost, better = (dropped - taken, "Take") if ply.is_drop else (taken - dropped, "Drop")
        return max(0, 2 * lost / max(dropped - stakes.worth(-1), 1)), better

    def _work(self) -> Iterator[None]:
        while self._engine.running:
            self._engine.step()
            yield
