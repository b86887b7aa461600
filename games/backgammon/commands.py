"""The buttons for the match as a whole. They are greyed while the machine thinks or a view is open."""

from ggm.firmware.cartridges.backgammon import rules
from ggm.firmware.cartridges.backgammon.cartridge import Backgammon
from ggm.firmware.cartridges.backgammon.match import DOUBLED, MONEY, TO_MOVE, TO_THROW, YOU, Match
from ggm.games.scenes import Menu, Move, button

_LEVELS = ("Beginner", "Casual", "Club player", "Strong", "Full strength")
_LENGTHS = (MONEY, 1, 3, 5, 7, 11, 25)
_RESIGNATIONS = ("a single game", "a gammon", "a backgammon")


def commands(cartridge: Backgammon) -> list[Move | Menu]:
    match = cartridge.match
    ready = not (cartridge.view or cartridge.busy)
    your_turn = ready and match.side == YOU and match.phase in (TO_THROW, TO_MOVE)
    levels = [
        button(f"{level} {name}", "LEVEL", str(level), "ENTER") for level, name in enumerate(_LEVELS, 1)
    ]
    dice = [
        button(label, *["LEVEL"] * 4, digit, "ENTER")
        for digit, label in (("0", "The machine throws"), ("1", "I throw real dice"))
    ]
    return [
        button("Hint", *["HINT"] * (your_turn or (ready and match.phase == DOUBLED))),
        button("Take back", *["RESTORE"] * (ready and bool(match.take_back_place() or cartridge.replaced))),
        Menu("Resign", "What do you offer to lose?", _resignations(match) if your_turn else ()),
        Menu("Level", f"The level is {match.level}. Which now?", levels if ready else ()),
        Menu("Dice", "Who throws the dice?", dice if ready else ()),
        button("Set up", *["BOARD"] * ready),
        Menu("New game", "What will you play?", _new_games(match) if ready else ()),
    ]


def _resignations(match: Match) -> list[Move]:
    kinds = _RESIGNATIONS[: 1 if match.your_board[rules.OFF] else 3]
    return [
        button(kind.capitalize(), "RESIGN", str(cubes), "ENTER", confirm=f"Resign {kind}?")
        for cubes, kind in enumerate(kinds, 1)
    ]


def _new_games(match: Match) -> list[Menu]:
    confirm = "Give up this game and the score?" if match.begun else ""

    def start(label: str, length: int, with_cube: str) -> Move:
        keys = ["LEVEL", "LEVEL", *str(length), "LEVEL", with_cube, "ENTER", *["ENTER"] * match.begun]
        return button(label, *keys, confirm=confirm)

    return [
        Menu(
            f"Match to {length}" if length else "Money play",
            "With the doubling cube?",
            [start("With the cube", length, "1"), start("Without it", length, "0")],
        )
        for length in _LENGTHS
    ]
