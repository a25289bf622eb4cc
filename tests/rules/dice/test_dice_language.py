import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import dice_thrown, hints, is_dice, normalize, roll, spell, split_bonus
from rules.dice.tree import extremes
from rules.errors import RuleError


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("D8", "1d8"),
        ("2D6+1", "2d6+1"),
        ("d8+01", "1d8+1"),
        ("1d6 + -1", "1d6-1"),
        ("1d6 - -1", "1d6+1"),
        ("+1d6", "1d6"),
        (" 2 d 6\u00a0−\t1\r\n", "2d6-1"),
        ("\ufeff２Ｄ６＋１", "2d6+1"),
        ("d%", "1d100"),
        ("4d6k3", "4d6kh3"),
        ("4d6 KH 3", "4d6kh3"),
        ("2d20kl-1", "2d20kl1-1"),
        ("2d20kh-d4", "2d20kh1-1d4"),
        ("4d6 dl", "4d6dl1"),
        ("1d6kh2", "1d6kh1"),
        ("4d6kh3!rr1", "4d6rr1!kh3"),
        ("2d6 ! + 1", "2d6!+1"),
        ("3d6 × 10", "3d6*10"),
        ("3d6x10", "3d6*10"),
        ("2×1d6", "2*1d6"),
        ("( 1d6 + 1 ) ÷ 2", "(1d6+1)/2"),
        ("3-18", "3d6"),
        ("2 – 8", "2d4"),
        ("2-8+1", "2d4+1"),
        ("5-12", "1d8+4"),
        ("1-3", "1d3"),
        ("0-3", "1d4-1"),
        ("10-3", "10-3"),
        ("4d6d1", "4d6dl1"),
        ("3d6[fire] + 2 [Str]", "3d6+2"),
        ("2d6 RO < 3", "2d6ro<3"),
        ("7//2", "7/2"),
        ("df+1", "1dF+1"),
        ("6d10t7ma9!>8", "6d10!>8ma9t7"),
        ("(1d20 ≥ 11)*1d8", "(1d20>=11)*1d8"),
    ],
)
def test_ordinary_spellings_are_read(typed, plain):
    assert normalize(typed) == plain


