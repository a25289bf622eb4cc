"""The columns of each of a game's files. A column with a default may be left out, or blank."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Small = Annotated[int, Meta(ge=-20, le=30)]
Count = Annotated[int, Meta(ge=0)]
Score = Literal["strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma"]


class _Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Settings(_Row, frozen=True, kw_only=True):
    """game.csv, which has a row for each of these."""

    title: str
    also_called: tuple[str, ...] = ()
    ascending_ac_from: Literal[19, 20] = 19
    """What a descending AC and its ascending twin add up to."""
    prints_ac: Literal["descending", "ascending", "both"] = "descending"
    initiative: Literal["side", "individual"] = "side"
    at_zero: Literal["vanquished", "dead", "unconscious"] = "dead"
    surprised_on: Annotated[int, Meta(ge=0, le=6)] = 2
    parting_blow: Literal["none", "free", "unspent"] = "none"
    """At one who flees: one attack for nothing, or those left in the round, past any shield."""
    parting_bonus: Small = 0
    charge_feet: int = 60
    """The run that a monster's charge takes."""
    reactions: tuple[str, ...] = (
        "hostile 2",
        "unfriendly 3",
        "uncertain 6",
        "indifferent 9",
        "friendly 12",
    )
    """Each result of a reaction roll, and then the least total of 2d6 that gives it."""
    range_modifiers: tuple[str, ...] = ("0",)
    """To hit at each range, from the shortest."""
    strength_on_missiles: bool = False
    natural_attacks: bool = True
    """A natural 20 always hits, and a natural 1 never does."""
    first_morale: Literal["first loss", "first blood"] = "first loss"
    lone_morale: bool = False
    """A monster that is alone checks morale at half its hit points."""
    natural_saves: bool = False
    """A natural 20 always saves, and a natural 1 never does."""
    save_abilities: tuple[str, ...] = ()
    """Such as "wisdom: wands spells"."""
    day_of_rest: str = "1"
    full_rest: Count = 0
    """The days that heal everything, if any do."""
    spell_books: tuple[str, ...] = ()
    """The spell lists that are cast from a book."""
    extra_spell_for: str = ""
    """The list in which high Wisdom brings more slots of level 1."""
    experience_abilities: tuple[str, ...] = ()
    """The scores that add to the experience of every class."""
    combinations: tuple[str, ...] = ()
    """Such as "elf fighter/magic-user", if the book allows only some. Any other brings a note."""
    combined_experience: Literal["added", "divided"] = "added"
    hirelings: Literal["half a share", "share halved"] = "half a share"
    one_level_at_a_time: bool = False
    drain: Literal["level", "negative levels"] = "level"
    drain_to_halfway: tuple[str, ...] = ()
    """The monsters whose drain leaves experience halfway up the new level, not at its foot."""
    spells_disrupted: Literal["never", "earlier in the round", "at the same moment"] = "never"
    """When a hit or a failed save must come, to keep a caster from casting in that round."""
    turning_dice: str = "2d6"
    turning_takes: Literal["hit dice", "creatures"] = "hit dice"
    turning_damage: str = ""
    """For each of the cleric's levels, if a D does damage and does not destroy outright."""


class ClassRow(_Row, frozen=True, kw_only=True):
    name: str = field(name="class")
    group: Literal["fighter", "cleric", "thief", "magic-user", "normal man"]
    race: str = ""
    spells: tuple[str, ...] = ()
    turns: bool = False
    strong: bool = False
    """Gains by high Strength. Anyone loses by low."""
    sweeps: bool = False
    """Has an attack for each level against foes of 1 Hit Die or less."""
    surprise: Small = 0
    save_bonus: tuple[str, ...] = ()
    experience_bonus: tuple[str, ...] = ()
    hated_foes: tuple[str, ...] = ()
    """They take a point more damage for each level."""
    armor: str = "none"
    weapon: str = "dagger"
    shield: bool = False
    missile: str = ""


class LevelRow(_Row, frozen=True, kw_only=True):
    name: str = field(name="class")
    level: int
    experience: Count
    hit_dice: str
    attack: Small
    saves: str
    slots: tuple[str, ...] = ()
    backstab: Annotated[int, Meta(ge=0, le=4)] = 0
    unarmored: Small | None = None
    weapon_damage: Small = 0
    unarmed_damage: str = ""
    unarmed_attacks: Annotated[int, Meta(ge=1, le=20)] = 1


class RaceRow(_Row, frozen=True, kw_only=True):
    race: str
    save_bonus: tuple[str, ...] = ()
    hit_die: Annotated[int, Meta(ge=2, le=20)] = 20
    missile: Small = 0
    ac_against_large: Small = 0
    initiative: Small = 0
    surprise: Small = 0
    experience_bonus: int = 0
    immune_to: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    """Those that the book allows it, if not all. Any other brings a note."""


class Modifiers(_Row, frozen=True, kw_only=True):
    """abilities.csv: what a score is worth, from this one up to the next row's."""

    score: Annotated[int, Meta(ge=3, le=18)]
    hit: Small = 0
    damage: Small = 0
    missile: Small = 0
    ac: Small = 0
    initiative: Small = 0
    hit_points: Small = 0
    save: Small = 0
    experience: Small = 0
    extra_spell: Count = 0
    reaction: Small = 0


class WeaponRow(_Row, frozen=True, kw_only=True):
    weapon: str
    damage: str
    two_handed: bool = False
    slow: bool = False
    adds_strength: bool = False
    """To damage, though it is a missile."""
    ranges: tuple[str, ...] = ()
    """The feet at which each of the game's ranges ends."""


class ArmorRow(_Row, frozen=True, kw_only=True):
    armor: str
    ac: Small


class MonsterRow(_Row, frozen=True, kw_only=True):
    hit_dice: str
    attack: Small
    saves: str
    experience: Count
    for_an_asterisk: Count | None = None
    """If blank, an asterisk counts as one more Hit Die."""


class TurningRow(_Row, frozen=True, kw_only=True):
    undead: str = ""
    hit_dice: str
    needs: str


class SpellRow(_Row, frozen=True, kw_only=True):
    spell: str
    levels: tuple[str, ...]
    reverse: str = ""
    does: str = ""
    reverse_does: str = ""
