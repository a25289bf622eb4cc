from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from tests.wire.fight import Fight
from tests.wire.process import BotProcess
from tests.wire.server import Discord


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server


@pytest.fixture
async def launch(discord, tmp_path):
    """Starts `boxcars run` with the given settings; every start in a test shares one database."""
    async with AsyncExitStack() as stack:
        yield lambda *flags, forked=True, **settings: stack.enter_async_context(
            BotProcess(discord, tmp_path, *flags, forked=forked, **settings)
        )


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    """One process for a whole file, whose tests are marked to share its event loop."""
    folder = tmp_path_factory.mktemp("bot")
    async with Discord() as server, BotProcess(server, folder, forked=True) as process:
        yield await process.ready()


@pytest_asyncio.fixture(loop_scope="module")
async def fight(bot):
    logged = len(bot.log)
    yield await Fight(bot.discord).set_up()
    bot.discord.recover()
    assert " ERROR " not in bot.log[logged:], bot.log[logged:]
