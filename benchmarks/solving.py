"""Best play

Hunts are given as (sailors, Maneuver, Power, Speed, Danger). Storm's time is for building and checking a PRISM model of
the same rules, through stormpy. Ours is the whole `solve` call, loading the compiled rules included. Each runs in a
process of its own, whose peak memory is given, and the values are checked to be equal. Turnwright visits fewer states
because the ruleset says which values no longer matter."""

import json
import math
import sys
import tempfile
import time

from measuring import brief, process

HUNTS = [
    ("victory", 32, 60, 12, 16, 14),
    ("victory", 40, 12, 28, 14, 17),
    ("victory", 48, 10, 38, 12, 24),
    ("health", 40, 12, 28, 14, 18),
    ("health", 46, 10, 36, 12, 22),
]
MODEL = """mdp
module hunt
  turns : [0..{0}] init {0};
  maneuver : [0..{1}] init {1};
  power : [0..{2}] init {2};
  speed : [0..{3}] init {3};
  danger : [0..{4}] init {4};
  thrown : [0..{2}] init 0; // attacks less recoveries
  over : bool init false;
  [flank] going & maneuver > 0 -> (turns' = turns - 1) & (maneuver' = maneuver - 1) & (speed' = max(speed - 1, 0));
  [recover] going & maneuver >= 3 & thrown > 0 ->
    (turns' = turns - 1) & (maneuver' = maneuver - 3) & (power' = power + 1) & (thrown' = thrown - 1);
  [attack] going & power > 0 ->
    hit : (turns' = turns - 1) & (power' = power - 1) & (thrown' = thrown + 1) & (danger' = danger - 1)
    + (1 - hit) : (turns' = turns - 1) & (power' = power - 1) & (thrown' = thrown + 1);
  [waste] going & maneuver > 0 -> (turns' = turns - 1) & (maneuver' = maneuver - 1);
  [distract] going & power > 0 -> (turns' = turns - 1) & (power' = power - 1);
  [skip] going -> (turns' = turns - 1);
  [flee] going & maneuver >= speed -> {end};
  [hurt] !over & turns = 0 & danger > 0 -> {end};
endmodule
formula going = turns > 0 & danger > 0;
formula hit = max(5 - speed, 0) / 5;
rewards [hurt] true : {0} * min(danger, 3); endrewards
"""
END = "(over' = true) & (turns' = 0) & (maneuver' = 0) & (power' = 0) & (speed' = 0) & (danger' = 1) & (thrown' = 0)"
GOALS = {"victory": "Pmax=? [F danger = 0]", "health": "Rmin=? [F over | danger = 0]"}


def by_storm(goal, *numbers):
    import stormpy

    began = time.perf_counter()
    with tempfile.NamedTemporaryFile("w", suffix=".nm") as file:
        file.write(MODEL.format(*numbers, end=END))
        file.flush()
        program = stormpy.parse_prism_program(file.name)
    properties = stormpy.parse_properties(GOALS[goal], program)
    model = stormpy.build_model(program, properties)
    value = stormpy.model_checking(model, properties[0], only_initial_states=True)[model.initial_states[0]]
    return value.value, model.nr_states, time.perf_counter() - began


def by_turnwright(goal, *numbers):
    from turnwright import solve

    from helpers import hunt_of

    began = time.perf_counter()
    solved = solve(hunt_of(*numbers), goal=goal)
    return solved.value, solved.states, time.perf_counter() - began


def apart(solver, hunt):
    script = f"import json, sys; sys.path = {sys.path}; import solving; print(json.dumps(solving.{solver}(*{hunt})))"
    done = process(sys.executable, "-c", script, weigh=True)
    return *json.loads(done.output.splitlines()[-1]), done.megabytes


def measure():
    for goal in GOALS:
        apart("by_turnwright", (goal, 3, 3, 3, 2, 2))  # compiled once, as for any user
    for hunt in HUNTS:
        (value, states, ours, memory), (same, counted, theirs, their_memory) = (
            apart(one, hunt) for one in ("by_turnwright", "by_storm")
        )
        assert math.isclose(value, same, rel_tol=1e-6), (value, same)
        yield (
            f"{hunt[1:]}, {hunt[0]} {value:.4g}: {counted:,} states, and {states:,} here",
            f"{brief(ours)} and {memory:.0f} MB; Storm takes {theirs / ours:.1f} times as long, and {their_memory:.0f} MB",
            "3 times, in less memory",
            theirs >= 3 * ours and memory < their_memory,
        )
