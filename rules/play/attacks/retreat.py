"""The whole party's flight, and carrying its fallen."""

from msgspec.structs import replace

from rules.combatants import injury
from rules.combatants.combatant import Character, Combatant
from rules.errors import RuleError
from rules.play import ground
from rules.play.actions import Carry, Retreat
from rules.play.attacks import fleeing
from rules.play.events import Placed
from rules.play.fight import Fight
from rules.play.roster import absence


def retreat(fight: Fight, action: Retreat) -> None:
    """All who can run do so at once, whether or not they have acted (our ruling)."""
    encounter, ours = fight.encounter, fight.encounter.players_sides()
    able = (who for who in encounter.standing() if who.side in ours and encounter.is_able(who))
    running = [who.id for who in able if not ground.holder(encounter, who)]
    if not running:
        raise RuleError("Nobody in the party is left to flee.", code="cannot_act")
    fleeing.run(fight, running)
    if action.carry:
        _pick_up(fight)


def carry(fight: Fight, _: Carry) -> None:
    if not (absence.has_retreated(fight.encounter) and _pick_up(fight)):
        raise RuleError(
            "There is nobody to carry, or nobody who has fled has a free hand.", code="outdated"
        )


def free_hands(everyone: list[Combatant]) -> int:
    """Each character who gets away carries one (our ruling)."""
    carried = sum(who.leaving == "carried" for who in everyone)
    bearers = (who for who in everyone if isinstance(who.sheet, Character) and not who.leaving)
    return max(0, sum(who.fate == "fled" for who in bearers) - carried)


def _pick_up(fight: Fight) -> bool:
    taken = absence.portable(fight.encounter)[: free_hands(fight.encounter.present())]
    for who in taken:
        fight.tell(Placed(fight.who(who), "carried"))
    for who in (fight[who.id] for who in taken):
        fate = "fled" if injury.stands(who, fight.rules) else who.fate
        fight.put_noticing_fall(replace(who, leaving="carried", fate=fate))
        fight.set_falling(who.id, False)
    return bool(taken)
