"""Spells as each game prints them. The numbers are the books'."""

import pytest

from rules.book import ruleset
from rules.book.powers import powers
from rules.campaign import party
from rules.combatants import character, per_round, stats
from rules.play import actions, events
from tests.rules.arena import Arena, Script, refused, terms

SW, BX, BF = "swords-wizardry", "bx", "basic-fantasy"
UNDEAD = powers("undead")


def mage(game=BX, level=5, rules="classic", character_class="magic-user", **switches):
    arena = Arena(rules, game=game, **switches).join("Mira", character_class, level=level)
    return arena.join("Brom", owner=2, level=4)


def names(arena, who):
    return [effect.name for effect in arena[who].effects]


@pytest.mark.parametrize("game", [SW, BX, BF])
@pytest.mark.parametrize("rules", ruleset.NAMED)
def test_haste_doubles_attacks_and_movement(rules, game):
    def speed():
        who, chosen = arena["Brom"], arena.encounter.rules
        return per_round.attacks(who, chosen, arena["Ogre"]), stats.movement(who)

    arena = mage(game, rules=rules).add()
    attacks, move = speed()
    arena.cast("Mira", "haste")
    assert speed() == (2 * attacks, 2 * move)
    assert len(arena.misses("Brom")) == 2 * attacks
    assert names(arena, "Ogre") == []


@pytest.mark.parametrize(
    ("game", "level", "missiles"),
    [(SW, 4, 1), (SW, 5, 3), (BX, 5, 1), (BX, 6, 3), (BF, 4, 2), (BF, 13, 5)],
)
def test_magic_missiles_by_level(game, level, missiles):
    arena = mage(game, level).add(hp=99)
    arena.do(actions.UsePower(1, "magic missile"), then=max)
    assert 99 - arena["Ogre"].hp == missiles * (5 if game == SW else 7)


def test_magic_missiles_are_split_among_targets():
    arena = mage(BX, 6).add("Orc", 2).cast("Mira", "magic missile", "Orc 1, Orc 2", 14, 2)
    assert (arena["Orc 1"].hp, arena["Orc 2"].hp) == (6, 18)


def test_sleep_in_swords_and_wizardry_goes_by_its_table():
    arena = mage(SW).add("Goblin", 5, hd=1).cast("Mira", "sleep", "", 4)
    assert [bool(arena[f"Goblin {n}"].effects) for n in range(1, 6)] == [True] * 4 + [False]
    ogres = mage(SW).add(count=2).cast("Mira", "sleep")
    assert (names(ogres, "Ogre 1"), names(ogres, "Ogre 2")) == (["asleep"], [])


def test_sleep_in_basic_fantasy_has_a_save_and_takes_one_of_four_hit_dice_alone():
    arena = mage(BF).add().add("Orc", hd=1)
    assert names(arena.what_if().cast("Mira", "sleep", "", 2), "Ogre") == []
    assert arena.cast("Mira", "sleep", "Ogre", 2)["Ogre"].effects[0].rounds == 25


def test_hold_person_takes_1d4_or_one_at_minus_2():
    arena = mage(character_class="cleric").add("Orc", 4, hd=1)
    (save,) = arena.what_if().cast("Mira", "hold person", "Orc 1", 10).told(events.Saved)
    assert terms(save) == {"modifier": -2}
    assert len(arena.cast("Mira", "hold person", "", 2, 1, 1).told(events.Affected)) == 2


def test_the_charmed_change_sides_and_go_back_when_it_ends():
    arena = mage().add().add("Orc", hd=1).begin(6, 1).cast("Mira", "charm", "Ogre", 2)
    assert (arena["Ogre"].side, arena["Ogre"].owner) == ("party", 1)
    assert arena.what_if().attack("Ogre", "", 1, player=True).targets == ["Orc"]
    for ended in (
        arena.what_if().damage("Ogre", 99),
        arena.do(actions.EndEffect(arena.ids("Ogre"), "charm")),
    ):
        assert (ended["Ogre"].side, ended["Ogre"].owner) == ("monsters", None)


