"""A parent and a child on one tablet, and a grandparent elsewhere."""

from playwright.sync_api import expect

from tests.browser.friends import join, open_table, start
from tests.browser.player import PHONE
from tests.browser.staging import near_the_end

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}


def take_a_turn(tablet, grandma):
    """Returns whose it was."""
    for _ in range(400):
        if grandma.status == "your-turn":
            grandma.take_turn()
            return "Grandma"
        if tablet.page.locator("#show").count():
            name = tablet.page.inner_text("#cover bdi")
            assert tablet.hand() == []
            tablet.page.wait_for_timeout(500)  # or it would be the second half of a double tap
            tablet.button("Show my cards").click()
            tablet.wait_for_turn()
            tablet.take_turn()
            return name
        if tablet.status == "your-turn":
            tablet.take_turn()
        if tablet.status == "over":
            return None
        tablet.page.wait_for_timeout(50)
    raise AssertionError("the game is stuck")


def test_a_game_through_a_restart(visit, own_server):
    server = own_server.start()
    tablet, grandma = visit(TABLET, server), visit(PHONE, server)
    link = open_table(tablet, "Mum", preset="western")
    tablet.button("Add someone here").click()
    tablet.page.get_by_label("Name", exact=True).fill("Kid")
    tablet.page.get_by_label("Lion").last.check()
    tablet.page.keyboard.press("Enter")
    expect(tablet.page.locator(".roster .person")).to_have_count(2)
    start(tablet, join(grandma, link, "Grandma"))
    assert {take_a_turn(tablet, grandma) for _ in range(3)} == {"Mum", "Kid", "Grandma"}

    server.stop()
    server.start()
    tablet.page.goto("/")
    tablet.link("Continue").click()
    while take_a_turn(tablet, grandma) != "Grandma":
        pass
    tablet.page.wait_for_timeout(500)
    tablet.button("Show my cards").click()
    tablet.wait_for_turn()
    hand, revision = tablet.hand(), tablet.table.get_attribute("data-revision")
    grandma.button("React").click()
    grandma.button("Hello").click()
    expect(tablet.table).not_to_have_attribute("data-revision", revision)
    assert tablet.hand() == hand
    tablet.page.reload()
    assert tablet.hand() == []
    tablet.assert_accessible()
    assert tablet.faults() == []

    near_the_end(server, tablet.page.url)
    for player in tablet, grandma:
        player.page.reload()
    while take_a_turn(tablet, grandma):
        pass
    tablet.page.wait_for_timeout(500)
    tablet.button("Kid").click()
    expect(tablet.page.locator("dialog[open] #story")).to_be_visible()
    expect(tablet.page.locator("dialog[open] .coached")).not_to_be_empty()
