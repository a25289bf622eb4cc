"""A monster's numbers on one line, to show the GM how a block was read."""

import re
from itertools import groupby

from rules.book.monster import Monster, RoutineAttack
from rules.reading.statblock.plurals import plural


def describe(monster: Monster) -> str:
    """Such as "HD 4+1; AC 5; Atk club (1d10); Move 9; Morale 10"."""
    attacks = (_attacks(attack, len(list(same))) for attack, same in groupby(monster.routine))
    fields = {
        "HD": _hit_dice(monster),
        "AC": monster.ac,
        "Atk": ", ".join(attacks),
        "WC": monster.weapon_class,
        "Move": monster.move,
        "Morale": monster.morale,
        "Dex": monster.dexterity,
        "XP": monster.xp,
    }
    return "; ".join(f"{label} {value}" for label, value in fields.items() if value is not None)


def _hit_dice(monster: Monster) -> str:
    if not monster.hit_dice:
        return "1-1" if monster.hp_dice == "1d8-1" else f"{monster.hp_dice} hp"
    usual = re.fullmatch(rf"{monster.hit_dice}d8([-+].*)?", monster.hp_dice)
    return f"{monster.hit_dice}{usual[1] or '' if usual else f'; hp {monster.hp_dice}'}"


def _attacks(attack: RoutineAttack, times: int) -> str:
    if times == 1:
        return f"{attack.name or 1} ({attack.damage})"
    name = plural(attack.name) if attack.name[:1].isalpha() else f"× {attack.name}"
    return f"{times} {name} ({attack.damage})" if attack.name else f"{times} ({attack.damage})"
