"""How soon a module's PDF is read, a bad file is refused, and fifty rooms are ranked.

python3 dev.py bench files
"""

import io
import random
import tempfile
import textwrap
import time
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path

from PIL import Image

from benchmarks.sizing import PARTY
from benchmarks.stock_fights import encounter
from bot.cli import files
from bot.jobs.forecaster import Forecaster
from bot.jobs.pool import Pool
from rules.analysis.forecast import after
from rules.analysis.ranking import WIDEST, rankings
from rules.dice import RandomDice
from rules.errors import RuleError
from rules.play.actions import Remove
from rules.reading.rooms import fights_in

LINES = 60
PROSE = (
    "The walls are damp, and the floor gives underfoot like an old mattress. A door in the north "
    "wall is swollen shut, and behind a loose stone is a purse with 30 gp and a bent key. "
) * 4
KINDS = (("Goblins", 1), ("Gnolls", 2), ("Bugbears", 3), ("Ogres", 4), ("Trolls", 6))
READ = partial(fights_in, saved={}, name=None)


def main() -> None:
    print("| file | seconds, with the worker's start | outcome |\n|---|--:|---|")
    whole = pdf(100)
    for what, name, data in (
        *((f"a PDF of {pages} pages", "a.pdf", pdf(pages)) for pages in (10, 50, 100, 500, 501)),
        ("half of a PDF", "a.pdf", whole[: len(whole) // 2]),
        ("a scan of 100 pages", "a.pdf", _scan(100)),
        ("a DOCX that unpacks to 500 MB", "a.docx", _swollen(500)),
        ("51 MB", "a.pdf", bytes(51_000_000)),
    ):
        print(f"| {what} | {' | '.join(_read(name, data))} |", flush=True)
    _rank(50)


def _lines() -> Iterator[str]:
    """Every room has a stat block, which is more than any real module has."""
    for number in count(1):
        name, dice = KINDS[number % len(KINDS)]
        block = f"{2 + number % 7} {name}: AC 14, HD {dice}, #At 1, Dam 1d8, Mv 30', Sv F{dice}"
        for paragraph in (f"{(number - 1) % 900 + 1}. CELLAR: {PROSE}", block):
            yield from textwrap.wrap(paragraph, 56)


def pdf(pages: int) -> bytes:
    """Two full columns to a page, under a running head."""
    lines, texts = _lines(), []
    for page in range(pages):
        text = f"BT /F 9 Tf 40 765 Td (The Long Cellars {page + 1}) Tj ET"
        for left in (40, 320):
            column = " ".join(f"({line}) '" for line in islice(lines, LINES))
            text += f" BT /F 9 Tf 11 TL {left} 740 Td {column} ET"
        texts.append(text)
    return pdf_with(texts)


def pdf_with(pages: list[str]) -> bytes:
    """Each page is given as its operators, with Helvetica for /F."""
    kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 612 792]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for page, text in enumerate(pages):
        objects += [
            f"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {5 + 2 * page} 0 R>>",
            f"<</Length {len(text)}>>\nstream\n{text}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()


def _scan(pages: int) -> bytes:
    page, file = Image.new("L", (850, 1100), 255), io.BytesIO()
    page.save(file, "PDF", save_all=True, append_images=[page] * (pages - 1))
    return file.getvalue()


def _swollen(megabytes: int) -> bytes:
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        for _ in range(megabytes):
            part.write(bytes(1_000_000))
    return file.getvalue()


def _read(name: str, data: bytes) -> tuple[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(data)
        start = time.perf_counter()
        try:
            outcome = f"{len(files.read(path, READ).rooms)} fights"
        except RuleError as error:
            outcome = str(error).partition(". ")[0]
        return f"{time.perf_counter() - start:.1f}", outcome


def _rank(size: int) -> None:
    dice, seconds = RandomDice(random.Random(0)), Forecaster(Pool()).ranking_seconds
    party = after(encounter(PARTY, "orc"), [Remove((len(PARTY) + 1,))], dice)
    rooms = READ("\n".join(islice(_lines(), 20 * size))).rooms[:size]
    start = time.perf_counter()
    *_, risks = rankings(party, rooms, dice, lambda: time.perf_counter() > start + seconds)
    print(
        f"\n{len(rooms)} rooms against four level 3 characters: "
        f"{time.perf_counter() - start:.1f} s, {sum(risk.fights for risk in risks)} fights, "
        f"{sum(risk.width <= WIDEST for risk in risks)} rooms settled."
    )
