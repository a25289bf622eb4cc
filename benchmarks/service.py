"""What one command costs, on SQLite, and whether that grows with what is stored.

python3 dev.py bench service

Databases go in the temporary folder, so TMPDIR should name a real disk rather than memory.
"""

import asyncio
import itertools
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.stock_tables import GM, EndlessFight, running, serving, wait_for
from bot.service import Service


def main() -> None:
    print("| work | measured |\n|---|---|")
    for measure in (_latency, _long_fight, _many_encounters):
        with TemporaryDirectory() as folder:
            asyncio.run(measure(Path(folder)))


async def _latency(folder: Path) -> None:
    fights = [EndlessFight(10), EndlessFight(200)]
    async with running(folder, f"sqlite:///{folder}/boxcars.db", fights) as discord:
        for fight in fights:
            players, gms = [], []
            while len(gms) < 60:
                sent = await fight.send(discord)
                wait = await wait_for(sent) * 1000
                if sent.payload["data"]["name"] == "attack":
                    by_gm = sent.payload["member"]["user"]["id"] == str(GM.id)
                    (gms if by_gm else players).append(wait)
                await asyncio.sleep(0.1)  # For the board, which is edited after the reply.
            print(
                f"| `/attack`, from gateway event to result, {fight.size} combatants "
                f"| median {median(players):.1f} ms for a player, {median(gms):.1f} for the GM |",
                flush=True,
            )


async def _long_fight(folder: Path) -> None:
    async with serving(f"sqlite:///{folder}/boxcars.db") as service:
        old = [await EndlessFight().begin(service) for _ in range(4)]
        await asyncio.gather(*(fight.play(service, 1992) for fight in old))
        new = [await EndlessFight().begin(service) for _ in old]
        await _compare("the 2,000th action of a fight", (service, new), (service, old), rounds=4)


async def _many_encounters(folder: Path) -> None:
    async with (
        serving(f"sqlite:///{folder}/few.db") as few,
        serving(f"sqlite:///{folder}/many.db") as many,
    ):
        sides = []
        for service, count in ((few, 200), (many, 2000)):
            fights = []
            while len(fights) < count:
                fights += await asyncio.gather(*(EndlessFight().begin(service) for _ in range(50)))
            sides.append((service, fights[:: count // 25]))
        await _compare("an action among 2,000 stored encounters, against 200", *sides, rounds=1)


async def _compare(work: str, *sides: tuple[Service, list[EndlessFight]], rounds: int) -> None:
    """The median cost of one action on each side, taken by turns."""
    costs: tuple[list[float], list[float]] = ([], [])
    for _, number in itertools.product(range(rounds * 12), range(len(sides[0][1]))):
        for (service, fights), times in zip(sides, costs, strict=True):
            start = time.perf_counter()
            await fights[number].play(service)
            times.append((time.perf_counter() - start) * 1000)
    first, later = map(median, costs)
    measured = f"{later:.2f} ms, or {later / first:.2f} times {first:.2f} ms"
    print(f"| {work} | {measured} |", flush=True)


if __name__ == "__main__":
    main()
