"""An attack action: who strikes at whom, how often, and what each blow does."""

from msgspec.structs import replace

from rules import limits
from rules.blows.blow import Blow
from rules.blows.matchup import Matchup
from rules.book import equipment
from rules.book.equipment import Weapon
from rules.book.monster import Monster
from rules.combatants import per_round, stats
from rules.combatants.combatant import Combatant, Turn
from rules.dice import TypedDice
from rules.errors import RuleError
from rules.play import ground, reach
from rules.play.actions import Attack, Fantasy
from rules.play.attacks import apply_hit, attack_checks, moving
from rules.play.attacks.targeting import affordable, in_reach, next_target
from rules.play.encounter import Encounter
from rules.play.events import BlowStruck, Closed, FoughtFantasy
from rules.play.fight import Fight
from rules.play.outcomes import resolve_power
from rules.play.roster import entering, sheet_notes
from rules.play.turns import readiness, rounds
from rules.text.names import tidy
from rules.text.wording import counted


def attack(fight: Fight, action: Attack) -> None:
    """Before initiative nothing is used up: each attack action is a round's worth."""
    names_weapon = bool(action.weapon)
    action = _draw(fight, action)
    blows = _Blows(fight, action)
    named = attack_checks.fit_attackers(fight, action, blows.weapon)
    _check_blows(fight, action, named)
    attackers = entering.reveal(fight, named)
    new_ids = {old.id: who.id for old, who in zip(named, attackers, strict=True) if old.hidden}
    if new_ids:
        blows.action = replace(action, targets=tuple(new_ids.get(id, id) for id in action.targets))
    moved = False
    if fight.encounter.has_ground and not action.first_strike:
        for id in new_ids.values():
            moving.spring(fight, blows.action, fight[id])
        moved = moving.approach(fight, blows.action, attackers, blows.weapon, names_weapon)
    for who in attackers:
        if who.sheet.powers and fight.encounter.round:
            blows.make_attacks_with_powers(who.id)
        else:
            blows.make_attacks(who.id)
    if not (blows.made or moved):
        raise _why_none(fight, blows.action, fight[attackers[0].id], blows.weapon)
    if fight.encounter.has_ground and not action.first_strike:
        moving.finish_if_idle(fight, [who.id for who in attackers])
    if fight.encounter.round == 0:
        for who in attackers:
            fight.note(fight[who.id], turn=Turn())


def _draw(fight: Fight, action: Attack) -> Attack:
    """Naming one of a sheet's two weapons takes it in hand, until the other is named."""
    if not action.weapon:
        return action
    attackers = fight.each(action.attackers)
    drawn = [stats.drawn(who, action.weapon) for who in attackers]
    if None in drawn:
        return action
    for who, shooting in zip(attackers, drawn, strict=True):
        fight.note(who, shooting=bool(shooting))
    return replace(action, weapon=None)


def _check_blows(fight: Fight, action: Attack, attackers: list[Combatant]) -> None:
    most = 1 if action.first_strike else action.attacks or limits.ATTACKS
    if len(attackers) * most <= limits.BLOWS:
        return
    blows = sum(min(most, per_round.attacks_left(who, fight.rules)) for who in attackers)
    if blows > limits.BLOWS:
        raise RuleError(
            f"That is {blows:,} attacks, and the limit for one action is {limits.BLOWS}. "
            f"Give /attack fewer attackers at a time, as in Orc 1-{limits.BLOWS // limits.ATTACKS}."
        )


