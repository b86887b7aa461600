"""Joins one viper function with the parts that it calls."""

import ast
import builtins
from typing import Any

from . import syntax
from .modules import InlineError, Module, Part, integer_value
from .returns import Finish, always_returns, returns_in, without_returns
from .syntax import Block, Origin, assigned, assignment, clone, load, names, origin, placed, refusal, store

VIPER_CASTS = ("ptr8", "ptr16", "ptr32", "uint")
_MAX_LOCALS = 240  # A Thumb instruction reaches 256 words of the stack, and expressions need some too.
_OWN_SCOPE = (
    ast.FunctionDef,
    ast.ClassDef,
    ast.Lambda,
    ast.comprehension,
    ast.Global,
    ast.Nonlocal,
    ast.Yield,
)


def joined(module: Module, function: ast.FunctionDef, viper: bool) -> ast.FunctionDef:
    """Every statement of the result knows its origin. `viper` tells that it will become machine code."""
    return _Joiner(module, function, viper).join()


def _called(expression: ast.AST | None) -> Part | None:
    return vars(expression).get("part") if isinstance(expression, ast.Call) else None


def _makes_bundle(expression: ast.expr) -> bool:
    part = _called(expression)
    return part is not None and isinstance(part.definition, ast.ClassDef)


def _statements(definition: ast.FunctionDef | ast.ClassDef) -> Block:
    return definition.body[1:] if ast.get_docstring(definition) else definition.body


