"""What the reading of one block has to tell the GM, besides its numbers."""

from dataclasses import dataclass, field

from rules.text.wording import quoted


@dataclass
class Notes:
    doubts: list[str] = field(default_factory=list)
    """The block could be read another way, or some of it was not understood."""
    assumed: list[str] = field(default_factory=list)
    """The block left something out, and this was put in its place."""
    kept: list[str] = field(default_factory=list)
    """Words that stay with the monster as text."""

    def took(self, value: str, printed: str) -> None:
        self.doubts.append(f"took {value} from {quoted(printed)}")

    def not_understood(self, printed: str) -> None:
        self.doubts.append(f"did not understand {quoted(printed)}")
        self.kept.append(printed)
