"""Empty databases on the PostgreSQL server that TEST_POSTGRES_URL names."""

import os
import uuid
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import asyncpg
import pytest


@asynccontextmanager
async def fresh_database():
    """The address of a new database, which is dropped afterward."""
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("TEST_POSTGRES_URL does not name a PostgreSQL server")
    name = f"boxcars_test_{uuid.uuid4().hex}"
    await execute(server, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
    finally:
        await execute(server, f"DROP DATABASE {name} WITH (FORCE)")


async def execute(url, statement):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()
