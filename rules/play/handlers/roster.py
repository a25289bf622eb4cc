"""Who is in the encounter: characters and monsters coming and going."""

from itertools import count, islice

from msgspec.structs import replace

from rules import limits
from rules.book.monster import Band
from rules.combatants import character, injury, stats
from rules.combatants.combatant import MONSTERS, PARTY, Character, Combatant
from rules.errors import RuleError
from rules.play.actions import AddMonsters, Join, Remove, Revise
from rules.play.events import Corrected, Entered, Joined, Removed, Revised
from rules.play.handlers.fight import Fight
from rules.text.names import EVERYONE, key, tidy
from rules.text.wording import quoted


def join(fight: Fight, action: Join) -> None:
    _check_room(fight, len(action.recruits))
    for recruit in action.recruits:
        if recruit.saved:
            who, throw = character.revise(recruit.saved, recruit.changes, fight.dice)
        else:
            who, throw = character.create(recruit.name, recruit.owner, recruit.changes, fight.dice)
        check_name(fight, who.name)
        if key(who.name) in fight.encounter.left and not fight.by_gm:
            raise RuleError(f"{who.name} has left this fight. Only the GM can bring them back in.")
        character.check_prime(who, fight.rules)
        who = _enter(fight, replace(who, owner=recruit.owner))
        fight.tell(Joined(fight.who(who), _sheet(who), recruit.saved is None, throw))


def revise(fight: Fight, action: Revise) -> None:
    old = fight[action.who]
    who, throw = character.revise(old, action.changes, fight.dice)
    if action.name:
        who = replace(who, name=tidy(action.name))
        check_name(fight, who.name, of=who)
    who = replace(who, owner=action.owner or who.owner)
    if who == old:
        raise RuleError(f"That changes nothing on {old.name}'s sheet. Give what is to be new.")
    character.check_prime(who, fight.rules)
    fight.tell(Revised(fight.who(who), _sheet(who), old.max_hp, who.max_hp, throw))
    if who.name != old.name:
        fight.tell(Corrected(fight.who(who), "name", old.name, who.name))
    if who.owner != old.owner:
        fight.tell(Corrected(fight.who(who), "owner", f"<@{old.owner}>", f"<@{who.owner}>"))
    fight.put_noticing_fall(who)


def add_monsters(fight: Fight, action: AddMonsters) -> None:
    _check_room(fight, sum(band.count for band in action.bands))
    side = side_named(fight, action.side)
    for band in action.bands:
        for index, name in enumerate(_labels(fight, band)):
            hp, throw = band.hp[index] if isinstance(band.hp, tuple) else band.hp, None
            if hp is None:
                throw = fight.dice.throw(band.monster.hp_dice)
                hp = max(1, throw.total)
            who = Combatant(id=0, name=name, side=side, sheet=band.monster, hp=hp, max_hp=hp)
            who = _enter(fight, replace(who, hidden=action.hidden))
            fight.tell(Entered(fight.who(who), throw))


def remove(fight: Fight, action: Remove) -> None:
    for who in fight.each(action.who):
        beaten = not injury.stands(who, fight.rules)
        fight.tell(Removed(fight.who(who), stats.experience(who, fight.rules) if beaten else 0))
        fight.part(who.id)
        if fight.encounter.round and isinstance(who.sheet, Character):
            fight.change_encounter(left=(*fight.encounter.left, key(who.name)))
        del fight.encounter.combatants[who.id]


def check_name(fight: Fight, name: str, of: Combatant | None = None) -> None:
    """Refuse a name that is taken. A player is not told that a hidden combatant has it."""
    others = fight.encounter.combatants.values() if fight.by_gm else fight.encounter.visible()
    if key(name) in map(key, (*EVERYONE, PARTY, MONSTERS, *(other.side for other in others))):
        raise RuleError(f"{quoted(name)} already stands for several at once. Choose another name.")
    for other in others:
        if key(other.name) == key(name) and (of is None or other.id != of.id):
            raise RuleError(f"{other.name} is already in this encounter. Choose another name.")


def side_named(fight: Fight, text: str) -> str:
    """A side under the spelling that it already has."""
    sides = [PARTY, MONSTERS, *(who.side for who in fight.encounter.combatants.values())]
    if known := next((side for side in sides if key(side) == key(text)), None):
        return known
    if key(text) in map(key, (*EVERYONE, *(w.name for w in fight.encounter.combatants.values()))):
        raise RuleError(f"{quoted(text)} already names someone. Give the side another name.")
    return tidy(text, "side")


def _sheet(who: Combatant) -> str:
    return character.describe(who.sheet) if isinstance(who.sheet, Character) else ""


def _check_room(fight: Fight, more: int) -> None:
    if len(fight.encounter.combatants) + more > limits.COMBATANTS:
        raise RuleError(
            f"An encounter holds at most {limits.COMBATANTS} combatants. "
            "Add fewer, or have the GM take some out with /gm remove."
        )


def _enter(fight: Fight, who: Combatant) -> Combatant:
    id = fight.encounter.next_id
    fight.change_encounter(next_id=id + 1)
    who = fight.encounter.combatants[id] = replace(who, id=id)
    return who


def _labels(fight: Fight, band: Band) -> list[str]:
    """Several of a kind are numbered and a single one is not. No label is used twice."""
    encounter, kind = fight.encounter, band.monster.name
    used = {*encounter.labels, *(key(who.name) for who in encounter.combatants.values())}
    if band.count == 1 and used.isdisjoint([key(kind), key(f"{kind} 1")]):
        labels = [kind]
    else:
        numbered = (f"{kind} {number}" for number in count(2 if key(kind) in used else 1))
        labels = list(islice((name for name in numbered if key(name) not in used), band.count))
    fight.change_encounter(labels=(*encounter.labels, *map(key, labels)))
    return labels
