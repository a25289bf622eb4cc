"""A table in a simulated Discord, at which tests play through the real cogs."""

import asyncio
import importlib
import json
import random
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass
from unittest import mock

import discord
from simcord.env import Env
from simcord.results import to_discord_message

import bot
from bot.service.throttle import Throttle
from cogs.delivery import answering
from rules.dice import RandomDice, Throw
from tests.clock import Ticking

PATIENCE = 120
"""Seconds after which a bot that has not finished a command is taken to hang."""
# simcord would otherwise idle for 50 ms after every command.
Env._settle_internal.__kwdefaults__["idle"] = 0.005

BROM = {
    "name": "Brom",
    "class": "fighter",
    "level": 4,
    "hp": 24,
    "armor": "chain mail",
    "shield": True,
    "weapon": "long sword",
    "strength": 17,
}
ALDA = {"name": "Alda", "class": "cleric", "level": 4, "hp": 16}
OGRE = "Ogre: HD 4+1; hp 19; AC 5; Atk club (1d10); Move 9"


class LoadedDice:
    """Shows the faces that it is given, a tuple for several dice, and then seeded ones."""

    def __init__(self, rng):
        self.random = RandomDice(rng)
        self.queue = deque()

    def show(self, *throws):
        self.queue.extend(throws)

    def throw(self, expression):
        if not self.queue or "d" not in expression:
            return self.random.throw(expression)
        faces = self.queue.popleft()
        faces = faces if isinstance(faces, tuple) else (faces,)
        return Throw(expression, sum(faces), faces)


def words(message):
    """All that a message shows, apart from its files."""
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def buttons(message):
    return {button.label: button for row in message.components for button in row.children}


@dataclass
class Answer:
    """The new messages that one command or press led to, without the board."""

    messages: list
    result: object

    @property
    def message(self):
        return self.messages[0]

    @property
    def text(self):
        return "\n".join(map(words, self.messages))

    @property
    def public(self):
        return "\n".join(words(m) for m in self.messages if not m.flags.ephemeral)

    @property
    def private(self):
        return bool(self.messages) and all(m.flags.ephemeral for m in self.messages)

    @property
    def labels(self):
        return list(buttons(self.message))

    async def files(self):
        return {a.filename: await a.read() for m in self.messages for a in m.attachments}


class Member:
    def __init__(self, table, actor):
        self.table, self.actor, self.id = table, actor, actor.id

    async def __call__(self, command, /, **options):
        options = {k: v.actor if isinstance(v, Member) else v for k, v in options.items()}
        return await self._answer(self.actor.slash(self.table.channel, command, **options))

    async def press(self, label, on=None):
        """Press the button whose label starts so, on the board unless told otherwise."""
        message = on.message if isinstance(on, Answer) else on or self.table.board_message
        offered = buttons(message)
        matches = [b for name, b in offered.items() if name.startswith(label)]
        assert matches, f"No {label} among {list(offered)}"
        button = offered.get(label, matches[0])
        return await self._answer(self.actor.click(message, custom_id=button.custom_id))

    async def replay(self, custom_id):
        """Press a button on a message that Discord still shows, though it is gone here."""
        view = discord.ui.View(timeout=None)
        view.add_item(discord.ui.Button(label="Old", custom_id=custom_id))
        view.stop()
        channel = self.table.env.bot.get_partial_messageable(self.table.channel.id)
        posted = await channel.send("An old message", view=view)
        return await self._answer(self.actor.click(posted, custom_id=custom_id))

    async def submit(self, form, **fields):
        return await self._answer(self.actor.submit_modal(form.result, fields))

    async def suggestions(self, command, option, typed="", **filled):
        offered = await self.actor.autocomplete(
            self.table.channel, command, option, typed, **filled
        )
        assert len(offered) <= 25
        assert all(0 < len(choice[part]) <= 100 for choice in offered for part in ("name", "value"))
        return offered

    async def suggest(self, *arguments, **filled):
        return [choice["value"] for choice in await self.suggestions(*arguments, **filled)]

    @property
    def seen(self):
        return self.table.channel.history(viewer=self.actor)

    async def _answer(self, sending):
        before = set(self.table.posted)
        result = await sending
        assert result.acknowledged, "The bot never answered"
        edited = result.response.id if result.response and result.response.ephemeral else None
        new = [
            to_discord_message(self.table.env, message)
            for id, message in sorted(self.table.posted.items())
            if (id not in before or id == edited)
            and message.visible_to(self.id)
            and not _is_board(message)
        ]
        return Answer(new, result)


def is_board(message):
    return "Undo" in buttons(message)


def _is_board(posted):
    return any(b.get("label") == "Undo" for row in posted.components for b in row["components"])


