"""Turns a viper function into steps. It takes integers, pointers, `if` and `while`, and no calls."""

import ast
from itertools import count
from typing import Any

from ggm.common.errors import UserError
from ggm.toolchain.inliner.modules import integer_value

from .steps import OPPOSITE, Step, Value, low_bits, signed

_SIZES = {"ptr8": 1, "ptr16": 2, "ptr32": 4, "int": 0, "uint": 0, "bool": 0}
_OPERATORS = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: ">>",
}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.GtE: ">=", ast.Gt: ">", ast.LtE: "<="}
# Guesses at how often a test holds.
_SELDOM, _EQUAL, _EVEN, _ANOTHER_TURN, _MOSTLY = 0.04, 0.35, 0.5, 0.8, 0.92


def lower(function: ast.FunctionDef) -> list[Step]:
    return _Lowering(function).steps


def _constant(node: ast.expr) -> int | None:
    value = node.value if isinstance(node, ast.Constant) else integer_value(node)
    return signed(value) if isinstance(value, int) else None


def _split_sum(node: ast.expr) -> tuple[ast.expr, int]:
    """A sum without its constants, and what they add up to."""
    if (constant := _constant(node)) is not None:
        return ast.Constant(0), constant
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        (left, first), (right, second) = _split_sum(node.left), _split_sum(node.right)
        return ast.BinOp(left, node.op, right), first + (second if isinstance(node.op, ast.Add) else -second)
    return node, 0


def _field(places: ast.expr, mask: ast.expr) -> tuple[int, int] | None:
    """The shifts to the left and to the right that do what `>> places & mask` does, if any do."""
    lowest, bits = _constant(places), low_bits(_constant(mask) or 0)
    if lowest is None or not bits or not 0 <= lowest <= 32 - bits:
        return None
    return 32 - bits - lowest, 32 - bits


