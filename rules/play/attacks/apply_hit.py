"""What a blow does once it is rolled: its damage, its riders, and what the GM should know."""

from msgspec.structs import replace

from rules.blows.blow import CONNECTS, Blow, OnCritical, roll_blow
from rules.blows.damage import kinds_of, resistance
from rules.blows.matchup import Matchup
from rules.blows.prospects import prospects
from rules.blows.terms import total
from rules.book.powers import Power, parts
from rules.book.powers.words import ENCHANTED, SUMMONED
from rules.combatants import injury, stats, traits
from rules.combatants.combatant import LASTING, Combatant
from rules.dice import Dice, bounds
from rules.effects.effect import Effect
from rules.play.events import Happened
from rules.play.fight import Fight
from rules.play.outcomes import calling, harm, reminders, resolve_power


def roll(
    fight: Fight,
    matchup: Matchup,
    hit_dice: Dice,
    damage_dice: Dice,
    on_critical: OnCritical = "wound",
) -> Blow:
    """A blow, which the target may dodge, or one of its mirror images take in its place."""
    aimed, on_hit = prospects(matchup)
    if matchup.target.sheet.powers and _dodges(fight, matchup):
        return Blow(aimed, hit_dice.throw(aimed.die), "dodged")
    if matchup.target.effects and (images := _images(matchup.target)):
        every = images.parts["images"].of != ("attacks at random",)
        if every or fight.dice.throw(f"1d{images.charges + 1}").total > 1:
            throw = hit_dice.throw(aimed.die)
            return Blow(aimed, throw, "image" if every or aimed.hits(throw.total) else "miss")
    return roll_blow(aimed, on_hit, hit_dice, damage_dice, on_critical)


def _dodges(fight: Fight, matchup: Matchup) -> bool:
    """A blink dog saves against death to be gone from an attack that it sees coming."""
    who, found = matchup.target, stats.modifiers(matchup.target)["dodges"]
    if not found or fight.rules.powers != "applied" or stats.is_helpless(who):
        return False
    unseen = any(effect.name == "invisible" for effect in matchup.attacker.effects)
    if unseen or fight.encounter.is_surprised(who):
        return False
    return harm.saving_throw(fight, who, against="poison", named="the attack")


def image_takes_spell(fight: Fight, who: Combatant, spell: str) -> bool:
    images = _images(who)
    if not images or images.parts["images"].of != ("every attack and spell",):
        return False
    fight.tell(Happened(fight.who(who), f"loses an image to {spell}"))
    _lose_an_image(fight, who)
    return True


def _images(who: Combatant) -> Effect | None:
    return next((e for e in who.effects if "images" in e.parts and e.charges), None)


def land(fight: Fight, blow: Blow, matchup: Matchup) -> None:
    who, target = matchup.attacker, matchup.target
    if blow.result == "image":
        _lose_an_image(fight, target)
    elif blow.result not in ("miss", "dodged"):
        _hit(fight, blow, matchup)
    if who.effects:
        _break_spells(fight, fight[who.id], matchup)
    if target.sheet.powers and not matchup.weapon.missile and injury.stands(target, fight.rules):
        answers = tuple(power for power in target.sheet.powers if power.when == "attacked")
        if answers and not target.hidden and target.id not in (turn := fight[who.id].turn).neared:
            fight.note(fight[who.id], turn=replace(turn, neared=(*turn.neared, target.id)))
            resolve_power.deliver(fight, target, fight[who.id], answers, "is attacked by")


def _hit(fight: Fight, blow: Blow, matchup: Matchup) -> None:
    who, target = matchup.attacker, matchup.target
    kinds = kinds_of(matchup)
    apply_blow(fight, blow, who, fight[target.id], kinds)
    reminders.of_text(fight, who, "hits")
    reminders.of_text(fight, target, "is hit")
    if fight.rules.powers == "applied":
        if target.sheet.powers and blow.result in (*CONNECTS, "immune"):
            calling.split(fight, fight[target.id], kinds)
    elif (found := resistance(matchup)) and isinstance(found.source, Power):
        reminders.of_power(fight, f"{who.name} hits {target.name}", found.source)
    place, riders = traits.riders_due(who, matchup.weapon)
    if riders and blow.result in CONNECTS:
        riders = tuple(rider for rider in riders if _is_high_enough(blow, rider))
        carry(fight, fight[who.id], target, place, riders)
    if target.sheet.powers and not (matchup.weapon.missile or target.hidden):
        answers = tuple(power for power in target.sheet.powers if power.when == "struck")
        if answers and matchup.weapon == stats.weapon(who):
            resolve_power.deliver(fight, target, fight[who.id], answers, "is hit by")


