"""Questions about a scenario. The lab is loaded only when one is asked, so play never pays for it."""

from typing import TYPE_CHECKING, Any

from turnwright.api.games import Names, read_scenario
from turnwright.engine.scenario import Overrides, Scenario, Source

if TYPE_CHECKING:
    from turnwright.lab.results import Simulation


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
