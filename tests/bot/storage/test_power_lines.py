"""Powers that version 2 stored field by field become lines that do the same."""

import json

import pytest

from bot.storage import codec
from bot.storage.power_lines import give_powers_lines
from rules.book.powers import Power, write
from rules.combatants import traits
from rules.combatants.combatant import Combatant


def upgraded(**fields):
    document = {"sheet": {"powers": [fields]}}
    give_powers_lines(document)
    return Power(**document["sheet"]["powers"][0])


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"damage": "7", "kind": "fire", "uses": 3, "stock": True}, "7 fire, 3 in stock"),
        (
            {"damage": "own hp", "save": "half", "against": "breath"},
            "own hp damage, save half against breath, up to 1",
        ),
        ({"attack": 0, "times": 2}, "attack, double damage"),
        ({"heal": "1d6", "per_level": True, "most": None}, "heal 1d6 a level, any number"),
        (
            {"when": "rider", "effect": "slimed", "each_round": -2, "rounds": "1d4"},
            "on a hit, effect slimed, 2 damage a round, 1d4 rounds",
        ),
        (
            {"fate": "dead", "save": "negates", "save_modifier": 2, "never": ["elf"]},
            "dies, save +2, not elves",
        ),
        (
            {"turns": True, "budget": "2d6", "most": None, "only": "undead"},
            "turn, any number, 2d6 HD, only undead",
        ),
        (
            {"when": "always", "undead": True, "immune": ["sleep", "cold"], "harmed_by": "silver"},
            "undead, immune to sleep and cold, harmed only by silver or magic",
        ),
        (
            {"when": "always", "regenerates": 3, "unless": ["fire", "acid"]},
            "regenerates 3, unless felled by fire or acid",
        ),
    ],
)
def test_a_power_of_the_tables_own_does_what_it_did(fields, line):
    assert write(upgraded(name="trick", **fields)) == line


def test_a_known_spell_keeps_only_its_uses_unless_it_was_changed():
    fields = {"damage": "1d6", "kind": "fire", "per_level": True, "save": "half", "most": None}
    assert upgraded(name="fireball", **fields, uses=1) == Power("fireball")
    assert upgraded(name="fireball", **fields, uses=2) == Power("fireball", "2 a day")
    assert upgraded(name="fireball", **fields).uses is None
    assert write(upgraded(name="fireball", **fields | {"kind": "cold"})).startswith("1d6 cold")


def test_version_3_had_a_race_in_the_name_of_a_class_and_another_name_for_a_cure():
    sheet = {"name": "Gnome", "hit_dice": 1, "hp_dice": "1d8", "ac": 5, "move": 6, "routine": []}
    sheet |= {"type": "monster", "saves_as": ["dwarf fighter", 2]}
    sheet |= {"powers": [{"name": "cure wounds", "line": "2 a day"}]}
    who = {"id": 1, "name": "Gnome", "side": "monsters", "hp": 4, "max_hp": 4, "sheet": sheet}
    stored = json.dumps({"version": 3, "document": who | {"spent": ["cure wounds"]}})
    gnome = codec.decode(stored, Combatant)
    assert (gnome.sheet.saves_as, gnome.sheet.save_race) == (("fighter", 2), "dwarf")
    (cure,) = gnome.sheet.powers
    assert (write(cure), traits.uses_left(gnome, cure)) == ("heal 1d6+1, 2 a day", 1)
