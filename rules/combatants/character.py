"""Making a character, and changing one."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.book import abilities, equipment
from rules.book.classes import CLASSES, FIGHTERS, THIEVES
from rules.book.equipment import BARE_HANDS
from rules.book.powers import SAVES, Power, known
from rules.book.ruleset import RuleSet
from rules.combatants.combatant import LASTING, PARTY, Character, Combatant, Overrides, Turn
from rules.dice import Dice, Throw
from rules.errors import RuleError
from rules.text.names import choose, key, tidy, whole_number
from rules.text.wording import listed, quoted

USUAL_SCORE = 10
_RANGES = {
    "level": (1, limits.LEVEL),
    "hp": (1, limits.HIT_POINTS),
    **dict.fromkeys(("strength", "dexterity", "constitution", "prime"), (3, 18)),
}
_SHORT_CLASSES = {"mu": "magic-user", "mage": "magic-user", "normalhuman": "normal man"}


class Changes(Struct, frozen=True, kw_only=True):
    """A sheet's entries as they were typed. None leaves an entry as it is."""

    character_class: str | None = None
    level: int | None = None
    hp: int | None = None
    armor: str | None = None
    shield: bool | None = None
    weapon: str | None = None
    offhand: str | None = None
    strength: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    prime: int | None = None
    missile: str | None = None
    saves: str | None = None
    hireling: bool | None = None
    add_powers: tuple[Power, ...] | None = None
    """Each takes the place of one with its name, and has all its uses."""
    remove_power: str | None = None
    present_hp: int | None = None
    """Where it is not the maximum, which is `hp`."""


def create(
    name: str, owner: int | None, changes: Changes, dice: Dice
) -> tuple[Combatant, Throw | None]:
    """A new character, and the hit dice if they were rolled."""
    class_name = class_named(changes.character_class or "fighter")
    usual = Character(
        character_class=class_name,
        level=1,
        armor=equipment.armor(CLASSES[class_name].usual_armor),
        shield=False,
        weapon=equipment.weapon(CLASSES[class_name].usual_weapon),
        offhand=None,
        strength=USUAL_SCORE,
        dexterity=USUAL_SCORE,
        constitution=USUAL_SCORE,
        prime=None,
    )
    sheet = _changed(usual, changes)
    hp, throw = (changes.hp, None) if changes.hp else _roll_hp(sheet, _hit_dice(sheet), dice)
    who = Combatant(id=0, name=tidy(name), side=PARTY, sheet=sheet, hp=hp, max_hp=hp, owner=owner)
    return _hurt(who, changes), throw


