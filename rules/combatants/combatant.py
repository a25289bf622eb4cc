"""Everything that is recorded about one fighter. What follows from it is in `stats`."""

from collections.abc import Iterable
from typing import Literal, final

from msgspec import Struct

from rules.book.equipment import Armor, Weapon
from rules.book.monster import Monster
from rules.book.powers import Power
from rules.effects.effect import Effect

Absence = Literal["away", "deserted", "left behind"]
Fate = Literal["vanquished", "dead", "petrified", "fled", "surrendered", Absence]
Status = Literal["standing", "dying", Fate]
ABSENT: tuple[Absence, ...] = ("away", "deserted", "left behind")
"""The fates of those who belong to the party, and are not where it is."""
LASTING: tuple[Fate, ...] = ("dead", "petrified", *ABSENT)
"""The fates that outlast a fight, and that healing does not lift."""

PARTY = "party"
MONSTERS = "monsters"
NEUTRAL = "neutral"
"""The side that takes no part in a fight."""


def are_foes(side: str, other: str) -> bool:
    return side != other and side != NEUTRAL and other != NEUTRAL


def friendly_sides(of_characters: set[str]) -> set[str]:
    """Those whose losses earn no experience: the party, or else every side with a character."""
    return {PARTY} if PARTY in of_characters else of_characters


# Both kinds of sheet are final, so that the rules which run for every blow can tell them apart by
# `type(sheet) is`. A failed isinstance on a Struct takes four times as long.
@final
class Character(Struct, frozen=True, kw_only=True, cache_hash=True, tag="character"):
    character_class: str
    level: int
    armor: Armor
    shield: bool
    weapon: Weapon
    offhand: Weapon | None
    strength: int
    dexterity: int
    constitution: int
    prime: int | None
    """The prime attribute's score, where it is not one of the three above."""
    missile: Weapon | None = None
    powers: tuple[Power, ...] = ()
    saves: tuple[int, ...] = ()
    """In place of the class's: one number, or five in the order of `powers.SAVES`."""
    hireling: bool = False
    race: str = ""
    """Empty for a human, and where the class is the race."""
    own_class: str = ""
    """The table's name for its class, if that only plays as `character_class`."""
    intelligence: int | None = None
    wisdom: int | None = None
    charisma: int | None = None
    book: tuple[str, ...] = ()
    """The spells in its spell book."""
    prepared: tuple[str, ...] = ()
    """Each as often as it is prepared. With none, a spell is chosen as it is cast."""
    negative_levels: int = 0
    morale: int | None = None
    """A retainer's."""
    notes: str = ""
    """Gear and the like, which play no part in a fight."""


class Cast(Struct, frozen=True):
    """A spell slot that is spent."""

    spell_list: str
    level: int
    spell: str


class Wound(Struct, frozen=True):
    severity: int
    note: str = ""


class Overrides(Struct, frozen=True, cache_hash=True):
    """Numbers that the GM has set in place of those on the sheet."""

    ac: int | None = None
    hd: int | None = None
    move: int | None = None
    weapon_class: int | None = None
    damage: str | None = None
    attacks: int | None = None
    pips: int | None = None
    morale: int | None = None


class Turn(Struct, frozen=True):
    """What a combatant has used up in this round."""

    attacks: int = 0
    lost: int = 0
    pips: int = 0
    toughest: int = 1
    """The most Hit Dice of any foe attacked."""
    forfeit: bool = False
    done: bool = False
    ticked: bool = False
    delivered: tuple[int, ...] = ()
    """The attacks whose riders have been delivered, each as its first index in the routine."""
    struck: tuple[int, ...] = ()
    """Whom it has hit with attacks whose rider takes two hits."""
    neared: tuple[int, ...] = ()
    """Those whose powers have answered its attacks in melee."""
    astray: bool = False
    """It is confused, and attacks its own side."""
    disrupted: bool = False
    moved: int = 0
    """If it has closed in, its place among those who have, from 1."""


class Combatant(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    side: str
    sheet: Character | Monster
    hp: int
    max_hp: int
    owner: int | None = None
    """The player who runs this combatant; None if the GM does."""
    wounds: tuple[Wound, ...] = ()
    fate: Fate | None = None
    """A status that was declared, and does not follow from hit points and wounds."""
    held_on: bool = False
    """Passed the latest save against death."""
    effects: tuple[Effect, ...] = ()
    overrides: Overrides = Overrides()
    rank: Literal["front", "rear"] = "front"
    place: int = 0
    """In the marching order. The lowest is in front, and equals go as they entered."""
    at: int | None = None
    """Feet from where the party began. None until it moves."""
    hidden: bool = False
    disarmed: bool = False
    pushed: int = 0
    """Attacks that will be lost from the next round."""
    turn: Turn = Turn()
    blows: int = 0
    """Attacks made in the whole encounter, by which a repeated tap is told from a new one."""
    spent: tuple[str, ...] = ()
    """The name of a power on the sheet, once for each of its uses that is gone."""
    shooting: bool = False
    """Has its second weapon in hand: a character's missile weapon, or a monster's other."""
    felled_by: str = ""
    """The kind of damage, such as fire, that has stopped it regenerating until it gets up."""
    foe: int | None = None
    """Whom it last attacked, under rules in which monsters stay on one foe or strike at flight."""
    experience: int = 0
    """A character's total. It counts as no less than its level takes: see `levels`."""
    earned_from_zero: int = 0
    """Its experience when stored by a version that began every level's character at 0."""
    cast: tuple[Cast, ...] = ()
    met: tuple[str, ...] = ()
    """The powers that work once on each foe, and have been tried on it."""
    leaving: Literal["", "broke", "carried", "vanished"] = ""
    """How it goes, if it does: with its morale broken, carried by a friend, or unsummoned."""
    true_form: Monster | None = None
    """What a polymorphed monster was."""
    character_id: int = 0
    """Which saved character this is, whatever its name. 0 for a monster."""


def foes_among(everyone: Iterable[Combatant], side: str) -> list[Combatant]:
    """Those in sight of whom `are_foes` holds."""
    if side == NEUTRAL:
        return []
    return [who for who in everyone if who.side != side and who.side != NEUTRAL and not who.hidden]


def player_of(who: Combatant) -> int | None:
    """Whose it is. A charmed character is still its player's, though its charmer runs it."""
    homes = (effect.home[1] for effect in who.effects if effect.home)
    return next(homes, who.owner) if type(who.sheet) is Character else who.owner
