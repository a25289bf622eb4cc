"""A fight that only deadlines and automatic monsters move on, and the check that each came once."""

import asyncio
import itertools
import re
from collections import Counter

from tests.wire.fight import HP, Fight, is_board, words

DEADLINE = 30


class Unattended(Fight):
    """The players never act, so each round has exactly one deadline."""

    def __init__(self, discord, channel=None):
        super().__init__(discord, channel)
        self.called, self._announces = 0, {}

    async def set_up(self):
        # These rules have no criticals, whose wounds would end the fight.
        await super().set_up(f"Ogre: HD 4; hp {HP}; AC 5; Atk club (1d10)")
        await self.do("rules use", rules="man-to-man")
        await self.do("gm pace", deadline=f"{DEADLINE}s", late="attack", monsters="auto")
        await self.do("initiative")
        return self

    async def attend(self):
        """Keeps the bot from pausing the fight for want of a person."""
        await self.do("save", who="Brom")
        await self.ask("gm resume")

    @property
    def announced(self):
        """Each message is read once, since this is asked at every change in a long history."""
        public = self.public
        for one in public:
            if one["id"] not in self._announces:
                self._announces[one["id"]] = "Time is up for" in words(one) and not is_board(one)
        return [one for one in public if self._announces[one["id"]]]

    async def check(self):
        announced = len(self.announced)
        encounter = await self.export()
        log = encounter["log"]
        calls = [n for n, entry in enumerate(log) if entry["note"].startswith("called time")]
        rounds = [int(re.search(r"round (\d+)", log[n]["note"])[1]) for n in calls]
        assert rounds == list(range(1, encounter["round"])), f"skipped or repeated: {rounds}"
        assert len(calls) >= self.called, "lost"
        self.called = len(calls)
        times = [log[n]["at"] for n in calls]
        assert all(b - a >= DEADLINE for a, b in itertools.pairwise(times)), "came early"
        for n in calls:
            assert {"Brom", "Alda"} <= set(_attackers(log[n + 1]["events"])), "half applied"
        _check_monsters([event for entry in log for event in entry["events"]])
        assert len(self.announced) == len(set(map(words, self.announced))), "told twice"
        kinds = ["Time is up for" in words(one) for one in self.told("") if _is_timely(one)]
        assert all(map(any, itertools.pairwise(kinds))), "reminded twice"
        assert announced <= self.called, "told, but not stored"


def _is_timely(message):
    return "Time is up for" in words(message) or "Reminder:" in words(message)


def _attackers(events):
    return [event["who"][1] for event in events if event["type"] == "struck"]


def _check_monsters(events):
    """The ogre has made the same number of attacks in every round that is over."""
    starts = [n for n, event in enumerate(events) if event["type"] == "round_began"]
    made = {_attackers(events[a:b]).count("Ogre") for a, b in itertools.pairwise(starts)}
    assert len(made) <= 1 and 0 not in made, f"the ogre made {made} attacks in a round"


async def next_deadlines(discord, fights, among=all):
    """Wait until all of them, or any, have been told of another."""
    before = {fight: len(fight.announced) for fight in fights}
    await asyncio.gather(*(fight.attend() for fight in fights))
    await discord.until(lambda: among(len(one.announced) > before[one] for one in fights))


def fates(fights):
    """Once the clocks are off. No deadline may be left untold."""
    assert all(len(fight.announced) == fight.called for fight in fights), "never told"
    told = sum(fight.called for fight in fights)
    return Counter({"deadlines that came once, and were announced": told})
