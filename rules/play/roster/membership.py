"""Who is in the encounter: characters and monsters coming and going."""

from msgspec.structs import replace

from rules.book.games import GAMES
from rules.book.monster import Band
from rules.combatants import character, injury, levels, scores, stats
from rules.combatants.character import Changes
from rules.combatants.combatant import ABSENT, MONSTERS, NEUTRAL, PARTY, Character, Combatant
from rules.dice import Throw
from rules.errors import RuleError
from rules.play.actions import AddMonsters, Join, LevelUp, Refit, Remove, Revise
from rules.play.encounter import Departed
from rules.play.events import Corrected, Entered, Joined, Refitted, Removed, Revised
from rules.play.fight import Fight
from rules.play.roster import entering, sheet_notes
from rules.text.names import EVERYONE, key, tidy
from rules.text.wording import quoted


def join(fight: Fight, action: Join) -> None:
    entering.check_room(fight, len(action.recruits))
    for recruit in action.recruits:
        asked, rolled = (
            scores.roll(recruit.changes, fight.rules, fight.dice)
            if recruit.roll
            else (recruit.changes, ())
        )
        if recruit.saved:
            who, throw = character.revise(recruit.saved, asked, fight.rules, fight.dice)
            _check_prepared(fight, recruit.saved, who)
        else:
            who, throw = character.create(
                recruit.name, recruit.owner, asked, fight.rules, fight.dice
            )
        check_name(fight, who.name)
        if key(who.name) in fight.encounter.left and not fight.by_gm:
            raise RuleError(
                f"{who.name} has left this fight. Only the GM can bring them back in.",
                code="left_the_fight",
            )
        character.check_prime(who, fight.rules)
        who = entering.enter(
            fight, replace(who, owner=recruit.owner, character_id=recruit.character_id)
        )
        others = (gone for gone in fight.encounter.departed if key(gone.name) != key(who.name))
        fight.change_encounter(departed=tuple(others))
        changes = sheet_notes.changes(recruit.saved, who, fight.rules) if recruit.saved else ()
        cautions = sheet_notes.all_cautions(who, asked, fight.rules)
        new = recruit.saved is None
        fight.tell(
            Joined(fight.who(who), _sheet(fight, who), new, throw, changes, cautions, rolled)
        )
        if recruit.saved:
            _tell_owner(fight, recruit.saved, who)


def level_up(fight: Fight, action: LevelUp) -> None:
    who = fight[action.who]
    if who.sheet.level >= action.level:
        raise RuleError(f"{who.name} is level {who.sheet.level} already.", code="no_level_due")
    if who.sheet.level + 1 != action.level or not levels.is_due(who, fight.rules):
        raise RuleError(
            f"{who.name} has no level {action.level} to take now. Sheet shows how far off it is.",
            code="no_level_due",
        )
    if fight.encounter.round and not fight.by_gm:
        raise RuleError("A new level waits until the fight is over.", code="in_a_fight")
    revise(fight, Revise(who.id, Changes(level=action.level)), action.level)


def _check_prepared(fight: Fight, old: Combatant, new: Combatant) -> None:
    was, now = (w.sheet.prepared if isinstance(w.sheet, Character) else () for w in (old, new))
    if was and sorted(was) != sorted(now) and old.cast and not fight.overrules:
        raise RuleError(
            f"{old.name} has cast spells today. Use /rest first, and then change the list.",
            code="not_rested",
        )


def revise(fight: Fight, action: Revise, earned: int | None = None) -> None:
    old = fight[action.who]
    who, throw = character.revise(old, action.changes, fight.rules, fight.dice)
    _check_prepared(fight, old, who)
    if action.name:
        who = replace(who, name=tidy(action.name))
        check_name(fight, who.name, of=who)
        entering.make_way(fight, who)
    if action.owner:
        who = _handed_to(who, action.owner)
    if who == old:
        raise RuleError(f"That changes nothing on {old.name}'s sheet. Give what is to be new.")
    character.check_prime(who, fight.rules)
    changes = sheet_notes.changes(old, who, fight.rules)
    cautions = sheet_notes.all_cautions(who, action.changes, fight.rules)
    fight.tell(
        Revised(
            fight.who(who),
            _sheet(fight, who),
            old.max_hp,
            who.max_hp,
            throw,
            changes,
            cautions,
            earned,
        )
    )
    if who.name != old.name:
        fight.tell(Corrected(fight.who(who), "name", old.name, who.name))
    _tell_owner(fight, old, who)
    fight.put_noticing_fall(who, correction=True)


def _handed_to(who: Combatant, player: int) -> Combatant:
    """The end of a charm must not give it back to its old player."""
    effects = tuple(replace(e, home=(e.home[0], player)) if e.home else e for e in who.effects)
    return replace(who, owner=player, effects=effects)


def _tell_owner(fight: Fight, old: Combatant, who: Combatant) -> None:
    if old.owner and who.owner != old.owner:
        fight.tell(Corrected(fight.who(who), "owner", f"<@{old.owner}>", f"<@{who.owner}>"))


