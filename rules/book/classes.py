"""Character classes, and what each level brings."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace


class Group(Struct, frozen=True):
    """Classes that fight alike. Caps and pips are Vey's; the levels that reach them are ours."""

    name: str
    cap: int
    cap_level: int
    levels_per_pip: int
    fantasy_rating: str
    d20_bonus: Callable[[int], int]

    def attacks(self, level: int) -> int:
        return self.cap if level >= self.cap_level else self.cap * level // self.cap_level or 1

    def pips(self, level: int) -> int:
        return (level - self.cap_level) // self.levels_per_pip if level > self.cap_level else 0


FIGHTERS = Group("fighter", 8, 8, 2, "Superhero", lambda level: (level + 1) // 2)
CLERICS = Group("cleric", 8, 13, 3, "Superhero", lambda level: (level + 3) // 4)
THIEVES = Group("thief", 8, 13, 3, "Superhero", lambda level: (level + 4) // 5)
MAGIC_USERS = Group("magic-user", 5, 10, 5, "Wizard", lambda level: (level - 1) // 5)
NORMAL_MEN = Group("normal man", 1, 99, 1, "none", lambda _: 0)
MONSTERS = Group("monster", 8, 8, 4, "its own", lambda hit_dice: min(hit_dice, 15))


class CharacterClass(Struct, frozen=True):
    group: Group
    most_hit_dice: int
    hit_die: int
    first_save: int
    best_save: int
    usual_armor: str
    usual_weapon: str
    extra_hit_dice: int = 0
    powers_of: str = ""
    """The class whose usual powers it has."""

    def hit_dice(self, level: int) -> int:
        count = level + self.extra_hit_dice
        return count if count < self.most_hit_dice else self.most_hit_dice

    def save(self, level: int) -> int:
        return max(self.first_save - (level - 1), self.best_save)


_FIGHTER = CharacterClass(FIGHTERS, 9, 8, 14, 4, "chain mail", "long sword")
_THIEF = CharacterClass(THIEVES, 10, 4, 15, 5, "leather", "short sword", powers_of="thief")
_MAGIC_USER = CharacterClass(MAGIC_USERS, 11, 4, 15, 5, "none", "dagger", powers_of="magic-user")
CLASSES = {
    "fighter": _FIGHTER,
    "cleric": CharacterClass(CLERICS, 9, 6, 15, 4, "chain mail", "mace", powers_of="cleric"),
    "magic-user": _MAGIC_USER,
    "thief": _THIEF,
    "assassin": replace(_THIEF, most_hit_dice=13, hit_die=6),
    "borderer": _FIGHTER,
    "druid": CharacterClass(CLERICS, 9, 6, 15, 4, "leather", "quarterstaff", powers_of="cleric"),
    "dwarf": replace(_FIGHTER, usual_weapon="battle axe"),
    "elf": replace(_FIGHTER, hit_die=6, powers_of="magic-user"),
    "fighting man": _FIGHTER,
    "halfling": replace(_FIGHTER, hit_die=6, usual_armor="leather", usual_weapon="short sword"),
    "monk": CharacterClass(CLERICS, 16, 4, 15, 5, "none", "quarterstaff"),
    "normal man": CharacterClass(NORMAL_MEN, 0, 6, 18, 18, "none", "club"),
    "paladin": replace(_FIGHTER, first_save=12, best_save=2),
    "ranger": replace(_FIGHTER, most_hit_dice=10, extra_hit_dice=1),
    "skald": _THIEF,
    "sorcerer": _MAGIC_USER,
    "wizard": _MAGIC_USER,
}

_MONSTER_SAVES = (18, 17, 16, 14, 13, 12, 11, 9, 8, 6, 5, 4, 3)
_EXPERIENCE = (10, 15, 30, 60, 120, 240, 400, 600, 800)


def monster_save(hit_dice: int) -> int:
    return _MONSTER_SAVES[min(hit_dice, 12)]


def monster_experience(hit_dice: int) -> int:
    return _EXPERIENCE[min(hit_dice, 8)] + 300 * max(0, hit_dice - 8)
