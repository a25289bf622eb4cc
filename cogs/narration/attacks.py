"""Attacks in words: a short telling for the channel, and every term of each sum for Details."""

from collections import Counter
from collections.abc import Mapping, Sequence

from cogs.shared import text
from rules.blows.blow import Blow
from rules.blows.damage import Damage
from rules.blows.terms import total
from rules.play.events import BlowStruck, Who
from rules.text.wording import counted, listed

USUAL_MODIFIER = 4
_WITHOUT_DAMAGE = {
    "disarm": "Disarmed",
    "push": "Pushed back",
    "touch": "Hit",
    "dodged": "**Dodged**",
    "image": "**An image** is struck, and vanishes",
    "immune": "Hit, but **it does no harm**",
}
_TIMING = {
    "in_turn": "",
    "first_strike": "first strike",
    "out_of_turn": "out of turn",
    "parting": "a parting blow",
}

Carried = Sequence[tuple[BlowStruck, str]]
"""Lines about riders, each with the hit that it follows."""


def by_target(
    strikes: Sequence[BlowStruck],
    after: Mapping[int, list[str]],
    brief: bool,
    carried: Carried = (),
) -> list[str]:
    """Target by target, each followed by the lines in `after`. If brief, without each roll."""
    attackers = list({strike.who.id: strike.who for strike in strikes}.values())
    on_target: dict[int, list[BlowStruck]] = {}
    for strike in strikes:
        on_target.setdefault(strike.target.id, []).append(strike)
    one_weapon = len({strike.weapon for strike in strikes}) == 1
    lines = [_heading(strikes, attackers, len(on_target) == 1, one_weapon)]
    lines += said(strikes[0].say)
    several_kinds = len({who.kind or who.name for who in attackers}) > 1
    shown = None
    for id, blows in on_target.items():
        if len(on_target) > 1:
            lines += [""] if len(attackers) > 1 and len(lines) > 1 else []
            lines.append(f"On **{text.escape(blows[0].target.name)}**")
        for formula, alike in ({} if brief else _by_formula(blows, one_weapon)).items():
            lines += [] if formula == shown else [formula]
            lines += _rolls(alike, len(attackers) > 1, carried)
            shown = formula
        lines += [_tally(blows, several_kinds)] if brief else []
        lines += after.get(id, [])
    if any(
        t.role == "modifier" and abs(t.value or 0) > USUAL_MODIFIER
        for t in strikes[0].blow.aim.terms
    ):
        lines.append(f"-# That modifier is past the usual ±{USUAL_MODIFIER}, and was applied.")
    return lines + cautions(strikes[0].cautions)


def said(line: str) -> list[str]:
    return [f"> {text.escape(line)}"] if line else []


def cautions(notes: Sequence[str]) -> list[str]:
    return [f"-# {text.escape(note)}" for note in notes]


def in_full(strike: BlowStruck) -> str:
    blow = strike.blow
    about = ", ".join(filter(None, [text.escape(strike.weapon), _TIMING[strike.timing]]))
    line = f"**{text.escape(strike.who.name)} → {text.escape(strike.target.name)}**"
    line += f" ({about}): " if about else ": "
    line += f"{blow.aim.die} {text.faces(blow.throw)}{text.terms(blow.aim.terms)}{_sum(blow)}"
    line += f", {_goal(blow)}. {_result(blow)}"
    if damage := blow.damage:
        line += f": {text.escape(damage.throw.dice)} {_damage_sum(damage, labels=True)}"
    return f"{line}."


def _heading(
    strikes: Sequence[BlowStruck], who: list[Who], one_target: bool, one_weapon: bool
) -> str:
    first = strikes[0]
    target = f" {text.escape(first.target.name)}" if one_target else ""
    title = f"**{text.names(who, most=3)} {'attacks' if len(who) == 1 else 'attack'}{target}**"
    timings = dict.fromkeys(_TIMING[strike.timing] for strike in strikes)
    weapon = text.escape(first.weapon) if one_weapon else ""
    return " · ".join(filter(None, [title, weapon, *timings]))


