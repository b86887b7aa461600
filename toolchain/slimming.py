"""Takes out of a module's text what MicroPython would keep in the heap and never use.

Each name costs its length and 9 bytes, and the 1,261st costs 7.5 KB, as MicroPython then doubles its table.
Lines stay where they are, and so do the names of functions and attributes. linking.py goes on from here.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from importlib.util import resolve_name

# Every MicroPython has these in ROM (the static strings of py/makeqstrdata.py).
_NAMES_IN_ROM = (
    *("value", "index", "count", "start", "stop", "step", "end", "key"),
    *("items", "values", "keys", "sep", "little", "lower", "upper", "reverse"),
)
_KEYWORD = re.compile(rb"""[(,](?:\s|#.*\n)*(\w+)\s*=(?!=)|["'](\w+)["']""")
_EMITTERS = ("micropython.viper", "micropython.native", "micropython.asm_thumb")
_ON_THE_HOST = "sys.implementation.name != 'micropython'"
_BINDS_OTHERWISE = (ast.Global, ast.Nonlocal, ast.ClassDef, ast.Import, ast.ImportFrom, ast.JoinedStr)

_Edit = tuple[int, int, int, str]  # Line, first and last column, new text.


def keywords(sources: Iterable[bytes]) -> frozenset[str]:
    """Every name by which these modules might pass an argument, and some more."""
    return frozenset(b"".join(found).decode() for source in sources for found in _KEYWORD.findall(source))


def slimmed(source: bytes, kept: frozenset[str], package: str = "") -> bytes:
    """With TYPE_CHECKING and AS_SOURCE false, and without abstract methods. A parameter gets a name that
    costs nothing, unless it is among those `kept` or has a default, so that what is passed by name still can
    be. `package` is the one that the module lies in."""
    try:
        module = ast.parse(source)
    except (SyntaxError, ValueError):
        return source  # mpy-cross says what is wrong.
    lines = [line + b"\n" for line in source.splitlines()]
    edits = [*_preamble(module), *_idle_imports(module), *_own_path(module, source)]
    edits += _far_imports(module, lines, package) if package else []
    functions = list(_functions(module.body))
    # The module has its functions' names in its table anyway. One from ROM takes a row there.
    spare = [*(each.name for each in functions if not _is_abstract(each)), *_NAMES_IN_ROM]
    for function in functions:
        edits += _left_out(function) if _is_abstract(function) else _parameters(function, kept, spare)
    for line, first, last, text in sorted(edits, reverse=True):
        lines[line - 1] = lines[line - 1][:first] + text.encode() + lines[line - 1][last:]
    return b"".join(lines)


def _replace(node: ast.stmt | ast.expr, text: str) -> _Edit:
    assert node.end_col_offset
    return node.lineno, node.col_offset, node.end_col_offset, text


def _preamble(module: ast.Module) -> Iterator[_Edit]:
    for statement in module.body:
        match statement:
            case ast.Assign([ast.Name("TYPE_CHECKING" | "AS_SOURCE" as flag)], ast.Constant()):
                yield _replace(statement, "pass")
                for node in ast.walk(module):
                    if isinstance(node, ast.Name) and node.id == flag and node.lineno > statement.lineno:
                        yield _replace(node, "False")
            case ast.ImportFrom("micropython", [ast.alias("const", None)]) if _const_is_folded(module):
                if statement.lineno == statement.end_lineno:
                    yield _replace(statement, "pass")


def _idle_imports(module: ast.Module) -> Iterator[_Edit]:
    """`micropython` where only decorators name it, and `sys` where it only asks what runs the module."""
    idle: set[ast.AST] = set()
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef):
            decorators = (each for each in node.decorator_list if ast.unparse(each) in _EMITTERS)
            idle.update(*map(ast.walk, decorators))
        elif isinstance(node, ast.If) and ast.unparse(node.test) == _ON_THE_HOST:
            idle.update(ast.walk(node.test))
            yield _replace(node.test, "False")
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name) and node not in idle}
    for statement in module.body:
        match statement:
            case ast.Import([ast.alias("micropython" | "sys" as name, None)]) if name not in used:
                yield _replace(statement, "pass")


