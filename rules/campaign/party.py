"""The party that a fight leaves, and what happens to it until the next."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from rules import limits
from rules.book.ruleset import RuleSet
from rules.combatants import character
from rules.combatants.combatant import ABSENT, LASTING, PARTY, Character, Combatant, player_of
from rules.dice import Dice
from rules.effects.effect import carried_over, home_side
from rules.errors import RuleError
from rules.play.act import act
from rules.play.actions import Action
from rules.play.encounter import Encounter
from rules.play.events import About, BlowStruck, Event
from rules.play.powers.traps import TRAP
from rules.text.names import key

Versions = tuple[Combatant | None, Combatant | None]
"""A combatant before and after an action. None where it had not yet joined, or has left."""


def members(encounter: Encounter) -> tuple[Combatant, ...]:
    """The party that an encounter leaves: its characters, and their remaining allies."""
    if encounter.party is not None:
        return encounter.party
    return tuple(
        _walking_on(replace(who, fate=encounter.aftermath.get(who.id, who.fate)))
        for who in encounter.visible()
        if isinstance(who.sheet, Character)
        or _is_ally(replace(who, fate=None) if who.id in encounter.aftermath else who)
    )


def goes_along(who: Combatant) -> bool:
    """Into the next fight. The absent are listed there, so that they can come back."""
    return who.fate not in LASTING or who.fate in ABSENT or who.leaving == "carried"


def _walking_on(who: Combatant) -> Combatant:
    """A member of a party keeps more than a character who is saved apart from one."""
    rested = character.at_rest(who)
    return replace(
        rested,
        effects=(*rested.effects, *carried_over(who.effects)),
        rank=who.rank,
        place=who.place,
        overrides=rested.overrides if isinstance(who.sheet, Character) else who.overrides,
        fate=who.fate if who.fate in ABSENT else rested.fate,
        leaving="carried" if rested.fate and who.leaving == "carried" else "",
    )


def _is_ally(who: Combatant) -> bool:
    """The summoned, and those charmed for a while, do not stay past the fight."""
    if any((e.home or "vanishes" in e.parts) and "lasting" not in e.parts for e in who.effects):
        return home_side(who.side, who.effects) == PARTY != who.side
    return (who.side == PARTY or who.owner is not None) and who.fate not in ("fled", "surrendered")


def characters(encounter: Encounter) -> dict[int, Combatant]:
    """The characters in an open fight, or in the party of an ended one, by `character_id`."""
    everyone = members(encounter) if encounter.ended else encounter.combatants.values()
    return {
        who.character_id: replace(who, owner=player_of(who)) if who.effects else who
        for who in everyone
        if who.character_id
    }


def gathering(everyone: Iterable[Combatant], rules: RuleSet) -> Encounter:
    """Put those who are between fights in an encounter, so that the same rules apply to them."""
    combatants = {id: replace(who, id=id) for id, who in enumerate(everyone, 1)}
    return Encounter(name="", rules=rules, combatants=combatants, next_id=len(combatants) + 1)


def act_between_fights(
    gathered: Encounter, action: Action, dice: Dice, refereeing: bool = False
) -> tuple[Encounter, list[Versions], tuple[Event, ...]]:
    """Act on a gathering. Returns it, whom the action touched, and the events about them."""
    after, happened = act(gathered, action, dice, sees_all=refereeing)
    events = tuple(event for event in happened if isinstance(event, About))
    touched = dict.fromkeys(event.who.id for event in events if event.who.id != TRAP)
    touched |= dict.fromkeys(event.target.id for event in events if isinstance(event, BlowStruck))
    return (
        after,
        [_versions(gathered.combatants.get(id), after.combatants.get(id)) for id in touched],
        events,
    )


def _versions(old: Combatant | None, new: Combatant | None) -> Versions:
    """A monster whose charm has ended leaves the party."""
    if old and new and not isinstance(new.sheet, Character):
        was_charmed, is_charmed = (any(e.home for e in who.effects) for who in (old, new))
        if was_charmed and not is_charmed and new.side != PARTY:
            return old, None
    return old, new


def with_members(ended: Encounter, changed: Iterable[Versions]) -> Encounter:
    """Replace, add or drop members of the party that an encounter left."""
    party: dict[object, Combatant | None] = {_identity(who): who for who in members(ended)}
    for old, new in changed:
        if who := old or new:
            party[_identity(who)] = new and replace(new, id=0, side=PARTY)
    by_name: dict[str, Combatant] = {}
    for who in filter(None, party.values()):
        if (first := by_name.setdefault(key(who.name), who)) is not who:
            raise RuleError(
                f"The party has a {first.name} already. Choose another name.", code="name_taken"
            )
    if len(by_name) > limits.COMBATANTS:
        raise RuleError(f"A party holds at most {limits.COMBATANTS}. Take some out first.")
    return replace(ended, party=tuple(by_name.values()))


def without(encounter: Encounter, character_ids: Collection[int]) -> Encounter:
    """Drop characters from an open fight, or from the party of an ended one, with no event."""
    gone = [who for id, who in characters(encounter).items() if id in character_ids]
    if encounter.ended:
        return with_members(encounter, ((who, None) for who in gone))
    ids = {who.id for who in gone}
    return replace(
        encounter,
        combatants={id: who for id, who in encounter.combatants.items() if id not in ids},
        close=tuple(pair for pair in encounter.close if ids.isdisjoint(pair)),
    )


def _identity(who: Combatant) -> object:
    return who.character_id or who.name