def _create_bot(settings):
    """discord.py runs a cog's module anew for each bot. These bots share the imported one."""
    created = bot.create_bot(settings)
    created.load_extension = lambda name: importlib.import_module(name).setup(created)
    return created


@asynccontextmanager
async def open_table(database_url, patience=PATIENCE):
    settings = bot.Settings.from_env({"DATABASE_URL": database_url})
    env = Env(_create_bot(settings), settle_timeout=patience)
    # On a busy machine, late answers would be deferred and late suggestions dropped.
    with (
        mock.patch.object(answering, "PATIENCE", None),
        mock.patch("cogs.options.options.PATIENCE", None),
    ):
        await env.start()
        try:
            yield Table(env, settings, LoadedDice(random.Random(12)))
        finally:
            env.bot.forecaster.close()
            # A bot that hangs must fail its test, and not hang the rest with it.
            try:
                await asyncio.wait_for(env.bot.database.close(), patience)
            finally:
                await env.shutdown()
    env.raise_errors()


class Table:
    """One channel, with a GM, two players and a manager who have no other rights."""

    def __init__(self, env, settings, dice, guild=None, channel=None):
        self.env, self.settings, self.dice = env, settings, dice
        self.guild = guild or env.create_guild()
        self.channel = channel or self.guild.create_text_channel("table")
        self.gm, self.one, self.two = (self.seat(name) for name in ("gm", "one", "two"))
        managers = self.guild.create_role("managers", permissions=discord.Permissions(32))
        self.manager = self.seat("manager", roles=[managers])
        self._rig()

    def seat(self, name, **options):
        return Member(self, self.guild.add_member(self.env.create_user(name), **options))

    def elsewhere(self, channel=None):
        """The same people in another channel of the same server."""
        other = object.__new__(Table)
        vars(other).update(vars(self))
        other.channel = channel or self.guild.create_text_channel("other")
        for name in ("gm", "one", "two", "manager"):
            setattr(other, name, Member(other, getattr(self, name).actor))
        return other

    def _rig(self):
        service = self.env.bot.service
        service.dice = self.dice
        # Hints are left as they were worded. tests/wire/test_hints.py has them as mentions.
        self.env.bot.command_mentions = {}
        # Tests type faster than anyone may, so each command takes a second by this clock.
        service.throttle = Throttle(Ticking(1))
        # A forecast reads its clock once a phase, so it plays about a thousand on any machine.
        forecaster = self.env.bot.forecaster
        forecaster.clock, forecaster.patience = Ticking(0.005), None

    async def restart(self):
        old = self.env.bot
        await self.env.restart_bot(_create_bot(self.settings))
        old.forecaster.close()
        await old.database.close()
        self._rig()

    async def at_once(self, *sendings):
        """Deliver them all before the bot has begun on any. simcord would wait for each in turn."""
        with mock.patch.object(self.env, "_settle_internal", mock.AsyncMock()):
            results = [await sending for sending in sendings]
        # simcord would inspect every one of them each time that any of them moved.
        if commands := [t for t in asyncio.all_tasks() if t.get_name() == "CommandTree-invoker"]:
            await asyncio.wait(commands, timeout=self.env.settle_timeout)
        await self.env.settle()
        return results

    async def set_up(self, monsters=OGRE, rules="boxcars", party=(BROM,)):
        await self.gm("encounter start", name="Bridge", rules=rules)
        for player, sheet in zip((self.one, self.two), party, strict=False):
            assert not (await player("join", **sheet)).private
        if monsters:
            assert not (await self.gm("encounter add", monsters=monsters)).private

    async def begin(self, *initiative):
        """Round 1, with a d6 for each side in the order in which they came: the party first."""
        self.dice.show(*(initiative or (6, 1)))
        return await self.gm("initiative")

    async def export(self):
        (data,) = (await (await self.manager("gm export")).files()).values()
        return json.loads(data)

    async def everyone(self):
        return {who["name"]: who for who in (await self.export())["combatants"]}

    async def sheet(self, name):
        return (await self.everyone())[name]

    async def refuses(self, asking, *phrases):
        """The answer is private and has these phrases, and the encounter is as it was."""
        before = await self.export()
        answer = await asking
        assert answer.private, answer.text
        for phrase in phrases:
            assert phrase in answer.text.replace("\\", "")
        assert await self.export() == before

    @property
    def posted(self):
        """simcord's records by id, which are far cheaper to search than discord.py's messages."""
        return self.env.backend.messages.get(self.channel.id, {})

    @property
    def board_message(self):
        (board,) = (m for m in self.posted.values() if m.visible_to(None) and _is_board(m))
        return to_discord_message(self.env, board)

    @property
    def board(self):
        return words(self.board_message)
