from itertools import islice

import pytest

from ggm.firmware.cartridges.backgammon import cube, inputs, net, rules
from ggm.firmware.cartridges.backgammon.entry import MoveEntry
from ggm.games.backgammon import notation
from ggm.tools.games.backgammon import gnubg
from ggm.tools.games.backgammon.bench.backgammon_moves import cases
from ggm.tools.games.backgammon.engine import Engine
from support.backgammon import board, finish, new_engine


@pytest.fixture(scope="module")
def engine():
    return new_engine()


def stakes(engine, value=1, access=cube.NOBODY, away=(0, 0)):
    return cube.Stakes(engine.net.tables, value, access, away)


def best(engine, position, throw, level=4, **terms):
    engine.find_move(position, throw, stakes(engine, **terms), level)
    return notation.format_move(position, finish(engine).move)


def cube_action(engine, position, access=cube.BOTH, **terms):
    engine.weigh_cube(position, stakes(engine, access=access, **terms), 5)
    return finish(engine).doubling.doubles, engine.doubling.is_taken


def typed_boards(entry):
    """All that some keys lead to."""
    if entry.complete:
        return {entry.board}
    steps, found = entry.steps, set()
    for die in set(entry.dice_left):
        for point in range(1, 26):
            entry.set_steps(steps)
            if not entry.objection(point, die):
                entry.set_steps(steps + bytes([point, die]))
                found |= typed_boards(entry)
    return found


def test_the_rules_the_kernel_and_the_keys_allow_gnubgs_moves_and_no_others(engine):
    for position, throw in cases(600):
        truth = gnubg.boards_after(position, throw)
        assert {
            rules.play(position, move)
            for move in rules.legal_moves(position, rules.dice_due(position, throw))
        } == truth
        engine.kernel.load(position, (0,) * 4, 0, 1)
        engine.kernel.begin(max(throw), min(throw))
        assert set(engine.kernel.boards()) == truth
        if len(truth) < 25:
            assert typed_boards(MoveEntry(position, throw)) == truth


@pytest.mark.parametrize(
    ("throw", "move"),
    [
        ((3, 1), "8/5 6/5"),
        ((4, 2), "8/4 6/4"),
        ((6, 1), "13/7 8/7"),
        ((5, 3), "8/3 6/3"),
        ((6, 5), "24/18 18/13"),
    ],
)
def test_it_plays_the_openings_of_the_books(engine, throw, move):
    assert best(engine, rules.START, throw, 5) == move


def test_its_chances_are_near_gnubgs(engine):
    errors = []
    for position, _ in islice(cases(400), 0, None, 2):
        engine.net.judge(bytearray(rules.turned(position)))
        theirs = gnubg.nets().probabilities(gnubg.to_lists(position), 0)[0]
        errors.append(abs(1 - engine.net.chances[0] / net.CERTAIN - theirs))
    assert sum(errors) / len(errors) < 0.02


def test_a_board_is_judged_alike_whatever_came_before(engine):
    for position, _ in cases(60):
        engine.net.judge(bytearray(position))
    fresh = net.Net()
    fresh.judge(bytearray(position))
    assert fresh.chances == engine.net.chances and 4 * inputs.INPUT_WORDS == net.FIRST_ROWS


# Counted by hand over the 36 throws, with the other side sure to be off at its next turn.
@pytest.mark.parametrize(
    ("points", "ways"), [("6", 27), ("5 2", 19), ("4 3", 17), ("6x2", 4), ("2x2", 26), ("1x4", 6)]
)
def test_the_last_throw_is_exact(engine, points, ways):
    engine.net.judge(bytearray(board("1", points)))
    assert engine.net.chances[0] == pytest.approx((36 - ways) * net.CERTAIN / 36, abs=1)


@pytest.mark.parametrize("level", [1, 5])
@pytest.mark.parametrize("other", ["1", "13x15"])
def test_it_takes_checkers_off_though_the_race_is_decided(engine, level, other):
    assert best(engine, board("6x3 5x3 4x3 2x2 1", other), (2, 1), level).count("off") == 2


def test_it_saves_the_gammon(engine):
    assert best(engine, board("8 6x7 5x6 1", "1x2"), (2, 1), 5) == "8/6 1/off"


