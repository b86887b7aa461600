"""Takes a game out of the machine's file store, and puts one in."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from ggm.common.errors import UserError
from ggm.firmware.console import catalogue
from ggm.firmware.console.storage import keeper
from ggm.firmware.console.storage.patches import PatchedFiles
from ggm.firmware.console.storage.savefile import SaveFile
from ggm.firmware.console.storage.settings import Settings
from ggm.firmware.drivers.files import Files

from .description import Description, Exportable, Loadable, Saved
from .records import Replay

_T = TypeVar("_T")


class GameInProgressError(UserError):
    pass


class NonsenseError(UserError):
    pass


class Export(NamedTuple):
    text: str
    warning: str | None  # To be shown with it.


def one_copy_damaged(names: str) -> str:
    return f"one of the two saved copies is damaged, so the last move may be missing: {names}"


def export_game(files: Files, game: Exportable) -> Export:
    save_file = _open(files, game)
    text, left_out = _with_saved(save_file, game, lambda saved: (game.export(saved), game.left_out(saved)))
    warnings = [one_copy_damaged(game.cartridge) if save_file.damaged else "", left_out]
    return Export(text, "; ".join(filter(None, warnings)) or None)


def load_game(files: Files, game: Loadable, chosen: Replay, replace: bool = False) -> None:
    """Also puts the cartridge into the slot. Its settings and the sound stay as they were."""
    save_file = _open(files, game)
    saved = None
    try:
        if save_file.payload:
            if _with_saved(save_file, game, game.in_progress) and not replace:
                raise GameInProgressError(f"a game of {game.cartridge} is in progress")
            saved = _with_saved(save_file, game, lambda saved: saved)
    except NonsenseError:
        if not replace:
            raise
    _save(save_file, game.load(chosen, saved))
    settings = Settings(files)
    settings.cartridge = game.cartridge
    settings.save()


def rewrite_game(files: Files, game: Description, change: Callable[[Saved], bytes]) -> None:
    save_file = _open(files, game)
    _save(save_file, _with_saved(save_file, game, change))


def _open(files: Files, game: Description) -> SaveFile:
    save_file = SaveFile(PatchedFiles(files), game.cartridge, catalogue.load(game.cartridge).VERSION)
    if save_file.newer:
        raise UserError(f"the saved game of {game.cartridge} is from a newer version; update ggm")
    return save_file


def _with_saved(save_file: SaveFile, game: Description, use: Callable[[Saved], _T]) -> _T:
    if not save_file.payload:
        reason = "damaged" if save_file.damaged else "not there: play a move first"
        raise UserError(f"the saved game of {game.cartridge} is {reason}")
    try:
        return use(Saved(keeper.unpack(save_file.payload)[0], save_file.version))
    except UserError:
        raise
    except Exception as error:  # A cartridge trusts the checksum, so nonsense fails in any way at all.
        problem = f"the saved game of {game.cartridge} is damaged: it has a good checksum but makes no sense"
        raise NonsenseError(problem) from error


def _save(save_file: SaveFile, state: bytes) -> None:
    muted = save_file.payload[0] & keeper.MUTED if save_file.payload else 0
    save_file.save(keeper.pack(state, flags=muted))