def revise(who: Combatant, changes: Changes, dice: Dice) -> tuple[Combatant, Throw | None]:
    """The character with a changed sheet, and the hit dice of any new levels."""
    if not isinstance(who.sheet, Character):
        raise RuleError(f"{who.name} is a monster, and has no sheet to edit. Use /gm set.")
    sheet = _changed(who.sheet, changes)
    max_hp, throw, overrides = who.max_hp, None, who.overrides
    if sheet.level != who.sheet.level:
        overrides = replace(overrides, attacks=None, pips=None)
        had, has = _hit_dice(replace(sheet, level=who.sheet.level)), _hit_dice(sheet)
        if has < had:
            max_hp = max(1, max_hp * has // had)
        elif has > had and not changes.hp:
            gained, throw = _roll_hp(sheet, has - had, dice)
            max_hp += gained
    max_hp = changes.hp or max_hp
    hp = who.hp and max(1, who.hp + max_hp - who.max_hp)
    who = _hurt(replace(who, sheet=sheet, hp=hp, max_hp=max_hp, overrides=overrides), changes)
    kept = {power.name for power in sheet.powers if power not in (changes.add_powers or ())}
    return replace(who, spent=tuple(name for name in who.spent if name in kept)), throw


def _hurt(who: Combatant, changes: Changes) -> Combatant:
    if changes.present_hp is None:
        return who
    if changes.present_hp > who.max_hp:
        raise RuleError(
            f"{who.name} cannot have {changes.present_hp} of {who.max_hp} hit points. "
            "Give the present ones first, and then the maximum."
        )
    return replace(who, hp=changes.present_hp)


def is_step_back(who: Combatant, changes: Changes) -> bool:
    """A lower level or another class, which is more often an old line sent again than a wish."""
    if not isinstance(sheet := who.sheet, Character):
        return False
    lower = (changes.level or sheet.level) < sheet.level
    return lower or class_named(changes.character_class or sheet.character_class) != (
        sheet.character_class
    )


def at_rest(who: Combatant) -> Combatant:
    """A character out of an encounter. Whatever is not cleared here goes with it."""
    return replace(
        who,
        id=0,
        side=PARTY,
        fate=who.fate if who.fate in LASTING else None,
        effects=(),
        overrides=Overrides(attacks=who.overrides.attacks, pips=who.overrides.pips),
        rank="front",
        hidden=False,
        disarmed=False,
        pushed=0,
        turn=Turn(),
        felled_by="",
        foe=None,
        blows=0,
    )


def check_prime(who: Combatant, rules: RuleSet) -> None:
    """Nobody rises above the score of their prime attribute (Smale)."""
    sheet = who.sheet
    if not rules.prime_caps_level or not isinstance(sheet, Character):
        return
    on_sheet = {FIGHTERS: sheet.strength, THIEVES: sheet.dexterity}
    prime = sheet.prime or on_sheet.get(CLASSES[sheet.character_class].group, USUAL_SCORE)
    if sheet.level > prime:
        raise RuleError(
            f"{who.name} cannot be level {sheet.level} with a prime attribute of {prime} while "
            "prime_caps_level is on. Lower the level, or give the right score as prime."
        )


def describe(sheet: Character) -> str:
    """ "Level 4 fighter · chain mail, shield · long sword"."""
    armor = "no armor" if sheet.armor.name == "none" else equipment.title(sheet.armor)
    weapons = " and ".join(equipment.title(w) for w in (sheet.weapon, sheet.offhand) if w)
    weapons += f", {equipment.title(sheet.missile)}" if sheet.missile else ""
    shield = ", shield" if sheet.shield else ""
    hireling = ", hireling" if sheet.hireling else ""
    return f"Level {sheet.level} {sheet.character_class}{hireling} · {armor}{shield} · {weapons}"


def class_named(text: str) -> str:
    return _SHORT_CLASSES.get(key(text)) or choose(text, CLASSES, "class")


def _changed(sheet: Character, changes: Changes) -> Character:
    for field, (lowest, highest) in _RANGES.items():
        if (number := getattr(changes, field)) is not None:
            whole_number(str(number), field, lowest, highest)
    for field in Character.__struct_fields__:
        if (typed := getattr(changes, field, None)) not in (None, ""):
            sheet = replace(sheet, **{field: _READ[field](typed) if field in _READ else typed})
    if sheet.offhand:
        _check_pair(sheet.weapon, sheet.offhand, sheet.shield)
    return replace(sheet, powers=_powers(sheet.powers, changes))


def _powers(powers: tuple[Power, ...], changes: Changes) -> tuple[Power, ...]:
    by_name = {key(power.name): power for power in (*powers, *(changes.add_powers or ()))}
    if name := changes.remove_power:
        if not by_name:
            raise RuleError("There is no power on that sheet to remove.")
        name = known()[key(name)].name if key(name) in known() else name
        del by_name[key(choose(name, [p.name for p in by_name.values()], "power on that sheet"))]
    if len(by_name) > limits.POWERS:
        raise RuleError(f"A sheet holds at most {limits.POWERS} powers. Remove one first.")
    return tuple(by_name.values())


def read_saves(text: str) -> tuple[int, ...]:
    """One number, or five with or without their letters: "D12 W13 P14 B15 S16"."""
    if key(text) in ("auto", "none", "class"):
        return ()
    numbers = re.split(r"[\s,;/]+", re.sub(r"(?i)\b[dwpbs] ?(?=[0-9])", "", text).strip())
    if len(numbers) not in (1, len(SAVES)):
        raise RuleError(
            f"{quoted(text)} is not one save or five. Give 14, or 12 13 14 15 16 for "
            f"{listed(SAVES)}. auto goes back to the class's."
        )
    return tuple(whole_number(number, "A save", 2, 20) for number in numbers)


def _offhand(text: str) -> equipment.Weapon | None:
    held = equipment.weapon(text)
    return None if held == BARE_HANDS else held


_READ: dict[str, Callable[[str], object]] = {
    "character_class": class_named,
    "armor": equipment.armor,
    "weapon": equipment.weapon,
    "offhand": _offhand,
    "missile": equipment.missile,
    "saves": read_saves,
}
"""The entries that are typed as text. The others go on the sheet as they are given."""


def _check_pair(main: equipment.Weapon, offhand: equipment.Weapon, shield: bool) -> None:
    for held in (main, offhand):
        if held.weapon_class != 1 or held.missile:
            raise RuleError(
                f"Two weapons must both be class 1 melee weapons, and the {held.name} is not. "
                "Use a dagger, hand axe, knife, rapier or short sword, or give offhand:none."
            )
    if shield:
        raise RuleError(
            "Two weapons leave no hand for a shield. Give shield:False or offhand:none."
        )


def _hit_dice(sheet: Character) -> int:
    return CLASSES[sheet.character_class].hit_dice(sheet.level)


def _roll_hp(sheet: Character, count: int, dice: Dice) -> tuple[int, Throw]:
    throw = dice.throw(f"{count or 1}d{CLASSES[sheet.character_class].hit_die}")
    bonus = abilities.small_bonus(sheet.constitution)
    return sum(max(1, face + bonus) for face in throw.kept), throw
