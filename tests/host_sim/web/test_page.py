"""The exported site on a phone of 360x640, in headless Chromium.

Starting Pyodide takes seconds, so one test goes through a whole visit, in steps.
"""

import re

import pytest
from playwright.sync_api import expect

from ggm.firmware.console import catalogue, sound
from support.browsers import PATIENCE_SECONDS, hosted_site, launch_chromium

OUT_OF_VIEW = """
    scrollTo(0, 0);
    [...document.querySelectorAll("#display, #status, #in-play .block")]
        .filter((part) => part.getBoundingClientRect().bottom > innerHeight)
        .map((part) => part.className || part.id)
"""
TOO_SMALL = """
    [...document.querySelectorAll("main *")].filter((part) =>
        [...part.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())
        && part.checkVisibility()
        && parseFloat(getComputedStyle(part).fontSize) * (part.getScreenCTM?.().a ?? 1) < 10,
    ).map((part) => part.textContent)
"""
RECORD_TONES = """
    window.tones = [];
    const set = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (value, time) {
        tones.push(value);
        return set.call(this, value, time);
    };
"""


@pytest.fixture
def address(tmp_path):
    with hosted_site(tmp_path) as address:
        yield address


@pytest.fixture
def page(address):
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    requests, errors = [], []
    with launch_chromium() as browser:
        context = browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True)
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.add_init_script(RECORD_TONES)
        context.on("request", lambda request: requests.append(request.url))
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda message: message.type == "error" and errors.append(message.text))
        yield context.new_page()
    assert not errors
    assert f"{address}machine.zip" in requests
    assert all(url.removeprefix("blob:").startswith(address.removesuffix("games/")) for url in requests)


def shows(page, text):
    expect(page.locator("#display")).to_have_attribute("data-text", text)


def key(page, legend):
    return page.locator("#keys").get_by_role("button", name=re.compile(f"^{legend}"))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def square(page, name):
    return page.locator(f'.square.target[data-name="{name}"]')


def choose_borcheck(page):
    expect(page.get_by_role("log")).to_contain_text("CHOOSE A GAME")
    button(page, "1 BORCHECK Checkers (draughts)").tap()
    expect(page.get_by_role("log")).to_contain_text("BORCHECK AWAITS YOUR MOVE")
    page.keyboard.press("Escape")
    shows(page, "  _    1")
    dash = page.locator(".glowing > g").nth(2).locator(".lit")
    assert [segment.get_attribute("data-segment") for segment in dash.all()] == ["D1", "D2"]
    expect(page.get_by_role("log")).to_contain_text("low dash, 1")


def hold_keys(page):
    key(page, "RANK").hover()
    page.mouse.down()
    shows(page, "1       ")
    page.mouse.up()
    shows(page, "△ △ △ △ ")
    page.keyboard.down("k")
    shows(page, "2       ")
    page.keyboard.up("k")
    button(page, "Hold next key").tap()
    key(page, "RANK").tap()
    shows(page, "3       ")
    button(page, "Let go").tap()
    shows(page, "△ △ △ △ ")
    page.keyboard.press("Enter")
    shows(page, "  _    1")
    assert sound.KEY[0] in page.evaluate("tones")


def move_by_keyboard_alone(page):
    """The board is the second Tab stop, behind Hint."""
    page.locator("main").focus()
    for _ in range(2):
        page.keyboard.press("Tab")
    expect(square(page, 12)).to_be_focused()
    page.keyboard.press("Enter")
    expect(square(page, 16)).to_be_visible()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    expect(page.locator("#table")).to_contain_text(re.compile(r"BORCHECK played 2\d"))
    expect(page.locator('[data-name="16"]')).to_have_attribute("aria-label", re.compile("16, black man"))


def reload_in_mem(page):
    page.keyboard.type("09")
    shows(page, "09_    2")
    button(page, "MEM").tap()
    shows(page, " " * 8)
    expect(page.locator("#table")).to_contain_text("the game is kept")
    page.reload()
    shows(page, "09_    2")


def take_records_out_and_in(page):
    with page.expect_download() as download:
        button(page, "Export this game").tap()
    assert download.value.suggested_filename == "borcheck.pdn"
    assert "1. 12-16 2" in download.value.path().read_text()
    page.fill("#record", "1. <b>11-15</b>")
    button(page, "Load the text").tap()
    expect(page.locator("#outcome")).to_contain_text(re.compile("game|Game"))
    assert not page.locator("#outcome b").count()
    record = {"name": "a.pdn", "mimeType": "text/plain", "buffer": b"1. 9-14 22-18 2. 5-9 24-19 *"}
    page.set_input_files("#file", record)
    button(page, "Replace it").tap()
    expect(page.locator("#table")).to_contain_text("played 24-19")


def look_back_and_learn(page):
    button(page, "Review").tap()
    expect(page.locator(".review-block h3")).to_contain_text("cost")
    assert page.locator(".review-block polygon").get_attribute("points").count(",") == 4 + 2
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#status")).to_contain_text("After 2. 5-9 by Black.")
    button(page, "Close").tap()
    button(page, "How to play").tap()
    expect(page.get_by_role("dialog")).to_contain_text("If you can capture, you must.")
    manual = page.request.get(page.get_by_role("link").evaluate("(link) => link.href"))
    assert "<table>" in manual.text() and "B16" in manual.text()
    page.keyboard.press("Escape")


def halt_a_long_think(page):
    page.keyboard.press("Escape")
    page.keyboard.type("l6\nk0\nw")
    button(page, "Move now").tap()
    expect(page.locator("#table")).to_contain_text("Your move, White")


def move_in_each_cartridge(page):
    table = page.locator("#table")
    for name in catalogue.names()[1:]:
        title = catalogue.package(name).TITLE
        page.locator(f'[data-insert="{name}"]').tap()
        expect(page.locator("#cartridge")).to_have_text(title)
        for _ in range(3):
            expect(page.locator("main")).to_have_attribute("data-keying", "false")
            on_board, buttons = table.locator(".target"), table.locator("#turn button:not(.greyed)")
            expect(on_board.or_(buttons).first).to_be_visible()
            (on_board if on_board.count() else buttons).first.tap()
            page.wait_for_timeout(600)
        assert (page.evaluate(OUT_OF_VIEW), page.evaluate(TOO_SMALL)) == ([], []), name
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def yield_to_a_second_tab(page, address):
    """The first tab never gets to MEM, so this is also a loss of power in mid-game."""
    page.locator('[data-insert="odin"]').tap()
    expect(page.locator("#cartridge")).to_have_text("ODIN")
    expect(page.locator("#table")).to_contain_text("Your move")
    discs = page.locator(".piece").count()
    page.locator(".target").first.tap()
    expect(page.locator(".piece")).to_have_count(discs + 2)
    expect(page.locator("#table")).to_contain_text("Your move")
    table = page.locator("#table").text_content()
    second = page.context.new_page()
    second.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("another tab")
    expect(second.locator("#table")).to_have_text(table)


@pytest.mark.long
def test_a_visit_by_phone(page, address):
    page.goto(address)
    choose_borcheck(page)
    hold_keys(page)
    move_by_keyboard_alone(page)
    reload_in_mem(page)
    take_records_out_and_in(page)
    look_back_and_learn(page)
    halt_a_long_think(page)
    move_in_each_cartridge(page)
    yield_to_a_second_tab(page, address)