def test_charming_the_last_foe_wins_and_it_walks_on_with_its_experience_given_once():
    arena = mage().add(xp=100).cast("Mira", "charm", "Ogre", 2).begin(3)
    assert arena.encounter.decided()
    assert sum(e.experience for e in arena.do(actions.End()).told(events.Awarded)) == 100
    ogre = party.members(arena.encounter)[-1]
    assert (ogre.name, ogre.owner, ogre.sheet.xp, ogre.effects[0].name) == ("Ogre", 1, 0, "charmed")


def test_a_charmed_character_is_run_by_its_charmer_until_the_singer_falls():
    arena = mage().add("Harpy", powers=powers("song: charmed, until its source falls"))
    arena.cast("Harpy", "song", "Brom")
    assert (arena["Brom"].side, arena["Brom"].owner) == ("monsters", None)
    assert character.at_rest(arena["Brom"]).owner == 2
    brom = arena.damage("Harpy", 99)["Brom"]
    assert (brom.side, brom.owner) == ("party", 2)


@pytest.mark.parametrize(("game", "casting_ends_it"), [(SW, False), (BX, True), (BF, True)])
def test_invisibility_is_minus_4_until_an_attack(game, casting_ends_it):
    arena = mage(game).add()
    seen = arena.needs("Ogre", "Mira")
    arena.cast("Mira", "invisibility")
    assert arena.needs("Ogre", "Mira") == seen + 4
    assert (
        "invisible" not in names(arena.what_if().cast("Mira", "shield"), "Mira")
    ) == casting_ends_it
    assert names(arena.attack("Mira", "Ogre", 1), "Mira") == []


def test_in_bx_every_attack_takes_a_mirror_image_even_a_miss():
    arena = mage().add().cast("Mira", "mirror image", "", 2)
    assert [arena.strike("Ogre", "Mira", roll).result for roll in (1, 20)] == ["image", "image"]
    assert (arena["Mira"].effects, arena.strike("Ogre", "Mira", 20, 3).result) == ((), "hit")


def test_in_swords_and_wizardry_an_image_is_struck_by_chance():
    arena = mage(SW).add().cast("Mira", "mirror image", "", 2)
    assert arena.strike("Ogre", "Mira", 1, 20, 3).result == "hit"
    assert arena.strike("Ogre", "Mira", 2, 1).result == "miss"
    assert (arena.strike("Ogre", "Mira", 3, 20).result, arena["Mira"].effects[0].charges) == (
        "image",
        1,
    )


def test_shield_sets_armor_class():
    arena = mage().add().cast("Mira", "shield")
    who, rules = arena["Mira"], arena.encounter.rules
    assert (stats.armor_class(who, rules), stats.armor_class(who, rules, missile=True)) == (4, 2)


def test_resist_fire_takes_1_from_each_die_but_a_1_in_bx_and_half_in_basic_fantasy():
    for game, lost in ((BX, 10 - 2), (BF, 5)):
        arena = mage(game, character_class="cleric").cast("Mira", "resist fire", "Brom")
        assert arena.damage("Brom", "3d6", (1, 4, 5), note="fire")["Brom"].hp == 20 - lost


def test_striking_adds_a_die_and_harms_what_only_magic_does():
    arena = mage(character_class="cleric", level=6).add(powers=powers("weapon immunity"))
    assert arena.strike("Brom", "Ogre", 20).result == "immune"
    assert arena.cast("Mira", "striking", "Brom").hardest().force == 8 + 6


def test_strength_raises_a_fighters_score():
    arena = mage(SW).add().cast("Mira", "strength", "Brom", 8, 1)
    assert terms(arena.hardest()) == {"Str": 3}


def test_protection_from_evil_keeps_off_the_enchanted_until_its_bearer_strikes_one():
    arena = mage().add(nature=("enchanted",)).cast("Mira", "protection from evil")
    assert arena.strike("Ogre", "Mira", 20).result == "immune"
    assert arena.attack("Mira", "Ogre", 1).strike("Ogre", "Mira", 20, 3).result == "hit"


