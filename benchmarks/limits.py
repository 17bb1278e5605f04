"""Sizes and limits

Each is one whole process, capped at 4 GB of address space and 120 s of processor time. Its time and peak memory are
given. Past a limit it must refuse with status 2."""

import resource
import tempfile
from pathlib import Path

import tomli_w

import turnwright

from helpers import hunt_of
from measuring import TURNWRIGHT, brief, multiplied, process


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))


def run(status, *words, **options):
    done = process(TURNWRIGHT, *words, "--adults", weigh=True, preexec_fn=cap, **options)
    return f"{brief(done.seconds)}, {done.megabytes:.0f} MB", done.status == status


def measure():
    with tempfile.TemporaryDirectory() as folder:

        def file(content):
            path = Path(folder, "scenario.toml")
            path.write_text(content if isinstance(content, str) else tomli_w.dumps(content), encoding="utf-8")
            return path

        def cases():
            for ruleset in (one.name for one in turnwright.all_rulesets()):
                run(0, "simulate", ruleset, "--engine=compiled", "--runs=1")
                for times, cast in ((1, "its usual cast"), (10, "ten times that")):
                    scenario = file(multiplied(ruleset, times))
                    yield f"`{ruleset}`, {cast}: `play --auto`", 0, "play", scenario, "--auto", "--seed=1"
                    yield f"`{ruleset}`, {cast}: 1,000 runs", 0, "simulate", scenario, "--runs=1000", "--seed=1"
            boat = tomli_w.dumps(hunt_of(5, 5, 5, 3, 2))
            yield "1,000 characters: `play --auto`", 0, "play", file(hunt_of(1000, 0, 1000, 4, 999)), "--auto"
            yield "1,001 characters", 2, "check", file(hunt_of(1001, 5, 5, 3, 2))
            yield "A file of 1 MB", 0, "check", file(boat + "# note\n" * 142_000)
            yield "An endless file", 2, "check", "/dev/zero"
            yield "Lists nested 100,000 deep", 2, "check", file(f"a = {'[' * 100_000}{']' * 100_000}")
            yield "A dotted key of 400,000 parts", 2, "check", file("a." * 400_000 + "a = 1")
            yield "Numbers of a million", 0, "simulate", file(hunt_of(5, 10**6, 10**6, 10**6, 10**6))
            yield (
                "A sweep of 10,000 points",
                0,
                "sweep",
                "hunt",
                "--vary=hunt.power=1..100",
                "--vary=Ada.health=1..100",
                "--runs=100",
            )
            yield "A game too large for `solve`", 2, "solve", file(hunt_of(1000, 4000, 400, 300, 300)), "--goal=health"
            yield "Rolling `10000d1000000`", 0, "roll", "10000d1000000"
            yield "Rolling `9999999d999999999`", 2, "roll", "9999999d999999999"
            yield "Odds of `1000d6`", 0, "odds", "1000d6"
            yield "Odds of `10000d1000000`", 2, "odds", "10000d1000000"

        for name, status, *words in cases():
            figure, met = run(status, *words)
            yield name, figure, "refused" if status else "done", met
