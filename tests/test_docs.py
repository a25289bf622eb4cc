"""The manual keeps up with the bot."""

import re
from pathlib import Path

from docs.generate import pages

ROOT = Path(__file__).parents[1]


async def test_the_generated_pages_are_current():
    for path, page in (await pages()).items():
        assert path.read_text(encoding="utf-8") == page, "Run: python -m docs.generate"


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_its_heading():
    links = [
        (page.parent / file if file else page, anchor)
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8"))
    ]
    assert links and [file for file, _ in links if not file.exists()] == []
    assert [(file, at) for file, at in links if at and at not in anchors(file)] == []
