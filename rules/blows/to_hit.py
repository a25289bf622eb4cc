"""Whether an attack hits. Each thing that changes the roll is one function in TERMS."""

from collections.abc import Callable

from msgspec import Struct

from rules.blows.matchup import Matchup
from rules.blows.terms import Term, total, wound_penalty
from rules.book import abilities
from rules.book.games import GAMES
from rules.book.monster import Monster
from rules.combatants import stats, traits
from rules.combatants.combatant import Character, Combatant

OVER = 14
UNARMORED = 10
HELPLESS = 4
DIE = {"2d6": "2d6", "d20": "1d20"}
_LOWEST_AND_HIGHEST = {"2d6": (2, 12), "1d20": (1, 20)}


def class_bonus(matchup: Matchup) -> Term | None:
    who = matchup.attacker
    bonus = stats.attack_bonus(who, matchup.rules)
    if type(who.sheet) is Monster:
        printed = who.sheet.thac0 is not None or who.sheet.attack_bonus is not None
        label = "attack bonus" if printed else "class" if who.sheet.character_class else "HD"
        return Term(label, bonus, stats.is_secret(who, matchup.rules))
    for each in stats.modifiers(who)["attacks_as"]:
        if (better := GAMES[matchup.rules.game].monster(each.part.n).attack) > bonus:
            return Term(each.source.name, better)
    return Term("class", bonus)


def ability(matchup: Matchup) -> Term | None:
    """Strength in melee and Dexterity for missiles. Monsters have neither."""
    who = matchup.attacker
    if type(who.sheet) is not Character:
        return None
    if matchup.weapon.missile:
        return Term("Dex", stats.dexterity_bonus(who, matchup.rules))
    if given := might(who):
        return given
    sheet = stats.with_strength(who, who.sheet, matchup.rules) if who.effects else who.sheet
    if matchup.rules.to_hit == "2d6":
        return Term("Str", abilities.bonus(sheet.strength))
    return Term("Str", stats.strength_bonus(sheet, matchup.rules)[0])


def might(who: Combatant) -> Term | None:
    """What magic gives in melee, in place of its Strength bonus."""
    given = stats.modifiers(who)["might"]
    best = max(given, key=lambda each: each.part.n, default=None)
    return Term(best.source.name, best.part.n) if best else None


def archers_strength(sheet: Character, matchup: Matchup) -> tuple[int, int]:
    """To hit and to damage with a missile, in a game that counts Strength there."""
    rules, weapon, game = matchup.rules, matchup.weapon, GAMES[matchup.rules.game]
    if weapon.spell or not rules.by_the_book:
        return 0, 0
    hit, damage = stats.strength_bonus(sheet, rules)
    if game.settings.strength_on_missiles:
        return max(0, hit), max(0, damage)
    listed = game.weapons.get(weapon.name)
    return 0, damage if listed and listed.adds_strength else 0


def game_terms(matchup: Matchup) -> list[Term]:
    """What the game gives the characters in an attack: races, a drain, a back that is turned."""
    who, target, rules, terms = matchup.attacker, matchup.target, matchup.rules, []
    if type(who.sheet) is Character:
        if matchup.weapon.missile:
            race = stats.race(who, rules)
            terms += [
                Term("Str", archers_strength(who.sheet, matchup)[0]),
                Term(race.name, race.missile),
            ]
        if who.sheet.negative_levels:
            terms.append(Term("drained", -who.sheet.negative_levels))
    elif type(target.sheet) is Character and not matchup.weapon.missile:
        race = stats.race(target, rules)
        if race.ac_against_large and traits.is_large(who, rules):
            terms.append(Term(f"against a {race.name}", -race.ac_against_large))
    if matchup.parting:
        settings = GAMES[rules.game].settings
        shield = type(target.sheet) is Character and target.sheet.shield
        terms.append(Term("fleeing", settings.parting_bonus))
        if type(target.sheet) is Character and shield and settings.parting_blow == "unspent":
            worn = stats.worn_defenses(target.sheet)
            plus = sum(each.part.n for each in worn if each.source.name.startswith("shield "))
            terms.append(Term("no shield", 1 + plus))
    return terms and [term for term in terms if term.value]


