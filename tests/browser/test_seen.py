"""What a player can see: of the cards, of the menu and of the home page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules_engine import Rules
from tests.browser.friends import join, open_table
from tests.browser.staging import stage, staged
from tests.browser.test_sizes import switch
from tests.positions import find

SEEN = Path(__file__).with_name("seen.js").read_text()
SMALL = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
CONTROLS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .filter((node) => node.checkVisibility()).length"""
SIZES = """() => {
    const isLarge = document.documentElement.matches('[data-on~="large_print"]');
    const shown = [...document.querySelectorAll("#table *")].map((node) => {
        const face = getComputedStyle(node, "::before");
        if (node.matches("#hand .card")) {
            return isLarge ? parseFloat(face.fontSize) : parseFloat(face.width) * 0.37;
        }
        const hasText = [...node.childNodes].some((child) => child.nodeValue?.trim());
        const isRead = (hasText || node.matches("[data-filled]")) && node.checkVisibility();
        return isRead ? parseFloat(getComputedStyle(node).fontSize) : 0;
    });
    return shown;
}"""


def after_a_pass(players):
    def is_wanted(view):
        has_passed = view.history and view.history[-1].move.is_pass
        return has_passed and len(view.plays) > 1 and len(view.hand) > 36 // players

    return find(Rules(), is_wanted, players)


def test_every_rank_and_suit_is_uncovered_and_large_print_shrinks_nothing(visit, server):
    me, faults = visit(), []
    page = me.page
    for players, url in zip(
        (2, 4, 6), staged(me, server, map(after_a_pass, (2, 4, 6))), strict=True
    ):
        page.goto(url)
        for width, height in (320, 568), (360, 640), (1366, 768):
            page.set_viewport_size({"width": width, "height": height})
            sizes = []
            for large in "off", "on":
                page.evaluate(
                    "(on) => document.documentElement.dataset.on = on",
                    "large_print" * (large == "on"),
                )
                label = f"{players} at {width}, large {large}"
                sizes.append(page.evaluate(SIZES))
                for card in me.playable():
                    me.card(card).focus()
                    page.keyboard.press("Enter")
                    faults += [f"{label}: {fault}" for fault in page.evaluate(SEEN)]
                    page.keyboard.press("Escape")
            shrunk = {(a, b) for a, b in zip(*sizes, strict=True) if 0 < b < a - 0.5}
            faults += [f"{players} at {width}: {a} px became {b}" for a, b in shrunk]
    assert not faults, "\n".join(dict.fromkeys(faults))


def test_pass_with_a_card_selected_only_puts_the_card_back(visit, server):
    me = stage(visit(SMALL), server, after_a_pass(4))
    version = me.version
    me.card(me.playable()[0]).tap()
    me.page.tap("#pass")
    expect(me.page.locator("#prompt")).to_contain_text("Press Pass again")
    assert me.version == version
    me.page.wait_for_timeout(550)
    me.page.tap("#pass")
    me.wait_past(version)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_tables_menu_is_in_sight_and_no_switch_moves(visit, server, language):
    me = visit(SMALL)
    open_table(me, "Mio")
    me.button("Add CPU").click()
    me.button("Start").click()
    expect(me.page.locator("#layout")).to_be_visible()
    switch(me, server, django_language=language)
    me.page.reload()
    me.page.click(".menu > summary")
    controls = me.page.locator(".menu-panel :is(.at-hand > *, .switches input, #pace)").all()
    before = [control.bounding_box() for control in controls]
    me.page.check("[data-preference=large_print]")
    assert [control.bounding_box() for control in controls] == before
    for control in controls:
        expect(control).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", [SMALL, LAPTOP])
def test_a_newcomer_meets_few_controls_and_custom_keeps_its_choices(visit, size):
    me = visit(size)
    assert me.page.evaluate(CONTROLS) <= 22
    me.choose(players=3)
    expect(me.page.locator("[name=preset]:visible")).to_have_count(3)
    me.button("Adjust").click()
    me.choose(passes=5)
    me.choose(preset="western")
    me.choose(preset="custom")
    expect(me.page.locator("[name=passes]")).to_have_value("5")


AS_AN_IPHONE = """
    window.calls = [];
    let isAllowed = false;
    addEventListener("click", () => (isAllowed = true), true);
    Object.defineProperty(navigator, "wakeLock", { value: { async request() {
        calls.push(isAllowed ? "granted" : "refused");
        if (!isAllowed) throw new DOMException("", "NotAllowedError");
        return Object.assign(new EventTarget(), { release() {} });
    } } });
    navigator.standalone = true;
    navigator.share = async (data) => calls.push(data.url ?? data.files[0].name);
"""


def test_on_an_iphone_a_tap_keeps_the_screen_awake_and_links_and_files_are_shared(visit):
    me = visit(SMALL)
    link = open_table(me, "Mio")
    me.page.add_init_script(AS_AN_IPHONE)
    me.page.reload()
    me.page.wait_for_function("() => calls[0] === 'refused'")
    me.button("Invite link").tap()
    me.page.wait_for_function(
        "(link) => calls.includes('granted') && calls.includes(link)", arg=link
    )
    me.page.goto("/tournaments/new/")
    me.button("Get a code").tap()
    me.button("End now").first.tap()
    me.page.tap("dialog[open] [data-confirm]")
    me.link("Download as CSV").tap()
    me.page.wait_for_function("() => calls.includes('sevens-tournament.csv')")


def test_a_host_in_another_tab_sees_an_arrival_in_the_title(visit):
    mio = visit()
    link = open_table(mio, "Mio")
    mio.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    join(visit(), link, "Ann")
    expect(mio.page).to_have_title("Ann has joined · Sevens")
