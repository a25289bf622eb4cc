"""The demo's fight. tests/browser has its page."""

import random

import pytest

from bot.demo.table import set_the_table
from bot.service.rights import Caller
from bot.service.seat import for_cogs
from rules.analysis.tactics import play_phase
from rules.dice import RandomDice
from rules.play.act import act
from rules.play.actions import Attack, UsePower
from tests.table import open_table

FIGHTS = 200


@pytest.fixture
async def demo(tmp_path):
    async with open_table(f"sqlite:///{tmp_path}/demo.db") as rigged:
        yield await set_the_table(rigged.env)


def party(encounter):
    return [who for who in encounter.standing() if who.owner is not None]


async def test_the_party_acts_first_and_nearly_always_wins_by_a_fireball_and_the_blue_buttons(demo):
    caller = Caller.the_bot(demo.channel.guild.id, demo.channel.id)
    opening = await demo.env.bot.service.read(caller, for_cogs(lambda seat: seat.encounter))
    assert (opening.round, opening.current.sides) == (1, ("party",))

    dice, won, short = RandomDice(random.Random(1)), 0, 0
    for _ in range(FIGHTS):
        encounter, _ = act(opening, UsePower(party(opening)[0].id, "fireball"), dice)
        while not encounter.decided():
            up = [who.id for who in party(encounter) if encounter.is_awaited(who, frozenset())]
            if up and len(party(encounter)) < len(encounter.standing()):
                encounter, _ = act(encounter, Attack((up[0],)), dice, by_gm=True)
            else:
                encounter = play_phase(encounter, dice)
        won += bool(party(encounter))
        short += encounter.round <= 4
    assert won > 0.97 * FIGHTS and short > 0.85 * FIGHTS
