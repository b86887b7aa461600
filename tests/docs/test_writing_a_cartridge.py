"""Plugs in the example of docs/writing-a-cartridge.md, just as the page prints it."""

import functools
import re
import shlex
import sys
from pathlib import Path

import pytest

from ggm.firmware import cartridges
from ggm.host_sim import views
from ggm.tools.bench._monkey import Monkey
from ggm.tools.kit import sheets
from support.command import ggm
from support.machine import Machine

PAGE = (Path(__file__).parents[2] / "docs/writing-a-cartridge.md").read_text(encoding="utf-8")


@pytest.fixture
def nim(tmp_path, monkeypatch):
    for name, source in re.findall(r"### `(\S+\.py)`\n\n```python\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source, encoding="utf-8")
    for package in (cartridges, views, sheets):
        folder = tmp_path.joinpath(*package.__name__.split(".")[1:])
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
    yield "nim"
    for module in [module for module in sys.modules if "nim" in module.split(".")]:
        del sys.modules[module]


def test_the_run_prints_what_the_page_says(nim):
    command, printed = re.search(r"```console\n\$ ggm (.*?)\n(.*?)```", PAGE, re.DOTALL).groups()
    assert ggm(*shlex.split(command)).out == printed


def test_the_views_buttons_win_a_game(nim):
    machine = Machine(nim)
    while machine.game.matches:
        move = views.scene_of(nim, machine.game).moves[machine.game.matches % 4 - 1]
        machine.keys(" ".join(move.keys))
    assert machine.shows == ["YOU WIN ", "AGAIN?  "]
    assert machine.keys("NEW-GAME").text == "LEFT  10"


def test_it_survives_random_keys(nim):
    monkey = Monkey(nim, seed=1)
    monkey.run(300)
    assert monkey.faults == []


def test_its_sheet_prints(nim):
    booklet = sheets.booklet(nim)
    assert booklet.titles == ["NIM: lay a match on each line"] and booklet.finish().startswith(b"%PDF")


def test_every_call_that_the_page_lists_exists_with_those_parameters(nim):
    game = Machine(nim).game
    listed = re.findall(
        r"`((?:screen|sound|random|console)\.\w+|\w+)\(([\w, ]*)\)`", PAGE.split("## Views")[0]
    )
    assert len(listed) > 20
    for path, parameters in listed:
        code = functools.reduce(getattr, path.split("."), game).__code__
        named = tuple(re.findall(r"\w+", parameters))
        assert code.co_varnames[1 : 1 + len(named)] == named
