"""What it takes to hit. On 2d6 Brom needs 8 against the ogre: 8 + 2 weapon + 5 AC is over 14."""

import pytest

from rules.blows.terms import Term
from tests.rules.arena import duel, refused, terms

D20 = "critical-damage"


def test_a_total_of_14_misses_and_15_hits():
    arena = duel()
    miss = arena.strike("Brom", "Ogre", 7)
    assert (miss.result, miss.throw.total, miss.critical, miss.points) == ("miss", 7, False, 0)
    assert (terms(miss.aim), miss.aim.goal) == (
        {"weapon": 2, "AC": 5},
        Term("over", 15, role="over"),
    )
    assert miss.aim.lowest_hit() == 8
    assert arena.strike("Brom", "Ogre", 8, 3).result == "hit"
    assert (arena["Ogre"].hp, arena["Brom"].blows) == (17, 2)


@pytest.mark.parametrize(("rules", "highest", "second"), [("boxcars", 12, 3), (D20, 20, 2)])
def test_the_highest_roll_always_hits_and_the_lowest_never(rules, highest, second):
    arena = duel(rules)
    assert arena.needs(modifier=-30) == arena.misses(modifier=-30)[0].aim.lowest_hit() == highest
    assert arena.needs(modifier=30) == second


@pytest.mark.parametrize(
    ("score", "bonus"),
    {3: -3, 4: -2, 5: -2, 6: -1, 8: -1, 9: 0, 12: 0, 13: 1, 15: 1, 16: 2, 17: 2, 18: 3}.items(),
)
def test_melee_takes_strength_and_missiles_take_dexterity(score, bonus):
    assert duel(strength=score).needs() == 8 - bonus
    assert duel(strength=score, weapon="longbow").needs() == 8
    assert duel(dexterity=score, weapon="longbow").needs() == 8 - bonus
    assert duel(dexterity=score).needs() == 8


def test_level_adds_nothing_to_2d6():
    assert duel(level=9).needs() == 8


WEAPON_CLASSES = {
    0: "bare hands",
    1: "dagger, hand axe, knife, rapier, short sword, hurled short spear, light crossbow, "
    "short bow, dart, javelin, sling",
    2: "battle axe, broadsword, club, flail, long sword, mace, quarterstaff, saber, scimitar, "
    "war hammer, composite bow, heavy crossbow, longbow, katana (1d8)",
    3: "great axe, great sword, short spear",
    4: "long spear, pole arm, halberd, pike, lance",
}


@pytest.mark.parametrize(("weapon_class", "weapons"), WEAPON_CLASSES.items())
def test_weapon_classes(weapon_class, weapons):
    for weapon in weapons.split(", "):
        assert duel().needs(weapon=weapon) == 10 - weapon_class, weapon


def test_a_hurled_spear_is_a_light_missile():
    arena = duel(weapon="short spear", strength=18, dexterity=13)
    assert terms(arena.misses()[0].aim) == {"Str": 3, "weapon": 3, "AC": 5}
    assert terms(arena.misses(weapon="hurled spear")[0].aim) == {"Dex": 1, "weapon": 1, "AC": 5}


@pytest.mark.parametrize(
    ("armor", "on_2d6", "on_d20", "movement"),
    [
        ("none", 10, 9, 12),
        ("padded", 8, 8, 12),
        ("leather", 8, 7, 12),
        ("studded leather", 7, 6, 12),
        ("ring mail", 7, 6, 12),
        ("scale mail", 6, 6, 9),
        ("chain mail", 5, 5, 9),
        ("Chain Mail +2", 3, 3, 9),
        ("chain mail −1", 6, 6, 9),
        ("splint", 4, 4, 6),
        ("banded", 4, 4, 6),
        ("bronze plate and mail", 4, 4, 6),
        ("plate", 3, 3, 6),
        ("field plate", 2, 2, 6),
        ("full plate", 1, 1, 6),
        ("AC 7", 7, 7, 12),
        ("14", 5, 5, 9),
    ],
)
def test_armor(armor, on_2d6, on_d20, movement):
    for shield in (False, True):
        worn = {"armor": armor, "shield": shield, "ogre": {"hd": 0}}
        assert terms(duel(**worn).misses("Ogre", "Brom")[0].aim)["AC"] == on_2d6 - shield
        assert duel("hit-dice", **worn).needs("Ogre", "Brom") == 19 - on_d20 + shield
        assert duel(D20, **worn).needs("Ogre", "Brom") == movement


