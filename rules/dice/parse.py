"""Reading dice text. Whatever might be either dice or words is refused, never guessed."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.dice import limits
from rules.dice.pool import read_pool
from rules.dice.tree import Brackets, Chain, Negative, Node, extremes, write
from rules.errors import RuleError
from rules.text.names import plain_signs
from rules.text.wording import quoted

_EXAMPLE = "Type dice like 2d6+1 or 4d6kh3, and then any words."

# One character for another, so that a place in the plain text is a place in what was typed.
_PLAIN: dict[int, str | int] = {
    **{code: chr(code).lower() for code in range(0x41, 0x5B)},
    **{code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("×✕✖∗⋅÷∕➕➖➗‒―﹣", "*****//+-/---"),
}
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))

_DICE_OR_NUMBER = r"(?:(?![0-9]+(?:st|nd|rd|th)\b)[0-9]|d\ ?[0-9%])"
_OPERAND_AHEAD = rf"(?=[ (+-]*{_DICE_OR_NUMBER})"
# With no number after it, "kh" or "dl" must not be the start of a word such as "khan".
_MODIFIER = r"""
    \ ?(?:k[hl]?|d[hl]|r[ro])\ ?[0-9]+
  | (?:k|\ ?[kd][hl])(?=$|[ )!*/+]|-(?![^\W\dd]))
  | !(?![0-9]|\ [0-9]) | \ !(?=$|[ )*/+-]|[kd][hl]|k[0-9])(?!\ [0-9])
