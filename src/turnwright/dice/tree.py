"""What a dice expression is once it has been read. Rolling and odds both work from this tree."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

MAX_LENGTH = 1_000
MAX_NESTING = 30
MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_NUMBER = 10**12
MAX_THROWS = 100_000


class DiceError(ValueError):
    """An expression that cannot be read, rolled or worked out. The message names the cause."""


def divide(left: int, right: int) -> int:
    if not right:
        raise DiceError("Cannot divide by zero.")
    return left // right


def toward_zero(value: int, distance: int) -> int:
    if distance < 0:
        raise DiceError("toward0 cannot move a number by a negative distance.")
    return max(value - distance, 0) if value > 0 else min(value + distance, 0)


RELATIONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
FUNCTIONS: dict[str, Callable[..., int]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "nearest": lambda first, second: second if abs(second) < abs(first) else first,
    "farthest": lambda first, second: second if abs(second) > abs(first) else first,
    "toward0": toward_zero,
}
OPERATIONS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "negate": operator.neg,
    **FUNCTIONS,
    **RELATIONS,
}


class Modifier(NamedTuple):
    """`kind` is kh, kl, dh, dl, !, !!, xo, ro, rr, mi, ma or cs. An explosion with no relation is on the top face."""

    kind: str
    number: int = 0
    relation: str = ""

    def matches(self, value: int, top: int) -> bool:
        return RELATIONS[self.relation](value, self.number) if self.relation else value == top

    def kept(self, count: int) -> tuple[int, bool]:
        """How many of `count` dice a keep or drop leaves, and whether they are the highest."""
        left = min(self.number, count) if self.kind[0] == "k" else max(count - self.number, 0)
        return left, self.kind in ("kh", "dl")

    def clamp(self, value: int) -> int:
        return max(value, self.number) if self.kind == "mi" else min(value, self.number)

    def __str__(self) -> str:
        if self.kind in EXPLOSIONS and not self.relation:
            return self.kind
        return f"{self.kind}{'' if self.relation == '=' and self.number >= 0 else self.relation}{self.number}"


KEEPS, EXPLOSIONS, REROLLS, CLAMPS = ("kh", "kl", "dh", "dl"), ("!", "!!", "xo"), ("ro", "rr"), ("mi", "ma")


class Number(NamedTuple):
    value: int


class Dice(NamedTuple):
    """`sides` is None for Fudge dice."""

    number: "Node"
    sides: "Node | None"
    modifiers: tuple[Modifier, ...] = ()


class Operation(NamedTuple):
    """One of OPERATIONS. More than two operands fold from the left."""

    name: str
    operands: tuple["Node", ...]


class Chain(NamedTuple):
    """Operators of one precedence, left to right. Flat, so a long sum is not a deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Marked(NamedTuple):
    """Brackets or a label: they change how a part is shown, and not its value."""

    inner: "Node"
    before: str
    after: str


Node: TypeAlias = Number | Dice | Operation | Chain | Marked


class Expression(NamedTuple):
    root: Node
    comment: str

    def __str__(self) -> str:
        return write(self.root) + (f" # {self.comment}" if self.comment else "")


def write(node: Node, after_dice: Callable[[Dice], str] = lambda dice: "") -> str:
    """The node in the plain form of the notation."""
    match node:
        case Number(value):
            return str(value)
        case Dice(count, sides, modifiers):
            written = f"{write(count, after_dice)}d{write(sides, after_dice) if sides else 'F'}"
            return written + "".join(map(str, modifiers)) + after_dice(node)
        case Operation("negate", (operand,)):
            return "-" + write(operand, after_dice)
        case Operation(name, operands):
            return f"{name}({', '.join(write(operand, after_dice) for operand in operands)})"
        case Chain(first, rest):
            return write(first, after_dice) + "".join(f" {sign} {write(part, after_dice)}" for sign, part in rest)
    return node.before + write(node.inner, after_dice) + node.after


def faces_of(count: int, sides: int | None, modifiers: tuple[Modifier, ...]) -> range:
    """The faces of each die in a pool, once the pool is known to be one that can be rolled."""
    if count < 0:
        raise DiceError(f"Cannot roll a negative number of dice ({count}). Put the minus in front, as in -9d20.")
    if count > MAX_DICE:
        raise DiceError(f"{count:,} dice is past the limit of {MAX_DICE:,} in a pool.")
    if sides is not None and sides < 1:
        raise DiceError(f"A die needs at least 1 side, not {sides}.")
    if sides is not None and sides > MAX_SIDES:
        raise DiceError(f"{sides:,} sides is past the limit of {MAX_SIDES:,}.")
    faces = range(-1, 2) if sides is None else range(1, sides + 1)
    for modifier in modifiers:
        if modifier.kind in ("!", "!!", "rr") and all(
            modifier.matches(end, faces[-1]) for end in (faces[0], faces[-1])
        ):
            action = "be rerolled" if modifier.kind == "rr" else "explode"
            raise DiceError(f"Every face of a d{sides or 'F'} matches {modifier}, so it would {action} for ever.")
    return faces
