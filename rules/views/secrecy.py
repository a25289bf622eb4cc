"""Events as players may know them: without the hidden, and without monsters' numbers."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.blows.blow import Blow
from rules.blows.terms import Term
from rules.dice import Throw
from rules.play import events as ev
from rules.play.handlers.corrections import SECRET_FIELDS


def is_in_sight(event: ev.Event) -> bool:
    if isinstance(event, ev.BlowStruck | ev.Closed | ev.FoughtFantasy) and event.target.hidden:
        return False
    if isinstance(event, ev.MoraleChecked):
        return not event.group[0].hidden
    return not (isinstance(event, ev.About) and event.who.hidden)


def in_sight(events: Iterable[ev.Event]) -> tuple[ev.Event, ...]:
    """With their numbers, as the closing summary tells them."""
    return tuple(map(_without_hidden_cause, filter(is_in_sight, events)))


def for_players(events: Iterable[ev.Event]) -> tuple[ev.Event, ...]:
    return tuple(map(_without_numbers, in_sight(events)))


def _without_hidden_cause(event: ev.Event) -> ev.Event:
    if isinstance(event, ev.Hurt | ev.Fell) and event.by and event.by.hidden:
        return replace(event, by=None)
    return event


def _without_numbers(event: ev.Event) -> ev.Event:
    match event:
        case ev.BlowStruck():
            return replace(event, blow=_blow(event.blow, event.who.secret))
        case ev.Entered() if event.who.secret:
            return replace(event, hit_dice=None)
        case ev.Removed() if event.who.secret:
            return replace(event, experience=None)
        case ev.Saved() if event.who.secret:
            return replace(event, needs=None)
        case ev.Corrected() if event.who.secret and event.field in SECRET_FIELDS:
            return replace(event, old=None, new=None)
        case ev.MoraleChecked() if any(who.secret for who in event.group):
            return replace(event, score=None)
        case ev.Rose() if event.mended:
            return replace(event, mended=0.0)
        case ev.RoundBegan():
            return replace(event, strength=None)
    return event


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
    return Term("AC" if term.label == "past AC 0" else term.label, None, secret=True)
