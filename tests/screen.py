"""Reading a message: its words and its buttons, however they are laid out."""

import re
from typing import NamedTuple

import discord


class Pick(NamedTuple):
    label: str
    custom_id: str
    menu_id: str
    style = discord.ButtonStyle.secondary


def _walk(components):
    for component in components:
        yield component
        yield from _walk(getattr(component, "children", ()))
        if accessory := getattr(component, "accessory", None):
            yield accessory


def words(message):
    """All that a message shows, apart from its buttons and its files."""
    shown = [c.content for c in _walk(message.components) if isinstance(c, discord.TextDisplay)]
    return "\n".join(filter(None, [message.content, *shown])).replace("\N{NO-BREAK SPACE}", " ")


def selects(message):
    return [c for c in _walk(message.components) if isinstance(c, discord.SelectMenu)]


def buttons(message):
    """Its buttons, and those that it offers as the options of a menu."""
    found = []
    for part in _walk(message.components):
        if isinstance(part, discord.Button):
            found.append(part)
        elif isinstance(part, discord.SelectMenu) and verb_of(part) == "pick":
            found += [Pick(one.label, one.value, part.custom_id) for one in part.options]
    return found


def beside(message):
    """The text next to each button that stands beside a line, by its id."""
    sections = (c for c in _walk(message.components) if isinstance(c, discord.SectionComponent))
    return {one.accessory.custom_id: one.children[0].content for one in sections}


def labels(message):
    return [button.label for button in buttons(message)]


def verb_of(button):
    """What a button does: `undo`, for the id `bx:undo:123:4`."""
    return button.custom_id.split(":")[1]


def verbs(message):
    return [verb_of(button) for button in buttons(message)]


def lit(message):
    """The buttons that stand out as the ones to press next."""
    return [button for button in buttons(message) if button.style.name == "primary"]


def button_id(message, verb, which=0):
    """Of the buttons with this verb, the one at a position, or the first that has a name on it."""
    offered = [button for button in buttons(message) if verb_of(button) == verb]
    if isinstance(which, str):
        name, lines = re.compile(rf"(?<!\w){re.escape(which)}(?!\w)"), beside(message)
        named = [b for b in offered if name.search(f"{b.label} {lines.get(b.custom_id, '')}")]
        offered, which = [b for b in named if b.label == which] or named, 0
    assert offered, f"No such {verb} among {[(verb_of(b), b.label) for b in buttons(message)]}"
    return offered[which].custom_id


def is_board(message):
    """No other public message has both of these buttons."""
    return not message.flags.ephemeral and {"more", "gm"} <= set(verbs(message))


def check_limits(message):
    """Discord's limits on one message, in UTF-16 units."""
    parts = list(_walk(message.components))
    ids = [part.custom_id for part in parts if getattr(part, "custom_id", None)]
    assert len(ids) == len(set(ids)) and all(len(id) <= 100 for id in ids)
    assert words(message) or message.attachments
    room, most = (4000, 40) if message.flags.components_v2 else (2000, 30)
    assert len(words(message).encode("utf-16-le")) <= 2 * room
    assert len(parts) <= most
    assert all(0 < len(menu.options) <= 25 for menu in selects(message))
