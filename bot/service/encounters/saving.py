"""Keeps saved characters and remembered monsters in step with a campaign, there and back."""

from collections.abc import Iterable, Mapping
from functools import cache, partial

from msgspec.structs import replace

from bot.service.seat import Seat
from bot.storage import characters, monsters, timeline
from bot.storage.characters import Batch
from bot.storage.erasing import NOBODY
from bot.storage.monsters import Remembered
from bot.storage.records import Campaign, Change, CharacterChange, MonsterChange, SavedCharacter
from rules import limits
from rules.book.monster import Monster
from rules.combatants.character import at_rest
from rules.combatants.combatant import Combatant
from rules.errors import RuleError
from rules.play.actions import Action, AddMonsters, Join
from rules.text.names import key

Cast = Mapping[int, Combatant]
"""Characters by their `character_id`."""


def follow(
    seat: Seat, campaign_id: int, now: Cast, last_seen: Cast, checked: bool = True
) -> list[Change]:
    """Save who is in a campaign now. Returns who came and went, for undo to reverse."""
    rows = {saved.id: saved for saved in characters.of_campaign(seat.scope, campaign_id)}
    outside = {saved.id: saved for saved in characters.by_ids(seat.scope, now.keys() - rows.keys())}
    batch = Batch(seat.scope, (who.name for who in (*now.values(), *last_seen.values())))
    changes: list[Change] = []
    for id in [*(rows.keys() - now.keys()), *now]:
        row = rows.get(id) or outside.get(id)
        who = now.get(id) or last_seen.get(id) or rows[id].who
        saved = save_in(batch, seat, row, who, campaign_id if id in now else None, checked)
        if (id in rows) != (id in now):
            changes.append(CharacterChange(row, saved))
    batch.write()
    return changes


def save(
    seat: Seat, row: SavedCharacter | None, who: Combatant, campaign_id: int | None
) -> SavedCharacter:
    """Store a character in the place of its row, if the caller may give it that owner and name."""
    saved = save_in(batch := Batch(seat.scope), seat, row, who, campaign_id)
    batch.write()
    return saved


def save_in(
    batch: Batch,
    seat: Seat,
    row: SavedCharacter | None,
    who: Combatant,
    campaign_id: int | None,
    checked: bool = True,
) -> SavedCharacter:
    """As `save`, for one of many."""
    user = seat.caller.user_id
    maker = row.maker_id if row and row.who.owner == who.owner else user
    offered_in = None if who.owner else (row and row.offered_in) or seat.caller.channel_id
    saved = SavedCharacter(
        at_rest(who), campaign_id, None if who.owner == user else maker, offered_in
    )
    if checked and (not row or (row.who.owner, key(row.who.name)) != (who.owner, key(who.name))):
        _check(batch, seat, row, saved)
    if saved != row:
        batch.store(row, saved)
    return saved


def _check(batch: Batch, seat: Seat, row: SavedCharacter | None, saved: SavedCharacter) -> None:
    who, owner = saved.who, row and row.who.owner
    if owner not in (None, who.owner, seat.caller.user_id) and not seat.rights.is_server_gm:
        raise RuleError(
            f"Only {who.name}'s player, or the server's GM role, can hand that character over.",
            code="not_yours",
        )
    if other := _namesake(batch, saved):
        whose = "You have" if who.owner in (None, seat.caller.user_id) else "That player has"
        raise RuleError(f"{whose} a {other.name} already. Choose another name.", code="name_taken")
    of_server, of_member = batch.counts(saved.keeper_id)
    if not row and of_server >= limits.CHARACTERS_OF_SERVER:
        raise RuleError(
            f"A server keeps at most {limits.CHARACTERS_OF_SERVER:,} characters. "
            "Make room with /character delete.",
            code="limit",
        )
    is_more = not row or row.keeper_id != saved.keeper_id
    for_others = saved.maker_id and seat.rights.is_server_gm
    if is_more and of_member >= limits.CHARACTERS and not for_others:
        raise RuleError(
            f"You can keep {limits.CHARACTERS} characters on a server, counting those that you "
            "made for others until they are played. Make room with /character delete.",
            code="limit",
        )


