"""A blow's aim and impact, cached, since a fight repeats a few of them many times over."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple

from rules.blows.damage import Impact, impact
from rules.blows.matchup import Matchup
from rules.blows.to_hit import Aim, aim
from rules.book.monster import Monster
from rules.combatants.combatant import Character, Combatant, Overrides, Turn, Wound
from rules.effects.effect import Effect


class Stance(Struct, frozen=True):
    """All of a combatant that a blow's terms are shown. For a term to read more, add it here."""

    sheet: Character | Monster
    overrides: Overrides
    owner: int | None
    wounds: int
    """How many, whatever their severity."""
    effects: tuple[Effect, ...]
    shooting: bool = False
    """This and the rest are given only for the attacker."""
    disarmed: bool = False
    attacks: int = 0
    pips: int = 0

    def combatant(self) -> Combatant:
        fields = asdict(self)
        turn = Turn(attacks=fields.pop("attacks"), pips=fields.pop("pips"))
        fields["wounds"] = (Wound(1),) * self.wounds
        return Combatant(id=0, name="", side="", hp=0, max_hp=0, turn=turn, **fields)


def prospects(matchup: Matchup) -> tuple[Aim, Impact]:
    who, foe, *circumstances = astuple(matchup)
    attacker = Stance(
        who.sheet,
        who.overrides,
        who.owner,
        len(who.wounds),
        who.effects,
        who.shooting,
        who.disarmed,
        who.turn.attacks,
        who.turn.pips,
    )
    target = Stance(foe.sheet, foe.overrides, foe.owner, len(foe.wounds), foe.effects)
    return _worked_out(attacker, target, *circumstances)


@lru_cache(maxsize=1024)
def _worked_out(attacker: Stance, target: Stance, *circumstances: Any) -> tuple[Aim, Impact]:
    matchup = Matchup(attacker.combatant(), target.combatant(), *circumstances)
    return aim(matchup), impact(matchup)
