"""The rules G1 to G7, by keys."""

import pytest

from ggm.firmware.cartridges.backgammon import rules
from ggm.firmware.cartridges.backgammon.match import MACHINE, TO_MOVE, YOU
from ggm.firmware.console.random import Random
from ggm.games.backgammon.plies import last_game
from ggm.host_sim.models.base import PowerCut
from support.backgammon import START, board, machine_with, match_at, shown, side, table
from support.machine import Machine

REAL_DICE = "LEVEL LEVEL LEVEL LEVEL 1 ENTER"
FAR_AHEAD, FAR_BEHIND = "6x2 5x2 4x2", "13x5 8x5 6x4"


def rests(machine):
    return machine.text.strip()


def yours(machine):
    return machine.game.match.your_board[:26]


def refusal(machine):
    assert machine.buzzed
    return (machine.scrolls or shown(machine)[-2:-1])[0]


# G1


def test_g1_the_higher_opening_die_starts_and_plays_both():
    machine = Machine("backgammon").keys(REAL_DICE)
    assert rests(machine) == "YOU_ ME_"
    assert refusal(machine.keys("4 4")) == "THROW AGAIN"
    assert rests(machine.keys("3 1")) == "3-1   __"
    machine = Machine("backgammon").keys(f"{REAL_DICE} LEVEL 4 ENTER 1 3")
    assert shown(machine)[-4:] == ["ME   3-1", "1 17-20", "2 19-20", "YOU  _-_"]


def test_g1_its_own_opening_dice_are_thrown_again_while_they_tie():
    machine = Machine("backgammon", seed=1).keys("ROLL")
    *ties, last = [text for text in shown(machine) if text.startswith("YOU")]
    assert ties and all(text[3] == text[7] for text in ties) and last[3] != last[7]


def test_g1_a_double_is_played_four_times():
    machine = table(throw=(6, 6)).keys("2 4 2 4 1 3")
    assert rests(machine) == "6     __"
    assert refusal(machine.keys("ENTER")) == "1 TO GO"
    assert yours(machine.keys("1 3 ENTER")) == side("18x2 13x3 8x3 7x2 6x5")


def test_g1_a_hit_checker_goes_to_the_bar_and_the_bar_is_25():
    machine = table("25 13x2", "4 20 6x2", throw=(4, 2), with_cube=False)
    assert refusal(machine.keys("1 3")) == "BAR FIRST"
    machine.keys("2 5 1 3 ENTER")
    assert machine.game.match.your_board == board("21 13 11", "25 20 6x2")


def test_g1_bearing_off_needs_all_home_and_a_high_die_takes_the_highest():
    machine = table("8 5 3", "6x2", throw=(6, 6))
    assert refusal(machine.keys("5")) == "NOT ALL HOME"
    assert refusal(machine.keys("8 3")) == "HIGHEST FIRST"
    assert "2 5-OFF" in shown(machine.keys("5"))


def test_g1_both_dice_must_be_played_if_they_can():
    # The 6 can be played only from 14, after the 1.
    machine = table("15 7", "16x2 24x2", throw=(6, 1))
    assert refusal(machine.keys("7")) == "BOTH DICE"
    assert yours(machine.keys("1 5 1 4 ENTER")) == side("8 7")


def test_g1_if_only_either_die_can_be_played_it_is_the_higher():
    machine = table("24", "12x2", throw=(5, 6), with_cube=False)
    assert yours(machine.keys("SWAP 2 4 ENTER")) == side("18")


@pytest.mark.parametrize(
    ("other", "message", "points"),
    [
        ("6x14", "YOU WIN 2 POINTS", 2),
        ("18 6x14", "YOU WIN A GAMMON - 4 POINTS", 4),
        ("19 6x14", "YOU WIN A BACKGAMMON - 6 POINTS", 6),
        ("25 6x14", "YOU WIN A BACKGAMMON - 6 POINTS", 6),
    ],
)
def test_g1_gammons_and_backgammons_multiply_the_cube(other, message, points):
    machine = table("1", other, throw=(2, 1), cube=2, owner=YOU).keys("ENTER")
    assert machine.scrolls == [message] and machine.game.match.score == [points, 0]


# G2


