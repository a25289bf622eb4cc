"""Reading a game's folder, and refusing whatever in it is wrong."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, cast, get_args

from msgspec.structs import asdict, replace

from rules import dice, limits
from rules.book import equipment, powers
from rules.book.classes import GROUPS
from rules.book.games import columns
from rules.book.games.columns import Settings
from rules.book.games.game import (
    CharacterClass,
    Classes,
    Game,
    Level,
    MonsterLevel,
    Needs,
    Race,
    Spell,
    Undead,
)
from rules.book.games.tables import at, cells, field_name, require, rows, typed
from rules.book.powers import KINDS, SAVES
from rules.text.names import choose, key

POISONING = "poisoning"
"""Poison itself, where the save of that name also covers death rays."""
_SCORES = get_args(columns.Score)
_THREATS = (*SAVES, *KINDS, POISONING)


def load(folder: Path) -> Game:
    settings = _settings(folder / "game.csv")
    races = _races(folder / "races.csv")
    classes = _classes(folder, races)
    for line, row in rows(folder / "races.csv", columns.RaceRow):
        with at(folder / "races.csv", line):
            for name in row.classes:
                require(name in classes, f"{name} is not in classes.csv")
    return Game(
        name=folder.name,
        settings=settings,
        save_abilities=_save_abilities(settings),
        classes=Classes(classes, settings.combined_experience),
        races=races,
        abilities=_abilities(folder / "abilities.csv"),
        weapons=_weapons(folder / "weapons.csv", settings),
        armor=_armor(folder / "armor.csv", settings),
        monsters=_monsters(folder / "monsters.csv"),
        undead=_undead(folder / "turning.csv"),
        spells=_spells(folder / "spells.csv", {s for c in classes.values() for s in c.spells}),
    )


def _settings(path: Path) -> Settings:
    given: dict[str, str] = {}
    for line, row in cells(path):
        with at(path, line):
            require(row.keys() == {"setting", "value"}, "it needs a Setting and a Value")
            _add(given, field_name(row["setting"]), row["value"])
            settings = typed({"title": "untitled", **given}, Settings)
            _save_abilities(settings)
            for score in settings.experience_abilities:
                choose(score, _SCORES, "score")
            for amount in (settings.day_of_rest, settings.turning_damage or "1"):
                require(re.fullmatch(r"[0-9]+(d[1-9][0-9]*)?", amount), f"{amount} is not like 1d3")
            dice.bounds(settings.turning_dice)
            for modifier in settings.range_modifiers:
                require(re.fullmatch(r"[-+]?[0-9]", modifier), f"{modifier} is not like -2")
            totals = [least for _, least in map(_numbered, settings.reactions)]
            require(totals == sorted(set(totals)), "Reactions must go from the lowest total up")
    with at(path, 1):
        return typed(given, Settings)


def _add(table: dict[str, str], name: str, value: str) -> None:
    _check_new(table, name)
    table[name] = value


def _check_new(table: Collection[str], name: str) -> None:
    require(name not in table, f"{name} is listed twice")


def _save_abilities(settings: Settings) -> dict[str, frozenset[str]]:
    pairs = (entry.partition(":") for entry in settings.save_abilities)
    return {
        choose(score, _SCORES, "score"): frozenset(map(_threat, threats.split()))
        for score, _, threats in pairs
    }


def _threat(text: str) -> str:
    return choose(text, _THREATS, "thing to save against")


def _numbered(entry: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.+) ([-+]?[0-9]+)", entry)
    if not found:
        raise ValueError(f'"{entry}" needs a name and then a number')
    return found[1], int(found[2])


def _save_bonus(entries: tuple[str, ...]) -> dict[str, int]:
    return {_threat(threat): bonus for threat, bonus in map(_numbered, entries)}


def _saves(text: str) -> tuple[int, ...]:
    numbers = text.split()
    sound = all(number.isdecimal() and 2 <= int(number) <= 20 for number in numbers)
    require(sound and len(numbers) in (1, len(SAVES)), "Saves takes 1 or 5 numbers, from 2 to 20")
    return tuple(map(int, numbers))


def _races(path: Path) -> dict[str, Race]:
    races: dict[str, Race] = {}
    for line, row in rows(path, columns.RaceRow):
        with at(path, line):
            _check_new(races, name := row.race.lower())
            immunities = (entry.rpartition(" ") for entry in row.immune_to)
            fields: dict[str, Any] = asdict(row) | {
                "save_bonus": _save_bonus(row.save_bonus),
                "immune_to": tuple((key(m), choose(k, KINDS, "kind")) for m, _, k in immunities),
            }
            del fields["race"]
            races[name] = Race(name=name, **fields)
    return races


def _classes(folder: Path, races: Collection[str]) -> dict[str, CharacterClass]:
    path = folder / "classes.csv"
    listed: dict[str, tuple[int, columns.ClassRow]] = {}
    for line, row in rows(path, columns.ClassRow):
        with at(path, line):
            _check_new(listed, row.name.lower())
        listed[row.name.lower()] = line, row
    levels, hit_die = _levels(folder / "levels.csv", {n: r.spells for n, (_, r) in listed.items()})
    classes = {}
    for name, (line, row) in listed.items():
        with at(path, line):
            require(levels[name], f"levels.csv has no row for the {name}")
            classes[name] = CharacterClass(
                name=name,
                group=GROUPS[row.group],
                hit_die=hit_die[name],
                levels=_to_any_level(levels[name]),
                last_level=len(levels[name]),
                race=row.race and choose(row.race, races, "race in races.csv"),
                spells=row.spells,
                turns=row.turns,
                strong=row.strong,
                sweeps=row.sweeps,
                surprise=row.surprise,
                save_bonus=_save_bonus(row.save_bonus),
                experience_bonus=tuple(map(_experience_bonus, row.experience_bonus)),
                hated_foes=tuple(map(key, row.hated_foes)),
                usual_armor=equipment.armor(row.armor).name,
                usual_weapon=equipment.weapon(row.weapon).name,
                starting_shield=row.shield,
                starting_missile=equipment.weapon(row.missile).name if row.missile else None,
            )
    return classes


def _experience_bonus(entry: str) -> tuple[dict[str, int], int]:
    found = re.fullmatch(r"((?:[a-z]+ [0-9]+ ?)+): ?([-+]?[0-9]+)", entry)
    if not found:
        raise ValueError(f'"{entry}" is not like "strength 13: 5"')
    least = re.findall(r"([a-z]+) ([0-9]+)", found[1])
    return {choose(score, _SCORES, "score"): int(number) for score, number in least}, int(found[2])


def _levels(
    path: Path, lists: dict[str, tuple[str, ...]]
) -> tuple[dict[str, list[Level]], dict[str, int]]:
    """Each class's levels, and its hit die."""
    levels: dict[str, list[Level]] = {name: [] for name in lists}
    hit_die: dict[str, int] = {}
    for line, row in rows(path, columns.LevelRow):
        with at(path, line):
            name = choose(row.name, lists, "class in classes.csv")
            earlier = levels[name]
            require(row.level == len(earlier) + 1, f"level {len(earlier) + 1} must come next")
            rises = row.experience > earlier[-1].experience if earlier else row.experience == 0
            require(rises, "experience begins at 0, and rises with each level")
            found = re.fullmatch(r"([1-9][0-9]?)d([1-9][0-9]?)(?:\+([0-9]+))?", row.hit_dice)
            if not found:
                raise ValueError(f"{row.hit_dice} is not like 3d8, or 9d8+2")
            sides = hit_die.setdefault(name, int(found[2]))
            require(sides == int(found[2]), f"the {name}'s hit die is a d{sides} at level 1")
            require(len(row.slots) <= len(lists[name]), f"the {name} has no spell list for them")
            sound = all(re.fullmatch(r"[0-9]+(/[0-9]+)*", slots) for slots in row.slots)
            require(sound, "Slots must be like 2/2/1")
            slots = (tuple(map(int, each.split("/"))) for each in row.slots)
            earlier.append(
                Level(
                    experience=row.experience,
                    hit_dice=int(found[1]),
                    fixed_hp=int(found[3] or 0),
                    attack=row.attack,
                    saves=_saves(row.saves),
                    slots=dict(zip(lists[name], slots, strict=False)),
                    backstab=row.backstab,
                    unarmored=row.unarmored,
                    weapon_damage=row.weapon_damage,
                    unarmed_damage=row.unarmed_damage and dice.normalize(row.unarmed_damage),
                    unarmed_attacks=row.unarmed_attacks,
                )
            )
    return levels, hit_die


