"""Carrying out a game action: rights, rules, saving, and what each viewer is told of it."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.service.encounters import access, saving
from bot.service.rights import LinkedError
from bot.service.seat import Seat, for_cogs
from bot.service.wall_clock import now
from bot.storage import characters, timeline
from bot.storage.records import EncounterRecord, Moderation, SavedCharacter
from rules.campaign import party
from rules.campaign.party import Versions
from rules.combatants.combatant import Combatant
from rules.errors import RuleError
from rules.play.act import act
from rules.play.actions import Action, Remove, UsePower
from rules.play.encounter import Encounter
from rules.play.events import About, Corrected, Entered, Event
from rules.play.powers.traps import TRAP
from rules.views import secrecy
from rules.views.view import Scene, Seen, view

NOBODY = Moderation(gms=())


@dataclass(frozen=True)
class VisibleEvents:
    """Events, and how things stand after them, both as one viewer may know them."""

    events: tuple[Event, ...]
    scene: Scene


@dataclass(frozen=True)
class Played:
    public: VisibleEvents
    private: VisibleEvents | None = None
    """What only the GM is told: what befell the hidden, and the secret numbers of a correction."""
    encounter_id: int | None = None
    revision: int = 0
    moderation: Moderation = NOBODY
    lurking: tuple[Seen, ...] = ()
    """The hidden who stand in a fight that looks decided, for a caller who may know of them."""


@for_cogs
def play(seat: Seat, action: Action) -> Played:
    """Act in the channel's encounter or, if there is none, on those who are between fights."""
    if not seat.in_encounter:
        return _play_between_fights(seat, action)
    return play_all(seat, [action])


@for_cogs
def play_all(seat: Seat, actions: Iterable[Action]) -> Played:
    """Several actions as one entry of the journal, which one Undo takes back.

    The seat is brought up to date after each, so a generator can choose the next by what happened.
    """

    def allowed() -> Iterator[Action]:
        for action in actions:
            access.check(seat, action)
            yield action

    return carry_out(seat, seat.record, allowed())


@for_cogs
def refusal(seat: Seat, action: Action) -> RuleError:
    """What the rules have against an action, for a menu with nothing to offer. It is not played.

    A player who has the GM's rights may act out of turn by command, but is asked as a player here.
    """
    access.check(seat, action)
    try:
        act(
            seat.encounter,
            action,
            seat.dice,
            by_gm=seat.rights.is_refereeing,
            away=seat.record.away,
        )
    except RuleError as error:
        return error
    return RuleError("That cannot be done now. The board says who is up.")


def carry_out(seat: Seat, record: EncounterRecord, actions: Iterable[Action]) -> Played:
    """Play actions as one step, for a caller whose rights have been checked."""
    step = Step(seat, record, by_gm=seat.rights_at(record).is_gm)
    for action in actions:
        step.act(action)
    return step.store()


def note(seat: Seat, record: EncounterRecord, words: str, about_id: int | None = None) -> Played:
    """Log an act of moderation, which is no step of undo."""
    return told(seat, seat.log(record, kind="moderation", note=words, about_id=about_id), ())


class Step:
    """The actions that are to become one entry of the journal, and one step of undo."""

    def __init__(self, seat: Seat, record: EncounterRecord, by_gm: bool) -> None:
        self.seat, self.by_gm, self.record = seat, by_gm, record
        self.state = timeline.to_play_on(seat.scope, record)
        self.events: tuple[Event, ...] = ()
        self._made: list[Action] = []
        self._last_seen = party.characters(self.state)
        self._saved_as = _what_is_saved(self._last_seen) if record.step is not None else None

    def act(self, action: Action) -> tuple[Event, ...]:
        """An action that the rules refuse leaves the step as it was."""
        seat, record = self.seat, self.record
        sees_all = seat.rights_at(record).is_refereeing
        state, events = act(
            self.state, action, seat.dice, by_gm=self.by_gm, sees_all=sees_all, away=record.away
        )
        self.take(action, state, events)
        return events

    def take(self, action: Action, state: Encounter, events: Sequence[Event]) -> None:
        """Add an action that the rules have carried out."""
        ended_at = (self.record.ended_at or now()) if state.ended else None
        self.state, self.record = state, replace(self.record, state=state, ended_at=ended_at)
        self.seat.notice(self.record)
        self._made.append(action)
        self._last_seen |= party.characters(state)
        self.events += tuple(events)

    def store(self, same_step: bool = False) -> Played:
        """With `same_step`, one Undo takes back this and the step that was stored before it."""
        seat, campaign_id, cast = self.seat, self.record.campaign.id, party.characters(self.state)
        changes = saving.before_following(seat, self._made, campaign_id)
        if self.state.ended or _what_is_saved(cast) != self._saved_as:
            changes += saving.follow(seat, campaign_id, cast, self._last_seen)
        record = timeline.advance(seat.scope, self.record, self._is_the_gms(), same_step)
        if self._made:
            first, *further = self._made
            record = seat.log(
                record, kind="action", action=first, further=tuple(further), events=self.events
            )
        else:
            record = seat.log(
                record,
                kind="moderation",
                note=f"began {record.name} with {self.state.rules.name} rules",
            )
        timeline.add(seat.scope, record, changes)
        return told(seat, record, self.events)

    def _is_the_gms(self) -> bool:
        """Players' steps are kept for the GM to undo, so past a limit they may only withdraw."""
        campaign = self.record.campaign
        if not self.seat.caller.user_id:
            return False
        if self.seat.rights_at(self.record).is_gm:
            return True
        is_full = campaign.step - campaign.gm_step >= timeline.MOST_STEPS_WITHOUT_GM
        if is_full and not all(isinstance(action, Remove) for action in self._made):
            raise RuleError(
                f"{timeline.MOST_STEPS_WITHOUT_GM:,} things have been done here since the GM last "
                "acted. Play goes on when they act or undo.",
                code="gm_needed",
            )
        return False


