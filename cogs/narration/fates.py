"""What befell those whom a blow or a power touched. Those who fared alike share a line."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeGuard

from cogs.narration import harm, health
from cogs.narration.sentences import CAUSES
from cogs.shared import text
from cogs.shared.text import escape
from rules.book.powers import conditions
from rules.play import events as ev
from rules.text.wording import listed

Fate = ev.Saved | ev.Hurt | ev.Wounded | ev.Healed | ev.Unaffected | ev.Affected


class Said(NamedTuple):
    line: str
    touched: tuple[int, ...] = ()
    """Those whose health it changed."""


def is_fate(event: ev.Event) -> TypeGuard[Fate]:
    if isinstance(event, ev.Affected):
        return event.stage == "began"
    if isinstance(event, ev.Healed):
        return event.wound is None and not event.kept_down_by
    return isinstance(event, Fate)


def told(events: Iterable[Fate], fallen: set[int], of_power: bool) -> list[Said]:
    """Under a power's heading, damage is only a number, and several lines are not all bold."""
    own: dict[int, list[Fate]] = {}
    for event in events:
        own.setdefault(event.who.id, []).append(event)
    alike: dict[object, list[list[Fate]]] = {}
    for id, fates in own.items():
        alike.setdefault((_deeds(fates, False, of_power), id in fallen), []).append(fates)
    said, bold = [], "" if of_power and len(alike) > 1 else "**"
    for group in alike.values():
        who, first = [fates[0].who for fates in group], group[0]
        harmed = any(isinstance(event, ev.Hurt | ev.Wounded | ev.Healed) for event in first)
        line = f"{bold}{text.names(who, most=6)} {_deeds(first, len(who) > 1, of_power)}.{bold}"
        spared = all(map(_spares, first))
        touched = (each.id for each in who if harmed or (each.id in fallen and not spared))
        said.append(Said(line, tuple(touched)))
    return said


def _spares(event: Fate) -> bool:
    return isinstance(event, ev.Unaffected) or (isinstance(event, ev.Saved) and event.passed)


def _deeds(fates: Sequence[Fate], many: bool, tersely: bool) -> str:
    return listed((_deed(event, many, tersely) for event in fates), most=6)


def _deed(event: Fate, many: bool, tersely: bool) -> str:
    s, is_ = ("", "are") if many else ("s", "is")
    match event:
        case ev.Saved():
            against = "death" if event.against_death else escape(event.against)
            verb = f"save{s}" if event.passed else f"fail{s} to save"
            return verb + (against and f" against {against}")
        case ev.Hurt():
            how = {"": "", "doubles": ", doubled"}.get(event.resisted, ", partly resisted")
            what = "" if tersely else f" damage{_note(event.note)}"
            return f"take{s} {event.points}{what}{how}"
        case ev.Wounded():
            return f"take{s} a wound of {event.severity}{_note(event.note)}"
        case ev.Healed():
            return f"{is_} healed {f'for {event.throw.total}' if event.throw else 'in full'}"
        case ev.Unaffected():
            return f"{is_} not affected by {escape(event.power)}"
        case ev.Affected():
            name, known = event.effect.name, conditions.named(event.effect.name)
            plain = name.endswith(("ed", "ing")) or (known and known.name == name)
            side = f", on the side of {text.side(event.who.side)}" * bool(event.effect.home)
            return f"{is_} {'' if plain else 'under '}{escape(name)}{side}"


def _note(note: str) -> str:
    return note and f" ({escape(note)})"


def working(events: Sequence[ev.Event], brief: bool) -> list[str]:
    """The dice and the rules behind those lines, each said once."""
    # A secret power's line is not shown, but what kind of harm it does can be seen.
    is_secret = isinstance(events[0], ev.PowerUsed) and events[0].line is None
    hurts = (event for event in events if is_secret and isinstance(event, ev.Hurt))
    lines = [f"{escape(event.note)} damage" for event in hurts if event.note]
    for event in events:
        if isinstance(event, ev.Hurt | ev.Healed) and event.throw and event.throw.kept:
            what = "Damage" if isinstance(event, ev.Hurt) else "Healing"
            lines.append(f"{what}: {event.throw.total}{text.amount(event.throw)}")
        elif isinstance(event, ev.Affected) and event.stage == "began":
            effect = event.effect
            if not (effect.parts or effect.hp or effect.helpless or effect.source):
                lines.append("Only a label: it changes no roll, so the GM rules what it does.")
            lines += [health.effect(effect)] * (health.effect(effect) != escape(effect.name))
        elif isinstance(event, ev.Fell) and event.cause != "hp" and CAUSES[event.cause]:
            lines.append(f"{escape(event.who.name)}: {CAUSES[event.cause]}")
    saves = [event for event in events if isinstance(event, ev.Saved)]
    return [*dict.fromkeys(lines), *([] if brief else harm.save_rolls(saves))]
