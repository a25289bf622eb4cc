"""Monsters that a room's prose names: "Three ghouls crouch here", "2 orcs (hp 4, 6)"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.book.monster import Monster
from rules.reading.rooms.creatures import CREATURES, RANKS, ROLES, Known, stem
from rules.reading.statblock.counts import COUNT, NUMBER_WORDS
from rules.reading.statblock.plurals import is_plural, singular
from rules.text.wording import quoted

_WORD = re.compile(r"\d*d\d+(?:[-+]\d+)?|\d+(?:[-,]\d+)?|[^\W\d_]+(?:['-][^\W\d_]+)*|\S")
_COUNT = re.compile(COUNT, re.I)
_ONE = ("a", "an", "one", "1")
_COUNT_AFTER = re.compile(r" ?(?:\(x?(\d+|\d*d\d+(?:\+\d)?)\)|x ?(\d+)\b)")
_TOTALS = r"\d{1,3}(?:x\d)?(?:(?:, ?| and |, and )\d{1,3}(?:x\d)?\b(?! [a-z]{3})){0,40}"
_HIT_POINTS = re.compile(
    rf"[ :,(]{{1,4}}(?:(?:hps?|hit points):? ?({_TOTALS})|({_TOTALS}) ?hps?\b)", re.I
)
_SENTENCE = re.compile(r"(?<=[.!?;]) |\n(?![a-z])")
_LONGEST_NAME = 4
_MOST_ADJECTIVES = 5
_IN_PLAIN_WORDS = [
    (re.compile(pattern, re.I), words)
    for pattern, words in (
        (r" \((?:see )?(?:p\.?|pg\.?|page) ?\d{1,3}\)", ""),
        (r"\b(?:\d{1,2}(?:st|nd|rd|th)[- ]level|\d{1,2} ?HD) (?=[a-z])", ""),
        (r"\bhalf[- ](?:a )?dozen\b", "six"),
        (r"\ba (?:[a-z]+ )?(?:patch|colony|blob) of\b", "a"),
        (r"\b[a-z]+ \((?:treat(?:ed)? as|stats as|use stats for) (?:an? )?([a-z ]{3,30})\)", r"\1"),
        (r"\btwo dozen\b", "24"),
        (r"\b(?:a|the) (?:[a-z]+ )?(?:pair|couple|brace) of\b", "two"),
        (r"\b(?:a|the) trio of\b", "three"),
        (
            r"\b(twenty|thirty|forty|fifty)-(one|two|three|four|five|six|seven|eight|nine)\b",
            lambda found: str(sum(NUMBER_WORDS[word.lower()] for word in found.groups())),
        ),
        # "six (6) orcs", "2-8 (2d4) orcs"
        (rf"\b{COUNT} \((\d+|\d*d\d+(?:[-+]\d+)?)\)(?= [a-z])", r"\1"),
    )
]

_LIKENESS = (
    r"\b(?:statues?|idols?|carvings?|paintings?|portraits?|murals?|frescoe?s?|mosaics?|tapestry"
    r"|tapestries|reliefs?|bones|bodies|body|corpses?|carcass(?:es)?|remains|skulls?|skeletons?"
    r"|heads?|hides?|pelts?|tracks|traces|signs|shape|form|images?|illusion)"
    r"(?: [\w'-]+)? (?:of |shows? |showing |depicts? |depicting |\()"
)
_NOT_HERE = re.compile(
    r"\b(?:dead|slain|stuffed|depicts|depicting|painted|carved|no|not"
    r"|killed by|slain by|left by|like|as)\b"
    r"(?: [\w'-]+){0,2} $"
    r"|\b(?:room|area) #?\w{1,4}, (?:inhabited|where|home)\b.*"
    r"|\b(?:now|once|becomes?|into|if) an? $"
    rf"|{_LIKENESS}(?:[\w',-]+ ){{0,3}}$",
    re.I,
)
_MAY_BE_A_LIKENESS = re.compile(rf"{_LIKENESS}[^()]*$", re.I)
_UNSURE = re.compile(r"\b(?:chance|each)\b|\d%|\b(?:really|actually) an? $", re.I)
_ELSEWHERE = re.compile(
    r" (?:(?!as )\w+ )?(?:from|in|of|at) (?:(?:room|area)s? #?|#)\w?\d| (?:from|in) \d+[.,]"
    r"| (?:lies? )?dead\b| (?:corpse|carcass|bod|bone|skull|head|statue|track)(?:e?s|y|ies)?\b",
    re.I,
)
_LONG_AGO = re.compile(r" (?:was|were|had|once|used to|has \w+ed)\b")
_LIES_STILL = re.compile(r"\b(?:lies?|lying|slumped|sprawled|rests?|chained|hangs?|sits?)\b")
_RISES = re.compile(r"\b(?:animat|rise|rising|attack|undead|stand|guard)", re.I)
# Words that may follow a monster's name. After any other it is an adjective: "a goblin drum".
_NO_NOUN = re.compile(
    r"[a-z]{2,}(?:ing|ed|ly)|is|has|was|had|will|may|can|would|who|that|which|and|or|with|in|on|at"
    r"|of|by|to|from|for|under|behind|beneath|inside|within|atop|near|here|now|asleep|hidden|\W",
    re.I,
)
_MAY_BE_A_VERB = re.compile(r"[a-z]{2,}[^s']s", re.I)
_ENDS_A_PHRASE = re.compile(
    r"of|or|the|with|in|on|at|to|from|by|for|that|is|are|has|have|feet|foot|ft|rounds?|turns?"
    r"|[gscep]p|hp|\W",
    re.I,
)
_BEFORE_A_NUMBER = re.compile(r"room|area|level|page|p|hd|ac|hp|ml|mv|move|morale|xp|#", re.I)


@dataclass(frozen=True)
class Mention:
    monster: Monster | None
    """None for a creature that there are no numbers for."""
    name: str
    """As printed, without a count or adjectives."""
    words: str
    count: str | None
    """As printed. None where the words do not say that any are here: "the goblins have fled"."""
    hp: tuple[int, ...] = ()
    is_further: bool = False
    """They are "2 more goblins"."""
    is_ranked: bool = False
    """ "An orc chief" is not among "6 orcs"."""
    is_guess: bool = False
    """ "The ogre" is probably here, unless it is one of those that are counted."""
    doubt: str = ""

    @property
    def is_many(self) -> bool:
        return self.count not in (*_ONE, None)


def mentions(text: str, known: Known) -> Iterator[Mention]:
    """The text has been through `markup.plain`."""
    for pattern, plainly in _IN_PLAIN_WORDS:
        text = pattern.sub(plainly, text)
    may_rise = bool(_RISES.search(text))
    for sentence in _SENTENCE.split(text):
        sentence = " ".join(sentence.split())
        words = list(_WORD.finditer(sentence))
        at = 0
        while at < len(words):
            size = _size_of_the_name(words[at : at + _LONGEST_NAME], known)
            size += bool(size) and _has_a_calling(words, at, at + size, known)
            if size and (mention := _mention(sentence, words, at, at + size, known)):
                are_bones = stem(mention.name) == "skeleton" and not (may_rise or mention.hp)
                is_still = are_bones and _LIES_STILL.search(sentence)
                yield replace(mention, count=None) if is_still else mention
            at += size or 1


def _size_of_the_name(words: list[re.Match[str]], known: Known) -> int:
    """How many words the longest name has that these begin with."""
    if stem(words[0][0]) not in known.first_words:
        return 0
    for size in range(len(words), 0, -1):
        said = [word[0] for word in words[:size]]
        if all(word[0].isalpha() for word in said) and known.called(" ".join(said)):
            return size
    return int(stem(words[0][0]) in CREATURES)


def _has_a_calling(words: list[re.Match[str]], first: int, end: int, known: Known) -> bool:
    """ "Six orc guards" have, and neither "six orcs guard" nor "an orc guards" has."""
    name = " ".join(word[0] for word in words[first:end])
    calling = words[end][0] if end < len(words) else ""
    if stem(calling) not in RANKS | ROLES or singular(name) != name or not known.called(name):
        return False
    return not (is_plural(calling) and _count_before(words[max(0, first - 8) : first], name))


def _mention(
    sentence: str, words: list[re.Match[str]], first: int, end: int, known: Known
) -> Mention | None:
    start, stop = words[first].start(), words[end - 1].end()
    name, before = sentence[start:stop], sentence[max(0, start - 120) : start]
    following = words[end][0] if end < len(words) else "."
    counted = _count_before(words[max(0, first - 8) : first], name)
    after = _COUNT_AFTER.match(sentence, stop)
    hp = _hit_points(sentence, after.end() if after else stop)
    is_a_verb = _MAY_BE_A_VERB.fullmatch(following) and (
        counted or stem(following) not in CREATURES
    )
    is_one = singular(name) == name and (not counted or counted[0] in _ONE)
    if not (hp or after) and (
        (is_one and not (is_a_verb or _NO_NOUN.fullmatch(following)))
        or _NOT_HERE.search(before)
        or _ELSEWHERE.match(sentence, stop)
    ):
        return None
    count, start = counted or (None, start)
    if after:
        # In a table of wanderers, the number before "Orcs (2d4)" is the row's.
        count, stop = after[1] or after[2], after.end()
    phrase = sentence[start:stop]
    is_further = bool(re.search(r"\b(?:more|other|further|additional) ", phrase))
    mention = _identified(Mention(None, name, phrase, count, hp, is_further), known)
    if hp:
        return replace(mention, count=count or (str(len(hp)) if hp[1:] else _one(name)))
    if _MAY_BE_A_LIKENESS.search(before) and not mention.is_many:
        return replace(mention, count=None)
    if not count and not _stands_alone(name, before, following, mention.monster, known):
        return mention
    is_unsure = _UNSURE.search(before) or _LONG_AGO.match(sentence, stop) or " of the " in phrase
    is_all_it_says = not before and end + 1 >= len(words)
    if is_unsure or not (count or is_all_it_says):
        doubt = f"took {quoted(phrase)} to be in this room"
        return replace(mention, count=count or "1", is_guess=True, doubt=doubt)
    return replace(mention, count=count or "1")


def _one(name: str) -> str | None:
    return None if is_plural(name) else "1"


def _identified(mention: Mention, known: Known) -> Mention:
    """With its monster. An "orc chief" has an orc's numbers, and "6 rats" are giant ones."""
    name = mention.name
    kind, _, calling = name.rpartition(" ")
    monster = known.called(name)
    if monster or ((monster := known.called(kind)) and stem(calling) in ROLES):
        return replace(mention, monster=monster)
    if monster or (mention.is_many and (monster := known.called(f"giant {name}"))):
        doubt = f"gave its numbers to {quoted(mention.words)}"
        return replace(mention, monster=monster, doubt=doubt, is_ranked=bool(known.called(kind)))
    return mention