def test_g2_money_play_keeps_a_running_score():
    machine = table("1", "6x14", throw=(2, 1), score=(3, 4)).keys("ENTER")
    assert rests(machine) == "AGAIN?"
    assert rests(machine.keys("ENTER PIPS PIPS")) == "4-4" and yours(machine) == side(START)


def test_g2_a_match_has_up_to_25_points():
    machine = Machine("backgammon")
    assert refusal(machine.keys("LEVEL LEVEL 2 6")) == "UP TO 25"
    assert rests(machine.keys("2 5")) == "MATCH 25"
    assert rests(machine.keys("ENTER PIPS PIPS")) == "0-0/25"


def test_g2_a_new_match_asks_before_it_discards_a_game():
    machine = table(score=(2, 1))
    assert rests(machine.keys("LEVEL LEVEL 5 ENTER")) == "RESTART?"
    assert machine.keys("CE").game.match.score == [2, 1]
    assert machine.keys("LEVEL LEVEL 5 ENTER ENTER").game.match.score == [0, 0]


def test_g2_the_crawford_game_has_no_cube_and_the_next_has_it_again():
    machine = table("1", "6x14", throw=(2, 1), length=5, score=(3, 0)).keys("ENTER ENTER")
    assert "CRAWFORD" in shown(machine)
    machine.keys("1 3 6 5 2 4 1 8 ENTER")
    assert rests(machine) == "ME   _-_" and refusal(machine.keys("2 1 DOUBLE")) == "CRAWFORD"
    machine.keys("RESIGN ENTER ENTER 3 1 8 6 ENTER")
    assert machine.scrolls[-1] == "I DOUBLE TO 2" and machine.game.match.score == [4, 1]


def test_g2_the_match_ends_and_enter_begins_another():
    machine = table("1", "6x14", throw=(2, 1), length=3, score=(2, 2)).keys("ENTER")
    assert machine.scrolls == ["YOU WIN 1 POINT AND THE MATCH"]
    assert rests(machine.keys("ENTER PIPS PIPS")) == "0-0/3"


def test_g2_the_cube_can_be_left_out():
    machine = Machine("backgammon").keys("LEVEL LEVEL LEVEL 0 ENTER")
    assert refusal(machine.keys("DOUBLE")) == "NO CUBE"
    assert rests(table(FAR_BEHIND, FAR_AHEAD, on_roll=MACHINE, with_cube=False)) == "ME   _-_"


def test_g2_it_takes_an_early_double_and_then_has_the_cube():
    machine = table().keys("DOUBLE")
    assert rests(machine) == "DOUBLE?" and machine.game.match.cube == 1
    assert "I TAKE" in shown(machine.keys("ENTER"))
    assert refusal(machine.keys("DOUBLE")) == "MY CUBE"
    assert rests(machine.keys("PIPS PIPS PIPS")) == "2 MINE"


def test_g2_it_drops_a_hopeless_double():
    assert table(FAR_AHEAD, FAR_BEHIND).keys("DOUBLE ENTER").scrolls == ["I DROP - YOU WIN 1 POINT"]


def test_g2_it_doubles_and_only_take_or_drop_answers():
    machine = table(FAR_BEHIND, FAR_AHEAD, on_roll=MACHINE)
    assert "I DOUBLE TO 2" in machine.scrolls and rests(machine) == "TAKE 2?"
    assert refusal(machine.keys("ENTER")) == "TAKE OR DROP"
    assert rests(machine.keys("TAKE PIPS PIPS PIPS")) == "2 YOURS"
    assert table(FAR_BEHIND, FAR_AHEAD, on_roll=MACHINE).keys("DROP").scrolls == ["I WIN 1 POINT"]


def test_g2_you_may_resign_but_not_to_escape_a_gammon():
    assert table().keys("RESIGN ENTER").scrolls == ["I WIN 1 POINT"]
    machine = table("13x15", "2x2")
    assert refusal(machine.keys("RESIGN ENTER")) == "PLAY ON"
    assert machine.keys("RESIGN 2 ENTER").scrolls == ["I WIN 2 POINTS"]


