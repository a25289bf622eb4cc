"""Characters' sheets, monsters' labels, and the GM's corrections."""

import pytest

from rules.combatants.character import Changes
from rules.play import actions
from tests.rules.arena import Arena, duel, refused


def edit(arena, *dice, **changes):
    return arena.do(actions.Revise(arena["Brom"].id, Changes(**changes)), *dice)["Brom"]


@pytest.mark.parametrize(
    ("names", "first", "most", "die"),
    [
        ("fighter, fighting man, borderer, paladin", 1, 9, 8),
        ("ranger", 2, 10, 8),
        ("cleric, druid", 1, 9, 6),
        ("monk", 1, 16, 4),
        ("thief, skald", 1, 10, 4),
        ("assassin", 1, 13, 6),
        ("magic-user, sorcerer, wizard", 1, 11, 4),
    ],
)
def test_hit_dice_stop_at_the_classs_limit(names, first, most, die):
    for name in names.split(", "):
        for level, count in [(1, first), (20, most)]:
            arena = Arena().join("Brom", name, (die,) * count, level=level, hp=None)
            assert arena.events[0].hit_dice.dice == f"{count}d{die}"
            assert arena.wound("Brom", count).status("Brom") == "standing"
            assert arena.wound("Brom", count + 1).status("Brom") == "vanquished"


@pytest.mark.parametrize(("score", "hp"), {8: 1 + 4, 9: 6, 12: 6, 13: 8}.items())
def test_constitution_changes_each_hit_die_but_not_to_below_1(score, hp):
    arena = Arena().join("Brom", "fighter", (1, 5), level=2, hp=None, constitution=score)
    assert arena["Brom"].max_hp == hp


def test_a_new_level_rolls_its_hit_dice_and_a_lost_one_scales_hit_points():
    arena = duel(level=8, hp=40).damage("Brom", 10)
    brom = edit(arena, 5, level=12)
    assert (brom.hp, brom.max_hp) == (41, 51)
    assert edit(arena, level=3).max_hp == 15


@pytest.mark.parametrize(
    "sheet", [{"level": 0}, {"level": 41}, {"hp": 0}, {"strength": 2}, {"prime": 19}]
)
def test_numbers_off_the_tables_are_refused(sheet):
    with refused("must be a whole number from"):
        Arena().join(**sheet)


def test_labels_are_never_used_twice():
    arena = Arena().add("Orc", 3).add("Ogre")
    arena.do(actions.Remove(arena.ids("Orc 2"))).add("Orc").add("Ogre")
    names = [who.name for who in arena.encounter.combatants.values()]
    assert names == ["Orc 1", "Orc 3", "Ogre", "Orc 4", "Ogre 2"]


def test_two_cannot_share_a_name():
    with refused("D'Arcy is already"):
        Arena().join("D'Arcy").join("d’arcy")


def test_an_override_holds_until_it_is_set_to_auto():
    arena = duel().set("Ogre", "ac", 2).set("Brom", "weapon_class", 4)
    assert arena.needs() == 9
    assert arena.set("Ogre", "ac", "auto").set("Brom", "weapon_class", "Auto").needs() == 8


def test_corrections_keep_hit_points_in_bounds():
    arena = duel().damage("Ogre", 2)
    with refused("at most 20 hp"):
        arena.set("Ogre", "hp", 21)
    assert arena.set("Ogre", "max_hp", 7)["Ogre"].hp == 7
    with refused("Heal them"):
        arena.set("Ogre", "hp", 0).set("Ogre", "status", "standing")


def test_fewer_hit_dice_can_fell_the_wounded():
    assert duel().wound("Ogre", 4).set("Ogre", "hd", 3).status("Ogre") == "vanquished"
