"""Translates iteration: over lists, tuples, `range`, `enumerate` and `reversed`."""

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING

from turnwright.lab.compiler.assembly import Assembly, Value, group, whole
from turnwright.lab.compiler.errors import CompileError
from turnwright.lab.compiler.kinds import INT, Fixed, Group, Items, describe

if TYPE_CHECKING:
    from turnwright.lab.compiler.expressions import Expressions

Body = Callable[[Value, str, str], None]
"""Writes one pass, given the item and the labels for `continue` and `break`."""


def over(scope: "Expressions", node: ast.expr, body: Body) -> None:
    code = scope.code
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        function = scope.value(node.func).kind
        if function == Fixed(range):
            bounds = [code.convert(scope.value(argument), INT) for argument in node.args]
            start, stop, step = [whole(0), *bounds, whole(1)] if len(bounds) == 1 else [*bounds, whole(1)][:3]
            if not step.literal:
                raise CompileError("the step of a range must be a constant other than 0. Write a while loop.")
            return _count(code, start.register, stop.register, step.literal, body)
        if function == Fixed(enumerate):
            first = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
            counter = code.holding(scope.value(first[0]) if first else whole(0))

            def numbered(item: Value, onward: str, done: str) -> None:
                number = code.get(counter)
                code.set(counter, code.calculate("add", number, whole(1), wrapping=True))
                body(group([number, item]), onward, done)

            return over(scope, node.args[0], numbered)
        if function == Fixed(reversed):
            return over_value(code, scope.value(node.args[0]), body, backward=True)
    return over_value(code, scope.value(node), body)


def over_value(code: Assembly, items: Value, body: Body, backward: bool = False) -> None:
    if isinstance(items.kind, Items):

        def fetch(index: Value, onward: str, done: str) -> None:
            body(code.load(*code.item(items, index.register)), onward, done)

        length = items.registers[1]
        if backward:
            _count(code, code.op(f"sub i64 {length}, 1"), "-1", -1, fetch)
        else:
            _count(code, "0", length, 1, fetch)
    elif isinstance(items.kind, Group):
        done = code.name()
        for member in items.members()[:: -1 if backward else 1]:
            onward = code.name()
            body(member, onward, done)
            code.place(onward)
        code.place(done)
    else:
        raise CompileError(f"{describe(items.kind)} cannot be looped over. Use a list, a tuple or a range.")


def _count(code: Assembly, start: str, stop: str, step: int, body: Body) -> None:
    counter, top, onward, done = code.holding(whole(start)), code.name(), code.name(), code.name()
    code.place(top)
    index = code.get(counter)
    code.jump_unless(code.compare("lt" if step > 0 else "gt", index, whole(stop)), done)
    body(index, onward, done)
    code.place(onward)
    code.set(counter, code.calculate("add", index, whole(step), wrapping=abs(step) == 1))
    code.jump(top)
    code.place(done)
