"""The forecast, against exact odds and against fights whose end is certain."""

import random
from itertools import count, islice

import pytest

from benchmarks.stock_fights import OGRES, fighter
from benchmarks.stock_fights import encounter as stock_fight
from rules.analysis.forecast import MARGIN, Forecast, forecasts, play_out
from rules.analysis.odds import attack_odds
from rules.analysis.tactics import play_phase
from rules.book import ruleset
from rules.dice import RandomDice
from rules.play.act import act
from tests.rules.arena import Arena, Script, duel, refused


def forecast(arena, fights=None, **options):
    encounter, dice = arena.encounter, RandomDice(random.Random(5))
    *_, (result,) = islice(forecasts(encounter, [encounter.rules], dice, **options), fights)
    return result


def covers(result, tally, exact):
    """Within three standard errors, since a 95% interval is meant to miss one time in twenty."""
    return abs(tally / result.fights - exact) < 3 * (exact * (1 - exact) / result.fights) ** 0.5


@pytest.mark.parametrize("rules", ruleset.NAMED)
def test_a_fight_that_nobody_watches_ends_as_one_that_is_told(rules, monkeypatch):
    fight = stock_fight([fighter(4, 22)] * 4, OGRES, ruleset.NAMED[rules])

    def endings():
        return [play_out(fight, fight.rules, RandomDice(random.Random(n))) for n in range(5)]

    unwatched = endings()
    monkeypatch.setattr("rules.analysis.tactics.act", lambda *given, watched: act(*given))
    assert endings() == unwatched


def test_the_first_round_agrees_with_the_exact_odds_of_a_routine():
    arena = duel(ogre={"hp": 7}, level=4).set("Ogre", "attacks", 0)
    exact = sum(attack_odds(arena.encounter, 1, 2).routine.vanquish.values())
    result = forecast(arena, 1500)
    assert 0.3 < exact < 0.7
    assert covers(result, result.last_rounds[1], exact)


def test_a_duel_to_the_first_hit_agrees_with_the_exact_odds():
    arena = duel("man-to-man", {"hd": 1, "hp": 1, "ac": 6}, hp=1, armor="leather")
    ours, theirs = (attack_odds(arena.encounter, *ids).first.hit for ids in ((1, 2), (2, 1)))
    ends = 1 - (1 - ours) * (1 - theirs)
    # Each side goes first 15 times in 36. In the other 6, both strike at once.
    wins = (15 * ours + 21 * ours * (1 - theirs)) / 36 / ends
    both_fall = 6 * ours * theirs / 36 / ends
    result = forecast(arena)
    assert covers(result, result.wins["party"], wins)
    assert covers(result, result.all_fell, both_fall)
    assert result.vanquished["Brom"] == result.wins["monsters"] + result.all_fell
    assert result.margin <= MARGIN
    assert result.fights <= 2401


def test_only_new_wounds_count():
    arena = duel(ogre={"hp": 1}, level=4).wound("Brom", 1).set("Ogre", "attacks", 0)
    result = forecast(arena)
    assert (result.wounded, result.vanquished) == ({"Brom": 0}, {"Brom": 0})
    # Wilson's interval for n in n reaches down to n / (n + 1.96²).
    assert result.fights == result.wins["party"] == 189


def test_the_interval_is_wilsons():
    result = Forecast(ruleset.DEFAULT, {}, {}, {}, fights=263)
    assert result.estimate(81) == pytest.approx((0.3080, 0.2553, 0.3662), abs=5e-5)


def test_the_likely_rounds():
    result = Forecast(ruleset.DEFAULT, {}, {}, {})
    result.last_rounds.update({9: 1, 2: 4, 3: 5})
    assert [result.over_by(share) for share in (0.1, 0.5, 0.9, 1)] == [2, 3, 3, 9]


@pytest.mark.parametrize(
    "arena",
    [
        duel("critical-damage", {"ac": -9, "routine": ("bite 1",)}, armor="plate"),
        duel().effect("Brom, Ogre", "asleep", helpless=True),
        duel().set("Brom, Ogre", "attacks", 0),
        duel("man-to-man", {"hp": 99}, hp=99).effect("Brom, Ogre", "regenerating", hp=99),
    ],
)
def test_a_fight_that_cannot_end_is_undecided(arena):
    result = forecast(arena, 2)
    assert (result.fights, result.undecided, result.last_rounds) == (2, 2, {})


def test_time_can_run_out_in_the_middle_of_a_fight():
    encounter, ticks = duel().set("Brom, Ogre", "attacks", 0).encounter, count()
    stream = forecasts(encounter, [encounter.rules], RandomDice(), lambda: next(ticks) > 5)
    assert (list(stream), next(ticks)) == ([], 7)


def test_one_side_is_refused():
    with refused("two sides"):
        forecast(duel().damage("Ogre", 20))


def test_the_hidden_join_at_once():
    arena = Arena().join(hp=1).add(hd=12, hp=900, hidden=True)
    assert forecast(arena, 10).wins["monsters"] == 10


def test_a_fight_goes_on_from_where_it_stands_under_other_rules():
    arena = duel(ogre={"hp": 1}).begin(1, 6).next().next(6, 1)
    ending = play_out(arena.encounter, ruleset.named("critical-damage"), Script([15, 8]))
    assert (ending.round, [who.name for who in ending.encounter.standing()]) == (2, ["Brom"])


def test_players_strike_the_most_hurt():
    arena = Arena().join().add(count=3).damage("Ogre 2", 5).begin(6, 1)
    after = play_phase(arena.encounter, Script([11, 4]))
    assert [who.hp for who in after.combatants.values()] == [20, 20, 11, 20]


def test_a_first_strike_is_taken():
    arena = duel(ogre={"hd": 1}, weapon="great sword", armor="none", hp=3).begin(6, 1)
    after = play_phase(arena.encounter, Script([11, 3]))
    assert [who.name for who in after.standing()] == ["Ogre"]


def test_the_disarmed_rearm():
    arena = duel().attack("Brom", "Ogre", 12, critical="disarm").begin(1, 6)
    assert not play_phase(arena.encounter, Script([])).combatants[2].disarmed


@pytest.mark.parametrize("rules", ruleset.NAMED)
def test_every_fight_of_three_sides_is_counted_once(rules):
    arena = Arena(rules).join(level=4).join("Alda", "cleric", owner=2, weapon="dagger")
    arena.add("Goblin", 3, hd=0, hp=3).add(side="ogres").set("Alda", "rank", "rear")
    result = forecast(arena, 20)
    assert sum(result.wins.values()) + result.all_fell == result.last_rounds.total() == 20
