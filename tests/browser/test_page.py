"""The demo's page behaves as Discord does, on a phone. One demo serves all, as it starts slowly."""

import re

from playwright.sync_api import expect

PLAYER = "Player"


def test_the_page_works_as_discord_does(demo):
    demo.view_as("GM")
    a_reload_keeps_the_viewer(demo)
    a_pasted_command_opens_its_form(demo)
    only_its_sender_reads_a_pasted_command(demo)
    the_command_form_fits_the_screen(demo)
    a_grey_button_stays_grey_under_the_mouse(demo)
    a_command_in_a_message_can_be_tapped(demo)
    a_deadline_runs_by_the_real_clock(demo)


def a_reload_keeps_the_viewer(demo):
    for name in (PLAYER, "GM"):
        demo.view_as(name)
        demo.reload()
        expect(demo.viewer).to_have_text(name)


def a_pasted_command_opens_its_form(demo):
    demo.paste("/encounter add")
    demo.fill_in("Giant: HD 9; hp 71; AC 5; Atk club (1d10)")
    expect(demo.messages.filter(has_text="hp 71")).to_contain_text("Only you can see this")
    expect(demo.messages.filter(has_text="Giant enters")).to_have_count(1)


def only_its_sender_reads_a_pasted_command(demo):
    demo.paste("/roll 1d6+4000 secret:True")
    expect(demo.messages.last).to_contain_text("4000")
    demo.paste("/wound target:Brom note:a trapdoor")
    expect(demo.messages.last).to_contain_text("needs severity")
    demo.paste("/wound target:Brom severity:1")
    # The private acknowledgement is gone, and the result does not show who typed what.
    wounded = demo.messages.filter(has_text="takes a wound of 1")
    expect(wounded).to_be_visible()
    expect(wounded).not_to_contain_text("used /wound")
    expect(demo.messages.filter(has_text="Thinking")).to_have_count(0)

    demo.view_as(PLAYER)
    expect(wounded).to_be_visible()
    for secret in ("4000", "trapdoor", "needs severity", "hp 71"):
        expect(demo.messages.filter(has_text=secret)).to_have_count(0)


def the_command_form_fits_the_screen(demo):
    demo.view_as("GM")
    demo.begin("attack")
    expect(demo.suggestions.first).to_be_visible()
    expect(demo.send).to_be_in_viewport(ratio=1)
    form = demo.page.locator("#channel-composer")
    assert form.evaluate("form => form.scrollWidth <= form.clientWidth")
    demo.choose("Giant")
    demo.submit()
    expect(demo.messages.last).to_contain_text("attacker")

    demo.begin("attack")
    demo.choose("Giant")
    demo.submit(by_key=True)
    expect(demo.messages.filter(has_text="used /attack")).to_have_count(2)


def a_grey_button_stays_grey_under_the_mouse(demo):
    cast = demo.button("Cast")
    cast.hover()
    expect(cast).to_have_css("background-color", "rgb(76, 77, 84)")


def a_command_in_a_message_can_be_tapped(demo):
    demo.paste("/help topic:Your sheet")
    expect(demo.messages.last).not_to_contain_text("</")
    demo.messages.last.locator(".command-mention", has_text="/status").first.click()
    demo.submit()
    expect(demo.messages.last).to_contain_text("used /status")


def a_deadline_runs_by_the_real_clock(demo):
    demo.view_as("GM")
    demo.paste("/gm pace deadline:30s")
    # Nothing is tapped, and the reminder comes after 15 seconds.
    expect(demo.messages.filter(has_text=re.compile("Reminder.*your move")).first).to_be_visible()
