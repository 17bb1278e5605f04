"""Kills `play` at random moments. The benchmarks do it many more times than the tests."""

import os
import re
import subprocess
import sys
import time

import turnwright

from helpers import hunt_of


def kill_play(chance):
    """One sitting, in the store that TURNWRIGHT_HOME names. Returns how many commands were shown, and how many lost."""
    game = turnwright.play(hunt_of(3, 999, 999, 9, 5, long_turns=True))
    call = [sys.executable, "-m", "turnwright", "resume", game.id]
    with subprocess.Popen(
        call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | {"PYTHONUNBUFFERED": "1"}
    ) as play:
        play.stdin.write("".join(f"say mark {n}.\nattack\nsay slip\nrewind\n" for n in range(900)).encode())
        play.stdin.flush()
        shown = b""
        while b"mark" not in shown:
            shown += play.stdout.readline() or b"mark"
        time.sleep(chance.uniform(0, 0.15))
        play.kill()
        shown += play.stdout.read()
    marks, kept = set(re.findall(r"mark \d+\.", shown.decode())), turnwright.look(game.id)
    turnwright.verify(game.id)
    lost = len(marks - set(kept.log())) + max(len(marks) - 1 - kept.values["hunt.attacks"], 0)
    turnwright.delete(game.id)
    return 2 * len(marks) - 1, lost
