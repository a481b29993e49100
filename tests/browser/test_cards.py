"""How the cards look and move."""

import re

import pytest
from playwright.sync_api import expect

from rules_engine import Rules
from tests.browser.friends import join, open_table, start
from tests.browser.player import PHONE
from tests.browser.staging import stage, staged
from tests.browser.test_friends import Signal
from tests.browser.test_taps import middle
from tests.positions import find
from tests.replays import finished

MOVING = {"reduced_motion": "no-preference"}
# Every scripted animation is noted and held at its start, however slow this machine is.
HOLD = """
    window.moved = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) {
        const animation = animate.apply(this, args);
        if (this.matches(".button")) return animation;
        moved.push(this.dataset.spot ?? this.dataset.card ?? this.dataset.face ?? this.localName);
        animation.pause();
        return animation;
    };
"""
TWO_TO_PLAY = find(Rules(), lambda view: len(view.plays) > 1 and view.held)


def turn_on(player, label):
    player.page.click(".menu > summary")
    player.page.get_by_label(label).check()
    player.page.keyboard.press("Escape")


def test_a_card_sets_off_before_the_server_answers_and_comes_back_if_refused(visit, server):
    me = stage(visit(PHONE, **MOVING), server, TWO_TO_PLAY)
    page, card, held = me.page, me.playable()[0], []
    ghost, hand = page.locator(".ghost"), me.hand()
    page.route("**/move/", lambda route: held.append(route))
    me.card(card).tap()
    # In the very task that handles the tap, so no round trip can come into it.
    assert (
        page.evaluate("play.click(), document.querySelector('.ghost').getAnimations()[0].playState")
        == "running"
    )
    page.wait_for_function("() => !document.querySelector('.ghost').getAnimations().length")
    assert middle(ghost) == pytest.approx(middle(me.spot(card)), abs=2)
    assert card not in me.filled()

    held.pop().continue_(post_data=f"version={me.version}&move=JK:SA")
    expect(page.locator("#notice")).to_contain_text("You don’t have the joker.")
    expect(ghost).to_have_count(0)
    expect(me.card(card)).to_have_css("opacity", "1")
    assert me.hand() == hand

    page.unroute("**/move/")
    me.button("Play").tap()
    expect(me.spot(card)).to_have_attribute("data-filled", "")
    expect(ghost).to_have_count(0)


def test_dragging_one_tap_and_a_held_chip(visit, server):
    me = visit()
    dragged, tapped = staged(me, server, [TWO_TO_PLAY] * 2)
    page, mouse = me.page, me.page.mouse
    page.goto(dragged)
    spot, rounds = next(
        s for s in TWO_TO_PLAY.view(0).held.items() if s[0] not in TWO_TO_PLAY.hands[0]
    )
    me.spot(spot).click()
    expect(page.locator("#notice")).to_contain_text(
        f"{spot.label} has been free to go down for {rounds}"
    )

    card, version = me.playable()[0], me.version
    for target in (page.locator("#pass"), me.spot(card)):
        assert me.version == version
        mouse.move(*middle(me.card(card)))
        mouse.down()
        mouse.move(*middle(target), steps=3)
        mouse.up()
        expect(page.locator(".ghost")).to_have_count(0)
    expect(me.spot(card)).to_have_attribute("data-filled", "")

    page.goto(tapped)
    turn_on(me, "One tap plays")
    me.card(card).click()
    expect(me.spot(card)).to_have_attribute("data-filled", "")


def test_it_passes_for_me_only_when_asked_and_where_that_is_free(visit, server):
    me = visit()
    presets = ("western", "chips", "standard", "only_when_stuck")
    games = [find(Rules.preset(name), lambda view: not view.plays) for name in presets]
    free, *costly = staged(me, server, games)
    sent = []
    me.page.on("request", lambda request: "/move/" in request.url and sent.append(request.url))
    me.page.clock.install()
    me.page.goto(free)
    me.page.clock.run_for(1000)
    assert sent == []
    version = me.version
    turn_on(me, "Pass for me")
    me.wait_past(version)
    for address in costly:
        me.page.goto(address)
        me.page.clock.run_for(1000)
        assert not any(address in url for url in sent)


def test_the_deal_is_shown_once_and_a_tap_skips_it(visit):
    me = visit(**MOVING)
    me.page.context.add_init_script(HOLD)
    me.start().page.wait_for_function("() => moved.includes('back')")
    assert {"S7", "H7", "D7", "C7", *me.hand()} <= set(me.page.evaluate("moved"))
    me.wait_for_turn()  # play has gone on, with every animation held
    me.page.click("#prompt")
    expect(me.page.locator(".ghost")).to_have_count(0)
    assert me.page.evaluate("document.getAnimations().every((a) => a.playState !== 'paused')")
    me.page.reload()
    assert me.page.evaluate("moved") == []


