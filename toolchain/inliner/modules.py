"""What the names at the top of each module stand for: constants, parts, and other modules."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from ggm.common.errors import UserError

_INLINE_ONLY = re.compile(rb"(?m)^INLINE_ONLY = True\b")
_DECORATOR_MODULE = "ggm.firmware.inline"


class InlineError(UserError):
    def __init__(self, path: str, line: int, cause: str) -> None:
        super().__init__(f"{path.lstrip('/')}, line {line}: {cause}")


@dataclass(frozen=True)
class Part:
    """An `@inline` function, or an `@inline` class: a bundle of local variables."""

    module: "Module"
    definition: ast.FunctionDef | ast.ClassDef


Meaning: TypeAlias = "int | Part | Module | None"


def is_part(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef | ast.ClassDef) and any(
        ast.unparse(decorator) == "inline" for decorator in statement.decorator_list
    )


def is_machine_code(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef) and any(
        ast.unparse(decorator) in ("micropython.viper", "micropython.native")
        for decorator in statement.decorator_list
    )


def _constant(statement: ast.stmt) -> tuple[str, ast.expr] | None:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
            return name, value
    return None


class Modules:
    """The Python files of a tree {path on the Pico: content}."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self.looked_up: set[str] = set()  # The names that `named` was asked for.
        found = [Module(self, path, source) for path, source in files.items() if path.endswith(".py")]
        self._by_name = {module.name: module for module in found}
        stems = [module.name.rpartition(".")[2] for module in found if module.inline_only]
        self._mention = re.compile(rf"\b({'|'.join(['inline', *stems])})\b".encode())

    def named(self, name: str) -> "Module | None":
        self.looked_up.add(name)
        return self._by_name.get(name.lstrip("."))

    def at(self, path: str) -> "Module":
        return self._by_name[_dotted(path)]

    def may_use_parts(self, source: bytes) -> bool:
        """A quick look, which spares most files the parser."""
        return bool(self._mention.search(source))


def _dotted(path: str) -> str:
    return path.strip("/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


class Module:
    def __init__(self, modules: Modules, path: str, source: bytes) -> None:
        self._modules = modules
        self.path = path
        self.name = _dotted(path)
        self.source = source
        self.inline_only = bool(_INLINE_ONLY.search(source))
        self._looking_up: set[str] = set()
        self._meanings: dict[str, Meaning] = {}

    def error(self, node: ast.stmt | ast.expr, cause: str) -> InlineError:
        return InlineError(self.path, node.lineno, cause)

    @cached_property
    def tree(self) -> ast.Module:
        try:
            return ast.parse(self.source)
        except SyntaxError as error:
            raise InlineError(self.path, error.lineno or 1, error.msg) from None

    @cached_property
    def _bindings(self) -> dict[str, ast.expr | Part | tuple[str, str]]:
        bindings: dict[str, ast.expr | Part | tuple[str, str]] = {}
        for statement in self.tree.body:
            if constant := _constant(statement):
                bindings[constant[0]] = constant[1]
            elif isinstance(statement, ast.FunctionDef | ast.ClassDef) and is_part(statement):
                bindings[statement.name] = Part(self, statement)
            elif isinstance(statement, ast.ImportFrom):
                for alias in statement.names:
                    bindings[alias.asname or alias.name] = (self._source_of(statement), alias.name)
        return bindings

    def _source_of(self, statement: ast.ImportFrom) -> str:
        package = self.path.strip("/").split("/")[: -statement.level] if statement.level else []
        return ".".join([*package, *filter(None, [statement.module])])

    def left_behind(self, statement: ast.ImportFrom, alias: ast.alias) -> bool:
        """Whether this import names something that is not on the Pico."""
        source = self._source_of(statement)
        modules = (self._modules.named(source), self._modules.named(f"{source}.{alias.name}"))
        if source == _DECORATOR_MODULE or any(module and module.inline_only for module in modules):
            return True
        if (
            modules[0]
            and b"@inline" in modules[0].source
            and isinstance(modules[0].meaning(alias.name), Part)
        ):
            raise self.error(statement, f"the part {alias.name} must be in a module with INLINE_ONLY = True")
        return False

    def meaning(self, name: str) -> Meaning:
        """None for whatever is known only when the program runs."""
        if name not in self._meanings and name not in self._looking_up:
            self._looking_up.add(name)
            try:
                self._meanings[name] = self._look_up(name)
            finally:
                self._looking_up.remove(name)
        return self._meanings.get(name)

    def _look_up(self, name: str) -> Meaning:
        binding = self._bindings.get(name)
        if isinstance(binding, tuple):
            source = self._modules.named(binding[0])
            return self._modules.named(".".join(binding)) or (source and source.meaning(binding[1]))
        if isinstance(binding, ast.expr):
            return self._value(binding)
        return binding

    def meaning_of(self, expression: ast.expr) -> Meaning:
        """Of `NAME` or `module.NAME`."""
        match expression:
            case ast.Name(name):
                return self.meaning(name)
            case ast.Attribute(ast.Name(owner), name) if isinstance(module := self.meaning(owner), Module):
                return module.meaning(name)
        return None

    def _value(self, expression: ast.expr) -> int | None:
        module = self

        class Known(ast.NodeTransformer):
            def visit_Name(self, node: ast.expr) -> ast.expr:
                meaning = module.meaning_of(node)
                return ast.Constant(meaning) if isinstance(meaning, int) else node

            visit_Attribute = visit_Name

        return integer_value(Known().visit(ast.parse(ast.unparse(expression), mode="eval").body))

    def check_inline_only(self) -> None:
        """Such a module is not shipped, so it may hold nothing that would be missed."""
        if self.name == _DECORATOR_MODULE:
            return
        for statement in self.tree.body:
            constant = _constant(statement)
            if constant and self.meaning(constant[0]) is None:
                raise self.error(statement, f"{constant[0]} is not an integer that the build can work out")
            if not (constant or is_part(statement) or _is_preamble(statement)):
                raise self.error(statement, "with INLINE_ONLY, a module holds only imports, consts and parts")


def _is_preamble(statement: ast.stmt) -> bool:
    match statement:
        case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
            return True
        case ast.Assign([ast.Name("INLINE_ONLY" | "TYPE_CHECKING")]):
            return True
        case ast.If(_, body, []):
            return all(map(_is_preamble, body))
    return False


_ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.operator, ast.unaryop, ast.cmpop, ast.Constant)


def integer_value(expression: ast.expr) -> int | None:
    """The value of arithmetic on literals alone."""
    if not all(isinstance(node, _ARITHMETIC) for node in ast.walk(expression)):
        return None
    try:
        value = eval(ast.unparse(expression), {})
    except (ArithmeticError, TypeError, ValueError):
        return None
    return value if isinstance(value, int) else None
