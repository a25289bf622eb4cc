"""Who can reach whom in a fight that has a width or a distance. In any other, everyone can.

The ground is a line. The party begins at 0 feet, and everyone else at the fight's distance.
"""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from rules.book.equipment import Weapon
from rules.book.games import GAMES
from rules.book.monster import Monster
from rules.combatants import stats
from rules.combatants.combatant import Combatant, are_foes, foes_among
from rules.effects.effect import Effect
from rules.play.encounter import Encounter

IN_MELEE = 5
"""The feet within which two are at blows."""
HOLDS_FROM = 2
"""The Hit Dice from which a grip keeps its victim from moving off."""
_LONG = re.compile(r"(?i)spear|lance|trident")


def reachable(
    encounter: Encounter, who: Combatant, weapon: Weapon, targets: Iterable[Combatant]
) -> list[Combatant]:
    """Those of the targets that it can attack with that weapon from where it stands."""
    if not encounter.has_ground or (weapon.spell and weapon.missile):
        return list(targets)
    place, game = positions(encounter), GAMES[encounter.rules.game]
    apart = [(target, _gap(place[who.id], place[target.id])) for target in targets]
    if weapon.missile:
        return [target for target, feet in apart if game.at_range(weapon, feet) is not None]
    rank = ranks(encounter)
    gets_through = rank.get(who.id, 1) <= (2 if _is_long(weapon) else 1)
    return [
        target
        for target, feet in apart
        if not feet and (target.side == who.side or (gets_through and rank.get(target.id, 1) == 1))
    ]


def why_not(encounter: Encounter, who: Combatant, weapon: Weapon, target: Combatant) -> str:
    """The reason for which a target is not `reachable`."""
    if feet := feet_between(encounter, who, target):
        return f"{target.name} is {feet} feet from {who.name}, and out of reach."
    rank = ranks(encounter).get(who.id, 1)
    if rank > (2 if _is_long(weapon) else 1):
        return (
            f"{who.name} is in rank {rank}. Only the front strikes in melee, "
            "and spears and pole arms from rank 2."
        )
    return f"{target.name} is behind the front rank, where only missiles and spells reach."


def armed_for(encounter: Encounter, who: Combatant, targets: list[Combatant]) -> Combatant | None:
    """With the weapon in hand that reaches some of the targets, by choice one for melee."""
    second = who.sheet.other_weapon if type(who.sheet) is Monster else who.sheet.missile
    hands = [who, replace(who, shooting=not who.shooting)] if second else [who]
    hands.sort(key=lambda each: stats.weapon(each).missile)
    return next((w for w in hands if reachable(encounter, w, stats.weapon(w), targets)), None)


def foes(encounter: Encounter, who: Combatant) -> list[Combatant]:
    return foes_among(encounter.standing(), who.side)


def positions(encounter: Encounter) -> dict[int, int]:
    ours, far = encounter.players_sides(), encounter.distance
    return {
        id: who.at if who.at is not None else 0 if who.side in ours else far
        for id, who in encounter.combatants.items()
    }


def feet_between(encounter: Encounter, who: Combatant, other: Combatant) -> int:
    """0 for those who are within melee of each other."""
    if not encounter.distance:
        return 0
    place = positions(encounter)
    return _gap(place[who.id], place[other.id])


def feet_to_foes(encounter: Encounter) -> dict[int, int]:
    """For everyone in sight, how far off the nearest foe stands. Empty with no distance."""
    if not encounter.distance:
        return {}
    place = positions(encounter)
    held = {(who.side, place[who.id]) for who in encounter.standing()}
    return {
        who.id: min((_gap(place[who.id], at) for s, at in held if are_foes(s, who.side)), default=0)
        for who in encounter.visible()
    }


def in_order(encounter: Encounter, everyone: Iterable[Combatant]) -> list[Combatant]:
    """The nearest to the foe first, then as they got there in this round, then as they march."""
    feet = feet_to_foes(encounter)
    return sorted(
        everyone, key=lambda w: (feet.get(w.id, 0), w.turn.moved, w.rank == "rear", w.place, w.id)
    )


def ranks(encounter: Encounter) -> dict[int, int]:
    """Each one's rank in its side, from 1. Empty with no width.

    The helpless and the swallowed hold no place. One who falls in a tied phase holds its own
    until that ends.
    """
    if not encounter.width:
        return {}
    falling = (w for w in encounter.visible() if w.id in encounter.falling)
    ahead: Counter[str] = Counter()
    found = {}
    for who in in_order(encounter, {w.id: w for w in (*encounter.standing(), *falling)}.values()):
        found[who.id] = ahead[who.side] // encounter.width + 1
        ahead[who.side] += not (stats.is_helpless(who) or stats.is_swallowed(who))
    return found


def next_position(encounter: Encounter, who: Combatant, targets: list[Combatant]) -> int | None:
    """Where closing in would bring it, if it can. No one passes a foe who is able to fight."""
    if not encounter.distance or who.turn.moved or who.turn.attacks or who.turn.forfeit:
        return None
    place, speed = positions(encounter), stats.movement(who) * 10 // 3
    here, in_the_way = place[who.id], filter(encounter.is_able, foes(encounter, who))
    ends = (place[foe.id] for foe in (*targets, *in_the_way))
    end = min(ends, key=lambda at: abs(at - here), default=here)
    if not (speed and _gap(here, end)) or stats.is_helpless(who) or holder(encounter, who):
        return None
    return end if abs(end - here) - speed <= IN_MELEE else here + speed * (1 if end > here else -1)


def holder(encounter: Encounter, who: Combatant) -> Effect | None:
    """The grip or the gullet that keeps it where it is. A stirge is too small to (our ruling)."""
    for effect in who.effects:
        source = encounter.combatants.get(effect.source)
        small = source and stats.hit_dice(source, encounter.rules) < HOLDS_FROM
        swallowed = {"untargetable", "until_source"} <= effect.parts.keys()
        if swallowed or ("grip" in effect.parts and not small):
            return effect
    return None


def _is_long(weapon: Weapon) -> bool:
    return weapon.weapon_class == 4 or bool(_LONG.search(weapon.name))


def _gap(one: int, other: int) -> int:
    return feet if (feet := abs(one - other)) > IN_MELEE else 0
