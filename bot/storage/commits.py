"""SQLite has one writer, so the saves that are waiting for it share its next commit."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection

T = TypeVar("T")

MOST_TOGETHER = 64  # The first of them waits for the last.


@dataclass
class _Save:
    work: Callable[[Connection], Any]
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class SharedCommits:
    """`transact` commits a function. An error that `is_fatal` may have ended the transaction."""

    def __init__(
        self,
        transact: Callable[[Callable[[Connection], None]], Awaitable[None]],
        is_fatal: Callable[[Exception], object],
    ) -> None:
        self._transact = transact
        self._is_fatal = is_fatal
        self._waiting: list[_Save] = []
        self._writer: asyncio.Task[None] | None = None

    async def save(self, work: Callable[[Connection], T]) -> T:
        """Nobody learns how their work went, refused or not, until the commit is on the disk."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Save(work, answer))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        return await answer

    async def _write(self) -> None:
        while saves := self._waiting[:MOST_TOGETHER]:
            del self._waiting[:MOST_TOGETHER]
            try:
                await self._transact(partial(self._run, saves))
            except Exception as error:
                # The rest are told too, or a locked database would keep a queue that only grows.
                saves, self._waiting = saves + self._waiting, []
                for save in saves:
                    save.error = error
            for save in saves:
                if save.answer.cancelled():
                    continue
                if save.error:
                    save.answer.set_exception(save.error)
                else:
                    save.answer.set_result(save.result)

    def _run(self, saves: list[_Save], connection: Connection) -> None:
        for save in saves:
            # None is released, which saves a statement: ROLLBACK TO finds the newest of the name.
            connection.exec_driver_sql("SAVEPOINT save")
            try:
                save.result = save.work(connection)
            except Exception as error:
                if self._is_fatal(error):
                    raise
                connection.exec_driver_sql("ROLLBACK TO save")
                save.error = error
