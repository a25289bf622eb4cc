import pytest
from simcord.backend import serializers
from sqlalchemy import func, select

import bot
from bot.service import wall_clock
from bot.storage import servers
from bot.storage.schema import journal, metadata, monsters, steps
from tests.table import Table

DAY = 24 * 60 * 60


class Calendar:
    def __init__(self, env):
        self.env, self.seconds = env, 1_000_000_000

    def time(self):
        return self.seconds

    async def wait(self, days):
        self.seconds += int(days * DAY)
        # Long enough for a sweep. They grow further apart, since simcord leaves the date alone.
        await self.env.advance_time(DAY / 2)


@pytest.fixture
async def calendar(table, monkeypatch):
    calendar = Calendar(table.env)
    monkeypatch.setattr(wall_clock, "time", calendar)
    await table.set_up()
    await table.gm("encounter prepare", monsters="2 ghouls")
    return calendar


async def rows(table, guild_id=None):
    """How many rows the server has."""

    def count(connection):
        ours = guild_id or table.guild.id
        counts = (
            select(func.count()).where(one.c.guild_id == ours)
            for one in metadata.sorted_tables
            if "guild_id" in one.c
        )
        return sum(map(connection.scalar, counts))

    return await table.env.bot.database.read(count)


async def remove(table):
    table.env.backend.remove_guild(table.guild.id)
    await table.env.settle()


async def announce(table, event, **data):
    table.env.backend.emit(event, {"id": str(table.guild.id), **data})
    await table.env.settle()


async def invite(table):
    backend = table.env.backend
    payload = dict(serializers.guild_create_payload(backend, backend.guilds[table.guild.id]))
    payload.pop("unavailable", None)
    await announce(table, "GUILD_CREATE", **payload)


@pytest.mark.both_databases
async def test_a_server_is_deleted_thirty_days_after_removing_the_bot(table, calendar):
    neighbor = Table(table.env, table.settings, table.dice)
    await neighbor.set_up()
    theirs = await rows(neighbor)
    await remove(table)
    ours = await rows(table)
    await calendar.wait(29.9)
    assert await rows(table) == ours > 0
    await calendar.wait(0.1)
    assert (await rows(table), await rows(neighbor)) == (0, theirs)


@pytest.mark.both_databases
async def test_an_invitation_brings_the_fight_back_and_starts_the_count_again(table, calendar):
    await announce(table, "GUILD_DELETE")
    await calendar.wait(29)
    await invite(table)
    assert await table.env.bot.database.read(servers.removal_times) == {table.guild.id: None}
    assert await table.hp("Brom") == 24
    await remove(table)
    await calendar.wait(29)
    assert await rows(table)
    await calendar.wait(1)
    assert not await rows(table)


async def test_an_outage_is_not_a_removal(table, calendar):
    before = await rows(table)
    await announce(table, "GUILD_DELETE", unavailable=True)
    assert table.env.bot.get_guild(table.guild.id).unavailable
    for _ in range(2):
        await calendar.wait(31)
    assert await rows(table) == before


async def test_a_removal_while_the_bot_was_down_counts_from_its_return(table, calendar):
    del table.env.backend.guilds[table.guild.id]
    calendar.seconds += 100 * DAY
    await table.restart()
    await calendar.wait(29)
    assert await rows(table)
    await calendar.wait(1)
    assert not await rows(table)


async def test_an_invitation_while_the_bot_was_down_saves_the_server(table, calendar):
    await announce(table, "GUILD_DELETE")
    calendar.seconds += 100 * DAY
    await table.restart()
    await calendar.wait(1)
    assert await table.env.bot.database.read(servers.removal_times) == {table.guild.id: None}
    assert await table.hp("Brom") == 24


async def test_nothing_is_deleted_while_the_bot_cannot_hear_of_invitations(table, calendar):
    await remove(table)
    table.env.bot.dispatch("shard_disconnect", 0)
    await calendar.wait(31)
    assert await rows(table)
    table.env.bot.dispatch("shard_resumed", 0)
    await calendar.wait(0)
    assert not await rows(table)


async def test_the_servers_of_another_process_are_left_to_it(table, calendar, database_url):
    shard = (table.guild.id >> 22) % 2
    ours, theirs = (10 + shard) << 22, (11 - shard) << 22
    whose = {"user_id": 1, "campaign_id": 1, "shared": False}
    orcs = [{"guild_id": id, "name_key": "orc", "document": "{}", **whose} for id in (ours, theirs)]
    await table.env.bot.database.write(lambda db: db.execute(monsters.insert(), orcs))
    table.settings = bot.Settings(database_url=database_url, shard_count=2, shard_ids=(shard,))
    await table.restart()
    await calendar.wait(30)
    assert (await rows(table, ours), await rows(table, theirs)) == (0, 1)


@pytest.mark.both_databases
async def test_a_server_with_only_a_log_left_is_found(table, calendar):
    other = Table(table.env, table.settings, table.dice)
    line = {"interaction_id": 1, "guild_id": other.guild.id, "entry": "{}"}
    await table.env.bot.database.write(lambda db: db.execute(journal.insert(), line))
    assert await rows(other) == 1
    del table.env.backend.guilds[other.guild.id]
    await table.restart()
    await calendar.wait(30)
    assert not await rows(other)


async def test_leaving_a_server_that_stored_nothing_stores_nothing(table):
    await remove(table)
    assert not await rows(table)


async def test_a_server_with_the_commands_but_not_the_bot_is_kept_while_it_plays(table, calendar):
    role = table.guild.create_role("referees")
    referee = table.seat("referee", roles=[role])
    await table.manager("server settings", gm_role=role)
    await announce(table, "GUILD_DELETE")
    for _ in range(2):
        await calendar.wait(20)
        assert "takes 1 damage" in (await referee("damage", target="Ogre", amount="1")).public
    await calendar.wait(29)
    assert await rows(table)
    await calendar.wait(1)
    assert not await rows(table)


@pytest.mark.both_databases
async def test_undo_is_kept_for_a_week_after_the_end_and_for_good_before_it(table, calendar):
    async def states():
        counts = select(func.count(steps.c.step)).group_by(steps.c.encounter_id)
        return await table.env.bot.database.read(lambda db: sorted(db.scalars(counts)))

    await table.gm("encounter end")
    unfinished = table.elsewhere()
    await unfinished.set_up(party=[{"name": "Wat"}])
    summary = (await table.gm("encounter summary")).text
    await calendar.wait(6.9)
    # The start, Brom's joining, the ogre and the end.
    assert await states() == [3, 4]
    await calendar.wait(0.1)
    assert await states() == [1, 3]
    await table.refuses(table.gm("undo"), code="no_steps")
    assert (await table.gm("encounter summary")).text == summary
