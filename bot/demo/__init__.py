"""`boxcars demo`: the real bot and a real database, in a simulated channel in the browser."""

import asyncio
import contextlib
import logging
import signal
import tempfile
import webbrowser
from collections.abc import Awaitable, Callable
from pathlib import Path

import simcord

from bot.client import Boxcars
from bot.demo import page
from bot.demo.table import Table, set_the_table
from bot.demo.visit import Visit
from bot.settings import Settings

SetUp = Callable[[simcord.Env], Awaitable[Table]]


def main(open_browser: bool, set_up: SetUp = set_the_table) -> None:
    logging.basicConfig(level=logging.WARNING)
    # The simulated Discord's ids repeat from run to run, so each run has a database of its own.
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(Path(folder, "demo.db"), open_browser, set_up))


async def _serve(database: Path, open_browser: bool, set_up: SetUp) -> None:
    bot = Boxcars(Settings.from_env({"DATABASE_URL": f"sqlite:///{database}"}))
    env = simcord.run(bot, settle_timeout=60, check_errors=False)
    async with env as discord, contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(bot.database.close)
        stack.callback(bot.pool.close)
        bot.pool.start()
        page.mend(discord)
        table = await set_up(discord)
        viewers = [table.gm, *table.players]
        preview = discord.preview(table.channel, viewers=viewers, layout="channel")
        await stack.enter_async_context(preview)
        clock = asyncio.create_task(Visit(preview, table).keep_time())
        stack.push_async_callback(asyncio.wait, [clock])
        stack.callback(clock.cancel)
        print(f"The demo is at {preview.url}\nPress Ctrl-C to stop it.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        closed = asyncio.ensure_future(preview.wait_closed())
        with contextlib.suppress(NotImplementedError):
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, closed.cancel)
        await asyncio.wait([closed])
