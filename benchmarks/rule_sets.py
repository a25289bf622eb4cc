"""The rule sets on three stock fights. Seeded, so every run prints the same table.

.venv/bin/python -m benchmarks.rule_sets
"""

import random

from benchmarks.stock_fights import GIANTS, GOBLINS, OGRES, encounter, fighter
from rules.analysis.forecast import forecasts
from rules.book.ruleset import NAMED
from rules.dice import RandomDice

FIGHTS = {
    "Goblins": encounter([fighter(1, 6)] * 4, GOBLINS),
    "Ogres": encounter([fighter(4, 22)] * 4, OGRES),
    "Giants": encounter([fighter(6, 33, "plate")] * 4, GIANTS),
}


def main() -> None:
    print("| fight | rules | party wins | rounds | a fighter is wounded | is vanquished |")
    print("|---|---|--:|--:|--:|--:|")
    for name, fight in FIGHTS.items():
        for rules in NAMED.values():
            *_, (result,) = forecasts(fight, [rules], RandomDice(random.Random(12)))
            wins = result.wins["party"] / result.fights
            wounded, vanquished = (
                sum(counts.values()) / len(counts) / result.fights
                for counts in (result.wounded, result.vanquished)
            )
            print(
                f"| {name} | {rules.name} | {wins:.0%} | {result.over_by(0.5)} "
                f"| {wounded:.0%} | {vanquished:.0%} |"
            )


if __name__ == "__main__":
    main()
