import contextlib
import logging
import random

import pytest
from simcord.env import Env

import bot
from tests.postgres import fresh_database
from tests.table import LoadedDice, Table

# simcord would otherwise idle for 50 ms after every command.
Env._settle_internal.__kwdefaults__["idle"] = 0.001


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


@pytest.fixture(autouse=True)
def logged_errors():
    """Any ERROR record fails the test, unless the test takes it from this list."""
    handler = _Errors()
    logging.getLogger().addHandler(handler)
    yield handler.records
    logging.getLogger().removeHandler(handler)
    assert not handler.records, "\n".join(handler.records)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("engine", ["sqlite", "postgres"])


@pytest.fixture
def engine():
    return "sqlite"


@pytest.fixture
async def database_url(engine, tmp_path):
    async with contextlib.AsyncExitStack() as stack:
        if engine == "postgres":
            yield await stack.enter_async_context(fresh_database())
        else:
            yield f"sqlite:///{tmp_path / 'boxcars.db'}"


@pytest.fixture
async def table(database_url):
    settings = bot.Settings.from_env({"DATABASE_URL": database_url})
    env = Env(bot.create_bot(settings), settle_timeout=60)
    await env.start()
    yield Table(env, settings, LoadedDice(random.Random(12)))
    await env.bot.database.close()
    await env.shutdown()
    env.raise_errors()
