"""The time that a player has waited before a search begins."""

import pytest

from ggm.firmware.boardgame.game import Game
from ggm.firmware.boardgame.search import Limits
from ggm.firmware.boardgame.thinker import Thinker
from ggm.firmware.chess import rules
from ggm.host_sim.portable import thinking


def searched_ms(waited_ms):
    engine = thinking.engine_for("morphy")
    thinker = Thinker(engine, lambda _: [], lambda _: Limits(300, 300), engine.random)
    began = engine.clock.ms()
    thinker.find_move(Game(rules), waited_ms=waited_ms)
    while thinker.work():
        pass
    return engine.clock.ms() - began


@pytest.mark.parametrize(("waited_ms", "left_ms"), [(0, 300), (120, 200), (60_000, 180)])
def test_a_save_before_the_search_comes_off_its_limit_but_a_resumed_wait_does_not(waited_ms, left_ms):
    assert left_ms - 50 <= searched_ms(waited_ms) <= left_ms
