"""Connections to SQLite that are durable, and cross to aiosqlite's thread as seldom as may be."""

import sqlite3
from functools import partial
from typing import Any, Self

import aiosqlite
from sqlalchemy import URL, AsyncAdaptedQueuePool, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine


def check_opens(url: URL) -> None:
    """When aiosqlite fails to connect, its thread may outlive the loop and print a traceback."""
    sqlite3.connect(url.database or ":memory:").close()


def engine(url: URL, patience: float) -> AsyncEngine:
    made = create_async_engine(
        url,
        # We say BEGIN ourselves: the driver would put it off until the first change.
        connect_args={"isolation_level": None, "timeout": patience},
        poolclass=AsyncAdaptedQueuePool,
        # Each connection to :memory: would be a database of its own.
        pool_size=1 if url.database == ":memory:" else 5,
        max_overflow=0,
        pool_timeout=patience,
        hide_parameters=True,
    )

    @event.listens_for(made.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        driver = connection.driver_connection
        driver.cursor = partial(_Cursor, driver)
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.execute("PRAGMA foreign_keys=ON")
        cursor.close()

    return made


class _Cursor:
    """A cursor that costs nothing to open or close.

    SQLAlchemy opens and closes one for each statement. With aiosqlite's own, those are two more
    trips to its thread, and a trip takes longer than most of our statements.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._cursor: aiosqlite.Cursor | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = None) -> None:
        self._cursor = await self._connection.execute(sql, parameters)

    async def executemany(self, sql: str, parameters: Any) -> None:
        self._cursor = await self._connection.executemany(sql, parameters)

    async def close(self) -> None:
        """SQLite lets go of a statement as soon as its last row has been read."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cursor, name)
