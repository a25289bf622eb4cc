"""A database that is slow, locked, full or damaged."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from cogs.delivery import answering
from tests.wire.fight import HP, Fight, is_private, words
from tests.wire.server import DEFERRED_MESSAGE, DEFERRED_UPDATE

pytestmark = pytest.mark.asyncio(loop_scope="module")


def connect(bot):
    return closing(sqlite3.connect(bot.folder / "boxcars.db", isolation_level=None, timeout=60))


@contextmanager
def locked(bot):
    with connect(bot) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


async def at_rest(fight):
    """Nothing is left to write: a board is saved before the next change to it is made."""
    await fight.hurt("before")
    await fight.board_counts(1)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's limits on a process")
async def test_a_full_disk_is_named_and_loses_nothing(bot, fight):
    await at_rest(fight)
    before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    with connect(bot) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    # The write-ahead log now has room for a few commands, and for part of one more.
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (150_000, before[1]))
    saved = ["before"]
    try:
        for number in range(500):
            reply = await (await fight.send_hurt(f"dart {number}")).reply()
            if is_private(reply):
                break
            saved.append(f"dart {number}")
        assert "full" in words(reply) or "out of space" in words(reply)
        assert "nothing was changed" in words(reply)
        assert len(saved) > 1 and await fight.hurts() == saved
    finally:
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)

    await fight.hurt("afterward")
    assert await fight.hurts() == [*saved, "afterward"]
    with connect(bot) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_a_slow_database_is_waited_for_and_a_refusal_stays_private(bot, fight):
    await at_rest(fight)
    discord, [board] = fight.discord, fight.boards
    with locked(bot):
        waiting = [
            await fight.send_hurt("a dart"),
            await fight.send("damage", target="Nobody", amount="1"),
            await discord.press(fight.gm, board, "Roll initiative"),
            await discord.press(fight.player, board, "Roll initiative"),
        ]
        kinds = [(await one.answer())["type"] for one in waiting]
    assert kinds == [DEFERRED_MESSAGE] * 2 + [DEFERRED_UPDATE] * 2
    # They came while the database was still locked, so it was the timer that sent them.
    assert answering.PATIENCE < 3

    replies = [await one.reply() for one in waiting]
    assert list(map(is_private, replies)) == [False, True, False, True]
    for reply, phrase in zip(replies, ("a dart", "Nobody", "Round 1", "GM"), strict=True):
        assert phrase in words(reply)
    await discord.until(lambda: waiting[0].original["id"] not in discord.messages)
    assert await fight.hurts() == ["before", "a dart"]


async def test_a_database_that_stays_locked_is_named_and_can_still_be_read(bot, fight):
    await at_rest(fight)
    with locked(bot):
        hurt = await fight.send_hurt("refused")
        assert await fight.hurts() == ["before"]
        reply = await hurt.reply()
    assert is_private(reply)
    assert "The database is busy, so nothing was changed" in words(reply)

    await fight.hurt("afterward")
    assert await fight.hurts() == ["before", "afterward"]


@pytest.fixture
def damage(bot, fight):
    def cut_short(steps):
        with connect(bot) as database:
            database.execute(
                "UPDATE steps SET state = substr(state, 1, 200) WHERE (encounter_id, step) IN "
                "(SELECT id, steps.step FROM encounters WHERE channel_id = ? "
                "AND steps.step > encounters.step - ?)",
                (fight.channel.id, steps),
            )

    return cut_short


async def test_the_gm_undoes_past_a_damaged_state_while_others_play_on(fight, damage):
    neighbor = Fight(fight.discord, fight.discord.add_channel(fight.channel.guild_id))
    await at_rest(fight)
    await fight.hurt("the last")
    await fight.board_counts(2)
    damage(steps=1)

    refusal = await fight.refusal("attack", fight.player, target="Ogre")
    assert all(phrase in refusal for phrase in ("damaged", "/undo", "/encounter end"))
    await neighbor.do("encounter start")
    await neighbor.do("join", name="Cara")
    assert len((await fight.export("server export"))["encounters"]) == 2

    await fight.do("undo")
    await fight.board_counts(1)
    await fight.hurt("afterward")
    await fight.board_counts(2)


async def test_the_gm_ends_an_encounter_that_is_damaged_throughout(fight, damage):
    await at_rest(fight)
    damage(steps=100)

    assert "damaged" in await fight.refusal("undo")
    assert "GM" in await fight.refusal("encounter end", fight.player)
    await fight.do("encounter end")
    await fight.discord.until(lambda: not fight.boards)

    await fight.do("encounter start")
    await fight.do("join", fight.player)
    assert [who["hp"] for who in (await fight.export())["combatants"]] == [HP, HP]
