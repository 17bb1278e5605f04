"""Hints and the search bot

A hint is timed as the first in a new process, at the opening of each default sample. For the bots, the first listed
character's side changes its tactic against default opponents, on the same dice. ± is a 95% interval."""

import math
import sys

import turnwright

from measuring import brief, process

HINT = """import time, turnwright
game = turnwright.play({!r}, adults=True, seed=1, save=False)
began = time.perf_counter()
game.hint()
print(time.perf_counter() - began)"""
CONTESTS = {"danmaku/duel": 1000, "erosia/fight": 400, "erosia/rite": 400, "peril/tollhouse": 300}


def wins(scenario, bot, runs):
    """The first listed character's side's share of wins."""
    checked = turnwright.check(scenario, adults=True)
    side = checked.state().characters[0].side
    result = turnwright.simulate(checked, bot=f"{side}={bot}" if side else bot, runs=runs, seed=1)
    return result.outcomes.get(side) or result.outcomes["victory"]


def worded(share):
    return f"{share.p:.1%} ± {50 * (share.high - share.low):.1f}"


def measure():
    for ruleset in turnwright.all_rulesets():
        _, seconds = (float(process(sys.executable, "-c", HINT.format(ruleset.name)).output) for _ in "12")
        yield f"`hint` in `{ruleset.name}`", brief(seconds), "within 2 s", seconds < 2
    for sample, runs in {"minke": 10_000, "orca": 10_000, "leviathan": 4000}.items():
        best, found = turnwright.solve(f"hunt/{sample}").value, wins(f"hunt/{sample}", "search", runs)
        figure = f"{worded(found)}; best play wins {best:.1%}"
        yield f"`search` in `hunt/{sample}`", figure, "within a point", math.isclose(found.p, best, abs_tol=0.01)
    for scenario, runs in CONTESTS.items():
        search, default, chance = (wins(scenario, bot, runs) for bot in ("search", "default", "random"))
        figure = f"{worded(search)}; `default` {default.p:.1%}, `random` {chance.p:.1%}"
        yield (
            f"`search` in `{scenario}`",
            figure,
            "no worse than `default`",
            search.high >= default.p and search.low > chance.p,
        )
