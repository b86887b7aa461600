"""The console's numbered rules, by keys and display."""

import pytest

from ggm.boards.reader import load_board
from ggm.common.errors import UserError
from ggm.firmware.console import catalogue
from ggm.firmware.console.font import GLYPHS
from ggm.host_sim.memory import Memory
from ggm.host_sim.simulator import Simulator
from support.board_games import answer_ms
from support.machine import Machine

GREETING = "BORCHECK AWAITS YOUR MOVE"
TO_CHOOSER = "switch:mem down:ENTER switch:on up:ENTER"
ONE, TWO, FOUR, FIVE = 11, 12, 6, 7


@pytest.fixture
def machine():
    return Machine("borcheck")


def frames(machine, milliseconds):
    """Every text that is lit, read off the bus."""
    seen = []
    for _ in range(milliseconds // 20):
        machine.run(20)
        text = machine.hardware.display.reading().text
        if seen[-1:] != [text]:
            seen.append(text)
    return seen


def test_c1_a_message_scrolls_from_right_to_left():
    seen = frames(Simulator("borcheck"), 6000)
    seen = seen[seen.index("       B") :]
    padded = " " * 7 + GREETING + " " * 8
    assert seen[:-1] == [padded[first : first + 8] for first in range(len(seen) - 1)]
    assert "OUR MOVE" in seen and seen[-1] == "  _    1"


def test_c1_text_blinks():
    machine = Machine("odin").keys("LEVEL 7 ENTER RANK BLACK ENTER B/W", settle=False)
    assert frames(machine, 1000)[:4] == ["THINKING", " " * 8] * 2


def test_c1_the_symbols_are_in_the_font_and_a_display_without_points_marks_them():
    assert set("_‾△▲▽▼□■▯") <= set(GLYPHS)
    machine = Machine("borcheck", board="led16-one-chip")
    plain = machine.hardware.display.lit()
    marked = machine.keys("BEST").hardware.display.lit()
    assert marked.points == 0 and marked != plain and (machine.text, machine.points) == ("  _    1", [3])


def test_c2_keys_are_dropped_while_a_message_scrolls(machine):
    machine.keys("9 ENTER wait:500 1")
    assert machine.text == "09_    1" and machine.tones.count(2093) == 2


def test_c2_a_key_held_from_during_a_message_stays_dropped(machine):
    assert machine.keys("9 ENTER wait:500 hold:LEVEL:8000").shows == ["09_    1", "09_    1"]


def test_c2_ce_cuts_a_message_short_and_does_nothing_else(machine):
    machine.keys("9 ENTER wait:100 CE", settle=False)
    assert machine.shows == ["09_    1", "09_    1"]


def test_c2_the_switch_works_while_a_message_scrolls(machine):
    assert machine.keys("9 ENTER wait:100 switch:mem", settle=False).text == " " * 8


def test_c3_beep_buzz_and_signal(machine):
    assert machine.keys("1").tones == [2093]
    assert max(machine.keys("ENTER").tones[1:]) < 200
    assert machine.keys("CE B/W").tones[2:] == [1319, 1760] and machine.hardware.tone == 0


def test_c3_a_tune_blocks_nothing(machine):
    assert machine.keys("ARROW wait:0 1", settle=False).text == "1 _    1"


def test_c4_a_tap_a_hold_and_a_chord(machine):
    machine.keys("wait:20000 B/W B/W")
    assert machine.keys("hold:TIME:450").text.startswith("0_00_0")
    assert machine.keys("hold:TIME:600").text.startswith("0_00_2")
    assert machine.keys("ENTER down:TIME B/W").text.startswith("0‾00‾")


def test_c4_a_bouncing_key_is_one_press(machine):
    for milliseconds in (1, 3, 2, 4, 60, 2, 3):
        machine.press(ONE)
        machine.run(milliseconds)
        machine.release(ONE)
        machine.run(3)
    machine.settle()
    assert machine.text == "1 _    1"


def test_c4_a_spike_is_no_press(machine):
    before = machine.text
    machine.press(ONE)
    machine.run(2)
    machine.release(ONE)
    machine.run(100)
    assert machine.text == before


def test_c4_a_chattering_key_does_not_stop_the_display(machine):
    machine.processor.console.screen.scroll("ABCDEFGH")
    for key in [ONE, TWO, FOUR] * 100:
        machine.press(key)
        machine.run(3)
        machine.release(key)
    assert "ABCD" in machine.hardware.display.reading().text


def test_c4_three_keys_fake_no_fourth(machine):
    for key in (ONE, TWO, FOUR):
        machine.press(key)
        machine.run(50)
    assert machine.hardware.keys == {ONE, TWO, FOUR} and machine.text == "12_    1"
    assert machine.console.parts.matrix.scan() >> FIVE & 1


def test_c4_a_board_may_wire_the_keys_in_any_order():
    board = load_board()
    board["keys"]["order"] = list(range(20))[::-1]
    assert Machine("borcheck", board=board).keys("1 0 1 5").text == "10_15  1"


def test_c5_off_forgets_the_game_the_level_and_the_silence(machine):
    machine.keys("B/W LEVEL 0 ENTER BEST hold:LEVEL:3000 switch:off")
    assert machine.text == " " * 8
    for again in ("switch:on", "cut"):
        assert machine.keys(again).text == "  _    1" and machine.points == []
        assert machine.keys("LEVEL").text == "LEVEL 1 " and machine.tones
        machine.keys("ENTER")


def test_c8_the_chooser_opens_on_the_very_first_start_only():
    memory = Memory()
    machine = Machine(None, memory=memory)
    assert machine.scrolls == ["CHOOSE A GAME"] and machine.text == "BORCHECK"
    assert machine.keys("CE").buzzed
    labels = [catalogue.package(name).LABEL for name in catalogue.names()]
    labels[6:6] = ["SETTINGS", "SELFTEST"]
    assert [machine.keys("NEXT").text.strip() for _ in labels] == labels[1:] + labels[:1]
    assert machine.keys("2 ENTER").scrolls == ["ODIN AWAITS YOUR MOVE"]
    assert Machine(None, memory=memory).scrolls == ["ODIN AWAITS YOUR MOVE"]


def test_c8_the_digits_and_back_open_what_they_did_in_the_first_release(monkeypatch):
    folders = "backgammon borcheck brotherhood kriegspiel las_vegas_21 mensch_maschine morphy odin tennmac"
    machine = Machine(None)
    with monkeypatch.context() as patch:
        patch.setattr(catalogue.os, "listdir", lambda folder: folders.split())
        machine.console.open_chooser()
    assert machine.console.program.entries[8:] == ["morphy", "kriegspiel", "backgammon"]
    machine.keys("wait:5000")
    shown = [machine.keys(key).text.strip() for key in (*"23456781", "BACK")]
    assert ",".join(shown) == "ODIN,VEGAS 21,BROTHERS,MENSCH,TENNMAC,SETTINGS,SELFTEST,BORCHECK,SELFTEST"


def test_c8_after_a_pause_the_chooser_says_what_the_game_is_and_locks_no_key():
    machine = Machine(None)
    assert machine.keys("3 wait:9000").scrolls == ["BLACKJACK"] and machine.text == "VEGAS 21"
    assert machine.keys("2 wait:1500 ENTER").scrolls == ["REVERSI (OTHELLO)", "ODIN AWAITS YOUR MOVE"]


def test_c8_each_cartridge_keeps_its_game_and_off_discards_only_one(machine):
    checkers = machine.keys("B/W").text
    machine.keys(f"{TO_CHOOSER} 2 ENTER")
    assert machine.keys("E 6 ENTER").text == " 1_E6  1"
    assert machine.keys(f"{TO_CHOOSER} CE").text == " 1_E6  1"
    assert machine.keys("switch:off switch:on").text == " 1_     "
    assert machine.keys("down:ENTER cut up:ENTER 1 ENTER").text == checkers


def test_c8_an_encore_has_one_cartridge_and_the_longer_limits():
    machine = Machine(None, board="encore-odin")
    assert machine.scrolls == ["ODIN AWAITS YOUR MOVE"]
    assert machine.keys(f"{TO_CHOOSER} NEXT").text == "SETTINGS"
    keys = "LEVEL 3 ENTER RANK BLACK ENTER"
    usual, encore = Machine("odin").keys(keys), machine.keys(f"CE {keys}")
    limits = [each.game.limits(each.game.game.position).hard_ms for each in (usual, encore)]
    assert limits[0] <= 4000 < limits[1] <= 8000
    with pytest.raises(UserError, match="fixed to odin"):
        Machine("borcheck", board="encore-odin")


def test_c9_settings_survive_off_and_power_loss(machine):
    def greeting_ms():
        machine.keys("switch:off switch:on cut")
        return machine.ms - [event["ms"] for event in machine.recent if "scroll" in event][-1]

    slow, bright = greeting_ms(), machine.hardware.display.brightness
    assert machine.keys(f"{TO_CHOOSER} BACK BACK ENTER").text == "BRIGHT 6"
    assert machine.keys("9").buzzed
    assert machine.keys("1 NEXT").text == "BRIGHT 2" and machine.hardware.display.brightness < bright
    assert machine.keys("ENTER 5").text == "SCROLL 5"
    assert machine.keys("ENTER ENTER 8 CE CE").scrolls[-1] == GREETING
    assert greeting_ms() < slow / 2 and machine.hardware.display.brightness == 4 / 16


def test_c10_a_seed_repeats_exactly_and_without_one_games_differ():
    keys = "LEVEL 0 ENTER" + " B/W" * 10
    assert Machine("borcheck", 5).keys(keys).events == Machine("borcheck", 5).keys(keys).events
    assert len({tuple(Machine("borcheck", None).keys(keys).shows) for _ in range(4)}) > 1


def test_c10_key_timing_stirs_the_generator():
    games = {tuple(Machine("borcheck").keys(f"wait:{n}000" + " B/W" * 4).shows) for n in range(4)}
    assert len(games) > 1


def test_c11_instant_is_within_300_ms(machine):
    machine.keys("LEVEL 0 ENTER")
    assert max(answer_ms(machine.keys("B/W")) for _ in range(24)) <= 300
