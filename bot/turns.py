"""Slowing down work that can wait, without letting it pile up."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress


class Turns:
    """One at a time, except that whoever has waited for `patience` seconds goes ahead."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as turn:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._patience):
                    await turn.enter_async_context(self._lock)
            yield
