"""Which foe the next attack of an action goes to."""

from rules.book.equipment import Weapon
from rules.book.monster import Monster
from rules.combatants import injury, per_round, stats
from rules.combatants.combatant import Combatant, foes_among
from rules.play import ground
from rules.play.actions import Attack
from rules.play.fight import Fight


def named_targets(fight: Fight, action: Attack, who: Combatant) -> list[Combatant]:
    """One who is confused may go for its own side, whoever was named."""
    everyone = fight.encounter.combatants.values()
    if who.turn.astray:
        return [w for w in everyone if w.side == who.side and w.id != who.id and not w.hidden]
    if action.targets:
        return [target for target in fight.each(action.targets) if target.id != who.id]
    return foes_among(everyone, who.side)


def in_reach(fight: Fight, action: Attack, who: Combatant, weapon: Weapon) -> list[Combatant]:
    """Those of the action's targets that stand where the weapon can get at them."""
    rules = fight.rules
    standing = [
        target
        for target in named_targets(fight, action, who)
        if not injury.downed_by(target, rules)
        and not (target.effects and stats.modifiers(target)["untargetable"])
    ]
    standing = ground.reachable(fight.encounter, who, weapon, standing)
    if fight.encounter.width:
        return standing
    return _unshielded(standing) if action.spread == "random" and not weapon.missile else standing


def affordable(fight: Fight, who: Combatant, targets: list[Combatant]) -> list[Combatant]:
    """Those of the targets on which one who has attacks left may spend the next."""
    rules = fight.rules
    if not (who.turn.attacks or who.turn.lost) or not per_round.depend_on_foe(who, rules):
        return targets
    return [target for target in targets if per_round.attacks_left(who, rules, target)]


def next_target(
    fight: Fight, action: Attack, who: Combatant, targets: list[Combatant], last: int | None
) -> Combatant:
    if action.spread == "in_turn":
        later = action.targets[action.targets.index(last) + 1 :] if last in action.targets else ()
        return next((target for target in targets if target.id in later), targets[0])
    stays = who.foe is not None and fight.rules.monster_targets == "stay"
    if (
        stays
        and type(who.sheet) is Monster
        and (foe := next((target for target in targets if target.id == who.foe), None))
    ):
        return foe
    if action.spread == "most_hurt":
        return min(targets, key=lambda target: (target.hp / target.max_hp, -len(target.wounds)))
    if len(targets) == 1:
        return targets[0]
    return targets[fight.dice.throw(f"1d{len(targets)}").total - 1]


def _unshielded(targets: list[Combatant]) -> list[Combatant]:
    """Melee passes over a side's rear rank while anyone in its front rank stands."""
    shielded = {target.side for target in targets if target.rank == "front"}
    return [t for t in targets if t.rank == "front" or t.side not in shielded]
