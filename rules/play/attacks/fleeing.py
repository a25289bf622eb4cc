"""Leaving a fight on one's own feet, and the blows that follow one who does."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.book import equipment
from rules.book.games import GAMES
from rules.combatants import injury, per_round, stats
from rules.combatants.combatant import Combatant
from rules.errors import RuleError
from rules.play import ground
from rules.play.actions import Flee
from rules.play.attacks import apply_hit, attack
from rules.play.events import BlowStruck
from rules.play.fight import Fight
from rules.play.turns import readiness


def flee(fight: Fight, action: Flee) -> None:
    """In place of the round's attacks."""
    for who in fight.each(action.who):
        readiness.check_whole_turn(fight, who, "flee")
        if not injury.stands(who, fight.rules):
            raise RuleError(f"{who.name} is falling, and can only strike back. Attack instead.")
        if held := ground.holder(fight.encounter, who):
            raise RuleError(
                f"{who.name} is {held.name}, and cannot flee until the monster falls.",
                code="cannot_act",
            )
    run(fight, action.who)


def run(fight: Fight, ids: Iterable[int]) -> None:
    """Each takes any parting blows, and gets away if it still can."""
    for id in dict.fromkeys(ids):
        for foe in _in_melee_with(fight, fight[id]):
            _strike_at(fight, foe.id, id)
        if _gets_away(fight, fight[id]):
            fight.put_noticing_fall(replace(fight[id], fate="fled"))


def _gets_away(fight: Fight, who: Combatant) -> bool:
    free = not (stats.is_helpless(who) or ground.holder(fight.encounter, who))
    return free and injury.stands(who, fight.rules)


def _in_melee_with(fight: Fight, who: Combatant) -> list[Combatant]:
    """Those whose last blow by hand was at it, and the one at whom its own was (our ruling)."""
    encounter = fight.encounter
    if not (fight.rules.by_the_book and encounter.round):
        return []
    struck = None if stats.weapon(who).missile else who.foe
    return [
        foe
        for foe in encounter.standing()
        if foe.side != who.side and (foe.foe == who.id or foe.id == struck)
        if encounter.is_able(foe) and not stats.weapon(foe).missile
        if ground.reachable(encounter, foe, stats.weapon(foe), [who])
        if per_round.attacks(foe, fight.rules) and not encounter.is_surprised(foe)
    ]


def _strike_at(fight: Fight, foe: int, fleeing: int) -> None:
    """One blow for nothing, or else those that the foe has yet to make in this round."""
    kind = GAMES[fight.rules.game].settings.parting_blow
    blows = int(kind == "free")
    if kind == "unspent" and not fight.encounter.has_had_phase(fight[foe]):
        blows = per_round.attacks_left(fight[foe], fight.rules, fight[fleeing])
    for _ in range(blows):
        who, target = fight[foe], fight[fleeing]
        if not injury.stands(target, fight.rules):
            return
        weapon = stats.weapon(who)
        matchup = replace(
            attack.next_matchup(fight.encounter, who, target, weapon, 0), parting=True
        )
        blow = apply_hit.roll(fight, matchup, fight.dice, fight.dice)
        title = equipment.title(weapon)
        fight.tell(BlowStruck(fight.who(who), fight.who(target), title, blow, "parting"))
        apply_hit.land(fight, blow, matchup)
        spent = replace(
            attack.turn_after(matchup),
            delivered=fight[foe].turn.delivered,
            struck=fight[foe].turn.struck,
        )
        fight.note(fight[foe], turn=spent if kind == "unspent" else who.turn)
