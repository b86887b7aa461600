"""The same keys give the same text on every board, read from that board's own bus."""

import pytest

from ggm.boards.reader import load_board
from ggm.common.errors import UserError
from support.displays import DISPLAY_BOARDS, board_file, wirings
from support.machine import Machine
from support.runtimes import hurried_machine

ALL = [1, 2, 3, 4, 5, 6, 7, 8]

# Keys, and what then stands on the display, as the manuals have it.
STEPS = {
    "borcheck": [
        ("1 0 1 5", "10_15  1", []),
        ("CE BEST", "  _    1", [3]),
        ("RANK", "△ △ △ △ ", ALL),
        ("BLACK-KING WHITE-MAN WHITE-KING", "▲ ▽ ▼ △ ", ALL),
        ("switch:mem", "        ", []),
        ("switch:on wait:0 CE", "▲ ▽ ▼ △ ", ALL),
    ],
    "odin": [
        ("E 6 ENTER", " 1_E6  1", []),
        ("switch:mem", "        ", []),
        ("switch:on wait:0 CE", " 1_E6  1", []),
    ],
}


@pytest.mark.parametrize("runtime", ["cpython", "rp2040"])
@pytest.mark.parametrize("board", wirings())
def test_the_manuals_keys_give_the_manuals_text(board, runtime):
    cartridge = load_board(board)["encore"] or "borcheck"
    with hurried_machine(cartridge, board=board, runtime=runtime) as machine:
        assert machine.scrolls == [f"{cartridge.upper()} AWAITS YOUR MOVE"]
        for keys, text, points in STEPS[cartridge]:
            frame = machine.keys(keys).hardware.display.reading()
            assert (keys, frame.text, frame.point_numbers) == (keys, text, points)


def transcript(board, cartridge, keys):
    events = Machine(cartridge, board=board).keys(keys).events
    return [{name: value for name, value in event.items() if name != "ms"} for event in events]


@pytest.mark.parametrize(
    ("cartridge", "keys"),
    [("borcheck", "BEST 1 1 1 5 ENTER RANK RANK ENTER cut"), ("odin", "E 6 ENTER PLAY RANK RANK RANK RANK")],
)
def test_a_whole_transcript_is_the_same_on_every_display(cartridge, keys):
    first, *others = (transcript(board, cartridge, keys) for board in DISPLAY_BOARDS)
    assert len(first) > 20 and all(other == first for other in others)


def test_a_keypad_in_another_order_on_other_pins_types_the_same(tmp_path):
    keys = f"rows = [28, 27, 26, 22]\ncolumns = [0, 1, 2, 3, 16]\norder = {[*range(7, 20), *range(7)]}"
    machine = Machine(
        "borcheck", board=load_board(board_file(tmp_path, f'extends = "led16"\n[keys]\n{keys}'))
    )
    machine.press(7)
    assert machine.hardware.contacts() == [(28, 0)]
    machine.release(7)
    assert machine.keys("1 0 1 5").text == "10_15  1"


def test_a_board_without_a_switch_is_always_on(tmp_path):
    board = load_board(board_file(tmp_path, 'extends = "led16"\nswitch = "none"'))
    assert Machine("borcheck", board=board).keys("1 0 switch:off").text == "10_    1"


def test_an_encore_starts_its_own_game_and_no_other():
    assert Machine(None, board="encore-odin").scrolls == ["ODIN AWAITS YOUR MOVE"]
    with pytest.raises(UserError, match="fixed to odin"):
        Machine("borcheck", board="encore-odin")
