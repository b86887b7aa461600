"""Setting up, payments, the map and news, secrecy, interruptions, and the other runtimes."""

import pytest

from ggm.firmware.cartridges.brotherhood import computer
from ggm.firmware.cartridges.brotherhood.master import LEAN, ORDERS, OVER, GameMaster
from ggm.firmware.cartridges.brotherhood.orders import Sheet
from ggm.firmware.console.random import Random
from ggm.tools.games.brotherhood.bench.brotherhood import computer_family, random_family
from ggm.tools.games.brotherhood.bench.brotherhood_keys import keys_for_answer
from support.machine import Machine
from support.mob import Table, written
from support.released import FORMAT_1, opened
from support.runtimes import hurried_machine


def test_h1_two_to_five_families_and_any_seat_can_be_the_computers():
    machine = Machine("brotherhood")
    assert machine.keys("1").buzzed and machine.keys("6").buzzed
    assert machine.keys("4").text == "HCCC OK?" and machine.keys("WHITE").buzzed
    assert machine.keys("RED GREEN").text == "CCHC OK?"
    assert machine.keys("ENTER").scrolls[0] == "YOU ARE GREEN" and machine.text == "GRN  $20"


def test_h1_computers_alone_play_to_the_end():
    machine = Machine("brotherhood").keys("2 RED ENTER")
    assert "ROUND 12" in machine.shows and machine.text.endswith("WINS")


def test_h1_families_pay_each_other():
    table = Table("", "", "")
    assert table.keys("PAY").text == "FROM?   " and table.keys("BLUE").text == "BLU TO? "
    assert table.keys("BLUE").buzzed and table.keys("GOLD").buzzed
    assert table.keys("GREEN 2 1").said("TOO MUCH") and table.keys("CE 1 9").text == ">GRN $19"
    assert table.keys("ENTER").said("PAID $19", "RED NEXT") and table.money == [20, 1, 39]


def test_nobody_spends_a_computers_money_or_money_that_sealed_orders_need():
    table = Table("", "", "", humans=0b011).orders("A SOURCE")
    assert table.keys("PAY RED").said("SEALED") and table.keys("GREEN").said("COMPUTER")
    assert table.keys("CE").text == "BLU NEXT"


def test_a_payment_that_leaves_too_little_clears_the_open_orders():
    table = Table("", "", humans=1).keys("A SOURCE PAY BLUE 5 ENTER")
    assert table.text == "A     $5"
    assert table.keys("PAY BLUE 6 ENTER").scrolls == ["TOO LITTLE LEFT - ORDERS CLEARED"]
    assert table.text == "RED   $9"


def test_a_rival_can_be_bought_off_in_a_dispute():
    table = Table("B:T", "B:T", "B:S", phase=LEAN, dice="66").keys("SHARE PAY RED BLUE 3 ENTER")
    assert table.money == [17, 23, 20] and table.keys("PASS").text == "ROB GRN?"


def test_the_map_shows_every_familys_markers_and_the_prices_for_you():
    table = Table("B:SS J:T", "B:ITTKB C:S", humans=1, round=6).keys("B")
    pages = [(table.keys("MAP").text, table.points) for _ in range(3)]
    assert pages == [("B    2/4", []), ("RED 2___", []), ("BLU _121", [8])]
    assert table.keys("JAIL MAP").text == "RED __1_" and table.keys("MAP").text == "RD 6/12 "
    assert table.keys("C MAP MAP MAP").text == "C SRC$12"
    assert table.keys("SOURCE").said("C 1 SRC", "C $8")


def test_a_key_hurries_the_news_ce_skips_it_and_news_tells_it_again():
    slow, hurried, skipped = (Machine("brotherhood").keys("3 ENTER A SOURCE ENTER") for _ in range(3))
    told = slow.keys("ENTER").shows
    assert hurried.keys("ENTER wait:300 SOURCE").shows == told and hurried.ms < slow.ms
    assert "ROUND 2 " not in skipped.keys("ENTER wait:300 CE").shows
    assert slow.game.save() == hurried.game.save() == skipped.game.save()
    assert skipped.keys("NEWS").shows == told[1:] and skipped.scrolls == slow.scrolls


def test_a_question_is_explained_once_and_again_when_hint_is_held():
    machine = Machine("brotherhood").keys("2 ENTER")
    explanation = machine.scrolls[-1]
    assert explanation.startswith("YOUR ORDERS") and explanation not in machine.keys("ENTER ENTER").scrolls
    text = machine.text
    assert machine.keys("hold:HINT:700").scrolls == [explanation] and machine.text == text


def test_each_of_several_people_is_told_how_to_give_the_first_orders():
    machine = Machine("brotherhood").keys("2 BLUE ENTER")
    first = machine.keys("ENTER").scrolls
    assert machine.keys("ENTER ENTER ENTER").scrolls == first != []


