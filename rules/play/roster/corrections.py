"""The GM's corrections: any field of any combatant, and the rules themselves."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rules import limits
from rules.book.games import GAMES
from rules.book.monster import Monster
from rules.book.ruleset import RuleSet, differences, title
from rules.combatants import character, injury, levels, per_round, stats
from rules.combatants.combatant import LASTING, Character, Combatant
from rules.dice import normalize
from rules.errors import RuleError
from rules.play.actions import Correct, StayBehind, UseRules
from rules.play.events import Corrected, RulesChanged
from rules.play.fight import Fight
from rules.play.roster import absence, entering, membership
from rules.text.names import choose, key, mentioned, plain_signs, tidy, whole_number

CLEAR = "auto"
"""The value that takes an override away."""
WORDS = {
    "rank": ("front", "rear"),
    "hidden": ("yes", "no"),
    "status": ("standing", "fled", "surrendered", "vanquished", "dead", "petrified", "away"),
}
_RANGES = {
    "ac": (-20, 39),
    "hd": (0, limits.HIT_DICE),
    "move": (0, 99),
    "weapon_class": (-1, 4),
    "attacks": (0, limits.ATTACKS),
    "pips": (0, 99),
    "morale": (2, 12),
}
_YES_OR_NO = {"true": "yes", "on": "yes", "false": "no", "off": "no"}


def _name(fight: Fight, who: Combatant, text: str) -> Combatant:
    name = tidy(text)
    membership.check_name(fight, name, of=who)
    if not entering.never_seen(who):
        fight.change_encounter(labels=(*fight.encounter.labels, key(name)))
    if isinstance(who.sheet, Monster):
        # It leaves its group, whose name might give a disguise away.
        who = replace(who, sheet=replace(who.sheet, name=re.sub(r" [0-9]+$", "", name)))
    return replace(who, name=name)


def _side(fight: Fight, who: Combatant, text: str) -> Combatant:
    return replace(who, side=membership.side_named(fight, text, who.hidden))


def _owner(_: Fight, who: Combatant, text: str) -> Combatant:
    if owner := mentioned(text):
        return replace(who, owner=owner)
    if key(text) in ("gm", "none", "nobody") and isinstance(who.sheet, Monster):
        return replace(who, owner=None)
    raise RuleError("Give the new owner as an @mention, or gm to take back a monster.")


def _points(text: str, field: str, now: int, least: int, most: int) -> int:
    """With a sign, it is added or subtracted, as far as that can go."""
    if not plain_signs(text).strip().startswith(("+", "-")):
        return whole_number(text, field, least, limits.HIT_POINTS)
    change = whole_number(text, field, -limits.HIT_POINTS, limits.HIT_POINTS)
    return max(least, min(most, now + change))


def _hp(_: Fight, who: Combatant, text: str) -> Combatant:
    hp = _points(text, "hp", who.hp, 0, who.max_hp)
    if hp > who.max_hp:
        raise RuleError(f"{who.name} has at most {who.max_hp} hp. Set max_hp first.")
    return replace(who, hp=hp, held_on=who.held_on and not who.hp)


def _max_hp(_: Fight, who: Combatant, text: str) -> Combatant:
    max_hp = _points(text, "max_hp", who.max_hp, 1, limits.HIT_POINTS)
    return replace(who, max_hp=max_hp, hp=max_hp if who.hp == who.max_hp else min(who.hp, max_hp))


def _override(field: str, fight: Fight, who: Combatant, text: str) -> Combatant:
    value: int | str | None
    if key(text) == CLEAR:
        value = None
    elif field == "damage":
        value = normalize(text)
    else:
        number = whole_number(text, field, *_RANGES[field])
        value = GAMES[fight.rules.game].descending(number) if field == "ac" else number
    return replace(who, overrides=replace(who.overrides, **{field: value}))


def _xp(fight: Fight, who: Combatant, text: str) -> Combatant:
    """What a character has earned, or what a monster is worth."""
    sign = plain_signs(text).strip().startswith(("+", "-"))
    number = whole_number(text.replace(",", ""), "xp", -limits.EXPERIENCE * sign, limits.EXPERIENCE)
    now = levels.experience(who, fight.rules) + stats.experience(who, fight.rules)
    number = max(0, now * sign + number)
    if isinstance(who.sheet, Monster):
        return replace(who, sheet=replace(who.sheet, xp=number))
    if number < (least := levels.threshold(who.sheet, fight.rules) or 0):
        raise RuleError(
            f"{who.name}'s level takes {least:,} XP. For less, lower the level first with "
            "/character edit."
        )
    return character.revise(who, character.Changes(experience=number), fight.rules, fight.dice)[0]


def _drained(_: Fight, who: Combatant, text: str) -> Combatant:
    if not isinstance(who.sheet, Character):
        raise RuleError(f"{who.name} is a monster, and has no negative levels. Set its hd.")
    count = whole_number(text, "drained", 0, limits.LEVEL)
    return replace(who, sheet=replace(who.sheet, negative_levels=count))


def _rank(_: Fight, who: Combatant, text: str) -> Combatant:
    return replace(who, rank=choose(text, WORDS["rank"], "rank"))


def _hidden(_: Fight, who: Combatant, text: str) -> Combatant:
    hidden = choose(_YES_OR_NO.get(key(text), text), WORDS["hidden"], "yes or a no") == "yes"
    if hidden and who.owner is not None:
        raise RuleError(f"{who.name} is run by a player, so cannot be hidden from the players.")
    return replace(who, hidden=hidden)


def _status(fight: Fight, who: Combatant, text: str) -> Combatant:
    status = choose(text, WORDS["status"], "status")
    if who.fate in LASTING and status in ("fled", "surrendered"):
        raise RuleError(
            f"{who.name} is {who.fate}. To undo that, set the status to standing first."
        )
    if status != "standing":
        return replace(who, fate=status)
    if not who.fate and injury.downed_by(who, fight.rules) == "death_save":
        return replace(who, held_on=True)
    if not who.fate and not injury.stands(who, fight.rules):
        raise RuleError(f"{who.name} is down from lost hit points or wounds. Heal them.")
    return replace(who, fate=None)


FIELDS: dict[str, Callable[[Fight, Combatant, str], Combatant]] = {
    "name": _name,
    "side": _side,
    "owner": _owner,
    "hp": _hp,
    "max_hp": _max_hp,
    **{field: partial(_override, field) for field in (*_RANGES, "damage")},
    "xp": _xp,
    "drained": _drained,
    "rank": _rank,
    "hidden": _hidden,
    "status": _status,
}
SECRET_FIELDS = frozenset(FIELDS) - {"name", "side", "owner", *WORDS}


def correct(fight: Fight, action: Correct) -> None:
    field = choose(action.field, FIELDS, "field")
    everyone = fight.each(action.who)
    if field == "name" and len(everyone) > 1:
        raise RuleError("Only one combatant can have a name. Rename them one at a time.")
    if field == "status" and choose(action.value, WORDS["status"], "status") == "away":
        absence.stay_behind(fight, StayBehind(action.who))
        return
    if field == "status" and len(everyone) > 1:
        everyone = _open_to(fight, everyone, choose(action.value, WORDS["status"], "status"))
    revealed = []
    for old in everyone:
        who = FIELDS[field](fight, old, action.value)
        if old.hidden and (not who.hidden or who.owner is not None):
            revealed.append(who.id)
            who = replace(who, hidden=True)
        if field == "hidden" and (who.id in revealed or not who.hidden):
            continue
        if field == "hidden":
            membership.depart(fight, old)
            fight.tell(Corrected(fight.who(who), field, "yes" if old.hidden else "no", "yes"))
        elif field != "status" or who.fate is None:
            was, now = _reading(old, field, fight.rules), _reading(who, field, fight.rules)
            fight.tell(Corrected(fight.who(who), field, was, now))
        if field in ("name", "side") and not who.hidden:
            entering.make_way(fight, who)
        fight.put_noticing_fall(who, correction=True)
    entering.reveal(fight, fight.each(revealed))
    if not fight.events:
        raise RuleError(f"That is the {field} value they have already, so nothing was changed.")


def _open_to(fight: Fight, group: list[Combatant], status: str) -> list[Combatant]:
    """Those whom a whole group's status touches. The dead stay dead, and the fallen cannot run."""
    living = [who for who in group if who.fate not in LASTING]
    if status == "standing":
        living = [who for who in living if who.fate or injury.status(who, fight.rules) == "dying"]
    elif status in ("fled", "surrendered"):
        living = [who for who in living if injury.stands(who, fight.rules)]
    if not living:
        raise RuleError(f"None of that group can be set to {status}. Name them one at a time.")
    return living


