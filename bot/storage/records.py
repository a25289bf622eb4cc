"""What the tables hold, as Python values."""

from typing import Literal

from msgspec import Struct

from bot.storage.codec import DamagedError
from rules.book.monster import Monster
from rules.book.ruleset import DEFAULT, RuleSet
from rules.combatants.combatant import Combatant
from rules.play.actions import Action, Ids, Spread
from rules.play.encounter import Encounter
from rules.play.events import Event
from rules.views import secrecy


class ServerSettings(Struct, frozen=True):
    gm_role_id: int | None = None
    gm_role_only: bool = False
    summary_channel_id: int | None = None
    rules: RuleSet = DEFAULT


class Pace(Struct, frozen=True):
    """What happens without anyone's asking."""

    deadline: int | None = None
    """The seconds that a phase may take."""
    late: Literal["pass", "attack"] = "pass"
    monsters: Literal["gm", "auto"] = "gm"


class Clock(Struct, frozen=True, kw_only=True):
    """The deadline of one phase."""

    moment: tuple[int, int]
    """The round and the phase."""
    due_at: int
    reminded: bool = False
    stopped_at: int | None = None
    attended: int
    """The last round in which a person acted."""


class Order(Struct, frozen=True, kw_only=True):
    """What a combatant is to do when its phase comes."""

    who: int
    giver: int
    owner: int | None
    """Who ran the combatant then. The order lapses if that changes."""
    targets: Ids = ()
    spread: Spread = "most_hurt"
    group: Ids = ()
    """Whom an attack goes to if its targets are gone."""
    spell: str | None = None
    weapon: str | None = None
    standing: bool = False
    spares: bool = False
    """It passes over helpless foes. One that was aimed at none but the helpless does not."""
    round: int | None = None
    """The last round in which it was carried out."""
    failed: str = ""
    """Why it could not be carried out."""


class Moderation(Struct, frozen=True):
    """Who runs a campaign, and at what pace. Everyone may know it, and undo never touches it."""

    gms: tuple[int, ...]
    benched: tuple[int, ...] = ()
    paused: bool = False
    pace: Pace = Pace()
    clock: Clock | None = None
    idle: bool = False
    """The bot has paused a fight that everyone had left. Anyone's action lifts that."""
    resumes_at: int | None = None
    """When the bot goes on with a message that it owes, or with its play. The clock waits."""

    @property
    def wakes_at(self) -> int | None:
        """The time of the bot's own work, else of the reminder halfway, else of the deadline."""
        clock, allowed = self.clock, self.pace.deadline
        if self.resumes_at:
            return self.resumes_at
        if not (clock and allowed) or clock.stopped_at:
            return None
        return clock.due_at if clock.reminded else clock.due_at - allowed // 2


class Plans(Struct, frozen=True):
    """What the bot is to do by itself in one fight. Undo never touches it."""

    held: tuple[int, ...] = ()
    """The combatants whom the bot leaves alone for the rest of the phase, after an undo."""
    orders: tuple[Order, ...] = ()
    unfinished: int | None = None
    """While the bot has more to play, the last round in which a person acted."""
    subdued: bool = False
    """Every foe is helpless, and the GM has been called."""


class Message(Struct, frozen=True, kw_only=True):
    """A public message that the bot owes a channel."""

    id: int
    at: int
    text: str
    buttons: tuple[tuple[str, str, Literal["secondary", "primary", "danger"]], ...]
    """The label, id and style of each."""
    pings: tuple[int, ...]
    is_reminder: bool
    """It only says who is awaited, so any action puts it out of date."""


class Campaign(Struct, frozen=True, kw_only=True):
    """A group's table in one channel, which outlasts its fights. `schema` explains the fields."""

    id: int
    founder_id: int
    moderation: Moderation
    encounter_id: int
    step: int = -1
    oldest_step: int = 0
    newest_step: int = -1
    gm_step: int = -1
    board_id: int | None = None
    board_moment: str | None = None


class EncounterRecord(Struct, frozen=True, kw_only=True):
    """An encounter, with its campaign."""

    id: int
    campaign: Campaign
    channel_id: int
    seen_from_id: int
    number: int
    name: str
    started_at: int
    ended_at: int | None = None
    revision: int = 0
    step: int | None = None
    plans: Plans = Plans()
    state: Encounter | None
    """None if what is stored cannot be read, or the fight's beginning has been undone."""

    @property
    def moderation(self) -> Moderation:
        return self.campaign.moderation

    @property
    def encounter(self) -> Encounter:
        if self.state is None:
            raise DamagedError(
                "This encounter's latest state is damaged. The GM can go back to the one before "
                "with /undo, or close the encounter and free its characters with /encounter end.",
                code="damaged",
            )
        return self.state

    @property
    def away(self) -> frozenset[int]:
        return frozenset(self.moderation.benched)


class SavedCharacter(Struct, frozen=True):
    who: Combatant
    """During a fight, its hit points and the like are as they were when it entered."""
    campaign_id: int | None = None
    maker_id: int | None = None
    """Who made it for another member, or gave it away, until its owner first plays it."""
    offered_in: int | None = None
    """The channel in which it was imported, while it waits for a player."""

    @property
    def id(self) -> int:
        return self.who.character_id

    @property
    def keeper_id(self) -> int | None:
        """The member whose limit it counts against, so that nobody can fill another's."""
        return self.maker_id or self.who.owner


class CharacterChange(Struct, frozen=True, tag="character"):
    before: SavedCharacter | None
    after: SavedCharacter | None

    @property
    def id(self) -> int:
        return next(saved.id for saved in (self.before, self.after) if saved)


class MonsterChange(Struct, frozen=True, tag="monster"):
    before: Monster | None
    after: Monster | None
    user_id: int
    was_in: int = 0
    was_shared: bool = False
    """With `was_in`, a campaign's id: who could add the monster that was pasted over."""


Change = CharacterChange | MonsterChange


class Entry(Struct, frozen=True, kw_only=True):
    """One line of the journal: who did what, and when."""

    at: int
    user_id: int
    user_name: str
    kind: Literal["action", "undo", "redo", "moderation"]
    action: Action | None = None
    further: tuple[Action, ...] = ()
    """The actions after the first, where one command made several."""
    events: tuple[Event, ...] = ()
    revisions: tuple[int, ...] = ()
    """The entries that were taken back, or played again."""
    note: str = ""
    about_id: int | None = None
    """The member whom the note names."""
    kept: tuple[str, ...] = ()
    """What was typed, for a button whose id is too short to hold it."""
    changes: tuple[CharacterChange, ...] = ()
    """What an import did, for the button that undoes it."""
    of_unseen: bool = False
    """For an undo or a redo: the players knew nothing of what it moved."""

    @property
    def is_unseen(self) -> bool:
        """The players learn nothing of it."""
        seen = any(map(secrecy.is_in_sight, self.events))
        return self.of_unseen or (self.kind == "action" and not seen)
