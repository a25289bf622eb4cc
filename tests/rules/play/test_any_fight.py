"""What holds in any fight: random actions under random rules, through the real service."""

import itertools
import random
from contextlib import suppress
from typing import get_args

import sqlalchemy
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from bot.service.campaigns import fights, moderation
from bot.service.encounters import playing, undoing
from bot.service.rights import Caller
from bot.service.seat import Seat
from bot.storage import characters, codec, schema
from bot.storage.scope import Scope
from rules import RuleError
from rules.blows.damage import impact
from rules.blows.matchup import Matchup
from rules.blows.prospects import prospects
from rules.blows.to_hit import aim
from rules.book import powers, ruleset
from rules.book.monster import Band
from rules.combatants import levels, per_round, stats, traits
from rules.combatants.character import Changes, at_rest
from rules.combatants.combatant import Combatant
from rules.dice import RandomDice
from rules.effects.effect import Effect
from rules.play import actions as a
from rules.play import events
from rules.play.act import act
from rules.play.encounter import Encounter
from rules.play.roster import absence
from rules.reading.starters import starters
from tests.rules.arena import monster

GM, PLAYERS = 9, (1, 2)
MONSTERS = [
    monster("Goblin", hd=0, ac=7, routine=["dagger 1d4"]),
    monster("Gnoll", hd=2, routine=["halberd 1d10"]),
    monster("Troll", hd=12, ac=-1, routine=["claw 1d4", "claw 1d4", "bite 1d8"]),
    *map(starters().get, ("ghoul", "vampire", "carrioncrawler", "reddragon", "medusa", "cultist")),
]
DEEDS = [
    *("2d6 fire", "1d4 cold a level", "own hp", "heal 1d6", "asleep", "+1 to hit", "drain 1 level"),
    *("dies", "petrified", "flees", "turn", "attack, double damage", "bleeding, 2 a round"),
]
TERMS = [
    *("attack", "on a hit", "save", "save half", "save -2 against poison", "2 rounds", "self"),
    *("up to 2", "any number", "2d4 HD", "up to 4 HD", "not undead", "only persons", "1 a day"),
    *("2 in stock", "held"),
]
ALWAYS = ["regeneration", "undead", "weapon immunity", "proof: immune to fire and sleep"]
CORRECTIONS = {
    "name": ["Zed"],
    "side": ["party", "wolves", "neutral"],
    "owner": ["<@2>", "gm"],
    "hp": ["0", "3"],
    "max_hp": ["1", "30"],
    "hd": ["0", "5", "auto"],
    "attacks": ["0", "2", "auto"],
    "damage": ["2d4", "auto"],
    "xp": ["+3000", "0"],
    "drained": ["0", "2"],
    "rank": ["front", "rear"],
    "hidden": ["yes", "no"],
    "status": ["standing", "fled", "surrendered", "vanquished", "dead", "petrified"],
    **{field: ["2", "auto"] for field in ("ac", "move", "weapon_class", "pips", "morale")},
}


