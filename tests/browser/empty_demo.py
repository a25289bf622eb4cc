"""The demo's page on an empty channel, with seeded dice."""

import random

from bot import demo
from bot.demo.table import empty_table
from rules.dice import RandomDice


async def set_up(env):
    env.bot.service.dice = RandomDice(random.Random(3))
    return await empty_table(env)


if __name__ == "__main__":
    demo.main(open_browser=False, set_up=set_up)
