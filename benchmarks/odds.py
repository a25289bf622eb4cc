"""The speed of exact attack odds and of the forecast.

python3 dev.py bench odds
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks.stock_fights import OGRES, encounter, fighter
from rules.analysis.forecast import forecasts
from rules.analysis.odds import attack_odds
from rules.book.ruleset import NAMED
from rules.dice import RandomDice
from rules.play.encounter import Encounter

RUNS = 5
FIGHTS = 300
GIANT = "Giant: HD 8; hp 36; AC 4; Atk club (2d8); Move 12"
HYDRA = "Hydra: HD 8; hp 36; AC 5; Atk 8 bites (1d10); Move 12"


def main() -> None:
    print(f"Processor time of one process, the median of {RUNS} runs.\n")
    _routines()
    print()
    _forecasts()


def _routines() -> None:
    party = [fighter(8, 40)]
    print("| exact odds of 8 attacks | time |\n|---|--:|")
    for label, duel, ids in (
        ("level 8 fighter on an 8 HD giant, boxcars", encounter(party, GIANT), (1, 2)),
        (
            "hydra on a level 8 fighter, critical-damage",
            encounter(party, HYDRA, NAMED["critical-damage"]),
            (2, 1),
        ),
    ):
        assert len(attack_odds(duel, *ids).attacks) == 8
        taken = 1000 * _seconds(partial(attack_odds, duel, *ids))
        print(f"| {label} | {taken:.0f} ms |")


def _forecasts() -> None:
    print("| four level 4 fighters against six 4 HD monsters | fights a second |")
    print("|---|--:|")
    for name, rules in NAMED.items():
        # The dice roll on from run to run: the same fights again would find every sum cached.
        fight, dice = encounter([fighter(4, 22)] * 4, OGRES, rules), RandomDice(random.Random(1))
        rate = FIGHTS / _seconds(partial(_play, fight, dice))
        print(f"| {name} | {rate:.0f} |")


def _play(fight: Encounter, dice: RandomDice) -> None:
    left = FIGHTS
    while left:
        for _ in forecasts(fight, [fight.rules], dice):
            if not (left := left - 1):
                return


def _seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


if __name__ == "__main__":
    main()
