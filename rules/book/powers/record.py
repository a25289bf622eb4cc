"""What a power does, once its line is read: a trigger, targeting, a cost, a save and steps."""

import re
from typing import Literal

from msgspec import Struct

from rules.book.powers.parts import Parts, scaled
from rules.book.powers.words import OWN_HP, Against

Trigger = Literal["used", "rider", "sight", "attacked", "struck", "charge", "after", "always"]
"""In place of the round's attacks; on a hit; on being seen, attacked or hit; on charging; after
attacking; all the time."""


class Amount(Struct, frozen=True):
    dice: str
    """Or OWN_HP. It may have "level" as a term."""
    per_level: bool = False

    def of(self, level: int, hp: int = 0) -> str:
        """The dice for a user of that level, with those hit points left."""
        if self.dice == OWN_HP:
            return str(max(1, hp))
        return multiplied(scaled(self.dice, level), max(1, level) if self.per_level else 1)


def multiplied(dice: str, times: int) -> str:
    # Every number but a die's sides.
    return re.sub(r"(?<![d0-9])[0-9]+", lambda number: str(int(number[0]) * times), dice)


class Damage(Struct, frozen=True):
    amount: Amount
    missiles: int = 1
    """Each does the amount, and they are shared out among the targets."""


class Heal(Struct, frozen=True):
    amount: Amount


class SetHitPoints(Struct, frozen=True):
    """To the amount, or to all but the amount."""

    amount: Amount
    all_but: bool


class Drain(Struct, frozen=True):
    levels: int


class Doom(Struct, frozen=True):
    fate: Literal["dead", "petrified", "vanquished", "fled", "surrendered"]


class TurnUndead(Struct, frozen=True):
    pass


class Restore(Struct, frozen=True):
    who: str
    """The dead, the petrified, or the poisoned: those who died of poison in this fight."""


class Cure(Struct, frozen=True):
    kinds: frozenset[str]


class Dispel(Struct, frozen=True):
    by_ratio: bool
    """The chance is the ratio of the levels, and not 5% less for each level that is lacking."""


class Summon(Struct, frozen=True):
    count: Amount
    monster: str
    parts: Parts
    """Of the condition that binds them. With none, they stay for good."""


class Ruin(Struct, frozen=True):
    weapon: bool
    """The weapon in hand, and not the armor."""


class Inflict(Struct, frozen=True):
    name: str
    """Empty for a condition that goes by the power's name."""
    parts: Parts
    """Its modifiers and endings, which come before those in the table of conditions."""


Step = (
    Damage
    | Heal
    | SetHitPoints
    | Drain
    | Doom
    | TurnUndead
    | Restore
    | Cure
    | Dispel
    | Summon
    | Ruin
    | Inflict
)


class Save(Struct, frozen=True):
    half: bool
    """A save halves the damage. It negates whatever else is done, either way."""
    modifier: int
    against: Against


class Targeting(Struct, frozen=True):
    most: int | None
    """The most that can be named; None for any number."""
    count: str
    """Dice for how many of those it takes, where that is not fixed."""
    on_self: bool
    budget: str
    """Dice for the Hit Dice that it takes in all, weakest first."""
    tiers: tuple[str, ...]
    """Dice for how many it takes of 1 Hit Die, of 2, and so on."""
    top_hit_dice: int | None
    lone_hit_dice: int | None
    """One target alone may have this many, and no dice are rolled for how many it takes."""
    top_hp: int | None
    only: tuple[str, ...]
    never: tuple[str, ...]
    optional: bool
    """It has uses outside a fight, where it needs no target."""


class Rule(Struct, frozen=True, kw_only=True):
    parts: Parts
    trigger: Trigger
    attack: int | None
    """The modifier of its attack roll; None if it makes none."""
    times: int
    """What the damage of the user's weapon is multiplied by."""
    save: Save | None
    targeting: Targeting
    uses: int | None
    """A day's, or those in stock; None for no limit."""
    steps: tuple[Step, ...]
    modifiers: Parts
    """Those that are always on."""
    kind: str
    kinds: frozenset[str]
    """An immunity to any of these stops it."""
    harms: bool
    """Meant for foes."""

    def number(self, what: str) -> int:
        return self.parts[what].n if what in self.parts else 0
