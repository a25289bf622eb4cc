"""A published game, once its tables are read."""

from bisect import bisect_right
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.book import powers
from rules.book.classes import GROUPS, STAND_INS, Group
from rules.book.equipment import Weapon, listed_name
from rules.book.games.columns import Modifiers, Settings, WeaponRow
from rules.book.powers import Power

HUMAN = "human"
_SHOOTS_LIKE = {"composite bow": "longbow", "dart": "hurled dagger", "javelin": "hurled spear"}
Needs = int | Literal["T", "D", "-"]
"""To turn the undead: the least roll, turned or destroyed without one, or no chance."""


class Level(Struct, frozen=True, kw_only=True):
    experience: int
    hit_dice: int
    fixed_hp: int
    """All that is gained without a roll, up to this level."""
    attack: int
    saves: tuple[int, ...]
    """One number, or five in the order of `powers.SAVES`."""
    slots: dict[str, tuple[int, ...]]
    """By spell list."""
    backstab: int = 0
    unarmored: int | None = None
    weapon_damage: int = 0
    unarmed_damage: str = ""
    unarmed_attacks: int = 1


class CharacterClass(Struct, frozen=True, kw_only=True, eq=False):
    name: str
    group: Group
    hit_die: int
    levels: dict[int, Level]
    """Every level that a sheet can have. Past the table, only experience and hit points grow."""
    last_level: int
    """The table's."""
    race: str
    spells: tuple[str, ...]
    turns: bool
    strong: bool
    sweeps: bool
    surprise: int
    save_bonus: dict[str, int]
    """By what the save is against: one of the five, or a kind such as fire."""
    experience_bonus: tuple[tuple[dict[str, int], int], ...]
    """The percentage beside the first of these least scores that a character has."""
    hated_foes: tuple[str, ...]
    usual_armor: str
    usual_weapon: str
    starting_shield: bool
    starting_missile: str | None
    """These two are added for a character that is rolled up."""


class Race(Struct, frozen=True, kw_only=True):
    name: str
    save_bonus: dict[str, int] = {}
    hit_die: int = 20
    """The largest that it rolls."""
    missile: int = 0
    ac_against_large: int = 0
    initiative: int = 0
    surprise: int = 0
    experience_bonus: int = 0
    immune_to: tuple[tuple[str, str], ...] = ()
    """Each is a monster, and a kind of harm that it does."""
    classes: tuple[str, ...] = ()


class MonsterLevel(Struct, frozen=True):
    attack: int
    saves: tuple[int, ...]
    experience: int
    for_an_asterisk: int | None


class Undead(Struct, frozen=True):
    name: str
    hit_dice: tuple[int, bool]
    """The least that this row is for, and whether with an asterisk."""
    needs: tuple[Needs, ...]
    """By the cleric's level from 1. The last holds for all higher."""


class Spell(Struct, frozen=True, eq=False):
    """A spell and its reverse are two of these, with one `base`."""

    name: str
    """The game's own."""
    base: str
    known_as: str
    """The name of the known power that it is, or else its own. A sheet has it by this."""
    levels: dict[str, int]
    """By spell list."""
    lines: tuple[tuple[int, str, str], ...]
    """The game's own power lines for it, each after the caster's level from which it holds, and
    the spell list that it is for, if only one."""

    def power(self, level: int, lists: tuple[str, ...] = ()) -> Power:
        """For a caster of that level, from the first of its spell lists that has it."""
        return _power(self, level, next((name for name in lists if name in self.levels), ""))


@cache
def _power(spell: Spell, level: int, spell_list: str) -> Power:
    """With no line of the game's, the known power. With neither, one that does nothing."""
    fitting = (line for least, of, line in spell.lines if least <= level and of in ("", spell_list))
    *_, line = "", *fitting
    made = powers.power(spell.known_as, line) if line else Power(spell.known_as)
    if spell.name != spell.known_as:
        made = Power(spell.name, powers.write(made, without=()))
    return powers.with_uses(made, None)


class Classes(dict[str, CharacterClass]):
    """Also answers for a combination, and for a class that the game lacks."""

    def __init__(self, own: dict[str, CharacterClass], experience: str) -> None:
        super().__init__(own)
        self.own, self.experience = tuple(own), experience

    def __missing__(self, name: str) -> CharacterClass:
        if "/" in name:
            found = _combined(name, [self[part] for part in name.split("/")], self.experience)
        else:
            stand_in = STAND_INS.get(name, "fighter")
            found = self[stand_in if stand_in in self or "/" in stand_in else self.own[0]]
        self[name] = found
        return found


