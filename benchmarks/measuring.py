"""Ways to time things. A benchmark's `measure` yields (measure, figure), or (measure, figure, target, met)."""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import turnwright

TURNWRIGHT = str(Path(sys.executable).with_name("turnwright"))
_SCALES = """import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))"""


class Finished(NamedTuple):
    seconds: float
    megabytes: float
    status: int
    output: str


def process(*call, weigh=False, **options):
    """A child's peak memory starts at its parent's, so one that is weighed is started by a very small parent."""
    began, call = time.perf_counter(), [sys.executable, "-Sc", _SCALES] * weigh + list(map(str, call))
    done = subprocess.run(call, input="", capture_output=True, text=True, **options)
    megabytes = int(done.stderr.split()[-1]) / 1024 if weigh else 0
    return Finished(time.perf_counter() - began, megabytes, done.returncode, done.stdout)


def command(*words, **options):
    done = process(TURNWRIGHT, *words, **options)
    assert not done.status, words
    return done


def multiplied(sample, times):
    """A sample, with its whole cast that many times over."""
    scenario = turnwright.check(sample, adults=True).document
    cast = scenario["characters"]
    return scenario | {
        "characters": cast + [one | {"name": f"{one['name']} {n}"} for n in range(1, times) for one in cast]
    }


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def medians(times, *measures):
    """The median of each, taken in turn so that all meet the same conditions."""
    return [
        statistics.median(column) for column in zip(*([one() for one in measures] for _ in range(times)), strict=True)
    ]


def brief(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def rate(count):
    return f"{count / 1e6:.1f} million" if count >= 1e6 else f"{float(f'{count:.3g}'):,.0f}"
