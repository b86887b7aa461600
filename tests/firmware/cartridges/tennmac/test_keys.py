"""Setting up, whole matches, interruptions, and the other runtimes."""

import pytest

from ggm.firmware.cartridges.tennmac.score import Score
from ggm.firmware.console import sound
from support.machine import Machine
from support.released import FORMAT_1, opened
from support.runtimes import hurried_machine
from support.tennis import Court, hold


def hinted_keys(game):
    """The keys of a whole match, each asked for when the one before has been pressed."""
    while "WON" not in game.text:
        yield "HINT"
        yield "PARTNER" if game.said("PARTNER") else "ENTER"


@pytest.mark.parametrize(
    ("setup", "people"),
    [
        ("1 1", "Y-"),
        ("2 1", "YY"),
        ("DOUBLES 1 1", "Y---"),
        ("2 DOUBLES 1", "Y-Y-"),
        ("3 1", "YYY-"),
        ("4 5", "YYYY"),
    ],
)
def test_t5_people_take_blue_first_and_the_machine_takes_the_rest(setup, people):
    game = Court(setup).game
    assert "".join("-Y"[game.is_human(player)] for player in range(game.players)) == people


def test_setting_up_refuses_what_is_not_on_offer_and_ce_goes_back():
    game = Machine("tennmac")
    assert game.keys("5").buzzed and game.text == "PLAYERS?"
    assert game.keys("1 2").buzzed and game.text == "SETS?   "
    assert game.keys("CE").text == "PLAYERS?"


def test_a_stroke_is_asked_for_piece_by_piece_and_ce_clears_it():
    game = Court().rally("C2", "B1")
    assert game.keys("HELP").scrolls == ["RUN UP TO C2 - PRESS RUN THEN A CARD KEY THEN ENTER"]
    assert game.keys("C").text == "B1>C_*C2" and game.keys("2").text == "B1>C2*C2"
    assert game.keys("ENTER").said("CARD?") and game.keys("CE").text == "BLUE *C2"
    assert game.keys("ENTER").said("RUN TO?")


def test_new_needs_enter():
    game = Court().hit("ACE")
    assert game.keys("NEW").text == "NEW?    " and game.keys("RUN").text == "BLUE C-E"
    assert game.keys("NEW ENTER").text == "PLAYERS?"


def test_enter_only_hurries_what_is_on_show():
    game = Court()
    hold(game.match, 0, "ACE")
    game.keys("CARD-1 ENTER wait:300 ENTER")
    assert not game.said("15-0") and not game.buzzed and game.text == "BLUE C-E"


def test_audio_off_silences_a_stroke():
    assert Court().hit("ACE").tones and not Court("AUDIO 2 1").hit("ACE").tones


def test_the_machine_returns_by_itself():
    game = Court("1 1")
    hold(game.match, 1, "NET", "NET", "DROP A3", "OUT")
    assert game.hit("BALL B2").said("BALL B2", "DROP A3", "TOO LATE", "PT RED")


@pytest.mark.parametrize("setup", ["1 1", "3 1"])
def test_a_whole_match_with_a_power_cut_between_any_two_keys(setup):
    game = Court(setup, board="led16-ds1307")
    for key in hinted_keys(game):
        before = game.game.save()
        assert game.keys("cut").game.save() == before
        game.keys(key)
    sets = game.match.score.sets
    assert len(sets) == 1 and max(sets[0]) in (6, 7) and game.scrolls[-1].startswith("GAME SET AND MATCH")
    assert {sound.TRIBUTE[-2], sound.TRIUMPH[-2]} & set(game.tones)


def test_mem_keeps_a_half_made_stroke_but_hides_a_card_from_a_friend():
    alone, friends = (Court(setup).keys("E 1 CARD-2") for setup in ("1 1", "2 1"))
    card = alone.text
    assert alone.keys("switch:mem switch:on").text == card
    assert friends.keys("switch:mem switch:on").text == "BLUE A-C"
    assert friends.keys("ENTER").said("BLUE  E1")


@pytest.mark.parametrize("pause", ["wait:300", "", "switch:mem switch:on", "cut"])
@pytest.mark.parametrize("key", ["HAND", "CARD-1", "HINT"])
def test_no_key_shows_a_friends_cards_before_the_hand_over(pause, key):
    game = Court()
    hold(game.match, 0, "BALL A2")
    hold(game.match, 1, "DROP E2", "DROP E2", "CORD E3", "LINE E1")
    game.keys(f"CARD-1 ENTER {pause} {key}")
    assert not any("E2" in text or "E3" in text or "E1" in text for text in game.shows)
    assert game.keys("CE").text == "TO RED  "
    assert game.keys("ENTER HAND").text == "E2E2E3E1"


def test_a_script_that_knows_no_hand_over_plays_the_same_strokes():
    with_it, without = Court().hit("BALL A2"), Court().hit("BALL A2")
    with_it.keys("ENTER HINT ENTER")
    without.keys("HINT ENTER")
    assert len(without.match.piles.discards) == 2 and without.game.save() == with_it.game.save()


def test_pulling_the_plug_does_not_undo_a_stroke_that_was_seen():
    game = Court()
    hold(game.match, 0, "NET")
    assert game.keys("CARD-1 ENTER wait:200", settle=False).said("BLUE  D1")
    assert game.keys("wait:0 cut").text == "2ND  A-C"


def test_an_endless_tie_break_still_fits_the_display_and_keeps_its_service():
    score = Score(1)
    score.games = [6, 6]
    for played in range(1, 600):
        score.award(played & 1)
        assert len(score.call()) <= 8
        assert (score.service_turn % 4, score.from_left) == ((played + 1) // 2 % 4, played & 1)


@pytest.mark.parametrize(
    ("runtime", "script"),
    [
        ("micropython", "DOUBLES 1 1 HAND " + "RUN HINT ENTER " * 12 + "cut SCORE COURT"),
        ("rp2040", "1 1 HAND HINT ENTER"),
    ],
    ids=["micropython", "rp2040"],
)
def test_the_other_runtimes_play_the_same_match(runtime, script):
    with hurried_machine("tennmac", seed=5, runtime=runtime) as other:
        assert other.keys(script).shows == hurried_machine("tennmac", seed=5).keys(script).shows


def test_a_save_of_the_first_format_opens(tmp_path):
    """Two people, best of three, at 6-3, 2-1, 15-30. The ball is on C2, and Blue has typed a run there."""
    with opened(FORMAT_1 / "tennmac-parked", tmp_path) as game:
        assert game.shows == ["   15-30", "GMS  2-1", "SETS 1-0", "B1>C2*C2"]
        assert (game.keys("HAND").text, game.points) == ("**E2C3A1", [4, 5, 6, 7])
        assert game.keys("CARD-1 ENTER").shows[-4:-2] == ["PT BLUE ", "   30-30"]
