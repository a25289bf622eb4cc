"""Text that another dice bot would obey and that means something else here, with our spelling."""

import re
from collections.abc import Iterator

from rules.dice import grammar
from rules.dice.modifiers import KINDS, MODIFIER
from rules.dice.parse import Parsed, parse
from rules.dice.pool import Pool
from rules.dice.ranges import dice_meant
from rules.dice.tree import Comparison, pools, unlabeled, write
from rules.errors import RuleError
from rules.text.wording import quoted

_MOST = 3
_LABEL = re.compile(r" ?\[[^\[\]]*\]")
_ADVANTAGE = re.compile(r"\b(dis)?adv(?:antage)?\b|\b(dis)\b")
_DROP = re.compile(
    r"\b(drop|keep)(?:ping|ing)? (?:the )?(?:(\d+) )?(low|high|worst|best)(?:est)?\b(?: (\d+))?"
)
_MINUS_ONE_DIE = re.compile(r" ?- ?([lh])(\d*)\b")
_IN_WORDS = re.compile(r"\b(?:explod(?:e|es|ing)\b|re-?roll(?:ing)? (\d+))")
_SHORT_WORDS = re.compile(
    r"(?: (?:(?:i?e|ir|m[ia]|[tfb]|c[sf]|p[hl]?|ra|k[hlm]?|d[hl]?|r[ro]?)(?:[<>]=?)?\d+|i?e)\b)+"
)
_OUR_NAMES = {"ie": "e", "ir": "rr", "r": "ro", "pl": "dl", "ph": "dh"}
_AGAINST = re.compile(r"\b(?:vs\.?|dc) ?(?:dc ?)?(\d+)\b")
_MORE_DICE = re.compile(r"(?<!\w)\d*d(?:\d+|%|f\b)[\w!]*(?: ?[-+*/] ?\d+(?![\dd]))*")
_MORE_SUM = re.compile(r" ?(?://|[-+*/x<>=≤≥;]=?)[ (+-]*(?:\d(?!\d*(?:st|nd|rd|th))|d[\d%]|df\b)")
_LAST_BONUS = re.compile(r"(?:\+| -) ?\d+$")


def hints(text: str) -> list[str]:
    """A line for each such habit in text that can be rolled. None of them changes a total."""
    parsed = parse(text)
    typed = grammar.tidy(text)
    plain = grammar.plain(typed)
    read, rest = _LABEL.sub("", plain[: parsed.end]), plain[parsed.end :]
    found = [*_in_comment(parsed, read, rest, typed[parsed.end :]), *_in_sum(parsed, read)]
    for count, sides, modifiers in grammar.POOL.findall(read):
        found += _in_pool(f"{count}d{sides}", modifiers)
    return list(dict.fromkeys(found))[:_MOST]


def _try(purpose: str, spelling: str) -> str:
    """Advice, unless following it would be refused."""
    try:
        return f" {purpose}: {parse(spelling).expression}"
    except RuleError:
        return ""


def _in_comment(parsed: Parsed, read: str, rest: str, typed: str) -> Iterator[str]:
    last = list(grammar.POOL.finditer(read))[-1:]
    if rest.lstrip().startswith("#") and last:
        return
    ignored = f"{quoted(typed)} is only a comment."

    def modified(modifiers: str) -> str:
        at = last[0].end() if last else len(read)
        return ignored + _try("To apply it", read[:at] + modifiers + read[at:])

    if parsed.comment and read.endswith(" !"):
        yield f"! explodes the dice. For a comment: {read[:-2]} # {parsed.comment}"
    if found := _ADVANTAGE.search(rest):
        two = "2d20kl1" if found[1] or found[2] else "2d20kh1"
        spelling, done = re.subn(r"(?<![\dd])1?d20(?![\dkd])", two, read, count=1)
        if done:
            yield ignored + _try("To roll two d20s", spelling)
        elif not re.search("[kd][hl]|k", read):
            yield f"{ignored} To roll twice and keep one die, type it like {two}"
    elif found := _DROP.search(rest):
        end = "l" if found[3] in ("low", "worst") else "h"
        yield modified(f"{found[1][0]}{end}{found[2] or found[4] or 1}")
    elif found := _MINUS_ONE_DIE.match(rest):
        yield modified(f"d{found[1]}{found[2] or 1}")
    elif found := _SHORT_WORDS.match(rest):
        ours = re.sub("[a-z]+", lambda name: _OUR_NAMES.get(name[0], name[0]), found[0])
        yield modified(re.sub(r"e\b(?![<>])", "!", ours).replace(" ", ""))
    elif found := _IN_WORDS.search(rest):
        yield modified(f"ro{found[1]}" if found[1] else "!")
    elif _MORE_SUM.match(bare := _LABEL.sub("", rest)) or bare.startswith(" df"):
        joined = re.sub(r"(?<!\d)df", "1df", read + bare.replace(" df", "df"))
        yield ignored + _try("To count it", joined)
    elif more := _MORE_DICE.findall(rest):
        if last:
            yield ignored + _try("To roll it too", "; ".join([read, *more]))
        else:
            yield ignored + _try("To repeat a roll", f"{read}x {more[0]}")
    elif found := _AGAINST.search(rest):
        yield ignored + _try("To compare", f"{read}>={found[1]}")
    elif found := _LAST_BONUS.search(rest):
        yield ignored + _try("To count its number", read + found[0])
    elif rest.lstrip().startswith("+"):
        yield f"{ignored} To add it, type its number."


