"""Documents to and from JSON: {"version": 4, "document": …}, or the bare document at version 1.

Defaults are written out, so changing one rewrites no old game.
"""

import logging
from functools import cache
from typing import Any, TypeVar

import msgspec

from bot.storage.upgrades import UPGRADES
from rules.errors import RuleError
from rules.text.wording import quoted

T = TypeVar("T")
log = logging.getLogger(__name__)

VERSION = len(UPGRADES) + 1


class UnreadableError(RuleError):
    """A stored document cannot be read, and so must not be written over."""


class DamagedError(UnreadableError):
    pass


class NewerError(UnreadableError):
    """To read it as far as we can would drop the rest at the next write."""


class _Versioned(msgspec.Struct):
    version: int = 1
    document: msgspec.Raw = msgspec.Raw()


def encode(value: object) -> str:
    return msgspec.json.encode({"version": VERSION, "document": value}).decode()


def decode(text: str, kind: type[T]) -> T:
    try:
        value: T = _decoder(kind).decode(_up_to_date(text, kind))  # type: ignore[arg-type]
    # An upgrade that meets a document of the wrong shape fails in Python's own ways.
    except (msgspec.MsgspecError, LookupError, TypeError, AttributeError) as error:
        raise DamagedError(
            "Something that is stored for this is damaged, so nothing was changed. "
            "Whoever hosts the bot can restore it from a backup.",
            code="damaged",
        ) from error
    return value


def unless_unreadable(text: str, kind: type[T], guild_id: int) -> T | None:
    """Decode one row of a list. One that cannot be read is logged, and left out."""
    try:
        return decode(text, kind)
    except UnreadableError as error:
        log.warning("Left out a %s of server %s: %s", kind.__name__, guild_id, error)
        return None


def is_damaged(text: str, kind: type) -> bool:
    """What a newer version stored is not."""
    try:
        decode(text, kind)
    except UnreadableError as error:
        return isinstance(error, DamagedError)
    return False


def check_readable(text: str, kind: type, name: str, command: str) -> None:
    """Refuse to go on over an unreadable row. `command` is the one that drops it."""
    try:
        decode(text, kind)
    except DamagedError:
        raise DamagedError(
            f"What is saved as {quoted(name)} is damaged, so nothing was changed. Whoever "
            f"hosts the bot can restore it, or Manage Server can drop it with {command}.",
            code="damaged",
        ) from None


def _up_to_date(text: str, kind: type) -> str | bytes | msgspec.Raw:
    stored = _decoder(_Versioned | list[msgspec.Raw]).decode(text)
    versioned = isinstance(stored, _Versioned) and stored.version > 1
    version, document = (stored.version, stored.document) if versioned else (1, text)
    if version > VERSION:
        raise NewerError(
            "A newer version of Boxcars stored this, so nothing was changed. "
            "Ask whoever hosts the bot to upgrade it.",
            code="newer_version",
        )
    if version == VERSION:
        return document
    plain = msgspec.json.decode(document)
    for upgrade in UPGRADES[version - 1 :]:
        upgrade(kind.__name__, plain)
    return msgspec.json.encode(plain)


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)
