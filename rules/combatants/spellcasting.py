"""A character's spell slots, its spell book and its prepared spells."""

import re
from collections import Counter
from functools import cache, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from rules import limits
from rules.book import powers
from rules.book.games import GAMES, Game, Spell
from rules.book.powers import Power
from rules.book.ruleset import RuleSet
from rules.combatants import stats
from rules.combatants.combatant import Cast, Character, Combatant
from rules.errors import RuleError
from rules.text.names import did_you_mean, key
from rules.text.wording import listed, quoted

_OTHERWISE = 'From a scroll, use /cast spell:"scroll of {}". The GM can also cast it for them.'


class Castable(NamedTuple):
    power: Power
    level: int
    left: int


def slots(sheet: Character, rules: RuleSet) -> dict[str, tuple[int, ...]]:
    """A day's, by spell list and then by spell level."""
    game, table = GAMES[rules.game], stats.row(sheet, rules).slots
    favored = game.settings.extra_spell_for
    extra = game.abilities[stats.score(sheet, "wisdom")].extra_spell
    if extra and stats.class_of(sheet, rules).spells == (favored,):
        first, *higher = table.get(favored, (0,))
        table = {favored: (first + extra, *higher)}
    for _ in range(sheet.negative_levels if table else 0):
        highest = max(table, key=lambda spell_list: len(table[spell_list]))
        *lower, last = table[highest] or (1,)
        table = {**table, highest: (*lower, last - 1) if last > 1 else tuple(lower)}
    return table


def total_slots(who: Combatant, rules: RuleSet) -> list[int]:
    """For each spell level, whatever the list."""
    lists = slots(who.sheet, rules).values() if type(who.sheet) is Character else ()
    return [sum(level) for level in zip_longest(*lists, fillvalue=0)]


def slots_left(who: Combatant, rules: RuleSet) -> dict[tuple[str, int], int]:
    """By spell list and level."""
    return _slots_left(who.sheet, who.cast, rules) if type(who.sheet) is Character else {}


def _slots_left(
    sheet: Character, cast: tuple[Cast, ...], rules: RuleSet
) -> dict[tuple[str, int], int]:
    spent = Counter((each.spell_list, each.level) for each in cast)
    return {
        (spell_list, level): max(0, count - spent[spell_list, level])
        for spell_list, counts in slots(sheet, rules).items()
        for level, count in enumerate(counts, 1)
    }


@cache
def _spells_of(game: Game, spell_list: str, level: int) -> tuple[Spell, ...]:
    spells = dict.fromkeys(game.spells.values())
    return tuple(spell for spell in spells if spell.levels.get(spell_list) == level)


def for_book(sheet: Character, rules: RuleSet) -> dict[str, int]:
    """The level of each spell that it has slots for and needs a book for, the applied first."""
    game, own_level = GAMES[rules.game], stats.level_of(sheet, rules)
    found = [
        (not spell.power(own_level).is_active, level, spell.name)
        for spell_list, counts in slots(sheet, rules).items()
        if spell_list in game.settings.spell_books
        for level in range(1, len(counts) + 1)
        for spell in _spells_of(game, spell_list, level)
        if spell.name == spell.base or spell.power(own_level).is_active
    ]
    return {name: level for _, level, name in sorted(found)}


def lacks_book(who: Combatant, rules: RuleSet) -> bool:
    """Casts from a spell book, and has not said what is in it or what is prepared."""
    sheet = who.sheet
    if type(sheet) is not Character or sheet.book or sheet.prepared:
        return False
    return any(name in GAMES[rules.game].settings.spell_books for name in slots(sheet, rules))


def is_guessed(who: Combatant, cast: Cast, rules: RuleSet) -> bool:
    """The spell was taken on trust from a book that has not been filled in."""
    return cast.spell_list in GAMES[rules.game].settings.spell_books and lacks_book(who, rules)


def _bases(names: tuple[str, ...], game: Game) -> list[str]:
    return [spell.base for name in names if (spell := game.spells.get(key(name)))]


def _open_slots(
    sheet: Character, cast: tuple[Cast, ...], spell: Spell, rules: RuleSet
) -> dict[Cast, int]:
    """The slots that the spell could take now, each with how often."""
    game, most, left = GAMES[rules.game], limits.USES, _slots_left(sheet, cast, rules)
    if sheet.prepared:
        used = _bases(tuple(each.spell for each in cast), game).count(spell.base)
        most = _bases(sheet.prepared, game).count(spell.base) - used
    unwritten = sheet.book and not sheet.prepared and spell.base not in _bases(sheet.book, game)
    return {
        Cast(spell_list, level, spell.base): count
        for spell_list, level in spell.levels.items()
        if (count := min(most, left.get((spell_list, level), 0))) > 0
        and not (unwritten and spell_list in game.settings.spell_books)
    }


