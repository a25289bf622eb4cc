"""A power's line: read, refused, and written back."""

import pytest

from rules.book import powers
from rules.book.powers import Power, power, write
from rules.book.powers.parts import Part
from rules.book.powers.record import Amount, Damage, Doom, Drain, Heal, Inflict, TurnUndead
from tests.rules.arena import refused

READ = {
    "1d6 fire a level, save half": (Damage(Amount("1d6", per_level=True)),),
    "asleep, 2d8 HD, up to 4 HD, not undead": (Inflict("asleep", {}),),
    "heal 1d6+1": (Heal(Amount("1d6+1")),),
    "attack, 1d8 fire": (Damage(Amount("1d8")),),
    "attack +4, double damage": (),
    "7 fire, 3 in stock": (Damage(Amount("7")),),
    "1d4+1 force, 3 missiles": (Damage(Amount("1d4+1"), missiles=3),),
    "on a hit, paralyzed, 2d4 rounds, save -2 against paralysis, not elves": (
        Inflict("paralyzed", {"rounds": Part(dice="2d4")}),
    ),
    "on a hit, drain 2 levels": (Drain(2),),
    "heal 2 a level": (Heal(Amount("2", per_level=True)),),
    "heal 1 a round": (Inflict("", {"heals": Part(1)}),),
    "turn": (TurnUndead(),),
    "fear, flees": (Doom("fled"),),
    "+1 to saves, 2 attacks": (Inflict("", {"attacks": Part(2), "saves": Part(1)}),),
    "effect living dead, helpless": (Inflict("living dead", {"helpless": Part()}),),
    "1d4 acid, effect slimed, -1 to hit, 1 round, up to 2, 1 a day": (
        Damage(Amount("1d4")),
        Inflict("slimed", {"to_hit": Part(-1), "rounds": Part(dice="1")}),
    ),
    "undead, immune to sleep, charm, hold and poison, harmed only by silver or magic": (),
    "half damage from fire and weapons, 50% magic resistance": (),
    "regenerates 3, unless felled by fire or acid": (),
}


@pytest.mark.parametrize("line", READ)
def test_a_line_is_read_and_written_back(line):
    assert power("trick", line).rule.steps == READ[line]
    assert write(power("trick", line)) == line


def test_whom_a_line_takes():
    sleep = power("trick", "asleep, 2d8 HD, up to 4 HD, not undead").targeting
    assert (sleep.most, sleep.budget, sleep.top_hit_dice, sleep.never) == (
        None,
        "2d8",
        4,
        ("undead",),
    )
    lines = ("1d6 fire", "1d6 fire, save half", "held, up to 1d4", "1d6, 3 missiles")
    assert [power("trick", line).targeting.most for line in lines] == [1, None, 4, 3]


def test_a_sheet_keeps_only_what_was_changed_of_a_known_power():
    assert powers.powers("Sleep; sleep: once a day; CLW: 2/day; poison: save vs poison +2") == (
        Power("sleep"),
        Power("sleep"),
        Power("cure light wounds", "2 a day"),
        Power("poison", "save +2"),
    )


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (" D6 Fire damage per level ,Save for half.", "1d6 fire a level, save half"),
        ("save vs. poison −2 or die", "dies, save -2 against poison"),
        ("Save or be paralysed, once/day", "paralyzed, save, 1 a day"),
        ("heals 2d6 + 2 hit points, stock of 2", "heal 2d6+2, 2 in stock"),
        ("held, 3 targets, not elves, never dwarves", "held, up to 3, not elves, not dwarves"),
        ("hit only by magic or silver", "harmed only by silver or magic"),
        ("immune to fire, undead, immune to cold", "undead, immune to fire and cold"),
        ("immune to fire, cold, and acid", "immune to fire, cold and acid"),
    ],
)
def test_ordinary_spellings(typed, plain):
    assert write(power("trick", typed)) == plain


