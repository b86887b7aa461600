"""What the search finds, what it announces, and how the levels hold it back."""

import chess
import pytest

from ggm.firmware.boardgame.search import Limits
from ggm.firmware.cartridges.morphy import layout, nets
from ggm.firmware.cartridges.morphy.engine import Engine
from ggm.firmware.chess import notation, rules
from ggm.firmware.console.random import Random
from ggm.host_sim.portable.virtual_clock import VirtualClock
from ggm.tools.games.morphy.bench._positions import POSITIONS
from support.chess_oracle import position_of, random_game

MORPHYS_PROBLEM = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"  # 1. Ra6, and Black must move.


@pytest.fixture
def engine():
    return Engine(VirtualClock(), Random(b"chess"))


def think(engine, fen, limits, moves=""):
    positions = [notation.parse_position(fen)]
    for move in moves.split():
        positions.append(rules.play(positions[-1], notation.parse_move(positions[-1], move)))
    engine.start(positions[-1], positions[-1 - rules.history_plies(positions[-1]) : -1], limits)
    while engine.running:
        engine.step()
    return engine.move and notation.format_move(engine.move)


def is_mated_within(board, moves):
    """Brute force: the side to move is mated now, or after so many moves of the other's."""
    if not moves or board.is_game_over():
        return board.is_checkmate()

    def after(move, holds):
        board.push(move)
        result = holds()
        board.pop()
        return result

    def can_mate():
        return any(after(move, lambda: is_mated_within(board, moves - 1)) for move in list(board.legal_moves))

    return all(after(defence, can_mate) for defence in list(board.legal_moves))


@pytest.mark.parametrize(
    "fen, key, moves",
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", 1),
        ("6nb/5Ppk/7p/8/8/8/8/K7 w - - 0 1", "f7f8n", 1),
        (MORPHYS_PROBLEM, "a1a6", 2),
        ("r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10", "d5f6", 2),
        ("1r4k1/5Npp/8/3Q4/8/8/8/6K1 w - - 0 1", "f7h6", 3),
    ],
)
def test_it_finds_and_announces_the_shortest_mate(engine, fen, key, moves):
    assert think(engine, fen, engine.level_limits(6, False, True)) == key
    assert engine.win_in + 1 == moves


def test_announced_mates_hold_against_every_defence(engine):
    announced = 0
    for seed in range(40):
        board = random_game(seed, "4k3/8/8/8/8/8/1P6/R2QK3 w - - 0 1", 10)
        think(engine, board.fen(), Limits(depth=3))
        if engine.win_in is not None and engine.win_in <= 2:
            board.push_uci(notation.format_move(engine.move))
            assert is_mated_within(board, engine.win_in), board.fen()
            announced += 1
    assert announced >= 5


def test_a_mate_that_only_the_hash_table_claims_is_not_announced(engine, monkeypatch):
    position = notation.parse_position(POSITIONS[5])
    kernel = engine._kernel
    kernel.load(rules.play(position, notation.parse_move(position, "h2h3")), [])
    kernel.aim(layout.PLAY, 3, -4000, 4000)
    kernel.run(10**6)
    for entry in range(0, len(kernel._table), 2):  # As if every position had collided with a lost one.
        kernel._table[entry] |= 3 << 22 | 30 << 24  # Both bounds, and a great depth.
        kernel._table[entry + 1] = (layout.MATED + 2) << layout.MOVE_BITS
    monkeypatch.setattr(kernel, "forget", lambda: None)
    claims = []
    prove = engine._prove
    monkeypatch.setattr(engine, "_prove", lambda *arguments: claims.append(engine.score) or prove(*arguments))
    think(engine, POSITIONS[5], Limits(depth=4))
    assert engine.win_in is None and claims


@pytest.mark.parametrize("clock, win_in", [(97, 1), (98, None)])
def test_a_mate_must_come_within_the_fifty_moves(engine, clock, win_in):
    think(engine, f"7k/8/8/8/8/8/R7/1R2K3 w - - {clock} 90", Limits(depth=4))
    assert engine.win_in == win_in and (engine.score == 0) == (win_in is None)


def test_it_saves_a_lost_game_by_perpetual_check(engine):
    assert think(engine, "6k1/6p1/8/7Q/8/8/rq4PP/7K w - - 0 1", Limits(depth=6)) in ("h5e8", "h5d5")
    assert engine.score == 0


def test_the_games_earlier_positions_count_for_repetition(engine):
    fen = "6k1/8/8/8/8/2q5/8/6NK b - - 0 1"
    assert think(engine, fen, Limits(depth=3), "g8g7 g1e2 g7g8") == "e2c3"
    fen = "q5k1/8/8/8/8/8/7K/6N1 b - - 0 1"
    assert think(engine, fen, Limits(depth=3), "g8g7 g1h3 g7g8") == "h3g1" and engine.score == 0


