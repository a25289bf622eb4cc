"""What links one fight to the next: the end, experience, time, and the party's arrival."""

from msgspec.structs import replace

from rules.book.games import GAMES
from rules.combatants import injury, levels, stats
from rules.combatants.combatant import (
    ABSENT,
    NEUTRAL,
    PARTY,
    Character,
    Combatant,
    friendly_sides,
)
from rules.effects.effect import Effect, home_side
from rules.errors import RuleError
from rules.play.actions import Arrive, Award, End, PassTime
from rules.play.encounter import Encounter
from rules.play.events import Arrived, Awarded, Ended, Happened, Placed
from rules.play.fight import Fight
from rules.play.roster import absence, entering
from rules.text.wording import counted


def arrive(fight: Fight, action: Arrive) -> None:
    entering.check_room(fight, len(action.party))
    for who in action.party:
        if who.side != PARTY:
            entering.resume(fight, who, "pursues")
            continue
        seen = fight.who(entering.enter(fight, who))
        if who.fate in ABSENT:
            fight.tell(Placed(seen, who.fate))
        else:
            fight.tell(Placed(seen, "carried") if who.fate else Arrived(seen))


def pass_time(fight: Fight, action: PassTime) -> None:
    if fight.encounter.round:
        raise RuleError("Turns pass between fights. End the encounter first.", code="in_a_fight")
    bearers = [who for who in fight.each(action.who) if any(map(_is_timed, who.effects))]
    if not bearers:
        raise RuleError("None of them is under anything that time would end, so nothing changed.")
    for who in bearers:
        fight.end_effects(who, [effect for effect in who.effects if effect.rounds], "ended")
        for effect in _wear_off(fight, fight[who.id], action.turns):
            left = counted(effect.turns, "turn")
            fight.tell(Happened(fight.who(who), f"has {left} of {effect.name} left"))


def _is_timed(effect: Effect) -> bool:
    return bool(effect.turns or effect.rounds)


def _wear_off(fight: Fight, who: Combatant, turns: int) -> list[Effect]:
    """Take turns off its effects. Returns those that still have some."""
    who = fight.end_effects(who, [e for e in who.effects if 0 < e.turns <= turns], "ended")
    worn = tuple(replace(e, turns=e.turns - turns) if e.turns else e for e in who.effects)
    return [effect for effect in fight.note(who, effects=worn).effects if effect.turns]


def award(fight: Fight, action: Award) -> None:
    if not _share_out(fight, fight.each(action.who), action.experience):
        raise RuleError("Experience goes to living characters, and that names none.")


def end(fight: Fight, _: End) -> None:
    """Foes who are all asleep or held by then are at the party's mercy, and beaten (our ruling)."""
    for who in fight.encounter.subdued():
        fight.put_noticing_fall(replace(who, fate="vanquished"))
    absence.settle(fight)
    if won := experience_won(fight.encounter):
        sharing = [w for w in fight.encounter.present() if not fight.encounter.aftermath.get(w.id)]
        _share_out(fight, sharing, won, for_the_fight=True)
    for who in list(fight.encounter.combatants.values()) if fight.encounter.round else ():
        # Whose ally it is after the fight depends on a charm or a summons, so those stay.
        if not any(e.turns and (e.home or "vanishes" in e.parts) for e in who.effects):
            _wear_off(fight, fight[who.id], 1)
    fight.change_encounter(ended=True)
    fight.tell(Ended())


def experience_won(encounter: Encounter) -> int:
    """For each of the characters' foes that is out of the fight, however that came about."""
    everyone, rules = encounter.present(), encounter.rules
    characters = (who for who in everyone if isinstance(who.sheet, Character))
    friendly = friendly_sides({home_side(who.side, who.effects) for who in characters})
    beaten = (
        who
        for who in everyone
        if home_side(who.side, who.effects) not in friendly
        and (who.side in friendly or not injury.stands(who, rules))
    )
    cleared = (who.experience for who in encounter.departed if who.side not in (*friendly, NEUTRAL))
    return sum(stats.experience(who, rules) for who in beaten) + sum(cleared)


def _share_out(
    fight: Fight, among: list[Combatant], experience: int, for_the_fight: bool = False
) -> bool:
    """A hireling takes half a share, or a whole one halved. Says whether anyone could take one."""
    rules = fight.rules
    halves = {
        who.id: 1 if who.sheet.hireling else 2
        for who in among
        if isinstance(who.sheet, Character) and who.fate != "dead"
    }
    halved = GAMES[rules.game].settings.hirelings == "share halved"
    parts = 2 * len(halves) if halved else sum(halves.values())
    for id, count in halves.items():
        who, share = fight[id], experience * count // parts
        had, bonus = levels.experience(who, rules), levels.bonus(who, rules)
        who = replace(who, experience=levels.after_earning(who, share, rules))
        gained, level = who.experience - had, who.sheet.level + 1
        capped = gained < share * (100 + bonus) // 100
        due = level if levels.is_due(who, rules) else None
        fight.put_noticing_fall(who)
        fight.tell(
            Awarded(fight.who(who), gained, who.experience, bonus, capped, due, for_the_fight)
        )
    return bool(halves)
