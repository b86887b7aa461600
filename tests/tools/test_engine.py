"""An engine on a runtime, as the commands use it."""

import pytest

from ggm.firmware.chess import notation, rules
from ggm.games.morphy.description import DESCRIPTION
from ggm.tools.engine import Engine


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_a_player_learns_nothing_from_the_search_of_its_opponent(runtime):
    def nodes_of_the_answer(opponent_thinks):
        with Engine(DESCRIPTION, runtime) as first, Engine(DESCRIPTION, runtime) as second:
            move = notation.parse_coordinates(second.think(rules.START, {"depth": 4}).move)
            reached = rules.play(rules.START, move)
            if opponent_thinks:
                first.think(reached, {"depth": 5})
            return second.think(rules.play(reached, notation.parse_coordinates("d7d5")), {"depth": 4}).nodes

    assert nodes_of_the_answer(True) == nodes_of_the_answer(False)
