"""The numbered rules, by keys and display."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from ggm.firmware.cartridges.mensch_maschine.cards import Deck
from ggm.firmware.cartridges.mensch_maschine.duel import Duel
from ggm.firmware.cartridges.mensch_maschine.learner import Learner
from ggm.firmware.cartridges.mensch_maschine.pages import sheet_line
from support.machine import Machine
from support.pawns import Colours, played
from support.released import FORMAT_1, opened
from support.runtimes import hurried_machine

UNBEATABLE = "I AM UNBEATABLE"


def board(machine):
    return [text[5:] for text in machine.keys("RANK RANK RANK CE").shows[:3]]


def test_m1_the_human_starts_and_pawns_step_straight_and_capture_diagonally():
    machine = Machine("mensch-maschine")
    assert (machine.scrolls, machine.text) == (["MENSCH MASCHINE"], "GAME   1")
    assert machine.keys("RANK RANK RANK CE").shows == ["1-3  △△△", "4-6  ___", "7-9  ▽▽▽", "GAME   1"]
    assert machine.keys("2 5 CE").shows == ["MOVE 2  ", "MOVE 2-5", "GAME   1"]
    assert board(played("36", "G")) == ["△△_", "__▽", "▽_▽"]


@pytest.mark.parametrize("move", ["2 5", "2 4", "6 9", "1 7", "6 3", "1 2", "7 4", "3 6", "1 1"])
def test_m1_an_illegal_move_is_refused(move):
    machine = played("36", "Y").keys(f"{move} ENTER")
    assert machine.buzzed and machine.shows[-2:] == ["ILLEGAL ", "A2 Y 8-5"]
    assert board(machine) == ["△△_", "_▽△", "▽_▽"]


@pytest.mark.parametrize("keys", ["ENTER", "2 ENTER", "2 5 8", "NEXT", "BACK", "SHEET", "RANK 5", "RESET 1"])
def test_a_senseless_key_buzzes(keys):
    assert Machine("mensch-maschine").keys(keys).buzzed


@pytest.mark.parametrize(
    ("moves", "colours", "result"),
    [
        ("36 68", "B", "YOU WIN "),  # The far row.
        ("36 14", "Y", "YOU WIN "),  # The machine is blocked.
        ("25 14", "BB", "I WIN   "),  # The far row.
        ("36 26", "GB", "I WIN   "),  # The human is blocked.
        ("25 15 36", "BYY", "I WIN   "),  # The human has no pawns.
    ],
)
def test_m1_the_ways_to_win(moves, colours, result):
    machine = played(moves, colours)
    assert machine.text == result and len(machine.tones) > 6
    assert machine.keys("5").buzzed
    assert machine.keys("ENTER").text == "GAME   2"


def test_m1_the_left_opening_is_played_as_the_mirror_image():
    machine = played("14", "B")
    assert machine.shows[2:] == ["MIRROR  ", "CARD  A2", "A2  BYG ", "BLUE    ", "A2 B 9-6"]
    assert machine.keys("4 8 ENTER").scrolls == ["I STRIKE BLUE FROM A2"]
    machine.game.random.initials = ["G"]
    assert machine.keys("3 6 ENTER").shows[2:] == ["CARD  A2", "A2  -YG ", "GREEN   ", "A2 G 8X6"]


def test_m2_all_24_cards_can_be_looked_through():
    machine = Machine("mensch-maschine")
    names = [text[:4].strip() for text in machine.keys("CARD" + " NEXT" * 24).shows]
    assert names == ["A1", "A2", *(letter + str(n) for letter in "BC" for n in range(1, 12)), "A1"]
    assert machine.keys("BACK 2 3 1").shows == ["C11 BY  ", "B1  BYG ", "C1  BY  ", "A1  BY  "]
    pages = ["A1 B 9X5", "A1 Y 9-6", "1-3  △_△", "4-6  _△_", "7-9  ▽▽▽", "A1  BY  "]
    assert machine.keys("CARD " * 6).shows == pages
    assert machine.keys("ENTER").text == "GAME   1"


def test_m3_it_names_the_card_and_the_colour_and_then_moves():
    assert played("25 36", "BG").shows[2:] == ["CARD  B4", "B4  BYGR", "GREEN   ", "B4 G 7-4"]


def test_m3_each_colour_that_is_left_has_the_same_chance():
    cartridge = played("25 36 68", "BG").game
    drawn = Counter()
    for _ in range(4000):
        game = Duel(cartridge.learner)
        game.replay([(1, 4), (8, 4)])
        game.play((2, 5), cartridge.console.random)
        drawn[game.draws[-1][1]] += 1
    assert sorted(drawn) == [0, 1, 3]  # It is no likelier to take one of the two moves that win at once.
    assert chisquare(list(drawn.values())).pvalue > 0.001


def test_m4_a_loss_strikes_the_last_colour_and_a_win_strikes_nothing():
    machine = played("25 36 68", "BG")
    assert machine.scrolls == ["I STRIKE GREEN FROM B4"] and "B4  BY-R" in machine.shows
    assert machine.keys("CARD CARD CARD CARD 1").shows[2:] == ["B4 Y 5-2", "B4 - 7-4", "A1  BY  "]
    assert played("25 36", "BY").keys("CARD").text == "B4  BYGR"


def test_m4_meeting_a_card_that_is_out_loses_and_strikes_the_move_before():
    machine = played("25 14 47 NEW 25 14 57", "YBYY")
    assert "B5  OUT " in machine.shows
    machine.game.random.initials = ["Y"]
    machine.keys("2 5 ENTER").keys("1 4 ENTER")
    assert machine.shows[2:5] == ["CARD  B5", "B5  OUT ", "YOU WIN "]
    assert machine.scrolls == ["I STRIKE YELLOW FROM A1"]
    assert machine.keys("cut").text == "YOU WIN " and machine.game.game.out_card.name == "B5"


def test_m5_the_sheet_has_each_games_winner_and_strike():
    machine = played("36 68 NEW 36 26 NEW 36 25 58", "BGBGY")
    assert machine.keys("SHEET SHEET BACK NEXT").shows == ["3  B10 Y", "2  I WON", "1   A2 B", "2  I WON"]
    assert machine.keys("NEXT CARD").text == "B10 B-GR"
    assert machine.keys("SCORE").scrolls == ["YOU 2 MACHINE 1"]


@pytest.mark.parametrize(
    ("game", "lost", "won"),
    [(12, "12 B10 Y", "13 I WON"), (123, "123 B10Y", "124   ME"), (51234, "1234B10Y", "1235  ME")],
)
def test_m5_a_long_sheet_still_fits_the_cells(game, lost, won):
    learner = Learner(Deck())
    learner.strike(game, learner.deck.cards[11], 1)
    assert (sheet_line(learner, game), sheet_line(learner, game + 1)) == (lost, won)


def test_m5_following_the_hints_trains_it_and_it_says_when_it_is_unbeatable():
    machine = Machine("mensch-maschine")
    for _ in range(400):
        if UNBEATABLE in machine.keys("HINT ENTER").scrolls:
            break
    assert machine.scrolls[-1] == UNBEATABLE
    lost = int(machine.keys("SCORE").scrolls[0].split()[1])
    assert 9 <= lost <= 19 and machine.scrolls[0].endswith(UNBEATABLE)
    assert machine.keys("cut").scrolls == ["MENSCH MASCHINE", UNBEATABLE]
    assert machine.keys("HINT").shows[0] == "NO WIN  "
    assert "YOU WIN " not in machine.keys("HINT ENTER " * 20).shows


@pytest.mark.parametrize(
    ("keys", "card"),
    [
        ("cut", "A2  -YG "),
        ("switch:mem cut switch:on", "A2  -YG "),
        ("RESET CE", "A2  -YG "),
        ("RESET cut ENTER", "A2  -YG "),
        ("RESET ENTER cut", "A2  BYG "),
        ("switch:off switch:on", "A2  BYG "),
    ],
)
def test_m5_only_off_or_a_confirmed_reset_wipes_what_it_has_learned(keys, card):
    assert played("36 68", "B").keys(keys).keys("CARD 1 NEXT").text == card


@pytest.mark.parametrize("interruption", ["cut", "switch:mem switch:on"])
def test_an_interruption_between_any_two_keys_changes_nothing(interruption):
    keys = "1 4 ENTER 2 5 ENTER 5 8 ENTER ENTER 2 5 ENTER 3 6 ENTER"
    views = " RANK RANK SHEET SHEET CARD CARD NEXT RESET CE" if "mem" in interruption else ""
    plain, broken = played("", "GYBY"), played("", "")
    colours = Colours("GYBY")
    for key in (keys + views).split():
        broken.game.random = colours
        assert broken.keys(key).shows == plain.keys(key).shows and not plain.buzzed
        if "mem" in interruption or not key.isdigit():  # Half a move is kept only by MEM.
            assert broken.keys(interruption).text == plain.text
            assert broken.game.save() == plain.game.save()


def test_the_colour_is_not_shown_before_it_is_saved():
    assert played("", "B").keys("2 5").keys("down:ENTER wait:5000").shows == []


@pytest.mark.parametrize("runtime", ["micropython", "rp2040"])
def test_the_other_runtimes_play_the_same_game(runtime):
    script = "1 4 ENTER HINT ENTER cut SHEET CARD"
    with hurried_machine("mensch-maschine", seed=2, runtime=runtime) as other:
        other.keys(script)
    expected = hurried_machine("mensch-maschine", seed=2).keys(script)
    assert (other.shows, other.scrolls) == (expected.shows, expected.scrolls)
    assert "YOU WIN " in expected.shows


def test_a_game_saved_by_the_first_release(tmp_path):
    """Never remake it. It lost, won and lost; then came 1-4 8-5, the digit 3, SHEET and MEM."""
    with opened(FORMAT_1 / "mensch-maschine-parked", tmp_path) as machine:
        assert machine.text == "3  B10 Y"
        assert machine.keys("BACK BACK CE CE").shows == ["2  I WON", "1   A2 B", "MOVE 3  ", "A2 Y 8-5"]
        assert board(machine) == ["_△△", "△▽_", "▽_▽"]
        assert machine.keys("CARD").text == "A2  -YG "
