"""A monster's routine, from its attacks and its damage in whichever field they stand."""

import re
from dataclasses import dataclass, replace

from rules.book.monster import RoutineAttack
from rules.errors import RuleError
from rules.limits import ATTACKS, NAME
from rules.reading.statblock.amounts import AMOUNT, DICE, RANGE, dice, unreadable, within
from rules.reading.statblock.counts import NUMBER_WORDS
from rules.reading.statblock.plurals import singular
from rules.text.wording import counted, quoted

_USUAL_DAMAGE = "1d6"
_OR = r",? ?\bor\b"
# A plus joins two attacks only if the second has a count or damage: "bite + poison" is one.
_AND = r"[,;/&]|\band\b|(?<=[a-z)]) ?(?:\+|\bplus\b) (?=\d+ ?(?:x|[a-z]{2})|[a-z ]{1,30}\(\d)"
_COUNT = re.compile(rf"(\d+|(?:{'|'.join(NUMBER_WORDS)})\b)(?: ?x(?![a-z]) ?|x| |$|(?=\())", re.I)
_TIMES = re.compile(r"\(?(?<![a-z])x ?(?!10+\b)(\d+)\)?|\((\d+)(?: ?x\)|\)(?= ?\(?\d*d\d))", re.I)
_FIXED = r"(?<![-+\w.])\d+(?= ?(?:$|[+,;)]|hp|p(?:oin)?ts?\b|hit point|d(?:amage|mg)|plus|or\b))"
_DAMAGE = re.compile(f"{DICE}|{RANGE}", re.I)
_NOT_DAMAGE = re.compile(r" ?(?:'|\"|%|ft|feet|rounds?|turns?|days?|hours?|levels?)(?![a-z])", re.I)
_FILLER = re.compile(
    r"\b(?:by|for|each|damage|dmg|hp|points?|attacks?|melee|at|doing)\b|(?<=\w) [-+]\d+$", re.I
)


@dataclass(frozen=True)
class _Attacks:
    """Some attacks that are alike: "2 claws (1d4)"."""

    name: str = ""
    times: int = 1
    damage: str | None = None


def routine(attacks: str, damage: str, assumed: list[str]) -> tuple[RoutineAttack, ...]:
    named = _first_choice(_without_total(attacks, bool(damage), assumed), is_damage=False)
    dealt = _first_choice(damage, is_damage=True)
    if any(each.damage for each in dealt):
        named = _paired(named, dealt, f"{attacks}; {damage}")
    if not any(each.damage for each in named):
        one = "one attack for " if sum(each.times for each in named) <= 1 else "damage "
        assumed.append(one + _USUAL_DAMAGE)
        named = [replace(each, damage=_USUAL_DAMAGE) for each in named or dealt or [_Attacks()]]
    if harmless := [each.name or "an attack" for each in named if not each.damage]:
        assumed.append(f"no roll for {quoted(', '.join(harmless))}, which lists no damage")
    return tuple(RoutineAttack(a.name, a.damage) for a in _singly(named) if a.damage)


