"""MEM, power cuts and the other runtimes."""

import pytest

from support.casino import balance, dealt, seated
from support.machine import Machine
from support.released import FORMAT_1, opened
from support.runtimes import hurried_machine

TWO_SPLITS = "89A 896 2T 3 8 A"
KEYS = "1 5 ENTER 7 ENTER TAKE-INSURANCE DECLINE SPLIT HIT STAND STAND SPLIT STAND STAND 1 ENTER 1 ENTER"


@pytest.mark.parametrize("interruption", ["cut", "switch:mem switch:on", "switch:mem cut switch:on"])
def test_an_interruption_between_any_two_keys_changes_nothing(interruption):
    plain, broken = seated(TWO_SPLITS, players=2), seated(TWO_SPLITS, players=2)
    for machine in (plain, broken):
        machine.keys("AUDIO")  # Saves the stacked shoe.
    for key in KEYS.split():
        assert broken.keys(key).shows == plain.keys(key).shows
        if "mem" in interruption or not key.isdigit():  # Half a bet is kept only by MEM.
            broken.keys(interruption)
            assert (broken.text, broken.points) == (plain.text, plain.points)
            assert broken.game.save() == plain.game.save()


def test_the_questions_are_asked_again_and_no_card_is_dealt_again():
    assert Machine("las-vegas-21").keys("2 cut").text == "1 DECK? "
    assert dealt("8J76").keys("cut").shows == [")) 21 ((", "J▯    87"]
    machine = dealt("8A76").keys("cut")
    assert machine.shows == [")) 21 ((", "A▯    87", "INSURE? "] and machine.scrolls[-1] == "INSURANCE?"


@pytest.mark.parametrize("delay", [0, 10, 60, 200, 1500, 3000])
def test_pulling_the_plug_does_not_undo_a_loss_that_was_seen(delay):
    machine = dealt("8J 76 K")
    seen = machine.keys(f"down:HIT wait:50 up:HIT wait:{delay}", settle=False).shows
    assert seen or delay < 200
    machine.keys("wait:0 cut")
    if machine.text == "J▯    87":
        assert not seen
        machine.keys("HIT")
    assert machine.shows[-5:] == ["J▯   87K", "      25", "LOSE  10", "J6   87K", "   BET? "]
    assert balance(machine) == "-10"


def test_holding_hit_shows_nothing_until_it_is_saved():
    assert dealt("8J 76 K").keys("down:HIT wait:3000").shows == []


def test_mem_during_the_dealers_turn_goes_on_from_there():
    machine = dealt("TT 82 2 3").keys("STAND wait:2300 switch:mem")
    assert machine.shows[-2] == "T22   T8"
    assert machine.keys("switch:on").shows[1:] == ["T22   T8", "T223  T8", "17    18", "WIN   10", "   BET? "]
    assert balance(machine) == "10"


def test_off_forgets_the_money_and_the_table():
    machine = dealt("A5 K6").keys("switch:off switch:on")
    assert machine.text == "PLAYER? " and balance(machine) == "0"


@pytest.mark.parametrize(
    ("runtime", "script"),
    [
        ("micropython", "2 1 SHUFFLE-POINT 4 5 ENTER 5 ENTER 7 ENTER ENTER HIT cut STAND DOUBLE TOTAL"),
        ("rp2040", "1 1 5 ENTER cut STAND TOTAL"),
    ],
)
def test_the_other_runtimes_deal_the_same_game(runtime, script):
    with hurried_machine("las-vegas-21", seed=3, runtime=runtime) as other:
        other.keys(script)
    expected = hurried_machine("las-vegas-21", seed=3).keys(script)
    assert (other.shows, other.scrolls) == (expected.shows, expected.scrolls)
    assert expected.shows[-2].strip() in ("-5", "5")


def test_a_game_saved_by_the_first_release(tmp_path):
    """Never remake it. Two decks, shuffle point 30. Player 1 has won 7.5 and player 2 lost 20. With bets of
    15 and 7, player 1 insured in vain, split eights and stood on 10. The power went at HAND 2."""
    with opened(FORMAT_1 / "las-vegas-21-cut", tmp_path) as machine:
        assert (machine.text, machine.points) == ("A▯ 99 8K", [1])
        assert balance(machine) == "0"
        assert machine.keys("STAND STAND").shows[3:6] == ["A5 99   ", "A53     ", "19    10"]
        assert balance(machine) == "-30" and balance(machine.keys("1 ENTER")) == "-27"
        assert machine.keys("SHUFFLE-POINT").text == "S-PNT 30"
