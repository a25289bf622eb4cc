"""Generated play: spells are cast on starter monsters, undone and redone, across restarts.

Each spell is cast once, on one of a few monsters. With --every-spell, each is cast on each.
"""

import random
from itertools import cycle

import pytest

from bot.service import Service
from bot.service.encounters import playing, undoing
from bot.service.rights import Caller
from bot.storage import codec
from bot.storage.database import Database
from cogs.narration.results import narrate
from rules import RuleError
from rules.book import games, ruleset
from rules.book.monster import Band
from rules.dice import RandomDice
from rules.play import actions
from rules.play.events import PowerUsed
from rules.reading.starters import starters
from tests.bot.service.server import GUILD, TABLE

pytestmark = pytest.mark.seeded

SECRET = "Lurker"
MIRA, BROM, POISONED, STONE, FIRST, SECOND, HIDDEN = 1, 2, 3, 4, 5, 6, -1
CHOICES = {
    "polymorph other": ": wolf",
    "polymorph others": ": wolf",
    "conjure elemental": ": water",
    "animate dead": ": zombie",
}
AILMENTS = ("cursed", "diseased", "blinded", "feebleminded", "fear, -1 morale", "poison, -1 to hit")


class Table:
    """A caster, three friends in need of every cure, two of a monster and a third in hiding."""

    def __init__(self, server, url, seed):
        self.server, self.url, self.chance = server, url, random.Random(seed)
        self.dice = server.service.dice = RandomDice(self.chance)

    async def command(self, member, work, *arguments):
        caller = Caller(next(self.server.ids), GUILD, TABLE, member.id, member.name)
        return await self.server.service.write(caller, lambda viewer: work(viewer, *arguments))

    async def state(self):
        return await self.server.read(lambda seat: seat.encounter)

    async def restart(self):
        await self.server.service.database.close()
        database = Database(self.url)
        await database.open()
        self.server.service = Service(database)
        self.server.service.dice = self.dice

    async def seat(self, game, rules, monster):
        gm, ann, bob = self.server.gm, self.server.ann, self.server.bob
        await gm.start()
        if (await self.state()).rules != (chosen := ruleset.named(rules, game)):
            await gm(playing.play, actions.UseRules(chosen))
        await ann.join("Mira", character_class="magic-user", level=12, hp=60)
        for name in ("Brom", "Pia", "Stan"):
            await bob.join(name, level=6, hp=60)
        setting = [
            *(actions.UsePower(MIRA, f"{i}: {a}", (BROM,)) for i, a in enumerate(AILMENTS)),
            actions.DealDamage((BROM,), "9"),
            actions.UsePower(MIRA, "fang: poison, dies", (POISONED,)),
            actions.UsePower(MIRA, "look: petrified", (STONE,)),
            actions.AddMonsters((Band(monster, 2),)),
            actions.AddMonsters((Band(monster),), hidden=True),
            actions.Correct((HIDDEN,), "name", SECRET),
        ]
        await gm(playing.play_all, setting)
        await gm(playing.play, actions.Initiative(surprised=("monsters",)))
        # The sight of some monsters would leave the caster unable to cast.
        mira = (await self.state()).combatants[MIRA]
        for effect in mira.effects:
            await gm(playing.play, actions.EndEffect((MIRA,), effect.name))

    async def play(self, member, action):
        """Whether it was carried out. Nothing that the players are told names the hidden."""
        try:
            public = (await self.command(member, playing.play, action)).public
        except RuleError as error:
            assert error.code not in ("damaged", "newer_version"), error
            assert member is self.server.gm or SECRET not in str(error)
            return False
        assert SECRET not in codec.encode(public.events) + repr(public.scene)
        assert SECRET not in "".join(narrate(public.events, public.scene))
        assert not any(who.powers for who in public.scene.everyone if who.owner is None)
        assert not any(isinstance(e, PowerUsed) and e.by_gm and e.line for e in public.events)
        return True

    async def cast(self, spell, before, restarting):
        """On the monsters, or else where it is of use. Then play goes on, and all is undone."""
        gm, chance = self.server.gm, self.chance
        spell += CHOICES.get(spell, "") if chance.random() < 0.7 else ""
        aimed = [
            (self.server.ann, actions.UsePower(MIRA, f"scroll of {spell}", (FIRST,))),
            (gm, actions.UsePower(MIRA, spell, (FIRST,))),
            (gm, actions.UsePower(MIRA, spell, (HIDDEN, FIRST, SECOND), "most_hurt")),
        ]
        tries = [chance.choice(aimed), (gm, actions.UsePower(MIRA, spell))]
        if not (await self.play(*tries[0]) or await self.play(*tries[1])):
            assert await self.state() == before
            return False
        steps = 1
        if chance.random() < 0.15:
            for action in (actions.Next(), actions.Attack((FIRST, SECOND)), actions.End()):
                steps += await self.play(gm, action)
        after = await self.state()
        for who in after.combatants.values():
            assert 0 <= who.hp <= who.max_hp and not (who.hidden and who.owner)
        if restarting:
            await self.restart()
        for move, expected in ((undoing.undo, before), (undoing.redo, after)):
            moved = await self.command(gm, move, steps)
            assert SECRET not in "".join(codec.encode(told) for told, _ in moved.steps())
            assert await self.state() == expected
        await self.command(gm, undoing.undo, steps)
        return True


@pytest.mark.parametrize("game", games.NAMES)
async def test_spells_on_starter_monsters(server, database_url, game, seed, request):
    table = Table(server, database_url, seed)
    every = dict.fromkeys(games.GAMES[game].spells.values())
    spells = [spell for spell in every if spell.power(12).is_active]
    monsters = list(starters(game).values())
    whole = request.config.option.every_spell
    monsters = monsters if whole else table.chance.sample(monsters, 3)
    try:
        for place, (monster, rules) in enumerate(zip(monsters, cycle(ruleset.NAMED))):
            await table.seat(game, rules, monster)
            before = await table.state()
            for number, spell in enumerate(spells if whole else spells[place::3]):
                was_cast = await table.cast(spell.name, before, restarting=number == place % 20)
                assert was_cast or _is_choosy(spell.power(12)), f"{spell.name} on {monster.name}"
            await server.check_parties()
            await server.gm.end()
            for member, names in ((server.ann, ["Mira"]), (server.bob, ["Brom", "Pia", "Stan"])):
                for name in names:
                    await member.delete(name)
    finally:
        await server.service.database.close()


def _is_choosy(power):
    """It is only for some creatures, or for those under a spell."""
    return power.has("only", "never", "top_hit_dice", "top_hp", "dispel")
