"""A power written back as the line that would be read as it."""

from collections.abc import Iterator

from rules.book.powers.parts import FATES, NATURES, TIMES
from rules.book.powers.record import KINDS, NAMED_EFFECTS, NamedEffect, Power
from rules.text.wording import listed

_FATES = {fate: word for word, fate in FATES.items()}
_PLURALS = {nature: plural for plural, nature in NATURES.items()}
_TIMES = {times: word for word, times in TIMES.items()}


def write(power: Power) -> str:
    groups = (_roll, _deeds, _effect, _save, whom, _uses, _always)
    return ", ".join(part for group in groups for part in group(power))


def _roll(power: Power) -> Iterator[str]:
    if power.when == "rider":
        yield "on a hit"
    if power.attack is not None:
        yield f"attack {power.attack:+}" if power.attack else "attack"


def _deeds(power: Power) -> Iterator[str]:
    each = " a level" if power.per_level else ""
    if power.damage:
        yield f"{power.damage} {power.kind or 'damage'}{each}"
    elif power.kind:
        yield power.kind
    if power.times > 1:
        yield f"{_TIMES[power.times]} damage"
    if power.heal:
        yield f"heal {power.heal}{each}"
    if power.drain:
        yield f"drain {power.drain} level" + "s" * (power.drain > 1)
    if power.fate:
        yield _FATES[power.fate]
    if power.turns:
        yield "turn"


def _effect(power: Power) -> Iterator[str]:
    if power.effect:
        yield power.effect if power.effect in NAMED_EFFECTS else f"effect {power.effect}"
    if power.helpless and not NAMED_EFFECTS.get(power.effect, NamedEffect()).helpless:
        yield "helpless"
    if power.to_hit:
        yield f"{power.to_hit:+} to hit"
    if power.defense:
        yield f"{power.defense:+} defense"
    if points := power.each_round:
        yield f"heal {points} a round" if points > 0 else f"{-points} damage a round"
    if power.rounds:
        yield "1 round" if power.rounds == "1" else f"{power.rounds} rounds"


def _save(power: Power) -> Iterator[str]:
    if power.save != "none":
        half = " half" if power.save == "half" else ""
        modifier = f" {power.save_modifier:+}" if power.save_modifier else ""
        against = "" if power.against == "spells" else f" against {power.against}"
        yield f"save{half}{modifier}{against}"


def whom(power: Power) -> Iterator[str]:
    if power.on_self:
        yield "self"
    if power.most != (None if power.covers_an_area else 1):
        yield f"up to {power.most}" if power.most else "any number"
    if power.budget:
        yield f"{power.budget} HD"
    if power.top_hit_dice is not None:
        yield f"up to {power.top_hit_dice} HD"
    if power.only:
        yield f"only {_PLURALS[power.only]}"
    yield from (f"not {_PLURALS[nature]}" for nature in power.never)


def _uses(power: Power) -> Iterator[str]:
    if power.uses is not None:
        yield f"{power.uses} in stock" if power.stock else f"{power.uses} a day"


def _always(power: Power) -> Iterator[str]:
    if power.undead:
        yield "undead"
    if power.immune:
        yield f"immune to {listed(power.immune, most=len(KINDS))}"
    if power.harmed_by:
        yield "harmed only by " + ("magic" if power.harmed_by == "magic" else "silver or magic")
    if power.regenerates:
        yield f"regenerates {power.regenerates}"
    if power.unless:
        yield f"unless felled by {listed(power.unless, 'or', most=len(KINDS))}"
