"""Days of rest: what they heal, and the chances that they give the charmed to break free."""

from msgspec.structs import replace

from rules.book.games import GAMES
from rules.combatants import injury, stats, traits
from rules.combatants.combatant import LASTING, Character, Combatant
from rules.dice import Throw
from rules.effects.effect import Effect, outlasting
from rules.errors import RuleError
from rules.play.actions import Rest
from rules.play.events import Happened, Rested
from rules.play.fight import Fight
from rules.play.outcomes import harm
from rules.text.wording import listed

DAY, WEEK, MONTH = 1, 7, 30
MOST_TRIES = 30
"""In one rest. After so many, all but the most hopeless have broken free."""
WEEKLY_CHANCE = {11: 80, 8: 40, 5: 20, 2: 10, 0: 5}
"""In 100, from so many Hit Dice (Swords & Wizardry)."""


def rest(fight: Fight, action: Rest) -> None:
    if fight.encounter.round:
        raise RuleError(
            "Nobody rests in the middle of a fight. The GM ends the encounter first.",
            code="in_a_fight",
        )
    everyone = fight.each(action.who)
    if not (living := [who for who in everyone if who.fate not in LASTING or who.fate == "away"]):
        raise RuleError(f"Rest does nothing for {listed(who.name for who in everyone)}.")
    for who in (fight[who.id] for who in living):
        stocks = {power.name for power in who.sheet.powers if power.stock}
        spent = tuple(name for name in who.spent if name in stocks)
        side, who = who.side, _test_charms(fight, who, action.days)
        if who.side != side:
            continue
        lasting = outlasting(who.effects, action.days)
        ended = [e for e in who.effects if "lasting" not in e.parts or 0 < e.days <= action.days]
        who = fight.drop_effects(who, ended)
        healed, throw = _healed_by_rest(fight, who, action.days)
        after = replace(
            healed,
            spent=spent,
            cast=(),
            effects=lasting,
            fate=who.fate if who.fate == "away" else None,
        )
        points = after.hp - who.hp + injury.depth(who) - injury.depth(after)
        fight.tell(
            Rested(fight.who(who), action.days, points, spent != who.spent or bool(who.cast), throw)
        )
        fight.put_noticing_fall(after)


def _healed_by_rest(fight: Fight, who: Combatant, days: int) -> tuple[Combatant, Throw | None]:
    """At the game's rate, to hit points and then to the oldest wound (our ruling)."""
    settings = GAMES[fight.rules.game].settings
    needed = who.max_hp - who.hp + injury.depth(who)
    if not needed or 0 < settings.full_rest <= days:
        return injury.restored(who), None
    # Every day heals a point at least, so no more days than that need be rolled.
    count, die, sides = settings.day_of_rest.partition("d")
    throw = fight.dice.throw(f"{int(count) * min(days, needed)}d{sides}") if die else None
    for _ in range(min(needed, throw.total if throw else int(count) * days)):
        wounded_only = who.wounds and who.hp == who.max_hp
        who = injury.wound_healed(who, 1, 1) if wounded_only else injury.healed(who, 1)
    return who, throw


def _test_charms(fight: Fight, who: Combatant, days: int) -> Combatant:
    """Give it each chance that falls due in those days, until one frees it."""
    for effect in [effect for effect in who.effects if "wears_off" in effect.parts]:
        by_save = effect.parts["wears_off"].of == ("saves again by intelligence",)
        apart = _days_between_saves(fight, who) if by_save else WEEK
        tries = min(MOST_TRIES, (effect.age + days) // apart - effect.age // apart)
        breaks = _saves if by_save else _slips
        if any(breaks(fight, who, effect) for _ in range(tries)):
            who = fight.end_effects(who, [effect])
    return who


def _days_between_saves(fight: Fight, who: Combatant) -> int:
    """A monster has the usual Intelligence, and an animal the lowest (our ruling)."""
    if type(who.sheet) is not Character:
        return MONTH if traits.is_a(who, "animal", fight.rules) else WEEK
    score = stats.score(who.sheet, "intelligence")
    return DAY if score >= 13 else WEEK if score >= 9 else MONTH


def _saves(fight: Fight, who: Combatant, effect: Effect) -> bool:
    kinds = frozenset(effect.kinds)
    return harm.saving_throw(fight, who, against="spells", named="the charm", kinds=kinds)


def _slips(fight: Fight, who: Combatant, effect: Effect) -> bool:
    hit_dice, throw = stats.hit_dice(who, fight.rules), fight.dice.throw("1d100")
    free = throw.total <= next(n for least, n in WEEKLY_CHANCE.items() if hit_dice >= least)
    fight.tell(
        Happened(fight.who(who), "breaks free" if free else f"is still {effect.name}", throw)
    )
    return free
