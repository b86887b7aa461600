import random

from ggm.firmware.cartridges.kriegspiel import journal
from ggm.firmware.cartridges.kriegspiel.sitting import Sitting
from ggm.firmware.cartridges.kriegspiel.umpire import Calls
from support.kriegspiel import sitting_after


def everything(sitting):
    minds = [sitting.player(side).save() for side in (0, 1)]
    return minds, sitting.calls.save(), sitting.moves(), sitting.position, sitting.number, sitting.outcome


def resumed(sitting):
    other = Sitting()
    other.restore(sitting.save())
    return other


def test_a_resume_after_any_try_knows_exactly_what_was_known():
    sitting, chance, lengths = sitting_after(""), random.Random(2), []
    while sitting.plies < 50:
        sitting.attempt(chance.choice(sitting.player(sitting.side).tries()))
        other = resumed(sitting)
        assert everything(other) == everything(sitting) and other.save() == sitting.save()
        lengths.append(sitting.journal_bytes)
    assert lengths.count(0) > 2 and journal.MOST_BYTES - 6 < max(lengths) <= journal.MOST_BYTES


def test_the_journal_keeps_promotions_and_calls():
    entries = journal.legal_move(b"\x31\x38\x02", Calls(2, 56, 1, 3)) + journal.refusal(b"\x37\x3f\x05")
    entries += journal.legal_move(b"\x37\x3f\x05", Calls())
    assert [(move, calls and calls.save()) for move, calls in journal.tries(entries)] == [
        (b"\x31\x38\x02", bytes((2, 56, 1, 3))),
        (b"\x37\x3f", None),
        (b"\x37\x3f\x05", bytes(4)),
    ]


def test_the_level_and_a_resignation_are_saved_beside_a_journal():
    sitting = resumed(sitting_after("e2e4 d7d5"))
    sitting.attempt(bytes((28, 35)))
    sitting.level = 3
    sitting = resumed(sitting)
    assert (sitting.level, sitting.plies, sitting.men_of(1)) == (3, 3, (8, 7))
    sitting.resign()
    assert resumed(sitting).outcome == sitting.outcome is not None


def test_count_waits_until_the_players_have_caught_up():
    sitting = resumed(sitting_after("e2e4 d7d5"))
    for move in ((28, 35), (48, 40)):
        sitting.attempt(bytes(move))
    assert resumed(sitting).men_of(0) == (7, 7)
