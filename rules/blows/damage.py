"""How hard a hit lands. Each thing that changes the roll is one function in TERMS."""

import re
from collections.abc import Callable

from msgspec import Struct

from rules.blows.matchup import Matchup
from rules.blows.terms import Term, total, wound_penalty
from rules.blows.to_hit import archers_strength, lowest_critical, might
from rules.book import abilities
from rules.book.equipment import BARE_HANDS
from rules.book.monster import NO_DAMAGE, Monster
from rules.book.powers import Power, words
from rules.book.powers.parts import scaled
from rules.combatants import stats, traits
from rules.combatants.combatant import Character
from rules.dice import Dice, Throw, split_bonus
from rules.effects.resistance import Resistance
from rules.text.names import key


class Damage(Struct, frozen=True):
    throw: Throw
    terms: tuple[Term, ...]
    force: int
    """The dice and their terms, which is never less than 1."""
    protection: Term | None
    """None under rules in which armor absorbs nothing."""
    points: int | None
    """What gets through. None only where it would give a secret protection away."""


def damage_dice(matchup: Matchup) -> str:
    """A spell such as striking adds its dice to a weapon's."""
    dice = _weapons_dice(matchup)
    if not dice or matchup.weapon.spell:
        return dice
    extra = stats.modifiers(matchup.attacker)["extra_dice"]
    return "+".join([*(scaled(each.part.dice, 1) for each in extra), dice]) if extra else dice


def _weapons_dice(matchup: Matchup) -> str:
    rules = matchup.rules
    if matchup.weapon.damage == NO_DAMAGE:
        return NO_DAMAGE
    if _own_dice(matchup):
        return split_bonus(_dice(matchup))[0]
    if rules.damage == "d6":
        return "2d6kh1" if matchup.weapon_class >= 3 else "1d6"
    pool = max(1, stats.hit_dice(matchup.attacker, rules)) + matchup.paired
    return f"{pool}d6kh2" if pool > 2 else f"{pool}d6"


def _dice(matchup: Matchup) -> str:
    return stats.damage_of(matchup.attacker, matchup.weapon, matchup.rules)


def _own_dice(matchup: Matchup) -> bool:
    """Spells roll their own dice under any rules, and so do dice that the GM has set."""
    set_by_gm = matchup.weapon.damage == matchup.attacker.overrides.damage
    return matchup.rules.damage == "weapon" or matchup.weapon.spell or set_by_gm


def weapon_bonus(matchup: Matchup) -> Term | None:
    return Term("weapon", split_bonus(_dice(matchup))[1]) if _own_dice(matchup) else None


def strength(matchup: Matchup) -> Term | None:
    who = matchup.attacker
    if type(who.sheet) is not Character or (matchup.weapon.spell and not matchup.weapon.missile):
        return None
    sheet = stats.with_strength(who, who.sheet, matchup.rules)
    if matchup.weapon.missile:
        return Term("Str", archers_strength(sheet, matchup)[1])
    if given := might(who):
        return given
    if matchup.rules.damage == "d6":
        return Term("Str", abilities.bonus(sheet.strength))
    return Term("Str", stats.strength_bonus(sheet, matchup.rules)[1])


def training(matchup: Matchup) -> Term | None:
    """In the game's own combat, a monk's skill with weapons and a ranger's against giants."""
    sheet, rules = matchup.attacker.sheet, matchup.rules
    if type(sheet) is not Character or not rules.by_the_book or matchup.weapon.spell:
        return None
    its_class, foe = stats.class_of(sheet, rules), stats.kind(matchup.target)
    if its_class.hated_foes and key(foe.rpartition(" ")[2]) in its_class.hated_foes:
        return Term(its_class.name, sheet.level)
    armed = matchup.weapon != BARE_HANDS
    return Term(its_class.name, stats.row(sheet, rules).weapon_damage) if armed else None


def magic(matchup: Matchup) -> Term | None:
    """A monster's printed damage has its weapon's plus in it already."""
    who, weapon = matchup.attacker, matchup.weapon
    if not (weapon.plus or weapon.bane):
        return None
    if type(who.sheet) is Monster and _own_dice(matchup) and weapon == stats.weapon(who):
        return None
    return Term("magic", traits.plus_against(weapon, matchup.target, matchup.rules))


def wounds(matchup: Matchup) -> Term | None:
    return wound_penalty(matchup.attacker)


