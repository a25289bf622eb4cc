"""How hard a hit lands. Each thing that changes the roll is one function in TERMS."""

from collections.abc import Callable

from msgspec import Struct

from rules.blows.matchup import Swing
from rules.blows.terms import Term, total, wound_penalty
from rules.book import abilities
from rules.book.monster import Monster
from rules.combatants import stats
from rules.combatants.combatant import Character
from rules.dice import Dice, Throw, split_bonus


class Damage(Struct, frozen=True):
    throw: Throw
    terms: tuple[Term, ...]
    force: int
    """The dice and their terms, which is never less than 1."""
    protection: Term | None
    """None under rules in which armor absorbs nothing."""
    points: int | None
    """What gets through. None only where it would give a secret protection away."""


def damage_dice(swing: Swing) -> str:
    rules = swing.rules
    if _own_dice(swing):
        return split_bonus(swing.weapon.damage)[0]
    if rules.damage == "d6":
        return "2d6kh1" if swing.weapon_class >= 3 else "1d6"
    pool = max(1, stats.hit_dice(swing.attacker, rules)) + swing.paired
    return f"{pool}d6kh2" if pool > 2 else f"{pool}d6"


def _own_dice(swing: Swing) -> bool:
    """Spells roll their own dice under any rules, and so do dice that the GM has set."""
    set_by_gm = swing.weapon.damage == swing.attacker.overrides.damage
    return swing.rules.damage == "weapon" or swing.weapon.spell or set_by_gm


def weapon_bonus(swing: Swing) -> Term | None:
    return Term("weapon", split_bonus(swing.weapon.damage)[1]) if _own_dice(swing) else None


def strength(swing: Swing) -> Term | None:
    who = swing.attacker
    if swing.weapon.missile or type(who.sheet) is not Character:
        return None
    if swing.rules.damage == "d6":
        return Term("Str", abilities.bonus(who.sheet.strength))
    return Term("Str", abilities.d20_strength(who.sheet.strength, stats.is_fighter(who))[1])


def magic(swing: Swing) -> Term | None:
    """A monster's printed damage has its weapon's plus in it already."""
    who = swing.attacker
    printed = type(who.sheet) is Monster and _own_dice(swing) and swing.weapon == stats.weapon(who)
    return None if printed else Term("magic", swing.weapon.plus)


def wounds(swing: Swing) -> Term | None:
    return wound_penalty(swing.attacker)


TERMS: tuple[Callable[[Swing], Term | None], ...] = (weapon_bonus, strength, magic, wounds)


def damage_terms(swing: Swing) -> tuple[Term, ...]:
    return tuple([term for rule in TERMS if (term := rule(swing)) and term.value])


def roll_damage(swing: Swing, dice: Dice) -> Damage:
    rules = swing.rules
    throw, terms = dice.throw(damage_dice(swing)), damage_terms(swing)
    force = max(1, throw.total + total(terms))
    if rules.armor == "deflects":
        return Damage(throw, terms, force, None, force)
    absorbed = stats.protection(swing.target, rules)
    protection = Term("armor", -absorbed, stats.is_secret(swing.target, rules))
    return Damage(throw, terms, force, protection, max(rules.armor_minimum, force - absorbed))
