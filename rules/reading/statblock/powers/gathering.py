"""All that a block says of a monster's abilities, sorted into powers and text for the GM."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.book.monster import NO_ATTACK, NO_DAMAGE, RoutineAttack
from rules.book.powers import Power, power, powers, write
from rules.errors import RuleError
from rules.limits import USES
from rules.reading.statblock.attacks import Attacks, split
from rules.reading.statblock.notes import Notes
from rules.reading.statblock.powers import defenses
from rules.reading.statblock.powers.harms import harms_in, is_from_afar, line_for
from rules.reading.statblock.powers.spells import CASTS, spell_in
from rules.text.wording import quoted

_LONGEST_DESCRIPTION = 8000
_LONGEST_STATEMENT = 400
_NOTE = re.compile(r"\W{0,3}([A-Z][\w' -]{2,30}: .+)")
_SAID_BY_A_POWER = re.compile(
    r"\b(?:poison\w*|venom\w*|lethal|paraly\w+|petrif\w+|turns?|stone|energy|levels?|drains?"
    r"|breath\w*|regenerat\w+|undead|immun\w+|magic\w*|silver|weapons?|wpns?|hit|harmed|only|better"
    r"|saves?|no|die|half|damage|hp|rounds?|rd|day|spells?|touch|bite|sting|or|and|to|by|for|with"
    rf"|can|be|a|per|vs|{'|'.join(defenses.KIND_WORDS.values())})\b|\+1\b|[^\w%]",
    re.I,
)


@dataclass
class Abilities:
    routine: tuple[RoutineAttack, ...]
    powers: tuple[Power, ...]
    special: list[str]


@dataclass
class _Statement:
    text: str
    in_prose: bool = False
    of_spells: bool = False
    is_kept: bool = True
    """Plain description is not, unless it turns out to tell of a power."""
    after_a_comma: bool = False
    powers: list[str] = field(default_factory=list)


def abilities(
    name: str, hit_dice: int, attacks: list[Attacks], texts: dict[str, str], notes: Notes
) -> Abilities:
    """`texts` has the block's "special", "spells", "powers" and "description"."""
    if (exact := _in_our_notation(texts.get("powers"))) is not None:
        # The GM has said what the powers are, so no other text is searched.
        names = {each.name.lower(): each for each in exact if each.when == "rider"}
        rests = [(a, [part.strip() for part in a.rest.split("+")]) for a in attacks]
        riders = [[names[p.lower()] for p in parts if p.lower() in names] for _, parts in rests]
        unknown = [part for _, parts in rests for part in parts if part.lower() not in names]
        return _assembled(attacks, riders, exact, [texts.get("special", ""), *notes.kept, *unknown])
    carried = {a.rest: _Statement(a.rest) for a in attacks if a.rest}
    statements = [*_statements(texts, notes.kept), *carried.values()]
    found = _always_on(name, statements, notes) | _spells(statements)
    said: dict[str, list[_Statement]] = {}
    for statement in statements:
        for harm in [] if statement.of_spells else harms_in(statement.text, statement.in_prose):
            said.setdefault(harm, []).append(statement)
    riders = [[] for _ in attacks]
    for harm, about in said.items():
        text = "; ".join(statement.text for statement in about)
        carriers = [i for i, a in enumerate(attacks) if a.rest and carried[a.rest] in about]
        from_afar = not carriers and (not attacks or is_from_afar(about[0].text))
        with suppress(RuleError):
            if line := line_for(
                harm, f"{text} ({name})" if harm == "paralysis" else text, hit_dice
            ):
                on_a_hit = harm != "breath" and not from_afar
                found[harm] = power(harm, f"on a hit, {line}" if on_a_hit else line)
                for statement in about:
                    statement.powers.append(harm)
                for i in _carriers(harm, text, attacks, carriers, notes) if on_a_hit else []:
                    riders[i].append(found[harm])
    for each in found:
        if all(s.in_prose for s in statements if each in s.powers) and each in said:
            notes.assumed.append(f"{each}, from its description")
    kept: list[str] = []
    goes_on = False
    for statement in statements:
        goes_on = goes_on and statement.after_a_comma
        if _says_more(statement, found):
            text = _text_of(statement, attacks, carried)
            kept.append(f"{kept.pop()}, {text}" if goes_on else text)
            goes_on = True
    return _assembled(attacks, riders, tuple(found.values()), kept, notes)


def _in_our_notation(text: str | None) -> tuple[Power, ...] | None:
    """A book may have a Powers field too, in words of its own."""
    if text is None or text.lower() == "none":
        return None if text is None else ()
    try:
        return powers(text)
    except RuleError:
        if ":" in text:
            raise
        return None


