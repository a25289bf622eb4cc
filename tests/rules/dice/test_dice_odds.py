import math
import operator
from fractions import Fraction

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.dice import EXPLOSION_DEPTH, bounds, distribution, statistics
from rules.dice.parse import parse
from rules.dice.tree import extremes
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


SIGNS = {"": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@st.composite
def modified_pools(draw):
    """Any mix of modifiers, and the same dice built in icepool."""
    count, sides = draw(st.integers(1, 3)), draw(st.integers(3, 5))
    text, die = f"{count}d{sides}", icepool.d(sides)

    def some_faces():
        sign, number = draw(st.sampled_from(list(SIGNS))), draw(st.integers(2, sides - 1))
        return f"{sign}{number}", [f for f in range(1, sides + 1) if SIGNS[sign](f, number)]

    if reroll := draw(st.sampled_from(["", "rr", "ro"])):
        which, faces = some_faces()
        text += reroll + which
        die = die.reroll(faces, depth=1 if reroll == "ro" else "inf")
    again = []
    if explode := draw(st.sampled_from(["", "e", "!", "!!"])):
        which, again = some_faces()
        if explode != "e" and which.isdigit():
            which, again = "", [sides]
        text += explode + which
        assume(any(ways and face not in again for face, ways in die.items()))
    least, most = draw(st.integers(1, 2)), draw(st.integers(sides - 1, sides))
    text += f"mi{least}" * (least > 1) + f"ma{most}" * (most < sides)
    drop, target = draw(st.integers(0, count - 1)), draw(st.sampled_from([0, 2, 3]))
    text += f"d{drop}" * bool(drop) + f"t{target}" * bool(target)
    apart = target and explode != "!!" and not drop

    def worth(face):
        held = min(max(face, least), most)
        return int(held >= target) if apart else held

    whole = die.map(worth)
    for _ in range(EXPLOSION_DEPTH if explode else 0):
        whole = die.map({f: worth(f) + (whole if f in again else 0) for f in die})
    if target:
        assume(max(worth(f) if apart else worth(f) >= target for f, ways in die.items() if ways))
    if target and not apart:
        whole = whole.map(lambda total: int(total >= target))
    return text, whole.highest(count, count - drop)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(modified_pools())
def test_generated_modifiers_equal_icepools(case):
    text, die = case
    expected = chances(die)
    assert list(distribution(text).items()) == expected
    assert extremes(parse(text).rolls[0], EXPLOSION_DEPTH) == (expected[0][0], expected[-1][0])


FATE = icepool.Die([-1, 0, 1])


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("4dF+1", 4 @ FATE + 1),
        ("4dFkh2", FATE.highest(4, 2)),
        ("4dFkl3", FATE.lowest(4, 3)),
        ("3d6[fire] + 2[Str]", 3 @ icepool.d6 + 2),
        ("2d6//2", 2 @ icepool.d6 // 2),
        ("1d6<=2", icepool.d6 <= 2),
        ("1d6<2", icepool.d6 < 2),
        ("2d6>=9", 2 @ icepool.d6 >= 9),
        ("1d20+1>2d8", icepool.d20 + 1 > 2 @ icepool.d8),
        ("2d6=7", 2 @ icepool.d6 == 7),
        ("(1d20>=15)*1d8", (icepool.d20 >= 15) * icepool.d8),
        ("30d10t7", 30 @ (icepool.d10 >= 7)),
        ("5d10kl2t7", (icepool.d10 >= 7).lowest(5, 2)),
        ("1d20+5; 1d8+2", icepool.d20 + icepool.d8 + 7),
        ("2 4d6d1", 2 @ icepool.d6.highest(4, 3)),
        ("3#1d6<=2", 3 @ (icepool.d6 <= 2)),
    ],
)
def test_fate_dice_comparisons_and_several_rolls_equal_icepools(text, die):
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
    assert (found.mean, found.chance([7]), found.cut_off) == (7, Fraction(1, 6), False)
    assert found.deviation == pytest.approx(math.sqrt(35 / 6))


def test_the_median_of_an_even_split_is_the_lower_total():
    assert statistics("1d6").median == 3


def test_exploding_dice_say_that_they_were_cut_off():
    found = statistics("1d6!")
    assert (found.cut_off, found.highest, found.chance([60])) == (True, 60, Fraction(1, 6**10))


@pytest.mark.parametrize(
    "text", ["1000d10000", "1000d100kh500", "500d6!", "1d10000*1d10000", "20x 500d100", "9d9999!k2"]
)
def test_odds_that_would_take_long_are_refused(text):
    with pytest.raises(RuleError, match="too long"):
        distribution(text)
