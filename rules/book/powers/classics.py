"""A power as a sheet holds it, and those that are known by name: the lines of classics.csv."""

import csv
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import NamedTuple, TypeVar

from msgspec import Struct

from rules import limits
from rules.book.powers import conditions, notation, parts
from rules.book.powers.forms import COST, USES
from rules.book.powers.parts import EXAMPLE, Parts
from rules.book.powers.record import Rule, Targeting, Trigger
from rules.errors import RuleError
from rules.text.names import did_you_mean, key, tidy
from rules.text.wording import quoted

S = TypeVar("S")


class Power(Struct, frozen=True, dict=True, cache_hash=True):
    """Anything besides a plain attack, from a spell to a ghoul's touch."""

    name: str
    line: str = ""
    """All that it does, or only how it differs from the known power of that name."""

    @cached_property
    def rule(self) -> Rule:
        return _rule(self.name, self.line)

    @cached_property
    def when(self) -> Trigger:
        return self.rule.trigger

    @property
    def targeting(self) -> Targeting:
        return self.rule.targeting

    @property
    def uses(self) -> int | None:
        return self.rule.uses

    @property
    def stock(self) -> bool:
        """Rest does not bring its uses back."""
        return self.has("stock")

    @property
    def harms(self) -> bool:
        return self.rule.harms

    @property
    def is_active(self) -> bool:
        """Does something to someone."""
        return bool(self.rule.steps) or self.rule.attack is not None

    def has(self, *forms: str) -> bool:
        """Whether its line has a part of any of these `forms.FORMS`."""
        return not self.rule.parts.keys().isdisjoint(forms)

    def step(self, kind: type[S]) -> S | None:
        return next((step for step in self.rule.steps if isinstance(step, kind)), None)


class _Classic(NamedTuple):
    name: str
    line: str
    kind: str
    other_names: list[str]


@cache
def _classics() -> dict[str, _Classic]:
    table = files("rules.book.powers").joinpath("classics.csv").read_text(encoding="utf-8")
    return {
        name: _Classic(name, line + ", 1 a day" * (kind == "spell"), kind, also.split("/"))
        for name, line, kind, also in csv.reader(table.splitlines()[1:])
    }


def _read(line: str) -> Parts:
    return parts.read(line, conditions.names())


def _line(of: Parts) -> str:
    return parts.write(of, conditions.names())


@lru_cache(maxsize=4096)
def _rule(name: str, line: str) -> Rule:
    own = _read(line)
    if name in _classics() and not notation.says_what_is_done(own):
        own = parts.merged(_read(_classics()[name].line), own)
    return notation.rule_of(own)


@cache
def known() -> Mapping[str, Power]:
    """By the `names.key` of each name that they go by."""
    every = _classics().values()
    return {key(n): Power(c.name) for c in every for n in (c.name, *c.other_names) if n}


@cache
def of_kind(kind: str) -> tuple[Power, ...]:
    """A kind is spell, turning, backstab or gear."""
    return tuple(Power(each.name) for each in _classics().values() if each.kind == kind)


def write(power: Power, without: Iterable[str] = ("unlimited",)) -> str:
    """All that it does, as the line that would be read as it."""
    return _line({w: part for w, part in power.rule.parts.items() if w not in {*without, "inert"}})


def amended(power: Power, line: str) -> Power:
    """With the line's parts in place of its own. Uses that are the known power's are not kept."""
    own = parts.merged(_read(power.line), _read(line))
    usual = Power(power.name).rule.parts if not notation.says_what_is_done(own) else {}
    same = {what for what in USES if own.get(what) == usual.get(what)}
    same |= set() if usual.keys() & USES else {"unlimited"}
    return Power(power.name, _line({what: own[what] for what in own if what not in same}))


def with_uses(power: Power, uses: int | None) -> Power:
    counted = f"{uses} in stock" if power.stock else f"{uses} a day"
    return amended(power, counted if uses else "at will")


@lru_cache(maxsize=4096)
def over(power: Power, base: Power) -> Power:
    """A known power as a game has it, with the sheet's changes and the sheet's uses."""
    if notation.says_what_is_done(own := _read(power.line)):
        return power
    uses = {what: part for what, part in power.rule.parts.items() if what in USES}
    return Power(power.name, _line(parts.merged(base.rule.parts, {**uses, **own})))


def power(name: str, line: str = "", own: Iterable[Power] = ()) -> Power:
    """A known power, one amended by a line such as "save +2", or one that the line spells out.

    A sheet's `own` powers come before the classics.
    """
    name = tidy(name, "power's name")
    if ":" in name:
        raise RuleError(
            "A power's name cannot hold a colon. Give what it does apart from its name."
        )
    classic = known().get(key(name))
    names = (key(name), key(classic.name) if classic else "")
    classic = next((power for power in own if key(power.name) in names), classic)
    if line.strip():
        return _with_line(name, classic, tidy(line, "power's line", limits.POWER_LINE))
    if classic:
        return classic
    raise RuleError(
        f"{quoted(name)} is not a power that I know.{did_you_mean(name, _classics())} "
        f'For a new one, give what it does too, like "{EXAMPLE}": as does on a sheet, '
        "or after a colon in /cast."
    )


def _with_line(name: str, classic: Power | None, line: str) -> Power:
    if classic and not notation.says_what_is_done(_read(line)):
        made = amended(classic, line)
    else:
        made = amended(Power(classic.name if classic else name, _line(_read(line))), "")
    if reason := notation.conflict(made.rule):
        raise RuleError(f'{quoted(line)} {reason} A line looks like "{EXAMPLE}".')
    # A game may have its own line for a spell, so one that is spelled out stays so.
    if made.name not in _classics() or Power(made.name) in of_kind("spell"):
        return made
    usual, own = Power(made.name).rule.parts, made.rule.parts
    changes = {what: part for what, part in own.items() if usual.get(what) != part}
    changes |= {"unlimited": parts.Part()} if not own.keys() & USES else {}
    lean = amended(Power(made.name), _line(changes))
    return lean if write(lean) == write(made) and not notation.says_what_is_done(changes) else made


def opposite(of: Power) -> Power:
    """What a cure, or its reverse, is to the undead."""
    what = next(what for what in notation.OPPOSITES if of.has(what))
    line = notation.OPPOSITES[what].format(of.rule.parts[what].dice)
    kept = {form: part for form, part in of.rule.parts.items() if form in ("per_level", *COST)}
    return Power(of.name, _line({**_read(line), **kept}))


def choice_in(text: str) -> str:
    """What follows the colon of "conjure elemental: fire", unless that is a line."""
    after = text.partition(":")[2].strip()
    try:
        return after if _read(after).keys() == {"kind"} else ""
    except RuleError:
        return after


def powers(text: str) -> tuple[Power, ...]:
    """Several, between semicolons: "undead; sleep: 2 a day; star dart: 7 fire"."""
    entries = (entry.partition(":") for entry in text.split(";") if entry.strip())
    return tuple(power(name, line) for name, _, line in entries)
