"""What is read back from the journal: details, the story so far, and the log."""

from dataclasses import dataclass
from typing import Literal

from bot.service.seat import Seat
from bot.storage import journal, tables
from bot.storage.records import Entry, Table
from rules import secrecy
from rules.errors import RuleError
from rules.events import Event
from rules.summary import Summary, summarize
from rules.view import Scene, Sight, view


@dataclass(frozen=True)
class LogLine:
    revision: int
    at: int
    user_name: str
    kind: Literal["action", "undo", "redo", "moderation"]
    events: tuple[Event, ...]
    revisions: tuple[int, ...]
    note: str
    undone: bool


@dataclass(frozen=True)
class Story:
    table_id: int
    channel_id: int
    scene: Scene
    summary: Summary
    log: list[LogLine]


def story(seat: Seat, table: Table, sight: Sight | None = None) -> Story:
    """By default as the channel may know it, which takes in the numbers once it has ended."""
    sight = sight or ("closing" if table.ended_at else "player")
    entries = journal.entries(seat.scope, table)
    undone = _undone(entries)
    log = []
    for revision, entry in entries.items():
        events = _as_seen(entry.events, sight)
        if events or entry.kind != "action":
            who = entry.user_name
            line = (entry.at, who, entry.kind, events, entry.revisions, entry.note)
            log.append(LogLine(revision, *line, revision in undone))
    scene = view(table.encounter, sight, table.away)
    happened = [event for line in log if not line.undone for event in line.events]
    return Story(table.id, table.channel_id, scene, summarize(scene, happened), log)


def gm_table(seat: Seat) -> Table:
    """The channel's newest encounter, open or ended, for its GM alone."""
    table = seat.latest or seat.table
    if not seat.runs(table):
        raise RuleError(
            "Only this encounter's GM can see that. /encounter summary is for everyone."
        )
    return table


def details(seat: Seat, table_id: int, revision: int) -> tuple[Event, ...]:
    table = tables.by_id(seat.scope, table_id)
    entry = table and journal.entries(seat.scope, table, [revision]).get(revision)
    if not table or not entry:
        raise RuleError("That encounter is no longer stored, so its details are gone.")
    sight: Sight = "gm" if seat.runs(table) else "closing" if table.ended_at else "player"
    return _as_seen(entry.events, sight)


def _as_seen(events: tuple[Event, ...], sight: Sight) -> tuple[Event, ...]:
    if sight == "gm":
        return events
    return secrecy.in_sight(events) if sight == "closing" else secrecy.for_players(events)


def _undone(entries: dict[int, Entry]) -> set[int]:
    undone: set[int] = set()
    for entry in entries.values():
        if entry.kind == "undo":
            undone.update(entry.revisions)
        elif entry.kind == "redo":
            undone.difference_update(entry.revisions)
    return undone
