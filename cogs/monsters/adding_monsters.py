"""Adding monsters: from typed names, a paste, a file or a form, with a receipt for the GM."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Self

import discord

from bot.service.campaigns import house_rules
from bot.service.encounters import playing, remembering, replace_monsters
from bot.service.viewer import Viewer
from cogs.delivery import background, flow
from cogs.delivery.answering import Interaction, caller
from cogs.delivery.pressing import answers, press, press_in_fight
from cogs.monsters import monster_forms, monster_receipt
from cogs.narration.announce import announce
from cogs.shared.reply import PRIMARY, RULE, Button, Card, File, Reply, custom_id, private
from cogs.shared.text import escape
from rules.book.monster import Monster
from rules.combatants.combatant import MONSTERS
from rules.play.actions import AddMonsters
from rules.reading.bestiary import monsters_in
from rules.reading.statblock import Reading
from rules.text.names import tidy
from rules.text.wording import listed

Reader = Callable[[str, Mapping[str, Monster], str | None], Reading]
Work = Callable[[Viewer], Reply]
MOST_APART = 6
"""So many kinds have a rule between them on a receipt."""
_FOR_SIDE = "Monsters for the side "
_REMEMBER = {None: "", False: "0", True: "1"}


@dataclass(frozen=True)
class AddOptions:
    """How the GM wants some monsters added."""

    side: str | None = None
    hidden: bool = False
    remember: bool | None = None
    """If not given, they are remembered unless they are hidden."""

    @classmethod
    def from_id(cls, hidden: str, remember: str, *side: str) -> Self:
        """A side may have colons, at which a button's id is split."""
        return cls(":".join(side), hidden == "1", remember == "1" if remember else None)

    @classmethod
    def from_message(cls, interaction: Interaction, *arguments: str) -> Self:
        """A side may be too long for a button's id, so the attached text's description has it."""
        options = cls.from_id(*arguments)
        file = next(iter(interaction.message.attachments if interaction.message else ()), None)
        side = ((file and file.description) or "").removeprefix(_FOR_SIDE)
        return replace(options, side=options.side or side)

    def as_filled(self, form: monster_forms.Filled) -> Self:
        hidden = self.hidden if form.hidden is None else form.hidden
        return replace(self, side=form.side, hidden=hidden)

    def action(self, reading: Reading) -> AddMonsters:
        remember = not self.hidden if self.remember is None else self.remember
        bands = tuple(reading.bands)
        return AddMonsters(bands, self.side or MONSTERS, self.hidden, remember and reading.pasted)


@press_in_fight("add", changes=False)
def form(
    viewer: Viewer, side: str | None = None, hidden: bool = False, remember: bool | None = None
) -> Reply:
    viewer.require_gm()
    id = custom_id("paste", viewer.encounter_id, int(hidden), _REMEMBER[remember])
    return monster_forms.for_pasting(id, side, hidden)


@answers("paste")
async def _pasted(interaction: Interaction, encounter_id: str, hidden: str, remember: str) -> None:
    sent = monster_forms.filled(interaction)
    add_options = AddOptions.from_id(hidden, remember).as_filled(sent)
    await _add(interaction, sent.text, sent.files, add_options, int(encounter_id))


async def add(
    interaction: Interaction,
    typed: str | None,
    file: discord.Attachment | None,
    side: str | None,
    hidden: bool,
    remember: bool | None,
) -> None:
    await _add(interaction, typed, [file] if file else [], AddOptions(side, hidden, remember))


async def _add(
    interaction: Interaction,
    typed: str | None,
    files: Sequence[discord.Attachment],
    add_options: AddOptions,
    encounter_id: int | None = None,
) -> None:
    async def prepare() -> flow.Work:
        saved = await saved_monsters(interaction, encounter_id)
        texts = [
            *filter(None, [typed and typed.strip()]),
            *await background.downloaded(interaction, files),
        ] or [""]
        reading = await read(interaction, texts, saved)
        return as_gm(encounter_id, lambda viewer: add_or_ask(viewer, texts, reading, add_options))

    await flow.change_after(interaction, prepare)


