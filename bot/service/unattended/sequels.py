"""What the bot does after a command. It is part of the command's transaction."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.service.playing import Played, Telling, told
from bot.service.seat import Seat
from bot.service.unattended.autoplay import Autoplay
from bot.storage import encounters
from bot.storage.records import EncounterRecord, Entry, Moderation
from rules.play.events import Decided, Event, PhaseBegan


@dataclass(frozen=True)
class Sequel:
    """What the bot did by itself, and why it stopped."""

    channel_id: int
    before: Played
    """How the command left things."""
    tellings: list[Telling]
    played: Played
    calls: bool
    """Those who are awaited now have yet to be mentioned."""
    wavering: list[str]
    """The sides that wait for the GM to settle their morale."""
    has_more: bool
    """It has played its one round, and could go on."""


def follow(seat: Seat) -> list[Sequel]:
    sequels = []
    for id, entries in seat.attended.items():
        record = seat.latest if seat.latest and seat.latest.id == id else seat.record_of(id)
        if record and (sequel := _after(seat.for_the_bot(record), record, entries)):
            sequels.append(sequel)
    return sequels


def _after(seat: Seat, record: EncounterRecord, entries: list[Entry]) -> Sequel | None:
    if record.moderation.pace.monsters != "auto" or not (seat.in_encounter and record.state):
        return None
    events = tuple(event for entry in entries for event in entry.events)
    if any(entry.kind in ("undo", "redo") for entry in entries):
        in_sight = tuple(who.id for who in record.encounter.visible())
        keep(seat, replace(record.moderation, held=in_sight))
        return None
    if _has(events, PhaseBegan):
        keep(seat, replace(record.moderation, held=()))
    if record.moderation.paused or not record.encounter.round:
        return None
    return _play_on(seat, Autoplay(seat), events)


def _play_on(seat: Seat, autoplay: Autoplay, earlier: tuple[Event, ...]) -> Sequel | None:
    before = told(seat, seat.record, ())
    has_more = autoplay.play_a_round()
    played, wavering = autoplay.store(), autoplay.waits_for_morale
    events = earlier + played.public.events
    opened, decided = _has(events, PhaseBegan), _has(events, Decided)
    if not (autoplay.tellings or decided or (opened and wavering)):
        return None
    return Sequel(
        seat.caller.channel_id,
        before,
        autoplay.tellings,
        played,
        calls=opened or decided or bool(wavering),
        wavering=wavering,
        has_more=has_more,
    )


def _has(events: tuple[Event, ...], kind: type[Event]) -> bool:
    return any(isinstance(event, kind) for event in events)


def keep(seat: Seat, moderation: Moderation) -> None:
    """Store a change that is no entry of the journal."""
    if seat.latest and moderation != seat.latest.moderation:
        seat.notice(replace(seat.latest, moderation=moderation))
        encounters.store_moderation(seat.scope, seat.latest)
