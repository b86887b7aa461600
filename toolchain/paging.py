"""Compiles apart each function that firmware/paging.py fetches on demand. Lines stay where they are."""

import ast
from binascii import crc32
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ggm.common.errors import UserError

PAGE_FILE = "/ggm/firmware/pages/%d.mpy"  # By key. firmware/archive.py looks for it there.

_AT_START = "paging.at_start"
_MARKS = {_AT_START, "paging.seldom"}
_SMALL_INTEGER = 0x3FFFFFFF


@dataclass(frozen=True)
class Split:
    resident: bytes
    pages: dict[int, bytes]  # By key: a module that leaves one function in `__page__`.


def is_wanted(source: bytes) -> bool:
    return b"@paging." in source


@cache
def split(path: str, source: bytes) -> Split:
    if not is_wanted(source):
        return Split(source, {})
    try:
        module = ast.parse(source)
    except (SyntaxError, ValueError):
        return Split(source, {})  # mpy-cross says what is wrong.
    home = path.strip("/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    lines = source.splitlines()
    resident, pages = list(lines), {}
    for owner, function in _marked(module):
        mark = function.decorator_list[0]
        if len(function.decorator_list) > 1 or any(isinstance(n, ast.Global) for n in ast.walk(function)):
            raise UserError(
                f"{path[1:]}, line {mark.lineno}: a paged function can have no other decorator, nor `global`"
            )
        key = crc32(f"{home} {owner} {function.name}".encode()) & _SMALL_INTEGER
        pages[key] = _page(lines, module, home, owner, function)
        if ast.unparse(mark) == _AT_START:
            stand_in = f"@paging.held({key})"
        else:
            stand_in = f"{function.name} = paging.stand_in({key})"
            for line in _lines_of(function):
                resident[line] = b""
        resident[mark.lineno - 1] = b" " * function.col_offset + stand_in.encode()
    return Split(b"\n".join(resident) + b"\n", pages)


def _marked(module: ast.Module) -> Iterator[tuple[str, ast.FunctionDef]]:
    """Each with the name of its class, if it has one."""
    for statement in module.body:
        owner, members = (
            (statement.name, statement.body) if isinstance(statement, ast.ClassDef) else ("", [statement])
        )
        for member in members:
            if isinstance(member, ast.FunctionDef) and _MARKS & {*map(ast.unparse, member.decorator_list)}:
                yield owner, member


def _lines_of(statement: ast.stmt) -> range:
    assert statement.end_lineno
    return range(statement.lineno - 1, statement.end_lineno)


def _page(lines: list[bytes], module: ast.Module, home: str, owner: str, function: ast.FunctionDef) -> bytes:
    page = [b""] * len(lines)
    for statement in [*_constants_for(function, module), function]:
        for line in _lines_of(statement):
            page[line] = lines[line]
    if owner:
        page[function.decorator_list[0].lineno - 1] = b"if True:"
        _spell_out_super(page, owner, function)
    borrow = f"globals().update(__import__({home!r}, None, None, ('page',)).__dict__)"
    page[0] = b"; ".join(filter(None, (borrow.encode(), page[0])))
    shadowed = f"del {function.name}; {borrow}" if _reads_own_name(function) else ""
    return b"\n".join([*page, f"__page__ = {function.name}\n{shadowed}\n".encode()])


def _reads_own_name(function: ast.FunctionDef) -> bool:
    """In a method that means a global or a builtin, which the page's definition would hide."""
    return any(isinstance(node, ast.Name) and node.id == function.name for node in ast.walk(function))


def _constants_for(function: ast.FunctionDef, module: ast.Module) -> Iterator[ast.stmt]:
    """What the build or the compiler writes out, since the module may not have it at run time."""
    needed = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    for statement in reversed(module.body):
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"))) | ast.Assign(
                [ast.Name("TYPE_CHECKING" | "AS_SOURCE" as name)]
            ) if name in needed:
                needed |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
                yield statement


def _spell_out_super(page: list[bytes], owner: str, function: ast.FunctionDef) -> None:
    calls = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: -call.col_offset):
        if ast.unparse(call) == "super()":
            line, spelt = page[call.lineno - 1], f"super({owner}, {function.args.args[0].arg})"
            page[call.lineno - 1] = line[: call.col_offset] + spelt.encode() + line[call.end_col_offset :]
