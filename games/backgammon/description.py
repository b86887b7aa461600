"""What the host knows of backgammon."""

from collections.abc import Iterator

from ggm.firmware.cartridges.backgammon.match import OVER, Match
from ggm.games import scenes
from ggm.games.description import Exportable, Loadable, Reviewable, Saved
from ggm.games.records import Replay
from ggm.games.records.formats import text_of

from . import notation, plies, records, review


def match_of(saved: Saved | None) -> Match:
    match = Match()
    if saved:
        match.restore(saved.state)
    return match


def move_list(game: plies.Played) -> list[scenes.Ply]:
    """Numbered as the lines of a match file."""
    set_up = len(game.start.last_entry) > notation.BOARD_BYTES
    first = (2 - game.start.side if set_up else game.plies[0].side) if game.plies else 0
    return [scenes.Ply((first + at) // 2 + 1, ply.side, ply.text()) for at, ply in enumerate(game.plies)]


class Backgammon(Exportable, Loadable, Reviewable):
    name = cartridge = "backgammon"
    notation = notation
    suffix = ".mat"

    @property
    def sides(self) -> tuple[str, str]:
        return "White", "Black"

    def replay(self, data: bytes) -> Iterator[Replay]:
        return records.read(text_of(data))

    def export(self, saved: Saved) -> str:
        return records.write(match_of(saved))

    def left_out(self, saved: Saved) -> str:
        score = plies.games_of(match_of(saved))[0].start.score
        if not any(score):
            return ""
        return f"the record begins at {score[0]}-{score[1]}; the machine keeps no earlier games"

    def in_progress(self, saved: Saved) -> bool:
        return match_of(saved).begun

    def load(self, game: Replay, saved: Saved | None) -> bytes:
        """A record brings its own match and score. A position is a game of money play."""
        settings = match_of(saved)
        match = _match_in(game)
        match.level, match.typed_dice = settings.level, settings.typed_dice
        return match.save()

    def plies(self, game: Replay) -> list[scenes.Ply]:
        return move_list(plies.last_game(_match_in(game)))

    def review(self, game: Replay) -> Iterator[scenes.Appraisal | None]:
        return review.review(plies.last_game(_match_in(game)))

    def cut_short(self, saved: Saved, count: int) -> bytes:
        """The state with only so many plies of its last game. A throw that came next lies ready."""
        match = match_of(saved)
        game = plies.last_game(match)
        earlier = plies.snapshot(game.after(count))
        earlier.record = match.record[: match.game_start] + earlier.record
        if count < len(game.plies) and game.plies[count].is_move and earlier.phase != OVER:
            earlier.take_throw(game.plies[count].throw)
        return earlier.save()


def _match_in(game: Replay) -> Match:
    if isinstance(game, records.MatchReplay):
        return plies.snapshot(game.match)
    match = Match()
    records.set_up(match, game.position)
    return match


DESCRIPTION = Backgammon()
