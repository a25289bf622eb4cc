"""What Discord refuses during play is explained in the host's log, once."""

import pytest

from tests.wire.fight import Fight

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_message_that_discord_rejects(bot, fight):
    wrong = {"components": {"0": {"_errors": [{"code": "TOO_MANY", "message": "At most {40}."}]}}}
    fight.discord.fail("POST", f"/channels/{fight.channel.id}/", 400, 50035, errors=wrong)
    await fight.hurt("a dart")
    line = await bot.logs(f"rejected a message in channel {fight.channel.id}")
    assert "components.0: At most {40}." in line
    await fight.board_counts(1)


@pytest.mark.parametrize(
    ("code", "cause"),
    [(50001, "cannot see"), (50013, "lacks a permission in"), (200000, "blocked a message in")],
)
async def test_a_channel_that_refuses_a_result(bot, fight, code, cause):
    fight.discord.fail("POST", f"/channels/{fight.channel.id}/messages", 403, code)
    await fight.hurt("a dart")
    await bot.logs(f"{cause} channel {fight.channel.id}")


async def test_an_answer_that_comes_too_late(bot, fight):
    fight.discord.fail("POST", "/callback", 404, 10062)
    await fight.send("roll", dice="1d6")
    await bot.logs("too late for Discord")


@pytest.mark.parametrize(
    ("permission", "name"),
    [("send_messages", "Send Messages"), ("attach_files", "Attach Files")],
)
async def test_a_missing_permission_is_named_once(bot, fight, permission, name):
    fight.allow(**{permission: False})
    for _ in range(3):
        await fight.do("roll", dice="1d6")
    assert f"lack the {name} permission" in await bot.logs(f"channel {fight.channel.id}")
    # Twice if the hour has just struck.
    assert bot.log.count(f"channel {fight.channel.id}") < 3


async def test_a_server_that_added_only_the_commands(bot):
    fight = Fight(bot.discord, bot.discord.add_channel(bot_invited=False))
    await fight.do("roll", dice="1d6")
    assert "scope=bot" in await bot.logs(f"Server {fight.channel.guild_id} added the commands")
