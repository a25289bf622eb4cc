"""What follows from a combatant's powers: what it is, what cannot harm it, what it has left."""

import re
from contextlib import suppress
from functools import lru_cache

from rules.book import items, powers
from rules.book.equipment import Weapon
from rules.book.games import GAMES
from rules.book.monster import Monster
from rules.book.powers import PERSON, UNDEAD, Power, conditions, record
from rules.book.powers.forms import CHOICES
from rules.book.powers.words import CASTER, EVERYTHING, NATURES, SPELLS, TIMES
from rules.book.ruleset import RuleSet
from rules.combatants import stats
from rules.combatants.combatant import Character, Combatant
from rules.effects import resistance as resisting
from rules.effects.effect import Effect, row_for
from rules.effects.modifiers import Modifier
from rules.effects.resistance import Resistance
from rules.errors import RuleError
from rules.text.names import did_you_mean, key
from rules.text.wording import listed, quoted

MAGIC_FROM_HIT_DICE = 4
LARGEST_PERSON = 4
LARGE = 4
_SCROLL = re.compile(r"(?i) *(?:scroll of (.+)|(.+) scroll) *")
REGENERATING = "regenerating"


def are_secret(who: Combatant) -> bool:
    """Players never see the powers of a monster that the GM runs, even with its numbers open."""
    return who.owner is None and type(who.sheet) is Monster


def is_a(who: Combatant, nature: str, rules: RuleSet) -> bool:
    """A person is anyone living who has a class, or up to 4 Hit Dice (our ruling)."""
    marks = {mark for each in stats.modifiers(who)["nature"] for mark in each.part.of}
    marks.update(who.sheet.nature if type(who.sheet) is Monster else ())
    if nature == CASTER:
        return is_caster(who, rules)
    if nature == PERSON:
        small = stats.hit_dice(who, rules) <= LARGEST_PERSON
        return not marks and (small or who.sheet.character_class is not None)
    if nature in marks:
        return True
    if type(who.sheet) is Character and stats.race_name(who.sheet, rules) == nature:
        return True
    return nature in (who.sheet.character_class or "").split("/")


def is_caster(who: Combatant, rules: RuleSet) -> bool:
    name = who.sheet.character_class
    if name and GAMES[rules.game].classes[name].spells:
        return True
    return bool(who.sheet.powers) and any(is_spell(power, rules) for power in who.sheet.powers)


def is_spell(power: Power, rules: RuleSet) -> bool:
    return _is_spell(power.name, rules.game) and power.when == "used"


@lru_cache(maxsize=1024)
def _is_spell(name: str, game: str) -> bool:
    name = name.removeprefix("scroll of ")
    return key(name) in GAMES[game].spells or Power(name) in powers.of_kind("spell")


def kinds_of(power: Power, rules: RuleSet) -> frozenset[str]:
    return power.rule.kinds | {SPELLS} if is_spell(power, rules) else power.rule.kinds


def hindrance(who: Combatant, power: Power, rules: RuleSet) -> Modifier | None:
    """The condition that keeps it from using the power."""
    given = stats.modifiers(who)
    spell, strikes = is_spell(power, rules), power.rule.attack is not None
    found = (given["no_spells"] if spell else ()) + (given["no_attacks"] if strikes else ())
    return found[0] if found else None


def is_large(who: Combatant, rules: RuleSet) -> bool:
    """Larger than a man: a living monster of 4 Hit Dice or more, with no class (our ruling)."""
    monster = who.sheet.character_class is None and stats.hit_dice(who, rules) >= LARGE
    return monster and not is_a(who, UNDEAD, rules)


def holds_against(modifier: Modifier, foe: Combatant | None, rules: RuleSet) -> bool:
    """False for a ward that is no guard against a creature of that nature."""
    source = modifier.source
    spared = (source.parts if isinstance(source, Effect) else source.rule.parts).get("spares")
    return not (spared and foe and any(is_a(foe, nature, rules) for nature in spared.of))


def is_spared(who: Combatant, attacker: Combatant, power: Power, rules: RuleSet) -> bool:
    """Its race is immune to that harm from that monster, as an elf is to a ghoul's touch."""
    immunities = stats.race(who, rules).immune_to
    return any(
        of in key(stats.kind(attacker)) and kind in power.rule.kinds for of, kind in immunities
    )


