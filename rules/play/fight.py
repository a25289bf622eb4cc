"""The working copy of an encounter while one action is carried out."""

from collections.abc import Iterable
from typing import Literal, TypedDict, Unpack

from msgspec.structs import replace

from rules import limits
from rules.book.monster import Monster
from rules.combatants import injury, stats
from rules.combatants.combatant import MONSTERS, PARTY, Cast, Combatant, Turn
from rules.dice import Dice, Throw
from rules.effects.effect import Effect
from rules.errors import NO_LONGER_HERE, RuleError
from rules.play import ground
from rules.play.encounter import Encounter
from rules.play.events import Affected, BlowStruck, Event, Fell, Happened, Hurt, Rose, Who


class Bookkeeping(TypedDict, total=False):
    """The fields of a combatant that can neither fell it nor raise it."""

    turn: Turn
    blows: int
    effects: tuple[Effect, ...]
    disarmed: bool
    pushed: int
    spent: tuple[str, ...]
    cast: tuple[Cast, ...]
    shooting: bool
    felled_by: str
    foe: int | None
    met: tuple[str, ...]
    at: int | None
    place: int
    leaving: Literal["", "broke"]


class Fight:
    def __init__(
        self,
        encounter: Encounter,
        dice: Dice,
        by_gm: bool,
        away: frozenset[int],
        sees_all: bool = True,
        watched: bool = True,
    ) -> None:
        self.encounter = replace(encounter, combatants=dict(encounter.combatants))
        self.rules = encounter.rules
        self.dice = dice
        self.by_gm = by_gm
        self.overrules = by_gm and sees_all
        """A player who has the GM's rights is still held to a character's slots."""
        self.away = away
        self.watched = watched
        self.events: list[Event] = []
        self.anyone_fell = False
        self._dice_counted = 0

    def __getitem__(self, id: int) -> Combatant:
        try:
            return self.encounter.combatants[id]
        except KeyError:
            raise RuleError(NO_LONGER_HERE) from None

    def each(self, ids: Iterable[int]) -> list[Combatant]:
        return [self[id] for id in dict.fromkeys(ids)]

    def who(self, who: Combatant) -> Who:
        if type(who.sheet) is not Monster:
            return Who(who.id, who.name, "", who.side, False, who.hidden)
        secret = stats.is_secret(who, self.rules)
        return Who(who.id, who.name, who.sheet.name, who.side, secret, who.hidden)

    def tell(self, event: Event) -> None:
        """Damage is told of before it is taken, so what it will waste is noted here."""
        if type(event) is BlowStruck and event.blow.result == "hit":
            event = self._with_outcome(event, event.target, event.blow.points)
        elif type(event) is Hurt:
            event = self._with_outcome(event, event.who, event.points)
        self.events.append(event)

    def _with_outcome(self, event: BlowStruck | Hurt, target: Who, points: int) -> Event:
        left = self[target.id].hp - points
        return replace(event, excess=max(0, -left), left=None if target.secret else max(0, left))

    def count_dice(self, throw: Throw) -> None:
        """For dice that users choose, and that one action may roll many times over."""
        self._dice_counted += len(throw.kept) + len(throw.dropped)
        if self._dice_counted > limits.DICE:
            raise RuleError(
                f"That is over the limit of {limits.DICE:,} dice in one action. "
                "Do it for fewer at a time, or with fewer dice.",
                code="too_many_dice",
            )

    def change_encounter(self, **changes: object) -> None:
        """Set the encounter's own fields, such as the round."""
        self.encounter = replace(self.encounter, **changes)
        self.rules = self.encounter.rules

    def note(self, who: Combatant, **changes: Unpack[Bookkeeping]) -> Combatant:
        """Record bookkeeping. The type checker refuses any field that could cause a fall."""
        who = self.encounter.combatants[who.id] = replace(who, **changes)
        return who

    def put_noticing_fall(
        self, who: Combatant, by: Combatant | None = None, correction: bool = False
    ) -> None:
        """Record any change, and tell of it if the combatant falls or gets up."""
        before = self[who.id]
        self.encounter.combatants[who.id] = who
        if injury.downed_by(before, self.rules) or injury.downed_by(who, self.rules):
            self.notice_status(who, injury.status(before, self.rules), by, correction)

    def notice_status(
        self, who: Combatant, was: str, by: Combatant | None = None, correction: bool = False
    ) -> None:
        now = injury.status(who, self.rules)
        if now == was:
            return
        if cause := injury.downed_by(who, self.rules):
            self.anyone_fell = True
            self.tell(Fell(self.who(who), now, cause, self.who(by) if by else None))
            self.end_close_quarters(who.id)
            phase = self.encounter.current
            upright = was == "standing" or (by is not None and who.id in self.encounter.falling)
            felled = upright and (by is not None or not who.fate)
            at_once = phase.tied and phase.includes(who) and felled
            self.set_falling(who.id, at_once)
            self.let_go(who.id)
        else:
            mended = self.encounter.share(who) if correction else None
            self.tell(Rose(self.who(who), mended))
            self.note(self[who.id], felled_by="")

    def let_go(self, id: int, falls: bool = True) -> None:
        """End the grips of one who is out of the fight, those on it, and a charm if it fell."""
        for who in [who for who in self.encounter.combatants.values() if who.effects]:
            ties = ("grip", "until_source")
            tied = (e for e in who.effects if not e.parts.keys().isdisjoint(ties))
            ended = [e for e in tied if e.source == id or (who.id == id and "grip" in e.parts)]
            freed = falls and who.id == id and who.fate != "away"
            self.end_effects(who, ended + [e for e in who.effects if e.home and freed])

    def end_effects(
        self, who: Combatant, effects: list[Effect], how: Literal["ended", "broken"] = "broken"
    ) -> Combatant:
        for effect in effects:
            self.tell(Affected(self.who(who), effect, how))
        return self.drop_effects(self[who.id], effects)

    def end_by(self, who: Combatant, *endings: str) -> Combatant:
        """End those of its effects that have one of these `forms.ENDINGS`."""
        if stats.modifiers(who).keys().isdisjoint(endings):
            return self[who.id]
        ended = [e for e in who.effects if not e.parts.keys().isdisjoint(endings)]
        return self.end_effects(who, ended)

    def drop_effects(self, who: Combatant, effects: list[Effect]) -> Combatant:
        """Without a word. The charmed and the polymorphed go back, and the summoned vanish."""
        if not effects:
            return who
        who = self.note(who, effects=tuple(e for e in who.effects if e not in effects))
        for effect in effects:
            if effect.home:
                who = self.change_sides(who, *effect.home)
            if who.true_form and effect.name == "polymorphed":
                # A charm may have paid out its experience since.
                paid = type(who.sheet) is Monster and who.sheet.xp == 0
                sheet = replace(who.true_form, xp=0) if paid else who.true_form
                who = self.encounter.combatants[who.id] = replace(who, sheet=sheet, true_form=None)
            if effect.name == "concentrating":
                self._release(who)
            if "vanishes" in effect.parts and not who.fate:
                who = self.encounter.combatants[who.id] = replace(
                    who, fate="fled", leaving="vanished"
                )
                self.anyone_fell = True
                self.end_close_quarters(who.id)
        return who

    def _release(self, caller: Combatant) -> None:
        """Those whom it held by concentration vanish, or turn on it."""
        for who in [who for who in self.encounter.combatants.values() if not who.fate]:
            for bond in who.effects:
                if "concentration" not in bond.parts or bond.source != caller.id:
                    continue
                if "rebels" not in bond.parts:
                    self.end_effects(who, [bond])
                    continue
                foes = (w.side for w in self.encounter.present() if w.side != caller.side)
                side = next(foes, PARTY if caller.side == MONSTERS else MONSTERS)
                self.tell(Happened(self.who(who), "breaks free, and turns on its caller"))
                self.change_sides(
                    self.change_effect(who, bond, replace(bond, source=0)), side, None
                )

    def change_effect(self, who: Combatant, old: Effect, new: Effect) -> Combatant:
        return self.note(who, effects=tuple(new if e == old else e for e in who.effects))

    def change_sides(self, who: Combatant, side: str, owner: int | None) -> Combatant:
        """This can decide a fight, as a fall can."""
        self.anyone_fell = True
        self.end_close_quarters(who.id)
        self.change_encounter(wavering=tuple(id for id in self.encounter.wavering if id != who.id))
        if self.encounter.distance:
            who = replace(who, at=ground.positions(self.encounter)[who.id])
        who = replace(who, side=side, owner=None if who.hidden else owner, foe=None)
        self.encounter.combatants[who.id] = who
        return who

    def broken_effects(self) -> list[Affected]:
        """Those that this action has ended so far."""
        return [e for e in self.events if isinstance(e, Affected) and e.stage == "broken"]

    def set_falling(self, id: int, falling: bool) -> None:
        others = tuple(other for other in self.encounter.falling if other != id)
        self.change_encounter(falling=(*others, id) if falling else others)

    def end_close_quarters(self, *ids: int) -> None:
        """End the close quarters of one combatant, or between two."""
        if self.encounter.close:
            self.change_encounter(
                close=tuple(p for p in self.encounter.close if not set(ids) <= set(p))
            )
