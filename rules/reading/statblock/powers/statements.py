"""A block's words cut into statements, and those of them that stay as text for the GM."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from rules.book.powers import Power, write
from rules.reading.statblock.fields.attacks import split
from rules.reading.statblock.labels import USED, field_called
from rules.reading.statblock.powers.defenses import BARE_KIND, IMMUNITY, KIND_WORDS

CASTS = re.compile(r"^spells?\b[^:]{0,30}:|\b(?:casts?|knows|memorized)\b:?", re.I)
_LONGEST_DESCRIPTION = 8000
_LONGEST_SENTENCE = 400
_NOTE = re.compile(r"\W{0,3}(([A-Z][\w' -]{2,30}): .+)")
_SAID_BY_A_POWER = re.compile(
    r"\b(?:poison\w*|venom\w*|lethal|paraly\w+|petrif\w+|turns?|stone|energy|levels?|drains?"
    r"|breath\w*|regenerat\w+|undead|immun\w+|magic\w*|silver|weapons?|wpns?|hit|harmed|only|better"
    r"|saves?|no|die|half|damage|hp|points?|rounds?|rd|day|spells?|casts?|light|touch|bite|sting"
    rf"|or|and|to|at|by|for|with|can|be|a|per|vs|{'|'.join(KIND_WORDS.values())})\b|\+1\b|[^\w%]",
    re.I,
)


@dataclass(eq=False)
class Statement:
    text: str
    in_prose: bool = False
    """From the description, where a word such as "poison" is less to be trusted."""
    of_spells: bool = False
    is_kept: bool = True
    """Plain description is not, unless it turns out to tell of a power."""
    after_a_comma: bool = False
    attack: str = ""
    """The attack that it is printed with."""
    powers: list[str] = field(default_factory=list)
    """The names of those that have been read from it."""


def in_field(text: str, of_spells: bool = False) -> Iterator[Statement]:
    """The items of a field such as "poison, immune to fire, cold and sleep; webs"."""
    for clause in split(text, r";|(?<!vs)\. (?=(?-i:[A-Z]))"):
        items: list[str] = []
        for item in filter(None, split(clause, r", | \+ (?=[a-z])")):
            if items and IMMUNITY.search(items[-1]) and BARE_KIND.fullmatch(item[:60]):
                items[-1] += f", {item}"
            else:
                items.append(item)
        casting = of_spells
        for i, item in enumerate(items):
            casting = casting or bool(CASTS.search(item))
            yield Statement(item, of_spells=casting, after_a_comma=i > 0)


def in_description(text: str) -> Iterator[Statement]:
    """Its sentences, and its notes such as "Poison: Kills in a turn"."""
    unwrapped = re.sub(r"\n(?=[a-z(])", " ", text[:_LONGEST_DESCRIPTION])
    for line in filter(None, unwrapped.split("\n")):
        if not (note := _NOTE.match(line)):
            for sentence in filter(None, re.split(r"(?<=[a-z)]{2})(?<!vs)[.!?](?: |$)", line)):
                yield Statement(sentence[:_LONGEST_SENTENCE], in_prose=True, is_kept=False)
        elif field_called(note[2]) in (None, *USED):
            yield Statement(note[1][:_LONGEST_SENTENCE].removesuffix("."), in_prose=True)


def left_as_text(statements: Iterable[Statement], found: Mapping[str, Power]) -> list[str]:
    kept: list[str] = []
    goes_on = False
    for statement in statements:
        goes_on = goes_on and statement.after_a_comma
        if _says_more(statement, found):
            text = f"{statement.attack} ({statement.text})" if statement.attack else statement.text
            kept.append(f"{kept.pop()}, {text}" if goes_on else text)
            goes_on = True
    return kept


def _says_more(statement: Statement, found: Mapping[str, Power]) -> bool:
    """Whether the statement has a word or a number that its powers do not stand for."""
    if not statement.powers:
        return statement.is_kept
    lines = " ".join(f"{n} {write(found[n])}" for n in statement.powers if n in found).lower()
    left = _SAID_BY_A_POWER.sub(" ", statement.text).lower().split()
    return not set(left) <= set(re.findall(r"\w+", lines))
