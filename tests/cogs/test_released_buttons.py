"""What the last release left in a channel: its board was an embed, and its menus plain text."""

import discord

from cogs.delivery.pressing import PRESSES
from tests.screen import verbs
from tests.table import ALDA, BROM

VERBS = [
    "add",
    "aim",
    "ambush",
    "attack",
    "auto",
    "break",
    "cast",
    "chance",
    "character",
    "compare",
    "delete",
    "details",
    "discard",
    "done",
    "end",
    "enter",
    "finish",
    "first",
    "fix",
    "fixed",
    "flee",
    "forget",
    "form",
    "help",
    "history",
    "import",
    "initiative",
    "join",
    "keep",
    "mend",
    "mended",
    "mine",
    "monsters",
    "morale",
    "next",
    "onward",
    "order",
    "partly",
    "past",
    "paste",
    "power",
    "powers",
    "prepare",
    "rearm",
    "resheet",
    "reveal",
    "roll",
    "room",
    "rooms",
    "rules",
    "run",
    "size",
    "standing",
    "status",
    "strike",
    "undo",
    "unhide",
    "unorder",
    "unowned",
    "use",
    "vary",
    "who",
]


async def test_every_verb_is_still_answered(table):
    assert set(VERBS) <= set(PRESSES)


async def test_its_board_plays_a_round_and_gives_way_to_the_new_one(table):
    await table.set_up("Ogre: HD 4; hp 90; AC 5", party=[BROM, ALDA])
    await table.begin()
    id, backend = (await table.record()).id, table.env.backend
    old = table.posted[table.board_message.id]
    old.flags, old.components, old.embeds = 0, [], [{"title": "Bridge"}]

    menu = await table.one.replay(f"bx:attack:{id}:0.0")
    plain = table.posted[menu.message.id]
    plain.flags = discord.MessageFlags(ephemeral=True).value
    plain.content = "Who attacks?"
    aim = {"type": 2, "style": 2, "label": "Brom", "custom_id": f"bx:aim:{id}:c1:0:9"}
    plain.components = [{"type": 1, "components": [aim]}]
    menu = await table.one.click(table.one.seen[-1], aim["custom_id"])
    assert menu.message.id == plain.id and not menu.message.content
    await table.one.press("strike", "Ogre", on=menu)
    assert old.id not in backend.messages[table.channel.id] and "hit" in verbs(table.board_message)

    for member, pressed in (
        (table.two, f"status:{id}"),
        (table.two, f"cast:{id}"),
        (table.two, f"flee:{id}"),
        (table.two, f"done:{id}:1.0"),
        (table.gm, f"monsters:{id}:1.1:all"),
    ):
        answer = await member.replay(f"bx:{pressed}")
        assert not answer.refusal, answer.text
    assert (await table.turn())[0] == 2
    await table.refuses(table.gm.replay(f"bx:next:{id}:1.1"), "newest board")
