"""What takes over the display and the keys for a while: PIPS, BOARD, LEVEL, and an offer to be confirmed."""

from micropython import const

from ...console.screen import left, right
from . import rules
from .announcer import GLIMPSE_MS, score_text
from .engine import LEVELS
from .match import MACHINE, YOU
from .net import LONGEST_MATCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .cartridge import Backgammon

# The pages of LEVEL, which are also the places of its settings in `state`.
LEVEL = const(0)
LENGTH = const(1)
CUBE = const(2)
DICE = const(3)
SURE = const(4)

_NO_DIGIT = const(255)


class View:
    """All of a view is in `state`, for MEM. CE closes any view, and changes nothing."""

    def __init__(self, cartridge: "Backgammon", state: bytes) -> None:
        self.cartridge = cartridge
        self.state = bytearray(state)

    def key_down(self, key: str) -> bool:
        """False if the key means nothing here."""
        raise NotImplementedError

    def text(self) -> str:
        raise NotImplementedError


class PipsView(View):
    """The pips, the score and the cube in turn. Another key closes it and does its own work."""

    TITLES = ("PIPS", "SCORE", "CUBE")

    @staticmethod
    def open(cartridge: "Backgammon") -> View:
        view = PipsView(cartridge, b"\2")
        view.key_down("PIPS")
        return view

    def key_down(self, key: str) -> bool:
        if key == "PIPS":
            self.state[0] = (self.state[0] + 1) % 3
            self.cartridge.screen.flash(self.TITLES[self.state[0]], GLIMPSE_MS)
            return True
        self.cartridge.view = None
        return key == "ENTER" or self.cartridge.play_key(key)

    def text(self) -> str:
        match = self.cartridge.match
        if self.state[0] == 0:
            return "%d-%d" % (rules.pips(match.your_board), rules.pips(rules.turned(match.your_board)))
        if self.state[0] == 1:
            return score_text(match)
        if match.crawford or not match.with_cube:
            return "CRAWFORD" if match.crawford else "NO CUBE"
        return "%d %s" % (match.cube, ("YOURS", "MINE", "MIDDLE")[match.owner])


class BoardView(View):
    """Shows a point at a time, and sets up. The state is your board, then the three numbers below.

    Point 25 is your bar, and point 0 the machine's.
    """

    POINT, SIDE, DIGIT = 52, 53, 54

    @staticmethod
    def open(cartridge: "Backgammon") -> View:
        match = cartridge.match
        view = BoardView(cartridge, match.your_board + bytes((0, match.side, _NO_DIGIT)))
        view.key_down("BOARD")
        return view

    @property
    def board(self) -> bytes:
        return bytes(self.state[:52])

    @property
    def edited(self) -> bool:
        match = self.cartridge.match
        return self.board != match.your_board or self.state[self.SIDE] != match.side

    def key_down(self, key: str) -> bool:
        state = self.state
        first, state[self.DIGIT] = state[self.DIGIT], _NO_DIGIT
        if key.isdigit():
            point = int(key) if first == _NO_DIGIT else 10 * first + int(key)
            if point > rules.BAR:
                return self.cartridge.refuse("NO POINT")
            state[self.DIGIT if first == _NO_DIGIT and point < 3 else self.POINT] = point
        elif key == "BOARD":
            for _ in range(26):
                state[self.POINT] = (state[self.POINT] - 1) % 26
                if self._count(YOU) or self._count(MACHINE):
                    break
        elif key in ("HINT", "RESTORE"):
            return self._add(YOU if key == "HINT" else MACHINE)
        elif key == "RESIGN":
            state[:52] = (b"\x0f" + bytes(25)) * 2
        elif key == "ROLL":
            state[self.SIDE] ^= 1
            self.cartridge.announcer.say("I ROLL" if state[self.SIDE] else "YOU ROLL")
        else:
            return key == "ENTER" and self._close()
        return True

    def text(self) -> str:
        point = self.state[self.POINT]
        if self.state[self.DIGIT] != _NO_DIGIT:
            return "%d_" % self.state[self.DIGIT]
        place = left("%d" % point if point else "BAR", 3)
        if self._count(YOU):
            return place + "YOU" + right("%d" % self._count(YOU), 2)
        return place + (" ME" + right("%d" % self._count(MACHINE), 2) if self._count(MACHINE) else "    -")

    def _index(self, side: int) -> int:
        """0 where the side can have no checker: on the other's bar."""
        point = self.state[self.POINT]
        return point if side == YOU else rules.FACING - point if point < rules.BAR else 0

    def _count(self, side: int) -> int:
        return self.state[self._index(side)] if self._index(side) else 0

    def _add(self, side: int) -> bool:
        """One of this side's comes out of its tray, or one of the other's goes back into theirs."""
        change = 1
        if self._count(1 - side):
            side, change = 1 - side, -1
        elif not self._index(side):
            return False
        elif not self.state[side * rules.OTHER]:
            return self.cartridge.refuse("ONLY 15")
        self.state[self._index(side)] += change
        self.state[side * rules.OTHER] -= change
        return True

    def _close(self) -> bool:
        if self.edited:
            if rules.fault(self.board):
                return self.cartridge.refuse(rules.fault(self.board))
            side = self.state[self.SIDE]
            self.cartridge.set_aside()
            self.cartridge.match.set_up(rules.turned(self.board) if side else self.board, side)
            self.cartridge.changed()
        self.cartridge.view = None
        return True


