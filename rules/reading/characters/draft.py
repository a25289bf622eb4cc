"""One character's entries, gathered as they are read."""

import re
from typing import Any, NamedTuple

from rules.book import abilities, equipment
from rules.book.classes import CLASSES, CLERICS, MAGIC_USERS
from rules.book.powers import Power
from rules.combatants.character import USUAL_SCORE, Changes
from rules.errors import RuleError
from rules.text.names import tidy


class Written(NamedTuple):
    line: int
    name: str
    changes: Changes
    player: str
    """As it was written: a mention, a name, or nothing."""
    unused: tuple[str, ...]
    """What was understood, but has no place on a sheet."""


class Draft:
    def __init__(self) -> None:
        self.entries: dict[str, Any] = {}
        self.powers: list[Power] = []
        self.unused: list[str] = []

    def put(self, entry: str, value: object) -> None:
        if self.entries.setdefault(entry, value) != value:
            raise RuleError(
                f"The {entry} is given twice, as {self.entries[entry]} and {value}. "
                "Keep one, and give each character a line of its own."
            )

    def carry(self, entry: str, text: str) -> None:
        """A sheet has one weapon of each kind, so the first counts."""
        if self.entries.setdefault(entry, text) != text:
            self.unused.append(text)

    def written(self, line: int, name: str) -> Written:
        entries = dict(self.entries)
        if "weapon" not in entries and "missile" in entries:
            entries["weapon"] = entries.pop("missile")
        self._settle_class(entries)
        self._settle_armor(entries)
        _settle_hit_points(entries)
        player = entries.pop("player", "")
        changes = Changes(**entries, add_powers=tuple(self.powers) or None)
        return Written(line, tidy(name), changes, player, tuple(self.unused))

    def _settle_class(self, entries: dict[str, Any]) -> None:
        race, name = entries.pop("race", ""), entries.pop("class", None)
        if not name and race.lower() in CLASSES:
            name = race.lower()
        if race.lower() not in ("", "human", name):
            self.unused.append(race)
        entries["character_class"] = name
        group = CLASSES[name].group if name else None
        for score, prime_of in (("intelligence", MAGIC_USERS), ("wisdom", CLERICS)):
            if (number := entries.pop(score, None)) and group is prime_of:
                entries.setdefault("prime", number)
            elif number:
                self.unused.append(f"{score[:3].title()} {number}")

    def _settle_armor(self, entries: dict[str, Any]) -> None:
        if (ac := entries.pop("ac", None)) is None:
            return
        if "armor" in entries:
            self.unused.append(f"AC {ac} (the armor decides)")
        else:
            # A written AC has the shield and Dexterity in it, which the rules would count again.
            dodge = abilities.small_bonus(entries.get("dexterity", USUAL_SCORE))
            bare = equipment.descending(ac) + bool(entries.get("shield")) + dodge
            entries["armor"] = f"AC {min(bare, 10)}"


def _settle_hit_points(entries: dict[str, Any]) -> None:
    plain, most, present = (entries.pop(entry, None) for entry in ("hp", "max hp", "present hp"))
    if most is None:
        most = present if plain is None else plain
    elif present is None:
        present = plain
    if most == 0:
        raise RuleError("With 0 hit points, give the maximum too: hp 0/8.")
    entries.update(hp=most, present_hp=present)


def pieces(text: str) -> list[str]:
    """Split at commas and their like, except within brackets."""
    found = re.findall(r"(?:\([^()]*\)|[^,;|·•\t\n])+", text)
    return [piece for raw in found if (piece := " ".join(raw.split()).strip(' ."“”'))]
