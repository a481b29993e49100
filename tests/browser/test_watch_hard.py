"""What a replay offers before any review: Hard's game, and a tap on an empty spot."""

from playwright.sync_api import expect

from tests.browser.player import PHONE
from tests.browser.test_replay import replaying
from tests.browser.test_sizes import faults_at_every_size


def test_watch_hard_and_go_back_to_the_game(visit):
    player = replaying(visit(PHONE))
    page = player.page
    real = page.url.split("?")[0]
    faults = faults_at_every_size(player, "unreviewed")
    page.route("**/hard/?seat=0", refuse_polls)
    player.button("Watch Hard").click()
    with page.expect_response(lambda reply: reply.status == 503):
        expect(page.get_by_role("progressbar")).to_be_visible()
    player.assert_accessible()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.unroute("**/hard/?seat=0")

    verdict = page.locator("#origin")
    expect(verdict).to_contain_text("With these cards Hard comes", timeout=120_000)
    expect(page.locator("#offer-hard")).to_be_hidden()
    for key, name in ("ArrowRight", "hard-playing"), ("End", "hard-over"):
        page.keyboard.press(key)
        faults += faults_at_every_size(player, name)
        expect(verdict).to_be_visible()
        expect(page.locator("#layout")).to_be_visible()
    assert faults == []
    player.assert_accessible()
    hards = page.url.split("?")[0]
    page.go_back()
    assert page.url.startswith(real)
    player.button("Watch Hard").click()
    page.wait_for_url(f"{hards}*")
    page.get_by_role("link", name="Back to the game").click()
    page.wait_for_url(f"{real}?move=*")


def refuse_polls(route):
    if route.request.is_navigation_request():
        route.continue_()
    else:
        route.fulfill(status=503, body="<p>Restarting</p>")


def test_a_tap_says_that_it_waits_or_that_it_failed(visit):
    page, held = replaying(visit(PHONE)).page, []
    spot = page.locator("#layout [data-spot]:not([data-filled], .mine, .dead)").first
    notice = page.locator("#notice")
    page.route("**/whose/**", lambda route: held.append(route))
    for end in (lambda route: route.abort(), lambda route: route.fulfill(status=429, body="No")):
        spot.tap()
        expect(notice).to_contain_text("Working out who holds")
        end(held.pop())
        expect(notice).to_contain_text("No answer came")
    page.unroute("**/whose/**")
    spot.tap()
    expect(page.locator("#whose")).to_be_visible()
