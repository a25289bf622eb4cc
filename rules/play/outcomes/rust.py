"""Ruining a character's armor or weapon. What is magic loses a plus in its place."""

import re

from msgspec.structs import replace

from rules.book.equipment import ARMORS, BARE_HANDS
from rules.combatants.combatant import Character, Combatant
from rules.play.events import Happened
from rules.play.fight import Fight

_NO_METAL = re.compile(r"(?i)club|staff|cudgel|torch|whip")


def ruin_armor(fight: Fight, who: Combatant, resists: int) -> None:
    """Metal armor, or else a shield. Each plus has the chance `resists`, in 100, to save it."""
    sheet = who.sheet
    if type(sheet) is not Character:
        return
    armor = sheet.armor
    metal = armor.name != "none" and "leather" not in armor.name
    if metal and armor.plus > 0:
        worn = replace(sheet, armor=replace(armor, plus=armor.plus - 1))
        _lose_a_plus(fight, who, worn, armor.name, armor.plus * resists)
    elif metal:
        _lose(fight, who, replace(sheet, armor=ARMORS[0]), f"the {armor.name}, which is ruined")
    elif sheet.shield:
        _lose(fight, who, replace(sheet, shield=False), "the shield, which is ruined")


def ruin_weapon(fight: Fight, who: Combatant, resists: int) -> None:
    """The melee weapon on its sheet, if that is of metal. A second one takes its place."""
    sheet = who.sheet
    if type(sheet) is not Character or who.disarmed or who.shooting:
        return
    weapon = sheet.weapon
    if weapon == BARE_HANDS or weapon.missile or _NO_METAL.search(weapon.name):
        return
    if weapon.plus > 0:
        worn = replace(sheet, weapon=replace(weapon, plus=weapon.plus - 1))
        _lose_a_plus(fight, who, worn, weapon.name, weapon.plus * resists)
    else:
        bare = replace(sheet, weapon=sheet.offhand or BARE_HANDS, offhand=None)
        _lose(fight, who, bare, f"the {weapon.name}, which is ruined")


def _lose_a_plus(fight: Fight, who: Combatant, worn: Character, item: str, chance: int) -> None:
    if chance and (throw := fight.dice.throw("1d100")).total <= chance:
        fight.tell(Happened(fight.who(who), f"keeps the {item} whole", throw))
    else:
        _lose(fight, who, worn, f"a plus from the {item}")


def _lose(fight: Fight, who: Combatant, sheet: Character, loss: str) -> None:
    fight.tell(Happened(fight.who(who), f"loses {loss}"))
    fight.put_noticing_fall(replace(who, sheet=sheet))
