"""Rolling one blow. `play.attacks.apply_hit` lands it."""

from typing import Literal

from msgspec import Struct

from rules.blows.damage import Damage, Impact, roll_damage
from rules.blows.to_hit import Aim
from rules.dice import Dice, Throw

OnCritical = Literal["wound", "disarm", "push"]
Result = Literal[
    "miss", "hit", "absorbed", "wound", "disarm", "push", "touch", "immune", "image", "dodged"
]
CONNECTS: tuple[Result, ...] = ("hit", "wound", "touch")
"""The results that carry a rider. A touch is the hit of an attack that does no damage."""


class Blow(Struct, frozen=True):
    aim: Aim
    throw: Throw
    result: Result
    critical: bool = False
    damage: Damage | None = None

    @property
    def points(self) -> int:
        return (self.damage and self.damage.points) or 0


def roll_blow(
    aimed: Aim,
    hit: Impact,
    hit_dice: Dice,
    damage_dice: Dice,
    on_critical: OnCritical = "wound",
) -> Blow:
    throw = hit_dice.throw(aimed.die)
    if throw.total < aimed.lowest_hit():
        return Blow(aimed, throw, "miss")
    critical = hit.lowest_critical is not None and throw.total >= hit.lowest_critical
    if critical and on_critical != "wound":
        return Blow(aimed, throw, on_critical, critical)
    if hit.immune or not hit.dice:
        return Blow(aimed, throw, "immune" if hit.immune else "touch")
    damage = roll_damage(hit, damage_dice)
    result: Result = "absorbed" if not damage.points else "wound" if critical else "hit"
    return Blow(aimed, throw, result, critical, damage)
