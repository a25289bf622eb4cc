"""Receipts for what happened, with every term of every sum.

They feed the message, the log and the summary, and are never replayed. They are stored, so a tag
or a field is never renamed. A number typed `int | None` is None once `secrecy` has taken it out.
"""

from typing import Literal

from msgspec import Struct

from rules.blows.blow import Blow
from rules.blows.terms import Term
from rules.book.ruleset import Difference
from rules.combatants.combatant import Absence, Status
from rules.combatants.injury import Cause
from rules.dice import Throw
from rules.effects.effect import Effect

Timing = Literal["in_turn", "first_strike", "out_of_turn", "parting"]


class Who(Struct, frozen=True, array_like=True):
    """A combatant as it was known at the time."""

    id: int
    name: str
    kind: str
    side: str
    secret: bool
    hidden: bool


class About(Struct, frozen=True):
    """An event with one subject. Players never learn of it while the subject is hidden."""

    who: Who


class SheetChange(Struct, frozen=True):
    """One entry of a character's sheet."""

    entry: str
    old: str
    new: str


class Joined(About, frozen=True, tag="joined"):
    sheet: str
    new: bool
    hit_dice: Throw | None
    changes: tuple[SheetChange, ...] = ()
    cautions: tuple[str, ...] = ()
    scores: tuple[tuple[str, Throw], ...] = ()
    """The ability scores that were rolled."""


class Revised(About, frozen=True, tag="revised"):
    sheet: str
    old_max_hp: int
    max_hp: int
    hit_dice: Throw | None
    changes: tuple[SheetChange, ...] = ()
    cautions: tuple[str, ...] = ()
    earned: int | None = None
    """The level that experience brought."""


class Entered(About, frozen=True, tag="entered"):
    hit_dice: Throw | None


class Refitted(About, frozen=True, tag="refitted"):
    """A monster's stat block was corrected."""


class Removed(About, frozen=True, tag="removed"):
    experience: int | None = 0
    """What a monster that was beaten is still worth."""
    numbers: tuple[int, str] | None = None
    """The Hit Dice and AC of a monster that was beaten, for the summary."""


class Revealed(About, frozen=True, tag="revealed"):
    pass


class BlowStruck(About, frozen=True, tag="struck"):
    target: Who
    weapon: str
    blow: Blow
    timing: Timing
    cautions: tuple[str, ...] = ()
    say: str = ""
    excess: int = 0
    """The points beyond those that the target had left. So too in `Hurt`."""
    left: int | None = None
    """The hit points that it leaves a target whose numbers are no secret. So too in `Hurt`."""


class PowerRoll(Struct, frozen=True):
    what: str
    throw: Throw
    terms: tuple[Term, ...]
    result: int


class PowerUsed(About, frozen=True, tag="power_used"):
    power: str
    line: str | None
    targets: tuple[Who, ...]
    rolls: tuple[PowerRoll, ...]
    on_sheet: bool | None
    uses_left: int | None
    took_any: bool
    timing: Timing
    by_gm: bool
    """The GM runs its user."""
    say: str
    slot: int = 0
    """The level of the spell slot that it took."""
    overruled: bool = False
    """The GM cast it for a character who had no slot for it."""
    bookless: bool = False
    """Its caster has no spell book yet, so any spell of the class was taken."""


class Unaffected(About, frozen=True, tag="unaffected"):
    power: str


class Happened(About, frozen=True, tag="happened"):
    """Something that a power or a condition did, which anyone there would see."""

    what: str
    """What follows the subject's name in a sentence."""
    throw: Throw | None = None


class Turned(About, frozen=True, tag="turned"):
    needs: int | None
    """0 where no roll is needed."""
    destroyed: bool
    failed: bool = False


class Drained(About, frozen=True, tag="drained"):
    levels: int
    level: int | None
    """The level that is left."""
    max_hp: int | None
    negative: int = 0
    """The negative levels that it now has, in a game whose drain leaves the level alone."""
    hit_dice: Throw | None = None


class Reminded(Struct, frozen=True, tag="reminded"):
    """For the GM alone: something that the rules did not apply."""

    about: str
    text: str


class Closed(About, frozen=True, tag="closed"):
    target: Who
    inside: bool


class FoughtFantasy(About, frozen=True, tag="fantasy"):
    target: Who
    throw: Throw
    needs: int
    result: Literal["vanquished", "driven_back", "nothing"]


class Rearmed(About, frozen=True, tag="rearmed"):
    pass


class Finished(About, frozen=True, tag="finished"):
    pass


class Hurt(About, frozen=True, tag="hurt"):
    throw: Throw
    """Of several who share a roll, only the first has its faces. So too in `Healed`."""
    points: int
    note: str
    by: Who | None = None
    resisted: str = ""
    """One of `resistance.How`, if a resistance changed the points."""
    excess: int = 0
    left: int | None = None


