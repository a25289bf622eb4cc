"""Starter monsters do what their books say, by name or pasted."""

import pytest

from rules.analysis.summary import summarize
from rules.book.equipment import title
from rules.book.powers import write
from rules.combatants import per_round, stats
from rules.play import actions, events
from rules.reading.bestiary import monsters_in
from rules.reading.statblock import all_powers, left_to_the_gm
from rules.views import secrecy
from rules.views.view import view
from tests.rules.arena import Arena, refused, terms


def against(text, game="bx", **brom):
    arena = Arena("classic", game=game).join(**{"level": 9, "hp": 90, **brom})
    return arena.do(actions.AddMonsters(tuple(monsters_in(text, {}, game).whole())), then=max)


@pytest.mark.parametrize(
    "text", ["owlbear", "Owl Bear: AC 5, HD 5", "Owlbear: AC 5; HD 5; #AT 3; D 1-8/1-8/1-8"]
)
def test_an_owlbear_hugs_when_both_claws_hit_one_foe(text):
    arena = against(text).join("Alda", owner=2)
    bear = arena.encounter.combatants[2].name
    assert arena.what_if().attack(bear, "Brom", 20, 1, 20, 1, 16, 1)["Brom"].hp == 90 - 1 - 1 - 16
    assert arena.what_if().attack(bear, "Brom", 20, 1, 1, 20, 1)["Brom"].hp == 88
    assert not arena.attack(bear, "Brom, Alda", 20, 1, 20, 1, 1, spread="in_turn").told(events.Hurt)


def test_in_swords_and_wizardry_it_hugs_on_an_18():
    arena = against("owlbear", "swords-wizardry")
    assert arena.attack("Owlbear", "Brom", 17, 1, 18, 1, 16, 1)["Brom"].hp == 90 - 18


def test_a_mummy_takes_half_frightens_once_and_its_rot_stops_cures():
    arena = against("mummy", weapon="long sword +1")
    assert terms(arena.hardest(target="Mummy")) == {"magic": 1, "resisted": -5}
    arena.begin(1, 1, 6)
    assert stats.is_helpless(arena["Brom"])
    arena.attack("Mummy", "Brom", 20, 5).next(6, 1)
    assert [effect.name for effect in arena["Brom"].effects] == ["rotting"]
    assert arena.cast("Brom", "potion", "Brom")["Brom"].hp == 85


def test_a_sword_splits_a_black_pudding_and_only_fire_hurts_it():
    arena = against("black pudding")
    assert arena.what_if().cast("Brom", "oil", "", 20, 8)["Black Pudding"].hp == 72
    arena.attack("Brom", "", 20)
    halves = list(arena.encounter.combatants.values())[1:]
    assert [(who.hp, who.sheet.hit_dice) for who in halves] == [(40, 5), (40, 5)]


@pytest.mark.parametrize(("plus", "result"), [(1, "immune"), (2, "hit")])
def test_a_stone_golem_needs_plus_2(plus, result):
    arena = against("stone golem", "swords-wizardry", weapon=f"mace +{plus}")
    assert arena.strike("Brom", "Stone Golem", 20, then=max).result == result


def test_lightning_heals_a_flesh_golem_and_other_spells_do_nothing():
    arena = against("flesh golem", "swords-wizardry").damage("Flesh Golem", 20)
    assert arena.cast("Brom", "magic missile")["Flesh Golem"].hp == 44
    assert arena.cast("Brom", "lightning bolt", "", 1, 12)["Flesh Golem"].hp == 56


def test_stirges_hold_on_until_they_are_killed():
    arena = against("2 stirges").begin(1, 6).attack("Stirge 1, Stirge 2", "Brom", 20, 1, 20, 1)
    arena.next().next(3, 2, 1, 6)
    assert arena["Brom"].hp == 90 - 2 - 5
    with refused("None of them is able"):
        arena.attack("Stirge 1, Stirge 2", "Brom")
    assert len(arena.damage("Stirge 1", 99)["Brom"].effects) == 1


@pytest.mark.parametrize(("roll", "swallowed"), [(7, False), (8, True)])
def test_a_purple_worm_swallows_when_it_hits_by_4(roll, swallowed):
    arena = against("purple worm")
    arena.strike("Purple Worm", "Brom", roll, 2)
    assert bool(arena["Brom"].effects) == swallowed
    assert not arena.damage("Purple Worm", 999)["Brom"].effects


def test_averted_eyes_cost_4_and_no_time_and_escape_a_gaze():
    arena = against("medusa").begin(6, 1).cast("Brom", "avert eyes", player=True)
    assert terms(arena.strike("Brom", "Medusa", 1, player=True).aim)["averting eyes"] == -4
    assert arena.cast("Medusa", "gaze").status("Brom") == "standing"
    assert arena.cast("Brom", "look up", player=True)["Brom"].effects == ()


def test_a_stench_is_saved_against_once():
    arena = against("2 troglodytes").attack("Brom", "Troglodyte 1", 1, 20)
    assert not arena.attack("Brom", "Troglodyte 2", 1).told(events.Saved)
    assert against("troglodyte").attack("Brom", "", 1, 1)["Brom"].effects[0].attack == -2