def monster_bonus(matchup: Matchup) -> Term | None:
    """Vey's option: a quarter of a monster's Hit Dice, at most +3."""
    who, rules = matchup.attacker, matchup.rules
    if not rules.monster_bonus or who.sheet.character_class:
        return None
    return Term("HD bonus", min(3, stats.hit_dice(who, rules) // 4), stats.is_secret(who, rules))


def weapon_class(matchup: Matchup) -> Term | None:
    counts_as = matchup.weapon_class
    crowded = counts_as != matchup.weapon.weapon_class
    return Term("weapon at close quarters" if crowded else "weapon", counts_as)


def magic(matchup: Matchup) -> Term | None:
    weapon = matchup.weapon
    if not (weapon.plus or weapon.bane):
        return None
    return Term("magic", traits.plus_against(weapon, matchup.target, matchup.rules))


def missile_range(matchup: Matchup) -> Term | None:
    if not matchup.feet or matchup.weapon.spell:
        return None
    modifier = GAMES[matchup.rules.game].at_range(matchup.weapon, matchup.feet)
    return Term(f"at {matchup.feet} feet", modifier or 0)


def two_weapons(matchup: Matchup) -> Term | None:
    """Under MacKenzie's rules the second weapon adds a damage die instead."""
    return Term("two weapons", 1) if matchup.paired and matchup.rules.damage != "pool" else None


def wounds(matchup: Matchup) -> Term | None:
    return wound_penalty(matchup.attacker) if matchup.attacker.wounds else None


def situation(matchup: Matchup) -> Term | None:
    label = matchup.power.name if matchup.power else "modifier"
    return (
        Term(label, matchup.modifier, role=None if matchup.power else "modifier")
        if matchup.modifier
        else None
    )


def helpless_target(matchup: Matchup) -> Term | None:
    helpless = matchup.target.effects and stats.is_helpless(matchup.target)
    return Term("helpless", HELPLESS) if helpless else None


def fighters_dexterity(matchup: Matchup) -> Term | None:
    """A fighter's high Dexterity is a penalty on those who attack him (Vey)."""
    if not stats.is_fighter(matchup.target, matchup.rules):
        return None
    return Term("foe's Dex", -max(0, stats.dexterity_bonus(matchup.target, matchup.rules)))


def armor(matchup: Matchup) -> Term | None:
    """The target's AC is added to 2d6. It stops at 0, and the rest is a penalty (Vey)."""
    if matchup.rules.armor == "absorbs":
        return Term("as if unarmored", UNARMORED)
    ac = stats.armor_class(matchup.target, matchup.rules, matchup.weapon.missile)
    return Term(
        "AC" if ac >= 0 else "past AC 0", ac, stats.is_secret(matchup.target, matchup.rules), "ac"
    )


def pips(matchup: Matchup) -> Term | None:
    """A monster with any pips shows the term on every attack, so that they cannot be counted."""
    who, rules = matchup.attacker, matchup.rules
    if not matchup.pips and not who.turn.pips:
        return None
    return Term("pips", matchup.pips, stats.is_secret(who, rules), "pips")


TERMS: tuple[Callable[[Matchup], Term | None], ...] = (
    class_bonus,
    ability,
    monster_bonus,
    weapon_class,
    magic,
    missile_range,
    two_weapons,
    wounds,
    situation,
    helpless_target,
    fighters_dexterity,
    armor,
    pips,
)
_ONLY_ON: dict[object, str] = {
    **dict.fromkeys((monster_bonus, weapon_class, fighters_dexterity, armor), "2d6"),
    class_bonus: "d20",
}
_TERMS_FOR = {die: [rule for rule in TERMS if _ONLY_ON.get(rule, die) == die] for die in DIE}


class Aim(Struct, frozen=True):
    """The sum that an attack roll goes into."""

    die: str
    terms: tuple[Term, ...]
    goal: Term
    """The least total that hits."""
    naturals: bool = True
    """The lowest natural roll always misses, and the highest always hits."""

    def hits(self, natural: int) -> bool:
        return natural >= self.lowest_hit()

    def lowest_hit(self) -> int:
        """More than the die can show, if no roll hits."""
        lowest, highest = _LOWEST_AND_HIGHEST[self.die]
        if self.goal.role == "sure":
            return lowest
        needed = (self.goal.value or 0) - total(self.terms)
        if needed <= lowest:
            return lowest + self.naturals
        return highest if self.naturals and needed > highest else needed


def aim(matchup: Matchup) -> Aim:
    # A secret term is kept even at 0, since its absence would give the number away.
    rules = matchup.rules
    terms = [
        t
        for rule in _TERMS_FOR[rules.to_hit]
        if (t := rule(matchup)) and (t.value or t.secret or t.role == "ac")
    ]
    terms += game_terms(matchup)
    who, target = matchup.attacker, matchup.target
    by_game = rules.by_the_book and rules.to_hit == "d20"
    naturals = not by_game or GAMES[rules.game].settings.natural_attacks
    if not (who.effects or target.effects or who.sheet.powers or target.sheet.powers):
        return Aim(DIE[rules.to_hit], tuple(terms), _goal(matchup), naturals)
    theirs, missile = stats.modifiers(target), matchup.weapon.missile
    terms += [Term(each.source.name, each.part.n) for each in stats.modifiers(who)["to_hit"]]
    defenses = theirs["defense"] + (theirs["missile_defense"] if missile else ())
    worn = stats.worn_defenses(target.sheet) if type(target.sheet) is Character else ()
    # What a source gives against missiles takes the place of its usual defense.
    by_source = {
        each.source.name: each.part.n
        for each in defenses
        if each not in worn and traits.holds_against(each, who, rules)
    }
    terms += [Term(f"foe's {name}", -n) for name, n in by_source.items() if n]
    goal = _goal(matchup)
    if theirs["sure_hit"] and not missile:
        goal = Term(theirs["sure_hit"][0].source.name, 0, role="sure")
    return Aim(DIE[rules.to_hit], tuple(terms), goal, naturals)


def _goal(matchup: Matchup) -> Term:
    target, rules = matchup.target, matchup.rules
    if type(target.sheet) is Monster and target.sheet.is_always_hit:
        return Term("any roll", 0, role="sure")
    if rules.to_hit == "2d6":
        return Term("over", OVER + 1, role="over")
    secret = stats.is_secret(target, rules)
    if rules.target_number == "movement":
        return Term("movement", stats.movement(target), secret)
    game, ac = GAMES[rules.game], stats.armor_class(target, rules, matchup.weapon.missile)
    if not rules.by_the_book:
        return Term("ascending AC", game.ascending(ac), secret)
    lead = f"{game.ascending(ac)} for " if game.settings.prints_ac == "descending" else ""
    return Term(f"{lead}AC {game.written(ac)}", game.ascending(ac), secret, "armor")


def lowest_critical(matchup: Matchup) -> int | None:
    """The least natural roll that makes a hit a critical one."""
    who, rules = matchup.attacker, matchup.rules
    if rules.critical == "none":
        return None
    if rules.critical == "natural":
        return _LOWEST_AND_HIGHEST[DIE[rules.to_hit]][1]
    if who.sheet.character_class is None:
        return 20 - stats.hit_dice(who, rules)
    return 20 - stats.group(who, rules).d20_bonus(stats.level(who, rules))
