"""`boxcars run` in a fork of the fork server, which saves it two seconds of imports."""

import asyncio
import multiprocessing
import os
import sys

import bot.cli
import bot.client


class Forked:
    """As much of `asyncio.subprocess.Process` as `BotProcess` uses."""

    def __init__(self, arguments, extra_cog, folder, environment, outputs):
        self._process = multiprocessing.get_context("forkserver").Process(
            target=_main, args=(arguments, extra_cog, folder, environment, outputs)
        )
        self._process.start()
        self.pid, self._ended = self._process.pid, asyncio.Event()
        asyncio.get_running_loop().add_reader(self._process.sentinel, self._end)

    def _end(self):
        asyncio.get_running_loop().remove_reader(self._process.sentinel)
        self._ended.set()

    async def wait(self):
        await self._ended.wait()
        return self._process.exitcode

    def send_signal(self, number):
        if self._process.is_alive():
            os.kill(self.pid, number)


def _main(arguments, extra_cog, folder, environment, outputs):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in enumerate(outputs, 1):
        with path.open("w") as file:
            os.dup2(file.fileno(), descriptor)
    if extra_cog:
        bot.client.EXTENSIONS += (extra_cog,)
    sys.exit(bot.cli.main(arguments))