class Whims:
    """Makes up one action of any kind. A seed is far cheaper to draw than each of its fields."""

    def __init__(self, seed, encounter):
        self.random, self.encounter = random.Random(seed), encounter

    def pick(self, *choices):
        return self.random.choice(choices)

    def rarely(self, *choices, usual=None):
        return self.pick(*choices) if self.random.random() < 0.15 else usual

    def one(self):
        return self.pick(*self.encounter.combatants or [1])

    def some(self):
        return tuple(self.one() for _ in range(self.pick(1, 1, 2, 3)))

    def power(self):
        """A line made up at random, or else something that is always on."""
        parts = [self.pick(*DEEDS), *self.random.sample(TERMS, self.pick(0, 1, 2, 3))]
        try:
            return powers.power(self.pick("knack", "trick"), ", ".join(parts))
        except RuleError:
            return powers.powers(self.pick(*ALWAYS))[0]

    def use_power(self):
        who = self.encounter.combatants.get(self.awaited()[0])
        own = [power.name for power in who.sheet.powers] if who else []
        made_up = f"cantrip: {powers.write(self.power())}"
        name = self.pick(*own, *own, made_up, self.pick(*powers.known()))
        targets, spread = self.pick((), (), self.some()), self.pick(*get_args(a.Spread))
        return a.UsePower(who.id if who else 1, name, targets, spread, self.rarely(1))

    def sheet(self):
        return Changes(
            add_powers=(self.power(), self.power()),
            missile=self.rarely("silver dagger", "longbow"),
            saves=self.rarely("12 13 14 15 16"),
            character_class=self.pick(
                "fighter", "ranger", "thief", "wizard", "elf", "monk", "normal man"
            ),
            race=self.rarely("elf", "halfling"),
            spells=self.rarely("sleep x2, web"),
            level=self.pick(1, 4, 10),
            weapon=self.pick("dagger", "mace", "pike", "sling"),
        )

    def rules(self):
        rules = self.rarely(*ruleset.NAMED.values(), usual=self.encounter.rules)
        for switch in self.random.sample(list(ruleset.SWITCHES), self.pick(1, 2, 5)):
            with suppress(RuleError):
                rules = ruleset.with_switch(rules, switch, self.pick(*ruleset.SWITCHES[switch]))
        return rules

    def likely(self, fits):
        """Most often one who fits, so that not every action is refused."""
        fitting = [(who.id,) for who in self.encounter.combatants.values() if fits(who)]
        return self.pick(self.some(), *fitting * 2)

    def awaited(self):
        return self.likely(lambda who: self.encounter.is_awaited(who, frozenset()))

    def due(self):
        id = self.likely(lambda who: levels.is_due(who, self.encounter.rules))[0]
        return self.encounter.combatants.get(id) or Combatant(
            id=1, name="", side="", sheet=MONSTERS[0], hp=1, max_hp=1
        )

    def feat(self):
        highest = 12 if self.encounter.rules.to_hit == "2d6" else 20
        feat = self.pick("disarm", "push")
        return a.Attack(
            self.likely(lambda who: stats.is_fighter(who, self.encounter.rules)),
            critical=feat,
            rolls=(highest,),
        )

    def attack(self):
        return a.Attack(
            self.awaited(),
            self.pick((), self.some()),
            self.pick(*get_args(a.Spread)),
            weapon=self.rarely("1d6", "dagger +1", "pike", "missile"),
            attacks=self.rarely(1, 2),
            pips=self.rarely((1,), (0, 1), usual=()),
            close=self.rarely(True, False),
            rolls=self.rarely((12,), (20,), (12, 2), usual=()),
            damages=self.rarely((2,), usual=()),
            first_strike=self.rarely(True, usual=False),
        )

    def action(self, kind):
        # Powers and rules are slow to make up, so that is done only for the kinds that take them.
        if kind is a.UsePower:
            return self.use_power()
        if kind is a.UseRules:
            return a.UseRules(self.rules())
        sheet = self.sheet() if kind in (a.Join, a.Revise) else Changes()
        pick, some, field = self.pick, self.some(), self.pick(*CORRECTIONS)
        effect = Effect("hex", pick(None, 1, 2), 1, 1, pick(-3, 0, 3), pick(True, False))
        id = 1 + max(
            [self.encounter.next_id, *(w.character_id for w in self.encounter.combatants.values())]
        )
        recruit = a.Recruit(f"Hero {id}", pick(*PLAYERS), sheet, character_id=id)
        bands = (Band(pick(*MONSTERS), pick(1, 2)),)
        side = pick("monsters", "monsters", "wolves", "party")
        every = [
            a.Join((recruit,)),
            a.Revise(self.likely(lambda who: who.owner)[0], sheet),
            a.AddMonsters(bands, side, self.rarely(True, usual=False), pick(True, False)),
            a.Remove((self.one(),)),
            self.pick(self.feat(), self.attack(), self.attack()),
            a.Flee(self.awaited()),
            a.Retreat(self.rarely(True, usual=False)),
            a.Carry(),
            a.SpringTrap(
                pick("fireball", "dart: attack +0, 1d4", "gas: held, 2 turns, save"), some
            ),
            a.PassTime(self.likely(lambda who: who.effects), 2),
            a.SetGround(pick(None, 0, 1, 2), pick(None, 0, 60, 240)),
            a.CloseIn(self.awaited()),
            a.March(self.one(), pick(True, False)),
            a.StayBehind((self.one(),)),
            a.ComeBack(self.likely(lambda who: who.fate == "away")),
            a.Parley(pick(True, False, False)),
            a.Fantasy(self.one(), self.one(), 7),
            a.Rearm(self.likely(lambda who: who.disarmed)),
            a.DealWound(some, pick(1, 5)),
            a.DealDamage(some, pick("1d6", "40"), pick(None, "half", "negates")),
            a.Heal(some, pick(None, "1d6"), pick(None, None, 1)),
            a.Save(some),
            a.Initiative(self.rarely(("party",), usual=()), self.rarely(True, usual=False)),
            a.Done(self.awaited()),
            a.Next(),
            a.StopWaiting(),
            a.Correct(some, field, pick(*CORRECTIONS[field])),
            a.SetEffect(some, effect),
            a.EndEffect(self.likely(lambda who: who.effects), "hex"),
            a.CheckMorale(some),
            a.Arrive(
                (
                    Combatant(
                        id=0,
                        name=f"Dog {self.encounter.next_id}",
                        side="party",
                        sheet=MONSTERS[0],
                        hp=2,
                        max_hp=3,
                    ),
                )
            ),
            a.Rest(some, pick(1, 28)),
            a.Award(some, pick(100, 500_000)),
            a.LevelUp((due := self.due()).id, due.sheet.level + 1),
            a.End(),
        ]
        return {type(action): action for action in every}[kind]