def _to_any_level(table: list[Level]) -> dict[int, Level]:
    last, before = table[-1], table[-2:][0]
    beyond = (
        replace(
            last,
            experience=last.experience + more * (last.experience - before.experience),
            fixed_hp=last.fixed_hp + more * (last.fixed_hp - before.fixed_hp),
        )
        for more in range(1, limits.LEVEL - len(table) + 1)
    )
    return dict(enumerate([*table, *beyond], 1))


def _abilities(path: Path) -> dict[int, columns.Modifiers]:
    by_score: dict[int, columns.Modifiers] = {}
    for line, row in rows(path, columns.Modifiers):
        with at(path, line):
            rises = row.score > by_score[18].score if by_score else row.score == 3
            require(rises, "scores begin at 3, and rise")
        by_score |= dict.fromkeys(range(row.score, 19), row)
    return by_score


def _weapons(path: Path, settings: Settings) -> dict[str, columns.WeaponRow]:
    weapons: dict[str, columns.WeaponRow] = {}
    for line, row in rows(path, columns.WeaponRow):
        with at(path, line):
            name = choose(row.weapon, [weapon.name for weapon in equipment.WEAPONS], "weapon")
            _check_new(weapons, name)
            ends = [int(feet) for feet in row.ranges]
            require(ends == sorted(ends), "Ranges must go from the shortest up")
            count = len(settings.range_modifiers)
            require(len(ends) in (0, count), f"Ranges takes {count}, one for each range modifier")
            weapons[name] = replace(row, damage=dice.normalize(row.damage))
    return weapons


