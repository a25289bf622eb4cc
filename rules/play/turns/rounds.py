"""Rounds and phases: beginning them, waiting for those in them, and moving on."""

from msgspec.structs import replace

from rules.combatants import injury, per_round, stats
from rules.combatants.combatant import NEUTRAL, Combatant, Turn
from rules.errors import RuleError
from rules.play.actions import Done, Initiative, Next, Rearm
from rules.play.encounter import Encounter, Phase
from rules.play.events import Finished, PhaseBegan, Rearmed, RoundBegan, SurpriseChecked
from rules.play.fight import Fight
from rules.play.outcomes import effects, resolve_power
from rules.play.roster import entering
from rules.play.turns.initiative import roll_order
from rules.text.names import choose
from rules.text.wording import listed

MOST_IDLE_ROUNDS = 10
_FRESH = Turn()


def begin(fight: Fight, action: Initiative) -> None:
    if fight.encounter.round:
        raise RuleError(
            f"It is already round {fight.encounter.round}, and each round rolls its own "
            "initiative. The board says who is up."
        )
    sides = dict.fromkeys(who.side for who in fight.encounter.standing())
    if not sides:
        raise RuleError("Nobody is here to fight yet. Press Join and Add monsters first.")
    known = dict.fromkeys(who.side for who in fight.encounter.combatants.values())
    surprised = [choose(side, known, "side in this encounter") for side in action.surprised]
    for side in sides if action.roll_surprise or surprised else ():
        throw = fight.dice.throw("1d6") if action.roll_surprise else None
        members = [who for who in fight.encounter.standing() if who.side == side]
        foes = (who for who in fight.encounter.standing() if who.side != side)
        more = min((stats.stealth(foe, fight.rules) for foe in foes), default=0)
        chances = {who.id: min(6, stats.surprised_on(who, fight.rules) + more) for who in members}
        caught = throw.total <= max(chances.values()) if throw else side in surprised
        alert = [who for who in members if throw and caught and throw.total > chances[who.id]]
        fight.change_encounter(alert=(*fight.encounter.alert, *(who.id for who in alert)))
        if throw or caught:
            names = tuple(who.name for who in alert)
            fight.tell(SurpriseChecked(side, throw, caught, max(chances.values()), names))
        if caught:
            surprised.append(side)
    fight.change_encounter(surprised=tuple(dict.fromkeys(surprised)))
    if set(sides) <= set(surprised):
        _spring_ambush(fight)
    _begin_round(fight)
    _open_phase(fight)


def _spring_ambush(fight: Fight) -> None:
    """When all who are in sight are surprised, it is the hidden who surprise them."""
    encounter = fight.encounter
    others = (who for who in encounter.combatants.values() if who.side not in encounter.surprised)
    entering.reveal(fight, (w for w in others if encounter.is_able(w) and w.side != NEUTRAL))


def pass_phase(fight: Fight, _: Next) -> None:
    _check_begun(fight.encounter)
    _close_phase(fight)
    _open_phase(fight)


def done(fight: Fight, action: Done) -> None:
    encounter = fight.encounter
    _check_begun(encounter)
    mine = fight.each(action.who)
    waiting = [who for who in mine if encounter.is_awaited(who, frozenset())]
    if not waiting and not any(encounter.current.includes(who) for who in mine):
        raise RuleError(f"It is not your phase: {_waiting_for(encounter)}.", code="not_your_phase")
    for who in waiting:
        fight.note(who, turn=replace(who.turn, done=True))
        fight.tell(Finished(fight.who(who)))
    if encounter.falling and waiting and fight.encounter.decided():
        return
    if _played_out(fight, fight.encounter.in_phase()) and _anyone_can_play(fight):
        pass_phase(fight, Next())
    elif not waiting:
        raise RuleError(f"You are already done. {way_on(fight)}")


def rearm(fight: Fight, action: Rearm) -> None:
    """The disarmed take up their weapons again at the cost of a round's attacks."""
    disarmed = [who for who in fight.each(action.who) if who.disarmed]
    if not disarmed:
        raise RuleError("None of them has been disarmed, so there is nothing to pick up.")
    for who in disarmed:
        if not fight.encounter.is_able(who):
            raise RuleError(f"{who.name} is in no state to pick up a weapon.")
        check_turn(fight, who)
        if who.turn.attacks:
            raise RuleError(f"{who.name} has attacked in this round, and can rearm in the next.")
        fight.note(who, disarmed=False, turn=replace(who.turn, forfeit=fight.encounter.round > 0))
        fight.tell(Rearmed(fight.who(who)))


def may_act(fight: Fight, who: Combatant) -> bool:
    return fight.by_gm or fight.rules.turns == "loose" or fight.encounter.is_in_turn(who)


def is_unhurried(encounter: Encounter, who: Combatant) -> bool:
    """Its side is up, and only its slow weapon has to wait."""
    return who.side in encounter.current.sides and not encounter.is_surprised(who)


def check_turn(fight: Fight, who: Combatant) -> None:
    if may_act(fight, who):
        return
    if fight.encounter.is_surprised(who):
        raise RuleError(
            f"{who.name} is surprised, and loses this round. Wait for round 2.", code="surprised"
        )
    if is_unhurried(fight.encounter, who):
        raise RuleError(
            f"{who.name}'s weapon is slow, and strikes last in the round. You will be mentioned.",
            code="out_of_turn",
        )
    raise RuleError(
        f"It is not {who.name}'s phase: {_waiting_for(fight.encounter)}.", code="not_your_phase"
    )


