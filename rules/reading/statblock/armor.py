"""Armor Class, counted down or up."""

import re

from rules.errors import RuleError
from rules.reading.statblock.amounts import unreadable, within
from rules.text.wording import quoted

_BASE = 19
"""What a descending AC and its ascending twin add up to; other editions are one off."""
_AC = re.compile(r"([-+]?\d+) ?(?:\[ ?(\d+) ?\]|\((?:aac )?(\d+)\)|/ ?(\d+))?(.*)")


def armor_class(text: str | None, ascending: str | None) -> tuple[int, bool]:
    """The descending AC, and whether the block gave only an ascending one."""
    printed = f"{text} [{ascending}]" if text and ascending else text or ascending or ""
    found = _AC.fullmatch(re.sub(r"^- |^\[(\d+)\]$", lambda m: m[1] or "-", printed))
    if not found:
        raise unreadable("an AC", printed, "AC 5")
    first, rest = int(found[1]), found[5].strip()
    twin = found[2] or (found[3] or found[4])
    if not twin and (later := re.fullmatch(r"(?:\([^()]*\)) ?\[(\d+)\]", rest)):
        twin = later[1]
    if re.match(r"[-+/,.d]? ?-?\d|(?:or|to|and)\b|-$", rest) or (
        found[4] and abs(first + int(found[4]) - _BASE) > 1
    ):
        raise RuleError(f'The AC {quoted(printed)} has more than one value. Pick one, like "AC 5".')
    if twin and abs(first + int(twin) - _BASE) <= 1:
        return _checked(int(twin) if first > 10 else first), False
    # A number in round brackets that is no twin is the AC without armor or a shield.
    if twin and not (found[3] and (first > 10 or int(twin) <= 10)):
        raise RuleError(
            f"{first} and [{twin}] are not the same AC: they should add up to {_BASE}. "
            "Keep the right one."
        )
    if first > 10 or not text:
        return _checked(_BASE - within(first, 9, _BASE + 20, "An ascending AC")), True
    return _checked(first), False


def _checked(ac: int) -> int:
    return within(ac, -20, 10, "AC")
