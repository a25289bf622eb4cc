"""Damage, healing and saves that come from no attack roll, in words."""

from collections.abc import Sequence

from cogs.shared import text
from cogs.shared.text import escape
from rules.blows.terms import total
from rules.play import events as ev
from rules.text.wording import counted

SAVES_IN_FULL = 3
"""More saves than this share a line for those who pass and one for those who fail."""
OWN_NUMBERS = "Each kind of monster needs its own number, which the GM's screen shows."


def healed(event: ev.Healed, name: str, is_: str) -> str:
    throw = event.throw
    points = f"**{throw.total}**{text.amount(throw)}" if throw else "in full"
    if event.wound is not None:
        gone = ", and is gone" if event.wound_gone else ""
        line = f"{name}: wound {event.wound} is healed {'by ' if throw else ''}{points}{gone}."
    else:
        line = f"{name} {is_} " + (f"given {points} of healing." if throw else "healed in full.")
    if event.kept_down_by:
        line += f"\n-# Still down from wounds: heal wound {event.kept_down_by}."
    return line


def ticked(event: ev.Affected, name: str, s: str) -> str:
    effect = event.effect
    hp, wounds = event.regained or (effect.hp, 0)
    parts = [f"{'regain' if hp > 0 else 'lose'}{s} {abs(hp)} hp"] if hp else []
    parts += [f"heal{s} {counted(wounds, 'point')} of wounds"] if wounds else []
    roll = text.amount(event.throw) if event.throw else ""
    return f"{name} {' and '.join(parts)}{roll}: {escape(effect.name)}."


def saves(events: Sequence[ev.Saved]) -> str:
    against = "death" if events[0].against_death else escape(events[0].against)
    death = against and f" against {against}"
    if len(events) <= SAVES_IN_FULL:
        results = {True: "**saves**", False: "**fails to save**"}
        lines = [f"{escape(e.who.name)} {results[e.passed]}{death} ({_roll(e)})." for e in events]
    else:
        lines = [
            f"**{title}{death}:** {', '.join(rolls)}."
            for passed, title in ((True, "Saved"), (False, "Failed to save"))
            if (
                rolls := [
                    f"{escape(e.who.name)} ({_roll(e)})" for e in events if e.passed == passed
                ]
            )
        ]
    return "\n".join([*lines, *[f"-# {OWN_NUMBERS}"] * _looks_wrong(events)])


def save_rolls(events: Sequence[ev.Saved]) -> list[str]:
    """The working: a line for each number that was needed."""
    alike: dict[int | None, list[str]] = {}
    for event in events:
        alike.setdefault(event.needs, []).append(f"{escape(event.who.name)} {_sum(event)}")
    lines = [
        f"{'Saves' if needs is None else f'Saves on {needs}'}: {', '.join(rolls)}"
        for needs, rolls in alike.items()
    ]
    return lines + [OWN_NUMBERS] * _looks_wrong(events)


def _looks_wrong(events: Sequence[ev.Saved]) -> bool:
    """One failed with a roll as high as another's that saved, and the numbers are secret."""
    if all(event.needs is not None for event in events):
        return False
    sums = [(event.passed, event.throw.total + total(event.terms)) for event in events]
    return any(a and not b and failed >= saved for a, saved in sums for b, failed in sums)


def _roll(event: ev.Saved) -> str:
    return _sum(event) + ("" if event.needs is None else f", needs {event.needs}")


def _sum(event: ev.Saved) -> str:
    roll = text.faces(event.throw) + text.terms(event.terms)
    return roll + f" = {text.number(event.throw.total + total(event.terms))}" * bool(event.terms)
