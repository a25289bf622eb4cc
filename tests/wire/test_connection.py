import asyncio
import signal

import pytest

from tests.wire.payloads import Member

GM = Member("GM")


@pytest.fixture
def table(discord):
    return discord.add_channel()


@pytest.fixture
async def bot(table, launch):
    return await (await launch(extra_cog="tests.wire.probe")).ready()


async def test_a_command_sent_while_the_connection_is_down_is_answered_once(discord, table, bot):
    await (await discord.slash(GM, table, "probe echo", text="before")).reply()
    [session] = discord.gateway.sessions
    seen = len(session.events)

    session.drop()
    missed = await discord.slash(GM, table, "probe echo", text="meanwhile")

    assert (await missed.reply())["content"] == "meanwhile"
    assert [(one["session_id"], one["seq"]) for one in discord.gateway.resumes] == [
        (session.id, seen)
    ]
    assert discord.gateway.sessions == [session]
    assert len(discord.called("POST", "/callback")) == 2


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_stopping_finishes_what_is_in_flight_and_takes_no_more(discord, table, bot, how):
    message = await (await discord.slash(GM, table, "probe echo", text="first")).reply()
    await (await discord.slash(GM, table, "probe form")).answer()
    release = discord.hold("POST", "/callback", times=2)
    command = await discord.slash(GM, table, "probe echo", text="in flight")
    button = await discord.press(GM, message, "Again")
    await discord.until(lambda: len(discord.called("POST", "/callback")) == 4)

    stopping = asyncio.create_task(bot.stop(how))
    await discord.until(lambda: not discord.gateway.connected)
    late = await discord.slash(GM, table, "probe echo", text="late")
    # Longer than discord.py's own start-up tasks last, which would keep the bot up by luck.
    await asyncio.wait([stopping], timeout=2.5)
    release.set()

    assert await stopping == 0
    assert (await command.reply())["content"] == "in flight"
    assert (await button.reply())["content"] == "pressed"
    assert late.response is None
    assert all(" INFO bot." in line for line in bot.log.splitlines()), bot.log


async def test_stopping_while_discord_is_slow_to_let_it_in(discord, launch):
    discord.hold("GET", "/users/@me")
    bot = await launch()
    await discord.until(lambda: discord.calls)
    assert await bot.stop() == 0
    assert all(" INFO bot." in line for line in bot.log.splitlines()), bot.log
