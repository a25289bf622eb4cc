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

    unclear: list[str] = field(default_factory=list)
    """Those of the kept words that are a doubt, unless they turn out to tell of powers."""

    def took(self, value: str, printed: str) -> None:
        self.doubts.append(f"took {value} from {quoted(printed)}")

    def not_understood(self, printed: str) -> None:
        self.unclear.append(printed)
        self.kept.append(printed)

    def all_doubts(self, special: str) -> tuple[str, ...]:
        """`special` is what is left of the kept words once powers have been read from them."""
        left = (text for text in self.unclear if any(p in special for p in text.split(", ")))
        unclear = (f"did not understand {quoted(text)}" for text in left)
        return tuple(dict.fromkeys([*self.doubts, *unclear]))