def as_gm(encounter_id: int | None, work: Work) -> Work:
    def checked(viewer: Viewer) -> Reply:
        _check(viewer, encounter_id)
        return work(viewer)

    return checked


def _check(viewer: Viewer, encounter_id: int | None) -> None:
    if encounter_id:
        viewer.require_open(encounter_id)
    viewer.require_gm()


def saved_monsters(
    interaction: Interaction, encounter_id: int | None
) -> Awaitable[Mapping[str, Monster]]:
    """Asked for first, so that nothing is downloaded or read for someone who is no GM."""

    def saved(viewer: Viewer) -> Mapping[str, Monster]:
        _check(viewer, encounter_id)
        return remembering.known(viewer)

    return interaction.client.service.read(caller(interaction), saved)


async def read(
    interaction: Interaction,
    texts: Sequence[str],
    saved: Mapping[str, Monster],
    reader: Reader = monsters_in,
) -> Reading:
    game = await interaction.client.service.read(caller(interaction), house_rules.chosen_game)
    return Reading.of(
        [await background.read(interaction, partial(reader, text, saved, game)) for text in texts]
    ).rolled()


def add_or_ask(
    viewer: Viewer, texts: Sequence[str], reading: Reading, add_options: AddOptions
) -> Reply:
    if reading.unread:
        files = {f"monsters-{n}.txt": text for n, text in enumerate(texts, 1)}
        return ask(viewer, files, reading, add_options)
    action = add_options.action(reading)
    return receipt(viewer, action, playing.play(viewer, action))


def ask(
    viewer: Viewer,
    files: Mapping[str, str],
    reading: Reading,
    add_options: AddOptions,
    replacing: int = 0,
) -> Reply:
    """Nothing is stored. The text goes with the message, where the buttons will find it again."""
    arguments = (
        viewer.encounter_id,
        replace_monsters.revision(viewer),
        replacing,
        int(add_options.hidden),
        _REMEMBER[add_options.remember],
    )
    side = tidy(add_options.side or MONSTERS, "side")
    buttons = [Button("Fix", custom_id("mend", *arguments), PRIMARY)]
    if reading.bands:
        buttons.append(Button("Add the rest", custom_id("partly", *arguments)))
    return Reply(
        "\n".join(monster_receipt.nothing_added(reading)),
        private=True,
        files=[File(name, text.encode(), _FOR_SIDE + side) for name, text in files.items()],
        rows=[buttons],
        replaces=True,
    )


def receipt(viewer: Viewer, action: AddMonsters, played: playing.Played) -> Reply:
    added, rules = iter(replace_monsters.as_added(viewer)), played.public.scene.rules
    reply = announce(played)
    opening = [*monster_receipt.doubts(action.bands), *[reply.text] * action.hidden]
    entries = []
    for band in action.bands:
        members = list(islice(added, band.count))
        hit_points, play = [hp for hp, _ in members], members[0][1]
        entries.append("\n".join(monster_receipt.as_read(band, hit_points, play, rules.game)))
    notes = monster_receipt.unused_damage(action.bands, rules)
    at, share = (played.encounter_id, played.revision), []
    if action.remember:
        notes.append("-# Remembered for you and your co-GMs: next time the name is enough.")
        share.append(Button("Share with the server", custom_id("share", *at)))
    entries = entries if len(entries) <= MOST_APART else ["\n\n".join(entries)]
    sections = filter(None, ["\n".join(opening), *entries, "\n".join(notes)])
    parts = [part for section in sections for part in (RULE, section)][1:]
    made = Reply(card=Card("", parts), private=True)
    fix = Button("Fix", custom_id("fix", *at))
    if action.hidden:
        reveal = Button("Reveal them", custom_id("unhide", *at))
        return replace(made, rows=[[reveal, fix, *share]], replaces=True)
    return replace(reply, then=replace(made, rows=[[fix, *share]], then=reply.then))


@press("share")
def _share(viewer: Viewer, encounter_id: str, revision: str) -> Reply:
    names = remembering.share(viewer, int(encounter_id), int(revision))
    return private(f"Any member here can now see and add {escape(listed(names, most=6))} by name.")
