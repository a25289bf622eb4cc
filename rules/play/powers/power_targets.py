"""Whom a power is used on."""

from collections.abc import Callable
from fractions import Fraction

from rules.book import powers
from rules.book.equipment import BARE_HANDS
from rules.book.powers import UNDEAD, Power, record
from rules.book.powers.forms import FORMS
from rules.book.ruleset import RuleSet
from rules.combatants import injury, stats, traits, turning
from rules.combatants.combatant import LASTING, Combatant, are_foes
from rules.errors import RuleError
from rules.play import ground
from rules.play.actions import UsePower
from rules.play.encounter import Encounter
from rules.play.fight import Fight
from rules.text.wording import counted, listed

_OTHER = "Choose another target or power."
_NOT_LIMITS = FORMS.keys() - {"most", "top_hit_dice", "lone_hit_dice", "top_hp", "only", "never"}


def natural_targets(encounter: Encounter, who: Combatant, power: Power) -> list[Combatant]:
    """Foes in sight for what harms, the user's own side for what helps, and anyone to dispel."""
    if power.targeting.on_self:
        return [who]
    others = (each for each in encounter.combatants.values() if not each.hidden or each is who)
    if power.has("dispel"):
        return [each for each in others if _bears_a_foes_spell(encounter, each, who)]
    if power.harms:
        return [each for each in others if are_foes(each.side, who.side)]
    friends = [each for each in others if each.side == who.side]
    if power.has("opposite"):
        return [each for each in friends if not traits.is_a(each, UNDEAD, encounter.rules)]
    return friends


def _bears_a_foes_spell(encounter: Encounter, target: Combatant, who: Combatant) -> bool:
    sources = (encounter.combatants.get(effect.source) for effect in traits.spells_on(target))
    return any(source is None or source.side != who.side for source in sources)


def is_open_to(target: Combatant, power: Power, rules: RuleSet) -> bool:
    """As far as anyone can see. Fire is also for a troll that is down and would get up."""
    if target.effects and power.harms and stats.modifiers(target)["untargetable"]:
        return False
    restore, cure = power.step(record.Restore), power.step(record.Cure)
    if restore and traits.can_restore(target, restore):
        return True
    if cure and traits.cured_by(target, cure) and target.fate not in LASTING:
        return True
    if power.has("heal", "heal_all"):
        hurt = target.hp < target.max_hp or target.wounds or target.fate == "vanquished"
        return bool(hurt or power.step(record.Inflict)) and target.fate not in (*LASTING, "fled")
    if restore or (cure and not power.step(record.Inflict)):
        return False
    if injury.stands(target, rules):
        return not traits.is_under(target, power)
    return power.has("damage") and traits.would_stay_down(target, power.rule.kinds)


def is_fit(who: Combatant, target: Combatant, power: Power, rules: RuleSet, alone: bool) -> bool:
    too_strong = power.has("turn") and turning.needs(who, target, rules) == "-"
    return traits.fits(power, target, rules, alone) and not too_strong


def within_arms_length(
    encounter: Encounter, who: Combatant, power: Power, targets: list[Combatant]
) -> list[Combatant]:
    """All of them, unless the power is a touch or a blow with the weapon in hand."""
    by_hand = power.has("touch") or (power.rule.attack is not None and power.rule.times > 1)
    return ground.reachable(encounter, who, BARE_HANDS, targets) if by_hand else targets


def chosen(fight: Fight, action: UsePower, who: Combatant, power: Power) -> list[Combatant]:
    """Those of the action's targets that the power is aimed at, before any dice are rolled.

    A player is not told beforehand that a foe's secret will defeat it.
    """
    rules, named, targeting = fight.rules, fight.each(action.targets), power.targeting
    if not power.is_active or (targeting.optional and not named and not fight.encounter.round):
        return named
    if targeting.on_self and named not in ([], [who]):
        raise RuleError(f"{power.name} is only for its user. Leave out the target.")
    if named == [who] and power.harms:
        raise RuleError(f"{who.name} is the one who uses {power.name}. Choose another target.")
    tried = [target for target in named if _may_be_undead(target, power, rules)]
    named = named or natural_targets(fight.encounter, who, power)
    open_to = [target for target in named if is_open_to(target, power, rules) or target in tried]
    if not open_to:
        raise RuleError(f"{_why_closed(named, power, rules)}, so nothing is spent. {_OTHER}")
    open_to = check_touch(fight, who, power, open_to)
    fit = [
        target
        for target in open_to
        if _is_unknown(who, target, power, rules)
        or is_fit(who, target, power, rules, alone=len(open_to) == 1)
    ]
    if not fit:
        raise RuleError(_why_unfit(who, power, open_to))
    most = targeting.most
    if most is None or len(fit) <= most:
        return fit
    if action.targets and action.spread == "in_turn":
        raise RuleError(
            f"{power.name} takes {counted(most, 'target')}, not {len(fit)}. Name fewer."
        )
    if power.harms and action.spread == "random":
        return [fit.pop(fight.dice.throw(f"1d{len(fit)}").total - 1) for _ in range(most)]
    if not power.harms and not action.targets and not power.has("heal") and who in fit:
        fit.insert(0, fit.pop(fit.index(who)))
        return fit[:most]
    return best(fit, power, rules)