def _far_imports(module: ast.Module, lines: list[bytes], package: str) -> Iterator[_Edit]:
    """`drivers.clock` would be a name of its own, whereas MicroPython has the module's whole name anyway."""
    for node in ast.walk(module):
        if isinstance(node, ast.ImportFrom) and node.level and "." in (node.module or ""):
            relative = "." * node.level + str(node.module)
            start = lines[node.lineno - 1].find(relative.encode(), node.col_offset)
            if start >= 0 and node.level <= len(package.split(".")):
                yield node.lineno, start, start + len(relative), resolve_name(relative, package)


def _own_path(module: ast.Module, source: bytes) -> Iterator[_Edit]:
    """A module that never reads `__file__` deletes it, where its docstring stood."""
    if len(module.body) > 1 and ast.get_docstring(module) and b"__file__" not in source:
        docstring = module.body[0]
        assert docstring.end_lineno
        for line in range(docstring.lineno, docstring.end_lineno + 1):
            yield line, 0, -1, "del __file__" if line == docstring.lineno else ""


def _const_is_folded(module: ast.Module) -> bool:
    """The compiler itself works out each `NAME = const(...)`. Any other use needs the function."""
    uses = 0
    for node in ast.walk(module):
        match node:
            case ast.Name("const"):
                uses += 1
            case ast.Assign([ast.Name()], ast.Call(ast.Name("const"))):
                uses -= 1
    return not uses


def _functions(body: list[ast.stmt]) -> Iterator[ast.FunctionDef]:
    for statement in body:
        if isinstance(statement, ast.FunctionDef):
            yield statement
        elif isinstance(statement, ast.ClassDef | ast.If):
            yield from _functions(statement.body)


def _is_abstract(function: ast.FunctionDef) -> bool:
    """A method that only says what a subclass must give. Calling it fails with or without it."""
    body = function.body[1:] if ast.get_docstring(function) else function.body
    is_method = bool(function.col_offset) and not function.decorator_list
    return is_method and list(map(ast.unparse, body)) == ["raise NotImplementedError"]


def _left_out(function: ast.FunctionDef) -> Iterator[_Edit]:
    assert function.end_lineno
    for line in range(function.lineno, function.end_lineno + 1):
        yield line, 0, -1, " " * function.col_offset + "pass" if line == function.lineno else ""


def _parameters(function: ast.FunctionDef, kept: frozenset[str], spare: list[str]) -> Iterator[_Edit]:
    """Renames all through the function, in inner scopes too, to a name that occurs nowhere in it."""
    inside = [node for statement in function.body for node in ast.walk(statement)]
    is_assembler = any("asm_" in ast.unparse(decorator) for decorator in function.decorator_list)
    if is_assembler or any(isinstance(node, _BINDS_OTHERWISE) for node in inside):
        return
    nodes = [*inside, *(node for node in ast.iter_child_nodes(function.args) if isinstance(node, ast.arg))]
    places = [(node.id, node) for node in nodes if isinstance(node, ast.Name)]
    named: list[tuple[str, ast.Name | ast.arg]] = [
        *places,
        *((node.arg, node) for node in nodes if isinstance(node, ast.arg)),
    ]
    bound_otherwise = {getattr(node, "name", None) for node in inside}
    taken = {name for name, _ in named} | bound_otherwise
    taken |= {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}
    free = (name for name in dict.fromkeys(spare) if name not in taken and not name.startswith("__"))
    required = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    unchanged = {"self", *_NAMES_IN_ROM} | bound_otherwise
    names = [each.arg for each in required if each.arg not in kept and each.arg not in unchanged]
    renamed = dict(zip(names, free, strict=False))
    for name, node in named:
        if name in renamed:
            yield node.lineno, node.col_offset, node.col_offset + len(name.encode()), renamed[name]
