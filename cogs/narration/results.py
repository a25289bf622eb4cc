"""A result as the channel reads it: the outcome in bold, then its working in small print."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cogs.narration import attacks, fates, health, narration, powers
from cogs.narration.fates import Said
from cogs.shared import text
from rules.play import events as ev
from rules.views.view import Scene

MOST_STATES, MOST_TOLD = 6, 200


def narrate(events: Sequence[ev.Event], scene: Scene, brief: bool = False) -> list[str]:
    """If brief, attacks are counted and no save is shown."""
    said: list[Said] = []
    for part in _parts(events):
        if narration.is_set_off(part[0]):
            said += map(Said, _set_off(part))
        else:
            said += _deed(part, scene, brief)
    last = {id: place for place, one in enumerate(said) for id in one.touched}
    return [
        one.line + _states([id for id in one.touched if last[id] == place], one, scene)
        for place, one in enumerate(said)
    ]


def _parts(events: Sequence[ev.Event]) -> Iterator[list[ev.Event]]:
    """A power with all that it did, a run of attacks, or what those set off."""
    part: list[ev.Event] = []
    for event in events:
        if part and _is_new(event, part):
            yield part
            part = []
        part.append(event)
    if part:
        yield part


def _is_new(event: ev.Event, part: list[ev.Event]) -> bool:
    first = part[0]
    if isinstance(event, ev.BlowStruck) and isinstance(first, ev.PowerUsed):
        return event.who.id != first.who.id
    if isinstance(event, ev.PowerUsed | ev.BlowStruck):
        return isinstance(event, ev.PowerUsed) or narration.is_set_off(first)
    return narration.is_set_off(event) and not narration.is_set_off(first)


def _set_off(events: list[ev.Event]) -> list[str]:
    """The result's last line says whose phase has begun. Details has what is too much to tell."""
    untold = {id(event) for event in [e for e in events if isinstance(e, ev.About)][MOST_TOLD:]}
    told = [e for e in events if not (id(e) in untold or isinstance(e, ev.PhaseBegan | ev.Decided))]
    return [f"-# Details has {len(untold)} more."] * bool(untold) + narration.in_full(told)


def _deed(events: list[ev.Event], scene: Scene, brief: bool) -> list[Said]:
    strikes = [event for event in events if isinstance(event, ev.BlowStruck)]
    befell = [event for event in events if fates.is_fate(event)]
    fallen = {event.who.id for event in events if isinstance(event, ev.Fell)}
    is_power = isinstance(events[0], ev.PowerUsed) and not strikes
    outcomes = [*_blows(strikes, fallen), *fates.told(befell, fallen, is_power)]
    # A fall is told by the state that follows the line about its cause.
    explained = {id for one in outcomes for id in one.touched if id in scene.combatants}
    explained |= {event.who.id for event in events if isinstance(event, ev.Turned)}
    said: list[Said] = []
    working = attacks.working(strikes, brief) if strikes else []
    for is_outcome, run in groupby(
        events, lambda e: isinstance(e, ev.BlowStruck) or fates.is_fate(e)
    ):
        rest = [e for e in run if not (isinstance(e, ev.Fell) and e.who.id in explained)]
        if is_outcome:
            said, outcomes = said + outcomes, []
            continue
        if rest and isinstance(used := rest[0], ev.PowerUsed):
            felled = [e.who for e in events if isinstance(e, ev.Fell) and e.cause != "declared"]
            said += map(Said, powers.heading(used, not outcomes, felled * is_power))
            working, rest = powers.working(used) + working, rest[1:]
        said += map(Said, narration.in_full(rest))
        if healed := tuple(e.who.id for e in rest if isinstance(e, ev.Healed | ev.Rested)):
            said += [Said("Now:", healed)]
    if strikes or befell:
        working += fates.working(events, brief)
    tied = health.striking_back(who for who in scene.everyone if who.id in fallen)
    return [*said, *(Said(f"-# {line}") for line in working), *map(Said, tied)]


def _blows(strikes: list[ev.BlowStruck], fallen: set[int]) -> list[Said]:
    """A line for each target. Those that one attacker cut down share one, as do the missed."""
    at: dict[int, list[ev.BlowStruck]] = {}
    for strike in strikes:
        at.setdefault(strike.target.id, []).append(strike)
    missed: list[ev.BlowStruck] = []
    alike: dict[object, list[list[ev.BlowStruck]]] = {}
    for id, blows in at.items():
        results, who = {s.blow.result for s in blows} - {"miss"}, {s.who.id for s in blows}
        if not results:
            missed += blows
        else:
            is_cut_down = id in fallen and results == {"hit"} and len(who) == 1
            alike.setdefault((*who,) if is_cut_down else id, []).append(blows)
    said = [_landed(targets, fallen) for targets in alike.values()]
    said += [Said(attacks.missed(missed))] if missed else []
    return said + [Said(line) for strike in strikes[:1] for line in attacks.said(strike.say)]


def _landed(targets: list[list[ev.BlowStruck]], fallen: set[int]) -> Said:
    ids = tuple(blows[0].target.id for blows in targets)
    if targets[1:]:
        return Said(attacks.cut_down(targets), ids)
    harmed = ids[0] in fallen or any(s.blow.result in ("hit", "wound") for s in targets[0])
    return Said(attacks.outcome(targets[0]), ids * harmed)


def _states(ids: list[int], said: Said, scene: Scene) -> str:
    """How a line leaves those it touched. They are named only if they differ."""
    alike: dict[tuple[str, str], list[int]] = {}
    for id in dict.fromkeys(ids):
        if who := scene.combatants.get(id):
            alike.setdefault((health.bar(who), health.state(who)), []).append(id)
    named = len(alike) > 1 or len(ids) < len(said.touched)
    states = []
    for (symbol, state), those in list(alike.items())[:MOST_STATES]:
        names = text.names((scene.combatants[id] for id in those), most=4)
        states.append(f"{symbol}\N{NO-BREAK SPACE}{f'{names} ' * named}{state}")
    return "".join(("\n" if named else " ") + state for state in states)
