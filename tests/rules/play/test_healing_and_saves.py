"""Damage that needs no attack roll, saving throws, and getting better."""

import pytest

from rules.play import actions, events
from tests.rules.arena import duel, refused, terms


def saves(arena, who, roll, modifier=0):
    return arena.do(actions.Save(arena.ids(who), modifier), roll).told(events.Saved)[0].passed


@pytest.mark.parametrize(
    ("names", "first", "floor"),
    [
        ("fighter, fighting man, borderer, ranger", 14, 4),
        ("paladin", 12, 2),
        ("cleric, druid", 15, 4),
        ("monk, thief, skald, assassin, magic-user, sorcerer, wizard", 15, 5),
    ],
)
def test_a_save_falls_by_one_a_level_to_its_floor(names, first, floor):
    for name in names.split(", "):
        for level, needs in [(1, first), (2, first - 1), (20, floor)]:
            arena = duel(character_class=name, level=level)
            assert (saves(arena, "Brom", needs - 1), saves(arena, "Brom", needs)) == (False, True)


def test_monsters_save_by_hit_dice():
    for hd, needs in enumerate([18, 17, 16, 14, 13, 12, 11, 9, 8, 6, 5, 4, 3, 3]):
        arena = duel(ogre={"hd": hd})
        assert (saves(arena, "Ogre", needs - 1), saves(arena, "Ogre", needs)) == (False, True)


def test_a_save_takes_the_modifier_less_wounds():
    arena = duel().wound("Ogre", 1, 1)
    assert (saves(arena, "Ogre", 11, 3), saves(arena, "Ogre", 12, 3)) == (False, True)
    (saved,) = arena.told(events.Saved)
    assert (saved.who.name, saved.throw.dice, saved.needs) == ("Ogre", "1d20", 13)
    assert (terms(saved), saved.against_death) == ({"wounds": -2, "modifier": 3}, False)


def test_a_trap_takes_hit_points_past_armor_and_never_wounds():
    arena = duel("critical-damage", armor="plate").damage("Brom", "2d6", 12, note="a pit")
    (hurt,) = arena.told(events.Hurt)
    assert (hurt.who.name, hurt.throw.dice, hurt.points, hurt.note) == ("Brom", "2d6", 12, "a pit")
    assert (arena["Brom"].hp, arena.wounds("Brom")) == (8, [])


@pytest.mark.parametrize(("save", "hp"), [("half", 15), ("negates", 20)])
def test_a_fireball_is_rolled_once_and_saved_against_by_each(save, hp):
    arena = duel().damage("Brom, Ogre", "3d6", 11, 14, 12, save=save)
    assert (arena["Brom"].hp, arena["Ogre"].hp) == (hp, 9)


def test_an_amount_is_never_less_than_0():
    arena = duel().damage("Brom", 5)
    assert arena.damage("Brom", "1d4-3", -2)["Brom"].hp == 15
    assert arena.heal("Brom", "1d4-3", -2)["Brom"].hp == 15
    with refused("less than 0: /damage takes"):
        arena.heal("Brom", -1)
    with refused("less than 0: /heal"):
        arena.do(actions.DealDamage(arena.ids("Brom"), "-1"), then=min, player=True)


def test_healing_stops_at_the_maximum_and_leaves_wounds():
    arena = duel().damage("Ogre", 6).wound("Ogre", 2)
    assert arena.heal("Ogre", "1d6", 5)["Ogre"].hp == 19
    (healed,) = arena.told(events.Healed)
    assert (healed.who.name, healed.throw.total, healed.wound_gone) == ("Ogre", 5, False)
    assert (arena.heal("Ogre", 5)["Ogre"].hp, arena.wounds("Ogre")) == (20, [2])


def test_a_wound_hinders_until_it_is_gone_and_spare_points_are_lost():
    arena = duel(level=4).damage("Brom", 5).wound("Brom", 2, 3)
    assert (arena.heal("Brom", 2, wound=2).wounds("Brom"), arena.needs()) == ([2, 1], 10)
    assert (arena.heal("Brom", 6, wound=2).wounds("Brom"), arena.needs()) == ([2], 9)
    assert [(e.wound, e.wound_gone) for e in arena.told(events.Healed)] == [(2, True)]
    assert (arena.heal("Brom", 2, wound=1).wounds("Brom"), arena["Brom"].hp) == ([], 15)


