"""What each kind of step in a power does to those whom it reaches."""

from collections import Counter
from typing import assert_never

from msgspec.structs import replace

from rules import limits
from rules.blows.terms import Term, total, wound_penalty
from rules.book.powers import Power, record
from rules.book.powers.parts import Part, Parts, scaled
from rules.book.powers.record import Amount
from rules.book.powers.words import SPELLS
from rules.combatants import injury, stats, traits
from rules.combatants.combatant import LASTING, Combatant
from rules.dice import Throw, bounds
from rules.effects.effect import Effect, row_for
from rules.play.events import Happened, PowerRoll, Unaffected
from rules.play.fight import Fight
from rules.play.outcomes import calling, drain, effects, harm, rust, shapes
from rules.play.roster import entering

GIANT = 8
"""The Hit Dice from which a creature has a giant's strength (our ruling)."""


class Use:
    """One use of a power. Its dice are rolled once, when first needed, for all its targets."""

    def __init__(
        self, fight: Fight, who: Combatant, power: Power, wound: int | None = None, choice: str = ""
    ):
        self.fight, self.who, self.power, self.wound = fight, who, power, wound
        self.choice = choice
        """The kind of monster that it is to call up, or to turn its target into."""
        self.level = traits.casting_level(who, power, fight.rules)
        self.kinds = traits.kinds_of(power, fight.rules)
        self.rolls: dict[str, PowerRoll] = {}

    def roll(self, what: str, dice: str, wounds_count: bool = False) -> int:
        """Wounds come off a roll for damage, healing or turning, to no less than 1 (Smale)."""
        if what not in self.rolls:
            dice = scaled(dice, self.level)
            rolled = "d" in dice
            throw = self.fight.dice.throw(dice) if rolled else Throw(dice, bounds(dice)[0])
            self.fight.count_dice(throw)
            penalty = wound_penalty(self.who) if wounds_count and rolled else None
            terms: tuple[Term, ...] = (penalty,) if penalty else ()
            self.rolls[what] = PowerRoll(what, throw, terms, max(1, throw.total + total(terms)))
        return self.rolls[what].result

    def number(self, what: str, dice: str) -> int:
        """Like `roll`, but what takes no dice is not told of."""
        dice = scaled(dice, self.level)
        return self.roll(what.replace("_", " "), dice) if "d" in dice else max(1, bounds(dice)[0])

    def amount(self, what: str, amount: Amount, times: int = 1) -> int:
        """What comes out of a bottle is as strong for the wounded as for anyone."""
        bottled = self.power.stock or "potion" in self.power.name.lower()
        dice = record.multiplied(amount.of(self.level, self.who.hp), times)
        return self.roll(what, dice, wounds_count=not bottled)


def take(use: Use, step: record.Step, failed: list[Combatant], saved: list[Combatant]) -> None:
    if isinstance(step, record.Damage):
        save = use.power.rule.save
        if use.power.rule.attack is None:
            deal(use, step, failed, saved if save and save.half else [])
        return
    for target in failed:
        _take_on(use, step, use.fight[target.id])


def _take_on(use: Use, step: record.Step, target: Combatant) -> None:
    fight = use.fight
    match step:
        case record.Heal():
            _heal(use, step, target)
        case record.SetHitPoints():
            _set_hit_points(use, step, target)
        case record.Inflict():
            if len(target.effects) < limits.EFFECTS and target.fate not in LASTING:
                _inflict(use, step, target)
        case record.Drain():
            drain.drain(fight, use.who, target, step.levels)
        case record.Doom():
            if target.fate not in LASTING:
                cause = "poison" if "poison" in use.kinds else target.felled_by
                fight.put_noticing_fall(replace(target, fate=step.fate, felled_by=cause), use.who)
        case record.Restore():
            if traits.can_restore(target, step):
                hp = target.hp if step.who == "petrified" else 1
                wounds = target.wounds if step.who == "petrified" else ()
                fight.put_noticing_fall(replace(target, fate=None, hp=hp, wounds=wounds))
        case record.Cure():
            cured, named = traits.cured_by(target, step), use.power.name
            unsure = cured and use.power.has("cure_save")
            if not unsure or harm.saving_throw(fight, target, use.level, "spells", named):
                fight.end_effects(target, cured)
        case record.Dispel():
            _dispel(use, step, target)
        case record.Summon():
            _summon(use, step)
        case record.Ruin():
            ruin = rust.ruin_weapon if step.weapon else rust.ruin_armor
            ruin(fight, target, use.power.rule.number("plus_resists"))
        case record.Damage() | record.TurnUndead():
            pass
        case _:
            assert_never(step)


