"""How a combatant stands up to one source of harm."""

from typing import Literal, get_args

from msgspec import Struct

from rules.book.powers import Power
from rules.book.powers.words import EVERYTHING
from rules.dice import Throw
from rules.effects.effect import Effect
from rules.effects.modifiers import Modifiers

How = Literal["healed_by", "immune", "grazes", "grazes_plus", "halves", "doubles", "blunts"]
_IN_ORDER: tuple[How, ...] = get_args(How)


class Resistance(Struct, frozen=True):
    how: How
    source: Power | Effect
    points: int = 0
    """Taken off each die, or the plus of a weapon that only grazes."""

    @property
    def stops(self) -> bool:
        return self.how in ("healed_by", "immune")

    def of(self, points: int, throw: Throw) -> int:
        """What is left of some damage. Halving leaves at least 1, and so does each die."""
        if self.stops or not points:
            return 0
        if self.how in ("grazes", "grazes_plus"):
            return min(points, 1 + self.points)
        if self.how == "blunts":
            return max(1, points - sum(min(self.points, face - 1) for face in throw.kept))
        return points * 2 if self.how == "doubles" else max(1, points // 2)


def against(modifiers: Modifiers, kinds: frozenset[str]) -> Resistance | None:
    """The strongest that applies. Damage has EVERYTHING among its kinds."""
    for how in _IN_ORDER:
        if found := modifiers.about(how, kinds):
            return Resistance(how, found.source, found.part.n)
        only = modifiers["only_by"] if how == "immune" and EVERYTHING in kinds else ()
        if only and not modifiers.about("only_by", kinds):
            return Resistance(how, only[0].source)
    return None