class _Joiner:
    def __init__(self, module: Module, function: ast.FunctionDef, viper: bool) -> None:
        self._module = module
        self._viper = viper
        self._function = function
        self._own_locals = {*syntax.parameters(function), *assigned(function.body)}
        self._bundles: dict[str, set[str]] = {}  # The fields of each variable that is a bundle.
        self._prefixes: dict[Part, str] = {}
        self._open: list[Part] = []

    def join(self) -> ast.FunctionDef:
        function = placed(clone(self._function), Origin(self._module.path, self._function.lineno))
        function.body = self._block(self._resolved(self._module, _statements(function), self._own_locals))
        self._adopt_parameters(function)
        for node in syntax.walk(function.body):
            if isinstance(node, ast.stmt) and (
                whole := self._bundles.keys() & names(syntax.expressions(node))
            ):
                raise refusal(node, f"the bundle {min(whole)} can only be passed to parts")
        count = len({*syntax.parameters(function), *assigned(function.body)})
        if count > _MAX_LOCALS:
            raise refusal(function, f"{function.name} has {count} locals with its parts; {_MAX_LOCALS} fit")
        return function

    def _adopt_parameters(self, function: ast.FunctionDef) -> None:
        """After `bundle.field = parameter`, its only use, the field is that parameter, register and all."""
        uses = names(function.body)
        for number, statement in reversed(list(enumerate(function.body))):
            match statement:
                case ast.Assign([ast.Name(field)], ast.Name(name)) if (
                    name in syntax.parameters(function)
                    and uses.count(name) == 1
                    and field not in [*syntax.parameters(function), *names(function.body[:number])]
                ):
                    del function.body[number]
                    function.body = syntax.substitute(function.body, {field: load(name)})

    def _resolved(self, module: Module, block: Block, local_names: set[str]) -> Block:
        """A copy in which constants are literals, and calls know their part."""
        joiner = self

        class Resolver(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> Any:
                if isinstance(node, ast.stmt | ast.expr):
                    placed(node, Origin(module.path, node.lineno))
                if isinstance(node, ast.Call) and isinstance(part := self.meaning(node.func), Part):
                    vars(node).update(part=part, func=ast.copy_location(ast.Constant(None), node))
                elif isinstance(node, ast.AnnAssign) and node.value:
                    node = placed(ast.Assign([node.target], node.value), origin(node))
                elif isinstance(node, ast.expr) and isinstance(value := self.meaning(node), int):
                    return syntax.literal(value)
                elif isinstance(node, ast.Name) and node.id not in local_names:
                    joiner._check_global(module, node)
                return self.generic_visit(node)

            def meaning(self, node: ast.expr) -> object:
                if isinstance(node, ast.Name) and node.id == "_IN_MACHINE_CODE":
                    return joiner._viper
                owner = node.value if isinstance(node, ast.Attribute) else node
                is_global = isinstance(owner, ast.Name) and owner.id not in local_names
                return module.meaning_of(node) if is_global else None

        return [Resolver().visit(statement) for statement in clone(block)]

    def _check_global(self, module: Module, name: ast.Name) -> None:
        meaning = module.meaning(name.id)
        if isinstance(meaning, Part):
            raise module.error(name, f"the part {name.id} can only be called")
        if isinstance(meaning, Module) and meaning.inline_only:
            raise module.error(name, f"this is no constant or part of {name.id}")
        if module is not self._module and not (name.id in VIPER_CASTS or hasattr(builtins, name.id)):
            raise module.error(name, f"{name.id} is no constant or part, so it must be passed in")
        if name.id in self._own_locals:
            raise module.error(name, f"{name.id} is hidden by a local of {self._function.name}")

    def _block(self, block: Block) -> Block:
        return [new for statement in block for new in self._statement(statement)]

    def _statement(self, statement: ast.stmt) -> Block:
        where = origin(statement)
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call() as call) if (part := _called(call)) and isinstance(
                part.definition, ast.ClassDef
            ):
                return self._new_bundle(name, part, call)
            case ast.Expr(ast.Call() as call) if _called(call):
                return without_returns(self._body(call, where), lambda value, at: _for_effect(value, at))
            case ast.Assign([target], ast.Call() as call) if _called(call):
                return self._assign(self._expression(target, where), call, where)
            case ast.AugAssign(_, _, ast.Call() as call) if _called(call):
                return self._accumulate(statement, call)
            case ast.Return(ast.Call() as call) if _called(call):
                return self._body_with_value(call, where)
            case ast.If(ast.Call() as call, body, orelse) if _called(call):
                return self._decide(call, self._block(body), self._block(orelse), where)
            case ast.If(ast.UnaryOp(ast.Not(), ast.Call() as call), body, orelse) if _called(call):
                return self._decide(call, self._block(orelse), self._block(body), where)
            case ast.If(test, body, orelse):
                return syntax.branch(
                    self._expression(test, where), self._block(body), self._block(orelse), where
                )
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if all(map(_makes_bundle, values)):
                pairs = zip(targets, values, strict=False)
                return self._block([placed(ast.Assign([name], call), where) for name, call in pairs])
            case ast.Assign([target], value):
                return assignment(self._expression(target, where), self._expression(value, where), where)
        for field, content in ast.iter_fields(statement):
            if field in ("body", "orelse", "finalbody"):
                setattr(statement, field, self._block(content) or [placed(ast.Pass(), where)][: len(content)])
            else:
                setattr(statement, field, self._expression(content, where))
        return [statement]

    def _new_bundle(self, name: str, part: Part, call: ast.Call) -> Block:
        if call.args or call.keywords:
            raise refusal(call, "a bundle takes no arguments; assign to its fields")
        self._bundles[name] = set()
        block: Block = []
        for field in _statements(part.definition):
            if not (isinstance(field, ast.AnnAssign) and isinstance(field.target, ast.Name)):
                raise part.module.error(field, "a bundle holds only fields, such as `depth: int = 0`")
            self._bundles[name].add(field.target.id)
            if field.value:
                first = self._resolved(part.module, [field], {field.target.id})
                block += syntax.substitute(first, {field.target.id: load(f"{name}__{field.target.id}")})
        return self._block(block)

    def _expression(self, expression: Any, where: Origin) -> Any:
        def change(node: ast.expr) -> ast.expr:
            match node:
                case ast.Attribute(ast.Name(bundle), field) if bundle in self._bundles:
                    if field not in self._bundles[bundle]:
                        raise InlineError(*where, f"the bundle has no field {field}")
                    return ast.Name(f"{bundle}__{field}", node.ctx)
                case ast.Call() if _called(node):
                    return self._formula(node, where)
                case ast.IfExp(test, body, orelse) if (known := integer_value(test)) is not None:
                    return body if known else orelse
            return node

        return syntax.rewrite(expression, change)

    def _formula(self, call: ast.Call, where: Origin) -> ast.expr:
        match self._body(call, where):
            case [ast.Return(ast.expr() as value)]:
                return value
        raise InlineError(
            *where,
            f"{vars(call)['part'].definition.name} takes statements here, so assign its result to a variable "
            "first (or its argument, if it is a single formula)",
        )

    def _body(self, call: ast.Call, where: Origin) -> Block:
        """The part's statements for this call, still with their returns."""
        part: Part = vars(call)["part"]
        definition = part.definition
        if isinstance(definition, ast.ClassDef):
            raise InlineError(*where, f"write `name = {definition.name}()`")
        if part in self._open:
            raise InlineError(*where, f"the part {definition.name} calls itself")
        for node in syntax.walk(definition.body):
            if isinstance(node, _OWN_SCOPE):
                line = getattr(node, "lineno", definition.lineno)
                raise InlineError(part.module.path, line, f"a part can hold no {type(node).__name__}")
        prefix = self._prefix(part)
        given = self._arguments(part, definition, call, where)
        arguments = {prefix + name: self._expression(value, where) for name, value in given.items()}
        local_names = {*given, *assigned(definition.body)}
        body = self._resolved(part.module, _statements(definition), local_names)
        body = syntax.substitute(body, {name: load(prefix + name) for name in local_names})
        changed = assigned(body)
        fixed = {
            name: value for name, value in arguments.items() if name not in changed and self._is_fixed(value)
        }
        self._open.append(part)
        body = self._block(syntax.substitute(body, fixed))
        self._open.pop()
        return _bound({name: value for name, value in arguments.items() if name not in fixed}, body, where)

    def _is_fixed(self, value: ast.expr) -> bool:
        return integer_value(value) is not None or (isinstance(value, ast.Name) and value.id in self._bundles)

    def _prefix(self, part: Part) -> str:
        """A part's locals are its own, as on CPython."""
        if part not in self._prefixes:
            prefix = part.definition.name.strip("_") + "__"
            while prefix in self._prefixes.values() or prefix[:-2] in self._own_locals:
                prefix += "_"
            self._prefixes[part] = prefix
        return self._prefixes[part]

    def _arguments(
        self, part: Part, definition: ast.FunctionDef, call: ast.Call, where: Origin
    ) -> dict[str, ast.expr]:
        wanted = syntax.parameters(definition)
        given = dict(zip(wanted, call.args, strict=False)) | {
            str(each.arg): each.value for each in call.keywords
        }
        if sorted(given) != sorted(wanted) or len(call.args) + len(call.keywords) != len(wanted):
            raise InlineError(*where, f"{definition.name} takes ({', '.join(wanted)})")
        return given

    def _body_with_value(self, call: ast.Call, where: Origin) -> Block:
        body = self._body(call, where)
        if not always_returns(body) or not all(each.value for each in returns_in(body)):
            raise InlineError(*where, f"{vars(call)['part'].definition.name} does not always return a value")
        return body

    def _assign(self, target: ast.expr, call: ast.Call, where: Origin) -> Block:
        body = self._body_with_value(call, where)
        prefix = self._prefix(vars(call)["part"])
        for variable, result in _pairs(target, returns_in(body)[0].value):
            if result.startswith(prefix) and _can_stand_for(variable, result, body):
                body = syntax.substitute(body, {result: load(variable)})
        body = [each for each in body if not _is_self_assignment(each)]
        return without_returns(body, _giving(target))

    def _accumulate(self, statement: ast.AugAssign, call: ast.Call) -> Block:
        where = origin(statement)
        target = self._expression(statement.target, where)
        body = self._body_with_value(call, where)
        if assigned(body) & set(names([target])):
            raise InlineError(*where, "the part changes the variable that its result is added to")
        return without_returns(
            body, lambda value, at: [placed(ast.AugAssign(clone(target), statement.op, _sure(value)), at)]
        )

    def _decide(self, call: ast.Call, if_true: Block, if_false: Block, where: Origin) -> Block:
        def choose(value: ast.expr | None, _: Origin) -> Block:
            if if_true:
                return syntax.branch(_sure(value), clone(if_true), clone(if_false), where)
            return syntax.branch(ast.UnaryOp(ast.Not(), _sure(value)), clone(if_false), [], where)

        body = self._body_with_value(call, where)
        if len(returns_in(body)) == 1 and isinstance(body[-1], ast.Return):
            return without_returns(body, choose)
        flag = self._prefix(vars(call)["part"]) + "result"
        flagged = without_returns(clone(body), _giving(store(flag)))
        in_a_loop = any(
            flag in names([node]) for node in syntax.walk(flagged) if isinstance(node, ast.While | ast.For)
        )
        if not in_a_loop and all(isinstance(each, ast.Continue | ast.Break) for each in if_true + if_false):
            return without_returns(body, choose)  # Each return jumps straight to where it leads.
        return flagged + choose(load(flag), where)


