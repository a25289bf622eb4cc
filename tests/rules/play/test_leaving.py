"""Hirelings' morale, deserters, staying behind, retreat, survivors and the neutral side."""

import pytest
from msgspec.structs import replace

from rules.book.monster import Band
from rules.campaign import party, survivors
from rules.play import actions, events
from rules.play.roster import parley
from tests.rules.arena import Arena, Script, monster, refused


def company(rules="boxcars", **switches):
    """Brom and Alda, the hireling Tom and a dog, against an ogre worth 250."""
    arena = Arena(rules, **switches).join().join("Alda", owner=2).join("Tom", hireling=True)
    return arena.add("Dog", side="party").add(xp=250)


def walking_on(arena):
    return {who.name: who.fate for who in party.members(arena.encounter)}


def shares(arena):
    return {award.who.name: award.experience for award in arena.told(events.Awarded)}


def test_players_characters_never_check_morale():
    arena = company()
    arena.do(actions.CheckMorale(arena.ids("Brom, Alda, Tom, Dog")), 12, 2)
    assert [c.group[0].name for c in arena.told(events.MoraleChecked)] == ["Tom", "Dog"]
    with refused("never do"):
        arena.do(actions.CheckMorale(arena.ids("Brom")))


@pytest.mark.parametrize(
    ("score", "modifier", "roll", "held"),
    [(7, 2, 9, True), (7, 2, 10, False), (7, -1, 7, False), (12, -2, 12, True), (2, 2, 3, False)],
)
def test_a_modifier_moves_any_score_but_2_and_12(score, modifier, roll, held):
    arena = company().set("Tom", "morale", score)
    arena.do(actions.CheckMorale(arena.ids("Tom"), modifier), roll)
    assert arena.told(events.MoraleChecked)[0].held == held


def test_a_hirelings_morale_stays_on_the_sheet():
    arena = company().set("Tom", "morale", 9).do(actions.End())
    assert party.members(arena.encounter)[2].overrides.morale == 9


def test_those_who_run_from_a_party_that_stays_have_deserted():
    arena = company().set("Tom, Dog", "status", "fled").damage("Ogre", 20).do(actions.End())
    assert shares(arena) == {"Brom": 125, "Alda": 125}
    assert walking_on(arena) == {"Brom": None, "Alda": None, "Tom": "deserted", "Dog": "deserted"}


def test_only_the_gm_takes_a_deserter_back():
    ended = company().set("Tom", "status", "fled").do(actions.End()).encounter
    arena = Arena().do(actions.Arrive(party.members(ended)))
    with refused("Only the GM"):
        arena.do(actions.ComeBack(arena.ids("Tom")), player=True)
    assert arena.do(actions.ComeBack(arena.ids("Tom"))).status("Tom") == "standing"


def test_one_who_is_away_is_not_attacked_awaited_or_paid():
    arena = company().set("Alda, Tom, Dog", "status", "away").begin(1, 6)
    assert set(arena.what_if().attack("Ogre", "", then=max).targets) == {"Brom"}
    assert arena.next().told(events.PhaseBegan)[0].players == (1,)
    assert arena.encounter.strength()["party"] == 1
    assert shares(arena.damage("Ogre", 20).do(actions.End())) == {"Brom": 250}
    assert walking_on(arena)["Alda"] == "away"


def test_allies_retreat_with_the_party_but_one_who_broke_has_deserted():
    arena = company().begin(6, 1)
    arena.do(actions.CheckMorale(arena.ids("Tom")), 12).do(actions.Retreat()).do(actions.End())
    assert walking_on(arena) == {"Brom": None, "Alda": None, "Tom": "deserted", "Dog": None}


@pytest.mark.parametrize(("carry", "fate"), [(True, None), (False, "left behind")])
def test_the_fallen_go_on_only_if_they_are_carried(carry, fate):
    arena = company().begin(6, 1).damage("Tom", 20).effect("Dog", "asleep", helpless=True)
    walking = walking_on(arena.do(actions.Retreat(carry)).do(actions.End()))
    assert (walking["Tom"], walking["Dog"]) == (fate, fate)


def test_each_character_carries_one_and_the_living_come_first():
    arena = company().set("Alda", "status", "dead").damage("Tom, Dog", 20).begin(6, 1)
    arena.do(actions.Flee(arena.ids("Brom"))).do(actions.Carry())
    with refused("free hand"):
        arena.do(actions.Carry())
    going = filter(party.goes_along, party.members(arena.do(actions.End()).encounter))
    assert {w.name: w.fate for w in going} == {"Brom": None, "Tom": None, "Dog": "left behind"}


def test_the_dead_who_are_carried_go_on_with_the_party():
    arena = company().set("Alda", "status", "dead").do(actions.Retreat(True)).do(actions.End())
    assert all(map(party.goes_along, party.members(arena.encounter)))


@pytest.mark.parametrize("condition", ["swallowed", "charmed"])
def test_a_captive_neither_runs_nor_is_carried(condition):
    arena = company().begin(6, 1).effect("Alda", condition).do(actions.Retreat(True))
    assert arena.status("Alda") == "standing"
    walking = walking_on(arena.do(actions.End()))
    assert walking == {"Brom": None, "Alda": "left behind", "Tom": None, "Dog": None}


def test_the_swallowed_cannot_flee_and_do_not_block_a_corridor():
    arena = company().do(actions.SetGround(1, None)).begin(6, 1).effect("Brom", "swallowed")
    with refused("swallowed"):
        arena.do(actions.Flee(arena.ids("Brom")))
    assert arena.attack("Ogre", "", attacks=1, then=min).targets == ["Alda"]


