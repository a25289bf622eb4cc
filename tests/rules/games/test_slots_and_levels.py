"""Spell slots, spell books, experience and levels."""

import pytest

from rules.analysis import tactics
from rules.book.powers import powers
from rules.combatants import character, spellcasting
from rules.combatants.character import Changes
from rules.play import actions, events
from tests.rules.arena import Arena, refused, terms

SW, BX, BF = "swords-wizardry", "bx", "basic-fantasy"


def caster(name="magic-user", level=3, **sheet):
    """In B/X a magic-user of level 3 has two slots of level 1, and one of level 2."""
    return Arena(game=BX).join("Mira", name, level=level, **sheet).add(hp=99)


def cast(arena, spell, target=""):
    action = actions.UsePower(1, spell, arena.ids(target), "most_hurt")
    return arena.do(action, player=True, then=min).told(events.PowerUsed)[0]


def offered(arena):
    spells = spellcasting.castable(arena["Mira"], arena.encounter.rules, only_active=True)
    return {spell.power.name: spell.left for spell in spells}


def edit(arena, player=True, **changes):
    return arena.do(actions.Revise(1, Changes(**changes)), player=player, then=min)


def test_a_spell_spends_a_slot_of_its_level_until_a_rest():
    arena = caster()
    first = cast(arena, "magic missile")
    assert (first.slot, first.uses_left, first.bookless) == (1, 1, True)
    assert cast(arena, "read magic").uses_left == 0
    assert {"web": 1, "mirror image": 1}.items() <= offered(arena).items()
    assert "sleep" not in offered(arena)
    with refused("no slot of level 1 left"):
        cast(arena, "sleep")
    with refused("no slots yet for spells of level 3"):
        cast(arena, "fireball")
    with refused("no magic-user spell called cure light wounds"):
        cast(arena, "cure light wounds", "Mira")
    assert len(character.at_rest(arena["Mira"]).cast) == 2
    assert offered(arena.do(actions.Rest((1,))))["sleep"] == 2


def test_a_cleric_has_no_spell_at_level_1_and_any_of_the_list_at_2():
    with refused("no slots yet"):
        cast(caster("cleric", 1), "protection from evil")
    spells = offered(caster("cleric", 2, book="sleep"))
    assert {spells[n] for n in ("cure light wounds", "protection from evil", "cause fear")} == {1}
    assert spells.keys().isdisjoint({"sleep", "bless"})
    with refused("no cleric spell called cure critical wounds"):
        cast(caster("cleric", 14), "cure critical wounds")


def test_a_spell_that_is_refused_for_its_target_spends_nothing():
    arena = caster().join("Brom", level=9, owner=2)
    with refused("nothing is spent"):
        cast(arena, "sleep", "Brom")
    assert arena["Mira"].cast == ()


def test_a_spell_book_limits_a_magic_user():
    arena = caster(book="sleep, web, read magic")
    assert offered(arena) == {"sleep": 2, "web": 1}
    with refused("not in Mira's spell book"):
        cast(arena, "magic missile")
    assert not cast(arena, "web").bookless


def test_listed_spells_are_prepared_and_change_at_a_rest():
    arena = caster(spells="shield, magic missile, web")
    assert offered(arena) == {"magic missile": 1, "shield": 1, "web": 1}
    cast(arena, "magic missile")
    for spell in ("magic missile", "sleep"):
        with refused(f"no {spell} prepared"):
            cast(arena, spell)
    with refused("Use /rest first"):
        edit(arena, spells="sleep x2")
    assert offered(edit(arena.do(actions.Rest((1,))), spells="sleep x2")) == {"sleep": 2}
    assert edit(arena, spells="sleep x3").told(events.Revised)[0].cautions == (
        "There is no slot for sleep.",
    )


def test_what_takes_no_slot():
    arena = caster(level=1, add_powers=powers("magic missile: 2 a day"))
    for spell in ("magic missile", "magic missile", "dart: 2 fire", "scroll of fireball"):
        assert cast(arena, spell, "Ogre").slot == 0
    assert cast(arena, "shield").slot == 1
    (used,) = arena.cast("Mira", "web", "Ogre", 4).told(events.PowerUsed)
    assert used.overruled and len(arena["Mira"].cast) == 1
    assert caster("fighter", spells="sleep x2")["Mira"].sheet.powers == powers("sleep: 2 a day")


@pytest.mark.parametrize(
    ("game", "level", "least"), [(BX, 5, 2), (BX, 6, 6), (BF, 4, 4), (SW, 5, 6)]
)
def test_magic_missiles_grow_with_level(game, level, least):
    arena = Arena(game=game).join("Mira", "magic-user", level=level).add()
    cast(arena, "magic missile")
    assert arena["Ogre"].hp == 20 - least


