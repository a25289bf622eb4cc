"""The real `boxcars run`, as a process that can reach only the Discord on loopback."""

import asyncio
import os
import re
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.wire.forked import Forked
from tests.wire.server import PATIENCE, TOKEN

ROOT = Path(__file__).parents[2]
SETTINGS = ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "DISCORD_API_URL")
WITH_COG = "import bot.cli, bot.client; bot.client.EXTENSIONS += ({!r},); exit(bot.cli.main())"


class BotProcess:
    """Start it with `async with`, which kills it at the end. Its database is in `folder`.

    It is a new interpreter, unless it may be `forked` and this is Linux.
    """

    def __init__(
        self, discord, folder, *flags, forked=False, extra_cog=None, closed=(), **settings
    ):
        self.discord = discord
        self.folder = folder
        self._arguments, self._extra_cog, self._closed = ["run", *flags], extra_cog, closed
        self._forked = forked and sys.platform == "linux" and not closed
        self._environment = {
            **{name: value for name, value in os.environ.items() if name not in SETTINGS},
            "PYTHONPATH": str(ROOT),
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": discord.api_url,
            **settings,
        }
        assert self._environment["DISCORD_API_URL"].startswith("http://127.0.0.1:")

    async def __aenter__(self):
        self._earlier_sessions = len(self.discord.gateway.sessions)
        # Files, since a pipe that nobody reads would stall a bot with much to log.
        self._outputs = Path(tempfile.mkdtemp(dir=self.folder))
        outputs = self._outputs / "out", self._outputs / "log"
        with outputs[0].open("w") as out, outputs[1].open("w") as log:
            if self._forked:
                self.process = Forked(
                    self._arguments, self._extra_cog, self.folder, self._environment, outputs
                )
            else:
                self.process = await self._execute(out, log)
        return self

    async def _execute(self, out, log):
        shell = ["sh", "-c", f'exec "$@" {" ".join(f"{fd}>&-" for fd in self._closed)}', "sh"]
        program = ["-c", WITH_COG.format(self._extra_cog)] if self._extra_cog else ["-m", "bot"]
        return await asyncio.create_subprocess_exec(
            *(*shell, sys.executable, *program, *self._arguments),
            cwd=self.folder,
            env=self._environment,
            stdout=out,
            stderr=log,
        )

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    @property
    def printed(self):
        return (self._outputs / "out").read_text()

    @property
    def log(self):
        return (self._outputs / "log").read_text()

    def memory(self, kind="VmRSS"):
        """In bytes, as Linux counts it."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{kind}:\s+(\d+) kB", status)[1]) * 1024

    async def ready(self, sessions=1):
        """Wait until so many shards have identified since this process began."""
        gateway, wanted = self.discord.gateway, self._earlier_sessions + sessions
        waits = [
            asyncio.create_task(self.discord.until(lambda: len(gateway.sessions) >= wanted)),
            asyncio.create_task(self.process.wait()),
        ]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        assert len(gateway.sessions) >= wanted, f"The bot did not connect:\n{self.log}"
        return self

    async def logs(self, phrase):
        """Wait for a line of the log that has this phrase."""
        async with asyncio.timeout(PATIENCE):
            while not (lines := [line for line in self.log.splitlines() if phrase in line]):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        return lines[0]

    async def exited(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def stop(self, how=signal.SIGTERM):
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        return await self.exited()
