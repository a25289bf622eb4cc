"""An evening from start to end, and what it costs in taps."""

import json
import re

import pytest

from tests.screen import button_id
from tests.table import ALDA, BROM, Table

GOBLINS = "6 Goblins: HD 1-1; hp 4; AC 6; Atk short sword (1d6); Move 6"
# The dice for Brom's hit and for a goblin's, and the hit points that he has left after it.
# A d6 of 6 costs 6; chain mail and a shield absorb 5 of that where armor absorbs.
EVENINGS = {
    "boxcars": ([(5, 4), 3], [(6, 5), 6], (1, 2), 18),
    "man-to-man": ([(5, 4), 3], [(6, 6), 6], (1, 2), 18),
    "critical-damage": ([10, 6], [15, 6], 1, 23),
}


@pytest.mark.both_databases
@pytest.mark.parametrize("rules", EVENINGS)
async def test_an_evening_with_a_restart_in_the_middle_of_a_round(table, rules):
    broms_hit, goblins_hit, miss, hp = EVENINGS[rules]
    await table.gm("encounter start", name="Goblin Bridge", rules=rules)
    await table.one("join", **BROM)
    await table.two("join", **ALDA)
    await table.gm("encounter add", monsters=GOBLINS)
    await table.begin()
    menu = await table.one.press("attack")
    before, board = await table.export(), table.board

    await table.restart()

    assert (await table.export(), table.board) == (before, board)
    table.dice.show(*broms_hit)
    attack = await table.one.press("strike", "Goblin 2", on=menu)
    assert not attack.private and await table.struck() == {("Brom", "Goblin 2")}
    assert (await table.sheet("Goblin 2"))["status"] == "vanquished"

    await table.gm("next")
    table.dice.show(1, *goblins_hit, *[1, miss] * 4)
    await table.gm.press("monsters")
    await table.gm("wound", target="Brom", severity=3, note="a goblin's knife in the back")
    (data,) = (await (await table.gm("gm export")).files()).values()
    export = json.loads(data)
    assert export == await table.export()
    assert (export["format"], export["name"]) == (1, "Goblin Bridge")
    assert (export["rules"], export["round"]) == (rules, 2)
    assert export["combatants"][0].items() >= {
        "name": "Brom", "side": "party", "hp": hp, "max_hp": 24, "wounds": [3], "status": "standing"
    }.items()  # fmt: skip

    summary = await table.gm("encounter end")
    assert re.search(r"Brom.*\n-# felled .*Goblin", summary.public)
    assert (
        "a goblin's knife in the back" in (await summary.files())["goblin-bridge-log.txt"].decode()
    )

    await table.restart()
    await table.gm("encounter start")
    await table.one("join")
    brom = await table.sheet("Brom")
    assert (brom["hp"], brom["wounds"]) == (hp, [3])


async def test_a_new_group_attacks_with_its_fourth_command(table):
    await table.gm("encounter start")
    await table.one("join", name="Brom")
    await table.gm("encounter add", monsters="6 goblins")
    attack = await table.one("attack", target="g2")
    assert not attack.private and await table.struck() == {("Brom", "Goblin 2")}


async def test_a_round_costs_each_player_and_the_gm_one_tap(table):
    players = [table.one, table.two, table.seat("three"), table.seat("four")]
    await table.gm("encounter start")
    for number, player in enumerate(players):
        await player("join", **{**BROM, "name": f"Fighter {'ABCD'[number]}", "hp": 90, "level": 6})
    await table.gm("encounter add", monsters="12 Orcs: HD 1; hp 30; AC 6")
    await table.begin()

    for player in players:
        await player.press("hit", "Orcs")
    assert await table.turn() == (1, "monsters")
    await table.gm.press("monsters")

    assert (await table.scene()).round == 2


async def test_a_lone_foe_is_attacked_with_one_tap(table):
    await table.set_up()
    await table.begin()
    await table.one.press("attack")
    assert await table.struck() == {("Brom", "Ogre")}


@pytest.mark.both_databases
async def test_fifty_commands_at_once_all_count(table):
    await table.set_up("Ooze: HD 9; hp 500; AC 9")
    blows = [
        table.gm.actor.slash(table.channel, "damage", target="Ooze", amount="3") for _ in range(50)
    ]
    results = await table.at_once(*blows)
    assert all(result.acknowledged for result in results)
    assert await table.hp("Ooze") == 350
    assert table.board_message.id == max(table.posted)


@pytest.mark.both_databases
async def test_two_servers_never_see_each_others_data(table):
    other = Table(table.env, table.settings, table.dice)
    other.one = type(table.one)(other, other.guild.add_member(table.one.actor.user))
    await table.set_up("Zorblax: HD 2; AC 7")
    next_there = button_id(table.board_message, "initiative")
    await table.one("attack", target="Zorblax")
    details = await table.kept_id("details")
    await table.gm("encounter end")

    await other.gm("encounter start")
    await other.refuses(other.one("join"), "Who will you play?")
    await other.refuses(other.gm("encounter add", monsters="Zorblax"), "No monster is called")
    await other.refuses(other.gm.replay(next_there), code="outdated")
    await other.refuses(other.manager.replay(details), code="outdated")
    assert await other.one.suggest("character show", "name") == []
    assert "No encounter has ended" in (await other.manager("encounter history")).text
    (everything,) = (await (await other.manager("server export")).files()).values()
    assert b"Brom" not in everything and b"Zorblax" not in everything

    await other.one("join", name="Brom", hp=3)
    await other.manager.press("forget", on=await other.manager("server forget"))
    assert "/24 hp" in (await table.one("character show")).text