def test_g2_it_resigns_a_lost_race_and_asks_only_once():
    lost = {"own": "1x4", "other": "6x14", "on_roll": MACHINE, "with_cube": False}
    machine = table(**lost)
    assert "I RESIGN" in machine.scrolls and rests(machine) == "ACCEPT?"
    assert machine.keys("ENTER").scrolls == ["YOU WIN 1 POINT"]
    assert rests(table(**lost).keys("DROP 2 1 2 1 1 1 ENTER")) == "ME   _-_"


# G3


def test_g3_you_type_real_dice_for_both_and_can_mend_a_slip():
    machine = table()
    assert refusal(machine.keys("7")) == "TYPE 1-6"
    assert rests(machine.keys("6 2 CE")) == "YOU  _-_"
    assert rests(machine.keys("6 1 1 3 8 ENTER")) == "ME   _-_"
    assert shown(machine.keys("4 2"))[-3:] == ["1 17-21", "2 19-21", "YOU  _-_"]


@pytest.mark.parametrize("level", range(1, 6))
def test_g3_no_level_moves_by_the_throws_to_come(level):
    moves = set()
    for coming in ((6, 6), (2, 1)):
        match = match_at(throw=(3, 1), level=level, typed_dice=False, with_cube=False)
        match.keep(coming)
        match.keep((4, 2))
        machine = machine_with(match).keys("8 6")
        machine.game.thinker.engine.random = Random(b"the same slips")
        moves.add(machine.keys("ENTER").game.match.board)
        assert machine.keys("ROLL").game.match.throw == coming
    assert len(moves) == 1


@pytest.mark.parametrize("after_ms", range(0, 400, 40))
def test_g3_a_throw_that_was_shown_outlives_the_plug(after_ms):
    machine = table(typed_dice=False).keys(f"down:ROLL wait:60 up:ROLL wait:{after_ms}", settle=False)
    seen = [text for text in machine.shows if text.endswith("__")]
    machine.keys("cut")
    assert rests(machine) == (seen[0] if seen else rests(machine))
    assert seen or after_ms < 300


def test_g3_nor_is_a_throw_shown_while_the_key_is_held():
    assert rests(table(typed_dice=False).keys("down:ROLL wait:2000")) == "ROLL"


def test_g3_the_machines_throw_outlives_a_cut_while_it_thinks():
    machine = table(throw=(3, 1), typed_dice=False, level=5, with_cube=False).keys("8 6")
    machine.tap(19)
    while not rests(machine).startswith("ME"):
        machine.run(5)
    throw = rests(machine)
    machine.cut()
    assert throw in shown(machine.keys("ENTER"))


# G4


def test_g4_a_point_for_each_checker_and_the_whole_move_before_enter():
    machine = table(throw=(5, 6)).keys("2 4 1 3")
    assert shown(machine)[-3:] == ["1 24-18", "2 13-8", "ENTER?"] and yours(machine) == side(START)
    assert shown(machine.keys("SWAP")) == ["1 24-18", "2 13-8", "ENTER?"]
    assert yours(machine.keys("ENTER")) == side("24 18 13x4 8x4 6x5")


def test_g4_swap_changes_the_die_and_ce_takes_a_step_back():
    machine = table(throw=(4, 2))
    assert rests(machine.keys("SWAP")) == "2-4   __"
    assert "1 13-11" in shown(machine.keys("1 3"))
    assert rests(machine.keys("CE")) == "2-4   __"


def test_g4_a_die_that_is_blocked_gives_way_to_the_other():
    assert "1 24-21" in shown(table(throw=(5, 3)).keys("2 4"))


@pytest.mark.parametrize("keys", ["0 2", "2 ENTER"])
def test_g4_point_2_waits_for_a_second_key_while_it_could_be_a_twenty(keys):
    assert "1 2-1" in shown(table("24 2", "6x2", throw=(1, 1)).keys(keys))


def test_g4_a_forced_move_needs_one_key_and_so_does_none():
    machine = table("25 1x2", "6x2 12x2", throw=(6, 5))
    assert rests(machine) == "6-5 ONLY" and yours(machine.keys("ENTER")) == side("14 1x2")
    machine = table("25 6x2", "6x2 5x2", throw=(6, 5), with_cube=False)
    assert rests(machine) == "6-5 NONE" and rests(machine.keys("ENTER")) == "ME   _-_"


