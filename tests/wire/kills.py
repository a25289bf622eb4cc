"""Killing the bot under load, and checking what the next process finds."""

import asyncio
import itertools
import signal

from cogs.by_post.deadlines import A_SECOND
from tests.wire import fast_clock, unattended
from tests.wire.fight import Fight, hurts_in, is_private, words
from tests.wire.process import BotProcess

TABLES = 6
MOST_PASTES = 150
AMID_DEADLINES = 0.5
"""The share of kills that are aimed at deadlines rather than at commands."""


class Ledger:
    """What was sent to one table, to hold against what is stored."""

    def __init__(self, fight):
        self.fight = fight
        self.sent = {}
        self.stored = set()

    async def play(self):
        while True:
            # A paste writes to the server's monsters, as well as to the state and the log.
            count = len(self.sent)
            name = "Mark" + "".join(chr(ord("a") + int(digit)) for digit in str(count)) + "o"
            if count % 8 or count >= 8 * MOST_PASTES:
                self.sent[name] = await self.fight.send_hurt(name)
            else:
                self.sent[name] = await self.fight.send(
                    "encounter add", monsters=f"{name}: HD 1; AC 7"
                )
            reply = await self.sent[name].reply()
            assert not is_private(reply), words(reply)

    @property
    def answered(self):
        return {name for name, one in self.sent.items() if _announced(one)}

    async def check(self):
        server = await self.fight.export("server export")
        [encounter] = server["encounters"]
        actions = [entry["action"] or {} for entry in encounter["log"]]
        logged = [band["monster"]["name"] for one in actions for band in one.get("bands", ())][1:]
        present = [who["name"] for who in encounter["combatants"]][3:]
        remembered = [monster["name"] for monster in server["monsters"]]
        assert logged == present and sorted(present) == sorted(remembered), "half applied"
        stored = [*hurts_in(encounter), *present]
        assert len(stored) == len(set(stored)), "applied twice"
        assert self.answered | self.stored <= set(stored) <= set(self.sent), "lost"
        self.stored = set(stored)


def _announced(interaction):
    return not all(map(is_private, interaction.messages))


async def kill_repeatedly(discord, folder, kills, rng, deadlines=False, checked=id, **settings):
    """Raises if anything is lost. Returns how many commands and deadlines met each fate.

    With `deadlines`, as many tables again are moved on by deadlines and automatic monsters.
    `checked` is given the number of kills so far, each time that all is found well.
    """
    ledgers = [Ledger(Fight(discord)) for _ in range(TABLES)]
    timed = [unattended.Unattended(discord) for _ in range(TABLES if deadlines else 0)]
    settings |= fast_clock.settings() if deadlines else {}
    for life in itertools.count():
        async with BotProcess(discord, folder, **settings) as bot:
            await bot.ready()
            if not life:
                await asyncio.gather(*(ledger.fight.set_up() for ledger in ledgers))
                await asyncio.gather(*(fight.set_up() for fight in timed))
                first_board = dict(ledgers[0].fight.boards[0])
            await asyncio.gather(*(ledger.check() for ledger in ledgers))
            if life == kills:
                await unattended.next_deadlines(discord, timed)
                await asyncio.gather(*(fight.do("gm pace", deadline="off") for fight in timed))
            await asyncio.gather(*(fight.check() for fight in timed))
            checked(life)
            if life == kills:
                await discord.until(lambda: all(len(f.announced) >= f.called for f in timed))
                pressed = await discord.press(ledgers[0].fight.gm, first_board, "Roll initiative")
                assert "Round 1" in words(await pressed.reply())
                break
            await _kill_under_load(discord, bot, ledgers, timed, rng)
            assert " ERROR " not in bot.log, bot.log
    fates = unattended.fates(timed)
    for ledger in ledgers:
        fates["answered"] += len(ledger.answered)
        fates["saved, but killed before the answer"] += len(ledger.stored - ledger.answered)
        fates["killed before it was saved"] += len(ledger.sent) - len(ledger.stored)
    return fates


async def _kill_under_load(discord, bot, ledgers, timed, rng):
    if timed:
        # The tables' deadlines come together, so when one is told the next is about to come.
        await unattended.next_deadlines(discord, timed, any)
        if rng.random() < AMID_DEADLINES:
            await asyncio.sleep(rng.uniform(0.8, 1.3) / A_SECOND)
            await bot.stop(signal.SIGKILL)
            return
    enough = len(discord.interactions) + rng.randint(2 * TABLES, 10 * TABLES)
    players = [asyncio.create_task(ledger.play()) for ledger in ledgers]
    try:
        await discord.until(lambda: len(discord.interactions) >= enough)
        await asyncio.sleep(rng.uniform(0, 0.05))
        await bot.stop(signal.SIGKILL)
    finally:
        for player in players:
            player.cancel()
        for ending in await asyncio.gather(*players, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending
