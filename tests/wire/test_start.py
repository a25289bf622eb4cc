import socket
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.postgres import fresh_database
from tests.wire.payloads import BOT, Member
from tests.wire.server import TOKEN

PROBE = "tests.wire.probe"


@pytest.fixture
def closed_port():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        yield ours.getsockname()[1]


async def refusal(bot):
    assert await bot.exited() == 1
    [sentence] = bot.log.splitlines()
    assert TOKEN not in sentence
    return sentence


async def test_it_asks_for_little_and_prints_the_invite_link(discord, launch, tmp_path):
    bot = await (await launch()).ready()

    invite = parse_qs(urlsplit(bot.printed.split()[-1]).query)
    assert invite["client_id"] == [str(BOT.id)]
    assert invite["scope"] == ["bot applications.commands"]
    # View, send, embed links, attach files, read history, send in threads.
    assert invite["permissions"] == [str(sum(1 << bit for bit in (10, 11, 14, 15, 16, 38)))]
    [session] = discord.gateway.sessions
    assert (session.identify["intents"], session.identify["shard"]) == (1, [0, 1])
    assert (tmp_path / "boxcars.db").exists()
    assert all(" INFO bot." in line for line in bot.log.splitlines())


async def test_commands_are_registered_only_when_they_have_changed(discord, launch):
    await (await launch(extra_cog=PROBE)).ready()
    assert "probe" in [command["name"] for command in discord.commands]
    await (await launch(extra_cog=PROBE)).ready()
    assert len(discord.called("PUT", "/commands")) == 1

    await (await launch()).ready()
    assert "probe" not in [command["name"] for command in discord.commands]


async def test_a_rate_limit_and_a_server_error_are_waited_out(discord, launch):
    discord.fail("GET", "/users/@me", 500)
    discord.fail("PUT", "/commands", 429, times=2)
    await (await launch(extra_cog=PROBE)).ready()
    assert [call.status for call in discord.called("GET", "/users/@me")] == [500, 200]
    assert [call.status for call in discord.called("PUT", "/commands")] == [429, 429, 200]


async def test_a_rejected_token(launch):
    sentence = await refusal(await launch(DISCORD_TOKEN="an.old.token"))
    assert "rejected DISCORD_TOKEN" in sentence
    assert "an.old.token" not in sentence


async def test_a_bot_that_has_outgrown_its_shards(discord, launch):
    discord.gateway.refuse_with = 4011
    bot = await launch()
    assert await bot.exited() == 1
    assert "raise SHARD_COUNT" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log


async def test_an_outage(discord, launch):
    discord.fail("GET", "/users/@me", 503)
    assert "error 503" in await refusal(await launch())


async def test_an_unreachable_discord(launch, closed_port):
    bot = await launch(DISCORD_API_URL=f"http://127.0.0.1:{closed_port}")
    assert "cannot be reached" in await refusal(bot)


async def test_an_unreachable_gateway(discord, launch, closed_port):
    discord.gateway.url = f"ws://127.0.0.1:{closed_port}"
    assert "cannot be reached" in await refusal(await launch(extra_cog=PROBE))


async def test_the_database_is_checked_before_anything_connects(discord, launch):
    bot = await launch(DATABASE_URL="sqlite:///no/such/folder.db")
    assert "no/such/folder.db cannot be opened for writing" in await refusal(bot)
    assert discord.calls == []


async def test_two_processes_share_postgresql_and_each_serves_its_shard(discord, launch):
    tables = [discord.add_channel(guild_id=number << 22) for number in (10, 11)]
    async with fresh_database() as url:
        shared = {"extra_cog": PROBE, "DATABASE_URL": url, "SHARD_COUNT": "2"}
        bots = [await launch(**shared, SHARD_IDS=shard) for shard in "01"]
        await bots[0].ready(sessions=2)

        shards = sorted(session.identify["shard"] for session in discord.gateway.sessions)
        assert shards == [[0, 2], [1, 2]]
        for table in tables:
            echo = await discord.slash(Member("GM"), table, "probe echo", text="here")
            assert (await echo.reply())["content"] == "here"


async def test_no_secret_reaches_the_log(discord, launch):
    table = discord.add_channel()
    async with fresh_database() as url:
        bot = await (await launch(extra_cog=PROBE, DATABASE_URL=url)).ready()
        spill = await discord.slash(Member("GM"), table, "probe spill")
        await spill.reply()

    assert "OSError: " in bot.log
    for secret in (TOKEN, spill.payload["token"], urlsplit(url).password):
        assert not secret or secret not in bot.log
