"""Making a character, and changing one."""

import re
from collections import Counter
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.book import equipment, items, powers
from rules.book.classes import CLERICS, FIGHTERS, MAGIC_USERS, THIEVES
from rules.book.equipment import BARE_HANDS
from rules.book.games import GAMES
from rules.book.powers import SAVES, Power, known
from rules.book.ruleset import RuleSet
from rules.combatants import carrying, class_names, levels, spellcasting, stats
from rules.combatants.combatant import (
    ABSENT,
    LASTING,
    PARTY,
    Character,
    Combatant,
    Overrides,
    Turn,
    player_of,
)
from rules.combatants.stats import USUAL_SCORE
from rules.dice import Dice, Throw
from rules.effects.effect import outlasting
from rules.errors import RuleError
from rules.text.names import choose, key, tidy, whole_number
from rules.text.wording import listed, quoted

SCORES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
_RANGES = {
    "level": (1, limits.LEVEL),
    "hp": (1, limits.HIT_POINTS),
    "morale": (2, 12),
    "experience": (0, limits.EXPERIENCE),
    **dict.fromkeys((*SCORES, "prime"), (3, 18)),
}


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
    race: str | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    charisma: int | None = None
    experience: int | None = None
    ac: int | None = None
    """As a paper sheet has it, with shield, Dexterity and magic in it. It stands in for armor."""
    spells: str | None = None
    """Those that are prepared: "sleep x2, web"."""
    book: str | None = None
    morale: int | None = None
    notes: str | None = None
    roll_hp: bool | None = None
    """Roll all its hit dice anew."""
    items: str | None = None
    """Magic items to add: "shield +1, wand of fireballs, 7 charges"."""


def create(
    name: str, owner: int | None, changes: Changes, rules: RuleSet, dice: Dice
) -> tuple[Combatant, Throw | None]:
    """A new character, and the hit dice if they were rolled."""
    changes = _items_apart(changes)
    classes, race = GAMES[rules.game].classes, class_names.race_named(changes.race or "human")
    plain = (
        race if race in classes.own else "fighter" if "fighter" in classes.own else classes.own[0]
    )
    class_name = class_names.read(changes.character_class or plain).plays_as
    usual = Character(
        character_class=class_name,
        level=1,
        armor=equipment.armor(classes[class_name].usual_armor),
        shield=False,
        weapon=equipment.weapon(classes[class_name].usual_weapon),
        offhand=None,
        strength=USUAL_SCORE,
        dexterity=USUAL_SCORE,
        constitution=USUAL_SCORE,
        prime=None,
    )
    sheet = _changed(usual, changes, rules)
    hp, throw = (changes.hp, None) if changes.hp else _hp_gained(sheet, 0, rules, dice)
    who = Combatant(id=0, name=tidy(name), side=PARTY, sheet=sheet, hp=hp, max_hp=hp, owner=owner)
    return _hurt(_with_experience(who, changes, rules), changes), throw


def revise(
    who: Combatant, changes: Changes, rules: RuleSet, dice: Dice
) -> tuple[Combatant, Throw | None]:
    """The character with a changed sheet, and the hit dice of any new levels."""
    if not isinstance(who.sheet, Character):
        raise RuleError(f"{who.name} is a monster, and has no sheet to edit. Use /gm set.")
    changes = _items_apart(changes)
    sheet, was = _changed(who.sheet, changes, rules), who.sheet.level
    max_hp, throw, overrides = who.max_hp, None, who.overrides
    if changes.roll_hp:
        max_hp, throw = _hp_gained(sheet, 0, rules, dice)
    elif sheet.level > was and not changes.hp:
        gained, throw = _hp_gained(sheet, was, rules, dice)
        max_hp += gained
    elif sheet.level < was:
        max_hp = hp_kept(sheet, was, max_hp, rules)
    if sheet.level != was:
        overrides = replace(overrides, attacks=None, pips=None)
    max_hp = changes.hp or max_hp
    hp = who.hp and max(1, who.hp + max_hp - who.max_hp)
    who = _hurt(replace(who, sheet=sheet, hp=hp, max_hp=max_hp, overrides=overrides), changes)
    if sheet.level < was and levels.is_due(who, rules):
        who = levels.lowered(who, rules)
    if sheet.level > was or changes.experience is not None:
        who = _with_experience(who, changes, rules)
    kept = {power.name for power in sheet.powers if power not in (changes.add_powers or ())}
    kept -= {item.name for item in carrying.read_list(changes.items or "")}
    return replace(who, spent=tuple(name for name in who.spent if name in kept)), throw


