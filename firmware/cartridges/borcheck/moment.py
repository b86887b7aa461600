"""What BORCHECK has to go on for a remark."""

from micropython import const

from . import rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...boardgame.seated import SeatedGame
    from ...boardgame.thinker import Thinker

_REPEATED_WITHIN = const(24)  # Plies.


class Moment:
    """The game just after the machine's move. Scores are the machine's."""

    number = 1
    level = 1
    score: int | None = None  # None if this move needed no search.
    swing = 0  # The score's rise since the machine's last search.
    from_book = False
    left_book = False  # Your move left the book.
    expected = False
    halted = False
    repeated = False  # The position has stood before.
    took = 0
    you_took = 0
    crowned = False
    you_crowned = False
    pieces = 24
    your_moves = 7  # How many you have now; 0 if you must capture.
    your_seconds = 10


def moment_after(game: "SeatedGame", thinker: "Thinker", last_score: int | None, was_in_book: bool) -> Moment:
    move, score, moment = game.moves(1)[0], thinker.score, Moment()
    moment.number, moment.level, moment.score = game.number, game.level, score
    if score is not None and last_score is not None:
        moment.swing = score - last_score
    moment.from_book, moment.expected = thinker.from_book, thinker.was_expected
    moment.left_book = was_in_book and not thinker.from_book and game.number < 6
    moment.repeated = game.earlier[-_REPEATED_WITHIN:].count(game.position) > 0
    moment.took, moment.crowned = _captures_and_crowning(move, game.earlier[-1], game.position)
    if len(game.earlier) > 1:
        yours = game.moves(2)[0]
        moment.you_took, moment.you_crowned = _captures_and_crowning(yours, *game.earlier[-2:])
    moment.pieces = len([piece for piece in game.position[:-1] if piece])
    moment.your_moves = 0 if not game.legal or rules.is_jump(game.legal[0]) else len(game.legal)
    return moment


def _captures_and_crowning(move: bytes, before: bytes, after: bytes) -> tuple[int, bool]:
    return len(move) - 1 if rules.is_jump(move) else 0, before[move[0] - 1] != after[move[-1] - 1]
