"""Using powers: who may, on whom, and what they do."""

import pytest

from rules.book import games, ruleset
from rules.book.monster import RoutineAttack
from rules.book.powers import power, powers
from rules.combatants import character, per_round, saves, stats, traits
from rules.combatants.character import Changes
from rules.play import actions, events
from rules.views import secrecy
from rules.views.sheet import sheet
from rules.views.view import view
from tests.rules.arena import Arena, duel, refused, terms

UNDEAD = powers("undead")


def caster(character_class="magic-user", has="", rules="boxcars", game=games.DEFAULT, **entries):
    return Arena(rules, game=game).join("Mira", character_class, add_powers=powers(has), **entries)


def under(arena, effect):
    everyone = arena.encounter.combatants.values()
    return [who.name for who in everyone if any(e.name == effect for e in who.effects)]


def hp(arena, *names):
    return [arena[name].hp for name in names]


def test_sleep_takes_its_hit_dice_weakest_first():
    arena = (
        caster(game="bx")
        .add("Gnoll", 2, hd=2)
        .add("Goblin", 2, hd=0)
        .add("Ogre")
        .add("Troll", hd=5)
    )
    arena.add("Skeleton", hd=1, powers=UNDEAD).add("Lurker", hd=0, hidden=True)
    assert under(arena.what_if().cast("Mira", "sleep", "", 3, 8), "asleep") == [
        "Goblin 1",
        "Goblin 2",
    ]
    assert under(arena.cast("Mira", "sleep", "", 4, 8), "asleep") == [
        "Gnoll 1",
        "Goblin 1",
        "Goblin 2",
    ]
    assert stats.is_helpless(arena["Gnoll 1"])
    # The sleepers cost nothing more, and the troll and the skeleton are never taken.
    assert under(arena.cast("Mira", "sleep", "", 16, 8), "asleep")[1:] == [
        *("Gnoll 2", "Goblin 1", "Goblin 2", "Ogre")
    ]
    unaffected = arena.cast("Mira", "sleep").told(events.Unaffected)
    assert [event.who.name for event in unaffected] == ["Troll", "Skeleton"]
    with refused("Ogre is under sleep already"):
        arena.cast("Mira", "sleep", "Ogre")
    ogres = caster(game="bx").add(count=2)
    (used,) = ogres.cast("Mira", "sleep", "", 3).told(events.PowerUsed)
    assert not used.took_any


@pytest.mark.parametrize("rules", ruleset.NAMED)
def test_a_fireball_is_rolled_once_less_wounds_and_ignores_armor(rules):
    arena = caster(level=5, rules=rules).wound("Mira", 1).add("Orc", 2, hd=1, ac=0, hp=30)
    arena.add("Giant", hp=30, powers=powers("proof: immune to fire"))
    arena.cast("Mira", "fireball", "", 16, 17, 18)
    assert hp(arena, "Orc 1", "Orc 2", "Giant") == [13, 22, 30]
    assert [event.who.name for event in arena.told(events.Unaffected)] == ["Giant"]
    assert [event.by.name for event in arena.told(events.Hurt)] == ["Mira", "Mira"]
    (used,) = arena.told(events.PowerUsed)
    assert (used.rolls[0].throw.dice, used.took_any, arena.wounds("Orc 1")) == ("5d6", True, [])


def test_wounds_leave_at_least_1_of_a_roll_and_leave_a_fixed_number_alone():
    arena = caster(level=3).wound("Mira", 1, 1, 1).add()
    assert hp(arena.cast("Mira", "magic missile", "Ogre", 2), "Ogre") == [19]
    assert hp(arena.cast("Mira", "star dart: 7 fire", "Ogre"), "Ogre") == [12]
    arena.cast("Mira", "sparks: 1d4+1 a level", "Ogre", 9)
    assert arena.told(events.PowerUsed)[0].rolls[0].throw.dice == "3d4+3"
    assert hp(arena.cast("Mira", "zap: 2 cold, save", "Ogre", 13), "Ogre") == [6]


