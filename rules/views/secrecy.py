"""Events as players may know them: without the hidden, and without monsters' numbers."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from rules.blows.blow import Blow
from rules.blows.terms import Term
from rules.dice import Throw
from rules.play import events as ev
from rules.play.roster.corrections import SECRET_FIELDS


def is_in_sight(event: ev.Event) -> bool:
    """Every kind of event is named here and in `_without_numbers`, or the type check fails."""
    match event:
        case ev.Affected() | ev.Hurt() | ev.Saved():
            return not event.who.hidden
        case ev.BlowStruck() | ev.Closed() | ev.FoughtFantasy():
            return not (event.who.hidden or event.target.hidden)
        case ev.Joined() | ev.Revised() | ev.Entered() | ev.Removed() | ev.Revealed():
            return not event.who.hidden
        case ev.Wounded() | ev.Healed() | ev.Fell() | ev.Rose():
            return not event.who.hidden
        case ev.Rearmed() | ev.Finished() | ev.Corrected():
            return not event.who.hidden
        case ev.PowerUsed() | ev.Unaffected() | ev.Happened() | ev.Turned() | ev.Drained():
            return not event.who.hidden
        case ev.Arrived() | ev.Rested() | ev.Awarded():
            return not event.who.hidden
        case ev.Refitted() | ev.Placed():
            return not event.who.hidden
        case ev.Reminded():
            return False
        case ev.MoraleChecked():
            return not event.group[0].hidden
        case ev.MoraleDue() | ev.SurpriseChecked() | ev.RoundBegan() | ev.PhaseBegan():
            return True
        case ev.RulesChanged() | ev.Decided() | ev.Ended() | ev.GroundSet():
            return True
    assert_never(event)


def in_sight(events: Iterable[ev.Event]) -> tuple[ev.Event, ...]:
    """With their numbers, as the closing summary tells them."""
    return tuple(map(_without_lasting_secrets, filter(is_in_sight, events)))


def for_players(events: Iterable[ev.Event]) -> tuple[ev.Event, ...]:
    return tuple(map(_without_numbers, in_sight(events)))


def _without_lasting_secrets(event: ev.Event) -> ev.Event:
    """Not even the end gives away the hidden, or the lines and uses of the GM's powers."""
    if (type(event) is ev.Hurt or type(event) is ev.Fell) and event.by and event.by.hidden:
        return replace(event, by=None)
    if type(event) is ev.PowerUsed:
        event = replace(event, targets=tuple(who for who in event.targets if not who.hidden))
        return replace(event, line=None, on_sheet=None, uses_left=None) if event.by_gm else event
    return event


def _without_numbers(event: ev.Event) -> ev.Event:
    match event:
        case ev.Affected():
            return event
        case ev.BlowStruck():
            excess = 0 if event.target.secret else event.excess
            return replace(event, blow=_blow(event.blow, event.who.secret), excess=excess)
        case ev.Hurt():
            return replace(event, excess=0) if event.who.secret else event
        case ev.PowerUsed():
            return _power(event) if event.who.secret else event
        case ev.Turned():
            return replace(event, needs=None) if event.who.secret else event
        case ev.Drained():
            return replace(event, level=None, max_hp=None) if event.who.secret else event
        case ev.Rested():
            return (
                replace(event, points=None, powers=None, throw=None) if event.who.secret else event
            )
        case ev.Unaffected() | ev.Happened() | ev.Reminded() | ev.Arrived() | ev.Awarded():
            return event
        case ev.Entered():
            return replace(event, hit_dice=None) if event.who.secret else event
        case ev.Removed():
            return replace(event, experience=None, numbers=None) if event.who.secret else event
        case ev.Refitted() | ev.Placed() | ev.GroundSet():
            return event
        case ev.Saved():
            return replace(event, needs=None) if event.who.secret else event
        case ev.Corrected():
            secret = event.who.secret and event.field in SECRET_FIELDS
            return replace(event, old=None, new=None) if secret else event
        case ev.MoraleChecked():
            return replace(event, score=None) if any(w.secret for w in event.group) else event
        case ev.Rose():
            return replace(event, mended=0.0) if event.mended else event
        case ev.RoundBegan():
            return replace(event, strength=None)
        case ev.Joined() | ev.Revised() | ev.Revealed() | ev.Closed() | ev.FoughtFantasy():
            return event
        case ev.Wounded() | ev.Healed() | ev.Fell():
            return event
        case ev.Rearmed() | ev.Finished() | ev.MoraleDue() | ev.SurpriseChecked():
            return event
        case ev.PhaseBegan() | ev.RulesChanged() | ev.Decided() | ev.Ended():
            return event
    assert_never(event)


def _power(event: ev.PowerUsed) -> ev.PowerUsed:
    """Its dice would tell the monster's level."""
    rolls = (replace(r, throw=Throw(str(r.throw.total), r.throw.total)) for r in event.rolls)
    return replace(event, rolls=tuple(rolls))


def _blow(blow: Blow, secret_attacker: bool) -> Blow:
    aim = replace(blow.aim, terms=tuple(map(_term, blow.aim.terms)), goal=_term(blow.aim.goal))
    damage = blow.damage
    if damage and damage.protection and damage.protection.secret:
        # What got through, beside what was rolled, would give the armor away.
        damage = replace(damage, protection=_term(damage.protection), points=None)
    if damage and secret_attacker and damage.throw.dice.endswith("d6kh2"):
        # MacKenzie's pool has a die for each Hit Die.
        throw = damage.throw
        damage = replace(damage, throw=Throw("2d6", throw.total, throw.kept, (), throw.typed))
    return replace(blow, aim=aim, damage=damage)


def _term(term: Term) -> Term:
    if not term.secret:
        return term
    return replace(term, label="AC" if term.role in ("ac", "armor") else term.label, value=None)
