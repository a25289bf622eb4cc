"""The neutral side, which stands by until it is provoked, and the reaction roll."""

from typing import NamedTuple

from rules.book.games import GAMES
from rules.book.ruleset import RuleSet
from rules.combatants import injury, stats, traits
from rules.combatants.combatant import MONSTERS, NEUTRAL, Character, Combatant
from rules.dice import Dice, Throw
from rules.errors import RuleError
from rules.play.actions import Action, Attack, DealDamage, Fantasy, Parley, UsePower
from rules.play.events import Placed
from rules.play.fight import Fight


class Reaction(NamedTuple):
    throw: Throw
    charisma: int
    result: str


def charisma_bonus(who: Combatant, rules: RuleSet) -> int:
    if not isinstance(who.sheet, Character):
        return 0
    return GAMES[rules.game].abilities[stats.score(who.sheet, "charisma")].reaction


def reaction(speaker: Combatant | None, rules: RuleSet, dice: Dice) -> Reaction:
    throw, bonus = dice.throw("2d6"), charisma_bonus(speaker, rules) if speaker else 0
    return Reaction(throw, bonus, GAMES[rules.game].reaction(throw.total + bonus))


def parley(fight: Fight, action: Parley) -> None:
    """The party's foes in sight become neutral, or the neutral become its foes."""
    encounter, ours = fight.encounter, fight.encounter.players_sides()
    if action.peace:
        turning = [who for who in encounter.standing() if who.side not in ours]
    else:
        turning = _neutrals(fight)
    if not turning:
        whom = "The party has no foe" if action.peace else "Nobody neutral is"
        raise RuleError(f"{whom} in sight, so nothing was done.", code="outdated")
    _turn(fight, turning, NEUTRAL if action.peace else MONSTERS)


def provoke(fight: Fight, action: Action) -> None:
    """Violence between the party and one who is neutral makes foes of that whole side."""
    everyone = fight.encounter.combatants
    match action:
        case Attack():
            by, on = action.attackers, action.targets
        case Fantasy():
            by, on = (action.attacker,), (action.target,)
        case DealDamage(by=int(caster)):
            by, on = (caster,), action.who
        case UsePower():
            by, on = (action.who,), action.targets
        case _:
            return
    if NEUTRAL not in [everyone[id].side for id in (*by, *on) if id in everyone]:
        return
    if isinstance(action, UsePower):
        power = traits.find_power(fight[action.who], action.power, fight.rules)
        if not power.harms or power.has("turn"):
            return
    ours, doers, victims = fight.encounter.players_sides(), fight.each(by), fight.each(on)
    starts_it = not victims or any(who.side in ours for who in victims)
    attackers = [who for who in doers if who.side == NEUTRAL and starts_it]
    struck = any(w.side == NEUTRAL and injury.stands(w, fight.rules) for w in victims)
    if attackers or (struck and any(who.side in ours for who in doers)):
        _turn(fight, [*_neutrals(fight), *(who for who in attackers if who.hidden)], MONSTERS)


def _neutrals(fight: Fight) -> list[Combatant]:
    in_sight = fight.encounter.visible()
    return [who for who in in_sight if who.side == NEUTRAL and injury.stands(who, fight.rules)]


def _turn(fight: Fight, everyone: list[Combatant], side: str) -> None:
    for who in everyone:
        who = fight.change_sides(who, side, who.owner)
        fight.tell(Placed(fight.who(who), "neutral" if side == NEUTRAL else "hostile"))
