"""Whether an attack hits. Each thing that changes the roll is one function in TERMS."""

from collections.abc import Callable

from msgspec import Struct

from rules.blows.matchup import Swing
from rules.blows.terms import Term, total, wound_penalty
from rules.book import abilities
from rules.book.monster import Monster
from rules.combatants import stats
from rules.combatants.combatant import Character

OVER = 14
UNARMORED = 10
HELPLESS = 4
DIE = {"2d6": "2d6", "d20": "1d20"}
_LOWEST_AND_HIGHEST = {"2d6": (2, 12), "1d20": (1, 20)}


def class_bonus(swing: Swing) -> Term | None:
    if swing.rules.to_hit != "d20":
        return None
    who = swing.attacker
    bonus = stats.group(who).d20_bonus(stats.level(who, swing.rules))
    if type(who.sheet) is Monster:
        return Term("HD", bonus, stats.is_secret(who, swing.rules))
    return Term("class", bonus)


def ability(swing: Swing) -> Term | None:
    """Strength in melee and Dexterity for missiles. Monsters have neither."""
    who = swing.attacker
    if type(who.sheet) is not Character:
        return None
    if swing.weapon.missile:
        return Term("Dex", stats.dexterity_bonus(who, swing.rules))
    if swing.rules.to_hit == "2d6":
        return Term("Str", abilities.bonus(who.sheet.strength))
    return Term("Str", abilities.d20_strength(who.sheet.strength, stats.is_fighter(who))[0])


def monster_bonus(swing: Swing) -> Term | None:
    """Vey's option: a quarter of a monster's Hit Dice, at most +3."""
    who, rules = swing.attacker, swing.rules
    if not rules.monster_bonus or type(who.sheet) is not Monster:
        return None
    return Term("HD bonus", min(3, stats.hit_dice(who, rules) // 4), stats.is_secret(who, rules))


def weapon_class(swing: Swing) -> Term | None:
    if swing.rules.to_hit != "2d6":
        return None
    counts_as = swing.weapon_class
    crowded = counts_as != swing.weapon.weapon_class
    return Term("weapon at close quarters" if crowded else "weapon", counts_as)


def magic(swing: Swing) -> Term | None:
    return Term("magic", swing.weapon.plus) if swing.weapon.plus else None


def two_weapons(swing: Swing) -> Term | None:
    """Under MacKenzie's rules the second weapon adds a damage die instead."""
    return Term("two weapons", 1) if swing.paired and swing.rules.damage != "pool" else None


def wounds(swing: Swing) -> Term | None:
    return wound_penalty(swing.attacker)


def situation(swing: Swing) -> Term | None:
    return Term("modifier", swing.modifier) if swing.modifier else None


def helpless_target(swing: Swing) -> Term | None:
    return Term("helpless", HELPLESS) if stats.is_helpless(swing.target) else None


def fighters_dexterity(swing: Swing) -> Term | None:
    """A fighter's high Dexterity is a penalty on those who attack him (Vey)."""
    if swing.rules.to_hit != "2d6" or not stats.is_fighter(swing.target):
        return None
    return Term("foe's Dex", -max(0, stats.dexterity_bonus(swing.target, swing.rules)))


def armor(swing: Swing) -> Term | None:
    """The target's AC is added to 2d6. It stops at 0, and the rest is a penalty (Vey)."""
    if swing.rules.to_hit != "2d6":
        return None
    if swing.rules.armor == "absorbs":
        return Term("as if unarmored", UNARMORED)
    ac = stats.armor_class(swing.target, swing.rules)
    return Term("AC" if ac >= 0 else "past AC 0", ac, stats.is_secret(swing.target, swing.rules))


def pips(swing: Swing) -> Term | None:
    """A monster with any pips shows the term on every attack, so that they cannot be counted."""
    who, rules = swing.attacker, swing.rules
    if not swing.pips and not who.turn.pips:
        return None
    return Term("pips", swing.pips, stats.is_secret(who, rules))


TERMS: tuple[Callable[[Swing], Term | None], ...] = (
    class_bonus,
    ability,
    monster_bonus,
    weapon_class,
    magic,
    two_weapons,
    wounds,
    situation,
    helpless_target,
    fighters_dexterity,
    armor,
    pips,
)


class Aim(Struct, frozen=True):
    """The sum that an attack roll goes into."""

    die: str
    terms: tuple[Term, ...]
    goal: Term
    """The least total that hits."""

    def hits(self, natural: int) -> bool:
        """The lowest natural roll always misses, and the highest always hits."""
        lowest, highest = _LOWEST_AND_HIGHEST[self.die]
        reached = natural + total(self.terms) >= (self.goal.value or 0)
        return natural == highest or (reached and natural != lowest)

    def lowest_hit(self) -> int:
        lowest, highest = _LOWEST_AND_HIGHEST[self.die]
        return next(natural for natural in range(lowest, highest + 1) if self.hits(natural))


def aim(swing: Swing) -> Aim:
    # A secret term is kept even at 0, since its absence would give the number away.
    terms = [t for rule in TERMS if (t := rule(swing)) and (t.value or t.secret or t.label == "AC")]
    if swing.attacker.effects or swing.target.effects:
        terms += [Term(e.name, e.attack) for e in swing.attacker.effects if e.attack]
        terms += [Term(f"foe's {e.name}", -e.defense) for e in swing.target.effects if e.defense]
    return Aim(DIE[swing.rules.to_hit], tuple(terms), _goal(swing))


def _goal(swing: Swing) -> Term:
    target, rules = swing.target, swing.rules
    if rules.to_hit == "2d6":
        return Term("over", OVER + 1)
    secret = stats.is_secret(target, rules)
    if rules.target_number == "movement":
        return Term("movement", stats.movement(target), secret)
    return Term("ascending AC", 19 - stats.armor_class(target, rules), secret)


def lowest_critical(swing: Swing) -> int | None:
    """The least natural roll that makes a hit a critical one."""
    who, rules = swing.attacker, swing.rules
    if rules.critical == "none":
        return None
    if rules.critical == "natural":
        return _LOWEST_AND_HIGHEST[DIE[rules.to_hit]][1]
    if type(who.sheet) is Monster:
        return 20 - stats.hit_dice(who, rules)
    return 20 - stats.group(who).d20_bonus(stats.level(who, rules))
