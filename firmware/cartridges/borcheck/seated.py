"""What BORCHECK saves: a seated game, and BEST."""

from ...boardgame.seated import SeatedGame
from ...console import heap


class CheckersGame(SeatedGame):
    VERSION = 2

    def save_own(self) -> bytes:
        return bytes([self.best_only])

    def restore_own(self, saved: bytes) -> None:
        self.best_only = bool(saved[0])

    def restore_version(self, saved: bytes, version: int) -> None:
        if version > 1:
            self.restore(saved)
            return
        from ...boardgame import first_release

        heap.unload(first_release.__name__)
        self.best_only = first_release.restore(self, saved)[0]
