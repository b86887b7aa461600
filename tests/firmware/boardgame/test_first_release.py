"""A board game written for the first release: its imports, its four-function rules and its saved bytes."""

import sys

import pytest

from ggm.firmware import cartridges
from support.machine import Machine

PACKAGE = """
from ..odin import OVERLAY
TITLE = LABEL = "HEAP"
"""
CARTRIDGE = """
from ...boardgame.cartridge import BoardGame, Entry
from ...boardgame.game import BLACK, ENTERED, KEYING, PASSED, THINKING, WHITE, YOURS
from ...boardgame.rank import RankStyle
from ...boardgame.search import Limits, Search
from ...boardgame.views import DASHES
from . import OVERLAY

class Rules:
    START = bytes([10, 0, BLACK])
    def legal_moves(self, position): return [bytes([taken]) for taken in (1, 2, 3) if taken <= position[0]]
    def play(self, position, move): return bytes([position[0] - move[0], 0, WHITE - position[2]])
    def fault(self, position): return None

class Engine(Search):
    def level_limits(self, level, encore, variety): return Limits(variety=variety)
    def _load(self, position, earlier):
        self.move = bytes([position[0] % 4 or 1])
        return False

class Heap(BoardGame):
    OVERLAY, GREETING, LEVELS, PONDERS_FROM_LEVEL, TAKE_BACK_PAIRS = OVERLAY, "HEAP", range(1, 4), 9, 2
    TAP_SHOWS_TOTAL, KEYS_AFTER_THE_END, RANK_STYLE = True, ("RESTORE",), RankStyle()
    RANK_STYLE.arrow = "PLAY"

    def __init__(self, console):
        super().__init__(console, Rules(), Engine(console.clock, console.random), lambda _: [], Entry())

    def play_key(self, key):
        if key == "RESTORE": return self.take_back()
        if key == "PLAY": self.hand_over()
        elif key == "FLIPS": self.game.best_only, self.game.budget_ms = True, 60_000
        else: self.make_move(bytes([int(key)]), ENTERED)
        return True

    def draw_play(self):
        game = self.game
        self.screen.show("%d%s%d T%d" % (game.number, DASHES[game.side], game.position[0], game.turn))

    def present(self, move):
        if not self.game.legal: self.announce_end()

    def announce_end(self): self.screen.scroll("I WIN" if self.game.turn == YOURS else "YOU WIN")

CARTRIDGE = Heap
"""


@pytest.fixture
def machine(tmp_path, monkeypatch):
    (tmp_path / "heap").mkdir()
    (tmp_path / "heap/__init__.py").write_text(PACKAGE)
    (tmp_path / "heap/cartridge.py").write_text(CARTRIDGE)
    monkeypatch.setattr(cartridges, "__path__", [*cartridges.__path__, str(tmp_path)])
    yield Machine("heap")
    for module in [module for module in sys.modules if ".cartridges.heap" in module]:
        del sys.modules[module]


def test_it_plays_takes_back_and_outlasts_a_cut(machine):
    assert machine.keys("1 cut").text == "1‾9 T2  "
    assert machine.keys("PLAY cut").text == "2_8 T0  "
    assert machine.keys("RESTORE").text == "1_10 T0 "
    assert machine.keys("1 PLAY 1 PLAY 1 PLAY").scrolls == ["I WIN"]
    assert machine.keys("LEVEL 3 ENTER ENTER LEVEL").text == "LEVEL 3 "
    assert machine.keys("ARROW").buzzed  # Its saved bytes have no room for the dial.


def test_it_saves_the_bytes_of_the_first_release(machine):
    header = bytes([1, 1, 2, 0, 1, 0, 1, 1]) + (60_000).to_bytes(4, "little")
    assert machine.keys("FLIPS 3").game.save() == header + bytes([10, 0, 10, 0, 0x83])
