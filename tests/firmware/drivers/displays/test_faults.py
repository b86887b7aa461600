"""Loose wires on the LED displays; and the tubes, which must be dark whenever no game is showing."""

from itertools import groupby

import pytest

from ggm.boards.reader import load_board
from ggm.firmware.console.keypad import CE
from ggm.host_sim.models.displays import Frame
from support.displays import LED_BOARDS, VFD_BOARDS, Bench, board_file, cells
from support.machine import Machine
from support.runtimes import hurried_machine

HT16K33S = {0x70, 0x71}
every_led = pytest.mark.parametrize("board", LED_BOARDS)
every_vfd = pytest.mark.parametrize("board", VFD_BOARDS)


def signals(machine, seconds):
    """The LED and the piezo, as runs of (lit, sounding, tenths of a second)."""
    samples = []
    for _ in range(10 * seconds):
        machine.run(100)
        samples.append((machine.hardware.led, bool(machine.hardware.tone)))
    return [(*state, len(list(run))) for state, run in groupby(samples)]


@every_led
def test_no_display_at_start_gives_three_blinks_and_beeps_until_it_is_there(board):
    machine = Machine("borcheck", board=board)
    machine.hardware.unplugged = HT16K33S
    machine.cut()
    machine.run(50)
    runs = signals(machine, 11)
    assert [run for run in runs if run[0]][1:] == [(True, True, 2)] * 8 + [(True, False, 2)] * 3
    assert [tenths for lit, _, tenths in runs if not lit][:6] == [2, 2, 20] * 2
    machine.hardware.unplugged = set()
    machine.run(2100)
    assert machine.hardware.display.reading().text == "  _    1"
    assert signals(machine, 3) == [(False, False, 30)]


def test_a_missing_quad_leaves_the_other_one_lit(tmp_path):
    path = board_file(tmp_path, 'extends = "adafruit14"\n[display]\nsda = 4\nscl = 5\naddress = [0x70, 0x71]')
    bench = Bench(path)
    bench.unplugged = {0x70}
    with pytest.raises(OSError):
        bench.light("BORCHECK")
    assert bench.display.lit().text == "    HECK"


def test_a_missing_points_driver_leaves_the_digits_lit():
    bench = Bench("led16")
    bench.unplugged = {0x71}
    with pytest.raises(OSError):
        bench.light("BORCHECK", 0xFF)
    assert bench.display.lit() == Frame(tuple(cells("BORCHECK")), 0)


@pytest.mark.parametrize(
    ("board", "runtime"), [*((board, "cpython") for board in LED_BOARDS), ("adafruit14", "rp2040")]
)
def test_an_i2c_error_in_mid_game_is_survived_and_the_display_comes_back(board, runtime):
    with hurried_machine("borcheck", board=board, runtime=runtime) as machine:
        machine.keys("1 1")
        machine.hardware.unplugged = HT16K33S
        machine.keys("1")
        assert machine.hardware.display.reading().text == "11_    1"
        machine.hardware.power_cycle_display()
        machine.hardware.unplugged = set()
        assert machine.keys("5").text == "11_15  1"
        assert not machine.hardware.led


@every_led
def test_a_display_that_lost_its_power_unnoticed_is_back_within_two_seconds(board):
    machine = Machine("borcheck", board=board).keys("1 1")
    machine.hardware.power_cycle_display()
    machine.keys("1")
    machine.run(2000)
    assert machine.hardware.display.reading().text == "11_1   1"


@every_led
def test_a_chip_that_jams_the_bus_is_clocked_free(board):
    machine = Machine("borcheck", board=board)
    machine.hardware.display.chips[0].jam()
    assert machine.keys("1 1").text == "11_    1"


def is_off(machine):
    return machine.hardware.display.lit() == Frame() and not machine.hardware.display.powered


@every_vfd
@pytest.mark.parametrize("position", ["mem", "off"])
def test_a_vfd_and_its_supplies_are_off_away_from_on(board, position):
    machine = Machine("borcheck", board=board)
    assert not is_off(machine)
    assert is_off(machine.keys(f"switch:{position}"))
    assert is_off(machine.keys("cut wait:3000"))
    assert machine.keys("switch:on").text == "  _    1"


def test_blank_alone_and_the_latches_alone_each_keep_the_tubes_dark():
    bench = Bench("iv17").light("■" * 8, 0xFF)
    bench.driver.darken()
    chain = bench.display.chain
    assert not chain.unblanked
    chain.dim(0, 0)  # The PWM has stopped with its pin low.
    assert not any(chain.outputs(chip) for chip in range(8))


@every_vfd
def test_a_vfd_is_off_by_the_time_a_crash_is_logged(board, monkeypatch):
    machine, off = Machine("borcheck", board=board, may_crash=True), []
    machine.on_event = lambda event: off.append(is_off(machine)) if "crash" in event else None
    monkeypatch.setattr(machine.game, "key_down", lambda key: 1 / 0)
    machine.tap(CE)
    assert off == [True]


@every_vfd
def test_on_the_chip_a_vfd_goes_dark_at_ctrl_c_and_at_a_watchdog_reset(board):
    wiring = load_board(board)
    wiring["display"]["power"] = None  # So that it is not the supply that darkens it.
    with hurried_machine("borcheck", board=wiring, runtime="rp2040") as machine:
        display = machine.hardware.display
        machine.processor.type("\x03")
        machine.run(200)
        assert display.lit() == Frame()
        machine.processor.type(
            "import machine, time; from ggm.firmware.drivers import clock, displays\r"
            f"displays.open_display({wiring['display']}, clock.Clock()).light([0xFFFF] * 8, 0, 4)\r"
            "machine.WDT(timeout=1000); time.sleep(9)\r"
        )
        machine.run(900)
        assert display.lit().text == "■" * 8
        seen = [machine.run(10) or display.lit().text for _ in range(80)]
        assert [text for text, _ in groupby(seen)][:2] == ["■" * 8, " " * 8]
        assert seen.index(" " * 8) < 35, "dark at the reset, not only once the firmware is back"