class _Blows:
    """The attacks of one action, which share its typed dice and its list of targets."""

    def __init__(self, fight: Fight, action: Attack) -> None:
        self.fight, self.action = fight, action
        self.weapon = equipment.weapon_or_spell(action.weapon) if action.weapon else None
        self.hit_dice = TypedDice(action.rolls, fight.dice) if action.rolls else fight.dice
        self.damage_dice = TypedDice(action.damages, fight.dice) if action.damages else fight.dice
        self.made = 0
        self.last_target: int | None = None
        self.reach: list[Combatant] = []
        self.reach_of: object = None
        self.told = 0
        """How many events there are, if the last blow is all that has happened since it began."""

    def make_attacks_with_powers(self, id: int) -> None:
        """With what its own attacks set off: a charge before them, and a blink after."""
        fight, made = self.fight, self.made
        triggers = {power.when for power in fight[id].sheet.powers}
        if "charge" in triggers and moving.is_charging(fight, self.action, fight[id]):
            resolve_power.set_off(fight, fight[id], "charge")
        self.make_attacks(id)
        if "after" in triggers and self.made > made and moving.foes_are_to_act(fight, fight[id]):
            resolve_power.set_off(fight, fight[id], "after")

    def make_attacks(self, id: int) -> None:
        fight, action, who = self.fight, self.action, self.fight[id]
        only_first = action.first_strike or not rounds.may_act(fight, who)
        one_spell = self.weapon is not None and self.weapon.spell and not action.rolls
        most = 1 if only_first else action.attacks or (1 if one_spell else None)
        index = 0
        while index != most and not (action.rolls and self.made == len(action.rolls)):
            if not (per_round.attacks_left(who, fight.rules) and fight.encounter.is_able(who)):
                return
            weapon = self.weapon or stats.weapon(who)
            targets = affordable(fight, who, self._in_reach(who, weapon))
            if only_first:
                targets = [
                    t for t in targets if reach.strikes_first(fight.encounter, who, weapon, t)
                ]
            if not targets:
                return
            target = next_target(fight, action, who, targets, self.last_target)
            self.told = len(fight.events) + fight.watched
            self._strike(who, target, weapon, index)
            everyone = fight.encounter.combatants
            if who.effects or target.effects:
                self.reach_of = None
            elif everyone[target.id] is not target:
                self.reach = [everyone[foe.id] for foe in self.reach]
            who, index = everyone[id], index + 1
            self.made += 1
            self.last_target = target.id

    def _in_reach(self, who: Combatant, weapon: Weapon) -> list[Combatant]:
        """The same foes stay in reach until something more than a blow happens."""
        encounter = self.fight.encounter
        personal = self.action.targets or who.turn.astray or encounter.width or encounter.distance
        reach_of = (who.id, weapon) if personal else (who.side, weapon.missile)
        if reach_of != self.reach_of or len(self.fight.events) != self.told:
            self.reach_of, self.reach = reach_of, in_reach(self.fight, self.action, who, weapon)
        return self.reach

    def _strike(self, who: Combatant, target: Combatant, weapon: Weapon, index: int) -> None:
        fight, action = self.fight, self.action
        first = not who.turn.attacks and reach.strikes_first(fight.encounter, who, weapon, target)
        if action.close is not None:
            _step(fight, who, target, weapon, action.close)
        matchup = next_matchup(fight.encounter, who, target, weapon, action.modifier)
        if index < len(action.pips):
            matchup = replace(matchup, pips=action.pips[index])
        already = action.critical == "disarm" and target.disarmed
        blow = apply_hit.roll(
            fight, matchup, self.hit_dice, self.damage_dice, "wound" if already else action.critical
        )
        if blow.damage is not None:
            fight.count_dice(blow.damage.throw)
        if fight.watched:
            self._tell(who, target, weapon, blow, first)
        stays = fight.rules.monster_targets == "stay" and type(who.sheet) is Monster
        foe = target.id if stays or fight.rules.by_the_book else who.foe
        fight.note(who, turn=turn_after(matchup), blows=who.blows + 1, foe=foe)
        apply_hit.land(fight, blow, matchup)
        if first:
            fight.set_falling(target.id, False)

    def _tell(
        self, who: Combatant, target: Combatant, weapon: Weapon, blow: Blow, first: bool
    ) -> None:
        fight, action = self.fight, self.action
        in_turn = fight.encounter.is_in_turn(who)
        chosen = self.weapon and not self.made
        fight.tell(
            BlowStruck(
                fight.who(who),
                fight.who(target),
                f"{weapon.damage} {weapon.name}" if weapon.spell else equipment.title(weapon),
                blow,
                "first_strike" if first else "in_turn" if in_turn else "out_of_turn",
                sheet_notes.cautions(who, weapon, fight.rules) if chosen else (),
                "" if self.made else said(action.say),
            )
        )


