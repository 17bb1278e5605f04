"""Monte Carlo tree search. This is rules code: it runs both interpreted and compiled.

Every candidate command is tried on the same imagined dice, so that the gap between two is known far better than either
value. Below the root a tree takes over from the default bot wherever it has been often enough. The default bot's
command is kept unless another is better beyond chance.
"""

import math
from dataclasses import dataclass, field

from turnwright.engine.questions import FIRST_WORD, LATER_WORD, Mark
from turnwright.engine.state import NOBODY, ONGOING, AnyState
from turnwright.engine.stream import Stream
from turnwright.lab.compiler import restore
from turnwright.lab.scout import COUNT, EVERYONE, GUESS, PLAY, ROLL_OUT, SUGGEST, Scout
from turnwright.lab.tables import Rules

MAX_CANDIDATES = 48
MAX_WORDS = 12
GUESSES = 24  # random commands in a row that must turn up nothing new
BOT_EFFORT, BOT_ROUNDS = 800_000, 1_000  # dice and offers for one command of the search bot, and tries of each
MAX_ROLL_OUT = 100_000
CONVINCED, DISMISSED = 2.0, 3.0  # standard errors


@dataclass(slots=True)
class Candidate:
    words: list[int] = field(default_factory=lambda: [0] * MAX_WORDS)
    owners: list[int] = field(default_factory=lambda: [0] * MAX_WORDS)
    length: int = 0
    tries: int = 0
    total: float = 0.0  # of its score for the first candidate; for the rest, of how far they beat the first
    squares: float = 0.0
    running: bool = True

    def restart(self) -> None:
        self.tries, self.total, self.squares, self.running = 0, 0.0, 0.0, True

    @property
    def mean(self) -> float:
        return self.total / max(self.tries, 1)

    @property
    def error(self) -> float:
        """The standard error, with one imagined surprise so that a few equal results convince no one."""
        return math.sqrt(max(self.squares - self.total * self.mean, 0.0) + 1) / max(self.tries, 1)


@dataclass(slots=True)
class Searcher:
    scout: Scout
    stream: Stream = field(default_factory=Stream)  # the real dice, which only seed the imagined ones
    candidates: list[Candidate] = field(default_factory=lambda: [Candidate() for _ in range(MAX_CANDIDATES)])
    count: int = 0
    best: int = 0

    def step(self, rules: Rules, state: AnyState, start: AnyState) -> None:
        """One real step of a simulation. Where a search bot is asked, search, and run the step again."""
        scout = self.scout
        restore(start, state)
        scout.length = 0
        while True:
            scout.viewer, scout.stalled, scout.tree.inside = EVERYONE, NOBODY, False
            scout.stream.become(self.stream)
            scout.begin(PLAY, scout.length)
            rules.step(scout, state)
            self.stream.become(scout.stream if scout.stalled == NOBODY else scout.held)
            if scout.stalled == NOBODY:
                break
            search(rules, self, start, state, scout.stalled, BOT_EFFORT, BOT_ROUNDS, 0)
            restore(state, start)
        restore(state, start)
        scout.begin(COUNT, scout.length)
        rules.step(scout, state)

    def add(self, known: int) -> bool:
        """Take the command that the scout has just recorded as a candidate. False if it is one already."""
        scout, length = self.scout, self.scout.length - known
        for at in range(self.count):
            other = self.candidates[at]
            if other.length == length and all(other.words[n] == scout.values[known + n] for n in range(length)):
                return False
        new = self.candidates[self.count]
        new.length = length
        new.restart()
        for at in range(length):
            new.words[at], new.owners[at] = scout.values[known + at], scout.owners[known + at]
        self.count += 1
        return True

    def say(self, candidate: Candidate, known: int) -> None:
        self.scout.length = known
        for at in range(candidate.length):
            self.scout.put(Mark(LATER_WORD if at else FIRST_WORD, candidate.words[at], candidate.owners[at]))

    def weigh(self) -> int:
        """Choose the best so far, and stop trying those that are clearly worse. The number of rivals left."""
        self.best, margin, floor = 0, 0.0, 0.0
        for at in range(1, self.count):
            rival = self.candidates[at]
            floor = max(floor, rival.mean - DISMISSED * rival.error)
            if rival.mean - CONVINCED * rival.error > margin:
                self.best, margin = at, rival.mean - CONVINCED * rival.error
        for at in range(1, self.count):
            rival = self.candidates[at]
            rival.running = rival.running and rival.mean + DISMISSED * rival.error >= floor
        return sum(self.candidates[at].running for at in range(1, self.count))


def search(
    rules: Rules, searcher: Searcher, start: AnyState, state: AnyState, who: int, effort: int, rounds: int, least: int
) -> None:
    """Find `who`'s best command after the scout's trail, and add it to the trail.

    Exploring drags a mean down, so the tree learns first, and the tries that count come after it has settled. `least`
    asks for every command's worth, from at least that many tries.
    """
    scout, known, real = searcher.scout, searcher.scout.length, searcher.stream
    seed = (real.a << 30 ^ real.b ^ real.c << 15) + known
    scout.viewer, searcher.count = who, 0
    scout.tree.clear()
    scout.stream.start(seed, 0)
    misses = 0
    while misses < GUESSES + 4 * searcher.count and searcher.count < MAX_CANDIDATES:
        restore(state, start)
        scout.begin(GUESS if searcher.count else SUGGEST, known)
        rules.step(scout, state)
        misses = 0 if searcher.add(known) else misses + 1
    scout.effort, tried, learning = 0, 0, True
    while tried < rounds and scout.effort < effort and searcher.count > 1:
        if learning and (4 * tried > rounds or 4 * scout.effort > effort):
            scout.tree.settled, learning = True, False
            for candidate in searcher.candidates:
                candidate.restart()
        tried += 1
        baseline = 0
        for at in range(searcher.count):
            candidate = searcher.candidates[at]
            if candidate.running:
                searcher.say(candidate, known)
                scout.stream.start(seed, tried)
                scout.tree.key, scout.tree.depth, scout.tree.strayed = (at + 1) * 0x9E3779B9, 0, 0
                gain = roll_out(rules, scout, start, state, start.characters[who].team) - baseline
                baseline = baseline if at else gain
                candidate.tries += 1
                candidate.total += gain
                candidate.squares += gain * gain
        valued = not learning and (searcher.candidates[0].tries > least or 3 * scout.effort > 2 * effort)
        if tried % 32 == 0 and valued and not searcher.weigh() and not least:
            break
    searcher.weigh()
    searcher.say(searcher.candidates[searcher.best], known)


def roll_out(rules: Rules, scout: Scout, start: AnyState, state: AnyState, team: int) -> int:
    """Play to the end, and teach the tree the result."""
    restore(state, start)
    state.unattended = True
    scout.begin(ROLL_OUT, scout.length)
    scout.tree.enter(0, team)
    for _ in range(MAX_ROLL_OUT):
        rules.step(scout, state)
        scout.length = 0
        if state.outcome != ONGOING:
            break
    scout.tree.inside = False
    for depth in range(scout.tree.strayed, scout.tree.depth):
        scout.tree.learn(depth, rules.sign * rules.score(state, scout.tree.teams[depth]))
    return rules.sign * rules.score(state, team)