def _is_high_enough(blow: Blow, rider: Power) -> bool:
    """The highest natural roll is enough for any rider."""
    natural, margin, least = blow.throw.total, *map(rider.rule.number, ("margin", "natural"))
    if not (margin or least) or natural == bounds(blow.aim.die)[1]:
        return True
    over = natural + total(blow.aim.terms) - (blow.aim.goal.value or 0)
    return natural >= least if least else over >= margin


def _lose_an_image(fight: Fight, who: Combatant) -> None:
    if (images := _images(who)) and images.charges > 1:
        fight.change_effect(who, images, replace(images, charges=images.charges - 1))
    elif images:
        fight.end_effects(who, [images])


def _break_spells(fight: Fight, who: Combatant, matchup: Matchup) -> None:
    """An attack ends invisibility, and a ward no longer keeps off one whom its bearer strikes."""
    who = fight.end_by(who, "until_attack")
    for ward in [effect for effect in who.effects if "ward_breaks" in effect.parts]:
        counts = not matchup.weapon.missile or ward.parts["ward_breaks"].of == ("attacks",)
        if counts and traits.is_a(matchup.target, ENCHANTED, fight.rules):
            kept = dict(parts.read(ward.does))
            del kept["ward_breaks"]
            immune = kept.pop("immune", parts.Part())
            if others := tuple(kind for kind in immune.of if kind != SUMMONED):
                kept["immune"] = immune._replace(of=others)
            who = fight.change_effect(who, ward, replace(ward, does=parts.write(kept)))
            fight.tell(Happened(fight.who(who), "strikes an enchanted foe, which breaks the ward"))


def carry(
    fight: Fight, who: Combatant, target: Combatant, place: int, riders: tuple[Power, ...]
) -> list[str]:
    """The riders of the attack at that place in the routine. Returns those that took hold."""
    turn = replace(who.turn, delivered=tuple(sorted((*who.turn.delivered, place))))
    if paired := [rider for rider in riders if traits.takes_two_hits(rider)]:
        turn = replace(turn, struck=(*turn.struck, target.id))
        if turn.struck.count(target.id) % 2:
            riders = tuple(rider for rider in riders if rider not in paired)
    spent = (*who.spent, *(rider.name for rider in riders if rider.uses))
    return resolve_power.deliver(fight, fight.note(who, turn=turn, spent=spent), target, riders)


def apply_blow(
    fight: Fight, blow: Blow, who: Combatant, target: Combatant, kinds: frozenset[str]
) -> None:
    slays = target.effects and blow.result in ("hit", "wound", "absorbed")
    if slays and stats.modifiers(target).about("slain_by", kinds) and target.fate not in LASTING:
        fight.put_noticing_fall(replace(target, hp=0, fate="dead"), by=who)
    elif blow.result == "hit":
        harm.lose_hp(fight, target, blow.points, who, kinds)
    elif blow.result == "wound":
        # A critical takes no hit points: it is a wound as severe as its damage (Smale).
        harm.suffer(fight, injury.wounded(target, blow.points), who, kinds)
    elif blow.result == "disarm":
        fight.note(target, disarmed=True)
    elif blow.result == "push":
        _push(fight, target)


def _push(fight: Fight, target: Combatant) -> None:
    """A push ends close quarters and costs the foe its next attack, this round or the next."""
    encounter = fight.encounter
    fight.end_close_quarters(target.id)
    to_come = not (
        encounter.has_had_phase(target) or encounter.is_surprised(target) or target.turn.done
    )
    if encounter.round and to_come and encounter.is_ready(target):
        fight.note(target, turn=replace(target.turn, lost=target.turn.lost + 1))
    else:
        fight.note(target, pushed=target.pushed + 1)
