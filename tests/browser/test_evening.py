"""A GM and two players, from an empty channel through three rooms, with one typed command."""

from playwright.sync_api import expect

MODULE = """\
The Rat Warren

1. CELLAR: Sacks have been gnawed open.

2 Giant Rats: AC 10, HD 1, #At 1 bite, Dam 1, Mv 40', Sv F1, ML 12, hp 1, 1

2. PANTRY: Something snores behind the barrels.

Kobold: AC 10, HD 1, #At 1, Dam 1, Mv 20', Sv NM, ML 12, hp 1

3. NEST: The mother of them all, and very old.

Rat Queen: AC 10, HD 1, #At 1 bite, Dam 1, Mv 40', Sv F1, ML 12, hp 1, XP 5000
"""
PLAYERS = {"Brom": "Player", "Alda": "Second player"}
MOST_TAPS = 30


def make(page, name, calling):
    page.view_as(PLAYERS[name])
    page.press("Join")
    page.press("Make one")
    form = page.page.get_by_role("dialog")
    form.get_by_role("combobox").first.click()
    page.choose(calling)
    form.get_by_role("textbox", name="Level").fill("2")
    page.fill_in(name)


def play_until(page, reached):
    """Whoever the board names taps its blue button. Gives the viewer whose move it then is."""
    for _ in range(MOST_TAPS):
        board = page.board.inner_text()
        named = [
            name for name in PLAYERS if name in board.partition("Your move:")[2].split("\n")[0]
        ]
        page.view_as(PLAYERS[named[0]] if named else "GM")
        if reached(board, named):
            return
        blue = page.board.locator("button.button-style-1")
        page.press((blue.filter(has_not_text="Monsters") if named else blue).first)
    raise AssertionError(page.board.inner_text())


def is_won(board, _):
    return "Victory: Party" in board


def told(page, words):
    expect(page.messages.filter(has_text=words).last).to_be_visible()


def test_an_evening_from_buttons(channel, tmp_path):
    page, module = channel, tmp_path / "warren.txt"
    module.write_text(MODULE, encoding="utf-8")
    page.paste("/encounter start")
    page.press("Module")
    page.attach(module)
    page.press("1. ")
    page.press("Start")
    make(page, "Brom", "fighter")
    make(page, "Alda", "cleric")

    # The GM hurts Brom, and then undoes the same for Alda, whom the trap did not catch.
    page.view_as("GM")
    for name in PLAYERS:
        page.press("GM")
        page.pick("Pick anyone", name)
        page.press("Hurt")
        page.fill_in("1")
    page.press("Undo")
    told(page, "takes back:")

    play_until(page, lambda _, named: "Brom" in named)
    page.press("More")
    page.press("Healing potion")
    told(page, "Brom is healed")
    play_until(page, lambda _, named: named[:1] == ["Alda"])
    page.press("Cast")
    page.pick("Any power", "protection from evil")
    told(page, "Alda casts protection from evil")

    for room in ("2. ", "3. "):
        play_until(page, is_won)
        page.press("Next fight")
        page.press(room)
    play_until(page, is_won)
    page.press("End encounter")
    page.press("Rest")
    page.press("a week")
    told(page, "for 7 days")

    page.view_as(PLAYERS["Alda"])
    page.press("Level up")
    told(page, "Alda reaches level 3")