def _in_sum(parsed: Parsed, read: str) -> Iterator[str]:
    if dice := dice_meant(parsed.expression):
        yield f"{parsed.expression} is a subtraction." + _try("For the range", dice)
    if found := re.match(r"([-+])d(\d+|%)", read):
        name, keep = ("advantage", "kh1") if found[1] == "+" else ("disadvantage", "kl1")
        two = f"2d{found[2]}{keep}{read[found.end() :]}"
        yield f"{found[1]} is only a sign." + _try(f"For {name}", two)
    if found := re.match(r"(\d+) (d\d.*)", read):
        yield "These dice are one roll." + _try("For separate rolls", f"{found[1]}x {found[2]}")
    found = re.search(r"(\+\+|--) ?(\d+)(?![\dd])", read)
    if found and (before := list(grammar.POOL.finditer(read[: found.start()]))):
        kept = next(pools(parse(before[-1][0]).rolls[0])).keep
        each = f"{read[: found.start()]}{found[1][0]}{int(found[2]) * kept}{read[found.end() :]}"
        yield f"{found[0]} adds {found[2]} once." + _try(f"For {found[0][1:]} on each die", each)
    if found := re.fullmatch(r"(\d*d\d+) ?x ?([2-9])", read):
        yield "x multiplies here." + _try("To repeat", f"{found[2]}x {found[1]}")
    if re.search(r"(?<!/)/(?!/)[^;]*[*/x]", read):
        yield "Each division rounds down at once. To round only once, divide last."
    for tree in map(unlabeled, dict.fromkeys(parsed.rolls)):
        if isinstance(tree, Comparison):
            yield from _in_comparison(tree)


def _in_comparison(tree: Comparison) -> Iterator[str]:
    left, ((sign, number),) = tree.first, tree.rest
    if not isinstance(number, int):
        return
    if isinstance(left, Pool) and left.keep > 1 and number <= left.sides and not left.target:
        counting = _try(f"To count the dice that reach {number}", f"{left.text}t{number}")
        yield "The total is compared, not each die." + (counting if ">" in sign else "")
    elif sign in ("<", ">"):
        spelling = f"{write(left)} {sign}={number}"
        yield f"{sign}{number} leaves out {number}." + _try("To take it in", spelling)


def _in_pool(dice: str, modifiers: str) -> Iterator[str]:
    typed = MODIFIER.findall(modifiers)
    names = [name for name, _, _ in typed]
    kinds = [KINDS[name] for name in names]
    for name, sign, number in typed:
        if sign in ("<", ">"):
            spelling = dice + re.sub(f"({name} ?{sign})", r"\1=", modifiers)
            yield f"{sign}{number} leaves out {number}." + _try("To take it in", spelling)
    if "explode" in kinds and "keep or drop" in kinds and "!!" not in names:
        yield "A die and its explosions are kept or dropped as one, as with !! elsewhere."
    if "e" in names and "reroll" in kinds:
        yield "The dice that explosions add are rerolled too."
    if kinds != sorted(kinds, key=list(KINDS.values()).index):
        yield "Modifiers apply in one order." + _try("This was read as", dice + modifiers)