@pytest.mark.parametrize(("keys", "reason"), [("2 4", "BLOCKED"), ("7", "NO CHECKER"), ("2 7", "NO POINT")])
def test_g4_an_illegal_step_is_refused_with_the_reason(keys, reason):
    machine = table(throw=(5, 5))
    assert refusal(machine.keys(keys)) == reason and rests(machine) == "5555  __"


# G5


def test_g5_it_shows_each_checker_in_your_numbers_marks_hits_and_enter_repeats():
    machine = table("3 6x2 24x2", "25 2x2", on_roll=MACHINE, with_cube=False).keys("3 2")
    steps = ["ME   3-2", "1 BAR-3*", "2 3-5", "YOU  _-_"]
    assert shown(machine)[-4:] == steps and shown(machine.keys("ENTER")) == steps


def test_g5_it_says_when_it_cannot_move_and_when_it_bears_off():
    assert "NO MOVE" in shown(table("6x2 5x2", "25", on_roll=MACHINE, with_cube=False).keys("6 5"))
    assert "1 19-OFF" in shown(table("6x4", "6x4", on_roll=MACHINE, with_cube=False).keys("6 6"))


# G6


def test_g6_keys_show_the_pips_the_score_and_the_cube():
    machine = table("23 2", score=(1, 2), length=7).keys("PIPS PIPS PIPS")
    assert shown(machine) == ["PIPS", "25-167", "SCORE", "1-2/7", "CUBE", "1 MIDDLE"]


def test_g6_board_shows_each_point_that_has_checkers():
    machine = table("25 13x12", "25x2 6").keys("BOARD BOARD BOARD BOARD")
    assert shown(machine) == ["25 YOU 1", "19  ME 1", "13 YOU12", "BAR ME 2"]


def test_g6_a_hint_gives_the_move_and_the_chance_and_enter_plays_it():
    machine = table(throw=(3, 1)).keys("HINT")
    assert shown(machine)[-4:-2] == ["1 8-5", "2 6-5"] and shown(machine)[-2] in ("WIN  55%", "WIN  56%")
    assert yours(machine.keys("ENTER")) == side("24x2 13x5 8x2 6x4 5x2")


def test_g6_hints_for_the_cube():
    # With one throw left, 27 of 36 bear off the last checker from the six point.
    assert shown(table("6", "1").keys("HINT"))[-3:-1] == ["DOUBLE", "WIN  75%"]
    assert shown(table("1", "5 2", on_roll=MACHINE).keys("HINT"))[-3:-1] == ["TAKE", "WIN  47%"]
    assert shown(table("6x2 5x2 4x2 3x2 2x2 1x2 7x3", "25x4 6x11").keys("HINT"))[-3] == "TOO GOOD"


def test_g6_restore_takes_back_your_move_and_keeps_all_the_dice():
    machine = table(throw=(6, 5), typed_dice=False, with_cube=False).keys("2 4 1 8 ENTER ROLL")
    throws = last_game(machine.game.match).plies[1].throw, machine.game.match.throw
    assert rests(machine.keys("RESTORE cut")) == "6-5   __" and machine.game.match.board == rules.START
    machine.keys("1 3 1 3 ENTER ROLL")
    assert (last_game(machine.game.match).plies[1].throw, machine.game.match.throw) == throws


def test_g6_restore_undoes_hits_the_cube_and_the_end_of_a_game():
    match = match_at(typed_dice=False, level=1, throw=(6, 5))
    machine = machine_with(match)
    for _ in range(6):
        machine.keys("HINT ENTER TAKE CE ROLL")
    machine.keys("RESIGN 3 ENTER")
    assert machine.game.match.score[MACHINE] >= 3
    while not machine.keys("RESTORE").buzzed:
        pass
    after = machine.game.match
    assert (after.board, after.score, after.cube, after.phase, after.throw) == (
        rules.START,
        [0, 0],
        1,
        TO_MOVE,
        (6, 5),
    )


def test_g6_a_position_can_be_set_up_and_a_senseless_one_is_refused():
    machine = Machine("backgammon").keys(f"{REAL_DICE} BOARD DROP 6 PLUS PLUS")
    assert refusal(machine.keys("ENTER")) == "A SIDE HAS NO CHECKER"
    machine.keys("2 0 MINUS MINUS MINUS PLUS 0 0 MINUS 2 5 PLUS SWAP ENTER")
    assert machine.game.match.your_board == board("25 6x2", "25 5x2") and machine.game.match.side == MACHINE


