"""What Turnwright needs to know of `yourgame`."""

from pathlib import Path

from turnwright.engine import Goal, Ruleset

from . import rules

RULESET = Ruleset(
    name="yourgame",
    summary="Strike or aim, until one is left standing",
    folder=Path(__file__).parent,
    sample="first",
    sheet=rules.GameSheet,
    state=rules.Game,
    build=rules.build,
    step=rules.step,
    outcomes=lambda game: [player.name for player in game.characters],
    commands=rules.Verb,
    events=rules.Said,
    settle=rules.judge,
    goals={"win": Goal(rules.has_won, "the chance of winning")},
)
