"""Compiles a module's viper functions for the host, where they run seven times as fast as on MicroPython."""

import ast
import ctypes
import subprocess
from collections.abc import Callable
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from ggm.common.errors import UserError
from ggm.toolchain.inliner import Modules
from ggm.toolchain.inliner.joining import joined
from ggm.toolchain.inliner.modules import is_machine_code
from ggm.toolchain.tree import sources
from ggm.tools.match.outside import installed

_POINTERS = {"ptr8": "uint8_t", "ptr16": "uint16_t", "ptr32": "uint32_t"}
_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "/",
    ast.USub: "-",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.Invert: "~",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.And: "&&",
    ast.Or: "||",
    ast.Not: "!",
}
_FLAGS = ("-O2", "-fwrapv", "-fno-strict-aliasing", "-shared", "-fPIC")


class _Translator:
    """Every variable is a 64-bit integer, as in viper on unix MicroPython."""

    def __init__(self, function: ast.FunctionDef) -> None:
        self._function = function
        self._loops = count()
        self._types = {each.arg: ast.unparse(each.annotation or each) for each in function.args.args}
        assignments = [each for each in ast.walk(function) if isinstance(each, ast.Assign)]
        for assignment in sorted(assignments, key=lambda each: not isinstance(each.value, ast.Call)) * 2:
            if self._type(assignment.value) in _POINTERS:
                self._types[ast.unparse(assignment.targets[0])] = self._type(assignment.value)

    def text(self) -> str:
        parameters = [each.arg for each in self._function.args.args]
        names = {each.id for each in ast.walk(self._function) if isinstance(each, ast.Name)}
        return (
            f"int64_t {self._function.name}({', '.join(f'int64_t v_{name}' for name in parameters)}) {{\n"
            + "".join(f"int64_t v_{name} = 0;\n" for name in sorted(names - set(parameters)))
            + self._block(self._function.body, "")
            + "}\n"
        )

    def _type(self, node: ast.expr) -> str:
        return (
            ast.unparse(node.func) if isinstance(node, ast.Call) else self._types.get(ast.unparse(node), "")
        )

    def _place(self, node: ast.expr) -> str:
        if isinstance(node, ast.Subscript):
            pointer = f"({_POINTERS[self._type(node.value)]} *){self._value(node.value)}"
            return f"({pointer})[{self._value(node.slice)}]"
        return self._value(node)

    def _value(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value=int(number)):
                return f"{number:d}LL"
            case ast.Name(id=name):
                return f"v_{name}"
            case ast.Subscript():
                return f"(int64_t){self._place(node)}"
            case ast.Call(args=[cast]):
                return self._value(cast)
            case ast.UnaryOp(op=operator, operand=operand):
                return f"({_OPERATORS[type(operator)]}{self._value(operand)})"
            case ast.BinOp(left, operation, right) | ast.Compare(left, [operation], [right]):
                return f"({self._value(left)} {_OPERATORS[type(operation)]} {self._value(right)})"
            case ast.BoolOp(op=joint, values=values):
                return f"({_OPERATORS[type(joint)].join(map(self._value, values))})"
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return f"({self._value(test)} ? {self._value(body)} : {self._value(otherwise)})"
        raise UserError(f"cannot translate {ast.unparse(node)} to C")

    def _block(self, statements: list[ast.stmt], loop_end: str) -> str:
        return "".join(self._statement(each, loop_end) + "\n" for each in statements)

    def _loop(self, head: str, loop: ast.While | ast.For, outer_end: str) -> str:
        end = f"end{next(self._loops)}"
        return f"{head} {{{self._block(loop.body, end)}}} {self._block(loop.orelse, outer_end)} {end}:;"

    def _statement(self, node: ast.stmt, loop_end: str) -> str:
        match node:
            case ast.Assign(targets=[target], value=value):
                return f"{self._place(target)} = {self._value(value)};"
            case ast.AugAssign(target=target, op=operator, value=value):
                return f"{self._place(target)} {_OPERATORS[type(operator)]}= {self._value(value)};"
            case ast.If(test=test, body=body, orelse=otherwise):
                branches = self._block(body, loop_end), self._block(otherwise, loop_end)
                return f"if ({self._value(test)}) {{{branches[0]}}} else {{{branches[1]}}}"
            case ast.While(test=test):
                return self._loop(f"while ({self._value(test)})", node, loop_end)
            case ast.For(target=target, iter=ast.Call(args=[end])):
                index = self._value(target)
                return self._loop(
                    f"for ({index} = 0; {index} < {self._value(end)}; {index}++)", node, loop_end
                )
            case ast.Return(value=ast.expr() as value):
                return f"return {self._value(value)};"
            case ast.Break():
                return f"goto {loop_end};"
            case ast.Continue():
                return "continue;"
            case ast.Pass() | ast.Expr(value=ast.Constant()):
                return ""
        raise UserError(f"cannot translate {ast.unparse(node)} to C")


def _functions(module: ModuleType) -> list[ast.FunctionDef]:
    source = Modules(sources()).named(module.__name__)
    assert source
    functions = [each for each in source.tree.body if isinstance(each, ast.FunctionDef)]
    return [joined(source, each, viper=True) for each in functions if is_machine_code(each)]


def build(module: ModuleType, library: Path) -> list[str]:
    """Returns the names of the functions that the library has."""
    functions = _functions(module)
    text = "#include <stdint.h>\n" + "".join(_Translator(each).text() for each in functions)
    command = [installed("cc", "gcc"), *_FLAGS, "-o", str(library), "-x", "c", "-"]
    subprocess.run(command, input=text, text=True, check=True)
    return [each.name for each in functions]


def _word(argument: Any) -> Any:
    if isinstance(argument, int):
        return ctypes.c_int64(argument)
    return argument if isinstance(argument, bytes) else ctypes.byref(ctypes.c_char.from_buffer(argument))


def _callable(function: Any) -> Callable[..., int]:
    function.restype = ctypes.c_int64
    return lambda *arguments: function(*map(_word, arguments))


def load(library: Path, names: list[str]) -> dict[str, Callable[..., int]]:
    """Each takes integers and buffers, as the viper function of its name does."""
    loaded = ctypes.CDLL(str(library))
    return {name: _callable(loaded[name]) for name in names}
