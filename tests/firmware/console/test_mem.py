"""The switch, and what MEM and the RTC keep (C5-C7)."""

import random

import pytest

from ggm.boards.reader import load_board
from ggm.firmware.boardgame.rank import RankView
from ggm.firmware.console import catalogue
from ggm.host_sim.memory import Memory
from ggm.host_sim.portable.virtual_clock import VirtualClock
from ggm.tools.bench._monkey import Monkey
from support.board_games import borcheck_at, checkers_on_show
from support.machine import Machine

RTC_BOARDS = ["led16-ds1307", "adafruit14-mcp7940"]
MIDDLE_GAME = "B:W19,21,22,24,25,27,28,30,31,32:B1,2,3,5,6,7,8,9,12,14"


@pytest.fixture
def machine():
    return Machine("borcheck").keys("LEVEL 0 ENTER 1 1 1 5 ENTER")


def test_c6_mem_is_dark_and_silent_and_stops_the_clocks(machine):
    machine.keys("RESTORE wait:61000 ARROW wait:0 switch:mem")
    assert machine.hardware.display.lit().text == " " * 8 and machine.hardware.tone == 0
    assert machine.keys("1 RANK wait:600000").recent[2:] == []
    assert machine.keys("switch:on").scrolls == ["BORCHECK AWAITS YOUR MOVE"]
    assert machine.keys("TIME").text == "0_01_01 "


@pytest.mark.parametrize("away", ["switch:mem switch:on", "switch:mem cut switch:on"])
def test_c6_an_open_rank_row_with_its_edits_the_audio_and_the_history(machine, away):
    row = machine.keys("hold:LEVEL:3000 RANK RANK 0 ARROW").text
    assert machine.keys(away).text == row == "   △ _ △"
    assert machine.keys("RANK").tones == []
    machine = Machine("borcheck").keys(f"1 1 1 5 ENTER {away}")
    assert machine.keys("RESTORE").text == "  _    1"


@pytest.mark.parametrize("away", ["switch:mem wait:9000 switch:on", "cut"])
def test_c6_thinking_stops_and_resumes(away):
    machine = borcheck_at(MIDDLE_GAME, 3, clock=VirtualClock(work_factor=10)).keys(f"B/W wait:500 {away}")
    greeted = [event.get("scroll") for event in machine.recent].index("BORCHECK AWAITS YOUR MOVE")
    assert not any(event.get("tone") == 1319 for event in machine.recent[:greeted])
    assert machine.text[2] == "‾" and checkers_on_show(machine) != MIDDLE_GAME


@pytest.mark.parametrize("computer", [True, False])
def test_c6_it_sleeps_on_a_battery_or_a_charger_and_not_on_a_computer(machine, computer):
    machine.hardware.usb.computer = computer
    machine.keys("switch:mem wait:20000")
    slept_ms = machine.processor.pico.light_slept_ms
    assert slept_ms == 0 if computer else slept_ms > 16_500
    assert machine.keys("switch:on").scrolls


@pytest.mark.parametrize("moment_ms", range(0, 200, 35))
def test_c6_a_computer_finds_a_pico_that_was_asleep_when_plugged_in(machine, moment_ms):
    usb = machine.hardware.usb
    usb.computer = False
    machine.keys(f"switch:mem wait:{5000 + moment_ms}")
    usb.computer = True
    machine.run(1000)
    assert usb.found


@pytest.mark.parametrize("board", ["samsung-vfd", "iv17"])
@pytest.mark.parametrize("script", ["switch:on", "switch:off switch:on"])
def test_c6_spi_has_its_rate_again_after_sleep(board, script):
    machine, rates = Machine("odin", board=board), set()
    write = machine.hardware.spi_write
    machine.hardware.spi_write = lambda *transfer: rates.add(transfer[2]) or write(*transfer)
    machine.hardware.usb.computer = False
    machine.keys(f"switch:mem wait:5000 {script}")
    assert machine.processor.pico.light_slept_ms and rates == {1_000_000}


@pytest.mark.parametrize("name", ["borcheck", "odin"])
def test_c6_mem_between_any_two_keys_gives_back_the_same_game(name):
    def state():
        cartridge = monkey.cartridge
        game, view = cartridge.game, cartridge.view
        kept = {key: value for key, value in vars(game).items() if key not in ("_legal", "_ruled", "earlier")}
        kept |= {"earlier": list(game.earlier[-8:]), "best_only": not game.variety}
        if name == "odin":
            kept["budget_ms"] = game.budget_ms
            view = None if isinstance(view, RankView) and not view.edited else view  # Rule O15.
        return kept, vars(cartridge.entry), view and view.save(), cartridge.sound.enabled

    monkey = Monkey(name, seed=4, board="led16")
    machine = monkey.machine
    for step in range(400):
        monkey.press()
        machine.slide_switch("mem")
        before, clocks = state(), vars(monkey.cartridge.clocks)
        if step % 2:
            machine.cut()
        machine.slide_switch("on")
        assert state() == before and vars(monkey.cartridge.clocks) == clocks
        machine.tap(4)  # CE cuts the greeting short.
    assert monkey.faults == []


