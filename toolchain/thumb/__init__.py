"""Compiles chosen viper functions to Thumb code that is much smaller and faster than viper's own.

A module chooses them with a line such as `RECOMPILED = ("_search",)`. docs/development.md has the rules.
"""

import ast
import hashlib
from functools import cache
from pathlib import Path

from ggm.common.errors import UserError

from .addressing import with_plain_addresses
from .encoding import encode
from .flow import straightened
from .heat import weights_of
from .homes import homes
from .lowering import lower
from .registers import allocate
from .reuse import simplified
from .selection import selected

_HALFWORDS_A_LINE = 16


def is_wanted(source: bytes, architecture: str | None) -> bool:
    return (architecture or "").startswith("armv") and b"\nRECOMPILED = " in source


@cache
def version() -> str:
    """Changes with this package's source."""
    files = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def machine_code(function: ast.FunctionDef) -> list[int]:
    steps = straightened(simplified(straightened(lower(function))))
    steps = selected(straightened(simplified(with_plain_addresses(steps))))
    weights = weights_of(steps)
    allocation = allocate(steps, weights)
    return encode(steps, weights, allocation, homes(steps, weights, allocation))


def _replacement(function: ast.FunctionDef) -> str:
    """Assembler takes only four arguments, so a viper function hands them over in a buffer."""
    name, parameters = function.name, function.args.args
    returns = ast.unparse(function.returns) if function.returns else ""
    if returns not in ("int", "bool"):
        raise UserError(f"cannot recompile {name}: it must return int or bool")
    code = machine_code(function)
    rows = [code[start : start + _HALFWORDS_A_LINE] for start in range(0, len(code), _HALFWORDS_A_LINE)]
    return "\n".join(
        [
            f"{name}__arguments = bytearray({4 * len(parameters)})",
            "@micropython.asm_thumb",
            f"def {name}__code(r0):",
            *(f"    data(2, {', '.join(map(str, row))})" for row in rows),
            "@micropython.viper",
            f"def {name}({ast.unparse(function.args)}) -> {returns}:",
            f"    {name}__words = ptr32({name}__arguments)",
            *(f"    {name}__words[{number}] = int({each.arg})" for number, each in enumerate(parameters)),
            f"    return int({name}__code({name}__arguments)){' != 0' if returns == 'bool' else ''}\n",
        ]
    )


def recompiled(source: bytes) -> bytes:
    """The chosen functions move to the end, so that all other code keeps its line numbers."""
    lines = source.splitlines(keepends=True)
    body = ast.parse(source).body
    functions = {each.name: each for each in body if isinstance(each, ast.FunctionDef)}
    choice = next(
        each for each in body if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == "RECOMPILED"
    )
    lines[choice.lineno - 1] = b"\n"
    for name in ast.literal_eval(choice.value):
        if name not in functions or not functions[name].decorator_list:
            raise UserError(f"cannot recompile {name}: the module has no such viper function")
        function = functions[name]
        for line in range(function.decorator_list[0].lineno - 1, function.end_lineno or 0):
            lines[line] = b"\n"
        lines.append(b"\n" + _replacement(function).encode())
    return b"".join(lines)
