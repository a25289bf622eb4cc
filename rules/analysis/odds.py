"""The exact odds of one combatant's attacks on another, from the code that plays them."""

from msgspec import Struct
from msgspec.structs import replace

from rules.analysis.routine import Chances, Routine
from rules.blows.to_hit import missile_range
from rules.book import equipment
from rules.book.equipment import Weapon
from rules.combatants import stats, traits
from rules.combatants.combatant import Combatant, Turn
from rules.dice import Throw, bounds
from rules.errors import RuleError
from rules.play import ground
from rules.play.act import act
from rules.play.actions import Attack
from rules.play.attacks.attack import next_matchup, turn_after
from rules.play.encounter import Encounter
from rules.play.events import BlowStruck


class AttackOdds(Struct, frozen=True):
    attacks: tuple[BlowStruck, ...]
    """The round's attacks, if all were to miss."""
    first: Chances
    routine: Chances
    immune: bool = False
    left_out: tuple[tuple[str, bool], ...] = ()
    """The powers and conditions that were not counted, each with whether it is a secret."""


def attack_odds(
    encounter: Encounter, attacker: int, target: int, weapon: str | None = None, modifier: int = 0
) -> AttackOdds:
    """For a whole round's attacks, none yet used, which stop when the target falls.

    What the GM would be reminded of counts as if the GM applied it.
    """
    who, foe = replace(encounter.combatants[attacker], turn=Turn()), encounter.combatants[target]
    if encounter.has_ground and not weapon:
        who = ground.armed_for(encounter, who, [foe]) or who
    if weapon and (shooting := stats.drawn(who, weapon)) is not None:
        who, weapon = replace(who, shooting=shooting), None
    held = equipment.weapon_or_spell(weapon) if weapon else None
    modifier += _for_range(encounter, who, held or stats.weapon(who), foe)
    who, foe, left_out = _countable(who, foe)
    duel = Encounter(
        name="",
        rules=replace(encounter.rules, powers="applied"),
        combatants={target: foe, attacker: who},
        close=encounter.close,
    )
    # A rehearsal has `act` itself count the attacks, and refuse what it would refuse in play.
    action = Attack((attacker,), (target,), weapon=weapon, modifier=modifier)
    attacks = tuple(e for e in act(duel, action, _Misses()).events if isinstance(e, BlowStruck))
    routine, so_far = Routine(duel, who, foe), []
    for _ in attacks:
        matchup = next_matchup(duel, who, foe, held or stats.weapon(who), modifier)
        routine.attack(matchup)
        so_far.append(routine.chances())
        unbroken = tuple(e for e in who.effects if "until_attack" not in e.parts)
        who = replace(who, turn=turn_after(matchup), effects=unbroken)
    immune = all(hit.immune for _, hit in routine.blows)
    return AttackOdds(attacks, so_far[0], so_far[-1], immune, left_out)


def _for_range(encounter: Encounter, who: Combatant, weapon: Weapon, foe: Combatant) -> int:
    if not ground.reachable(encounter, who, weapon, [foe]):
        raise RuleError(ground.why_not(encounter, who, weapon, foe), code="out_of_reach")
    term = missile_range(next_matchup(encounter, who, foe, weapon, 0))
    return (term.value or 0) if term else 0


def _countable(
    who: Combatant, foe: Combatant
) -> tuple[Combatant, Combatant, tuple[tuple[str, bool], ...]]:
    """The two without what exact odds do not follow, and the names of all that."""
    answers = [
        p for p in foe.sheet.powers if p.when in ("attacked", "struck") or p.has("splits", "dodges")
    ]
    images = [effect for effect in foe.effects if "images" in effect.parts]
    by_round = [e for e in who.effects if e.parts.keys() & {"half_attacks", "confusion"}]
    high = [rider for rider in traits.riders(who) if rider.has("margin", "natural")]
    high += [power for power in who.sheet.powers if power.when == "charge"]
    left_out = (
        *((power.name, traits.are_secret(foe)) for power in answers),
        *((effect.name, False) for effect in (*images, *by_round)),
        *((rider.name, traits.are_secret(who)) for rider in high),
    )
    sheet = replace(foe.sheet, powers=tuple(p for p in foe.sheet.powers if p not in answers))
    effects = tuple(effect for effect in foe.effects if effect not in images)
    return who, replace(foe, sheet=sheet, effects=effects), left_out


def for_players(odds: AttackOdds, who: Combatant, foe: Combatant) -> AttackOdds:
    """The same chances, with no word of the monsters' powers that went into them."""
    odds = replace(odds, left_out=tuple(each for each in odds.left_out if not each[1]))
    if traits.are_secret(who):
        odds = replace(odds, first=_unnamed(odds.first), routine=_unnamed(odds.routine))
    return replace(odds, immune=False) if traits.are_secret(foe) else odds


def _unnamed(chances: Chances) -> Chances:
    return replace(chances, riders={})


class _Misses:
    def throw(self, expression: str) -> Throw:
        return Throw(expression, bounds(expression)[0])