def _namesake(batch: Batch, saved: SavedCharacter) -> Combatant | None:
    """Another of that name with the same owner or, among those that wait, the same maker."""
    for other in batch.named(saved.who.name):
        is_theirs = other.who.owner or other.maker_id == saved.maker_id
        if other.id != saved.id and other.who.owner == saved.who.owner and is_theirs:
            return other.who
    return None


def before_following(seat: Seat, actions: Iterable[Action], campaign_id: int) -> list[Change]:
    """Remember pasted monsters, and drop the waiting characters that players have taken.

    A taken character has a new id, so that undo can offer it again wherever it has got to.
    """
    changes: list[Change] = []
    for action in actions:
        if isinstance(action, AddMonsters) and action.remember:
            changes += _remember(seat, [band.monster for band in action.bands], campaign_id)
        for recruit in action.recruits if isinstance(action, Join) else ():
            old = recruit.saved.character_id if recruit.saved else recruit.character_id
            if old != recruit.character_id and (waiting := characters.by_id(seat.scope, old)):
                changes.append(CharacterChange(waiting, None))
                characters.drop(seat.scope, old)
    return changes


def _remember(seat: Seat, pasted: list[Monster], campaign_id: int) -> list[MonsterChange]:
    user, new = seat.caller.user_id, {key(monster.name): monster for monster in pasted}
    old = monsters.of_member(seat.scope, user)
    if len({*old, *new}) > limits.REMEMBERED:
        raise RuleError(
            f"I remember at most {limits.REMEMBERED:,} monsters for you. Add these with "
            "remember:False, or have some dropped with /server forget monster.",
            code="limit",
        )
    changes = []
    for name, monster in new.items():
        if not (was := old.get(name)):
            changes.append(MonsterChange(None, monster, user))
        elif was.monster != monster:
            changes.append(MonsterChange(was.monster, monster, user, was.campaign_id, was.shared))
        else:
            continue
        monsters.store(seat.scope, Remembered(monster, user, campaign_id))
    return changes


def replay(seat: Seat, campaign: Campaign, changes: list[Change], backward: bool) -> None:
    """Make some steps' changes again, or reverse them. What has moved on since is left alone."""
    if backward:
        changes = [replace(one, before=one.after, after=one.before) for one in reversed(changes)]
    moved_on: set[int] = set()
    pasted = cache(partial(monsters.of_member, seat.scope))
    for change in changes:
        if isinstance(change, MonsterChange):
            if not backward:
                change = replace(change, was_in=campaign.id, was_shared=False)
            _replay_paste(seat, change, pasted(change.user_id))
        elif change.id in moved_on or not _can_replay(seat, change):
            moved_on.add(change.id)
        elif change.after:
            characters.store(seat.scope, change.after)
        else:
            characters.drop(seat.scope, change.id)
    for id in moved_on:
        timeline.forget_character(seat.scope, campaign, id)


def _can_replay(seat: Seat, change: CharacterChange) -> bool:
    row, expected, after = characters.by_id(seat.scope, change.id), change.before, change.after
    if after and not after.who.owner and (after.campaign_id or after.maker_id == NOBODY):
        return False  # Whoever kept it has been erased.
    if row and expected:
        is_same = row.campaign_id or row.who == expected.who
        return row.campaign_id == expected.campaign_id and bool(is_same)
    if row or expected or not after or _namesake(Batch(seat.scope), after):
        return False
    # Twice the limit: no honest redo loses a character, and no member fills the server.
    kept = characters.counts(seat.scope, after.keeper_id)[1]
    return kept < 2 * limits.CHARACTERS or seat.rights.is_server_gm


def _replay_paste(seat: Seat, paste: MonsterChange, own: dict[str, Remembered]) -> None:
    name, user = next(key(kind.name) for kind in (paste.before, paste.after) if kind), paste.user_id
    if user != NOBODY and (own[name].monster if name in own else None) == paste.before:
        own.pop(name, None)
        monsters.drop(seat.scope, user, name)
        if paste.after:
            own[name] = Remembered(paste.after, user, paste.was_in, paste.was_shared)
            monsters.store(seat.scope, own[name])