def _combined(name: str, parts: list[CharacterClass], experience: str) -> CharacterClass:
    """The best attack and saves, every list of spells, and the mean of the hit dice."""
    first = min(parts, key=lambda part: list(GROUPS).index(part.group.name))

    def level(number: int) -> Level:
        each = [part.levels[number] for part in parts]
        needed = [one.experience for one in each]
        return replace(
            first.levels[number],
            experience=sum(needed) if experience == "added" else len(parts) * max(needed),
            fixed_hp=sum(one.fixed_hp for one in each) // len(parts),
            attack=max(one.attack for one in each),
            saves=tuple(map(min, zip(*(one.saves for one in each), strict=False))),
            slots={spells: slots for one in each for spells, slots in one.slots.items()},
            backstab=max(one.backstab for one in each),
        )

    return replace(
        first,
        name=name,
        hit_die=sum(part.hit_die for part in parts) // len(parts),
        levels={number: level(number) for number in first.levels},
        last_level=min(part.last_level for part in parts),
        spells=tuple(dict.fromkeys(spells for part in parts for spells in part.spells)),
        turns=any(part.turns for part in parts),
        save_bonus={what: bonus for part in parts for what, bonus in part.save_bonus.items()},
        experience_bonus=(),
    )


class Game(Struct, frozen=True, kw_only=True, eq=False):
    name: str
    settings: Settings
    save_abilities: dict[str, frozenset[str]]
    """For each score that changes saves, what they must be against."""
    classes: Classes
    races: dict[str, Race]
    abilities: dict[int, Modifiers]
    """By score."""
    weapons: dict[str, WeaponRow]
    armor: dict[str, int]
    """Descending AC."""
    monsters: dict[tuple[int, bool], MonsterLevel]
    """By the least Hit Dice that the row is for, and whether with a plus."""
    undead: tuple[Undead, ...]
    spells: dict[str, Spell]
    """By the `names.key` of each name that they go by."""

    @property
    def title(self) -> str:
        return self.settings.title

    def ascending(self, ac: int) -> int:
        """An ascending AC from a descending one, or the other way."""
        return self.settings.ascending_ac_from - ac

    def printed(self, ac: int) -> int:
        """A descending AC as the one number that the game goes by."""
        return self.ascending(ac) if self.settings.prints_ac == "ascending" else ac

    def written(self, ac: int) -> str:
        twin = f" [{self.ascending(ac)}]" if self.settings.prints_ac == "both" else ""
        return f"{self.printed(ac)}{twin}".replace("-", "−")

    def descending(self, typed: int) -> int:
        """An AC over 10 is an ascending one."""
        return typed if typed <= 10 else self.ascending(typed)

    def at_range(self, weapon: Weapon, feet: int) -> int | None:
        """A missile's modifier to hit, or None past its longest range. In melee it has none.

        One that the game lacks goes as far as the most alike, or a short bow (our ruling).
        """
        name = listed_name(weapon.name)
        rows = (self.weapons.get(each) for each in (name, _SHOOTS_LIKE.get(name, ""), "short bow"))
        ends = next((row.ranges for row in rows if row and row.ranges), ())
        if not (feet and ends):
            return 0
        bands = zip(ends, self.settings.range_modifiers, strict=True)
        return next((int(modifier) for end, modifier in bands if feet <= int(end)), None)

    def reaction(self, total: int) -> str:
        """A total below the table has its first result."""
        rows = [entry.rpartition(" ") for entry in self.settings.reactions]
        return next((r for r, _, least in reversed(rows) if int(least) <= total), rows[0][0])

    def monster(self, hit_dice: int, plus: bool = False) -> MonsterLevel:
        return _monster(self, hit_dice, plus)

    def monster_experience(self, hit_dice: int, plus: bool, asterisks: int) -> int:
        row = self.monster(hit_dice, plus)
        if row.for_an_asterisk is None:
            return self.monster(hit_dice + asterisks, plus).experience
        return row.experience + asterisks * row.for_an_asterisk


@cache
def _monster(game: Game, hit_dice: int, plus: bool) -> MonsterLevel:
    """Past the last row, each Hit Die adds the experience that the last row added."""
    least = list(game.monsters)
    row = game.monsters[least[bisect_right(least, (hit_dice, plus)) - 1]]
    if (more := hit_dice - least[-1][0]) <= 0 or len(least) < 2:
        return row
    before, bonus = game.monsters[least[-2]], row.for_an_asterisk
    return replace(
        row,
        experience=row.experience + more * (row.experience - before.experience),
        for_an_asterisk=bonus and bonus + more * (bonus - (before.for_an_asterisk or bonus)),
    )
