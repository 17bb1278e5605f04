"""What is kept for each creature, and the figures that follow from it alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from turnwright.engine import NOBODY, Amount, Refusal, Show, Value, fold, nearest
from turnwright.engine.effects import Bearer
from turnwright.rulesets.erosia.terms import Ability, Condition, Desire, Life, Mode, Stage, Theme, Track

LOOSE = 0
"""The tie that keeps conditions which come from no effect on the sheet."""

FATAL_EXHAUSTION = 6
CONDITIONS = tuple(condition for condition in Condition if condition)


@dataclass(slots=True, kw_only=True)
class Attack:
    name: str
    bonus: int
    damage: Amount


@dataclass(slots=True, kw_only=True)
class Tie:
    """What one effect has on one creature. The last three fields have a bit for each condition."""

    held: bool = False
    inside: bool = False
    charmer: int = NOBODY
    bound: int = 0  # these last with the hold or, in the loose tie, until they are used
    fresh: int = 0  # these wait for the creature's next turn to start
    expiring: int = 0  # these end with its turn

    @property
    def conditions(self) -> int:
        return self.bound | self.fresh | self.expiring


def _score(ability: Ability) -> Value:
    def read(scene: Any, who: "Creature") -> int:
        return who.scores[ability]

    def write(scene: Any, who: "Creature", score: int) -> None:
        who.scores[ability] = score

    return Value(ability.word, ability.title, low=1, read=read, write=write)


def _shown_in(mode: Mode) -> Callable[[Any, Any], Show]:
    """E5: the status shows only what moves at the level in play."""
    return lambda scene, who: Show.ALWAYS if scene.mode == mode else Show.SHEET


def _show_depleted(scene: Any, who: "Creature") -> Show:
    """E8, E23: it means nothing below Unveiled play."""
    return Show.SET if scene.unveiled else Show.SHEET


def _write_arousal(scene: Any, who: "Creature", arousal: int) -> None:
    """E5: Desire follows Arousal in Unveiled play, and on a sheet."""
    who.arousal = arousal
    if scene.unveiled or not scene.begun:
        who.follow_arousal()


def _write_desire(scene: Any, who: "Creature", desire: Desire) -> None:
    if not scene.unveiled:
        who.desire = desire
    elif scene.begun and desire != who.desire:
        raise Refusal(f"In Unveiled play {who.name}.desire follows Arousal, so set {who.name}.arousal (E5).")


def _write_withdrawn(scene: Any, who: "Creature", withdrawn: bool) -> None:
    if who.withdrawn and not withdrawn:
        raise Refusal(f"Only {who.name}'s own player can bring them back, with rejoin (E4).")
    scene.withdrawal |= withdrawn and not who.withdrawn
    who.withdrawn = withdrawn


def _read_conditions(scene: Any, who: "Creature") -> list[str]:
    words = [condition.word for condition in CONDITIONS if who.has(condition)]
    words += [who.life.word] if who.life else []
    return sorted(words + [Life.UNCONSCIOUS.word] * (who.life == Life.STABLE))


def _write_conditions(scene: Any, who: "Creature", words: list[str]) -> None:
    known = {one.word: one for one in (*CONDITIONS, Life.UNCONSCIOUS, Life.STABLE, Life.DEAD)}
    wanted = {fold(word) for word in words}
    if unknown := sorted(wanted - known.keys()):
        raise Refusal(f"{who.name}.conditions: {unknown[0]} is not a condition (E28).{nearest(unknown[0], known)}")
    for condition in CONDITIONS:
        if condition.word not in wanted:
            who.lose(condition)
        elif not who.has(condition):
            who.take(condition, who.ties[LOOSE], NOBODY)
    if down := [life for life in Life if life.word in wanted]:
        who.hp, who.life = 0, max(down)


def _read_ongoing(scene: Any, who: "Creature") -> list[str]:
    return sorted(effect.name for effect in scene.effects if who.ties[effect.tie].held)


def _write_ongoing(scene: Any, who: "Creature", names: list[str]) -> None:
    known = {fold(one.name): one.name for one in scene.effects if one.ongoing and one.source != who.index}
    for name in names:
        if fold(name) not in known:
            hint = nearest(name, known.values())
            raise Refusal(f"{who.name}.ongoing: {name} is not an ongoing effect that can hold them (E14).{hint}")
    for effect in scene.effects:
        tie = who.ties[effect.tie]
        if fold(effect.name) not in map(fold, names):
            tie.held, tie.bound = False, 0
        elif not tie.held:
            tie.held, tie.inside = True, effect.aura
            if effect.condition:
                who.take(effect.condition, tie, effect.source)
    who.gather_conditions()


def _read_auras(scene: Any, who: "Creature") -> list[str]:
    return sorted(effect.name for effect in scene.effects if who.ties[effect.tie].inside)


def _read_attacks(scene: Any, who: "Creature") -> list[str]:
    return [f"{attack.name} ({attack.bonus:+d}, {attack.damage.text})" for attack in who.attacks]


def _read_features(scene: Any, who: "Creature") -> list[str]:
    return [
        feature.name + f" ({feature.uses} left)" * (feature.uses >= 0) for feature in who.effects if not feature.barred
    ]


@dataclass(slots=True, kw_only=True)
class Creature(Bearer):
    VALUES = (
        Value("max_hp", "Maximum HP", low=1),
        Value("hp", "HP", Show.ALWAYS, high="max_hp", meter="hp_limit"),
        Value("temp_hp", "Temporary HP", Show.SET),
        Value("arousal", "{it.track}", _shown_in(Mode.UNVEILED), high=5, meter=6, carry=True, write=_write_arousal),
        Value("desire", show=_shown_in(Mode.VEILED), write=_write_desire),
        Value("max_libido", "Maximum Libido"),
        Value("libido", show=_shown_in(Mode.UNVEILED), high="max_libido", meter="max_libido", carry=True),
        Value("depleted", show=_show_depleted, theme=Theme.CLIMAX),
        Value("climaxes", show=Show.SET, theme=Theme.CLIMAX),
        Value("overwhelms", show=Show.SET),
        Value("exhaustion", show=Show.SET, high=FATAL_EXHAUSTION, carry=True),
        Value("conditions", show=Show.SET, read=_read_conditions, write=_write_conditions),
        Value("ongoing", "Held by", Show.SET, read=_read_ongoing, write=_write_ongoing),
        Value("auras", "Inside", Show.SET, read=_read_auras),
        Value("under", show=Show.SET),
        Value("concentrating", show=Show.SET),
        Value("checks_passed", show=Show.SET),
        Value("withdrawn", write=_write_withdrawn),
        Value("ac", "AC"),
        Value("speed"),
        Value("slowed_by"),
        Value("current_speed"),
        Value("proficiency"),
        *map(_score, Ability),
        Value("legendary"),
        Value("attacks", read=_read_attacks),
        Value("features", read=_read_features),
    )

    scores: list[int]
    saves: int  # a bit for each ability in whose save it is proficient
    proficiency: int
    hp: int
    max_hp: int
    ac: int
    speed: int
    attacks: list[Attack]
    concentrating: bool
    legendary: bool
    libido: int = 0
    max_libido: int = 0
    climax: int  # its own Climax Effect
    track_name: str
    ties: list[Tie]  # the loose one, and then one for each effect
    arousal: int = 0
    desire: Desire = Desire.COMPOSED
    climaxes: int = 0
    overwhelms: int = 0
    exhaustion: int = 0
    temp_hp: int = 0
    checks_passed: int = 0
    life: Life = Life.CONSCIOUS
    death_successes: int = 0
    death_failures: int = 0
    afflicted: int = 0  # the conditions of all its ties
    slowed_by: int = 0
    initiative: int = 0
    reaction: bool = True
    evading: bool = False  # a reaction has made the effect under way miss
    gained: int = 0  # this turn, toward E16's limit
    distraction_used: bool = False
    peaked: bool = False  # in the chain under way
    set_off_by: int = NOBODY
    spreading: int = 0  # the Arousal that its Climax Effect gives the others
    unreached: int = 0  # how many of them, at the end of the list, that has yet to reach

    @property
    def present(self) -> bool:
        """E29: conscious, and not withdrawn."""
        return self.life == Life.CONSCIOUS and not self.away

    @property
    def depleted(self) -> bool:
        """E23."""
        return not self.libido

    @property
    def house_libido(self) -> int:
        """E24, House: the maximum for a sheet that gives none."""
        return max(self.proficiency + self.modifier(Ability.CON), 1)

    @property
    def track(self) -> str | Track:
        """E25: what the log calls this creature's Arousal."""
        return self.track_name or Track.AROUSAL

    @property
    def stage(self) -> Stage:
        return Stage(self.arousal)

    @property
    def hp_limit(self) -> int:
        """E26: Exhaustion 4 halves maximum hit points."""
        return self.max_hp // 2 if self.exhaustion >= 4 else self.max_hp

    @property
    def current_speed(self) -> int:
        """E26, E27, E28: what slows a creature comes off before Exhaustion halves the rest."""
        pinned = self.has(Condition.GRAPPLED) or self.has(Condition.RESTRAINED) or self.has(Condition.STUNNED)
        if pinned or self.life != Life.CONSCIOUS or self.exhaustion >= 5:
            return 0
        speed = max(self.speed - self.slowed_by, 0) if self.has(Condition.SLOWED) else self.speed
        return speed // 2 if self.exhaustion >= 2 else speed

    def modifier(self, ability: int) -> int:
        """E26."""
        return (self.scores[ability] - 10) // 2

    def own_dc(self, ability: int) -> int:
        """E12."""
        return 8 + self.proficiency + self.modifier(ability)

    def follow_arousal(self) -> None:
        """E5: Composed at 0, and otherwise Stirred."""
        self.desire = Desire.STIRRED if self.arousal else Desire.COMPOSED

    def has(self, condition: int) -> bool:
        return bool(self.afflicted >> condition & 1)

    def take(self, condition: int, tie: Tie, source: int) -> None:
        """E6, E28: a condition lasts until it is used, or with its hold, or to the end of the next turn."""
        if condition >= Condition.DISADVANTAGE:
            self.ties[LOOSE].bound |= 1 << condition
        elif tie.held:
            tie.bound |= 1 << condition
        else:
            tie.fresh |= 1 << condition
        if condition == Condition.CHARMED:
            tie.charmer = source
        self.afflicted |= 1 << condition

    def lose(self, condition: int) -> None:
        rest = ~(1 << condition)
        for tie in self.ties:
            tie.bound, tie.fresh, tie.expiring = tie.bound & rest, tie.fresh & rest, tie.expiring & rest
        self.afflicted &= rest

    def gather_conditions(self) -> None:
        self.afflicted = 0
        for tie in self.ties:
            self.afflicted |= tie.conditions
