from contextlib import AsyncExitStack

import pytest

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
        yield lambda **settings: stack.enter_async_context(
            BotProcess(discord, tmp_path, **settings)
        )