def add_monsters(fight: Fight, action: AddMonsters) -> None:
    if action.room:
        lairs = dict(fight.encounter.lairs)
        survivors = lairs.pop(action.room, ())
        fight.change_encounter(room=action.room, lairs=lairs)
        entering.check_room(fight, len(survivors))
        for survivor in survivors:
            entering.resume(fight, survivor, "remains")
        if survivors:
            return
    refits = action.refits or (None,) * len(action.bands)
    more = sum(band.count for band in action.bands) - sum(len(one.who) for one in refits if one)
    entering.check_room(fight, more, action.hidden)
    side = side_named(fight, action.side, action.hidden)
    labels = entering.hidden_labels if action.hidden else entering.public_labels
    for band, refit in zip(action.bands, refits, strict=True):
        if refit:
            _refit(fight, band, refit)
        kept = len(refit.who) if refit else 0
        for index, name in enumerate(labels(fight, band.monster.name, band.count - kept), kept):
            hp, throw = _hit_points(fight, band, index)
            who = Combatant(id=0, name=name, side=side, sheet=band.monster, hp=hp, max_hp=hp)
            who = entering.enter(fight, replace(who, hidden=action.hidden))
            fight.tell(Entered(fight.who(who), throw))


def _hit_points(fight: Fight, band: Band, index: int) -> tuple[int, Throw | None]:
    if hp := band.hp[index] if isinstance(band.hp, tuple) else band.hp:
        return hp, None
    fight.count_dice(throw := fight.dice.throw(band.monster.hp_dice))
    return max(1, throw.total), throw


def _refit(fight: Fight, band: Band, refit: Refit) -> None:
    """Give monsters a corrected stat block. Their damage and the GM's corrections stay."""
    was, kind = refit.was, band.monster
    for index, who in enumerate(fight.each(refit.who)):
        max_hp, name, sheet = who.max_hp, who.name, kind
        if (band.hp, kind.hp_dice) != (was.hp, was.monster.hp_dice):
            max_hp, _ = _hit_points(fight, band, index)
        if stats.kind(who) != was.monster.name:
            sheet = replace(kind, name=stats.kind(who))  # The GM has renamed it.
        elif kind.name != was.monster.name:
            labels = entering.hidden_labels if entering.never_seen(who) else entering.public_labels
            (name,) = labels(fight, kind.name, 1, numbered=band.count > 1)
        hp = who.hp and max(1, who.hp + max_hp - who.max_hp)
        who = replace(who, name=name, sheet=sheet, hp=hp, max_hp=max_hp)
        fight.tell(Refitted(fight.who(who)))
        if not who.hidden:
            entering.make_way(fight, who)
        fight.put_noticing_fall(who, correction=True)


def depart(fight: Fight, who: Combatant) -> None:
    """Take someone out of the players' sight, keeping what a beaten one still counts for."""
    rules, beaten = fight.rules, not injury.stands(who, fight.rules) and who.fate not in ABSENT
    worth = stats.experience(who, rules) if beaten else 0
    numbers = (stats.hit_dice(who, rules), GAMES[rules.game].written(stats.armor_class(who, rules)))
    fight.tell(Removed(fight.who(who), worth, numbers if beaten and not who.character_id else None))
    if not who.hidden:
        gone = Departed(who.id, who.name, who.side, who.max_hp, beaten, worth)
        fight.change_encounter(departed=(*fight.encounter.departed, gone))


def remove(fight: Fight, action: Remove) -> None:
    for who in fight.each(action.who):
        depart(fight, who)
        fight.let_go(who.id)
        fight.end_close_quarters(who.id)
        if fight.encounter.round and isinstance(who.sheet, Character):
            fight.change_encounter(left=(*fight.encounter.left, key(who.name)))
        del fight.encounter.combatants[who.id]


def check_name(fight: Fight, name: str, of: Combatant | None = None) -> None:
    """Refuse a name that is taken. The hidden never keep one from someone in sight."""
    others = _known(fight, hidden=bool(of and of.hidden))
    if key(name) in map(key, (*EVERYONE, PARTY, MONSTERS, *(other.side for other in others))):
        raise RuleError(
            f"{quoted(name)} already stands for several at once. Choose another name.",
            code="name_taken",
        )
    for other in others:
        if key(other.name) == key(name) and (of is None or other.id != of.id):
            raise RuleError(
                f"{other.name} is already in this encounter. Choose another name.",
                code="name_taken",
            )


def side_named(fight: Fight, text: str, hidden: bool) -> str:
    """A side under the spelling that it already has."""
    everyone = _known(fight, hidden)
    sides = [PARTY, MONSTERS, NEUTRAL, *(who.side for who in everyone)]
    if known := next((side for side in sides if key(side) == key(text)), None):
        return known
    if key(text) in map(key, (*EVERYONE, *(who.name for who in everyone))):
        raise RuleError(
            f"{quoted(text)} already names someone. Give the side another name.", code="name_taken"
        )
    return tidy(text, "side")


def _known(fight: Fight, hidden: bool) -> list[Combatant]:
    """Those whose names count: everyone for a hidden combatant, and otherwise those in sight."""
    return list(fight.encounter.combatants.values()) if hidden else fight.encounter.visible()


def _sheet(fight: Fight, who: Combatant) -> str:
    return character.describe(who.sheet, fight.rules) if isinstance(who.sheet, Character) else ""