@pytest.mark.parametrize("slip", ["BOARD ROLL ENTER", "BOARD HINT ENTER", "LEVEL LEVEL 5 ENTER ENTER"])
def test_g6_restore_brings_back_a_game_that_a_slip_replaced(slip):
    machine = table(
        "24 13x5 8x3 6x5", throw=(6, 5), typed_dice=False, length=7, score=(3, 4), cube=2, owner=YOU
    )
    before = machine.game.save()
    assert machine.keys(slip).game.save() != before
    assert machine.keys("RESTORE cut").game.save() == before


def test_g6_restore_brings_back_a_finished_match_until_you_move():
    machine = table("1", "6x15", throw=(2, 1), length=1).keys("ENTER")
    finished = machine.game.save()
    assert machine.keys("ENTER").game.match.score == [0, 0]
    assert machine.keys("RESTORE").game.save() == finished
    machine.keys("ENTER 3 1 8 6 ENTER RESTORE RESTORE")
    assert machine.game.match.score == [0, 0]


def test_g6_ce_gives_up_a_set_up():
    assert table().keys("BOARD DROP CE").game.match.board == rules.START


# G7


def test_g7_the_levels_are_1_to_5_and_2_at_first():
    machine = Machine("backgammon")
    assert rests(machine.keys("LEVEL")) == "LEVEL 2"
    assert machine.keys("6").buzzed and machine.keys("0").buzzed
    assert rests(machine.keys("5 ENTER LEVEL")) == "LEVEL 5"


def test_g7_a_change_of_level_keeps_the_move_being_typed():
    assert rests(table(throw=(6, 5)).keys("2 4 LEVEL 3 ENTER")) == "5     __"


def test_g7_the_top_level_answers_a_hard_double_within_5_s():
    machine = table("24x2 13x5 8x3 6x5", "24 22 20 16 13x2 11 9 8x2 6x2 5 4 3", on_roll=MACHINE, level=5)
    machine.keys("1 1")
    first_step = next(event for event in machine.recent if event.get("show", "").startswith("1 "))
    assert first_step["ms"] - machine.recent[0]["ms"] < 5000


# The console's rules.


@pytest.mark.parametrize("keys", ["SWAP 1 3 2", "BOARD 7 PLUS", "LEVEL LEVEL 7", "PIPS PIPS", "RESIGN 2"])
def test_mem_keeps_a_half_typed_move_and_an_open_view(keys):
    machine = table(throw=(4, 2)).keys(keys)
    before = machine.text, machine.game.entry.steps
    machine.keys("switch:mem cut switch:on")
    assert (machine.text, machine.game.entry.steps) == before


@pytest.mark.parametrize("scattered", [False, True])
def test_a_cut_in_any_write_of_a_turn_costs_at_most_what_was_being_saved(scattered):
    plays = "2 4 1 8 ENTER", "3 1"  # Its throw is saved too, and then it moves by itself.
    whole = table(throw=(6, 5), with_cube=False)
    flash = whole.hardware.memory.flash
    first, states = flash.operations, [whole.game.save()]
    states += [whole.keys(keys).game.save() for keys in plays]
    reached = []
    for operation in range(flash.operations - first):
        machine = table(throw=(6, 5), with_cube=False)
        cut = machine.hardware.memory.flash
        cut.cut_power_at(cut.operations + operation, 0.5, scattered)
        with pytest.raises(PowerCut):
            machine.keys(" ".join(plays))
        reached.append(states.index(machine.keys("wait:0 cut").game.save()))
    assert reached == sorted(reached) and {0, 1} <= set(reached)


def test_holding_level_switches_the_sound():
    machine = table().keys("hold:LEVEL:700")
    assert "A-OFF" in shown(machine) and rests(machine) == "YOU  _-_" and not machine.keys("3").tones


def test_a_hurried_key_does_not_answer_a_double_that_was_not_shown():
    machine = table(FAR_BEHIND, FAR_AHEAD, throw=(2, 1)).keys("8 8")
    machine.keys("ENTER wait:0 DROP")
    assert rests(machine) == "TAKE 2?"
