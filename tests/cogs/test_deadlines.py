"""Deadlines: the reminder, the late, pauses, outages, and a channel that is closed to the bot."""

import pytest
from sqlalchemy import text

from bot.storage import backup
from tests.post import STURDY, Steady, WallClock, blows, mentioned
from tests.screen import verbs, words
from tests.stored import open_released
from tests.table import ALDA, OGRE

HOUR = 3600
PARTY = (STURDY, {**ALDA, "hp": 400})


@pytest.fixture
def clock(table, monkeypatch):
    return WallClock(table, monkeypatch)


async def timed(table, foes=OGRE, **pace):
    await table.set_up(foes, party=PARTY)
    Steady(table)
    assert not (await table.gm("gm pace", **pace)).private
    await table.begin()


@pytest.mark.both_databases
async def test_the_awaited_are_reminded_once_and_then_pass(table, clock):
    await timed(table, deadline="2h")
    due = clock.seconds + 2 * HOUR
    assert f"Time is up <t:{due}:R>; those who are late pass." in table.board
    assert not (await clock.wait(HOUR - 1)).messages
    await table.one("next")
    reminder = await clock.wait(1)
    assert "1 hour to go" in reminder.text and "<t:" not in reminder.text
    assert mentioned(reminder) == {table.two.id}
    await table.restart()
    assert not (await clock.wait(HOUR - 1)).messages

    late = await clock.wait(1)
    assert "Time is up for Alda." in late.text
    assert mentioned(late) == {table.gm.id}
    assert await table.turn() == (1, "monsters")
    assert f"<t:{due + 2 * HOUR}:R>" in table.board
    assert await blows(table) == []

    await table.gm.press("undo")
    assert await table.awaited() == ["Alda"]
    assert not (await clock.wait(1)).messages
    await table.gm("gm pace", deadline="Off")
    assert "Time is up" not in table.board
    assert not (await clock.wait(9 * HOUR)).messages


async def test_the_late_attack_but_spend_no_power(table, clock):
    drake = "Drake: HD 6; hp 300; AC 2; Atk bite (1d4); Special: breath (cone, 6d6 fire)"
    await timed(table, drake, deadline="90s", late="attack")
    assert "Time is up for Brom and Alda." in (await clock.wait(90)).text
    monsters = await clock.wait(90)
    assert "breath" not in monsters.text
    assert "Round 2" in monsters.text
    assert await blows(table) == [("Boxcars", {"Brom", "Alda"}), ("Boxcars", {"Drake"})]


async def test_a_pause_stops_the_clock_and_so_does_a_verdict(table, clock):
    await timed(table, deadline="90 seconds")
    await clock.wait(30)
    await table.gm("gm pause")
    assert "The clock is stopped, with 1 minute left." in table.board
    assert not (await clock.wait(HOUR)).messages
    await table.gm("gm resume")
    assert f"<t:{clock.seconds + 60}:R>" in table.board
    assert not (await clock.wait(14)).messages
    assert "Brom and Alda, your move" in (await clock.wait(1)).text
    await table.gm("damage", target="Ogre", amount="50")
    assert not (await clock.wait(HOUR)).messages
    await table.gm("undo")
    await table.gm("encounter end")
    assert not (await clock.wait(HOUR)).messages
    await table.gm("undo")
    assert "Time is up for" in (await clock.wait(90)).text


async def test_an_outage_costs_one_deadline_and_three_idle_rounds_bring_a_pause(table, clock):
    await timed(table, deadline="1d", monsters="auto")
    await table.one("next")
    for round in (2, 3, 4):
        (late,) = (await clock.wait(30 * 24 * HOUR)).messages
        assert f"Round {round}" in words(late)
        assert "Paused" not in words(late)
    paused = await clock.wait(24 * HOUR)
    assert "nobody has acted for 3 rounds" in paused.text
    assert mentioned(paused) == {table.gm.id, table.one.id, table.two.id}
    assert "Paused until someone acts" in table.board and "GM**" not in table.board
    assert await blows(table) == [("Boxcars", {"Ogre"})] * 4
    assert not (await clock.wait(9 * 24 * HOUR)).messages
    back = await table.one("next")
    assert mentioned(back) == {table.two.id}
    assert "Paused" not in table.board
    assert f"<t:{clock.seconds + 24 * HOUR}:R>" in table.board

    for _ in range(4):
        paused = await clock.wait(24 * HOUR)
    assert "nobody has acted" in paused.text
    assert "Brom and Alda, your move" in (await table.gm("gm resume")).public
    await table.gm("gm pause")
    await table.refuses(table.one("save"), code="paused")


