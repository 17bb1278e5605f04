import json
import subprocess
import sys

from turnwright.testing import scripted

BOAT = """
ruleset = "hunt"
title = "The boat"
options = {order = "listed"}
hunt = {maneuver = 5, power = 2}
creature = {name = "Minke", speed = 3, danger = 2}
characters = [
  {name = "Ada", health = 5, harpoon = true, harpooner = true},
  {name = "Bo", health = 3},
  {name = "Cy", health = 1, harpoon = true},
]
"""


def boat(*lines, rolls=(), **options):
    game = scripted(BOAT, rolls, **options)
    game.send(*lines)
    return game


def market(*lines, rolls=(), **options):
    game = scripted("parley", rolls, **options)
    game.send(*lines)
    return game


def run(*words, lines=(), **options):
    call = [sys.executable, "-m", "turnwright", *map(str, words)]
    text = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(call, input=text, capture_output=True, encoding="utf-8", timeout=120, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def run_json(*words, status=0, **options):
    done = run(*words, "--json", **options)
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)


def hunt_of(sailors, maneuver, power, speed, danger, **options):
    return {
        "ruleset": "hunt",
        "options": {"order": "listed", **options},
        "hunt": {"maneuver": maneuver, "power": power},
        "creature": {"name": "Whale", "speed": speed, "danger": danger},
        "characters": [{"name": "Sailor", "health": 3, "count": sailors}],
    }
