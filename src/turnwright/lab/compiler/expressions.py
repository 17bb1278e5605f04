"""Translates expressions."""

import ast
import builtins
import inspect
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any

from turnwright.lab.compiler import calls, loops
from turnwright.lab.compiler.assembly import Assembly, Value, Variable, group, whole
from turnwright.lab.compiler.errors import CompileError
from turnwright.lab.compiler.kinds import INT, NONE, TEXT, Fixed, Group, Items, Method, Record, describe, fields_of

if TYPE_CHECKING:
    from turnwright.lab.compiler.program import Program

OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "div",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "shl",
    ast.RShift: "ashr",
}
_KEEP_LOW_BITS = ("add", "sub", "mul", "shl", "and", "or", "xor")
_RELATIONS: dict[type, str] = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_NO_NEW_LISTS = "a new list, set or dict cannot be made. Use a for loop, a tuple, or a list kept in the state."
_ADVICE: dict[type, str] = {
    **dict.fromkeys((ast.List, ast.ListComp, ast.Set, ast.SetComp, ast.Dict, ast.DictComp), _NO_NEW_LISTS),
    ast.GeneratorExp: "a generator works only directly inside any, all, sum, min or max. Write a for loop.",
    ast.Lambda: "a lambda has no compiled form. Write a function at the top of the module.",
    ast.Slice: "a slice has no compiled form. Loop over range(start, stop).",
    ast.Pow: "** has no compiled form. Multiply, shift, or look the power up in a constant tuple.",
}


def unsupported(node: ast.AST) -> CompileError:
    general = f"`{type(node).__name__.lower()}` has no compiled form. Use assignments, if, match, for, while and calls."
    return CompileError(_ADVICE.get(type(node), general))


