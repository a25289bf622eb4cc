"""Adding monsters: from typed names, a paste, a file or a form, with a receipt for the GM."""

from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import discord

from bot import workers
from bot.service import playing
from bot.service.seat import Seat
from cogs.delivery import flow
from cogs.delivery.answering import Interaction, caller
from cogs.delivery.channel import SEND_FAILURES
from cogs.messages import text
from cogs.messages.announce import announce
from cogs.messages.reply import Button, Reply, custom_id, private
from rules import limits
from rules.book.monster import Band, Monster
from rules.combatants.combatant import MONSTERS
from rules.errors import RuleError
from rules.play.actions import AddMonsters
from rules.play.events import Entered
from rules.reading.bestiary import monsters_in
from rules.reading.statblock import describe
from rules.text.files import decode
from rules.text.names import tidy
from rules.text.wording import counted
from rules.views.sheet import Sheet, sheet


def form(seat: Seat, side: str | None = None, hidden: bool = False, remember: bool = True) -> Reply:
    seat.require_gm()
    id = custom_id("paste", seat.record.id, int(hidden), int(remember))
    modal = discord.ui.Modal(title="Add monsters", custom_id=id, timeout=None)
    blocks: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="monsters",
        style=discord.TextStyle.paragraph,
        placeholder="6 goblins, ogre\nor: 3 Wolves: HD 2+2; AC 7; Atk bite (1d6); Move 18",
    )
    sides: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="side", default=tidy(side or MONSTERS, "side"), required=False
    )
    modal.add_item(discord.ui.Label(text="Names, or stat blocks", component=blocks))
    modal.add_item(discord.ui.Label(text="Side", component=sides))
    modal.stop()
    return Reply("I was too slow to open the form. Please try again.", private=True, form=modal)


async def add(
    interaction: Interaction,
    typed: str | None,
    file: discord.Attachment | None,
    side: str | None,
    hidden: bool,
    remember: bool,
    encounter_id: int | None = None,
) -> None:
    service, who = interaction.client.service, caller(interaction)

    def check(seat: Seat) -> None:
        if encounter_id:
            seat.require_open(encounter_id)
        seat.require_gm()

    def remembered(seat: Seat) -> dict[str, Monster]:
        check(seat)
        return seat.monsters

    def enter(seat: Seat, action: AddMonsters) -> Reply:
        check(seat)
        return _enter(seat, action)

    async def read() -> flow.Work:
        saved = await service.read(who, remembered)
        sources = [*filter(None, [typed]), *([await _download(file)] if file else [])]
        # A file of a megabyte takes long enough to read that other tables would notice.
        readings = [await workers.run(partial(monsters_in, source, saved)) for source in sources]
        bands = tuple(band for reading in readings for band in reading.whole())
        keep = remember and any(reading.pasted for reading in readings)
        action = AddMonsters(bands, side or MONSTERS, hidden, keep)
        return lambda seat: enter(seat, action)

    await flow.change_after(interaction, read)


async def _download(file: discord.Attachment) -> str:
    if file.size > limits.FILE_BYTES:
        raise RuleError("That file is over the limit of 1 MB. Attach only the monsters you need.")
    try:
        return decode(await file.read())
    except SEND_FAILURES:
        raise RuleError("I could not download that file. Attach it again.") from None


def _enter(seat: Seat, action: AddMonsters) -> Reply:
    played = playing.play(seat, action)
    told = played.private if action.hidden and played.private else played.public
    ids = (event.who.id for event in told.events if isinstance(event, Entered))
    everyone = seat.record.encounter.combatants
    lines = []
    for band in action.bands:
        members = [everyone[id] for id in islice(ids, band.count)]
        lines += _receipt(band, [who.hp for who in members], sheet(members[0], told.scene.rules))
    if action.remember:
        lines.append("-# This server remembers them: next time the name is enough.")
    lines.append("-# If anything is misread, /undo takes it all back.")
    receipt = private("\n".join(lines))
    if action.hidden:
        receipt.text = f"{announce(played).text}\n{receipt.text}"
        id = custom_id("unhide", played.encounter_id, played.revision)
        receipt.rows = [[Button("Reveal them", id)]]
        return receipt
    reply = announce(played)
    return replace(reply, then=replace(receipt, then=reply.then))


def _receipt(band: Band, hit_points: list[int], play: Sheet) -> list[str]:
    count = f"{band.count} × " if band.count > 1 else ""
    hp = ", ".join(map(str, hit_points[:20])) + ("…" if len(hit_points) > 20 else "")
    rolled = f" (rolled, {band.monster.hp_dice})" if band.hp is None else ""
    attacks = f"{'up to ' if play.by_ratio else ''}{counted(play.attacks, 'attack')} a round"
    lines = [
        f"**{count}{text.escape(band.monster.name)}** {text.escape(describe(band.monster))}",
        f"hp {hp}{text.escape(rolled)} · {attacks}",
    ]
    if band.doubts:
        lines.insert(0, f"**Check:** {text.escape('; '.join(band.doubts))}")
    if band.monster.special:
        lines.append(f"Special: {text.escape(text.shorten(band.monster.special, 200))}")
    if band.assumed:
        lines.append(f"**Assumed:** {text.escape('; '.join(band.assumed))}")
    return lines
