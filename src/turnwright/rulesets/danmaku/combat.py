"""Attacks and spell cards."""

from turnwright.engine import Table
from turnwright.rulesets.danmaku import bot
from turnwright.rulesets.danmaku.checks import (
    Effort,
    compare,
    declare,
    defend,
    gain_tension,
    gap_between,
    in_secret,
    roll,
)
from turnwright.rulesets.danmaku.state import NO_SKILLS, Attribute, Declaration, Duelist, Scene, SpellCard
from turnwright.rulesets.danmaku.wording import Ask, Roll, Said


def attack(table: Table, scene: Scene, who: Duelist) -> None:
    """D14: Bullet against Dodge."""
    other = name_target(table, scene, who)
    skills = declare(table, who, in_secret(who, other))
    defence = defend(table, other, who, Attribute.DODGE)
    table.reveal()
    shot = roll(table, who, Attribute.BULLET, skills, 0, Roll.ATTACK)
    dodge(table, scene, who, shot, other, defence, False)


def name_target(table: Table, scene: Scene, who: Duelist) -> Duelist:
    table.detail(Ask.TARGET)
    for other in scene.characters:
        if who.can_attack(other):
            note = "{other.lives:life|lives}, Dodge {other.dodge}"
            table.offer(other.index, bot.target_appeal(who, other), other.name, note, other=other)
        elif other.is_in:
            table.bar(other.index, "D19", "an attack is on someone of another side", word=other.name)
        else:
            table.bar(other.index, "D19", "{other} is out", word=other.name, other=other)
    return scene.characters[table.choose()]


def dodge(
    table: Table, scene: Scene, who: Duelist, shot: Effort, other: Duelist, defence: Declaration, by_card: bool
) -> None:
    """D14, D19, D20: an attack that wins takes a life. Both gain Tension, but a card's caster does not."""
    reply = roll(table, other, Attribute.DODGE, defence, 0, Roll.DODGE)
    hit, gap = compare(table, who, shot, other, reply), gap_between(shot, reply)
    other.lives -= hit
    table.emit(Said.HIT if hit else Said.DODGED, who=who, other=other)
    if not by_card:
        gain_tension(table, scene, who, other, shot, gap, hit)
    gain_tension(table, scene, other, who, reply, gap, not hit)
    if not other.is_in:
        table.emit(Said.OUT, who=other)


def spell(table: Table, scene: Scene, who: Duelist) -> None:
    """D20: an attack with as many extra dice as the card has power."""
    card = name_card(table, scene, who)
    if card.spread:
        spread(table, scene, who, card)
        return
    other = name_target(table, scene, who)
    skills = declare(table, who, in_secret(who, other))
    pay(table, who, card)
    defence = defend(table, other, who, Attribute.DODGE)
    table.reveal()
    shot = roll(table, who, Attribute.BULLET, skills, card.power, Roll.ATTACK)
    dodge(table, scene, who, shot, other, defence, True)


def spread(table: Table, scene: Scene, who: Duelist, card: SpellCard) -> None:
    """D20: one roll, which every opponent dodges in listed order. All of them declare before it."""
    skills = declare(table, who, any(who.can_attack(other) and in_secret(who, other) for other in scene.characters))
    pay(table, who, card)
    for other in scene.characters:
        if who.can_attack(other):
            other.defence = defend(table, other, who, Attribute.DODGE)
    table.reveal()
    shot = roll(table, who, Attribute.BULLET, skills, card.power, Roll.ATTACK)
    for other in scene.characters:
        if who.can_attack(other):
            dodge(table, scene, who, shot, other, other.defence, True)
            other.defence = NO_SKILLS


def name_card(table: Table, scene: Scene, who: Duelist) -> SpellCard:
    table.detail(Ask.CARD)
    opponents = scene.opponents(who)
    for index, card in enumerate(who.spell_cards):
        if who.can_cast(card):
            table.offer(index, bot.card_worth(card, opponents), card.name, "{card.terms}", card=card)
        elif card.used:
            table.bar(index, "D20", "a card works once an encounter", word=card.name)
        else:
            reason = "it costs {card.cost} Tension, and {who} has {who.tension}"
            table.bar(index, "D20", reason, word=card.name, card=card, who=who)
    return who.spell_cards[table.choose()]


def pay(table: Table, who: Duelist, card: SpellCard) -> None:
    """D20: a card is paid for when it is declared."""
    who.tension -= card.cost
    card.used = True
    table.emit(Said.CAST, who=who, card=card)
