"""Changing the rules. What each switch does to a roll is tested beside its rule."""

import pytest

from rules.book import ruleset
from rules.play import actions, events
from tests.rules.arena import Arena, duel, refused


def switch(arena, name, value):
    return arena.do(actions.UseRules(ruleset.with_switch(arena.encounter.rules, name, value)))


def test_a_change_in_mid_fight_is_announced_and_takes_hold_at_once():
    arena = switch(duel().begin(6, 1).wound("Ogre", 3, 2), "Wounds add up", "yes")
    assert arena.told(events.RulesChanged)[0].changes == (("wounds_add_up", "off", "on"),)
    assert [fell.who.name for fell in arena.told(events.Fell)] == ["Ogre"]
    assert switch(arena, "wounds_add_up", "off").status("Ogre") == "standing"
    with refused("in use already"):
        switch(arena, "turns", "strict")


def test_a_new_kind_of_initiative_begins_with_the_next_round():
    arena = switch(duel().begin(6, 1), "initiative", "individual")
    assert (arena.next().up, arena.next(6, 1).up) == ((1, "monsters"), (2, "Brom"))


@pytest.mark.parametrize(
    ("rules", "switches", "why"),
    [
        ("boxcars", {"critical": "range"}, "numbers on a d20"),
        ("critical-damage", {"to_hit": "2d6"}, "numbers on a d20"),
        ("boxcars", {"target_number": "armor"}, "no target_number"),
        ("hit-dice", {"monster_bonus": "on"}, "for 2d6 only"),
        ("boxcars", {"turns": "lose"}, "Did you mean loose"),
    ],
)
def test_a_mix_that_cannot_work_is_refused_with_the_reason(rules, switches, why):
    with refused(why):
        Arena(rules, **switches)


@pytest.mark.parametrize(
    ("rules", "switches", "needs", "through"),
    [
        ("critical-damage", {"target_number": "armor"}, 13, 8 - 4),
        ("critical-damage", {"armor": "deflects"}, 13, 8),
        ("hit-dice", {"target_number": "movement"}, 8, 6 - 4),
        ("hit-dice", {"to_hit": "2d6"}, 8, 6 - 4),
        ("boxcars", {"to_hit": "d20"}, 13, 6),
        ("boxcars", {"damage": "weapon"}, 8, 8),
        ("boxcars", {"armor": "both"}, 8, 6 - 4),
    ],
)
def test_one_row_can_be_changed_alone(rules, switches, needs, through):
    arena = duel(rules, switches=switches)
    assert (arena.needs(), arena.hardest().points) == (needs, through)


@pytest.mark.parametrize(("attacks", "count"), {"level": 6, "routine": 1, "ratio": 3}.items())
def test_the_attacks_switch(attacks, count):
    assert len(duel(ogre={"hd": 2}, switches={"attacks": attacks}, level=6).misses()) == count


@pytest.mark.parametrize(("top", "needs"), [("10", 14 - 5), ("none", 14 - 6)])
def test_top_level_counts_an_11th_level_as_the_10th(top, needs):
    assert duel("hit-dice", switches={"top_level": top}, level=11).needs() == needs


@pytest.mark.parametrize(
    ("name", "score"), [("fighter", "strength"), ("thief", "dexterity"), ("cleric", "prime")]
)
def test_prime_caps_level(name, score):
    Arena(prime_caps_level="on").join("Brom", name, level=12, **{score: 12})
    with refused("cannot be level 13 with a prime attribute of 12"):
        Arena(prime_caps_level="on").join("Brom", name, level=13, **{score: 12})
    with refused("cannot be level 13"):
        switch(Arena().join("Brom", name, level=13, **{score: 12}), "prime_caps_level", "on")
