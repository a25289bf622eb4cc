"""Generated play, on a fixed seed. `--plays N` takes N fresh ones, and `--seed` repeats one."""

import pytest
from discord import app_commands

from tests.cogs.generated.moves import MOVES
from tests.cogs.generated.play import Play
from tests.cogs.generated.states import CROSSINGS, STATES

FEWEST_MOVES, MOST_MOVES = 600, 3000
COMMANDS = {move.command for move in MOVES}


async def test_every_command_has_a_move(table):
    tree = table.env.bot.tree.walk_commands()
    commands = {one.qualified_name for one in tree if isinstance(one, app_commands.Command)}
    assert commands == COMMANDS, "Give each command a line in tests/cogs/generated/moves.py"
    assert {move.toward for move in MOVES} <= {None, *STATES}


@pytest.mark.seeded
async def test_no_move_goes_wrong(table, seed, logged_errors):
    """Play goes on until every rare state and crossing has been reached, and every command used."""
    play = Play(table, seed, logged_errors)

    def missing():
        untried = {one for one in CROSSINGS if not any(one <= met for met in play.explored)}
        return ({*STATES, "undo", "restart"} - play.reached) | (COMMANDS - play.used) | untried

    try:
        while len(play.story) < (MOST_MOVES if missing() else FEWEST_MOVES):
            await play.step()
            if play.rng.random() < 0.01:
                await play.check_saved_characters()
        await play.check_saved_characters()
    finally:
        print(*play.story[-40:], f"That was move {len(play.story)} of --seed {seed}", sep="\n")
    assert not missing()