def test_rust_heads_mist_magic_resistance_and_surprise():
    assert against("rust monster").attack("Rust Monster", "", 20)["Brom"].sheet.armor.name == "none"
    hydra = against("hydra").damage("Hydra", 17)
    assert per_round.attacks(hydra["Hydra"], hydra.encounter.rules) == 3
    assert against("vampire").damage("Vampire", 99).status("Vampire") == "fled"
    vrock = against("vrock")
    assert vrock.what_if().cast("Brom", "magic missile", "", 50)["Vrock"].hp == 64
    assert vrock.cast("Brom", "magic missile", "", 51, 6)["Vrock"].hp == 58
    assert against("bugbear").begin(3, 3, 1, roll_surprise=True).encounter.surprised == ("party",)


def test_charm_person_does_not_take_a_wolf():
    assert against("Wolf: HD 2; AC 7").cast("Brom", "charm").told(events.Unaffected)


def test_the_receipt_says_whose_numbers_they_are_and_what_a_name_brought():
    def assumed(text, game):
        return monsters_in(text, {}, game).whole()[0].assumed

    assert assumed("ogre", "basic-fantasy") == assumed("treant", "bx") == ()
    assert assumed("treant", "basic-fantasy") == ("the numbers of B/X",)
    assert "its attacks and hug, by its name" in assumed("Owlbear: AC 5, HD 5", "bx")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            "Thing: HD 4; AC 5; Atk 2 claws (1d4), bite (1d6); Special: hug (2d6)",
            ["on two hits, 2d6 damage"],
        ),
        (
            "Thing: HD 4; AC 5; Special: half damage from cold, magic resistance (30%)",
            ["half damage from cold", "30% magic resistance"],
        ),
        (
            "Thing: HD 4; AC 5; Special: +3 weapon to hit; healed by fire",
            ["harmed only by +3 weapons", "healed by fire"],
        ),
        (
            "Thing: HD 4; AC 5; Atk bite (1d4); Special: sucks blood (1d4 per round)",
            ["on a hit, seized, 1d4 damage a round"],
        ),
        (
            "Troll: HD 6; AC 4; Special: regenerates 1",
            ["regenerates 1, unless felled by fire or acid"],
        ),
        ("Troll: HD 1; AC 4", []),
        ("Troll: HD 6; AC 4; Powers: none", []),
    ],
)
def test_a_block_is_read_where_its_words_are_plain(text, lines):
    monster = monsters_in(text, {}).whole()[0].monster
    assert [write(power) for power in all_powers(monster)] == lines
    assert not left_to_the_gm(monster.special)


@pytest.mark.parametrize(
    "special",
    [
        "magic resistance 80% to 1st-level spells",
        "resist fire (50%)",
        "surprises on 1-4 in forests",
    ],
)
def test_what_has_a_condition_stays_a_reminder(special):
    monster = monsters_in(f"Thing: HD 4; AC 5; Special: {special}", {}).whole()[0].monster
    assert (monster.powers, monster.special) == ((), special)


def test_the_summary_counts_only_hit_points_that_were_lost():
    arena = Arena("classic").join().add("Kobold", 3, hp=3).attack("Brom", "Kobold 1", 20, 8)
    told = [*arena.events, *arena.cast("Brom", "blast: 20 fire, any number").events]
    summary = summarize(view(arena.encounter, "closing"), secrecy.in_sight(told))
    assert summary.tallies[1].damage == 9
    assert not any(getattr(event, "excess", 0) for event in secrecy.for_players(told))


def test_yellow_mold_is_hit_without_a_roll_and_gives_off_spores_half_of_the_time():
    arena = against("yellow mold")
    assert arena.what_if().attack("Brom", "", 1, 4).blows[0].result == "immune"
    assert arena.attack("Brom", "", 1, 3, 1).status("Brom") == "dead"


def test_a_rhinoceros_charges_if_it_opens_the_fight_or_has_had_its_run():
    arena = against("rhinoceros")
    first = arena.what_if().begin(1, 6)
    assert first.attack("Rhinoceros", "Brom", 20, 8)["Brom"].hp == 90 - 16
    assert first.next().next(1, 6).hardest("Rhinoceros", "Brom").force == 8
    assert arena.what_if().begin(6, 1).next().hardest("Rhinoceros", "Brom").force == 8
    assert (
        arena.what_if()
        .do(actions.SetGround(distance=40))
        .begin(1, 6)
        .hardest("Rhinoceros", "Brom")
        .force
        == 8
    )
    far = arena.do(actions.SetGround(distance=80)).begin(1, 6).attack("Rhinoceros", "Brom")
    assert far.next().next(1, 6).hardest("Rhinoceros", "Brom").force == 16


def test_in_basic_fantasy_a_charge_is_also_at_plus_2():
    arena = against("rhinoceros", "basic-fantasy").begin(1, 6)
    assert terms(arena.strike("Rhinoceros", "Brom", 1).aim)["charging"] == 2


