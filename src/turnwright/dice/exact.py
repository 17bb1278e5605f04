"""The odds of a whole expression."""

import math
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Any

from turnwright.dice.distributions import Distribution, certain, combined, mapped, mixture, plain_sum
from turnwright.dice.notation import parse
from turnwright.dice.polynomials import Work
from turnwright.dice.pools import Pool
from turnwright.dice.rolling import Roll, Source
from turnwright.dice.tree import OPERATIONS, Chain, Dice, DiceError, Expression, Node, Number, Operation, faces_of

CUTOFF = 1e-12
MAX_DEPTH = 1_000
MAX_SAMPLED_DICE = 50_000_000


class Odds:
    """`weights` maps each outcome, in order, to its share of `denominator`."""

    def __init__(self, expression: Expression, distribution: Distribution, samples: int = 0) -> None:
        self._expression = expression
        self.denominator = distribution.total
        self.samples = samples  # 0 if the odds are exact
        self._distribution = distribution
        self.weights: Mapping[int, int] = dict(sorted(distribution.weights.items()))

    @cached_property
    def expression(self) -> str:
        """The expression as it was read."""
        return str(self._expression)

    @property
    def truncated(self) -> Fraction:
        """The chance that an explosion was cut off. Its last die counts, and explodes no further."""
        return 1 - Fraction(self._distribution.whole, self.denominator)

    def probability(self, outcome: int) -> Fraction:
        return Fraction(self.weights.get(outcome, 0), self.denominator)

    def at_least(self, outcome: int) -> Fraction:
        return Fraction(sum(weight for value, weight in self.weights.items() if value >= outcome), self.denominator)

    def at_most(self, outcome: int) -> Fraction:
        return 1 - self.at_least(outcome + 1)

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self.weights, self.weights.values())), self.denominator)

    @cached_property
    def variance(self) -> Fraction:
        squares = sum(value * value * weight for value, weight in self.weights.items())
        return Fraction(squares, self.denominator) - self.mean**2

    @property
    def sd(self) -> float:
        return math.sqrt(self.variance)

    def as_json(self) -> dict[str, Any]:
        return {
            "expression": self.expression,
            "denominator": digits(self.denominator),
            "weights": {str(outcome): digits(weight) for outcome, weight in self.weights.items()},
            "mean": float(self.mean),
            "sd": self.sd,
            "truncated": float(self.truncated),
            "exact": not self.samples,
        }

    def __str__(self) -> str:
        from turnwright.dice.charts import text_chart

        return text_chart([self])

    def __repr__(self) -> str:
        return f"<Odds of {self.expression}: mean {float(self.mean):g}>"

    def _repr_svg_(self) -> str:
        from turnwright.dice.charts import svg_chart

        return svg_chart([self])


def digits(number: int) -> str:
    """`str` refuses an int of more than 4,300 digits."""
    return str(Decimal(number))


def exact_odds(text: str, depth: int | None) -> Odds:
    if depth is not None and not 0 <= depth <= MAX_DEPTH:
        raise DiceError(f"The depth is from 0 to {MAX_DEPTH:,} extra rolls a die, not {depth:,}.")
    expression = parse(text)
    return Odds(expression, _Solver(expression, depth).solve(expression.root))


def sampled_odds(text: str, samples: int, source: Source) -> Odds:
    first = Roll(text, source)
    if not 1 <= samples <= (most := MAX_SAMPLED_DICE // (first.throws + 20)):
        raise DiceError(f"This expression can be sampled from 1 to {most:,} times, not {samples:,}.")
    totals = Counter(Roll(text, source).total for _ in range(samples))
    return Odds(parse(text), Distribution(totals, samples, samples), samples)


class _Solver:
    def __init__(self, expression: Expression, depth: int | None) -> None:
        self.expression, self.depth, self.work = expression, depth, Work()

    def cutoff(self) -> float:
        """The chance that one explosion may lose."""
        return CUTOFF / max(str(self.expression).count("!"), 1)

    def solve(self, node: Node) -> Distribution:
        work = self.work
        match node:
            case Number():
                return certain(node.value)
            case Dice() if type(node.number) is Number and type(node.sides) is Number:
                return self._pool(node, node.number.value, node.sides.value)
            case Dice(number, size):
                counts, sizes = self.solve(number), self.solve(size) if size else certain(0)
                pools = mixture(
                    (
                        (count_weight * weight, self._pool(node, count, sides if size else None))
                        for count, count_weight in counts.weights.items()
                        for sides, weight in sizes.weights.items()
                    ),
                    work,
                )
                return pools._replace(whole=pools.whole * counts.whole * sizes.whole // (counts.total * sizes.total))
            case Operation(name, (operand,)):
                return mapped(self.solve(operand), OPERATIONS[name], work)
            case Operation(name, (first, *others)):
                return self.solve(Chain(first, tuple((name, other) for other in others)))
            case Chain(first, rest):
                total = self.solve(first)
                for name, part in rest:
                    total = combined(name, total, self.solve(part), work)
                return total
        assert not isinstance(node, Operation)
        return self.solve(node.inner)

    def _pool(self, dice: Dice, count: int, sides: int | None) -> Distribution:
        faces = faces_of(count, sides, dice.modifiers)
        if not dice.modifiers:
            return plain_sum(count, faces, self.work)
        return Pool(count, faces, self.depth, self.cutoff, self.work).total(dice.modifiers)