@pytest.mark.parametrize("name", catalogue.names())
def test_c6_mem_with_a_power_cut_keeps_any_cartridges_game(name):
    monkey = Monkey(name, seed=5, board="led16")
    for _ in range(40):
        monkey.run(7)
        monkey.machine.slide_switch("mem")
        before = monkey.cartridge.save()
        monkey.machine.cut()
        monkey.machine.slide_switch("on")
        assert monkey.cartridge.save() == before
    assert monkey.faults == []


def test_c7_after_a_power_cut_it_resumes_after_the_last_move(machine):
    reply = machine.text
    assert machine.keys("RANK RANK cut").text == reply
    assert Machine("borcheck").keys("1 1 BEST CE cut").text == "  _    1"
    assert machine.keys("RANK switch:mem switch:on ENTER cut").text == reply
    assert machine.keys("LEVEL").text == "LEVEL 0 "


def test_c7_a_start_at_off_discards_the_game(machine):
    machine.set_switch("off")
    machine.cut()
    assert machine.keys("switch:on").text == "  _    1"


def test_no_bounce_or_passage_is_taken_for_off(machine):
    chance, reply = random.Random(3), machine.text
    for _ in range(40):
        for _ in range(chance.randrange(30)):
            machine.hardware.switch_contacts = set(chance.sample(["mem", "off"], chance.randrange(3)))
            machine.run(chance.choice((1, 2, 5, 20, 60)))
        machine.slide_switch(chance.choice(("on", "mem")))
    machine.keys("switch:on")
    machine.set_switch("off")  # An overshoot.
    machine.run(200)
    machine.hardware.switch_contacts = {"mem", "off"}
    machine.run(2000)
    assert machine.keys("switch:on").text == reply


def test_passing_through_on_from_mem_to_off_shows_nothing(machine):
    machine.keys("switch:mem")
    machine.set_switch("on")
    machine.run(80)
    assert machine.keys("wait:0 switch:off").scrolls == []


def test_an_unwired_switch_reads_as_on():
    machine = Machine("borcheck", board=load_board() | {"switch": None})
    assert machine.keys("switch:off 1").text == "1 _    1"


def test_it_saves_between_tunes_with_no_key_down(machine):
    writes = []
    hardware = machine.hardware
    hardware.memory.flash.on_write = lambda *_: writes.append((hardware.tone, set(hardware.keys)))
    machine.keys("hold:B/W:900 B/W down:BEST wait:3000 up:BEST" + " B/W" * 20)
    assert len(writes) > 20 and all(write == (0, set()) for write in writes)


@pytest.mark.parametrize("board", RTC_BOARDS)
def test_the_rtc_keeps_the_clocks_and_a_half_typed_move(board):
    machine = Machine("borcheck", board=board).keys("1 1 1 5 ENTER wait:90000 9 1")
    erased = machine.hardware.memory.flash.operations
    assert machine.keys("wait:30000 cut").text == "09_1   2"
    assert machine.keys("TIME").text in ("0_01_59 ", "0_02_00 ")
    assert machine.hardware.memory.flash.operations == erased


@pytest.mark.parametrize("board", RTC_BOARDS)
@pytest.mark.parametrize("trouble", ["flat battery", "no chip", "one bit"])
def test_without_a_working_rtc_all_else_works(board, trouble):
    machine = Machine("borcheck", board=board)
    if trouble == "no chip":
        machine.hardware.unplugged = {0x68, 0x6F}
    reply = machine.keys("1 1 1 5 ENTER").text
    machine.keys("wait:90000 9")
    registers = machine.hardware.memory.rtc_registers
    if trouble == "flat battery":
        registers.clear()
    elif trouble == "one bit":
        registers[0x28 if len(registers) > 0x40 else 0x10] ^= 1
    assert machine.keys("cut").text == reply


def test_the_rtc_speaks_only_for_the_record_it_belongs_to():
    memory = Memory()
    machine = Machine("borcheck", board=RTC_BOARDS[0], memory=memory).keys("BEST 9 1")
    stale = bytes(memory.rtc_registers)
    reply = machine.keys("3 ENTER").text
    memory.rtc_registers[:] = stale
    assert Machine("borcheck", board=RTC_BOARDS[0], memory=memory).text == reply
