"""The service on SQLite, and the real `boxcars run` against a Discord on loopback.

python3 dev.py bench service

Databases go in the temporary folder, so TMPDIR should name a real disk rather than memory.
"""

import asyncio
import itertools
import math
import sqlite3
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from bot.service import Service, moderation, playing
from bot.service.seat import Caller
from bot.storage.database import Database
from cogs.handlers.odds_fight import PLAYING
from rules.play.actions import AddMonsters, Attack, Initiative, Next
from rules.reading import bestiary
from tests.wire import payloads
from tests.wire.process import BotProcess
from tests.wire.server import Discord, Interaction

GM = payloads.Member("GM")
TURNS = 5
LOAD_CHANNELS, LOAD_RATE, LOAD_SECONDS = 500, 100, 60


def main() -> None:
    print("| work | measured | target | met |")
    print("|---|---|---|---|")
    for measure in (_throughput, _latency, _load, _long_fight, _many_encounters):
        with TemporaryDirectory() as folder:
            asyncio.run(measure(Path(folder)))


def _row(work: str, measured: str, target: str, met: bool) -> None:
    print(f"| {work} | {measured} | {target} | {'yes' if met else 'no'} |", flush=True)


class Fight:
    """Orcs against Gnolls in a server of their own. All attack in each round, and none falls."""

    def __init__(self, size: int = 10, hp: int = 99_999) -> None:
        self.channel = payloads.Channel(payloads.snowflake())
        self.size, self.hp = size, hp
        self.moves = self._moves()

    def _moves(self) -> Iterator[tuple[int, int] | None]:
        """An attacker and a target, or None to pass the phase."""
        ids = range(1, self.size + 1)
        return itertools.cycle([*zip(ids, reversed(ids), strict=True), None, None])

    def _caller(self) -> Caller:
        return Caller(payloads.snowflake(), self.channel.guild_id, self.channel.id, GM.id, GM.name)

    async def begin(self, service: Service) -> "Fight":
        # These rules have no criticals, whose wounds would end the fight.
        await service.write(self._caller(), lambda seat: moderation.start(seat, None, "man-to-man"))
        for side in ("Orcs", "Gnolls"):
            block = f"{self.size // 2} {side}: HD 4; hp {self.hp}; AC 5; Atk axe (1d8); Move 9"
            await self._act(service, AddMonsters(bestiary.monsters_in(block, {}).bands, side))
        await self._act(service, Initiative())
        return self

    async def play(self, service: Service, commands: int = 1) -> None:
        for move in itertools.islice(self.moves, commands):
            await self._act(service, Attack(move[:1], move[1:]) if move else Next())

    async def _act(
        self, service: Service, action: AddMonsters | Attack | Initiative | Next
    ) -> None:
        await service.write(self._caller(), lambda seat: playing.play(seat, action))

    async def send(self, discord: Discord) -> Interaction:
        if not (move := next(self.moves)):
            return await discord.slash(GM, self.channel, "next")
        half = self.size // 2
        who, foe = (f"Orc {id}" if id <= half else f"Gnoll {id - half}" for id in move)
        return await discord.slash(GM, self.channel, "attack", attacker=who, target=foe)


@asynccontextmanager
async def _service(folder: Path, name: str = "boxcars.db") -> AsyncIterator[Service]:
    database = Database(f"sqlite:///{folder / name}")
    await database.open()
    try:
        yield Service(database)
    finally:
        await database.close()


@asynccontextmanager
async def _running(folder: Path, fights: list[Fight]) -> AsyncIterator[Discord]:
    async with _service(folder) as service:
        await asyncio.gather(*(fight.begin(service) for fight in fights))
    async with Discord() as discord:
        discord.channels.update({str(fight.channel.id): fight.channel for fight in fights})
        async with BotProcess(discord, folder) as bot:
            await bot.ready()
            await asyncio.sleep(3)  # discord.py spends two seconds waiting for more servers.
            yield discord


