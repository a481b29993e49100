import pytest
from playwright.sync_api import expect

from tests.browser.player import EACH_SIZE, PHONE, SIZES


@pytest.mark.parametrize("size", EACH_SIZE)
def test_the_pages_fit_and_are_accessible(visit, size):
    reader = visit(SIZES[size])
    for path in ("/rules/", "/strategy/", "/faq/", "/pai-qi/", "/ristiseiska/"):
        assert reader.page.goto(path).ok
        for fold in reader.page.locator("main summary").all():
            fold.click()
        reader.assert_fits(scrolls=True)
        reader.assert_accessible()


def test_from_the_comparison_to_a_game(visit):
    reader = visit(PHONE, path="/rules/")
    reader.link("The rule sets compared").click()
    reader.page.click("#presets summary")
    expect(reader.page.locator("#preset-standard")).to_be_in_viewport()
    reader.page.locator("#preset-tunnel").get_by_role("link").click()
    reader.start()
    expect(reader.button("Rules: Tunnel")).to_be_visible()


@pytest.mark.parametrize("path", ["/rules/", "/ja/rules/"])
def test_rules_is_at_most_fourteen_phone_screens(visit, path):
    height = visit(PHONE, path=path).page.evaluate("document.documentElement.scrollHeight")
    assert height <= 14 * PHONE["viewport"]["height"]


@pytest.mark.parametrize("path", ["/faq/", "/ja/faq/"])
@pytest.mark.parametrize("width", [1100, 1280])
def test_the_top_bar_fits_at_its_narrowest(visit, path, width):
    reader = visit({"viewport": {"width": width, "height": 700}}, path=path)
    expect(reader.page.locator(f".site-header > nav [href='{path}']")).to_be_visible()
    reader.assert_fits(scrolls=True)