def _statements(texts: dict[str, str], kept: list[str]) -> Iterator[_Statement]:
    for label in ("special", "powers", "spells", "kept"):
        for clause in kept if label == "kept" else split(texts.get(label, ""), r";|\. (?=[A-Z])"):
            of_spells = label == "spells" or bool(CASTS.search(clause))
            items: list[str] = []
            for item in filter(None, split(clause, r", | \+ (?=[a-z])")):
                goes_on = items and defenses.IMMUNITY.search(items[-1])
                if goes_on and defenses.BARE_KIND.fullmatch(item[:60]):
                    items[-1] += f", {item}"
                else:
                    items.append(item)
            for i, item in enumerate(items):
                yield _Statement(item, of_spells=of_spells, after_a_comma=i > 0)
    unwrapped = re.sub(r"\n(?=[a-z(])", " ", texts.get("description", "")[:_LONGEST_DESCRIPTION])
    for line in filter(None, unwrapped.split("\n")):
        if note := _NOTE.match(line):
            if not note[1].startswith("SRD"):
                yield _Statement(note[1].removesuffix("."), in_prose=True)
        else:
            sentences = re.split(r"(?<=[a-z)]{2})[.!?] ", line)
            yield from (_Statement(s[:_LONGEST_STATEMENT], True, is_kept=False) for s in sentences)


def _always_on(name: str, statements: list[_Statement], notes: Notes) -> dict[str, Power]:
    found: dict[str, Power] = {}
    readers = {
        "weapon immunity": defenses.weapon_immunity,
        "regeneration": defenses.regeneration,
        "immunity": defenses.immunity,
    }
    for statement in statements:
        for called, reader in readers.items():
            if line := reader(statement.text):
                new = power(called, line)
                old = found.get(called, new)
                found[called] = replace(old, immune=tuple(dict.fromkeys(old.immune + new.immune)))
                statement.powers.append(called)
        if defenses.is_undead(statement.text):
            found["undead"] = power("undead")
            statement.powers.append("undead")
    if "undead" not in found and (defenses.is_undead(name) or defenses.is_named_as_undead(name)):
        found["undead"] = power("undead")
        notes.assumed.append("undead, by its name")
    if "undead" in found and "immunity" in found:
        more = tuple(k for k in found["immunity"].immune if k not in found["undead"].immune)
        found["immunity"] = replace(found["immunity"], immune=more)
        if not more:
            del found["immunity"]
    return found


def _spells(statements: list[_Statement]) -> dict[str, Power]:
    found: dict[str, Power] = {}
    for statement in statements:
        casts = CASTS.search(statement.text)
        if (statement.in_prose and not casts) or defenses.IMMUNITY.search(statement.text):
            continue
        text = statement.text[casts.end() :] if casts else statement.text
        for item in split(text, r"[,;]|/(?! ?day)| and "):
            if spell := spell_in(item, statement.of_spells or bool(casts)):
                earlier = found.get(spell.name)
                if earlier and earlier.uses and spell.uses:
                    spell = replace(spell, uses=min(USES, earlier.uses + spell.uses))
                found[spell.name] = spell
                statement.powers.append(spell.name)
    return found


def _carriers(
    harm: str, text: str, attacks: list[Attacks], printed_on: list[int], notes: Notes
) -> list[int]:
    """Which attacks of the routine a rider goes with. None at all means every one."""
    alike = [(attack.name, attack.damage) for attack in attacks]
    if printed_on:
        # "1d3/1d3/1d3 + paralysis" prints it once for all.
        return [i for i, each in enumerate(alike) if each in [alike[j] for j in printed_on]]
    names = [attack.name.lower() for attack in attacks]
    guesses = [
        [i for i, name in enumerate(names) if name and name in text.lower()],
        [i for i, attack in enumerate(attacks) if attack.damage in (NO_DAMAGE, "0")],
        [i for i, name in enumerate(names) if harm == "poison" and "sting" in name],
        [i for i, name in enumerate(names) if harm == "poison" and "bite" in name],
    ]
    if not any(guesses) and len(set(alike)) > 1:
        notes.doubts.append(f"put {harm} on every attack, since the block does not say which")
    return next(filter(None, guesses), list(range(len(attacks))))


def _says_more(statement: _Statement, found: dict[str, Power]) -> bool:
    """Whether the statement has a word or a number that its powers do not stand for."""
    if not statement.powers:
        return statement.is_kept
    lines = " ".join(f"{n} {write(found[n])}" for n in statement.powers if n in found).lower()
    left = _SAID_BY_A_POWER.sub(" ", statement.text).lower().split()
    return not set(left) <= set(re.findall(r"\w+", lines))


def _text_of(statement: _Statement, attacks: list[Attacks], carried: dict[str, _Statement]) -> str:
    if carried.get(statement.text) is not statement:
        return statement.text
    name = next(attack.name for attack in attacks if attack.rest == statement.text)
    return f"{name or 'attack'} ({statement.text})"


def _assembled(
    attacks: list[Attacks],
    riders: list[list[Power]],
    found: tuple[Power, ...],
    kept: list[str],
    notes: Notes | None = None,
) -> Abilities:
    routine = []
    hurts = any(attack.damage for attack in attacks)
    for attack, its_riders in zip(attacks, riders, strict=True):
        if attack.damage or its_riders or not hurts or notes is None:
            damage = NO_DAMAGE if attack.damage == "0" else attack.damage or NO_DAMAGE
            routine.append(RoutineAttack(attack.name, damage, tuple(its_riders)))
        else:
            name = quoted(attack.name or attack.rest or "an attack")
            notes.assumed.append(f"no roll for {name}, which lists no damage")
            kept += [] if attack.rest else [attack.printed]
    others = tuple(each for each in found if not any(each in some for some in riders))
    return Abilities(
        tuple(routine) or (NO_ATTACK,), others, list(dict.fromkeys(filter(None, kept)))
    )