def test_protection_from_normal_missiles_and_the_anti_magic_shell():
    arena = mage(level=11).cast("Mira", "protection from normal missiles", "Mira")
    assert arena.strike("Brom", "Mira", 20, weapon="sling").result == "immune"
    assert arena.strike("Brom", "Mira", 20, 1, weapon="sling +1").result == "hit"
    arena.cast("Mira", "anti-magic shell").add(powers=powers("fireball"))
    assert arena.cast("Ogre", "fireball", "Mira").told(events.Unaffected)
    with refused("cannot use sleep"):
        arena.cast("Mira", "sleep")


def test_the_confused_roll_each_round():
    arena = mage(level=7).add("Orc", 3, hd=1).begin(6, 1).cast("Mira", "confusion", "", 3, 5, 8, 9)
    arena.next()
    assert arena.what_if().attack("Orc 1", "Brom", 1).targets == ["Brom"]
    assert arena.what_if().attack("Orc 3", "Brom", 1, 1).targets == ["Orc 1"]
    with refused("no attacks left"):
        arena.attack("Orc 2", "Brom")


def test_dispel_magic_may_fail_against_a_higher_caster():
    arena = mage().add(hd=9, powers=powers("hold monster")).cast("Ogre", "hold monster", "Brom", 1)
    assert names(arena.what_if().cast("Mira", "dispel magic", "", 81), "Brom") == ["held"]
    assert names(arena.cast("Mira", "dispel magic", "", 80), "Brom") == []


def test_a_curse_outlasts_the_fight_and_rest_until_it_is_removed():
    arena = mage(level=6, character_class="cleric").add(powers=powers("curse"))
    arena.cast("Ogre", "curse", "Brom", 1).cast("Mira", "bless").do(
        actions.Rest(arena.ids("Brom"), 30)
    )
    assert [effect.name for effect in character.at_rest(arena["Brom"]).effects] == ["cursed"]
    assert names(arena.cast("Mira", "remove curse", "Brom"), "Brom") == []


def test_the_dead_the_poisoned_and_the_petrified_are_brought_back():
    arena = mage(level=9, character_class="cleric").add()
    stone = arena.what_if().cast("Ogre", "look: petrified", "Brom")
    assert stone.cast("Mira", "stone to flesh", "Brom")["Brom"].hp == 20
    poisoned = arena.what_if().cast("Ogre", "fang: poison, dies", "Brom")
    assert poisoned.cast("Mira", "neutralize poison", "Brom").status("Brom") == "standing"
    with refused("no need of neutralize poison"):
        arena.damage("Brom", 99).cast("Mira", "neutralize poison", "Brom")
    arena.cast("Mira", "raise dead", "Brom")
    assert (arena["Brom"].hp, names(arena, "Brom")) == (1, ["convalescent"])
    rested = arena.do(actions.Rest(arena.ids("Brom"), 13), then=min)
    assert names(rested, "Brom") and not names(
        rested.do(actions.Rest(arena.ids("Brom")), then=min), "Brom"
    )


def test_in_bx_a_cure_ends_paralysis_in_place_of_healing():
    arena = (
        mage(character_class="cleric").damage("Brom", 5).effect("Brom", "paralyzed", helpless=True)
    )
    arena.cast("Mira", "cure light wounds", "Brom")
    assert (arena["Brom"].hp, names(arena, "Brom")) == (15, [])


def test_the_summoned_are_the_casters_and_do_not_stay():
    arena = mage(SW, 5).add().do(actions.UsePower(1, "monster summoning i"), 5, 2, 4, 4)
    assert [(arena[n].side, arena[n].owner) for n in ("Orc 1", "Orc 2")] == [("party", 1)] * 2
    assert [who.name for who in party.members(arena.encounter)] == ["Mira", "Brom"]
    arena.begin(6, 1)
    while arena.encounter.round < 7:
        arena.do(actions.Next(), then=min)
    assert arena.status("Orc 1") == "fled"


