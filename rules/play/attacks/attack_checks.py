"""The reasons for which an attack is refused before a die is rolled."""

from rules.blows.to_hit import DIE
from rules.book.equipment import BARE_HANDS, Weapon
from rules.combatants import injury, per_round, stats
from rules.combatants.combatant import Combatant
from rules.dice import bounds
from rules.errors import RuleError
from rules.play import reach
from rules.play.actions import Attack
from rules.play.attacks.targeting import affordable, in_reach, named_targets
from rules.play.fight import Fight
from rules.play.turns import readiness, rounds
from rules.text.wording import counted


def fit_attackers(fight: Fight, action: Attack, weapon: Weapon | None) -> list[Combatant]:
    """The attackers who can attack. Of a group, those who cannot are passed over."""
    named = fight.each(action.attackers)
    attackers = [who for who in named if fight.encounter.is_ready(who)]
    if not attackers:
        if len(named) != 1:
            raise RuleError(f"None of them is able to attack now. {rounds.way_on(fight)}")
        readiness.check_able(fight, named[0])
        for hindrance in stats.modifiers(named[0])["no_attacks"]:
            raise RuleError(
                f"{named[0].name} cannot attack ({hindrance.source.name}).", code="cannot_act"
            )
        raise RuleError(
            f"{named[0].name} has no attacks left in this round. {rounds.way_on(fight)}"
        )
    targets = {id: fight[id] for id in action.targets}
    for who in () if targets else {who.side: who for who in attackers}.values():
        targets |= {target.id: target for target in named_targets(fight, action, who)}
    check_targets(fight, attackers, list(targets.values()))
    for who in attackers:
        _check_options(fight, action, who, weapon)
    if action.attacks or action.rolls:
        _check_count(fight, action, attackers, weapon)
    return attackers


def check_targets(fight: Fight, attackers: list[Combatant], targets: list[Combatant]) -> None:
    if len(attackers) == 1 and targets == attackers:
        raise RuleError(f"{targets[0].name} is the attacker. Choose another target.")
    if len(targets) == 1 and not injury.stands(targets[0], fight.rules):
        raise RuleError(f"{readiness.is_out(fight, targets[0])}. Choose another target.")
    if len(targets) == 1 and (away := stats.modifiers(targets[0])["untargetable"]):
        raise RuleError(f"{targets[0].name} is out of reach ({away[0].source.name}).")
    for target in targets:
        if injury.stands(target, fight.rules) and [target] != attackers:
            return
    raise RuleError("There is nobody standing there to attack. The board shows who is left.")


def _check_options(fight: Fight, action: Attack, who: Combatant, weapon: Weapon | None) -> None:
    if who.disarmed and weapon and weapon != BARE_HANDS and not weapon.spell:
        raise RuleError(
            f"{who.name} is disarmed, and fights bare-handed. Rearm, on the board, "
            "gives up a round's attacks to take up a weapon."
        )
    if action.critical != "wound" and fight.rules.critical == "none":
        raise RuleError(f"These rules have no criticals to {action.critical} with. Leave that out.")
    if action.critical != "wound" and not stats.is_fighter(who, fight.rules):
        raise RuleError(f"Only a fighter may {action.critical}, and {who.name} is not one.")
    if action.pips:
        _check_pips(fight, action, who)
    if action.close and not any(
        reach.can_close(weapon or stats.weapon(who), t) for t in named_targets(fight, action, who)
    ):
        raise RuleError(
            "Close quarters takes a melee weapon of class 2 or less against a class 4 one, "
            "such as a pole arm. Leave close out."
        )


def _check_pips(fight: Fight, action: Attack, who: Combatant) -> None:
    if min(action.pips) < 0:
        raise RuleError("An attack cannot have fewer than 0 pips. Give 0 for one that gets none.")
    if sum(action.pips) > (left := per_round.pips_left(who, fight.rules)):
        raise RuleError(
            f"{who.name} has {counted(left, 'pip')} left in this round, not {sum(action.pips)}. "
            "Give fewer, or leave pips out.",
            code="too_few_pips",
        )
    if len(action.pips) > (left := per_round.attacks_left(who, fight.rules)):
        raise RuleError(
            f"That is pips for {len(action.pips)} attacks, and {who.name} has {left} left. "
            "Give one number for each attack."
        )


def _check_count(
    fight: Fight, action: Attack, attackers: list[Combatant], weapon: Weapon | None
) -> None:
    die = DIE[fight.rules.to_hit]
    lowest, highest = bounds(die)
    for roll in action.rolls:
        if not lowest <= roll <= highest:
            raise RuleError(
                f"{die} cannot show {roll}: type {lowest} to {highest} for each attack."
            )
    alone = len(attackers) == 1
    if alone and action.attacks and action.rolls and action.attacks != len(action.rolls):
        raise RuleError(
            f"That is {counted(len(action.rolls), 'roll')} for {counted(action.attacks, 'attack')}."
            " Type one roll for each attack, and leave attacks out."
        )
    wanted = len(action.rolls) or (action.attacks if alone else 0) or 0
    if alone and wanted > 1:
        rounds.check_turn(fight, attackers[0])
    left = sum(_most_attacks(fight, action, who, weapon) for who in attackers)
    if wanted > left:
        have = f"{attackers[0].name} has" if alone else "They have"
        raise RuleError(
            f"{have} {counted(left, 'attack')} left for that, not {wanted}. Ask for fewer.",
            code="too_few_attacks",
        )


def _most_attacks(fight: Fight, action: Attack, who: Combatant, weapon: Weapon | None) -> int:
    targets = affordable(fight, who, in_reach(fight, action, who, weapon or stats.weapon(who)))
    if fight.encounter.has_ground and not targets:
        # It may yet close in or change weapons, and is told why if it cannot.
        return per_round.attacks_left(who, fight.rules)
    if not fight.by_gm and any(stats.is_secret(foe, fight.rules) for foe in targets):
        # A refusal that counted attacks by ratio would give the foe's Hit Dice away for nothing.
        return per_round.attacks_left(who, fight.rules)
    return max((per_round.attacks_left(who, fight.rules, foe) for foe in targets), default=0)
