"""Words of a description that only look like fields: "it attacks at night"."""

import re

from rules.reading.statblock.labels import COMBAT, ESSENTIAL, NUMERIC
from rules.reading.statblock.scan import Piece

_AFTER_WORD = re.compile(r"(?<![\w-])[a-z][a-z']*[ \n]$")
_LEADS_IN = re.compile(r"\b(?:has|have|is|are|of|with|as|at|to|an?|its|their|[a-z]+s)[ \n]$")
_DESCRIPTION = re.compile(r"\S\s*\n\s*\S|[.!] \w+ \w+ ")
_GOES_ON = re.compile(r"\W{0,3}\d+(?: ?\[\d+\])? [a-z]")


def without_prose(found: list[Piece]) -> list[Piece]:
    """The pieces again, with each label that is a word of a sentence put back into it."""
    kept, texts = [found[0]], [[found[0].text]]
    have: set[str] = set()
    depth, described = 0, False
    for i, piece in enumerate(found[1:], start=1):
        before = found[i - 1].text[-80:]
        if depth and piece.field not in ("Hit Dice", "weapon class") and "\n" not in before:
            # A remark in brackets, as in "AC 7 (AC 2 in its shell)".
            is_prose = not (piece.field == "hit points" and kept[-1].field == "Hit Dice")
        else:
            is_prose = _in_sentence(piece, kept[-1], before, described, piece.field in have)
        if is_prose and not _opens_block(found, i):
            texts[-1] += [piece.label, piece.text.removeprefix(piece.carried)]
        else:
            kept.append(piece)
            texts.append([piece.text])
            have = {piece.field} | (set() if piece.field in have & ESSENTIAL else have)
            depth, described = 0, False
        described = described or bool(_DESCRIPTION.search(piece.text + piece.label[:1]))
        depth = max(0, depth + piece.text.count("(") - piece.text.count(")"))
        if piece.text.rfind("(") > piece.text.rfind(")"):
            depth = max(depth, 1)
    for piece, parts in zip(kept, texts, strict=True):
        piece.text = "".join(parts)
    return kept


def _in_sentence(piece: Piece, last: Piece, before: str, described: bool, again: bool) -> bool:
    if piece.explicit:
        return False
    free_text = described or last.field == "special"
    if piece.carried and piece.field == "Hit Dice":
        return again and not re.match(r"[,;\n]|$", piece.text.removeprefix(piece.carried))
    if piece.field in ESSENTIAL:
        goes_on = bool(_GOES_ON.match(piece.text))
        led = bool(_LEADS_IN.search(before))
        return again and ((free_text and (led or goes_on)) or (led and goes_on))
    after_word = bool(_AFTER_WORD.search(before))
    if not last.field:
        return after_word or (piece.label.islower() and piece.field not in NUMERIC)
    # In a block whose labels have capitals, one without is an ordinary word.
    lowercase = piece.label.islower() and not last.label.islower()
    if described and not before.endswith("\n"):
        return (lowercase and (after_word or again)) or (after_word and piece.field not in COMBAT)
    if last.field == "special":
        return lowercase and not before.endswith(("; ", "\n"))
    return lowercase and after_word and (again or piece.field not in COMBAT)


def _opens_block(found: list[Piece], i: int) -> bool:
    """Whether Hit Dice and an AC both follow closely, as they do in a block and not in prose."""
    seen: set[str] = set()
    for piece in found[i : i + 8]:
        if piece.field in seen:
            break
        seen.add(piece.field)
        if seen >= ESSENTIAL:
            return True
        if len(piece.text) > 60 or re.search(r"\n\D|[:(] ?$|\. [A-Z#]|^[^(]*\)", piece.text):
            break
    return False
