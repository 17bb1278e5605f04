"""Plays runs and counts what happens. This is rules code: it runs both interpreted and compiled."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from turnwright.engine.errors import Refusal
from turnwright.engine.state import ONGOING, TIMEOUT, AnyState
from turnwright.engine.table import Table
from turnwright.lab.compiler import restore
from turnwright.lab.gauges import OUTCOME, ROUND
from turnwright.lab.tables import BotTable

MAX_STEPS = 10_000_000
LONGEST = 1000  # rounds; longer runs share the last bar of the histogram


@dataclass(frozen=True)
class Rules:
    """What a kernel needs of a ruleset. It is built into the machine code."""

    step: Callable[[Table, Any], None]
    gauge: Callable[[Any, list[int]], None]


class Condition(NamedTuple):
    gauge: int
    low: int
    high: int
    outside: bool


@dataclass(slots=True)
class Moments:
    gauge: int
    total: int = 0
    squares: int = 0
    least: int = 2**62
    most: int = -(2**62)


@dataclass(slots=True)
class Tally:
    """Whole numbers only, so that the way runs are shared out cannot change a result."""

    gauges: list[int]
    outcomes: list[int]  # from TIMEOUT up
    rounds: list[int]
    moments: list[Moments]
    wanted: list[Condition]
    found: list[int]  # the first runs that meet every condition
    matches: int = 0

    def count(self, run: int) -> None:
        gauges = self.gauges
        self.outcomes[gauges[OUTCOME] - TIMEOUT] += 1
        self.rounds[min(gauges[ROUND], len(self.rounds) - 1)] += 1
        for moments in self.moments:
            value = gauges[moments.gauge]
            moments.total += value
            moments.squares += value * value
            moments.least, moments.most = min(moments.least, value), max(moments.most, value)
        if self.wanted and all((low <= gauges[at] <= high) != outside for at, low, high, outside in self.wanted):
            if self.matches < len(self.found):
                self.found[self.matches] = run
            self.matches += 1


def play_out(rules: Rules, table: Table, state: AnyState) -> None:
    for _ in range(MAX_STEPS):
        if state.outcome != ONGOING:
            return
        rules.step(table, state)
    raise Refusal(f"A run passed the limit of {MAX_STEPS:,} steps without ending.")


def play_runs(
    rules: Rules, table: BotTable, start: AnyState, state: AnyState, tally: Tally, seed: int, first: int, count: int
) -> None:
    for run in range(first, first + count):
        restore(state, start)
        table.stream.start(seed, run)
        play_out(rules, table, state)
        rules.gauge(state, tally.gauges)
        tally.count(run)
