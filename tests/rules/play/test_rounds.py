"""Initiative, surprise, phases, and who is waited for."""

import pytest

from rules.play import actions, events
from tests.rules.arena import Arena, duel, refused


def party(**switches):
    return Arena(**switches).join("Brom").join("Ann", owner=2).add("Ogre")


def order(arena):
    """Those who are up in each phase that is left of the round."""
    arena, phases, round = arena.what_if(), [], arena.encounter.round
    while arena.encounter.round == round:
        phases.append(", ".join(arena.up[1:]))
        arena.do(actions.Next(), then=min)
    return phases


def test_the_highest_side_acts_first_and_each_round_rolls_again():
    arena = party().add("Wolf", side="wolves").begin(3, 2, 4)
    assert order(arena) == ["wolves", "party", "monsters"]
    assert order(arena.next().next().next(1, 5, 5)) == ["monsters, wolves", "party"]
    with refused("already round 2"):
        arena.begin()


def test_a_phase_passes_when_its_players_are_done_but_the_gms_waits_for_next():
    arena = party().begin(6, 1)
    assert arena.told(events.PhaseBegan)[0].players == (1, 2)
    assert arena.attack("Brom", "Ogre", 2, player=True).up == (1, "party")
    with refused("already done"):
        arena.done("Brom")
    assert arena.done("Ann").up == (1, "monsters")
    with refused("not your phase"):
        arena.done("Ann")
    assert arena.attack("Ogre", "Brom", 2, 2, 2, 2).up == (1, "monsters")


def test_nobody_waits_for_the_benched_the_helpless_or_the_fallen():
    benched, asleep, fallen = (party().begin(6, 1).done("Brom") for _ in range(3))
    benched.away = frozenset([2])
    assert benched.do(actions.StopWaiting()).up == (1, "monsters")
    assert asleep.effect("Ann", "sleep", helpless=True).up == (1, "monsters")
    assert fallen.damage("Ann", 20).up == (1, "monsters")
    with refused(r"Ann is helpless \(sleep\)"):
        asleep.attack("Ann", "Ogre")


def test_strict_turns_bind_players_and_loose_ones_only_mark_them():
    with refused("not Brom's phase"):
        party().begin(1, 6).attack("Brom", "Ogre", player=True)
    for arena, player in [(party(turns="loose"), True), (party(), False)]:
        arena.begin(1, 6).attack("Brom", "Ogre", 2, player=player)
        assert arena.told(events.BlowStruck)[0].timing == "out_of_turn"
        with refused("no attacks left"):
            arena.attack("Brom", "Ogre", player=player)


def test_one_who_falls_in_a_tied_phase_still_attacks_and_may_turn_the_verdict():
    arena = duel(ogre={"hp": 1}, hp=1).begin(4, 4).attack("Brom", "Ogre", 9, 1)
    assert not arena.told(events.Decided)
    assert arena.what_if().attack("Ogre", "Brom", then=min).told(events.Decided) == [
        events.Decided("party")
    ]
    assert arena.what_if().next(1).told(events.Decided) == [events.Decided("party")]
    assert arena.attack("Ogre", "Brom", 9, 1).told(events.Decided) == [events.Decided(None)]


def test_the_fallen_attack_no_more_once_the_tied_phase_is_over_or_if_it_was_not_tied():
    tied = party().add("Gnoll").begin(4, 4).damage("Ogre", 20).next(4, 4)
    for arena in (tied, party().add("Gnoll").begin(1, 6).damage("Ogre", 20)):
        with refused("Ogre is vanquished"):
            arena.attack("Ogre", "Brom")


def test_a_tied_phase_waits_for_monsters_with_attacks_left():
    arena = duel().begin(4, 4).done("Brom")
    assert arena.up == (1, "party", "monsters")
    assert arena.attack("Ogre", "Brom", 2, 2, 2, 2, 6, 1).up == (2, "party")


