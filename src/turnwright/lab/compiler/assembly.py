"""Writes LLVM assembly: blocks, checked arithmetic, and typed loads and stores."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from turnwright.lab.compiler.errors import CompileError
from turnwright.lab.compiler.kinds import (
    FLOAT,
    INT,
    TEXT,
    Group,
    Items,
    Kind,
    Number,
    Record,
    describe,
    registers_of,
    size_of,
)

PRELUDE = """
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare double @llvm.sqrt.f64(double)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
!0 = !{!"branch_weights", i32 1, i32 100000}
!1 = !{!"branch_weights", i32 100000, i32 1}
!2 = !{!"fields"}
"""
SELDOM, USUALLY = ", !prof !0", ", !prof !1"


class Value(NamedTuple):
    kind: Kind
    registers: tuple[str, ...] = ()

    @property
    def register(self) -> str:
        return self.registers[0]

    @property
    def literal(self) -> int | None:
        return int(self.register) if self.kind == INT and not self.register.startswith("%") else None

    def members(self) -> list["Value"]:
        assert isinstance(self.kind, Group)
        rest = iter(self.registers)
        return [Value(item, tuple(next(rest) for _ in registers_of(item))) for item in self.kind.items]

    def arguments(self) -> list[str]:
        return [f"{ir} {register}" for ir, register in zip(registers_of(self.kind), self.registers, strict=True)]


class Variable(NamedTuple):
    kind: Kind
    slots: tuple[str, ...]


def whole(register: str | int) -> Value:
    return Value(INT, (str(register),))


def real(number: float) -> Value:
    return Value(FLOAT, ("0x" + struct.pack(">d", number).hex(),))


def group(members: list[Value], cls: type | None = None) -> Value:
    kind = Group(tuple(member.kind for member in members), cls)
    return Value(kind, tuple(register for member in members for register in member.registers))


class Assembly:
    """The body of one function. Whatever Python would raise on, or 64 bits cannot hold, jumps to `fault`."""

    def __init__(self, tags: dict[str, int]) -> None:
        self.entry: list[str] = []
        self.lines: list[str] = []
        self._tags = tags
        self._count = 0

    def name(self) -> str:
        self._count += 1
        return f"v{self._count}"

    def op(self, text: str) -> str:
        register = "%" + self.name()
        self.lines.append(f"{register} = {text}")
        return register

    def place(self, label: str) -> None:
        """Start a block, which the code before it runs into."""
        self.lines.append(f"br label %{label}\n{label}:")

    def leave(self, terminator: str) -> None:
        self.lines.append(f"{terminator}\n{self.name()}:")

    def jump(self, label: str) -> None:
        self.leave(f"br label %{label}")

    def jump_if(self, bit: str, label: str, weights: str = "") -> None:
        onward = self.name()
        self.lines.append(f"br i1 {bit}, label %{label}, label %{onward}{weights}\n{onward}:")

    def jump_unless(self, bit: str, label: str) -> None:
        self.jump_if(self.op(f"xor i1 {bit}, true"), label)

    def fault_if(self, bit: str) -> None:
        self.jump_if(bit, "fault", SELDOM)

    @contextmanager
    def only_if(self, bit: str) -> Iterator[None]:
        after = self.name()
        self.jump_unless(bit, after)
        yield
        self.place(after)

    def variable(self, kind: Kind) -> Variable:
        slots = tuple("%" + self.name() for _ in registers_of(kind))
        for slot, ir in zip(slots, registers_of(kind), strict=True):
            self.entry.append(f"{slot} = alloca {ir}\nstore {ir} zeroinitializer, ptr {slot}")
        return Variable(kind, slots)

    def holding(self, value: Value) -> Variable:
        variable = self.variable(value.kind)
        self.set(variable, value)
        return variable

    def set(self, variable: Variable, value: Value) -> None:
        for argument, slot in zip(self.convert(value, variable.kind).arguments(), variable.slots, strict=True):
            self.lines.append(f"store {argument}, ptr {slot}")

    def get(self, variable: Variable) -> Value:
        pairs = zip(registers_of(variable.kind), variable.slots, strict=True)
        return Value(variable.kind, tuple(self.op(f"load {ir}, ptr {slot}") for ir, slot in pairs))

    def convert(self, value: Value, kind: Kind) -> Value:
        if value.kind == kind:
            return value
        if value.kind == INT and kind == FLOAT:
            return Value(FLOAT, (self.op(f"sitofp i64 {value.register} to double"),))
        if isinstance(kind, Group) and isinstance(value.kind, Group) and len(kind.items) == len(value.kind.items):
            return group([self.convert(*pair) for pair in zip(value.members(), kind.items, strict=True)], kind.cls)
        raise CompileError(
            f"this is {describe(value.kind)} where {describe(kind)} is expected. Keep each name and result to one "
            "type, and write -1 for a number that may be missing."
        )

    def flag(self, bit: str) -> Value:
        return whole(self.op(f"zext i1 {bit} to i64"))

    def truth(self, value: Value) -> str:
        if isinstance(value.kind, Items):
            return self.op(f"icmp ne i64 {value.registers[1]}, 0")
        return self.compare("ne", value, whole(0))

    def numbers(self, left: Value, right: Value) -> tuple[Number, str, str]:
        for value in (left, right):
            if not isinstance(value.kind, Number):
                raise CompileError(
                    f"only numbers can be tested or calculated with, and this is {describe(value.kind)}. "
                    "Keep what the rules depend on as an int, a bool or a Word."
                )
        kind = FLOAT if FLOAT in (left.kind, right.kind) else INT
        return kind, self.convert(left, kind).register, self.convert(right, kind).register

    def compare(self, relation: str, left: Value, right: Value) -> str:
        kind, a, b = self.numbers(left, right)
        if kind == FLOAT:
            return self.op(f"fcmp {'u' if relation == 'ne' else 'o'}{relation} double {a}, {b}")
        return self.op(f"icmp {'' if relation in ('eq', 'ne') else 's'}{relation} i64 {a}, {b}")

    def select(self, bit: str, yes: Value, no: Value) -> Value:
        kind, a, b = self.numbers(yes, no)
        return Value(kind, (self.op(f"select i1 {bit}, {kind.ir} {a}, {kind.ir} {b}"),))

    def calculate(self, operator: str, left: Value, right: Value, wrapping: bool = False) -> Value:
        """Python's arithmetic. `wrapping` says that a mask discards the high bits, so overflow cannot matter."""
        kind, a, b = self.numbers(left, right)
        if operator in ("div", "floordiv", "mod"):
            self.fault_if(self.compare("eq", right, whole(0)))
        if operator == "div" or (kind == FLOAT and operator in ("add", "sub", "mul")):
            a, b = self.convert(left, FLOAT).register, self.convert(right, FLOAT).register
            return Value(FLOAT, (self.op(f"f{operator} double {a}, {b}"),))
        if kind == FLOAT:
            raise CompileError("this operator needs whole numbers. Write int(...) around the float.")
        if operator in ("floordiv", "mod"):
            return self._divide(operator, a, b)
        if operator in ("shl", "ashr"):
            self.fault_if(self.op(f"icmp ugt i64 {b}, 63"))
        if operator in ("add", "sub", "mul") and not wrapping:
            pair = self.op(f"call {{i64, i1}} @llvm.s{operator}.with.overflow.i64(i64 {a}, i64 {b})")
            self.fault_if(self.op(f"extractvalue {{i64, i1}} {pair}, 1"))
            return whole(self.op(f"extractvalue {{i64, i1}} {pair}, 0"))
        result = self.op(f"{operator} i64 {a}, {b}")
        if operator == "shl" and not wrapping:
            self.fault_if(self.op(f"icmp ne i64 {self.op(f'ashr i64 {result}, {b}')}, {a}"))
        return whole(result)

    def _divide(self, operator: str, a: str, b: str) -> Value:
        """The machine rounds toward zero and Python rounds down."""
        least, minus_one = self.op(f"icmp eq i64 {a}, {-(2**63)}"), self.op(f"icmp eq i64 {b}, -1")
        self.fault_if(self.op(f"and i1 {least}, {minus_one}"))
        rest = self.op(f"srem i64 {a}, {b}")
        signs_differ = self.op(f"icmp slt i64 {self.op(f'xor i64 {rest}, {b}')}, 0")
        adjust = self.op(f"and i1 {signs_differ}, {self.op(f'icmp ne i64 {rest}, 0')}")
        if operator == "mod":
            return self.select(adjust, whole(self.op(f"add i64 {rest}, {b}")), whole(rest))
        return whole(self.op(f"sub i64 {self.op(f'sdiv i64 {a}, {b}')}, {self.flag(adjust).register}"))

    def offset(self, pointer: str, words: int | str) -> str:
        return self.op(f"getelementptr i64, ptr {pointer}, i64 {words}")

    def item(self, items: Value, index: str) -> tuple[Kind, str, str]:
        """The kind, address and tag of an item that is known to exist."""
        assert isinstance(items.kind, Items)
        kind = items.kind.item
        address = self.op(f"getelementptr [{size_of(kind)} x i64], ptr {items.register}, i64 {index}")
        return kind, address, "" if items.kind.raw else "item"

    def checked_index(self, items: Value, index: Value) -> str:
        at, length = self.convert(index, INT).register, items.registers[1]
        result, inside = self.holding(index), self.name()
        self.jump_if(self.op(f"icmp ult i64 {at}, {length}"), inside, USUALLY)
        from_end = self.op(f"add i64 {at}, {length}")
        self.fault_if(self.op(f"icmp uge i64 {from_end}, {length}"))
        self.set(result, whole(from_end))
        self.place(inside)
        return self.get(result).register

    def _tagged(self, tag: str) -> str:
        return f", !tbaa !{self._tags.setdefault(tag, 3 + 2 * len(self._tags))}" if tag else ""

    def load(self, kind: Kind, address: str, tag: str) -> Value:
        match kind:
            case Number(ir):
                return Value(kind, (self.op(f"load {ir}, ptr {address}{self._tagged(tag)}"),))
            case Record():
                return Value(kind, (address,))
            case Items():
                distance = self.load(INT, address, "list").register
                length = self.load(INT, self.offset(address, 1), "list").register
                return Value(kind, (self.offset(address, distance), length))
            case Group(items, cls):
                places = self._places(items, address)
                return group([self.load(item, place, tag) for item, place in zip(items, places, strict=True)], cls)
        return Value(TEXT)

    def store(self, value: Value, kind: Kind, address: str, tag: str) -> None:
        match kind:
            case Number():
                self.lines.append(f"store {self.convert(value, kind).arguments()[0]}, ptr {address}{self._tagged(tag)}")
            case Group(items):
                for member, place in zip(
                    self.convert(value, kind).members(), self._places(items, address), strict=True
                ):
                    self.store(member, member.kind, place, tag)
            case Record() | Items():
                raise CompileError(
                    f"{describe(kind)} cannot be replaced whole. Assign its fields or items one by one, "
                    "and keep an order as a list of indices."
                )

    def _places(self, items: tuple[Kind, ...], address: str) -> list[str]:
        return [self.offset(address, sum(map(size_of, items[:index]))) for index in range(len(items))]