def test_a_charm_on_the_last_character_does_not_make_the_monsters_the_party():
    arena = Arena().join().add(xp=250).add("Dog", side="party", xp=9).effect("Brom", "charmed")
    assert arena.encounter.players_sides() == {"party"}
    assert not shares(arena.damage("Dog", 20).do(actions.End()))


def test_a_fight_takes_a_turn_from_a_charmed_allys_spells():
    arena = Arena().join().add().effect("Ogre", "blessed", turns=6)
    arena.cast("Brom", "lure: charmed, lasting", "Ogre").add("Imp").begin(6, 1).do(actions.End())
    ogre = party.members(arena.encounter)[1]
    assert {effect.name: effect.turns for effect in ogre.effects} == {"charmed": 0, "blessed": 5}


def test_a_charmed_ally_that_stays_behind_is_still_the_partys():
    arena = Arena().join().add(xp=250).add("Imp").cast("Brom", "lure: charmed, lasting", "Ogre")
    assert arena.do(actions.StayBehind(arena.ids("Ogre")))["Ogre"].side == "party"
    assert walking_on(arena.do(actions.End())) == {"Brom": None, "Ogre": "away"}


def test_invisibility_goes_on_to_the_next_room():
    arena = company().begin(6, 1).effect("Brom, Alda", "invisible").attack("Alda", "Ogre", then=min)
    brom, alda, *_ = party.members(arena.do(actions.End()).encounter)
    assert ([effect.name for effect in brom.effects], alda.effects) == (["invisible"], ())


def test_the_summoned_appear_beside_their_caller():
    arena = Arena().join().add().do(actions.SetGround(None, 100)).begin(6, 1)
    arena.do(actions.CloseIn(arena.ids("Brom"))).cast("Brom", "call: summons 1 wolf", "", 9)
    assert arena["Wolf"].at == arena["Brom"].at == 30


def test_the_able_pursue_and_the_room_keeps_the_rest():
    bands = (Band(monster("Orc"), 3, 8),)
    arena = Arena().join().do(actions.AddMonsters(bands, room="den")).add("Imp", hidden=True)
    arena.begin(6, 1).damage("Orc 1", 8).damage("Orc 2", 3).effect("Orc 3", "held", helpless=True)
    ended = arena.do(actions.Retreat()).do(actions.End()).encounter
    assert [(who.name, who.hp) for who in survivors.pursuers(ended)] == [("Orc 2", 5)]
    assert [who.name for who in survivors.lairs(ended, pursued=True)["den"]] == ["Orc 3", "Imp"]

    again = Arena()
    again.encounter = replace(again.encounter, lairs=survivors.lairs(ended, pursued=False))
    again.do(actions.AddMonsters(bands, room="den"))
    everyone = again.encounter.combatants.values()
    assert [(w.name, w.hp, w.hidden) for w in everyone] == [
        ("Orc 2", 5, False),
        ("Orc 3", 8, False),
        ("Imp", 20, True),
    ]
    assert not again.encounter.lairs


@pytest.mark.parametrize("initiative", ["side", "individual"])
def test_the_neutral_stand_by(initiative):
    arena = Arena(initiative=initiative).join().add(xp=250).add("Merchant", side="Neutral", xp=9)
    arena.begin(1, 6)
    assert set(arena.what_if().attack("Ogre", "", then=max).targets) == {"Brom"}
    assert arena.attack("Ogre", "Merchant", then=min)["Merchant"].side == "neutral"
    assert arena.damage("Ogre", 20).told(events.Decided) == [events.Decided("party")]
    assert shares(arena.damage("Merchant", 20).do(actions.End())) == {"Brom": 250}


def test_a_blow_provokes_the_neutral_and_a_cure_does_not():
    arena = Arena().join(character_class="cleric", level=3).add("Orc", 2).damage("Orc 1", 1)
    assert not arena.do(actions.Parley(peace=True)).encounter.decided()
    assert arena.cast("Brom", "balm: heal 1d4", "Orc 1", 1)["Orc 2"].side == "neutral"
    assert arena.what_if().attack("Brom", "Orc 1", then=min)["Orc 2"].side == "monsters"
    assert arena.attack("Orc 1", "Brom", then=min)["Orc 2"].side == "monsters"


@pytest.mark.parametrize(
    ("game", "charisma", "roll", "result"),
    [
        ("bx", 10, 2, "hostile, and attacks"),
        ("bx", 3, 3, "hostile, and attacks"),
        ("bx", 10, 5, "unfriendly, and may attack"),
        ("bx", 16, 7, "uncertain"),
        ("bx", 18, 7, "indifferent"),
        ("bx", 18, 12, "friendly"),
        ("basic-fantasy", 10, 7, "unfavorable"),
        ("basic-fantasy", 13, 7, "favorable"),
        ("basic-fantasy", 18, 9, "very favorable"),
    ],
)
def test_reactions(game, charisma, roll, result):
    arena = Arena().join(charisma=charisma)
    rules = replace(arena.encounter.rules, game=game)
    assert parley.reaction(arena["Brom"], rules, Script([roll])).result == result


@pytest.mark.parametrize("initiative", [(6, 1), (1, 6)])
def test_a_retreat_is_followed_by_no_phase_or_round(initiative):
    arena = company().begin(*initiative)
    arena = arena.next() if initiative == (1, 6) else arena
    arena.do(actions.Retreat())
    assert arena.told(events.Decided) and not arena.told((events.RoundBegan, events.PhaseBegan))
