import math
import operator
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import EXPLOSION_DEPTH, bounds, distribution, statistics
from rules.errors import RuleError


def chances(die):
    return [(total, Fraction(ways, die.denominator())) for total, ways in die.items() if ways]


@st.composite
def pools(draw, exploding):
    """Dice text, and the same dice built in icepool."""
    count, sides = draw(st.integers(1, 3 if exploding else 5)), draw(st.integers(3, 6))
    text, die = f"{count}d{sides}", icepool.d(sides)
    if reroll := draw(st.sampled_from(["", "rr", "ro"])):
        face = draw(st.integers(1, sides))
        text += f"{reroll}{face}"
        die = die.reroll([face], depth=1 if reroll == "ro" else "inf")
    if exploding:
        text, die = text + "!", die.explode([sides], depth=EXPLOSION_DEPTH)
    choice = draw(st.sampled_from(["", "kh", "kl", "dh", "dl"]))
    if not choice or count == 1:
        return text, count @ die
    number = draw(st.integers(1, count - 1))
    keep = number if choice[0] == "k" else count - number
    pick = die.highest if choice in ("kh", "dl") else die.lowest
    return f"{text}{choice}{number}", pick(count, keep)


@st.composite
def sums(draw):
    operands = pools(exploding=False) | st.integers(1, 9).map(lambda n: (str(n), icepool.Die([n])))
    signs = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
    text, die = draw(operands)
    for sign in draw(st.lists(st.sampled_from(list(signs)), max_size=3)):
        other_text, other = draw(operands)
        if draw(st.booleans()):
            other_text, other = f"-{other_text}", -other
        text, die = f"({text}){sign}{other_text}", signs[sign](die, other)
    return text, die


@settings(derandomize=True, max_examples=150, deadline=None)
@given(sums())
def test_generated_sums_equal_icepools_fraction_for_fraction(case):
    text, die = case
    expected = chances(die)
    assert list(distribution(text).items()) == expected
    assert bounds(text) == (expected[0][0], expected[-1][0])


@settings(derandomize=True, max_examples=40, deadline=None)
@given(pools(exploding=True))
def test_generated_exploding_pools_equal_icepools(case):
    text, die = case
    assert list(distribution(text).items()) == chances(die)


def test_larger_pools_and_repeats_equal_icepools():
    assert list(distribution("40d7").items()) == chances(40 @ icepool.d(7))
    assert list(distribution("20d12kh9").items()) == chances(icepool.d12.highest(20, 9))
    assert list(distribution("3x 1d4+1").items()) == chances(3 @ (icepool.d4 + 1))


def test_dice_with_one_face_left_are_certain():
    assert distribution("5d1") == distribution("9d1kl5") == distribution("5d2rr2!") == {5: 1}


@pytest.mark.parametrize(
    ("text", "kept", "sides"), [("100d100", 100, 100), ("1000d6", 1000, 6), ("50d20kh25", 25, 20)]
)
def test_large_pools_are_still_exact(text, kept, sides):
    odds = distribution(text)
    assert list(odds) == list(range(kept, kept * sides + 1))
    assert sum(odds.values()) == 1
    assert odds[kept] == Fraction(1, sides ** int(text.partition("d")[0]))


def test_the_statistics_of_two_dice():
    found = statistics("2D6 reaction")
    assert (found.expression, found.lowest, found.median, found.highest) == ("2d6", 2, 7, 12)
    assert (found.mean, found.chances[7], found.cut_off) == (7, Fraction(1, 6), False)
    assert found.deviation == pytest.approx(math.sqrt(35 / 6))


def test_the_median_of_an_even_split_is_the_lower_total():
    assert statistics("1d6").median == 3


def test_exploding_dice_say_that_they_were_cut_off():
    found = statistics("1d6!")
    assert (found.cut_off, found.highest, found.chances[60]) == (True, 60, Fraction(1, 6**10))


@pytest.mark.parametrize(
    "text", ["1000d10000", "1000d100kh500", "500d6!", "1d10000*1d10000", "20x 500d100", "9d9999!k2"]
)
def test_odds_that_would_take_long_are_refused(text):
    with pytest.raises(RuleError, match="too long"):
        distribution(text)
