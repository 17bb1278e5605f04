"""Gathers a function and all that it calls into one LLVM module."""

import ast
import dataclasses
import linecache
import typing
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from turnwright.lab.compiler.assembly import PRELUDE, Value, group, real, whole
from turnwright.lab.compiler.calls import signature_of
from turnwright.lab.compiler.errors import CompileError
from turnwright.lab.compiler.kinds import FLOAT, INT, TEXT, Fixed, Items, Kind, Record, kind_of, registers_of
from turnwright.lab.compiler.memory import lay_out
from turnwright.lab.compiler.statements import Function


class Routine(NamedTuple):
    symbol: str
    result: Kind

    @property
    def returns(self) -> str:
        return "{" + ", ".join(("i1", *registers_of(self.result))) + "}"


class Program:
    """The assembly of `entry`, exported as `i32 kernel(...)`, which returns 1 on a fault."""

    def __init__(self, entry: Callable[..., None], kinds: tuple[Kind, ...]) -> None:
        self.tags: dict[str, int] = {}
        self.assigned: set[str] = set()  # the tags of the fields that any code assigns
        self._routines: dict[tuple[Callable[..., Any], tuple[Kind, ...]], Routine] = {}
        self._tables: dict[str, str] = {}
        self._parts = [PRELUDE]
        routine = self.routine(entry, kinds)
        registers = [register for kind in kinds for register in registers_of(kind)]
        arguments = ", ".join(f"{ir} %a{index}" for index, ir in enumerate(registers))
        self._parts.append(
            f"define i32 @kernel({arguments}) nounwind {{\n%result = call {{i1}} {routine.symbol}({arguments})\n"
            "%failed = extractvalue {i1} %result, 0\n%status = zext i1 %failed to i32\nret i32 %status\n}"
        )
        for number in self.tags.values():
            self._parts.append(f"!{number} = !{{!{number + 1}, !{number + 1}, i64 0}}")
            self._parts.append(f'!{number + 1} = !{{!"field {number}", !2, i64 0}}')
        self.assembly = "\n".join(self._parts)

    def routine(self, function: Callable[..., Any], kinds: tuple[Kind, ...]) -> Routine:
        """The function, specialised for these arguments. That is how one rule serves every kind of table."""
        if (function, kinds) not in self._routines:
            body = _definition(function).body
            hints = typing.get_type_hints(function)
            if "return" not in hints:
                raise CompileError(f"{function.__name__} needs a return type, such as -> int or -> None.")
            routine = Routine(f'@"{function.__qualname__}.{len(self._routines)}"', kind_of(hints["return"]))
            self._routines[function, kinds] = routine
            parameters = dict(zip(signature_of(function).parameters, kinds, strict=True))
            self._parts.append(Function(self, function, routine).translate(body, parameters))
        return self._routines[function, kinds]

    def constant(self, value: Any) -> Value:
        if isinstance(value, int):
            if not -(2**63) <= value < 2**63:
                raise CompileError(f"{value} does not fit in 64 bits. Use smaller numbers.")
            return whole(int(value))
        if isinstance(value, float):
            return real(value)
        if isinstance(value, str):
            return Value(TEXT)
        if not isinstance(value, tuple):
            return Value(Fixed(value))
        kind = _table_kind(value)
        if kind == TEXT:
            return Value(TEXT)
        if not isinstance(kind, Items):
            return group(
                [self.constant(member) for member in value], type(value) if hasattr(value, "_fields") else None
            )
        words = lay_out(value, kind, [])[2:]
        content = f"[{len(words)} x i64] [{', '.join(f'i64 {word}' for word in words)}]"
        if content not in self._tables:
            self._tables[content] = f"@table{len(self._tables)}"
            self._parts.append(f"{self._tables[content]} = private constant {content}")
        return Value(kind, (self._tables[content], str(len(value))))


def _table_kind(value: Any) -> Kind | None:
    """The kind of a constant that can lie in memory: numbers, records and tuples of one kind of them."""
    if isinstance(value, int | float | str):
        return TEXT if isinstance(value, str) else INT if isinstance(value, int) else FLOAT
    if hasattr(value, "_fields"):
        return kind_of(type(value))
    if dataclasses.is_dataclass(value):
        return Record(type(value))
    if not isinstance(value, tuple):
        return None
    kinds = {_table_kind(member) for member in value if member != ()} or {Items(INT) if value else INT}
    item = kinds.pop()
    return None if kinds or item is None else TEXT if item == TEXT else Items(item)


def _definition(function: Callable[..., Any]) -> ast.FunctionDef:
    code = function.__code__
    source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    node = _definitions(source).get(code.co_firstlineno)
    if node is None or node.name != code.co_name:
        raise CompileError(f"the source of {function.__qualname__} cannot be read. Define it with def, in a file.")
    return node


@cache
def _definitions(source: str) -> dict[int, ast.FunctionDef]:
    """A file's functions by first line, which is a decorator's if there is one."""
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
    return {min([node.lineno, *(mark.lineno for mark in node.decorator_list)]): node for node in functions}
