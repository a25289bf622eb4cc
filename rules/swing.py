"""One attack before its dice are rolled, and the labeled terms that its sums are made of."""

from msgspec import Struct

from rules.combatant import Character, Combatant
from rules.equipment import Weapon
from rules.ruleset import RuleSet


class Term(Struct, frozen=True):
    label: str
    value: int | None
    """None only in what is shown to players, where a secret value has been taken out."""
    secret: bool = False


class Swing(Struct, frozen=True):
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    rules: RuleSet
    modifier: int = 0
    pips: int = 0
    crowded: bool = False
    """The target is inside the reach of the attacker's pole arm."""

    @property
    def weapon_class(self) -> int:
        """At close quarters a class 4 weapon counts as class 1 (Vey)."""
        printed = self.weapon.weapon_class
        return 1 if self.crowded and printed == 4 else printed

    @property
    def paired(self) -> bool:
        """Made with a weapon in each hand."""
        sheet = self.attacker.sheet
        two = type(sheet) is Character and sheet.offhand is not None
        return two and self.weapon.weapon_class == 1 and not self.weapon.missile


def total(terms: tuple[Term, ...]) -> int:
    points = 0
    for term in terms:
        points += term.value or 0
    return points


def wound_penalty(who: Combatant) -> Term | None:
    """Each wound is −1 to all rolls (Smale)."""
    count = len(who.wounds)
    return Term("wound" if count == 1 else "wounds", -count) if count else None
