"""One use of a power: who is proof against it, who saves, and then its steps."""

from msgspec.structs import replace

from rules.book.powers import Power, record
from rules.book.powers.words import CASTER, SPELLS
from rules.combatants import injury, stats, traits
from rules.combatants.combatant import LASTING, Combatant
from rules.play.events import Happened, Unaffected
from rules.play.fight import Fight
from rules.play.outcomes import effects, harm, reminders, steps
from rules.play.outcomes.steps import Use


def is_stopped(use: Use, target: Combatant) -> bool:
    """Whether the target's nature, an immunity or its magic resistance keeps the power off."""
    fight, power, rules = use.fight, use.power, use.fight.rules
    if traits.is_spared(target, use.who, power, rules):
        fight.tell(Unaffected(fight.who(target), power.name))
        return True
    slowed = _is_slowed(use, target)
    found = traits.immunity(target, power, rules, use.who)
    if found and rules.powers == "reminded" and isinstance(found.source, Power):
        about = f"{use.who.name} uses {power.name} on {target.name}"
        # Damage brings its own reminder.
        if not power.has("damage"):
            reminders.of_power(fight, about, found.source)
    elif found:
        if not slowed:
            fight.tell(Unaffected(fight.who(target), power.name))
        if power.step(record.Damage):
            steps.split(use, target)
        return True
    chance = stats.modifiers(target).highest("magic_resistance")
    if chance and power.harms and SPELLS in use.kinds and rules.powers == "applied":
        throw = fight.dice.throw("1d100")
        if throw.total <= chance:
            fight.tell(Happened(fight.who(target), f"resists the magic of {power.name}", throw))
            return True
    return False


def _is_slowed(use: Use, target: Combatant) -> bool:
    """Magic of some kinds slows a golem, with no save."""
    found = stats.modifiers(target).about("slowed_by", use.kinds)
    if not (found and use.power.has("damage") and use.fight.rules.powers == "applied"):
        return False
    effects.give(use.fight, use.fight[target.id], "slowed", found.part.dice)
    return True


def reach(use: Use, targets: list[Combatant], alone: bool = False) -> list[Combatant]:
    """Saves first, then each step in turn. Returns those who did not save."""
    saved = [target for target in targets if _saves(use, target, alone)]
    failed = [target for target in targets if target not in saved]
    for step in use.power.rule.steps:
        steps.take(use, step, failed, saved)
    if use.power.has("on_save"):
        steps.take(use, record.Doom("fled"), saved, [])
    parts = use.power.rule.parts
    if saved and "damage_on_save" in parts:
        steps.deal(use, record.Damage(record.Amount(parts["damage_on_save"].dice)), saved, [])
    for target in saved if "effect_on_save" in parts else ():
        effects.give(use.fight, use.fight[target.id], parts["effect_on_save"].of[0])
    return failed


def _saves(use: Use, target: Combatant, alone: bool) -> bool:
    fight, rule = use.fight, use.power.rule
    if rule.save is None:
        return False
    if 0 < rule.number("no_save_below") >= stats.hit_dice(target, fight.rules):
        return False
    if 0 < rule.number("sure_save") <= stats.hit_dice(target, fight.rules):
        return True
    circumstances = {
        "save_alone": alone,
        "save_in_fight": fight.encounter.round > 0,
        "save_caster": "save_caster" in rule.parts and traits.is_a(target, CASTER, fight.rules),
    }
    modifier = rule.save.modifier + sum(rule.number(w) for w, so in circumstances.items() if so)
    named = "" if rule.trigger == "used" else use.power.name
    return harm.saving_throw(
        fight, fight[target.id], modifier, rule.save.against, named, kinds=rule.kinds, by=use.who
    )


def deliver(
    fight: Fight, who: Combatant, target: Combatant, riders: tuple[Power, ...], deed: str = "hits"
) -> list[str]:
    """Powers that something has set off, such as a hit. Returns those that took hold."""
    held = []
    for rider in riders:
        target = fight[target.id]
        if target.fate in LASTING or traits.is_under(target, rider, who):
            continue
        if rider.has("once"):
            if (met := f"{stats.kind(who)}: {rider.name}") in target.met:
                continue
            target = fight.note(target, met=(*target.met, met))
        if fight.rules.powers == "reminded":
            reminders.of_power(fight, f"{who.name} {deed} {target.name}", rider)
            continue
        if rider.has("chance") and fight.dice.throw("1d6").total > rider.rule.number("chance"):
            continue
        use = Use(fight, who, rider)
        if not traits.fits(rider, target, fight.rules):
            if not rider.has("margin", "natural"):
                fight.tell(Unaffected(fight.who(target), rider.name))
        elif not is_stopped(use, target) and reach(use, [target]):
            held.append(rider.name)
    return held


def show_themselves(fight: Fight) -> None:
    """The powers that work on sight, on every foe, as a round begins."""
    for who in [who for who in fight.encounter.combatants.values() if who.sheet.powers]:
        sights = tuple(power for power in who.sheet.powers if power.when == "sight")
        if sights and not who.hidden and injury.stands(who, fight.rules):
            for foe in [foe for foe in fight.encounter.standing() if foe.side != who.side]:
                caught = _is_caught_unready(fight, foe)
                seen = tuple(power for power in sights if caught or not power.has("unready"))
                deliver(fight, who, foe, seen, "is seen by")


def _is_caught_unready(fight: Fight, who: Combatant) -> bool:
    """Surprised in the round that is about to begin."""
    return replace(fight.encounter, round=fight.encounter.round + 1).is_surprised(who)


def set_off(fight: Fight, who: Combatant, trigger: record.Trigger) -> None:
    """Give it the effects of its own powers that have that trigger."""
    for power in (power for power in who.sheet.powers if power.when == trigger):
        if fight.rules.powers == "reminded":
            reminders.of_power(fight, f"{who.name} attacks", power)
        elif not traits.is_under(fight[who.id], power):
            reach(Use(fight, who, power), [fight[who.id]])
