"""Orders: given beforehand, carried out in their phase, and known only to the giver and the GM."""

import json

import pytest

from tests.post import STURDY, Steady, WallClock, blows, mentioned
from tests.screen import labels, words
from tests.table import ALDA, OGRE

FOES = f"{OGRE}\n2 Imps: HD 1; hp 1; AC 2; Atk claw (1d4); Move 9; Morale 12"
MIRA = {"name": "Mira", "class": "magic-user", "level": 1, "hp": 400}


async def monsters_first(table, second=ALDA):
    await table.set_up(FOES, party=(STURDY, {**second, "hp": 400}))
    Steady(table)
    await table.begin(1, 6)


async def targets(table):
    events = [event for entry in (await table.export())["log"] for event in entry["events"]]
    return [(e["who"][1], e["target"][1]) for e in events if e["type"] == "struck"]


@pytest.mark.both_databases
async def test_an_order_waits_in_secret_for_its_phase_and_is_carried_out_once(table):
    await monsters_first(table)
    board = table.board_message
    shown = [(message.id, words(message)) for message in table.two.seen]
    given = await table.one("order", target="ogre", weapon="flail")
    assert given.private
    assert "**Brom** is to attack Ogre with flail." in given.text
    assert [(message.id, words(message)) for message in table.two.seen] == shown
    assert table.board_message.edited_at == board.edited_at
    for member, knows in ((table.one, True), (table.gm, True), (table.two, False)):
        assert ("flail" in (await member("order")).text) == knows
    assert "flail" not in (await table.two("order", who="Brom")).text
    assert "flail" not in json.dumps((await table.export())["log"])
    (stored,) = (await table.export())["stored"]["orders"]
    assert (stored["giver"], stored["weapon"]) == (str(table.one.id), "flail")
    await table.refuses(table.two("order", who="Brom", cancel=True), "You do not run Brom")

    await table.restart()
    opened = await table.gm.press("next")
    assert await blows(table) == [("Boxcars", {"Brom"})]
    assert "flail" in opened.public
    assert mentioned(opened) == {table.two.id}
    assert "No order is waiting" in (await table.one("order")).text

    # Undo gives the order back, and it is not carried out again at once.
    await table.gm("undo")
    assert "is to attack Ogre" in (await table.one("order")).text
    await table.two("save")
    assert len(await blows(table)) == 1
    await table.gm("undo", steps=2)
    await table.gm.press("next")
    assert len(await blows(table)) == 2
    await table.two("next")
    assert "Brom and Alda, your move" in words(table.one.seen[-2])


async def test_an_attack_goes_on_to_the_group_and_then_the_player_is_asked(table):
    await monsters_first(table)
    await table.one("order", target="Imp 1", standing=True)
    await table.two("order", target="Ogre", standing=True)
    await table.gm("gm remove", who="Imp 1")
    table.dice.show((1, 2), (1, 2), (1, 2), 1, 6)
    await table.gm("gm set", who="Alda", field="attacks", value="2")
    await table.gm.press("next")
    assert await targets(table) == [("Brom", "Imp 2"), ("Alda", "Ogre"), ("Alda", "Ogre")]
    assert (await table.export())["round"] == 2

    await table.gm("damage", target="Imp 2", amount="5")
    asked = await table.gm.press("next")
    assert "What does Brom do now?" in asked.public
    assert "Imp" not in asked.public
    assert mentioned(asked) == {table.one.id}
    assert "could not attack someone who has gone" in (await table.one("order")).text
    assert "What does" not in (await table.two("save")).text
    assert "cancelled" in (await table.two("order", cancel=True)).text
    await table.refuses(table.two("order", cancel=True), "no order to cancel")
    # In one's own phase, an order is carried out at once.
    await table.one("order", target="Ogre")
    assert await table.struck() == {("Brom", "Ogre")}


async def test_attack_out_of_phase_offers_an_order(table):
    await monsters_first(table)
    menu = await table.one.press("attack")
    assert "It is not Brom's phase" in menu.text
    given = await table.one.press("order", "Imps", on=menu)
    assert "is to attack Imp 1–2." in given.text
    standing = await table.one.press("standing", on=given)
    assert "every round" in standing.text
    assert "cancelled" in (await table.one.press("unorder", on=standing)).text
    await table.gm.press("next")
    assert await blows(table) == []


async def test_a_spell_is_ordered_and_its_uses_are_counted(table):
    await monsters_first(table, MIRA)
    await table.gm("character power", character="Mira", name="magic missile", uses=1)
    await table.two("order", spell="magic m", target="Ogre", standing=True)
    assert "magic missile" in (await table.gm.press("next")).public
    table.dice.show(6, 1)
    assert "What does Mira do now?" in (await table.one("next")).public
    assert "no magic missile left" in (await table.two("order")).text
    await table.refuses(table.two("order", spell="magic missile"), code="no_uses_left")


