"""What the host knows of a game: games/NAME/description.py holds it as `DESCRIPTION`.

A description derives from the classes below for what its game offers. One that keeps the board-game contract
takes `BoardDescription`, which has them all. See docs/adding-a-board-game.md.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, Protocol

from ggm.common.errors import UserError

from .records import Replay
from .scenes import Appraisal, Ply

_GAMES_LOOKED_AT = 20
_BYTES_LOOKED_AT = 20_000


class PositionNotation(Protocol):
    def parse_position(self, text: str) -> bytes:
        """Raises ValueError with the reason."""

    def format_position(self, position: bytes) -> str: ...


class Saved(NamedTuple):
    """What the cartridge's `save` returned, and its VERSION at the time."""

    state: bytes
    version: int


class SeveralGamesError(UserError):
    pass


class Description:
    OFFERS = "description"  # Completes "tennmac has no ...".

    name: str  # As the command line spells it.
    cartridge: str
    notation: PositionNotation

    def read_position(self, text: str, place: str) -> bytes:
        """`place` says where a user wrote `text`."""
        try:
            return self.notation.parse_position(text)
        except ValueError as error:
            raise UserError(f"{place}: {error}") from None


class Replayable(Description):
    """Offers `ggm replay`."""

    OFFERS = "game records to read"

    def replay(self, data: bytes) -> Iterator[Replay]:
        """Each game of a file, numbered from 1. A faulty one has `error` set, and the rest are still read."""
        raise NotImplementedError

    def report(self, game: Replay) -> dict[str, object]:
        """The fields of a sound game's line."""
        return {"plies": game.plies, "position": self.notation.format_position(game.position)}

    def summary(self, game: Replay) -> str:
        """The same in words."""
        fields = self.report(game)
        return f"{fields['plies']} plies, {fields['position']}"

    def games(self, data: bytes) -> Iterator[Replay]:
        """As `replay`, but there is at least one, and another game's record is named as such."""
        game = None
        for game in self.replay(data):
            if game.error and game.number == 1 and not game.plies and (other := self._other_game(data)):
                game.error = other
            yield game
        if not game:
            raise UserError(self._other_game(data) or f"it has no {self.name} game")

    def choose(self, data: bytes, number: int | None = None) -> Replay:
        """The game with this number in a file; without one, its only game."""
        games = self.games(data)
        for chosen in games:
            if chosen.number == (number or 1):
                break
        else:
            raise UserError(f"it has only {chosen.number} game{'s' * (chosen.number > 1)}")
        if chosen.error:
            raise UserError(chosen.fault)
        others = [] if number else list(islice(games, _GAMES_LOOKED_AT))
        if any(not other.error for other in others):
            raise SeveralGamesError("there are several games in it: say which, by its number")
        if others:
            raise SeveralGamesError(
                f"{others[0].fault}; only game 1 is sound, and can be chosen by its number"
            )
        return chosen

    def _other_game(self, data: bytes) -> str | None:
        from .finder import descriptions  # Which imports this module.

        for other in descriptions(Replayable).values():
            with suppress(UserError):
                first = next(other.replay(data[:_BYTES_LOOKED_AT]), None) if other is not self else None
                if first and (first.plies > 1 or (not first.error and (first.plies or "fen" in first.tags))):
                    return f"it is a record of {other.name}, not of {self.name}"
        return None


class Exportable(Description):
    """Offers `ggm export`."""

    OFFERS = "game records"

    suffix: str  # Of an exported file.

    def export(self, saved: Saved) -> str:
        raise NotImplementedError

    def left_out(self, saved: Saved) -> str:
        """A warning if the export is not all that was played."""
        return ""


class Loadable(Replayable):
    """Offers `ggm load`. `replay` gives a bare position as a game of no moves."""

    OFFERS = "game records to load"

    def in_progress(self, saved: Saved) -> bool:
        """Whether a player would miss this game."""
        raise NotImplementedError

    def load(self, game: Replay, saved: Saved | None) -> bytes:
        """The state, in the cartridge's present VERSION, with `game` in it and the settings of `saved`."""
        raise NotImplementedError


class Reviewable(Replayable):
    """Offers `ggm review`."""

    OFFERS = "review"

    unit = "points"  # Of who stands better, in the plural.

    @property
    def sides(self) -> tuple[str, str]:
        raise NotImplementedError

    def plies(self, game: Replay) -> list[Ply]:
        """One for each of its moves."""
        raise NotImplementedError

    def review(self, game: Replay) -> Iterator[Appraisal | None]:
        """Appraises the plies in order, and yields None every few milliseconds in between."""
        raise NotImplementedError
