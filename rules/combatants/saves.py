"""Saving throws: the number to reach, and what a character adds to the roll."""

from rules.book.games import GAMES
from rules.book.powers import SAVES, Against
from rules.book.ruleset import RuleSet
from rules.combatants import stats
from rules.combatants.combatant import Character, Combatant


def needed(who: Combatant, rules: RuleSet, against: Against = "spells", plain: bool = False) -> int:
    """Its own save, or its class's with that class's and its race's bonuses.

    A `plain` save is against nothing in particular, so a game with one save gives it no bonus.
    """
    sheet, game, place = who.sheet, GAMES[rules.game], SAVES.index(against)
    if sheet.saves:
        return sheet.saves[place % len(sheet.saves)]
    if type(sheet) is Character:
        name, level, race = sheet.character_class, stats.level(who, rules), stats.race(who, rules)
    elif sheet.saves_as or sheet.character_class:
        name, level = sheet.saves_as or (sheet.character_class or "", stats.level(who, rules))
        race = game.races.get(sheet.save_race or name, stats.NO_RACE)
    else:
        numbers = stats.monster_row(who, rules).saves
        return numbers[place % len(numbers)]
    its_class = game.classes[name]
    numbers = its_class.levels[level].saves
    if plain and len(numbers) == 1:
        return numbers[0]
    bonus = its_class.save_bonus.get(against, 0) + race.save_bonus.get(against, 0)
    return numbers[place % len(numbers)] - bonus


def all_five(who: Combatant, rules: RuleSet) -> tuple[int, ...]:
    return tuple(needed(who, rules, against) for against in SAVES)


def bonuses(who: Combatant, rules: RuleSet, threats: frozenset[str]) -> dict[str, int]:
    """By their labels. `threats` are the save's name, and the kinds of what it is against."""
    sheet, game = who.sheet, GAMES[rules.game]
    if type(sheet) is not Character:
        return {}
    found = {
        score[:3].title(): game.abilities[stats.score(sheet, score)].save
        for score, against in game.save_abilities.items()
        if against & threats
    }
    for giver in (stats.class_of(sheet, rules), stats.race(who, rules)):
        kinds = sorted(threats.intersection(giver.save_bonus).difference(SAVES))
        found |= {f"{giver.name} against {kind}": giver.save_bonus[kind] for kind in kinds}
    return found | {"drained": -sheet.negative_levels}
