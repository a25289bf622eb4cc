"""The whole state of a fight, and what can be read from it at a glance."""

from msgspec import Struct

from rules.book.ruleset import RuleSet
from rules.combatants import injury, per_round, stats
from rules.combatants.combatant import Combatant


class Phase(Struct, frozen=True):
    """A part of the round: some sides' or, under individual initiative, some combatants'."""

    sides: tuple[str, ...] = ()
    ids: tuple[int, ...] = ()
    tied: bool = False

    def includes(self, who: Combatant) -> bool:
        return who.side in self.sides or who.id in self.ids


_NOBODY = Phase()


class Encounter(Struct, frozen=True, kw_only=True):
    name: str
    rules: RuleSet
    combatants: dict[int, Combatant] = {}
    next_id: int = 1
    labels: tuple[str, ...] = ()
    """The key of every name that a monster has had, so that none is used twice."""
    left: tuple[str, ...] = ()
    """The key of the name of each character who has been taken out since the rounds began."""
    round: int = 0
    """0 until initiative is rolled."""
    order: tuple[Phase, ...] = ()
    phase: int = 0
    surprised: tuple[str, ...] = ()
    falling: tuple[int, ...] = ()
    """Those who fell in this tied phase, and still make their attacks."""
    close: tuple[tuple[int, int], ...] = ()
    """Pairs at close quarters: who is inside, and whose pole arm that is."""
    ended: bool = False

    @property
    def current(self) -> Phase:
        return self.order[self.phase] if self.phase < len(self.order) else _NOBODY

    def visible(self) -> list[Combatant]:
        """The hidden take no part in the order of play or the verdict, which would betray them."""
        return [who for who in self.combatants.values() if not who.hidden]

    def standing(self) -> list[Combatant]:
        everyone, rules = self.combatants.values(), self.rules
        return [who for who in everyone if not (who.hidden or injury.downed_by(who, rules))]

    def decided(self) -> bool:
        """At most one side has anyone standing, and there has been a fight."""
        if len({who.side for who in self.standing()}) > 1:
            return False
        return self.round > 0 or len({who.side for who in self.visible()}) > 1

    def is_surprised(self, who: Combatant) -> bool:
        return self.round == 1 and who.side in self.surprised

    def is_able(self, who: Combatant) -> bool:
        upright = not injury.downed_by(who, self.rules) or who.id in self.falling
        return upright and not stats.is_helpless(who)

    def is_ready(self, who: Combatant) -> bool:
        """Could make an attack, if it were its phase."""
        return self.is_able(who) and per_round.attacks_left(who, self.rules) > 0

    def is_in_turn(self, who: Combatant) -> bool:
        return self.round == 0 or self.current.includes(who)

    def is_awaited(self, who: Combatant, away: frozenset[int]) -> bool:
        present = not who.hidden and who.owner not in away
        return present and self.current.includes(who) and not who.turn.done and self.is_ready(who)

    def has_had_phase(self, who: Combatant) -> bool:
        return any(phase.includes(who) for phase in self.order[: self.phase])

    def strength(self) -> dict[str, float]:
        """For each side, the share of all its hit points that is still in the fight."""
        full: dict[str, int] = {}
        for who in self.visible():
            full[who.side] = full.get(who.side, 0) + who.max_hp
        left = dict.fromkeys(full, 0)
        for who in self.standing():
            left[who.side] += who.hp
        return {side: left[side] / full[side] for side in full}
