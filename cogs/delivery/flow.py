"""What a command calls. Locking, rights, saving, errors and the board are all behind these."""

from collections.abc import Awaitable, Callable

from bot.service import playing
from bot.service.seat import NO_ENCOUNTER, Seat
from cogs.delivery import boards
from cogs.delivery.answering import Interaction, answer, caller
from cogs.messages.announce import announce
from cogs.messages.reply import Reply
from rules.errors import RuleError
from rules.play.actions import Action


async def show(interaction: Interaction, work: Callable[[Seat], Reply]) -> None:
    """Answer from what is stored, and change nothing."""
    await answer(interaction, lambda: interaction.client.service.read(caller(interaction), work))


async def change(interaction: Interaction, work: Callable[[Seat], Reply]) -> None:
    """The reply is made inside the transaction, and sent after the commit."""
    await change_after(
        interaction, lambda: interaction.client.service.write(caller(interaction), work)
    )


async def change_after(interaction: Interaction, work: Callable[[], Awaitable[Reply]]) -> None:
    """For a change that has slow work to do before its transaction."""
    reply = await answer(interaction, work)
    # A private menu leaves the board as it was.
    if reply and not reply.replaces:
        await boards.refresh(interaction, reply.moves_board)


async def play(
    interaction: Interaction, build: Callable[[Seat], Action], *, at_rest: bool = False
) -> None:
    """Carry out a game action. With `at_rest`, it also works between encounters."""

    def work(seat: Seat) -> Reply:
        if not (seat.in_encounter or at_rest):
            raise RuleError(NO_ENCOUNTER)
        return played(seat, build(seat))

    await change(interaction, work)


async def play_as_gm(interaction: Interaction, build: Callable[[Seat], Action]) -> None:
    """A player is refused before anything that they typed is looked at."""

    def checked(seat: Seat) -> Action:
        seat.require_gm()
        return build(seat)

    await play(interaction, checked)


def played(seat: Seat, action: Action) -> Reply:
    return announce(playing.play(seat, action))