@pytest.mark.parametrize("number", [0, 2])
def test_a_wound_that_is_not_there_cannot_be_healed(number):
    with refused(f"Ogre has 1 wound, so there is no wound {number}"):
        duel().wound("Ogre", 1).heal("Ogre", 3, wound=number)


def test_whoever_meets_none_of_the_three_conditions_is_back_up():
    arena = duel().damage("Ogre", 20).wound("Ogre", 5)
    assert arena.heal("Ogre", 1).status("Ogre") == "vanquished"
    assert arena.heal("Ogre", 1, wound=1).status("Ogre") == "standing"
    assert [rose.who.name for rose in arena.told(events.Rose)] == ["Ogre"]


def test_healing_all_restores_everything_or_one_whole_wound():
    arena = duel().damage("Ogre", 20).wound("Ogre", 999, 2)
    assert (arena.heal("Ogre", None, wound=1).wounds("Ogre"), arena["Ogre"].hp) == ([2], 0)
    assert (arena.heal("Ogre", None).wounds("Ogre"), arena["Ogre"].hp) == ([], 20)


def test_a_blank_amount_is_not_all():
    with refused("."):
        duel().damage("Brom", 5).heal("Brom", "")


def test_healing_lifts_a_declared_vanquished_and_nothing_else():
    for declared, after in [("vanquished", "standing"), ("fled", "fled")]:
        assert duel().set("Ogre", "status", declared).heal("Ogre", 1).status("Ogre") == after
    arena = duel().damage("Brom, Ogre", 5).set("Ogre", "status", "dead")
    with refused(r"does not raise the dead \(Ogre\)"):
        arena.heal("Ogre", None)
    arena.heal("Brom, Ogre", None)
    assert (arena["Brom"].hp, arena["Ogre"].hp) == (20, 15)


def test_at_0_a_passed_save_fights_on_and_saves_again_at_each_hit():
    arena = duel("hit-dice", hp=5).damage("Brom", 4).attack("Ogre", "Brom", 15, 5, 14, attacks=1)
    assert (arena["Brom"].hp, arena.status("Brom")) == (0, "standing")
    assert arena.told(events.Saved)[0].against_death
    assert arena.damage("Brom", 0).status("Brom") == "standing"
    assert arena.damage("Brom", 1, 14).status("Brom") == "standing"
    assert arena.attack("Ogre", "Brom", 15, 2, 13).status("Brom") == "dying"
    assert [(e.cause, e.by.name) for e in arena.told(events.Fell)] == [("death_save", "Ogre")]


def test_the_dying_save_no_more_and_get_up_when_healed():
    arena = duel("hit-dice").damage("Brom", 20, 13).damage("Brom", 3)
    with refused("Brom is dying"):
        arena.attack("Brom", "Ogre")
    assert arena.heal("Brom", 1).status("Brom") == "standing"


def test_at_zero_can_be_switched_alone():
    assert duel(switches={"at_zero": "save"}).damage("Brom", 20, 14).status("Brom") == "standing"
    arena = duel("hit-dice", switches={"at_zero": "vanquished"})
    assert arena.damage("Brom", 20).status("Brom") == "vanquished"


def test_a_wound_keeps_its_own_note_as_it_heals():
    arena = duel()
    arena.do(actions.DealWound(arena.ids("Ogre"), 2, "an arrow")).attack("Brom", "Ogre", 12, 3)
    arena.heal("Ogre", 1, wound=1).heal("Ogre", 1, wound=2)
    assert [(w.severity, w.note) for w in arena["Ogre"].wounds] == [(1, "an arrow"), (2, "")]


def test_one_who_is_hurt_at_0_while_down_from_a_wound_no_longer_holds_on():
    arena = duel("hit-dice").damage("Brom", 20, 14).wound("Brom", 2).damage("Brom", 1)
    assert arena.heal("Brom", 2, wound=1).status("Brom") == "dying"
