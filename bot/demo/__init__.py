"""`boxcars demo`: the real bot and a real database, in a simulated channel in the browser."""

import asyncio
import contextlib
import logging
import signal
import tempfile
import webbrowser
from pathlib import Path

import simcord

from bot import workers
from bot.client import Boxcars
from bot.demo import page
from bot.settings import Settings

OGRES = "3 Ogres: HD 4+1; hp 19; AC 5; Atk club (1d10); Move 9"
FIGHTER = {
    "name": "Brom",
    "class": "fighter",
    "level": 4,
    "hp": 24,
    "armor": "chain mail",
    "shield": True,
    "weapon": "long sword",
    "strength": 17,
}
CLERIC = {"name": "Alda", "class": "cleric", "level": 4, "hp": 16, "weapon": "mace"}
NOTE = """\
**Welcome to Boxcars.** You are the GM.
- Press **Roll initiative**, then whichever button is blue.
- **Viewing as**, above, shows what a player sees.
- Type `/attack`, Enter, fill it in, Enter. Or paste `/odds fight` or `/help`."""


def main(open_browser: bool) -> None:
    logging.basicConfig(level=logging.WARNING)
    # The simulated Discord's ids repeat from run to run, so each run has a database of its own.
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(Path(folder, "demo.db"), open_browser))


async def _serve(database: Path, open_browser: bool) -> None:
    bot = Boxcars(Settings.from_env({"DATABASE_URL": f"sqlite:///{database}"}))
    env = simcord.run(bot, settle_timeout=60, check_errors=False)
    async with env as discord, contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(bot.database.close)
        stack.callback(bot.forecaster.close)
        workers.start()
        bot.forecaster.start()
        page.mend(discord)
        channel, members = await _set_the_table(discord)
        preview = discord.preview(channel, viewers=members, layout="channel")
        await stack.enter_async_context(preview)
        page.run_pasted_commands(preview)
        print(f"The demo is at {preview.url}\nPress Ctrl-C to stop it.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        closed = asyncio.ensure_future(preview.wait_closed())
        with contextlib.suppress(NotImplementedError):
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, closed.cancel)
        await asyncio.wait([closed])


async def _set_the_table(
    env: simcord.Env,
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """By the same commands that a group would type."""
    owner = env.create_user("gm", global_name="GM")
    guild = env.create_guild("Boxcars demo", owner=owner)
    channel = guild.create_text_channel("table", topic="Nothing here leaves your computer.")
    gm = simcord.MemberActor(env, guild, owner)
    players = [
        guild.add_member(env.create_user(f"player{n}", global_name=f"{sheet['name']}'s player"))
        for n, sheet in enumerate((FIGHTER, CLERIC), 1)
    ]
    await gm.slash(channel, "encounter start", name="Ogre Bridge")
    for player, sheet in zip(players, (FIGHTER, CLERIC), strict=True):
        await player.slash(channel, "join", **sheet)
    await gm.slash(channel, "encounter add", monsters=OGRES)
    for message in channel.history(viewer=gm):
        env.backend.delete_message(channel.id, message.id)
    await env.bot.get_partial_messageable(channel.id).send(NOTE)
    moved = await gm.slash(channel, "encounter board")
    if moved.response:
        env.backend.delete_message(channel.id, moved.response.id)
    return channel, [gm, *players]
