"""The demo's fight and its scripted GM. tests/browser has its page."""

import random

import pytest

from bot.demo.scripted_gm import ScriptedGM
from bot.demo.table import set_the_table
from bot.service.rights import Caller
from bot.service.seat import for_cogs
from rules.analysis.tactics import play_phase
from rules.combatants import traits
from rules.dice import RandomDice
from tests.screen import words
from tests.table import open_table

FIGHTS = 200


@pytest.fixture
async def demo(tmp_path):
    async with open_table(f"sqlite:///{tmp_path}/demo.db") as rigged:
        yield await set_the_table(rigged.env)


def party(encounter):
    return [who for who in encounter.standing() if who.owner is not None]


def has_breathed(encounter):
    (dragon,) = (who for who in encounter.combatants.values() if who.name == "Dragon")
    return not any(
        traits.uses_left(dragon, power) for power in traits.usable(dragon, encounter.rules)
    )


async def test_the_party_acts_first_and_nearly_always_lives_to_see_the_breath(demo):
    caller = Caller.the_bot(demo.channel.guild.id, demo.channel.id)
    opening = await demo.env.bot.service.read(caller, for_cogs(lambda seat: seat.encounter))
    assert (opening.round, opening.current.sides) == (1, ("party",))

    dice, survived, won, short = RandomDice(random.Random(1)), 0, 0, 0
    for _ in range(FIGHTS):
        encounter = opening
        while not (encounter.decided() or has_breathed(encounter)):
            encounter = play_phase(encounter, dice)
        survived += has_breathed(encounter) and bool(party(encounter))
        while not encounter.decided():
            encounter = play_phase(encounter, dice)
        won += bool(party(encounter))
        short += encounter.round <= 5
    assert min(survived, won, short) > 0.85 * FIGHTS


async def test_the_scripted_gm_settles_morale_and_ends_the_fight(demo):
    gm, dice = ScriptedGM(demo), demo.env.bot.service.dice

    async def play(command, **options):
        before = demo.channel.last_message.id
        await demo.player.slash(demo.channel, command, **options)
        await gm.answer(demo.player)
        shown = demo.channel.history(viewer=demo.player)
        return "\n".join(words(message) for message in shown if message.id > before)

    felled = await play("damage", target="Dragon, Kobold 1", amount="70", caster="Mira")
    assert "Morale of" not in felled, "It waits until the monsters are up."
    # The monsters win the initiative, and the kobolds roll 12 against their morale of 6.
    dice.show(1, 6, (6, 6))
    told = await play("next")
    assert "Morale of Kobold 2–3" in told
    assert "The party won in 2 rounds" in told