def test_a_won_pawn_ending_may_lead_back_through_the_game(engine):
    """Only Kf4 keeps the opposition, and Kg2 then repeats a position."""
    assert think(engine, "8/8/5p2/8/5k2/8/6K1/8 b - - 0 1", Limits(depth=9), "f4e4 g2f2") == "e4f4"
    assert engine.score > 300


def test_it_promotes_to_a_rook_where_a_queen_stalemates(engine):
    assert think(engine, "8/5P1k/5K2/8/8/8/8/8 w - - 0 1", Limits(depth=5)) == "f7f8r"


@pytest.mark.parametrize(
    "fen, score", [("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", 0), ("R6k/8/6K1/8/8/8/8/8 b - - 0 1", -4000)]
)
def test_a_finished_game_has_no_move(engine, fen, score):
    assert think(engine, fen, Limits(depth=2)) is None and engine.score == score


def test_even_level_0_keeps_the_promise_of_a_mate(engine):
    for seed in range(8):
        engine.random = Random(bytes([seed]))
        assert think(engine, MORPHYS_PROBLEM, Limits(depth=4)) == "a1a6"
        assert think(engine, MORPHYS_PROBLEM, engine.level_limits(0, False, True), "a1a6 b7a6") == "b6b7"
    fen = "1r4k1/5Npp/8/3Q4/8/8/8/6K1 w - - 0 1"
    think(engine, fen, engine.level_limits(6, False, False))
    assert think(engine, fen, engine.level_limits(0, False, True), "f7h6 g8h8") == "d5g8"
    assert engine.win_in == 1


def test_while_it_thinks_there_is_a_legal_move_and_a_position_to_show(engine):
    position = position_of(chess.Board(POSITIONS[4]))
    engine.start(position, [], Limits(400))
    seen = set()
    while engine.running:
        assert engine.move in rules.legal_moves(position)
        seen.add(engine.peek())
        engine.step()
    assert len(seen) > 20 and all(each.count(rules.KING, 0, 64) == 1 for each in seen)
    assert engine.elapsed_ms <= 400
    assert engine.reply is None or engine.reply in rules.legal_moves(rules.play(position, engine.move))


def test_it_expects_a_reply(engine):
    assert think(engine, "3qk3/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1", Limits(depth=4)) == "d1d8"
    assert notation.format_move(engine.reply) == "e8d8"


def test_a_held_back_level_gains_nothing_from_an_earlier_search(engine):
    def choice():
        engine.random = Random(b"1")
        return think(engine, POSITIONS[3], engine.level_limits(2, False, True)), engine.nodes

    first = choice()
    think(engine, POSITIONS[3], Limits(depth=5))
    assert choice() == first


def test_level_0_grabs_a_guarded_pawn_at_times_and_level_3_never(engine):
    fen = "4k3/2p5/3p4/8/8/8/3Q1PPP/6K1 w - - 0 1"
    assert "d2d6" in {think(engine, fen, engine.level_limits(0, False, True)) for _ in range(20)}
    assert "d2d6" not in {think(engine, fen, engine.level_limits(3, False, True)) for _ in range(3)}


def test_with_best_a_level_always_plays_the_same_and_without_it_does_not(engine):
    def choices(variety):
        return {think(engine, POSITIONS[3], engine.level_limits(1, False, variety)) for _ in range(10)}

    assert len(choices(False)) == 1 and len(choices(True)) > 2


def test_a_full_move_stack_never_passes_for_mate(engine):
    engine._kernel.control[layout.MOVES_LIMIT] = 45
    for seed in range(12):
        board = random_game(seed, "4k3/pp4r1/8/8/8/8/1P6/R2QK3 w - - 0 1", 8)
        think(engine, board.fen(), Limits(depth=4, analysis=True))
        if engine.win_in is not None:
            board.push_uci(notation.format_move(engine.move))
            assert is_mated_within(board, engine.win_in), board.fen()


def test_an_analysis_owes_nothing_to_the_one_before_but_a_move_in_a_game_does(engine):
    def nodes(analysis, first):
        think(engine, first, Limits(depth=6, analysis=analysis))
        think(engine, POSITIONS[5], Limits(depth=4, analysis=analysis), line)
        return engine.nodes

    line = think(engine, POSITIONS[5], Limits(depth=6)) + " " + notation.format_move(engine.reply)
    assert nodes(True, POSITIONS[5]) == nodes(True, POSITIONS[8]) != nodes(False, POSITIONS[5])


def test_a_search_uses_the_net_of_its_phase_whatever_came_before(engine):
    def nodes(fen):
        think(engine, fen, Limits(depth=4, analysis=True))
        return engine.nodes, engine.score

    ending = "8/5pk1/6p1/8/3r4/6P1/R4PK1/8 w - - 0 1"
    first = nodes(ending)
    assert engine._weights == nets.load_weights(0) != nets.load_weights(3)
    nodes(POSITIONS[0])
    assert engine._weights == nets.load_weights(3)
    assert nodes(ending) == first
