"""Everything that a scene says. It keeps to rule terms and numbers."""

from turnwright.engine import Command, Commands, Event, Events, Level, Origin, Purpose, Purposes, Question, Questions
from turnwright.rulesets.erosia.terms import Theme

RULING, HOUSE = Origin.RULING, Origin.HOUSE
DETAIL, OUTCOME, TURNING = Level.DETAIL, Level.OUTCOME, Level.TURNING

_SUM = "{throw.face} {throw.signed} = {throw.total}"
_FROM = "{effect.overt:? from {effect.source:who}|}"
_RANGE = "{effect.range:? (range: {effect.range})|}"
_RISES = "{who}'s {who.track} rises to {who.arousal}: {who.stage}."
_LASTS = "{held:?while the hold lasts|to the end of their next turn}"
_PRICE = (
    "{effect.damage.nothing:?|{effect.damage.text} damage; }"
    "{effect.condition:?{effect.condition}; |}"
    "{effect.push:?a push of {effect.push} feet; |}"
    "{stakes.arousal:?{stakes.points} {target.track}|}"
    "{stakes.state:?a move to {stakes.state}|}"
    "{stakes.alternative:?{effect.classic}|}"
    "{stakes.for_source:? for its source|}"
    "{stakes.points:?|no change on the track}"
    "{stakes.amount:? ({effect.amount.text})|}."
    "{stakes.climax:? At the top of the track it brings {stakes.climax}.|}"
    "{stakes.final:? Reaching the top of the track ends the scene.|}"
)
_FREELY = "It is never rolled, and declining costs nothing."


class Verb(Commands):
    USE = Command("E9", "use one of your own effects on someone")
    ATTACK = Command("E26", "attack someone")
    CHECK = Command("E26", "make an ability check against a DC")
    END = Command("E26", "end your turn")
    RESIST = Command("E11", "make the EROSave")
    ACCEPT = Command("E10", "take this one effect, with no roll")
    REACT = Command("E10", "use a feature, and then answer again")
    LEAVE = Command("E10", "move out of range, so that the effect misses")
    AGREE = Command("E5", "say yes to the higher level")
    DECLINE = Command("E1", "say no, at no cost")
    MODE = Command("E5", "lower the level of play at once, or propose a higher one")
    APPLY = Command("E9", "bring an effect to bear on someone")
    IMPROVISE = Command("E12", "make up an effect of a given intensity")
    ENTER = Command("E14", "put someone inside an aura")
    EXIT = Command("E14", "put someone outside an aura")
    ESCALATE = Command("E14", "ask everyone inside an aura for another save")
    EASE = Command("E24", "lower someone's Arousal")
    REST = Command("E24", "everyone takes a short or a long rest")


class Ask(Questions):
    TURN = Question("E26", "{acted:?Your action is taken. Anything else?|What do you do?}")
    EFFECT = Question("E9", "Which effect?")
    TARGET = Question("E29", "Who is the target?")
    WEAPON = Question("E26", "With which attack?")
    ABILITY = Question("E26", "Which ability?")
    DC = Question("E26", "Against what DC?")
    AIM = Question("E26", "Is it to conceal, or social?")
    RESPONSE = Question(
        "E10",
        "You face {effect}" + _FROM + ": {stakes.save}, DC {effect.dc}. Failing brings: " + _PRICE
        + "{effect.arousal_on_success:? Even success counts for {effect.arousal_on_success}.|}"
        "{effect.ongoing:? It then holds you until you pass a save at the end of a turn.|}"
        "{stakes.deepening:? Each time that save fails, it counts for {stakes.deepening} more.|}"
        "{stakes.pressing:? Starting a turn at 5 under it takes another save.|}"
        "{effect.aura:? It asks again each time it escalates, until you are outside it.|}",
    )  # fmt: skip
    SAVE = Question("E11", "With which save?")
    FEATURE = Question("E10", "With which feature?")
    BREAK_FREE = Question(
        "E14",
        "You are held by {effect}: {stakes.save}, DC {effect.dc}. Success ends the hold. "
        "Failing {stakes.deepening:?counts for {stakes.deepening} on the track|brings nothing more}.",
    )
    WITHSTAND = Question(
        "E21",
        "You start your turn at 5, held by {effect}: {stakes.save}, DC {effect.dc}. Failing brings 1 {target.track}.",
    )
    CONSENT = Question(
        "E10",
        "{effect.source:who} proposes {effect}, an intimacy effect. " + _FREELY + " Accepting brings: " + _PRICE
        + "{effect.ongoing:? It goes on until you decline it, and you are asked as each of your turns ends.|}",
        standing=False,
    )  # fmt: skip
    CONSENT_TO_STAY = Question("E14", "Does {effect} go on? " + _FREELY, standing=False)
    CONSENT_AT_FIVE = Question(
        "E21", "Does {effect} go on? " + _FREELY + " Accepting brings 1 {target.track}.", standing=False
    )
    LEVEL = Question("E5", "Which level of play?")
    VOTE = Question(
        "E5", "Raise the level of play to {mode}? Your answer is secret.", standing=False, of_player=True, logged=False
    )
    INTENSITY = Question("E12", "How intense?")
    IMPROVISED_DC = Question("E12", "At what DC?")
    POINTS = Question("E24", "By how much?")
    REST = Question("E24", "Short or long?")