TERMS: tuple[Callable[[Matchup], Term | None], ...] = (
    weapon_bonus,
    strength,
    training,
    magic,
    wounds,
)


def damage_terms(matchup: Matchup) -> tuple[Term, ...]:
    if matchup.weapon.damage == NO_DAMAGE:
        return ()
    terms = [term for rule in TERMS if (term := rule(matchup)) and term.value]
    for each in stats.modifiers(matchup.attacker)["damage_bonus"]:
        terms.append(Term(each.source.name, each.part.n))
    return tuple(terms)


class Impact(Struct, frozen=True):
    """All that decides what a hit does, but for the dice."""

    lowest_critical: int | None
    dice: str
    terms: tuple[Term, ...]
    protection: Term | None
    least: int
    times: int
    immune: bool
    resistance: Resistance | None = None


_BLADE = re.compile(r"(?i)sword|dagger|knife|axe|scimitar|saber|rapier|blade|halberd|pole arm")
_BLUNT = re.compile(r"(?i)club|mace|hammer|staff|flail|maul|cudgel")
_SHOT = re.compile(r"(?i)bow|sling|arrow|bolt")
_BY_A_WEAPON = frozenset({words.WEAPONS, words.EVERYTHING})


def kinds_of(matchup: Matchup) -> frozenset[str]:
    """All that a blow's harm counts as. Only a target with powers or conditions could tell."""
    weapon, power, target = matchup.weapon, matchup.power, matchup.target
    if not (target.effects or target.sheet.powers):
        return _BY_A_WEAPON
    kinds = traits.kinds_of(power, matchup.rules) if power else frozenset()
    if weapon.spell and kinds:
        return kinds | {words.EVERYTHING}
    plain = weapon.plus <= 0 and not weapon.spell
    enchanted = traits.is_a(matchup.attacker, words.ENCHANTED, matchup.rules)
    counts_as = {
        words.BLADES: _BLADE.search(weapon.name),
        words.BLUNT: _BLUNT.search(weapon.name),
        words.ARROWS: weapon.missile and _SHOT.search(weapon.name),
        words.SILVER: weapon.silver and plain,
        words.MISSILES: weapon.missile and plain,
        words.SUMMONED: enchanted and not weapon.missile,
    }
    return kinds | _BY_A_WEAPON | {kind for kind, so in counts_as.items() if so}


def resistance(matchup: Matchup) -> Resistance | None:
    """What the target has against this attack, whether or not the rules apply it."""
    target, rules = matchup.target, matchup.rules
    if proof := traits.proof_against(target, matchup.attacker, matchup.weapon, rules):
        return Resistance("immune", proof.source)
    found = traits.resistance(target, kinds_of(matchup), rules, always=True)
    if found and found.how == "grazes_plus":
        return Resistance(found.how, found.source, max(0, matchup.weapon.plus))
    return found


def impact(matchup: Matchup) -> Impact:
    rules, target, protection = matchup.rules, matchup.target, None
    if rules.armor != "deflects":
        protection = Term(
            "armor",
            -stats.protection(target, rules, matchup.weapon.missile),
            stats.is_secret(target, rules),
            "protection",
        )
    found = resistance(matchup) if target.effects or target.sheet.powers else None
    if found and rules.powers == "reminded" and isinstance(found.source, Power):
        found = None
    return Impact(
        lowest_critical(matchup),
        damage_dice(matchup),
        damage_terms(matchup),
        protection,
        rules.armor_minimum,
        _times(matchup),
        found is not None and found.stops,
        found,
    )


def _times(matchup: Matchup) -> int:
    """A backstab and a giant's strength do not multiply each other (our ruling)."""
    doubled = not matchup.weapon.spell and stats.modifiers(matchup.attacker)["doubled"]
    return max(matchup.power.rule.times if matchup.power else 1, 2 if doubled else 1)


def roll_damage(impact: Impact, dice: Dice) -> Damage:
    throw, terms, protection = dice.throw(impact.dice), impact.terms, impact.protection
    rolled = throw.total + total(terms)
    force = max(1, rolled) * impact.times
    if impact.times > 1:
        terms += (Term(f"for ×{impact.times}", force - rolled),)
    if impact.resistance and (left := impact.resistance.of(force, throw)) != force:
        terms += (Term("vulnerable" if left > force else "resisted", left - force),)
        force = left
    points = max(impact.least, force + (protection.value or 0)) if protection else force
    return Damage(throw, terms, force, protection, points)
