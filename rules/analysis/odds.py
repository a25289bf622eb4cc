"""The exact odds of one combatant's attacks on another, from the code that plays them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.analysis.outcomes import outcomes
from rules.blows.blow import Blow, roll
from rules.blows.damage import Impact, impact
from rules.blows.matchup import Matchup
from rules.blows.to_hit import Aim, aim
from rules.book import equipment
from rules.combatants import injury, stats
from rules.combatants.combatant import Combatant, Turn
from rules.combatants.injury import Cause
from rules.dice import Dice, Throw, bounds, distribution
from rules.errors import RuleError
from rules.play.act import act
from rules.play.actions import Attack
from rules.play.encounter import Encounter
from rules.play.events import BlowStruck
from rules.play.handlers.attack import apply_blow, next_matchup, turn_after
from rules.play.handlers.fight import Fight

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


class AttackOdds(Struct, frozen=True):
    attacks: tuple[BlowStruck, ...]
    """The round's attacks, if all were to miss."""
    first: Chances
    routine: Chances


def attack_odds(
    encounter: Encounter, attacker: int, target: int, weapon: str | None = None, modifier: int = 0
) -> AttackOdds:
    """For a whole round's attacks, none yet used, which stop when the target falls."""
    who, foe = replace(encounter.combatants[attacker], turn=Turn()), encounter.combatants[target]
    duel = Encounter(
        name="",
        rules=encounter.rules,
        combatants={target: foe, attacker: who},
        close=encounter.close,
    )
    # A rehearsal has `act` itself count the attacks, and refuse what it would refuse in play.
    action = Attack((attacker,), (target,), weapon=weapon, modifier=modifier)
    attacks = tuple(e for e in act(duel, action, _Misses()).events if isinstance(e, BlowStruck))
    held = equipment.weapon_or_spell(weapon) if weapon else None
    routine, so_far = _Routine(duel, foe), []
    for _ in attacks:
        matchup = next_matchup(duel, who, foe, held or stats.weapon(who), modifier)
        routine.attack(matchup)
        so_far.append(routine.chances())
        who = replace(who, turn=turn_after(matchup))
    return AttackOdds(attacks, so_far[0], so_far[-1])


def _few_totals(expression: str) -> Mapping[int, Fraction]:
    if len(chances := distribution(expression)) > MOST_TOTALS:
        raise RuleError(_TOO_MANY)
    return chances


class _Misses:
    def throw(self, expression: str) -> Throw:
        return Throw(expression, bounds(expression)[0])


class _Routine:
    """The chance of each state that the target may be in. A state is a place in `targets`."""

    def __init__(self, duel: Encounter, foe: Combatant) -> None:
        self.duel, self.foe, self.steps = duel, foe, 0
        self.distribution = cache(_few_totals)
        self.targets: list[Combatant] = []
        self.places: dict[Hashable, int] = {}
        self.standing = {self._state(foe): Fraction(1)}
        self.fallen = defaultdict[Cause, Fraction](Fraction)
        self.all_miss, self.wound, self.damage = Fraction(1), Fraction(), Fraction()
        self.blows: dict[tuple[Aim, Impact], list[tuple[Blow, Fraction]]] = {}
        self.landings: dict[Hashable, list[tuple[int, Fraction]]] = {}

    def attack(self, matchup: Matchup) -> None:
        misses = [chance for blow, chance in self._blows(matchup) if blow.result == "miss"]
        self.all_miss *= sum(misses, Fraction())
        after = defaultdict[int, Fraction](Fraction)
        for state, chance in self.standing.items():
            target = self.targets[state]
            blows = self._blows(replace(matchup, target=target))
            self._spend(len(blows))
            for blow, blow_chance in blows:
                both = chance * blow_chance
                self.damage += both * blow.points
                if blow.result == "wound" and target.wounds == self.foe.wounds:
                    self.wound += both
                for landed, share in self._landings(blow, matchup.attacker, state):
                    after[landed] += both if share == 1 else both * share
        for state in list(after):
            if cause := injury.downed_by(self.targets[state], matchup.rules):
                self.fallen[cause] += after.pop(state)
        self.standing = after

    def chances(self) -> Chances:
        return Chances(1 - self.all_miss, self.wound, dict(self.fallen), self.damage)

    def _state(self, target: Combatant) -> int:
        """Targets are merged only if equal in every field, but for the severity of wounds.

        Wounds that did not fell it matter only by their number, unless they add up.
        """
        rules = self.duel.rules
        depth = sum(wound.severity for wound in target.wounds) if rules.wounds_add_up else 0
        wounds = (len(target.wounds), depth, injury.downed_by(target, rules))
        place = self.places.setdefault((replace(target, wounds=()), wounds), len(self.targets))
        if place == len(self.targets):
            self.targets.append(target)
        return place

    def _blows(self, matchup: Matchup) -> list[tuple[Blow, Fraction]]:
        """A blow is rolled from its aim and its impact, and from nothing else."""
        aimed, on_hit = key = aim(matchup), impact(matchup)
        if key not in self.blows:
            alike: dict[Hashable, tuple[Blow, Fraction]] = {}
            for blow, chance in self._outcomes(lambda d: roll(aimed, lambda: on_hit, d, d)):
                _, earlier = alike.get((blow.result, blow.points), (blow, 0))
                alike[blow.result, blow.points] = (blow, earlier + chance)
            self.blows[key] = list(alike.values())
        return self.blows[key]

    def _landings(self, blow: Blow, who: Combatant, state: int) -> list[tuple[int, Fraction]]:
        """More than one, where the blow calls for a save against death."""

        def land(dice: Dice) -> int:
            fight, target = Fight(self.duel, dice, True, frozenset()), self.targets[state]
            apply_blow(fight, blow, who, fight.note(target))
            return self._state(fight[target.id])

        key = (state, blow.result, blow.points)
        if key not in self.landings:
            shares: dict[int, Fraction] = {}
            for landed, chance in self._outcomes(land):
                shares[landed] = shares[landed] + chance if landed in shares else chance
            self.landings[key] = list(shares.items())
        return self.landings[key]

    def _outcomes(self, play: Callable[[Dice], T]) -> Iterator[tuple[T, Fraction]]:
        for outcome in outcomes(play, self.distribution):
            self._spend(_STEPS_IN_A_RUN)
            yield outcome

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise RuleError(_TOO_MANY)
