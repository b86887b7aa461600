"""The ARMv6-M instructions that the compiler uses. A Pico 2 runs them too."""

from collections.abc import Sequence

from .steps import signed

LOW_REGISTERS = 8  # Most instructions reach only these.

MOVE, ADD_ANY, COMPARE_ANY = 0x4600, 0x4400, 0x4500  # These reach all.
SET, INVERT, NEGATE = 0x2000, 0x43C0, 0x4240
TEST, COMPARE, COMPARE_BYTE = 0x4200, 0x4280, 0x2800
FROM_STACK, TO_STACK, RESERVE, RELEASE, PUSH, POP = 0x9800, 0x9000, 0xB080, 0xB000, 0xB400, 0xBC00
SHIFT_BY_CONSTANT = {"<<": 0x0000, ">>>": 0x0800, ">>": 0x1000}
ADD, ADD_SMALL, ADD_BYTE = 0x1800, 0x1C00, 0x3000
SUBTRACT, SUBTRACT_SMALL, SUBTRACT_BYTE = 0x1A00, 0x1E00, 0x3800
LOW_BITS = {0xFF: 0xB2C0, 0xFFFF: 0xB280}
IN_PLACE = {"&": 0x4000, "^": 0x4040, "<<": 0x4080, ">>>": 0x40C0, ">>": 0x4100, "|": 0x4300, "*": 0x4340}
# By size: with a constant offset, and with one in a register.
LOADS = {1: (0x7800, 0x5C00), 2: (0x8800, 0x5A00), 4: (0x6800, 0x5800)}
STORES = {1: (0x7000, 0x5400), 2: (0x8000, 0x5200), 4: (0x6000, 0x5000)}

CONDITIONS = {"==": 0, "none": 0, "!=": 1, "any": 1, ">=": 10, "<": 11, ">": 12, "<=": 13}
BY_RESULT = {"==": 0, "!=": 1, "<": 4, ">=": 5}  # Against 0, from the flags that computing a value has left.
ALWAYS = 14


def with_fields(opcode: int, *fields: int) -> int:
    """The fields are three bits apart, the lowest first."""
    return opcode | sum(field << 3 * place for place, field in enumerate(fields))


def with_byte(opcode: int, register: int, byte: int) -> int:
    return opcode | register << 8 | byte


def with_any_registers(opcode: int, first: int, second: int) -> int:
    return opcode | first & 7 | (first & 8) << 4 | second << 3


def compares_with_zero(latest: Sequence[object], register: int) -> bool:
    """Whether they load a byte there and subtract from it. That cannot overflow, so all flags are right."""
    match latest:
        case [int() as load, int() as subtraction]:
            is_byte = load & 0xF807 == LOADS[1][0] | register
            return is_byte and subtraction & 0xFF00 == with_byte(SUBTRACT_BYTE, register, 0)
    return False


def setting(register: int, constant: int) -> list[int]:
    """The instructions that put a constant into a low register."""
    constant = signed(constant)
    zeros = (constant & -constant).bit_length() - 1
    if 0 <= constant < 256:
        return [with_byte(SET, register, constant)]
    if constant < 0:
        return [*setting(register, ~constant), with_fields(INVERT, register, register)]
    if constant >> zeros < 256 or zeros >= 8:
        shift = with_fields(SHIFT_BY_CONSTANT["<<"], register, register, zeros)
        return [*setting(register, constant >> zeros), shift]
    rest = 255 if constant <= 510 else constant & 255
    return [*setting(register, constant - rest), with_byte(ADD_BYTE, register, rest)]
