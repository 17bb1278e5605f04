"""Rolls an expression, and remembers what became of each die."""

from collections.abc import Callable
from functools import lru_cache, reduce
from typing import Any

from turnwright.dice.notation import parse
from turnwright.dice.tree import (
    CLAMPS,
    KEEPS,
    MAX_THROWS,
    OPERATIONS,
    REROLLS,
    Chain,
    Dice,
    DiceError,
    Expression,
    Modifier,
    Node,
    Number,
    Operation,
    faces_of,
    write,
)

Source = Callable[[int], int]
"""Given a number of sides, returns a face from 1 up."""


def source_of(bits: Callable[[int], int]) -> Source:
    """Fair dice from a generator's `getrandbits`."""

    def throw(sides: int) -> int:
        width = (sides - 1).bit_length()
        while (face := bits(width)) >= sides:
            pass
        return face + 1

    return throw


class Pool:
    """The dice of one term. Plain lists, with the rare events beside them, keep a large pool cheap."""

    __slots__ = ("exploded", "faces", "history", "kept", "modifiers", "values")

    def __init__(self, faces: range, values: list[int], modifiers: tuple[Modifier, ...]) -> None:
        self.faces = faces
        self.values = values
        self.modifiers = modifiers
        self.kept: list[int] | range = range(len(values))
        self.exploded: set[int] = set()
        self.history: dict[int, list[tuple[str, int]]] = {}

    def modify(self, roll: "Roll") -> int:
        values, top = self.values, self.faces[-1]
        for modifier in self.modifiers:
            if modifier.kind in KEEPS:
                left, highest = modifier.kept(len(self.kept))
                self.kept = sorted(sorted(self.kept, key=values.__getitem__, reverse=highest)[:left])
                continue
            if modifier.kind in CLAMPS:
                for at in self.kept:
                    if (value := modifier.clamp(values[at])) != values[at]:
                        self._replace(at, "adjusted", value)
                continue
            matches = modifier.matches
            due = [at for at in self.kept if matches(values[at], top)]
            if modifier.kind == "cs":
                return len(due)
            for at in due:
                if modifier.kind in REROLLS:
                    self._reroll(at, modifier, roll)
                else:
                    self._explode(at, modifier, roll)
        return sum(map(values.__getitem__, self.kept))

    def _replace(self, at: int, reason: str, value: int) -> None:
        self.history.setdefault(at, []).append((reason, self.values[at]))
        self.values[at] = value

    def _reroll(self, at: int, modifier: Modifier, roll: "Roll") -> None:
        while True:
            self._replace(at, "rerolled", roll.throw(self.faces, 1)[0])
            if modifier.kind == "ro" or not modifier.matches(self.values[at], self.faces[-1]):
                return

    def _explode(self, at: int, modifier: Modifier, roll: "Roll") -> None:
        if isinstance(self.kept, range):
            self.kept = list(self.kept)
        while True:
            self.exploded.add(at)
            (face,) = roll.throw(self.faces, 1)
            if modifier.kind == "!!":
                self._replace(at, "compounded", self.values[at] + face)
            else:
                at = len(self.values)
                self.values.append(face)
                self.kept.append(at)
            if modifier.kind == "xo" or not modifier.matches(face, self.faces[-1]):
                return

    def describe(self) -> list[dict[str, Any]]:
        kept, last = set(self.kept), self.modifiers[-1] if self.modifiers else None
        return [
            {
                "sides": "F" if self.faces[0] < 0 else len(self.faces),
                "value": value,
                "kept": at in kept,
                "exploded": at in self.exploded,
                "earlier": [{"value": was, "then": reason} for reason, was in self.history.get(at, ())],
            }
            | ({"success": at in kept and last.matches(value, 0)} if last and last.kind == "cs" else {})
            for at, value in enumerate(self.values)
        ]

    def __str__(self) -> str:
        marks = {"rerolled": " rerolled ", "adjusted": " as ", "compounded": "! to "}
        shown = []
        for die in self.describe():
            text = "".join(f"{step['value']}{marks[step['then']]}" for step in die["earlier"]) + str(die["value"])
            text += "!" if die["exploded"] and "!" not in text else ""
            shown.append(text + ("" if die["kept"] else " dropped") + ("*" if die.get("success") else ""))
        return f" ({', '.join(shown)})"


class Roll:
    """A rolled expression. `str` shows every die; `dice` gives them as data."""

    __slots__ = ("_expression", "_pools", "_source", "throws", "total")

    def __init__(self, text: str, source: Source) -> None:
        self._expression, plan = _prepare(text)
        self._source = source
        self._pools: list[Pool] = []
        self.throws = 0
        self.total = int(plan(self))

    def throw(self, faces: range, count: int) -> list[int]:
        self.throws += count
        if self.throws > MAX_THROWS:
            raise DiceError(f"This roll is past the limit of {MAX_THROWS:,} dice in all.")
        values = list(map(self._source, [len(faces)] * count))
        return values if faces.start == 1 else [value - 2 for value in values]

    def pool(self, count: int, faces: range, modifiers: tuple[Modifier, ...]) -> int:
        pool = Pool(faces, self.throw(faces, count), modifiers)
        self._pools.append(pool)
        return pool.modify(self) if modifiers else sum(pool.values)

    @property
    def expression(self) -> str:
        """The expression as it was read."""
        return str(self._expression)

    @property
    def dice(self) -> list[dict[str, Any]]:
        """Each die's `sides`, final `value`, whether it was `kept` or `exploded`, and its `earlier` values."""
        return [die for pool in self._pools for die in pool.describe()]

    def as_json(self) -> dict[str, Any]:
        return {"expression": self.expression, "total": self.total, "dice": self.dice, "text": str(self)}

    def __str__(self) -> str:
        pools, (root, comment) = iter(self._pools), self._expression
        return f"{write(root, lambda dice: str(next(pools)))} = {self.total}" + (f" # {comment}" if comment else "")

    def __repr__(self) -> str:
        return f"<Roll {self}>"


Plan = Callable[[Roll], int]


@lru_cache(maxsize=1024)
def _prepare(text: str) -> tuple[Expression, Plan]:
    expression = parse(text)
    return expression, _plan(expression.root)


def _plan(node: Node) -> Plan:
    """The tree as nested closures, so that a repeated roll does not walk it again."""
    match node:
        case Number(value):
            return lambda roll: value
        case Dice(Number(count), Number() | None as fixed, modifiers):
            faces = faces_of(count, fixed and fixed.value, modifiers)
            return lambda roll: roll.pool(count, faces, modifiers)
        case Dice(number, sides, modifiers):
            how_many, how_large = _plan(number), _plan(sides) if sides else None

            def varying(roll: Roll) -> int:
                count = int(how_many(roll))
                return roll.pool(
                    count, faces_of(count, int(how_large(roll)) if how_large else None, modifiers), modifiers
                )

            return varying
        case Operation(name, operands):
            function, plans = OPERATIONS[name], [_plan(operand) for operand in operands]
            if len(plans) == 1:
                return lambda roll: function(plans[0](roll))
            return lambda roll: reduce(function, [plan(roll) for plan in plans])
        case Chain(first, rest):
            start, steps = _plan(first), [(OPERATIONS[sign], _plan(part)) for sign, part in rest]

            def chain(roll: Roll) -> int:
                total = start(roll)
                for function, plan in steps:
                    total = function(total, plan(roll))
                return total

            return chain
    return _plan(node.inner)