def check_touch(
    fight: Fight, who: Combatant, power: Power, targets: list[Combatant]
) -> list[Combatant]:
    """Those within arm's length, or a refusal if none is."""
    if not (near := within_arms_length(fight.encounter, who, power, targets)):
        why = ground.why_not(fight.encounter, who, BARE_HANDS, targets[0])
        raise RuleError(f"{why} Nothing is spent. {_OTHER}", code="out_of_reach")
    return near


def _may_be_undead(target: Combatant, power: Power, rules: RuleSet) -> bool:
    """A cure that harms the undead can be tried on any of the GM's, whose natures are secret."""
    if not power.has("opposite") or stats.modifiers(target)["untargetable"]:
        return False
    may_be = traits.are_secret(target) or traits.is_a(target, UNDEAD, rules)
    return may_be and injury.stands(target, rules)


def _is_unknown(who: Combatant, target: Combatant, power: Power, rules: RuleSet) -> bool:
    """Whether the user's player cannot tell if the target is fit. Its nature is always secret."""
    if who.owner is None or not traits.are_secret(target):
        return False
    by_nature = power.targeting.only or power.targeting.never
    return stats.is_secret(target, rules) or bool(by_nature)


def best(fit: list[Combatant], power: Power, rules: RuleSet) -> list[Combatant]:
    """Damage and healing go to the most hurt, and anything else to the least."""
    sign = 1 if power.has("heal", "heal_all", "damage", "attack") else -1
    disables = traits.disables(power, rules)

    def need(target: Combatant) -> tuple[bool, bool, float, int]:
        return (
            disables and stats.is_helpless(target),
            injury.stands(target, rules),
            sign * target.hp / target.max_hp,
            -len(target.wounds),
        )

    return sorted(fit, key=need)[: power.targeting.most]


def within_reach(
    targets: list[Combatant],
    power: Power,
    rules: RuleSet,
    number: Callable[[str, str], int],
    by_heads: bool = False,
) -> list[Combatant]:
    """Those that its dice are enough for, weakest first. `number` rolls or guesses the dice.

    Anything under 1 Hit Die counts as 1, and so does everything `by_heads`.
    """
    targeting = power.targeting
    if not targets or (len(targets) == 1 and targeting.lone_hit_dice is not None):
        return targets
    if targeting.count and len(targets) > 1:
        targets = targets[: number("targets", targeting.count)]
    if not (targeting.budget or targeting.tiers):
        return targets
    taken, used = [], Fraction()
    for target in sorted(targets, key=lambda target: stats.hit_dice(target, rules)):
        hit_dice = 1 if by_heads else max(1, stats.hit_dice(target, rules))
        if targeting.tiers:
            hit_dice += hit_dice == 1 and stats.has_plus(target)  # 1+1 is in the second row.
            dice = targeting.tiers[min(hit_dice, len(targeting.tiers)) - 1]
            used += Fraction(1, number(f"creatures of {hit_dice} HD", dice))
        else:
            whole = number("creatures" if by_heads else "Hit Dice", targeting.budget)
            used += Fraction(hit_dice, whole)
        if used > 1:
            break
        taken.append(target)
    return taken


def _why_closed(named: list[Combatant], power: Power, rules: RuleSet) -> str:
    mends = power.has("heal", "heal_all", "cure", "restore")
    if len(named) != 1:
        return f"Nobody there {'needs' if mends else 'can be affected by'} {power.name}"
    (target,) = named
    if target.fate in LASTING and power.has("heal"):
        return f"{target.name} is {target.fate}, which no healing lifts"
    if mends and not power.has("heal"):
        return f"{target.name} has no need of {power.name}"
    if not injury.stands(target, rules):
        return f"{target.name} is out of the fight"
    if stats.modifiers(target)["untargetable"] and power.harms:
        return f"{target.name} is out of reach"
    return f"{target.name} is " + ("unhurt" if mends else f"under {power.name} already")


def _why_unfit(who: Combatant, power: Power, targets: list[Combatant]) -> str:
    """It names all of the power's limits, since the one that applies may be a secret."""
    limits = [powers.write(power, without=_NOT_LIMITS)]
    limits += [f"only those weak enough for {who.name}"] if power.has("turn") else []
    names = listed((target.name for target in targets), "or", most=3)
    why = f"{power.name} has no hold on {names} ({', '.join(filter(None, limits))})"
    return f"{why}, so nothing is spent. {_OTHER}"
