"""What a command calls. Locking, rights, storing, errors and the board are all behind these."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.service.encounters import default_actors, playing, reminding
from bot.service.unattended import after_command
from bot.service.viewer import Viewer
from bot.storage.records import Message
from cogs.delivery import background, boards, outbox
from cogs.delivery.answering import Interaction, answer, caller, remind
from cogs.delivery.channel import Channel
from cogs.narration import unattended
from cogs.narration.announce import announce
from cogs.shared import text
from cogs.shared.reply import Later, Reply, unprompted
from rules.errors import RuleError
from rules.play.actions import Action, Ids

log = logging.getLogger(__name__)

Work = Callable[[Viewer], Reply | Later]
NO_REPORT = "That counted, but I could not make its report. `/encounter summary` tries again."


async def show(interaction: Interaction, work: Work) -> None:
    """Answer from what is stored, and change nothing."""
    reminds = False

    def transaction(viewer: Viewer) -> Reply | Later:
        nonlocal reminds
        reminds = bool(reminding.waiting(viewer))
        return _hide_gm_options(interaction, viewer, work(viewer))

    async def read() -> Reply:
        made = await interaction.client.service.read(caller(interaction), transaction)
        return made if isinstance(made, Reply) else await background.compute(interaction, made)

    if (reply := await answer(interaction, read, reminds=False)) and reminds:
        await remind(interaction, reply)


async def change(interaction: Interaction, work: Work) -> None:
    """Answer once `work` is committed, and redraw the boards that it has outdated."""

    async def at_once() -> Work:
        return work

    await change_after(interaction, at_once)


async def change_after(interaction: Interaction, prepare: Callable[[], Awaitable[Work]]) -> None:
    """For a change that has something slow to do before its transaction, such as reading a file."""
    outdated: set[int] = set()
    owed: dict[int, Message] = {}
    reminds, here, noted = False, Channel.of(interaction), None

    def transaction(viewer: Viewer, work: Work) -> Reply | Later:
        nonlocal reminds, noted
        made = _hide_gm_options(interaction, viewer, work(viewer))
        sequels, channels = after_command.follow(viewer)
        for done in sequels:
            told = unattended.sequel(done, not Channel.of(interaction, done.channel_id).barrier)
            owed[done.channel_id] = outbox.owe(viewer, done.campaign_id, told)
        outdated.update(channels)
        # Sending what is owed starts the clock, which the board shows.
        if here.id in outdated and not owed:
            noted = boards.note(here, viewer)
        reminds = bool(reminding.waiting(viewer))
        return made

    async def commit() -> Reply:
        whole = partial(transaction, work=await prepare())
        made = await interaction.client.service.write(caller(interaction), whole)
        reply = await _after_commit(interaction, made)
        if interaction.channel_id not in owed:
            return reply
        return unattended.GOING_ON if reply is unattended.NOTHING_TO_PLAY else unprompted(reply)

    if not (reply := await answer(interaction, commit, reminds=False)):
        return
    for id, message in owed.items():
        if await outbox.send(Channel.of(interaction, id), [message]):
            outdated.add(id)
    if reminds:
        await remind(interaction, reply)
    if reply.moves_board:
        await boards.refresh(here, move=True, noted=noted)
    else:
        for id in outdated:
            await boards.refresh(Channel.of(interaction, id), noted=noted)


def _hide_gm_options(
    interaction: Interaction, viewer: Viewer, made: Reply | Later
) -> Reply | Later:
    """Any option that a GM types may hold a secret.

    Whether it does is never looked at, or the form of the answer would itself give that away.
    """
    if (isinstance(made, Reply) and made.private) or not (
        any(interaction.namespace) and viewer.rights.is_gm
    ):
        return made
    return replace(made, apart=True) if isinstance(made, Reply) else partial(_apart, made)


def _apart(later: Later) -> Reply:
    return replace(later(), apart=True)


async def _after_commit(interaction: Interaction, made: Reply | Later) -> Reply:
    try:
        return made if isinstance(made, Reply) else await background.compute(interaction, made)
    except RuleError as error:
        return Reply(f"{NO_REPORT}\n{text.escape(str(error))}")
    except Exception:
        # Raised any further, it would be answered with "nothing was changed".
        log.exception("Could not make a report")
        return Reply(NO_REPORT)


async def play(
    interaction: Interaction, build: Callable[[Viewer], Action], *, at_rest: bool = False
) -> None:
    """Carry out a game action. With `at_rest`, it also works between encounters."""

    def work(viewer: Viewer) -> Reply:
        if not at_rest:
            viewer.require_encounter()
        return played(viewer, build(viewer))

    await change(interaction, work)


async def play_as_gm(
    interaction: Interaction, build: Callable[[Viewer], Action], *, at_rest: bool = False
) -> None:
    """A player is refused before anything that they typed is looked at."""

    def checked(viewer: Viewer) -> Action:
        viewer.require_party_gm()
        return build(viewer)

    await play(interaction, checked, at_rest=at_rest)


def played(viewer: Viewer, action: Action) -> Reply:
    return announce(playing.play(viewer, action))


def played_on_party(
    viewer: Viewer, who: str | None, build: Callable[[Ids], Action], with_away: bool = False
) -> Reply:
    """Act on those who are named, or else on the party or the player's own characters."""
    return played(
        viewer, build(viewer.find(who) if who else default_actors.party_or_own(viewer, with_away))
    )
