"""Attacks in words: a line for each target, the working in small print, and each sum in full."""

from collections import Counter
from collections.abc import Sequence

from cogs.shared import text
from rules.blows.blow import Blow
from rules.blows.damage import Damage
from rules.blows.terms import total
from rules.play.events import BlowStruck, Who
from rules.text.wording import counted, listed

USUAL_MODIFIER = 4
_WITHOUT_DAMAGE = {
    "miss": "miss",
    "disarm": "disarms",
    "push": "pushes back",
    "touch": "hit",
    "dodged": "dodged",
    "image": "an image",
    "immune": "no harm",
    "absorbed": "stopped by armor",
}
_FEATS = {
    "disarm": "disarm{s} {target}",
    "push": "push{es} {target} back",
    "image": "strike{s} an image of {target}, which vanishes",
}
_IN_VAIN = {"immune": "it does no harm", "absorbed": "armor stops it", "dodged": "it is dodged"}
_TIMING = {
    "in_turn": "",
    "first_strike": "first strike",
    "out_of_turn": "out of turn",
    "parting": "a parting blow",
}

_NUMBERS = ("three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TIMES = {2: " twice"} | {count: f" {word} times" for count, word in enumerate(_NUMBERS, 3)}
"""In words, since a number would run into that of a target such as Orc 2."""


def heading(strikes: Sequence[BlowStruck]) -> str:
    """Who attacked whom, without the outcome."""
    who = _attackers(strikes)
    whom = text.names({strike.target.id: strike.target for strike in strikes}.values(), most=3)
    return f"{text.names(who, most=3)} attack{'' if who[1:] else 's'} {whom}"


def outcome(strikes: Sequence[BlowStruck]) -> str:
    """Of the blows at one target, of which at least one did not miss."""
    landed = [strike for strike in strikes if strike.blow.result != "miss"]
    who, blows = _attackers(landed), [strike.blow for strike in landed]
    s, es, target = (
        "s" * (len(who) == 1),
        "es" * (len(who) == 1),
        text.escape(landed[0].target.name),
    )
    results, deeds = {blow.result for blow in blows}, []
    if hits := [blow for blow in blows if blow.result in ("hit", "touch")]:
        times = _TIMES.get(len(hits), f", {len(hits)} times,") * (len(hits) > len(who))
        deeds.append(f"hit{s} {target}{times}{_for(hits)}")
    if wounds := [_size([blow]) for blow in blows if blow.result == "wound"]:
        whom = "" if deeds else f" {target}"
        deeds.append(f"deal{s}{whom} {'wounds' if wounds[1:] else 'a wound'} of {listed(wounds)}")
    deeds += [feat.format(s=s, es=es, target=target) for r, feat in _FEATS.items() if r in results]
    vain = [why for result, why in _IN_VAIN.items() if result in results]
    deed = (
        ", and ".join(deeds)
        or f"{'strike' if 'dodged' in results else 'hit'}{s} {target}, but {vain[0]}"
    )
    cry = next(filter(None, map(_cry, blows)), "")
    return f"**{cry}{text.names(who, most=3)} {deed}.**{_timing(strikes)}"


def cut_down(targets: Sequence[Sequence[BlowStruck]]) -> str:
    """Of one attacker's blows at several who fell to them."""
    first = targets[0][0]
    whom = text.names((blows[0].target for blows in targets), most=4)
    sizes = listed(_size([strike.blow for strike in blows]) for blows in targets)
    return f"**{text.escape(first.who.name)} hits {whom} for {sizes}.**{_timing([first])}"


def missed(strikes: Sequence[BlowStruck]) -> str:
    who = _attackers(strikes)
    whom = text.names({strike.target.id: strike.target for strike in strikes}.values(), most=3)
    return f"**{text.names(who, most=3)} miss{'' if who[1:] else 'es'} {whom}.**{_timing(strikes)}"


def working(strikes: Sequence[BlowStruck], brief: bool) -> list[str]:
    """Each formula, and under it every roll that was made by it. If brief, only a count."""
    lines = [_tally(strikes)] if brief else []
    alike: dict[str, list[BlowStruck]] = {}
    for strike in () if brief else strikes:
        alike.setdefault(_formula(strike), []).append(strike)
    named, aimed = len(_attackers(strikes)) > 1, len({s.target.id for s in strikes}) > 1
    for formula, blows in alike.items():
        rolls, pair = [], None
        for strike in blows:
            who, whom = text.escape(strike.who.name), text.escape(strike.target.name)
            label = " ".join([who] * named + [f"on {whom}"] * aimed)
            rolls.append(f"{label * (label != pair)} {_roll(strike.blow)}".strip())
            pair = label
        lines += [formula, " · ".join(rolls)]
    given = (term.value or 0 for term in strikes[0].blow.aim.terms if term.role == "modifier")
    if any(abs(value) > USUAL_MODIFIER for value in given):
        lines.append(f"That modifier is past the usual ±{USUAL_MODIFIER}, and was applied.")
    return [*lines, *map(text.escape, strikes[0].cautions)]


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
    line += f", {_goal(blow)}: **{_result(blow)}**"
    if damage := blow.damage:
        line += f" ({text.dice(damage.throw.dice)}: {_damage_sum(damage)})"
    return f"{line}."


def _attackers(strikes: Sequence[BlowStruck]) -> list[Who]:
    return list({strike.who.id: strike.who for strike in strikes}.values())


def _timing(strikes: Sequence[BlowStruck]) -> str:
    timings = listed(filter(None, dict.fromkeys(_TIMING[strike.timing] for strike in strikes)))
    return timings and f" ({timings})"


def _for(hits: Sequence[Blow]) -> str:
    return f" for {_size(hits)}" if any(blow.damage for blow in hits) else ""


def _size(blows: Sequence[Blow]) -> str:
    """A secret protection leaves the players only what the dice did."""
    dealt = [blow.damage for blow in blows if blow.damage]
    if any(damage.points is None for damage in dealt):
        return f"{sum(damage.force for damage in dealt)} before armor"
    return str(sum(blow.points for blow in blows))


def _formula(strike: BlowStruck) -> str:
    aim, weapon = strike.blow.aim, strike.weapon and f"{text.escape(strike.weapon)}: "
    shared = text.terms(term for term in aim.terms if term.role != "pips")
    return f"{weapon}{aim.die.removeprefix('1')}{shared}, {_goal(strike.blow)}"


def _roll(blow: Blow) -> str:
    pips = text.terms(term for term in blow.aim.terms if term.role == "pips")
    line = f"{text.faces(blow.throw).replace('` `', '+')}{pips} {_result(blow)}"
    if blow.damage and (rolled := _damage_sum(blow.damage)) != text.die(blow.damage.force):
        better = text.dice(blow.damage.throw.dice).partition(" of ")[0]
        line += f" ({f'{better} of ' * better.startswith('the ')}{rolled})"
    return line


def _tally(strikes: Sequence[BlowStruck]) -> str:
    """The kind that hit matters: a wraith's touch is not a wight's."""
    landed = (s for s in strikes if s.blow.result not in ("miss", "image", "dodged"))
    hits = Counter(strike.who.kind or strike.who.name for strike in landed)
    line = f"{counted(len(strikes), 'attack')}, {counted(hits.total(), 'hit')}"
    kinds = listed(f"{count} by {text.escape(kind)}" for kind, count in hits.items())
    return line + f" ({kinds})" * (len(hits) > 1)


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


def _cry(blow: Blow) -> str:
    is_boxcars = blow.aim.die == "2d6" and blow.throw.total == 12
    return ("Boxcars! " if is_boxcars else "Critical! ") * blow.critical


def _result(blow: Blow) -> str:
    if blow.result == "miss" and blow.aim.die == "2d6" and blow.throw.total == 2:
        return "snake eyes"
    if blow.result in _WITHOUT_DAMAGE:
        return _WITHOUT_DAMAGE[blow.result]
    return f"{'a wound of' if blow.result == 'wound' else 'hit for'} {_size([blow])}"


def _damage_sum(damage: Damage) -> str:
    line = text.faces(damage.throw) + text.terms(damage.terms)
    if damage.force != damage.throw.total + total(damage.terms):
        line += ", at least 1"
    protection = damage.protection
    if protection and protection.value:
        line += text.terms([protection])
        if damage.points and damage.points != damage.force + protection.value:
            line += ", at least 1"
    return line