def said(line: str) -> str:
    """A player's own line, to be shown with the result."""
    return tidy(line, "line", limits.NOTE) if line.strip() else ""


def next_matchup(
    encounter: Encounter, who: Combatant, target: Combatant, weapon: Weapon, modifier: int
) -> Matchup:
    pips = per_round.even_share(who, encounter.rules, target)
    crowded = reach.is_crowded(encounter, who, target)
    feet = ground.feet_between(encounter, who, target) if encounter.distance else 0
    return Matchup(who, target, weapon, encounter.rules, modifier, pips, crowded, feet=feet)


def turn_after(matchup: Matchup) -> Turn:
    turn = matchup.attacker.turn
    toughest = max(turn.toughest, per_round.toughness(matchup.target, matchup.rules))
    return replace(turn, attacks=turn.attacks + 1, pips=turn.pips + matchup.pips, toughest=toughest)


def _step(fight: Fight, who: Combatant, foe: Combatant, weapon: Weapon, inside: bool) -> None:
    encounter = fight.encounter
    together = reach.is_crowded(encounter, foe, who) or reach.is_crowded(encounter, who, foe)
    if inside and not together and reach.can_close(weapon, foe):
        fight.change_encounter(close=(*encounter.close, (who.id, foe.id)))
    elif together and not inside:
        fight.end_close_quarters(who.id, foe.id)
    else:
        return
    fight.tell(Closed(fight.who(who), fight.who(foe), inside))


def _why_none(fight: Fight, action: Attack, who: Combatant, weapon: Weapon | None) -> RuleError:
    rounds.check_turn(fight, who)
    if action.first_strike:
        return RuleError(f"{who.name} has no first strike now. The board says who has one.")
    if why := moving.out_of_reach(fight, action, who, weapon or stats.weapon(who)):
        way = "Choose another target or weapon, cast, or press Done."
        return RuleError(f"{why} {way}", code="out_of_reach")
    made = counted(who.turn.attacks, "attack")
    return RuleError(
        f"{who.name} has made {made}, and gets no more against a foe as tough as that. "
        f"A weaker one can still be attacked. {rounds.way_on(fight, who)}"
    )


def fantasy(fight: Fight, action: Fantasy) -> None:
    """One unmodified 2d6, in place of the round's attacks, against a number from the book."""
    who, target = fight[action.attacker], fight[action.target]
    readiness.check_able(fight, who)
    attack_checks.check_targets(fight, [who], [target])
    if who.turn.attacks or who.turn.forfeit:
        raise RuleError(
            f"Fantasy combat takes all of a round's attacks, and {who.name} has used some. "
            + rounds.way_on(fight, who)
        )
    (who,) = entering.reveal(fight, [who])
    target = fight[target.id]
    who = fight.note(who, turn=replace(who.turn, forfeit=fight.encounter.round > 0))
    throw = fight.dice.throw("2d6")
    over, equal = throw.total > action.needs, throw.total == action.needs
    fight.tell(
        FoughtFantasy(
            fight.who(who),
            fight.who(target),
            throw,
            action.needs,
            "vanquished" if over else "driven_back" if equal else "nothing",
        )
    )
    if over:
        fight.put_noticing_fall(replace(target, fate="vanquished"), by=who)
    elif equal:
        fight.end_close_quarters(target.id)
