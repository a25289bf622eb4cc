"""What each version of the documents changed. A new field with a fitting default needs no code.

An upgrade changes a document's plain JSON in place, given the name of its class. It uses nothing
from `rules`, whose meaning moves on.
"""

import hashlib
from collections.abc import Callable
from typing import Any

from bot.storage.power_lines import give_powers_lines


def _to_version_2(kind: str, document: Any) -> None:
    if kind == "Entry":
        for event in document["events"]:
            if event["type"] == "struck":
                _give_terms_roles(event["blow"])


def _give_terms_roles(blow: Any) -> None:
    """Version 1 told the terms of a sum apart by the labels that they are shown with."""
    roles = {"modifier": "modifier", "pips": "pips", "AC": "ac", "past AC 0": "ac", "over": "over"}
    for term in (*blow["aim"]["terms"], blow["aim"]["goal"]):
        term["role"] = roles.get(term["label"])
    if blow["damage"] and blow["damage"]["protection"]:
        blow["damage"]["protection"]["role"] = "protection"


def _to_version_3(kind: str, document: Any) -> None:
    _follow_the_game(document)
    give_powers_lines(document)
    _give_characters_ids(
        [document["action"], document.get("further")] if kind == "Entry" else document
    )


def _follow_the_game(part: Any) -> None:
    """`classic` now has Swords & Wizardry's death, and a turning that took no roll needs 0.

    Experience was counted from 0 at any level.
    """
    if isinstance(part, dict):
        if part.get("name") == "classic" and part.get("at_zero") == "vanquished":
            part["at_zero"] = "unconscious"
        if part.get("type") == "turned" and (part["needs"] or 0) < 7:
            part["needs"] = 0
        if part.get("experience") and "sheet" in part:
            part["earned_from_zero"] = part["experience"]
        part = list(part.values())
    for inner in part if isinstance(part, list) else ():
        _follow_the_game(inner)


def _give_characters_ids(part: Any) -> None:
    """Find every character and every recruit, at any depth."""
    if isinstance(part, dict):
        if "saved" in part or part.get("sheet", {}).get("type") == "character":
            part["character_id"] = id_from_name(part["name"])
        part = list(part.values())
    for inner in part if isinstance(part, list) else ():
        _give_characters_ids(inner)


def id_from_name(name: str) -> int:
    """The id of a character from before version 3, when its name was unique on its server."""
    return int.from_bytes(hashlib.blake2s(name.encode(), digest_size=6).digest()) | 1 << 48


def _to_version_4(kind: str, part: Any) -> None:
    """A monster's race leaves the name of the class that it saves as, and a spell is renamed."""
    if isinstance(part, dict):
        race, _, calling = (part.get("saves_as") or [""])[0].partition(" ")
        if calling and race in ("dwarf", "elf", "halfling"):
            part["saves_as"][0], part["save_race"] = calling, race
        if part.get("name") == "cure wounds" and "line" in part:
            part["name"] = "cure light wounds"
        for names in filter(None, map(part.get, ("spent", "book", "prepared"))):
            if isinstance(names, list):
                names[:] = ["cure light wounds" if n == "cure wounds" else n for n in names]
        part = list(part.values())
    for inner in part if isinstance(part, list) else ():
        _to_version_4(kind, inner)


UPGRADES: tuple[Callable[[str, Any], None], ...] = (_to_version_2, _to_version_3, _to_version_4)