class Wounded(About, frozen=True, tag="wounded"):
    severity: int
    note: str


class Healed(About, frozen=True, tag="healed"):
    throw: Throw | None
    """None when everything was restored."""
    wound: int | None = None
    wound_gone: bool = False
    kept_down_by: int | None = None
    """The wound to heal next, for one whom wounds still keep down."""


class Saved(About, frozen=True, tag="saved"):
    throw: Throw
    terms: tuple[Term, ...]
    needs: int | None
    passed: bool
    against_death: bool
    against: str = ""


class Fell(About, frozen=True, tag="fell"):
    status: Status
    cause: Cause
    by: Who | None


class Rose(About, frozen=True, tag="rose"):
    mended: float | None = None
    """If a correction did it, the share of its side's strength that came back. Players get 0."""


class Corrected(About, frozen=True, tag="corrected"):
    field: str
    old: str | None
    new: str | None


class Affected(About, frozen=True, tag="affected"):
    effect: Effect
    stage: Literal["began", "ticked", "ended", "broken"]
    """It is broken by what someone does, and has ended when its time is up."""
    regained: tuple[int, int] | None = None
    """What a tick gave or took: hit points, and points taken off wounds."""
    throw: Throw | None = None


class Arrived(About, frozen=True, tag="arrived"):
    pass


Step = Literal["closes in", "to the front", "to the back"]
Placing = Literal[Absence, "back", "carried", "pursues", "remains", "neutral", "hostile", Step]


class Placed(About, frozen=True, tag="placed"):
    """It has left the party or come back, come on from another fight, changed sides or moved."""

    how: Placing
    feet: int = 0
    """How far closing in has left it from the nearest foe."""


class GroundSet(Struct, frozen=True, tag="ground_set"):
    width: int | None
    distance: int | None


class Rested(About, frozen=True, tag="rested"):
    days: int
    points: int | None
    """What was healed, of hit points and wounds together."""
    powers: bool | None
    """Whether any spent powers came back."""
    throw: Throw | None = None


class Awarded(About, frozen=True, tag="awarded"):
    experience: int
    total: int
    bonus: int = 0
    """The percentage that scores and race added, which is in `experience`."""
    capped: bool = False
    """The rest was lost, since it would have brought a second level."""
    level: int | None = None
    """The level that it may now take."""
    for_the_fight: bool = False
    """It is a share of what the foes were worth, and no gift of the GM's."""


class MoraleChecked(Struct, frozen=True, tag="morale_checked"):
    group: tuple[Who, ...]
    throw: Throw
    score: int | None
    held: bool
    modifier: int = 0


class MoraleDue(Struct, frozen=True, tag="morale_due"):
    side: str
    half_down: bool
    by_blood: bool = False
    """It is for hit points lost, and not for anyone's fall."""


class SurpriseChecked(Struct, frozen=True, tag="surprise_checked"):
    side: str
    throw: Throw | None
    surprised: bool
    on: int = 2
    alert: tuple[str, ...] = ()
    """Those of the side whom that roll does not catch."""


class Place(Struct, frozen=True):
    """What put a side or a combatant where it is in the round."""

    name: str
    throw: Throw
    terms: tuple[Term, ...] = ()


class RoundBegan(Struct, frozen=True, tag="round_began"):
    round: int
    places: tuple[Place, ...]
    by_weapon: bool
    strength: dict[str, float] | None


class PhaseBegan(Struct, frozen=True, tag="phase_began"):
    names: tuple[str, ...]
    tied: bool
    players: tuple[int, ...]
    gm: bool
    """Whether the GM has combatants to run in it."""


class RulesChanged(Struct, frozen=True, tag="rules_changed"):
    name: str
    changes: tuple[Difference, ...]
    title: str | None = None
    """Of the game and the rule set, if either is another than before."""


class Decided(Struct, frozen=True, tag="decided"):
    winner: str | None


class Ended(Struct, frozen=True, tag="ended"):
    pass


Event = (
    Joined
    | Revised
    | Entered
    | Refitted
    | Removed
    | Revealed
    | BlowStruck
    | PowerUsed
    | Unaffected
    | Happened
    | Turned
    | Drained
    | Reminded
    | Closed
    | FoughtFantasy
    | Rearmed
    | Finished
    | Hurt
    | Wounded
    | Healed
    | Saved
    | Fell
    | Rose
    | Corrected
    | Affected
    | Arrived
    | Placed
    | GroundSet
    | Rested
    | Awarded
    | MoraleChecked
    | MoraleDue
    | SurpriseChecked
    | RoundBegan
    | PhaseBegan
    | RulesChanged
    | Decided
    | Ended
)
