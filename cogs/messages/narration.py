"""Events in words."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from cogs.messages import attacks, harm, health, powers, text
from cogs.messages.text import escape
from rules.play import events as ev
from rules.text.wording import counted, listed
from rules.views.view import Scene

CAUSES = {
    "hp": "out of hit points",
    "wound_count": "more wounds than Hit Dice",
    "wound_depth": "a wound deeper than Hit Dice",
    "wound_sum": "wounds that add up to more than Hit Dice",
    "death_save": "a failed save against death",
    "declared": "",
}
_NOBODY = ev.Who(0, "", "", "", secret=False, hidden=False)
_SAID_TOGETHER = (
    ev.Hurt,
    ev.Healed,
    ev.Revealed,
    ev.Rearmed,
    ev.Finished,
    ev.Affected,
    ev.Fell,
    ev.Unaffected,
    ev.Turned,
    ev.Arrived,
    ev.Rested,
)
_CHANGING_HEALTH = (ev.Hurt, ev.Wounded, ev.Healed, ev.Rested)
_FOLLOWING_A_HIT = (ev.Saved, ev.Fell, ev.Hurt, ev.Affected, ev.Drained, ev.Unaffected)


def narrate(events: Sequence[ev.Event], scene: Scene, brief: bool = False) -> list[str]:
    """For the channel: the action, how it leaves those it touched, then what it set off."""
    end = next((i for i, e in enumerate(events) if _is_set_off(e)), len(events))
    action, rest = events[:end], events[end:]
    fallen = {event.who.id for event in action if isinstance(event, ev.Fell)}
    strikes = [event for event in action if isinstance(event, ev.BlowStruck)]
    touched = [s.target.id for s in strikes if s.blow.result in ("hit", "wound")]
    touched += [e.who.id for e in action if isinstance(e, _CHANGING_HEALTH)]
    states = {
        id: health.sentence(scene.combatants[id])
        for id in touched
        if id in scene.combatants and id not in fallen
    }
    tied = health.striking_back(who for who in scene.everyone if who.id in fallen)
    if not strikes:
        turned = {event.who for event in action if isinstance(event, ev.Turned)}
        action = [e for e in action if not (isinstance(e, ev.Fell) and e.who in turned)]
        return [*in_full(action), *_standing(list(states), scene), *tied, *in_full(rest)]
    after: dict[int, list[str]] = {}
    carried: list[tuple[ev.BlowStruck, str]] = []
    strike = strikes[0]
    for event in action:
        if isinstance(event, ev.BlowStruck):
            strike = event
        elif isinstance(event, _FOLLOWING_A_HIT):
            line = _line(event, [event.who])
            if brief or isinstance(event, ev.Fell) or getattr(event, "against_death", False):
                after.setdefault(event.who.id, []).append(line)
            else:
                carried.append((strike, line))
    for id, state in states.items():
        after.setdefault(id, []).append(state)
    before = [
        event for event in action if isinstance(event, ev.Revealed | ev.Closed | ev.PowerUsed)
    ]
    blows = attacks.by_target(strikes, after, brief, carried)
    headed = any(isinstance(event, ev.PowerUsed) for event in before)
    return [*in_full(before), *(blows[1:] if headed else blows), *tied, *in_full(rest)]


def _is_set_off(event: ev.Event) -> bool:
    if isinstance(event, ev.Affected):
        return event.stage != "began"
    return isinstance(event, ev.RoundBegan | ev.PhaseBegan | ev.MoraleDue | ev.Decided)


def _standing(ids: list[int], scene: Scene) -> list[str]:
    """One sentence for one combatant, and one line for several."""
    everyone = [scene.combatants[id] for id in ids]
    if len(everyone) < 2:
        return [health.sentence(who) for who in everyone]
    states = [f"{escape(who.name)} {', '.join(health.notes(who))}" for who in everyone]
    return [f"Now: {' · '.join(states[:8])}{' · …' * (len(states) > 8)}"]


def in_full(events: Sequence[ev.Event]) -> list[str]:
    """A line for each event, except that the same thing happening to several is said once."""
    lines = []
    for _, alike in groupby(enumerate(events), _likeness):
        group = [event for _, event in alike]
        if saves := [event for event in group if isinstance(event, ev.Saved)]:
            lines += harm.saves(saves).splitlines()
        else:
            lines.append(_line(group[0], [e.who for e in group if isinstance(e, ev.About)]))
    return lines


def headline(events: Sequence[ev.Event]) -> str:
    """What an action was, in one line."""
    used = [event for event in events if isinstance(event, ev.PowerUsed)]
    strikes = [event for event in events if isinstance(event, ev.BlowStruck) and not used]
    ended = [event for event in events if isinstance(event, ev.Ended)]
    lines = (
        attacks.by_target(strikes, {}, brief=True) if strikes else in_full(ended or used or events)
    )
    return lines[0].splitlines()[0] if lines else "something out of sight"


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
    if isinstance(event, ev.Hurt | ev.Healed) and event.throw:
        event = replace(event, throw=replace(event.throw, kept=(), dropped=()))
    return replace(event, who=_NOBODY) if isinstance(event, _SAID_TOGETHER) else place


def _line(event: ev.Event, subjects: list[ev.Who]) -> str:
    who = text.names(subjects)
    many = len(subjects) > 1
    s, is_, has = ("", "are", "have") if many else ("s", "is", "has")
    match event:
        case ev.Joined():
            rolled = f" · hit dice{text.amount(event.hit_dice)}" if event.hit_dice else ""
            verb = "joins, a new character" if event.new else "is back"
            return f"**{who} {verb}.**\n-# {escape(event.sheet)}{rolled}{sheet_notes(event)}"
        case ev.Revised():
            line = f"**{who} is changed.** {escape(event.sheet)}"
            if event.max_hp != event.old_max_hp and not event.changes:
                line += f" · max hp {event.old_max_hp} → {event.max_hp}"
            rolled = f" · hit dice{text.amount(event.hit_dice)}" if event.hit_dice else ""
            return line + rolled + sheet_notes(event)
        case ev.Entered():
            unseen = ", hidden" if event.who.hidden else ""
            side = "" if event.who.side == "monsters" else f" for {text.side(event.who.side)}"
            return f"**{who} enter{s} the fight{side}{unseen}.**"
        case ev.Arrived():
            return f"{who} walk{s} in."
        case ev.Rested():
            healed = f", healing **{event.points}**" if event.points else ""
            back = " Powers are back." if event.powers else ""
            return f"{who} rest{s} for {counted(event.days, 'day')}{healed}.{back}"
        case ev.Awarded():
            return f"{who} gains **{event.experience:,}** XP, and has {event.total:,}."
        case ev.Removed():
            return f"{who} {is_} gone from the board."
        case ev.Revealed():
            return f"**{who} appear{s}!**"
        case ev.BlowStruck():
            return attacks.in_full(event)
        case ev.PowerUsed():
            return powers.used(event)
        case ev.Unaffected():
            return f"{who} {is_} immune to {escape(event.power)}."
        case ev.Turned():
            return powers.turned(event, who, is_)
        case ev.Drained():
            return powers.drained(event)
        case ev.Reminded():
            return powers.reminded(event)
        case ev.Closed():
            step = "steps inside the reach of" if event.inside else "steps back from"
            return f"{who} {step} {escape(event.target.name)}."
        case ev.FoughtFantasy():
            return _fantasy(event)
        case ev.Rearmed():
            return f"{who} spend{s} the round rearming."
        case ev.Finished():
            return f"{who} {is_} done."
        case ev.Hurt():
            share = "" if event.points == event.throw.total else f" of {event.throw.total}"
            amount = f"**{event.points}**{share} damage{text.amount(event.throw)}"
            return f"{who} take{s} {amount}{_note(event.note)}"
        case ev.Wounded():
            return f"{who} takes a **wound of severity {event.severity}**{_note(event.note)}"
        case ev.Healed():
            return harm.healed(event, who, is_)
        case ev.Saved():
            return harm.saves([event])
        case ev.Fell():
            verb = has if event.status in ("fled", "surrendered") else is_
            cause = CAUSES[event.cause]
            return f"**{who} {verb} {event.status}**" + (f": {cause}." if cause else ".")
        case ev.Rose():
            return f"**{who} {is_} standing again.**"
        case ev.Corrected():
            return _corrected(event)
        case ev.Affected() if event.stage == "ticked":
            return harm.ticked(event, who, s)
        case ev.Affected() if event.stage == "began":
            effect = event.effect
            idle = not (effect.attack or effect.defense or effect.hp or effect.helpless)
            note = "\n-# Only a label: it was given no attack, defense, hp or helpless." * idle
            return f"{who}: **{health.effect(effect)}**.{note}"
        case ev.Affected():
            return f"{who}: {escape(event.effect.name)} ends."
        case ev.MoraleChecked():
            against = "" if event.score is None else f" against {event.score}"
            result = "It holds." if event.held else "**It breaks!**"
            return (
                f"Morale of {text.names(event.group)}: {text.faces(event.throw)}{against}. {result}"
            )
        case ev.MoraleDue():
            why = "half are down" if event.half_down else "first loss"
            return f"-# {text.side(event.side)}: {why}, so the GM may check morale."
        case ev.SurpriseChecked():
            roll = f" ({text.faces(event.throw)}, on 1–2)" if event.throw else ""
            result = "**surprised**, losing round 1" if event.surprised else "not surprised"
            return f"{text.side(event.side)}: {result}{roll}."
        case ev.RoundBegan():
            return _round(event)
        case ev.PhaseBegan():
            up = listed(map(text.side, event.names), most=4) or "the GM"
            return f"**Up now: {up}**" + (", at once" if event.tied else "")
        case ev.RulesChanged():
            changes = (
                f"\n{escape(switch)}: {old} → **{new}**" for switch, old, new in event.changes
            )
            return f"**The rules change** ({event.name}).{''.join(changes)}"
        case ev.Decided():
            return "**The fight is decided.**"
        case ev.Ended():
            return "**The encounter ends.**"


def sheet_notes(event: ev.Joined | ev.Revised) -> str:
    changes = [f"{c.entry} {escape(c.old)} → {escape(c.new)}" for c in event.changes]
    lines = [f"**Changed:** {' · '.join(changes)}"] if changes else []
    if isinstance(event, ev.Joined):
        lines += [f"{name} **{throw.total}**{text.amount(throw)}" for name, throw in event.scores]
    return "".join(f"\n{line}" for line in [*lines, *attacks.cautions(event.cautions)])


def _note(note: str) -> str:
    return f": {escape(note)}" if note else "."


def _fantasy(event: ev.FoughtFantasy) -> str:
    result = {
        "vanquished": "Over it!",
        "driven_back": "Equal: driven back.",
        "nothing": "Under: no harm.",
    }
    return (
        f"**{escape(event.who.name)} meets {escape(event.target.name)} in fantasy combat:** "
        f"{text.faces(event.throw)} against {event.needs}. {result[event.result]}"
    )


def _corrected(event: ev.Corrected) -> str:
    line = f"Corrected {escape(event.who.name)}'s {escape(event.field)}"
    if event.old is None or event.new is None:
        return f"{line}."
    old, new = (v if event.field == "owner" else escape(v) for v in (event.old, event.new))
    return f"{line}: {old} → **{new}**."


def _round(event: ev.RoundBegan) -> str:
    places = []
    for place in event.places:
        if event.by_weapon:
            why = "".join(f"{term.label} {term.value}, " for term in place.terms)
            places.append(f"{text.side(place.name)} ({why}{text.faces(place.throw)})")
        else:
            places.append(
                f"{text.side(place.name)} {text.faces(place.throw)}{text.terms(place.terms)}"
            )
    if len(places) > 8:
        places[8:] = [f"{len(places) - 8} more"]
    order = f"\n-# Initiative: {', '.join(places)}" if places else ""
    return f"**Round {event.round}**{order}"