class LevelView(View):
    """The state is the four settings, then the three numbers below."""

    PAGE, TYPING, RESTARTS = 4, 5, 6

    @staticmethod
    def open(cartridge: "Backgammon") -> View:
        match = cartridge.match
        return LevelView(
            cartridge, bytes((match.level, match.length, match.with_cube, match.typed_dice, 0, 0, 0))
        )

    def key_down(self, key: str) -> bool:
        state, match = self.state, self.cartridge.match
        page = state[self.PAGE]
        if key == "ENTER":
            restarts = state[self.RESTARTS] or state[CUBE] != match.with_cube
            if restarts and match.begun and page != SURE:
                state[self.PAGE] = SURE
                return True
            match.level, match.typed_dice = state[LEVEL], bool(state[DICE])
            if restarts:
                self.cartridge.set_aside()
                match.begin(state[LENGTH], bool(state[CUBE]))
            self.cartridge.view = None
            self.cartridge.changed(bool(restarts))
        elif key == "LEVEL" and page != SURE:
            state[self.PAGE], state[self.TYPING] = (page + 1) % SURE, 0
        elif key.isdigit() and page == LENGTH:
            length = 10 * state[LENGTH] * state[self.TYPING] + int(key)
            if length > LONGEST_MATCH:
                state[self.TYPING] = 0
                return self.cartridge.refuse("UP TO 25")
            state[LENGTH], state[self.TYPING], state[self.RESTARTS] = length, 1 - state[self.TYPING], 1
        elif key.isdigit() and page != SURE and int(key) in (LEVELS if page == LEVEL else (0, 1)):
            state[page] = int(key)
        else:
            return False
        return True

    def text(self) -> str:
        level, length, with_cube, typed_dice, page = self.state[:5]
        return (
            "LEVEL %d" % level,
            "MATCH %d" % length if length else "MONEY",
            "CUBE ON" if with_cube else "CUBE OFF",
            "DICE YOU" if typed_dice else "DICE ME",
            "RESTART?",
        )[page]


class OfferView(View):
    """The state is 0 for a double, or how many times the cube you would resign."""

    def key_down(self, key: str) -> bool:
        cartridge, cubes = self.cartridge, self.state[0]
        if key == "ENTER":
            cartridge.view = None
            cartridge.offer(cubes)
        elif cubes and key in ("1", "2", "3"):
            if key != "1" and cartridge.match.your_board[rules.OFF]:
                return cartridge.refuse("NO GAMMON")
            self.state[0] = int(key)
        else:
            return False
        return True

    def text(self) -> str:
        return ("DOUBLE?", "RESIGN?", "GAMMON?", "BACKGAM?")[self.state[0]]