def test_the_forecast_casts_only_what_there_is_a_slot_for():
    arena = caster(level=1, book="magic missile")
    assert tactics.best_power(arena.encounter, arena["Mira"]).power == "magic missile"
    cast(arena, "magic missile")
    assert tactics.best_power(arena.encounter, arena["Mira"]) is None


@pytest.mark.parametrize(
    ("game", "sheet", "gained"),
    [
        (BX, {"strength": 16}, 110),
        (BX, {"strength": 5}, 80),
        (BX, {"character_class": "elf", "intelligence": 16, "strength": 12}, 100),
        (BX, {"character_class": "halfling", "dexterity": 13}, 105),
        (BF, {"strength": 18}, 110),
        (BF, {"strength": 18, "race": "dwarf"}, 100),
        (SW, {"strength": 13, "wisdom": 13, "charisma": 13}, 115),
    ],
)
def test_scores_and_race_add_to_experience(game, sheet, gained):
    assert Arena(game=game).join(**sheet).do(actions.Award((1,), 100))["Brom"].experience == gained


@pytest.mark.parametrize(("game", "shares"), [(BX, [300, 150]), (SW, [400, 200])])
def test_a_hirelings_share(game, shares):
    arena = Arena(game=game).join().join("Wat", hireling=True).do(actions.Award((1, 2), 600))
    assert [event.experience for event in arena.told(events.Awarded)] == shares


def test_a_level_is_earned_and_taken_once():
    arena = Arena(game=BX).join(level=3)
    assert arena["Brom"].experience == 4000
    with refused("no level 4 to take"):
        arena.do(actions.Award((1,), 3999)).do(actions.LevelUp(1, 4))
    (awarded,) = arena.do(actions.Award((1,), 50_000)).told(events.Awarded)
    assert (awarded.total, awarded.capped, awarded.level) == (15_999, True, 4)
    brom = arena.do(actions.LevelUp(1, 4), 5, player=True)["Brom"]
    assert (brom.sheet.level, brom.max_hp, brom.experience) == (4, 25, 15_999)
    with refused("level 4 already"):
        arena.do(actions.LevelUp(1, 4))
    assert arena.set("Brom", "xp", "9,000")["Brom"].experience == 9000


def test_a_class_stops_at_its_last_level():
    arena = Arena(game=BX).join("Pip", "halfling", level=8).do(actions.Award((1,), 900_000))
    assert arena.told(events.Awarded)[0].level is None


@pytest.mark.parametrize(("monster", "experience"), [("Wight", 6000), ("Wraith", 4000)])
def test_a_drain_takes_the_experience_too(monster, experience):
    arena = Arena(game=BX).join(level=4).add(monster).do(actions.Award((1,), 7000))
    brom = arena.cast(monster, "touch: drain 1 level", "Brom")["Brom"]
    assert (brom.sheet.level, brom.experience) == (3, experience)
    with refused("no level 4 to take"):
        arena.do(actions.LevelUp(1, 4))


def test_in_basic_fantasy_a_drain_is_a_negative_level():
    arena = Arena("classic", game=BF).join("Mira", "magic-user", level=3).add()
    mira = arena.cast("Ogre", "touch: drain 1 level", "Mira", 3)["Mira"]
    assert (mira.sheet.level, mira.max_hp, mira.experience) == (3, 17, 5000)
    assert spellcasting.total_slots(mira, arena.encounter.rules) == [2]
    assert terms(arena.strike("Mira", "Ogre", 2).aim) == {"class": 1, "drained": -1}
    assert terms(arena.do(actions.Save((1,)), 9).told(events.Saved)[0]) == {"drained": -1}
    assert "web" in offered(arena.set("Mira", "drained", 0))


@pytest.mark.parametrize(
    ("game", "typed", "title", "note"),
    [
        (BX, "elf fighter", "elf fighter", "In B/X the elf is a class of its own"),
        (BX, "paladin", "paladin", "B/X has no paladin, so this plays as a fighter"),
        (BX, "Fighter/Mage", "fighter/magic-user", "B/X has no combined classes"),
        (BF, "Elven F/MU", "elf fighter/magic-user", None),
        (BF, "gnome thief", "gnome thief", "Basic Fantasy has no gnome"),
        (SW, "bard", "bard (as thief)", None),
        (SW, "half-elf bard as cleric", "half-elf bard (as cleric)", None),
    ],
)
def test_classes_and_races_that_the_book_lacks(game, typed, title, note):
    (joined,) = Arena(game=game).join("Brom", typed).told(events.Joined)
    assert joined.sheet.startswith(f"Level 1 {title} ·")
    assert [caution[: len(note or "")] for caution in joined.cautions] == ([note] if note else [])


def test_a_slip_of_the_pen_is_not_a_new_class():
    with refused("Did you mean fighter"):
        Arena().join("Brom", "figther")
