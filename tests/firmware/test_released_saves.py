"""State folders as the first release wrote them. Every later version must open them: never remake them.

borcheck-parked: from B:W22,30,K31:B1,K2,11,14 came 14-18 and the forced 22x15x8; then BEST, level 2,
sound off, a wait of 65 s, RANK, an erase, the arrow and MEM.

odin-cut, on a board with a DS1307: brightness 2, scroll speed 5; f5 d6 c3 keyed in, level 2, a wait of
125 s, the letter D, and a power cut.

kriegspiel-parked, version 1: twelve moves against level 2, the refused try a1b1, and MEM.

backgammon-parked, version 1: money play until the record outgrew the folder's block, a throw of 5-5, and MEM.
"""

from hashlib import sha256

from ggm.firmware.chess import notation
from ggm.host_sim.memory import open_memory
from support.board_games import checkers_on_show, reversi_on_show, reversi_squares
from support.command import ggm
from support.kriegspiel import typed
from support.machine import Machine
from support.released import FORMAT_1, opened


def test_a_parked_game_of_borcheck(tmp_path):
    with opened(FORMAT_1 / "borcheck-parked", tmp_path) as machine:
        assert machine.scrolls == ["BORCHECK AWAITS YOUR MOVE"] and machine.text == "    _ △ "
        assert machine.keys("switch:mem switch:on RANK").tones == []
    with opened(FORMAT_1 / "borcheck-parked", tmp_path) as machine:
        machine.game.view = None  # Drops the edit, which would clear the history.
        assert machine.keys("TIME").text.startswith("0_01_") and machine.keys("ENTER").points == [3]
        assert machine.keys("LEVEL").text == "LEVEL 2 "
        assert checkers_on_show(machine.keys("ENTER")) == "B:W8,30,K31:B1,K2"
        assert checkers_on_show(machine.keys("RESTORE")) == "B:W22,30,K31:B1,K2,11,14"


def test_a_game_of_odin_with_settings_and_battery_ram(tmp_path):
    with opened(FORMAT_1 / "odin-cut", tmp_path, board="led16-ds1307") as machine:
        assert machine.scrolls == ["ODIN AWAITS YOUR MOVE"] and machine.text == " 2‾D    "
        assert machine.hardware.display.brightness == 4 / 16 and machine.ms < 2500
        assert machine.keys("TIME").text.startswith("0‾02‾0")
        assert machine.keys("LEVEL").text == "LEVEL 2 "
        assert reversi_on_show(machine) == reversi_squares("C3 D4 E4 E5 F5", "D5 D6")
    assert ggm("export", "--state", tmp_path).out == "f5d6c3\n"


def digest(saved):
    return sha256(saved).hexdigest()[:12]


def test_a_parked_game_of_kriegspiel_with_all_that_both_sides_know(tmp_path):
    with opened(FORMAT_1 / "kriegspiel-parked", tmp_path) as machine:
        for script in ("wait:0", "CE cut"):  # The key turns it into the present version.
            sitting = machine.keys(script).game.sitting
            assert machine.text == "  ‾   13" and (sitting.level, len(sitting.moves())) == (2, 24)
            assert [digest(sitting.player(side).save()) for side in (0, 1)] == [
                "3148b4002f82",
                "3d5a2b8cbc86",
            ]
        assert machine.keys(typed(notation.format_move(sitting.legal[0])) + " cut").text == "  ‾   14"


def test_a_parked_game_of_backgammon_goes_on_and_a_backup_has_its_latest_move(tmp_path):
    with opened(FORMAT_1 / "backgammon-parked", tmp_path / "old") as machine:
        assert machine.text == "5555  __" and digest(machine.game.save()) == "87c3d4c346d1"
        played = machine.keys("HINT ENTER").game.save()
        assert digest(played) != "87c3d4c346d1" and machine.keys("cut").game.save() == played
        machine.keys("LEVEL 1 ENTER LEVEL 2 ENTER LEVEL 3 ENTER")
        record = machine.keys("ROLL HINT ENTER").game.match.record
    assert ggm("backup", tmp_path / "saves.zip", "--state", tmp_path / "old").status == 0
    assert ggm("restore", tmp_path / "saves.zip", "--state", tmp_path / "new").status == 0
    exports = [ggm("export", "backgammon", "--state", tmp_path / state).out for state in ("old", "new")]
    with open_memory(tmp_path / "new") as memory:
        assert Machine("backgammon", memory=memory).game.match.record == record
    assert exports[0] == exports[1] != ""
