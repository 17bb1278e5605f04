"""The terminal

Whole processes, as medians. A command's time includes writing it to disk and making its lines of the log."""

import json
import statistics
import time
from functools import partial

import pexpect

import turnwright

from helpers import hunt_of
from measuring import TURNWRIGHT, brief, command, medians, timed


def first_prompt(ruleset):
    began = time.perf_counter()
    with pexpect.spawn(TURNWRIGHT, ["play", ruleset, "--adults"]) as child:
        child.delayafterclose = child.ptyproc.delayafterclose = 0.01
        child.expect(">")
        return time.perf_counter() - began


def answer(game):
    line = " ".join(f'"{word}"' for word in game.encounter.suggestion(0))
    return timed(lambda: game.send(line))


def measure():
    (seconds,) = medians(15, lambda: command("--help").seconds)
    yield "`--help`", brief(seconds), "under 150 ms", seconds < 0.15
    for ruleset in turnwright.all_rulesets():
        (seconds,) = medians(7, partial(first_prompt, ruleset.name))
        yield f"First prompt, `{ruleset.name}`", brief(seconds), "under 500 ms", seconds < 0.5

    game = turnwright.play(hunt_of(5, 10**6, 10**6, 9, 9, long_turns=True))
    times = [timed(lambda: game.send("attack")) for _ in range(5000)]
    first, last = statistics.median(times[:100]), statistics.median(times[-100:])
    yield (
        "A `hunt` command: the first 100, and up to the 5,000th",
        f"{brief(first)}, {brief(last)}",
        "under 20 ms",
        last < 0.02,
    )
    for ruleset in turnwright.all_rulesets():
        times = []
        while len(times) < 200:
            other = turnwright.play(ruleset.name, adults=True, seed=len(times), set={"options.max_rounds": 20})
            while not other.outcome:
                times.append(answer(other))
        slow = statistics.quantiles(times, n=20)[-1]
        figure = f"{brief(statistics.median(times))}, {brief(slow)}"
        yield f"Commands in `{ruleset.name}`: median and 95th percentile", figure, "under 20 ms", slow < 0.02

    short = json.loads(command("play", "hunt", "--auto", "--json").output)["id"]
    for verb, *words in (
        ("resume",),
        ("export",),
        ("export", "--format", "jsonl"),
        ("verify",),
        ("fork",),
        ("delete",),
    ):
        both = ", ".join(brief(command(verb, id, *words).seconds) for id in (short, game.id))
        yield f"`{' '.join([verb, *words])}`: one hunt, and 5,000 commands", both
