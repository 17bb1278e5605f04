"""A small game to turn into your own. README.md states each rule under the id that its function names."""

from dataclasses import dataclass

from turnwright import engine as tw


class PlayerSheet(tw.CharacterSheet):
    health: tw.Positive


class GameSheet(tw.Sheet[PlayerSheet, tw.Options]):
    pass


@dataclass(slots=True, kw_only=True)
class Player(tw.Character):
    VALUES = (tw.Value("health", show=tw.Show.ALWAYS, meter="full_health"), tw.Value("aiming", show=tw.Show.SET))

    health: int
    full_health: int
    aiming: bool = False

    @property
    def standing(self) -> bool:
        return self.health > 0 and not self.away


@dataclass(slots=True, kw_only=True)
class Game(tw.State[Player, tw.Options]):
    characters: list[Player]
    options: tw.Options


class Verb(tw.Commands):
    STRIKE = tw.Command("R2", "roll a d6, and take that much Health from someone")
    AIM = tw.Command("R3", "your next strike deals 4 more")


class Ask(tw.Questions):
    ACTION = tw.Question("R1", "What do you do?")
    TARGET = tw.Question("R2", "Whom?")


class Roll(tw.Purposes):
    DAMAGE = tw.Purpose("R2", "for damage")


class Said(tw.Events):
    STRUCK = tw.Event("R2", "{target} is left with {target.health} Health.", why="{face} rolled, and {bonus} for aim.")
    AIMED = tw.Event("R3", "{player} takes aim.")
    WON = tw.Event("R4", "{player} is the last one standing.", level=tw.Level.TURNING)


def build(sheet: GameSheet) -> Game:
    players = [
        Player(name=one.name, side=one.name, team=team, health=one.health, full_health=one.health)
        for team, one in enumerate(sheet.characters)
    ]
    return Game(characters=players, options=sheet.options, turn=0)


def step(table: tw.Table, game: Game) -> None:
    """R1: those who are standing act in turn."""
    player = game.characters[game.turn]
    if player.standing and any(other.standing and other is not player for other in game.characters):
        table.turn(player, Ask.ACTION)
        table.offer(Verb.STRIKE, appeal=1)  # the default bot takes the greatest appeal
        if player.aiming:
            table.bar(Verb.AIM, "R3", "{player} is already aiming", player=player)
        else:
            table.offer(Verb.AIM)
        if table.choose() == Verb.STRIKE:
            strike(table, game, player)
        else:
            aim(table, player)
    judge(table, game)
    if game.outcome == tw.ONGOING:
        game.turn = (game.turn + 1) % len(game.characters)
        if game.turn == 0:
            game.next_round()


def strike(table: tw.Table, game: Game, player: Player) -> None:
    """R2: a d6 comes off the target's Health."""
    table.detail(Ask.TARGET)
    for other in game.characters:
        if other.standing and other is not player:
            table.offer(other.index, appeal=-other.health, word=other.name)
    target = game.characters[table.choose()]
    face, bonus = table.roll(player, 6, Roll.DAMAGE), 4 if player.aiming else 0
    target.health, player.aiming = max(target.health - face - bonus, 0), False
    table.emit(Said.STRUCK, target=target, face=face, bonus=bonus)


def aim(table: tw.Table, player: Player) -> None:
    """R3: the next strike deals 4 more."""
    player.aiming = True
    table.emit(Said.AIMED, player=player)


def judge(table: tw.Table, game: Game) -> None:
    """R4: the last one standing wins."""
    if sum(player.standing for player in game.characters) > 1:
        return
    game.outcome = tw.ENDED
    for player in game.characters:
        if player.standing:
            game.outcome = player.index
            table.emit(Said.WON, player=player)


def has_won(game: Game, team: int) -> int:
    return game.outcome == team