@pytest.mark.parametrize(
    ("typed", "plain", "comment"),
    [
        ("1d20+3 dex save", "1d20+3", "dex save"),
        ("2d6 for 3 goblins", "2d6", "for 3 goblins"),
        ("1d8 - fire", "1d8", "fire"),
        ("1d8 — Fire", "1d8", "Fire"),
        ("1d8 - 2nd attack", "1d8", "2nd attack"),
        ("1d20 + Str", "1d20", "+ Str"),
        ("2d6 kobolds", "2d6", "kobolds"),
        ("2d6 khan", "2d6", "khan"),
        ("1d20 dlara", "1d20", "dlara"),
        ("1d20+3 D&D", "1d20+3", "D&D"),
        ("2d6 rope", "2d6", "rope"),
        ("3d6 xp", "3d6", "xp"),
        ("3d6 x-ray", "3d6", "x-ray"),
        ("1d20+5 with the +1 sword", "1d20+5", "with the +1 sword"),
        ("1d20 to hit, 1d8 damage", "1d20", "to hit, 1d8 damage"),
        ("2d6, İstanbul’s gate", "2d6", "İstanbul’s gate"),
        ("2d6 - *fire*", "2d6", "*fire*"),
        ("2d6 (fire)", "2d6", "(fire)"),
        ("2d6 🎲", "2d6", "🎲"),
        ("2d6 # 3 goblins + 1d4", "2d6", "3 goblins + 1d4"),
        ("6 X 3d6 scores", "6x 3d6", "scores"),
    ],
)
def test_words_after_the_dice_change_nothing(typed, plain, comment):
    rolled = roll(typed, random.Random(1))
    assert (rolled.expression, rolled.comment) == (plain, comment)
    assert rolled.total == roll(plain, random.Random(1)).total


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "nothing to roll"),
        ("dagger", 'Cannot read "dagger"'),
        ("1d6 d6", 'Cannot read "d6" after "1d6"'),
        *(
            (typed, "Cannot read")
            for typed in (
                *("1d20 5", "1d6+", "1d6)", "()", "1d6*1.5", "1d1,000", "1d6**2", "1d6^2", "1d6²"),
                *("1d6 ½", "1d6+٣", "2d6fire", "1d8+2fire", "4d6 d1", "1d6!5", "1d6! 5", "1d6!=4"),
                *("1d6 r1", "1d6rr", "1d6ro<", "1d20 => 15", "(4d6)kh3", "(4d6) kh3", "2d6, 1d8"),
                *("4d6+1 kh3", "2d20+5 kh", "1d6+1 rr1", "2d20 k", "1d6 + .5", "2 d", "2d6 x"),
                *(
                    "4d6kh-1d",
                    "1d20+%",
                    "1d20+$ attack",
                    "1d6*)",
                    "1d6 ! 5",
                    "3x 2d",
                    "2d20 kh, bless",
                    "2d20 k+5",
                    "1d6 rr",
                    "2 d+1",
                ),
            )
        ),
        ("1d8 slashing + 1d6 fire", "words last"),
        ("1d8 slashing - 1d4 bane", "words last"),
        ("1d8 (slashing)+3", "words last"),
        ("1d20+3 d8 damage", "one roll or two"),
        ("1d20+5 x2", "To repeat"),
        ("(1d6", "left open"),
        ("1d6/0", "divide by zero"),
        ("1d6/(1d6-1)", "divide by zero"),
        ("1d1!", "explode forever"),
        ("1d2rr1!", "explode forever"),
        ("1d1rr1", "rerolled forever"),
        ("1d6rr7", "no such face"),
        ("1d6!e5", "explode twice"),
        ("2d6ro1ro2", "such as ro<=2"),
        ("1d6rr<7", "rerolled forever"),
        ("1d6!>=1", "explode forever"),
        ("1d6rr<5!>4", "explode forever"),
        ("1d6ro<1", "no such face"),
        ("1d6e7", "no such face"),
        ("1d6mi7", "no such face"),
        ("1d6mi5ma2", "over the maximum"),
        ("6d10t11", "nothing to count"),
        ("6d10t0", "nothing to count"),
        ("4dF!", "kept or dropped"),
        ("1d6d6", "at least one"),
        ("1<1d6<5", "only once"),
        ("1d6; 3 goblins", "another roll"),
        ("1d6r1", "ro1 to reroll once"),
        ("1d20, 1d8", "Put ; between"),
        ("4d6kh3kl1", "keep or drop twice"),
        ("2d6dl2", "at least one"),
        ("2d6kh0", "at least one"),
        ("0d6", "1 to 1,000 dice"),
        ("1d0", "1 to 10,000 sides"),
        ("0x 1d6", "1 to 20 times"),
        ("99999999d99999999", "1,000 dice"),
        ("1000000000*1000000000", "1,000,000,000,000"),
    ],
)
def test_what_could_give_a_wrong_total_is_refused(typed, cause):
    with pytest.raises(RuleError, match=cause):
        roll(typed)


@pytest.mark.parametrize(
    ("most", "total", "too_many", "limit"),
    [
        ("1000d1", 1000, "1001d1", "1,000 dice"),
        ("500d1+500d1", 1000, "500d1+501d1", "1,000 dice"),
        ("1d10000*0", 0, "1d10001*0", "10,000 sides"),
        ("1000d6rr<6", 6000, "1000d7rr<7", "6,000 dice"),
        ("10x 1d1; 10x 1d1", 20, "10x 1d1; 11x 1d1", "20 rolls"),
        ("20x 1000d1", 20_000, "21x 1d1", "20 times"),
        ("(" * 20 + "7" + ")" * 20, 7, "(" * 21 + "7" + ")" * 21, "20 deep"),
        ("1+" * 249 + "11", 260, "1+" * 250 + "1", "limit is 500"),
        ("1000000000", 10**9, "1000000001", "1,000,000,000"),
    ],
)
def test_each_limit_is_allowed_and_one_more_is_refused(most, total, too_many, limit):
    assert roll(most).total == total
    with pytest.raises(RuleError, match=limit):
        roll(too_many)


