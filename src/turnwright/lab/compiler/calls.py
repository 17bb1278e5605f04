"""Translates calls: to the rules' own functions, and to the built-ins that have a compiled form."""

import ast
import inspect
import math
from collections.abc import Callable
from enum import Enum
from functools import cache, reduce
from types import FunctionType
from typing import TYPE_CHECKING, Any

from turnwright.lab.compiler import loops
from turnwright.lab.compiler.assembly import Assembly, Value, Variable, group, real, whole
from turnwright.lab.compiler.errors import CompileError
from turnwright.lab.compiler.kinds import FLOAT, INT, NONE, TEXT, Fixed, Group, Items, Method, kind_of, registers_of
from turnwright.lab.compiler.memory import restore, words_of

if TYPE_CHECKING:
    from turnwright.lab.compiler.expressions import Expressions

signature_of = cache(inspect.signature)
_BUILT_INS = "len, min, max, abs, sum, any, all, int, bool, float, divmod and math.sqrt"


def call(scope: "Expressions", node: ast.Call) -> Value:
    callee = scope.value(node.func)
    target = callee.kind.target if isinstance(callee.kind, Fixed) else None
    if target in (any, all, sum, min, max) and len(node.args) == 1:
        return _fold(scope, target, node)
    arguments = [scope.value(argument) for argument in node.args]
    given = [(keyword.arg, scope.value(keyword.value)) for keyword in node.keywords]
    keywords = {name: value for name, value in given if name}  # **facts are only for the log
    if isinstance(callee.kind, Method):
        return invoke(scope, callee.kind.function, [Value(callee.kind.owner, callee.registers), *arguments], keywords)
    if isinstance(target, type) and issubclass(target, Enum):
        return scope.code.convert(arguments[0], INT)
    if isinstance(target, type) and issubclass(target, tuple) and target is not tuple:
        return scope.code.convert(group(_bind(scope, target, arguments, keywords), target), kind_of(target))
    if not keywords and (result := _built_in(scope.code, target, arguments)):
        return result
    if isinstance(target, FunctionType):
        return invoke(scope, target, arguments, keywords)
    if isinstance(target, type) and target.__module__ != "builtins":
        raise CompileError(f"a new {target.__name__} cannot be made. Keep one in the state, or use a NamedTuple.")
    raise CompileError(f"{ast.unparse(node.func)} has no compiled form. Use your own functions, or {_BUILT_INS}.")


def invoke(
    scope: "Expressions", function: Callable[..., Any], arguments: list[Value], keywords: dict[str, Value]
) -> Value:
    code, values = scope.code, _bind(scope, function, arguments, keywords)
    routine = scope.program.routine(function, tuple(value.kind for value in values))
    passed = ", ".join(argument for value in values for argument in value.arguments())
    result = code.op(f"call {routine.returns} {routine.symbol}({passed})")
    parts = range(len(registers_of(routine.result)) + 1)
    failed, *registers = (code.op(f"extractvalue {routine.returns} {result}, {part}") for part in parts)
    code.fault_if(failed)
    return Value(routine.result, tuple(registers))


def _bind(scope: "Expressions", function: Any, arguments: list[Value], keywords: dict[str, Value]) -> list[Value]:
    """One value for each parameter."""
    signature = signature_of(function)
    try:
        bound = signature.bind(*arguments, **keywords).arguments
    except TypeError as error:
        raise CompileError(f"the call to {function.__name__} is wrong: {error}.") from None
    values = []
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            values.append(Value(TEXT))
        elif parameter.kind is parameter.VAR_POSITIONAL:
            values.append(group(list(bound.get(name, ()))))
        else:
            value = bound[name] if name in bound else scope.program.constant(parameter.default)
            widen = parameter.annotation in (float, "float")
            values.append(scope.code.convert(value, FLOAT) if widen else value)
    return values


def _extreme(code: Assembly, which: Any, best: Value, other: Value) -> Value:
    return code.select(code.compare("lt" if which is min else "gt", other, best), other, best)


