from playwright.sync_api import expect

from tests.accounts.people import PASSWORD
from tests.browser.player import PHONE


def test_a_rated_game_reaches_the_record_and_the_leaderboard(visit, server):
    me = visit(PHONE)
    me.sign_in("signup", username="Rated", password1=PASSWORD, password2=PASSWORD)
    me.page.goto("/")
    me.page.get_by_label("Rated game").check()
    expect(me.page.get_by_text("counts as last place")).to_be_in_viewport()
    expect(me.button("Start")).to_be_in_viewport(ratio=1)
    me.start(players=6, preset="race", level="easy")
    expect(me.button("Hint")).to_have_count(0)
    me.page.click(".menu summary")
    me.button("Abandon game").click()
    expect(me.page.get_by_text("will count as last place")).to_be_visible()
    me.button("Keep playing").click()
    me.play_to_the_end()
    rating = me.page.inner_text("#new-rating b")
    me.assert_fits()

    me.page.goto("/history/")
    expect(me.page.locator("#rating .figure")).to_contain_text(f"{rating}?")
    me.assert_accessible()
    me.link("Leaderboard").click()
    me.button("List me").click()
    expect(me.page.get_by_text("Nobody is listed yet")).to_be_visible()
    server.run("from games.models import Rating; Rating.objects.update(sigma=50)")
    me.page.reload()
    expect(me.page.locator("tr[aria-current]")).to_contain_text(rating)
    me.assert_fits(scrolls=True)
    me.assert_accessible()
