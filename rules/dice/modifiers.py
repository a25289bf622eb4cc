"""Reading a pool's size and its modifiers."""

import re

from rules.dice import limits
from rules.dice.pool import NO_FACES, Pool
from rules.errors import RuleError
from rules.text.wording import quoted

MODIFIER = re.compile(r"(k[hl]?|d[hl]?|r[ro]|!!?|m[ia]|[et]) ?([<>]?=?) ?([0-9]*)")
# In the order in which they are applied.
KINDS = {
    **dict.fromkeys(("rr", "ro"), "reroll"),
    **dict.fromkeys(("!", "!!", "e"), "explode"),
    "mi": "raise low faces",
    "ma": "lower high faces",
    **dict.fromkeys(("k", "kh", "kl", "d", "dh", "dl"), "keep or drop"),
    "t": "count",
}
_ORDER = tuple(dict.fromkeys(KINDS.values()))
_IN_FULL = {"k": "kh", "d": "dl"}
_OTHER_DICE = {"%": 100, "f": 3}


def read_pool(count_text: str, sides_text: str, modifiers: str) -> Pool:
    count = int(count_text) if count_text else 1
    sides = _OTHER_DICE.get(sides_text) or int(sides_text)
    if not 1 <= count <= limits.DICE:
        raise RuleError(f"A roll takes 1 to {limits.DICE:,} dice, not {quoted(count_text)}.")
    if not 1 <= sides <= limits.SIDES:
        raise RuleError(f"A die has 1 to {limits.SIDES:,} sides, not {quoted(sides_text)}.")
    if not modifiers and sides_text != "f":
        return Pool(f"{count}d{sides}", count, sides, count)
    return _modified(count, sides, sides_text == "f", modifiers)


def _modified(count: int, sides: int, fate: bool, modifiers: str) -> Pool:
    text = f"{count}dF" if fate else f"{count}d{sides}"
    keep, highest, once, compounds, plain = count, True, False, False, not fate
    reroll = explodes = NO_FACES
    least, most, target = 1, sides, 0
    spelled: dict[str, str] = {}
    for name, sign, digits in MODIFIER.findall(modifiers):
        kind, number = KINDS[name], int(digits or 1)
        if kind in spelled:
            advice = "Use one, such as ro<=2" if kind == "reroll" else "Leave one of them out"
            raise RuleError(f"{text} is told to {kind} twice. {advice}.")
        if kind == "keep or drop":
            keep = min(number, count) if name[0] == "k" else count - number
            if keep < 1:
                raise RuleError(f"That leaves none of {text}. Keep at least one die.")
            highest = name not in ("kl", "dh")
            spelled[kind] = f"{_IN_FULL.get(name, name)}{min(number, count)}"
            continue
        if fate:
            raise RuleError(f"Fate dice can only be kept or dropped. Leave out {name}{digits}.")
        plain = False
        spelled[kind] = f"{name}{sign}{number}" if digits else name
        if kind == "reroll":
            reroll, once = _faces(sides, sign, number), name == "ro"
        elif kind == "explode":
            explodes, compounds = _faces(sides, sign, number if digits else sides), name == "!!"
        elif name == "mi":
            least = _faces(sides, "", number).start
        elif name == "ma":
            most = _faces(sides, "", number).start
        else:
            target = number

    if plain:
        return Pool(text + spelled["keep or drop"], count, sides, keep, highest)
    for kind in _ORDER:
        if kind in spelled:
            text += spelled[kind]
    pool = Pool(
        text, count, sides, keep, highest, fate,
        reroll, once, explodes, compounds, least, most, target, plain,
    )  # fmt: skip
    if len(reroll) == sides and not once:
        raise RuleError(f"{text} would be rerolled forever. Leave some face alone.")
    if explodes and all(face in explodes for face in pool.telling_faces()):
        raise RuleError(f"{text} would explode forever. Leave some face alone.")
    if least > most:
        raise RuleError(f"In {text}, the minimum is over the maximum. Swap them.")
    if "count" in spelled and not (target and pool.extremes(limits.EXPLOSIONS)[1]):
        raise RuleError(f"{text} has nothing to count. After t, put a number that a die can show.")
    return pool


def _faces(sides: int, sign: str, number: int) -> range:
    low = 1 if "<" in sign else max(1, number + (sign == ">"))
    high = sides if ">" in sign else min(sides, number - (sign == "<"))
    if low > high:
        raise RuleError(
            f"A d{sides} has no such face as {quoted(f'{sign}{number}')}. "
            f"Its faces run from 1 to {sides}."
        )
    return range(low, high + 1)
