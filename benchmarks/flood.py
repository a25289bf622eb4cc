"""How long a third server waits while two send the worst allowed files without pause.

python3 -m benchmarks.flood

This is the last part of `bench stalls`. The flood is still going when the bot is told to stop.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from rules.limits import TEXT
from tests.rules.reading.stretching import Shape
from tests.wire.fight import Fight, is_card, words
from tests.wire.process import BotProcess
from tests.wire.server import Discord

FIGHTS = 10
AT_ONCE = 4
"""The files that each of the two servers has on their way at any time."""
WORST = [
    (
        "encounter prepare",
        Shape("1. Hall\n3 orcs\n## Notes\n", "an orc or ").stretched(TEXT),
    ),
    ("encounter add", Shape("Ogre: HD 4; AC 5", "; Move 9 hp 3 D 1-6").stretched(TEXT)),
    ("encounter prepare", Shape("1. Hall\nMonsters: ", ", ").stretched(39_000)),
    ("encounter add", Shape("", "Thug, 1, ").stretched(TEXT)),
]


def main() -> None:
    with TemporaryDirectory() as folder:
        asyncio.run(_measure(Path(folder)))


async def _measure(folder: Path) -> None:
    async with Discord() as discord, BotProcess(discord, folder) as bot:
        await bot.ready()
        quiet = await _waits(discord)
        flooders, answered = [Fight(discord), Fight(discord)], []
        for fight in flooders:
            await fight.do("encounter start")
        floods = [
            asyncio.ensure_future(_flood(fight, first, answered))
            for fight in flooders
            for first in range(AT_ONCE)
        ]
        await asyncio.sleep(2)
        busy = await _waits(discord)
        assert not any(flood.done() for flood in floods)
        began = time.perf_counter()
        assert await bot.stop() == 0
        stopping = time.perf_counter() - began
        for flood in floods:
            flood.cancel()
        assert " ERROR " not in bot.log, bot.log
    print("| the third server | median when quiet | median in the flood | longest |")
    print("|---|--:|--:|--:|")
    for label, waits in busy.items():
        figures = (median(quiet[label]), median(waits), max(waits))
        print(f"| {label} | " + " | ".join(f"{s * 1000:,.0f} ms" for s in figures) + " |")
    print(f"\n{len(answered)} files were answered. SIGTERM stopped the bot in {stopping:.1f} s.")


async def _flood(fight: Fight, first: int, answered: list[str]) -> None:
    for command, text in cycle(WORST[first:] + WORST[:first]):
        file = fight.discord.upload("worst.txt", text.encode())
        answered.append(words(await fight.ask(command, file=file)))


async def _waits(discord: Discord) -> dict[str, list[float]]:
    """Seconds to each whole answer, over some fights."""
    waits: dict[str, list[float]] = defaultdict(list)

    async def timed(label: str, answer: Awaitable[object]) -> None:
        began = time.perf_counter()
        await answer
        waits[label].append(time.perf_counter() - began)

    for _ in range(FIGHTS):
        fight = Fight(discord)
        await fight.do("encounter start")
        await fight.do("join", name="Brom", level=9, hp=90)
        await timed("adding by name", fight.do("encounter add", monsters="kobold"))
        file = discord.upload("rat.txt", b"Rat: HD 1; hp 1; AC 9")
        await timed("adding from a file", fight.do("encounter add", file=file))
        await timed("`/odds dice`", fight.ask("odds dice", dice="4d6kh3"))
        await timed("`/odds fight`, a lopsided one", _forecast(fight))
        await timed("`/encounter end`", fight.do("encounter end"))
        await asyncio.sleep(1)
    return waits


async def _forecast(fight: Fight) -> None:
    sent = await fight.send("odds fight")
    await fight.discord.until(lambda: any(is_card(message) for message in sent.messages))


if __name__ == "__main__":
    main()
