"""Every way in which a round's attacks can leave their target, with its exact chance."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.analysis.outcomes import outcomes
from rules.blows.blow import CONNECTS, Blow, roll_blow
from rules.blows.damage import Impact, kinds_of
from rules.blows.matchup import Matchup
from rules.blows.prospects import prospects
from rules.blows.to_hit import Aim
from rules.book.monster import Monster
from rules.combatants import injury, stats, traits
from rules.combatants.combatant import Combatant
from rules.combatants.injury import Cause
from rules.dice import Dice, distribution
from rules.errors import RuleError
from rules.play.attacks.apply_hit import apply_blow, carry
from rules.play.encounter import Encounter
from rules.play.events import Hurt
from rules.play.fight import Fight

T = TypeVar("T")

MOST_STEPS = 120_000
"""About half a second's work. A run through the rules counts as several steps."""
MOST_TOTALS = 300
_STEPS_IN_A_RUN = 5
_TOO_MANY = "Those attacks can turn out in too many ways to count. Try fewer dice, or /odds fight."


class Chances(Struct, frozen=True):
    hit: Fraction
    """At least once, even if armor absorbs it. So too for `wound`."""
    wound: Fraction
    vanquish: dict[Cause, Fraction]
    damage: Fraction
    """The mean of the points that get through, to hit points or as wounds."""
    riders: dict[str, Fraction] = {}
    """For each rider by name, that it takes hold at least once."""


def _few_totals(expression: str) -> Mapping[int, Fraction]:
    if len(chances := distribution(expression)) > MOST_TOTALS:
        raise RuleError(_TOO_MANY)
    return chances


class _State(NamedTuple):
    """How things may stand between two attacks. The numbers index `Routine.versions`."""

    attacker: int
    target: int
    held: frozenset[str]
    """The riders that have taken hold."""


