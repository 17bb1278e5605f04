"""Ways to time things. A benchmark's `measure` yields (measure, figure), or (measure, figure, target, met)."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

TURNWRIGHT = str(Path(sys.executable).with_name("turnwright"))


class Finished(NamedTuple):
    seconds: float
    megabytes: float
    status: int
    output: str


def process(*call, lines="", **options):
    began = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, call)), text=True, **pipes, **options) as child:
        child.stdin.write(lines)
        child.stdin.close()
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    return Finished(time.perf_counter() - began, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status), output)


def command(*words, **options):
    done = process(TURNWRIGHT, *words, **options)
    assert not done.status, words
    return done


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