"""
# A sign counts only when there is something to work on: in "1d8 - fire" it is punctuation.
_SIGN = rf"(?:\ ?([-+*/x]){_OPERAND_AHEAD})?"
_POOL = rf"([0-9]*)\ ?d\ ?([0-9]+|%)((?:{_MODIFIER})*)"
_OPERAND = re.compile(rf"([ +-]*) (?: \( | (?:{_POOL}|([0-9]+)){_SIGN} )", re.VERBOSE)
_CLOSING = re.compile(rf" ?\){_SIGN}")
_REPEATS = re.compile(rf"([0-9]+) ?x{_OPERAND_AHEAD}")
_START = re.compile(_OPERAND_AHEAD)
# Most rolls look like 1d20+5, and are read in half the time by a pattern of their own.
_COMMON = re.compile(r"([0-9]{0,4})d([0-9]{1,5})(?:([+-])([1-9][0-9]{0,5}))?")

_NOT_WORDS = re.compile(
    r"""
    \w                                    # stuck to the dice: 2d6fire
  | \ ?[)!%^<=] | [ (*/+-]+$              # a stray sign: 1d6+
  | \ ?[-+*/]\ ?[!$%^&)]                  # a number typed with Shift held: 1d20+%
  | \ (?:k[hl]?|d[hl]|r[ro]?)\ ?[<>=0-9]  # a modifier that is out of place or unknown
  | \ (?:[kd][hl]|r[ro])\b
  | \ [dkx]\ ?(?:$|[-+*/]\ ?[0-9])
  | [\W_]*(?:x[\W_]*)?                    # a number or dice before any word: 1d6 d6
    (?: (?![0-9]+(?:st|nd|rd|th)\b)[\d¼-¾⅐-⅞²³¹] | d\ ?[0-9%] )
    """,
    re.VERBOSE,
)
_DICE_AFTER_WORDS = re.compile(r"[-+] ?[0-9]* ?d[0-9%]|^ ?[\[(][^\])]*[\])] ?[-+*/] ?d?[0-9]")


class Parsed(Struct, frozen=True):
    tree: Node
    repeats: int
    expression: str
    comment: str


def is_dice(text: str) -> bool:
    """Whether the text starts like dice or a number, as "d8" does and "dagger" does not."""
    return bool(_START.match(_plain(_tidy(text[: limits.CHARACTERS]))))


@lru_cache(maxsize=1024)
def parse(text: str) -> Parsed:
    if found := _COMMON.fullmatch(text):
        count, sides, sign, bonus = found.groups()
        pool = read_pool(count, sides, "")
        if sign:
            return Parsed(Chain(pool, ((sign, int(bonus)),)), 1, pool.text + sign + bonus, "")
        return Parsed(pool, 1, pool.text, "")
    if len(text) > limits.CHARACTERS:
        raise RuleError(
            f"That roll has {len(text):,} characters, and the limit is {limits.CHARACTERS}."
        )
    text = _tidy(text)
    reader = _Reader(_plain(text))
    repeats = reader.repeats() if "x" in reader.text else 1
    tree = reader.sum(0)
    comment = reader.comment(text) if reader.at < len(text) else ""
    expression = write(tree)
    # Sums alone cannot reach the limit on totals within the limit on characters.
    if "*" in expression or "/" in expression:
        extremes(tree)
    return Parsed(tree, repeats, f"{repeats}x {expression}" if repeats > 1 else expression, comment)


def _tidy(text: str) -> str:
    return " ".join((text if text.isascii() else text.translate(_INVISIBLE)).split())


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else plain_signs(text.translate(_PLAIN))


class _Reader:
    """Reads each operand together with the sign after it, which waits in `sign`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.sign: str | None = None
        self.dice = 0

    def repeats(self) -> int:
        found = _REPEATS.match(self.text)
        if not found:
            return 1
        if not 1 <= int(found[1]) <= limits.REPEATS:
            raise RuleError(f"A roll repeats 1 to {limits.REPEATS} times. To multiply, use *.")
        self.at = found.end()
        return int(found[1])

    def sum(self, depth: int) -> Node:
        first = self.product(self.operand(depth), depth)
        terms: list[tuple[str, Node]] = []
        while self.sign in ("+", "-"):
            sign, term = self.sign, self.operand(depth)
            if self.sign == "x" and isinstance(term, int | Negative):
                raise RuleError(
                    "That x could mean several things. To repeat, type 2x 1d20+5. "
                    "To multiply, type (1d20+5)*2."
                )
            term = self.product(term, depth)
            if isinstance(term, Negative):
                sign, term = "-" if sign == "+" else "+", term.inner
            terms.append((sign, term))
        return Chain(first, tuple(terms)) if terms else first

    def product(self, first: Node, depth: int) -> Node:
        factors: tuple[tuple[str, Node], ...] = ()
        while self.sign in ("*", "x", "/"):
            factors += (("/" if self.sign == "/" else "*", self.operand(depth)),)
        return Chain(first, factors) if factors else first

    def operand(self, depth: int) -> Node:
        found = _OPERAND.match(self.text, self.at)
        if not found:
            raise self.unreadable(self.text)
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
        elif number:
            node = int(number)
            if node > limits.NUMBER:
                raise RuleError(f"{quoted(number)} is too large. The limit is {limits.NUMBER:,}.")
        else:
            node = self.brackets(depth + 1)
        return Negative(node) if signs and signs.count("-") % 2 else node

    def brackets(self, depth: int) -> Brackets:
        if depth > limits.BRACKETS:
            raise RuleError(f"Brackets go at most {limits.BRACKETS} deep. Leave some out.")
        inner = self.sum(depth)
        found = _CLOSING.match(self.text, self.at)
        if not found:
            raise RuleError("A bracket is left open. Close it with ), before any words.")
        self.at, self.sign = found.end(), found[1]
        return Brackets(inner)

    def comment(self, typed: str) -> str:
        rest = self.text[self.at :]
        if rest.lstrip().startswith("#"):
            return typed[self.at :].lstrip()[1:].lstrip()
        if _NOT_WORDS.match(rest):
            raise self.unreadable(typed)
        if _DICE_AFTER_WORDS.search(rest):
            raise RuleError(
                f"Nothing in {quoted(typed[self.at :])} would count. Put the whole sum first "
                "and the words last, or start the comment with #."
            )
        return typed[self.at :].lstrip(" ,:;-–—")

    def unreadable(self, typed: str) -> RuleError:
        if not typed:
            return RuleError(f"There is nothing to roll. {_EXAMPLE}")
        read, rest = typed[: self.at], typed[self.at :]
        if read and rest:
            return RuleError(f"Cannot read {quoted(rest)} after {quoted(read)}. {_EXAMPLE}")
        return RuleError(f"Cannot read {quoted(typed)} as dice. {_EXAMPLE}")
