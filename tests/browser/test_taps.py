"""A first tap is never lost, and a second never lands on something new."""

import pytest
from playwright.sync_api import expect

from rules_engine import Rules
from tests.browser.friends import join, open_table
from tests.browser.player import PHONE
from tests.browser.staging import stage
from tests.positions import find

# In one step, or another update could start a new fade, and a fading control is not found.
UNDER_THE_FINGER = """([x, y]) => {
  document.getAnimations().forEach((animation) => animation.finish());
  return document.elementFromPoint(x, y).closest("a, button")?.outerHTML;
}"""


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(player, point, between):
    """The page's clock stands still, so the taps are 250 ms apart however slow this machine is."""
    page = player.page
    page.clock.set_fixed_time(1000)
    page.touchscreen.tap(*point)
    between()
    page.clock.set_fixed_time(1000.25)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    under = page.evaluate(UNDER_THE_FINGER, point)
    page.touchscreen.tap(*point)
    page.wait_for_timeout(300)
    page.clock.set_fixed_time(1001)
    assert sent == []
    return under


def test_a_double_tap_on_play_with_the_last_card_leaves_the_result(visit, server):
    game = find(Rules.preset("race"), lambda view: len(view.hand) == 1 and view.plays)
    player = stage(visit(PHONE), server, game)
    player.card(player.playable()[0]).tap()
    play, result = middle(player.page.locator("#play")), player.page.locator("#result")
    assert "Play again" in double_tap(player, play, expect(result).to_be_visible)
    expect(result).to_be_visible()
    player.page.tap("#next")
    expect(result).to_be_hidden()


def test_a_guarded_control_works_as_soon_as_the_finger_has_been_elsewhere(visit, server):
    game = find(Rules.preset("race"), lambda view: len(view.hand) == 1 and view.plays)
    player = stage(visit(PHONE), server, game)
    page = player.page
    page.clock.set_fixed_time(1000)
    player.card(player.playable()[0]).tap()
    page.tap("#play")
    page.wait_for_selector("#next", state="attached")
    page.evaluate("document.getAnimations().forEach((animation) => animation.pause())")
    page.touchscreen.tap(*middle(page.locator("#headline")))
    page.touchscreen.tap(*middle(page.locator("#next")))
    expect(page.locator("#result")).to_be_hidden()


def test_a_double_tap_removes_one_seat_and_a_person_only_when_confirmed(visit):
    mio, ann = visit(PHONE), visit()
    link = open_table(mio, "Mio")
    mio.button("Add CPU").click()
    join(ann, link, "Ann")
    rows = mio.page.locator(".roster .person")
    expect(rows).to_have_count(3)
    cross = middle(mio.button("Remove CPU1"))
    assert "Remove Ann" in double_tap(mio, cross, lambda: expect(rows).to_have_count(2))
    expect(mio.page.locator("dialog[open]")).to_have_count(0)

    mio.button("Remove Ann").tap()
    expect(mio.page.locator("dialog[open]")).to_contain_text("Remove Ann from the table?")
    mio.assert_accessible()
    expect(rows).to_have_count(2)
    mio.page.clock.set_fixed_time(1002)
    mio.page.tap("dialog[open] [data-confirm]")
    expect(ann.page.locator("main")).to_contain_text("removed you")
    expect(ann.button("Join")).to_have_count(0)
    mio.page.clock.set_fixed_time(1003)
    mio.button("Let back in").tap()
    expect(mio.button("Let back in")).to_have_count(0)
    join(ann, link, "Ann")


@pytest.mark.parametrize(
    ("control", "shows", "text"),
    [("Invite link", "#copied", "Copied"), ("Add CPU", ".roster", "CPU1")],
)
def test_a_tap_before_the_scripts_have_come_is_not_lost(visit, control, shows, text):
    mio, held = visit(PHONE), []
    link = open_table(mio, "Mio")
    mio.page.route("**/js/friends/friends.js", lambda route: held.append(route))
    mio.page.goto(link, wait_until="commit")
    mio.button(control).tap()
    assert mio.page.evaluate("document.readyState") != "complete"
    held.pop().continue_()
    expect(mio.page.locator(shows)).to_contain_text(text)