class _Lowering:
    def __init__(self, function: ast.FunctionDef) -> None:
        self.steps: list[Step] = []
        self._name = function.name
        self._numbers = count(1)
        self._loops: list[tuple[int, int]] = []  # Where `continue` and `break` go.
        self._sizes: dict[str, int] = {}  # Of what each variable points to; 0 for an integer.
        self._unsigned: set[str] = set()
        arguments = self._add("arguments", self._temporary())
        for number, parameter in enumerate(function.args.args):
            kind = ast.unparse(parameter.annotation) if parameter.annotation else ""
            if kind not in _SIZES:
                raise self._refusal(parameter)
            self._sizes[parameter.arg] = _SIZES[kind]
            if kind == "uint":
                self._unsigned.add(parameter.arg)
            self._add("load", parameter.arg, arguments, 4 * number, size=4)
        self._block(function.body)
        self._add("return", "", 0)

    def _refusal(self, node: ast.AST) -> UserError:
        return UserError(f"cannot recompile {self._name}: {ast.unparse(node).splitlines()[0]}")

    def _add(self, kind: str, result: str, *operands: Value, **more: Any) -> str:
        self.steps.append(Step(kind, result, operands, **more))
        return result

    def _temporary(self) -> str:
        return f"%{next(self._numbers)}"

    def _mark(self, label: int) -> None:
        self._add("label", "", label=label)

    def _jump(self, label: int) -> None:
        self._add("jump", "", label=label)

    def _block(self, block: list[ast.stmt]) -> None:
        for statement in block:
            self._statement(statement)

    def _statement(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Assign([target], value):
                self._assign(target, value)
            case ast.Assign(targets, ast.Constant() as value):
                for target in targets:
                    self._assign(target, value)
            case ast.AugAssign(target, op, value):
                self._assign(target, ast.BinOp(target, op, value))
            case ast.Return(ast.expr() as value):
                self._add("return", "", self._value(value))
            case ast.Continue() | ast.Break():
                self._jump(self._loops[-1][isinstance(statement, ast.Break)])
            case ast.If(test, body, orelse):
                other, end = next(self._numbers), next(self._numbers)
                self._branch(test, False, other)
                self._block(body)
                self._jump(end)
                self._mark(other)
                self._block(orelse)
                self._mark(end)
            case ast.While():
                self._while(statement)
            case _:
                raise self._refusal(statement)

    def _while(self, loop: ast.While) -> None:
        """The test comes last, so that a turn takes one branch."""
        top, test, end = next(self._numbers), next(self._numbers), next(self._numbers)
        if not _constant(loop.test):
            self._jump(test)
        self._loops.append((test, end))
        self._mark(top)
        self._block(loop.body)
        self._mark(test)
        self._branch(loop.test, True, top, _ANOTHER_TURN)
        self._loops.pop()
        self._block(loop.orelse)
        self._mark(end)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Subscript):
            self._access("store", "", target, self._value(value))
        elif isinstance(target, ast.Name):
            self._into(target.id, value)
            self._sizes.setdefault(target.id, self._size(value))
            if self._is_unsigned(value):
                self._unsigned.add(target.id)
        else:
            raise self._refusal(target)

    def _size(self, node: ast.expr) -> int:
        match node:
            case ast.Name(name):
                return self._sizes.get(name, 0)
            case ast.Call(ast.Name(cast)):
                return _SIZES.get(cast, 0)
            case ast.IfExp(_, body, _):
                return self._size(body)
        return 0

    def _is_unsigned(self, node: ast.expr) -> bool:
        """As in viper, the result of an operator has the type of its left side."""
        match node:
            case ast.Name(name):
                return name in self._unsigned
            case ast.Call(ast.Name(cast)):
                return cast == "uint"
            case ast.BinOp(first) | ast.IfExp(_, first):
                return self._is_unsigned(first)
        return False

    def _access(self, kind: str, result: str, item: ast.Subscript, *stored: Value) -> str:
        size = self._size(item.value)
        if not size:
            raise self._refusal(item)
        index, constant = _split_sum(item.slice)
        base, offset = self._value(item.value), self._value(ast.BinOp(index, ast.Mult(), ast.Constant(size)))
        return self._add(kind, result, base, offset, *stored, size=size, displacement=constant * size)

    def _into(self, variable: str, node: ast.expr) -> None:
        value = self._value(node, variable)
        if value != variable:
            self._add("=", variable, value)

    def _value(self, node: ast.expr, result: str = "") -> Value:
        """What holds the node's value. If that takes a step, its last one writes to `result`."""
        if (constant := _constant(node)) is not None:
            return constant
        result = result or self._temporary()
        match node:
            case ast.Name(name) if name in self._sizes:
                return name
            case ast.Call(ast.Name(cast), [argument], []) if cast in _SIZES and cast != "bool":
                return self._value(argument, result)
            case ast.Subscript():
                return self._access("load", result, node)
            case ast.BinOp(ast.BinOp(word, ast.RShift(), places), ast.BitAnd(), mask) if field := _field(
                places, mask
            ):
                raised = self._add("<<", self._temporary(), self._value(word), field[0])
                return self._add(">>>", result, raised, field[1])
            case ast.BinOp(left, ast.RShift(), right) if self._is_unsigned(left):
                return self._add(">>>", result, self._value(left), self._value(right))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return self._add(_OPERATORS[type(op)], result, self._value(left), self._value(right))
            case ast.IfExp(test, body, orelse):
                return self._choose(result, test, body, orelse)
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return self._choose(result, node, ast.Constant(1), ast.Constant(0))
            case ast.BoolOp(op, [first, *others]):
                rest = ast.BoolOp(op, others) if others[1:] else others[0]
                if isinstance(op, ast.And):
                    return self._choose(result, first, rest, ast.Constant(0))
                return self._choose(
                    result, first, ast.Constant(1) if isinstance(first, ast.Compare) else first, rest
                )
        raise self._refusal(node)

    def _choose(self, result: str, test: ast.expr, if_true: ast.expr, if_false: ast.expr) -> Value:
        other, end = next(self._numbers), next(self._numbers)
        self._branch(test, False, other)
        self._into(result, if_true)
        self._jump(end)
        self._mark(other)
        self._into(result, if_false)
        self._mark(end)
        return result

    def _branch(self, test: ast.expr, wanted: bool, label: int, truth: float | None = None) -> None:
        """Goes to the label if the test's truth is as wanted. `truth` is the chance that it holds."""
        constant = _constant(test)
        match test:
            case _ if constant is not None:
                if bool(constant) == wanted:
                    self._jump(label)
                return
            case ast.UnaryOp(ast.Not(), operand):
                return self._branch(operand, not wanted, label, truth and 1 - truth)
            case ast.BoolOp(ast.Or(), [ast.Constant(False), hinted]):  # What `seldom` leaves.
                return self._branch(hinted, wanted, label, _SELDOM)
            case ast.BoolOp(ast.And(), [ast.Constant(True), hinted]):  # What `mostly` leaves.
                return self._branch(hinted, wanted, label, _MOSTLY)
            case ast.BoolOp(op, [*firsts, last] as terms):
                deciding, end = isinstance(op, ast.Or), next(self._numbers)
                if truth:
                    truth = 1 - (1 - truth) ** (1 / len(terms)) if deciding else truth ** (1 / len(terms))
                for first in firsts:
                    self._branch(first, deciding, label if deciding == wanted else end, truth)
                self._branch(last, wanted, label, truth)
                return self._mark(end)
            case ast.Compare(left, [comparison], [right]) if type(comparison) in _COMPARISONS:
                kind = _COMPARISONS[type(comparison)]
                if self._is_unsigned(left) and kind not in ("==", "!="):
                    raise self._refusal(test)
                truth = truth or {"==": _EQUAL, "!=": 1 - _EQUAL}.get(kind)
            case ast.Compare():
                raise self._refusal(test)
            case ast.BinOp(left, ast.BitAnd() | ast.BitXor() as bits, right):
                kind = "any" if isinstance(bits, ast.BitAnd) else "!="
            case _:
                kind, left, right = "!=", test, ast.Constant(0)
        truth = truth or _EVEN
        kind, chance = (kind, truth) if wanted else (OPPOSITE[kind], 1 - truth)
        self._add(kind, "", self._value(left), self._value(right), label=label, chance=chance)
