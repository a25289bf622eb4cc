"""Reading dice text. Whatever might be either dice or words is refused, never guessed."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.dice import grammar, limits
from rules.dice.modifiers import read_pool
from rules.dice.tree import Brackets, Chain, Comparison, Labeled, Negative, Node, extremes, write
from rules.errors import RuleError
from rules.text.wording import quoted

_EXAMPLE = "Type dice like 2d6+1 or 4d6kh3, and then any words."
_ADVICE = (
    (re.compile(r"(?i) ?r[<>=\d]"), "Type ro1 to reroll once, or rr1 to keep rerolling."),
    (re.compile(r"(?i) d[1-3]\b|p[lh]\d"), "To drop a die, type 4d6dl1. To add one, use +."),
    (re.compile(r" ?!?!=?\d"), "To explode on one face, type it like 1d6e5."),
    (re.compile(r", ?\d*[dD]\d"), "Put ; between rolls: 1d20+5; 1d8+2."),
)
_FACTORS = {"*": "*", "x": "*", "/": "/", "//": "/"}
_COMPARISONS = {"≤": "<=", "≥": ">=", "==": "="}


class Parsed(Struct, frozen=True):
    """A tree for each roll, repeats included. The comment begins at `end` in the tidied text."""

    rolls: tuple[Node, ...]
    expression: str
    comment: str
    end: int


def is_dice(text: str) -> bool:
    """Whether the text starts like dice or a number, as "d8" does and "dagger" does not."""
    return bool(grammar.START.match(grammar.plain(grammar.tidy(text[: limits.CHARACTERS]))))


@lru_cache(maxsize=1024)
def parse(text: str) -> Parsed:
    if found := grammar.COMMON.fullmatch(text):
        count, sides, modifier, sign, bonus = found.groups()
        pool = read_pool(count, sides, modifier)
        if sign:
            tree = (Chain if sign in "+-" else Comparison)(pool, ((sign, int(bonus)),))
            return Parsed((tree,), pool.text + sign + bonus, "", len(text))
        return Parsed((pool,), pool.text, "", len(text))
    if len(text) > limits.CHARACTERS:
        raise RuleError(
            f"That roll has {len(text):,} characters, and the limit is {limits.CHARACTERS}."
        )
    return _Reader(grammar.tidy(text)).everything()


class _Reader:
    """Reads each operand together with the sign after it, which waits in `sign`."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = grammar.plain(typed)
        self.at = self.dice = self.throws = 0
        self.sign: str | None = None
        self.labeled = False

    def everything(self) -> Parsed:
        rolls, expression = self.roll()
        while self.at < len(self.text):
            found = grammar.NEXT_ROLL.match(self.text, self.at)
            if not found:
                return Parsed(rolls, expression, self.comment(), self.at)
            self.at, self.dice, self.throws = found.end(), 0, 0
            more, written = self.roll()
            if not self.dice:
                raise RuleError("After ; comes another roll. Start a comment with #.")
            rolls, expression = rolls + more, f"{expression}; {written}"
            if len(rolls) > limits.REPEATS:
                raise RuleError(f"That is over the limit of {limits.REPEATS} rolls. Roll fewer.")
        return Parsed(rolls, expression, "", self.at)

    def roll(self) -> tuple[tuple[Node, ...], str]:
        repeats = 1
        if found := grammar.REPEATS.match(self.text, self.at):
            self.at, repeats = found.end(), int(found[1])
            if not 1 <= repeats <= limits.REPEATS:
                raise RuleError(f"A roll repeats 1 to {limits.REPEATS} times. To multiply, use *.")
        tree = self.comparison(0)
        written = write(tree)
        # Sums alone cannot reach the limit on totals within the limit on characters.
        if "*" in written or "/" in written:
            extremes(tree)
        return (tree,) * repeats, f"{repeats}x {written}" if repeats > 1 else written

    def comparison(self, depth: int) -> Node:
        left = self.sum(depth)
        if not (sign := self.sign):
            return left
        right = self.sum(depth)
        if self.sign:
            raise RuleError("A total is compared only once. Leave out the second comparison.")
        return Comparison(left, ((_COMPARISONS.get(sign, sign), right),))

    def sum(self, depth: int) -> Node:
        first = self.operand(depth)
        if self.sign in _FACTORS:
            first = self.product(first, depth)
        terms: list[tuple[str, Node]] = []
        while self.sign in ("+", "-"):
            sign, term = self.sign, self.operand(depth)
            if self.sign == "x" and isinstance(term, int | Negative):
                raise RuleError(
                    "That x could mean several things. To repeat, type 2x 1d20+5. "
                    "To multiply, type (1d20+5)*2."
                )
            if self.sign in _FACTORS:
                term = self.product(term, depth)
            if isinstance(term, Negative):
                sign, term = "-" if sign == "+" else "+", term.inner
            terms.append((sign, term))
        return Chain(first, tuple(terms)) if terms else first

    def product(self, first: Node, depth: int) -> Node:
        factors: tuple[tuple[str, Node], ...] = ()
        while self.sign in _FACTORS:
            factors += ((_FACTORS[self.sign], self.operand(depth)),)
        return Chain(first, factors)

    def operand(self, depth: int) -> Node:
        found = grammar.OPERAND.match(self.text, self.at)
        if not found:
            raise self.unreadable()
        self.at = found.end()
        signs, count, sides, modifiers, number, self.sign = found.groups()
        node: Node
        if sides:
            if self.dice and count and f"{count} d{sides}" in found[0]:
                raise RuleError(
                    f"{quoted(f'{count} d{sides}')} could be one roll or two. "
                    "Close up the space, or put + between them."
                )
            node = read_pool(count, sides, modifiers)
            self.dice += node.count
            if self.dice > limits.DICE:
                raise RuleError(f"That is over the limit of {limits.DICE:,} dice. Roll fewer.")
            self.throws += node.count if node.plain else node.throws()
            if self.throws > limits.THROWS:
                raise RuleError(
                    f"With rerolls and explosions, that would throw over {limits.THROWS:,} dice. "
                    "Roll fewer, or pick fewer faces."
                )
        elif number:
            node = int(number)
            if node > limits.NUMBER:
                raise RuleError(f"{quoted(number)} is too large. The limit is {limits.NUMBER:,}.")
        else:
            node = self.brackets(depth + 1)
        if not self.sign and self.at < len(self.text):
            node = self.label(node, depth)
        return Negative(node) if signs and signs.count("-") % 2 else node

    def brackets(self, depth: int) -> Brackets:
        if depth > limits.BRACKETS:
            raise RuleError(f"Brackets go at most {limits.BRACKETS} deep. Leave some out.")
        inner = self.comparison(depth)
        found = grammar.CLOSING.match(self.text, self.at)
        if not found:
            raise RuleError("A bracket is left open. Close it with ), before any words.")
        self.at, self.sign = found.end(), found[1]
        return Brackets(inner)

    def label(self, node: Node, depth: int) -> Node:
        found = grammar.LABEL.match(self.text, self.at)
        if not found:
            return node
        # A first label that is followed by anything but more of the sum begins the comment.
        inside = self.labeled or depth or found.end() == len(self.text)
        if not (inside or grammar.SUM_GOES_ON.search(self.text[self.at :])):
            return node
        self.at, self.sign, self.labeled = found.end(), found[2], True
        return Labeled(node, self.typed[found.start(1) : found.end(1)].strip())

    def comment(self) -> str:
        typed, rest = self.typed, self.text[self.at :]
        if rest.lstrip().startswith("#"):
            return typed[self.at :].lstrip()[1:].lstrip()
        if grammar.NOT_WORDS.match(rest):
            raise self.unreadable()
        if grammar.SUM_GOES_ON.search(rest):
            raise RuleError(
                f"Nothing in {quoted(typed[self.at :])} would count. Put the whole sum first "
                "and the words last, or label its parts: 1d8[slashing]+1d6[fire]."
            )
        return typed[self.at :].lstrip(" ,:;-–—")

    def unreadable(self) -> RuleError:
        typed = self.typed
        if not typed:
            return RuleError(f"There is nothing to roll. {_EXAMPLE}")
        read, rest = typed[: self.at], typed[self.at :]
        if read and rest:
            advice = next((say for habit, say in _ADVICE if habit.match(rest)), _EXAMPLE)
            return RuleError(f"Cannot read {quoted(rest)} after {quoted(read)}. {advice}")
        return RuleError(f"Cannot read {quoted(typed)} as dice. {_EXAMPLE}")
