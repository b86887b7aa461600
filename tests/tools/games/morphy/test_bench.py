"""The solved endings that the benchmarks rest on, and a win against their best defence."""

import random

import pytest

from ggm.firmware.chess import notation, rules
from ggm.games.morphy.description import DESCRIPTION
from ggm.tools.engine import Engine
from ggm.tools.games.morphy.bench import _three_men, chess_endings


@pytest.mark.parametrize("kind, moves", [(rules.QUEEN, 10), (rules.ROOK, 16), (rules.PAWN, 28)])
def test_the_longest_mates_are_the_published_ones(kind, moves):
    assert _three_men.longest_mate(kind) == moves


@pytest.mark.parametrize("side, won", [("w", False), ("b", True)])
def test_the_opposition_decides_a_pawn_ending(side, won):
    position = notation.parse_position(f"8/8/4k3/8/4K3/4P3/8/8 {side} - - 0 1")
    assert (_three_men.plies_to_mate(position) != _three_men.NO_MATE) == won


@pytest.mark.parametrize("kind, moves", [(rules.ROOK, range(13, 17)), (rules.PAWN, range(20, 29))])
def test_level_4_wins_against_best_defence_and_every_announcement_comes_true(kind, moves):
    with Engine(DESCRIPTION, "micropython") as engine:
        taken, false = chess_endings.play_out(
            engine, _three_men.won_position(kind, moves, random.Random(2)), 0
        )
    assert taken and not false


@pytest.mark.parametrize("fen", ["8/8/8/2K1Q3/8/5k2/8/8 w - - 7 1", "8/8/8/3Q4/4K3/8/2k5/8 w - - 9 1"])
def test_a_mate_that_took_most_of_a_move_to_prove_comes_in_time(fen):
    with Engine(DESCRIPTION, "micropython") as engine:
        taken, false = chess_endings.play_out(engine, notation.parse_position(fen), 0)
    assert taken and not false
