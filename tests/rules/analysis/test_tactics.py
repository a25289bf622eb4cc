"""What those whom nobody plays choose to do."""

import pytest

from rules.analysis import forecast, tactics, worth
from rules.book import ruleset
from rules.book.monster import RoutineAttack
from rules.book.powers import power, powers
from rules.play import actions
from rules.play.actions import Attack, Rearm
from tests.rules.arena import Arena, Script


def choice(arena, name):
    action = tactics.best_power(arena.encounter, arena[name])
    return action and (action.power, [arena.encounter.combatants[id].name for id in action.targets])


def test_a_power_is_chosen_when_it_would_do_more_than_attacking():
    book = powers("magic missile; sleep; fireball")
    mage = Arena().join("Mira", "magic-user", level=3, add_powers=book, book="read magic")
    assert choice(mage.what_if().add("Orc", 2, hd=1, hp=12), "Mira") == (
        "sleep",
        ["Orc 1", "Orc 2"],
    )
    assert choice(mage.what_if().add("Troll", hd=6), "Mira") == ("fireball", ["Troll"])
    mage.add("Giant", hd=9, powers=powers("proof: immune to fire"))
    assert choice(mage, "Mira") == ("magic missile", ["Giant"])
    assert choice(mage.cast("Mira", "magic missile", "Giant", 2), "Mira") is None

    hero = Arena().join(level=8, add_powers=powers("oil"))
    assert choice(hero.what_if().add(), "Brom") is None
    assert choice(hero.what_if().add(powers=powers("weapon immunity")), "Brom")[0] == "burning oil"
    hero.add("Troll", hp=40, powers=powers("regeneration")).add().damage("Troll", 40)
    assert choice(hero, "Brom") == ("burning oil", ["Troll"])


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("10 fire", 10),
        ("30 fire", 20),
        ("10 fire, save", 5),
        ("10 fire, save half", 2 * 7.5),
        ("attack, 10 fire", 5),
        ("attack, triple damage", 3 * 4.5 / 2),
        ("dies, save", 10),
        ("stunned, any number", 2 * 20),
        ("stunned, 7 HD", 20),
        ("stunned, 3 HD", 0),
        ("turn, 3 HD", 10),
        ("drain 2 levels", 2 * 3.5),
        ("-1 to hit, -2 defense, 3 damage a round", 3 * 0.5 + 3),
    ],
)
def test_what_a_power_is_worth_against_two_ogres_of_20_hit_points(line, points):
    arena = Arena("classic").join(level=4).add(count=2)
    assert worth.of_power(arena.encounter, arena["Brom"], power("trick", line))[0] == points


def test_nothing_is_spent_where_it_would_do_nothing():
    arena = Arena().join(level=4).add(powers=powers("weapon immunity")).effect("Ogre", "blessed")
    arena.cast("Brom", "trick: webbed", "Ogre")
    for spell in powers("backstab; sleep; trick: webbed, 1d6 HD"):
        assert worth.of_power(arena.encounter, arena["Brom"], spell) == (0, [])
    hurt = Arena().join().add().damage("Brom", 20).set("Brom", "status", "dead").join("Alda")
    assert worth.of_power(hurt.encounter, hurt["Alda"], power("cure")) == (0, [])
    # Four attacks, each taken for an even chance of a d6.
    assert worth.of_attacks(arena.add("Orc").encounter, arena["Brom"]) == 4 * 3.5 / 2


def test_a_cleric_heals_the_badly_hurt_and_turns_without_a_sheet():
    arena = Arena().join("Alda", "cleric", add_powers=powers("cure")).join().add("Orc")
    assert choice(arena.damage("Brom", 9), "Alda") is None
    assert choice(arena.damage("Brom", 1), "Alda") == ("cure light wounds", ["Brom"])
    arena.add("Zombie", hd=2, powers=powers("undead"))
    assert choice(arena, "Alda") == ("turn undead", ["Zombie"])


def test_a_plan_is_for_one_phase_and_for_those_who_are_picked():
    arena = (
        Arena().join().add("Dragon", hd=8, hp=40, powers=powers("breath")).add("Orc").begin(1, 6)
    )
    breath, attack = tactics.plan(lambda: arena.encounter)
    assert (breath.power, attack.attackers) == ("breath", arena.ids("Dragon, Orc"))
    only_orcs = tactics.plan(lambda: arena.encounter, lambda who: who.name == "Orc")
    assert list(only_orcs) == [Attack(arena.ids("Orc"))]


