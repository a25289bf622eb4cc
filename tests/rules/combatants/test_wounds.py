"""Criticals, wounds, the ways to be vanquished, and a fighter's disarm and push."""

import pytest

from rules.play import actions, events
from tests.rules.arena import duel, refused

D20 = "critical-damage"


def falls(arena):
    return [(e.who.name, e.status, e.cause, e.by and e.by.name) for e in arena.told(events.Fell)]


def test_boxcars_wound_and_leave_hit_points_alone():
    arena = duel()
    assert not arena.strike("Brom", "Ogre", 11, 3).critical
    blow = arena.strike("Brom", "Ogre", 12, 3)
    assert (blow.result, blow.critical) == ("wound", True)
    assert (arena["Ogre"].hp, arena.wounds("Ogre")) == (17, [3])


@pytest.mark.parametrize(("rules", "roll", "hp"), [("man-to-man", 12, 14), ("hit-dice", 20, 18)])
def test_sets_without_criticals_still_count_wounds_dealt_by_hand(rules, roll, hp):
    arena = duel(rules).attack("Brom", "Ogre", roll, 6)
    assert (arena["Ogre"].hp, arena.wounds("Ogre")) == (hp, [])
    assert arena.wound("Ogre", 5).status("Ogre") == "vanquished"


def test_a_natural_critical_on_a_d20_is_a_20():
    blows = duel(D20, switches={"critical": "natural"}, level=9).tries()
    assert [natural for natural, blow in blows.items() if blow.critical] == [20]


@pytest.mark.parametrize(("hd", "lowest"), {0: 20, 1: 19, 8: 12, 16: 4}.items())
def test_a_monsters_critical_range_is_20_less_its_hit_dice(hd, lowest):
    blows = duel(D20, {"hd": hd}).tries("Ogre", "Brom")
    assert min(natural for natural, blow in blows.items() if blow.critical) == lowest


def test_a_roll_in_the_critical_range_must_also_hit():
    assert duel(D20, {"move": 24}).strike("Brom", "Ogre", 19).result == "miss"


def test_wounds_never_change_the_natural_die():
    assert duel(D20, level=2).wound("Brom", 1, 1).strike("Brom", "Ogre", 19, 8).result == "wound"


def test_a_critical_that_armor_stops_is_no_wound():
    arena = duel(D20)
    assert arena.strike("Brom", "Ogre", 20, 4).result == "absorbed"
    assert arena.attack("Brom", "Ogre", 20, 5).wounds("Ogre") == [1]


def test_hit_points_stop_at_0_which_vanquishes():
    arena = duel(ogre={"hp": 4}).attack("Brom", "Ogre", 9, 3)
    assert arena.status("Ogre") == "standing"
    assert arena.attack("Brom", "Ogre", 9, 6)["Ogre"].hp == 0
    assert falls(arena) == [("Ogre", "vanquished", "hp", "Brom")]


@pytest.mark.parametrize(("damage", "fell"), [(13, False), (14, True)])
def test_one_critical_for_14_drops_the_hill_giant_and_13_does_not(damage, fell):
    arena = duel(D20, {"hd": 8, "ac": 4}).attack("Brom", "Ogre", 20, damage, weapon="3d6")
    assert falls(arena) == [("Ogre", "vanquished", "wound_depth", "Brom")] * fell


def test_more_wounds_than_hit_dice_vanquish():
    arena = duel().wound("Ogre", 4, 4, 4, 4)
    assert arena.status("Ogre") == "standing"
    assert falls(arena.wound("Ogre", 1)) == [("Ogre", "vanquished", "wound_count", None)]


def test_any_wound_fells_what_has_under_1_hit_die():
    assert duel(ogre={"hd": 0}).wound("Ogre", 1).status("Ogre") == "vanquished"


def test_wounds_add_up_when_switched_on():
    arena = duel(switches={"wounds_add_up": "on"}).wound("Ogre", 2, 2)
    assert arena.status("Ogre") == "standing"
    assert falls(arena.wound("Ogre", 1)) == [("Ogre", "vanquished", "wound_sum", None)]


def test_a_wound_by_hand_keeps_its_severity_and_note():
    arena = duel(level=4, armor="plate")
    arena.do(actions.DealWound(arena.ids("Brom"), 3, " a knife\nin the back "))
    (told,) = arena.told(events.Wounded)
    assert (told.who.name, told.severity, told.note) == ("Brom", 3, "a knife in the back")
    assert [(w.severity, w.note) for w in arena["Brom"].wounds] == [(3, "a knife in the back")]
    assert arena.wound("Brom", 1)["Brom"].wounds[1].note == ""


