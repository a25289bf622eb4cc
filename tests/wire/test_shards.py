"""Processes, and the tables within one, that share a PostgreSQL."""

import asyncio
import itertools
from contextlib import closing, suppress

import asyncpg
from yarl import URL

from bot.storage.database import MIGRATION_LOCK
from tests.postgres import fresh_database
from tests.wire.fight import Fight
from tests.wire.server import PATIENCE

WAITING = """SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid
    WHERE NOT granted AND datname = current_database()"""


async def test_two_shards_migrate_one_postgresql_at_once(discord, launch):
    fights = [Fight(discord, discord.add_channel(guild_id=number << 22)) for number in (10, 11)]
    async with fresh_database() as url:
        # Holding the lock lines both processes up at the start of their migration.
        gate = await asyncpg.connect(url)
        await gate.execute(f"SELECT pg_advisory_lock({MIGRATION_LOCK})")
        bots = [await launch(DATABASE_URL=url, SHARD_COUNT="2", SHARD_IDS=id) for id in "01"]
        async with asyncio.timeout(PATIENCE):
            while await gate.fetchval(WAITING) < 2:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        await gate.close()
        await bots[0].ready(sessions=2)

        shards = sorted(session.identify["shard"] for session in discord.gateway.sessions)
        assert shards == [[0, 2], [1, 2]]
        for fight in fights:
            await (await fight.set_up()).hurt("a dart")
        assert await bots[0].stop() == 0
        await fights[1].hurt("alone")
        assert await fights[1].hurts() == ["a dart", "alone"]
        assert all(" INFO " in line for bot in bots for line in bot.log.splitlines())


async def test_two_processes_that_serve_one_channel_lose_no_update(discord, launch, empty_url):
    fight = Fight(discord)
    bots = [await launch(DATABASE_URL=empty_url) for _ in range(2)]
    await bots[0].ready(sessions=2)
    await fight.set_up()

    # Each command goes to one process, to the other, or to both.
    turns = itertools.cycle([slice(0, 1), slice(1, 2), slice(0, 2)])
    discord.gateway.choose = lambda serving: serving[next(turns)]
    notes = [f"dart {number:02}" for number in range(30)]
    rolls = [f"for luck {number}" for number in range(6)]
    for note in notes:
        await fight.send_hurt(note)
    for roll in rolls:
        await fight.send("roll", dice=f"d1000 {roll}")
    await discord.until(lambda: all(map(fight.told, notes + rolls)))

    discord.gateway.choose = lambda serving: serving[:1]
    assert sorted(await fight.hurts()) == notes
    # Stopping finishes whatever either process had still to say.
    assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]
    assert [len(fight.told(one)) for one in notes + rolls] == [1] * 36
    assert len(fight.boards) == 1
    assert any("a second copy of the bot is running" in bot.log for bot in bots)
    assert not any(" ERROR " in bot.log for bot in bots)


async def test_a_stalled_connection_holds_up_no_other_tables_board(discord, launch):
    armed, stalled, released = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def pass_on(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(65536):
                # Only reads ask for this, and the first after a command is its board's.
                if b"REPEATABLE READ" in data and armed.is_set() and not stalled.is_set():
                    stalled.set()
                    await released.wait()
                writer.write(data)

    async def relay(reader, writer):
        answers, questions = await asyncio.open_connection(real.host, real.port)
        await asyncio.gather(pass_on(reader, questions), pass_on(answers, writer))

    async with fresh_database() as url:
        real, proxy = URL(url), await asyncio.start_server(relay, "127.0.0.1", 0)
        address = real.with_host("127.0.0.1").with_port(proxy.sockets[0].getsockname()[1])
        with closing(proxy):
            bot = await (
                await launch(DATABASE_URL=str(address.update_query(sslmode="disable")))
            ).ready()
            other, unlucky = await Fight(discord).set_up(), await Fight(discord).set_up()

            armed.set()
            await unlucky.hurt("a dart")
            await asyncio.wait_for(stalled.wait(), PATIENCE)
            await other.hurt("a dart")
            await other.board_counts(1)

            released.set()
            await unlucky.board_counts(1)
            assert await bot.stop() == 0
    assert "WARNING" not in bot.log