@pytest.mark.parametrize(
    ("own", "other", "action"),
    [
        ("4 3", "1", (False, True)),  # 17 throws of 36 win.
        ("5 2", "1", (True, True)),  # 19.
        ("5", "1", (True, False)),  # 31.
        ("1x4", "1x4", (True, False)),  # Two throws each: 86%.
        ("1x8", "1x8", (True, True)),  # Four each: 74%.
    ],
)
def test_the_cube_in_money_play(engine, own, other, action):
    assert cube_action(engine, board(own, other)) == action


def test_the_cube_follows_the_score(engine):
    assert cube_action(engine, rules.START) == (False, True)
    assert cube_action(engine, rules.START, away=(4, 1))[0]  # The trailer, after the Crawford game.
    assert not cube_action(engine, board("1", "6x15"), away=(1, 4))[0]
    assert cube_action(engine, board("5 2", "1"), access=cube.OTHER) == (False, True)
    # A drop would lose the match, and in money play this is one.
    assert cube_action(engine, board("5", "1"), access=cube.OWN, value=2, away=(2, 9))[1]


# Janowski's take points, with a live cube: (L - 0.5) / (W + L + 0.5), for wins of W points and losses of L.
@pytest.mark.parametrize(("percent", "gammons"), [(80, 0), (100 * 2.5 / 3.5, 0.5)])
def test_a_double_is_worth_a_point_at_the_published_take_point(engine, percent, gammons):
    win = round(percent * net.CERTAIN / 100)
    chances = (win, round(win * gammons), 0, round((net.CERTAIN - win) * gammons), 0)
    money = stakes(engine, access=cube.BOTH)
    assert money.taken(chances, 100) == pytest.approx(money.worth(1), rel=0.005)


def test_a_move_is_the_same_after_a_cube_action_that_was_cut_short(engine):
    def chances():
        engine.find_move(rules.START, (3, 1), stakes(engine), 4)
        return list(finish(engine).chances)

    before = chances()
    engine.weigh_cube(board("1x8", "1x8"), stakes(engine, access=cube.BOTH), 5)
    while not engine.net._for_cube:
        engine.step()
    assert chances() == before


def test_gammons_count_for_nothing_in_the_last_game(engine):
    assert stakes(engine, away=(1, 1)).prices() == (0, 0, 0, 0)
    assert stakes(engine).prices() == (1024,) * 4


# From the rolled-out table of Kazaross and Rockwell.
@pytest.mark.parametrize(
    ("away", "percent"), [((1, 2), 67.7), ((1, 3), 75.1), ((2, 3), 59.9), ((3, 5), 64.8), ((4, 7), 69.6)]
)
def test_the_match_equities_are_near_the_published_ones(engine, away, percent):
    assert 100 * engine.net.tables[cube.equity_at(*away, False)] / cube.MATCH_WON == pytest.approx(
        percent, abs=0.5
    )


def test_each_lower_level_slips_more(engine):
    positions = list(islice(cases(100), 0, None, 2))

    def total(level):
        boards = [
            rules.play(at, notation.parse_move(at, throw, best(engine, at, throw, level)))
            for at, throw in positions
        ]
        return sum(gnubg.equity_after(after, 0) for after in boards)

    assert total(1) < total(2) < total(3) < total(4)


@pytest.mark.parametrize("runtime", ["micropython", "rp2040"])
def test_every_runtime_gives_the_same_answers(runtime):
    with Engine("cpython") as ours, Engine(runtime) as theirs:
        odd = [(board("25x15", "25x15"), (2, 1)), (board("6 4 3", "5x2 1"), (2, 1))]
        for level, (position, throw) in [(5, odd[1]), *((4, case) for case in [*odd, *cases(10)])]:
            answers = [each.find_move(position, throw, level, (2, cube.OWN, 5, 3)) for each in (ours, theirs)]
            cubes = [each.weigh_cube(position, 4, (1, cube.BOTH, 5, 3)) for each in (ours, theirs)]
            assert len({repr((each.move, each.chances, each.judged)) for each in answers}) == 1
            assert len({(each.doubles, each.is_taken) for each in cubes}) == 1
