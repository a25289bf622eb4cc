"""Powers in words: their use, and what only they do."""

from collections.abc import Sequence

from cogs.narration import attacks
from cogs.shared import text
from cogs.shared.text import escape
from rules.blows.terms import total
from rules.play import events as ev
from rules.text.wording import capitalized, counted


def used(event: ev.PowerUsed) -> str:
    return "\n".join([*heading(event), *(f"-# {line}" for line in working(event))])


def heading(
    event: ev.PowerUsed, with_targets: bool = True, felled: Sequence[ev.Who] = ()
) -> list[str]:
    others = with_targets and any(target.id != event.who.id for target in event.targets)
    on = f" on {text.names(event.targets, most=3)}" if others else ""
    on += f", and fells {len(felled) if felled[1:] else text.names(felled)}" * bool(felled)
    late = " (out of turn)" * (event.timing == "out_of_turn")
    verb = "casts" if event.slot else "uses"
    line = f"**{escape(event.who.name)} {verb} {escape(event.power)}{on}.**{late}"
    return [line + " It takes nobody." * (not event.took_any), *attacks.said(event.say)]


def working(event: ev.PowerUsed) -> list[str]:
    notes = [escape(event.line or ""), "not on the sheet" if event.on_sheet is False else ""]
    notes += ["the GM says what it does"] * (event.line == "")
    notes += [f"a slot of level {event.slot}"] * bool(event.slot)
    notes.append("" if event.uses_left is None else f"{event.uses_left} left")
    notes += ["no slot for it: cast on the GM's word"] * event.overruled
    notes += ["no spell book yet, so any spell is taken: Cast asks for one"] * event.bookless
    return [*filter(None, [" · ".join(filter(None, notes)), *map(_roll, event.rolls)])]


def _roll(roll: ev.PowerRoll) -> str:
    what, throw = capitalized(roll.what), roll.throw
    if not roll.terms and roll.result == throw.total:
        return f"{what}: {roll.result}{text.amount(throw)}"
    summed = f"{text.number(throw.total)}{text.amount(throw)}{text.terms(roll.terms)}"
    sign = " =" if roll.result == throw.total + total(roll.terms) else ", at least"
    return f"{what}: {summed}{sign} {roll.result}"


def turned(event: ev.Turned, names: str, is_: str) -> str:
    line = f"**{names} {is_} {'destroyed' if event.destroyed else 'turned to flight'}**"
    if event.failed:
        line = f"{names} {is_} not turned"
    if event.needs is None:
        return f"{line}: the roll is too low." if event.failed else f"{line}."
    return f"{line} ({f'needs {event.needs}' if event.needs else 'no roll needed'})."


def drained(event: ev.Drained) -> str:
    line = f"**{escape(event.who.name)} is drained of {counted(event.levels, 'level')}**"
    if not event.level:
        return f"{line}."
    if event.hit_dice:
        lost = f"{event.hit_dice.total} hp{text.amount(event.hit_dice)}"
        return f"{line}: loses {lost} for good, and is at −{event.negative} to hit and to save."
    return f"{line}: now level {event.level}, with at most {event.max_hp} hp."


def reminded(event: ev.Reminded) -> str:
    return f"**Yours to apply.** {escape(event.about)}: {escape(event.text)}"
