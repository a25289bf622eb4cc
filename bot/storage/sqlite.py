"""Connections to SQLite that are durable, and lose as little time between threads as may be."""

import asyncio
import sqlite3
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from functools import partial
from time import perf_counter
from typing import Any, Self

import aiosqlite
from sqlalchemy import URL, AsyncAdaptedQueuePool, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

BEGIN_SAVING = "BEGIN IMMEDIATE /* saving */"
LONGEST_HOLD = 0.02  # Seconds.


def check_opens(url: URL) -> None:
    """When aiosqlite fails to connect, its thread may outlive the loop and print a traceback."""
    sqlite3.connect(url.database or ":memory:").close()


def engine(url: URL, patience: float) -> AsyncEngine:
    made = create_async_engine(
        url,
        # We say BEGIN ourselves: the driver would put it off until the first change.
        connect_args={"isolation_level": None, "timeout": patience, "check_same_thread": False},
        poolclass=AsyncAdaptedQueuePool,
        # Each connection to :memory: would be a database of its own.
        pool_size=1 if url.database == ":memory:" else 5,
        max_overflow=0,
        pool_timeout=patience,
        hide_parameters=True,
    )

    thread = ThreadPoolExecutor(1, "saving")

    @event.listens_for(made.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        driver = connection.driver_connection
        driver.cursor = partial(_Cursor, _Link(driver, thread))
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.execute("PRAGMA foreign_keys=ON")
        cursor.close()

    return made


class _Link:
    """Takes one connection's statements to a thread.

    An answer from aiosqlite's thread queues behind all else that the loop has to do. There is only
    one writer, so in a busy bot every table would wait for that at each statement of each save.
    A save's statements are therefore waited for on the spot, until the loop has stood still for
    LONGEST_HOLD: a stalled disk must not keep anyone from being told to wait.
    """

    def __init__(self, connection: aiosqlite.Connection, thread: Executor) -> None:
        self.connection = connection
        self._thread = thread
        self._saving: sqlite3.Connection | None = None
        self._hold_until = 0.0

    async def execute(self, sql: str, parameters: Any) -> "aiosqlite.Cursor | _Fetched":
        cursor: aiosqlite.Cursor | _Fetched
        if self._saving and self._saving.in_transaction:
            work = self._thread.submit(_Fetched, self._saving, sql, parameters or ())
            try:
                if wait([work], self._hold_until - perf_counter()).done:
                    return work.result()
                cursor = await asyncio.wrap_future(work)
            except (asyncio.CancelledError, KeyboardInterrupt):
                # SQLAlchemy closes the connection next, and under a running statement that crashes.
                if not work.cancel():
                    wait([work])
                raise
        else:
            cursor = await self.connection.execute(sql, parameters)
            self._saving = cursor.connection if sql == BEGIN_SAVING else None
        self._hold_until = perf_counter() + LONGEST_HOLD
        return cursor


class _Fetched:
    """A statement that has been run to its end."""

    def __init__(self, connection: sqlite3.Connection, sql: str, parameters: Any) -> None:
        cursor = connection.execute(sql, parameters)
        self._rows = cursor.fetchall()
        self.description = cursor.description
        self.rowcount = cursor.rowcount
        self.lastrowid = cursor.lastrowid

    async def fetchall(self) -> list[Any]:
        return self._rows


class _Cursor:
    """A cursor that costs nothing to open or close.

    SQLAlchemy opens and closes one for each statement. With aiosqlite's own, those are two more
    trips to its thread, and a trip takes longer than most of our statements.
    """

    def __init__(self, link: _Link) -> None:
        self._link = link
        self._cursor: aiosqlite.Cursor | _Fetched | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = None) -> None:
        self._cursor = await self._link.execute(sql, parameters)

    async def executemany(self, sql: str, parameters: Any) -> None:
        self._cursor = await self._link.connection.executemany(sql, parameters)

    async def close(self) -> None:
        """SQLite lets go of a statement as soon as its last row has been read."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cursor, name)
