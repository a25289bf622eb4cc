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
_BARE_MODIFIER = re.compile(r"[-+]\d (?:to )?sav(?:e|ing throw)", re.I)
_NOTE = re.compile(r"\W{0,3}(([A-Z][\w' -]{2,30}): .+)")
_SAID_BY_A_POWER = re.compile(
    r"\b(?:poison\w*|venom\w*|lethal|paraly\w+|petrif\w+|turns?|stone|energy|levels?|drains?"
    r"|breath\w*|regenerat\w+|undead|immun\w+|magic\w*|silver|weapons?|wpns?|hit|harmed|only|better"
    r"|saves?|no|die|half|damage|hp|points?|rounds?|rd|day|spells?|casts?|light|touch|bite|sting"
    rf"|or|and|to|at|by|for|with|can|be|a|per|vs|{'|'.join(KIND_WORDS.values())})\b|\+1\b|[^\w%]",
    re.I,
)
_APPLIED = "Already applied: "
_BEYOND_A_FIGHT = re.compile(r"\b[\dd+-]{1,9} (?:turn|hour|day|week)s?\b", re.I)
_EXPLAINED = frozenset({"paralysis", "petrification", "poison", "drain", "undead"})
"""Books explain these at length, and their powers do all that the usual wording says."""
_NO_RULE = re.compile(
    r"\b(?:avoids|sv|versus|saving throw|all|plus|gaze|automatic|causes(?: death)?|life)\b", re.I
)
_A_RULE = re.compile(
    r"\d[\w%]*|\b(?:blind|deaf|fear|flee|diseas|rot|curs|nause|stench|web|swallow|engulf|constrict"
    r"|hug|grab|drag|stun|slow|confus|weak|strength|los[es]|invisib|gaseous|summon|vulnerab|resist"
    r"|reflect|mirror|destroy|dissolv|corro|rust|split|divid|except|unless|but)\w*",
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
    is_applied: bool = False
    """A power does all that it says."""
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
            if (items and IMMUNITY.search(items[-1]) and BARE_KIND.fullmatch(item[:60])) or (
                items and _BARE_MODIFIER.fullmatch(item) and "poison" in items[-1].lower()
            ):
                items[-1] += f", {item}"
            else:
                items.append(item)
        casting = of_spells
        for i, item in enumerate(items):
            casting = casting or bool(CASTS.search(item))
            yield Statement(item, of_spells=casting, after_a_comma=i > 0)


def alternatives(statements: Iterable[Statement]) -> list[Statement]:
    """Those that tell of another attack than the routine's: "or 2d6 + paralysis"."""
    found, is_other = [], False
    for statement in statements:
        is_other = statement.text.lower().startswith("or ") or (
            is_other and statement.after_a_comma
        )
        found += [statement] if is_other else []
    return found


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
    """What the GM must apply, and then the book's fuller wording of what the bot applies."""
    kept: list[str] = []
    applied: list[str] = []
    goes_on = False
    for statement in statements:
        goes_on = goes_on and statement.after_a_comma
        text = f"{statement.attack} ({statement.text})" if statement.attack else statement.text
        if not _says_more(statement.text, statement, found):
            continue
        if statement.is_applied or _is_applied(statement, found):
            applied.append(text)
        else:
            kept.append(f"{kept.pop()}, {text}" if goes_on else text)
            goes_on = True
    return [*kept, _APPLIED + "; ".join(dict.fromkeys(applied))] if applied else kept


def left_to_the_gm(special: str) -> str:
    """A monster's special text, without the part that tells of its powers."""
    return special.partition(_APPLIED)[0].rstrip("; ")


def _says_more(text: str, statement: Statement, found: Mapping[str, Power]) -> bool:
    """Whether the text has a word or a number that the statement's powers do not stand for."""
    if not statement.powers:
        return statement.is_kept
    lines = " ".join(f"{n} {write(found[n])}" for n in statement.powers if n in found).lower()
    left = _SAID_BY_A_POWER.sub(" ", text).lower().split()
    return not set(left) <= set(re.findall(r"\w+", lines))


def _is_applied(statement: Statement, found: Mapping[str, Power]) -> bool:
    """Whether what it says beyond its powers could not matter in a fight."""
    text = _BEYOND_A_FIGHT.sub("", statement.text)
    if not (statement.in_prose and _EXPLAINED.intersection(statement.powers)):
        # A field is terse, so every word counts.
        return not _says_more(_NO_RULE.sub("", text), statement, found)
    is_halved = re.search(r"\b(?:half|double)\b", text, re.I) and not any(
        "save half" in write(found[name]) for name in statement.powers if name in found
    )
    return not (is_halved or _says_more(" ".join(_A_RULE.findall(text)), statement, found))
