import random

import pytest

from ggm.firmware.boardgame.search import Limits
from ggm.firmware.cartridges.borcheck import rules
from ggm.firmware.cartridges.borcheck.engine import Engine
from ggm.firmware.cartridges.borcheck.notation import format_move, format_position, parse_position
from ggm.firmware.console.random import Random
from ggm.firmware.drivers.clock import TICKS_MASK
from ggm.host_sim.portable import engine_probes, thinking
from ggm.host_sim.portable.virtual_clock import VirtualClock
from ggm.host_sim.runtimes import open_worker
from support.checkers import loses_within, random_position, wins_within

EXAMPLE = "B:W29,31:BK4,23"
MIDDLE_GAME = "B:W13,19,21,23,24,26,28,30:B1,3,6,7,10,12,14,16"
ALL_KINGS = "B:WK21-32:BK1-12"
LIMITS_S = {False: (0.3, 2, 7, 60, 110, 360, 25_200), True: (0.3, 4, 15, 120, 220, 720, 50_400)}


def new_engine(seed=0, clock=None):
    return Engine(clock or VirtualClock(), Random(bytes([seed])))


def finish(engine, position, limits, earlier=()):
    engine.start(position, list(earlier), limits)
    while engine.running:
        engine.step()
    return engine


def at_level(position, level, engine=None, variety=False, earlier=()):
    engine = engine or new_engine()
    return finish(engine, position, engine.level_limits(level, False, variety), earlier)


@pytest.mark.parametrize(("text", "move"), [(EXAMPLE, "4-8"), ("W:WK29,10:B2,4", "29-25")])
@pytest.mark.parametrize("variety", [False, True])
def test_the_manuals_example_and_its_mirror_image(text, move, variety):
    engine = at_level(parse_position(text), 3, variety=variety)
    assert (format_move(engine.move), engine.win_in) == (move, 6)


def test_a_search_to_the_depth_of_the_example_sees_its_win():
    assert finish(new_engine(), parse_position(EXAMPLE), Limits(depth=13)).win_in == 6


@pytest.mark.parametrize(("level", "horizon", "count"), [(0, 4, 120), (1, 5, 40)])
def test_b21_b22_every_win_within_the_horizon_is_announced_at_its_shortest(level, horizon, count):
    chance = random.Random(level)
    engine = new_engine()
    lengths = set()
    for _ in range(count):
        position = random_position(chance, most=3, king_share=0.15)
        if len(rules.legal_moves(position)) < 2:
            continue
        at_level(position, level, engine, variety=True)
        shortest = next((moves for moves in range(1, horizon + 1) if wins_within(position, moves)), None)
        if shortest:
            assert engine.win_in == shortest - 1, format_position(position)
            lengths.add(shortest)
        if engine.win_in is not None:
            assert loses_within(rules.play(position, engine.move), engine.win_in), format_position(position)
    assert horizon in lengths


def test_an_announced_win_is_kept_even_at_a_level_that_would_not_see_it():
    engine = at_level(parse_position(EXAMPLE), 3)
    game = [parse_position(EXAMPLE)]
    game.append(rules.play(game[-1], engine.move))
    position = rules.play(game[-1], bytes([29, 25]))
    assert at_level(position, 0).win_in is None
    assert at_level(position, 0, engine, earlier=game).win_in == 5


def test_b18_a_forced_move_takes_no_search_unless_its_score_is_wanted():
    position = parse_position("B:W18,32:B15")
    engine = at_level(position, 6)
    assert (format_move(engine.move), engine.nodes) == ("15x22", 0)
    assert finish(engine, position, Limits(depth=2, analysis=True)).nodes > 0


@pytest.mark.parametrize("text", ["W:W29:B22,25", "W:W:B1", "B:W:B"])
def test_a_finished_game_has_no_move(text):
    engine = at_level(parse_position(text), 1)
    assert (engine.move, engine.reply, engine.win_in) == (None, None, None)
    assert engine.score < -1000


def test_the_move_is_legal_and_the_board_can_be_seen_at_every_moment():
    position = parse_position(MIDDLE_GAME)
    engine = new_engine()
    engine.start(position, [], Limits(depth=10))
    seen = set()
    while engine.running:
        assert engine.move in rules.legal_moves(position)
        seen.add(engine.peek())
        engine.step()
    assert len(seen) > 10 and not any(map(rules.fault, seen))
    assert engine.reply in rules.legal_moves(rules.play(position, engine.move))


def test_a_search_that_was_cut_off_leaves_no_trace_in_the_next():
    position = parse_position(MIDDLE_GAME)
    used = finish(new_engine(), rules.START, Limits(hard_ms=100))
    results = [finish(engine, position, Limits(depth=6)) for engine in (used, new_engine())]
    assert len({(engine.move, engine.reply, engine.score, engine.nodes) for engine in results}) == 1


def test_b10_variety_picks_among_good_moves_and_best_always_the_same():
    def moves(position, variety):
        return {format_move(at_level(position, 0, new_engine(seed), variety).move) for seed in range(12)}

    assert len(moves(rules.START, True)) > 2
    assert len(moves(rules.START, False)) == 1
    assert moves(parse_position("B:W23,24,29,30,31,32:B1,2,3,4,15,K28"), True).isdisjoint({"15-18", "15-19"})


def test_the_side_that_leads_avoids_a_repetition():
    position = parse_position("B:WK32:BK1,K2")
    first = finish(new_engine(), position, Limits(depth=5)).move
    assert finish(new_engine(), position, Limits(depth=5), [rules.play(position, first)]).move != first


@pytest.mark.parametrize("encore", [False, True])
@pytest.mark.parametrize("level", range(7))
def test_b21_no_level_overruns_across_a_wrap_of_the_ticks(level, encore):
    limit_s = LIMITS_S[encore][level]
    clock = VirtualClock(TICKS_MASK - 20, work_factor=limit_s * 4)
    engine = new_engine(clock=clock)
    finish(engine, parse_position(ALL_KINGS), engine.level_limits(level, encore, True))
    assert limit_s / 20 < clock.elapsed_us / 1e6 <= limit_s


@pytest.mark.long
@pytest.mark.parametrize("runtime", ["micropython", "rp2040"])
def test_a_search_to_a_fixed_depth_is_the_same_on_every_runtime(runtime):
    chance = random.Random(6)
    texts = [format_position(random_position(chance, 2, most, 0.4)) for most in (3, 4, 5, 6, 8, 12)]
    with open_worker(runtime) as worker:
        for text in ["B:W21-32:B1-12", MIDDLE_GAME, EXAMPLE, "W:WK29,K32,K14:BK1,K4", *texts]:
            request = {"depth": 7, "variety": True, "analysis": True}
            theirs = worker.call(thinking.__name__, "think", "borcheck", text, request)
            assert theirs | {"seconds": 0} == thinking.think("borcheck", text, request) | {"seconds": 0}, text


def test_a_search_allocates_nothing_on_the_chip_even_past_2_to_the_30_nodes():
    with open_worker("rp2040") as chip:
        for text, request in ((MIDDLE_GAME, {"level": 1}), (EXAMPLE, {"level": 3})):
            run = chip.call(engine_probes.__name__, "watch", "borcheck", text, request, 1074)
            assert run["allocated"] == 0 and run["nodes"] > 2**30
