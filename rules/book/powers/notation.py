"""Making a rule of a line's parts, and refusing parts that cannot go together."""

import re
from collections.abc import Iterator
from typing import Any, cast

from rules import dice, limits
from rules.book.powers import conditions, record
from rules.book.powers.forms import DEEDS, ENDINGS, INNATE, MODIFIERS, OF_A_CONDITION
from rules.book.powers.parts import Part, Parts, scaled
from rules.book.powers.record import Amount, Rule, Step, Targeting, Trigger
from rules.book.powers.words import FATES, KINDS, OWN_HP, SOURCES, TIMES, Against

_MOST_DICE_A_LEVEL = 5
_NONE = Part()
_TRIGGERS: dict[str, Trigger] = {
    "on a hit": "rider",
    "on two hits": "rider",
    "on sight": "sight",
    "when attacked in melee": "attacked",
    "when hit in melee": "struck",
    "when it charges": "charge",
    "after it attacks": "after",
    "always": "always",
}
_SAYS_WHAT = {*DEEDS, *MODIFIERS, *INNATE, "attack"} - {
    *("kind", "per_level", "missiles", "unless", "upright", "mundane", "opposite", "cure_save"),
    *("batches", "mixed", "plus_resists", "shape_limit", "spares", "cancels", "heals_a_third"),
}
_ON_ITSELF = ("charge", "after")
_HARMS = {"attack", "damage", "harm_all", "drain", "fate", "turn", "ruin", "ruin_weapon"}
_HINDERS = {"helpless", "hurts", "half_attacks", "no_attacks", "turncoat", "confusion"}
_BURDENS = {"no_spells", "no_healing", "sure_hit", "slain_by", "doubles", "splits", "mist", "heads"}
_BURDENS |= {"only_by", "vanishes", "grip", "nature", "lasting", "days"}
"""These are harms, unless the user takes them on."""


OPPOSITES = {
    "heal": "attack, by touch, {} damage",
    "damage": "heal {}",
    "heal_all": "attack, by touch, leaves {} hp",
    "harm_all": "heal all but {}",
    "restore": "dies, save",
}
"""What a power with "the opposite on undead" does to them, by what it does to the living."""


def says_what_is_done(parts: Parts) -> bool:
    """A line that does not, such as "2 a day", can only amend a known power."""
    return not _SAYS_WHAT.isdisjoint(parts)


def _word(parts: Parts, what: str, otherwise: str = "") -> str:
    return parts[what].of[0] if what in parts else otherwise


def _trigger(parts: Parts) -> Trigger:
    if "when" in parts:
        return _TRIGGERS[_word(parts, "when")]
    passing = parts.keys() & {"effect", "self", *ENDINGS}
    return "always" if parts.keys() & INNATE and not passing else "used"


def _steps(parts: Parts, trigger: Trigger) -> Iterator[Step]:
    each = "per_level" in parts
    lasts = {what: part for what, part in parts.items() if what in OF_A_CONDITION}
    if "damage" in parts:
        yield record.Damage(Amount(parts["damage"].dice, each), parts.get("missiles", _NONE).n or 1)
    if "restore" in parts:
        yield record.Restore(_word(parts, "restore"))
    if "cure" in parts:
        yield record.Cure(frozenset(parts["cure"].of))
    if "dispel" in parts:
        yield record.Dispel(_word(parts, "dispel") == "ratio")
    if "heal" in parts:
        yield record.Heal(Amount(parts["heal"].dice, each))
    for what in parts.keys() & {"heal_all", "harm_all"}:
        yield record.SetHitPoints(Amount(parts[what].dice), what == "heal_all")
    if "summon" in parts:
        yield record.Summon(Amount(parts["summon"].dice), _word(parts, "summon"), lasts)
    elif trigger != "always" and ("effect" in parts or lasts.keys() - ENDINGS):
        yield record.Inflict(_word(parts, "effect"), lasts)
    if "drain" in parts:
        yield record.Drain(parts["drain"].n)
    for what in sorted(parts.keys() & {"ruin", "ruin_weapon"}):
        yield record.Ruin(what == "ruin_weapon")
    if "fate" in parts:
        fate: Any = FATES[_word(parts, "fate")]
        yield record.Doom(fate)
    if "turn" in parts:
        yield record.TurnUndead()


def _save(parts: Parts) -> record.Save | None:
    word = _word(parts, "save", "save" if parts.keys() & {"save_modifier", "against"} else "")
    if word in ("", "no save"):
        return None
    # Death shares its save with poison, but no immunity to poison stops it.
    against = cast(Against, _word(parts, "against", "spells").replace("death", "poison"))
    return record.Save(word == "save half", parts.get("save_modifier", _NONE).n, against)


def _targeting(parts: Parts, trigger: Trigger) -> Targeting:
    def number(what: str) -> int | None:
        return parts[what].n if what in parts else None

    count = parts.get("most", _NONE).dice
    area = _word(parts, "save") == "save half" or parts.keys() & {"budget", "tiers"}
    most: int | None = number("missiles") or 1
    if count.isdigit():
        most, count = int(count), ""
    elif count:
        most = min(limits.COMBATANTS, dice.bounds(scaled(count, limits.LEVEL))[1])
    elif "any_number" in parts or trigger == "sight" or (area and "attack" not in parts):
        most = None
    return Targeting(
        most,
        count,
        "self" in parts or "summon" in parts or trigger in _ON_ITSELF,
        parts.get("budget", _NONE).dice,
        parts.get("tiers", _NONE).of,
        number("top_hit_dice"),
        number("lone_hit_dice"),
        number("top_hp"),
        parts.get("only", _NONE).of,
        parts.get("never", _NONE).of,
        "optional" in parts,
    )