def test_armor_past_ac_0_is_shown_as_a_penalty():
    (blow,) = duel(armor="full plate +2", shield=True).misses("Ogre", "Brom", attacks=1)
    assert terms(blow.aim) == {"weapon": 1, "past AC 0": -2}


def test_armor_that_only_absorbs_makes_no_2d6_hit_rarer():
    arena = duel(switches={"armor": "absorbs"}, weapon="bare hands")
    assert (arena.needs(), terms(arena.misses()[0].aim)) == (5, {"as if unarmored": 10})
    assert duel(switches={"armor": "both"}).needs() == 8


@pytest.mark.parametrize(
    ("line", "needs"),
    [
        ({}, 9),
        ({"routine": ["rusty halberd 1d10"]}, 6),
        ({"routine": ["morningstar 1d8"]}, 8),
        ({"routine": ["+1 mace 1d6+1"]}, 7),
        ({"routine": ["halberd 1d10"], "weapon_class": -1}, 11),
    ],
)
def test_a_monster_has_the_class_of_its_weapon_or_what_its_line_says(line, needs):
    assert duel(ogre=line).needs("Ogre", "Brom") == needs


@pytest.mark.parametrize(("hd", "bonus"), {3: 0, 4: 1, 7: 1, 8: 2, 11: 2, 12: 3, 16: 3}.items())
def test_monster_bonus_is_a_quarter_of_hit_dice_up_to_3(hd, bonus):
    arena = duel(ogre={"hd": hd}, switches={"monster_bonus": "on"}, level=8)
    assert arena.needs("Ogre", "Brom", pips=(0,)) == 9 - bonus
    assert terms(arena.misses("Ogre", "Brom")[0].aim)["HD bonus"] == bonus
    assert arena.needs() == 8
    assert duel(ogre={"hd": hd}).needs("Ogre", "Brom", pips=(0,)) == 9


@pytest.mark.parametrize(
    ("name", "dexterity", "needs"),
    [
        ("fighter", 12, 9),
        ("fighter", 13, 10),
        ("ranger", 16, 11),
        ("fighter", 3, 9),
        ("cleric", 18, 9),
    ],
)
def test_only_a_fighters_high_dexterity_hinders_foes(name, dexterity, needs):
    arena = duel(character_class=name, dexterity=dexterity, armor="chain mail")
    assert arena.needs("Ogre", "Brom") == needs


def test_two_weapons_give_1_while_they_are_the_ones_in_use():
    arena = duel(weapon="short sword", offhand="dagger")
    assert (arena.needs(), arena.needs(weapon="sling"), arena.needs(weapon="mace")) == (8, 9, 8)
    assert duel(weapon="short sword").needs() == 9
    assert duel(D20, weapon="short sword", offhand="dagger").needs() == 7
    assert duel("hit-dice", weapon="short sword", offhand="dagger").needs() == 13


def test_two_weapons_must_be_light_and_rule_out_a_shield():
    for main, off in [("long sword", "dagger"), ("dagger", "mace"), ("dagger", "sling")]:
        with refused("must both be class 1"):
            duel(weapon=main, offhand=off)
    with refused("no hand for a shield"):
        duel(weapon="dagger", offhand="dagger", shield=True)


def test_the_helpless_are_attacked_at_plus_4():
    assert duel().effect("Ogre", "sleep", helpless=True).needs() == 4


