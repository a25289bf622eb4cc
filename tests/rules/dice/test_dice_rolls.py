import math
import random
from collections import Counter

import msgspec
import pytest

from rules.dice import RandomDice, Throw, TypedDice, distribution, roll, spell
from rules.errors import RuleError


class Loaded(random.Random):
    """Shows the given faces: a pool's dice first, then its rerolls and explosions."""

    def __init__(self, sides, *faces):
        self.sides, self.faces = sides, list(faces)

    def randrange(self, ways):
        count = round(math.log(ways, self.sides))
        return sum((self.faces.pop(0) - 1) * self.sides**place for place in range(count))

    def __new__(cls, *_):
        return super().__new__(cls)


@pytest.mark.parametrize(
    ("text", "faces", "written", "total"),
    [
        ("1d6-1", [4], "4 − 1", 3),
        ("4d6kh3+2", [3, 1, 6, 5], "[3 ~1 6 5] + 2", 16),
        ("3d6kl1", [3, 1, 6], "[~3 1 ~6]", 1),
        ("3d6dh1", [3, 1, 6], "[3 1 ~6]", 4),
        ("2d6dl1", [4, 4], "[4 ~4]", 4),
        ("(2d6+1)*10/-1d6", [2, 5, 3], "([2 5] + 1) × 10 ÷ −3", -27),
        ("2d6!", [6, 2, 6, 1], "[6! 6! 1 2]", 15),
        ("1d6rr1", [1, 1, 4], "[~1 ~1 4]", 4),
        ("1d6ro1", [1, 1], "[~1 1]", 1),
        ("2d6!kh1", [6, 5, 1], "[6! 1 ~5]", 7),
        ("1d6rr1!", [6, 1, 3], "[6! ~1 3]", 9),
        ("1d6rr<3", [2, 1, 3], "[~2 ~1 3]", 3),
        ("2d6!>4", [5, 4, 6, 1], "[5! 6! 1 4]", 16),
        ("3d6mi2ma5", [1, 3, 6], "[1→2 3 6→5]", 10),
        ("2d6!t5", [6, 4, 5], "[6!✓ 5✓ 4]", 2),
        ("2d6!!t7", [6, 4, 5], "[6! 5✓ 4]", 1),
        ("2d6[Fire]+2[Str]", [1, 3], "[1 3] Fire + 2 Str", 6),
        ("2d6+1>=9", [4, 4], "[4 4] + 1 = 9 ≥ 9", 1),
    ],
)
def test_a_roll_can_be_checked_by_eye(text, faces, written, total):
    (result,) = roll(text, Loaded(6, *faces)).results
    assert (spell(result, str, "~{}".format), result.total) == (written, total)


def test_repeats_are_rolled_apart_and_added_up():
    rolled = roll("3x 1d6+1", Loaded(6, 1, 2, 6))
    assert ([result.total for result in rolled.results], rolled.total) == ([2, 3, 7], 12)


def test_the_largest_rolls_keep_every_die():
    rolled = roll("20x 500d100")
    assert [len(spell(result, str, str).split()) for result in rolled.results] == [500] * 20


def test_a_die_stops_exploding_at_last():
    assert roll("1d2!", Loaded(2, *[2] * 200)).total == 202


def assert_fair(totals, chances):
    """Pearson's test at p = 0.001, with rare totals pooled and Wilson and Hilferty's threshold."""
    seen, expected = Counter(), Counter()
    rolls = len(totals)
    cell = {total: total if chance * rolls >= 10 else "rare" for total, chance in chances.items()}
    seen.update(cell[total] for total in totals)
    for total, chance in chances.items():
        expected[cell[total]] += float(chance) * rolls
    chi_squared = sum((seen[key] - number) ** 2 / number for key, number in expected.items())
    spread = 2 / (9 * (len(expected) - 1))
    assert chi_squared < (len(expected) - 1) * (1 - spread + 3.09 * math.sqrt(spread)) ** 3


@pytest.mark.parametrize(
    "text", ["1d20", "1d7", "d%", "2d6kh1", "4d6kh2", "30d6", "3d6!kl2", "3d4ro4!", "2d6rr1-1d4"]
)
def test_seeded_dice_pass_a_chi_squared_test(text):
    rng, dice = random.Random(3), RandomDice(random.Random(4))
    assert_fair([roll(text, rng).total for _ in range(5000)], distribution(text))
    assert_fair([dice.throw(text).total for _ in range(5000)], distribution(text))


@pytest.mark.parametrize(
    "text", ["4dF", "3dFkh2", "2d6ro<3mi2", "2d6e3ma5", "4d10!>8t7", "3d6!!kh2t7", "2d6>=9"]
)
def test_other_bots_forms_fall_as_their_odds_say(text):
    dice = RandomDice(random.Random(4))
    assert_fair([dice.throw(text).total for _ in range(3000)], distribution(text))


def test_the_systems_bytes_become_fair_dice_at_one_read_for_a_pool(monkeypatch):
    source, reads = random.Random(5), []
    monkeypatch.setattr("os.urandom", lambda size: reads.append(size) or source.randbytes(size))
    assert_fair([roll("3d6").total for _ in range(5000)], distribution("3d6"))
    assert len(reads) == 5000


def test_a_read_that_would_favor_low_faces_is_thrown_back(monkeypatch):
    fills = iter([b"\xff", b"\x00"])
    monkeypatch.setattr("os.urandom", lambda size: next(fills) * size)
    assert RandomDice().throw("1d6").total == 1


def test_a_throw_lists_its_faces_in_the_order_rolled_and_survives_saving():
    throw = RandomDice(Loaded(6, 2, 5, 1, 6)).throw("4d6kh2+1")
    assert throw == Throw("4d6kh2+1", 12, kept=(5, 6), dropped=(2, 1))
    assert msgspec.json.decode(msgspec.json.encode(throw), type=Throw) == throw
    assert RandomDice(Loaded(6, 2, 5)).throw("2d6kh1") == Throw("2d6kh1", 5, (5,), (2,))
    assert RandomDice().throw("3") == Throw("3", 3)


def test_typed_totals_are_used_in_order_and_then_dice_are_rolled():
    dice = TypedDice([12, 1], RandomDice(Loaded(6, 4)))
    assert [dice.throw(text) for text in ("2d6", "2d6kh1", "1d6")] == [
        Throw("2d6", 12, typed=True),
        Throw("2d6kh1", 1, typed=True),
        Throw("1d6", 4, kept=(4,)),
    ]


@pytest.mark.parametrize(
    ("text", "total", "advice"),
    [
        ("2d6", 13, "type 2 to 12."),
        ("2d6", 1, "type 2 to 12."),
        ("2d6kh1", 7, "type 1 to 6."),
        ("3", 4, "type 3."),
        ("1d6*10", 15, "check the dice and retype."),
    ],
)
def test_a_typed_total_that_the_dice_cannot_show_is_refused(text, total, advice):
    with pytest.raises(RuleError) as refusal:
        TypedDice([total], RandomDice()).throw(text)
    assert str(refusal.value) == f"{text} cannot show {total}: {advice}"
