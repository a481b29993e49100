import pytest
from playwright.sync_api import expect

from tests.browser.player import EACH_SIZE, SIZES


@pytest.mark.parametrize("size", EACH_SIZE)
def test_a_record_from_empty_to_full(visit, server, size):
    me = visit(SIZES[size], path="/history/", timezone_id="Asia/Tokyo", locale="en-GB")
    me.assert_accessible()
    me.link("Play your first game").click()
    table_url = me.start().page.url
    key = table_url.split("/")[-2]
    me.page.goto("/history/")
    me.link("Continue").click()
    expect(me.page).to_have_url(table_url)

    server.run(f"""
        from accounts.models import Player
        from tests.records import single, store, varied
        long_names = single(2, preset="custom", level="people", against=("W" * 40, "美緒"))
        store(Player.objects.get(seats__table__key="{key}"), [long_names, *varied(40)])
    """)
    me.page.goto("/history/")
    me.assert_accessible()
    me.link("Older").click()
    expect(me.link("Newer")).to_be_visible()
    me.assert_fits(scrolls=True)

    me.choose(rules="custom")
    expect(me.page.locator(".entry time")).to_have_text("2 Mar 2025, 08:30")
    me.assert_fits(scrolls=True)
    with me.page.expect_download() as download:
        me.link("Download as CSV").click()
    _, row = download.value.path().read_text("utf-8-sig").splitlines()
    assert row.startswith("2025-03-02 08:30:00,Asia/Tokyo,Custom,")
