"""Combatants that a power brings into the fight: the summoned, and the half of one that splits."""

import re

from msgspec.structs import replace

from rules import limits
from rules.book.monster import Monster
from rules.combatants import injury, stats
from rules.combatants.combatant import Combatant, Overrides, Turn
from rules.effects.effect import Effect
from rules.errors import RuleError
from rules.play.events import Entered, Happened
from rules.play.fight import Fight
from rules.play.roster import entering
from rules.reading.starters import starters
from rules.reading.statblock.plurals import singular
from rules.text.names import did_you_mean, key
from rules.text.wording import listed, quoted

SMALLEST = 2
"""The Hit Dice at which a monster splits no more (our ruling)."""


def monster_called(name: str, game: str) -> Monster:
    if (monster := starters(game).get(key(name))) is None:
        hint = did_you_mean(name, (each.name for each in starters().values()))
        raise RuleError(f"There is no starter monster called {quoted(name)}.{hint}")
    return monster


def chosen(listing: str, choice: str, power: str) -> str:
    """The entry of "6 wolf or 3 lion" that the choice names, or the first if there is none."""
    entries = listing.split(" or ")
    wanted = {key(choice), key(singular(choice))}
    named = (
        each for each in entries if any(word in key(each.partition(" ")[2]) for word in wanted)
    )
    if choice and not entries[1:]:
        raise RuleError(f"{power} has no kinds to choose from. Give its name alone.")
    if (entry := next(named, None)) is None:
        kinds = listed((each.partition(" ")[2] for each in entries), "or")
        raise RuleError(f"{power} calls up no {quoted(choice)}. Choose {kinds}.")
    return entry


def summon(
    fight: Fight, caller: Combatant, monster: Monster, count: int, bond: Effect | None
) -> None:
    """They are on the caller's side, act from the next round, and are worth no experience."""
    since = (fight.encounter.round, fight.encounter.phase)
    for name in entering.public_labels(fight, monster.name, count):
        throw = None if monster.hp else fight.dice.throw(monster.hp_dice)
        hp = max(1, throw.total if throw else monster.hp or 0)
        who = Combatant(
            id=0,
            name=name,
            side=caller.side,
            sheet=replace(monster, xp=0),
            hp=hp,
            max_hp=hp,
            owner=caller.owner,
            at=caller.at,
            effects=(replace(bond, since=since),) if bond else (),
            turn=Turn(forfeit=fight.encounter.round > 0),
        )
        fight.tell(Entered(fight.who(entering.enter(fight, who)), throw))


def split(fight: Fight, who: Combatant, kinds: frozenset[str]) -> None:
    """Each half has half of the hit points, the Hit Dice and the damage dice (our ruling)."""
    sheet, hit_dice = who.sheet, stats.hit_dice(who, fight.rules)
    if type(sheet) is not Monster or not stats.modifiers(who).about("splits", kinds) or who.hidden:
        return
    crowded = len(fight.encounter.visible()) >= limits.COMBATANTS
    if crowded or hit_dice <= SMALLEST or who.hp < 2 or not injury.stands(who, fight.rules):
        return
    sheet = replace(
        sheet,
        hit_dice=max(SMALLEST, hit_dice // 2),
        routine=tuple(replace(attack, damage=_halved(attack.damage)) for attack in sheet.routine),
        xp=stats.experience(who, fight.rules),
        thac0=None,
        attack_bonus=None,
    )
    half = replace(
        who, sheet=sheet, hp=who.hp // 2, max_hp=who.max_hp // 2, wounds=(), overrides=Overrides()
    )
    fight.put_noticing_fall(replace(half, hp=who.hp - half.hp, max_hp=who.max_hp - half.max_hp))
    (name,) = entering.public_labels(fight, sheet.name, 1)
    other = entering.enter(fight, replace(half, name=name, sheet=replace(sheet, xp=0)))
    fight.tell(Happened(fight.who(who), f"splits in two, and the other half is {other.name}"))


def _halved(dice: str) -> str:
    return re.sub(r"^[0-9]+(?=d)", lambda count: str(max(1, int(count[0]) // 2)), dice)
