"""How many attacks and pips a combatant has in a round."""

from rules.book.monster import NO_ATTACK, Monster
from rules.book.ruleset import RuleSet
from rules.combatants import stats
from rules.combatants.combatant import Combatant

MOST_BY_RATIO = 4


def attacks(who: Combatant, rules: RuleSet, foe: Combatant | None = None) -> int:
    """The round's attacks, if the next is made on `foe`."""
    if who.overrides.attacks is not None:
        return who.overrides.attacks
    if type(who.sheet) is Monster and who.sheet.routine == (NO_ATTACK,):
        # One that has only a power, such as a charm, needs an attack to spend on it.
        return int(any(power.when == "used" for power in who.sheet.powers))
    if rules.attacks == "level":
        return stats.group(who).attacks(stats.level(who, rules))
    if rules.attacks == "routine":
        return len(who.sheet.routine) if type(who.sheet) is Monster else 1
    toughest = max(who.turn.toughest, stats.hit_dice(foe, rules)) if foe else who.turn.toughest
    ratio = stats.hit_dice(who, rules) // toughest
    return MOST_BY_RATIO if ratio > MOST_BY_RATIO else ratio or 1


def attacks_left(who: Combatant, rules: RuleSet, foe: Combatant | None = None) -> int:
    turn = who.turn
    left = attacks(who, rules, foe) - turn.attacks - turn.lost
    return left if left > 0 and not turn.forfeit else 0


def pips(who: Combatant, rules: RuleSet) -> int:
    """What levels past the cap on attacks bring instead (Vey)."""
    if who.overrides.pips is not None:
        return who.overrides.pips
    return stats.group(who).pips(stats.level(who, rules)) if rules.attacks == "level" else 0


def pips_left(who: Combatant, rules: RuleSet) -> int:
    left = pips(who, rules) - who.turn.pips
    return left if left > 0 else 0


def even_share(who: Combatant, rules: RuleSet, foe: Combatant) -> int:
    """The next attack's pips when they are spread evenly, earlier attacks first."""
    left = pips_left(who, rules)
    return left and -(-left // attacks_left(who, rules, foe))
