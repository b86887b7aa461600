"""Turns steps, with their registers and homes, into instructions."""

from ggm.common.errors import UserError

from . import instructions as op
from .homes import STACK, Homes
from .linking import Branch, Item, Label, linked
from .placing import with_cold_code_aside
from .registers import Allocation
from .selection import constant_in
from .steps import OPPOSITE, SHIFTS, Step

_END = -1  # The label of the function's end.
_STACK_WORDS = 127  # What one instruction can reserve.
_CALLERS = range(8, 12)  # These registers must be left as they were. `asm_thumb` saves r4-r7 itself.
_R4_TO_R7 = 0xF0


def encode(steps: list[Step], weights: list[float], allocation: Allocation, homes: Homes) -> list[int]:
    """The halfwords of an `asm_thumb` function's body, which gets a pointer to its arguments in r0."""
    return linked(with_cold_code_aside(_Encoder(weights, allocation, homes).function(steps)))


class _Encoder:
    def __init__(self, weights: list[float], allocation: Allocation, homes: Homes) -> None:
        self._weights = weights
        self._loads, self._registers, self._homes = allocation.loads, allocation.registers, homes
        self._code: list[Item] = []
        self._flagged: int | None = None  # The register whose value the flags N and Z describe.

    def function(self, steps: list[Step]) -> list[Item]:
        words = max([STACK - 1, *self._homes.of.values()]) + 1 - STACK
        if words > _STACK_WORDS:
            raise UserError(
                f"cannot recompile a function that needs {words} words of stack; {_STACK_WORDS} fit"
            )
        for register in _CALLERS:
            self._move(register - 4, register)
        self._code += [op.PUSH | _R4_TO_R7, op.RESERVE | words]
        for place, step in enumerate(steps):
            self._step(place, step)
            for variable, register in self._homes.stores[place].items():
                if variable != step.result:
                    self._store(variable, register)
        self._code += [Label(_END), op.RELEASE | words, op.POP | _R4_TO_R7]
        for register in _CALLERS:
            self._move(register, register - 4)
        return self._code

    def _compute(self, opcode: int, result: int, *fields: int) -> None:
        self._code.append(op.with_fields(opcode, result, *fields))
        self._flagged = result

    def _write_without_flags(self, register: int, instruction: int) -> None:
        self._code.append(instruction)
        if register == self._flagged:
            self._flagged = None

    def _move(self, register: int, source: int) -> None:
        if register != source:
            self._write_without_flags(register, op.with_any_registers(op.MOVE, register, source))

    def _set(self, register: int, constant: int) -> None:
        self._code += op.setting(register, constant)
        self._flagged = register

    def _load(self, register: int, variable: str) -> None:
        if (constant := constant_in(variable)) is not None:
            self._set(register, constant)
        elif (home := self._homes.of[variable]) < STACK:
            self._move(register, home)
        else:
            self._write_without_flags(register, op.with_byte(op.FROM_STACK, register, home - STACK))

    def _store(self, variable: str, register: int) -> None:
        if (home := self._homes.of[variable]) < STACK:
            self._move(home, register)
        else:
            self._code.append(op.with_byte(op.TO_STACK, register, home - STACK))

    def _operands(self, place: int, step: Step) -> list[int]:
        """Loads what is to be loaded, and returns the registers of the variables read. A few instructions
        can read a high register, so that a variable which is not wanted afterwards can stay there."""
        variables = step.variables_read
        loads, at_home = set(self._loads[place]), {}
        if len(set(variables)) == 2 and step.kind in ("+", "==", "!=", "<", ">=", ">", "<="):
            for variable in variables:
                is_wanted = variable != step.result and (2 * place + 1, variable) in self._registers
                if variable in loads and self._homes.of.get(variable, STACK) < STACK and not is_wanted:
                    at_home[variable] = self._homes.of[variable]
        for variable in sorted(loads - at_home.keys()):
            self._load(self._registers[2 * place, variable], variable)
        return [at_home.get(variable, self._registers[2 * place, variable]) for variable in variables]

    def _step(self, place: int, step: Step) -> None:
        operands = self._operands(place, step)
        if step.result:
            self._assign(place, step, operands)
        elif step.kind == "label":
            self._code.append(Label(step.label))
            self._flagged = None
        elif step.kind == "store":
            self._code.append(_access(step, op.STORES, operands[-1], operands))
        elif step.kind in OPPOSITE:
            self._code.append(
                Branch(self._test(step, operands), step.label, step.chance, self._weights[place])
            )
        elif step.kind == "jump":
            self._code.append(Branch(op.ALWAYS, step.label, weight=self._weights[place]))
        elif step.kind == "return":
            self._copy(0, step, operands)
            self._code.append(Branch(op.ALWAYS, _END))

    def _assign(self, place: int, step: Step, operands: list[int]) -> None:
        result = self._registers[2 * place + 1, step.result]
        home = self._homes.of[step.result] if step.result in self._homes.stores[place] else None
        is_held = (2 * place + 2, step.result) in self._registers and step.result not in self._loads[
            place + 1
        ]
        if home is not None and not is_held:
            if step.kind == "=" and operands:
                result = operands[0]
            elif step.kind == "+" and home in operands:
                result = home
        if step.kind == "=":
            self._copy(result, step, operands)
        elif step.kind == "arguments":
            self._move(result, 0)
        elif step.kind == "load":
            self._write_without_flags(result, _access(step, op.LOADS, result, operands))
        elif step.kind == "negate":
            self._compute(op.NEGATE, result, *operands)
        elif isinstance(step.operands[1], int):
            self._with_constant(step.kind, result, operands[0], step.operands[1])
        else:
            self._with_register(step.kind, result, *operands)
        if home is not None:
            self._store(step.result, result)

    def _copy(self, register: int, step: Step, operands: list[int]) -> None:
        if operands:
            self._move(register, operands[0])
        else:
            self._set(register, int(step.operands[0]))

    def _test(self, step: Step, operands: list[int]) -> int:
        """Returns the condition."""
        right = step.operands[1]
        if right == 0 and operands[0] == self._flagged and step.kind in op.BY_RESULT:
            return op.BY_RESULT[step.kind]
        if right == 0 and op.compares_with_zero(self._code[-2:], operands[0]):
            return op.CONDITIONS[step.kind]
        if isinstance(right, int):
            self._code.append(op.with_byte(op.COMPARE_BYTE, operands[0], right))
        elif max(operands) >= op.LOW_REGISTERS:
            self._code.append(op.with_any_registers(op.COMPARE_ANY, *operands))
        else:
            self._code.append(
                op.with_fields(op.TEST if step.kind in ("any", "none") else op.COMPARE, *operands)
            )
        self._flagged = operands[0] if right == 0 else None
        return op.CONDITIONS[step.kind]

    def _with_constant(self, kind: str, result: int, left: int, constant: int) -> None:
        if kind in SHIFTS:
            self._compute(op.SHIFT_BY_CONSTANT[kind], result, left, constant)
        elif kind == "&":
            self._write_without_flags(result, op.with_fields(op.LOW_BITS[constant], result, left))
        elif abs(constant) < 8:
            self._compute(op.ADD_SMALL if constant > 0 else op.SUBTRACT_SMALL, result, left, abs(constant))
        else:
            self._move(result, left)
            self._code.append(
                op.with_byte(op.ADD_BYTE if constant > 0 else op.SUBTRACT_BYTE, result, abs(constant))
            )
            self._flagged = result

    def _with_register(self, kind: str, result: int, left: int, right: int) -> None:
        if kind in ("+", "-") and max(left, right) < op.LOW_REGISTERS:
            self._compute(op.ADD if kind == "+" else op.SUBTRACT, result, left, right)
        elif kind in SHIFTS and result == right != left:  # No register is sure to be free.
            self._code.append(op.PUSH | 1 << left)
            self._compute(op.IN_PLACE[kind], left, right)
            self._move(result, left)
            self._write_without_flags(left, op.POP | 1 << left)
        else:
            if result == right:
                left, right = right, left
            self._move(result, left)
            if kind == "+":
                self._write_without_flags(result, op.with_any_registers(op.ADD_ANY, result, right))
            else:
                self._compute(op.IN_PLACE[kind], result, right)


def _access(step: Step, opcodes: dict[int, tuple[int, int]], value: int, operands: list[int]) -> int:
    with_constant, with_register = opcodes[step.size]
    if isinstance(offset := step.operands[1], int):
        return op.with_fields(with_constant, value, operands[0], offset // step.size)
    return op.with_fields(with_register, value, operands[0], operands[1])
