"""`hunt`: a whaling encounter."""

from pathlib import Path

from turnwright.engine import Goal, Ruleset
from turnwright.rulesets.hunt import bot, rules, sheet, state, wording

RULESET = Ruleset(
    name="hunt",
    summary="A crew, two shared pools and one turn each against a creature of the sea",
    folder=Path(__file__).parent,
    sample="minke",
    sheet=sheet.HuntSheet,
    state=state.Hunt,
    build=sheet.build,
    step=rules.step,
    outcomes=state.Outcome,
    commands=wording.Verb,
    events=wording.Said,
    settle=rules.judge,
    leave=rules.leave,
    join=rules.join,
    forget=bot.forget,
    goals={
        "victory": Goal(bot.victory, "the chance of victory", hopeless=bot.cannot_win),
        "health": Goal(bot.health_lost, "the crew's expected loss of Health", least=True, chance=False),
    },
)
