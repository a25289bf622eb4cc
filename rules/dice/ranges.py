"""Ranges, which old books print in place of dice: "3-18" for 3d6."""

import re

from rules.errors import RuleError

_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_RANGE = re.compile(r"([0-9]+)-([0-9]+)([-+][0-9]+)?")


def range_as_dice(low: int, high: int) -> str:
    """The dice that an old book means by a range: 2-16 is 2d8, and 5-12 is 1d8+4."""
    if high < low:
        raise RuleError(f"The range {low}-{high} runs backward. Write dice, such as 1d6.")
    if high == low:
        return str(low)
    if low and high % low == 0 and high // low in _USUAL_SIDES:
        return f"{low}d{high // low}"
    for count in range(1, min(max(low, 1), 20) + 1):
        sides, left_over = divmod(high - low + count, count)
        if not left_over and sides in _USUAL_SIDES:
            return _with_bonus(f"{count}d{sides}", low - count)
    return _with_bonus(f"1d{high - low + 1}", low - 1)


def dice_meant(expression: str) -> str | None:
    """The dice for a plainly spelled range, such as "2-8+1". "10-3" is only a subtraction."""
    found = _RANGE.fullmatch(expression)
    if not found or int(found[1]) >= int(found[2]):
        return None
    return range_as_dice(int(found[1]), int(found[2])) + (found[3] or "")


def _with_bonus(dice: str, bonus: int) -> str:
    return f"{dice}{bonus:+}" if bonus else dice