def _items_apart(changes: Changes) -> Changes:
    """Magic items may be typed after armor or a weapon: "chain mail, ring of protection +1"."""
    for field in ("armor", "weapon", "missile", "offhand"):
        pieces = carrying.listed_in(getattr(changes, field) or "")
        if magic := [piece for piece in pieces if items.read(piece)]:
            rest = ", ".join(piece for piece in pieces if piece not in magic)
            given = ", ".join(filter(None, [changes.items, *magic]))
            changes = replace(changes, **{field: rest or None}, items=given)
    return changes


def _with_experience(who: Combatant, changes: Changes, rules: RuleSet) -> Combatant:
    who = replace(
        who, experience=who.experience if changes.experience is None else changes.experience
    )
    return replace(who, experience=levels.experience(who, rules))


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
    if lower or not changes.character_class:
        return lower
    asked = class_names.read(changes.character_class)
    return (asked.own_class or asked.plays_as) != (sheet.own_class or sheet.character_class)


def at_rest(who: Combatant) -> Combatant:
    """A character out of an encounter. Whatever is not cleared here goes with it."""
    charmed = any(effect.home for effect in who.effects)
    is_monster = type(who.sheet) is not Character
    return replace(
        who,
        id=0,
        side=PARTY,
        owner=player_of(who),
        # A charmed monster's experience was given when it was won over.
        sheet=replace(who.sheet, xp=0) if charmed and is_monster else who.sheet,
        met=(),
        fate=who.fate if who.fate in LASTING and who.fate not in ABSENT else None,
        leaving="",
        effects=tuple(e for e in outlasting(who.effects) if is_monster or not e.home),
        overrides=Overrides(
            attacks=who.overrides.attacks, pips=who.overrides.pips, morale=who.overrides.morale
        ),
        rank="front",
        place=0,
        at=None,
        shooting=who.shooting and not is_monster,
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
    on_sheet = {
        FIGHTERS: sheet.strength,
        THIEVES: sheet.dexterity,
        CLERICS: sheet.wisdom,
        MAGIC_USERS: sheet.intelligence,
    }
    prime = sheet.prime or on_sheet.get(stats.group(who, rules)) or USUAL_SCORE
    if sheet.level > prime:
        raise RuleError(
            f"{who.name} cannot be level {sheet.level} with a prime attribute of {prime} while "
            "prime_caps_level is on. Lower the level, or give the right score as prime."
        )


def describe(sheet: Character, rules: RuleSet) -> str:
    """ "Level 4 fighter · chain mail, shield · long sword"."""
    weapons = " and ".join(equipment.title(w) for w in (sheet.weapon, sheet.offhand) if w)
    weapons += f", {equipment.title(sheet.missile)}" if sheet.missile else ""
    shield = f", {carrying.shield_title(sheet)}" if sheet.shield else ""
    hireling = ", hireling" if sheet.hireling else ""
    armor = "no armor" if sheet.armor.name == "none" else armor_title(sheet.armor, rules)
    return f"Level {sheet.level} {class_names.title(sheet)}{hireling} · {armor}{shield} · {weapons}"


def armor_title(armor: equipment.Armor, rules: RuleSet) -> str:
    is_number = armor.name.startswith("AC ")
    return f"AC {GAMES[rules.game].printed(armor.ac_d20)}" if is_number else equipment.title(armor)


def _changed(sheet: Character, changes: Changes, rules: RuleSet) -> Character:
    for field, (lowest, highest) in _RANGES.items():
        if (number := getattr(changes, field)) is not None:
            whole_number(str(number), field, lowest, highest)
    if changes.character_class:
        sheet = class_names.given(sheet, changes.character_class)
    for field in ("level", "shield", "hireling", "prime", "morale", "notes", *SCORES, *_READ):
        if (typed := getattr(changes, field)) not in (None, ""):
            sheet = replace(sheet, **{field: _READ[field](typed) if field in _READ else typed})
    game = GAMES[rules.game]
    if changes.shield is False:
        sheet = carrying.without_magic_shield(sheet)
    sheet = carrying.with_items(sheet, carrying.read_list(changes.items or ""), rules)
    if changes.armor:
        sheet = replace(sheet, armor=equipment.armor(changes.armor, game.ascending(0)))
    elif changes.ac is not None:
        bare = game.descending(changes.ac) + sheet.shield + game.abilities[sheet.dexterity].ac
        bare += sum(each.part.n for each in stats.worn_defenses(sheet))
        sheet = replace(sheet, armor=equipment.armor(f"AC {min(bare, 10)}"))
    if sheet.offhand:
        _check_pair(sheet.weapon, sheet.offhand, sheet.shield)
    if changes.book:
        sheet = replace(
            sheet, book=tuple(dict.fromkeys(spellcasting.read_list(changes.book, rules)))
        )
    if changes.spells:
        sheet = _prepared(sheet, spellcasting.read_list(changes.spells, rules), rules)
    return replace(sheet, powers=_powers(sheet.powers, changes))


def _prepared(sheet: Character, names: list[str], rules: RuleSet) -> Character:
    """Its class's spells are prepared. Any other that has a line is a power with its own uses."""
    spells, lists = GAMES[rules.game].spells, stats.class_of(sheet, rules).spells
    own = {power.name: power for power in sheet.powers}
    prepared: list[str] = []
    for name, count in Counter(names).items():
        spell, classic = spells.get(key(name)), known().get(key(name))
        if spell and (not classic or spell.levels.keys() & lists):
            prepared += [name] * count
            if classic and name in own and powers.with_uses(own[name], classic.uses) == classic:
                del own[name]
        else:
            own[name] = powers.power(name, f"{count} a day")
    return replace(sheet, prepared=tuple(prepared), powers=tuple(own.values()))


def _powers(own: tuple[Power, ...], changes: Changes) -> tuple[Power, ...]:
    by_name = {key(power.name): power for power in (*own, *(changes.add_powers or ()))}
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
    "race": class_names.race_named,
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


def hit_die(who: Character, rules: RuleSet) -> int:
    race = GAMES[rules.game].races.get(stats.race_name(who, rules), stats.NO_RACE)
    return min(stats.class_of(who, rules).hit_die, race.hit_die)


def _hp_gained(
    sheet: Character, since: int, rules: RuleSet, dice: Dice
) -> tuple[int, Throw | None]:
    """By the levels after that one. Constitution changes each die, but not the fixed points."""
    table = stats.class_of(sheet, rules).levels
    count, fixed = table[sheet.level].hit_dice, table[sheet.level].fixed_hp
    if since:
        count, fixed = count - table[since].hit_dice, fixed - table[since].fixed_hp
    if not count:
        return fixed, None
    throw = dice.throw(f"{count}d{hit_die(sheet, rules)}")
    bonus = GAMES[rules.game].abilities[sheet.constitution].hit_points
    return fixed + sum(max(1, face + bonus) for face in throw.kept), throw


def hp_kept(sheet: Character, was: int, max_hp: int, rules: RuleSet) -> int:
    """On coming down from that level: the fixed points go, and each die takes its share."""
    table = stats.class_of(sheet, rules).levels
    had, has = table[was], table[sheet.level]
    return max(1, (max_hp - had.fixed_hp) * has.hit_dice // had.hit_dice + has.fixed_hp)