def test_uses_are_counted_only_on_the_sheet_and_outlast_the_fight():
    arena = caster(has="magic missile: 2 a day; oil").add(hp=99)
    for left in (1, 0):
        (used,) = arena.cast("Mira", "missile", "", 2).told(events.PowerUsed)
        assert (used.power, used.on_sheet, used.uses_left) == ("magic missile", True, left)
    with refused("Mira has no magic missile left. It comes back with rest"):
        arena.cast("Mira", "magic missile")
    with refused("is on Mira's sheet"):
        arena.cast("Mira", "magic missile: 9 a day")
    arena.cast("Mira", "Flaming Oil", "", 2)
    with refused("no burning oil left. /character power gives more"):
        arena.cast("Mira", "oil")
    (used,) = arena.cast("Mira", "shield").told(events.PowerUsed)
    assert (used.on_sheet, used.uses_left, used.line) == (
        None,
        0,
        "AC 4, AC 2 against missiles, 2 turns, self",
    )
    assert character.at_rest(arena["Mira"]).spent == ("magic missile",) * 2 + ("burning oil",)
    assert view(arena.encounter, "player").combatants[1].powers == ()
    arena.do(actions.Revise(1, Changes(add_powers=powers("oil"))))
    assert arena["Mira"].spent == ("magic missile",) * 2
    arena.do(actions.Revise(1, Changes(remove_power="Magic Missile")))
    assert (arena["Mira"].spent, arena["Mira"].sheet.powers) == ((), powers("oil"))


def test_a_power_takes_the_whole_turn_of_one_who_is_able_and_in_phase():
    arena = caster(level=4).join("Brom", owner=2).add(hp=99).begin(1, 6)
    with refused("It is not Mira's phase"):
        arena.cast("Mira", "shield", player=True)
    (used,) = arena.what_if().cast("Mira", "shield").told(events.PowerUsed)
    assert used.timing == "out_of_turn"
    arena.next()
    with refused("Mira has acted in this round, and can use shield in the next"):
        arena.what_if().attack("Mira", "Ogre", 2, attacks=1).cast("Mira", "shield")
    with refused(r"Mira is helpless \(held\)"):
        arena.what_if().effect("Mira", "held", helpless=True).cast("Mira", "shield")
    with refused("Mira is vanquished, and cannot use shield"):
        arena.what_if().damage("Mira", 20).cast("Mira", "shield")
    arena.cast("Mira", "shield", player=True)
    assert arena["Mira"].blows == 1
    with refused("no attacks left"):
        arena.attack("Mira", "Ogre")
    with refused("has acted in this round"):
        arena.cast("Mira", "sleep")
    assert arena.needs("Ogre", "Mira") == 14 + 1 - 1 - 4


@pytest.mark.parametrize(
    ("spell", "targets", "why"),
    [
        ("poison", "", "goes with a hit"),
        ("regeneration", "", "is always on"),
        ("firebal!", "", "Did you mean fireball"),
        ("star drat", "", "Did you mean star dart"),
        ("wounds", "", "could be cure light wounds, cause light wounds, cure serious"),
        ("x: 2d6 ouch", "", '"2d6 ouch"'),
        ("shield", "Orc 1", "only for its user"),
        ("magic missile", "Mira", "is the one who uses"),
        ("magic missile", "Orc 1, Orc 2", "takes 1 target, not 2"),
        ("cure wounds", "", "Mira is unhurt"),
        ("cure wounds", "Orc 1, Orc 2", "Nobody there needs cure light wounds"),
    ],
)
def test_refusals(spell, targets, why):
    with refused(why):
        caster(has="star dart: 7 fire").add("Orc", 2).add("Bear", hd=5).cast("Mira", spell, targets)


