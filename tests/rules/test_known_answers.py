"""The tables and worked attacks that were computed apart from this code."""

import json
from pathlib import Path

import pytest

from tests.rules.arena import duel, terms

KNOWN = json.loads((Path(__file__).parents[1] / "data/known-answers.json").read_text("utf-8"))


@pytest.mark.parametrize(("modifier", "hits"), KNOWN["hits_in_36_by_total_modifier"].items())
def test_hits_in_36(modifier, hits):
    blows = duel(ogre={"ac": 0}, weapon="bare hands").tries(modifier=int(modifier))
    throws = [first + second for first in range(1, 7) for second in range(1, 7)]
    assert sum(blows[throw].result != "miss" for throw in throws) == hits


@pytest.mark.parametrize(("name", "by_level"), KNOWN["lowest_critical_by_level"].items())
def test_lowest_critical(name, by_level):
    for level, lowest in enumerate(by_level, 1):
        arena = duel("critical-damage", {"move": 1}, character_class=name, level=level)
        assert arena.what_if().strike("Brom", "Ogre", lowest, 1).critical
        assert not arena.strike("Brom", "Ogre", lowest - 1, 1).critical


@pytest.mark.parametrize(("name", "by_level"), KNOWN["attacks_and_pips_by_level"].items())
def test_attacks_and_pips(name, by_level):
    for level, expected in enumerate(by_level, 1):
        if name == "monster":
            blows = duel(ogre={"hd": level}).misses("Ogre", "Brom")
        else:
            blows = duel(character_class=name, level=level).misses()
        assert [len(blows), sum(terms(blow.aim).get("pips", 0) for blow in blows)] == expected


@pytest.mark.parametrize("case", KNOWN["worked_attacks"])
def test_worked_attack(case):
    sheet = dict(case["character"])
    arena = duel(case["rules"], case["monster"], character_class=sheet.pop("class"), **sheet)
    attacker, target = ("Brom", "Ogre") if case["attacker"] == "character" else ("Ogre", "Brom")
    arena.wound(attacker, *case["attacker_wounds"]).wound(target, *case["target_wounds"])
    arena.attack(
        attacker,
        target,
        modifier=case["modifier"],
        rolls=(case["roll"],),
        damages=(case["damage"],),
    )
    assert case["after"] == {
        "hit": arena.blows[0].result != "miss",
        "hp": arena[target].hp,
        "wounds": arena.wounds(target),
        "status": arena.status(target),
    }