def _reading(who: Combatant, field: str, rules: RuleSet) -> str:
    readings: dict[str, object] = {
        "owner": f"<@{who.owner}>" if who.owner else "the GM",
        "ac": GAMES[rules.game].printed(stats.armor_class(who, rules)),
        "hd": stats.hit_dice(who, rules),
        "move": stats.movement(replace(who, wounds=())),
        "weapon_class": stats.weapon(who).weapon_class,
        "damage": stats.damage_of(who, stats.weapon(who), rules),
        "attacks": per_round.attacks(who, rules),
        "pips": per_round.pips(who, rules),
        "morale": stats.morale(who),
        "status": injury.status(who, rules),
        "xp": f"{levels.experience(who, rules) + stats.experience(who, rules):,}",
        "drained": who.sheet.negative_levels if isinstance(who.sheet, Character) else 0,
    }
    return str(readings[field] if field in readings else getattr(who, field))


def use_rules(fight: Fight, action: UseRules) -> None:
    old = fight.rules
    if action.rules == old:
        raise RuleError("Those are the rules in use already, so nothing has changed.")
    fight.change_encounter(rules=action.rules)
    new = title(action.rules) if title(action.rules) != title(old) else None
    fight.tell(RulesChanged(action.rules.name, differences(old, action.rules), new))
    for who in list(fight.encounter.combatants.values()):
        character.check_prime(who, action.rules)
        fight.notice_status(who, was=injury.status(who, old))
