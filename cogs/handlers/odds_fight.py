"""A forecast as a message, which shows its progress until the answer takes its place."""

import logging
from functools import partial

from bot import workers
from bot.service import odds
from bot.service.seat import Seat
from cogs.delivery import responding
from cogs.delivery.answering import Interaction, answer, caller, refusal
from cogs.delivery.channel import SEND_FAILURES
from cogs.messages.forecast import of_fight, of_rule_sets, precision
from cogs.messages.reply import Button, Reply, custom_id, private
from rules.analysis.forecast import Forecast
from rules.book.ruleset import NAMED

log = logging.getLogger(__name__)

PLAYING = "Playing the fight out…"


async def forecast(interaction: Interaction, compared: str | None = None) -> None:
    """`compared` is the id of the encounter, on the button that asks for all the rule sets."""
    bot, asker = interaction.client, caller(interaction)
    encounter_id, encounter = 0, None

    def read(seat: Seat) -> Reply:
        nonlocal encounter_id, encounter
        if compared:
            seat.require_open(int(compared))
        encounter_id, encounter = seat.record.id, odds.fight(seat)
        return private(PLAYING)

    async def progress(results: list[Forecast]) -> None:
        await _rewrite(interaction, private(f"{PLAYING}\n{precision(results)}"))

    if not await answer(interaction, lambda: bot.service.read(asker, read)) or not encounter:
        return
    try:
        rule_sets = list(NAMED.values()) if compared else [encounter.rules]
        results = await bot.forecaster.run(asker.guild_id, encounter, rule_sets, progress)
        if compared:
            reply = await workers.run(partial(of_rule_sets, encounter, results))
        else:
            reply = await workers.run(partial(of_fight, encounter, results[0]))
            reply.rows = [[Button("Compare the rule sets", custom_id("compare", encounter_id))]]
    except Exception as error:
        reply = refusal(error)
    await _rewrite(interaction, reply)


async def _rewrite(interaction: Interaction, reply: Reply) -> None:
    try:
        await responding.rewrite(interaction, reply)
    except SEND_FAILURES as error:
        log.warning("Could not show the forecast of interaction %s: %s", interaction.id, error)
