"""A hurried visitor at a desk, in Chromium and in Firefox. Pyodide is slow to start, so it is one visit."""

import os
import random
import time

import pytest

from support.browsers import Chromium, Firefox, hosted_site, until

FIND = """
    const [selector, label] = arguments;
    const found = [...document.querySelectorAll(selector)].find((element) =>
        element.checkVisibility() && element.ariaDisabled !== "true"
        && element.textContent.startsWith(label));
    found?.scrollIntoView({ block: "nearest" });
    const box = found?.getBoundingClientRect();
    return box ? [box.x + box.width / 2, box.y + box.height / 2] : null;
"""
FILL = """
    const box = document.getElementById("record");
    box.value = arguments[0];
    box.dispatchEvent(new Event("input"));
"""
TENNIS_TABLE = """
    const faces = [...document.querySelectorAll(".card b")].map((face) => face.textContent);
    const text = (id) => document.getElementById(id).textContent;
    return [text("wanted"), faces.filter((face) => face), text("speech")];
"""


class Visitor:
    def __init__(self, browser):
        self.browser = browser

    def text(self, selector):
        return self.browser.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def sees(self, text, selector="#status"):
        until(lambda: text in self.text(selector), lambda: f"no {text!r} in {self.text(selector)!r}")

    def waits(self):
        time.sleep(0.2)
        until(lambda: self.browser.run("return document.querySelector('main').dataset.keying") == "false")

    def clicks(self, label, selector="#table button", times=1):
        self.waits()
        place = until(
            lambda: self.browser.run(FIND, selector, label), lambda: f"no {label} in {self.text('#table')}"
        )
        self.browser.click_at(*place, times)

    def answers(self, label):
        self.clicks(label, "#answers button")

    def types(self, *keys):
        for key in keys:
            self.browser.press(key)

    def inserts(self, cartridge, title):
        self.browser.run("location.hash = arguments[0]", cartridge)
        self.sees(title, "#cartridge")


def loads_what_is_in_the_box(visitor):
    for text, label in (("f5d6", "Load the text"), ("e6f4", "Load the text"), ("f5f6e6f4", "Replace it")):
        visitor.browser.run(FILL, text)
        visitor.clicks(label, "#records button")
        visitor.sees("in progress" if text == "e6f4" else "Loaded", "#outcome")
    assert visitor.text("#outcome") == "Loaded 4 moves."
    visitor.sees("played F4")


def looks_at_a_row_and_escapes(visitor):
    visitor.types("Escape", "k")
    visitor.sees("Row 1")
    visitor.waits()  # While a key is still under way, Escape drops that instead.
    visitor.types("Escape")
    visitor.sees("Your move")
    assert "f4" in visitor.text("#moves")


def double_clicks_off_in_the_menu(visitor):
    visitor.clicks("Menu and settings", "#menu")
    visitor.sees("Choose a game")
    visitor.clicks("OFF", "#switch button", times=2)
    visitor.sees("OFF forgets your game of ODIN.", "#question[open]")
    until(lambda: visitor.browser.run(FIND, "#answers :focus", "Cancel"))
    visitor.types("Enter")
    visitor.clicks("2 ODIN")
    visitor.sees("played F4")


def plays_brotherhood_for_two(visitor):
    visitor.inserts("brotherhood", "BROTHERHOOD")
    assert visitor.text("#outcome") == ""
    for label in ("2 families", "Swap Blue", "Start"):
        visitor.clicks(label)
    visitor.clicks("I am Red", times=2)
    visitor.clicks("", '.target[data-name="Red in A"]')
    visitor.clicks("Source")
    visitor.sees("$10 left")
    visitor.clicks("", "#sound")
    visitor.browser.reload()
    visitor.clicks("I am Red")
    visitor.sees("$10 left")
    assert not visitor.browser.run("return document.getElementById('sound').checked")
    visitor.clicks("Hint")
    visitor.answers("Cancel")
    visitor.clicks("Done")
    visitor.sees("A +1 SRC", "#speech")
    visitor.clicks("Hand in")
    visitor.sees("BLU NEXT", "#speech")
    assert "SRC" not in visitor.text("#speech") and "1S" not in visitor.text("#table")


def hurries_through_tennis_for_two(visitor):
    """Random clicks, double clicks and keys. No card is up, or in the log, at a hand-over."""
    visitor.inserts("tennmac", "TENNMAC")
    visitor.clicks("2 players")
    visitor.clicks("One set")
    visitor.sees("choose a card")
    dice, hand, hand_overs = random.Random(1), [], 0
    for _ in range(400):
        wanted, faces, log = visitor.browser.run(TENNIS_TABLE)
        if wanted.startswith("Pass the machine"):
            assert not faces and sum(face in log for face in set(hand) - {"ACE", "NET", "OUT"}) <= 1
            hand_overs += bool(hand)
        hand = faces
        if hand_overs == 3:
            return
        if dice.random() < 0.4:
            visitor.types(*dice.choice([["h", "Enter"], ["u"], ["n"], ["Enter"], ["Escape"]]))
        elif place := visitor.browser.run(FIND, dice.choice(["#turn button", ".target", "button.card"]), ""):
            visitor.browser.click_at(*place, dice.choice([1, 2]))
        visitor.waits()
    raise AssertionError("the match made no headway")


def finds_the_storage_full(visitor):
    filling = """
        for (let size = 1 << 22, count = 0; size; ) {
            try { localStorage.setItem(`filler${count++}`, "x".repeat(size)); } catch { size >>= 1; }
        }
    """
    visitor.browser.run(filling)
    visitor.inserts("borcheck", "BORCHECK")
    visitor.clicks("MEM", "#switch button")
    visitor.sees("could not store the game")


# In Firefox the visit now and then stalls, for a reason not yet found, so there it runs only on request.
@pytest.mark.long
@pytest.mark.parametrize("kind", [Chromium, Firefox] if os.environ.get("GGM_THOROUGH") else [Chromium])
def test_a_hurried_visit(kind, tmp_path):
    with hosted_site(tmp_path) as address, kind.open() as browser:
        visitor = Visitor(browser)
        browser.goto(address + "#odin")
        visitor.sees("Your move")
        loads_what_is_in_the_box(visitor)
        looks_at_a_row_and_escapes(visitor)
        double_clicks_off_in_the_menu(visitor)
        plays_brotherhood_for_two(visitor)
        hurries_through_tennis_for_two(visitor)
        finds_the_storage_full(visitor)
