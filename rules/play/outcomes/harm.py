"""Damage, wounds, healing and saves that do not come from an attack roll."""

import re
from collections.abc import Iterator
from itertools import chain, repeat
from typing import NamedTuple

from msgspec.structs import replace

from rules import limits
from rules.blows.terms import Term, total, wound_penalty
from rules.book.games import GAMES
from rules.book.games.loading import POISONING
from rules.book.powers import KINDS, Against, Power
from rules.book.powers.words import EVERYTHING
from rules.combatants import injury, saves, stats, traits
from rules.combatants.combatant import ABSENT, LASTING, Combatant
from rules.dice import Throw, normalize
from rules.errors import RuleError
from rules.play.actions import DealDamage, DealWound, Heal, Save
from rules.play.events import Happened, Healed, Hurt, Saved, Unaffected, Wounded
from rules.play.fight import Fight
from rules.play.outcomes import reminders
from rules.text.names import tidy
from rules.text.wording import listed

_KIND = re.compile(rf"\b({'|'.join(KINDS)})(?:ball|ic|ous|ed)?\b", re.I)
"""A kind of harm as a word of a note: "fireball" is fire, but "gash" is not gas."""


def saving_throw(
    fight: Fight,
    who: Combatant,
    modifier: int = 0,
    against: Against | None = None,
    named: str = "",
    against_death: bool = False,
    kinds: frozenset[str] = frozenset(),
    by: Combatant | None = None,
) -> bool:
    """`against` picks one of five saves, and `named` is what the table is told it is against."""
    rules, category = fight.rules, against or "spells"
    threats = kinds | {category} | ({POISONING} if "poison" in kinds else set())
    own = (Term(*bonus) for bonus in saves.bonuses(who, rules, threats).items())
    mods = stats.modifiers(who)
    apt = (each for each in mods["saves_against"] if threats.intersection(each.part.of))
    holding = (each for each in (*mods["saves"], *apt) if traits.holds_against(each, by, rules))
    given = (Term(each.source.name, each.part.n) for each in holding)
    terms = tuple(
        t for t in (*own, *given, wound_penalty(who), Term("modifier", modifier)) if t and t.value
    )
    throw = fight.dice.throw("1d20")
    needs = saves.needed(who, rules, category, plain=against_death or not against)
    passed = throw.total + total(terms) >= needs
    if throw.total in (1, 20) and GAMES[rules.game].settings.natural_saves:
        passed = throw.total == 20
    fight.tell(Saved(fight.who(who), throw, terms, needs, passed, against_death, named))
    if not passed and not against_death and (shaken := _disrupted(fight, who)) is not who:
        fight.note(fight[who.id], turn=replace(fight[who.id].turn, disrupted=shaken.turn.disrupted))
    return passed


def _disrupted(fight: Fight, who: Combatant) -> Combatant:
    """In the game's own combat, a caster who is struck casts no spell in the rest of the round."""
    rules = fight.rules
    if not (rules.by_the_book and fight.encounter.round and traits.is_caster(who, rules)):
        return who
    disrupts = GAMES[rules.game].settings.spells_disrupted
    at_once = fight.encounter.current.tied and fight.encounter.current.includes(who)
    if disrupts == ("at the same moment" if at_once else "earlier in the round"):
        return replace(who, turn=replace(who.turn, disrupted=True))
    return who


class Share(NamedTuple):
    """One combatant's part in some damage."""

    who: Combatant
    rolled: Throw
    shown: Throw
    """Its total is the damage, before a save or a resistance."""
    halved: bool


def as_damage(kinds: frozenset[str]) -> frozenset[str]:
    return kinds | {EVERYTHING}


def apply_damage(
    fight: Fight, shares: list[Share], kinds: frozenset[str], by: Combatant | None, note: str
) -> None:
    """Resistances, then what each takes, then who falls. With no kinds, nothing resists it."""
    taken = []
    for who, rolled, shown, halved in shares:
        points, found = shown.total, traits.resistance(who, kinds, fight.rules, always=True)
        if found and isinstance(found.source, Power) and fight.rules.powers == "reminded":
            reminders.of_power(fight, f"{who.name} takes {note} damage", found.source)
            found = None
        if found and found.stops:
            if found.how == "healed_by":
                _absorb(fight, who, points)
            else:
                fight.tell(Unaffected(fight.who(who), note))
            continue
        points = (found.of(points, rolled) if found else points) // (2 if halved else 1)
        foe = by if by and by.side != who.side else None
        credited = fight.who(foe) if foe else None
        fight.tell(Hurt(fight.who(who), shown, points, note, credited, found.how if found else ""))
        taken.append((who, points, foe))
        if found:
            fight.end_effects(
                who, [e for e in who.effects if e == found.source and "until_resisted" in e.parts]
            )
    for who, points, foe in taken:
        lose_hp(fight, fight[who.id], points, foe, kinds)


def _absorb(fight: Fight, who: Combatant, points: int) -> None:
    """What heals a golem by a third also ends its slowness (Basic Fantasy)."""
    if stats.modifiers(who)["heals_a_third"]:
        points //= 3
        who = fight.end_effects(who, [e for e in who.effects if "half_attacks" in e.parts])
    fight.tell(Healed(fight.who(who), Throw(str(points), points)))
    fight.put_noticing_fall(injury.healed(who, points))


def lose_hp(
    fight: Fight,
    who: Combatant,
    points: int,
    by: Combatant | None = None,
    kinds: frozenset[str] = frozenset(),
) -> None:
    """Take hit points that nothing resists any more."""
    if not points:
        return
    after = injury.hurt(who, points)
    if injury.must_save(who, points, fight.rules):
        held_on = saving_throw(fight, after, against="poison", against_death=True)
        after = replace(after, held_on=held_on)
    killed = injury.is_killed(who, points, fight.rules) and who.fate not in LASTING
    suffer(fight, after, by, kinds, killed)