@pytest.mark.parametrize(
    ("typed", "total"),
    [("2+3*4", 14), ("(2+3)*4", 20), ("10-3-2", 5), ("7/2*2", 6), ("-7/2", -4), ("9+-7/2", 5)],
)
def test_arithmetic_goes_in_the_usual_order_and_rounds_down(typed, total):
    assert roll(typed).total == total


@pytest.mark.parametrize(
    ("typed", "plain", "totals"),
    [
        ("6#4d1kh3", "6x 4d1kh3", [3] * 6),
        ("2 4d1kh3 scores", "2x 4d1kh3", [3, 3]),
        ("1d1+5;2x 1d1 axe", "1d1+5; 2x 1d1", [6, 1, 1]),
        ("3d1[Fire] + 2[Str]; 1d1[cold]", "3d1[Fire]+2[Str]; 1d1[cold]", [5, 1]),
        (
            "2d1<2; 2d1<=2; 2d1>2; 2d1>=2; 2d1==2",
            "2d1<2; 2d1<=2; 2d1>2; 2d1>=2; 2d1=2",
            [0, 1, 0, 1, 1],
        ),
        ("1d6! >0", "1d6! >0", [1]),
        ("6#3 goblins", "6", [6]),
    ],
)
def test_several_rolls_labels_and_comparisons(typed, plain, totals):
    rolled = roll(typed)
    assert (rolled.expression, [result.total for result in rolled.results]) == (plain, totals)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1d6; 1d8", "Put \\+ between"), ("2d6>=9", "not an amount"), ("(1d6<=2)", "not an amount")],
)
def test_an_amount_is_not_several_rolls_or_a_comparison(typed, cause):
    with pytest.raises(RuleError, match=cause):
        normalize(typed)


@pytest.mark.parametrize(
    ("expression", "dice"),
    [("7", 0), ("4d6kh3+1d4", 5), ("5d6!", 6), ("3d6ro<3", 4), ("1000d2ro1!kl1", 6000)],
)
def test_the_dice_in_a_throw_are_counted_without_rolling(expression, dice):
    assert dice_thrown(expression) == dice


def test_dice_are_told_from_names():
    assert all(map(is_dice, ["d8", " D%", "3", "2d6 fire", "(1d6)", "−1"]))
    assert not any(map(is_dice, ["dagger", "dart", "d", "", "-", "2nd sword"]))


@pytest.mark.parametrize(("typed", "cause"), [("2x 1d6", "2x"), ("1d6 fire", '"fire"')])
def test_dice_that_the_game_keeps_have_no_repeats_or_comment(typed, cause):
    with pytest.raises(RuleError, match=f"Leave out.* {cause}"):
        normalize(typed)


@pytest.mark.parametrize(
    ("expression", "dice", "bonus"),
    [
        ("1d8+1", "1d8", 1),
        ("2d6", "2d6", 0),
        ("3", "3", 0),
        ("1d8+1d4+2-3", "1d8+1d4", -1),
        ("1d6*2", "1d6*2", 0),
        ("1d6+1*2", "1d6+1*2", 0),
    ],
)
def test_the_bonus_is_the_number_added_last(expression, dice, bonus):
    assert split_bonus(expression) == (dice, bonus)


PIECES = [
    *"0126dDkhlrox!%()+-*/ #.,[]−×İ²٣\n\0",
    *("1d6", "4d6", "d20", "+1", "kh", "dl", "rr1", "ro2", "999", "fire", "nd"),
    *("e6", "t4", "mi2", "dF", "d1", "<", ">=", "; ", "[a]", " adv"),
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(["", "3d6", "(d4"]), st.lists(st.sampled_from(PIECES)) | st.text())
def test_any_text_is_refused_or_reads_back_as_the_same_roll(start, pieces):
    try:
        rolled = roll(start + "".join(pieces), random.Random(2))
    except RuleError as refusal:
        assert str(refusal).endswith(".") and len(str(refusal)) < 300
        return
    again = roll(rolled.expression, random.Random(2))
    assert (again.expression, again.results) == (rolled.expression, rolled.results)
    assert all(hints(start + "".join(pieces)))
    for result in rolled.results:
        low, high = extremes(result.tree)
        assert low <= result.total <= high
        assert "*" not in spell(result, str, str, lambda _: "")
