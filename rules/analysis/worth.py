"""A rough guess at what a power is worth now, in hit points, to weigh it against attacking."""

from functools import lru_cache

from rules.book.powers import Power, record
from rules.book.powers.parts import scaled
from rules.book.powers.words import EVERYTHING, UNDEAD, WEAPONS
from rules.book.ruleset import RuleSet
from rules.combatants import injury, per_round, stats, traits
from rules.combatants.combatant import Combatant
from rules.dice import bounds
from rules.effects.effect import row_for
from rules.play import ground
from rules.play.encounter import Encounter
from rules.play.powers import power_targets
from rules.reading.starters import starters
from rules.text.names import key

EVEN = 0.5
"""The chance that is guessed for an attack roll, or a save."""
USUAL_DAMAGE = 3.5
A_MODIFIER = 0.5
"""The hit points that +1 or −1 from an effect is worth, on one target."""
ROUNDS = 3
"""How long a fight is guessed to go on."""
_SMALL = ("to_hit", "defense", "damage_bonus", "saves", "heals")


def of_attacks(encounter: Encounter, who: Combatant) -> float:
    rules, weapon = encounter.rules, stats.weapon(who)

    def is_proof(foe: Combatant) -> bool:
        found = traits.resistance(foe, frozenset({WEAPONS, EVERYTHING}), rules)
        return bool((found and found.stops) or traits.proof_against(foe, who, weapon, rules))

    if encounter.has_ground and not ground.armed_for(encounter, who, ground.foes(encounter, who)):
        return 0
    if all(is_proof(foe) for foe in encounter.standing() if foe.side != who.side):
        return 0
    return per_round.attacks_left(who, rules) * EVEN * _hit(who, rules)


def of_power(encounter: Encounter, who: Combatant, power: Power) -> tuple[float, list[Combatant]]:
    """With the targets on which it is worth that."""
    rules, level = encounter.rules, traits.casting_level(who, power, encounter.rules)
    if power.has("note", "concentration") and not power.harms:
        return 0, []
    targets = [
        target
        for target in power_targets.natural_targets(encounter, who, power)
        if power_targets.is_open_to(target, power, rules)
    ]
    targets = power_targets.within_arms_length(encounter, who, power, targets)
    alone = len(targets) == 1
    worth = {
        target.id: _on(who, target, power, rules)
        for target in targets
        if power_targets.is_fit(who, target, power, rules, alone)
        and not traits.immunity(target, power, rules, who)
    }
    targets = sorted((t for t in targets if worth.get(t.id)), key=lambda t: -worth[t.id])
    # Missiles all go to one, and are worth what they do together.
    targets = targets[: 1 if power.has("missiles") else power.targeting.most]

    def guess(_: str, dice: str) -> int:
        return max(1, int(_mean(scaled(dice, level))))

    taken = power_targets.within_reach(targets, power, rules, guess)
    taken = taken or (targets[:1] if power.has("turn") else [])
    return sum(worth[target.id] for target in taken), targets


def _on(who: Combatant, target: Combatant, power: Power, rules: RuleSet) -> float:
    if not injury.stands(target, rules):
        # A friend who is brought back, or a troll that is kept down. The dead can wait.
        return 0 if target.fate == "dead" else target.max_hp
    if power.has("opposite") and traits.is_a(target, UNDEAD, rules):
        return 0
    rule = power.rule
    amount = sum(_of_step(step, who, target, power, rules) for step in rule.steps)
    if not power.harms:
        return amount
    if rule.attack is not None and not amount:
        proof = traits.proof_against(target, who, stats.weapon(who), rules)
        amount = 0 if proof else rule.times * _hit(who, rules)
    amount *= 1 if rule.save is None else (1 + EVEN) / 2 if rule.save.half else EVEN
    return min(amount, target.hp) * (EVEN if power.has("attack", "turn") else 1)


def _of_step(
    step: record.Step, who: Combatant, target: Combatant, power: Power, rules: RuleSet
) -> float:
    level = traits.casting_level(who, power, rules)
    match step:
        case record.Damage():
            found = traits.resistance(target, power.rule.kinds, rules)
            dice = step.amount.of(level, who.hp)
            return 0 if found and found.stops else step.missiles * _mean(dice)
        case record.Heal() | record.SetHitPoints() if not power.harms:
            low = target.hp * 2 <= target.max_hp and not stats.modifiers(target)["no_healing"]
            whole = isinstance(step, record.SetHitPoints)
            return low * (target.max_hp - target.hp if whole else _mean(step.amount.of(level)))
        case record.Doom() | record.TurnUndead() | record.SetHitPoints():
            return target.hp
        case record.Drain():
            return step.levels * USUAL_DAMAGE
        case record.Cure():
            return target.hp * any(e.helpless for e in traits.cured_by(target, step))
        case record.Summon() if monster := starters().get(key(step.monster)):
            return _mean(step.count.of(level)) * _mean(monster.hp_dice) * EVEN
        case record.Inflict() if not stats.is_helpless(target):
            return _of_condition(step, target, power, rules)
    return 0


def _of_condition(step: record.Inflict, target: Combatant, power: Power, rules: RuleSet) -> float:
    if power.harms and traits.disables(power, rules):
        return target.hp
    parts = row_for(step.name, step.parts, rules.game)
    if "until_attack" in parts or "no_spells" in parts:
        return 0
    amount = A_MODIFIER * sum(abs(parts[what].n) for what in _SMALL if what in parts)
    if parts.keys() & {"attacks", "half_attacks"}:
        blows = per_round.attacks(target, rules) * EVEN * _hit(target, rules) * ROUNDS
        amount += blows * (1 if "attacks" in parts else EVEN)
    if "ac" in parts:
        amount += A_MODIFIER * max(0, stats.armor_class(target, rules) - parts["ac"].n)
    dice = (parts[what].dice for what in ("hurts", "extra_dice", "charges") if what in parts)
    return amount + sum(_mean(scaled(each, 1)) for each in dice)


def _hit(who: Combatant, rules: RuleSet) -> float:
    dice = stats.damage_of(who, stats.weapon(who), rules)
    return _mean(dice) if dice and rules.damage == "weapon" else USUAL_DAMAGE


@lru_cache(maxsize=1024)
def _mean(dice: str) -> float:
    return sum(bounds(dice)) / 2
