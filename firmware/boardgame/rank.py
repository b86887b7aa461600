"""The RANK view: one row of the board, and setting up a position in it."""

from micropython import const

from .. import paging
from ..console.screen import right
from ..drivers.clock import ticks_diff
from . import refusals
from .views import DASHES, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .cartridge import BoardGame

_ROWS = const(8)
_PEEK_MS = const(150)


class RankStyle:
    """How a game's board lies on the display. `symbols[n]` and the key in `keys` with value n stand for
    the piece n; 0 is an empty square."""

    symbols: str
    keys: dict[str, int]
    arrow: str
    points = 0
    number_at_right = False

    def squares(self, row: int) -> list[tuple[int, int]]:
        """A row's squares from the left: each one's cell, and its index in a position."""
        raise NotImplementedError

    def piece(self, key: str, side: int) -> int:
        """What one of `keys` places, while the dash shows `side`."""
        return self.keys[key]

    def finish(self, draft: bytes) -> bytes:
        """The position that an edited draft stands for."""
        return draft


class RankView(View):
    KEY = "RANK"
    CANCEL = "RESTORE"

    def __init__(self, cartridge: "BoardGame") -> None:
        super().__init__(cartridge)
        self._style = cartridge.RANK_STYLE
        self.draft = bytearray(cartridge.game.position)
        self.edited = False
        self.row = _ROWS - 1
        self.cursor = 0
        self._dash = self._number = False
        self._drawn_at = 0

    def key_down(self, key: str) -> bool:
        if key == "RANK":
            self.row, self.cursor = (self.row + 1) % _ROWS, 0
            self._dash, self._number = False, True
        elif key == "ENTER" and self.edited:
            self._submit()
        elif key == "ENTER" or key == self.CANCEL:
            self.cartridge.view = None
        elif self.cartridge.may_set_up:
            return self._edit(key)
        else:
            return self.cartridge.refuse(
                refusals.THINKING if self.cartridge.thinking else refusals.MOVE_ON_SHOW
            )
        return True

    def key_up(self, key: str) -> None:
        if key == "RANK":
            self._number = False

    def outdated(self) -> bool:
        cartridge = self.cartridge
        return cartridge.thinking and ticks_diff(cartridge.console.clock.ms(), self._drawn_at) >= _PEEK_MS

    def draw(self) -> None:
        cartridge, style = self.cartridge, self._style
        self._drawn_at = cartridge.console.clock.ms()
        if self._number:
            number = str(self.row + 1)
            cartridge.screen.show(right(number) if style.number_at_right else number)
            return
        engine = cartridge.thinker.engine
        position = engine.peek() if cartridge.thinking and engine.running else self.draft
        cells = [" "] * 8
        squares = style.squares(self.row)
        for cell, index in squares:
            cells[cell] = style.symbols[position[index]]
        if self._dash:
            cells[squares[self.cursor][0]] = DASHES[self.draft[-1]]
        cartridge.screen.show("".join(cells), style.points)

    def save(self) -> bytes:
        return bytes([self.row, self.cursor, self._dash, self.edited]) + self.draft

    def restore(self, saved: bytes) -> None:
        self.row, self.cursor, self._dash, self.edited = saved[0], saved[1], bool(saved[2]), bool(saved[3])
        self.draft = bytearray(saved[4:])

    @paging.seldom
    def _edit(self, key: str) -> bool:
        style, draft = self._style, self.draft
        squares = style.squares(self.row)
        if key == "CE":
            for _, index in squares:
                draft[index] = 0
        elif key == "B/W":
            draft[-1] ^= 1
        elif key in style.keys:
            draft[squares[self.cursor][1]] = style.piece(key, draft[-1])
        elif key != style.arrow:
            return False
        if key not in ("CE", "B/W"):
            self.cursor = (self.cursor + 1) % len(squares)
        self._dash = key in (style.arrow, "B/W")
        self.edited = self.edited or key != style.arrow
        return True

    @paging.seldom
    def _submit(self) -> None:
        cartridge, position = self.cartridge, self._style.finish(bytes(self.draft))
        fault = cartridge.game.rules.fault(position)
        if fault:
            cartridge.refuse_aloud(fault)
            return
        cartridge.view = None
        cartridge.set_up(position)
