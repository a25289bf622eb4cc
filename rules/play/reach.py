"""Short weapons against long ones: first strike and close quarters (Vey)."""

from rules.book.equipment import BARE_HANDS, Weapon
from rules.combatants import injury, stats
from rules.combatants.combatant import Combatant, are_foes
from rules.play import ground
from rules.play.encounter import Encounter


def is_crowded(encounter: Encounter, holder: Combatant, foe: Combatant) -> bool:
    """Whether the foe is inside the holder's reach."""
    return (foe.id, holder.id) in encounter.close


def can_close(weapon: Weapon, foe: Combatant) -> bool:
    theirs = stats.weapon(foe)
    short = weapon.weapon_class <= 2 and not weapon.missile
    return short and theirs.weapon_class == 4 and not theirs.missile


def is_quick(encounter: Encounter, who: Combatant, weapon: Weapon) -> bool:
    """Has a class 1 melee weapon, or less, and has not yet used it in this round."""
    return (
        encounter.rules.to_hit == "2d6"
        and encounter.round > 0
        and weapon.weapon_class <= 1
        and not weapon.missile
        and who.turn.attacks == 0
        and not encounter.is_surprised(who)
        and not encounter.has_had_phase(who)
        and encounter.is_ready(who)
    )


def is_slow(encounter: Encounter, foe: Combatant) -> bool:
    """Has a class 3 or 4 melee weapon, with its attacks still to come in this round."""
    weapon = stats.weapon(foe)
    return (
        weapon.weapon_class >= 3
        and not weapon.missile
        and foe.turn.attacks == 0
        and not encounter.is_surprised(foe)
        and not encounter.has_had_phase(foe)
        and injury.stands(foe, encounter.rules)
    )


def gets_ahead_of(encounter: Encounter, who: Combatant, foe: Combatant) -> bool:
    """Whether a quick combatant gains anything by striking first at a slow one."""
    if not are_foes(who.side, foe.side):
        return False
    if encounter.has_ground and not ground.reachable(encounter, who, BARE_HANDS, [foe]):
        return False
    if is_crowded(encounter, foe, who) and stats.weapon(foe).weapon_class == 4:
        return False
    return not encounter.current.includes(who) or encounter.current.includes(foe)


def strikes_first(encounter: Encounter, who: Combatant, weapon: Weapon, foe: Combatant) -> bool:
    return (
        is_quick(encounter, who, weapon)
        and is_slow(encounter, foe)
        and gets_ahead_of(encounter, who, foe)
    )


def first_strikes(encounter: Encounter) -> dict[int, tuple[int, ...]]:
    """Everyone in sight who has a first strike now, with the foes it may be made on."""
    if encounter.rules.to_hit != "2d6":
        return {}
    fresh = [who for who in encounter.visible() if not who.turn.attacks]
    slow = [foe for foe in fresh if is_slow(encounter, foe)]
    quick = (w for w in fresh if slow and is_quick(encounter, w, stats.weapon(w)))
    offers = {w.id: tuple(f.id for f in slow if gets_ahead_of(encounter, w, f)) for w in quick}
    return {who: foes for who, foes in offers.items() if foes}
