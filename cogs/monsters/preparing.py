"""/encounter prepare: keeping fights for later, listing them and removing them."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import Any

import discord

from bot.service.campaigns import house_rules, preparing
from bot.service.encounters import remembering
from bot.service.viewer import Viewer
from cogs.delivery import background, flow, forms
from cogs.delivery.answering import Interaction, caller
from cogs.delivery.pressing import answers, press
from cogs.monsters import monster_forms, room_messages
from cogs.shared.reply import Reply, custom_id
from cogs.shared.text import escape
from rules import limits
from rules.book.monster import Monster
from rules.book.room import Room
from rules.errors import RuleError
from rules.reading.bestiary import monsters_by_line
from rules.reading.rooms import Module, fights_in, with_monsters
from rules.reading.statblock import Reading, stat_line
from rules.text.wording import counted


async def prepare(
    interaction: Interaction,
    name: str | None,
    typed: str | None,
    files: Sequence[discord.Attachment],
    game: str | None = None,
) -> None:
    async def read() -> flow.Work:
        saved, usual = await interaction.client.service.read(caller(interaction), _may_prepare)
        if typed and files:
            raise RuleError("Give the monsters as text or as a file, not both. Nothing was saved.")
        (text,) = await background.downloaded(interaction, files) or [typed or ""]
        stem = PurePosixPath(files[0].filename).stem.replace("_", " ") if files else ""
        job = partial(fights_in, text, saved, name, stem, game or usual)
        module = await background.read(interaction, job)
        return lambda viewer: _keep(viewer, module)

    await flow.change_after(interaction, read)


def _may_prepare(viewer: Viewer) -> tuple[Mapping[str, Monster], str | None]:
    """Asked first, so that nothing is read for a member who could not keep it."""
    preparing.check_may_keep(viewer)
    return remembering.known(viewer), house_rules.chosen_game(viewer)


def _keep(viewer: Viewer, module: Module) -> Reply:
    module.rooms, left_out = module.rooms[: limits.PREPARED], module.rooms[limits.PREPARED :]
    replaced = preparing.keep(viewer, module.rooms)
    kept = preparing.keep_while_there_is_space(viewer, module.doubted)
    room, *others = module.rooms + module.doubted
    if room.number or others or not room.is_a_fight:
        return room_messages.receipt(module, replaced, left_out, kept)
    instead = ", in place of the old one" if replaced else ""
    return _sheet(viewer, room, f"**{escape(room.name)}** is prepared{instead}. Only you see it.")


def _sheet(viewer: Viewer, room: Room, lead: str = "") -> Reply:
    return room_messages.sheet(room, house_rules.here(viewer).game, lead)


def show(viewer: Viewer, name: str | None) -> Reply:
    if name and not preparing.of_module(viewer, name):
        return _sheet(viewer, preparing.find(viewer, name))
    rooms = preparing.rooms(viewer)
    first = rooms.index(preparing.of_module(viewer, name)[0]) if name else 0
    return room_messages.listing(rooms, first // room_messages.PAGE)


def remove(viewer: Viewer, name: str | None, has_monsters: bool) -> Reply:
    if has_monsters or not name:
        raise RuleError("To remove a fight or a whole module, give only its name and remove.")
    if preparing.drop_if_damaged(viewer, name):
        return Reply("The damaged fight is removed.", private=True)
    if rooms := preparing.of_module(viewer, name):
        return room_messages.confirm_removal(rooms[0].module, len(rooms))
    return room_messages.confirm_removal(preparing.find(viewer, name).full_name)


@press("discard")
def _discard(viewer: Viewer, tag: str, count: str | None = None) -> Reply:
    """Asks first. The answer has a count: of a module's fights, or 0 for a single fight."""
    if count is None:
        return room_messages.confirm_removal(preparing.tagged(viewer, tag).full_name)
    rooms = [room for room in preparing.rooms(viewer) if preparing.tag(room.module) == tag]
    if count == "0":
        rooms = [preparing.tagged(viewer, tag)]
    elif len(rooms) != int(count):
        raise RuleError("That module has changed. /encounter prepare lists what you have now.")
    preparing.drop(viewer, rooms)
    return Reply(f"Removed {counted(len(rooms), 'fight')}.", private=True, replaces=True)


@press("rooms", changes=False)
def _page(viewer: Viewer, page: str) -> Reply:
    return room_messages.listing(preparing.rooms(viewer), int(page))


@press("room", changes=False)
def _room(viewer: Viewer, tag: str) -> Reply:
    return _sheet(viewer, preparing.tagged(viewer, tag))


@press("prepare", changes=False)
def _form(_: Viewer) -> Reply:
    """A command's option would fold a paste's lines into one."""
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=monster_forms.BOXES[0],
        style=discord.TextStyle.paragraph,
        placeholder="1. Guard room\nFour goblins play dice.\n2. Ossuary\n3 ghouls",
        required=False,
    )
    file: discord.ui.FileUpload[Any] = discord.ui.FileUpload(custom_id="file", required=False)
    parts: list[discord.ui.Label[Any]] = [
        discord.ui.Label(text="Numbered rooms, or one fight", component=box),
        discord.ui.Label(text="Or a file", component=file),
    ]
    return forms.form("Prepare fights", custom_id("keep"), parts)


@press("module", changes=False)
def _module(viewer: Viewer, _encounter_id: str) -> Reply:
    """The GM's prepared fights or, if there are none, the form that takes a module."""
    viewer.require_party_gm()
    rooms = preparing.likeliest(viewer)
    return room_messages.next_rooms(rooms, viewer.latest_id) if rooms else _form(viewer)


@answers("keep")
async def _filled(interaction: Interaction) -> None:
    sent = monster_forms.filled(interaction)
    await prepare(interaction, None, sent.text.strip(), sent.files)


@press("restock", changes=False)
def _fix(viewer: Viewer, tag: str) -> Reply:
    lines = _lines(preparing.tagged(viewer, tag), house_rules.here(viewer).game)
    return monster_forms.for_a_room(custom_id("restocked", tag), lines)


@answers("restocked")
async def _fixed(interaction: Interaction, tag: str) -> None:
    """What still cannot be read stays in the room, so nothing that was typed is lost."""

    def find(viewer: Viewer) -> tuple[Room, Mapping[str, Monster], str]:
        game = house_rules.here(viewer).game
        return preparing.tagged(viewer, tag), remembering.known(viewer), game

    async def read() -> flow.Work:
        room, saved, game = await interaction.client.service.read(caller(interaction), find)
        _, unseen = monster_forms.in_boxes(_lines(room, game))
        text = "\n".join([monster_forms.filled(interaction).text, *unseen])
        reading = await background.read(interaction, partial(monsters_by_line, text, saved, game))
        return lambda viewer: _restock(viewer, tag, reading)

    await flow.change_after(interaction, read)


def _lines(room: Room, game: str) -> list[monster_forms.Line]:
    """What could not be read comes first."""
    return [
        *(monster_forms.Line(each.text, needs_checking=True) for each in room.unread),
        *(monster_forms.Line(stat_line(band, game), bool(band.doubts)) for band in room.bands),
    ]


def _restock(viewer: Viewer, tag: str, reading: Reading) -> Reply:
    room = with_monsters(preparing.tagged(viewer, tag), reading)
    preparing.keep(viewer, [room])
    return _sheet(viewer, room, f"**{escape(room.name)}** is changed.")