class Routine:
    """The chance of each state, attack by attack."""

    def __init__(self, duel: Encounter, who: Combatant, foe: Combatant) -> None:
        self.duel, self.foe, self.steps = duel, foe, 0
        self.distribution = cache(_few_totals)
        self.has_riders = bool(traits.riders(who))
        routine = len(who.sheet.routine) if type(who.sheet) is Monster else 1
        drain, hit_dice = (
            sum(r.rule.number("drain") for r in traits.riders(who)),
            stats.hit_dice(foe, duel.rules),
        )
        self.telling = range(hit_dice - drain * routine + 1, hit_dice + 1)
        """The severities that do not fell the foe now, but would once it is drained."""
        self.versions: list[Combatant] = []
        self.places: dict[Hashable, int] = {}
        self.standing = {_State(self._place(who), self._place(foe), frozenset()): Fraction(1)}
        self.fallen = defaultdict[Cause, Fraction](Fraction)
        self.held = defaultdict[str, Fraction](Fraction)
        self.all_miss, self.wound, self.damage = Fraction(1), Fraction(), Fraction()
        self.blows: dict[tuple[Aim, Impact], list[tuple[Blow, Fraction]]] = {}
        self.landings: dict[Hashable, dict[int, Fraction]] = {}
        self.carried: dict[Hashable, dict[tuple[_State, int], Fraction]] = {}

    def attack(self, first: Matchup) -> None:
        """`first` is this attack as it would be if all before it had missed."""
        misses = [chance for blow, chance in self._blows(first) if blow.result == "miss"]
        self.all_miss *= sum(misses, Fraction())
        after = defaultdict[_State, Fraction](Fraction)
        hit = defaultdict[_State, Fraction](Fraction)
        for state, chance in self.standing.items():
            who, target = self._attacker(state, first), self.versions[state.target]
            blows = self._blows(replace(first, attacker=who, target=target))
            kinds = kinds_of(replace(first, target=target))
            self._spend(len(blows))
            for blow, blow_chance in blows:
                both = chance * blow_chance
                self.damage += both * blow.points
                if blow.result == "wound" and target.wounds == self.foe.wounds:
                    self.wound += both
                into = hit if self.has_riders and blow.result in CONNECTS else after
                for landed, share in self._landings(blow, who, state.target, kinds).items():
                    into[_State(state[0], landed, state[2])] += both if share == 1 else both * share
        for state, chance in hit.items():
            for (carried, points), share in self._carried(state, first).items():
                self.damage += chance * share * points
                for name in carried.held - state.held:
                    self.held[name] += chance * share
                after[carried._replace(held=carried.held | state.held)] += chance * share
        for state in list(after):
            if cause := injury.downed_by(self.versions[state.target], first.rules):
                self.fallen[cause] += after.pop(state)
        self.standing = after

    def chances(self) -> Chances:
        fallen, held = dict(self.fallen), dict(self.held)
        return Chances(1 - self.all_miss, self.wound, fallen, self.damage, held)

    def _place(self, who: Combatant) -> int:
        """Its index in `versions`. Those that differ only in their wounds' severity share one.

        Severity is kept where it can still decide a fall: if wounds add up, or a rider drains.
        """
        rules = self.duel.rules
        wounds = (
            len(who.wounds),
            injury.downed_by(who, rules),
            rules.wounds_add_up and injury.depth(who),
            max((w.severity for w in who.wounds if w.severity in self.telling), default=0),
        )
        place = self.places.setdefault((replace(who, wounds=()), wounds), len(self.versions))
        if place == len(self.versions):
            self.versions.append(who)
        return place

    def _attacker(self, state: _State, first: Matchup) -> Combatant:
        who = self.versions[state.attacker]
        return replace(
            who,
            effects=first.attacker.effects,
            turn=replace(first.attacker.turn, delivered=who.turn.delivered, struck=who.turn.struck),
        )

    def _blows(self, matchup: Matchup) -> list[tuple[Blow, Fraction]]:
        """A blow is rolled from its aim and its impact, and from nothing else."""
        aimed, on_hit = key = prospects(matchup)
        if key not in self.blows:
            alike: dict[Hashable, tuple[Blow, Fraction]] = {}
            for blow, chance in self._outcomes(lambda d: roll_blow(aimed, on_hit, d, d)):
                _, earlier = alike.get((blow.result, blow.points), (blow, 0))
                alike[blow.result, blow.points] = (blow, earlier + chance)
            self.blows[key] = list(alike.values())
        return self.blows[key]

    def _landings(
        self, blow: Blow, who: Combatant, target: int, kinds: frozenset[str]
    ) -> dict[int, Fraction]:
        """More than one, where the blow calls for a save against death."""

        def land(dice: Dice) -> int:
            fight = Fight(self.duel, dice, True, frozenset())
            apply_blow(fight, blow, who, fight.note(self.versions[target]), kinds)
            return self._place(fight[self.foe.id])

        key = (target, blow.result, blow.points, kinds)
        if key not in self.landings:
            self.landings[key] = self._shares(land)
        return self.landings[key]

    def _carried(self, state: _State, first: Matchup) -> dict[tuple[_State, int], Fraction]:
        """What the riders of a hit leave, and the damage that they do."""
        place, riders = traits.riders_due(self._attacker(state, first), first.weapon)
        riders = tuple(rider for rider in riders if not rider.has("margin", "natural"))
        if not riders:
            return {(state, 0): Fraction(1)}

        def ride(dice: Dice) -> tuple[_State, int]:
            fight = Fight(self.duel, dice, True, frozenset())
            who, target = (fight.note(self.versions[version]) for version in state[:2])
            held = frozenset(carry(fight, who, target, place, riders))
            points = sum(event.points for event in fight.events if isinstance(event, Hurt))
            return _State(self._place(fight[who.id]), self._place(fight[target.id]), held), points

        key = (state.attacker, state.target, place)
        if key not in self.carried:
            self.carried[key] = self._shares(ride)
        return self.carried[key]

    def _shares(self, play: Callable[[Dice], T]) -> dict[T, Fraction]:
        shares: dict[T, Fraction] = {}
        for outcome, chance in self._outcomes(play):
            shares[outcome] = shares[outcome] + chance if outcome in shares else chance
        return shares

    def _outcomes(self, play: Callable[[Dice], T]) -> Iterator[tuple[T, Fraction]]:
        for outcome in outcomes(play, self.distribution):
            self._spend(_STEPS_IN_A_RUN)
            yield outcome

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise RuleError(_TOO_MANY)
