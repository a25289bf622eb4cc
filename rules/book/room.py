"""A fight that is written down before it is played: a module's room, or one that a GM names."""

from msgspec import Struct

from rules.book.monster import Band, Unread
from rules.errors import RuleError


class Room(Struct, frozen=True, kw_only=True):
    title: str
    bands: tuple[Band, ...]
    number: str = ""
    """As printed: "7", "7a", "B2"."""
    module: str = ""
    note: str = ""
    """The room's text, which only the GM is shown."""
    site: str = ""
    """The part of the module, where several have a room of this number."""
    unread: tuple[Unread, ...] = ()
    doubts: tuple[str, ...] = ()
    """About what may be a monster, and is not among the bands."""

    @property
    def is_a_fight(self) -> bool:
        """It has monsters, read or not. Any other room is kept only for a doubt."""
        return bool(self.bands or self.unread)

    def to_check(self) -> list[str]:
        """All that needs the GM, gravest first."""
        of_bands = [f"{b.monster.name}: {doubt}" for b in self.bands for doubt in b.doubts]
        return [*(each.cause for each in self.unread), *self.doubts, *of_bands]

    def check_has_monsters(self) -> None:
        if not self.bands:
            raise RuleError(
                f"No monster of {self.name} could be read. "
                "Show it with /encounter prepare and its name, and press Fix."
            )

    def entering(self) -> tuple[Band, ...]:
        """Its monsters when it is played, with any dice for their number rolled."""
        self.check_has_monsters()
        return tuple(band.rolled() for band in self.bands)

    @property
    def name(self) -> str:
        """Such as "2. Ossuary", or "Level 3: 2. Ossuary"."""
        is_plain = not self.number or self.title.startswith(f"Room {self.number}")
        name = self.title if is_plain else f"{self.number}. {self.title}"
        return f"{self.site}: {name}" if self.site else name

    @property
    def public_name(self) -> str | None:
        """What the players may read. A title can give the room's secret away."""
        return f"Room {self.number}" if self.number else None

    @property
    def full_name(self) -> str:
        """Two modules may each have a "1. Entrance"."""
        return f"{self.name} ({self.module})" if self.module else self.name
