"""The whole state of a fight, and what can be read from it at a glance."""

from msgspec import Struct

from rules.book.ruleset import RuleSet
from rules.combatants import injury, per_round, stats
from rules.combatants.combatant import (
    ABSENT,
    NEUTRAL,
    PARTY,
    Character,
    Combatant,
    Fate,
    friendly_sides,
)
from rules.effects.effect import home_side


class Phase(Struct, frozen=True):
    """A part of the round: some sides' or, under individual initiative, some combatants'."""

    sides: tuple[str, ...] = ()
    ids: tuple[int, ...] = ()
    tied: bool = False
    without: tuple[int, ...] = ()
    """Those of the sides who are surprised, or whose slow weapons strike later."""

    def includes(self, who: Combatant) -> bool:
        return (who.side in self.sides and who.id not in self.without) or who.id in self.ids


_NOBODY = Phase()


class Departed(Struct, frozen=True):
    """What is kept of a combatant who was taken off the board in sight of the players."""

    id: int
    name: str
    side: str
    max_hp: int
    fell: bool
    """Was down by then, and so still counts among the side's losses."""
    experience: int = 0
    """What it is still worth to its foes."""


class Reminder(Struct, frozen=True):
    about: str
    text: str


class Encounter(Struct, frozen=True, kw_only=True):
    name: str
    rules: RuleSet
    combatants: dict[int, Combatant] = {}
    next_id: int = 1
    next_hidden_id: int = -1
    """Monsters that enter hidden are counted apart, downward, until they are revealed."""
    labels: tuple[str, ...] = ()
    """The key of every name that a monster has had in sight, so that none is used twice."""
    departed: tuple[Departed, ...] = ()
    left: tuple[str, ...] = ()
    """The key of the name of each character who has been taken out since the rounds began."""
    round: int = 0
    """0 until initiative is rolled."""
    order: tuple[Phase, ...] = ()
    phase: int = 0
    surprised: tuple[str, ...] = ()
    alert: tuple[int, ...] = ()
    """Those of a surprised side who were not caught."""
    falling: tuple[int, ...] = ()
    """Those who fell in this tied phase, and still make their attacks."""
    close: tuple[tuple[int, int], ...] = ()
    """Pairs at close quarters: who is inside, and whose pole arm that is."""
    morale_checked: tuple[str, ...] = ()
    """The sides that have checked morale since it last fell due."""
    wavering: tuple[int, ...] = ()
    """The GM's combatants whose morale is due, or has broken, and who have not fought on since."""
    reminded: tuple[str, ...] = ()
    """The occasions on which a kind of monster's text has been put before the GM."""
    unread: tuple[Reminder, ...] = ()
    """The reminders that wait for the GM's next action."""
    width: int = 0
    """How many of a side can stand abreast. 0 is any number."""
    distance: int = 0
    """The feet that lay between the party and its foes before anyone closed in."""
    room: str = ""
    """Stands for the prepared fight whose monsters these are."""
    resumed: bool = False
    """They are its survivors."""
    lairs: dict[str, tuple[Combatant, ...]] = {}
    """The survivors who wait in the campaign's other rooms."""
    ended: bool = False
    aftermath: dict[int, Fate | None] = {}
    """The fates in which the end left those of the party who had run, or were not carried off."""
    party: tuple[Combatant, ...] | None = None
    """Those who walk on after the end. None until something has happened to them since."""

    @property
    def current(self) -> Phase:
        return self.order[self.phase] if self.phase < len(self.order) else _NOBODY

    @property
    def has_ground(self) -> bool:
        return bool(self.width or self.distance)

    def visible(self) -> list[Combatant]:
        """The hidden take no part in the order of play or the verdict, which would betray them."""
        return [who for who in self.combatants.values() if not who.hidden]

    def present(self) -> list[Combatant]:
        """Those in sight who are in the fight, standing or not: neither absent nor neutral."""
        everyone = self.combatants.values()
        return [w for w in everyone if not (w.hidden or w.fate in ABSENT or w.side == NEUTRAL)]

    def standing(self) -> list[Combatant]:
        """Those who fight on, and so not the neutral."""
        everyone, rules = self.combatants.values(), self.rules
        return [
            who
            for who in everyone
            if not (who.hidden or who.side == NEUTRAL or injury.downed_by(who, rules))
        ]

    def players_sides(self) -> set[str]:
        """A charm on their characters does not make the charmer's side theirs."""
        characters = (who for who in self.visible() if type(who.sheet) is Character)
        return friendly_sides({home_side(who.side, who.effects) for who in characters}) or {PARTY}

    def decided(self) -> bool:
        """At most one side stands, no foe of it has yet to strike, and there has been a fight."""
        sides = {NEUTRAL}
        for who in self.combatants.values():
            if not (who.side in sides or who.hidden or injury.downed_by(who, self.rules)):
                sides.add(who.side)
        sides.remove(NEUTRAL)
        if len(sides) > 1:
            return False
        if self.falling and any(sides - {who.side} for who in self.striking_back()):
            return False
        return self.round > 0 or len(self.strength()) > 1

    def subdued(self) -> list[Combatant]:
        """The players' foes who stand, if all of them are helpless and some of the players not."""
        standing = self.standing()
        ours = {who.side for who in standing if who.owner is not None}
        able = {who.side for who in standing if not stats.is_helpless(who)}
        return [who for who in standing if who.side not in ours] if able and able <= ours else []

    def striking_back(self) -> list[Combatant]:
        """Those who fell in this tied phase, and have yet to make their attacks."""
        falling = (self.combatants[id] for id in self.falling if id in self.combatants)
        return [who for who in falling if self.is_awaited(who, frozenset())]

    def cleared(self) -> list[Departed]:
        """The fallen who have been taken off the board."""
        return [who for who in self.departed if who.fell and who.side != NEUTRAL]

    def is_surprised(self, who: Combatant) -> bool:
        return self.round == 1 and who.side in self.surprised and who.id not in self.alert

    def is_able(self, who: Combatant) -> bool:
        upright = not injury.downed_by(who, self.rules) or who.id in self.falling
        return upright and not (who.effects and stats.is_helpless(who))

    def is_ready(self, who: Combatant) -> bool:
        """Could make an attack, if it were its phase."""
        return self.is_able(who) and per_round.attacks_left(who, self.rules) > 0

    def in_phase(self) -> list[Combatant]:
        """Those in sight whose phase it is, and who are able to act."""
        phase = self.current
        sides, ids, without = phase.sides, phase.ids, phase.without
        return [
            who
            for id, who in self.combatants.items()
            if id in ids or (who.side in sides and id not in without)
            if not who.hidden and who.side != NEUTRAL and self.is_able(who)
        ]

    def has_more_to_do(self, who: Combatant, away: frozenset[int]) -> bool:
        """Whether one of those `in_phase` is awaited."""
        return (
            not (who.turn.done or who.owner in away) and per_round.attacks_left(who, self.rules) > 0
        )

    def is_in_turn(self, who: Combatant) -> bool:
        return self.round == 0 or self.current.includes(who)

    def is_awaited(self, who: Combatant, away: frozenset[int]) -> bool:
        present = not who.hidden and who.owner not in away and who.side != NEUTRAL
        return present and self.current.includes(who) and not who.turn.done and self.is_ready(who)

    def has_had_phase(self, who: Combatant) -> bool:
        return any(phase.includes(who) for phase in self.order[: self.phase])

    def strength(self) -> dict[str, float]:
        """For each side, the share of all its hit points that is still in the fight."""
        full = self._full_strength()
        left = dict.fromkeys(full, 0)
        for who in self.standing():
            left[who.side] += who.hp
        return {side: left[side] / full[side] for side in full}

    def share(self, who: Combatant) -> float:
        """What one who stands adds to the strength of its side."""
        full = 0 if who.hidden else self._full_strength().get(who.side)
        return who.hp / full if full else 0

    def _full_strength(self) -> dict[str, int]:
        full: dict[str, int] = {}
        everyone: list[Combatant | Departed] = [*self.present(), *self.cleared()]
        for who in everyone:
            full[who.side] = full.get(who.side, 0) + who.max_hp
        return full
