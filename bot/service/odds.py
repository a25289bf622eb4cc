"""What a member may have the odds of. The slow work is done later, outside the transaction."""

from msgspec.structs import replace

from bot.service.seat import Seat
from rules.analysis import forecast
from rules.errors import RuleError
from rules.play.encounter import Encounter
from rules.views import finder

_OPEN_THEM = "The GM can ask, or set monster_numbers to open with /rules set."


def pair(seat: Seat, attacker: str, target: str) -> tuple[Encounter, int, int]:
    encounter = _as_known(seat)
    who, foe = finder.find_one(seat.scene, attacker), finder.find_one(seat.scene, target)
    for one in (who, foe):
        if not one.numbers:
            raise RuleError(f"Those odds would give {one.name}'s numbers away. {_OPEN_THEM}")
    return encounter, who.id, foe.id


def fight(seat: Seat) -> Encounter:
    encounter = _as_known(seat)
    if not all(who.numbers for who in seat.scene.everyone):
        raise RuleError(f"A forecast would give the monsters' numbers away. {_OPEN_THEM}")
    forecast.check(encounter)
    return encounter


def _as_known(seat: Seat) -> Encounter:
    """For a player, the hidden are not there at all."""
    encounter = seat.record.encounter
    return replace(
        encounter, combatants={id: encounter.combatants[id] for id in seat.scene.combatants}
    )