def suffer(
    fight: Fight,
    who: Combatant,
    by: Combatant | None,
    kinds: frozenset[str],
    killed: bool = False,
) -> None:
    """Record a combatant that has just been hurt or wounded, and what follows from that."""
    if who.sheet.powers and not who.fate and not injury.stands(who, fight.rules):
        if stats.modifiers(who)["mist"] and fight.rules.powers == "applied":
            fight.tell(Happened(fight.who(who), "turns to mist"))
            who, killed = replace(who, fate="fled"), False
        elif stats.modifiers(who)["upright"]:
            who = replace(who, felled_by=EVERYTHING)
        elif traits.would_stay_down(who, kinds):
            who = replace(
                who, felled_by=min(kinds & set(stats.modifiers(who)["unless"][0].part.of))
            )
    if killed and not (traits.regeneration(who) or any(e.hp > 0 for e in who.effects)):
        who = replace(who, fate="dead")
    fight.put_noticing_fall(_disrupted(fight, who) if fight.rules.by_the_book else who, by)
    if who.effects:
        fight.end_by(fight[who.id], "until_hurt")


def save(fight: Fight, action: Save) -> None:
    for who in fight.each(action.who):
        kinds = frozenset(["poison"] if action.against == "poison" else [])
        saving_throw(fight, who, action.modifier, action.against, action.against or "", kinds=kinds)


def wound(fight: Fight, action: DealWound) -> None:
    if action.severity < 1:
        raise RuleError("A wound has a severity of at least 1. /heal takes wounds away.")
    for who in fight.each(action.who):
        if len(who.wounds) >= limits.WOUNDS:
            raise RuleError(f"{who.name} has the most wounds there can be: {limits.WOUNDS}.")
        fight.tell(Wounded(fight.who(who), action.severity, _note(action.note)))
        fight.put_noticing_fall(injury.wounded(who, action.severity, _note(action.note)))


def damage(fight: Fight, action: DealDamage) -> None:
    """One roll for everyone caught, and a save for each. Of a group, only those who stand."""
    caught = fight.each(action.who)
    if len(caught) > 1:
        caught = [who for who in caught if injury.stands(who, fight.rules)]
    if not caught:
        raise RuleError("None of them is standing. To damage one of the fallen, name it alone.")
    throw = _amount(fight, action.amount, "/heal gives hit points back")
    caster, note = fight[action.by] if action.by else None, _note(action.note)
    kinds = frozenset([named[1].lower()] if (named := _KIND.search(note)) else [])
    if action.against and not action.save:
        raise RuleError("Say what that save is for too: save:half or save:negates.")
    saved = {
        who.id
        for who in caught
        if action.save
        and saving_throw(fight, who, 0, action.against, action.against or "", kinds=kinds)
    }
    caught.sort(key=lambda who: (who.hidden, who.id in saved))
    shares = [
        Share(fight[who.id], throw, shown, who.id in saved)
        for who, shown in zip(caught, _faces_once(throw), strict=False)
    ]
    spared = [share for share in shares if share.halved and action.save == "negates"]
    hurt = [share for share in shares if share not in spared]
    apply_damage(fight, hurt, kinds and as_damage(kinds), caster, note)
    for share in spared:
        by = fight.who(caster) if caster and caster.side != share.who.side else None
        fight.tell(Hurt(fight.who(share.who), share.shown, 0, note, by))


def _faces_once(throw: Throw) -> Iterator[Throw]:
    return chain([throw], repeat(replace(throw, kept=(), dropped=())))


def heal(fight: Fight, action: Heal) -> None:
    everyone = fight.each(action.who)
    living = [who for who in everyone if who.fate not in LASTING]
    if not living and everyone[0].fate in ABSENT:
        raise RuleError(f"{everyone[0].name} is not with the party, and must come back first.")
    if not living:
        deed = "raise the dead" if everyone[0].fate == "dead" else "turn stone to flesh"
        raise RuleError(
            f"Healing does not {deed} ({listed(who.name for who in everyone)}). "
            "In an encounter, the GM can: /gm set field:status value:standing."
        )
    amount = action.amount
    throw = None if amount is None else _amount(fight, amount, "/damage takes hit points")
    shown = _faces_once(throw) if throw else repeat(None)
    for who in sorted(living, key=lambda who: who.hidden):
        mend(fight, who, next(shown), action.wound)


def mend(fight: Fight, who: Combatant, throw: Throw | None, wound: int | None) -> None:
    """Heal hit points or one wound (Smale); with no throw, all of it.

    If no hit points are missing it goes to a wound, and first to one that keeps its bearer down.
    """
    if throw and wound is None and who.wounds and who.hp == who.max_hp:
        wound = injury.kept_down_by(who, fight.rules) or 1
    if wound is not None:
        after = injury.wound_healed(who, wound, throw.total if throw else 10**9)
    else:
        after = injury.healed(who, throw.total) if throw else injury.restored(who)
    gone = len(after.wounds) < len(who.wounds)
    fight.tell(Healed(fight.who(who), throw, wound, gone, injury.kept_down_by(after, fight.rules)))
    revived = who.fate == "vanquished" and (throw is None or throw.total > 0)
    fight.put_noticing_fall(replace(after, fate=None) if revived else after)


def _amount(fight: Fight, text: str, otherwise: str) -> Throw:
    throw = fight.dice.throw(normalize(text))
    if throw.total < 0 and not throw.kept:
        raise RuleError(f"An amount cannot be less than 0: {otherwise}.")
    return replace(throw, total=max(0, throw.total))


def _note(text: str) -> str:
    return tidy(text, "note", limits.NOTE) if text.strip() else ""
