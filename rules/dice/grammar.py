"""The patterns that dice text is matched against, once it is in lower case and singly spaced."""

import re

from rules.text.names import plain_signs

# One character for another, so that a place in the plain text is a place in what was typed.
_PLAIN: dict[int, str | int] = {
    **{code: chr(code).lower() for code in range(0x41, 0x5B)},
    **{code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("×✕✖∗⋅÷∕➕➖➗‒―﹣", "*****//+-/---"),
}
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))

_DICE_OR_NUMBER = r"(?:(?![0-9]+(?:st|nd|rd|th)\b)[0-9]|d\ ?[0-9%])"
_OPERAND_AHEAD = rf"(?=[ (+-]*{_DICE_OR_NUMBER})"
_FACES = r"[<>]=?\ ?[0-9]+"
# With no number after it, "kh" or "dl" must not be the start of a word such as "khan".
# After a space, "e6", "t7" and "mi2" are a comment.
_MODIFIER = rf"""
    \ ?(?:k[hl]?|d[hl]|r[ro])\ ?[0-9]+
  | \ ?r[ro]\ ?{_FACES} | (?:[det]|m[ia])[0-9]+ | (?:e|\ ?!!?){_FACES}
  | (?:k|\ ?[kd][hl])(?=$|[ )!*/+<>=;\[]|-(?![^\W\dd]))
  | !!?(?![0-9]|\ [0-9]) | \ !!?(?=$|[ )*/+;-]|[kd][hl]|k[0-9])(?!\ [0-9])
"""
# A sign counts only when there is something to work on: in "1d8 - fire" it is punctuation.
# Avrae's "!=" is "not equal" and Roll20's is "explode on", so neither is read.
_SIGN = rf"(?:\ ?(//|[-+*/x≤≥]|[<>]=?|(?<!!)==?){_OPERAND_AHEAD})?"
_POOL = rf"([0-9]*)(?:\ ?d\ ?(?!f)|d)([0-9]+|[%f])((?:{_MODIFIER})*)"

POOL = re.compile(_POOL, re.VERBOSE)
OPERAND = re.compile(rf"([ +-]*) (?: \( | (?:{_POOL}|([0-9]+)){_SIGN} )", re.VERBOSE)
CLOSING = re.compile(rf" ?\){_SIGN}")
LABEL = re.compile(rf" ?\[([^\[\]]*)\]{_SIGN}")
NEXT_ROLL = re.compile(rf" ?;{_OPERAND_AHEAD} ?")
REPEATS = re.compile(
    rf"""([0-9]+) (?: \ ?x{_OPERAND_AHEAD} | x(?=\ ?df)
                    | \#(?=[ (+-]*[0-9]*d[0-9%f]) | \ (?=\(*[0-9]+d[0-9%f]) )""",
    re.VERBOSE,
)
START = re.compile(rf"{_OPERAND_AHEAD}|df\b")
# Most rolls are one pool and one number, such as 1d20+5 or 4d6kh3, and are read in half the time
# by a pattern of their own. None of its modifiers can take a roll past the limit on throws.
COMMON = re.compile(
    r"""([0-9]{0,4}) d ([0-9]{1,5})
        ( (?:k[hl]?|d[hl]?|ro(?:[<>]=?)?|m[ia]|[et]|rr)[0-9]{1,3} | !!?(?![<>]) | )
        (?: ([-+]|[<>]=?) ([1-9][0-9]{0,5}) )?""",
    re.VERBOSE,
)

NOT_WORDS = re.compile(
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
SUM_GOES_ON = re.compile(r"[-+] ?[0-9]* ?d[0-9%]|^ ?[\[(][^\])]*[\])] ?[-+*/] ?d?[0-9]")


def tidy(text: str) -> str:
    return " ".join((text if text.isascii() else text.translate(_INVISIBLE)).split())


def plain(text: str) -> str:
    return text.lower() if text.isascii() else plain_signs(text.translate(_PLAIN))