def _armor(path: Path, settings: Settings) -> dict[str, int]:
    armor: dict[str, int] = {}
    for line, row in rows(path, columns.ArmorRow):
        with at(path, line):
            name = choose(row.armor, [each.name for each in equipment.ARMORS], "kind of armor")
            _check_new(armor, name)
        upward = settings.prints_ac == "ascending"
        armor[name] = settings.ascending_ac_from - row.ac if upward else row.ac
    return armor


def _hit_dice(text: str, mark: str, earlier: list[tuple[int, bool]]) -> tuple[int, bool]:
    require(text.removesuffix(mark).isdecimal(), f"Hit dice must be like 2, or 2{mark}")
    least = int(text.removesuffix(mark)), text.endswith(mark)
    require(least > earlier[-1] if earlier else least == (0, False), "Hit dice rise from 0")
    return least


def _monsters(path: Path) -> dict[tuple[int, bool], MonsterLevel]:
    table: dict[tuple[int, bool], MonsterLevel] = {}
    for line, row in rows(path, columns.MonsterRow):
        with at(path, line):
            level = MonsterLevel(row.attack, _saves(row.saves), row.experience, row.for_an_asterisk)
            table[_hit_dice(row.hit_dice, "+", list(table))] = level
    return table


def _undead(path: Path) -> tuple[Undead, ...]:
    table: list[Undead] = []
    for line, row in rows(path, columns.TurningRow):
        with at(path, line):
            words = row.needs.split()
            sound = all(re.fullmatch(r"[1-9][0-9]?|[TD-]", word) for word in words)
            require(sound, "Needs takes a number, T, D or - for each level")
            needs = tuple(int(word) if word.isdecimal() else cast(Needs, word) for word in words)
            least = _hit_dice(row.hit_dice, "*", [each.hit_dice for each in table])
            table.append(Undead(row.undead and key(row.undead), least, needs))
    return tuple(table)


def _lines(does: str, lists: Collection[str]) -> Iterator[tuple[int, str, str]]:
    for step in filter(None, map(str.strip, does.split("|"))):
        lead, _, line = (part.strip() for part in step.rpartition(":"))
        of = choose(lead, lists, "spell list") if lead and not lead.isdigit() else ""
        yield int(lead) if lead.isdigit() else 1, of, line


def _spells(path: Path, lists: Collection[str]) -> dict[str, Spell]:
    spells: dict[str, Spell] = {}
    known = powers.known()
    for line, row in rows(path, columns.SpellRow):
        with at(path, line):
            levels = {choose(of, lists, "spell list"): n for of, n in map(_numbered, row.levels)}
            require(all(1 <= level <= 9 for level in levels.values()), "levels go from 1 to 9")
            for name, does in ((row.spell, row.does), (row.reverse, row.reverse_does)):
                if not name:
                    continue
                _check_new(spells, key(name))
                known_as = known[key(name)].name if key(name) in known else name.lower()
                own = tuple(_lines(does, levels))
                spell = Spell(name.lower(), row.spell.lower(), known_as, levels, own)
                aliases = (other for other, power in known.items() if power.name == known_as)
                spells |= dict.fromkeys((key(name), *aliases), spell)
                for level, of, _ in own:
                    spell.power(level, (of,))
    return spells
