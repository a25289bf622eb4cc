"""Durable connections to SQLite.

A statement runs on the event loop, since most take less time than handing them to a thread would.
What can take long does not hold the loop up: waiting for a lock, a commit, and `Scope.run_long`.
"""

import asyncio
import os
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event
from sqlalchemy.util import await_

T = TypeVar("T")

RETRY_SECONDS = 0.005


class FileGoneError(Exception):
    """The database's path no longer leads to the file that is open."""


@dataclass(frozen=True)
class File:
    """SQLite goes on writing to a file that has been deleted, and all of that is lost."""

    path: Path
    opened: os.stat_result

    @classmethod
    def of(cls, url: URL) -> Self | None:
        """None for a database in memory."""
        path = Path(url.database or "").absolute()
        return cls(path, path.stat()) if path.is_file() else None

    def check(self) -> None:
        try:
            if os.path.samestat(self.path.stat(), self.opened):
                return
        except (FileNotFoundError, NotADirectoryError):
            pass
        raise FileGoneError(str(self.path))


def engine(url: URL, patience: float) -> Engine:
    made = create_engine(
        url,
        # We say BEGIN ourselves: the driver would put it off until the first change.
        connect_args={"isolation_level": None, "timeout": 0, "check_same_thread": False},
        poolclass=QueuePool,
        max_overflow=-1,
        hide_parameters=True,
    )

    @event.listens_for(made, "connect")
    def configure(driver: sqlite3.Connection, _record: object) -> None:
        for pragma in ("PRAGMA synchronous=FULL", "PRAGMA foreign_keys=ON"):
            _when_free(partial(driver.execute, pragma), patience)

    return made


def run(connection: Connection, statement: str, patience: float) -> None:
    """Run a statement that may have to wait for another process's lock."""
    _when_free(partial(_driver(connection).execute, statement), patience)


def begin(connection: Connection, patience: float, *, writing: bool) -> None:
    """Take the lock at once, so that no later statement finds the database busy."""
    connection.begin()
    run(connection, "BEGIN IMMEDIATE" if writing else "BEGIN", patience)
    if not writing:
        run(connection, "PRAGMA user_version", patience)


def commit(connection: Connection, patience: float) -> None:
    _when_free(partial(in_thread, _driver(connection).commit), patience)
    connection.commit()


def in_thread(work: Callable[[], T]) -> T:
    """Let the loop go on meanwhile. If cancelled, wait for the thread to leave the connection."""
    running = asyncio.get_running_loop().run_in_executor(None, work)
    try:
        return await_(asyncio.shield(running))
    except asyncio.CancelledError:
        await_(asyncio.wait([running]))
        raise


def _driver(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def _when_free(attempt: Callable[[], object], patience: float) -> None:
    """SQLite's own way of waiting would put the whole loop to sleep."""
    give_up = time.monotonic() + patience
    while True:
        try:
            attempt()
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > give_up:
                raise
        await_(asyncio.sleep(RETRY_SECONDS))
