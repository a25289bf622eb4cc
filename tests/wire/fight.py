"""A fight in a server of its own, played over the wire."""

import json
import re

from discord import Permissions

from tests.wire import payloads
from tests.wire.payloads import EPHEMERAL, Member

HP = 90_000


def words(message):
    shown = (part["content"] for part in payloads.components(message) if "content" in part)
    written = "\n".join(filter(None, [message["content"], *shown])).replace("\\", "")
    return re.sub(r"<(/[a-z -]+):\d+>", r"\1", written)


def is_private(message):
    return bool(message["flags"] & EPHEMERAL)


def is_board(message):
    ids = (part.get("custom_id", "") for part in payloads.components(message))
    return not is_private(message) and any(id.startswith("bx:more:") for id in ids)


def is_card(message):
    return bool(message["flags"] & payloads.CARD)


class Fight:
    """Brom and Alda against an ogre. Hit points are plentiful, so they can count commands."""

    def __init__(self, discord, channel=None):
        self.discord = discord
        self.channel = channel or discord.add_channel()
        self.gm = Member("GM", Permissions(manage_guild=True).value)
        self.player = Member("Player")

    async def set_up(self, ogre="ogre"):
        await self.do("encounter start", name="Bridge")
        for name in ("Brom", "Alda"):
            await self.do("join", name=name, hp=HP, player=self.player)
        adding = await self.send("encounter add", monsters=ogre)
        await self.discord.until(lambda: adding.edited)
        await self.board_shows("Ogre")
        return self

    async def send(self, command, by=None, /, **options):
        return await self.discord.slash(by or self.gm, self.channel, command, **options)

    async def ask(self, command, by=None, /, **options):
        return await (await self.send(command, by, **options)).reply()

    async def do(self, command, by=None, /, **options):
        """The command succeeds, in public."""
        reply = await self.ask(command, by, **options)
        assert not is_private(reply), words(reply)
        return reply

    async def refusal(self, command, by=None, /, **options):
        reply = await self.ask(command, by, **options)
        assert is_private(reply), words(reply)
        return words(reply)

    async def send_hurt(self, note):
        """Takes one hit point from both characters."""
        return await self.send("damage", target="party", amount="1", note=note)

    async def hurt(self, note):
        return await self.do("damage", target="party", amount="1", note=note)

    def payload(self, command, /, **options):
        data = payloads.invocation(self.discord.commands, command, options)
        return payloads.interaction(2, self.gm, self.channel, data)

    def allow(self, **permissions):
        allowed = Permissions(self.channel.bot_permissions)
        allowed.update(**permissions)
        self.channel.bot_permissions = allowed.value

    @property
    def public(self):
        return [one for one in self.discord.history(self.channel) if not is_private(one)]

    def told(self, phrase):
        return [one for one in self.public if phrase in words(one) and not is_board(one)]

    @property
    def boards(self):
        return list(filter(is_board, self.public))

    async def board_shows(self, phrase, boards=1):
        """Wait until the channel has so many boards, and the newest has this phrase."""

        def current():
            found = self.boards
            return len(found) == boards and phrase in words(found[-1]) and found[-1]

        return await self.discord.until(current)

    async def board_counts(self, hurts, boards=1):
        return await self.board_shows(f"{HP - hurts}/{HP}", boards)

    async def export(self, command="gm export"):
        reply = await self.ask(command)
        assert reply["attachments"], words(reply)
        return json.loads(self.discord.files.pop(reply["attachments"][0]["url"]))

    async def hurts(self):
        return hurts_in(await self.export())


def hurts_in(export):
    """The notes of the hurts in the log, which both characters' hit points must bear out."""
    actions = [entry["action"] for entry in export["log"] if entry["action"]]
    notes = [action["note"] for action in actions if action.get("note")]
    party = [who["hp"] for who in export["combatants"] if who["side"] == "party"]
    assert party == [HP - len(notes)] * 2, f"{party} after {len(notes)} hurts"
    return notes
