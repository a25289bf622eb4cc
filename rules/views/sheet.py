"""One combatant's numbers in full, worked out by the rules that an attack would use."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.blows.damage import damage_dice, damage_terms
from rules.blows.matchup import Matchup
from rules.blows.terms import Term
from rules.blows.to_hit import aim, lowest_critical
from rules.book import equipment
from rules.book.games import GAMES
from rules.book.monster import Monster, RoutineAttack
from rules.book.ruleset import RuleSet
from rules.combatants import character, levels, per_round, saves, spellcasting, stats, traits
from rules.combatants.combatant import Character, Combatant


class Sheet(Struct, frozen=True, kw_only=True):
    description: str
    scores: dict[str, int]
    experience: int
    next_level: int | None
    """The experience that it takes."""
    experience_bonus: int
    weapon: str
    weapon_class: int
    protection: int | None
    movement: int
    save: int
    """The least natural roll that saves, with wounds counted."""
    morale: int | None
    attacks: int
    by_ratio: bool
    pips: int
    fantasy_rating: str | None
    against: str
    hits_on: dict[int, int]
    """The least natural roll that hits, by the foe's AC or movement."""
    critical_on: int | None
    damage_dice: str
    damage_terms: tuple[Term, ...]
    special: str
    saves: tuple[int, ...]
    """All five, with wounds counted, if they differ."""
    powers: dict[str, str]
    """Each one's line, by its name."""
    slots: dict[str, tuple[tuple[int, int], ...]]
    """By spell list, those that are left and the day's, for each spell level."""
    book: str
    prepared: str
    negative_levels: int
    notes: str


def sheet(who: Combatant, rules: RuleSet, for_gm: bool = False) -> Sheet:
    with_powers = for_gm or not traits.are_secret(who)
    by_movement = rules.to_hit == "d20" and rules.target_number == "movement"
    weapon, group = stats.weapon(who), stats.group(who, rules)
    samples = (6, 9, 12, 15) if by_movement else (9, 7, 5, 3, 1)
    matchups = {number: Matchup(who, _sample_foe(number), weapon, rules) for number in samples}
    matchup, own = matchups[samples[0]], who.sheet
    at_cap = rules.attacks == "level" and stats.level(who, rules) >= group.cap_level
    five, game = saves.all_five(who, rules), GAMES[rules.game]
    places = range(len(own.routine) if isinstance(own, Monster) else 1)
    routine = [stats.weapon(replace(who, turn=replace(who.turn, attacks=n))) for n in places]
    blows = [Matchup(who, _sample_foe(samples[0]), held, rules) for held in routine]
    terms_alike = len({damage_terms(blow) for blow in blows}) < 2
    return Sheet(
        description=character.describe(own, rules) if isinstance(own, Character) else own.name,
        scores=_scores(own) if isinstance(own, Character) else {},
        experience=levels.experience(who, rules),
        next_level=levels.next_at(who, rules),
        experience_bonus=levels.bonus(who, rules),
        weapon=_in_turn(equipment.title(held) or "attack" for held in routine),
        weapon_class=weapon.weapon_class,
        protection=None if rules.armor == "deflects" else stats.protection(who, rules),
        movement=stats.movement(who),
        save=saves.needed(who, rules, plain=True) + len(who.wounds),
        morale=stats.morale(who) if not stats.is_hero(who) else None,
        attacks=per_round.attacks(who, rules),
        by_ratio=per_round.depend_on_foe(who, rules) and who.overrides.attacks is None,
        pips=per_round.pips(who, rules),
        fantasy_rating=group.fantasy_rating if at_cap else None,
        against="movement" if by_movement else "AC",
        hits_on={
            n if by_movement else game.printed(n): aim(m).lowest_hit() for n, m in matchups.items()
        },
        critical_on=lowest_critical(matchup),
        damage_dice=_in_turn(map(damage_dice if terms_alike else _with_bonus, blows)),
        damage_terms=damage_terms(matchup) if terms_alike else (),
        special=own.special if with_powers and isinstance(own, Monster) else "",
        saves=tuple(save + len(who.wounds) for save in five) if len(set(five)) > 1 else (),
        slots=_slots(who, rules),
        book=spellcasting.written_list(own.book) if isinstance(own, Character) else "",
        prepared=spellcasting.written_list(own.prepared) if isinstance(own, Character) else "",
        negative_levels=own.negative_levels if isinstance(own, Character) else 0,
        notes=own.notes if isinstance(own, Character) else "",
        powers=_powers(who, rules) if with_powers else {},
    )


def _with_bonus(blow: Matchup) -> str:
    bonus = sum(term.value or 0 for term in damage_terms(blow))
    return damage_dice(blow) + f"{bonus:+}" * bool(bonus)


def _in_turn(parts: Iterable[str]) -> str:
    """As the books print a routine: "claw/claw/bite". Parts that are all alike are said once."""
    every = list(parts)
    return "/".join(every if len(set(every)) > 1 else every[:1])


def _powers(who: Combatant, rules: RuleSet) -> dict[str, str]:
    every = (*traits.riders(who), *who.sheet.powers)
    return {power.name: traits.describe_power(who, power, rules) for power in every}


def _scores(own: Character) -> dict[str, int]:
    scores = {name[:3].title(): getattr(own, name) for name in character.SCORES}
    return {name: score for name, score in {**scores, "Prime": own.prime}.items() if score}


def _slots(who: Combatant, rules: RuleSet) -> dict[str, tuple[tuple[int, int], ...]]:
    days = spellcasting.slots(who.sheet, rules) if isinstance(who.sheet, Character) else {}
    left = spellcasting.slots_left(who, rules)
    return {
        name: tuple((left[name, level], count) for level, count in enumerate(counts, 1))
        for name, counts in days.items()
        if counts
    }


def _sample_foe(number: int) -> Combatant:
    routine = (RoutineAttack("", "1"),)
    kind = Monster(name="", hit_dice=1, hp_dice="1", ac=number, move=number, routine=routine)
    return Combatant(id=0, name="", side="", sheet=kind, hp=1, max_hp=1)
