"""Generated play: every starter monster fights a party, with one of its kind hidden."""

import random

import pytest

from bot.storage import codec
from rules.analysis import tactics
from rules.book import games, ruleset
from rules.book.monster import Band
from rules.dice import RandomDice
from rules.play import actions
from rules.play.act import act
from rules.play.encounter import Encounter
from rules.reading.starters import starters
from tests.rules.arena import Arena


@pytest.mark.parametrize("game", games.NAMES)
def test_every_starter_monster_fights_to_an_end_or_a_standstill(game):
    dice = RandomDice(random.Random(game))
    for place, monster in enumerate(starters(game).values()):
        arena = Arena(list(ruleset.NAMED)[place % 5], game=game)
        arena.join("Mira", "magic-user", level=12, hp=60).join(level=6, owner=2, hp=60)
        encounter = arena.encounter
        for action in (
            actions.AddMonsters((Band(monster, 2),)),
            actions.AddMonsters((Band(monster),), hidden=True),
            actions.Initiative(),
        ):
            encounter, _ = act(encounter, action, dice)
        for _ in range(8):
            now = (encounter.round, encounter.phase)
            encounter = tactics.play_phase(encounter, dice)
            assert encounter.decided() or (encounter.round, encounter.phase) > now
        ended, _ = act(encounter, actions.End(), dice)
        assert codec.decode(codec.encode(ended), Encounter) == ended


@pytest.mark.parametrize("game", games.NAMES)
def test_no_starter_monster_gets_up_for_ever(game):
    for monster in starters(game).values():
        has = {form for power in monster.powers for form in power.rule.parts}
        assert "regenerates" not in has or has & {"unless", "upright", "mist"}, monster.name
