"""Action resolution: declaring skills, rolling, comparing results, and Tension."""

from typing import NamedTuple

from turnwright.engine import MAX_NUMBER, OMITTED, Table
from turnwright.rulesets.danmaku import bot
from turnwright.rulesets.danmaku.state import NO_SKILLS, Attribute, Chart, Declaration, Duelist, Scene
from turnwright.rulesets.danmaku.wording import RATINGS, Ask, Roll, Said, Verb

SIDES = 6
CRITICAL_TENSION = 10
ATTRIBUTES = tuple(Attribute)


class Effort(NamedTuple):
    """One character's part in a check."""

    attribute: Attribute
    rating: int
    dice: int
    high: int
    low: int
    bonus: int
    against: int

    @property
    def total(self) -> int:
        """D7: two dice, the attribute, and each skill's bonus."""
        return self.high + self.low + self.rating + self.bonus

    @property
    def critical(self) -> bool:
        """D10: two sixes among the dice."""
        return self.low == SIDES

    @property
    def fumble(self) -> bool:
        """D11: two ones, when exactly two dice were rolled."""
        return self.dice == 2 and self.high == 1


def check(table: Table, scene: Scene, who: Duelist) -> None:
    """D7: an attribute against a target number."""
    attribute = name_attribute(table, who)
    target = table.number(Ask.NUMBER, 0, MAX_NUMBER, bot.fair_target(who, attribute))
    skills = declare(table, who, False)
    effort = roll(table, who, attribute, skills, 0, Roll.CHECK)
    won = reaches(table, who, effort, target)
    tally(who, won)
    gain_tension(table, scene, who, who, effort, abs(effort.total - target), won)


def reaches(table: Table, who: Duelist, effort: Effort, target: int) -> bool:
    """D11, D13: a result that meets the target number succeeds, unless it is a fumble."""
    if effort.fumble:
        table.emit(Said.FUMBLED, who=who)
        return False
    said = Said.SUCCEEDED if effort.total > target else Said.MET if effort.total == target else Said.FAILED
    table.emit(said, who=who, result=effort.total, target=target)
    return effort.total >= target


def oppose(table: Table, scene: Scene, who: Duelist) -> None:
    """D7: an attribute against another character's, who may be an ally."""
    attribute = name_attribute(table, who)
    other = name_rival(table, scene, who)
    answer = name_attribute(table, other)
    skills = declare(table, who, in_secret(who, other))
    defence = defend(table, other, who, answer)
    table.reveal()
    effort = roll(table, who, attribute, skills, 0, Roll.CHECK)
    reply = roll(table, other, answer, defence, 0, Roll.RESIST)
    won = compare(table, who, effort, other, reply)
    table.emit(Said.OPPOSED, who=who, other=other, won=won)
    gain_tension(table, scene, who, other, effort, gap_between(effort, reply), won)
    gain_tension(table, scene, other, who, reply, gap_between(effort, reply), not won)


def name_attribute(table: Table, who: Duelist) -> Attribute:
    table.detail(Ask.ATTRIBUTE, who=who)
    for attribute in ATTRIBUTES:
        table.offer(attribute, note=RATINGS[attribute], who=who)
    return ATTRIBUTES[table.choose()]


def can_oppose(who: Duelist, other: Duelist) -> bool:
    return other is not who and other.is_in


def name_rival(table: Table, scene: Scene, who: Duelist) -> Duelist:
    table.detail(Ask.RIVAL)
    for other in scene.characters:
        if can_oppose(who, other):
            table.offer(other.index, word=other.name)
        elif other is who:
            table.bar(other.index, "D7", "an opposed check is against someone else", word=other.name)
        else:
            table.bar(other.index, "D19", "{other} is out", word=other.name, other=other)
    return scene.characters[table.choose()]


def in_secret(who: Duelist, other: Duelist) -> bool:
    """D8: two player characters declare in secret."""
    return not who.npc and not other.npc


def declare(table: Table, who: Duelist, secret: bool) -> Declaration:
    """D8: no skill, one, or two different ones."""
    table.detail(Ask.SKILL, secret and any(skill.has_effect for skill in who.skills))
    first = name_skill(table, who, OMITTED)
    if first == OMITTED:
        return NO_SKILLS
    one = who.skills[first]
    table.detail(Ask.SECOND_SKILL, secret)
    second = name_skill(table, who, first)
    if second == OMITTED:
        return Declaration(one.bonus, one.dice, one.against)
    two = who.skills[second]
    return Declaration(one.bonus + two.bonus, one.dice + two.dice, one.against + two.against)


