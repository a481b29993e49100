import random
import re

from django.template.loader import render_to_string
from playwright.sync_api import expect

from rules_engine import PASS, Game, Rules
from tests.browser.player import PHONE
from tests.browser.staging import stage
from tests.browser.test_replay import replaying
from tests.browser.test_sizes import SCREENS, faults_at_every_size
from tests.positions import find
from tests.replays import cards, positions
from tests.tables import soup

UNDER_THE_PASS_NOTE = """() => {
  const note = document.querySelector("#pass-note").getBoundingClientRect();
  return [...document.querySelectorAll("#hand .card")].filter((card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return left < note.right && right > note.left && top < note.bottom && bottom > note.top;
  }).length;
}"""


def thrown_away():
    """Seat 0 passes on its last card, and seat 1 goes out first: an error by any measure."""
    for seed in range(3000):
        rng = random.Random(seed)
        game, thrown = Game.deal(Rules(), 4, rng), False
        while not game.is_over:
            moves = game.legal_moves()
            about_to_go_out = all(len(h) == 1 and h <= game.layout.open for h in game.hands[:2])
            throw = game.turn == 0 and about_to_go_out and PASS in moves
            game = game.play(PASS if throw else rng.choice(moves[:-1] or moves))
            thrown = thrown or throw
        if thrown:
            return game
    raise AssertionError("no such game")


def test_review_a_mistake_try_it_again_and_take_a_hint(visit):
    game = thrown_away()
    player = replaying(visit(PHONE), game)
    page = player.page
    player.button("Review").click()
    expect(page.locator("#accuracy")).to_be_visible(timeout=120_000)
    expect(page.locator("#graph")).to_be_hidden()
    page.click("#details summary")
    expect(page.locator("#graph")).to_be_visible()
    player.assert_accessible()
    page.keyboard.press("Escape")

    player.button("Next mistake").click()
    expect(page.locator("#caption")).to_contain_text("Can you find it?")
    move = player.version
    faults = faults_at_every_size(player, "before-error")
    page.click("#forward")
    expect(page.locator("#why")).to_be_visible()
    assert faults + faults_at_every_size(player, "after-error") == []
    player.assert_accessible()
    page.click("#back")

    player.button("More controls").click()
    page.get_by_label("Seat to see it from").select_option("1")
    expect(page.locator("#start-review")).to_be_visible()
    page.get_by_label("Seat to see it from").select_option("0")
    expect(page.locator("#caption")).to_contain_text("Can you find it?")

    player.button("Try from here").click()
    page.wait_for_url("**/table/*/")
    hand = cards(positions(game)[move].hands[0])
    assert (player.status, player.hand()) == ("your-turn", hand)
    with page.expect_response("**/hint/") as reply:
        player.button("Hint").click()
    hint, version = soup(reply.value.text()).select_one("#hint-reply"), player.version
    expect(page.locator("#advice")).to_have_text(hint.text)
    player.assert_fits()
    player.assert_accessible()
    page.click("#pass.hinted, #play:not([aria-disabled=true])")
    player.wait_past(version)
    assert hint["data-move"] not in player.hand()

    player.play_to_the_end()
    player.button("Play again").click()
    expect(player.table).to_have_attribute("data-status", "your-turn")
    assert player.hand() == hand
    page.goto("/history/")
    expect(page.locator(".entry")).to_have_count(0)


def test_a_hint_selects_a_bridge_or_the_pass(visit, server):
    def two_bridges(view):
        return len({move.joker_spot for move in view.plays} - {None}) > 1 and not view.pass_bar

    game = find(Rules(joker="bridge", passes=5, bonus_passes=True), two_bridges)
    player = stage(visit(PHONE), server, game)
    page, bridge = player.page, game.view(0).plays[-1]

    def hinted(move):
        hint = {"move": move, "shown": f"Because {move}", "version": player.version}
        body = render_to_string("coach/hint.html", hint)
        page.route("**/hint/", lambda route: route.fulfill(body=body))
        player.button("Hint").click()
        expect(page.locator("#advice")).to_have_text(f"Because {move}")

    hinted("pass")
    expect(page.locator("#pass")).to_have_class(re.compile("hinted"))
    hinted(str(bridge))
    expect(page.locator("#pass")).not_to_have_class(re.compile("hinted"))
    assert player.values("#layout .lit", "data-spot") == [str(bridge.joker_spot)]
    assert player.values("#hand .lit", "data-card") == [str(bridge.card)]
    player.assert_fits()
    player.button("Play joker").click()
    expect(player.spot(str(bridge.card))).to_have_attribute("data-filled", "")


def test_a_hint_asked_for_while_hard_compiles_comes_by_itself(visit):
    player = visit().start()
    player.wait_for_turn()
    address = player.page.get_attribute("#hint", "hx-post")
    wait = {"refusal": "Hard is getting ready", "retry": address, "version": player.version}
    body = render_to_string("coach/hint.html", wait)
    player.page.route("**/hint/", lambda route: route.fulfill(status=429, body=body), times=1)
    player.button("Hint").click()
    expect(player.page.locator("#notice")).to_contain_text("getting ready")
    expect(player.page.locator("#prompt")).to_have_class("hinted")


def test_the_odds_of_a_pass_cover_no_card(visit):
    player = replaying(visit(PHONE), thrown_away())
    player.button("Review").click()
    expect(player.page.locator("#accuracy")).to_be_visible(timeout=120_000)
    player.page.keyboard.press("Escape")
    while not player.page.locator("#pass-note").count():
        version = player.version
        player.page.click("#forward")
        player.wait_past(version)
    assert len(player.hand()) > 9
    for width, height in SCREENS:
        player.page.set_viewport_size({"width": width, "height": height})
        assert not player.page.evaluate(UNDER_THE_PASS_NOTE), width