def fits(power: Power, target: Combatant, rules: RuleSet, alone: bool = False) -> bool:
    """Whether the target is one of those whom the power's line is for."""
    limits = power.targeting
    top = limits.lone_hit_dice if alone and limits.lone_hit_dice else limits.top_hit_dice
    if top is not None and stats.hit_dice(target, rules) > top:
        return False
    if limits.top_hp is not None and target.hp > limits.top_hp:
        return False
    if limits.only and not any(is_a(target, nature, rules) for nature in limits.only):
        return False
    return not any(is_a(target, nature, rules) for nature in limits.never)


def resistance(
    who: Combatant, kinds: frozenset[str], rules: RuleSet, always: bool = False
) -> Resistance | None:
    """Under rules that only remind the GM of a sheet's, that one is given only if `always`."""
    found = resisting.against(given, kinds) if (given := stats.modifiers(who)) else None
    reminded = found and rules.powers == "reminded" and isinstance(found.source, Power)
    return None if reminded and not always else found


def immunity(who: Combatant, power: Power, rules: RuleSet, user: Combatant) -> Resistance | None:
    """What keeps the power off it altogether. What helps is kept off only by anti-magic."""
    if not (who.effects or who.sheet.powers):
        return None
    kinds = kinds_of(power, rules)
    if not power.harms:
        found = resistance(who, kinds & {SPELLS}, rules, always=True)
        return found if found and found.stops and user.id != who.id else None
    found = resistance(who, kinds | {EVERYTHING} if power.has("damage") else kinds, rules, True)
    return found if found and found.how == "immune" else None


