"""The manual keeps up with the bot."""

import re
from pathlib import Path

from docs.generate import pages

ROOT = Path(__file__).parents[1]


async def test_the_generated_pages_are_current():
    for path, page in (await pages()).items():
        assert path.read_text(encoding="utf-8") == page, "Run: python -m docs.generate"


def test_every_link_leads_to_a_file():
    links = [
        page.parent / target
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links and [link for link in links if not link.exists()] == []