def _by_formula(strikes: list[BlowStruck], one_weapon: bool) -> dict[str, list[BlowStruck]]:
    alike: dict[str, list[BlowStruck]] = {}
    for strike in strikes:
        aim = strike.blow.aim
        weapon = f"{text.escape(strike.weapon)}: " if strike.weapon and not one_weapon else ""
        shared = text.terms(term for term in aim.terms if term.role != "pips")
        die = aim.die.removeprefix("1")
        alike.setdefault(f"-# {weapon}{die}{shared}, {_goal(strike.blow)}", []).append(strike)
    return alike


def _rolls(strikes: list[BlowStruck], named: bool, carried: Carried) -> list[str]:
    """A line for each attack, except that a group's misses share one."""
    lines, misses = [], []
    for strike in strikes:
        blow = strike.blow
        pips = text.terms(term for term in blow.aim.terms if term.role == "pips")
        if named and blow.result == "miss":
            misses.append(text.faces(blow.throw).replace("` `", "\N{NO-BREAK SPACE}") + pips)
            continue
        line = f"{text.escape(strike.who.name)}: " if named else ""
        lines.append(f"{line}{text.faces(blow.throw)}{pips} {_outcome(blow)}")
        lines += [rider for hit, rider in carried if hit is strike]
    return [*lines, f"Missed: {', '.join(misses)}"] if misses else lines


def _outcome(blow: Blow) -> str:
    if not blow.damage:
        return _result(blow)
    rolled, size = _damage_sum(blow.damage, labels=False), f"**{blow.damage.force}**"
    if rolled == text.die(blow.damage.force) and size in _result(blow):
        return _result(blow).replace(size, rolled)
    return f"{_result(blow)} ({rolled})"


def _tally(strikes: list[BlowStruck], by_kind: bool) -> str:
    """The kind that hit matters: a wraith's touch is not a wight's."""
    hits = Counter(
        s.who.kind or s.who.name
        for s in strikes
        if s.blow.result not in ("miss", "image", "dodged")
    )
    criticals = sum(strike.blow.critical for strike in strikes)
    line = f"{counted(len(strikes), 'attack')}, {counted(hits.total(), 'hit')}"
    if by_kind and hits:
        line += f" ({listed(f'{count} by {text.escape(kind)}' for kind, count in hits.items())})"
    if harmless := sum(strike.blow.result == "immune" for strike in strikes):
        line += f", {harmless} without harm"
    if images := sum(strike.blow.result == "image" for strike in strikes):
        line += f", {counted(images, 'image')} struck"
    return line + (f", {criticals} critical" if criticals else "")


def _sum(blow: Blow) -> str:
    if any(term.value is None for term in blow.aim.terms):
        return ""
    return f" = {text.number(blow.throw.total + total(blow.aim.terms))}"


def _goal(blow: Blow) -> str:
    goal = blow.aim.goal
    if goal.role == "sure":
        return "where any roll hits"
    if goal.value is None:
        return f"to reach its {goal.label}"
    if goal.role == "armor":
        return f"to reach {goal.label}"
    return (
        f"over {goal.value - 1}" if goal.role == "over" else f"to reach {goal.label} {goal.value}"
    )


def _result(blow: Blow) -> str:
    natural, on_2d6 = blow.throw.total, blow.aim.die == "2d6"
    if blow.result == "miss":
        return "Snake eyes. Miss" if on_2d6 and natural == 2 else "Miss"
    cry = "**Boxcars!** " if on_2d6 and natural == 12 else "**Critical!** " if blow.critical else ""
    if not blow.damage:
        return cry * blow.critical + _WITHOUT_DAMAGE[blow.result]
    if blow.result == "absorbed":
        return f"{cry}Stopped by armor"
    points = blow.damage.points
    size = f"**{blow.damage.force}** before armor" if points is None else f"**{points}**"
    return cry + (f"Wound {size}" if blow.result == "wound" else f"Hit for {size}")


def _damage_sum(damage: Damage, labels: bool) -> str:
    line = text.faces(damage.throw) + text.terms(damage.terms, labels)
    if damage.force != damage.throw.total + total(damage.terms):
        line += ", at least 1"
    protection = damage.protection
    if protection and protection.value:
        line += text.terms([protection])
        if damage.points and damage.points != damage.force + protection.value:
            line += ", at least 1"
    return line
