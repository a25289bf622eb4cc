"""What a fight came to, counted from its events. It knows no more than the events tell."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from msgspec.structs import replace

from rules.blows.to_hit import Aim
from rules.combatants.combatant import NEUTRAL
from rules.dice import distribution
from rules.play import events as ev
from rules.views import finder
from rules.views.view import Scene

Outcome = Literal["victory", "defeat", "retreat", "undecided"]
CLOSE = 1 / 3
"""A character who stays up with this share of its hit points, or less, has had a close call."""


@dataclass
class Tally:
    who: ev.Who
    attacks: int = 0
    hits: int = 0
    damage: int = 0
    """Hit points that its targets lost."""
    damage_is_exact: bool = True
    """If not, secret armor or secret hit points may have made the loss smaller."""
    wounds: int = 0
    expected_hits: float | None = 0.0
    """By the exact chance of each roll; None if any of them is a secret."""
    powers: Counter[str] = field(default_factory=Counter)


@dataclass
class Hit:
    """The hit points that one blow, or one use of a power, took from its targets."""

    by: ev.Who
    power: str
    targets: list[ev.Who] = field(default_factory=list)
    points: int = 0
    is_exact: bool = True


@dataclass
class CloseCall:
    who: ev.Who
    how: Literal["rose", "saved", "low"]
    """It fell and got up again, made a save against death, or came down to `hp`."""
    hp: int = 0


@dataclass
class Fall:
    round: int
    event: ev.Fell


@dataclass
class Summary:
    rounds: int = 0
    tallies: dict[int, Tally] = field(default_factory=dict)
    falls: list[Fall] = field(default_factory=list)
    strength: list[dict[str, float]] = field(default_factory=list)
    """At the start, and after each round. Empty while it would give numbers away."""
    turning_point: int | None = None
    """The round in which the winners, having been behind, took the lead for good."""
    hits: list[Hit] = field(default_factory=list)
    """The largest first. Those whose points are uncertain are left out."""
    close_call: CloseCall | None = None
    down: dict[int, Fall] = field(default_factory=dict)
    """The falls from which nobody has risen."""
    removed: dict[int, ev.Removed] = field(default_factory=dict)
    """The beaten monsters that were taken off the board, where their numbers are known."""
    awards: list[ev.Awarded] = field(default_factory=list)
    """The shares of the fight's experience, once it has ended."""
    missing: list[ev.Placed] = field(default_factory=list)
    """Those of the party who have deserted or been left behind, and have not come back."""

    def felled_by(self, id: int, routed: bool = False) -> list[ev.Who]:
        """The foes whom that combatant brought down or, with `routed`, put to flight."""
        events = (f.event for f in self.falls if (f.event.status == "fled") == routed)
        felled = (e.who for e in events if e.by and e.by.id == id and e.by.side != e.who.side)
        return list(dict.fromkeys(felled))


def summarize(scene: Scene, events: Sequence[ev.Event]) -> Summary:
    summary = Summary()
    round, down = 0, summary.down
    starts: list[dict[str, float]] = []
    for event in events:
        if isinstance(event, ev.RoundBegan):
            round = event.round
            starts.append(dict(event.strength or {}))
        elif isinstance(event, ev.BlowStruck) and event.blow.result not in ("image", "dodged"):
            _count(_tally(summary, event.who), event)
        elif isinstance(event, ev.PowerUsed):
            _tally(summary, event.who).powers[event.power] += 1
        elif isinstance(event, ev.Fell) and event.who.id not in down:
            down[event.who.id] = Fall(round, event)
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
    for hit in _hits(scene, events):
        tally = _tally(summary, hit.by)
        tally.damage += hit.points
        tally.damage_is_exact &= hit.is_exact
        summary.hits += [hit] if hit.is_exact and hit.points else []
    summary.hits.sort(key=lambda hit: -hit.points)
    _use_last_names(summary, events)
    summary.close_call = _close_call(scene, summary, events)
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


def outcome(scene: Scene) -> Outcome:
    """For the players. A fight that is decided only for want of a foe is no victory."""
    if scene.retreated:
        return "retreat"
    if not scene.decided or len({*scene.sides, *scene.routed} - {NEUTRAL}) < 2:
        return "undecided"
    return "victory" if scene.winner in finder.players_sides(scene) else "defeat"


