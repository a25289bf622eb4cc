"""/character import: from a line, a form or a file, with a receipt for whoever sent it."""

from functools import partial
from typing import Any

import discord

from bot.service.characters import importing
from bot.service.characters.importing import Imported
from bot.service.viewer import Viewer
from cogs.delivery import background, flow, forms
from cogs.delivery.answering import Interaction
from cogs.delivery.pressing import answers, press
from cogs.narration import buttons, health, sentences
from cogs.narration.announce import announce
from cogs.shared import text
from cogs.shared.reply import DANGER, Button, Reply, custom_id, private, with_aside
from cogs.shared.text import escape
from rules.combatants.stats import USUAL_SCORE
from rules.errors import RuleError
from rules.reading.characters import EXAMPLE, Fault, Group, characters_in
from rules.text.wording import counted, listed

ROOM = 1800
MOST_MESSAGES = 4
TAKING = "Players take theirs with **Join** or `/join`."


def form(viewer: Viewer, player: int | None) -> Reply:
    viewer.rights.check_may_play()
    lines: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="characters", style=discord.TextStyle.paragraph, placeholder=EXAMPLE
    )
    id = custom_id("import", player or 0)
    part: discord.ui.Label[Any] = discord.ui.Label(
        text="A line for each character", component=lines
    )
    return forms.form("Import characters", id, [part])


@answers("import")
async def _submit(interaction: Interaction, player: str) -> None:
    typed = forms.answers(interaction).get("characters")
    await flow.change_after(
        interaction, lambda: read(interaction, typed, None, int(player) or None)
    )


@press("unowned")
def _leave_for_players(viewer: Viewer, command_id: str) -> Reply:
    names = importing.leave_for_players(viewer, int(command_id))
    return private(f"**Waiting for a player:** {escape(listed(names, most=8))}.\n{TAKING}")


@press("unimport")
def _undo(viewer: Viewer, command_id: str) -> Reply:
    names = escape(listed(importing.undo(viewer, int(command_id)), most=8))
    return Reply(f"The import of {names} is undone.", private=True, replaces=True)


@press("reimport")
def _confirm(viewer: Viewer, command_id: str, saved: str = "0") -> Reply:
    """The receipt goes when this is pressed, so its other button is offered again."""
    undo = Button("Undo import", custom_id("unimport", command_id))
    rest = Reply("The rest of that import was saved before.", private=True, rows=[[undo]])
    told = announce(importing.confirm(viewer, int(command_id)))
    return with_aside(told, rest if int(saved) else None)


async def read(
    interaction: Interaction, typed: str | None, file: discord.Attachment | None, player: int | None
) -> flow.Work:
    if typed and file:
        raise RuleError("Give the characters as text or as a file, not both.")
    (source,) = await background.downloaded(interaction, [file]) if file else [typed or ""]
    group = await background.read(interaction, partial(characters_in, source))
    return lambda viewer: _receipt(viewer, group, player)


def _receipt(viewer: Viewer, group: Group, player: int | None) -> Reply:
    imported, refused = importing.save_all(viewer, group.characters, player)
    user, owners = viewer.caller.user_id, {one.owner for one in imported}
    ending = []
    if group.skipped:
        ending.append(f"**Not read as a character:** line {listed(map(str, group.skipped))}.")
    if None in owners:
        ending.append(TAKING)
    command, saved = viewer.caller.interaction_id, sum(not one.to_confirm for one in imported)
    row = [buttons.join(viewer.encounter_id)] if viewer.in_encounter and user in owners else []
    if importing.may_be_for_others(viewer, imported):
        ending.append("These are saved as yours. If you are to be the GM, press the button.")
        row.append(Button("They are for my players", custom_id("unowned", command)))
    if asked := [one.written.name for one in imported if one.to_confirm]:
        ending.append(f"**{escape(listed(asked, most=4))}: not changed until you confirm.**")
        row.append(Button("Make those changes", custom_id("reimport", command, saved), DANGER))
    rows = [[*row, *[Button("Undo import", custom_id("unimport", command))] * bool(saved)]]
    ending.append("-# If anything is misread, `/character edit` mends it.")
    pages = [f"**{counted(saved, 'character')} saved.**" if saved else "**Nothing is saved yet.**"]
    if faults := [_fault(fault) for fault in (*group.faults, *refused)]:
        pages[0] += f"\n{text.clip(faults, ROOM // 2)}"
    for number, one in enumerate(imported):
        entry = text.clip(_entry(one, user), ROOM // 2)
        if text.length(pages[-1] + entry) < ROOM:
            pages[-1] += f"\n\n{entry}"
        elif len(pages) < MOST_MESSAGES:
            pages.append(entry)
        else:
            ending.insert(0, f"…and {len(imported) - number} more. See `/character list`.")
            break
    last = "\n".join(ending)
    if text.length(pages[-1] + last) < ROOM:
        last = f"{pages.pop()}\n\n{last}"
    reply = Reply(last, private=True, rows=rows)
    for page in reversed(pages):
        reply = Reply(page, private=True, then=reply)
    return reply


def _fault(fault: Fault) -> str:
    typed = f"\n> {escape(text.shorten(fault.text, 200))}" if fault.text else ""
    return f"⛔ **Not saved.** {escape(text.shorten(fault.cause, 250))}{typed}"


def _entry(one: Imported, user: int) -> list[str]:
    status = one.status()
    who, sheet, written = status.who, status.sheet, one.written
    if not (sheet and who.numbers):
        return []
    hp = " · ".join(health.notes(who))
    rolled = text.amount(one.joined.hit_dice) if one.joined.hit_dice else ""
    waits = "waits for a player" + (f" ({escape(written.player)})" if written.player else "")
    whose = "" if who.owner == user else f" · <@{who.owner}>" if who.owner else f" · {waits}"
    lines = [
        f"**{escape(who.name)}**{'' if one.joined.new else ', saved before'}{whose}",
        *(f"⚠️ {escape(doubt)}" for doubt in written.doubts[:3]),
        escape(sheet.description),
        f"{hp}{rolled} · AC {who.numbers.ac} · "
        + (f"morale {sheet.morale} · " if sheet.morale else "")
        + ", ".join(f"{name} {score}" for name, score in sheet.scores.items()),
        f"Powers: {escape(', '.join(sheet.powers))}" if sheet.powers else "",
        f"Prepared: {sheet.prepared}" if sheet.prepared else "",
        f"Spell book: {sheet.book}" if sheet.book else "",
        *sentences.sheet_notes(one.joined).split("\n"),
    ]
    if one.joined.new and (assumed := _assumed(one)):
        lines.append(f"**Assumed:** {'; '.join(assumed)}")
    if written.changes.notes:
        lines.append(f"**Kept as a note:** {escape(text.shorten(written.changes.notes, 200))}")
    if written.unused:
        lines.append(f"**Not used:** {escape(text.shorten(', '.join(written.unused), 200))}")
    return list(filter(None, lines))


def _assumed(one: Imported) -> list[str]:
    given = one.written.changes
    scores = {"Str": given.strength, "Dex": given.dexterity, "Con": given.constitution}
    missing = listed(name for name, score in scores.items() if not score)
    usual = {
        "a fighter": given.character_class,
        "level 1": given.level,
        "the class's armor": given.armor or given.ac is not None,
        "the class's weapon": given.weapon,
        f"{missing} {USUAL_SCORE}": not missing,
    }
    return [words for words, was_given in usual.items() if not was_given]
