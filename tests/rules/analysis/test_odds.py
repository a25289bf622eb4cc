"""Exact odds, against sums done by hand and against every way in which `act` can go."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from rules.analysis.odds import attack_odds, for_players
from rules.analysis.routine import Chances
from rules.book import ruleset
from rules.book.monster import RoutineAttack
from rules.book.powers import powers
from rules.combatants import injury
from rules.dice import Throw, distribution
from rules.effects.effect import Effect
from rules.play.act import act
from rules.play.actions import Attack, UseRules
from rules.play.events import BlowStruck, Drained, Hurt, Saved
from rules.play.outcomes import harm
from tests.rules.arena import Arena, duel, refused

EXACT = json.loads((Path(__file__).parents[2] / "data/known-answers.json").read_text("utf-8"))[
    "exact"
]


def odds(arena, attacker="Brom", target="Ogre", **options):
    return attack_odds(arena.encounter, arena[attacker].id, arena[target].id, **options)


class Odometer:
    """Dice that show every run of totals in turn, one run to a play."""

    def __init__(self):
        self.wheels = []

    def runs(self):
        while True:
            self.place, self.chance = 0, Fraction(1)
            yield
            while self.wheels and len(self.wheels[-1]) == 1:
                self.wheels.pop()
            if not self.wheels:
                return
            self.wheels[-1].pop()

    def throw(self, expression):
        if self.place == len(self.wheels):
            self.wheels.append(list(distribution(expression).items()))
        total, chance = self.wheels[self.place][-1]
        self.place, self.chance = self.place + 1, self.chance * chance
        return Throw(expression, total)


def brute_force(arena, attacker, target, **options):
    action = Attack(arena.ids(attacker), arena.ids(target), **options)
    dice, sums, causes, riders = Odometer(), Counter(), Counter(), Counter()
    for _ in dice.runs():
        after, events = act(arena.encounter, action, dice)
        blows = [event.blow for event in events if isinstance(event, BlowStruck)]
        foe = after.combatants[arena[target].id]
        sums["hit"] += dice.chance * any(blow.result != "miss" for blow in blows)
        sums["wound"] += dice.chance * (len(foe.wounds) > len(arena[target].wounds))
        sums["damage"] += dice.chance * sum(blow.points for blow in blows)
        sums["damage"] += dice.chance * sum(e.points for e in events if isinstance(e, Hurt))
        for name in riders_that_took_hold(events):
            riders[name] += dice.chance
        if cause := injury.downed_by(foe, after.rules):
            causes[cause] += dice.chance
    return Chances(sums["hit"], sums["wound"], dict(causes), sums["damage"], dict(riders))


def riders_that_took_hold(events):
    failed = {e.against for e in events if isinstance(e, Saved) and e.against and not e.passed}
    burnt = {e.note for e in events if isinstance(e, Hurt)}
    burnt -= {e.against for e in events if isinstance(e, Saved)}
    return failed | burnt | {"drain" for e in events if isinstance(e, Drained)}


def riding(riders, damage="1"):
    return RoutineAttack("bite", damage, powers(riders))


def bites(rules, *routine, hd=2, switches=None, **brom):
    return duel(rules, {"hd": hd, "routine": routine}, switches, **brom)


def warded(line, **brom):
    return duel("classic", {"hp": 5, "powers": powers(f"hide: {line}")}, weapon="dagger", **brom)


CASES = {
    "a hug takes two hits": (
        lambda: bites("classic", *[riding("hug: on two hits, 1d3 damage")] * 2, hp=4),
        "Ogre",
        {"hp"},
    ),
    "an arrow that does 1 and its plus": (
        lambda: duel(
            "classic",
            {"hp": 2, "powers": powers("bones: only 1 and the plus from arrows")},
            weapon="short bow +1",
        ),
        "Brom",
        {"hp"},
    ),
    "a charge under way": (
        lambda: bites("classic", "horn 1d4", hp=6).effect("Ogre", "charging"),
        "Ogre",
        {"hp"},
    ),
    "a ward that is no guard against animals": (
        lambda: duel("classic", {"nature": ("animal",)}, hp=4).cast("Brom", "protection from evil"),
        "Ogre",
        {"hp"},
    ),
    "a poison that hurts even on a save": (
        lambda: bites("classic", riding("sting: on a hit, 1d3 damage, save, 1 damage if it saves")),
        "Ogre",
        set(),
    ),
    "half damage": (
        lambda: warded("half damage from blades").effect("Brom", "hasted"),
        "Brom",
        set(),
    ),
    "haste, a blessing and striking": (
        lambda: (
            warded("undead").effect("Brom", "hasted").cast("Brom", "bless").cast("Brom", "striking")
        ),
        "Brom",
        {"hp"},
    ),
    "a sleeper who wakes": (
        lambda: (
            warded("undead")
            .do(UseRules(ruleset.named("classic", "basic-fantasy")))
            .effect("Brom", "hasted")
            .effect("Ogre", "asleep", helpless=True)
        ),
        "Brom",
        {"hp"},
    ),
    "each way to fall": (
        lambda: duel(ogre={"hd": 2, "hp": 5}, level=2).wound("Ogre", 1),
        "Brom",
        {"hp", "wound_depth", "wound_count"},
    ),
    "a wound lowers the target number": (
        lambda: bites("critical-damage", "claw 1d2", "bite 1d3", level=2, hp=4, armor="none"),
        "Ogre",
        {"hp", "wound_depth"},
    ),
    "wounds add up": (
        lambda: bites(
            "critical-damage",
            *("claw 1d3", "claw 1d2"),
            switches={"wounds_add_up": "on"},
            level=3,
            armor="none",
        ),
        "Ogre",
        {"wound_sum"},
    ),
    "death saves in mid-routine": (
        lambda: (
            bites("boxcars", "bite 1", switches={"at_zero": "save"}, level=2, hp=1)
            .set("Ogre", "damage", "1")
            .set("Ogre", "pips", 5)
        ),
        "Ogre",
        {"death_save"},
    ),
    "uneven pips": (
        lambda: duel(ogre={"hp": 3}, level=3).set("Brom", "damage", "1").set("Brom", "pips", 2),
        "Brom",
        {"hp"},
    ),
    "attacks by ratio": (
        lambda: duel("hit-dice", {"hd": 2, "hp": 4}, level=4).set("Brom", "damage", "1d2"),
        "Brom",
        set(),
    ),
    "paralysis makes the next attack easier": (
        lambda: bites("boxcars", riding("paralysis", ""), "claw 1", hp=1).set("Brom", "hd", 9),
        "Ogre",
        {"hp"},
    ),
    "two attacks drain once": (
        lambda: (
            bites("boxcars", riding("drain"), hd=2, level=3, hp=9)
            .wound("Brom", 2)
            .set("Ogre", "damage", "1d3")
        ),
        "Ogre",
        {"hp", "wound_depth", "wound_count"},
    ),
    "a wound, and then a drain that makes it too deep": (
        lambda: bites("critical-damage", "claw 1d3", riding("drain"), level=3, armor="none"),
        "Ogre",
        {"wound_depth"},
    ),
    "poison, and a rider that burns": (
        lambda: bites("classic", riding("poison; acid: on a hit, 1d2 acid"), hp=3),
        "Ogre",
        {"hp", "declared"},
    ),
    "a rider with one use": (
        lambda: bites("classic", *[riding("acid: on a hit, 1d2 acid, 1 a day")] * 2, hp=4),
        "Ogre",
        {"hp"},
    ),
    "immunity": (lambda: duel(ogre={"powers": powers("weapon immunity")}, level=2), "Brom", set()),
    "close quarters": (
        lambda: duel(weapon="halberd").attack("Ogre", "Brom", close=True, then=min),
        "Brom",
        {"wound_depth"},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_odds_equal_every_way_through_act(case):
    build, attacker, causes = CASES[case]
    arena, target = build(), "Ogre" if attacker == "Brom" else "Brom"
    found = odds(arena, attacker, target)
    assert found.routine == brute_force(arena, attacker, target)
    assert found.first == brute_force(arena, attacker, target, attacks=1)
    assert set(found.routine.vanquish) == causes


def test_what_the_odds_do_not_follow_is_named():
    arena = warded("when attacked in melee, 1d4 fire").effect("Ogre", "mirrored", 2)
    found = odds(arena)
    assert found.left_out == (("hide", True), ("mirrored", False))
    assert for_players(found, arena["Brom"], arena["Ogre"]).left_out == (("mirrored", False),)


@pytest.mark.parametrize(
    ("line", "attacker", "target"),
    [
        ("saves to dodge", "Brom", "Ogre"),
        ("when hit in melee, ruins weapons", "Brom", "Ogre"),
        ("when attacked in melee, gaze, petrified", "Brom", "Ogre"),
        ("when it charges, charging", "Ogre", "Brom"),
    ],
)
def test_abilities_that_are_not_counted_are_named(line, attacker, target):
    assert odds(warded(line), attacker, target).left_out == (("hide", True),)


def test_a_house_rule_that_leaves_a_mark_on_the_target_is_followed(monkeypatch):
    lose_hp = harm.lose_hp

    def dazing(fight, who, points, *cause):
        dazed = fight.note(who, effects=(Effect("dazed", helpless=True),))
        lose_hp(fight, dazed, points - 1, *cause)

    arena = duel(ogre={"hp": 4}, level=3).set("Brom", "damage", "1d2")
    plain = odds(arena).routine
    monkeypatch.setattr(harm, "lose_hp", dazing)
    assert odds(arena).routine == brute_force(arena, "Brom", "Ogre")
    assert odds(arena).routine.damage > plain.damage


@pytest.mark.parametrize(("weapon", "modifier"), [("dagger +1", -2), ("2d4", 3)])
def test_another_weapon_and_a_modifier(weapon, modifier):
    arena, options = duel(ogre={"hp": 6}, level=2), {"weapon": weapon, "modifier": modifier}
    assert odds(arena, **options).routine == brute_force(arena, "Brom", "Ogre", **options)


@pytest.mark.parametrize(
    ("name", "hd", "damage", "level"),
    [
        ("goblin (d6) drops an unarmored 1 HD foe by a wound", 0, "1d6", 1),
        ("hill giant drops an unarmored 2 HD foe by a wound", 8, "2d8", 2),
        ("hill giant drops an unarmored 8 HD foe by a wound", 8, "2d8", 8),
    ],
)
def test_known_chances_of_a_felling_wound(name, hd, damage, level):
    arena = bites("critical-damage", f"club {damage}", hd=hd, level=level, armor="none")
    assert odds(arena, "Ogre", "Brom").first.vanquish["wound_depth"] == Fraction(EXACT[name])


@pytest.mark.parametrize(
    ("name", "arena"),
    [
        ("mean of the better of 2d6", duel(weapon="great sword")),
        ("mean of the best two of 4d6", duel("hit-dice", {"ac": 9}, level=4)),
        (
            "mean of 1d8+2 against protection 5",
            duel("critical-damage", {"ac": 4}, weapon="long sword +2"),
        ),
    ],
)
def test_known_means_of_a_hit(name, arena):
    first = odds(arena).first
    assert first.damage / first.hit == Fraction(EXACT[name])


def test_eight_attacks_on_a_foe_that_cannot_fall():
    found = odds(duel(ogre={"hd": 20, "hp": 99}, level=8))
    # Class 2 and AC 5 make +7, which hits 15 times in 36.
    assert found.routine == Chances(
        1 - Fraction(21, 36) ** 8, 1 - Fraction(35, 36) ** 8, {}, 8 * Fraction(15 * 7, 36 * 2)
    )


def test_the_odds_of_a_sheets_missile_weapon_and_of_an_immune_foe():
    arena = duel(ogre={"powers": powers("weapon immunity")}, missile="sling +1")
    assert (odds(arena).immune, odds(arena).routine.damage) == (True, 0)
    assert odds(arena, weapon="sling").routine == brute_force(arena, "Brom", "Ogre", weapon="sling")
    assert not odds(arena, weapon="sling").immune


def test_attacks_already_made_in_this_round_do_not_count():
    fresh = duel(level=3)
    spent = duel(level=3).begin(1, 6).attack("Brom", "Ogre", then=min)
    assert odds(spent).routine == odds(fresh).routine


def test_what_act_refuses_is_refused():
    with refused("is the attacker"):
        odds(duel(), "Brom", "Brom")
    with refused("Ogre is vanquished"):
        odds(duel().damage("Ogre", 20))


@pytest.mark.parametrize("damage", ["1d10000", "1000d100", "2d100"])
def test_too_many_outcomes_are_refused(damage):
    arena = Arena().join(level=8).add(hp=9999, hd=100).set("Brom", "damage", damage)
    with refused("too many ways|too long"):
        odds(arena)
