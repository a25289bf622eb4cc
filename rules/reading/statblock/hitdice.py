"""Hit Dice and hit points."""

import re

from rules.errors import RuleError
from rules.limits import HIT_DICE, HIT_POINTS
from rules.reading.statblock.amounts import AMOUNT, DICE, RANGE, dice, span, unreadable, within
from rules.text.wording import quoted

_HP = r"(?:hps?|hit ?points?)"
_FRACTIONS = {"1/2": "1d4", "0.5": "1d4", ".5": "1d4", "0,5": "1d4", "half": "1d4", "<1": "1d4"}
_FRACTIONS |= {"0": "1d4", "1/4": "1d2", "0.25": "1d2", "1/8": "1", "1/3": "1d3", "3/4": "1d6"}
_CHOICE = re.compile(r"(\d+)(?:\+\d+)?(?:(?:,? or | to |[-/]|, ?)(\d+)(?:\+\d+)?)+")
_TOTAL = re.compile(rf"[(\[] ?(?:([\d, ]+){_HP}|(\d+))(?: each)? ?[)\]]")


def hit_dice(text: str) -> tuple[int, str]:
    """The number of Hit Dice, and the dice to roll for hit points."""
    bare = re.sub(r" ?([-+/<]) ?", r"\1", re.split(r"[(\[]", text)[0]).strip()
    bare = re.sub(r" ?(?:hd|hit dice)$", "", bare)
    if bare in _FRACTIONS:
        own = re.search(rf"\(({DICE}|{RANGE}) ?{_HP}?\)", text)
        return 0, dice(own[1]) if own else _FRACTIONS[bare]
    if points := re.fullmatch(rf"({AMOUNT}) ?{_HP}", bare):
        if span(rolled := dice(points[1]))[1] > 8:
            raise RuleError(
                f'{quoted(text)} gives hit points, not Hit Dice. Give both, like "HD 10; hp 45".'
            )
        return 0, rolled
    if re.fullmatch(DICE, bare):
        rolled = dice(bare)
        number, sides = map(int, re.findall(r"\d+", rolled)[:2])
        under_one = number == 1 and (sides < 8 or "-" in rolled)
        return (0 if under_one else number), rolled
    if plus := re.fullmatch(rf"(\d+)(?:\+({AMOUNT})(?: ?{_HP})?)?", bare):
        number = within(int(plus[1]), 1, HIT_DICE, "Hit Dice")
        return number, f"{number}d8+{dice(plus[2] or '0')}".removesuffix("+0")
    # "1-1" and "3-1" take a point off; "3-8" is a choice.
    if (minus := re.fullmatch(r"(\d+)-([123])", bare)) and int(minus[2]) <= int(minus[1]):
        number = within(int(minus[1]), 1, HIT_DICE, "Hit Dice")
        return (0 if number == 1 else number), f"{number}d8-{minus[2]}"
    if (choice := _CHOICE.fullmatch(bare)) and "+1/" not in bare:
        raise RuleError(
            f"The block leaves open which Hit Dice, from {choice[1]} to {choice[2]}. "
            f'Pick one, like "HD {choice[1]}".'
        )
    raise unreadable("Hit Dice", text, "HD 4+1")


def total_beside(hit_dice_text: str, hp_dice: str) -> str:
    """The hit points in "HD 10 (60 hp)", unless they are only the average that some books print."""
    found = _TOTAL.search(hit_dice_text)
    total = next(filter(None, found.groups())).strip() if found else ""
    if total.isdecimal() and abs(int(total) - sum(span(hp_dice)) / 2) < 1:
        return ""
    return total


def hit_points(text: str) -> tuple[int, ...] | str:
    """The totals that are listed, or dice to roll."""
    bare = re.sub(rf"\([^()]*\)|{_HP}|\b(?:each|ea|apiece)\b", " ", text).strip(" .,)")
    if re.fullmatch(f"{DICE}|{RANGE}", bare):
        return dice(bare)
    totals = re.split(r",? (?:and|&) | ?[,/] ?| +", bare)
    if re.search(r"\(x ?\d", text) or not all(re.fullmatch(r"[1-9]\d*|0", t) for t in totals):
        raise unreadable("hit points", text, "hp 14, 11, 9")
    return tuple(within(int(total), 1, HIT_POINTS, "Hit points") for total in totals)
