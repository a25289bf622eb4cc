"""Plain choices for those whom nobody plays, each carried out by `act`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from rules import limits
from rules.analysis import worth
from rules.book.games import GAMES
from rules.book.powers import UNDEAD, Power
from rules.book.ruleset import RuleSet
from rules.combatants import injury, spellcasting, stats, traits
from rules.combatants.combatant import Character, Combatant
from rules.dice import Dice
from rules.errors import RuleError
from rules.play import reach
from rules.play.act import act
from rules.play.actions import Action, Attack, CheckMorale, Correct, Next, Rearm, UsePower
from rules.play.encounter import Encounter
from rules.play.events import Event, MoraleChecked, MoraleDue


def play_phase(encounter: Encounter, dice: Dice) -> Encounter:
    """The encounter in a later phase, or in this one if the fight is decided in it."""
    now = (encounter.round, encounter.phase)

    def present() -> Encounter:
        return encounter

    for action in plan(present):
        # An earlier action may have felled these attackers, or the last of their foes.
        with suppress(RuleError):
            encounter = _with_morale(encounter, action, dice)
        if (encounter.round, encounter.phase) != now:
            return encounter
    return encounter if encounter.decided() else _with_morale(encounter, Next(), dice)


def plan(
    present: Callable[[], Encounter], plays: Callable[[Combatant], bool] = lambda _: True
) -> Iterator[Action]:
    """This phase's actions for those whom `plays` picks: first strikes, powers, then attacks.

    Carry out each before asking for the next, which is chosen from the encounter as it is by
    then. Pass over any that is refused, and stop if the phase has moved on.
    """
    encounter = present()
    if offers := reach.first_strikes(encounter):
        quick = (encounter.combatants[id] for id in offers)
        armed = [w for w in quick if plays(w) and not w.disarmed and not best_power(encounter, w)]
        yield from attacks(armed, first_strike=True)
    up = [w for w in encounter.in_phase() if plays(w) and encounter.has_more_to_do(w, frozenset())]
    yield from _mind_gazes(encounter, up)
    for who in up:
        now = present()
        if chosen := best_power(now, now.combatants[who.id]):
            yield chosen
        elif who.disarmed:
            yield Rearm((who.id,))
    yield from attacks(up)


def _mind_gazes(encounter: Encounter, up: list[Combatant]) -> Iterator[UsePower]:
    """Those who would meet a gaze in melee avert their eyes, until no foe has one."""
    gazes = [
        (who, power)
        for who in encounter.combatants.values()
        for power in who.sheet.powers
        if power.rule.kind == "gaze" and not who.hidden and injury.stands(who, encounter.rules)
    ]
    for who in up if gazes else [who for who in up if who.effects]:
        triggers = {power.when for foe, power in gazes if foe.side != who.side}
        is_averting = any(effect.name == "averting eyes" for effect in who.effects)
        if is_averting and not triggers:
            yield UsePower(who.id, "look up")
        elif "attacked" in triggers and not (is_averting or stats.weapon(who).missile):
            yield UsePower(who.id, "avert eyes")


def best_power(encounter: Encounter, who: Combatant) -> UsePower | None:
    """The power that is likely to do most, if that is more than its attacks would."""
    if who.turn.attacks or who.turn.forfeit or not (powers := _at_hand(who, encounter.rules)):
        return None
    best, most = None, worth.of_attacks(encounter, who)
    for power in powers:
        if who.effects and traits.hindrance(who, power, encounter.rules):
            continue
        if who.turn.disrupted and traits.is_spell(power, encounter.rules):
            continue
        points, targets = worth.of_power(encounter, who, power)
        if points > most:
            best, most = UsePower(who.id, power.name, tuple(t.id for t in targets)), points
    return best


def morale(encounter: Encounter, events: Iterable[Event]) -> Iterator[Action]:
    """The GM's combatants check morale when it falls due, and flee if it breaks."""
    for event in events:
        if type(event) is MoraleDue:
            if ids := _shaken(encounter, event.side):
                yield CheckMorale(ids)
        elif type(event) is MoraleChecked and not event.held:
            yield Correct(tuple(who.id for who in event.group), "status", "fled")


def wavering(encounter: Encounter) -> dict[str, tuple[int, ...]]:
    """By side, those who would not fight on before their morale is settled."""
    unsettled = [who for who in encounter.standing() if who.id in encounter.wavering]
    by_side = {
        side: tuple(id for id in _shaken(encounter, side) if id in encounter.wavering)
        for side in dict.fromkeys(who.side for who in unsettled)
    }
    return {side: ids for side, ids in by_side.items() if ids}


def _shaken(encounter: Encounter, side: str) -> tuple[int, ...]:
    """A dragon is not shaken by the loss of its goblins: only by that of its equals."""
    rules, members = encounter.rules, [who for who in encounter.present() if who.side == side]
    lost = [who for who in members if not injury.stands(who, rules)]
    marks = list(lost)
    if rules.by_the_book:
        bleeding = GAMES[rules.game].settings.first_morale == "first blood"
        marks += (w for w in members if stats.is_helpless(w) or (bleeding and w.hp < w.max_hp))
    mightiest = max((stats.hit_dice(who, rules) for who in marks), default=-1)
    alike = (w for w in members if stats.hit_dice(w, rules) <= mightiest and w not in lost)
    return tuple(who.id for who in alike if _may_break(encounter, who))


def _may_break(encounter: Encounter, who: Combatant) -> bool:
    if who.owner is not None or stats.is_helpless(who) or stats.morale(who) >= stats.NEVER_BREAKS:
        return False
    if stats.is_hero(who):
        return False
    return stats.has_morale(who) or not traits.is_a(who, UNDEAD, encounter.rules)


def _with_morale(encounter: Encounter, action: Action, dice: Dice) -> Encounter:
    encounter, events = act(encounter, action, dice, watched=False)
    for following in list(morale(encounter, events)):
        with suppress(RuleError):
            encounter = _with_morale(encounter, following, dice)
    return encounter


def _at_hand(who: Combatant, rules: RuleSet) -> list[Power]:
    """What is on the sheet, the spells that it has slots for, and a cleric's turning."""
    own = traits.usable(who, rules) if who.sheet.powers else []
    if type(who.sheet) is not Character or not stats.class_of(who.sheet, rules).spells:
        return own
    spells = spellcasting.castable(who, rules, only_active=True)
    turning = [power for power in traits.usual(who, rules) if power.has("turn")]
    return own + [spell.power for spell in spells] + turning


def attacks(attackers: list[Combatant], first_strike: bool = False) -> Iterator[Attack]:
    """As the board's buttons do it: players finish off the most hurt, monsters spread out."""
    if players := tuple(who.id for who in attackers if who.owner is not None):
        yield Attack(players, spread="most_hurt", first_strike=first_strike)
    monsters = tuple(who.id for who in attackers if who.owner is None)
    # A horde attacks in parts, to stay within the limit on one action's blows.
    part = limits.BLOWS // limits.ATTACKS
    for start in range(0, len(monsters), part):
        yield Attack(monsters[start : start + part], spread="random", first_strike=first_strike)
