"""The lab's results, drawn in a terminal."""

from functools import singledispatch

from turnwright.cli.screen import Screen, bar, table_of, text
from turnwright.lab.results import Simulation
from turnwright.lab.solving import Solution
from turnwright.lab.sweeps import Sweep, Tuning, spelled


@singledispatch
def show(result: object) -> None:
    raise TypeError(result)


@show.register
def _simulation(result: Simulation) -> None:
    screen, stopped = Screen(), ", stopped early" if result.interrupted else ""
    rate = f", {result.actions / result.seconds:,.0f} actions a second" if result.seconds else ""
    about = f"{result.runs:,} runs{stopped}, seed {result.seed}, {result.engine}, {result.seconds:.2f} s{rate}"
    cells = min(max(screen.console.width - 56, 4), 24)
    outcomes = (
        (name, bar(one.p, cells), f"{one.p:.2%}", f"{one.low:.2%} to {one.high:.2%}", f"{one.count:,}")
        for name, one in result.outcomes.items()
    )
    screen.show(text(result.title, "bold"), text(about, "dim"), "")
    screen.show(table_of(["outcome", "", "chance", "95% interval", "runs"], outcomes, 3))
    spreads = ({"rounds": result.rounds} if result.rounds else {}) | result.values
    rows = [
        (path, f"{one.mean:.2f}", f"{one.sd:.2f}", one.min, one.max)
        for path, one in spreads.items()
        if one.min != one.max
    ]
    if result.find:
        first = " The first ones:" * bool(result.replays)
        screen.show("", text(f"{result.matches:,} of the runs end with {result.find}.{first}", "bold"))
        for command in result.replays:
            screen.console.print(text(command), soft_wrap=True)
    elif rows:
        screen.show("", table_of(["at the end", "mean", "sd", "min", "max"], rows, 4))


@show.register
def _sweep(result: Sweep) -> None:
    outcomes, points = result.outcomes, result.points
    rows = (
        (
            *map(spelled, point.settings.values()),
            bar(point.share(outcomes[0]).p, 12),
            *(f"{point.share(name).p:.1%}" for name in outcomes),
            f"{point.result.rounds.mean:.1f}" if point.result.rounds else "",
        )
        for point in points
    )
    margin = max(((one.high - one.low) / 2 for point in points for one in point.result.outcomes.values()), default=1)
    about = (
        f"{len(points):,} points{', stopped early' * result.interrupted}, seed {result.seed}, {result.engine}, "
        f"{result.seconds:.2f} s. Each chance is within {100 * margin:.1f} points, 95 times in 100."
    )
    Screen().show(table_of([*result.paths, "", *outcomes, "rounds"], rows, len(outcomes) + 1), "", text(about, "dim"))


@show.register
def _tuning(result: Tuning) -> None:
    show(result.tried)
    settings = ", ".join(f"{path} = {spelled(value)}" for path, value in result.settings.items())
    found = (
        f"{settings} gives {result.outcome} {result.p:.1%} ({result.interval.low:.1%} to {result.interval.high:.1%})"
    )
    verdict = "the nearest to" if result.reached else "but no value that was tried reaches"
    Screen().show("", text(f"{found}, {verdict} {result.target:.1%}.", "bold"))


@show.register
def _solution(result: Solution) -> None:
    screen, form = Screen(), ".4%" if result.chance else ".4f"
    side, exact = f" for {result.side}" if result.side else "", result.as_json()["exact"]
    screen.show(text(f"With best play, {result.measure}{side} is {result.value:{form}}.", "bold"))
    if exact:
        screen.console.print(text(f"Exactly: {exact}"), soft_wrap=True)
    screen.show(text(f"{result.states:,} states, {result.seconds:.2f} s", "dim"))
    if result.moves:
        when = ", after one way in which the opening dice can fall" if result.after_dice else ""
        rows = ((move.command, f"{move.value:{form}}") for move in result.moves)
        screen.show("", f"{result.who} decides first{when}.", table_of(["move", "worth"], rows, 1))
