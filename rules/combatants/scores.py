"""Rolling up a new character: its scores, a class that suits them, and that class's gear."""

from msgspec.structs import replace

from rules.book.games import GAMES, Game
from rules.book.ruleset import RuleSet
from rules.combatants import class_names
from rules.combatants.character import Changes
from rules.dice import Dice, Throw

_SUITS = {
    "strength": "fighter",
    "dexterity": "thief",
    "constitution": "fighter",
    "intelligence": "magic-user",
    "wisdom": "cleric",
}
"""The group of classes that each score suits."""
_SCORES = (*_SUITS, "charisma")
"""In the order in which they are rolled."""
LEAST_FOR_A_RACE = 9
"""B/X asks this of Constitution, Dexterity or Intelligence for a race that is a class."""


def roll(
    changes: Changes, rules: RuleSet, dice: Dice
) -> tuple[Changes, tuple[tuple[str, Throw], ...]]:
    """3d6 for each score that was left out. If all else was too, the best one picks the class."""
    game = GAMES[rules.game]
    throws = {score: dice.throw("3d6") for score in _SCORES if getattr(changes, score) is None}
    totals = {score: throw.total for score, throw in throws.items()}
    if changes == Changes():
        changes = Changes(character_class=_suited_class(totals, game, dice))
    rolled = tuple((score[:3].title(), throw) for score, throw in throws.items())
    return replace(_outfitted(changes, game), **totals), rolled


def _suited_class(scores: dict[str, int], game: Game, dice: Dice) -> str:
    """Where the best score suits several of the game's classes, a die picks one."""
    group = _SUITS[max(_SUITS, key=scores.__getitem__)]
    lowest = min(scores[name] for name in ("constitution", "dexterity", "intelligence"))
    suited = [
        each.name
        for each in (game.classes[name] for name in game.classes.own)
        if each.group.name == group and (not each.race or lowest >= LEAST_FOR_A_RACE)
    ] or [group]
    return suited[dice.throw(f"1d{len(suited)}").total - 1 if suited[1:] else 0]


def _outfitted(changes: Changes, game: Game) -> Changes:
    """With its class's shield and missile weapon, unless any gear was given."""
    gear = (changes.armor, changes.ac, changes.shield, changes.weapon, changes.offhand)
    if not changes.character_class or any(each is not None for each in (*gear, changes.missile)):
        return changes
    its_class = game.classes[class_names.read(changes.character_class).plays_as]
    return replace(changes, shield=its_class.starting_shield, missile=its_class.starting_missile)
