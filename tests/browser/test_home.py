"""The home page, and the site on a phone's home screen."""

from playwright.sync_api import expect

from tests.browser.player import PHONE


def test_start_comes_first_and_the_settings_are_one_line(visit):
    me = visit(PHONE)
    line, players = me.page.locator(".summary"), me.page.get_by_role("group", name="Players")
    assert me.page.locator("main :is(a, button, input):visible").first.inner_text() == "Start"
    expect(line).to_have_text("4 players Easy Standard Change", use_inner_text=True)
    expect(players).to_be_hidden()
    me.choose(players=3, preset="tunnel", length=5)
    expect(line).to_have_text("3 players Easy Tunnel Change", use_inner_text=True)
    me.choose(preset="custom")
    me.page.locator(".custom select").last.focus()
    for _ in range(14):
        me.page.keyboard.press("Shift+Tab")
        start = me.button("Start").bounding_box()
        assert me.page.locator(":focus").bounding_box()["y"] >= start["y"] + start["height"]
    expect(visit().page.get_by_role("group", name="Players")).to_be_hidden()


def test_a_match_is_a_choice_beside_start_and_seven_games_are_under_change(visit):
    me = visit(PHONE)
    lengths = me.page.locator("label:has([name=length]):visible")
    expect(lengths).to_have_text(["1 game", "3 games", "5 games"])
    assert me.page.locator(":is(a, button, input, select, summary):visible").count() <= 22
    me.choose(length=7)
    me.page.click(".summary")
    expect(lengths).to_have_count(4)
    me.page.get_by_label("3 games").check()
    expect(lengths).to_have_count(3)
    expect(me.start().page.locator(".bar")).to_contain_text("Game 1 of 3")


def test_offline_it_shows_a_friendly_page_and_has_kept_nothing_else(visit, own_server):
    me = visit(PHONE, own_server.start(), service_workers="allow").start()
    page, table = me.page, me.page.url
    page.evaluate("navigator.serviceWorker.ready")
    page.reload()
    inspector = page.context.new_cdp_session(page)
    assert inspector.send("Page.getAppManifest")["errors"] == []
    kept = page.evaluate("""async () => {
        const [name] = await caches.keys();
        return (await (await caches.open(name)).keys()).map(({ url }) => url.split("/").at(-1));
    }""")
    assert sorted(kept) == ["?language=en", "icon-192.png", "offline.css", "retry.js"]

    page.goto("about:blank")
    own_server.stop()
    page.goto(table)
    expect(page.locator("h1")).to_have_text("The table is out of reach")
    expect(page.locator("body")).to_have_css("background-color", "rgb(24, 86, 62)")
    own_server.start()
    expect(me.table).to_be_visible()