def proof_against(
    who: Combatant, attacker: Combatant, weapon: Weapon, rules: RuleSet
) -> Modifier | None:
    """What keeps a weapon that is not magic enough from harming it.

    A monster strikes as +1 from 4 Hit Dice, and a plus more for each 2 above (our ruling).
    """
    given = stats.modifiers(who)
    if weapon.spell or not (needs := given["needs_plus"] + given["harmed_by"]):
        return None
    plus = max(plus_against(weapon, who, rules), bool(stats.modifiers(attacker)["magic_blows"]))
    if attacker.sheet.character_class is None:
        plus = max(plus, (stats.hit_dice(attacker, rules) - MAGIC_FROM_HIT_DICE) // 2 + 1)
    silver = ("silver or magic",) if weapon.silver else None
    return next((m for m in needs if plus < (m.part.n or 1) and m.part.of != silver), None)


def plus_against(weapon: Weapon, target: Combatant, rules: RuleSet) -> int:
    """A weapon's magic plus, which may be higher against some foes."""
    if weapon.bane and _is_among(target, weapon.bane[1], rules):
        return max(weapon.plus, weapon.bane[0])
    return weapon.plus


def _is_among(who: Combatant, foes: str, rules: RuleSet) -> bool:
    """By its nature, or by a word of its name. A giant rat is no giant."""
    foes = re.sub(r" (?:monster|creature)s?$", "", foes)
    nature = CASTER if key(foes) == "spellusers" else NATURES.get(foes)
    if nature and is_a(who, nature, rules):
        return True
    if foes in (REGENERATING, "regenerators"):
        return bool(stats.modifiers(who)["regenerates"])
    words = [key(word) for word in stats.kind(who).lower().removeprefix("giant ").split()]
    if foes.startswith("lycanthrope"):
        return any(word.startswith(("were", "lycanthrope")) for word in words)
    return any(key(foes) in (word, f"{word}s", f"{word}es", f"{word[:-1]}ves") for word in words)


def casting_level(who: Combatant, power: Power, rules: RuleSet) -> int:
    """An item's own, or else its user's."""
    return part.n if (part := power.rule.parts.get("level")) else stats.level(who, rules)


def regeneration(who: Combatant) -> Modifier | None:
    """What heals it each round, unless an effect of the GM's stands in for that."""
    given = stats.modifiers(who)
    if not given["regenerates"] or who.fate or given.about("unless", [who.felled_by]):
        return None
    if given["upright"] and who.felled_by:
        return None
    replaced = any(e.hp > 0 or key(e.name) == REGENERATING for e in who.effects)
    return None if replaced else given["regenerates"][0]


def would_stay_down(who: Combatant, kinds: frozenset[str]) -> bool:
    """Whether damage of those kinds would end its regeneration, once it has fallen."""
    return bool(regeneration(who) and stats.modifiers(who).about("unless", kinds))


def is_same(one: Effect, other: Effect) -> bool:
    """Several may hold on to one victim."""
    apart = "grip" in one.parts and one.source != other.source
    names = [(row.name if (row := conditions.named(e.name)) else key(e.name)) for e in (one, other)]
    return names[0] == names[1] and not apart


def is_under(who: Combatant, power: Power, user: Combatant | None = None) -> bool:
    """Has the power's effect already, and there is nothing more that it would do."""
    steps = power.rule.steps
    if not who.effects or len(steps) != 1 or not isinstance(step := steps[0], record.Inflict):
        return False
    new = Effect(step.name or power.name, source=user.id if user else 0)
    # A charm can be won back by another charm.
    return any(is_same(effect, new) and not effect.home for effect in who.effects)


def disables(power: Power, rules: RuleSet) -> bool:
    """Whether its effect takes a foe out of the fight while it lasts."""
    step = power.step(record.Inflict)
    parts = row_for(step.name, step.parts, rules.game) if step else {}
    return not parts.keys().isdisjoint(("helpless", "turncoat", "no_attacks", "confusion"))


def can_restore(who: Combatant, step: record.Restore) -> bool:
    if step.who == "poisoned":
        return who.fate == "dead" and who.felled_by == "poison"
    return who.fate == step.who


def cured_by(who: Combatant, step: record.Cure) -> list[Effect]:
    """An effect that was stored without its kinds goes by its name."""
    rows = ((effect, conditions.named(effect.name)) for effect in who.effects)
    return [e for e, row in rows if step.kinds.intersection([*e.kinds, row.kind if row else ""])]


def spells_on(who: Combatant) -> list[Effect]:
    """Those that can be dispelled. A curse or a disease cannot."""
    spells = (e for e in who.effects if e.level and "undispelled" not in e.parts)
    return [e for e in spells if {"curse", "disease"}.isdisjoint(e.kinds)]


def takes_two_hits(rider: Power) -> bool:
    return rider.rule.parts["when"].of == ("on two hits",)


def uses_left(who: Combatant, power: Power) -> int | None:
    """None if they are not counted."""
    return None if power.uses is None else max(0, power.uses - who.spent.count(power.name))


def describe_power(who: Combatant, power: Power, rules: RuleSet) -> str:
    """Its line, and what is left of its uses if any are gone."""
    left = uses_left(who, power)
    line = powers.write(_as_played(who, power, rules)) or "the GM says what it does"
    return line + ("" if left == power.uses else f" ({left} left)")


def own(who: Combatant, rules: RuleSet) -> list[Power]:
    """The powers on its sheet, with the game's numbers for those that are its spells."""
    return [_as_played(who, power, rules) for power in who.sheet.powers]


def _as_played(who: Combatant, power: Power, rules: RuleSet) -> Power:
    spell = power.when == "used" and GAMES[rules.game].spells.get(key(power.name))
    return powers.over(power, in_game(who, power, rules)) if spell else power


def is_own(who: Combatant, power: Power, rules: RuleSet) -> bool:
    return any(
        p.name == power.name and _as_played(who, p, rules) == power for p in who.sheet.powers
    )


def usable(who: Combatant, rules: RuleSet) -> list[Power]:
    """Those on its sheet that it could use in place of its attacks."""
    used = (p for p in who.sheet.powers if p.when == "used" and uses_left(who, p) != 0)
    return [_as_played(who, power, rules) for power in used]


def usual(who: Combatant, rules: RuleSet) -> list[Power]:
    """What a character may use besides spells, by its class or as gear, less any on the sheet."""
    if type(who.sheet) is not Character:
        return []
    own = {power.name for power in who.sheet.powers}
    gear = (in_game(who, power, rules) for power in powers.of_kind("gear"))
    return [power for power in (*by_class(who, rules), *gear) if power.name not in own]


def by_class(who: Combatant, rules: RuleSet) -> list[Power]:
    """A character's turning and backstab."""
    if type(who.sheet) is not Character:
        return []
    turning = powers.of_kind("turning") if stats.class_of(who.sheet, rules).turns else ()
    backstab = powers.of_kind("backstab") if stats.row(who.sheet, rules).backstab else ()
    return [in_game(who, power, rules) for power in (*turning, *backstab)]


def in_game(who: Combatant, known: Power, rules: RuleSet) -> Power:
    """A known power with the numbers that the game gives it at the user's level."""
    if spell := GAMES[rules.game].spells.get(key(known.name)):
        return spell.power(stats.level(who, rules), stats.spell_lists(who.sheet, rules))
    if known.rule.times > 1 and type(who.sheet) is Character:
        times = stats.row(who.sheet, rules).backstab
        word = next((word for word, n in TIMES.items() if n == times), None)
        return (
            powers.amended(Power(known.name, powers.write(known)), f"{word} damage")
            if word
            else known
        )
    return known


def find_power(who: Combatant, text: str, rules: RuleSet) -> Power:
    """A power of its own or a known one, by any part of its name, or "star dart: 7 fire"."""
    name, _, line = text.partition(":")
    sheets = {key(power.name): power for power in own(who, rules)}
    if powers.choice_in(text):
        with suppress(RuleError):
            if (plain := find_power(who, name, rules)).has(*CHOICES):
                return plain
    if line.strip() and key(name) not in sheets:
        return powers.power(name, line)
    if line.strip():
        raise RuleError(f"{quoted(name)} is on {who.name}'s sheet. Give its name alone.")
    if key(name) in sheets:
        return sheets[key(name)]
    if (item := items.read(name)) and key(item.name) in sheets:
        return sheets[key(item.name)]
    if item and not item.name.startswith("scroll"):
        return items.power(item, GAMES[rules.game])
    if scroll := _SCROLL.fullmatch(name):
        spell = _by_name(who, scroll[1] or scroll[2], {}, rules)
        return Power(f"scroll of {spell.name}", powers.write(spell))
    return _by_name(who, name, sheets, rules)


def _by_name(who: Combatant, name: str, own: dict[str, Power], rules: RuleSet) -> Power:
    known, spells = powers.known(), GAMES[rules.game].spells
    exact = known.get(key(name)) or spells.get(key(name))
    for among in () if exact else (own, known, spells):
        found = {p.name: p for each, p in among.items() if key(name) and key(name) in each}
        if len(found) > 1:
            raise RuleError(f"{quoted(name)} could be {listed(found, 'or')}. Type more of it.")
        if exact := next(iter(found.values()), None):
            break
    if exact:
        plain = known.get(key(exact.name)) or Power(name=exact.name)
        return own.get(key(plain.name)) or in_game(who, plain, rules)
    if hint := did_you_mean(name, (power.name for power in own.values())):
        raise RuleError(f"{who.name} has no power called {quoted(name)}.{hint}")
    if hint := did_you_mean(
        name, [p.name for p in known.values()] + [s.name for s in spells.values()]
    ):
        raise RuleError(f"{quoted(name)} is not a power that I know.{hint}")
    return powers.power(name)


def riders(who: Combatant) -> list[Power]:
    routine = who.sheet.routine if type(who.sheet) is Monster else ()
    every = (*(rider for attack in routine for rider in attack.riders), *who.sheet.powers)
    return list(dict.fromkeys(power for power in every if power.when == "rider"))


def riders_due(who: Combatant, weapon: Weapon) -> tuple[int, tuple[Power, ...]]:
    """The place in the routine of its next attack, and the riders that a hit would carry.

    However many attacks it has, one carries riders only as often as the routine lists it.
    """
    place, listed_times = 0, 1
    riders: tuple[Power, ...] = ()
    if type(who.sheet) is Monster:
        routine = who.sheet.routine
        attack = routine[who.turn.attacks % len(routine)]
        if attack.riders or who.sheet.powers:
            place, listed_times = routine.index(attack), routine.count(attack)
            riders = () if who.shooting else attack.riders
    if who.sheet.powers:
        riders += tuple(p for p in who.sheet.powers if p.when == "rider")
    if riders and who.effects:
        listed_times *= stats.modifiers(who).highest("attacks") or 1
    if not riders or who.turn.delivered.count(place) >= listed_times:
        return place, ()
    own_weapon = not who.disarmed and weapon == stats.weapon(who)
    return place, tuple(p for p in riders if own_weapon and uses_left(who, p) != 0)
