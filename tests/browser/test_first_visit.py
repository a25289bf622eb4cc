"""A first visit to the demo, on a phone, with real dice."""

from playwright.sync_api import expect

MOST_TAPS = 200


def test_a_newcomer_casts_a_spell_sees_the_summary_and_then_runs_a_room(demo):
    expect(demo.viewer).to_have_text("Player")
    expect(demo.messages.get_by_text("Welcome to Boxcars")).to_be_in_viewport()
    expect(demo.button("Cast")).to_be_in_viewport()
    for label in ("Cast", "Mira", "fireball", "All of Monsters"):
        demo.press(label)
    expect(demo.messages.get_by_text("Mira uses fireball on Dragon")).to_be_in_viewport()

    summary = demo.messages.filter(has_text="frozen-lair-log.txt")
    for _ in range(MOST_TAPS):
        if summary.count():
            break
        demo.press(demo.blue_button())
    expect(summary.get_by_role("heading", name="Frozen Lair")).to_have_text("Frozen Lair")
    expect(summary.get_by_role("heading", name="Frozen Lair")).to_be_in_viewport()
    expect(summary.locator("figure img")).to_be_visible()
    expect(demo.viewer).to_have_text("Player")

    demo.view_as("GM")
    expect(demo.messages.get_by_text("You are the GM now")).to_be_in_viewport()
    demo.press("Next fight")
    expect(demo.button("Ossuary")).to_be_in_viewport()
    expect(demo.button("Troll Bridge")).to_be_in_viewport()
    demo.tap_and_send("/encounter next prepared:Ossuary")
    expect(demo.messages.filter(has_text="Ghoul 2").last).to_be_visible()
    expect(demo.button("Roll initiative")).to_be_in_viewport()
