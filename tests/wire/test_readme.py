"""The README's evening, as it is printed, against the real process and its real dice."""

import re
from pathlib import Path

from tests.wire.fight import Fight, is_board, is_private, words
from tests.wire.payloads import Member

README = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
EVENING = README.split("## An evening")[1].split("```")[1].strip().splitlines()


def labels(message):
    return [button["label"] for row in message["components"] for button in row["components"]]


def awaited(board):
    return re.search("Yet to act: (.*)", words(board))[1]


async def test_the_evening_plays_as_printed(discord, launch):
    bot = await (await launch()).ready()
    fight = Fight(discord)
    members = {"GM": fight.gm, "Player": fight.player, "Newcomer": Member("Newcomer")}

    async def board():
        """A new one, since the last may still be waiting to be redrawn."""
        before = [one["id"] for one in fight.boards]
        await fight.ask("encounter board")
        return await discord.until(lambda: [b for b in fight.boards if b["id"] not in before][-1:])

    async def tap(member, path):
        (message,) = await board()
        for label in path:
            fitting = [one for one in labels(message) if one.startswith(label)]
            assert fitting, (path, words(message), labels(message))
            message = await (await discord.press(member, message, fitting[0])).reply()
        assert not is_private(message), words(message)

    for line in EVENING:
        who, does = re.split(r"\s{2,}", line)[:2]
        if does.startswith("["):
            await tap(members[who], re.findall(r"\[(.+?)]", does))
        else:
            command, *rest = re.split(r" (\w+):", does[1:])
            typed = zip(rest[::2], rest[1::2], strict=True)
            options = {name: int(value) if value.isdigit() else value for name, value in typed}
            await fight.ask(command, members[who], **options)
        # The goblins may win initiative, which the README leaves out.
        if does == "[Roll initiative]" and "Ilse" not in awaited(*await board()):
            await tap(fight.gm, ["Next"])

    told = "\n".join(words(one) for one in fight.public if not is_board(one))
    for phrase in ("Goblin 1–2: **asleep", "The party won", "Ghoul 1", "for 3 days"):
        assert phrase in told
    assert re.search(r"Ilse and Newcomer walk in", told) and " ERROR " not in bot.log
