"""From a typed name to combatants, among those whom the viewer can see."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.combatants.combatant import PARTY, friendly_sides
from rules.effects.effect import home_side
from rules.errors import RuleError
from rules.limits import LISTED_NAMES, NAME
from rules.play.actions import Ids, Spread
from rules.reading.statblock import plural
from rules.text.names import EVERYONE, did_you_mean, key, plain_signs
from rules.text.wording import listed, quoted
from rules.views.view import Scene, Seen

LONGEST_LIST = 2000
ALLIED = "Allied "
_NUMBERS = re.compile(r"(.*?)\s*(?<![0-9])([0-9]{1,3})(?:\s*(?:-|to)\s*([0-9]{1,3}))?")


class Found(NamedTuple):
    name: str
    members: tuple[Seen, ...]
    spread: Spread
    """How attacks are shared out among them."""

    @property
    def ids(self) -> Ids:
        return tuple(who.id for who in self.members)

    def in_sight(self) -> "Found":
        """Without the hidden and the absent, unless they are all that was named."""
        members = tuple(who for who in self.members if not (who.hidden or who.absent))
        return self._replace(members=members) if members and self.spread != "in_turn" else self


def single(who: Seen) -> Found:
    return Found(who.name, (who,), "in_turn")


def bands(everyone: Iterable[Seen]) -> list[Found]:
    """Monsters of one kind, side and owner together, as they are shown and offered."""
    alike: dict[object, list[Seen]] = {}
    for who in everyone:
        alike.setdefault((who.kind or who.id, who.side, who.owner), []).append(who)
    return [
        Found(plural(band[0].kind), tuple(band), "most_hurt") if band[1:] else single(band[0])
        for band in alike.values()
    ]


def players_sides(scene: Scene) -> set[str]:
    characters = (who for who in scene.everyone if who.is_character)
    return friendly_sides({home_side(who.side, who.effects) for who in characters}) or {PARTY}


def groups(scene: Scene) -> list[Found]:
    """Each kind of monster. Where the party has allies of that kind too, they are named apart."""
    friendly = players_sides(scene)
    kinds: dict[tuple[bool, str], list[Seen]] = {}
    for who in sorted(scene.everyone, key=lambda who: who.side in friendly):
        if who.kind:
            kinds.setdefault((who.side in friendly, key(who.kind)), []).append(who)
    return [
        Found(
            ALLIED * (allied and (False, kind) in kinds) + plural(group[0].kind),
            tuple(group),
            "most_hurt",
        )
        for (allied, kind), group in kinds.items()
    ]


def sides(scene: Scene) -> list[Found]:
    return [
        Found(side, tuple(who for who in scene.everyone if who.side == side), "random")
        for side in scene.sides
    ]


def singles(scene: Scene) -> list[Found]:
    """A hidden namesake comes after the combatant whom the players know by that name."""
    known_first = sorted(scene.everyone, key=lambda who: who.hidden)
    return [single(who) for who in known_first]


def find(scene: Scene, text: str) -> Found:
    """A combatant, a group, a side, or a list of those: "Brom, Orc 1–4 and 7"."""
    names = _names(scene)
    if whole := names.get(key(text)):
        return whole
    found = list(_listed(names, plain_signs(text[:LONGEST_LIST])))
    if len(found) == 1:
        return found[0]
    members = {who.id: who for one in found for who in one.in_sight().members}
    return Found(listed(one.name for one in found), tuple(members.values()), "in_turn")


def find_one(scene: Scene, text: str) -> Seen:
    members = find(scene, text).members
    if len(members) > 1:
        raise RuleError(f"That takes one combatant: {listed((w.name for w in members), 'or')}?")
    return members[0]


def _names(scene: Scene) -> dict[str, Found]:
    """Everything that can be named. A combatant wins over a group, and a group over a side."""
    names: dict[str, Found] = {}
    for spelling, found in _spellings(scene):
        names.setdefault(key(spelling), found)
    return names


def _spellings(scene: Scene) -> Iterator[tuple[str, Found]]:
    yield from ((one.name, one) for one in singles(scene))
    for group in groups(scene):
        yield from ((group.members[0].kind, group), (group.name, group))
    yield from ((side.name, side) for side in sides(scene))
    if scene.combatants:
        yield from ((word, Found(word, tuple(scene.everyone), "random")) for word in EVERYONE)


def _listed(names: dict[str, Found], text: str) -> Iterator[Found]:
    stem = ""
    parts = [part.strip() for part in re.split(r",|\s(?:and|&)\s", text) if part.strip()]
    if len(parts) > LISTED_NAMES:
        raise RuleError(
            f"A list takes at most {LISTED_NAMES} names. Name a group, or a range like Orc 1-50.",
            code="too_many_names",
        )
    for part in parts or [text]:
        numbered = _NUMBERS.fullmatch(part) if len(part) <= 2 * NAME else None
        if key(part) in names or not numbered or not (numbered[1] or stem):
            found = _nearest(names, part)
            stem = found.name.rpartition(" ")[0]
            yield found
            continue
        first = _nearest(names, f"{numbered[1] or stem} {numbered[2]}")
        stem = first.name.rpartition(" ")[0]
        rest = range(int(numbered[2]) + 1, int(numbered[3] or 0) + 1)
        yield first
        yield from filter(None, (names.get(key(f"{stem} {number}")) for number in rest))


def _nearest(names: dict[str, Found], text: str) -> Found:
    """The one name that the text is, or is short for: "g2" for Goblin 2, "chief" for Orc Chief."""
    if found := names.get(key(text)):
        return found
    distinct = {(found.name, found.spread): found for found in names.values()}
    options = [found for found in distinct.values() if found.name not in EVERYONE]
    matches = [found for found in options if is_short_for(text, found.name)]
    matches = [found for found in matches if found.spread != "random"] or matches
    matches = [found for found in matches if not found.name.startswith(ALLIED)] or matches
    # "gob" is short for each goblin and for all of them, and means all of them.
    widest = max(matches, key=lambda found: len(found.members), default=None)
    if widest and {id for found in matches for id in found.ids} <= set(widest.ids):
        return widest
    if matches:
        candidates = dict.fromkeys(found.name for found in matches)
        raise RuleError(f"{quoted(text)} could be {listed(candidates, 'or')}. Type more of it.")
    hint = did_you_mean(text, [found.name for found in options]) or " Pick a name from the list."
    raise RuleError(f"No one here is called {quoted(text)}.{hint}", code="unknown_name")


def is_short_for(text: str, name: str) -> bool:
    """The start of the name or of one of its words, or its initials; then its number in full."""
    letters, number = _letters_and_number(text)
    words = _words(name)
    if not letters or (number and words[-1:] != (number,)):
        return False
    initials, endings = _initials_and_endings(words[:-1] if number else words)
    stem = letters.removesuffix("s") if number and letters[1:] else letters
    return letters == initials or f" {stem}" in endings


@lru_cache(maxsize=64)
def _letters_and_number(text: str) -> tuple[str, str]:
    letters = key(text).rstrip("0123456789")
    return letters, key(text)[len(letters) :]


@lru_cache(maxsize=1024)
def _words(name: str) -> tuple[str, ...]:
    return tuple(key(word) for word in name.split())


@lru_cache(maxsize=1024)
def _initials_and_endings(words: tuple[str, ...]) -> tuple[str, str]:
    """An ending is the name from one of its words on. Each has a space before it."""
    endings = (" " + "".join(words[start:]) for start in range(len(words)))
    return "".join(word[:1] for word in words), "".join(endings)
