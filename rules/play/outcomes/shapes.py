"""Polymorphing a monster into a chosen kind. It keeps its hit points, and its worth."""

from msgspec.structs import replace

from rules.book.monster import Monster
from rules.book.powers import Power
from rules.combatants import stats
from rules.combatants.combatant import Combatant
from rules.effects.effect import Effect
from rules.errors import RuleError
from rules.play.events import Happened, Unaffected
from rules.play.fight import Fight
from rules.play.outcomes import calling, effects


def check(fight: Fight, targets: list[Combatant], kind: str) -> None:
    """Asked before any save, so that a misspelled kind is refused whatever the dice say."""
    calling.monster_called(kind, fight.rules.game)
    for who in (who for who in targets if type(who.sheet) is not Monster):
        raise RuleError(
            f"A character's sheet cannot take another form. Leave the kind out to make {who.name} "
            "harmless, or have the GM give the new numbers with /gm set."
        )


def polymorph(
    fight: Fight, who: Combatant, effect: Effect, kind: str, power: Power, level: int
) -> None:
    """`Fight.drop_effects` changes it back."""
    form, rules = calling.monster_called(kind, fight.rules.game), fight.rules
    limit = power.rule.parts.get("shape_limit")
    own = max(1, 2 * stats.hit_dice(who, rules))
    if limit and form.hit_dice > (own if limit.of == ("twice its own",) else level):
        return fight.tell(Unaffected(fight.who(who), power.name))
    effects.put(fight, who, replace(effect, does="lasting"))
    who = fight[who.id]
    assert type(who.sheet) is Monster
    fight.tell(Happened(fight.who(who), f"takes the form of: {form.name}"))
    fight.let_go(who.id, falls=False)
    sheet = replace(form, xp=stats.experience(who, rules))
    return fight.put_noticing_fall(replace(fight[who.id], sheet=sheet, true_form=who.sheet))
