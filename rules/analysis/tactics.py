"""How a forecast plays a fight: plain choices, each carried out by `act`."""

from collections.abc import Iterator
from contextlib import suppress

from rules.combatants.combatant import Combatant
from rules.dice import Dice
from rules.errors import RuleError
from rules.play import reach
from rules.play.act import act
from rules.play.actions import Action, Attack, Next, Rearm
from rules.play.encounter import Encounter


def play_phase(encounter: Encounter, dice: Dice) -> Encounter:
    """The encounter in a later phase, or in this one if the fight is decided in it."""
    now = (encounter.round, encounter.phase)
    for action in _plan(encounter):
        # An earlier action may have felled these attackers, or the last of their foes.
        with suppress(RuleError):
            encounter = act(encounter, action, dice).encounter
        if (encounter.round, encounter.phase) != now:
            return encounter
    return encounter if encounter.decided() else act(encounter, Next(), dice).encounter


def _plan(encounter: Encounter) -> Iterator[Action]:
    everyone = encounter.combatants
    if quick := reach.first_strikes(encounter):
        armed = [everyone[id] for id in quick if not everyone[id].disarmed]
        yield from _attacks(armed, first_strike=True)
    in_phase = filter(encounter.current.includes, everyone.values())
    up = [who for who in in_phase if encounter.is_awaited(who, frozenset())]
    yield from (Rearm((who.id,)) for who in up if who.disarmed)
    yield from _attacks(up)


def _attacks(attackers: list[Combatant], first_strike: bool = False) -> Iterator[Attack]:
    """As the board's buttons do it: players finish off the most hurt, monsters spread out."""
    if players := tuple(who.id for who in attackers if who.owner is not None):
        yield Attack(players, spread="most_hurt", first_strike=first_strike)
    if monsters := tuple(who.id for who in attackers if who.owner is None):
        yield Attack(monsters, spread="random", first_strike=first_strike)