def test_a_plan_keeps_the_turn_for_a_power_and_rearms_the_disarmed():
    def plan(arena):
        return list(tactics.plan(lambda: arena.encounter))

    arena = Arena().join(level=4, weapon="dagger", add_powers=powers("sleep"))
    arena.add(routine=("pole arm 1d6",), hp=99)
    assert [action.power for action in plan(arena.what_if().begin(6, 1))[:1]] == ["sleep"]
    assert choice(arena.what_if().begin(1, 6).cast("Brom", "shield"), "Brom") is None
    quick = Arena().join(weapon="dagger").add(routine=("pole arm 1d6",)).begin(1, 6)
    assert plan(quick)[0].first_strike
    assert list(tactics.plan(lambda: quick.encounter, lambda _: False)) == []
    arena.begin(6, 1).strike("Brom", "Ogre", 2)
    assert plan(arena) == [Attack(arena.ids("Brom"), spread="most_hurt")]
    arena.strike("Brom", "Ogre", 12, critical="disarm")
    assert plan(arena.next())[0] == Rearm(arena.ids("Ogre"))


def test_only_the_gms_combatants_who_are_able_and_have_minds_waver():
    undead = powers("undead")
    arena = Arena().join().add("Orc", 4, hd=1).add("Zombie", hd=1, powers=undead)
    arena.add("Ghoul", hd=1, morale=9, powers=undead).set("Orc 2", "owner", "<@1>")
    arena.effect("Orc 3", "asleep", helpless=True).begin(6, 1)
    assert tactics.wavering(arena.encounter) == {}
    arena.damage("Orc 1", 20)
    (check,) = tactics.morale(arena.encounter, arena.events)
    assert check.who == arena.ids("Orc 4, Ghoul")
    assert tactics.wavering(arena.encounter) == {"monsters": check.who}


def test_morale_breaks_at_the_first_loss_but_not_for_the_mighty_or_the_mindless():
    def fled(roll):
        arena = Arena().join().add("Orc", 2, hd=1, hp=1, morale=8).add("Ogre", morale=2)
        arena.add("Zealot", hd=1, morale=12).add("Skeleton", hd=1, powers=powers("undead"))
        after = tactics.play_phase(arena.begin(6, 1).encounter, Script([9, 1, roll]))
        return [who.name for who in after.combatants.values() if who.fate == "fled"]

    assert (fled(8), fled(9)) == ([], ["Orc 2"])


def test_a_forecast_plays_riders_even_when_reminded_and_names_what_it_cannot_play():
    sting = RoutineAttack("sting", "1", powers("venom: on a hit, dies"))
    arena = Arena(powers="reminded").join(hp=99).add("Wasp", hp=999, hd=50, routine=(sting,))
    arena.add("Bear", 2, special="Hugs.").add("Boar", special="Gores.").damage("Boar", 20)
    assert forecast.unplayed(arena.encounter) == {"Bear": "Hugs."}
    arena.set("Wasp", "pips", 99).begin(1, 6)
    rules = arena.encounter.rules
    assert rules != ruleset.DEFAULT
    dice = Script([], lambda span: span[1] - 1)
    assert forecast.play_out(arena.encounter, rules, dice).encounter.combatants[1].fate == "dead"


def test_a_party_hastes_its_fighters_against_one_strong_foe_and_puts_many_weak_ones_to_sleep():
    def choice(arena):
        return tactics.best_power(arena.encounter, arena["Mira"]).power

    party = Arena("classic", game="bx").join("Mira", "magic-user", level=5, book="haste, sleep")
    for name in ("Brom", "Alda", "Cole"):
        party.join(name)
    assert choice(party.what_if().add("Giant", hd=9, hp=40)) == "haste"
    assert choice(party.add("Goblin", 8, hd=0, hp=4)) == "sleep"


def test_those_who_fight_a_gaze_in_melee_avert_their_eyes():
    arena = Arena().join().join("Alda", weapon="short bow").add(powers=powers("eyes")).begin(6, 1)
    first, second = tactics.plan(lambda: arena.encounter)
    assert (first, type(second)) == (actions.UsePower(1, "avert eyes"), actions.Attack)
    arena.do(first).add("Orc").damage("Ogre", 99)
    assert next(tactics.plan(lambda: arena.encounter)) == actions.UsePower(1, "look up")