def name_skill(table: Table, who: Duelist, taken: int) -> int:
    """D8: only a skill whose effect is on the sheet can be used."""
    table.offer(OMITTED)
    for index, skill in enumerate(who.skills):
        if not skill.has_effect:
            table.bar(index, "D8", "no effect has been typed in for it", word=skill.name)
        elif index == taken:
            table.bar(index, "D8", "the two skills must differ", word=skill.name)
        else:
            table.offer(index, bot.skill_appeal(skill), skill.name, "{skill.effect}", skill=skill)
    return table.choose()


def defend(table: Table, who: Duelist, actor: Duelist, attribute: Attribute) -> Declaration:
    """D8: the defender declares before any die is rolled."""
    table.ask(who, Ask.DEFENCE, actor=actor, attribute=attribute)
    table.offer(Verb.DEFEND, note="{who.usable_skills}", who=who)
    table.choose()
    return declare(table, who, in_secret(who, actor))


def roll(table: Table, who: Duelist, attribute: Attribute, skills: Declaration, power: int, purpose: Roll) -> Effort:
    """D7, D9: two dice, and any that skills or a card's power add. The two highest count."""
    dice, high, low = 2 + skills.dice + power, 0, 0
    for _ in range(dice):
        face = table.roll(who, SIDES, purpose)
        high, low = max(high, face), max(low, min(high, face))
    effort = Effort(attribute, who.rating(attribute), dice, high, low, skills.bonus, skills.against)
    if dice > 2:
        table.emit(Said.KEPT, who=who, high=high, low=low, dice=dice)
    table.emit(Said.ROLLED, who=who, effort=effort)
    if effort.critical:
        table.emit(Said.CRITICAL, who=who)
    if effort.fumble:
        table.emit(Said.FUMBLE, who=who)
    return effort


def result_of(effort: Effort, opposing: Effort) -> int:
    """D8: the opponent's `against` comes off before anything is compared."""
    return effort.total - opposing.against


def gap_between(effort: Effort, reply: Effort) -> int:
    return abs(result_of(effort, reply) - result_of(reply, effort))


def hinder(table: Table, who: Duelist, effort: Effort, other: Duelist, opposing: Effort) -> int:
    result = result_of(effort, opposing)
    if opposing.against:
        table.emit(Said.HINDERED, who=who, other=other, total=effort.total, against=opposing.against, result=result)
    return result


def compare(table: Table, who: Duelist, effort: Effort, other: Duelist, reply: Effort) -> bool:
    """D11, D13: whether the initiator wins. A fumbler loses, and a tie or two fumbles go to the defender."""
    mine, theirs = hinder(table, who, effort, other, reply), hinder(table, other, reply, who, effort)
    won = not effort.fumble and (reply.fumble or mine > theirs)
    winner = who if won else other
    if effort.fumble or reply.fumble:
        table.emit(Said.FORFEITED, winner=winner, both=effort.fumble and reply.fumble)
    elif mine == theirs:
        table.emit(Said.TIED, winner=winner, result=mine, who=who, other=other)
    else:
        table.emit(Said.HIGHER, winner=winner, high=max(mine, theirs), low=min(mine, theirs), who=who, other=other)
    tally(who, won)
    tally(other, not won)
    return won


def tally(who: Duelist, won: bool) -> None:
    who.successes += won
    who.failures += not won


def tension_for(gap: int, chart: Chart) -> int:
    """D12: 8 for no gap, 4 for more than 3, and otherwise 2. The close chart swaps the last two."""
    if gap == 0:
        return 8
    return 4 if (gap > 3) == (chart == Chart.FAR) else 2


def gain_tension(table: Table, scene: Scene, who: Duelist, other: Duelist, effort: Effort, gap: int, won: bool) -> None:
    """D10, D12: by a critical, or else by the gap. An option halves it for the loser.

    Against a target number, `other` is `who`.
    """
    chart, halved = scene.options.tension_chart, scene.options.loser_half and not won
    worth = CRITICAL_TENSION if effort.critical else tension_for(gap, chart)
    gain = worth // 2 if halved else worth
    who.tension += gain
    said = Said.GAINED_CRITICAL if effort.critical else Said.GAINED if other is who else Said.GAINED_OPPOSED
    table.emit(said, who=who, other=other, gain=gain, gap=gap, worth=worth, chart=chart, halved=halved)
