"""A power: anything besides a plain attack, from a spell to a ghoul's touch. It is only data."""

import re
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

Against = Literal["poison", "wands", "paralysis", "breath", "spells"]
SAVES: tuple[Against, ...] = get_args(Against)
"""In the order in which a sheet gives five saves."""

OWN_HP = "own hp"
"""In place of dice: as much damage as the user has hit points left."""
UNDEAD, PERSON = "undead", "person"

KINDS = (
    *("fire", "cold", "lightning", "acid", "poison", "gas", "steam", "sound", "force", "holy"),
    *("sleep", "charm", "hold", "paralysis", "petrification", "drain", "fear", "disease"),
)
"""What a power can be of, and so what anyone can be immune to."""


class NamedEffect(NamedTuple):
    kind: str = ""
    helpless: bool = False


NAMED_EFFECTS = {
    "asleep": NamedEffect("sleep", helpless=True),
    "charmed": NamedEffect("charm", helpless=True),
    "held": NamedEffect("hold", helpless=True),
    "paralyzed": NamedEffect("paralysis", helpless=True),
    "stunned": NamedEffect(helpless=True),
    "webbed": NamedEffect(helpless=True),
    "bleeding": NamedEffect(),
    "blinded": NamedEffect(),
    "diseased": NamedEffect("disease"),
    "frightened": NamedEffect("fear"),
    "poisoned": NamedEffect("poison"),
}
"""The effects that a line may name by one word."""


# A stored power leaves out the fields that have their defaults, so no default may ever change.
class Power(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    name: str
    when: Literal["used", "rider", "always"] = "used"
    """In place of the round's attacks, on a hit, or all the time."""

    attack: int | None = None
    """The modifier of its attack roll; None if it makes none."""
    save: Literal["none", "negates", "half"] = "none"
    """A save for half also negates whatever else it does."""
    save_modifier: int = 0
    against: Against = "spells"

    damage: str = ""
    """Dice, or OWN_HP."""
    kind: str = ""
    """One of KINDS."""
    heal: str = ""
    per_level: bool = False
    """The damage or healing is rolled once for each of the user's levels."""
    times: int = 1
    """What the damage of the user's weapon is multiplied by."""
    effect: str = ""
    """The name of the effect that it leaves, if that is not the power's own."""
    helpless: bool = False
    to_hit: int = 0
    defense: int = 0
    each_round: int = 0
    """Hit points that the effect gives, or takes if negative."""
    rounds: str = ""
    """Dice for how long the effect lasts; empty for the rest of the encounter."""
    drain: int = 0
    fate: Literal["dead", "petrified", "vanquished", "fled", "surrendered"] | None = None
    turns: bool = False
    """A cleric's turning: they flee or are destroyed, by their Hit Dice against the level."""

    most: int | None = 1
    """How many it takes; None for any number."""
    on_self: bool = False
    budget: str = ""
    """Dice for the Hit Dice that it takes in all, weakest first."""
    top_hit_dice: int | None = None
    only: str = ""
    """UNDEAD, PERSON or a class."""
    never: tuple[str, ...] = ()

    uses: int | None = None
    """A day's; None for no limit."""
    stock: bool = False
    """Rest does not bring its uses back."""

    undead: bool = False
    immune: tuple[str, ...] = ()
    """Some of KINDS."""
    harmed_by: Literal["magic", "silver"] | None = None
    """The least that a weapon must be. Magic serves for silver too."""
    regenerates: int = 0
    unless: tuple[str, ...] = ()
    """The kinds of damage that end its regeneration if they fell it."""

    @property
    def kinds(self) -> frozenset[str]:
        """An immunity to any of these stops it."""
        implied = (
            NAMED_EFFECTS.get(self.effect, NamedEffect()).kind,
            "poison" if self.save != "none" and self.against == "poison" else "",
            "petrification" if self.fate == "petrified" else "",
            "drain" if self.drain else "",
        )
        return frozenset(filter(None, (self.kind, *implied)))

    @property
    def has_effect(self) -> bool:
        return any((self.effect, self.helpless, self.to_hit, self.defense, self.each_round))

    @property
    def harms(self) -> bool:
        """Meant for foes."""
        hinders = self.helpless or min(self.to_hit, self.defense, self.each_round) < 0
        resisted = self.attack is not None or self.save != "none" or self.effect in NAMED_EFFECTS
        return bool(hinders or resisted or self.damage or self.drain or self.fate or self.turns)

    @property
    def is_passive(self) -> bool:
        return bool(self.undead or self.immune or self.harmed_by or self.regenerates)

    @property
    def is_active(self) -> bool:
        """Does something to someone."""
        deeds = (self.damage, self.heal, self.drain, self.fate, self.turns, self.has_effect)
        return any(deeds) or self.attack is not None or self.times > 1

    @property
    def covers_an_area(self) -> bool:
        """Then it takes any number of targets, unless its line says how many."""
        return self.attack is None and (self.save == "half" or bool(self.budget))


def dice_of(power: Power, level: int, hp: int) -> str:
    """Its damage or healing, from a user of that level with those hit points left."""
    if power.damage == OWN_HP:
        return str(max(1, hp))
    dice, times = power.damage or power.heal, max(1, level) if power.per_level else 1
    # Every number but a die's sides.
    return re.sub(r"(?<![d0-9])[0-9]+", lambda number: str(int(number[0]) * times), dice)
