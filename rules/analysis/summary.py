"""What a fight came to, counted from its events. It knows no more than the events tell."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from rules.blows.to_hit import Aim
from rules.dice import distribution
from rules.play import events as ev
from rules.views.view import Scene


@dataclass
class Tally:
    who: ev.Who
    attacks: int = 0
    hits: int = 0
    criticals: int = 0
    damage: int = 0
    """Hit points that were lost. A secret armor or secret hit points do not lessen it."""
    wounds: int = 0
    expected_hits: float | None = 0.0
    """By the exact chance of each roll; None if any of them is a secret."""


@dataclass
class Fall:
    round: int
    event: ev.Fell
    in_fantasy_combat: bool = False


@dataclass
class TurningPoint:
    round: int
    side: str
    """The side that the round went to."""
    falls: list[Fall]


@dataclass
class Summary:
    rounds: int = 0
    tallies: dict[int, Tally] = field(default_factory=dict)
    falls: list[Fall] = field(default_factory=list)
    strength: list[dict[str, float]] = field(default_factory=list)
    """At the start, and after each round. Empty while it would give numbers away."""
    turning_point: TurningPoint | None = None
    removed: dict[int, ev.Removed] = field(default_factory=dict)
    """The beaten monsters that were taken off the board, where their numbers are known."""
    awards: list[ev.Awarded] = field(default_factory=list)
    """The shares of the fight's experience, once it has ended."""
    missing: list[ev.Placed] = field(default_factory=list)
    """Those of the party who have deserted or been left behind, and have not come back."""


def summarize(scene: Scene, events: Sequence[ev.Event]) -> Summary:
    summary = Summary()
    round = 0
    down: dict[int, Fall] = {}
    starts: list[dict[str, float]] = []
    for previous, event in zip([None, *events], events, strict=False):
        if isinstance(event, ev.RoundBegan):
            round = event.round
            starts.append(dict(event.strength or {}))
        elif isinstance(event, ev.BlowStruck) and event.blow.result not in ("image", "dodged"):
            _count(summary.tallies.setdefault(event.who.id, Tally(event.who)), event)
        elif isinstance(event, ev.Hurt) and event.by:
            summary.tallies.setdefault(event.by.id, Tally(event.by)).damage += (
                event.points - event.excess
            )
        elif isinstance(event, ev.Fell) and event.who.id not in down:
            down[event.who.id] = Fall(round, event, isinstance(previous, ev.FoughtFantasy))
            summary.falls.append(down[event.who.id])
        elif isinstance(event, ev.Rose) and event.who.id in down:
            fall = down.pop(event.who.id)
            if event.mended is not None:
                _strike_out(summary, fall, event.mended, starts)
        if isinstance(
            event, ev.BlowStruck | ev.Fell | ev.Hurt | ev.Wounded | ev.FoughtFantasy | ev.PowerUsed
        ):
            summary.rounds = round
    summary.rounds = summary.rounds or round
    _use_last_names(summary, events)
    if scene.strength and starts and all(starts):
        summary.strength = [*starts[: summary.rounds], scene.strength]
        summary.turning_point = _turning_point(summary, scene.winner)
    summary.removed = {e.who.id: e for e in events if isinstance(e, ev.Removed) and e.numbers}
    summary.awards = [e for e in events if isinstance(e, ev.Awarded) and e.for_the_fight]
    placed = {event.who.id: event for event in events if isinstance(event, ev.Placed)}
    summary.missing = [
        event
        for id, event in placed.items()
        if event.how in ("deserted", "left behind") and id in scene.combatants
    ]
    return summary


def _strike_out(summary: Summary, fall: Fall, share: float, starts: list[dict[str, float]]) -> None:
    """A fall that was corrected never happened, nor did the weakness that followed it."""
    summary.falls.remove(fall)
    side = fall.event.who.side
    for strength in starts[fall.round :]:
        if side in strength:
            strength[side] = min(1.0, strength[side] + share)


def _use_last_names(summary: Summary, events: Sequence[ev.Event]) -> None:
    last = {event.who.id: event.who for event in events if isinstance(event, ev.About)}
    for id, tally in summary.tallies.items():
        tally.who = last.get(id, tally.who)
    for fall in summary.falls:
        who, by = fall.event.who, fall.event.by
        fall.event = replace(fall.event, who=last[who.id], by=by and last.get(by.id, by))


def _count(tally: Tally, event: ev.BlowStruck) -> None:
    blow = event.blow
    tally.attacks += 1
    tally.hits += blow.result != "miss"
    tally.criticals += blow.critical
    tally.wounds += blow.result == "wound"
    if blow.result == "hit" and blow.damage:
        tally.damage += (blow.damage.points or blow.damage.force) - event.excess
    known = all(term.value is not None for term in (*blow.aim.terms, blow.aim.goal))
    if known and tally.expected_hits is not None:
        tally.expected_hits += _chance(blow.aim)
    else:
        tally.expected_hits = None


def _chance(aim: Aim) -> float:
    return sum(chance for natural, chance in _naturals(aim.die) if aim.hits(natural))


@cache
def _naturals(die: str) -> list[tuple[int, float]]:
    return [(natural, float(chance)) for natural, chance in distribution(die).items()]


def _turning_point(summary: Summary, winner: str | None) -> TurningPoint | None:
    """The round in which the winners, or else the stronger side, gained most on the rest."""
    last = summary.strength[-1]
    if len(last) < 2 or not (winner or summary.rounds > 1):
        return None
    side = winner or max(last, key=lambda side: last[side])

    def gain(before: dict[str, float], after: dict[str, float]) -> float:
        lost = {name: before.get(name, 1.0) - share for name, share in after.items()}
        own = lost.pop(side, 0.0)
        return sum(lost.values()) / max(1, len(lost)) - own

    gains = [gain(before, after) for before, after in pairwise(summary.strength)]
    if max(gains) <= 0:
        return None
    round = gains.index(max(gains)) + 1
    return TurningPoint(round, side, [fall for fall in summary.falls if fall.round == round])


def those_who_fought(events: Sequence[ev.Event]) -> set[str]:
    """The kinds of monster that struck a blow, took one or fell, by every name they have had."""
    deeds = (ev.BlowStruck, ev.FoughtFantasy, ev.PowerUsed, ev.Hurt, ev.Wounded, ev.Fell)
    fought = {event.who for event in events if isinstance(event, deeds)}
    fought |= {e.target for e in events if isinstance(e, ev.BlowStruck | ev.FoughtFantasy)}
    ids = {who.id for who in fought}
    fought |= {e.who for e in events if isinstance(e, ev.About) and e.who.id in ids}
    return {who.kind for who in fought}
