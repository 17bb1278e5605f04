"""Questions about a scenario. The lab is loaded only when one is asked, so play never pays for it."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from turnwright.api.games import Names, read_scenario
from turnwright.engine.scenario import Overrides, Scenario, Source, read

if TYPE_CHECKING:
    from turnwright.lab.results import Simulation
    from turnwright.lab.solving import Solution
    from turnwright.lab.sweeps import Sweep, Tuning
    from turnwright.lab.workers import Progress


def check(
    scenario: Source | Scenario,
    *,
    set: Overrides | None = None,
    adults: bool = False,
    bot: Names = (),
    carry: str | None = None,
) -> Scenario:
    """Read a scenario, or refuse it. Every other function accepts the result in place of a file."""
    return read_scenario(scenario, set, adults, bot, carry)


def simulate(
    scenario: Source | Scenario,
    *,
    set: Overrides | None = None,
    adults: bool = False,
    bot: Names = (),
    find: str = "",
    precision: float | None = None,
    **plan: Any,
) -> "Simulation":
    """Play many runs with bots. `plan` is `runs`, `seed`, `workers`, `engine`, `scheduler` and `progress`."""
    from turnwright.lab import simulation

    return simulation.simulate(read_scenario(scenario, set, adults, bot), simulation.Plan(**plan), find, precision)


def _variants(
    scenario: Source | Scenario, set: Overrides | None, adults: bool, bot: Names, carry: str | None
) -> Callable[[dict[str, Any]], Scenario]:
    """The file is read once, and each point's values go in before copies are made of any character."""
    source = scenario if isinstance(scenario, Scenario) else read(scenario)
    return lambda settings: read_scenario(source, {**(set or {}), **settings}, adults, bot, carry)


def sweep(
    scenario: Source | Scenario,
    vary: Mapping[str, Iterable[Any] | str],
    *,
    set: Overrides | None = None,
    adults: bool = False,
    bot: Names = (),
    carry: str | None = None,
    **plan: Any,
) -> "Sweep":
    """`simulate` over a grid of one or two paths."""
    from turnwright.lab import simulation, sweeps

    return sweeps.sweep(_variants(scenario, set, adults, bot, carry), vary, simulation.Plan(**plan))


def tune(
    scenario: Source | Scenario,
    vary: Mapping[str, Iterable[Any] | str],
    outcome: str,
    target: float,
    *,
    set: Overrides | None = None,
    adults: bool = False,
    bot: Names = (),
    carry: str | None = None,
    **plan: Any,
) -> "Tuning":
    """Find the value that brings an outcome's chance nearest to the target."""
    from turnwright.lab import simulation, sweeps

    return sweeps.tune(_variants(scenario, set, adults, bot, carry), vary, outcome, target, simulation.Plan(**plan))


def solve(
    scenario: Source | Scenario,
    *,
    set: Overrides | None = None,
    adults: bool = False,
    goal: str | None = None,
    exact: bool = False,
    seconds: float | None = None,
    progress: "Progress | None" = None,
) -> "Solution":
    """Best play and its value. A game that does not fit the budget of `seconds`, or of memory, is refused."""
    from turnwright.lab import solving, workers

    return solving.solve(read_scenario(scenario, set, adults), goal, exact, seconds, progress or workers.Progress())
