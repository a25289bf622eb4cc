"""Making a character, and changing one."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.book import abilities, equipment
from rules.book.classes import CLASSES, FIGHTERS, THIEVES
from rules.book.equipment import BARE_HANDS
from rules.book.ruleset import RuleSet
from rules.combatants.combatant import PARTY, Character, Combatant, Overrides, Turn
from rules.dice import Dice, Throw
from rules.errors import RuleError
from rules.text.names import choose, key, tidy, whole_number

USUAL_SCORE = 10
_RANGES = {
    "level": (1, limits.LEVEL),
    "hp": (1, limits.HIT_POINTS),
    **dict.fromkeys(("strength", "dexterity", "constitution", "prime"), (3, 18)),
}
_SHORT_CLASSES = {"mu": "magic-user", "mage": "magic-user"}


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


def create(name: str, owner: int, changes: Changes, dice: Dice) -> tuple[Combatant, Throw | None]:
    """A new character, and the hit dice if they were rolled."""
    class_name = _class_name(changes.character_class or "fighter")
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
    return who, throw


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
    return replace(who, sheet=sheet, hp=hp, max_hp=max_hp, overrides=overrides), throw


def at_rest(who: Combatant) -> Combatant:
    """A character out of an encounter. Whatever is not cleared here goes with it."""
    return replace(
        who,
        id=0,
        side=PARTY,
        fate="dead" if who.fate == "dead" else None,
        effects=(),
        overrides=Overrides(attacks=who.overrides.attacks, pips=who.overrides.pips),
        rank="front",
        hidden=False,
        disarmed=False,
        pushed=0,
        turn=Turn(),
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
    shield = ", shield" if sheet.shield else ""
    return f"Level {sheet.level} {sheet.character_class} · {armor}{shield} · {weapons}"


def _class_name(text: str) -> str:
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
    return sheet


def _offhand(text: str) -> equipment.Weapon | None:
    held = equipment.weapon(text)
    return None if held == BARE_HANDS else held


_READ: dict[str, Callable[[str], object]] = {
    "character_class": _class_name,
    "armor": equipment.armor,
    "weapon": equipment.weapon,
    "offhand": _offhand,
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
    throw = dice.throw(f"{count}d{CLASSES[sheet.character_class].hit_die}")
    bonus = abilities.small_bonus(sheet.constitution)
    return sum(max(1, face + bonus) for face in throw.kept), throw
