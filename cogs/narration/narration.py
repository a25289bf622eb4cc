"""Events in full, a line each: for Details, the log, and what undo takes back."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from cogs.narration import attacks, harm
from cogs.narration.sentences import sentence
from cogs.shared.text import names
from rules.play import events as ev

_NOBODY = ev.Who(0, "", "", "", secret=False, hidden=False)
_SAID_TOGETHER = (
    ev.Hurt,
    ev.Healed,
    ev.Revealed,
    ev.Refitted,
    ev.Rearmed,
    ev.Finished,
    ev.Affected,
    ev.Fell,
    ev.Unaffected,
    ev.Turned,
    ev.Arrived,
    ev.Placed,
    ev.Rested,
)


def is_set_off(event: ev.Event) -> bool:
    """It follows from an action, and is no part of it."""
    if isinstance(event, ev.Affected):
        return event.stage in ("ticked", "ended")
    return isinstance(event, ev.RoundBegan | ev.PhaseBegan | ev.MoraleDue | ev.Decided)


def in_full(events: Sequence[ev.Event]) -> list[str]:
    """A line for each event, except that the same thing happening to several is said once."""
    lines = []
    for _, alike in groupby(enumerate(events), _likeness):
        group = [event for _, event in alike]
        if saves := [event for event in group if isinstance(event, ev.Saved)]:
            lines += harm.saves(saves).splitlines()
        else:
            lines.append(sentence(group[0], [e.who for e in group if isinstance(e, ev.About)]))
    return lines


def deeds(events: Sequence[ev.Event], undone: bool) -> list[str]:
    """All that a step did, for undo and redo to name. Blows and powers are only headed."""
    if any(isinstance(event, ev.Ended) for event in events):
        ending = "The end of the fight" + (", which is open again." if undone else ".")
        return [ending, *in_full([e for e in events if isinstance(e, ev.Fell | ev.Awarded)])]
    own = list(takewhile(lambda event: not is_set_off(event), events))
    starts = [n for n, event in enumerate(events) if isinstance(event, ev.PhaseBegan)]
    fought = [event for event in events if isinstance(event, ev.BlowStruck | ev.PowerUsed)]
    if fought and starts and (later := events[starts[0] + 1 :]) and fought[-1] in later:
        return [*deeds(events[: starts[0] + 1], undone), *deeds(later, undone)]
    if fought or not own:
        return [headline(events)]
    lines = (line for told in in_full(own) for line in told.splitlines())
    return [line for line in lines if not line.startswith("-#")]


def headline(events: Sequence[ev.Event]) -> str:
    """What an action was, in one line."""
    used = [event for event in events if isinstance(event, ev.PowerUsed)]
    strikes = [event for event in events if isinstance(event, ev.BlowStruck) and not used]
    ended = [event for event in events if isinstance(event, ev.Ended)]
    lines = [attacks.heading(strikes)] if strikes else in_full(ended or used or events)
    if not lines:
        return "something out of sight"
    deeds = (event for event in events if isinstance(event, ev.BlowStruck | ev.PowerUsed))
    others = {deed.who.id: deed.who for deed in deeds if used and deed.who.id != used[0].who.id}
    also = f" · also {names(others.values(), most=4)}" if others else ""
    return lines[0].splitlines()[0] + also


def _likeness(numbered: tuple[int, ev.Event]) -> object:
    place, event = numbered
    if isinstance(event, ev.Entered):
        return event.who.side, event.who.hidden
    if isinstance(event, ev.Removed):
        return ev.Removed
    if isinstance(event, ev.Saved):
        return ev.Saved, event.against_death, event.against
    if isinstance(event, ev.Rose):
        return ev.Rose
    if isinstance(event, ev.Hurt):
        event = replace(event, excess=0)
    if isinstance(event, ev.Hurt | ev.Healed) and event.throw:
        event = replace(event, throw=replace(event.throw, kept=(), dropped=()))
    return replace(event, who=_NOBODY) if isinstance(event, _SAID_TOGETHER) else place