def _stored(folder: Path, query: str) -> list[tuple]:
    with closing(sqlite3.connect(folder / "boxcars.db")) as connection:
        return connection.execute(query).fetchall()


async def _throughput(folder: Path) -> None:
    """The two take turns, so that a busy moment falls on both."""
    channels, each = 50, 24
    ours, bare = [], []
    async with _service(folder) as service:
        fights = [await Fight().begin(service) for _ in range(channels)]
        for turn in range(TURNS):
            start = time.perf_counter()
            await asyncio.gather(*(fight.play(service, each) for fight in fights))
            ours.append(channels * each / (time.perf_counter() - start))
            bare.append(_bare_loop(folder, f"bare{turn}.db", channels, each))
    ratio = median(ours) / median(bare)
    _row(
        f"durable commands a second through the service, {channels} channels",
        f"{median(ours):,.0f}, or {ratio:.2f} of bare sqlite3's {median(bare):,.0f}",
        "a third",
        ratio >= 1 / 3,
    )


def _bare_loop(folder: Path, name: str, channels: int, each: int) -> float:
    """Commands a second that read a real state, write it, log a real entry and commit. No rules."""
    newest = f"SELECT state FROM steps ORDER BY step DESC LIMIT {2 * channels}"
    states = [state for (state,) in _stored(folder, newest)]
    [(entry,)] = _stored(folder, "SELECT entry FROM journal WHERE revision = 4 LIMIT 1")
    with closing(sqlite3.connect(folder / name, isolation_level=None)) as db:
        db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "CREATE TABLE states (channel INTEGER PRIMARY KEY, state TEXT);"
            "CREATE TABLE journal (channel INTEGER, entry TEXT);"
        )
        db.executemany("INSERT INTO states VALUES (?, ?)", enumerate(states[:channels]))
        start = time.perf_counter()
        for turn, channel in itertools.product(range(1, each + 1), range(channels)):
            db.execute("BEGIN IMMEDIATE")
            db.execute("SELECT state FROM states WHERE channel = ?", (channel,)).fetchall()
            state = states[(channel + turn) % len(states)]
            db.execute("UPDATE states SET state = ? WHERE channel = ?", (state, channel))
            db.execute("INSERT INTO journal VALUES (?, ?)", (channel, entry))
            db.execute("COMMIT")
        return channels * each / (time.perf_counter() - start)


async def _wait(interaction: Interaction) -> float:
    """Seconds to a public reply. A refusal or silence never counts as one."""
    with suppress(TimeoutError):
        async with asyncio.timeout(10):
            await interaction.told.wait()
        return interaction.told_at - interaction.sent_at
    return math.inf


async def _latency(folder: Path) -> None:
    targets = {Fight(10): 15, Fight(200): 50}
    async with _running(folder, list(targets)) as discord:
        for fight, target in targets.items():
            waits = []
            while len(waits) < 100:
                interaction = await fight.send(discord)
                wait = await _wait(interaction)
                if interaction.payload["data"]["name"] == "attack":
                    waits.append(wait * 1000)
                await asyncio.sleep(0.1)  # For the board, which is edited after the reply.
            _row(
                f"`/attack`, from gateway event to reply, {fight.size} combatants",
                f"median {median(waits):.1f} ms",
                f"{target} ms",
                median(waits) <= target and max(waits) < math.inf,
            )


