"""Effects tick once a round, at the end of their bearer's phase."""

from rules.combatants.character import at_rest
from rules.play import actions
from tests.rules.arena import duel, refused


def test_a_one_round_effect_set_late_lasts_through_its_bearers_next_phase():
    arena = duel().begin(6, 1).next().effect("Brom", "bless", rounds=1, attack=2, hp=-1)
    assert arena.next(1, 6).next().up == (2, "party")
    assert (arena.needs(), arena["Brom"].hp) == (6, 20)
    assert (arena.next(6, 1).needs(), arena["Brom"].hp) == (8, 19)


def test_an_effect_does_not_tick_in_the_phase_in_which_it_began():
    arena = duel().begin(6, 1).effect("Brom", "shield", rounds=1, defense=2).next()
    assert arena.needs("Ogre", "Brom") == 11
    assert arena.next(6, 1).next().needs("Ogre", "Brom") == 9


def test_a_one_round_sleep_costs_one_phase():
    arena = duel().begin(6, 1).effect("Ogre", "sleep", rounds=1, helpless=True)
    assert arena.next(1, 6).up == (2, "monsters")


def test_a_troll_regenerates_even_when_down_but_not_when_dead():
    arena = duel().effect("Ogre", "regeneration", hp=3).begin(6, 1).damage("Ogre", 20)
    assert arena.what_if().set("Ogre", "status", "dead").next(6)["Ogre"].hp == 0
    assert (arena.next(6, 1)["Ogre"].hp, arena.status("Ogre")) == (3, "standing")


def test_poison_ticks_once_a_round_for_one_who_has_no_phase():
    arena = duel().wound("Ogre", 9).effect("Ogre", "poison", rounds=2, hp=-2).begin(6)
    assert [arena.next(6)["Ogre"].hp for _ in range(3)] == [18, 16, 16]


def test_an_effect_replaces_its_namesake_and_can_be_removed():
    arena = duel().effect("Brom", "Bless", attack=1).effect("Brom", "bless", attack=2)
    assert arena.needs() == 6
    assert arena.do(actions.EndEffect(arena.ids("Brom"), "BLESS")).needs() == 8
    with refused("at least 1 round"):
        arena.effect("Brom", "bless", rounds=0)


def test_effects_end_with_the_encounter_and_injuries_stay():
    arena = duel().effect("Brom", "bless").damage("Brom", 3).wound("Brom", 1)
    kept = at_rest(arena.set("Brom", "ac", 0).set("Brom", "attacks", 3)["Brom"])
    assert (kept.effects, kept.hp, len(kept.wounds)) == ((), 17, 1)
    assert (kept.overrides.ac, kept.overrides.attacks) == (None, 3)
