"""The running service: settings, rights, storage."""

from typing import TYPE_CHECKING

from bot.settings import Settings

if TYPE_CHECKING:
    from bot.client import Boxcars

__all__ = ["Settings", "create_bot"]


def create_bot(settings: Settings) -> "Boxcars":
    """A discord.py bot that is ready to start. Nothing is opened or connected yet."""
    # Imported late, so that `boxcars roll` does not wait for discord.py and SQLAlchemy.
    from bot.client import Boxcars

    return Boxcars(settings)