def test_a_caster_who_was_hit_cannot_cast_and_loses_only_a_declared_spell():
    arena = mage().add().begin(1, 6).attack("Ogre", "Mira", 20, 1).next()
    with refused("Nothing is spent"):
        arena.cast("Mira", "sleep", player=True)
    assert arena.what_if().cast("Mira", "oil", "Ogre", 1).blows
    arena.cast("Mira", "sleep", declared=True)
    assert (len(arena["Mira"].cast), names(arena, "Ogre")) == (1, [])


@pytest.mark.parametrize(("rules", "game"), [("boxcars", BX), ("classic", BF)])
def test_no_earlier_blow_disrupts_a_spell_under_the_articles_or_in_basic_fantasy(rules, game):
    arena = mage(game, rules=rules, initiative="side").add().begin(1, 6).damage("Mira", 1).next()
    assert names(arena.cast("Mira", "shield", player=True), "Mira") == ["shield"]


def with_charm(game, spell="charm person", name="Orc", **line):
    """The party between fights, with the monster that it has charmed."""
    arena = mage(game, 7).add(name, **{"hd": 1, **line}).cast("Mira", spell, name, 1)
    arena.do(actions.End())
    return party.gathering(party.members(arena.encounter), arena.encounter.rules)


def stays(gathered, action, *dice):
    after, changed, _ = party.act_between_fights(gathered, action, script := Script(dice))
    assert not script.totals
    return changed[0][1] and after


@pytest.mark.parametrize("game", [BX, BF])
def test_the_charmed_save_again_each_week_of_rest_and_then_leave(game):
    six_days = stays(with_charm(game), actions.Rest((3,), 6))
    assert stays(six_days, actions.Rest((3,), 8), 2, 2)
    assert not stays(six_days, actions.Rest((3,), 30), 2, 19)


@pytest.mark.parametrize(("hd", "chance"), [(1, 5), (2, 10), (7, 20), (8, 40), (11, 80)])
def test_in_swords_and_wizardry_a_charmed_monster_has_a_weekly_chance(hd, chance):
    gathered = with_charm(SW, "charm monster", hd=hd)
    assert stays(gathered, actions.Rest((3,), 7), chance + 1)
    assert not stays(gathered, actions.Rest((3,), 7), chance)
    assert stays(with_charm(SW), actions.Rest((3,), 70))


def test_a_charm_that_is_ended_between_fights_takes_the_monster_out_of_the_party():
    assert not stays(with_charm(BX), actions.EndEffect((3,), "charm"))


def test_a_charmed_allys_death_is_no_loss_to_its_old_side():
    arena = mage().add("Orc", 6, hd=1).cast("Mira", "charm", "Orc 1", 1)
    assert not arena.damage("Orc 1", 99).told(events.MoraleDue)


def test_the_charmed_count_toward_half_of_their_side():
    arena = mage().add("Orc", 4, hd=1).damage("Orc 1", 99).cast("Mira", "charm", "Orc 2", 1)
    assert arena.told(events.MoraleDue) == [events.MoraleDue("monsters", half_down=True)]


def test_in_basic_fantasy_a_web_hampers_those_who_save_and_the_strong_tear_free():
    arena = mage(BF, initiative="side").add().add("Orc", 2, hd=1).begin(6, 1)
    arena.cast("Mira", "web", "", 1, 1, 20)
    assert [names(arena, n) for n in ("Ogre", "Orc 1", "Orc 2")] == [["webbed"]] * 2 + [
        ["entangled"]
    ]
    arena.next().next(6, 1, 20)
    assert [names(arena, n) for n in ("Ogre", "Orc 1", "Orc 2")] == [["entangled"], ["webbed"], []]


def test_in_basic_fantasy_an_image_takes_an_aimed_spell_but_not_a_fireball():
    arena = mage(BF, 20).add().cast("Mira", "mirror image", "", 10)
    assert arena["Mira"].effects[0].charges == 8
    assert arena.cast("Ogre", "magic missile", "Mira")["Mira"].effects[0].charges == 7
    assert arena.cast("Ogre", "fireball", "Mira", 1, 4)["Mira"].hp == 16
    assert mage(BX).add().effect("Mira", "mirrored", charges=6)["Mira"].effects[0].charges == 6


