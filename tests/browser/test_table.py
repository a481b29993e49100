import re

import pytest
from playwright.sync_api import expect

from rules_engine import JOKER, Rules
from tests.browser.player import EACH_SIZE, PHONE, SIZES, Player
from tests.browser.staging import stage
from tests.positions import find


def two_way_bridges(view):
    spots = [move.joker_spot for move in view.plays if move.joker_spot]
    return [spot for spot in spots if spots.count(spot) == 2]


@pytest.mark.parametrize("size", EACH_SIZE)
def test_no_serious_accessibility_findings(visit, server, size):
    me = visit(SIZES[size])
    me.assert_fits(scrolls=True)
    me.choose(preset="custom")
    me.assert_accessible()
    rules = Rules(passes=1, joker="force", ends="tunnel")
    game = find(rules, lambda v: v.held and v.layout.stranded and v.layout.closed_ends and v.plays)
    stage(me, server, game).assert_accessible()
    me.button("Rules:").click()
    expect(me.page.locator("dialog[open]")).to_contain_text("Tunnel: wraps")
    me.assert_accessible()
    me.page.keyboard.press("Escape")
    me.play_to_the_end()
    me.assert_accessible()


def test_a_bridge_with_two_cards_to_choose_from(visit, server):
    game = find(Rules(joker="bridge", lay_sevens=False), two_way_bridges)
    spot = two_way_bridges(game.view(0))[0]
    cards = [move.card for move in game.legal_moves() if move.joker_spot == spot]
    me = stage(visit(PHONE), server, game)
    me.card(JOKER).tap()
    lit = {str(move.joker_spot) for move in game.legal_moves() if move.joker_spot}
    assert set(me.values("#layout .lit", "data-spot")) == lit
    me.spot(spot).tap()
    assert set(me.values("#hand .lit", "data-card")) == set(map(str, cards))
    me.card(cards[1]).tap()
    expect(me.page.locator(".log")).to_contain_text(f"the joker. You played {cards[1].label}.")


def test_an_eliminating_pass_asks_first_and_then_you_can_skip(visit, own_server):
    game = find(
        Rules(passes=1), lambda v: v.pass_eliminates and not v.plays and len(v.history) < 12
    )
    me = stage(visit(PHONE, own_server.start(SEVENS_CPU_DELAY="3600")), own_server, game)
    version = me.version
    me.button("Pass").tap()
    me.button("Go back").tap()
    me.page.reload()
    assert me.version == version
    me.button("Pass").tap()
    me.page.tap("dialog[open] [data-confirm]")
    expect(me.page.locator("#prompt")).to_contain_text("You were eliminated")
    me.button("Skip to the result").tap()
    expect(me.page.locator("#headline")).to_have_text("You came 4th")


def test_a_double_click_on_pass_counts_once(visit):
    me = visit().start(players=2)
    me.wait_for_turn()
    version, button = me.version, me.page.locator("#pass")
    button.hover()
    me.page.mouse.down()
    me.page.mouse.up()
    me.wait_past(version)
    me.wait_for_turn()  # the worst case: the turn is back before the second click
    me.page.mouse.down(click_count=2)
    me.page.mouse.up(click_count=2)
    me.page.reload()
    assert me.log().count("You passed.") == 1


def test_two_tabs_stay_current(visit):
    me = visit().start()
    other = Player(me.page.context.new_page())
    other.page.goto(me.page.url)
    for acting, watching in ((me, other), (other, me)):
        acting.play_turns(1)
        expect(watching.table).to_have_attribute("data-version", str(acting.version))
        assert (watching.hand(), watching.log()) == (acting.hand(), acting.log())


def test_a_whole_game_by_keyboard_is_announced(visit):
    me = visit().start(preset="western", players=6)
    keys = me.page.keyboard

    def tab_to(selector):
        for _ in range(40):
            if me.page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reached {selector}")

    while me.wait_for_turn():
        version, playing = me.version, bool(me.playable())
        tab_to("[data-playable]" if playing else "#pass")
        keys.press("Enter")
        if playing:
            expect(me.page.locator(":focus")).to_have_attribute("aria-pressed", "true")
            keys.press("Space")
        me.wait_past(version)
        me.wait_for_turn()
        expect(me.page.locator("#table :focus")).to_have_count(1)
        expect(me.page.locator("#announcer")).to_contain_text(re.compile(r"played \w+ of \w+s\."))


def test_sound_deck_and_pace_are_remembered(visit):
    me = visit()
    me.page.context.add_init_script("""
        window.sounds = 0;
        const start = AudioScheduledSourceNode.prototype.start;
        AudioScheduledSourceNode.prototype.start = function (...args) {
            window.sounds++;
            return start.apply(this, args);
        };
    """)
    me.start().play_turns(1)
    assert me.page.evaluate("sounds") == 0
    me.button("Sound: off").click()
    me.page.click(".menu > summary")
    me.page.get_by_label("Four-colour deck").check()
    me.page.get_by_label("Fast").check()

    me.page.goto("/")
    me.start().play_turns(1)
    expect(me.button("Sound: on")).to_be_visible()
    assert me.page.evaluate("sounds") > 0
    expect(me.page.get_by_label("Fast")).to_be_checked()
    inks = {me.spot(f"{s}7").evaluate("spot => getComputedStyle(spot).color") for s in "SHDC"}
    assert len(inks) == 4


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_cards_fly_unless_motion_is_reduced(visit, motion, moves):
    me = visit(reduced_motion=motion).start(players=2)
    me.page.evaluate("""() => {
        window.flown = false;
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...args) {
            const animation = animate.apply(this, args);
            const { duration } = animation.effect.getTiming();
            flown ||= this.matches(".card, [data-spot]") && duration > 0;
            return animation;
        };
    }""")
    me.page.keyboard.press("Shift")  # which skips the deal
    me.play_turns(2)
    assert me.page.evaluate("flown") == moves


def test_abandoning_asks_first(visit):
    me = visit(PHONE).start()
    me.page.tap(".menu > summary")
    me.button("Abandon game").tap()
    me.page.tap("dialog[open] [data-confirm]")
    expect(me.button("Start")).to_be_visible()
    expect(me.link("Continue")).to_have_count(0)
