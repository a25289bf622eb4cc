"""A monster's numbers on one line, to show the GM how a block was read."""

import re
from itertools import groupby

from rules.book import games
from rules.book.monster import NO_ATTACK, Band, Monster, RoutineAttack
from rules.book.powers import Power, of_kind, write
from rules.reading.statblock.plurals import plural, singular


def describe(monster: Monster, game: str = games.DEFAULT) -> str:
    """Such as "HD 4+1; AC 5; Atk club (1d10); Move 9; Morale 10"."""
    attacks = (_attacks(attack, len(list(same))) for attack, same in groupby(monster.routine))
    fields = {
        "HD": re.sub(r"(?=;|$)", "*" * monster.asterisks, _hit_dice(monster), count=1),
        "AC": "always hit" if monster.is_always_hit else _armor_class(monster, games.GAMES[game]),
        "Atk": ", ".join(attacks),
        "THAC0": monster.thac0,
        "AB": None if monster.attack_bonus is None else f"{monster.attack_bonus:+}",
        "WC": monster.weapon_class,
        "Move": monster.move,
        "Morale": monster.morale,
        "Dex": monster.dexterity,
        "XP": monster.xp,
    }
    return "; ".join(f"{label} {value}" for label, value in fields.items() if value is not None)


def _armor_class(monster: Monster, game: games.Game) -> int:
    return game.printed(game.ascending(19 - monster.ac) if monster.ascending else monster.ac)


def title(band: Band) -> str:
    """ "Ogre", "3 Ogres" or "1d4 Ogres"."""
    count = band.appearing or band.count
    return band.monster.name if count == 1 else f"{count} {plural(band.monster.name)}"


def all_powers(monster: Monster) -> list[Power]:
    """Those that ride on its attacks, then the rest."""
    riders = (rider for attack in monster.routine for rider in attack.riders)
    return list(dict.fromkeys([*riders, *monster.powers]))


def class_and_saves(monster: Monster) -> list[str]:
    fields = {
        "Class:": monster.character_class and f"{monster.character_class} {monster.level}",
        "Save": "/".join(map(str, monster.saves)) or _saves_as(monster),
    }
    return [f"{label} {value}" for label, value in fields.items() if value]


def stat_line(band: Band, game: str = games.DEFAULT) -> str:
    """A line for the GM to edit, which is read back as the same band."""
    monster = band.monster
    fields = [describe(monster, game), *class_and_saves(monster)]
    # Beside an ascending AC, a bare 30 would be read as feet.
    fields[0] = re.sub(r"(; Move [2-9]0)\b", r'\1"', fields[0])
    if band.hp is not None:
        totals = band.hp if isinstance(band.hp, tuple) else (band.hp,)
        # A block has one field for hit points, so unusual dice go with the Hit Dice.
        fields[0] = re.sub(r"^HD (\d+)(\**); hp (?:(\1d\S+)|\S+);", _without_hp, fields[0])
        fields.append(f"hp {', '.join(map(str, totals))}")
    # Even a known power is written out, or editing it would drop the parts that were not shown.
    # A spell is not, so that it goes on following the game.
    lines = (
        f"{each.name}: {write(each)}"
        if Power(each.name) not in of_kind("spell")
        else f"{each.name}: {each.line or '1 a day'}"
        for each in all_powers(monster)
    )
    fields.append(f"Powers: {'; '.join(lines) or 'none'}")
    if monster.special:
        fields.append(f'Special: "{monster.special}"')
    count = f" x{band.appearing or band.count}" if band.count > 1 else ""
    is_plain = not count or singular(plural(monster.name)) == monster.name != plural(monster.name)
    return f"{title(band) if is_plain else monster.name + count}: {'; '.join(fields)}"


def _without_hp(found: re.Match[str]) -> str:
    return f"HD {found[3] or found[1]}{found[2]};"


def _hit_dice(monster: Monster) -> str:
    if not monster.hit_dice:
        return "1-1" if monster.hp_dice == "1d8-1" else f"{monster.hp_dice} hp"
    usual = re.fullmatch(rf"{monster.hit_dice}d8([-+].*)?", monster.hp_dice)
    return f"{monster.hit_dice}{usual[1] or '' if usual else f'; hp {monster.hp_dice}'}"


def _attacks(attack: RoutineAttack, times: int) -> str:
    does = " + ".join([attack.damage or "0", *(rider.name for rider in attack.riders)])
    if times == 1:
        return f"{attack.name or 1} ({does})" if attack != NO_ATTACK else "none"
    name = plural(attack.name) if attack.name[:1].isalpha() else f"× {attack.name}"
    return f"{times} {name} ({does})" if attack.name else f"{times} ({does})"


def _saves_as(monster: Monster) -> str:
    words = " ".join(map(str, monster.saves_as or ()))
    return f"{words} (with {monster.save_race} bonuses)" if monster.save_race else words