def test_every_term_of_the_sum_is_named():
    arena = duel(level=10, strength=17, weapon="rapier +2", offhand="dagger")
    arena.join("Ann", dexterity=16, level=2).wound("Brom", 1, 1).effect("Brom", "bless", attack=1)
    arena.effect("Ann", "held", helpless=True, defense=3)
    aim = arena.strike("Brom", "Ann", 2, modifier=-6).aim
    assert terms(aim) == {
        "Str": 2,
        "weapon": 1,
        "magic": 2,
        "two weapons": 1,
        "wounds": -2,
        "modifier": -6,
        "helpless": 4,
        "foe's Dex": -2,
        "AC": 5,
        "pips": 1,
        "bless": 1,
        "foe's held": -3,
    }
    assert aim.lowest_hit() == 11
    assert not any(term.secret for term in aim.terms)


@pytest.mark.parametrize(("numbers", "secret"), [("hidden", True), ("open", False)])
def test_terms_that_would_give_a_monsters_numbers_away_are_marked(numbers, secret):
    switches = {"monster_numbers": numbers}
    arena = duel(ogre={"hd": 12}, switches={**switches, "monster_bonus": "on"})
    assert Term("AC", 5, secret, "ac") in arena.misses()[0].aim.terms
    first, second, *_ = arena.misses("Ogre", "Brom")
    assert {Term("HD bonus", 3, secret), Term("pips", 1, secret, "pips")} <= set(first.aim.terms)
    assert (Term("pips", 0, True, "pips") in second.aim.terms) == secret
    arena = duel(D20, switches=switches)
    assert arena.misses("Ogre", "Brom")[0].aim.terms == (Term("HD", 4, secret),)
    assert arena.misses()[0].aim.goal == Term("movement", 9, secret)
    assert arena.hardest().protection == Term("armor", -4, secret, "protection")
    assert duel("hit-dice", switches=switches).misses()[0].aim.goal == Term(
        "ascending AC", 14, secret
    )


def test_a_d20_must_reach_the_targets_movement_less_its_wounds():
    arena = duel(D20, level=2)
    assert (arena.needs(), terms(arena.misses()[0].aim)) == (8, {"class": 1})
    assert arena.wound("Ogre", 1, 1).needs() == 6
    assert arena.wound("Brom", 1).needs() == 7


def test_target_number_armor_makes_it_the_ascending_ac():
    arena = duel(D20, switches={"target_number": "armor"})
    assert (arena.needs(), arena.wound("Ogre", 1).needs()) == (13, 13)


@pytest.mark.parametrize(
    ("name", "bonus_by_level"),
    [
        ("paladin", {1: 1, 2: 1, 3: 2, 20: 10}),
        ("monk", {1: 1, 4: 1, 5: 2, 17: 5}),
        ("skald", {1: 1, 5: 1, 6: 2, 16: 4}),
        ("sorcerer", {1: 0, 5: 0, 6: 1, 16: 3}),
    ],
)
def test_class_bonus(name, bonus_by_level):
    for level, bonus in bonus_by_level.items():
        assert duel(D20, {"move": 18}, character_class=name, level=level).needs() == 18 - bonus


@pytest.mark.parametrize(("hd", "needs"), {0: 18, 1: 17, 15: 3, 16: 3}.items())
def test_a_monster_adds_its_hit_dice_up_to_15(hd, needs):
    assert duel(D20, {"hd": hd}).set("Brom", "move", 18).needs("Ogre", "Brom") == needs


@pytest.mark.parametrize(("score", "bonus"), {8: -1, 9: 0, 12: 0, 13: 1, 18: 1}.items())
def test_on_a_d20_dexterity_helps_missiles_and_ac_but_not_protection(score, bonus):
    assert duel(D20, dexterity=score, weapon="sling").needs() == 8 - bonus
    arena = duel("hit-dice", dexterity=score)
    assert arena.needs("Ogre", "Brom") == 10 + bonus
    assert arena.hardest("Ogre", "Brom").protection.value == -4


def test_a_total_of_0_reaches_a_movement_of_0():
    assert duel(D20, {"move": 1}).wound("Ogre", 1, 1).needs(modifier=-6) == 5
