"""Plugs in a game that no shared file knows, with a draw rule, White to open and positions of ten bytes."""

import io
import json
import sys
from pathlib import Path

import pytest

import ggm.games
import ggm.tools.games
from ggm.firmware import cartridges
from ggm.host_sim.memory import open_memory
from ggm.host_sim.models.base import PowerCut
from support.command import ggm as command
from support.machine import Machine

FILES = Path(__file__).parents[1] / "fixtures/morris"
SHUFFLING = "p1 p2 p3 p5 p8 p7 " + "p1p4 p7p9 p4p1 p9p7 " * 2


@pytest.fixture(autouse=True)
def plugged_in(monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    for package in (cartridges, ggm.games, ggm.tools.games):
        folder = FILES.joinpath(*package.__name__.split(".")[1:])
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
    yield
    for module in [module for module in sys.modules if "morris" in module.split(".")]:
        del sys.modules[module]


def with_input(monkeypatch, text, *arguments):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    return command(*arguments)


def test_perft_counts_as_in_noughts_and_crosses_while_men_are_placed():
    assert (
        command("perft", "three-men", 6).out == "54720\n"
    )  # 9! / 3!, less the 1,440 games won at ply 5 times 4.


def test_analyse_finds_the_third_man_and_knows_the_levels(monkeypatch):
    result = with_input(
        monkeypatch, "ww.bb.... w\n......... w", "analyse", "three-men", "--level", 1, "--json"
    )
    win, opening = map(json.loads, result.out.splitlines())
    assert (win["move"], opening["move"], opening["book"]) == ("p3", "p5", True)
    assert "levels 1 to 3" in command("analyse", "three-men", "--level", 4).refusal


def test_a_match_gives_white_the_first_move_and_the_first_point(tmp_path):
    (tmp_path / "openings").write_text(f"p1 p4 p2 p5\n{SHUFFLING}\n")
    arguments = ("--openings", tmp_path / "openings", "--runtime", "cpython", "--json")
    *games, total = map(
        json.loads, command("match", "three-men", "depth:2", "nth:0", *arguments).out.splitlines()
    )
    assert [game["white"] for game in games] == ["depth:2", "nth:0"] * 2
    ends = sorted((game["result"], game["reason"]) for game in games)
    assert ends == [("1-0", "three in a line")] * 2 + [("1/2-1/2", "repetition")] * 2
    assert (total["wins"], total["draws"], total["losses"]) == (1, 2, 1)


def test_a_game_goes_out_and_in_again(tmp_path):
    command("run", "morris", "--state", tmp_path / "a", "--keys", "5 ENTER 9 ENTER")
    assert command("export", "three-men", tmp_path / "game", "--state", tmp_path / "a").status == 0
    exported = (tmp_path / "game").read_text()
    assert '[White "Player"]' in exported and exported.endswith("\np5 p1 p9 p2 *\n")
    assert (
        "4 plies, bb..w...w w" in command("load", "morris", tmp_path / "game", "--state", tmp_path / "b").out
    )
    assert command("export", "--state", tmp_path / "b").out == exported


def test_a_power_cut_keeps_the_history_that_the_draw_rule_needs(monkeypatch, tmp_path):
    with_input(monkeypatch, SHUFFLING.removesuffix("p9p7 "), "load", "three-men", "-", "--state", tmp_path)
    with open_memory(tmp_path) as memory:
        machine = Machine("morris", memory=memory)
        memory.flash.cut_power_at(memory.flash.operations, 0.5)
        with pytest.raises(PowerCut):
            machine.keys("9 7 ENTER")
        machine.cut()
        assert machine.keys("").game.game.plies == 13
        assert "REPETITION" in " ".join(machine.keys("9 7 ENTER").scrolls)
    assert '[Result "1/2-1/2"]' in command("export", "--state", tmp_path).out


def test_its_toolkit_is_found():
    assert "random or nth:N" in command("match", "three-men", "random", "edax").refusal
    assert command("train", "three-men", "weights").out == "weights\n"
    assert command("echo", "hello").out == "hello\n" and "print a word" in command("--help").out
    assert command("review", "--loud", "Three-Men", "odin").out == "ODIN\n"
    assert "cannot read morris" in command("review", "reversi", "morris").refusal
