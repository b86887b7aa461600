from collections import Counter

import pytest

from ggm.firmware.boardgame.search import Limits
from ggm.firmware.cartridges.odin import notation, rules
from ggm.firmware.drivers.clock import TICKS_MASK
from ggm.host_sim.portable import engine_probes, thinking
from ggm.host_sim.runtimes import open_worker
from ggm.tools.games.odin.portable import tournament
from support.reference import reference_rows
from support.reversi import move_scores, new_engine, random_game, set_up, think, with_empties

# From the manual: the limit in seconds, and the Encore's.
LIMITS = {
    1: (0.3, 0.3),
    2: (0.5, 1),
    3: (4, 8),
    4: (80, 160),
    5: (540, 1080),
    6: (4200, 8400),
    7: (25200, 50400),
}
MANUALS_SET_UP = set_up("e4 d5 e5 c6", "f2 e3 b4 c4 d4 c5 d6")


def ask(worker, position, request, seed=0):
    return worker.call(
        thinking.__name__, "think", "odin", notation.format_position(position), request, [], seed
    )


@pytest.mark.parametrize(
    ("runtime", "numbers"), [("micropython", range(1, 20)), ("rp2040", (1, 2, 5, 7)), ("cpython", (5,))]
)
def test_ffo_problems_get_the_exact_score_and_a_best_move(runtime, numbers):
    rows = reference_rows("reversi_ffo_1_19.txt")
    with open_worker(runtime) as worker:
        for number in numbers:
            _, board, side, _, score, best, _ = rows[number - 1]
            result = ask(worker, notation.parse_position(board + side), {"exact": True})
            assert (result["score"], result["move"] in best.split()) == (int(score), True), number


def test_every_move_of_the_first_ffo_problems_gets_its_published_score():
    with open_worker("micropython") as worker:
        for _, board, side, *_, scored in reference_rows("reversi_ffo_1_19.txt")[:7]:
            position = notation.parse_position(board + side)
            for name, score in (pair.split(":") for pair in scored.split()):
                after = rules.play(position, notation.parse_move(position, name))
                assert -ask(worker, after, {"analysis": True})["score"] == int(score)


def test_all_three_runtimes_give_the_same_move_score_and_nodes():
    cases = [(with_empties(empties, empties), {"depth": 6, "variety": True}) for empties in (50, 38, 27, 18)]
    cases += [(with_empties(11, 4), {"variety": True}), (MANUALS_SET_UP, {"level": 2, "variety": True})]
    answers = []
    for runtime in ("cpython", "micropython", "rp2040"):
        with open_worker(runtime) as worker:
            results = [ask(worker, *case) for case in cases]
        answers.append([(result["move"], result["score"], result["nodes"]) for result in results])
    assert answers[0] == answers[1] == answers[2]
    assert all(nodes for *_, nodes in answers[0])


def test_a_search_allocates_nothing_on_the_chip():
    with open_worker("rp2040") as chip:
        for empties in (30, 11):  # A change of stage; both kinds of solving.
            position = notation.format_position(with_empties(empties, 1))
            run = chip.call(
                engine_probes.__name__, "watch", "odin", position, {"seconds": 0.7, "variety": True}
            )
            assert run["nodes"] > 1000 and run["allocated"] == 0


@pytest.mark.parametrize("level", LIMITS)
def test_no_level_overruns_across_a_wrap_of_the_ticks(level):
    for encore, limit_s in enumerate(LIMITS[level]):
        engine = new_engine(start_ms=TICKS_MASK - 5, work_factor=max(1, limit_s / 0.5))
        for position in (MANUALS_SET_UP, with_empties(19, 5)):
            before = engine.clock.elapsed_us
            assert think(engine, position, engine.level_limits(level, encore, True)) in rules.legal_moves(
                position
            )
            assert engine.clock.elapsed_us - before <= 1e6 * limit_s - 40_000


