import pytest
from playwright.sync_api import expect

from tests.browser.player import EACH_SIZE, PHONE, SIZES


@pytest.mark.parametrize("size", EACH_SIZE)
def test_the_pages_fit_and_are_accessible(visit, size):
    reader = visit(SIZES[size])
    for path in ("/rules/", "/strategy/", "/faq/"):
        assert reader.page.goto(path).ok
        reader.assert_fits(scrolls=True)
        reader.assert_accessible()


def test_from_the_comparison_to_a_game(visit):
    reader = visit(PHONE, path="/rules/")
    reader.link("The rule sets compared").click()
    expect(reader.page.locator("#preset-standard")).to_be_in_viewport()
    reader.page.locator("#preset-tunnel").get_by_role("link").click()
    reader.start()
    expect(reader.button("Rules: Tunnel")).to_be_visible()