async def test_what_cannot_be_ordered(table):
    await monsters_first(table)
    await table.gm("encounter add", monsters="Lurker: HD 6; AC 2", hidden=True)
    await table.gm("damage", target="Imp 1", amount="5")
    for options, why in (
        ({"target": "Imp 1"}, "nobody there"),
        ({"target": "Brom"}, "nobody there"),
        ({"target": "Ogre", "who": "Alda"}, "You do not run Alda"),
        ({"target": "Ogre", "weapon": "xyzzy"}, "xyzzy"),
        ({"spell": "xyzzy"}, "xyzzy"),
        ({"spell": "sleep", "weapon": "flail"}, "Leave one of them out"),
        ({"standing": False}, "no longer waiting"),
        ({"target": "Ogre", "cancel": True}, "Leave out cancel"),
    ):
        await table.refuses(table.one("order", **options), why)
    hidden, absent = [(await table.one("order", target=n)).text for n in ("Lurker", "Lurkes")]
    assert hidden == absent.replace("Lurkes", "Lurker")
    await table.refuses(table.gm("order", who="Lurker", target="Brom"), "never act for the hidden")
    await table.refuses(table.gm("order", who="Ogre", target="Lurker"), "never act for the hidden")

    # An order lapses when another player takes the character over.
    await table.one("order", target="Ogre")
    await table.manager("gm set", who="Brom", field="owner", value=f"<@{table.two.id}>")
    assert "No order is waiting" in (await table.two("order")).text
    await table.gm.press("next")
    assert await blows(table) == []


async def test_a_fight_of_standing_orders_goes_on_unasked_until_it_is_idle(table, monkeypatch):
    clock = WallClock(table, monkeypatch)
    await monsters_first(table)
    for player in (table.one, table.two):
        await player("order", target="Ogre", standing=True)
    await table.gm("gm pace", deadline="1h", monsters="auto")
    assert (await table.export())["round"] == 2
    await table.restart()
    told = "\n".join([(await clock.wait(0)).text for _ in range(3)])
    assert "Round 3" in told and "nobody has acted" in told and "Time is up" not in told
    assert (await table.export())["round"] == 5


async def test_an_order_passes_over_a_foe_who_has_become_helpless(table):
    await monsters_first(table)
    await table.one("order", target="Imp 1")
    await table.two("order", standing=True)
    await table.gm("gm effect", who="Imp 1", name="stunned")
    await table.gm("gm set", who="Imp 1", field="max_hp", value="9")
    await table.gm("gm set", who="Imp 1", field="hp", value="1")
    await table.gm("next")
    assert "Imp 1" not in {target for _, target in await targets(table)}
    assert ("Brom", "Imp 2") in await targets(table)


async def test_an_order_against_one_who_is_helpless_already_is_meant(table):
    await monsters_first(table)
    await table.gm("gm effect", who="Imp 1", name="asleep", helpless=True)
    await table.one("order", target="Imp 1")
    await table.gm("next")
    assert (await targets(table))[0] == ("Brom", "Imp 1")


async def test_an_order_in_ones_own_phase_says_so_and_can_be_made_a_standing_one(table):
    await monsters_first(table)
    await table.gm("next")
    given = await table.one("order", target="Ogre")
    assert "is carried out now" in words(given.message) and given.verbs == ["standing"]
    assert "every round" in (await table.one.press("standing", on=given)).text
    assert len(await blows(table)) == 1
    await table.two("next")
    assert len(await blows(table)) == 2


async def test_an_order_that_went_on_to_another_target_has_not_failed(table):
    await monsters_first(table)
    await table.gm("gm set", who="Brom", field="attacks", value="3")
    await table.one("order", target="Imp 1")
    await table.gm("damage", target="Imp 1", amount="5")
    table.dice.show((6, 5), (3, 3))
    opened = await table.gm("next")
    assert await targets(table) == [("Brom", "Imp 2")]
    assert "What does Brom do now?" in opened.public
    assert "No order is waiting" in (await table.one("order")).text


async def test_a_typed_group_leaves_out_the_partys_own_ally(table):
    wolf = "HD 2; hp 90; AC 7; Atk bite (1d6)"
    await table.set_up(f"3 Wolves: {wolf}", party=(STURDY, MIRA))
    await table.gm("encounter add", monsters=f"2 Wolves: {wolf}", side="party")
    await table.gm("damage", target="Allied Wolves", amount="10")
    await table.gm("cast", spell="fireball", caster="Mira", target="Wolves")
    Steady(table)
    await table.begin()
    await table.one("attack", target="wolv")
    await table.two("order", target="Wolves")
    assert {target for _, target in await targets(table)} <= {"Wolf 1", "Wolf 2", "Wolf 3"}
    assert [await table.hp(f"Wolf {n}") for n in (4, 5)] == [80, 80]
    assert max([await table.hp(f"Wolf {n}") for n in (1, 2, 3)]) < 90
    assert await table.awaited() == ["Wolf 4", "Wolf 5"]
    assert "Allies attack" in labels(table.board_message)
