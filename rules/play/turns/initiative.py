"""The order of one round: by side, by combatant, or by weapon."""

from itertools import groupby

from msgspec.structs import replace

from rules.blows.terms import Term, total, wound_penalty
from rules.combatants import stats
from rules.combatants.combatant import Combatant
from rules.play.encounter import Phase
from rules.play.events import Place
from rules.play.fight import Fight

Order = tuple[tuple[Phase, ...], tuple[Place, ...]]


def roll_order(fight: Fight, entrants: list[Combatant]) -> Order:
    """The phases of those who take part in a round, and the rolls that placed them."""
    if fight.rules.initiative == "side":
        return _by_side(fight, entrants)
    ranking = _by_weapon if fight.rules.initiative == "weapon" else _by_die
    ranked = sorted(((*ranking(fight, w), w) for w in entrants), key=lambda r: r[0], reverse=True)
    at_once = [[who for _, _, who in equals] for _, equals in groupby(ranked, lambda r: r[0])]
    return _phases(at_once), tuple(place for _, place, _ in ranked)


def _by_side(fight: Fight, entrants: list[Combatant]) -> Order:
    """Each side rolls a d6 and the highest acts first. Tied sides act at once."""
    sides = dict.fromkeys(who.side for who in entrants)
    places = [Place(side, fight.dice.throw("1d6")) for side in sides]
    places.sort(key=lambda place: -place.throw.total)
    ties = [tuple(p.name for p in tie) for _, tie in groupby(places, lambda p: p.throw.total)]
    # Slow weapons strike as if their side had lost, which one side may have done already.
    last = ties[-1][0] if ties and len(ties[-1]) == 1 else None
    may_be_slow = entrants if fight.rules.by_the_book else ()
    slow = tuple(w.id for w in may_be_slow if w.side != last and stats.is_slow(w, fight.rules))
    encounter = fight.encounter
    caught = filter(
        encounter.is_surprised, encounter.combatants.values() if encounter.alert else ()
    )
    without = (*slow, *(who.id for who in caught))
    phases = [Phase(sides=tie, tied=len(tie) > 1, without=without) for tie in ties]
    return (*phases, *([Phase(ids=slow)] if slow else [])), tuple(places)


def _by_die(fight: Fight, who: Combatant) -> tuple[tuple[int, ...], Place]:
    race = stats.race(who, fight.rules)
    bonuses = (
        Term("Dex", stats.initiative_bonus(who, fight.rules)),
        Term(race.name, race.initiative),
    )
    terms = tuple(term for term in (*bonuses, wound_penalty(who)) if term and term.value)
    throw = fight.dice.throw("1d6")
    return (not stats.is_slow(who, fight.rules), throw.total + total(terms)), Place(
        who.name, throw, terms
    )


def _by_weapon(fight: Fight, who: Combatant) -> tuple[tuple[int, ...], Place]:
    """Weapon class, then Dexterity, then a die (MacKenzie). A monster rolls its Dexterity once."""
    dexterity = who.sheet.dexterity
    if dexterity is None:
        dexterity = fight.dice.throw("3d6").total
        fight.put_noticing_fall(replace(who, sheet=replace(who.sheet, dexterity=dexterity)))
    weapon_class, throw = stats.weapon(who).weapon_class, fight.dice.throw("1d6")
    terms = (Term("class", weapon_class), Term("Dex", dexterity))
    return (weapon_class, dexterity, throw.total), Place(who.name, throw, terms)


def _phases(at_once: list[list[Combatant]]) -> tuple[Phase, ...]:
    """The GM's combatants of one side share a phase when nobody acts between them."""
    phases: list[Phase] = []
    last_run = None
    for equals in at_once:
        sides = {who.side for who in equals}
        run = sides if len(sides) == 1 and all(who.owner is None for who in equals) else None
        earlier = phases.pop().ids if run and run == last_run else ()
        phases.append(Phase(ids=(*earlier, *(who.id for who in equals)), tied=len(sides) > 1))
        last_run = run
    return tuple(phases)
