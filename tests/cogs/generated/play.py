"""Seeded play through the real cogs, steered toward rare states, and checked after every move."""

import json
import random
from collections import Counter
from itertools import combinations, product
from unittest import mock

from tests.cogs.generated.moves import ANYONE, GM, MANAGER, MOVES, PLAYER, START
from tests.cogs.generated.states import BASICS, FLEETING, aims, states_of
from tests.post import let_deadlines_come
from tests.screen import buttons, check_limits, labels, lit, words
from tests.table import LoadedDice

STEERING = 6
"""How many times as likely a move is, while the state that it leads toward is missing."""
TRIALS = 2
"""How many moves are tried, and taken back, in a fleeting state."""
WANDERING = 12
"""How many moves without an aim are made in each fight."""
SECRETS = ["Zyx" + "".join(letters) for letters in product("bdgkmqvw", "aeiou", repeat=2)]


class Play:
    def __init__(self, table, seed, errors):
        self.table, self.rng, self.errors = table, random.Random(seed), errors
        table.dice.random = LoadedDice(random.Random(seed)).random
        self.record = None
        self.story = []
        """Every move so far, to be printed when one goes wrong."""
        self.reached, self.used = set(), set()
        self.tried = Counter()
        """How often each move was made in each state, and in each pair of states."""
        self.explored = set()
        self.offered = []
        """Every button so far, with the member who alone was shown it, if it was private."""
        self.names, self.secrets = iter(SECRETS), set()
        self.aims, self.moves_left = [], 0
        """The states that this fight is still to be led through, and its moves without an aim."""

    @property
    def fight(self):
        return self.record.encounter if self.record and not self.record.ended_at else None

    @property
    def states(self):
        return states_of(self.fight)

    def new_secret(self):
        self.secrets.add(name := next(self.names))
        return name

    async def step(self):
        states, luck = self.states, self.rng.random()
        while self.aims and self.aims[0] in states:
            del self.aims[0]
        if not self.fight:
            await self.make(START if luck < 0.6 else self.choose(MOVES))
        elif states & FLEETING and states not in self.explored:
            self.explored.add(states)
            await self.try_and_take_back()
        elif self.moves_left <= 0 and not self.aims:
            await self.send(self.table.gm, "encounter end")
        elif self.aims and luck < 0.9:
            await self.pursue()
        else:
            await self.wander()

    async def pursue(self):
        """A move toward the next aim, which is given up sooner or later, in case it is barred."""
        move = self.choose([move for move in MOVES if move.toward == self.aims[0]])
        if move:
            await self.make(move)
        if self.aims and (not move or self.rng.random() < 0.08):
            del self.aims[0]

    async def wander(self):
        luck = self.rng.random()
        self.moves_left -= 1
        if luck < 0.02:
            await self.restart()
        elif luck > 0.75 and self.record.moderation.wakes_at:
            await self.wait()
        elif luck < 0.2 and self.offered:
            await self.press_any()
        elif luck < 0.35 and self.fight.round:
            await self.press_the_lit_button()
        else:
            await self.make(self.choose(MOVES))

    def choose(self, moves):
        """Those that lead to another state come first, and those not yet made in such a state."""
        states = self.states
        places = [(), *combinations(sorted(states), 1), *combinations(sorted(states), 2)]

        def weight(move):
            novelty = sum(1 / (1 + self.tried[move, place]) for place in places) / len(places)
            leads_on = self.fight and move.toward and move.toward not in states
            unused = move.command not in self.used
            return novelty * (4 if unused else move.weight * (STEERING if leads_on else 1))

        moves = [move for move in moves if move.is_possible(self)]
        if not moves:
            return None
        (move,) = self.rng.choices(moves, [weight(move) for move in moves])
        self.tried.update((move, place) for place in places)
        return move

    async def make(self, move):
        table = self.table
        players = [table.one, table.two]
        members = {GM: [table.gm], PLAYER: players, MANAGER: [table.manager]}
        members[ANYONE] = [table.gm, *players]
        # Now and then it is the wrong member who tries.
        by = ANYONE if self.fight and self.rng.random() < 0.05 else move.by
        options = {name: self.pick(value) for name, value in move.options.items()}
        options = {name: value for name, value in options.items() if value is not None}
        table.dice.show(*options.pop("faces", ()))
        await self.send(self.rng.choice(members[by]), move.command, **options)
        table.dice.queue.clear()

    def pick(self, value):
        while callable(value) or isinstance(value, list):
            if isinstance(value, list):
                value = self.rng.choice(value or ["Nobody"])
            elif hasattr(value, "actor"):
                break
            else:
                value = value(self)
        return value

    async def try_and_take_back(self):
        """A way back to each of the basics that is lacking, and a few moves of any kind."""
        ways = [
            [m for m in MOVES if m.toward == name] for name in BASICS if name not in self.states
        ]
        # No undo brings back a character that its owner has withdrawn.
        others = [m for m in MOVES if not {m.command, *m.options} & {"undo", "redo", "withdraw"}]
        for moves in [*ways, *[others] * TRIALS]:
            before, move = self.record, self.choose(moves)
            await self.make(move)
            if self.record.id != before.id:
                return
            if self.record.encounter != before.encounter:
                # What the bot played after the move is a step of its own.
                steps = 1 if self.record.step <= before.step else self.record.step - before.step
                undone = await self.send(self.table.gm, "undo", steps=steps)
                assert undone, "The last move cannot be undone"
                assert self.record.encounter == before.encounter, "Undo left something behind"
                self.reached.add("undo")

    async def press_any(self):
        """Mostly a recent one. Buttons stay in a channel for good, so sometimes any at all."""
        table = self.table
        shown_to, id = self.rng.choice(self.offered[-12 if self.rng.random() < 0.7 else 0 :])
        member = shown_to or self.rng.choice([table.gm, table.one, table.two])
        await self.checked(member, f"presses {id}", member.replay(id))

    async def press_the_lit_button(self):
        """What a table does most of the time: the board's blue button, then the first of a menu."""
        table, fight = self.table, self.fight
        awaited = {w.owner for w in fight.visible() if fight.is_awaited(w, frozenset())}
        member = next((m for m in (table.one, table.two) if m.id in awaited), table.gm)
        message = table.board_message
        for _ in range(3):
            if not lit(message):
                return
            id = lit(message)[0].custom_id
            answer = await self.checked(member, f"presses {id}", member.click(message, id))
            if not (answer and answer.private):
                return
            message = answer.message

    async def wait(self):
        """Until the reminder, or the deadline."""
        clock = self.record.moderation.clock
        then = self.rng.choice([self.record.moderation.wakes_at, clock.due_at])
        with mock.patch("bot.service.wall_clock.time", mock.Mock(time=lambda: then)):
            answer = await self.checked(self.table.one, "waits", let_deadlines_come(self.table))
        assert len(answer.messages) == 1, "A reminder or a deadline is one message"

    async def restart(self):
        before = self.record
        self.story.append("The bot restarts")
        await self.table.restart()
        assert await self.table.record() == before
        self.reached.add("restart")

    async def send(self, member, command, /, **options):
        self.used.add(command)
        # A forecast's dice are not seeded, so one that finished would differ from run to run.
        self.table.env.bot.forecaster.seconds = 0
        typed = " ".join(f"{name}:{getattr(v, 'id', v)}" for name, v in options.items())
        return await self.checked(member, f"/{command} {typed}", member(command, **options))

    async def checked(self, member, told, sending):
        """The answer, or None if it was a refusal."""
        self.story.append(f"{member.actor.name} {told}")
        before, fight = self.record, self.fight
        answer = await sending
        assert not self.errors, self.errors.pop()
        self.record = await self.table.record()
        if answer.refusal:
            assert answer.private and _progress(self.record) == _progress(before), answer.text
        if not fight:
            self.aims, self.moves_left = aims(self.rng), WANDERING
        self.reached |= self.states
        if self.record:
            in_sight = " ".join(f"{w.name} {w.sheet}" for w in self.record.encounter.visible())
            self.secrets = {name for name in self.secrets if name not in in_sight}
        for message in [*answer.messages, *([self.table.board_message] if self.fight else [])]:
            check_limits(message)
            shown_to = member if message.flags.ephemeral else None
            if shown_to not in (self.table.gm, self.table.manager):
                shown = " ".join([words(message), *labels(message)])
                known = told if shown_to else ""
                assert not [name for name in self.secrets if name in shown and name not in known]
            self.offered += [(shown_to, b.custom_id) for b in buttons(message)]
        return None if answer.refusal else answer

    async def check_saved_characters(self):
        """Whoever is in the open encounter is saved under the same name and owner."""
        (data,) = (await (await self.table.manager("server export")).files()).values()
        server = json.loads(data)
        saved = {(who["name"], who["owner"]) for who in server["characters"]}
        for encounter in (one for one in server["encounters"] if not one["ended"]):
            fighting = [w for w in encounter["combatants"] if w["sheet"]["type"] == "character"]
            assert {(who["name"], who["owner"]) for who in fighting} <= saved


def _progress(record):
    return record and (record.id, record.revision, record.encounter)
