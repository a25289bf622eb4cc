"""Rolling one blow. `play.attack.apply_blow` lands it."""

from typing import Literal

from msgspec import Struct

from rules.blows.damage import Damage, roll_damage
from rules.blows.matchup import Matchup
from rules.blows.to_hit import Aim, aim, lowest_critical
from rules.dice import Dice, Throw

OnCritical = Literal["wound", "disarm", "push"]
Result = Literal["miss", "hit", "absorbed", "wound", "disarm", "push"]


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
    matchup: Matchup, hit_dice: Dice, damage_dice: Dice, on_critical: OnCritical = "wound"
) -> Blow:
    aimed = aim(matchup)
    throw = hit_dice.throw(aimed.die)
    if not aimed.hits(throw.total):
        return Blow(aimed, throw, "miss")
    lowest = lowest_critical(matchup)
    critical = lowest is not None and throw.total >= lowest
    if critical and on_critical != "wound":
        return Blow(aimed, throw, on_critical, critical)
    damage = roll_damage(matchup, damage_dice)
    result: Result = "absorbed" if not damage.points else "wound" if critical else "hit"
    return Blow(aimed, throw, result, critical, damage)
