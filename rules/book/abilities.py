"""What ability scores are worth. The 2d6 rules and the d20 rules have different tables."""

from bisect import bisect_left


def bonus(score: int) -> int:
    """Any ability under the 2d6 rules: −3 at 3, up to +3 at 18."""
    return bisect_left((3, 5, 8, 12, 15, 17), score) - 3


def small_bonus(score: int) -> int:
    """Dexterity under the d20 rules, and Constitution for each hit die."""
    return bisect_left((8, 12), score) - 1


def d20_strength(score: int, fighter: bool) -> tuple[int, int]:
    """To hit and to damage. Anyone can be weak, but only fighters gain by being strong."""
    table = ((-2, -1), (-1, 0), (0, 0), (1, 0), (1, 1), (2, 2), (2, 3))
    return table[bisect_left((4, 6, 12, 15, 16, 17), score if fighter else min(score, 12))]
