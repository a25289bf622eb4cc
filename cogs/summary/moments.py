"""The few things in a fight that are worth retelling."""

import math

from cogs.shared import text
from cogs.shared.text import escape
from cogs.summary import roster
from rules.analysis.summary import Summary
from rules.text.wording import counted
from rules.views.view import Scene

LEAST_LUCK = 2
"""Hits above or below those expected. Many attacks must stray further."""


def lines(scene: Scene, facts: Summary) -> list[str]:
    turned = facts.turning_point and f"**The tide turned** in round {facts.turning_point}."
    luck = [line for side in [*scene.sides, *scene.routed] if (line := _luck(facts, side))]
    told = [_biggest_hit(facts), _close_call(scene, facts), turned or "", *luck[:1]]
    return list(filter(None, told))


def _biggest_hit(facts: Summary) -> str:
    if not facts.hits or not (facts.hits[1:] or facts.hits[0].targets[1:]):
        return ""
    hit = facts.hits[0]
    by = escape(hit.by.name) + (f"'s {escape(hit.power)}" if hit.power else "")
    whom = f"{len(hit.targets)} foes" if hit.targets[2:] else text.names(hit.targets)
    return f"**Biggest blow:** {by}, {hit.points:,} to {whom}"


def _close_call(scene: Scene, facts: Summary) -> str:
    if not (call := facts.close_call):
        return ""
    how = {
        "rose": "fell, and got up",
        "saved": "saved against death",
        "low": f"down to {call.hp} hp",
    }[call.how]
    return f"**Closest call:** {escape(scene.combatants[call.who.id].name)} {how}"


def _luck(facts: Summary, side: str) -> str:
    tallies = [tally for tally in facts.tallies.values() if tally.who.side == side]
    if any(tally.expected_hits is None for tally in tallies):
        return ""
    hits, attacks = sum(t.hits for t in tallies), sum(t.attacks for t in tallies)
    expected = sum(tally.expected_hits or 0 for tally in tallies)
    # Hits in n attacks have a standard deviation of at most half the root of n.
    if abs(hits - expected) < max(LEAST_LUCK, 0.75 * math.sqrt(attacks)):
        return ""
    landed = f"landed {counted(hits, 'hit')}" if hits else "never hit"
    mood = "Hot" if hits > expected else "Cold"
    odds = f"The odds gave {expected:.1f} in {counted(attacks, 'attack')}."
    return f"**{mood} dice:** {roster.side(side)} {landed}\n-# {odds}"
