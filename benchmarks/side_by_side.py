"""The processor time of the forecast and of `/attack`, against another checkout's, on Linux.

.venv/bin/python -m benchmarks.side_by_side OTHER [forecast] [attack] [attack-postgres]

OTHER needs a .venv of its own. The two take short turns, so a change in the machine's speed falls
on both. Each runs this file with its own code, so it imports only what both have.
"""

import asyncio
import itertools
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stock_fights import OGRES, encounter, fighter
from benchmarks.stock_tables import EndlessFight, serving, wait_for
from rules.analysis.forecast import forecasts
from rules.book.ruleset import NAMED
from rules.dice import RandomDice
from tests.postgres import fresh_database
from tests.wire.process import BotProcess
from tests.wire.server import Discord

FIGHTS_IN_A_TURN, TABLES = 10, 10


def main(other: str, *chosen: str) -> None:
    folders = (Path(other).absolute(), Path(__file__).parents[1])
    print("| work | the other | this | ratio |\n|---|--:|--:|--:|", flush=True)
    for work in chosen or ("forecast", "attack"):
        if work == "forecast":
            for rules in NAMED:
                old, new = (1 / each for each in _by_turns(folders, rules, turns=40))
                row = f"forecast, {rules}, fights a second | {old:.0f} | {new:.0f}"
                print(f"| {row} | {new / old:.2f} |", flush=True)
        else:
            old, new = (1000 * each for each in _by_turns(folders, work, turns=24))
            print(f"| {work}, ms | {old:.1f} | {new:.1f} | {new / old:.2f} |", flush=True)


def _by_turns(folders: tuple[Path, Path], work: str, turns: int) -> list[float]:
    """For each checkout, the seconds that one piece of the work takes."""
    totals = [[0.0, 0.0] for _ in folders]
    with ExitStack() as stack:
        children = [stack.enter_context(_child(folder, work)) for folder in folders]
        for child in children:
            assert child.stdout.readline() == "ready\n"
        for _, (child, total) in itertools.product(
            range(turns), zip(children, totals, strict=True)
        ):
            print(file=child.stdin, flush=True)
            seconds, count = map(float, child.stdout.readline().split())
            total[:] = total[0] + seconds, total[1] + count
    return [seconds / count for seconds, count in totals]


def _child(folder: Path, work: str) -> subprocess.Popen:
    return subprocess.Popen(
        [folder / ".venv/bin/python", "-BPu", Path(__file__).absolute(), "--child", work],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _forecast(rules: str) -> None:
    def endless() -> Iterator[object]:
        fight = encounter([fighter(4, 22)] * 4, OGRES, NAMED[rules])
        for seed in itertools.count():
            yield from forecasts(fight, [fight.rules], RandomDice(random.Random(seed)))

    fights = endless()
    next(fights)
    print("ready")
    for _ in sys.stdin:
        start = time.process_time()
        for _ in range(FIGHTS_IN_A_TURN):
            next(fights)
        print(time.process_time() - start, FIGHTS_IN_A_TURN)


async def _attacks(on_postgres: bool) -> None:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        url = f"sqlite:///{folder}/boxcars.db"
        if on_postgres:
            url = await stack.enter_async_context(fresh_database())
        async with serving(url) as service:
            fights = [await EndlessFight().begin(service) for _ in range(TABLES)]
        discord = await stack.enter_async_context(Discord())
        discord.channels.update({str(fight.channel.id): fight.channel for fight in fights})
        bot = await stack.enter_async_context(BotProcess(discord, folder, DATABASE_URL=url))
        await bot.ready()
        await asyncio.sleep(3)  # discord.py spends two seconds waiting for more servers.
        for _ in range(3):
            await _one_each(discord, bot.process.pid, fights)
        print("ready")
        while await asyncio.to_thread(sys.stdin.readline):
            print(*await _one_each(discord, bot.process.pid, fights))


async def _one_each(discord: Discord, pid: int, fights: list[EndlessFight]) -> tuple[float, int]:
    """The bot's seconds from an attack until its board is drawn and it is idle, and how many."""
    costs = []
    for fight in fights:
        before, sent = _processor_time(pid), await fight.send(discord)
        assert await wait_for(sent) < 30
        last, now = None, (len(discord.calls), _processor_time(pid))
        while now != last:
            await asyncio.sleep(0.03)
            last, now = now, (len(discord.calls), _processor_time(pid))
        if sent.payload["data"]["name"] == "attack":
            costs.append(now[1] - before)
    return sum(costs), len(costs)


def _processor_time(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--child", "attack" | "attack-postgres" as work]:
            asyncio.run(_attacks(on_postgres=work != "attack"))
        case ["--child", rules]:
            _forecast(rules)
        case [_, *chosen] if set(chosen) <= {"forecast", "attack", "attack-postgres"}:
            main(*sys.argv[1:])
        case _:
            sys.exit(__doc__)
