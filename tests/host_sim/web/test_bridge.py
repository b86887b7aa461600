"""The page's Python half, without a browser."""

import json

import pytest

from ggm.firmware.cartridges.borcheck import notation as checkers
from ggm.host_sim.web.speech import spoken
from support.page import Page


def test_a_record_goes_in_comes_out_and_is_in_the_stored_memory():
    page = Page("odin")
    page.look()
    assert page.load("1. F5 D6\r\n2. C3 D3") == {"loaded": 4}
    later = Page("", page.state["memory"])
    later.look()
    later.bridge.command('["export"]')
    assert later.look()["record"]["text"].strip() == "f5d6c3d3"


def test_a_pass_is_not_counted_among_the_moves_loaded():
    """Black has no move after the eighth."""
    assert Page("odin").load("f5f6c4g5h5h4g7h6c5") == {"loaded": 9}


def test_a_refused_record_leaves_the_game_alone():
    page = Page("odin")
    page.load("f5d6")
    before = page.state["table"]
    assert "a1" in page.load("f5a1")["error"].lower()
    assert page.load("e6f4")["ask"]
    assert Page("", page.state["memory"]).look()["table"] == before
    assert page.load("e6f4", replace=True) == {"loaded": 2}


def test_a_reload_keeps_typed_orders():
    page = Page("brotherhood")
    page.type("3\n").look()
    page.wait(1).type("as").look()
    assert Page("", page.state["memory"]).look()["display"][-1] == "A    $10"


def test_a_reload_keeps_the_latest_state_of_a_game_that_is_saved_by_patches():
    page = Page("kriegspiel")
    page.wait(3).type("1").look()
    for level in "23212":
        page.type(f"l{level}\n").look()
    page.type("k").look()
    assert "kriegspiel.a.patch" in page.state["memory"]
    assert Page("", page.state["memory"]).look()["display"][-1] == "♖♘♗♕♔♗♘♖"


def test_a_reload_keeps_a_winning_move_while_its_tune_plays():
    page = Page("borcheck")
    page.look()
    console = page.bridge.panel.fingers.console
    console.cartridge.game.set_up(checkers.parse_position("B:W6:B1"))
    page.type("0110\n")
    while not console.cartridge.game.outcome:
        page.wait(0.05)
    assert console.sound.playing and console.unsaved
    assert Page("", page.state["memory"]).look()["table"]["status"]["happened"] == "You win: no move left."


def test_the_log_forgets_a_players_orders_when_they_are_handed_in():
    page = Page("brotherhood")
    page.type("32\n").look()
    page.wait(1).type("\n").look()
    page.wait(1).type("as\n").look()
    assert "A +1 SRC" in page.log
    page.type("\n").look()
    assert page.log and set(page.log) <= {"OK", "BLU NEXT"}


def test_mem_says_so_when_the_browser_will_not_store_the_game():
    status = Page("odin").send("stored", False).send("slide", "mem").look()["table"]["status"]
    assert not status["happened"] and "could not store" in status["refused"]


def test_the_memory_of_the_first_release_has_no_guesses_and_opens():
    page = Page("odin")
    page.load("f5d6")
    stored = {name: value for name, value in json.loads(page.state["memory"]).items() if name != "guesses"}
    assert "Black 3, White 3." in Page("", json.dumps(stored)).look()["table"]["status"]["happened"]


@pytest.mark.parametrize("stored", ["{", "[]", "7", '{"format": 2}', '{"format": 1, "files": {"a": 1}}'])
def test_unreadable_memory_is_reported_and_the_machine_starts(stored):
    state = Page("borcheck", stored).look()
    assert state["unreadable"] and state["display"][-1] == "  _    1"


def test_an_encore_board_has_one_cartridge_whatever_the_address_says():
    slot = Page("borcheck", board="encore-odin").look()["slot"]
    assert (slot["name"], [game["title"] for game in slot["shelf"]]) == ("odin", ["ODIN"])


@pytest.mark.parametrize(
    ("show", "points", "words"),
    [
        ("23_18  2", [], "23 low dash, 18 2"),
        ("  ‾    1", [3], "high dash, point 1"),
        ("J▯    87", [], "J hole card, 87"),
        ("   ■□   ", [], "blank, blank, blank, white, black, blank, blank, blank"),
        ("        ", [], ""),
    ],
)
def test_symbols_are_spoken_as_words(show, points, words):
    assert spoken({"show": show, "points": points}) == words
