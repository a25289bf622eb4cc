"""Whatever Discord does to an answer, a command counts once and the table hears of it once."""

import asyncio

import pytest

from tests.wire.fight import HP, is_card, is_private, words
from tests.wire.server import DEFERRED_MESSAGE

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def counted_and_told_once(fight, *notes):
    # The board is brought up to date after the answer, so by now nothing more is on its way.
    await fight.hurt("afterward")
    await fight.board_counts(len(notes) + 1)
    assert await fight.hurts() == [*notes, "afterward"]
    assert [len(fight.told(note)) for note in notes] == [1] * len(notes)


@pytest.mark.parametrize("status", [429, 500])
async def test_an_answer_and_the_board_are_tried_again(fight, status):
    fight.discord.fail("POST", "/callback", status)
    fight.discord.fail("POST", f"/channels/{fight.channel.id}/", status, times=2)

    hurt = await fight.send_hurt("a dart")

    await fight.board_counts(1)
    calls = fight.discord.called("POST", f"{hurt.payload['token']}/callback")
    assert [call.status for call in calls] == [status, 200]
    await counted_and_told_once(fight, "a dart")


async def test_an_answer_that_arrived_in_spite_of_a_500_is_not_posted_again(fight):
    fight.discord.fail("POST", "/callback", 500, carried_out=True)
    adding = await fight.send("encounter add", monsters="troll")
    await fight.board_shows("Troll")
    assert len(fight.told("Troll")) == 1
    assert any("**Troll** HD" in words(receipt) for receipt in adding.messages)


async def test_an_answer_that_is_always_rate_limited_goes_to_the_channel(fight):
    fight.discord.fail("POST", "/callback", 429, times=5)
    await fight.send_hurt("a dart")
    await fight.board_counts(1)
    await counted_and_told_once(fight, "a dart")


async def test_an_expired_interaction_is_announced_in_the_channel_with_its_sender(fight):
    fight.discord.fail("POST", "/callback", 404, 10062, times=3)
    await fight.send("roll", dice="1d6 in secret", secret=True)
    await fight.send("roll", dice="1d6 for luck")
    await fight.send_hurt("a dart")

    [roll] = await fight.discord.until(lambda: fight.told("for luck"))
    await fight.board_counts(1)
    await counted_and_told_once(fight, "a dart")
    assert f"<@{fight.gm.id}>" in words(roll)
    assert not fight.told("in secret")


async def test_an_expired_summary_keeps_to_the_channels_permissions(fight):
    fight.allow(embed_links=False, attach_files=False)
    fight.discord.fail("POST", "/callback", 404, 10062)
    await fight.send("encounter end")
    await fight.discord.until(lambda: not fight.boards)
    assert len(fight.told("Attach Files")) == 1


async def test_when_no_answer_gets_through_the_board_and_the_log_have_it(fight):
    fight.discord.fail("POST", "/callback", 404, 10062)
    fight.discord.fail("POST", f"/channels/{fight.channel.id}/messages", 503)
    await fight.send_hurt("a dart")
    await fight.board_counts(1)
    assert not fight.told("a dart")
    assert "a dart" in words(await fight.ask("gm log"))


async def test_a_repeated_interaction_counts_once(fight):
    secret = await fight.ask("roll", dice="1d6 in secret", secret=True)
    interactions = [
        await fight.send_hurt("a dart"),
        await fight.send("roll", dice="1d1000 for luck"),
        await fight.discord.press(fight.gm, secret, "Reveal"),
    ]
    for _ in ("at once", "after the answers"):
        for interaction in interactions:
            await fight.discord.send(interaction.payload)
        replies = await asyncio.gather(*(one.reply() for one in interactions))

    assert not any(map(is_private, replies))
    await counted_and_told_once(fight, "a dart")
    assert [len(fight.told(roll)) for roll in ("for luck", "in secret")] == [1, 1]


async def test_a_fight_goes_on_after_the_connection_drops(fight):
    await fight.do("initiative")
    await fight.hurt("before")
    gateway = fight.discord.gateway
    [session] = gateway.sessions
    seen = len(session.events)

    session.drop()
    await (await fight.send_hurt("meanwhile")).reply()

    assert [(one["session_id"], one["seq"]) for one in gateway.resumes] == [(session.id, seen)]
    assert gateway.sessions == [session]
    await counted_and_told_once(fight, "before", "meanwhile")


async def test_without_embeds_and_files_the_board_and_the_summary_are_whole(fight):
    fight.allow(embed_links=False, attach_files=False)
    await fight.hurt("a dart")
    board = await fight.board_counts(1)
    assert is_card(board)

    # An answer to a command needs neither permission.
    summary = await fight.do("encounter end")
    assert "Brom" in words(summary) and is_card(summary) and summary["attachments"]
    assert await fight.hurts() == ["a dart"]


async def test_where_it_may_not_send_the_board_comes_as_an_answer(fight):
    fight.allow(send_messages=False)
    await fight.do("initiative")
    assert "Send Messages" in words(await fight.board_shows("Round 1"))
    await fight.hurt("a dart")
    await fight.board_counts(1)


async def test_an_answer_with_a_file_is_deferred_before_the_upload(fight):
    for command, private in (("gm export", True), ("encounter end", False)):
        asking = await fight.send(command)
        reply = await asking.reply()
        assert asking.response["type"] == DEFERRED_MESSAGE
        assert reply["attachments"] and is_private(reply) == private


async def test_a_result_that_discord_posted_in_spite_of_a_500_is_not_posted_again(fight):
    fight.discord.fail("POST", f"/channels/{fight.channel.id}/messages", 500, carried_out=True)
    await fight.send_hurt("a dart")
    await fight.board_counts(1)
    await counted_and_told_once(fight, "a dart")


@pytest.mark.parametrize("cause", ["deleted", "archived"])
async def test_a_board_that_is_gone_or_in_an_archived_thread_is_replaced(fight, cause):
    [old] = fight.boards
    if cause == "deleted":
        del fight.discord.messages[old["id"]]
    else:
        fight.channel.archived = True

    await fight.do("damage", fight.player, target="party", amount="1")
    assert await fight.board_counts(1) is not old
    # Discord caps the edits of a message that is over an hour old.
    assert not fight.discord.called("PATCH", f"/channels/{fight.channel.id}/")


async def test_an_answer_that_is_overtaken_does_not_bring_its_older_board_back(fight):
    discord = fight.discord
    release = discord.hold("POST", "/callback")
    first = await fight.send_hurt("first")
    await discord.until(lambda: discord.called("POST", first.payload["token"]))
    await fight.hurt("second")
    await fight.board_counts(2)
    release.set()
    await first.reply()
    await fight.hurt("third")
    await fight.board_counts(3)
    posted = discord.called("POST", f"/channels/{fight.channel.id}/messages")
    assert not any(
        f"{HP - 1}/{HP}" in str(call.body) for call in posted if "bx:more" in str(call.body)
    )
