"""A kind of monster, as its stat line describes it."""

from typing import final

from msgspec import Struct


class RoutineAttack(Struct, frozen=True):
    """One attack of a monster's routine: two claws and a bite are three of these."""

    name: str
    """As printed, in the singular: "claw", "club", "+1 lance". Empty if the line names none."""
    damage: str
    """Dice in their plain spelling ("1d8+1"), or a number."""


@final
class Monster(Struct, frozen=True, kw_only=True, tag="monster"):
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
    weapon_class: int | None = None
    """Only what "WC n" in the line says."""
    morale: int | None = None
    dexterity: int | None = None
    xp: int | None = None
    special: str = ""


class Band(Struct, frozen=True):
    """Some monsters of one kind, about to enter an encounter."""

    monster: Monster
    count: int = 1
    hp: int | tuple[int, ...] | None = None
    """The same for each, one total for each, or None to roll."""
    assumed: tuple[str, ...] = ()
    """What the line left out and we filled in, as phrases: "movement 12"."""
