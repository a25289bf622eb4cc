"""Using a power in place of the round's attacks."""

from msgspec.structs import replace

from rules.blows.blow import CONNECTS
from rules.blows.matchup import Matchup
from rules.book import powers
from rules.book.equipment import Weapon, title
from rules.book.games import GAMES
from rules.book.monster import NO_DAMAGE
from rules.book.powers import Power, record
from rules.book.powers.forms import CHOICES, COST
from rules.book.powers.words import SPELLS, UNDEAD
from rules.book.ruleset import RuleSet
from rules.combatants import spellcasting, stats, traits
from rules.combatants.combatant import Cast, Combatant
from rules.errors import RuleError
from rules.play import reach
from rules.play.actions import UsePower
from rules.play.attacks import apply_hit, attack
from rules.play.events import BlowStruck, Happened, PowerUsed, Timing, Unaffected
from rules.play.fight import Fight
from rules.play.outcomes import reminders, resolve_power, shapes
from rules.play.outcomes.steps import Use
from rules.play.powers import power_targets, turning
from rules.play.roster import entering
from rules.play.turns import readiness, rounds


def use(fight: Fight, action: UsePower) -> None:
    who = fight[action.who]
    power = traits.find_power(who, action.power, fight.rules)
    _check(fight, who, power, action)
    slot, overruled = _slot(fight, who, power)
    targets = power_targets.chosen(fight, action, who, power)
    choice = powers.choice_in(action.power) if power.has(*CHOICES) else ""
    if choice and power.has("shape"):
        shapes.check(fight, targets, choice)
    works_as = power
    if power.has("opposite") and targets and traits.is_a(targets[0], UNDEAD, fight.rules):
        works_as = powers.opposite(power)
        power_targets.check_touch(fight, who, works_as, targets)
    is_user = [target.id == who.id for target in targets]
    (who,) = entering.reveal(fight, [who])
    on_sheet = traits.is_own(who, power, fight.rules)
    by_class = not on_sheet and power in traits.by_class(who, fight.rules)
    takes_the_round = fight.encounter.round > 0 and not power.has("free")
    who = fight.note(
        who,
        turn=replace(who.turn, forfeit=takes_the_round or who.turn.forfeit),
        blows=who.blows + 1,
        spent=(*who.spent, power.name) if on_sheet and power.uses else who.spent,
        cast=(*who.cast, slot[0]) if slot else who.cast,
    )
    if _is_disrupted(fight, who, power):
        return fight.tell(Happened(fight.who(who), f"is disrupted, and loses {power.name}"))
    place = len(fight.events)
    spell = traits.is_spell(power, fight.rules)
    who = fight.end_by(who, *["until_attack"] * works_as.harms, *["until_cast"] * spell)
    targets = [who if user else target for user, target in zip(is_user, targets, strict=True)]
    one_use = Use(fight, who, works_as, action.wound, choice)
    taken = _carry_out(one_use, targets)
    line = powers.write(works_as, without=COST) if targets else ""
    used = PowerUsed(
        fight.who(who),
        power.name,
        # Turning goes by the game's table, which its line does not tell.
        None if by_class and power.has("turn") else line,
        tuple(map(fight.who, targets)),
        tuple(one_use.rolls.values()),
        None if slot or overruled or by_class else on_sheet,
        slot[1] if slot else traits.uses_left(who, power) if on_sheet else None,
        taken,
        _timing(fight, who),
        who.owner is None,
        attack.said(action.say),
        slot[0].level if slot else 0,
        overruled,
        slot is not None and spellcasting.is_guessed(who, slot[0], fight.rules),
    )
    return fight.events.insert(place, used)


def _slot(fight: Fight, who: Combatant, power: Power) -> tuple[tuple[Cast, int] | None, bool]:
    """The slot that it takes, if any, and whether the GM casts it in spite of the lack of one."""
    try:
        return spellcasting.slot_for(who, power, fight.rules), False
    except RuleError:
        if not fight.overrules:
            raise
        return None, True


def _timing(fight: Fight, who: Combatant) -> Timing:
    if not who.id:
        return "in_turn"  # A trap has no phase to wait for.
    in_turn = fight.encounter.is_in_turn(who) or rounds.is_unhurried(fight.encounter, who)
    return "in_turn" if in_turn or fight.encounter.decided() else "out_of_turn"


