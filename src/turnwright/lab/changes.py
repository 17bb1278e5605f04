"""Weighs what a step changes. This is rules code: it runs both interpreted and compiled."""

from dataclasses import dataclass, field

from turnwright.engine.state import AnyState
from turnwright.lab.compiler import restore, zeroed
from turnwright.lab.scout import ENUMERATE, MAX_DICE, SAMPLE, Scout
from turnwright.lab.tables import Rules

CELLS = 1 << 16


@dataclass(slots=True)
class Changes:
    """The chance that each gauge ends at each new value, in a hash table."""

    before: list[int]
    after: list[int]
    gauges: list[int] = field(default_factory=lambda: zeroed(CELLS))
    values: list[int] = field(default_factory=lambda: zeroed(CELLS))
    chances: list[float] = field(default_factory=lambda: zeroed(CELLS, "d"))
    used: int = 0
    complete: bool = False

    def add(self, chance: float) -> None:
        for gauge, value in enumerate(self.after):
            if value != self.before[gauge] and self.used < CELLS - 1:
                cell = (gauge * 7919 + value) & 0xFFFF
                while self.chances[cell] and (self.gauges[cell] != gauge or self.values[cell] != value):
                    cell = (cell + 1) % CELLS
                self.used += not self.chances[cell]
                self.gauges[cell], self.values[cell] = gauge, value
                self.chances[cell] += chance


def weigh_changes(
    rules: Rules, scout: Scout, start: AnyState, state: AnyState, changes: Changes, exact: int, tries: int
) -> None:
    """Finish the step after the scout's trail: with every combination of faces, or with `tries` samples of them."""
    known = scout.length
    for _ in range(tries):
        restore(state, start)
        scout.begin(ENUMERATE if exact else SAMPLE, known)
        rules.step(scout, state)
        rules.gauge(state, changes.after)
        chance = 1.0 if exact else 1 / tries
        for at in range(scout.rolled):
            chance /= scout.sides[at]
        if exact and (scout.rolled == MAX_DICE or chance < 1e-15):
            return
        changes.add(chance)
        last = scout.rolled - 1
        while last >= 0 and scout.faces[last] + 1 == scout.sides[last]:
            scout.faces[last] = 0
            last -= 1
        if last >= 0:
            scout.faces[last] += 1
        elif exact:
            changes.complete = True
            return