class CountedDice(RandomDice):
    """A round that went on forever would roll initiative forever."""

    thrown = 0

    def throw(self, expression):
        self.thrown += 1
        assert self.thrown < 2000, "the action does not end"
        return super().throw(expression)


def dice(seed):
    return CountedDice(random.Random(seed))


class Fights(RuleBasedStateMachine):
    def __init__(self, connection, played):
        super().__init__()
        self.connection, self.played = connection, played
        self.interactions = itertools.count(1)

    def seat(self, user=GM, seed=0):
        caller = Caller(next(self.interactions), 1, 1, user, "someone")
        return Seat(caller, Scope(self.connection, 1), dice(seed))

    def reload(self):
        self.table = self.seat().latest
        return self.table.encounter

    def saved(self):
        seat = self.seat()
        return {one.id: at_rest(seat.as_now(one)) for one in characters.of_server(seat.scope)}

    def teardown(self):
        self.connection.rollback()

    @initialize(rules=st.sampled_from(list(ruleset.NAMED)), seed=st.integers(0, 10**6))
    def start(self, rules, seed):
        fights.start(self.seat(), None, rules)
        self.reload()
        kinds = [a.UseRules, a.Join, a.Join, a.AddMonsters, a.AddMonsters, a.Initiative]
        for number, kind in enumerate(kinds[seed % 3 == 0 : 5 + (seed % 5 > 0)]):
            self.play(kind, seed + number, GM)

    @rule(seed=st.integers(0, 10**6))
    def fight(self, seed):
        whim = random.Random(seed)
        for _ in range(4):
            often = [*[a.Attack] * 12, *[a.UsePower] * 8, *[a.Next] * 4]
            kind = whim.choice([*get_args(a.Action), *often])
            self.play(kind, whim.getrandbits(32), whim.choice([GM, GM, GM, GM, *PLAYERS]))
        if unplayed := [kind for kind in get_args(a.Action) if kind not in self.played]:
            kind = whim.choice(unplayed)
            # Each of these needs the other to come first.
            for first in {
                a.PassTime: [a.SetEffect],
                a.Rearm: [a.Attack] * 4,
                a.LevelUp: [a.Award],
            }.get(kind, []):
                self.play(first, whim.getrandbits(32), GM)
            self.play(kind, whim.getrandbits(32), GM)
        everyone = self.table.encounter.combatants.values()
        if absence.has_retreated(self.table.encounter):
            self.play(a.Carry, seed, GM)
        if any(who.fate == "away" for who in everyone):
            self.play(a.ComeBack, seed, GM)
        if any(who.disarmed for who in everyone):
            self.play(a.Rearm, seed, GM)
        if any(levels.is_due(who, self.table.encounter.rules) for who in everyone):
            self.play(a.LevelUp, seed, GM)
        if any(who.effects for who in everyone) and whim.random() < 0.3:
            self.play(a.EndEffect, seed, GM)

    @rule(player=st.sampled_from(PLAYERS), seed=st.integers(0, 10**6))
    def bench_or_unbench_and_fight(self, player, seed):
        moderation.bench(self.seat(), player, "someone", player not in self.table.away)
        self.reload()
        self.fight(seed)

    def play(self, kind, seed, user):
        before = self.table.encounter
        # Players have no way to name the hidden.
        seen = (
            before
            if user == GM
            else replace(before, combatants={w.id: w for w in before.visible()})
        )
        if not seen.combatants and kind not in (a.Join, a.AddMonsters, a.UseRules):
            return
        action, stored = Whims(seed, seen).action(kind), codec.encode(before)
        assert codec.decode(codec.encode(action), a.Action) == action
        seat = self.seat(user, seed)
        saved = self.saved()
        with suppress(RuleError):
            act(before, action, dice(seed), by_gm=user == GM, away=self.table.away)
        assert codec.encode(before) == stored, "act changed the encounter that it was given"
        try:
            with self.connection.begin_nested():
                playing.play(seat, action)
        except RuleError:
            assert self.reload() == before
            return
        after, told = act(before, action, dice(seed), by_gm=user == GM, away=self.table.away)
        self.played.add(kind)
        assert self.reload() == after
        assert codec.decode(codec.encode(told), tuple[events.Event, ...]) == told
        self.hit_points_are_within_bounds()
        if kind is a.UsePower:
            self.check_power(before, action, told)
        else:
            self.check_attacks(before, action, told)
        self.check_undo(before, after, saved)

    def check_power(self, before, action, told):
        who = before.combatants[action.who]
        (used,) = [event for event in told if isinstance(event, events.PowerUsed)]
        power = traits.find_power(who, action.power, before.rules)
        takes_no_turn = power.has("free") or (before.decided() and not power.harms)
        assert before.is_able(who)
        assert takes_no_turn or not (who.turn.attacks or who.turn.forfeit)
        assert used.targets or power.has("optional")
        assert sum(isinstance(e, events.BlowStruck) for e in told) <= 1
        if used.on_sheet and used.uses_left is not None:
            (own,) = [power for power in who.sheet.powers if power.name == used.power]
            assert used.uses_left == traits.uses_left(who, own) - 1 >= 0

    def check_attacks(self, before, action, told):
        """Counted from the events, on top of what each had used before."""
        struck = [event for event in told if isinstance(event, events.BlowStruck)]
        if not struck or isinstance(action, a.Flee | a.Retreat | a.SpringTrap):
            return
        # The hidden who attack are revealed first, in order, and may get new ids.
        named = map(before.combatants.get, dict.fromkeys(action.attackers))
        hidden = [who for who in named if who.hidden and before.is_ready(who)]
        revealed = [event.who.id for event in told if isinstance(event, events.Revealed)]
        everyone = {**before.combatants, **dict(zip(revealed, hidden, strict=True))}
        for id in {event.who.id for event in struck}:
            who, made = everyone[id], [e for e in struck if e.who.id == id]
            foes = [everyone[event.target.id] for event in made]
            most = min(per_round.attacks(who, before.rules, foe) for foe in foes)
            assert not who.turn.forfeit
            assert who.turn.attacks + who.turn.lost + len(made) <= most
            pips = sum(t.value for e in made for t in e.blow.aim.terms if t.label == "pips")
            assert pips <= max(0, per_round.pips(who, before.rules) - who.turn.pips)

    def check_undo(self, before, after, characters_before):
        characters_after = self.saved()
        undoing.undo(self.seat(), 1)
        assert (self.reload(), self.saved()) == (before, characters_before)
        undoing.redo(self.seat(), 1)
        assert (self.reload(), self.saved()) == (after, characters_after)
        if after.ended:
            undoing.undo(self.seat(), 1)
            self.reload()

    @invariant()
    def hit_points_are_within_bounds(self):
        for who in self.table.encounter.combatants.values():
            assert 0 <= who.hp <= who.max_hp
            assert all(wound.severity > 0 for wound in who.wounds)
            assert all(who.spent.count(p.name) <= (p.uses or 0) for p in who.sheet.powers)
            assert who.sheet.level >= 1

    @invariant()
    def a_blows_terms_read_only_what_its_cache_is_keyed_by(self):
        encounter = self.table.encounter
        for who, foe in itertools.pairwise(itertools.islice(encounter.combatants.values(), 4)):
            for one, other in ((who, foe), (foe, who)):
                matchup = Matchup(one, other, stats.weapon(one), encounter.rules)
                assert prospects(matchup) == (aim(matchup), impact(matchup))

    @invariant()
    def the_round_can_go_on(self):
        encounter = start = self.table.encounter
        for _ in range(len(start.order) + len(start.combatants) + 1):
            if start.round and encounter.round == start.round:
                encounter, _ = act(encounter, a.Next(), dice(0), away=self.table.away)
        assert encounter.round > start.round or not start.round
        assert codec.decode(codec.encode(encounter), Encounter) == encounter


def database():
    connection = sqlalchemy.create_engine("sqlite://", poolclass=sqlalchemy.NullPool).connect()
    # The driver would begin too late for the first savepoint to be inside the transaction.
    sqlalchemy.event.listen(connection, "begin", lambda it: it.exec_driver_sql("BEGIN"))
    schema.metadata.create_all(connection)
    connection.commit()
    return connection


def test_any_fight_keeps_the_rules():
    played = set()
    limits = settings(
        max_examples=32,
        stateful_step_count=20,
        database=None,
        # Explaining a failure would trace every line, which is slow.
        phases=[Phase.generate, Phase.shrink],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    # Hypothesis also draws from the constants of whatever is imported, so a run may miss an action.
    with database() as connection:
        for number in range(6):
            fights = seed(number)(lambda: Fights(connection, played))
            run_state_machine_as_test(fights, settings=limits)
            if played == set(get_args(a.Action)):
                break
    assert played == set(get_args(a.Action))
