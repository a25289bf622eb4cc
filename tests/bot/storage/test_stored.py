"""What each version stored, with a fight in progress, opens whole and plays on."""

import json

import pytest

from tests.stored import open_released

ENCOUNTER = 1300000000000000056
EARLIER = 1300000000000000034


pytestmark = pytest.mark.both_databases


@pytest.fixture
async def stored(table, empty_url):
    return await open_released(table, "stored-1", empty_url)


async def test_everything_is_there(stored, caplog):
    (data,) = (await (await stored.manager("server export")).files()).values()
    server = json.loads(data)
    fight, earlier = server["encounters"]
    assert [(w["name"], w["hp"], w["wounds"], w["hidden"]) for w in fight["combatants"]] == [
        ("Brom", 22, [], False),
        ("Alda", 16, [1], False),
        ("Pikeman 1", 5, [], False),
        ("Pikeman 2", 9, [], False),
        ("Lurker", 11, [], True),
    ]
    assert [entry["number"] for entry in fight["log"]] == list(range(21))
    assert (earlier["rules"], earlier["ended"], len(earlier["log"])) == ("critical-damage", True, 7)
    assert [kind["name"] for kind in server["monsters"]] == ["Pikeman", "Rat"]
    assert [who["name"] for who in server["characters"]] == ["Alda", "Brom"]
    assert server["switches"]["wounds_add_up"] == "on" and server["gm_role"]
    assert "damaged" not in caplog.text


async def test_its_buttons_and_its_history_still_work(stored):
    await stored.refuses(stored.two("save"), "bench")
    await stored.gm("redo")
    assert (await stored.sheet("Pikeman 2"))["hp"] == 5
    done = await stored.one.replay(f"bx:done:{ENCOUNTER}:1.0")
    assert not done.private and await stored.turn() == (1, "monsters")
    assert "felled Rat" in (await stored.one.replay(f"bx:past:{EARLIER}")).text
    await stored.gm("undo", steps=18)
    assert await stored.everyone() == {}
    assert "Brom** fighter 4 · 22/24 hp" in (await stored.one("character list")).text


async def test_every_action_and_event_is_read_told_and_undone(table, empty_url, caplog):
    await open_released(table, "stored-1-every-tag", empty_url)
    (data,) = (await (await table.manager("server export")).files()).values()
    server = json.loads(data)
    entries = [entry for part in (server, *server["encounters"]) for entry in part["log"]]
    actions = {entry["action"]["type"] for entry in entries if entry["action"]}
    events = {event["type"] for entry in entries for event in entry["events"]}
    assert (len(entries), len(actions), len(events)) == (48, 21, 26)
    brom = server["characters"][1]
    assert (brom["name"], brom["hp"], brom["wounds"]) == ("Brom", 30, [1])

    (log,) = (await (await table.gm("gm log")).files()).values()
    for told in (
        "+1 modifier −1 past AC 0 = 9, over 14: miss.",
        "Brom steps inside the reach of Pikeman 1.",
        "Alda meets Pikeman 3 in fantasy combat: [5] [5] against 9. Over it!",
        "Pikeman 1 spends the round rearming.",
        "Pikeman 2 regains 3 hp: regenerating.",
    ):
        assert told in log.decode()
    # A player learns that there was an AC, but not that it was past 0.
    details = await table.one.replay("bx:details:1300000000000000056:13")
    assert "+1 modifier + AC, over 14" in details.text

    await table.gm("redo")
    assert (await table.sheet("Pikeman 1"))["hp"] == 7
    monsters = await table.gm.replay("bx:monsters:1300000000000000056:2.1")
    assert "Pikeman 1 and Lurker miss Brom" in monsters.public
    assert "felled Pikeman 3" in (await table.gm("encounter end")).public
    await table.gm("undo", steps=35)
    assert await table.everyone() == {}
    assert "damaged" not in caplog.text


async def test_version_2_keeps_its_powers_party_orders_and_rooms(table, empty_url, caplog):
    await open_released(table, "stored-2", empty_url)
    (data,) = (await (await table.manager("server export")).files()).values()
    entries = [entry for fight in json.loads(data)["encounters"] for entry in fight["log"]]
    assert {entry["action"]["type"] for entry in entries if entry["action"]} >= {
        *("use_power", "flee", "arrive", "rest", "award")
    }
    assert {event["type"] for entry in entries for event in entry["events"]} >= {
        *("power_used", "unaffected", "turned", "drained", "reminded"),
        *("arrived", "rested", "awarded"),
    }
    brom = (await table.one("status")).text
    assert "Level 3 dwarf" in brom and "21/22 hp" in brom and "4,046 XP" in brom
    assert (await table.sheet("Brom"))["stored"]["experience"] == 46
    assert "14 days" in (await table.gm("gm pace")).text
    assert "short bow, every round" in (await table.one("order")).text

    table.dice.show(6, 1, 1)  # The party's initiative, the ghoul's, and its save.
    await table.gm("gm set", who="Ghoul", field="max_hp", value="99")
    await table.gm("gm set", who="Ghoul", field="hp", value="99")
    assert "Alda uses star dart.**\n**Ghoul fails to save" in (await table.gm("next")).public
    await table.gm("encounter next", prepared="Troll")
    assert list(await table.everyone()) == ["Brom", "Alda", "Wat", "Dog", "Troll"]
    assert "damaged" not in caplog.text
