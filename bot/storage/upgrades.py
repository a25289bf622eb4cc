"""What each version of the documents changed. A new field with a fitting default needs no code.

An upgrade changes a document's plain JSON in place, given the name of its class. It uses nothing
from `rules`, whose meaning moves on.
"""

from collections.abc import Callable
from typing import Any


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


UPGRADES: tuple[Callable[[str, Any], None], ...] = (_to_version_2,)