def test_in_basic_fantasy_haste_and_slow_end_each_other():
    arena = mage(BF).add().cast("Mira", "haste", "Brom").cast("Ogre", "slow", "Brom", 1)
    assert names(arena, "Brom") == []


def test_in_basic_fantasy_slay_living_hurts_one_who_saves():
    arena = mage(BF, 9, character_class="cleric").add()
    assert arena.cast("Mira", "slay living", "Ogre", 19, 20, 7)["Ogre"].hp == 13


def test_a_cure_is_spent_on_a_foe_who_is_not_undead_and_never_goes_to_an_undead_friend():
    arena = mage(BF, character_class="cleric").add().add("Bones", side="party", powers=UNDEAD)
    assert arena.what_if().cast("Mira", "cure light wounds", "Ogre", 2, player=True)["Mira"].cast
    with refused("Nobody there needs"):
        arena.damage("Bones", 5).cast("Mira", "cure light wounds")


@pytest.mark.parametrize(("game", "bonus"), [(SW, 0), (BF, 0), (BX, 1)])
def test_an_animal_is_not_evil_but_is_of_another_alignment(game, bonus):
    arena = mage(game).add(nature=("animal",), powers=powers("spit: blinded, save"))
    unwarded = arena.needs("Ogre", "Mira")
    assert arena.cast("Mira", "protection from evil").needs("Ogre", "Mira") == unwarded + bonus
    (save,) = arena.cast("Ogre", "spit", "Mira", 20).told(events.Saved)
    assert sum(terms(save).values()) == bonus


def test_polymorph_gives_the_chosen_form_with_the_old_hit_points_until_it_is_dispelled():
    arena = mage(BX, 7).add(xp=125)
    ogre, spell = arena["Ogre"], "polymorph others: "
    assert arena.what_if().cast("Mira", f"{spell}red dragon", "Ogre", 1)["Ogre"] == ogre
    with refused("no starter monster called"):
        arena.cast("Mira", f"{spell}teapot", "Ogre")
    with refused("cannot take another form"):
        arena.cast("Mira", f"{spell}wolf", "Brom")
    rat = arena.cast("Mira", f"{spell}giant rat", "Ogre", 1)["Ogre"]
    assert (rat.hp, rat.sheet.ac, rat.sheet.xp, arena["Mira"].cast[0].level) == (20, 7, 125, 4)
    assert arena.hardest("Ogre", "Brom").force == 3
    assert arena.cast("Mira", "dispel magic", "Ogre")["Ogre"] == ogre


@pytest.mark.parametrize(
    ("spell", "fate", "side"),
    [
        ("conjure elemental: fire", None, "monsters"),
        ("conjuration of fire elementals", "fled", "party"),
    ],
)
def test_an_elemental_is_lost_with_its_callers_concentration(spell, fate, side):
    arena = mage(SW, 9).add().cast("Mira", spell, "", 70)
    for lost in (
        arena.what_if().damage("Mira", 1),
        arena.what_if().attack("Mira", "Ogre", 1),
        arena.what_if().cast("Mira", "shield"),
        arena.what_if().damage("Mira", 99),
    ):
        elemental = lost["Greater Fire Elemental"]
        assert (elemental.fate, elemental.side) == (fate, side)
    assert arena.damage("Brom", 1)["Greater Fire Elemental"].owner == 1


def test_a_kind_that_a_summons_does_not_offer_is_refused():
    with refused("Choose skeleton or zombie"):
        mage(BX, 9).cast("Mira", "animate dead: vampire")


@pytest.mark.parametrize(
    ("game", "typed", "own"),
    [
        (BX, "charm", "charm person"),
        (BF, "blight", "bane"),
        (SW, "cure wounds", "cure light wounds"),
    ],
)
def test_a_spell_goes_by_its_games_name(game, typed, own):
    arena = mage(game).add().damage("Brom", 1).do(actions.UsePower(1, typed), then=max)
    assert arena.told(events.PowerUsed)[0].power == own
