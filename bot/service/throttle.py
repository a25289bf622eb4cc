"""The limit on how fast one member may send commands."""

import math
import time
from collections import OrderedDict, deque
from collections.abc import Callable

from rules.errors import RuleError

COMMANDS = 20
SECONDS = 10


class Throttle:
    # perf_counter, because the demo's simulated Discord stops the other clocks.
    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self.clock = clock
        self._recent: OrderedDict[tuple[int, int], deque[float]] = OrderedDict()

    def count(self, guild_id: int, user_id: int) -> RuleError | None:
        """Count a command, or give the refusal if it is one too many."""
        now = self.clock()
        while self._recent and next(iter(self._recent.values()))[-1] <= now - SECONDS:
            self._recent.popitem(last=False)
        times = self._recent.setdefault((guild_id, user_id), deque(maxlen=COMMANDS))
        if len(times) == COMMANDS and times[0] > now - SECONDS:
            return RuleError(
                f"That is more than {COMMANDS} commands in {SECONDS} seconds. "
                f"Try again in {math.ceil(times[0] + SECONDS - now)} s."
            )
        times.append(now)
        self._recent.move_to_end((guild_id, user_id))
        return None
