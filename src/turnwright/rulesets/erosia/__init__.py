"""`erosia`: the Mechanics of Desire, on a fifth-edition base. For adults."""

from pathlib import Path

from turnwright.engine import Goal, Ruleset
from turnwright.rulesets.erosia import bot, levels, master, presence, rules, sheet, state, terms, wording

RULESET = Ruleset(
    name="erosia",
    summary="The Mechanics of Desire for fifth edition: a fight, a negotiation or a rite, at three levels of play",
    folder=Path(__file__).parent,
    sample="fight",
    sheet=sheet.SceneSheet,
    state=state.Scene,
    build=sheet.build,
    step=rules.step,
    outcomes=state.sides,
    commands=wording.Verb,
    events=wording.Said,
    mature=True,
    themes={terms.Theme.INTIMACY: "", terms.Theme.CLIMAX: "E22 E23"},
    tactics=bot.TACTICS,
    check=sheet.check,
    settle=presence.settle,
    leave=presence.leave,
    join=levels.join,
    interject=levels.interject,
    direct=master.direct,
    forget=bot.forget,
    goals={
        "prevail": Goal(bot.prevail, "the chance to win or to conclude the scene"),
        "win": Goal(bot.win, "the chance to win"),
        "composure": Goal(bot.peaks, "the expected number of Climaxes and times Overwhelmed", least=True, chance=False),
    },
)