async def test_the_late_spare_the_helpless_and_the_clock_stops_when_all_are(table, clock):
    await timed(table, f"{OGRE}\n2 Imps: HD 1; hp 4; AC 9", deadline="1h", late="attack")
    await table.gm("damage", target="Imps", amount="1")
    await table.gm("gm effect", who="Imps", name="asleep", helpless=True)
    await clock.wait(HOUR)
    assert await table.struck() == {("Brom", "Ogre"), ("Alda", "Ogre")}

    subdued = await table.gm("gm effect", who="Ogre", name="asleep", helpless=True)
    assert "Every foe is helpless" in subdued.public and "onward" in verbs(table.board_message)
    assert table.gm.id in mentioned(subdued)
    assert "Time is up" not in table.board
    assert not (await clock.wait(9 * HOUR)).messages
    assert "helpless" not in (await table.one("save")).public
    await table.gm("undo", steps=2)
    assert "Time is up for Ogre" in (await clock.wait(HOUR)).text


@pytest.mark.both_databases
async def test_a_result_that_discord_drops_is_kept_and_no_clock_runs_until_it_arrives(
    table, clock, database_url, tmp_path
):
    await timed(table, deadline="1h", monsters="auto")
    table.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    assert not (await clock.wait(HOUR)).messages
    owed_since = clock.seconds
    await backup.back_up(database_url, tmp_path / "backup.db")
    await table.manager.press("forget", on=await table.manager("server forget"))
    assert not any(rows for rows in await table.stored() if rows and "guild_id" in rows[0])
    await backup.restore(database_url, tmp_path / "backup.db")
    await table.restart()

    late = await clock.wait(5 * HOUR)
    assert late.text.count("Time is up for Brom and Alda") == 1
    assert f"could not post this at <t:{owed_since}:f>" in late.text
    assert mentioned(late) == {table.one.id, table.two.id} and "hit" in verbs(table.board_message)
    assert await table.turn() == (2, "party")
    assert f"<t:{clock.seconds + HOUR}:R>" in table.board
    assert not (await clock.wait(HOUR // 2 - 1)).messages


async def test_a_member_who_erases_their_data_is_taken_out_of_what_is_owed(table, clock):
    async def owed():
        read = text("SELECT document FROM outbox")
        return await table.env.bot.database.read(lambda tables: tables.scalars(read).one())

    await timed(table, deadline="1h", monsters="auto")
    table.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    assert not (await clock.wait(HOUR)).messages
    assert str(table.two.id) in await owed()
    asked = await table.two.press("erase", on=await table.two("privacy"))
    await table.two.press("erase", on=asked)
    assert str(table.two.id) not in await owed()

    late = await clock.wait(HOUR)
    assert "Time is up" in late.text and mentioned(late) == {table.one.id}


async def test_a_call_that_follows_a_command_is_owed_too(table, clock):
    await timed(table, deadline="1h")
    await table.one("next")
    table.env.inject_error("POST", "/channels/*/messages", status=503)
    assert not mentioned(await table.two("next"))
    assert "The clock is stopped" in table.board
    assert mentioned(await clock.wait(2 * HOUR)) == {table.gm.id}
    assert await table.turn() == (1, "monsters")


async def test_morale_is_rolled_for_a_gm_who_is_late(table, clock):
    imps = "4 Imps: HD 1; hp 1; AC 9; Atk claw (1d4); Move 9; Morale 7"
    await timed(table, imps, deadline="1h", monsters="auto")
    await table.one("damage", target="Imp 1", amount="5")
    assert "morale is due" in (await clock.wait(HOUR)).text
    table.dice.show((6, 6))
    fled = await clock.wait(HOUR)
    assert "It breaks!" in fled.text
    assert not {"break", "morale"} & set(fled.verbs)
    assert "Victory: Party" in fled.text
    assert (await table.sheet("Imp 4"))["status"] == "fled"


async def test_what_gm_pace_takes_and_refuses(table):
    await table.set_up()
    assert "No deadline.\nThe GM plays the monsters." in (await table.gm("gm pace")).text
    for typed, meant in {
        "30S": "30 seconds",
        " 1d, 12 hrs": "1 day 12 hours",
        "1.5h": "1 hour 30 minutes",
        "2 weeks": "14 days",
    }.items():
        assert f"Each phase has {meant}," in (await table.gm("gm pace", deadline=typed)).public
    for typed in ("29s", "15d"):
        await table.refuses(table.gm("gm pace", deadline=typed), "from 30s to 14d")
    for typed in ("90", "soon", "2 months", "-1h", "1h x", "9" * 400 + "d"):
        await table.refuses(table.gm("gm pace", deadline=typed), "like 90s")
    assert "14 days" in (await table.gm("gm pace", monsters="auto")).public


async def test_no_deadline_comes_where_the_bot_cannot_post(table, clock):
    await timed(table, deadline="1h")
    channel = table.env.bot.get_channel(table.channel.id)
    await channel.set_permissions(channel.guild.me, send_messages=False)
    await table.env.settle()
    await table.refuses(table.gm("gm pace", deadline="2h"), "Send Messages", "nothing was changed")
    assert "no deadline comes" in (await table.gm("gm pace")).text
    await clock.wait(HOUR)
    await clock.wait(HOUR)
    assert not any(entry["user_name"] == "Boxcars" for entry in (await table.export())["log"])

    await channel.set_permissions(channel.guild.me, send_messages=True)
    back = await clock.wait(HOUR)
    assert "30 minutes to go" in back.text and mentioned(back) == {table.one.id, table.two.id}
    assert not (await clock.wait(HOUR // 2 - 1)).messages
    assert "Time is up for" in (await clock.wait(1)).text


async def test_a_channel_that_stays_closed_is_given_up_until_the_next_command(table, clock):
    await timed(table, deadline="1h")
    channel = table.env.bot.get_channel(table.channel.id)
    await channel.set_permissions(channel.guild.me, send_messages=False)
    await clock.wait(HOUR)
    await clock.wait(15 * 24 * HOUR)
    assert not await table.env.bot.service.has_alarms()
    await channel.set_permissions(channel.guild.me, send_messages=True)
    assert mentioned(await table.one("next")) == {table.two.id}
    assert "Time is up for Alda" in (await clock.wait(HOUR // 2)).text


@pytest.mark.both_databases
async def test_an_unreadable_encounter_does_not_keep_the_others_waiting(table, clock):
    await timed(table, deadline="1h")
    await table.env.bot.database.write(
        lambda connection: connection.execute(
            text("UPDATE campaigns SET moderation = :newer"), {"newer": '{"version": 99}'}
        )
    )
    assert not (await clock.wait(HOUR)).messages
    assert await table.env.bot.service.alarms({0}, 1, 10) == []


@pytest.mark.both_databases
async def test_a_process_takes_only_the_deadlines_of_its_shards(table, clock):
    await timed(table, deadline="1h")
    clock.seconds += HOUR
    service, ours = table.env.bot.service, (table.guild.id >> 22) % 7
    assert await service.alarms(set(range(7)) - {ours}, 7, 10) == []
    assert [alarm.channel_id for alarm in await service.alarms({ours}, 7, 10)] == [table.channel.id]


@pytest.mark.both_databases
async def test_deadlines_and_orders_are_backed_up_exported_and_forgotten(
    table, clock, database_url, tmp_path
):
    await timed(table, deadline="1h")
    await table.gm("order", who="Ogre", target="Alda")
    stored = (await table.export())["stored"]
    assert stored["pace"] == {"deadline": HOUR, "late": "pass", "monsters": "gm"}
    assert stored["clock"]["due_at"] == clock.seconds + HOUR
    await backup.back_up(database_url, tmp_path / "backup.db")

    asked = await table.manager("server forget")
    await table.manager.press("forget", on=asked)
    assert not (await clock.wait(HOUR)).messages

    await backup.restore(database_url, tmp_path / "backup.db")
    await table.restart()
    late = await clock.wait(0)
    assert "Time is up for Brom and Alda" in late.text
    assert await table.struck() == {("Ogre", "Alda")}


async def test_the_next_fight_keeps_the_pace_but_not_the_orders_or_the_clock(table, clock):
    await timed(table, deadline="1h", monsters="auto")
    await table.one("order", target="Ogre", standing=True)
    await table.gm("encounter next", monsters=OGRE)
    assert "No order" in (await table.gm("order")).text
    assert not (await clock.wait(HOUR)).messages
    await table.begin(1, 6)
    assert await blows(table) == [("Boxcars", {"Ogre"})]
    await table.gm("undo", steps=3)
    assert "every round" in (await table.one("order")).text
    assert "Time is up for Alda" in (await clock.wait(HOUR)).text


@pytest.mark.parametrize("name", ["stored-1", "stored-1-every-tag"])
async def test_a_fight_from_version_1_takes_a_deadline_and_an_order(table, empty_url, clock, name):
    await open_released(table, name, empty_url)
    Steady(table)
    assert "No deadline.\nThe GM plays the monsters." in (await table.gm("gm pace")).text
    assert "No order" in (await table.gm("order")).text
    await table.gm("gm pace", deadline="1h")
    assert "every round" in (await table.gm("order", who="Brom", standing=True)).text
    await table.restart()
    assert "Time is up" in (await clock.wait(3600)).text
