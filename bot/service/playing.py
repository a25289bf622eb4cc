"""Carrying out a game action: rights, rules, saving, and what each viewer is told of it."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.service import access, roster_changes
from bot.service.seat import Seat, now
from bot.storage import encounters
from bot.storage.records import Change, EncounterRecord, Moderation
from rules.play.act import act
from rules.play.actions import Action
from rules.play.encounter import Encounter
from rules.play.events import Corrected, Entered, Event
from rules.text.names import key
from rules.views import secrecy
from rules.views.view import Scene, Seen, view

NOBODY = Moderation(gms=())


@dataclass(frozen=True)
class Telling:
    """Events, and how things stand after them, both as one viewer may know them."""

    events: tuple[Event, ...]
    scene: Scene


@dataclass(frozen=True)
class Played:
    public: Telling
    private: Telling | None = None
    """What only the GM is told: what befell the hidden, and the secret numbers of a correction."""
    encounter_id: int | None = None
    revision: int = 0
    moderation: Moderation = NOBODY
    lurking: tuple[Seen, ...] = ()
    """The hidden who stand in a fight that looks decided, for a caller who may know of them."""


def play(seat: Seat, action: Action) -> Played:
    """Act in the channel's encounter or, if there is none, on the caller's saved characters."""
    if not seat.in_encounter:
        return play_at_rest(seat, seat.encounter, action)
    return play_all(seat, [action])


def play_all(seat: Seat, actions: Iterable[Action]) -> Played:
    """Several actions as one entry of the journal, which one Undo takes back.

    The seat is brought up to date after each, so a generator can choose the next by what happened.
    """

    def allowed() -> Iterator[Action]:
        for action in actions:
            access.check(seat, action)
            yield action

    return carry_out(seat, seat.record, allowed())


def carry_out(
    seat: Seat, record: EncounterRecord, actions: Iterable[Action], note: str = ""
) -> Played:
    """For a caller whose rights have been checked. A note makes the entry one of moderation."""
    step = Step(seat, record, by_gm=seat.runs(record))
    for action in actions:
        step.act(action)
    return step.store(note)


class Step:
    """The actions that are to become one entry of the journal, and one step of undo."""

    def __init__(self, seat: Seat, record: EncounterRecord, by_gm: bool) -> None:
        self.seat, self.by_gm = seat, by_gm
        self.state = encounters.to_play_on(seat.scope, record)
        self.record = replace(record, revision=record.revision + 1)
        self.events: tuple[Event, ...] = ()
        self._made: list[Action] = []
        self._changes: list[Change] = []

    def act(self, action: Action) -> tuple[Event, ...]:
        """An action that the rules refuse leaves the step as it was."""
        seat, record = self.seat, self.record
        state, events = act(self.state, action, seat.dice, by_gm=self.by_gm, away=record.away)
        self._changes += roster_changes.follow(seat, action, record.encounter, state, record.id)
        self.state = state
        self.record = replace(record, state=state, ended_at=now() if state.ended else None)
        seat.notice(self.record)
        self._made.append(action)
        self.events += events
        return events

    def store(self, note: str = "") -> Played:
        seat, record, events = self.seat, self.record, self.events
        if events or not note:
            record = replace(record, step=record.step + 1)
            encounters.keep_state(seat.scope, record, tuple(self._changes))
        encounters.update(seat.scope, record)
        if note:
            seat.log(record, kind="moderation", note=note, events=events)
        else:
            first, *further = self._made
            seat.log(record, kind="action", action=first, further=tuple(further), events=events)
        return told(seat, record, events)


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
    encounter, sees_all = record.encounter, seat.sees_all(record)
    public = Telling(secrecy.for_players(events), view(encounter, "player", record.away))
    played = Played(public, None, record.id, record.revision, record.moderation)
    # Whoever adds hidden monsters knows of them, even if they see the fight as a player.
    withheld = tuple(
        event
        for event in events
        if (sees_all or isinstance(event, Entered)) and seat.runs(record) and _is_withheld(event)
    )
    if not withheld and not (sees_all and public.scene.decided):
        return played
    scene = view(encounter, "gm", record.away)
    lurking = tuple(who for who in scene.everyone if who.hidden and who.stands)
    return dataclasses.replace(
        played,
        private=Telling(withheld, scene) if withheld else None,
        lurking=lurking if sees_all and public.scene.decided else (),
    )


def _is_withheld(event: Event) -> bool:
    if isinstance(event, Corrected):
        return secrecy.for_players([event]) != (event,)
    return not secrecy.is_in_sight(event)