def test_a_power_that_takes_fewer_than_are_named_picks_among_them():
    arena = caster().add("Orc", 3).damage("Orc 2", 5)
    orcs = "Orc 1, Orc 2, Orc 3"
    missile = arena.what_if().cast("Mira", "magic missile", orcs, 3, spread="most_hurt")
    assert hp(missile, "Orc 1", "Orc 2") == [20, 12]
    assert hp(
        arena.what_if().cast("Mira", "magic missile", orcs, 3, 2, spread="random"), "Orc 3"
    ) == [18]
    arena.effect("Orc 1", "webbed", helpless=True)
    assert under(arena.cast("Mira", "grip: held", orcs, spread="most_hurt"), "held") == ["Orc 3"]
    two = arena.cast("Mira", "hex: -1 to hit, up to 2, 1d4 rounds", "Orc 1, Orc 2", 3)
    assert [(e.attack, e.rounds) for e in two["Orc 2"].effects] == [(-1, 3)]
    assert under(arena.join("Brom").cast("Mira", "hymn: +1 to hit, any number"), "hymn") == [
        "Mira",
        "Brom",
    ]


def test_a_cure_goes_to_hit_points_or_to_one_wound():
    arena = caster("cleric").join("Brom", level=3).add().damage("Brom", 9).wound("Brom", 3, 1)
    assert (hp(arena.cast("Mira", "clw", "", 5), "Brom"), arena.wounds("Brom")) == ([16], [3, 1])
    assert arena.what_if().cast("Mira", "cure", "Brom", 2, wound=2).wounds("Brom") == [3]
    down = arena.what_if().wound("Brom", 5).cast("Mira", "cure", "Brom", 2)
    assert (hp(down, "Brom"), down.wounds("Brom"), down.status("Brom")) == (
        [16],
        [3, 1, 3],
        "standing",
    )
    both = arena.what_if().wound("Brom", 5).damage("Brom", 16).cast("Mira", "cure", "Brom", 2)
    assert (hp(both, "Brom"), both.told(events.Healed)[0].kept_down_by) == ([2], 3)
    arena.cast("Mira", "cure", "Brom", 7).cast("Mira", "cure", "Brom", 3)
    assert (hp(arena, "Brom"), arena.wounds("Brom")) == ([20], [1])
    assert arena.told(events.Healed)[0].wound_gone
    arena.heal("Brom", None).set("Brom", "status", "vanquished")
    assert arena.cast("Mira", "cure", "Brom", 2).status("Brom") == "standing"
    with refused("does not heal"):
        arena.cast("Mira", "shield", wound=1)
    for fate in ("dead", "petrified", "fled"):
        gone = arena.what_if().damage("Brom", 3).set("Brom", "status", fate)
        with refused("Nobody there needs cure light wounds"):
            gone.cast("Mira", "cure")
        with refused("Brom is out of the fight" if fate == "fled" else f"Brom is {fate}, which no"):
            gone.cast("Mira", "cure", "Brom")


def test_turning():
    def crypt(level):
        arena = Arena(game="bx").join("Mira", "cleric", level=level)
        arena.add("Ghoul", 2, hd=2, powers=UNDEAD).add("Orc", hd=1)
        return arena.add("Skeleton", 3, hd=1, powers=UNDEAD).add("Mummy", hd=5, powers=UNDEAD)

    def gone(arena):
        return {w.name: w.fate for w in arena.encounter.combatants.values() if w.fate}

    skeletons = [f"Skeleton {number}" for number in (1, 2, 3)]
    assert gone(crypt(2).cast("Mira", "turn", "", 9, 5)) == dict.fromkeys(
        ["Ghoul 1", *skeletons], "fled"
    )
    assert list(gone(crypt(2).cast("Mira", "turn", "", 6, 12))) == skeletons
    assert list(gone(crypt(2).wound("Mira", 1).cast("Mira", "turn", "", 9, 3))) == skeletons
    assert gone(crypt(1).cast("Mira", "turn", "", 6)) == {}
    # At level 4 skeletons are destroyed and ghouls turned, so neither is rolled for.
    arena = crypt(4).cast("Mira", "turn", "Ghoul 1, Skeleton 1", 3)
    assert gone(arena) == {"Ghoul 1": "fled", "Skeleton 1": "dead"}
    assert [(e.needs, e.destroyed) for e in arena.told(events.Turned)] == [(0, True), (0, False)]
    assert [e.needs for e in secrecy.for_players(arena.told(events.Turned))] == [None, None]
    assert gone(crypt(4).cast("Mira", "turn", "Mummy", 11, 2)) == {"Mummy": "fled"}
    assert crypt(3).cast("Mira", "turn", "Mummy").told(events.Unaffected)


