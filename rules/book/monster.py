"""A kind of monster, as its stat line describes it."""

from itertools import cycle, islice
from typing import final

from msgspec import Struct
from msgspec.structs import replace

from rules.book.powers import Power
from rules.dice import roll

NO_DAMAGE = ""


class RoutineAttack(Struct, frozen=True):
    """One attack of a monster's routine: two claws and a bite are three of these."""

    name: str
    """As printed, in the singular: "claw", "club", "+1 lance". Empty if the line names none."""
    damage: str
    """Dice in their plain spelling ("1d8+1"), a number, or NO_DAMAGE."""
    riders: tuple[Power, ...] = ()
    """What a hit also does. Each has `when="rider"`."""


NO_ATTACK = RoutineAttack("", NO_DAMAGE)
"""The whole routine of a monster that has none."""


@final
class Monster(Struct, frozen=True, kw_only=True, cache_hash=True, tag="monster"):
    name: str
    hit_dice: int
    """0 for anything under 1."""
    hp_dice: str
    """What is rolled for hit points: "4d8+1" for HD 4+1."""
    ac: int
    """Descending."""
    move: int
    routine: tuple[RoutineAttack, ...]
    """Never empty."""
    other_weapon: RoutineAttack | None = None
    """A missile weapon beside a routine of one melee attack, or the other way."""
    weapon_class: int | None = None
    """Only what "WC n" in the line says."""
    morale: int | None = None
    dexterity: int | None = None
    xp: int | None = None
    special: str = ""
    """Text that no power stands for. The GM is shown it when it may matter."""
    powers: tuple[Power, ...] = ()
    """A rider here, rather than on an attack, goes with every attack of the routine."""
    saves: tuple[int, ...] = ()
    """Its own: one number, or five in the order of `powers.SAVES`."""
    saves_as: tuple[str, int] | None = None
    """A class and a level: "Sv F4"."""
    save_race: str = ""
    """The race whose bonuses it adds to those saves."""
    thac0: int | None = None
    attack_bonus: int | None = None
    """Only what is printed, as is `thac0`."""
    nature: tuple[str, ...] = ()
    """Some of `words.MARKS`, such as animal, for a monster that is known by its name."""
    asterisks: int = 0
    """Those after its Hit Dice, each for a special ability."""
    ascending: bool = False
    """Only an ascending AC was printed. `ac` is 19 less that, and the game says what it means."""
    is_always_hit: bool = False
    character_class: str | None = None
    """One of `classes.CLASSES`, for an NPC who fights as that class does at `level`."""
    level: int = 1
    hp: int | None = None
    """Printed for this one monster, so that it has them again when it is added by name."""


class Band(Struct, frozen=True):
    """Some monsters of one kind, about to enter an encounter."""

    monster: Monster
    count: int = 1
    hp: int | tuple[int, ...] | None = None
    """The same for each, one total for each, or None to roll."""
    assumed: tuple[str, ...] = ()
    """What the line left out and we filled in, as phrases: "movement 12"."""
    doubts: tuple[str, ...] = ()
    """What may have been misread, as phrases: 'took AC 3 from "3/7"'."""
    appearing: str = ""
    """Dice for their number, yet to be rolled. Until then `count` is a usual roll."""

    def of(self, count: int) -> "Band":
        """That many of them. Printed hit points are used over again."""
        hp = tuple(islice(cycle(self.hp), count)) if isinstance(self.hp, tuple) else self.hp
        return replace(self, count=count, hp=hp, appearing="")

    def rolled(self) -> "Band":
        if not self.appearing:
            return self
        band = self.of(max(1, roll(self.appearing).total))
        note = f"a count of {band.count}, rolled on {self.appearing}"
        return replace(band, assumed=(note, *self.assumed))


class Unread(Struct, frozen=True):
    """Text that calls for monsters and cannot be read."""

    text: str
    """On one line, for the GM to mend."""
    cause: str
