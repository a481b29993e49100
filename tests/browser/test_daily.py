import re

from playwright.sync_api import expect

from tests.browser.player import DESKTOP, PHONE


def test_the_daily_deal_from_start_to_the_line_to_share(visit):
    me = visit(PHONE, permissions=["clipboard-read", "clipboard-write"])
    me.page.locator("main").get_by_role("link", name="Daily deal").click()
    me.assert_accessible()
    me.start().play_turns(2)
    other = visit(DESKTOP, path="/daily/").start()
    other.wait_for_turn()
    assert set(me.hand()) <= set(other.hand())
    expect(me.button("Hint")).to_have_count(0)

    me.play_to_the_end()
    expect(me.button("Play again")).to_have_count(0)
    me.link("See how you compare").click()
    expect(me.page.locator("#accuracy")).to_have_text(re.compile(r"\d+%|–"))
    me.button("Share").click()
    expect(me.page.locator("#copied")).to_contain_text("Copied")
    assert me.page.evaluate("navigator.clipboard.readText()") == me.page.inner_text("#line")
    me.assert_fits(scrolls=True)
    me.assert_accessible()

    me.link("Replay").click()
    me.button("Next move").click()
    expect(me.table).to_have_attribute("data-version", "1")
    expect(me.button("Try from here")).to_have_count(0)
    assert other.page.goto(me.page.url).status == 403

    other.page.goto("/daily/")
    other.page.locator(".earlier a").first.click()
    other.button("Practise").click()
    expect(other.button("Hint")).to_be_visible()
