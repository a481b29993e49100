"""What a player must read is whole, in sight and explained."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from rules_engine import JOKER, Rules
from rules_engine.rules import ALL_PRESETS
from tests.browser.player import DESKTOP, PHONE
from tests.browser.staging import stage, staged
from tests.browser.test_sizes import LANGUAGES, PLAYERS, switch
from tests.positions import find

NARROW = PHONE | {"viewport": {"width": 360, "height": 640}}
HIDDEN = Path(__file__).with_name("seen.js").read_text()
IS_CUT = "node => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + 2"
SMALLEST_INDEX = """cards => Math.min(
    ...cards.map(card => parseFloat(getComputedStyle(card, "::before").fontSize)))"""
CUT_OPTIONS = """menus => menus.flatMap(menu => {
    const pen = document.createElement("canvas").getContext("2d");
    const style = getComputedStyle(menu);
    pen.font = `${style.fontSize} ${style.fontFamily}`;
    const room = menu.clientWidth - 2 * parseFloat(style.paddingLeft) - 20;
    return [...menu.options].map(o => o.text).filter(text => pen.measureText(text).width > room);
})"""


def crowded(players):
    """A long row of the hand, with a 10 in it that cannot be played."""
    length = {2: 15, 3: 11, 4: 9, 5: 8, 6: 7}[players]

    def is_crowded(view):
        row = [card for card in view.hand if card != JOKER and str(card)[0] in "SH"]
        waiting = {str(card) for card in row if card not in view.layout.open}
        return len(row) >= length and "S10" in waiting and len(view.plays) > 1

    return find(Rules(joker="force", lay_sevens=False), is_crowded, players)


def test_large_print_shows_every_rank_for_every_number_of_players(visit, server):
    me = visit(NARROW)
    switch(me, server, sevens_large_print="on")
    for address in staged(me, server, map(crowded, PLAYERS)):
        me.page.goto(address)
        assert me.page.evaluate(HIDDEN) == []
        assert me.page.locator("#hand .card").evaluate_all(SMALLEST_INDEX) >= 18


@LANGUAGES
def test_a_phone_has_a_key_to_both_held_chips(visit, server, language):
    def has_both(view):
        return view.plays and {card in view.hand for card in view.held} == {True, False}

    me = stage(visit(NARROW, locale=language), server, find(Rules(), has_both))
    keys = me.page.locator(".held-key i")
    for key, chip in ((keys.first, ":not(.mine) > .held"), (keys.last, ".mine > .held")):
        expect(key).to_be_in_viewport(ratio=1)
        colour = key.evaluate("key => getComputedStyle(key, '::before').backgroundColor")
        expect(me.page.locator(chip).first).to_have_css("background-color", colour)
    assert me.faults() == []
    stage(me, server, find(Rules(), lambda view: not view.held))
    expect(keys.first).to_be_hidden()


def test_a_chosen_card_stays_below_the_prompt_on_a_desktop(visit, server):
    me = visit(DESKTOP)
    games = [find(Rules(), lambda view: view.plays, players) for players in PLAYERS]
    for address in staged(me, server, games):
        me.page.goto(address)
        card = me.card(me.playable()[0])
        card.click()
        prompt, ring = me.page.locator("#prompt").bounding_box(), 4
        assert card.bounding_box()["y"] - ring >= prompt["y"] + prompt["height"]


@pytest.mark.parametrize("length", [1, 5])
def test_the_bar_cuts_no_rule_sets_name(visit, server, length):
    me, cut = visit(NARROW), []
    games = [find(rules, lambda view: True) for rules in ALL_PRESETS.values()]
    for address in staged(me, server, games, length=length):
        for language in "en", "ja":
            switch(me, server, django_language=language)
            me.page.goto(address)
            name = me.page.locator(".bar .cut")
            cut += [name.text_content()] * name.evaluate(IS_CUT)
    assert cut == []


def test_abandon_comes_after_the_settings(visit):
    me = visit(PHONE).start()
    me.page.click(".menu > summary")
    abandon = me.button("Abandon game")
    expect(abandon).to_be_in_viewport(ratio=1)
    assert abandon.bounding_box()["y"] > me.page.locator("#pace").bounding_box()["y"]


def test_the_menu_button_shows_in_forced_colours(visit):
    burger = visit(forced_colors="active").page.locator(".burger")
    assert len(Image.open(BytesIO(burger.screenshot())).getcolors()) > 1


def test_names_are_kept_from_translators_as_the_table_changes(visit):
    me = visit().start()
    me.play_turns(2)
    assert set(me.values("bdi", "translate")) == {"no"}
    assert me.page.locator(".log bdi").count() > 3


def test_the_chosen_rule_set_is_never_folded_away(visit):
    me = visit(PHONE)
    me.choose(players=3)
    me.button("Adjust").click()
    expect(me.page.locator("[name=preset][value=custom]:checked")).to_be_visible()
    me.choose(preset="tunnel")
    me.page.click(".more-rules > summary")
    expect(me.page.locator("[name=preset][value=tunnel]:checked")).to_be_visible()


@LANGUAGES
def test_on_a_desktop_no_option_is_cut_or_under_start(visit, language):
    me = visit(DESKTOP, locale=language)
    me.choose(preset="custom")
    menus = me.page.locator(".custom select:visible")
    assert menus.evaluate_all(CUT_OPTIONS) == []
    menus.last.focus()
    start = me.page.locator(".start")
    expect(start).to_be_in_viewport(ratio=1)
    box = start.bounding_box()
    assert box["y"] + box["height"] <= me.page.locator("#settings").bounding_box()["y"]


def test_the_first_load_of_the_home_page_is_under_120_kb(visit):
    page = visit(PHONE).page
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 10_000 < sum(sizes) < 120_000
