"""Kriegspiel. Its records are those of chess, with the umpire's calls as comments."""

from collections.abc import Iterator

from ggm.common.errors import UserError
from ggm.firmware.cartridges.kriegspiel.sitting import Sitting
from ggm.firmware.chess import notation
from ggm.games.chess import pgn
from ggm.games.description import Exportable, Replayable, Saved
from ggm.games.records import Replay, formats
from ggm.games.records.form import OUR_EVENT, SIDES, result_text

from .calls import played

_FORM = pgn.Pgn("kriegspiel", "wild16", "w16")


class Kriegspiel(Replayable, Exportable):
    name, cartridge, suffix = "kriegspiel", "kriegspiel", ".pgn"
    notation = notation

    def replay(self, data: bytes) -> Iterator[Replay]:
        return _FORM.replay(formats.text_of(data))

    def report(self, game: Replay) -> dict[str, object]:
        calls = [ply.calls.words() for ply in played(game)]
        return {"plies": game.plies, "position": pgn.last_fen(game), "calls": calls}

    def summary(self, game: Replay) -> str:
        calls = [
            f"{at} {', '.join(words)}"
            for at, ply in enumerate(played(game), 1)
            if (words := ply.calls.words())
        ]
        return f"{game.plies} plies, {pgn.last_fen(game)}; calls by ply: {'; '.join(calls) or 'none'}"

    def export(self, saved: Saved) -> str:
        sitting = Sitting()
        sitting.restore(saved.state, saved.version)
        if not sitting.people:
            raise UserError("no game of kriegspiel has been begun")
        if not sitting.outcome:
            raise UserError("the game of kriegspiel is not over, and its record would show the hidden men")
        # A Variant tag would make chess programs refuse a record that they can well show.
        tags = {"Event": OUR_EVENT, "Annotator": "KRIEGSPIEL's umpire"}
        for side, name in enumerate(SIDES):
            person = sitting.people == 2 or side == sitting.human
            tags[name] = "Player" if person else f"KRIEGSPIEL level {sitting.level}"
        tags["Result"] = result_text(sitting.outcome.winner, 1)
        record = pgn.record_of(sitting)
        return _FORM.write(record, tags, [", ".join(ply.calls.words()) for ply in played(record)])


DESCRIPTION = Kriegspiel()
