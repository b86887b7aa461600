import io
import json
import sys

import pytest

from ggm.games.backgammon import notation
from ggm.tools.games.backgammon import sheets
from support.backgammon import board
from support.command import ggm

START = "4HPwATDgc/ABMA"


def analyse(monkeypatch, text, *options):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(text.encode()))))
    return ggm("analyse", "backgammon", "--json", *options)


def lines(result):
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.parametrize("limit", [("--level", 5), ("--depth", 1), ("--depth", 2), ("--seconds", 0.2)])
def test_analyse_answers_as_the_design_says(monkeypatch, limit):
    (answer,) = lines(analyse(monkeypatch, f"{START} 31\n", *limit))
    assert (answer["move"], answer["position"]) == ("8/5 6/5", "sGfwATDgc/ABMA")
    assert answer["equity"] == pytest.approx(0.16, abs=0.03) and answer["seconds"] < 5


def test_analyse_keeps_to_its_seconds(monkeypatch):
    assert lines(analyse(monkeypatch, f"{START} 43\n", "--seconds", 0.3))[0]["seconds"] <= 0.3


def test_analyse_passes_and_knows_a_finished_game(monkeypatch):
    shut_out, over = notation.position_id(board("25", "6x2")), notation.position_id(board("6x15", ""))
    passed, ended = lines(analyse(monkeypatch, f"{shut_out} 6-6\n{over} 21\n", "--level", 4))
    assert (passed["move"], passed["position"]) == ("pass", notation.position_id(board("6x2", "25")))
    assert (ended["move"], ended["equity"]) == (None, -2)


def test_analyse_names_a_bad_line_and_answers_the_rest(monkeypatch):
    result = analyse(monkeypatch, f"{START}\n{START} 42\n", "--level", 4)
    assert "line 1: the dice are missing" in result.refusal and lines(result)[0]["move"] == "8/4 6/4"
    assert "no --exact" in ggm("analyse", "backgammon", "--exact").refusal


def test_a_match_repeats_and_its_score_adds_up():
    results = [ggm("match", "backgammon", "level:4", "pubeval", "--games", 2, "--json") for _ in range(2)]
    *games, total = lines(results[0])
    points = [
        [int(part) for part in game["result"].split("-")][:: 1 if game["white"] == "level:4" else -1]
        for game in games
    ]
    assert results[0].out == results[1].out
    assert total["points_a_game"] == round(sum(ours - theirs for ours, theirs in points) / 2, 3)


def test_gnubg_plays_with_the_cube_and_random_moves_lose():
    *games, total = lines(ggm("match", "backgammon", "gnubg:0", "random", "--games", 2, "--cube", "--json"))
    assert total["wins"] == 2 and any("Doubles => 2" in game["moves"] for game in games)


@pytest.mark.parametrize("player", ["level:6", "level", "pubeval:2", "gnubg:9", "stockfish"])
def test_an_unknown_player_is_refused(player):
    assert player in ggm("match", "backgammon", player, "random").refusal


def test_load_play_export_replay_and_review(tmp_path):
    state, file = ("--state", tmp_path / "state"), tmp_path / "game.mat"
    assert ggm("load", "backgammon", "--position", f"Position ID: {START} 3-1", *state).status == 0
    assert "|1 6-3   |" in ggm("run", "backgammon", "--keys", "6 3 ENTER", "--seed", 1, *state).out
    assert "in progress" in ggm("load", "backgammon", "--position", START, *state).refusal
    assert ggm("export", "backgammon", file, *state).status == 0
    assert "31: 6/3 3/2" in file.read_text()
    assert lines(ggm("replay", "backgammon", file, "--json"))[0]["plies"] == 2
    assert "8/5 6/5 was better" in ggm("review", "backgammon", file).out


@pytest.mark.parametrize("score", [0, 3])
def test_export_says_when_the_first_games_are_missing(tmp_path, score):
    state, file = ("--state", tmp_path / "state"), tmp_path / "game.mat"
    file.write_text(f" 7 point match\n Game 1\n You : {score}   Machine : 0\n  1) 31: 8/5 6/5\n")
    ggm("load", "backgammon", file, *state)
    result = ggm("export", "backgammon", *state)
    assert "8/5 6/5" in result.out and ("the record begins at 3-0" in result.err) == bool(score)


def test_load_takes_a_file_with_a_position_id(tmp_path):
    (tmp_path / "position.txt").write_text(f"\ufeffProblem 7\r\n{START}\r\n")
    assert START in ggm("load", "backgammon", tmp_path / "position.txt").out


@pytest.mark.parametrize("section", ["moves", "levels", "cube", "bear-off", "presses", "pubeval"])
def test_each_benchmark_runs(section):
    result = ggm("bench", f"backgammon-{section}", "--quick")
    assert result.status == 0 and result.out


def test_the_printed_points_run_round_the_board():
    assert sheets.foot(1)[0] == sheets.foot(24)[0] > sheets.foot(6)[0] == sheets.foot(19)[0]
    assert (
        sheets.foot(12)[0] == sheets.foot(13)[0] < sheets.foot(7)[0]
        and sheets.foot(12)[1] < sheets.foot(13)[1]
    )
