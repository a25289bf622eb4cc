"""An evening of typed commands and taps, against the real process and its real dice."""

import re

from tests.wire.fight import Fight, is_board, is_private, words
from tests.wire.payloads import Member, components

EVENING = """\
GM        /encounter prepare name:Ossuary monsters:2 ghouls
Player    /character import text:Ilse, elf 3, hp 14, chain mail, long sword, sleep x2
GM        /encounter start name:Goblin Bridge game:bx rules:boxcars
GM        /encounter add monsters:2 goblins
Player    [Join]
Newcomer  [Join] [Roll me one]
GM        [Roll initiative]
Player    [Cast] [Goblins]
Newcomer  [Attack]
GM        [Next fight] [Ossuary]
GM        /initiative surprised:party
GM        [Monsters attack]
GM        /encounter end
GM        /rest days:3""".splitlines()


def labels(message):
    return [part["label"] for part in components(message) if "label" in part]


async def test_it_is_played_to_its_end(discord, launch):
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
        if does == "[Roll initiative]" and "Your move" not in words(*await board()):
            await fight.ask("next")

    told = "\n".join(words(one) for one in fight.public if not is_board(one))
    for phrase in ("Goblin 1–2 are asleep", "The party won", "Ghoul 1", "for 3 days"):
        assert phrase in told
    assert re.search(r"Ilse and Newcomer walk in", told) and " ERROR " not in bot.log
