"""Movement, on the scale where a person walks at 12."""

import re

from rules.reading.statblock.amounts import unreadable, within
from rules.text.wording import quoted

_RATE = re.compile(r"(\d+) ?('|\"|ft\b|feet|m\b|meters|metres|yd|yards|squares)?\.?(?: ?\((\d+))?")
_ALOFT = r"\b(?:fl|sw|fly|flying|swim|swimming|burrow|burrowing|climb|climbing)\b"
_STILL = re.compile(r"none|nil|immobile|stationary")


def movement(text: str, ascending: bool, assumed: list[str]) -> int:
    """The first rate that is not 0. Feet are a turn's, or beside an ascending AC a round's."""
    if _STILL.match(text):
        return 0
    rates = list(_RATE.finditer(text))
    if not rates or re.match(r"\D*(?:-\d|\d+ ?(?:[-+d]|to )\d|\d+[.,]\d)", text):
        raise unreadable("movement", text, "Move 12")
    moving = [rate for rate in rates if int(rate[1])] or rates
    rate = next((rate for rate in moving if _on_the_ground(rate, text)), moving[0])
    number, unit = int(rate[1]), rate[2]
    with_its_round = rate[3] is not None and int(rate[3]) * 3 == number
    if unit == '"' or not number:
        return _checked(number)
    if unit is None:
        in_tens = number % 10 == 0 and (with_its_round or number >= (20 if ascending else 50))
        if not in_tens:
            return _checked(number)
    elif unit not in ("'", "ft", "feet") or (number % 5 and not with_its_round):
        raise unreadable("movement", text, "Move 12")
    a_round = ascending and not with_its_round
    move = _checked(max(1, ((number * 3 if a_round else number) + 5) // 10))
    if (unit is None and not with_its_round) or (a_round and number >= 90):
        period = "round" if a_round else "turn"
        assumed.append(f"movement {move}, taking {quoted(rate[0])} as feet a {period}")
    return move


def _on_the_ground(rate: re.Match[str], text: str) -> bool:
    before, after = text[: rate.start()], text[rate.end() :]
    return not re.search(rf"{_ALOFT}:? $", before) and not re.match(
        rf"['\") (]*{_ALOFT}(?!:? \d)", after
    )


def _checked(move: int) -> int:
    return within(move, 0, 99, "Movement")