def test_a_power_with_an_attack_roll_is_like_any_other_attack():
    arena = caster("thief", level=4, missile="sling", strength=13).add(hp=40)
    arena.attack("Mira", "Ogre", weapon="sling", then=min)
    (stab,) = arena.cast("Mira", "backstab", "Ogre", 4, 3).blows
    assert terms(stab.aim) == {"Str": 1, "weapon": 1, "backstab": 4, "AC": 5}
    assert (hp(arena, "Ogre"), terms(stab.damage)) == ([32], {"Str": 1, "for ×2": 4})
    assert hp(arena.cast("Mira", "oil", "Ogre", 8), "Ogre") == [32]
    assert hp(arena.cast("Mira", "oil", "Ogre", 9, 8), "Ogre") == [24]
    assert arena.cast("Mira", "oil", "Ogre", 12, 3).wounds("Ogre") == [3]
    assert under(arena.cast("Mira", "net: attack, webbed", "Ogre", 8), "webbed") == []
    assert under(arena.cast("Mira", "net: attack, webbed", "Ogre", 9), "webbed") == ["Ogre"]
    assert hp(arena, "Ogre") == [24]
    arena.add("Efreeti", powers=powers("proof: immune to fire; weapon immunity"))
    for name in ("oil", "backstab"):
        assert arena.cast("Mira", name, "Efreeti", 11).blows[0].result == "immune"


def test_a_hidden_dragon_breathes_its_hit_points_and_players_learn_nothing_more():
    arena = Arena().join(hp=60, saves="D12 W13 P14 B15 S16").join("Ann", hp=60, saves="15")
    arena.add("Dragon", hp=45, hd=8, hidden=True, powers=powers("breath: fire; fireball"))
    arena.damage("Dragon", 4).cast("Dragon", "breath", "", 14, 15)
    assert hp(arena, "Brom", "Ann") == [19, 40]
    revealed, used, *_ = secrecy.for_players(arena.events)
    assert (revealed.who.name, arena.told(events.PowerUsed)[0].uses_left) == ("Dragon", 2)
    assert (used.line, used.uses_left, used.on_sheet) == (None, None, None)
    arena.add("Lurker", side="party", hidden=True)
    arena.cast("Dragon", "fireball", "Ann, Lurker", 1, 1, 8)
    used = secrecy.for_players(arena.events)[0]
    assert (used.rolls[0].throw.dice, [who.name for who in used.targets]) == ("8", ["Ann"])
    id = arena["Dragon"].id
    assert view(arena.encounter, "gm").combatants[id].powers == ("breath",)
    assert view(arena.encounter, "player").combatants[id].powers == ()


def test_fleeing_takes_the_turn_and_ends_with_the_encounter():
    arena = duel(level=2).join("Ann", owner=2).begin(6, 1)
    with refused("Brom has acted in this round, and can flee in the next"):
        arena.what_if().attack("Brom", "Ogre", 2, attacks=1).do(actions.Flee((1,)))
    with refused("not Ogre's phase"):
        arena.do(actions.Flee(arena.ids("Ogre")), player=True)
    assert arena.do(actions.Flee((1,)), player=True).status("Brom") == "fled"
    assert character.at_rest(arena["Brom"]).fate is None
    tied = duel(hp=1).begin(3, 3).attack("Ogre", "Brom", 11, 3)
    with refused("can only strike back"):
        tied.do(actions.Flee((1,)))


def test_a_second_weapon_stays_in_hand_until_the_other_is_named():
    arena = duel(missile="light crossbow +1", strength=17, dexterity=13)
    shot = {"Dex": 1, "weapon": 1, "magic": 1, "AC": 5}
    assert terms(arena.strike("Brom", "Ogre", 2, weapon="Crossbow").aim) == shot
    assert terms(arena.strike("Brom", "Ogre", 2, weapon="mace").aim)["Str"] == 2
    assert terms(arena.strike("Brom", "Ogre", 2).aim) == shot
    arena.strike("Brom", "Ogre", 2, weapon="melee")
    assert stats.weapon(arena["Brom"]).name == "long sword"
    assert duel(missile="silver dagger")["Brom"].sheet.missile.name == "hurled dagger"
    with refused("mace is not a missile weapon"):
        duel(missile="mace")


