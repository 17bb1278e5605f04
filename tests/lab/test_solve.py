import random
from fractions import Fraction
from functools import cache

import pytest

import turnwright
from turnwright import Refusal

from helpers import hunt_of, run, run_json


def brute_force(sailors, maneuver, power, speed, danger, goal="victory", long_turns=False):
    """A hunt worked out from the rulebook alone, with no merging and no pruning. Every sailor has 3 Health."""
    best = max if goal == "victory" else min

    @cache
    def value(turns, maneuver, power, speed, danger, attacks, recoveries):
        if danger == 0:
            return Fraction(goal == "victory")
        if turns == 0:
            return Fraction(0 if goal == "victory" else sailors * min(danger, 3))
        left = turns if long_turns else turns - 1
        moves = [value(turns - 1, maneuver, power, speed, danger, attacks, recoveries)]
        if maneuver:
            moves.append(value(left, maneuver - 1, power, max(speed - 1, 0), danger, attacks, recoveries))
            moves.append(value(left, maneuver - 1, power, speed, danger, attacks, recoveries))
        if maneuver >= 3 and recoveries < attacks:
            moves.append(value(left, maneuver - 3, power + 1, speed, danger, attacks, recoveries + 1))
        if power:
            moves.append(value(left, maneuver, power - 1, speed, danger, attacks, recoveries))
            faces = (
                value(left, maneuver, power - 1, speed, danger - (face > speed), attacks + 1, recoveries)
                for face in range(1, 6)
            )
            moves.append(sum(faces) / 5)
        if maneuver >= speed:
            moves.append(Fraction(0))
        return best(moves)

    return value(sailors, maneuver, power, speed, danger, 0, 0)


@pytest.mark.parametrize(
    "numbers, value",
    [((3, 3, 3, 2, 2), "81/125"), ((5, 7, 4, 3, 3), "64/125"), ((9, 15, 6, 4, 6), "4096/15625")],
)
def test_known_values(numbers, value):
    solved = turnwright.solve(hunt_of(*numbers), exact=True)
    assert solved.exact == Fraction(value)
    assert solved.value == pytest.approx(float(Fraction(value)), abs=1e-12)


@pytest.mark.parametrize("goal", ["victory", "health"])
@pytest.mark.parametrize("long_turns", [False, True])
def test_against_brute_force(goal, long_turns):
    chance = random.Random(f"{goal}{long_turns}")
    for _ in range(40):
        numbers = [chance.randint(low, high) for low, high in ((1, 9), (0, 12), (0, 5), (0, 8), (1, 5))]
        solved = turnwright.solve(hunt_of(*numbers, long_turns=long_turns), goal=goal, exact=True)
        assert solved.exact == brute_force(*numbers, goal, long_turns), numbers


def test_what_each_move_is_worth():
    """Two turns and Danger 1. A d5 beats Speed 3 two times in five, and Speed 2 three times."""
    solved = turnwright.solve(hunt_of(2, 1, 2, 3, 1))
    assert solved.best == "attack"
    assert dict(solved.moves) == pytest.approx(
        {"attack": 0.64, "flank": 0.6, "waste": 0.4, "distract": 0.4, "skip": 0.4}
    )


def test_the_order_is_part_of_best_play():
    """Only the harpooner may attack, so she does best to go after both flanks."""
    scenario = hunt_of(2, 2, 1, 3, 1, order="rules", harpooners_only=True)
    scenario["characters"].insert(0, {"name": "Ada", "health": 3, "harpooner": True})
    solved = turnwright.solve(scenario, exact=True)
    assert (solved.exact, solved.who) == (Fraction(4, 5), "Ada")
    assert solved.best.startswith('next "Sailor')


def test_the_command_line():
    solved = run_json("solve", "hunt/orca", "--exact")
    assert solved.keys() >= {"value", "exact", "best", "states", "seconds"}
    assert float(Fraction(solved["exact"])) == pytest.approx(solved["value"])
    assert "Did you mean health" in run("solve", "hunt", "--goal", "helth").stderr


@pytest.mark.parametrize(
    "scenario, options, cause",
    [
        ("peril", {}, "endless"),
        ({"ruleset": "parley", "characters": [{"name": "A", "adult": True, "count": 2}]}, {}, "secret"),
        (hunt_of(1000, 4000, 400, 300, 300), {"goal": "health", "seconds": 0.2}, "budget"),
    ],
)
def test_what_is_declined(scenario, options, cause):
    with pytest.raises(Refusal, match=f"{cause}.*search bot"):
        turnwright.solve(scenario, adults=True, **options)
