"""Reading a power's line: "1d6 fire a level, save half"."""

import re
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.book.powers import parts
from rules.book.powers.record import OWN_HP, Power
from rules.errors import RuleError
from rules.text.names import plain_signs, tidy
from rules.text.wording import quoted

EXAMPLE = "1d6 fire a level, save half"
_LISTS = ("never", "immune", "unless")
_MOST_DICE_A_LEVEL = 5


def read(name: str, line: str, known: Power | None = None) -> Power:
    """A line that does not say what is done, such as "2 a day", amends the `known` power."""
    fields = _fields(plain_signs(tidy(line, "power's line", limits.POWER_LINE)).lower())
    saves = fields.pop("saves", False)
    power = Power(name=name, **fields)
    if known and not (power.is_active or power.is_passive):
        power = replace(known, **fields)
    elif "most" not in fields and power.covers_an_area:
        power = replace(power, most=None)
    if saves and power.save == "none":
        power = replace(power, save="negates")
    if reason := _conflict(power):
        raise RuleError(f'{quoted(line)} {reason} A line looks like "{EXAMPLE}".')
    return replace(power, when="always") if power.is_passive else power


def _fields(line: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for part in parts.split(line):
        if (found := parts.fields_of(part)) is None:
            raise RuleError(
                f"I do not understand {quoted(part)} in that power. A line has parts between "
                f'commas, like "{EXAMPLE}". /help topic:power lines lists them all.'
            )
        for field, value in found.items():
            if field in _LISTS and isinstance(value, tuple):
                value = tuple(dict.fromkeys((*fields.get(field, ()), *value)))
            elif fields.get(field, value) != value:
                raise RuleError(
                    f"{quoted(part)} goes against an earlier part of that power. "
                    f'Keep one of them, as in "{EXAMPLE}".'
                )
            fields[field] = value
    return fields


def _conflict(power: Power) -> str | None:
    if not (power.is_active or power.is_passive):
        return "does not say what the power does: damage, healing, an effect or a fate."
    if power.unless and not power.regenerates:
        return 'has "unless", which goes only with "regenerates".'
    if power.is_passive:
        passive = ("undead", "immune", "harmed_by", "regenerates", "unless")
        alone = Power(name=power.name, **{field: getattr(power, field) for field in passive})
        mixed = alone != replace(power, when="used")
        return "mixes what is always on with what is used. Make two powers." if mixed else None
    return _rolls_conflict(power) or _parts_conflict(power)


def _rolls_conflict(power: Power) -> str | None:
    if power.times > 1 and (power.attack is None or power.damage):
        return 'multiplies a weapon\'s damage, so it needs "attack" and no dice of its own.'
    if power.attack is not None and (power.when == "rider" or power.heal or power.turns):
        return 'cannot have "attack" as well as "on a hit", "heal" or "turn".'
    if power.attack is not None and (power.most != 1 or power.budget):
        return "makes an attack roll, so it has one target."
    if power.save == "half" and (not power.damage or power.attack is not None):
        return 'has "save half", which needs damage and no attack roll.'
    if power.per_level:
        simple = re.fullmatch(r"(?:([0-9]+)d[0-9]+[-+]?)?[0-9]*", power.damage or power.heal)
        if power.damage == OWN_HP or not simple or int(simple[1] or 0) > _MOST_DICE_A_LEVEL:
            return f"can have up to {_MOST_DICE_A_LEVEL} dice a level, all alike."
    return None


def _parts_conflict(power: Power) -> str | None:
    if power.heal and power.harms:
        return "both heals and harms. Make two powers."
    if power.rounds and not power.has_effect:
        return 'has rounds, but no effect to last for them, such as "held" or "+1 to hit".'
    if power.on_self and (power.harms or power.most != 1):
        return 'has "self", which is for a power that helps its user and nobody else.'
    if power.when == "rider" and (not power.harms or power.turns or power.budget):
        return "is on a hit, so it must harm the one who is hit."
    return None