def _check(fight: Fight, who: Combatant, power: Power, action: UsePower) -> None:
    check_usable(who, power, fight.rules)
    if action.wound is not None and not power.has("heal"):
        raise RuleError(f"{power.name} does not heal. Leave out the wound.")
    if power.has("free"):
        return readiness.check_able(fight, who, f"use {power.name}")
    check = readiness.check_able if _is_at_leisure(fight, power) else readiness.check_whole_turn
    check(fight, who, f"use {power.name}")
    if power.has("summon") and not fight.encounter.name:
        raise RuleError(f"Cast {power.name} once the encounter has been started.")
    if hindrance := traits.hindrance(who, power, fight.rules):
        raise RuleError(
            f"{who.name} cannot use {power.name} ({hindrance.source.name}).", code="cannot_cast"
        )
    if _is_disrupted(fight, who, power) and not action.declared:
        raise RuleError(
            f"{who.name} was hit or failed a save in this round, and can cast no spell until the "
            "next. Nothing is spent. Attack instead, or press Done.",
            code="disrupted",
        )
    return None


def _is_disrupted(fight: Fight, who: Combatant, power: Power) -> bool:
    spoiled = who.turn.disrupted and traits.is_spell(power, fight.rules)
    return spoiled and not _is_at_leisure(fight, power)


def _is_at_leisure(fight: Fight, power: Power) -> bool:
    """No round follows a decided fight, so a power that harms nobody need not wait for one."""
    return not power.harms and fight.encounter.decided()


def check_usable(who: Combatant, power: Power, rules: RuleSet) -> None:
    if power.when != "used":
        how = {"rider": "goes with a hit", "always": "is always on"}.get(
            power.when, "works by itself"
        )
        raise RuleError(f"{power.name} {how}, and is not something to use. Choose another power.")
    if traits.is_own(who, power, rules) and traits.uses_left(who, power) == 0:
        advice = "/character power gives more" if power.stock else "It comes back with rest"
        raise RuleError(f"{who.name} has no {power.name} left. {advice}.", code="no_uses_left")


def _carry_out(use: Use, targets: list[Combatant]) -> bool:
    """Apply the power, and return whether it reached a target."""
    fight, power, rules = use.fight, use.power, use.fight.rules
    if not power.is_active or not targets:
        return True
    alone = len(targets) == 1
    for target in targets if power.harms and power.rule.attack is None else ():
        reminders.of_text(fight, target, "is hit")
    targets = [target for target in targets if _can_take(use, target, alone)]
    if power.rule.attack is not None:
        for target in targets:
            _strike(use, target, power.rule.attack)
        return True
    if turns := power.has("turn"):
        targets = turning.overcome(use, targets)
    by_heads = turns and GAMES[rules.game].settings.turning_takes == "creatures"
    taken = power_targets.within_reach(targets, power, rules, use.number, by_heads)
    if turns and targets and not taken:
        taken = [min(targets, key=lambda target: stats.hit_dice(target, rules))]
    failed = resolve_power.reach(use, taken, alone)
    if turns:
        turning.drive_off(use, failed)
    return bool(taken)


def _can_take(use: Use, target: Combatant, alone: bool) -> bool:
    """An immunity to the damage of an attack roll shows once it hits."""
    fight, power = use.fight, use.power
    restore = power.step(record.Restore) if not power.has("cure") else None
    needless = restore and not traits.can_restore(target, restore)
    if needless or not traits.fits(power, target, fight.rules, alone):
        fight.tell(Unaffected(fight.who(target), power.name))
        return False
    if _is_aimed_at_one(use, alone) and apply_hit.image_takes_spell(fight, target, power.name):
        return False
    return power.rule.attack is not None or not resolve_power.is_stopped(use, target)


def _is_aimed_at_one(use: Use, alone: bool) -> bool:
    """A harmful spell that fills no area, and makes no attack roll."""
    power = use.power
    if not power.harms or SPELLS not in use.kinds or power.rule.attack is not None:
        return False
    singled_out = alone and power.has("save_alone")
    return power.targeting.most == 1 or power.has("missiles") or singled_out


def _strike(use: Use, target: Combatant, modifier: int) -> None:
    """A power with an attack roll is like any other attack (Smale)."""
    fight, who, power = use.fight, use.who, use.power
    if power.rule.times == 1 and power.rule.steps:
        damage = power.step(record.Damage)
        dice = damage.amount.of(use.level, who.hp) if damage else NO_DAMAGE
        weapon = Weapon(power.name, 1, dice, missile=not power.has("touch"), spell=True)
    else:
        weapon = stats.weapon(replace(who, shooting=False))
    crowded = reach.is_crowded(fight.encounter, who, target)
    matchup = Matchup(who, target, weapon, fight.rules, modifier, 0, crowded, power)
    blow = apply_hit.roll(fight, matchup, fight.dice, fight.dice)
    timing = _timing(fight, who)
    fight.tell(BlowStruck(fight.who(who), fight.who(target), title(weapon), blow, timing))
    apply_hit.land(fight, blow, matchup)
    if blow.result in CONNECTS:
        resolve_power.reach(use, [fight[target.id]], alone=True)