def castable(who: Combatant, rules: RuleSet, only_active: bool = False) -> list[Castable]:
    """What it could spend a slot on now. A power on the sheet stands in for its spell."""
    if type(who.sheet) is not Character:
        return []
    return list(_castable(who.sheet, who.cast, rules, only_active))


@lru_cache(maxsize=1024)
def _castable(
    sheet: Character, cast: tuple[Cast, ...], rules: RuleSet, only_active: bool
) -> tuple[Castable, ...]:
    left, level = _slots_left(sheet, cast, rules), stats.level_of(sheet, rules)
    own, game = {power.name for power in sheet.powers}, GAMES[rules.game]
    lists = stats.spell_lists(sheet, rules)
    spells = (s for place, count in left.items() if count for s in _spells_of(game, *place))
    return tuple(
        Castable(power, next(iter(found)).level, sum(found.values()))
        for spell in dict.fromkeys(spells)
        if spell.known_as not in own
        and ((power := spell.power(level, lists)).is_active or not only_active)
        and (found := _open_slots(sheet, cast, spell, rules))
    )


def slot_for(who: Combatant, power: Power, rules: RuleSet) -> tuple[Cast, int] | None:
    """The slot that a caster's spell takes, and how often it could then be cast again.

    None for what takes no slot: a power on the sheet, a line that a player writes, a scroll.
    """
    sheet, game = who.sheet, GAMES[rules.game]
    if type(sheet) is not Character or any(own.name == power.name for own in sheet.powers):
        return None
    lists, spell = stats.class_of(sheet, rules).spells, game.spells.get(key(power.name))
    is_spell = (
        power == spell.power(stats.level(who, rules), lists)
        if spell
        else power in powers.of_kind("spell")
    )
    if not lists or not is_spell:
        return None
    otherwise = _OTHERWISE.format(power.name)
    if spell is None or spell.levels.keys().isdisjoint(lists):
        raise RuleError(
            f"{game.title} has no {listed(lists, 'or')} spell called {power.name}. {otherwise}",
            code="not_a_class_spell",
        )
    left = slots_left(who, rules)
    if found := _open_slots(sheet, who.cast, spell, rules):
        return next(iter(found)), sum(found.values()) - 1
    level = min(spell.levels[name] for name in lists if name in spell.levels)
    if left.keys().isdisjoint(spell.levels.items()):
        why = f"{who.name} has no slots yet for spells of level {level}, such as {power.name}."
        raise RuleError(f"{why} {otherwise}", code="no_slot")
    if not any(left.get(place) for place in spell.levels.items()):
        why = f"{who.name} has no slot of level {level} left for {power.name}."
        raise RuleError(f"{why} Slots come back with /rest.", code="no_slot")
    if sheet.prepared:
        raise RuleError(
            f"{who.name} has no {power.name} prepared. After a rest, /character edit spells: "
            "changes the list.",
            code="not_prepared",
        )
    raise RuleError(
        f"{power.name} is not in {who.name}'s spell book. The book is last in Cast's menu. "
        + otherwise,
        code="not_in_book",
    )


def read_list(text: str, rules: RuleSet) -> list[str]:
    """The spells of "sleep x2, web", each as often as it is listed."""
    game, names = GAMES[rules.game], list[str]()
    if key(text) == "none":
        return names
    for entry in filter(None, map(str.strip, re.split(r"[,;]", text))):
        entry = re.sub(r"^([0-9]+) ?[x×]? (.+)", r"\2 x\1", entry)
        found = re.fullmatch(r"(?is)(.+?)(?: ?[x×] ?([0-9]{1,2})| ?\(([0-9]{1,2})\))?", entry)
        assert found
        spell = game.spells.get(key(found[1])) or powers.known().get(key(found[1]))
        if spell is None:
            hint = did_you_mean(found[1], (each.name for each in game.spells.values()))
            raise RuleError(
                f"{game.title} has no spell called {quoted(found[1])}.{hint} "
                "/character power adds one of your own.",
                code="no_such_spell",
            )
        names += [spell.name] * int(found[2] or found[3] or 1)
        if len(names) > limits.SPELLS:
            raise RuleError(f"A sheet lists at most {limits.SPELLS} spells. Leave some out.")
    return names


def written_list(names: tuple[str, ...]) -> str:
    return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items())


def unslotted(sheet: Character, rules: RuleSet) -> list[str]:
    """The prepared spells that the day's slots do not reach to."""
    table, extra = slots(sheet, rules), []
    free = {(name, n): count for name in table for n, count in enumerate(table[name], 1)}
    for name in sheet.prepared:
        spell = GAMES[rules.game].spells.get(key(name))
        if place := next((p for p in (spell.levels.items() if spell else ()) if free.get(p)), None):
            free[place] -= 1
        else:
            extra.append(name)
    return extra
