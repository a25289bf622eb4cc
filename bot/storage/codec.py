"""Documents to and from JSON. Defaults are written out, so changing one rewrites no old game."""

from functools import cache
from typing import Any, TypeVar

import msgspec

from rules.errors import RuleError

T = TypeVar("T")


class DamagedError(RuleError):
    """A stored document cannot be read."""


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode(text: str, kind: type[T]) -> T:
    try:
        value: T = _decoder(kind).decode(text)  # type: ignore[arg-type]
    except msgspec.MsgspecError as error:
        raise DamagedError(
            "Something that is stored for this is damaged, so nothing was changed. "
            "Whoever hosts the bot can restore it from a backup."
        ) from error
    return value


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)