def rule_of(parts: Parts) -> Rule:
    trigger, save = _trigger(parts), _save(parts)
    condition = conditions.named(_word(parts, "effect"))
    kinds = (
        _word(parts, "kind"),
        condition.kind if condition else "",
        "poison" if save and _word(parts, "against") == "poison" else "",
        "petrification" if _word(parts, "fate") == "petrified" else "",
        "drain" if "drain" in parts else "",
        f"{_word(parts, 'kind')} breath" if _word(parts, "against") == "breath" else "",
        f"normal {_word(parts, 'kind')}" if "mundane" in parts else "",
    )
    worsens = any(part.n < 0 for what, part in parts.items() if what in MODIFIERS)
    is_for_others = not parts.keys() & {"self", "summon", "restore"}
    lasts = {**(condition.parts if condition else {}), **parts}
    burdens = lasts.keys() & _BURDENS or _word(lasts, "movement") == "half"
    burdens = burdens or any(part.n < 0 for what, part in lasts.items() if what in MODIFIERS)
    hurts = parts.keys() & (_HARMS | _HINDERS)
    harms = (
        save or hurts or (trigger not in _ON_ITSELF and (worsens or (burdens and is_for_others)))
    )
    always = {w: part for w, part in parts.items() if w in OF_A_CONDITION and trigger == "always"}
    return Rule(
        parts=parts,
        trigger=trigger,
        attack=parts["attack"].n if "attack" in parts else None,
        times=TIMES.get(_word(parts, "times"), 1),
        save=save,
        targeting=_targeting(parts, trigger),
        uses=(parts.get("daily") or parts.get("stock", _NONE)).n or None,
        steps=tuple(_steps(parts, trigger)),
        modifiers=always,
        kind=kinds[0],
        kinds=frozenset(kinds).intersection((*KINDS, *SOURCES)),
        harms=trigger != "always" and bool(harms or (condition and condition.harms)),
    )


def conflict(rule: Rule) -> str | None:
    """Why its parts cannot go together, if they cannot."""
    parts = rule.parts
    if not says_what_is_done(parts):
        return "does not say what the power does: damage, healing, an effect or a fate."
    if parts.keys() & {"unless", "upright"} and "regenerates" not in parts:
        return 'has "unless" or "while it stands", which goes only with "regenerates".'
    if rule.trigger == "always":
        mixed = parts.keys() - {*MODIFIERS, *INNATE, "when"}
        mixed |= parts.keys() & {*_HINDERS - {"no_attacks"}, "heals", "images", "strength"}
        return "mixes what is always on with what is used. Make two powers." if mixed else None
    return _rolls_conflict(rule) or _parts_conflict(rule)


def _rolls_conflict(rule: Rule) -> str | None:
    parts, targeting = rule.parts, rule.targeting
    if rule.times > 1 and (rule.attack is None or "damage" in parts):
        return 'multiplies a weapon\'s damage, so it needs "attack" and no dice of its own.'
    if rule.attack is not None and (rule.trigger != "used" or parts.keys() & {"heal", "turn"}):
        return 'cannot have "attack" as well as "on a hit", "heal" or "turn".'
    if rule.attack is not None and (targeting.most != 1 or targeting.budget):
        return "makes an attack roll, so it has one target."
    if rule.save and rule.save.half and ("damage" not in parts or rule.attack is not None):
        return 'has "save half", which needs damage and no attack roll.'
    if "effect_on_save" in parts and not conditions.named(_word(parts, "effect_on_save")):
        return 'has "if it saves", which goes with "flees", damage or a condition such as "slowed".'
    if "opposite" in parts and (rule.targeting.most != 1 or parts.keys().isdisjoint(OPPOSITES)):
        return 'has "the opposite on undead", which is for healing or harming one target.'
    if "shape" in parts and "effect" not in parts:
        return 'has "changes shape", which goes with "polymorphed".'
    if "per_level" in parts:
        amount = (parts.get("damage") or parts.get("heal", _NONE)).dice
        simple = re.fullmatch(r"(?:([0-9]+)d[0-9]+[-+]?)?[0-9]*", amount)
        if amount == OWN_HP or not simple or int(simple[1] or 0) > _MOST_DICE_A_LEVEL:
            return f"can have up to {_MOST_DICE_A_LEVEL} dice a level, all alike."
    return None


def _parts_conflict(rule: Rule) -> str | None:
    parts = rule.parts
    if parts.keys() & {"heal", "heal_all", "restore", "summon"} and rule.harms:
        return "both heals and harms. Make two powers."
    lasts = any(isinstance(step, record.Inflict | record.Summon) for step in rule.steps)
    if parts.keys() & ENDINGS and not lasts:
        return 'has rounds, but no effect to last for them, such as "held" or "+1 to hit".'
    if rule.targeting.on_self and (rule.harms or rule.targeting.most != 1):
        return 'has "self", which is for a power that helps its user and nobody else.'
    if rule.trigger in _ON_ITSELF:
        is_effect = [type(step) for step in rule.steps] == [record.Inflict]
        return None if is_effect else 'befalls its user, so it needs an effect, like "+2 to hit".'
    if rule.trigger != "used" and (not rule.harms or parts.keys() & {"turn", "budget", "tiers"}):
        return "is on a hit, so it must harm the one who is hit."
    if rule.trigger == "used" and parts.keys() & {"chance", "once", "margin", "natural"}:
        return 'says when it works, so it needs "on a hit" or the like.'
    if "free" in parts and ("self" not in parts or "summon" in parts):
        return 'has "takes no time", which goes only with "self".'
    if "confusion" in parts and not {"idle", "astray"} <= parts.keys():
        return 'rolls each round, so it needs "idle from 6" and "attacks its friends from 9".'
    return None