def test_classes_and_saves():
    rules = ruleset.DEFAULT
    for name, die in {"dwarf": "2d8", "elf": "2d6", "halfling": "2d8", "normal man": "1d6"}.items():
        arena = Arena().join("Brom", name, 5, hp=None, level=2)
        assert arena.told(events.Joined)[0].hit_dice.dice == die
        assert per_round.attacks(arena["Brom"], rules) == (1 if name == "normal man" else 2)
    assert (stats.hit_dice(arena["Brom"], rules), saves.needed(arena["Brom"], rules)) == (0, 18)
    npc = {"hd": 7, "character_class": "magic-user", "level": 7}
    necromancer = duel(ogre=npc)["Ogre"]
    assert (per_round.attacks(necromancer, rules), saves.needed(necromancer, rules, "breath")) == (
        3,
        9,
    )
    assert terms(duel("classic", npc).strike("Ogre", "Brom", 1).aim) == {"class": 2}
    arena = duel(saves="8, 9, 10, 11, 12")
    for against, needs in (("poison", 8), ("breath", 11), (None, 12)):
        assert arena.do(actions.Save((1,), 0, against), 10).told(events.Saved)[0].needs == needs
    with refused("not one save or five"):
        duel(saves="12 13")
    assert power("sleep").uses == 1


def test_under_classic_a_monster_stays_on_one_foe_while_that_foe_stands():
    arena = Arena("classic").join().join("Ann", hp=12).add(routine=("claw 1d4", "bite 1d8"))
    # +4 for its Hit Dice must reach chain mail's ascending 14.
    arena.attack("Ogre", "", 2, 9, 10, 8)
    assert (arena.targets, hp(arena, "Ann")) == (["Ann", "Ann"], [4])
    arena.attack("Ogre", "", 20, 4, 9)
    assert (arena.targets, arena.wounds("Ann"), arena.status("Ann")) == (
        ["Ann", "Brom"],
        [],
        "vanquished",
    )
    arena.heal("Ann", 5).attack("Ogre", "Ann, Brom", 1, 1, spread="in_turn")
    assert arena.targets == ["Ann", "Brom"]


def test_who_counts_as_a_person():
    arena = caster().add("Ogre", hd=4).add("Troll", hd=5).add("Wight", hd=3, powers=UNDEAD)
    arena.add("Lord", hd=9, character_class="fighter", level=9)
    arena.cast("Mira", "daze: stunned, any number, only persons")
    assert under(arena, "stunned") == ["Ogre", "Lord"]


def test_where_a_power_goes_when_no_target_is_named():
    arena = Arena().join().join("Mira", "cleric").join("Ann").add("Orc", 2).damage("Orc 2", 1)
    arena.damage("Brom", 2).damage("Ann", 9).damage("Mira", 1)
    assert under(arena.cast("Mira", "shield"), "shield") == ["Mira"]
    assert hp(arena.cast("Mira", "cure", "", 2, spread="random"), "Brom", "Ann") == [18, 13]
    assert hp(arena.cast("Mira", "cure", "Mira", 2), "Mira") == [20]
    assert arena.cast("Mira", "backstab", "", 2).targets == ["Orc 2"]
    arena.effect("Orc 1", "held", helpless=True)
    assert under(arena.cast("Mira", "hex: -1 to hit"), "hex") == ["Orc 1"]
    assert under(arena.cast("Mira", "vigor: heal 1, +1 to hit", "Mira"), "vigor") == ["Mira"]
    assert hp(arena.damage("Mira", 2).cast("Mira", "vigor: heal 1, +1 to hit", "Mira"), "Mira") == [
        19
    ]
    arena.add("Shaman", hidden=True)
    assert under(arena.cast("Shaman", "hymn: +1 to hit, any number"), "hymn") == [
        "Orc 1",
        "Orc 2",
        "Shaman",
    ]
    arena.damage("Orc 1", 20)
    with refused("Orc 1 is out of the fight"):
        arena.cast("Mira", "magic missile", "Orc 1")