async def _load(folder: Path) -> None:
    fights = [Fight() for _ in range(LOAD_CHANNELS)]
    forecast = Fight(20, hp=18)
    sent, forecasts = [], []
    async with _running(folder, [*fights, forecast]) as discord:
        # So that phases pass, and boards move, all through the minute rather than at its end.
        for number, fight in enumerate(fights):
            for _ in range(number % 12):
                next(fight.moves)
        forecasting = asyncio.create_task(_keep_forecasting(discord, forecast, forecasts))
        start = time.perf_counter()
        for number in range(LOAD_RATE * LOAD_SECONDS):
            due = start + number / LOAD_RATE
            await asyncio.sleep(due - time.perf_counter())
            sent.append(await fights[number % len(fights)].send(discord))
            sent[-1].sent_at = due  # Falling behind in sending must not flatter the result.
        if forecasting.done():
            forecasting.result()
        forecasting.cancel()
        waits = sorted(await asyncio.gather(*map(_wait, sent)))
        await asyncio.gather(*(one.reply() for one in sent), return_exceptions=True)
        await asyncio.sleep(5)  # For the last boards.
        lags = sorted(_board_lags(discord, sent))
    saved = {id for (id,) in _stored(folder, "SELECT interaction_id FROM journal")}
    lost = sum(int(one.payload["id"]) not in saved or not one.response for one in sent)
    share = mean(wait <= 0.25 for wait in waits)
    _row(
        f"{LOAD_RATE} commands a second over {LOAD_CHANNELS} channels for {LOAD_SECONDS} s, "
        f"during {len(forecasts)} forecasts end to end",
        f"{share:.2%} within 250 ms (median {median(waits) * 1000:.1f} ms, 99th percentile "
        f"{_p99(waits) * 1000:.0f} ms), {lost} lost",
        "99%, none lost",
        share >= 0.99 and not lost and bool(forecasts),
    )
    lag = f"median {median(lags) * 1000:.0f} ms, 99th percentile {_p99(lags) * 1000:.0f} ms"
    print(f"| in that minute, from a command to its board | {lag} | none | |", flush=True)


def _p99(ordered: list[float]) -> float:
    return ordered[len(ordered) * 99 // 100]


def _board_lags(discord: Discord, sent: list[Interaction]) -> Iterator[float]:
    """Seconds from each command to the next board that was posted or edited in its channel."""
    drawn = defaultdict(list)
    for call in discord.calls:
        if call.path.startswith("/channels/") and (call.body or {}).get("embeds"):
            drawn[call.path.split("/")[2]].append(call.at)
    for one in sent:
        later = (at for at in drawn[one.payload["channel_id"]] if at > one.sent_at)
        yield next(later, math.inf) - one.sent_at


async def _keep_forecasting(discord: Discord, fight: Fight, finished: list[dict]) -> None:
    while True:
        reply = await (await discord.slash(GM, fight.channel, "odds fight")).reply()
        await discord.until(lambda shown=reply: not shown["content"].startswith(PLAYING))
        if not reply["embeds"]:
            raise RuntimeError(f"The forecast was refused: {reply['content']}")
        finished.append(reply)


async def _long_fight(folder: Path) -> None:
    async with _service(folder) as service:
        old = [await Fight().begin(service) for _ in range(4)]
        await asyncio.gather(*(fight.play(service, 1992) for fight in old))
        new = [await Fight().begin(service) for _ in old]
        await _compare("the 2,000th action of a fight", (service, new), (service, old), rounds=4)


async def _many_encounters(folder: Path) -> None:
    async with _service(folder, "few.db") as few, _service(folder, "many.db") as many:
        sides = []
        for service, count in ((few, 200), (many, 2000)):
            fights = []
            while len(fights) < count:
                fights += await asyncio.gather(*(Fight().begin(service) for _ in range(50)))
            sides.append((service, fights[:: count // 25]))
        await _compare("an action among 2,000 stored encounters, against 200", *sides, rounds=1)


async def _compare(work: str, *sides: tuple[Service, list[Fight]], rounds: int) -> None:
    """The median cost of one action on each side, taken by turns."""
    costs: tuple[list[float], list[float]] = ([], [])
    for _, number in itertools.product(range(rounds * 12), range(len(sides[0][1]))):
        for (service, fights), times in zip(sides, costs, strict=True):
            start = time.perf_counter()
            await fights[number].play(service)
            times.append((time.perf_counter() - start) * 1000)
    first, later = map(median, costs)
    measured = f"{later:.2f} ms, or {later / first:.2f} times {first:.2f} ms"
    _row(work, measured, "1.2 times", later / first <= 1.2)


if __name__ == "__main__":
    main()
