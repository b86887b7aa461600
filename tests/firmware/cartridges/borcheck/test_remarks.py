import random

from ggm.firmware.cartridges.borcheck.commentator import ON_WINNING, Commentator
from ggm.firmware.cartridges.borcheck.moment import Moment
from ggm.firmware.cartridges.borcheck.remarks import fitting
from ggm.firmware.console.font import GLYPHS
from ggm.firmware.console.random import Random

# Section VII of the 1981 manual has 60 entries. Four are fixed messages: the greeting, CONGRATULATIONS,
# ILLEGAL MOVE and I WIN IN.
REMARKS_IN_THE_MANUAL = 56


def moments():
    chance = random.Random(1)
    for _ in range(3000):
        moment = Moment()
        for flag in (
            "from_book",
            "left_book",
            "expected",
            "halted",
            "repeated",
            "crowned",
            "you_crowned",
        ):
            setattr(moment, flag, chance.random() < 0.15)
        moment.score, moment.swing = chance.randint(-400, 400), chance.randint(-150, 150)
        moment.took, moment.you_took, moment.your_moves = (chance.randrange(4) for _ in range(3))
        moment.pieces, moment.your_seconds = chance.randint(2, 24), chance.choice((1, 30, 300))
        yield moment


def test_b23_each_remark_is_reachable_and_can_be_shown():
    reached = {remark for moment in moments() for remark in fitting(moment) + ON_WINNING}
    assert len(reached) == REMARKS_IN_THE_MANUAL
    assert set("".join(reached)) <= set(GLYPHS)


def test_b23_remarks_fit_the_moment():
    for moment in moments():
        remarks = fitting(moment)
        assert "BOOK MOVE" not in remarks or moment.from_book
        assert "I EXPECTED THAT" not in remarks or moment.expected
        assert "NOW THE OUTCOME IS OBVIOUS" not in remarks or moment.score >= 300
        assert "I NEED HELP" not in remarks or moment.score < 0


def test_b23_no_remark_comes_twice_running():
    commentator = Commentator(Random(b"1"))

    book = Moment()
    book.from_book, book.number = True, 5

    assert [commentator.remark(fitting(book)), commentator.remark(fitting(book))] == ["BOOK MOVE", None]
