"""The crash log, and setting aside a game that keeps crashing. Imported only when needed."""

import io
import sys

from micropython import const

from .savefile import ANY_VERSION, SaveFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.files import Files
    from ..console import Console

LOG = "crash.log"
LOG_BYTES = const(3000)
# After so many crashes in a row.
_SET_GAME_ASIDE = const(3)
_OPEN_CHOOSER = const(5)


def describe(error: Exception) -> str:
    if hasattr(sys, "print_exception"):
        text = io.StringIO()
        sys.print_exception(error, text)
        return text.getvalue()
    import traceback

    return "".join(traceback.format_exception(error))


def log(files: "Files", report: str) -> None:
    """Adds to the log and keeps its end."""
    try:
        files.write(LOG, ((files.read(LOG) or b"") + report.encode() + b"\n")[-LOG_BYTES:])
    except OSError:
        return  # A full flash must not stop the restart.


def after_restart(console: "Console", crashes: int, hung: bool) -> None:
    if hung:
        log(console.parts.files, "Restarted by the watchdog after a hang, or out of memory.\n")
    console.notices.append("ERROR - RESTARTED")
    if crashes == _SET_GAME_ASIDE and set_aside(console):
        console.notices.append("SAVED GAME SET ASIDE")
    console.force_chooser = crashes >= _OPEN_CHOOSER


def set_aside(console: "Console") -> bool:
    """Renames the saved game to NAME.crashed. False if there is none."""
    from .patches import PatchedFiles  # Not at the top: logging a crash may find the heap full.

    save_file = SaveFile(PatchedFiles(console.parts.files), console.settings.cartridge, ANY_VERSION)
    if save_file.payload is None:
        return False
    try:
        save_file.discard(keep_as=".crashed")
    except OSError:
        return False
    return True
