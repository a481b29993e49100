"""From the home page to a first promotion."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import EACH_SIZE, SIZES


def about_to_win(server, address):
    """Replaces the game at a table by one that the player's next card wins. Reload to see it."""
    server.run(f"""
        from games import tables
        from tests.positions import as_text, find, put_on_table
        table = tables.current("{address.split("/")[-2]}")
        def wins(view):
            return len(view.hand) == 1 and view.plays and all(seat.cards for seat in view.seats)
        game = find(table.rules, wins, players=len(table.seats))
        put_on_table(table.key, *as_text(game), game.first, "person")
    """)


@pytest.mark.parametrize("size", EACH_SIZE)
def test_a_won_match_is_a_promotion_that_has_its_moment_once(visit, server, size):
    me = visit(SIZES[size])
    page, promotion = me.page, me.page.locator("#promotion")
    page.click("#rank-line")
    expect(page.locator("#next-rank")).to_contain_text("10 kyu")
    me.assert_accessible()
    me.start()
    expect(page.locator(".seats")).to_contain_text("Monkey")
    for number in 1, 2, 3:
        expect(page.locator(".bar")).to_contain_text(f"Game {number} of 3")
        me.wait_for_turn()
        about_to_win(server, page.url)
        page.reload()
        me.play_to_the_end()
        if number < 3:
            me.button("Next game").click()
    expect(promotion).to_be_visible()
    expect(promotion).to_contain_text("You are now 10 kyu!")
    expect(promotion.get_by_role("link", name="Sign up")).to_be_visible()
    me.assert_accessible()
    page.reload()
    expect(page.locator(".promoted")).to_be_visible()
    expect(promotion).to_be_hidden()
    me.link("Next rank").click()
    expect(page.locator("#next-rank")).to_contain_text("9 kyu")
    page.goto("/")
    expect(page.locator("#rank-line")).to_contain_text("You are 10 kyu")
