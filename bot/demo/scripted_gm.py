"""The demo's GM while the visitor plays: it reads the channel, and presses what a GM would."""

from itertools import islice

import discord
import simcord

from bot.demo.table import Table

CUES = ("Next", "End encounter")
"""Pressed only when they are blue, since the table is then waiting for them."""
MOST_ANSWERS = 10
"""Where everyone on both sides is helpless, Next stays blue for ever."""
AFTERWARDS = "That was a player's side. For the GM's, change **Viewing as**, above."
HANDOVER = """\
**You are the GM now.** You have prepared two more rooms, Ossuary and Troll Bridge. \
Tap a command, then send it.
`/rest days:28`
-# Between fights: heals the party.
`/odds fight prepared:Ossuary`
-# Can they win?
`/encounter next prepared:Ossuary`
-# Leads them in.
`/gm pace monsters:gm`
-# You play the monsters."""


class ScriptedGM:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._read = table.newest
        self._handed_over = False

    async def answer(self, visitor: simcord.MemberActor) -> None:
        """Follow the visitor's move, unless the visitor is the GM."""
        table = self.table
        if visitor.id != table.gm.id:
            for chores in islice(iter(self._chores, {}), MOST_ANSWERS):
                for label, message in chores.items():
                    await table.gm.click(message, label=label)
                if "End encounter" in chores and not self._handed_over:
                    table.tell(visitor, AFTERWARDS)
        elif not self._handed_over:
            self._handed_over = True
            table.tell(table.gm, HANDOVER)
        self._read = table.newest

    def _chores(self) -> dict[str, discord.Message]:
        """The buttons to press in the unread results. A board has no text, and is no result."""
        unread = [each for each in self.table.channel.history() if each.id > self._read]
        self._read = self.table.newest
        results = [each for each in unread if each.content and not each.flags.ephemeral]
        called = f"<@{self.table.gm.id}>"
        morale = {
            label: result
            for result in results
            for label in _buttons(result)
            if label.endswith(": flee") or (label == "Check morale" and called in result.content)
        }
        return morale or {
            label: last
            for last in results[-1:]
            for label, style in _buttons(last).items()
            if label in CUES and style is discord.ButtonStyle.primary
        }


def _buttons(message: discord.Message) -> dict[str, discord.ButtonStyle]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    buttons = (each for row in rows for each in row.children if isinstance(each, discord.Button))
    return {button.label or "": button.style for button in buttons}
