"""The bot's own play: up to a round of it, as one step of undo."""

from collections.abc import Iterable, Iterator

from bot.service.playing import Played, Step, Telling, told
from bot.service.seat import Seat
from rules.analysis import tactics
from rules.combatants.combatant import Combatant
from rules.errors import RuleError
from rules.play.actions import Action, Done, Next
from rules.play.encounter import Encounter


class Autoplay:
    def __init__(self, seat: Seat) -> None:
        # With the GM's rights it would be handed the reminders that are kept for the GM.
        self.step = Step(seat, seat.record, by_gm=False)
        self.moderation = seat.record.moderation
        self.tellings: list[Telling] = []
        """One for each action, as the players may know it."""

    @property
    def encounter(self) -> Encounter:
        return self.step.state

    @property
    def moment(self) -> tuple[int, int]:
        return self.encounter.round, self.encounter.phase

    @property
    def awaited(self) -> list[Combatant]:
        encounter, away = self.encounter, self.step.record.away
        return [who for who in encounter.visible() if encounter.is_awaited(who, away)]

    def play_a_round(self) -> bool:
        """Stops sooner if a person is awaited. Says whether it had more to play."""
        last = self.encounter.round + 1, self.encounter.phase
        while self.play_in_phase(self._choices()):
            if self.moment >= last:
                return not self.encounter.decided() and any(map(self.plays, self.awaited))
        return False

    def play_in_phase(self, actions: Iterable[Action]) -> bool:
        """Says whether another phase has begun."""
        moment = self.moment
        for action in actions:
            if self.encounter.decided():
                break
            self.attempt(action)
            if self.moment != moment:
                return True
        return False

    def attempt(self, action: Action) -> None:
        try:
            events = self.step.act(action)
        except RuleError:
            # An earlier action has felled these attackers, or the last foe in their reach.
            return
        self.tellings.append(told(self.step.seat, self.step.record, events).public)

    def store(self) -> Played:
        step = self.step
        return step.store() if self.tellings else told(step.seat, step.seat.record, ())

    def plays(self, who: Combatant) -> bool:
        return self._runs(who) and who.side not in tactics.wavering(self.encounter)

    @property
    def waits_for_morale(self) -> list[str]:
        """The sides that it would play now, if their morale were settled."""
        up = {who.side for who in self.awaited if self._runs(who)}
        return [side for side in tactics.wavering(self.encounter) if side in up]

    def _runs(self, who: Combatant) -> bool:
        automatic = self.moderation.pace.monsters == "auto"
        return automatic and who.owner is None and not who.hidden and not self._is_held(who)

    def _is_held(self, who: Combatant) -> bool:
        return who.id in self.moderation.held

    def _choices(self) -> Iterator[Action]:
        yield from tactics.plan(lambda: self.encounter, self.plays)
        awaited = self.awaited
        spent = tuple(who.id for who in awaited if self.plays(who))
        members = filter(self.encounter.current.includes, self.encounter.visible())
        if len(spent) == len(awaited) and any(map(self._runs, members)):
            yield Next()
        elif spent:
            yield Done(spent)
