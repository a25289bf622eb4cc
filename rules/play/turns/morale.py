"""Morale checks, and the moments that call for one."""

from rules.book.games import GAMES
from rules.combatants import injury, stats
from rules.combatants.combatant import Combatant
from rules.effects.effect import home_side
from rules.errors import RuleError
from rules.play.actions import Action, Attack, CheckMorale, Next, UsePower
from rules.play.encounter import Encounter
from rules.play.events import MoraleChecked, MoraleDue
from rules.play.fight import Fight


def check(fight: Fight, action: CheckMorale) -> None:
    """One roll for each kind of monster. It holds unless 2d6 exceeds the score.

    No modifier moves a score of 2 or 12.
    """
    groups: dict[object, list[Combatant]] = {}
    for who in fight.each(action.who):
        if injury.stands(who, fight.rules) and not (_is_out(fight, who) or stats.is_hero(who)):
            alike = (stats.kind(who) or who.id, who.side, stats.morale(who), who.hidden)
            groups.setdefault(alike, []).append(who)
    if not groups:
        raise RuleError(
            "None of them is standing with morale to check. Players' characters never do: "
            "name monsters or hirelings.",
            code="no_morale",
        )
    for group in groups.values():
        throw, score = fight.dice.throw("2d6"), stats.morale(group[0])
        held = throw.total <= score + (action.modifier if 2 < score < 12 else 0)
        fight.tell(MoraleChecked(tuple(map(fight.who, group)), throw, score, held, action.modifier))
        _set_wavering(fight, group, not held)
        for who in group if group[0].side in fight.encounter.players_sides() else ():
            fight.note(who, leaving="" if held else "broke")
        if not group[0].hidden and group[0].side not in fight.encounter.morale_checked:
            fight.change_encounter(morale_checked=(*fight.encounter.morale_checked, group[0].side))


def any_suffered(fight: Fight, before: Encounter) -> bool:
    """Whether one of the GM's has new effects, or has bled as its game's morale minds."""
    settings = GAMES[fight.rules.game].settings
    minds_blood = settings.first_morale == "first blood"
    for who in fight.encounter.combatants.values():
        was = before.combatants.get(who.id) if who.owner is None else None
        if was is None or was is who:
            continue
        if who.effects != was.effects or (minds_blood and who.hp < was.max_hp <= was.hp):
            return True
        if settings.lone_morale and who.hp * 2 <= who.max_hp < was.hp * 2:
            return True
    return False


def remind(fight: Fight, before: Encounter) -> None:
    """Tell of each side whose morale has fallen due, if the GM runs any who are left."""
    standing = fight.encounter.standing()
    able = [w for w in standing if w.owner is None and not (w.effects and _is_out(fight, w))]
    able = [who for who in able if not stats.is_hero(who)]
    for side in dict.fromkeys(who.side for who in able):
        if due := _due(fight, before, side):
            fight.tell(due)
            _set_wavering(fight, [who for who in able if who.side == side], True)
            checked = (other for other in fight.encounter.morale_checked if other != side)
            fight.change_encounter(morale_checked=tuple(checked))


def _due(fight: Fight, before: Encounter, side: str) -> MoraleDue | None:
    """At half, and at the first loss or whatever the game's own combat has in its place.

    One who is charmed away counts toward half, but what befalls it then is no loss to its side.
    """
    rules, settings = fight.rules, GAMES[fight.rules.game].settings
    now, were = _members(fight.encounter, side), _members(before, side)
    cleared = sum(who.side == side for who in fight.encounter.cleared())
    size = cleared + len(now)
    down, were_down = _downed(fight, now), _downed(fight, were)
    out = len([who for who in now if who.effects and (who.side != side or _is_out(fight, who))])
    were_out = len([w for w in were if w.effects and (w.side != side or _is_out(fight, w))])
    if (cleared + were_down + were_out) * 2 < size <= (cleared + down + out) * 2:
        return MoraleDue(side, half_down=True)
    if (out or were_out) and (turned := {who.id for who in (*now, *were) if who.side != side}):
        now, were = ([who for who in of if who.id not in turned] for of in (now, were))
        down, were_down = _downed(fight, now), _downed(fight, were)
    down, were_down = down + cleared, were_down + cleared
    alone = rules.by_the_book and settings.lone_morale and size == len(were) == len(now) == 1
    if alone and now[0].hp * 2 <= now[0].max_hp < were[0].hp * 2:
        return MoraleDue(side, half_down=True, by_blood=True)
    if not (rules.by_the_book and settings.first_morale == "first blood"):
        return MoraleDue(side, half_down=False) if were_down == 0 < down else None
    bled, had_bled = (any(who.hp < who.max_hp for who in group) for group in (now, were))
    if (bled or down) and not (had_bled or were_down):
        return MoraleDue(side, half_down=False, by_blood=not down)
    return None


def _downed(fight: Fight, group: list[Combatant]) -> int:
    return len([who for who in group if injury.downed_by(who, fight.rules)])


def _members(encounter: Encounter, side: str) -> list[Combatant]:
    """With those who have been charmed away, and without those whom it has charmed."""
    everyone = encounter.present()
    return [w for w in everyone if (home_side(w.side, w.effects) if w.effects else w.side) == side]


def _is_out(fight: Fight, who: Combatant) -> bool:
    """In a game's own combat, those who stand asleep or held count as lost."""
    rules = fight.rules
    return rules.by_the_book and stats.is_helpless(who) and injury.stands(who, rules)


def fight_on(fight: Fight, action: Action) -> None:
    """The GM has passed over a side's morale by acting for it, or by ending its phase."""
    encounter, everyone = fight.encounter, fight.encounter.combatants.values()
    match action:
        case Attack():
            acting = fight.each(action.attackers)
        case UsePower():
            acting = [fight[action.who]]
        case Next():
            acting = [w for w in encounter.in_phase() if encounter.has_more_to_do(w, frozenset())]
        case _:
            return
    sides = {who.side for who in acting if who.owner is None}
    _set_wavering(fight, [who for who in everyone if who.side in sides], False)


def _set_wavering(fight: Fight, group: list[Combatant], wavering: bool) -> None:
    ids = [who.id for who in group]
    others = (id for id in fight.encounter.wavering if id not in ids)
    fight.change_encounter(wavering=(*others, *(ids if wavering else ())))