def deal(use: Use, step: record.Damage, in_full: list[Combatant], by_half: list[Combatant]) -> None:
    fight, power, shares = use.fight, use.power, []
    for place, target in enumerate([*in_full, *by_half]):
        missiles, what = 1, "damage"
        if step.missiles > 1:
            missiles = len(range(place, step.missiles, len(in_full) + len(by_half)))
            what += f" to {target.name}" if missiles < step.missiles and not target.hidden else ""
        points, rolled = use.amount(what, step.amount, missiles), use.rolls[what]
        # A power that was used tells of its roll itself.
        alone = power.when != "used" and not rolled.terms and not step.amount.per_level
        shown = rolled.throw if alone else Throw(str(points), points)
        shares.append(harm.Share(fight[target.id], rolled.throw, shown, place >= len(in_full)))
    note = power.rule.kind or power.name
    harm.apply_damage(fight, shares, harm.as_damage(use.kinds), use.who, note)
    for share in shares:
        split(use, share.who)


def split(use: Use, target: Combatant) -> None:
    calling.split(use.fight, use.fight[target.id], harm.as_damage(use.kinds))


def _heal(use: Use, step: record.Heal, target: Combatant) -> None:
    """A cure that can end a condition does that in place of healing."""
    cure = use.power.step(record.Cure)
    if cure and any(e.who.id == target.id for e in use.fight.broken_effects()):
        return None
    if stats.modifiers(target)["no_healing"]:
        return use.fight.tell(Unaffected(use.fight.who(target), use.power.name))
    points, wound = use.amount("healing", step.amount), use.wound
    if wound is None and target.hp:
        wound = injury.kept_down_by(target, use.fight.rules)
    return harm.mend(use.fight, target, Throw(str(points), points), wound)


def _set_hit_points(use: Use, step: record.SetHitPoints, target: Combatant) -> None:
    left = use.number("hit points", step.amount.dice)
    if step.all_but:
        points = max(0, target.max_hp - left - target.hp)
        harm.mend(use.fight, replace(target, wounds=()), Throw(str(points), points), None)
    else:
        throw = Throw(str(points := max(1, target.hp - left)), points)
        shares = [harm.Share(target, throw, throw, False)]
        harm.apply_damage(use.fight, shares, harm.as_damage(use.kinds), use.who, use.power.name)


def _inflict(use: Use, step: record.Inflict, target: Combatant) -> None:
    fight, parts = use.fight, dict(step.parts)
    if "longer" in parts and target.hp <= parts["longer"].n:
        for unit in parts.keys() & {"rounds", "turns", "days"}:
            parts[unit] = Part(dice=record.multiplied(scaled(parts[unit].dice, use.level), 2))
    giant = "breaks_free" in parts and stats.hit_dice(target, fight.rules) >= GIANT
    if giant:
        parts.pop("turns", None)
        parts["rounds"] = Part(dice=str(parts["breaks_free"].n))
    effect = _effect(use, step.name or use.power.name, parts)
    if use.choice and use.power.has("shape"):
        shapes.polymorph(fight, target, effect, use.choice, use.power, use.level)
    else:
        effects.put(fight, target, effect)


def _effect(use: Use, name: str, own: Parts) -> Effect:
    is_spell = SPELLS in use.kinds
    effect = Effect(name, kinds=tuple(use.kinds - {SPELLS}), source=use.who.id)
    effect = replace(effect, level=max(1, use.level) if is_spell else 0)
    return effects.made_of(effect, row_for(name, own, use.fight.rules.game), use.number)


def _dispel(use: Use, step: record.Dispel, target: Combatant) -> None:
    fight, spells = use.fight, traits.spells_on(target)
    if not spells:
        fight.tell(Unaffected(fight.who(target), use.power.name))
    for effect in spells:
        lacking = effect.level - use.level
        chance = 100 * use.level // effect.level if step.by_ratio else 100 - 5 * lacking
        if lacking > 0 and (throw := fight.dice.throw("1d100")).total > chance:
            fight.tell(Happened(fight.who(target), f"is still {effect.name}", throw))
        else:
            fight.end_effects(fight[target.id], [effect])


def _summon(use: Use, step: record.Summon) -> None:
    """Its line may list some to choose from, "6 wolf or 3 lion", or to roll among, with slashes."""
    fight, parts = use.fight, use.power.rule.parts
    listing = calling.chosen(f"{step.count.dice} {step.monster}", use.choice, use.power.name)
    table = [row.strip().partition(" ") for row in listing.split(" / ")]
    one_each = "mixed" in parts
    count, _, name = table[
        0 if one_each or not table[1:] else use.roll("which", f"1d{len(table)}") - 1
    ]
    batches = use.number("batches", parts["batches"].dice) if "batches" in parts else 1
    many = use.number("how many", record.multiplied(scaled(count, use.level), batches))
    entering.check_room(fight, many)
    kinds = Counter({name: many})
    if one_each:
        kinds = Counter(
            table[fight.dice.throw(f"1d{len(table)}").total - 1][2] for _ in range(many)
        )
    bond = _effect(use, "summoned", step.parts) if step.parts else None
    if "concentration" in parts:
        effects.give(fight, fight[use.who.id], "concentrating", source=use.who.id)
    for name, number in kinds.items():
        calling.summon(fight, use.who, calling.monster_called(name, fight.rules.game), number, bond)
