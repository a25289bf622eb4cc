"""SQLite has one writer, so the writes that are waiting for it share its next commit."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection

T = TypeVar("T")

MOST_TOGETHER = 64
"""The first write of a commit is answered only after the last, so there must not be too many."""


@dataclass(eq=False)
class _Write(Generic[T]):
    work: Callable[[Connection], T]
    outcome: tuple[T] | Exception | None = None


class SharedCommits:
    """Whoever gets the lock commits for all who wait, so there is no writer's task that could die.

    `transact` commits a function. An error that `is_fatal` may have ended the transaction.
    """

    def __init__(
        self,
        transact: Callable[[Callable[[Connection], None]], Awaitable[None]],
        is_fatal: Callable[[Exception], object],
    ) -> None:
        self._transact = transact
        self._is_fatal = is_fatal
        self._waiting: list[_Write[Any]] = []
        self._lock = asyncio.Lock()

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Nobody learns how their work went, refused or not, until the commit is on the disk."""
        write = _Write(work)
        self._waiting.append(write)
        try:
            async with self._lock:
                if write in self._waiting:
                    await self._commit(self._waiting[:MOST_TOGETHER])
        finally:
            if write in self._waiting:
                self._waiting.remove(write)
        if isinstance(write.outcome, Exception):
            raise write.outcome
        assert write.outcome is not None, "the lock is taken in the order of waiting"
        return write.outcome[0]

    async def _commit(self, writes: list[_Write[Any]]) -> None:
        try:
            await self._transact(partial(self._run, writes))
        except Exception as error:
            # All who wait are told, or a locked database would keep a queue that only grows.
            writes = self._waiting
            for write in writes:
                write.outcome = error
        self._waiting = [write for write in self._waiting if write not in writes]

    def _run(self, writes: list[_Write[Any]], connection: Connection) -> None:
        is_shared = len(writes) > 1
        for write in writes:
            # Savepoints may share a name: ROLLBACK TO finds the newest, and COMMIT ends them all.
            if is_shared:
                connection.exec_driver_sql("SAVEPOINT before_write")
            try:
                write.outcome = (write.work(connection),)
            except Exception as error:
                if self._is_fatal(error):
                    raise
                connection.exec_driver_sql("ROLLBACK TO before_write" if is_shared else "ROLLBACK")
                write.outcome = error
