"""Empty databases on the PostgreSQL server that TEST_POSTGRES_URL names."""

import os
import uuid
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import asyncpg
import pytest


@asynccontextmanager
async def fresh_database(like=None):
    """The address of a new database, empty or a copy of another, which is dropped afterward."""
    url = await create_database(like)
    try:
        yield url
    finally:
        await drop_database(url)


async def create_database(like=None):
    name = f"boxcars_test_{uuid.uuid4().hex}"
    template = f" TEMPLATE {_name(like)}" if like else ""
    await execute(_server(), f"CREATE DATABASE {name}{template}")
    return urlsplit(_server())._replace(path=f"/{name}").geturl()


async def drop_database(url):
    await execute(_server(), f"DROP DATABASE {_name(url)} WITH (FORCE)")


def _name(url):
    return urlsplit(url).path.lstrip("/")


def _server():
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("TEST_POSTGRES_URL does not name a PostgreSQL server")
    return server


async def execute(url, statement):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()
