from playwright.sync_api import expect

from tests.browser.player import PHONE


def test_a_match_for_chips(visit):
    me = visit(PHONE).start(preset="chips", players=6, length=3)

    def pool_is_the_passes():
        passes = sum(entry.count("passed.") for entry in me.log())
        assert me.page.inner_text("#pool") == f"Pool: {passes}"
        me.assert_fits()

    for number in (1, 2):
        expect(me.table).to_contain_text(f"Game {number} of 3")
        me.play_to_the_end(each_turn=pool_is_the_passes)
        totals = me.page.locator(".result td:last-child").all_text_contents()
        chips = [int(total.replace("\u2212", "-")) for total in totals]
        assert sum(chips) == 0
        assert max(chips) > 0
        if number == 1:
            me.button("Next game").click()

    me.link("Replay and review").click()
    me.page.wait_for_url("**/replay/**")
    me.page.keyboard.press("End")
    expect(me.page.locator(".result td:last-child")).to_have_text(totals)
    me.page.goto("/history/")
    expect(me.page.locator("main")).to_contain_text("Chips: ")