def _what_is_saved(cast: Mapping[int, Combatant]) -> dict[int, object]:
    """In a fight, a character is saved only when this changes. A first blow shows it is played."""
    return {id: (who.name, who.owner, who.sheet, who.blows > 0) for id, who in cast.items()}


def _play_between_fights(seat: Seat, action: Action) -> Played:
    if isinstance(action, UsePower):
        access.check_cast_at_rest(seat, action)
    after, changed, events = party.act_between_fights(
        seat.encounter, action, seat.dice, seat.rights.is_refereeing
    )
    access.check_at_rest(seat, action, [old for old, _ in changed if old])
    keep(seat, action, changed, events)
    return at_rest(after, events)


def at_rest(after: Encounter, events: Sequence[Event]) -> Played:
    """What the table is told of an action between fights."""
    return Played(VisibleEvents(secrecy.for_players(events), view(after, "player")))


def keep(
    seat: Seat,
    action: Action,
    changed: Iterable[Versions],
    events: Sequence[Event],
    into_party: bool = False,
) -> None:
    """Store an action between fights: as a step of each party that it touched, or in saved sheets.

    With `into_party`, characters who are in no campaign join this channel's.
    """
    here = seat.latest.campaign.id if seat.latest else None
    homes: dict[int | None, list[Versions]] = {}
    for old, new in changed:
        id = next(who.character_id for who in (old, new) if who)
        saved = characters.by_id(seat.scope, id) if id else None
        if saved:
            check_not_fighting(seat, saved)
        home = (saved and saved.campaign_id) or (here if into_party or not id else None)
        homes.setdefault(home, []).append((old, new))
    for home, members in homes.items():
        ids = {TRAP, *(who.id for versions in members for who in versions if who)}
        theirs = tuple(
            event for event in events if isinstance(event, About) and event.who.id in ids
        )
        if record := seat.latest_of(home):
            seat.rights_at(record).check_not_benched()
            step = Step(seat, record, by_gm=False)
            step.take(action, party.with_members(record.encounter, members), theirs)
            step.store()
        else:
            saving.before_following(seat, [action], 0)
            for who in (new for _, new in members if new):
                saving.save(seat, characters.by_id(seat.scope, who.character_id), who, None)
            seat.log_apart(kind="action", action=action, events=theirs)


def check_not_fighting(seat: Seat, saved: SavedCharacter) -> None:
    record = seat.latest_of(saved.campaign_id)
    if record is None or record.ended_at:
        return
    name, way_out = saved.who.name, "Its player or its GM can take them out."
    if saved.who.owner == seat.caller.user_id or seat.rights.is_server_gm:
        way_out = f"To leave it now, use /character edit name:{name} withdraw:True."
    elif seat.rights_at(record).is_gm:
        way_out = "In its channel, /gm remove takes them out."
    if record.channel_id == seat.caller.channel_id:
        raise RuleError(f"{name} is already in this encounter. {way_out}", code="in_a_fight")
    raise LinkedError(
        f"{name} is in a fight until it ends. {way_out}",
        f"See <#{record.channel_id}>.",
        "in_a_fight",
    )


def told(seat: Seat, record: EncounterRecord, events: Sequence[Event]) -> Played:
    """Split events into what the table may know, and what only the caller may."""
    encounter, rights = record.encounter, seat.rights_at(record)
    sees_all = rights.is_refereeing
    public = VisibleEvents(
        secrecy.for_players(events), seat.scene(encounter, "player", record.away)
    )
    played = Played(public, None, record.id, record.revision, record.moderation)
    # Whoever adds hidden monsters knows of them, even if they see the fight as a player.
    withheld = tuple(
        event
        for event in (events if rights.is_gm else ())
        if sees_all or isinstance(event, Entered)
        if is_withheld(event)
    )
    if not withheld and not (sees_all and public.scene.decided):
        return played
    scene = seat.scene(encounter, "gm", record.away)
    if not sees_all:
        added = {event.who.id for event in withheld if isinstance(event, Entered)}
        own = {id: who for id, who in scene.combatants.items() if id in added}
        scene = replace(public.scene, combatants=public.scene.combatants | own)
    lurking = tuple(who for who in scene.everyone if who.hidden and who.stands)
    return dataclasses.replace(
        played,
        private=VisibleEvents(withheld, scene) if withheld else None,
        lurking=lurking if sees_all and public.scene.decided else (),
    )


def is_withheld(event: Event) -> bool:
    if isinstance(event, Corrected):
        return secrecy.for_players([event]) != (event,)
    return not secrecy.is_in_sight(event)