def test_an_elimination_the_joker_and_a_win_each_have_their_moment(visit, server):
    spill = find(Rules(passes=1), lambda v: v.pass_eliminates and not v.plays and len(v.hand) > 5)
    joker = find(Rules(joker="force"), lambda view: any(m.joker_spot for m in view.plays))
    win = find(Rules.preset("race"), lambda view: len(view.hand) == 1 and view.plays)
    me = visit(**MOVING)
    me.page.context.add_init_script(HOLD)
    expected = [set(map(str, spill.hands[0])), {"JK"}, {"h2", "i"}]
    for address, cards in zip(staged(me, server, [spill, joker, win]), expected, strict=True):
        me.page.goto(address)
        me.page.keyboard.press("Shift")
        me.page.evaluate("moved.length = 0")
        me.take_turn()
        assert cards <= set(me.page.evaluate("moved"))


def test_friends_faces_a_screen_kept_awake_and_no_replay_on_reconnecting(visit):
    mio, ann = visit(), visit(PHONE, **MOVING)
    ann.page.context.add_init_script(f"""{HOLD}
        window.asked = [];
        WakeLock.prototype.request = async (kind) => {{
            asked.push(kind);
            return Object.assign(new EventTarget(), {{ release() {{}} }});
        }};
        Navigator.prototype.vibrate = () => asked.push("vibrate");
    """)
    signal = Signal(ann)
    join(ann, open_table(mio, "Mio", players=2), "Ann")
    ann.button("Koala").click()
    expect(mio.page.locator(".person .koala")).to_be_visible()
    turn_on(ann, "Vibrate")
    assert "vibrate" not in ann.page.evaluate("asked")
    start(mio, ann)
    expect(mio.page.locator(".seat .koala")).to_be_visible()
    ann.page.keyboard.press("Shift")
    if ann.status == "your-turn":
        ann.take_turn()
    mio.wait_for_turn()

    signal.cut()
    expect(ann.page.get_by_text("Reconnecting…")).to_be_visible()
    ann.page.evaluate("moved.length = 0")
    mio.take_turn()
    signal.restore()
    ann.wait_for_turn()
    assert ann.page.evaluate("moved") == []
    assert set(ann.page.evaluate("asked")) == {"screen", "vibrate"}

    ann.button("React").tap()
    tray, layout = (ann.page.locator(part).bounding_box() for part in ("#reactions", "#layout"))
    assert tray["y"] + tray["height"] <= layout["y"]


def contrast(*colours):
    def light(colour):
        parts = (int(part) / 255 for part in re.findall(r"\d+", colour))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    low, high = sorted(map(light, colours))
    return (high + 0.05) / (low + 0.05)


def test_cards_stay_legible_and_in_their_row_and_the_result_says_why(visit, server):
    me = stage(visit(PHONE), server, find(Rules(), lambda view: len(view.hand) > 11))
    page, rows = me.page, {}
    turn_on(me, "Four-colour deck")

    def look():
        for card, top, ink, paper in page.eval_on_selector_all(
            "#hand .card",
            """cards => cards.map((card) => {
                const { color, backgroundColor } = getComputedStyle(card);
                return [card.dataset.card, card.offsetTop, color, backgroundColor];
            })""",
        ):
            assert contrast(ink, paper) >= 4.5
            assert rows.setdefault(card[0], top) == top
        assert me.values("#layout .mine", "data-spot") == me.hand()

    me.play_to_the_end(each_turn=look)
    assert rows["S"] == rows["H"] < rows["D"] == rows["C"]

    stage(me, server, finished("standard"))
    expect(page.locator("#story")).to_have_text(
        "Your passes ran out after \u2068CPU3\u2069 sat on the ♦6 for 7 rounds, "
        "with your ♦A behind it."
    )
    # The suits in the sentence come from our own font, which has no emoji.
    inspector = page.context.new_cdp_session(page)
    inspector.send("DOM.enable")
    inspector.send("CSS.enable")
    root = inspector.send("DOM.getDocument")["root"]["nodeId"]
    line = inspector.send("DOM.querySelector", {"nodeId": root, "selector": "#story span"})
    page.evaluate("document.fonts.ready")
    fonts = inspector.send("CSS.getPlatformFontsForNode", line)["fonts"]
    assert [font["glyphCount"] for font in fonts if font["isCustomFont"]] == [2]


def test_text_follows_the_browsers_font_size(visit, server):
    me = stage(visit(PHONE), server, TWO_TO_PLAY)
    sizes = """() => ["#prompt", ".seat:last-child bdi", "#pass", ".chip", ".held"].map(
        (selector) => parseFloat(getComputedStyle(document.querySelector(selector)).fontSize))"""
    usual = me.page.evaluate(sizes)
    inspector = me.page.context.new_cdp_session(me.page)
    inspector.send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    assert all(now > 1.3 * then for now, then in zip(me.page.evaluate(sizes), usual, strict=True))
