"""Short weapons against long ones: first strike and close quarters."""

import pytest

from rules.play import actions, events
from tests.rules.arena import duel, refused, terms

PIKE = {"routine": ["pike 1d8"]}


def timings(arena):
    return [struck.timing for struck in arena.told(events.BlowStruck)]


def inside():
    """Brom, with three attacks, has stepped inside the ogre's pike."""
    return duel(ogre=PIKE, level=3, weapon="dagger").attack("Brom", "Ogre", 2, 2, 2, close=True)


def test_a_dagger_strikes_once_before_a_pike_out_of_its_rounds_attacks():
    arena = duel(ogre=PIKE, level=3, weapon="dagger").begin(1, 6)
    assert timings(arena.attack("Brom", "Ogre", 2, player=True)) == ["first_strike"]
    with refused("not Brom's phase"):
        arena.attack("Brom", "Ogre", player=True)
    assert timings(arena.next().attack("Brom", "Ogre", 2, 2, 1, 6, player=True)) == ["in_turn"] * 2
    assert timings(arena.attack("Brom", "Ogre", 2, first_strike=True)) == ["first_strike"]


@pytest.mark.parametrize(
    ("mine", "theirs", "allowed"),
    [
        ("dagger", "great axe", True),
        ("bare hands", "pike", True),
        ("dagger", "mace", False),
        ("mace", "pike", False),
        ("sling", "pike", False),
    ],
)
def test_first_strike_is_class_1_or_less_against_3_or_more_in_melee(mine, theirs, allowed):
    arena = duel(ogre={"routine": [f"{theirs} 1d6"]}, weapon=mine).begin(1, 6)
    if allowed:
        assert timings(arena.attack("Brom", "Ogre", 2, first_strike=True)) == ["first_strike"]
    else:
        with refused("no first strike"):
            arena.attack("Brom", "Ogre", first_strike=True)


def test_there_is_no_first_strike_once_the_foe_has_struck_when_surprised_or_on_a_d20():
    for arena in (
        duel(ogre=PIKE, weapon="dagger").begin(1, 6).attack("Ogre", "Brom", 2, attacks=1),
        duel(ogre=PIKE, weapon="dagger").begin(6, surprised=("party",)),
        duel("critical-damage", PIKE, weapon="dagger").begin(1, 6),
        inside().begin(1, 6),
    ):
        with refused("no first strike"):
            arena.attack("Brom", "Ogre", first_strike=True)


def test_a_monster_has_a_first_strike_too():
    arena = duel(weapon="great sword").begin(6, 1)
    assert timings(arena.attack("Ogre", "Brom", 2, first_strike=True)) == ["first_strike"]


def test_a_foe_felled_by_a_first_strike_does_not_strike_back_even_in_a_tie():
    arena = duel(ogre={**PIKE, "hp": 1}, weapon="dagger").begin(4, 4).attack("Brom", "Ogre", 9, 1)
    with refused("Ogre is vanquished"):
        arena.attack("Ogre", "Brom")


def test_at_close_quarters_a_pike_is_class_1_against_that_foe_alone():
    arena = inside()
    assert [(e.who.name, e.target.name, e.inside) for e in arena.told(events.Closed)] == [
        ("Brom", "Ogre", True)
    ]
    assert terms(arena.misses("Ogre", "Brom")[0].aim) == {"weapon at close quarters": 1, "AC": 5}
    assert arena.hardest("Ogre", "Brom").throw.dice == "1d6"
    arena.join("Ann")
    assert (arena.needs("Ogre", "Ann"), arena.hardest("Ogre", "Ann").throw.dice) == (6, "2d6kh1")
    assert arena.needs("Ogre", "Brom", weapon="great axe") == 7


@pytest.mark.parametrize(
    ("mine", "theirs"), [("great axe", "pike"), ("sling", "pike"), ("dagger", "great axe")]
)
def test_only_a_short_melee_weapon_gets_inside_a_class_4_one(mine, theirs):
    with refused("Close quarters takes"):
        duel(ogre={"routine": [f"{theirs} 1d6"]}, weapon=mine).attack("Brom", "Ogre", close=True)


def test_a_class_2_weapon_gets_inside_and_stays_there_from_round_to_round():
    arena = duel(ogre=PIKE).begin(6, 1).attack("Brom", "Ogre", 2, close=True).next(6, 1)
    assert arena.attack("Brom", "Ogre", 2).needs("Ogre", "Brom") == 9


@pytest.mark.parametrize(
    "parting",
    [
        lambda arena: arena.strike("Brom", "Ogre", 2, close=False),
        lambda arena: arena.strike("Ogre", "Brom", 2, close=False),
        lambda arena: arena.strike("Brom", "Ogre", 12, critical="push"),
        lambda arena: arena.damage("Brom", 20).heal("Brom", 20),
        lambda arena: arena.set("Ogre", "status", "fled").set("Ogre", "status", "standing"),
        lambda arena: arena.do(actions.Fantasy(*arena.ids("Brom, Ogre"), 7), 7),
    ],
    ids=["steps out", "steps back", "pushed", "falls", "flees", "driven back"],
)
def test_close_quarters_end(parting):
    arena = inside()
    parting(arena)
    assert arena.needs("Ogre", "Brom") == 6


def test_stepping_back_parts_only_those_two():
    arena = inside().join("Ann").add("Gnoll", **PIKE)
    arena.strike("Ann", "Ogre", 2, close=True)
    arena.strike("Brom", "Gnoll", 2, close=True)
    arena.strike("Brom", "Ogre", 2, close=False)
    assert [arena.needs("Ogre", "Ann"), arena.needs("Gnoll", "Brom")] == [9, 9]
    assert not arena.attack("Brom", "Ogre", 2, 2, 2, close=False).told(events.Closed)
