"""Giving a fight a width or a distance, closing in, and changing the marching order."""

from msgspec.structs import replace

from rules.book.equipment import Weapon
from rules.book.games import GAMES
from rules.combatants import injury, stats
from rules.combatants.combatant import Combatant
from rules.errors import RuleError
from rules.play import ground
from rules.play.actions import Attack, CloseIn, March, SetGround
from rules.play.attacks.targeting import named_targets
from rules.play.events import GroundSet, Placed
from rules.play.fight import Fight
from rules.play.turns import readiness, rounds


def set_ground(fight: Fight, action: SetGround) -> None:
    """A distance puts the sides that far apart, wherever they had got to."""
    if action.width is not None:
        fight.change_encounter(width=action.width)
    if action.distance is not None:
        fight.change_encounter(distance=action.distance, close=())
        for who in list(fight.encounter.combatants.values()):
            fight.note(who, at=None)
    fight.tell(GroundSet(action.width, action.distance))


def close_in(fight: Fight, action: CloseIn) -> None:
    """A round's movement toward the nearest foe. An attack may follow it."""
    movers = [who for who in fight.each(action.who) if injury.stands(who, fight.rules)]
    moved = []
    for who in ground.in_order(fight.encounter, (who for who in movers if not who.hidden)):
        if not rounds.is_unhurried(fight.encounter, who):
            rounds.check_turn(fight, who)
        if _advance(fight, who, ground.foes(fight.encounter, who)):
            moved.append(who.id)
    if not moved:
        raise RuleError(
            "None of them can close in now. That is done once a round, before attacking, "
            "by those who are not yet in melee.",
            code="cannot_act",
        )
    finish_if_idle(fight, moved)


def march(fight: Fight, action: March) -> None:
    """In the rounds it takes a player's whole turn, or more could strike than have room."""
    who = fight[action.who]
    if fight.encounter.round and not fight.overrules:
        readiness.check_whole_turn(fight, who, "change places")
        who = fight.note(who, turn=replace(who.turn, forfeit=True))
    side = [other for other in fight.encounter.visible() if other.side == who.side]
    places = [who.place, *(other.place for other in side)]
    has_rear = not fight.encounter.width or any(other.rank == "rear" for other in side)
    is_rear = has_rear and not action.to_front
    who = fight.encounter.combatants[who.id] = replace(
        who,
        rank="rear" if is_rear else "front",
        place=min(places) - 1 if action.to_front else max(places) + 1,
    )
    fight.tell(Placed(fight.who(who), "to the front" if action.to_front else "to the back"))


def spring(fight: Fight, action: Attack, who: Combatant) -> None:
    """One who strikes by hand from hiding is in front, and beside its target (our ruling)."""
    who = fight[who.id]
    targets = ground.in_order(fight.encounter, _targets(fight, action, who))
    if targets and not stats.weapon(who).missile:
        first = min(other.place for other in fight.encounter.combatants.values())
        fight.note(who, at=ground.positions(fight.encounter)[targets[0].id], place=first - 1)


def approach(
    fight: Fight, action: Attack, attackers: list[Combatant], weapon: Weapon | None, named: bool
) -> bool:
    """Before an attack, those who cannot reach close in. Says whether any did.

    Each takes the weapon that fits, unless the action has `named` one.
    """

    def reaches(id: int) -> bool:
        who, encounter = fight[id], fight.encounter
        targets = _targets(fight, action, who)
        if named:
            return bool(ground.reachable(encounter, who, weapon or stats.weapon(who), targets))
        if armed := ground.armed_for(encounter, who, targets):
            fight.note(who, shooting=armed.shooting)
        return armed is not None

    in_turn = [who for who in attackers if rounds.may_act(fight, who)]
    moved = False
    for who in ground.in_order(fight.encounter, in_turn):
        if not reaches(who.id):
            moved |= _advance(fight, fight[who.id], _targets(fight, action, who))
    for who in in_turn if moved else ():
        reaches(who.id)
    return moved


def is_charging(fight: Fight, action: Attack, who: Combatant) -> bool:
    """It has closed in this round, in a fight whose distance gave it the game's run.

    With no distance, it opens the fight before any foe has acted (our ruling).
    """
    encounter = fight.encounter
    if who.turn.attacks or action.first_strike or not rounds.may_act(fight, who):
        return False
    if not ground.reachable(encounter, who, stats.weapon(who), _targets(fight, action, who)):
        return False
    if encounter.distance:
        run = GAMES[fight.rules.game].settings.charge_feet
        return bool(who.turn.moved) and encounter.distance >= run
    foes = (foe for foe in encounter.present() if foe.side != who.side)
    acted = any(foe.blows or encounter.has_had_phase(foe) for foe in foes)
    return encounter.round == 1 and not acted


def foes_are_to_act(fight: Fight, who: Combatant) -> bool:
    """Whether any foe's phase comes later in this round."""
    later = fight.encounter.order[fight.encounter.phase + 1 :]
    foes = ground.foes(fight.encounter, who)
    return any(phase.includes(foe) for phase in later for foe in foes)


def finish_if_idle(fight: Fight, ids: list[int]) -> None:
    """Nobody waits for those of them who can reach no foe."""
    for who in fight.each(ids) if fight.encounter.round else ():
        if not ground.armed_for(fight.encounter, who, ground.foes(fight.encounter, who)):
            fight.note(who, turn=replace(who.turn, done=True))


def out_of_reach(fight: Fight, action: Attack, who: Combatant, weapon: Weapon) -> str | None:
    """Why it can reach none of the action's targets, if that is so."""
    encounter = fight.encounter
    targets = ground.in_order(encounter, _targets(fight, action, who))
    if not targets or ground.reachable(encounter, who, weapon, targets):
        return None
    return ground.why_not(encounter, who, weapon, targets[0])


def _targets(fight: Fight, action: Attack, who: Combatant) -> list[Combatant]:
    return [t for t in named_targets(fight, action, who) if injury.stands(t, fight.rules)]


def _advance(fight: Fight, who: Combatant, targets: list[Combatant]) -> bool:
    encounter = fight.encounter
    to = ground.next_position(encounter, who, targets)
    if to is None or not injury.stands(who, fight.rules):
        return False
    before = max(other.turn.moved for other in encounter.combatants.values())
    turn = replace(who.turn, moved=before + 1 if encounter.round else 0)
    who = fight.note(who, at=to, turn=turn)
    feet = ground.feet_to_foes(encounter).get(who.id, 0)
    fight.tell(Placed(fight.who(who), "closes in", feet))
    return True
