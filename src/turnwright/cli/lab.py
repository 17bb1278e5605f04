"""`simulate`."""

from argparse import Namespace
from typing import Any

from turnwright import api
from turnwright.cli import inputs, progress
from turnwright.cli.output import complain, print_json
from turnwright.lab.results import Simulation


def plan_of(arguments: Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in ("runs", "seed", "workers", "engine", "scheduler")}


def simulate(arguments: Namespace) -> int:
    scenario = inputs.scenario(arguments)
    with progress.shown() as shown:
        result = api.simulate(
            scenario, find=arguments.find, precision=arguments.precision, progress=shown, **plan_of(arguments)
        )
    found = [{"run": run, "command": inputs.replay_command(arguments, result.seed, run)} for run in result.found]
    for note in result.notes:
        complain(note)
    if arguments.json:
        print_json(result.as_json() | {"found": found})
    else:
        _show(result, arguments.find, [one["command"] for one in found])
    return 130 if result.interrupted else 0


def _show(result: Simulation, find: str, replays: list[object]) -> None:
    from turnwright.cli.screen import Screen, bar, table_of, text

    screen, stopped = Screen(), ", stopped early" if result.interrupted else ""
    rate = f", {result.actions / result.seconds:,.0f} actions a second" if result.seconds else ""
    about = f"{result.runs:,} runs{stopped}, seed {result.seed}, {result.engine}, {result.seconds:.2f} s{rate}"
    cells = min(max(screen.console.width - 56, 4), 24)
    outcomes = (
        (name, bar(one.p, cells), f"{one.p:.2%}", f"{one.low:.2%} to {one.high:.2%}", f"{one.count:,}")
        for name, one in result.outcomes.items()
    )
    screen.show(
        text(result.title, "bold"),
        text(about, "dim"),
        "",
        table_of(["outcome", "", "chance", "95% interval", "runs"], outcomes, 3),
    )
    spreads = ({"rounds": result.rounds} if result.rounds else {}) | result.values
    rows = [
        (path, f"{one.mean:.2f}", f"{one.sd:.2f}", one.min, one.max)
        for path, one in spreads.items()
        if one.min != one.max
    ]
    if find:
        screen.show(
            "", text(f"{result.matches:,} of the runs end with {find}." + " The first ones:" * bool(replays), "bold")
        )
        for command in replays:
            screen.console.print(text(command), soft_wrap=True)
    elif rows:
        screen.show("", table_of(["at the end", "mean", "sd", "min", "max"], rows, 4))
