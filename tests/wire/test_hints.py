"""A command that a message names can be tapped."""

import pytest

from cogs.delivery import payloads
from cogs.shared.reply import Reply
from tests.wire.fight import Fight

COMMANDS = {"/undo": "</undo:1>", "/gm set": "</gm set:2>", "/attack": "</attack:3>"}


@pytest.mark.asyncio(loop_scope="module")
async def test_hints_carry_the_ids_that_discord_gave_the_commands(bot):
    ids = {command["name"]: command["id"] for command in bot.discord.commands}
    fight = Fight(bot.discord)
    refusal = await fight.ask("initiative")
    assert f"</encounter start:{ids['encounter']}>." in refusal["content"]
    card = await fight.ask("help")
    assert f"</encounter start:{ids['encounter']}>" in str(card["components"])


@pytest.mark.parametrize(
    ("worded", "sent"),
    [
        ("/undo takes it back, or `/gm set`.", "</undo:1> takes it back, or </gm set:2>."),
        ("Ask (/gm set corrects it) or /undo.", "Ask (</gm set:2> corrects it) or </undo:1>."),
        ("`/attack target:Ogre` or /attack target:Ogre", None),
        ("/gm set who:Brom, or /undo steps:2", None),
        ("`then /undo`, 3/4 hp, and/undo, /undone, /gm, https://x.org/undo, </undo:1>", None),
        ("**/undo** joins", None),
        ("/undo " * 299 + "/undo", None),
    ],
    ids=range(7),
)
def test_only_a_bare_command_becomes_a_mention_and_only_where_it_fits(worded, sent):
    assert payloads.arguments(Reply(worded), commands=COMMANDS)["content"] == (sent or worded)
