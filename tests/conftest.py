import contextlib
import gc
import logging
import os
import sys

import pytest

from tests.databases import Templates
from tests.postgres import fresh_database
from tests.table import open_table

# Container images often turn Python's cache off. Every bot that a test starts would then compile
# its cogs, its migrations and, in a process of its own, all of its libraries again.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    """What is imported by now stays to the end, so the garbage collector need not search it."""
    gc.freeze()
    gc.set_threshold(20_000)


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


@pytest.fixture(scope="session")
def templates(tmp_path_factory):
    with contextlib.closing(Templates(tmp_path_factory.mktemp("templates"))) as made:
        yield made


@pytest.fixture
async def empty_url(engine, tmp_path):
    """The address of a database that has no tables yet."""
    if engine == "postgres":
        async with fresh_database() as url:
            yield url
    else:
        yield f"sqlite:///{tmp_path / 'empty.db'}"


@pytest.fixture
async def database_url(engine, tmp_path, templates):
    """The address of a database whose tables are up to date, and hold nothing."""
    async with templates.copy(engine, tmp_path / "boxcars.db") as url:
        yield url


@pytest.fixture
async def table(database_url):
    async with open_table(database_url) as opened:
        yield opened