def _without_total(text: str, has_damage: bool, assumed: list[str]) -> str:
    """The attacks with no leading total, as in "3 (2 claws, 1 bite)", and no rate or range."""
    if re.fullmatch(r"0|none|nil", text, re.I):
        return ""
    if rate := re.match(r"(\d+)/([12])\b(?! ?[d(-])", text):
        times = max(1, int(rate[1]) // max(1, int(rate[2])))
        if rate[2] != "1":
            assumed.append(f"{counted(times, 'attack')} a round for {rate[0]}")
        text = f"{times}{text[rate.end() :]}"
    if re.match(rf"(?:{RANGE}|{DICE}) (?:x |[a-z]+s\b(?<!points))|\d+ to \d", text, re.I) or (
        has_damage and re.fullmatch(RANGE, text)
    ):
        raise RuleError(
            f'{quoted(text)} leaves open how many attacks there are. Write "2 claws (1d4)".'
        )
    total = re.fullmatch(r"(\d+) ?(?:\(([^()]*)\)|: (.*)|attacks?: (.*))", text)
    if total and re.search(r"[a-z]{3}", listed := total[2] or total[3] or total[4] or "", re.I):
        alone = len(_split(_split(listed, _OR)[0], _AND)) == 1 and not _COUNT.match(listed)
        return f"{total[1]} {listed}" if alone else listed
    return text


def _first_choice(text: str, is_damage: bool) -> list[_Attacks]:
    choices = _split(text, _OR)
    first = re.sub(r"^\[(.*)\]$|^\((.*\(.*)\)$", r"\1\2", choices[0])
    found: list[_Attacks] = []
    for part in filter(None, _split(first, _AND)):
        # "claw/claw/bite (1d4/1d4/1d8)" lists its damage together, after the last name.
        together = re.search(rf"\(({AMOUNT}(?: ?[/,] ?{AMOUNT})+)\)", part, re.I)
        if together and not is_damage:
            found.append(_one_kind(part.replace(together[0], ""), is_damage=False))
            amounts = [_Attacks(damage=dice(a)) for a in re.findall(AMOUNT, together[1], re.I)]
            found = _paired(found, amounts, text)
        elif found and not found[-1].damage and re.fullmatch(f"{DICE}|{RANGE}", part):
            found[-1] = replace(found[-1], damage=dice(part))
        else:
            found.append(_one_kind(part, is_damage))
    # In "bite or sting (1d6)" the damage belongs to both.
    if len(found) == 1 and not found[0].damage:
        others = (_one_kind(choice, is_damage).damage for choice in choices[1:])
        return [replace(found[0], damage=next(filter(None, others), None))]
    return found


def _one_kind(text: str, is_damage: bool) -> _Attacks:
    times = 1
    text = text.strip(" .")
    if is_damage and re.fullmatch(r"\d+(?: [a-z ]+| ?\([a-z ]+\))?", text, re.I):
        return _Attacks(damage=dice(re.split(r"\D", text)[0]))
    if not _DAMAGE.match(text) and (count := _COUNT.match(text)):
        times = NUMBER_WORDS.get(count[1].lower()) or int(count[1])
        text = text[count.end() :].strip()
    elif repeated := _TIMES.search(text):
        times = int(repeated[1] or repeated[2])
        text = text.replace(repeated[0], "")
    within(times, 1, ATTACKS, "The number of attacks")
    amounts = (m for m in _DAMAGE.finditer(text) if not _NOT_DAMAGE.match(text, m.end()))
    rolled = next(amounts, None)
    fixed = re.search(rf"(?:(?<=\()|(?<=[a-z] )(?![^()]*\))|^){_FIXED}", text, re.I)
    # "(1 + poison for 1d6)" deals 1.
    amount = min(filter(None, [rolled, fixed]), key=re.Match.start, default=None)
    if amount and re.match(r" ?[x*] ?\d|[.d]\d|-[a-z]{3}\b", text[amount.end() :], re.I):
        raise unreadable("damage", text, "bite (2d6)")
    name = _name(text.replace(amount[0], "()", 1) if amount else text)
    damage = dice(amount[0]) if amount else None
    return _Attacks(singular(name) if times > 1 else name, times, damage)


def _name(text: str) -> str:
    """The first words beside the damage, less any rider."""
    text = re.split(r"(?<=.) ?\+(?!\d)| plus ", text)[0]
    words = next((words for words in re.split(r"[()\[\]]", text) if words.strip()), "")
    return " ".join(_FILLER.sub("", words.strip()).split()).strip(" :-")[:NAME].strip()


def _paired(named: list[_Attacks], dealt: list[_Attacks], text: str) -> list[_Attacks]:
    """Attacks with the damage that is listed apart from them."""
    each = _singly(named)
    if each and all(attack.damage for attack in each):
        return named
    if len(_singly(dealt)) == len(each):
        named, dealt = each, _singly(dealt)
    elif len(dealt) != len(named):
        dealt = _singly([amount for amount in dealt if amount.damage])
        if len(each) <= 1:
            return _sole(each, dealt, text)
        if len(dealt) == len(each):
            named = each
        elif len(dealt) == 1 and len(named) > 1:
            dealt *= len(named)
        elif len(dealt) != len(named):
            raise _mismatch(len(each), len(dealt), text)
    return [
        _Attacks(attack.name or amount.name, max(attack.times, amount.times), amount.damage)
        for attack, amount in zip(named, dealt, strict=True)
    ]


def _sole(each: list[_Attacks], dealt: list[_Attacks], text: str) -> list[_Attacks]:
    if not each:
        return dealt
    if len(dealt) > 1:
        raise _mismatch(1, len(dealt), text)
    return [replace(dealt[0], name=each[0].name or dealt[0].name)]


def _mismatch(attacks: int, amounts: int, text: str) -> RuleError:
    return RuleError(
        f"{quoted(text)} has {counted(attacks, 'attack')} and damage for {amounts}. "
        'Give each its own, like "Atk 2 claws (1d4), bite (1d8)".'
    )


def _singly(attacks: list[_Attacks]) -> list[_Attacks]:
    within(sum(each.times for each in attacks) or 1, 1, ATTACKS, "The number of attacks")
    return [replace(each, times=1) for each in attacks for _ in range(each.times)]


def _split(text: str, separator: str) -> list[str]:
    """The parts between separators that stand outside brackets."""
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"([(\[])|([)\]])|{separator}", text, re.I):
        if found[1] or found[2]:
            depth = max(0, depth + (1 if found[1] else -1))
        elif not depth:
            parts.append(text[start : found.start()].strip())
            start = found.end()
    return [*parts, text[start:].strip()]