def _sure(value: ast.expr | None) -> ast.expr:
    assert value
    return value


def _giving(target: ast.expr) -> Finish:
    return lambda value, where: assignment(target, _sure(value), where)


def _for_effect(value: ast.expr | None, where: Origin) -> Block:
    return [placed(ast.Expr(value), where)] if value and _has_effect(value) else []


def _has_effect(value: ast.expr) -> bool:
    calls = [ast.unparse(node.func) for node in ast.walk(value) if isinstance(node, ast.Call)]
    return not {*VIPER_CASTS, "int"}.issuperset(calls)


def _bound(arguments: dict[str, ast.expr], body: Block, where: Origin) -> Block:
    """An argument takes its parameter's place where that changes nothing. Otherwise it is copied."""
    changed = assigned(body)
    is_formula = (
        len(body) == 1 and isinstance(body[0], ast.Return) and not _has_effect(body[0].value or load(""))
    )
    uses = names(body)
    copies: Block = []
    direct = {}
    for name, value in arguments.items():
        if isinstance(value, ast.Name):
            safe = not changed & {name, value.id}
        else:
            safe = is_formula and uses.count(name) <= 1 and not _has_effect(value)
        if safe:
            direct[name] = value
        else:
            copies += assignment(store(name), value, where)
    return copies + syntax.substitute(body, direct)


def _pairs(target: ast.expr, value: ast.expr | None) -> list[tuple[str, str]]:
    """Which variable gets which of the part's own."""
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        plain = all(isinstance(each, ast.Name) for each in target.elts)
        return [
            pair for both in zip(target.elts, value.elts, strict=False) for pair in _pairs(*both) if plain
        ]
    return [(target.id, value.id)] if isinstance(target, ast.Name) and isinstance(value, ast.Name) else []


def _can_stand_for(variable: str, result: str, body: Block) -> bool:
    """The part can work in the caller's variable if its old value is not needed once `result` is set."""
    first = next((number for number, each in enumerate(body) if result in names([each])), 0)
    setter = body[first]
    if isinstance(setter, ast.Assign) and [ast.unparse(each) for each in setter.targets] == [result]:
        first += 1
    return variable not in names(body[first:])


def _is_self_assignment(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Name(target)], ast.Name(source)):
            return target == source
    return False