def test_wounds_have_limits():
    arena = duel()
    with refused("at least 1"):
        arena.wound("Ogre", 0)
    arena.do(actions.DealWound(arena.ids("Ogre"), 1, "x" * 200))
    with refused("That note has 201 characters"):
        arena.do(actions.DealWound(arena.ids("Ogre"), 1, "x" * 201))
    arena.wound("Ogre", *[1] * 109)
    with refused("most wounds"):
        arena.wound("Ogre", 1)


def test_the_disarmed_fight_bare_handed_until_they_give_up_a_round():
    arena = duel(D20, {"routine": ["club 1d10"]}).begin(6, 1)
    (blow,) = arena.attack("Brom", "Ogre", 19, critical="disarm").blows
    assert (blow.result, blow.critical, blow.throw.total, blow.aim.die) == (
        "disarm",
        True,
        19,
        "1d20",
    )
    assert (arena["Ogre"].hp, arena.wounds("Ogre")) == (20, [])
    assert arena.hardest("Ogre", "Brom").throw.dice == "1d2"
    with refused("is disarmed"):
        arena.attack("Ogre", "Brom", weapon="mace")
    arena.do(actions.Rearm(arena.ids("Ogre")))
    with refused("no attacks left"):
        arena.attack("Ogre", "Brom")
    assert arena.next(1, 6).hardest("Ogre", "Brom").throw.dice == "1d10"


def test_whoever_has_attacked_rearms_in_the_next_round():
    arena = duel(D20).begin(6, 1).attack("Brom", "Ogre", 19, critical="disarm")
    with refused("can rearm in the next"):
        arena.attack("Ogre", "Brom", 1).do(actions.Rearm(arena.ids("Ogre")))


def test_a_second_disarm_wounds_instead_and_an_ordinary_hit_does_damage():
    arena = duel(level=3).attack("Brom", "Ogre", 12, 12, 2, 11, 5, critical="disarm")
    assert [blow.result for blow in arena.blows] == ["disarm", "wound", "hit"]
    assert arena.strike("Brom", "Ogre", 12, critical="push").result == "push"


def test_only_a_fighter_disarms_and_only_where_there_are_criticals():
    with refused("Only a fighter may push"):
        duel(character_class="cleric").attack("Brom", "Ogre", critical="push")
    with refused("no criticals"):
        duel("man-to-man").attack("Brom", "Ogre", critical="disarm")


@pytest.mark.parametrize("pushes", [1, 2])
def test_each_push_costs_an_attack_of_the_coming_phase(pushes):
    arena = duel(level=pushes).begin(6, 1).attack("Brom", "Ogre", *[12] * pushes, critical="push")
    assert (arena["Ogre"].hp, len(arena.misses("Ogre", "Brom"))) == (20, 4 - pushes)
    assert len(arena.next(1, 6).misses("Ogre", "Brom")) == 4


@pytest.mark.parametrize("pushes", [1, 2])
def test_a_push_after_the_foes_phase_costs_an_attack_of_the_next_round(pushes):
    arena = duel(level=pushes).begin(1, 6).next()
    arena.attack("Brom", "Ogre", *[12] * pushes, 1, 6, critical="push")
    assert len(arena.misses("Ogre", "Brom")) == 4 - pushes
    assert len(arena.next().next(1, 6).misses("Ogre", "Brom")) == 4


def test_a_foe_with_nothing_to_lose_in_this_round_pays_in_the_next():
    surprised = duel(level=2).begin(3, surprised=("monsters",))
    spent = duel(level=2).begin(6, 1).attack("Ogre", "Brom", then=min)
    for arena in (surprised, spent):
        arena.strike("Brom", "Ogre", 12, critical="push")
        while arena.encounter.round == 1:
            arena.do(actions.Next(), then=min)
        assert len(arena.misses("Ogre", "Brom")) == 3


def test_a_push_before_initiative_is_paid_in_round_1():
    arena = duel(D20).attack("Brom", "Ogre", 20, critical="push")
    assert len(arena.attack("Ogre", "Brom", 1).blows) == 1
    with refused("no attacks left"):
        arena.begin(1, 6).attack("Ogre", "Brom")
