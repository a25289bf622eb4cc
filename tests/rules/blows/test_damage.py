"""How hard a hit lands, and what armor takes off it."""

import pytest

from rules.play import events
from tests.rules.arena import duel, terms

D20 = "critical-damage"
NAKED = {"ac": 9}


def test_2d6_damage_is_a_d6_with_strength_in_melee_only():
    arena = duel(strength=17, weapon="long sword +1")
    damage = arena.strike("Brom", "Ogre", 9, 5).damage
    assert (damage.throw.dice, terms(damage)) == ("1d6", {"Str": 2, "magic": 1})
    assert (damage.force, damage.protection, arena["Ogre"].hp) == (8, None, 12)
    assert arena.told(events.BlowStruck)[0].weapon == "long sword +1"
    assert arena.hardest(weapon="heavy crossbow").points == 6


@pytest.mark.parametrize(
    ("weapon", "dice"), [("mace", "1d6"), ("great axe", "2d6kh1"), ("pike", "2d6kh1")]
)
def test_heavy_weapons_keep_the_better_of_two_dice(weapon, dice):
    assert duel(weapon=weapon).hardest().throw.dice == dice


def test_a_monsters_printed_damage_counts_only_where_weapons_have_their_own_dice():
    line = {"routine": ["+1 club 2d8+1"]}
    assert duel(ogre=line).hardest("Ogre", "Brom").force == 6 + 1
    assert duel(D20, line).hardest("Ogre", "Brom").force == 16 + 1


def test_a_monster_handed_a_magic_sword_adds_its_plus():
    assert duel(D20).hardest("Ogre", "Brom", weapon="long sword +2").force == 8 + 2


def test_a_hit_does_at_least_1_before_protection():
    arena = duel(strength=3, level=3).wound("Brom", 1)
    assert terms(arena.strike("Brom", "Ogre", 12, 1).damage) == {"Str": -3, "wound": -1}
    assert arena.wounds("Ogre") == [1]
    assert duel(D20, {"ac": 8}, strength=3).strike("Brom", "Ogre", 15, 1).points == 0
    assert duel(D20, NAKED, strength=3).strike("Brom", "Ogre", 15, 1).points == 1


WEAPON_DICE = {
    ("1d2", 0): "bare hands",
    ("1d3", 0): "dart",
    ("1d4", 0): "club, dagger, knife, sling",
    ("1d4", 1): "war hammer, light crossbow",
    ("1d6", 0): "hand axe, mace, short spear, long spear, hurled spear, staff, short sword, "
    "rapier, javelin, short bow, longbow, composite bow",
    ("1d6", 1): "heavy crossbow",
    ("1d8", 0): "battle axe, long sword, broadsword, scimitar, saber, flail",
    ("1d8", 1): "pole arm, halberd, pike, katana (1d8+1)",
    ("1d10", 0): "great sword, great axe",
    ("2d4", 1): "lance",
}


@pytest.mark.parametrize(("dice", "weapons"), WEAPON_DICE.items())
def test_weapon_dice(dice, weapons):
    for weapon in weapons.split(", "):
        damage = duel(D20, weapon=weapon).hardest()
        assert (damage.throw.dice, terms(damage).get("weapon", 0)) == dice, weapon


@pytest.mark.parametrize(
    ("score", "to_hit", "to_damage"),
    [
        (4, -2, -1),
        (5, -1, 0),
        (6, -1, 0),
        (7, 0, 0),
        (12, 0, 0),
        (13, 1, 0),
        (15, 1, 0),
        (16, 1, 1),
        (17, 2, 2),
        (18, 2, 3),
    ],
)
def test_d20_strength_helps_only_fighters_and_hinders_anyone(score, to_hit, to_damage):
    for name, most in [("ranger", 9), ("cleric", 0)]:
        arena = duel(D20, character_class=name, strength=score)
        assert terms(arena.misses()[0].aim).get("Str", 0) == min(to_hit, most)
        assert terms(arena.hardest()).get("Str", 0) == min(to_damage, most)


@pytest.mark.parametrize(("ac", "through"), {10: 8, 9: 8, 8: 7, 2: 1, 1: 0, -3: 0}.items())
def test_protection_is_9_less_the_ac(ac, through):
    arena = duel(D20, {"ac": ac})
    blow = arena.strike("Brom", "Ogre", 15, 8)
    assert (blow.result, arena["Ogre"].hp) == ("hit" if through else "absorbed", 20 - through)


def test_protection_counts_shield_and_magic():
    assert duel(D20, armor="chain mail +2", shield=True).hardest("Ogre", "Brom").points == 10 - 7


@pytest.mark.parametrize(("minimum", "hp"), [("0", 20), ("1", 19)])
def test_armor_minimum_lets_a_dagger_through_plate(minimum, hp):
    arena = duel(D20, {"ac": 3}, {"armor_minimum": minimum}, weapon="dagger")
    assert arena.attack("Brom", "Ogre", 15, 4)["Ogre"].hp == hp


def test_a_spell_is_one_light_missile_attack_with_its_own_dice():
    arena = duel(level=4, strength=18, dexterity=13)
    (blow,) = arena.attack("Brom", "Ogre", 8, 7, weapon="2D4 + 1").blows
    assert terms(blow.aim) == {"Dex": 1, "weapon": 1, "AC": 5}
    assert (arena["Ogre"].hp, arena.told(events.BlowStruck)[0].weapon) == (12, "2d4+1 spell")
    assert len(arena.misses(weapon="1d4", attacks=3)) == 3
    assert len(arena.misses(weapon="1d4", rolls=(2, 2))) == 2
    assert len(arena.misses(weapon="dagger")) == 4


def test_a_spell_can_be_a_critical():
    assert duel(D20).attack("Brom", "Ogre", 19, 7, weapon="2d6").wounds("Ogre") == [3]


def test_dice_that_the_gm_sets_are_used_under_any_rules_until_cleared():
    arena = duel().set("Ogre", "damage", "3d4+2")
    assert arena.hardest("Ogre", "Brom").force == 14
    assert arena.set("Ogre", "damage", "auto").hardest("Ogre", "Brom").force == 6


@pytest.mark.parametrize(("hd", "dice"), {0: "1d6", 1: "1d6", 2: "2d6", 3: "3d6kh2"}.items())
def test_the_pool_has_a_die_for_each_hit_die(hd, dice):
    assert duel("hit-dice", {"hd": hd}).hardest("Ogre", "Brom").throw.dice == dice


def test_a_second_weapon_adds_a_die_to_the_pool_and_strength_is_added():
    damage = duel("hit-dice", level=2, strength=17, weapon="dagger", offhand="dagger").hardest()
    assert (damage.throw.dice, damage.force, damage.points) == ("3d6kh2", 12 + 2, 14 - 4)


@pytest.mark.parametrize(("ac", "through"), {4: 7, 3: 6, 2: 6}.items())
def test_protection_stops_at_6_against_a_pool(ac, through):
    assert duel("hit-dice", {"ac": ac}, level=2).hardest().points == through


def test_one_hit_die_can_still_hurt_plate():
    assert duel("hit-dice", {"ac": 3}).attack("Brom", "Ogre", 20, 6)["Ogre"].hp == 19
