from playwright.sync_api import expect

from rules_engine import Rules
from tests.accounts.people import PASSWORD
from tests.browser.player import PHONE
from tests.positions import as_text, find


def test_a_rated_game_reaches_the_record_and_the_leaderboard(visit, server):
    me = visit(PHONE)
    me.sign_in("signup", username="Rated", password1=PASSWORD, password2=PASSWORD)
    me.page.goto("/")
    me.choose(players=3, level="hard", preset="joker", rated=True)
    assert me.values("main :checked[type=radio]", "value") == ["1", "4", "normal", "standard"]
    me.choose(level="easy")
    expect(me.page.locator("[name=rated]")).not_to_be_checked()
    me.choose(rated=True)
    expect(me.button("Start")).to_be_in_viewport(ratio=1)
    expect(me.page.locator(".rated-field .help")).to_be_visible()
    me.page.click(".summary")
    expect(me.page.locator(".if-rated")).to_be_in_viewport(ratio=1)
    me.start()
    expect(me.button("Hint")).to_have_count(0)
    me.page.click(".menu > summary")
    me.button("Abandon game").click()
    expect(me.page.get_by_text("Giving it up")).to_be_visible()
    me.button("Keep playing").click()
    me.wait_for_turn()
    last_card = find(Rules(), lambda view: len(view.hand) == 1 and view.plays)
    server.run(f"""
        from tests.positions import put_on_table
        put_on_table({me.page.url.split("/")[-2]!r}, *{as_text(last_card)})
    """)
    me.page.reload()
    me.play_to_the_end()
    rating = me.page.inner_text("#new-rating b")
    me.assert_fits()

    me.page.goto("/")
    expect(me.link("My record")).to_contain_text(f"Rating {rating}?")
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
