"""A combatant's numbers under a rule set: the sheet, the GM's overrides and the wounds."""

from msgspec.structs import replace

from rules.book import abilities, classes
from rules.book.classes import CLASSES, FIGHTERS, Group
from rules.book.equipment import BARE_HANDS, Weapon, monster_weapon, title
from rules.book.monster import Monster
from rules.book.powers import SAVES, Against
from rules.book.ruleset import RuleSet
from rules.combatants.combatant import Character, Combatant
from rules.text.names import key

USUAL_MORALE = 7
MOST_POOL_PROTECTION = 6


def group(who: Combatant) -> Group:
    name = who.sheet.character_class
    return classes.MONSTERS if name is None else CLASSES[name].group


def level(who: Combatant, rules: RuleSet) -> int:
    """What attacks and bonuses grow with: a level in a class, or a monster's Hit Dice."""
    if who.sheet.character_class is None:
        return hit_dice(who, rules)
    return who.sheet.level if rules.top_level == "none" else min(who.sheet.level, 10)


def hit_dice(who: Combatant, rules: RuleSet) -> int:
    if who.overrides.hd is not None:
        return who.overrides.hd
    if type(who.sheet) is Monster:
        return who.sheet.hit_dice
    return CLASSES[who.sheet.character_class].hit_dice(level(who, rules))


def armor_class(who: Combatant, rules: RuleSet) -> int:
    """Descending, as an attack meets it."""
    ac = _worn(who, rules.to_hit == "2d6")
    if rules.to_hit == "d20" and type(who.sheet) is Character and who.overrides.ac is None:
        return ac - abilities.small_bonus(who.sheet.dexterity)
    return ac


def protection(who: Combatant, rules: RuleSet) -> int:
    """The damage that armor absorbs from each hit (Smale); MacKenzie's stops at 6."""
    if rules.armor == "deflects":
        return 0
    points = max(0, 9 - _worn(who, by_vey=False))
    return min(points, MOST_POOL_PROTECTION) if rules.damage == "pool" else points


def _worn(who: Combatant, by_vey: bool) -> int:
    if who.overrides.ac is not None:
        return who.overrides.ac
    if type(who.sheet) is Monster:
        return who.sheet.ac
    armor = who.sheet.armor
    return (armor.ac_2d6 if by_vey else armor.ac_d20) - armor.plus - who.sheet.shield


def movement(who: Combatant) -> int:
    """The ground rate, less one for each wound (Smale)."""
    rate = who.overrides.move
    if rate is None:
        rate = who.sheet.move if type(who.sheet) is Monster else who.sheet.armor.move
    return max(0, rate - len(who.wounds))


def save_number(who: Combatant, rules: RuleSet, against: Against = "spells") -> int:
    if own := who.sheet.saves:
        return own[SAVES.index(against) % len(own)]
    if who.sheet.character_class is None:
        return classes.monster_save(hit_dice(who, rules))
    return CLASSES[who.sheet.character_class].save(level(who, rules))


def dexterity_bonus(who: Combatant, rules: RuleSet) -> int:
    if type(who.sheet) is Monster:
        return 0
    table = abilities.bonus if rules.to_hit == "2d6" else abilities.small_bonus
    return table(who.sheet.dexterity)


def is_fighter(who: Combatant) -> bool:
    return group(who) is FIGHTERS


def is_helpless(who: Combatant) -> bool:
    return bool(who.effects) and any(effect.helpless for effect in who.effects)


def is_secret(who: Combatant, rules: RuleSet) -> bool:
    """Whether its numbers are kept from the players."""
    return rules.monster_numbers == "hidden" and who.owner is None and type(who.sheet) is Monster


def morale(who: Combatant) -> int:
    printed = who.sheet.morale if type(who.sheet) is Monster else None
    return who.overrides.morale or printed or USUAL_MORALE


def has_morale(who: Combatant) -> bool:
    """Whether a score was given for it."""
    return bool(who.overrides.morale or (type(who.sheet) is Monster and who.sheet.morale))


def experience(who: Combatant, rules: RuleSet) -> int:
    if type(who.sheet) is not Monster:
        return 0
    if who.sheet.xp is not None:
        return who.sheet.xp
    return classes.monster_experience(hit_dice(who, rules))


def kind(who: Combatant) -> str:
    """The name of a monster's group: "Goblin" for Goblin 2. Characters have none."""
    return who.sheet.name if type(who.sheet) is Monster else ""


def drawn(who: Combatant, text: str) -> bool | None:
    """For one with two weapons, whether the text names the missile one; None if neither."""
    sheet = who.sheet
    if type(sheet) is not Character or not sheet.missile:
        return None
    for shooting, word, held in ((False, "melee", sheet.weapon), (True, "missile", sheet.missile)):
        if key(text) in map(key, (word, held.name, held.name.split()[-1], title(held))):
            return shooting
    return None


def weapon(who: Combatant) -> Weapon:
    """What its next attack is made with. A monster goes through its routine in order."""
    if who.disarmed:
        return BARE_HANDS
    weapon_class = who.overrides.weapon_class
    if type(who.sheet) is Monster:
        held = monster_weapon(who.sheet.routine[who.turn.attacks % len(who.sheet.routine)])
        weapon_class = who.sheet.weapon_class if weapon_class is None else weapon_class
    else:
        held = (who.shooting and who.sheet.missile) or who.sheet.weapon
    if weapon_class is not None:
        held = replace(held, weapon_class=weapon_class)
    return replace(held, damage=who.overrides.damage) if who.overrides.damage else held