def _built_in(code: Assembly, target: Any, arguments: list[Value]) -> Value | None:
    if not arguments:
        return None
    first = arguments[0]
    if target in (min, max):
        return reduce(lambda best, other: _extreme(code, target, best, other), arguments)
    if target is len and isinstance(first.kind, Items | Group):
        return whole(first.registers[1] if isinstance(first.kind, Items) else len(first.kind.items))
    if target is abs:
        return _extreme(code, max, first, code.calculate("sub", whole(0), first))
    if target is bool:
        return code.flag(code.truth(first))
    if target is float:
        return code.convert(first, FLOAT)
    if target is int and first.kind == FLOAT:
        code.fault_if(code.op(f"fcmp uge double {first.register}, {real(2.0**63).register}"))
        code.fault_if(code.compare("lt", first, real(-(2.0**63))))
        return whole(code.op(f"fptosi double {first.register} to i64"))
    if target is int:
        return code.convert(first, INT)
    if target is divmod:
        return group([code.calculate(operator, first, arguments[1]) for operator in ("floordiv", "mod")])
    if target is math.sqrt:
        code.fault_if(code.compare("lt", first, whole(0)))
        return Value(FLOAT, (code.op(f"call double @llvm.sqrt.f64(double {code.convert(first, FLOAT).register})"),))
    if target in (words_of, restore):
        size = code.load(INT, code.offset(first.register, -1), "list").register
        if target is words_of:
            return Value(Items(INT, raw=True), (first.register, size))
        source, length = code.convert(arguments[1], first.kind).register, code.op(f"shl i64 {size}, 3")
        code.lines.append(f"call void @llvm.memcpy.p0.p0.i64(ptr {first.register}, ptr {source}, i64 {length}, i1 0)")
        return Value(NONE)
    return None


def _fold(scope: "Expressions", target: Any, node: ast.Call) -> Value:
    """any, all, sum, min or max of a list or a generator."""
    code, source = scope.code, node.args[0]
    if any(keyword.arg != "default" for keyword in node.keywords):
        raise CompileError(f"{target.__name__} takes no key here. Write a for loop that keeps the best so far.")
    default = scope.value(node.keywords[0].value) if node.keywords else None
    seen, finished = code.holding(whole(0)), code.name()
    result: Variable | None = None

    def take(item: Value, onward: str, done: str) -> None:
        nonlocal result
        if target in (any, all):
            with code.only_if(code.compare("ne" if target is any else "eq", item, whole(0))):
                code.set(seen, whole(1))
                code.jump(finished)
            return
        result = result or code.variable(item.kind)
        so_far = code.get(result)
        folded = code.calculate("add", so_far, item) if target is sum else _extreme(code, target, so_far, item)
        code.set(result, code.select(code.truth(code.get(seen)), folded, item))
        code.set(seen, whole(1))

    if isinstance(source, ast.GeneratorExp):
        _generate(scope, source, source.generators, take)
    else:
        loops.over(scope, source, take)
    code.place(finished)
    any_seen = code.truth(code.get(seen))
    if result is None:
        return code.select(any_seen, whole(int(target is any)), whole(int(target is all)))
    if target is not sum and default is None:
        code.fault_if(code.op(f"xor i1 {any_seen}, true"))
    return code.select(any_seen, code.get(result), default or whole(0))


def _generate(scope: "Expressions", node: ast.GeneratorExp, clauses: list[ast.comprehension], take: loops.Body) -> None:
    clause, outer = clauses[0], scope.variables
    own = {name.id for name in ast.walk(clause.target) if isinstance(name, ast.Name)}

    def body(item: Value, onward: str, done: str) -> None:
        scope.variables = {name: variable for name, variable in outer.items() if name not in own}
        scope.assign(clause.target, item)
        for condition in clause.ifs:
            scope.code.jump_unless(scope.test(condition), onward)
        if clauses[1:]:
            _generate(scope, node, clauses[1:], take)
        else:
            take(scope.value(node.elt), onward, done)
        scope.variables = outer

    loops.over(scope, clause.iter, body)