@pytest.mark.parametrize(
    ("empties", "minutes", "factor"), [(16, 1, 1), (38, 1, 1), (58, 1, 4), (38, 88, 100)]
)
def test_the_tournament_clock_is_used_but_never_overstepped(empties, minutes, factor):
    position = notation.format_position(with_empties(empties, 6))
    with open_worker("micropython") as worker:
        used = worker.call(tournament.__name__, "seconds_used", position, minutes, factor)
    assert (0 if empties == 16 else 20 * minutes) < used < 60 * minutes


def test_with_no_time_left_it_still_moves_at_once():
    engine = new_engine()
    assert think(engine, MANUALS_SET_UP, engine.clock_limits(MANUALS_SET_UP, 0, True))
    assert engine.elapsed_ms < 20


def test_the_solver_takes_over_when_the_level_has_the_time():
    engine, position = new_engine(), with_empties(11, 7)
    think(engine, position, engine.level_limits(3, False, True))
    assert engine.exact and engine.depth == 11
    think(engine, position, engine.level_limits(2, False, True))
    assert not engine.exact and engine.depth == 2


def test_it_picks_at_random_among_equal_moves_and_only_among_those():
    def best_moves(position):
        scores = move_scores(position)
        return {move for move in scores if scores[move] == max(scores.values())}, len(scores)

    candidates = (with_empties(5, seed) for seed in range(200))
    position = next(
        position for position in candidates if 1 < len(best_moves(position)[0]) < best_moves(position)[1]
    )
    engine = new_engine()
    picked = Counter(think(engine, position, engine.level_limits(3, False, True)) for _ in range(60))
    assert set(picked) == best_moves(position)[0] and min(picked.values()) > 8
    assert len({think(engine, rules.START, Limits(depth=3, variety=True)) for _ in range(30)}) == 4
    assert len({think(engine, rules.START, Limits(depth=3)) for _ in range(5)}) == 1


def test_it_finds_the_shortest_game_and_stops_thinking():
    position = rules.START
    for name in ("e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5"):
        position = rules.play(position, notation.parse_move(position, name))
    engine = new_engine()
    move = think(engine, position, engine.level_limits(7, False, True))
    assert rules.count(rules.play(position, move)) == (13, 0)
    assert (engine.score, engine.exact, engine.depth) == (64, True, 1)


def test_a_forced_move_is_not_searched_unless_its_score_is_wanted():
    position = next(
        p for seed in range(50) for p in random_game(seed)[-6:] if rules.legal_moves(p) == [rules.PASS]
    )
    engine = new_engine()
    engine.start(position, [], Limits())
    assert (engine.running, engine.move) == (False, rules.PASS)
    assert think(engine, position, Limits(analysis=True)) == rules.PASS
    assert engine.score == move_scores(position)[rules.PASS]


def test_a_finished_game_has_no_move_and_its_final_score():
    engine = new_engine()
    assert think(engine, set_up("d4 e4 d5 e5", "", "O"), Limits()) is None
    assert (engine.score, engine.exact) == (-64, True)


def test_move_reply_and_peek_are_sound_between_any_two_slices():
    engine, position = new_engine(), with_empties(30, 8)
    engine.start(position, [], Limits(depth=8, variety=True))
    glimpses = set()
    while engine.running:
        assert engine.move in rules.legal_moves(position)
        assert engine.reply is None or engine.reply in rules.legal_moves(rules.play(position, engine.move))
        glimpses.add(engine.peek())
        engine.step()
    assert engine.reply and len(glimpses) > 5
    assert all(seen[square] for seen in glimpses for square in range(64) if position[square])


def test_lopsided_positions_stay_in_the_kernels_range():
    """CPython's arrays refuse a negative number that viper would store without a word."""
    engine = new_engine()
    for position in (set_up("d4", "e4 d5 e5 c3 f6 c6 f3"), set_up("a1 h1 a8 h8 d4 e4 d5", "e5 b2 g7", "O")):
        for limits in (Limits(depth=6, variety=True), engine.level_limits(1, False, True)):
            assert think(engine, position, limits) in rules.legal_moves(position)
