"""The rare states that generated play is steered toward, and has to reach."""

from collections import Counter
from itertools import chain

from rules.combatants import injury


def everyone(fight):
    return list(fight.combatants.values())


def hidden(fight):
    return [who for who in everyone(fight) if who.hidden]


def fallen(fight):
    return [who for who in everyone(fight) if not injury.stands(who, fight.rules)]


def regenerates(who):
    return any(effect.hp > 0 for effect in who.effects)


def hidden_effect(fight):
    """One that has yet to tick in this round, and so will set off events out of sight."""
    due = (e for who in hidden(fight) if not who.turn.ticked for e in who.effects)
    return any(effect.hp and effect.since < (fight.round or 1, 0) for effect in due)


def nobody_awaited(fight):
    return fight.round and not any(fight.is_awaited(w, frozenset()) for w in everyone(fight))


def two_to_a_player(fight):
    owners = Counter(who.owner for who in everyone(fight) if who.owner)
    return any(count > 1 for count in owners.values())


STATES = {
    "party": lambda fight: any(who.owner for who in fight.standing()),
    "foes": lambda fight: any(who.side == "monsters" for who in fight.standing()),
    "rounds": lambda fight: fight.round,
    "hidden": hidden,
    "hidden effect": hidden_effect,
    "effect": lambda fight: any(who.effects for who in fight.visible()),
    "regeneration": lambda fight: any(regenerates(w) and w.hp < w.max_hp for w in everyone(fight)),
    "third side": lambda fight: len({who.side for who in everyone(fight)}) > 2,
    "fallen monster": lambda fight: any(not who.owner for who in fallen(fight)),
    "fallen character": lambda fight: any(who.owner for who in fallen(fight)),
    "two to a player": two_to_a_player,
    "last phase": lambda fight: fight.round and fight.phase == len(fight.order) - 1,
    "tied": lambda fight: fight.current.tied,
    "falling": lambda fight: fight.falling,
    "decided": lambda fight: fight.round and fight.decided(),
    "nobody awaited": nobody_awaited,
}
BASICS = ["party", "foes", "rounds"]
FLEETING = {"tied", "falling", "decided", "nobody awaited"}
"""The next move would end these, so play stops to try several moves, and takes each back."""

ENDINGS = [
    ["tied", "falling"],
    ["decided", "nobody awaited"],
    ["last phase", "decided", "nobody awaited"],
    ["last phase", "nobody awaited", "decided"],
]


LASTING = [name for name in STATES if name not in {"last phase", *BASICS, *FLEETING}]
CROSSINGS = {frozenset({*ending, "party", name}) for ending in ENDINGS[1:] for name in LASTING}
"""Faults lie between features, so each of these has to be met and tried in."""


def aims(rng):
    """The states to lead one fight through, in order: most of the lasting, then some endings."""
    chosen = [name for name in LASTING if rng.random() < 0.7]
    endings = [[*BASICS, *ending] for ending in rng.choices(ENDINGS, k=3)]
    return ["party", "foes", *chosen, *chain(*endings)]


def states_of(fight):
    return frozenset(name for name, holds in STATES.items() if fight and holds(fight))