class Expressions:
    """The names in one function, and the values of its expressions."""

    def __init__(self, program: "Program", function: Callable[..., Any]) -> None:
        self.program = program
        self.function = function
        self.code = Assembly(program.tags)
        self.variables: dict[str, Variable] = {}

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=constant):
                return self.program.constant(constant)
            case ast.Name(id=name):
                return self._name(name)
            case ast.Attribute(value=owner, attr=name):
                return self.attribute(self.value(owner), name)
            case ast.Subscript(value=items, slice=index):
                return self.subscript(self.value(items), self.value(index))
            case ast.Tuple(elts=members):
                return group([self.value(member) for member in members])
            case ast.BinOp():
                return self._arithmetic(node, wrapping=False)
            case ast.UnaryOp():
                return self._unary(node)
            case ast.BoolOp():
                return self._short_circuit(node)
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                return self._conditional(node)
            case ast.Call():
                return calls.call(self, node)
            case ast.NamedExpr(target=target, value=source):
                value = self.value(source)
                self.assign(target, value)
                return value
            case ast.JoinedStr(values=parts):
                for part in parts:
                    if isinstance(part, ast.FormattedValue):
                        self.value(part.value)
                return Value(TEXT)
        raise unsupported(node)

    def test(self, node: ast.expr) -> str:
        return self.code.truth(self.value(node))

    def bind(self, name: str, value: Value) -> None:
        """A variable holds its value, and a flag that says it has been assigned."""
        flagged = group([value, whole(1)])
        if name not in self.variables or name == "_":
            self.variables[name] = self.code.variable(flagged.kind)
        self.code.set(self.variables[name], flagged)

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(id=name):
                self.bind(name, value)
            case ast.Attribute(value=owner, attr=name):
                self.set_attribute(self.value(owner), name, value)
            case ast.Subscript(value=items, slice=index):
                self.set_item(self.value(items), self.value(index), value)
            case ast.Tuple(elts=targets):
                if isinstance(value.kind, Items):
                    self.code.fault_if(self.code.op(f"icmp ne i64 {value.registers[1]}, {len(targets)}"))
                elif not isinstance(value.kind, Group) or len(value.kind.items) != len(targets):
                    raise CompileError(f"{describe(value.kind)} cannot be unpacked into {len(targets)} names.")
                members = [self.subscript(value, whole(index)) for index in range(len(targets))]
                for pair in zip(targets, members, strict=True):
                    self.assign(*pair)
            case _:
                raise unsupported(target)

    def _name(self, name: str) -> Value:
        if name in self.variables:
            value, assigned = self.code.get(self.variables[name]).members()
            self.code.fault_if(self.code.compare("eq", assigned, whole(0)))
            return value
        code, cells = self.function.__code__, self.function.__closure__ or ()
        enclosing = {free: cell.cell_contents for free, cell in zip(code.co_freevars, cells, strict=True)}
        for scope in (enclosing, self.function.__globals__, vars(builtins)):
            if name in scope and name not in code.co_varnames:
                return self.program.constant(scope[name])
        raise CompileError(f"{name} is read before it is assigned. Give it a value above this line.")

    def attribute(self, owner: Value, name: str) -> Value:
        match owner.kind:
            case Fixed(target) if hasattr(target, name):
                member = getattr(target, name)
                if isinstance(member, MethodType):
                    return Value(Method(member.__func__, Fixed(member.__self__)))
                return self.program.constant(member)
            case Record(cls) if name in fields_of(cls):
                field = fields_of(cls)[name]
                return self.code.load(field.kind, self.code.offset(owner.register, field.offset), field.tag)
            case Group(_, cls) if name in getattr(cls, "_fields", ()):
                return owner.members()[getattr(cls, "_fields", ()).index(name)]
            case Record(cls) | Group(_, cls) if hasattr(cls, name):
                member = inspect.getattr_static(cls, name)
                if isinstance(member, property) and member.fget:
                    return calls.invoke(self, member.fget, [owner], {})
                if isinstance(member, FunctionType):
                    return Value(Method(member, owner.kind), owner.registers)
                return self.program.constant(getattr(cls, name))
            case Items():
                raise CompileError(
                    f"a list keeps its length, so it has no .{name}. Mark its items with a flag instead."
                )
        if owner.kind == INT and name == "value":
            return owner
        if owner.kind == TEXT or (owner.kind == INT and name in ("name", "word")):
            return Value(TEXT)
        raise CompileError(
            f"{describe(owner.kind)} has no compiled .{name}. Use a dataclass field or a constant tuple."
        )

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        if isinstance(owner.kind, Record):
            if field := fields_of(owner.kind.cls).get(name):
                self.program.assigned.add(field.tag)
                self.code.store(value, field.kind, self.code.offset(owner.register, field.offset), field.tag)
                return
            member = getattr(owner.kind.cls, name, None)
            if isinstance(member, property) and member.fset:
                calls.invoke(self, member.fset, [owner, value], {})
                return
        raise CompileError(f".{name} of {describe(owner.kind)} cannot be assigned. Keep what changes in the state.")

    def subscript(self, items: Value, index: Value) -> Value:
        if isinstance(items.kind, Items):
            return self.code.load(*self.code.item(items, self.code.checked_index(items, index)))
        if isinstance(items.kind, Group) and index.literal is not None:
            return items.members()[index.literal]
        if items.kind == TEXT:
            return items
        raise CompileError(
            f"{describe(items.kind)} cannot be indexed here. Use a list in the state or a constant tuple."
        )

    def set_item(self, items: Value, index: Value, value: Value) -> None:
        if not isinstance(items.kind, Items):
            raise CompileError(f"an item of {describe(items.kind)} cannot be assigned. Use a list in the state.")
        self.code.store(value, *self.code.item(items, self.code.checked_index(items, index)))

    def operator(self, node: ast.operator) -> str:
        if type(node) not in OPERATORS:
            raise unsupported(node)
        return OPERATORS[type(node)]

    def _arithmetic(self, node: ast.expr, wrapping: bool) -> Value:
        if not isinstance(node, ast.BinOp):
            return self.value(node)
        operator = self.operator(node.op)
        if operator == "and" and isinstance(node.right, ast.Constant | ast.Name):
            mask = self.value(node.right).literal
            wrapping = wrapping or (mask is not None and mask >= 0)
        wrapping = wrapping and operator in _KEEP_LOW_BITS
        left = self._arithmetic(node.left, wrapping)
        right = self._arithmetic(node.right, wrapping and operator != "shl")
        return self.code.calculate(operator, left, right, wrapping)

    def _unary(self, node: ast.UnaryOp) -> Value:
        operand = self.value(node.operand)
        if isinstance(node.op, ast.Not):
            return self.code.flag(self.code.op(f"xor i1 {self.code.truth(operand)}, true"))
        if isinstance(node.op, ast.Invert):
            return self.code.calculate("xor", operand, whole(-1))
        if isinstance(node.op, ast.UAdd):
            return operand
        return self.code.calculate("sub", whole(0), operand) if operand.literal is None else whole(-operand.literal)

    def _short_circuit(self, node: ast.BoolOp) -> Value:
        done = self.code.name()
        jump = self.code.jump_if if isinstance(node.op, ast.Or) else self.code.jump_unless

        def value(operand: ast.expr) -> Value:
            found = self.value(operand)
            return whole(found.registers[1]) if isinstance(found.kind, Items) else found  # a list is true by its length

        result = self.code.holding(value(node.values[0]))
        for operand in node.values[1:]:
            jump(self.code.truth(self.code.get(result)), done)
            self.code.set(result, value(operand))
        self.code.place(done)
        return self.code.get(result)

    def _conditional(self, node: ast.IfExp) -> Value:
        done = self.code.name()
        with self.code.only_if(self.test(node.test)):
            result = self.code.holding(self.value(node.body))
            self.code.jump(done)
        self.code.set(result, self.value(node.orelse))
        self.code.place(done)
        return self.code.get(result)

    def _comparison(self, node: ast.Compare) -> Value:
        left = self.value(node.left)
        if len(node.ops) == 1:
            return self._relate(node.ops[0], left, self.value(node.comparators[0]))
        result, done = self.code.variable(INT), self.code.name()
        for relation, operand in zip(node.ops, node.comparators, strict=True):
            right = self.value(operand)
            holds = self._relate(relation, left, right)
            self.code.set(result, holds)
            self.code.jump_unless(self.code.truth(holds), done)
            left = right
        self.code.place(done)
        return self.code.get(result)

    def _relate(self, relation: ast.cmpop, left: Value, right: Value) -> Value:
        code = self.code
        if isinstance(relation, ast.In | ast.NotIn):
            found = code.holding(whole(isinstance(relation, ast.NotIn) * 1))

            def look(member: Value, onward: str, done: str) -> None:
                code.jump_unless(code.compare("eq", left, member), onward)
                code.set(found, whole(isinstance(relation, ast.In) * 1))
                code.jump(done)

            loops.over_value(code, right, look)
            return code.get(found)
        if isinstance(relation, ast.Is | ast.IsNot):
            same = isinstance(relation, ast.Is)
            if NONE in (left.kind, right.kind) and TEXT not in (left.kind, right.kind):
                return whole(int((left.kind == right.kind) == same))
            if not (isinstance(left.kind, Record) and isinstance(right.kind, Record)):
                raise CompileError("`is` compares two dataclasses. Write == for numbers and Words.")
            return code.flag(code.op(f"icmp {'eq' if same else 'ne'} ptr {left.register}, {right.register}"))
        if isinstance(left.kind, Record):
            raise CompileError("== would compare every field. Write `is`, or compare the indices.")
        return code.flag(code.compare(_RELATIONS[type(relation)], left, right))