def _stands_alone(
    name: str, before: str, following: str, monster: Monster | None, known: Known
) -> bool:
    """Whether a name with no count may be of one that is here: "Ogre, asleep", "Grug snores"."""
    if is_plural(name):
        return False
    if not monster:
        return following == "." and bool(re.fullmatch(r"(?:[A-Z][a-z]+ ){0,2}", before))
    if name.istitle() and stem(monster.name) in known.in_an_appendix and before:
        return True
    if re.fullmatch(r"(?i)(?:.*\b(?:by|lives|is|of|sits|sleeps) (?:\w+ )?)?the (?:\w+ )?", before):
        return True
    is_bare = re.fullmatch(r"(?i)(?:.*\bguarded by )?(?:(?!in |to |of )[a-z-]+ )?", before)
    is_a_person = stem(monster.name) in known.in_an_appendix
    return bool(is_bare and (is_a_person or _NO_NOUN.fullmatch(following)))


def _hit_points(sentence: str, at: int) -> tuple[int, ...]:
    """The totals of "(hp 9, 7x2)"."""
    found = _HIT_POINTS.match(sentence, at)
    totals = re.findall(r"(\d+)(?:x(\d))?", found[1] or found[2]) if found else []
    return tuple(int(total) for total, times in totals for _ in range(int(times or 1)))


def _count_before(words: list[re.Match[str]], name: str) -> tuple[str, int] | None:
    """The count of "six hungry wolves" or "six of the wolves", and where it begins."""
    words = [word for word in words if word[0] not in (",", "x")]
    said = [word[0].lower() for word in words]
    last = len(said) - 2 * (said[-2:] == ["of", "the"])
    for end in range(last, max(0, last - _MOST_ADJECTIVES - 1), -1):
        for size in (2, 1):
            count = " ".join(said[max(0, end - size) : end])
            if size <= end and _COUNT.fullmatch(count):
                is_a_value = end > size and _BEFORE_A_NUMBER.fullmatch(said[end - size - 1])
                agrees = singular(name) == name if count in _ONE else is_plural(name)
                return (count, words[end - size].start()) if agrees and not is_a_value else None
        word = said[end - 1]
        is_a_noun = _MAY_BE_A_VERB.fullmatch(word) and not word.endswith(("ous", "less"))
        if _ENDS_A_PHRASE.fullmatch(word) or is_a_noun or (word == "and" and end == last):
            break
    return None
