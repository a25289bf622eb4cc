import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from bot.cli import main
from tests.wire.process import SETTINGS


@pytest.fixture
def boxcars(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)

    def call(line, *, refused=False):
        status = main(line.split())
        printed, complaint = capsys.readouterr()
        if refused:
            assert (status, printed, complaint.count("\n")) == (1, "", 1)
            return complaint
        assert (status, complaint) == (0, "")
        return printed

    return call


def test_version_and_help(boxcars):
    assert boxcars("--version") == f"boxcars {version('boxcars')}\n"
    assert "usage: boxcars" in boxcars("")


def test_a_roll_shows_its_dice_and_adds_them_up(boxcars):
    dice, total = re.fullmatch(
        r"4d6kh3.*: \[(.*)\] - 2 = (\d+)\n", boxcars("roll 4d6kh3 -2")
    ).groups()
    kept = [int(die) for die in dice.split() if die.isdigit()]
    assert (len(dice.split()), len(kept), sum(kept) - 2) == (4, 3, int(total))


def test_dice_may_start_with_a_minus(boxcars):
    assert -4 <= int(boxcars("roll -1d4").split()[-1]) <= -1


def test_the_odds_of_two_dice(boxcars):
    heading, _, *rows = boxcars("odds 2d6").splitlines()
    assert heading == "2d6: 2 to 12, mean 7.00, median 7, standard deviation 2.42"
    assert len(rows) == 11
    assert rows[5].split() == ["7", "16.67%", "58.33%", "#" * 40]
    assert rows[10].split() == ["12", "2.78%", "2.78%", "#" * 7]


@pytest.mark.parametrize(("dice", "lowest", "highest"), [("100d6", 100, 600), ("d100", 1, 100)])
def test_wide_odds_fit_a_screen_and_leave_no_total_out(boxcars, dice, lowest, highest):
    spans = re.findall(r"(?m)^ *(\d+)(?: to (\d+))?  ", boxcars(f"odds {dice}"))
    totals = [total for low, high in spans for total in range(int(low), int(high or low) + 1)]
    assert len(spans) <= 42
    assert totals == list(range(lowest, highest + 1))


@pytest.mark.parametrize("line", ["roll", "roll banana", "odds banana"])
def test_bad_dice_get_an_example(boxcars, line):
    assert "2d6" in boxcars(line, refused=True)


def test_with_no_token_it_points_to_the_demo(boxcars):
    Path(".env").write_bytes((Path(__file__).parents[3] / ".env.example").read_bytes())
    assert re.search("DISCORD_TOKEN.*boxcars demo", boxcars("run", refused=True))
    assert [path.name for path in Path().iterdir()] == [".env"]


def test_the_environment_wins_over_the_env_file(boxcars, monkeypatch):
    Path(".env").write_text("SHARD_COUNT=many")
    assert boxcars("run", refused=True).startswith("SHARD_COUNT")
    monkeypatch.setenv("SHARD_COUNT", "2")
    assert boxcars("run", refused=True).startswith("DISCORD_TOKEN is not set")


def test_the_demo_says_how_to_install_it(boxcars, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert "dev.py demo" in boxcars("demo", refused=True)


def test_rolling_does_not_wait_for_the_bots_libraries():
    program = "import sys, bot.cli; bot.cli.main(['roll', 'd6']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"discord", "sqlalchemy", "rules.dice"}.intersection(loaded) == {"rules.dice"}
