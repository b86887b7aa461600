"""History against the list that it stands in for."""

import random

import pytest

from ggm.firmware.boardgame.history import History, in_turn


def filled(length):
    """From few values, so that positions come back, and some follow themselves."""
    chance, history, positions = random.Random(length), History(), []
    for _ in range(length):
        positions.append(
            bytes(chance.choices((0, 255), k=2)) + bytes(124) + bytes(chance.choices((0, 1), k=2))
        )
        history.append(positions[-1])
    return history, positions


@pytest.mark.parametrize("length", [0, 1, 2, 40])
def test_it_is_read_like_a_list(length):
    history, positions = filled(length)
    assert len(history) == length and list(history) == positions
    assert [history[-back] for back in range(1, length + 1)] == positions[::-1]
    assert [bytes(past) for past in in_turn(history)] == list(in_turn(positions)) == positions
    assert list(map(history.count, positions)) == list(map(positions.count, positions))
    with pytest.raises(IndexError):
        history[-length - 1]


@pytest.mark.parametrize(
    "part", [slice(None), slice(0), slice(-1), slice(-7, None), slice(-99, 5), slice(9, 3)]
)
def test_a_slice_is_a_history_of_its_own(part):
    history, positions = filled(20)
    sliced, other = history[part], bytes(range(128))
    sliced.append(other)
    assert list(sliced) == [*positions[part], other] and list(history) == positions
