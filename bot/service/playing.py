"""Carrying out a game action: rights, rules, saving, and what each viewer is told of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.service import access, roster_changes
from bot.service.seat import Seat, now
from bot.storage import encounters
from bot.storage.records import EncounterRecord
from rules.play.act import Outcome, act
from rules.play.actions import Action
from rules.play.encounter import Encounter
from rules.play.events import Event
from rules.text.names import key
from rules.views import secrecy
from rules.views.view import Scene, view


@dataclass(frozen=True)
class Telling:
    """Events, and how things stand after them, both as one viewer may know them."""

    events: tuple[Event, ...]
    scene: Scene


@dataclass(frozen=True)
class Played:
    public: Telling
    private: Telling | None = None
    """What the GM did with hidden combatants."""
    encounter_id: int | None = None
    revision: int = 0
    gms: tuple[int, ...] = ()


def play(seat: Seat, action: Action) -> Played:
    """Act in the channel's encounter or, if there is none, on the caller's saved characters."""
    if not seat.in_encounter:
        return play_at_rest(seat, seat.encounter, action)
    access.check(seat, action)
    return carry_out(seat, seat.record, action)


def carry_out(seat: Seat, record: EncounterRecord, action: Action) -> Played:
    """For a caller whose rights have been checked."""
    before = encounters.to_play_on(seat.scope, record)
    outcome = act(before, action, seat.dice, by_gm=seat.is_gm, away=record.away)
    record = advance(seat, replace(record, revision=record.revision + 1), action, outcome)
    encounters.update(seat.scope, record)
    seat.log(record, kind="action", action=action, events=outcome.events)
    if record.channel_id == seat.caller.channel_id:
        seat.latest = record
    return told(seat, record, outcome.events)


def advance(
    seat: Seat, record: EncounterRecord, action: Action, outcome: Outcome
) -> EncounterRecord:
    """Keep the outcome as a step that can be undone."""
    after = outcome.encounter
    changes = roster_changes.character_changes(seat, record.encounter, after, record.id)
    changes += roster_changes.monster_changes(seat, action)
    roster_changes.apply(seat, changes)
    record = replace(
        record, step=record.step + 1, state=after, ended_at=now() if after.ended else None
    )
    encounters.keep_state(seat.scope, record, tuple(changes))
    return record


def play_at_rest(seat: Seat, before: Encounter, action: Action) -> Played:
    after, events = act(before, action, seat.dice)
    touched = {event.who.id for event in events if hasattr(event, "who")}
    before = replace(before, combatants={id: before.combatants[id] for id in touched})
    for who in before.combatants.values():
        roster_changes.check_free(seat, seat.characters[key(who.name)])
    after = replace(after, combatants={id: after.combatants[id] for id in touched})
    roster_changes.apply(seat, roster_changes.character_changes(seat, before, after, None))
    seat.log(None, kind="action", action=action, events=events)
    return Played(Telling(events, view(after, "player")))


def told(seat: Seat, record: EncounterRecord, events: Sequence[Event]) -> Played:
    public = Telling(secrecy.for_players(events), view(record.encounter, "player", record.away))
    unseen = tuple(event for event in events if not secrecy.is_in_sight(event))
    private = None
    if unseen and seat.runs(record):
        private = Telling(unseen, view(record.encounter, "gm", record.away))
    return Played(public, private, record.id, record.revision, record.moderation.gms)
