"""The board as look-up tables for the kernel. Bit n of a bitboard is square n + 1.

A step is coded as 4 x its bit number + its direction: 0 and 1 go up the board, as White's men do,
and 2 and 3 go down.
"""

from micropython import const

from . import rules

BIT_FINDER = const(0x077CB531)  # A de Bruijn number: times a single bit, its top five bits tell which.
BIT_NUMBER = bytearray(32)  # By those five bits.

STEP_TO = bytearray(128)  # By step: the neighbour's bit number, or 255 off the board.
JUMP_TO = bytearray(128)  # The same for the square behind the neighbour.

# A block is two squares in each of two rows. As a byte, each row is two bits for the mover's men and two
# for the opponent's. Three tables number the blocks that can occur: the 81 inner ones, and the 36
# at the mover's home and at the far end, where no man stands on its crowning row. Three more do the same
# with the board turned round.
_BLOCK_CODES = const(0xCC + 1)
INNER_BLOCKS = const(0)
HOME_BLOCKS = const(INNER_BLOCKS + _BLOCK_CODES)
FAR_BLOCKS = const(HOME_BLOCKS + _BLOCK_CODES)
TURNED = const(FAR_BLOCKS + _BLOCK_CODES)
BLOCKS = bytearray(2 * TURNED)


def _fill_steps() -> None:
    step = 0
    for number in range(32):
        BIT_NUMBER[((BIT_FINDER << number) >> 27) & 31] = number
        for direction in rules.DIRECTIONS[rules.BLACK_KING]:
            neighbour = direction[number + 1]
            STEP_TO[step] = (neighbour - 1) & 255
            JUMP_TO[step] = (direction[neighbour] - 1) & 255
            step += 1


def _fill_blocks() -> None:
    turned = [((row & 5) << 1) | ((row >> 1) & 5) for row in range(16)]
    any_row = [row for row in range(16) if not row & (row >> 2)]
    start = 0
    for near_rows, far_rows in ((any_row, any_row), ([0, 1, 2, 3], any_row), (any_row, [0, 4, 8, 12])):
        number = 0
        for near in near_rows:
            for far in far_rows:
                BLOCKS[start + (near | (far << 4))] = number
                BLOCKS[start + TURNED + (turned[far] | (turned[near] << 4))] = number
                number += 1
        start += _BLOCK_CODES


_fill_steps()
_fill_blocks()
