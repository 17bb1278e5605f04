"""Dice

Odds are timed from the text, with every cache of both libraries empty, and are checked to be equal. Rolling is timed
as `roll(text).total` in both, which leaves each free to remember a parse."""

import gc
import math
import sys
import timeit
from functools import cache, partial

import d20
import icepool
from icepool import d, highest
from icepool.evaluator.multiset_evaluator_base import MultisetEvaluatorBase

from turnwright import dice

from measuring import brief, command, medians, process, rate, timed

CACHED = type(cache(len))
ODDS = {
    "3d6": lambda: 3 @ d(6),
    "2d10+1d4-3": lambda: 2 @ d(10) + d(4) - 3,
    "4d6kh3": lambda: d(6).highest(4, 3),
    "2d20kl1+7>=15": lambda: d(20).lowest(2, 1) + 7 >= 15,
    "max(1d20,2d10)": lambda: highest(d(20), 2 @ d(10)),
    "1d100*1d6/3": lambda: d(100) * d(6) // 3,
    "8d6ro1": lambda: 8 @ d(6).reroll([1], depth=1),
    "12d8mi3": lambda: 12 @ d(8).clip(3, None),
    "30d10cs>=8": lambda: 30 @ (d(10) >= 8),
    "100d6": lambda: 100 @ d(6),
    "250d12": lambda: 250 @ d(12),
    "20d10kh10": lambda: d(10).highest(20, 10),
    "15d12dh4dl4": lambda: d(12).pool(15)[4:-4].sum(),
    "60d20kl25": lambda: d(20).lowest(60, 25),
    "6d10!": lambda: 6 @ d(10).explode(depth=9),
    "10d6!>=5": lambda: 10 @ d(6).explode([5, 6], depth=9),
    "7d10!!kh3": lambda: d(10).explode(depth=9).highest(7, 3),
}
ROLLS = (
    *("1d20", "1d20+5", "4d6kh3", "2d20kl1+7", "8d6+2d8-3", "(1d8+4)*2", "10d10ro1", "4d6rr<3", "6d6e6", "8d6mi2"),
    *("1d20+5>=15", "1d8[fire]+2d6[cold]", "100d6", "500d20kh250"),
)


def forget():
    """Empty both libraries' caches. icepool keeps them in functions, in evaluators and in a table of binomials."""
    for thing in gc.get_objects():
        if type(thing) is CACHED and thing.__module__.startswith(("icepool", "turnwright")):
            thing.cache_clear()
        elif MultisetEvaluatorBase in type(thing).__mro__:
            vars(thing).pop("_cache", None)
    icepool.math.comb_row_cache.clear()


def afresh(work):
    forget()
    dice.odds("2d3+1"), 2 @ d(3) + 1  # walking the heap has left the processor's caches cold
    return timed(work)


def lowest_terms(weights):
    common = math.gcd(*weights.values())
    return {outcome: weight // common for outcome, weight in weights.items() if weight}


def rolls_a_second(roll, text):
    count, seconds = timeit.Timer(lambda: roll(text).total).autorange()
    return count / seconds


def measure():
    ratios = []
    for text, theirs in ODDS.items():
        works = (partial(dice.odds, text, depth=9), theirs)
        assert lowest_terms(works[0]().weights) == lowest_terms(dict(theirs().items())), text
        ours, peer = medians(5, *(partial(afresh, work) for work in works))
        ratios.append(peer / ours)
        yield (
            f"Odds of `{text}`",
            f"{brief(ours)}, {peer / ours:.1f} times icepool's speed",
            "2 times",
            peer >= 2 * ours,
        )
    mean = math.prod(ratios) ** (1 / len(ratios))
    yield "Odds: the geometric mean", f"{mean:.1f} times icepool's speed", "20 times", mean >= 20
    for text in ROLLS:
        ours, peer = medians(3, partial(rolls_a_second, dice.roll, text), partial(rolls_a_second, d20.roll, text))
        yield f"Rolls a second of `{text}`", f"{rate(ours)}, {ours / peer:.1f} times d20's", "3 times", ours >= 3 * peer
    ours, peer = medians(
        21,
        lambda: command("roll", "1d20").seconds,
        lambda: process(sys.executable, "-c", "import d20; print(d20.roll('1d20'))").seconds,
    )
    yield "`turnwright roll 1d20` from cold", f"{brief(ours)}; d20 takes {brief(peer)}", "no slower", ours <= peer