class Roll(Purposes):
    INITIATIVE = Purpose("E26", "for initiative")
    CHECK = Purpose("E26", "for a check")
    ATTACK = Purpose("E26", "to attack")
    DAMAGE = Purpose("E26", "for damage")
    CONCENTRATION = Purpose("E26", "to keep concentrating")
    DEATH = Purpose("E27", "for a death save")
    EROSAVE = Purpose("E11", "for an EROSave")
    AMOUNT = Purpose("E6", "for the alternative's amount")
    CLIMAX_DAMAGE = Purpose("E22", "for the Climax Effect's damage")
    HEALING = Purpose("E22", "for healing")
    TEMP_HP = Purpose("E22", "for temporary hit points")
    EXHAUSTION = Purpose("E23", "to avoid Exhaustion")
    FEATURE = Purpose("E10", "for a feature")


class Said(Events):
    # Levels of play
    OPENED = Event("E5", "The level of play is {scene.mode}.", level=OUTCOME)
    LOWERED = Event(
        "E5", "The level of play is lowered to {scene.mode}.", why="What has happened stands.", level=OUTCOME
    )
    LEVEL_KEPT = Event("E5", "The level of play stays {scene.mode}.", level=OUTCOME)
    RAISED = Event("E5", "Everyone agrees: the level of play is now {scene.mode}.", level=OUTCOME)
    NOT_RAISED = Event("E5", "The level of play is not raised.", why="A raise takes every player's yes.", level=OUTCOME)
    TAKEN_UP = Event("E5", "{who} is Stirred, and so starts at {who.track} {who.arousal}.", origin=RULING)
    SUBSTITUTED = Event(
        "E6", "In Classic play, {effect} gives {effect.classic}.", why="It applies once.", origin=RULING, level=DETAIL
    )
    MARKED = Event(
        "E6",
        "{who} has {social:?advantage on their next social check|disadvantage on their next attack or check}.",
        why="It lasts until used.",
        origin=RULING,
        level=OUTCOME,
    )
    USED_UP = Event("E6", "{who}'s {condition} is used up.", origin=RULING)
    SLOWED = Event("E6", "{who} is slowed by {who.slowed_by} feet " + _LASTS + ".", origin=RULING, level=OUTCOME)
    STIRRED = Event("E7", "{who} is Stirred.", why="1 step from Composed.", level=OUTCOME)
    OVERWHELMED = Event(
        "E7", "{who} is Overwhelmed.", why="{steps:step|steps} from {was}.", origin=RULING, level=TURNING
    )
    SETTLED = Event("E7", "{who} is {who.desire} again.", why="Being Overwhelmed also sets {who.track} to 0.")
    UNSETTLED = Event("E7", "{who} is Stirred{poised:?|, so the check has disadvantage}. It leaves them Composed.")

    # The Desire sequence
    ANNOUNCED = Event("E9", "{who} faces {effect}" + _FROM + _RANGE + ": {stakes.save}, DC {effect.dc}.")
    PROPOSED = Event("E9", "{effect.source:who} proposes {effect} to {who}" + _RANGE + ".")
    ACCEPTED = Event("E10", "{who} accepts {effect}.", why="There is no roll, and it covers this effect only.")
    DECLINED = Event("E1 E10", "{who} declines {effect}.", why="It misses, at no cost.", origin=RULING)
    LEFT = Event("E10", "{who} leaves the range of {effect}, which misses.", origin=RULING)
    EVADED = Event("E10", "{who} evades {effect}, which misses.", why="A feature makes the exception.")
    LAPSED = Event("E29", "Nothing comes of {effect} for {who}.", why="Its question has lapsed.", origin=RULING)
    RESISTED = Event("E11", "{who} resists {effect}.", why="{ability.title}: " + _SUM + " meets DC {effect.dc}.")
    FAILED = Event(
        "E11", "{who} fails to resist {effect}.", why="{ability.title}: " + _SUM + " is below DC {effect.dc}."
    )
    PUSHED = Event(
        "E13", "{who} is pushed {effect.push} feet.", why="There is no map, so it is only shown.", origin=RULING
    )
    HELD = Event(
        "E14", "{who} is held by {effect}.", why="A hold begins with a failed save.", origin=RULING, level=OUTCOME
    )
    RELEASED = Event("E14", "{who} is no longer held by {effect}.", level=OUTCOME)
    ENTERED = Event("E14", "{who} is inside {effect}.")
    EXITED = Event("E14", "{who} is outside {effect}.")
    ESCALATED = Event("E14", "{effect} escalates.", why="Everyone inside saves once more.")

    # The track
    GAINED = Event("E15", _RISES, why="{was} + {up}.", level=OUTCOME)
    PEAKED = Event("E15", _RISES, Theme.CLIMAX, why="{was} + {up}.", level=OUTCOME)
    SPILLED = Event(
        "E15", "What would pass the top of the track is lost.", why="{was} + {points}.", origin=RULING, level=DETAIL
    )
    LIMITED = Event(
        "E16", "{who} gains only {gained} of {points} {who.track}.", why="{before} of this turn's 3 are used."
    )
    LEARNED = Event("E17", "{who} can tell that it comes from {source:who}.", level=DETAIL)
    FLUSHED = Event("E18", "{who} is Flushed, so the check has disadvantage.")
    DISTRACTED = Event(
        "E19", "{who} is Distracted, so this save has disadvantage.", why="Once, until their turn starts."
    )
    INTENSIFIED = Event(
        "E20", "{who} is Intensified, and gains 1 more.", why="By the stage before the failure.", origin=RULING
    )
    PRESSED = Event("E21", "{who} starts the turn at {who.track} 5, under {effect}.")
    CLIMAX = Event("E22", "{who} reaches Climax.", why="{who.track} is 6.", level=TURNING)
    CLIMAX_EFFECT = Event("E22", "The Climax Effect {effect} resolves for {who}.")
    OWN_EFFECT = Event(
        "E22", "{who}'s own Climax Effect, {effect}, resolves.", why="The cause names none.", origin=RULING
    )
    RETURNED = Event(
        "E22",
        "{who} has {who.libido} Libido left, and returns to {who.track} {who.arousal}.",
        why="Libido {was} - {cost}, stopping at 0.",
        level=OUTCOME,
    )
    DEPLETED = Event("E23", "{who} is Depleted.", why="At Libido 0, a further Climax risks Exhaustion.", level=OUTCOME)
    STRAINED = Event(
        "E23",
        "{who} {passed:?passes|fails} the save against Exhaustion.",
        why="Constitution: " + _SUM + " against DC {dc}.",
        origin=RULING,
    )
    EASED = Event(
        "E24", "{who}'s {who.track} eases to {who.arousal}.", why="{was} - {points}, stopping at 0.", level=OUTCOME
    )
    CALMED = Event(
        "E24", "{who} is Composed.", why="{who.track} {was} - {points}, stopping at 0.", origin=RULING, level=OUTCOME
    )
    LIBIDO_CHANGED = Event("E24", "{who} has {who.libido} Libido.", why="{amount:+d}, from a feature.", level=OUTCOME)
    HOUSE_LIBIDO = Event(
        "E24",
        "{who}'s maximum Libido is {who.max_libido}.",
        why="Proficiency + Constitution, at least 1.",
        origin=HOUSE,
        level=DETAIL,
    )
    SHORT_REST = Event("E24", "Everyone takes a short rest.", why="By itself it changes nothing.", level=OUTCOME)
    LONG_REST = Event("E24", "Everyone takes a long rest.", level=OUTCOME)
    RESTED = Event(
        "E24 E26",
        "{who} has {who.hp} HP, {who.track} {who.arousal}, Libido {who.libido} and Exhaustion {who.exhaustion}.",
        why="One Exhaustion goes, hit points and Libido are refilled, and the track is cleared.",
        origin=RULING,
    )

    # The fifth-edition base
    KEPT = Event("E26", "With {advantage:?advantage|disadvantage}, {who} keeps the {kept}.")
    CANCELLED = Event("E26", "{who}'s advantage and disadvantage cancel.", level=DETAIL)
    INITIATIVE = Event("E26", "{who} has initiative {throw.total}.", why="Dexterity: " + _SUM + ".")
    CHECKED = Event(
        "E26", "{who} {passed:?passes|fails} the {ability.title} check.", why=_SUM + " against DC {dc}.", level=OUTCOME
    )
    HIT = Event("E26", "{who} hits {target} with {weapon}.", why=_SUM + " meets AC {ac}.")
    CRITICAL = Event(
        "E26",
        "{who} scores a critical hit on {target} with {weapon}.",
        why="A natural 20 doubles the dice.",
        critical=True,
    )
    MISSED = Event("E26", "{who} misses {target} with {weapon}.", why=_SUM + " is below AC {ac}.")
    FUMBLED = Event("E26", "{who} misses {target} with {weapon}.", why="A natural 1 always misses.", critical=True)
    HURT = Event(
        "E26",
        "{who} takes {damage} damage, and has {who.hp} HP.",
        why="{was} - {damage}{absorbed:? + {absorbed} temporary|}, stopping at 0.",
        level=OUTCOME,
    )
    UNHURT = Event("E26", "{who} takes no damage.", why="Damage is never below 0.")
    HEALED = Event("E26", "{who} heals to {who.hp} HP.", why="{was} + {healing}, up to {who.hp_limit}.", level=OUTCOME)
    SHIELDED = Event(
        "E26", "{who} has {who.temp_hp} temporary HP.", why="The higher of {was} and {points}.", level=OUTCOME
    )
    UNSHIELDED = Event(
        "E26", "{who} has {who.temp_hp} temporary HP.", why="{amount:+d}, from a feature.", level=OUTCOME
    )
    CONCENTRATED = Event(
        "E26",
        "{who} {kept:?keeps|loses} concentration.",
        why="Constitution: " + _SUM + " against DC {dc}.",
        level=OUTCOME,
    )
    UNFOCUSED = Event("E27 E28", "{who} can no longer concentrate.", level=OUTCOME)
    EXHAUSTED = Event("E26", "{who} has Exhaustion {who.exhaustion}.", level=OUTCOME)
    DROPPED = Event("E27", "{who} falls unconscious.", why="0 hit points.", level=TURNING)
    FELLED = Event("E27", "{who} dies.", why="An npc is dead at 0 hit points.", origin=RULING, level=TURNING)
    SLAIN = Event(
        "E27", "{who} dies.", why="The damage left over is at least the maximum of {who.hp_limit}.", level=TURNING
    )
    WORN_OUT = Event("E27", "{who} dies.", why="Exhaustion 6.", level=TURNING)
    DIED = Event("E27", "{who} dies.", why="Three failed death saves.", level=TURNING)
    DEATH_SAVE = Event(
        "E27",
        "{who} {passed:?passes|fails} a death save: {who.death_successes} passed, {who.death_failures} failed.",
        why="{face} against DC 10.",
    )
    SANK = Event("E27", "{who} fails two death saves at once.", why="A natural 1.", critical=True)
    RALLIED = Event("E27", "{who} regains 1 HP.", why="A natural 20 on a death save.", level=OUTCOME, critical=True)
    STABLE = Event("E27", "{who} is stable.", why="Three passed death saves.", level=OUTCOME)
    WOKE = Event("E27", "{who} is conscious again.", level=OUTCOME)
    AFFLICTED = Event("E28", "{who} has the condition {condition} " + _LASTS + ".", origin=RULING, level=OUTCOME)
    RECOVERED = Event("E28", "{who} no longer has the condition {condition}.")

    # Features
    FEATURE_FIRED = Event("E10", "{who}'s feature: {effect}.")
    FEATURE_BEGAN = Event("E10", "{who} is under {effect}.")
    FEATURE_ENDED = Event("E10", "{effect} ends for {who}.")
    TESTED = Event(
        "E26", "{who} {passed:?passes|fails} the feature's test.", why="{ability.title}: " + _SUM + "; it takes {dc}."
    )

    # The outcome
    WON = Event("E30", "Only one side is left: {side}.", origin=RULING, level=TURNING)
    CONCLUDED = Event(
        "E30", "The effect brings the scene to its end.", why="It has ends_encounter.", origin=RULING, level=TURNING
    )
    EMPTY = Event("E30", "Nobody is present, and the scene ends.", origin=RULING, level=TURNING)
    WITHDRAWAL_ENDS = Event(
        "E3 E30", "The scene ends, and nobody wins.", why="A withdrawal never decides it.", origin=RULING, level=TURNING
    )