def test_a_save_for_half_halves_damage_and_negates_the_rest():
    arena = caster().add(hp=99)
    sleet = "sleet: 9 cold, save half, -1 to hit"
    assert (hp(arena.cast("Mira", sleet, "", 13), "Ogre"), under(arena, "sleet")) == ([95], [])
    assert arena.told(events.Hurt)[0].note == "cold"
    for left in (86, 77):
        assert (hp(arena.cast("Mira", sleet, "", 12), "Ogre"), under(arena, "sleet")) == (
            [left],
            ["Ogre"],
        )
    assert not arena.cast("Mira", "zap: 1d6, save", "", 13).told(events.Hurt)
    assert arena.cast("Mira", "zap: 1").told(events.Hurt)[0].note == "zap"
    assert [effect.name for effect in arena["Ogre"].effects] == ["sleet"]


@pytest.mark.parametrize(
    ("deed", "status", "hit_dice"),
    [("petrified", "petrified", 4), ("drain 1 level", "standing", 3)],
)
def test_a_ray_does_no_damage_and_works_on_one_who_has_its_effect(deed, status, hit_dice):
    for line in (f"ray: attack, {deed}", f"ray: attack, blinded, {deed}"):
        arena = caster().add().effect("Ogre", "blinded").cast("Mira", line, "", 11)
        assert arena.blows[0].result == "touch"
        assert (arena.status("Ogre"), arena["Ogre"].sheet.hit_dice) == (status, hit_dice)


def test_a_bare_attack_is_made_with_the_weapon_and_an_unlimited_power_is_never_spent():
    arena = caster(has="lunge: attack +2; gouge: attack, double damage, blinded; undead").add()
    assert hp(arena.cast("Mira", "lunge", "", 11, 3).cast("Mira", "gouge", "", 11, 2), "Ogre") == [
        13
    ]
    assert arena["Mira"].spent == ()
    assert view(arena.encounter, "gm").combatants[1].powers == ("lunge", "gouge")


def test_a_chosen_wound_is_healed_and_the_most_effects_are_not_passed():
    arena = caster(level=3).wound("Mira", 1).join(level=3).damage("Brom", 5).wound("Brom", 3, 5)
    assert arena.cast("Mira", "cure", "Brom", 3, wound=1).wounds("Brom") == [1, 5]
    assert not arena.told(events.Healed)[0].wound_gone
    for number in range(20):
        arena.effect("Mira", f"omen {number}")
    assert under(arena.cast("Mira", "shield"), "shield") == []


def test_a_sheet_tells_the_gm_of_riders_and_uses_and_tells_players_nothing():
    routine = (RoutineAttack("bite", "1", powers("poison")),)
    arena = caster(has="sleep; oil").add(routine=routine, powers=powers("breath; web"))
    ogre, rules = arena.cast("Ogre", "breath", "", 1)["Ogre"], arena.encounter.rules
    assert sheet(ogre, rules).powers == {}
    assert sheet(ogre, rules, for_gm=True).powers == {
        "poison": "on a hit, dies, save against poison",
        "breath": "own hp damage, save half against breath, 3 a day (2 left)",
        "web": "webbed, 1d2+2 turns, giants break free in 20 rounds, up to 4, 1 a day",
    }
    assert traits.usual(ogre, ruleset.DEFAULT) == []
    suggested = [power.name for power in traits.usual(arena["Mira"], ruleset.DEFAULT)]
    assert suggested == ["holy water", "healing potion"]


def test_what_is_named_exactly_is_what_is_meant():
    arena = caster(has="dart: 1 fire; star dart: 7 fire", level=3).join().add()
    assert hp(arena.cast("Mira", "dart"), "Ogre") == [19]
    assert arena.wound("Mira", 2, 3).cast("Mira", "cure", "Mira", 3, wound=2).wounds("Mira") == [
        2,
        2,
    ]
    assert under(arena.damage("Mira", 5).cast("Mira", "shield"), "shield") == ["Mira"]
    with refused("name is blank"):
        arena.cast("Mira", " ")
