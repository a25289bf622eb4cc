import asyncio

import pytest

from bot.turns import Turns


async def work(turns, name, order):
    async with turns.take():
        order.append(f"{name} begins")
        await asyncio.sleep(0)
        order.append(f"{name} ends")


async def test_turns_are_taken_one_at_a_time_even_after_a_failure():
    turns, order = Turns(patience=60), []
    with pytest.raises(TimeoutError):
        async with turns.take():
            raise TimeoutError
    await asyncio.gather(work(turns, "a", order), work(turns, "b", order))
    assert order == ["a begins", "a ends", "b begins", "b ends"]


async def test_nobody_waits_past_their_patience():
    turns, order = Turns(patience=0.01), []
    async with turns.take():
        await asyncio.wait_for(work(turns, "a", order), 10)
    assert order == ["a begins", "a ends"]
