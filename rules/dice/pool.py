"""Reading one pool of dice, such as 4d6rr1kh3."""

import re

from rules.dice import limits
from rules.dice.tree import Pool
from rules.errors import RuleError
from rules.text.wording import quoted

_MODIFIER = re.compile(r"(!|k[hl]?|d[hl]|r[ro]) ?([0-9]*)")
_KINDS = {"!": "explode", "k": "keep or drop", "d": "keep or drop", "r": "reroll"}


def read_pool(count_text: str, sides_text: str, modifiers: str) -> Pool:
    count = int(count_text) if count_text else 1
    sides = 100 if sides_text == "%" else int(sides_text)
    if not 1 <= count <= limits.DICE:
        raise RuleError(f"A roll takes 1 to {limits.DICE:,} dice, not {quoted(count_text)}.")
    if not 1 <= sides <= limits.SIDES:
        raise RuleError(f"A die has 1 to {limits.SIDES:,} sides, not {quoted(sides_text)}.")
    if not modifiers:
        return Pool(f"{count}d{sides}", count, sides, count)
    return _modified(count, sides, modifiers)


def _modified(count: int, sides: int, modifiers: str) -> Pool:
    keep, highest, reroll, once = count, True, 0, False
    spelled: dict[str, str] = {}
    for name, digits in _MODIFIER.findall(modifiers):
        kind, number = _KINDS[name[0]], int(digits or 1)
        if kind in spelled:
            raise RuleError(f"{count}d{sides} is told to {kind} twice. Leave one of them out.")
        if kind == "explode":
            spelled[kind] = name
        elif kind == "reroll":
            if not 1 <= number <= sides:
                raise RuleError(f"A d{sides} has no such face. Reroll one from 1 to {sides}.")
            reroll, once = number, name == "ro"
            spelled[kind] = f"{name}{number}"
        else:
            keep = min(number, count) if name[0] == "k" else count - number
            if keep < 1:
                raise RuleError(f"That leaves none of {count}d{sides}. Keep at least one die.")
            highest = name not in ("kl", "dh")
            spelled[kind] = f"{'kh' if name == 'k' else name}{min(number, count)}"

    explodes = "explode" in spelled
    text = f"{count}d{sides}{spelled.get('reroll', '')}{'!' * explodes}"
    barred = 0 if once else reroll
    if barred and sides == 1:
        raise RuleError(f"{text} would be rerolled forever. Use a die with more sides.")
    if explodes and (sides == 1 or (sides == 2 and barred == 1)):
        raise RuleError(f"{text} would explode forever. Use a die with more sides.")
    text += spelled.get("keep or drop", "")
    return Pool(text, count, sides, keep, highest, explodes, reroll, once)
