"""The stopwatch of the emulated chip's benchmarks. Most of their targets are for `ggm bench` to judge."""

import json

import pytest

from ggm.firmware.console import catalogue
from ggm.firmware.console.keypad import PRESS_MS
from ggm.host_sim.models.flash import ERASE_US
from ggm.tools.bench import Options, chip_answers, chip_keys, chip_speed, flash_room
from ggm.tools.bench._chip import Player
from ggm.tools.bench._routine import Routine, routine_of
from support.command import ggm


@pytest.mark.parametrize("cartridge", ["borcheck", "las-vegas-21"])
def test_no_key_is_timed_as_quicker_than_its_debouncing(cartridge):
    beeps = [figure.value for figure in chip_keys.figures(cartridge, quick=True) if "beep" in figure.name]
    assert beeps and min(beeps) >= PRESS_MS


def test_a_save_too_big_for_a_directory_entry_stalls_for_an_erase():
    with Player("borcheck") as player:
        routine = routine_of("borcheck")(player)
        routine.LONG_GAME_PLIES = 600
        assert routine.put_long_game(quick=False) == "a game of 600 plies"
        player.rest()
        player.pauses.clear()
        player.type("BEST", "CE")
    assert max(pause.ms for pause in player.pauses if pause.saving) >= ERASE_US / 1000


def test_an_answer_is_timed_after_a_pass_too():
    with Player("odin") as player:
        routine = routine_of("odin")(player)
        game = routine._new_game(1)
        game.set_up(routine.description.notation.parse_position("OX" + "-" * 25 + "O" * 10 + "-" * 27 + " X"))
        game.seat(game.side)
        player.put(game.save())
        assert game.legal == [routine.rules.PASS] and 0 < chip_answers._answer_seconds(routine, 1) < 1


def test_a_smaller_heap_leaves_that_much_less_free():
    free = []
    for heap_kb in (200, 150):
        with Player("tennmac") as player:
            player.chip.heap_kb, player.chip.watch_heap = heap_kb, True
            player.run(1500)
        free.append(player.chip.least_free_heap / 1024)
    assert 48 < free[0] - free[1] <= 50  # The collector's own tables take the rest.


def test_the_main_loop_leaves_the_search_most_of_the_chip():
    share, _, _, kernel, rate = chip_speed.measure(Options(quick=True, cartridges=["odin"]))
    assert 60 < kernel.value < share.value < 100 and share.value > 85 and rate.value > 10_000


def test_every_cartridge_fits_a_pico_w_with_room_to_spare():
    assert [figure.met for figure in flash_room.measure(Options())] == [True, True]


def test_a_cartridge_needs_no_routine():
    assert routine_of("nim") is Routine
    assert all(issubclass(routine_of(name), Routine) for name in catalogue.names())


@pytest.mark.parametrize("section", ["answers", "heap", "keys", "saves", "speed", "start", "tabletop"])
def test_a_section_that_measures_nothing_is_not_met(section):
    result = ggm("bench", f"chip-{section}", "--runtime", "cpython", "--json")
    row = json.loads(result.out)
    assert result.status == 1 and (row["value"], row["met"]) == (None, False)
