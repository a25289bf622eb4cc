import random

import pytest

from rules.dice import hints, roll


@pytest.mark.parametrize(
    ("typed", "read_as", "ours"),
    [
        ("3d6 e6", "3d6", "3d6e6"),
        ("6d10 ie10 t8", "6d10", "6d10e10t8"),
        ("6d10 t7", "6d10", "6d10t7"),
        ("2d6+1 mi2", "2d6+1", "2d6mi2+1"),
        ("1d20+5 adv", "1d20+5", "2d20kh1+5"),
        ("d20 Stealth with disadvantage", "1d20", "2d20kl1"),
        ("+d20", "1d20", "2d20kh1"),
        ("-d20+3", "-1d20+3", "2d20kl1+3"),
        ("4d6-L", "4d6", "4d6dl1"),
        ("4d6 drop lowest", "4d6", "4d6dl1"),
        ("4d6 keep the best 3", "4d6", "4d6kh3"),
        ("2d6 reroll 1s", "2d6", "2d6ro1"),
        ("4d6 ! damage", "4d6!", "4d6 # damage"),
        ("4d6--2", "4d6+2", "4d6-8"),
        ("4d6++1", "4d6+1", "4d6+4"),
        ("1d20+5 and 1d8+2", "1d20+5", "1d20+5; 1d8+2"),
        ("1d20 attack; 1d8 damage", "1d20", "1d20; 1d8"),
        ("3d6[fire]+(1d4)", "3d6", "3d6+(1d4)"),
        ("1d6+dF", "1d6", "1d6+1dF"),
        ("2-12", "2-12", "2d6"),
        ("6 d20", "6d20", "6x 1d20"),
        ("6 # 4d6", "6", "6x 4d6"),
        ("1d20 x2", "1d20*2", "2x 1d20"),
        ("1d20 vs 15", "1d20", "1d20>=15"),
        ("1d20 sword +1", "1d20", "1d20+1"),
        ("2d6ro<2", "2d6ro<2", "2d6ro<=2"),
        ("1d20>15", "1d20>15", "1d20>=15"),
        ("6d10>7", "6d10>7", "6d10t7"),
        ("4d6kh3rr1", "4d6rr1kh3", "4d6rr1kh3"),
    ],
)
def test_another_bots_habit_gets_our_spelling_which_needs_no_hint(typed, read_as, ours):
    assert roll(typed, random.Random(1)).total == roll(read_as, random.Random(1)).total
    (hint,) = hints(typed)
    assert hint.endswith(f": {ours}")
    assert hints(ours) == []


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("6d10 t7 f1", '"t7 f1" is only a comment.'),
        ("1d20 + Str", "type its number"),
        ("4d6e6kh3", "kept or dropped as one"),
        ("1d6/2*2", "rounds down at once"),
    ],
)
def test_a_habit_that_has_no_spelling_here_is_still_pointed_out(typed, said):
    (hint,) = hints(typed)
    assert said in hint


@pytest.mark.parametrize(
    "typed",
    [
        *("1d20+3 dex save", "2d6 for 3 goblins", "1d8 - 2nd attack", "3d6x10", "2d6>=9", "10-3"),
        *("1d20 # adv and 1d8", "2d20kh1 advantage", "1d8[e6]+1d6[adv]", "2d6 east door"),
    ],
)
def test_ordinary_rolls_get_no_hint(typed):
    assert hints(typed) == []