def test_a_line_that_says_nothing_of_what_is_done_amends_a_known_power():
    poison, breath, cure, dart = powers.powers(
        "Poison: save +4; breath: cold, 1 a day; Cure Light Wounds; star dart: 7 fire"
    )
    assert write(poison) == "on a hit, dies, save +4 against poison"
    assert write(breath) == "own hp cold, save half against breath, 1 a day"
    assert (cure, dart.name) == (Power("cure light wounds"), "star dart")
    assert write(power("fireball", "8d6 fire")) == "8d6 fire"
    assert write(power("undead", "immune to cold")) == "immune to cold"


@pytest.mark.parametrize(
    ("line", "harms", "kinds"),
    [
        ("+1 to hit, heal 1 a round", False, ""),
        ("-1 defense", True, ""),
        ("helpless", True, ""),
        ("effect jinx, no magical healing", True, ""),
        ("convalescent", True, ""),
        ("+1 to hit, lasting", True, ""),
        ("cannot cast, self", False, ""),
        ("effect marked, save", True, ""),
        ("effect marked, attack", True, ""),
        ("diseased", True, "disease"),
        ("turn", True, ""),
        ("petrified", True, "petrification"),
        ("drain 1 level", True, "drain"),
        ("dies, save against poison", True, "poison"),
    ],
)
def test_whom_a_power_is_for_and_which_immunity_stops_it(line, harms, kinds):
    assert (power("trick", line).harms, power("trick", line).rule.kinds) == (
        harms,
        set(kinds.split()),
    )


def test_dice_grow_with_the_level_or_follow_hit_points():
    lines = ("2d6+1 fire a level", "heal 1d6 a level", "2d6+level fire", "own hp")
    dice = [power("trick", line).rule.steps[0].amount.of(level=3, hp=17) for line in lines]
    assert dice == ["6d6+3", "3d6", "2d6+3", "17"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("1d6 fier, save half", '"1d6 fier".*like "1d6 fire a level, save half"'),
        ("1d6, takes no time", 'only with "self"'),
        ("2 a day", "does not say what the power does"),
        ("1d6 fire, 2d6 cold", '"2d6 cold" goes against an earlier part'),
        ("double damage", 'needs "attack"'),
        ("held, save half", "needs damage"),
        ("heal 1d6, 1d6 fire", "both heals and harms"),
        ("undead, 1d6 cold", "Make two powers"),
        ("1d6 fire, 3 rounds", "no effect to last"),
        ("attack, 1d6 fire, up to 3", "one target"),
        ("6d6 fire a level", "up to 5 dice a level"),
        ("heal 6d6 a level", "up to 5 dice a level"),
        ("own hp a level", "up to 5 dice a level"),
        ("1d6+1d4 a level", "all alike"),
        ("undead, unless fire", 'only with "regenerates"'),
        ("attack, double damage, 1d6", "no dice of its own"),
        ("attack, on a hit, 1d6", 'cannot have "attack"'),
        ("attack, heal 1d6", 'cannot have "attack"'),
        ("attack, turn", 'cannot have "attack"'),
        ("attack, held, 2d8 HD", "one target"),
        ("attack, 1d6, save half", "no attack roll"),
        ("1d6, self", "helps its user"),
        ("+1 to hit, self, up to 2", "helps its user"),
        ("on a hit, heal 1d6", "must harm the one who is hit"),
        ("on a hit, turn", "must harm the one who is hit"),
        ("on a hit, held, 2d8 HD", "must harm the one who is hit"),
        ("attack +21, 1d6", "-20 to 20"),
        ("1d6, 0 a day", "1 to 99"),
        ("", "not a power that I know"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused(line, why):
    with refused(why):
        power("trick", line)


def test_a_sheets_own_power_is_amended_before_a_classic():
    own = powers.powers("cure: heal 2d8; star dart: 7 fire")
    assert write(power("CLW", "2 a day", own)) == "heal 2d8, 2 a day"
    assert power("Star Dart", "", own) == own[1]
    with refused("cannot hold a colon"):
        power("star dart: 7 fire")


def test_the_classics_are_written_as_they_are_read():
    for classic in powers.known().values():
        assert power(classic.name, write(classic)).rule == classic.rule
