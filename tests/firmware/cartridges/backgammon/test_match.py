import pytest

from ggm.firmware.cartridges.backgammon import rules
from ggm.firmware.cartridges.backgammon.match import OVER, Match
from ggm.firmware.cartridges.backgammon.thinker import is_lost
from ggm.games.backgammon.plies import games_of
from ggm.tools.bench import Options
from ggm.tools.games.backgammon.bench import backgammon_dice
from support.backgammon import board, match_at


def test_the_dice_are_fair_and_loaded_ones_would_be_noticed():
    assert all(figure.met for figure in backgammon_dice.measure(Options(quick=True)))
    assert backgammon_dice.chi_squared([*range(36)] * 1000 + [0] * 300, 36) > 66.6


def test_a_long_session_forgets_its_oldest_games_and_keeps_the_score():
    match = Match()
    for _ in range(400):
        match.take_throw((6, 5))
        match.play(bytes([24, 6, 18, 5]))
        match.resign(1, 1)
        match.next_game()
    games = games_of(match)
    assert len(match.save()) < 3750 and match.score == [400, 0]
    assert games[0].start.score == [401 - len(games), 0] and games[-2].end.phase == OVER


def test_an_endless_game_starts_its_record_again_from_the_board():
    match = match_at("25 6x2", "25 6x2", cube=4, owner=1)
    for _ in range(3700):
        match.take_throw((6, 6))
        match.play(b"")
    (game,) = games_of(match)
    assert len(match.record) < 3610 and (game.end.board, game.end.side, game.end.cube) == (
        match.board,
        match.side,
        4,
    )


def test_a_save_of_this_version_stays_readable():
    match = Match()
    match.restore(
        bytes.fromhex("0300070100020002000004020103000100") + rules.START + b"\x85" + b"\xa4\0\3\0\1\0\1\2"
    )
    assert (match.level, match.length, match.score, match.cube, match.throw) == (3, 7, [3, 1], 2, (4, 2))
    assert match.throw_dice(None) == (1, 6)


def test_a_race_is_lost_only_when_no_dice_could_win_it():
    assert is_lost(board("1x5", "1"))
    assert not is_lost(board("1x4", "1"))  # A double.
    assert not is_lost(board("1x5", "4"))  # It could throw 2-1.
    assert not is_lost(board("6x15", "1"))  # It has a gammon to save.


@pytest.mark.parametrize(("place", "value"), [(0, 0), (0, 6), (2, 26), (5, 9), (10, 7), (12, 99), (20, 3)])
def test_nonsense_in_a_save_is_refused(place, value):
    saved = bytearray(Match().save())
    saved[place] = value
    with pytest.raises(ValueError):
        Match().restore(bytes(saved))
