"""How many attacks and pips a combatant has in a round."""

from rules import limits
from rules.book.equipment import BARE_HANDS
from rules.book.games import GAMES
from rules.book.monster import NO_ATTACK, Monster
from rules.book.ruleset import RuleSet
from rules.combatants import stats
from rules.combatants.combatant import Character, Combatant

MOST_BY_RATIO = 4


def attacks(who: Combatant, rules: RuleSet, foe: Combatant | None = None) -> int:
    """The round's attacks, if the next is made on `foe`."""
    count = _unchanged(who, rules, foe)
    if not (who.effects or who.sheet.powers) or not (given := stats.modifiers(who)):
        return count
    if given["no_attacks"]:
        return 0
    if given["heads"] and who.overrides.attacks is None:
        count = min(count, max(1, -(-count * who.hp // who.max_hp)))
    return max(count, min(limits.ATTACKS, count * given.highest("attacks")))


def _unchanged(who: Combatant, rules: RuleSet, foe: Combatant | None) -> int:
    """Before any power or condition."""
    if who.overrides.attacks is not None:
        return who.overrides.attacks
    if type(who.sheet) is Monster and who.sheet.routine == (NO_ATTACK,):
        # One that has only a power, such as a charm, needs an attack to spend on it.
        return int(any(power.when == "used" for power in who.sheet.powers))
    if rules.attacks == "level":
        return stats.group(who, rules).attacks(stats.level(who, rules))
    if rules.attacks == "routine":
        if type(who.sheet) is Monster:
            return len(who.sheet.routine)
        return _by_the_book(who, who.sheet, rules, foe) if rules.by_the_book else 1
    toughest = max(who.turn.toughest, stats.hit_dice(foe, rules)) if foe else who.turn.toughest
    ratio = stats.hit_dice(who, rules) // toughest
    return MOST_BY_RATIO if ratio > MOST_BY_RATIO else ratio or 1


def _by_the_book(who: Combatant, sheet: Character, rules: RuleSet, foe: Combatant | None) -> int:
    """A fighter's sweep through the weak, and a monk's bare hands."""
    its_class, level = GAMES[rules.game].classes[sheet.character_class], sheet.level
    if not its_class.sweeps:
        unarmed = its_class.levels[level].unarmed_attacks
        return unarmed if unarmed > 1 and stats.weapon(who) == BARE_HANDS else 1
    if who.turn.toughest > 1 or (foe and toughness(foe, rules) > 1):
        return 1
    return level if level < limits.ATTACKS else limits.ATTACKS


def toughness(foe: Combatant, rules: RuleSet) -> int:
    """Its Hit Dice. For a sweep, 1+1 is more than 1."""
    return stats.hit_dice(foe, rules) + (rules.attacks == "routine" and stats.has_plus(foe))


def depend_on_foe(who: Combatant, rules: RuleSet) -> bool:
    """Whether it has more attacks against a weaker foe."""
    if rules.attacks != "routine":
        return rules.attacks == "ratio"
    sheet = who.sheet
    if type(sheet) is not Character or not rules.by_the_book:
        return False
    return sheet.level > 1 and stats.class_of(sheet, rules).sweeps


def attacks_left(who: Combatant, rules: RuleSet, foe: Combatant | None = None) -> int:
    turn = who.turn
    count = attacks if who.effects or who.sheet.powers else _unchanged
    left = count(who, rules, foe) - turn.attacks - turn.lost
    return left if left > 0 and not turn.forfeit else 0


def pips(who: Combatant, rules: RuleSet) -> int:
    """What levels past the cap on attacks bring instead (Vey)."""
    if who.overrides.pips is not None:
        return who.overrides.pips
    return stats.group(who, rules).pips(stats.level(who, rules)) if rules.attacks == "level" else 0


def pips_left(who: Combatant, rules: RuleSet) -> int:
    left = pips(who, rules) - who.turn.pips
    return left if left > 0 else 0


def even_share(who: Combatant, rules: RuleSet, foe: Combatant) -> int:
    """The next attack's pips when they are spread evenly, earlier attacks first."""
    left = pips(who, rules) - who.turn.pips
    return 0 if left <= 0 else -(-left // attacks_left(who, rules, foe))
