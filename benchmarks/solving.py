"""Best play

Hunts are given as (sailors, Maneuver, Power, Speed, Danger). Storm's time is for building and checking a PRISM model of
the same rules, through stormpy. Ours is the whole `solve` call, loading the compiled rules included. Each runs in a
process of its own, whose peak memory is given, and the values are checked to be equal. Turnwright visits fewer states
because the ruleset says which values no longer matter."""

import json
import sys
import tempfile
import time

from measuring import process

HUNTS = [
    ("victory", 36, 50, 16, 8, 20),
    ("victory", 44, 64, 20, 12, 26),
    ("victory", 60, 40, 22, 6, 27),
    ("health", 40, 56, 18, 10, 22),
]
MODEL = """mdp
module hunt
  turns : [0..{0}] init {0};
  maneuver : [0..{1}] init {1};
  power : [0..{2}] init {2};
  speed : [0..{3}] init {3};
  danger : [0..{4}] init {4};
  thrown : [0..{2}] init 0; // attacks less recoveries
  [flank] going & maneuver > 0 -> (turns' = turns - 1) & (maneuver' = maneuver - 1) & (speed' = max(speed - 1, 0));
  [recover] going & maneuver >= 3 & thrown > 0 ->
    (turns' = turns - 1) & (maneuver' = maneuver - 3) & (power' = power + 1) & (thrown' = thrown - 1);
  [attack] going & power > 0 ->
    hit : (turns' = turns - 1) & (power' = power - 1) & (thrown' = thrown + 1) & (danger' = danger - 1)
    + (1 - hit) : (turns' = turns - 1) & (power' = power - 1) & (thrown' = thrown + 1);
  [waste] going & maneuver > 0 -> (turns' = turns - 1) & (maneuver' = maneuver - 1);
  [distract] going & power > 0 -> (turns' = turns - 1) & (power' = power - 1);
  [skip] going -> (turns' = turns - 1);
  [flee] going & maneuver >= speed -> (turns' = 0) & (danger' = 1) & (maneuver' = 0) & (power' = 0) & (thrown' = 0) & (speed' = 0);
endmodule
formula going = turns > 0 & danger > 0;
formula hit = max(5 - speed, 0) / 5;
"""


def by_storm(*numbers):
    import stormpy

    began = time.perf_counter()
    with tempfile.NamedTemporaryFile("w", suffix=".nm") as file:
        file.write(MODEL.format(*numbers))
        file.flush()
        program = stormpy.parse_prism_program(file.name)
    properties = stormpy.parse_properties("Pmax=? [F danger = 0]", program)
    model = stormpy.build_model(program, properties)
    value = stormpy.model_checking(model, properties[0], only_initial_states=True)[model.initial_states[0]]
    return value.value, model.nr_states, time.perf_counter() - began


def by_turnwright(*numbers):
    from turnwright import solve

    from helpers import hunt_of

    began = time.perf_counter()
    solved = solve(hunt_of(*numbers))
    return solved.value, solved.states, time.perf_counter() - began


def apart(solver, hunt):
    script = f"import json, sys; sys.path = {sys.path}; import solving; print(json.dumps(solving.{solver}(*{hunt})))"
    done = process(sys.executable, "-c", script)
    return *json.loads(done.output.splitlines()[-1]), done.megabytes
