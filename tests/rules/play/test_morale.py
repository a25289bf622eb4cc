"""Morale, leaving the fight, and what a monster is worth."""

import pytest

from rules.combatants import stats
from rules.play import actions, events
from tests.rules.arena import Arena, duel


@pytest.mark.parametrize(("printed", "score"), [(None, 7), (9, 9)])
def test_morale_holds_unless_2d6_exceeds_the_score(printed, score):
    arena = Arena().add("Orc", 2, morale=printed).wound("Orc 1", 1)
    for roll, held in [(score, True), (score + 1, False)]:
        arena.do(actions.CheckMorale(arena.ids("Orc 1, Orc 2")), roll)
        assert [checked.held for checked in arena.told(events.MoraleChecked)] == [held]
    assert arena.status("Orc 1") == "standing"


def test_the_gm_is_reminded_at_the_first_loss_and_when_half_are_down():
    arena = Arena().join().join("Ann").add("Orc", 6)
    due = [arena.damage(f"Orc {n}", 20).told(events.MoraleDue) for n in range(1, 7)]
    first, half = events.MoraleDue("monsters", False), events.MoraleDue("monsters", True)
    assert due == [[first], [], [half], [], [], []]
    assert not arena.damage("Ann", 20).told(events.MoraleDue)


@pytest.mark.parametrize("status", ["fled", "surrendered", "dead"])
def test_a_fight_is_decided_when_only_one_side_is_left_in_it(status):
    arena = duel().add("Wolf", side="wolves")
    assert not arena.set("Wolf", "status", status).told(events.Decided)
    assert arena.set("Ogre", "status", status).told(events.Decided) == [events.Decided("party")]
    assert [(fell.status, fell.cause) for fell in arena.told(events.Fell)] == [(status, "declared")]


def test_experience_is_what_the_line_says_or_goes_by_hit_dice():
    def worth(**line):
        arena = duel(ogre=line)
        return stats.experience(arena["Ogre"], arena.encounter.rules)

    assert [worth(hd=hd) for hd in range(11)] == [
        10,
        15,
        30,
        60,
        120,
        240,
        400,
        600,
        800,
        1100,
        1400,
    ]
    assert worth(xp=77) == 77
