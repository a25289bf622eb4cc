"""Rolls and exact odds against d20, icepool and dyce.

python3 dev.py bench dice
"""

import multiprocessing
import time
import timeit
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection

from rules.dice import distribution, roll
from rules.dice.parse import parse

ROLLS = ("1d20+5", "4d6kh3", "100d6", "1d8+2d6+3", "2d6ro<3", "3d6[fire]+2[Str]", "2d6>=9")
# Dice, sides and dice kept.
POOLS = {
    "4d6kh3": (4, 6, 3),
    "100d6": (100, 6, 100),
    "50d20kh25": (50, 20, 25),
    "100d100": (100, 100, 100),
}
PATIENCE = 10
PROCESSES = 3


def main() -> None:
    _rolls()
    print()
    _odds()


def _rolls() -> None:
    import d20

    roller = d20.Roller()
    # On new text, d20 goes straight to its parser, while we also pay for clearing our cache.
    uncached = d20.Roller()
    uncached._parse_no_comment = partial(d20.ast.parser.parse, start="expr")

    def ours_new(text: str) -> int:
        parse.cache_clear()
        return roll(text).total

    print("| parse and roll | text | Boxcars | d20 | times as fast |")
    print("|---|---|--:|--:|--:|")
    for kind, rollers in (
        ("new", (ours_new, lambda text: uncached.roll(text).total)),
        ("repeated", (lambda text: roll(text).total, lambda text: roller.roll(text).total)),
    ):
        for text in ROLLS:
            ours, theirs = _best_by_turns([partial(each, text) for each in rollers])
            print(
                f"| `{text}` | {kind} | {ours * 1e6:.1f} µs | {theirs * 1e6:.1f} µs "
                f"| {theirs / ours:.1f} |"
            )


def _best_by_turns(works: list[Callable[[], object]]) -> list[float]:
    """Processor seconds for a call of each. They take turns, so a busy moment falls on both."""
    timers = [timeit.Timer(work, timer=time.process_time) for work in works]
    turns = [[timer.timeit(100) / 100 for timer in timers] for _ in range(30)]
    return [min(times) for times in zip(*turns, strict=True)]


def _odds() -> None:
    print("| exact odds | Boxcars | icepool | dyce | times as fast |")
    print("|---|--:|--:|--:|--:|")
    for text in POOLS:
        times = [_best_of_fresh(library, text) for library in ("boxcars", "icepool", "dyce")]
        ratio = min(times[1:]) / times[0]
        cells = [f"{t * 1e3:,.2f} ms" if t < PATIENCE else f"over {PATIENCE} s" for t in times]
        cells.append(f"{'over ' * (min(times[1:]) == PATIENCE)}{ratio:.1f}")
        print(f"| `{text}` | {' | '.join(cells)} |")


def _best_of_fresh(library: str, text: str) -> float:
    """The best time of a few new processes, or PATIENCE as soon as one has to be stopped."""
    context = multiprocessing.get_context("spawn")
    times = []
    while len(times) < PROCESSES and PATIENCE not in times:
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=_time_odds, args=(library, text, sender))
        process.start()
        sender.close()
        receiver.recv()
        times.append(receiver.recv() if receiver.poll(PATIENCE) else PATIENCE)
        process.kill()
        process.join()
    return min(times)


def _time_odds(library: str, text: str, sender: Connection) -> None:
    """Imports are not timed. The peers only count ways; ours also parses and makes fractions."""
    count, sides, keep = POOLS[text]
    if library == "icepool":
        from icepool import d

        def work() -> object:
            return count @ d(sides) if keep == count else d(sides).highest(count, keep)
    elif library == "dyce":
        from dyce import H, P

        def work() -> object:
            return count @ H(sides) if keep == count else (count @ P(sides)).at(slice(-keep, None))
    else:

        def work() -> object:
            return distribution(text)

    sender.send("ready")
    start = time.perf_counter()
    work()
    sender.send(time.perf_counter() - start)


if __name__ == "__main__":
    main()