@pytest.mark.parametrize("name", ["Basilisk", "Medusa"])
def test_a_gaze_is_met_by_the_surprised_and_each_round_in_melee_unless_eyes_are_averted(name):
    arena = against(name)
    assert arena.what_if().begin(1, 6, surprised=("party",)).status("Brom") == "petrified"
    arena.begin(6, 1)
    assert arena.what_if().attack("Brom", name, 1, 1).status("Brom") == "petrified"
    assert not arena.what_if().attack("Brom", name, 1, weapon="sling").told(events.Saved)
    assert not arena.cast("Brom", "avert eyes").attack("Brom", name, 1).told(events.Saved)


def test_a_blink_dog_that_has_the_initiative_is_gone_until_the_round_ends():
    arena = against("blink dog").begin(1, 6).attack("Blink Dog", "Brom", 1).next()
    with refused("out of reach"):
        arena.attack("Brom", "Blink Dog")
    assert arena.next(6, 1).attack("Brom", "Blink Dog", 1).blows
    assert not arena.attack("Blink Dog", "Brom", 1)["Blink Dog"].effects


def test_in_basic_fantasy_it_saves_to_dodge():
    arena = against("blink dog", "basic-fantasy")
    assert arena.strike("Brom", "Blink Dog", 20, 20).result == "dodged"
    assert arena.strike("Brom", "Blink Dog", 1, 20, 1).result == "hit"


def test_a_dragon_is_proof_against_its_kinds_breath_and_oil_and_always_saves_against_fireballs():
    arena = against("2 red dragons")
    assert arena.cast("Red Dragon 1", "breath", "Red Dragon 2").told(events.Unaffected)
    assert arena.cast("Brom", "burning oil", "Red Dragon 2", 20).blows[0].result == "immune"
    assert arena.cast("Brom", "fireball", "Red Dragon 2", 1, 30)["Red Dragon 2"].hp == 80 - 15


@pytest.mark.parametrize(
    ("game", "plus", "dice", "left"),
    [
        ("bx", "", (), "bare hands"),
        ("bx", " +2", (1, 20), "long sword +2"),
        ("bx", " +2", (1, 21), "long sword +1"),
        ("basic-fantasy", " +2", (1,), "long sword +1"),
    ],
)
def test_a_weapon_that_hits_a_rust_monster_rusts(game, plus, dice, left):
    arena = against("rust monster", game, weapon=f"long sword{plus}")
    assert title(arena.attack("Brom", "Rust Monster", 20, *dice)["Brom"].sheet.weapon) == left


def test_fire_slows_a_flesh_golem_and_in_basic_fantasy_lightning_ends_that_and_heals_a_third():
    arena = against("flesh golem", "swords-wizardry").cast("Brom", "fireball", "Flesh Golem")
    assert (arena["Flesh Golem"].hp, stats.movement(arena["Flesh Golem"])) == (64, 4)
    arena = against("flesh golem", "basic-fantasy")
    golem = arena.cast("Brom", "fireball", "Flesh Golem", 7, 1, 20)["Flesh Golem"]
    assert (golem.hp, golem.effects[0].rounds) == (72 - 20, 7)
    golem = arena.cast("Brom", "lightning bolt", "Flesh Golem", 1, 14)["Flesh Golem"]
    assert (golem.hp, golem.effects) == (72 - 20 + 4, ())


@pytest.mark.parametrize(
    ("name", "weapon", "points"),
    [
        ("Skeleton", "long bow", 1),
        ("Skeleton", "sling +2", 3),
        ("Skeleton", "long sword", 4),
        ("Skeleton", "mace", 8),
        ("Zombie", "light crossbow", 1),
        ("Zombie", "mace", 4),
        ("Zombie", "long sword", 8),
    ],
)
def test_weapons_against_basic_fantasys_undead(name, weapon, points):
    assert against(name, "basic-fantasy").hardest(target=name, weapon=weapon).points == points


def test_the_gripped_cannot_flee_unless_it_is_a_stirge_that_holds_on():
    arena = against("giant leech").join("Alda", owner=2).attack("Giant Leech", "Brom", 20, 1)
    with refused("Brom is seized"):
        arena.do(actions.Flee(arena.ids("Brom")))
    arena.do(actions.Retreat())
    assert (arena.status("Brom"), arena.status("Alda")) == ("standing", "fled")
    arena = against("stirge").attack("Stirge", "Brom", 20, 1)
    assert arena.do(actions.Flee(arena.ids("Brom"))).status("Brom") == "fled"


def test_an_ogre_mage_regenerates_only_while_it_stands():
    arena = against("ogre mage").begin(6, 1).damage("Ogre Mage", 5).next().next(6, 1)
    assert arena["Ogre Mage"].hp == 44 - 4
    arena.add().damage("Ogre Mage", 99).next().next(6, 1)
    assert (arena["Ogre Mage"].hp, arena.status("Ogre Mage")) == (0, "dead")