def way_on(fight: Fight, *theirs: Combatant) -> str:
    """The advice for someone who can do no more with these combatants."""
    encounter = fight.encounter
    awaited = [who for who in encounter.in_phase() if encounter.has_more_to_do(who, fight.away)]
    if not encounter.round:
        return "The GM can roll initiative."
    if any(who.id == own.id and who.owner for who in awaited for own in theirs):
        return "Press Done to move on."
    if fight.by_gm:
        return "Move on with Next, under GM."
    return f"Wait for {listed(who.name for who in awaited) or 'the GM'}."


def phase_names(encounter: Encounter) -> tuple[str, ...]:
    return encounter.current.sides or tuple(who.name for who in encounter.in_phase())


def move_on_if_played_out(fight: Fight) -> None:
    """A decided fight stays in its last phase, so that it is not followed by an empty round."""
    encounter = fight.encounter
    if not encounter.round or not _played_out(fight, encounter.in_phase()):
        return
    if _anyone_can_play(fight) and not encounter.decided():
        pass_phase(fight, Next())


def _played_out(fight: Fight, members: list[Combatant]) -> bool:
    """Nobody is awaited. A phase of the GM's alone is the GM's to pass, while anyone is in it."""
    has_players = False
    for who in members:
        if who.owner is not None:
            has_players = True
            if fight.encounter.has_more_to_do(who, fight.away):
                return False
    if not has_players:
        return not members
    return not any(
        w.owner is None and fight.encounter.has_more_to_do(w, fight.away) for w in members
    )


def _anyone_can_play(fight: Fight) -> bool:
    """Whether moving on by itself would ever come to a phase that waits for someone."""
    everyone, rules = fight.encounter.combatants.values(), fight.rules
    holding = {e.source for who in everyone for e in who.effects if "grip" in e.parts}
    for who in everyone:
        if who.hidden or who.side == NEUTRAL or who.owner in fight.away or who.id in holding:
            continue
        idle = injury.downed_by(who, rules) or stats.is_helpless(who)
        if not idle and per_round.attacks(who, rules) > 0:
            return True
    return False


def _open_phase(fight: Fight) -> None:
    # Conditions can leave everyone idle for good, so the rounds do not run on without end.
    last = fight.encounter.round + MOST_IDLE_ROUNDS
    members = fight.encounter.in_phase()
    while _played_out(fight, members) and _anyone_can_play(fight) and fight.encounter.round < last:
        _close_phase(fight)
        members = fight.encounter.in_phase()
    if fight.watched:
        _call(fight, members)


def _call(fight: Fight, members: list[Combatant]) -> None:
    encounter = fight.encounter
    players: dict[int, None] = {}
    gm, phase = False, encounter.current
    for who in members:
        if who.owner is None:
            gm = True
        elif encounter.has_more_to_do(who, fight.away):
            players[who.owner] = None
    names = phase.sides or tuple(who.name for who in members)
    fight.tell(PhaseBegan(names, phase.tied, tuple(players), gm))


def _close_phase(fight: Fight) -> None:
    encounter = fight.encounter
    affected = [who for who in encounter.combatants.values() if who.effects]
    for who in affected:
        if encounter.current.includes(who):
            effects.tick(fight, who, begun_before=(encounter.round, encounter.phase))
    fight.change_encounter(phase=min(encounter.phase + 1, len(encounter.order)), falling=())
    if fight.encounter.phase == len(encounter.order) and not _seat_latecomers(fight):
        for who in list(encounter.combatants.values()):
            if who.effects and not fight.encounter.has_had_phase(who):
                effects.tick(fight, who, begun_before=(encounter.round, 0))
        effects.regenerate(fight)
        _begin_round(fight)


def _seat_latecomers(fight: Fight) -> bool:
    """Whoever had no place when the round was rolled acts at its end."""
    encounter = fight.encounter
    seated: set[str | int] = set()
    for phase in encounter.order:
        seated.update(phase.sides, phase.ids)
    everyone = encounter.combatants.values()
    unseated = [who.id for who in everyone if who.side not in seated and who.id not in seated]
    late = [who for who in _entrants(encounter) if who.id in unseated] if unseated else []
    if not late:
        return False
    if encounter.order and encounter.order[0].ids:
        phases = [Phase(ids=(who.id,)) for who in late]
    else:
        phases = [Phase(sides=(side,)) for side in dict.fromkeys(who.side for who in late)]
    fight.change_encounter(order=(*encounter.order, *phases))
    return True


def _entrants(encounter: Encounter) -> list[Combatant]:
    standing = encounter.standing()
    return (
        [w for w in standing if not encounter.is_surprised(w)] if encounter.surprised else standing
    )


def _begin_round(fight: Fight) -> None:
    for who in list(fight.encounter.combatants.values()):
        if who.pushed:
            fight.note(who, turn=Turn(lost=who.pushed), pushed=0)
        elif who.turn != _FRESH:
            fight.note(who, turn=_FRESH)
        if who.effects:
            fight.drop_effects(fight[who.id], [e for e in who.effects if "until_round" in e.parts])
    resolve_power.show_themselves(fight)
    fight.change_encounter(round=fight.encounter.round + 1, phase=0)
    order, places = roll_order(fight, _entrants(fight.encounter))
    fight.change_encounter(order=order)
    if fight.watched:
        by_weapon, strength = fight.rules.initiative == "weapon", fight.encounter.strength()
        fight.tell(RoundBegan(fight.encounter.round, places, by_weapon, strength))
    effects.open_round(fight)


def _check_begun(encounter: Encounter) -> None:
    if not encounter.round:
        way = (
            "The GM begins them with Roll initiative."
            if encounter.standing()
            else "Nobody is here yet."
        )
        raise RuleError(f"The rounds have not begun. {way}")


def _waiting_for(encounter: Encounter) -> str:
    names = listed(phase_names(encounter))
    return f"wait for {names or 'the GM'}, and you will be mentioned"