def test_a_surprised_side_loses_the_first_round():
    arena = party().begin(1, surprised=("Party",))
    assert order(arena) == ["monsters"]
    with refused("Brom is surprised"):
        arena.attack("Brom", "Ogre", player=True)
    assert arena.next(6, 1).up == (2, "party")
    with refused("Did you mean party"):
        party().begin(surprised=("prty",))


def test_surprise_is_rolled_as_1_or_2_on_a_d6():
    assert order(party().begin(3, 2, 1, roll_surprise=True)) == ["party"]
    assert party().begin(1, 2, 6, 1, roll_surprise=True).up == (2, "party")


def test_a_side_with_nobody_standing_gets_no_phase():
    arena = party().add("Wolf", side="wolves").begin(6, 5, 1).damage("Ogre", 20)
    assert order(arena) == ["party", "wolves"]
    assert order(arena.next().next(1, 6)) == ["wolves", "party"]


def test_latecomers_act_with_their_side_or_else_at_the_rounds_end():
    arena = party().begin(1, 6).join("Cade", owner=3).add("Wolf", side="wolves")
    assert order(arena) == ["monsters", "party", "wolves"]
    assert arena.next().told(events.PhaseBegan)[0].players == (1, 2, 3)
    arena = party(initiative="individual").begin(3, 2, 1).join("Cade", owner=3)
    assert order(arena) == ["Brom", "Ann", "Ogre", "Cade"]


@pytest.mark.parametrize(
    ("who", "left"),
    [("Brom", ["Ann", "Ogre"]), ("Ann", ["Brom", "Ogre"]), ("Ogre", ["Brom", "Ann"])],
)
def test_removal_skips_and_repeats_nobody(who, left):
    arena = party(initiative="individual").begin(3, 2, 1)
    assert order(arena.do(actions.Remove(arena.ids(who)))) == left


def test_individual_initiative_is_a_d6_with_dexterity_less_wounds():
    arena = Arena(initiative="individual").join("Brom", dexterity=16).join("Ann", owner=2).add()
    assert order(arena.wound("Ann", 1).begin(3, 5, 4)) == ["Brom", "Ann, Ogre"]


def test_weapon_order_is_class_then_dexterity_then_a_die():
    arena = Arena("hit-dice").join("Brom", weapon="dagger", dexterity=18)
    arena.join("Ann", weapon="pike", dexterity=3).join("Cade", weapon="dagger", dexterity=11).add()
    assert order(arena.begin(1, 1, 3, 11, 4)) == ["Ann", "Brom", "Ogre", "Cade"]
    # The ogre keeps the Dexterity that it rolled.
    arena.next().next().next().next(1, 1, 4, 3)
    assert order(arena) == ["Ann", "Brom", "Cade", "Ogre"]


def test_monsters_that_follow_one_another_share_a_phase():
    arena = Arena(initiative="individual").join().add("Orc", 3).begin(3, 6, 5, 1)
    assert order(arena) == ["Orc 1, Orc 2", "Brom", "Orc 3"]


def test_the_hidden_take_no_part_until_they_attack():
    arena = duel().add("Lurker", side="lurkers", hidden=True).begin(6, 1)
    assert arena.what_if().attack("Brom", "", 2).targets == ["Ogre"]
    assert arena.damage("Ogre", 20).encounter.decided()
    arena.strike("Lurker", "Brom", 2)
    assert [event.who.name for event in arena.told(events.Revealed)] == ["Lurker"]
    assert (arena.encounter.decided(), order(arena)) == (False, ["party", "lurkers"])


def test_a_decided_fight_waits_and_can_go_on_until_it_is_ended():
    arena = duel(ogre={"hp": 1}).begin(6, 1).attack("Brom", "Ogre", 9, 1)
    assert (arena.encounter.decided(), arena.up) == (True, (1, "party"))
    assert arena.next(3).up == (2, "party")
    with refused("has ended"):
        arena.do(actions.End()).next()


def test_with_everyone_asleep_rounds_pass_only_by_hand():
    arena = duel().effect("Brom, Ogre", "sleep", helpless=True).begin(6, 1)
    assert arena.next().next(6, 1).up == (2, "party")
