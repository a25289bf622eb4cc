"""A first visit to the demo, on a phone, with real dice."""

from playwright.sync_api import expect

MOST_TAPS = 60


def test_a_newcomer_casts_a_spell_sees_the_summary_and_walks_into_the_next_room(demo):
    expect(demo.messages.get_by_text("Welcome to Boxcars")).to_be_in_viewport()
    expect(demo.button("Cast")).to_be_in_viewport()
    demo.press("Cast")
    demo.press("All")
    expect(demo.messages.get_by_text("Mira casts fireball")).to_be_visible()

    summary = demo.messages.filter(has_text="room-1-log.txt")
    for _ in range(MOST_TAPS):
        if summary.count():
            break
        demo.press(demo.blue_button())
    expect(summary.get_by_role("heading", name="Room 1")).to_be_in_viewport()
    expect(summary.locator("figure img")).to_be_visible()
    # The party loses about one such fight in a hundred, and then stays where it fell.
    if "The party won" in summary.inner_text():
        expect(demo.board).to_contain_text("2 Ghouls")
        expect(demo.messages.get_by_text("Bones are stacked")).to_be_visible()

    demo.view_as("Player")
    expect(demo.messages.get_by_text("Bones are stacked")).to_have_count(0)