def test_hint_fills_in_orders_that_can_still_be_changed():
    machine = Machine("brotherhood").keys("2 ENTER HINT")
    assert machine.text == "DONE?   " and any(text.endswith("SRC") for text in machine.shows)
    assert int(machine.keys("CE").text.split("$")[1]) < 10


def test_audio_off_silences_the_news():
    assert Machine("brotherhood").keys("2 ENTER").tones
    assert not Machine("brotherhood").keys("AUDIO").keys("2 ENTER").tones


def test_h1_a_computer_family_orders_the_same_whatever_the_others_have_sealed():
    random = Random(b"1")
    game, compared = GameMaster(3, random), 0
    while game.phase != OVER:
        if game.asking and game.phase == ORDERS and game.seat == 0 and len(game.city.living()) == 3:
            plans = set()
            for seed in (b"one", b"other"):
                twin = GameMaster(3, random)
                twin.restore(game.save())
                for _ in range(2):
                    random_family(twin, Random(seed))
                    twin.step()
                computer_family(twin, Random(b"same"))
                plans.add(twin.save()[-37:])
            compared += 1
            assert len(plans) == 1
        computer_family(game, random) if game.asking else game.step()
    assert compared >= 5


def computers_orders(blue, round):
    sheet = Sheet(Table("", blue, round=round, money=60).city, 0)
    for _ in computer.write_orders(sheet, Random(b"1")):
        pass
    return written(sheet.plan)


def test_the_computer_family_raids_unguarded_sources():
    assert computers_orders("A:SS", 3).startswith("A:T")
    assert "T" not in computers_orders("A:SSI", 11).partition("A:")[2].partition(" ")[0]


def test_in_the_last_round_the_computer_family_only_guards_its_godfather():
    assert computers_orders("", 12)[2:] == "TTTB"


@pytest.mark.parametrize(
    ("interruption", "setup"), [("cut", "4 ENTER"), ("switch:mem cut switch:on", "3 BLUE ENTER")]
)
def test_a_whole_game_with_an_interruption_between_any_two_keys(interruption, setup):
    machine, random = Machine("brotherhood", board="led16-ds1307").keys(setup), Random(b"1")
    while desk := machine.game.desk:
        for key in keys_for_answer(machine.game, random):
            before = machine.text, machine.game.save(), machine.game.desk.save()
            machine.keys("wait:600 " + interruption)
            if machine.game.hidden and not before[0].endswith("NEXT"):
                assert machine.text.endswith("NEXT")
                machine.keys("ENTER")
            assert (machine.text, machine.game.save(), machine.game.desk.save()) == before
            desk = machine.game.desk
            assert not machine.keys(key).buzzed
        assert machine.game.desk is not desk or before[0].endswith("NEXT")
    assert machine.game.game.city.round == 12 and machine.keys("cut").text.endswith("WINS")


def test_mem_keeps_an_open_map_a_half_typed_payment_and_untold_news():
    machine = Machine("brotherhood").keys("3 ENTER")
    for keys in ("MAP C MAP", "CE PAY GREEN 1 2"):
        text = machine.keys(keys).text
        assert machine.keys("switch:mem switch:on").text == text
    machine.keys("CE CE A SOURCE ENTER ENTER wait:500 switch:mem")
    assert machine.shows[-2] == "RED -$10" and "A +1 SRC" in machine.keys("switch:on").shows


def test_pulling_the_plug_does_not_undo_dice_that_were_seen():
    table = Table("A:T", "A:T", dice="6 1 6").orders("").keys("ENTER ENTER ENTER", settle=False)
    while not table.said("RED>BLU"):
        table.run(100)
    assert table.keys("wait:0 cut").game.game.city.lost[2] == 1


@pytest.mark.parametrize(
    ("runtime", "script"),
    [
        ("micropython", "5 ENTER " + "HINT ENTER PASS MAP CE " * 6 + "cut MAP MAP"),
        ("rp2040", "2 ENTER A SOURCE ENTER ENTER"),
    ],
    ids=["micropython", "rp2040"],
)
def test_the_other_runtimes_play_the_same_game(runtime, script):
    with hurried_machine("brotherhood", seed=5, runtime=runtime) as other:
        here = hurried_machine("brotherhood", seed=5).keys(script)
        assert (other.keys(script).shows, other.scrolls) == (here.shows, here.scrolls)


def test_a_save_of_the_first_format_opens(tmp_path):
    """Round 6, $20 each. Red has sealed a source in A, Blue has typed a killer for C, Green is a computer."""
    with opened(FORMAT_1 / "brotherhood-parked", tmp_path) as machine:
        assert machine.scrolls == ["BROTHERHOOD - ROUND 6"] and machine.text == "BLU NEXT"
        assert machine.keys("ENTER").text == "C    $16"
        assert machine.keys("MAP JAIL MAP").text == "GRN __1_"
        shown = machine.keys("CE ENTER ENTER").shows
        assert shown[shown.index("RED -$10") :][:4] == ["RED -$10", "A +1 SRC", "BLU  -$4", "C +1 KLR"]
