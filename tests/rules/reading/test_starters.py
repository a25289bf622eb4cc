"""The starter bestiary's powers."""

import csv
from pathlib import Path

from rules.book.classes import CLASSES
from rules.book.powers import powers, write
from rules.reading import starters as source
from rules.reading.starters import starters


def lines(name):
    monster = starters()[name]
    riders = [[write(rider) for rider in attack.riders] for attack in monster.routine]
    return riders, [write(power) for power in monster.powers]


def test_the_classics_have_their_classic_powers():
    undead = "undead, immune to sleep, charm, hold and poison"
    assert lines("ghoul") == (
        [["on a hit, paralyzed, save against paralysis, not elves"]] * 3,
        [undead],
    )
    assert lines("wyvern") == ([[], ["on a hit, dies, save against poison"]], [])
    assert lines("spectre") == ([["on a hit, drain 2 levels"]], [undead, "harmed only by magic"])
    assert lines("reddragon")[1][0] == "own hp fire, save half against breath, 3 a day"
    assert [attack.damage for attack in starters()["carrioncrawler"].routine] == [""] * 8
    assert (starters()["necromancer"].character_class, starters()["necromancer"].level) == (
        "magic-user",
        7,
    )
    assert {"stirge", "owlbear", "gelatinouscube", "vampire", "wardog"} <= set(starters())


def test_no_power_in_the_file_is_lost_or_misplaced():
    table = Path(source.__file__).with_name("bestiary.csv").read_text("utf-8").splitlines()
    assert len(starters()) == len(table) - 1 >= 120
    for row, monster in zip(csv.DictReader(table), starters().values(), strict=True):
        riders = {rider for attack in monster.routine for rider in attack.riders}
        assert set(powers(row["Powers"])) <= {*riders, *monster.powers}
        assert all(rider.when == "rider" for rider in riders)
        assert monster.character_class in (None, *CLASSES)
