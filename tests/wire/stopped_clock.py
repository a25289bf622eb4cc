"""An extra cog that stops the throttle's clock, so that a burst is one however long it takes."""


async def setup(bot):
    bot.service.throttle.clock = lambda: 0
