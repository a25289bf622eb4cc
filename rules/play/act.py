"""`act`: the one way in which an encounter changes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rules.dice import Dice
from rules.errors import RuleError
from rules.play import actions
from rules.play.attacks import attack, fleeing, moving, retreat
from rules.play.encounter import Encounter
from rules.play.events import Decided, Event
from rules.play.fight import Fight
from rules.play.outcomes import effects, harm, reminders, resting
from rules.play.powers import casting, traps
from rules.play.roster import absence, corrections, membership, parley, party
from rules.play.turns import morale, rounds


class Outcome(NamedTuple):
    encounter: Encounter
    events: tuple[Event, ...]


def _verdict(encounter: Encounter) -> Decided | None:
    if not encounter.decided():
        return None
    return Decided(next((who.side for who in encounter.standing()), None))


_HANDLERS: dict[type, Callable[[Fight, Any], None]] = {
    actions.Join: membership.join,
    actions.Revise: membership.revise,
    actions.AddMonsters: membership.add_monsters,
    actions.Remove: membership.remove,
    actions.Attack: attack.attack,
    actions.UsePower: casting.use,
    actions.SpringTrap: traps.spring,
    actions.Flee: fleeing.flee,
    actions.Retreat: retreat.retreat,
    actions.SetGround: moving.set_ground,
    actions.CloseIn: moving.close_in,
    actions.March: moving.march,
    actions.Carry: retreat.carry,
    actions.StayBehind: absence.stay_behind,
    actions.ComeBack: absence.come_back,
    actions.Parley: parley.parley,
    actions.Fantasy: attack.fantasy,
    actions.Rearm: rounds.rearm,
    actions.DealWound: harm.wound,
    actions.DealDamage: harm.damage,
    actions.Heal: harm.heal,
    actions.Save: harm.save,
    actions.Initiative: rounds.begin,
    actions.Done: rounds.done,
    actions.Next: rounds.pass_phase,
    actions.StopWaiting: lambda fight, _: rounds.move_on_if_played_out(fight),
    actions.Correct: corrections.correct,
    actions.SetEffect: effects.begin,
    actions.EndEffect: effects.end,
    actions.CheckMorale: morale.check,
    actions.UseRules: corrections.use_rules,
    actions.Arrive: party.arrive,
    actions.Rest: resting.rest,
    actions.PassTime: party.pass_time,
    actions.Award: party.award,
    actions.LevelUp: membership.level_up,
    actions.End: party.end,
}


def act(
    encounter: Encounter,
    action: actions.Action,
    dice: Dice,
    *,
    by_gm: bool = True,
    sees_all: bool = True,
    away: frozenset[int] = frozenset(),
    watched: bool = True,
) -> Outcome:
    """What follows from an action. The encounter that is given is never changed.

    The GM may act out of turn. Nobody waits for the combatants of players who are `away`.
    Reminders are handed to a GM who `sees_all`, and not to a player who has the GM's rights.
    A fight that is not `watched` plays alike, without the events of blows, rounds and phases.
    """
    if encounter.ended:
        raise RuleError("That encounter has ended. Begin another with /encounter start.")
    fight = Fight(encounter, dice, by_gm, away, sees_all, watched)
    if encounter.wavering:
        morale.fight_on(fight, action)
    parley.provoke(fight, action)
    _HANDLERS[type(action)](fight, action)
    if not fight.encounter.ended:
        rounds.move_on_if_played_out(fight)
    if fight.anyone_fell or (fight.rules.by_the_book and morale.any_suffered(fight, encounter)):
        morale.remind(fight, encounter)
    may_decide = fight.anyone_fell or (encounter.falling and not fight.encounter.ended)
    if may_decide and (verdict := _verdict(fight.encounter)) and verdict != _verdict(encounter):
        fight.tell(verdict)
    if by_gm and sees_all and fight.encounter.unread:
        reminders.hand_over(fight)
    return Outcome(fight.encounter, tuple(fight.events))
