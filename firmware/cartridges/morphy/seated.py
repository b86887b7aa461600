"""What MORPHY saves: a seated game, BEST, and whether it has said END OF BOOK."""

from ...boardgame.seated import SeatedGame


class ChessGame(SeatedGame):
    def set_up(self, position: bytes) -> None:
        super().set_up(position)
        self.in_book = position == self.rules.START

    def save_own(self) -> bytes:
        return bytes([self.best_only, self.in_book])

    def restore_own(self, saved: bytes) -> None:
        self.best_only, self.in_book = bool(saved[0]), bool(saved[1])
