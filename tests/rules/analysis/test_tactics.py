"""What those whom nobody plays choose to do."""

from rules.analysis import forecast, tactics
from rules.book import ruleset
from rules.book.monster import RoutineAttack
from rules.book.powers import powers
from rules.play.actions import Attack
from tests.rules.arena import Arena, Script


def choice(arena, name):
    action = tactics.best_power(arena.encounter, arena[name])
    return action and (action.power, [arena.encounter.combatants[id].name for id in action.targets])


def test_a_power_is_chosen_when_it_would_do_more_than_attacking():
    book = powers("magic missile; sleep; fireball")
    mage = Arena().join("Mira", "magic-user", level=3, add_powers=book)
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


def test_a_cleric_heals_the_badly_hurt_and_turns_without_a_sheet():
    arena = Arena().join("Alda", "cleric", add_powers=powers("cure")).join().add("Orc")
    assert choice(arena.damage("Brom", 9), "Alda") is None
    assert choice(arena.damage("Brom", 1), "Alda") == ("cure wounds", ["Brom"])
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