def _tally(summary: Summary, who: ev.Who) -> Tally:
    return summary.tallies.setdefault(who.id, Tally(who))


def _hits(scene: Scene, events: Sequence[ev.Event]) -> list[Hit]:
    fell = {event.who.id for event in events if isinstance(event, ev.Fell)}
    known = {id for id, who in scene.combatants.items() if who.numbers}
    known |= {e.who.id for e in events if isinstance(e, ev.Removed) and e.numbers}
    hits: list[Hit] = []
    casting: dict[tuple[int, int], Hit] = {}
    for event in events:
        if isinstance(event, ev.PowerUsed):
            hits.append(Hit(event.who, event.power))
            casting = {(event.who.id, target.id): hits[-1] for target in event.targets}
            continue
        if isinstance(event, ev.BlowStruck | ev.PhaseBegan):
            casting = {}
        if isinstance(event, ev.BlowStruck) and event.blow.result == "hit" and event.blow.damage:
            target, damage = event.target, event.blow.damage
            points = damage.points or damage.force
            hits.append(hit := Hit(event.who, "", is_exact=damage.points is not None))
        elif isinstance(event, ev.Hurt) and event.by:
            target, points = event.who, event.points
            if (event.by.id, target.id) in casting:
                hit = casting[event.by.id, target.id]
            else:
                hits.append(hit := Hit(event.by, ""))
        else:
            continue
        hit.targets += [target] * (target not in hit.targets)
        hit.points += points - event.excess
        hit.is_exact &= not target.secret or target.id in known or target.id not in fell
    return hits


def _close_call(scene: Scene, summary: Summary, events: Sequence[ev.Event]) -> CloseCall | None:
    """The narrowest escape of a character who is standing now. What was corrected is none."""
    up = {w.id: w.numbers for w in scene.everyone if w.is_character and w.stands and w.numbers}
    for fall in summary.falls:
        if fall.event.who.id in up and fall.event.cause != "declared":
            return CloseCall(fall.event.who, "rose")
    lows: list[CloseCall] = []
    for event in events:
        if isinstance(event, ev.Saved) and event.against_death and event.passed:
            if event.who.id in up:
                return CloseCall(event.who, "saved")
        elif isinstance(event, ev.Corrected) and event.field == "hp":
            lows = [call for call in lows if call.who.id != event.who.id]
        elif isinstance(event, ev.BlowStruck | ev.Hurt) and event.left:
            who = event.target if isinstance(event, ev.BlowStruck) else event.who
            if who.id in up and event.left <= CLOSE * up[who.id].max_hp:
                lows.append(CloseCall(who, "low", event.left))
    return min(lows, key=lambda call: call.hp, default=None)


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
    for hit in summary.hits:
        hit.by, hit.targets = last.get(hit.by.id, hit.by), [last.get(w.id, w) for w in hit.targets]
    for fall in summary.falls:
        who, by = fall.event.who, fall.event.by
        fall.event = replace(fall.event, who=last[who.id], by=by and last.get(by.id, by))


def _count(tally: Tally, event: ev.BlowStruck) -> None:
    blow = event.blow
    tally.attacks += 1
    tally.hits += blow.result != "miss"
    tally.wounds += blow.result == "wound"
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


def _turning_point(summary: Summary, winner: str | None) -> int | None:
    behind = [
        round
        for round, shares in enumerate(summary.strength[:-1])
        if round and winner in shares and shares[winner] < max(shares.values())
    ]
    return behind[-1] + 1 if behind else None


def those_who_fought(events: Sequence[ev.Event]) -> set[str]:
    """The kinds of monster that struck a blow, took one or fell, by every name they have had."""
    deeds = (ev.BlowStruck, ev.FoughtFantasy, ev.PowerUsed, ev.Hurt, ev.Wounded, ev.Fell)
    fought = {event.who for event in events if isinstance(event, deeds)}
    fought |= {e.target for e in events if isinstance(e, ev.BlowStruck | ev.FoughtFantasy)}
    ids = {who.id for who in fought}
    fought |= {e.who for e in events if isinstance(e, ev.About) and e.who.id in ids}
    return {who.kind for who in fought}
