"""A match fits a small phone, from its totals to its finale, however many play."""

import pytest
from django.template.loader import render_to_string
from django.utils import translation
from playwright.sync_api import expect

from accounts.identity import guest_identity
from tests.browser.friends import join, open_table, start
from tests.browser.test_sizes import PLAYERS, faults_at_every_size, switch

PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
CUT_NAMES = """names => names.filter((name) => name.scrollWidth > name.clientWidth)
    .map((name) => name.textContent)"""
# As much as a promotion adds to a finale.
TWO_MORE_LINES = """() => document.querySelector("#result-buttons").insertAdjacentHTML(
    "beforebegin", '<p class="help">One line<br>and another</p>')"""


def matches(player, server, wanted):
    """A table for each (preset, players, length, games played, whether the next is dealt)."""
    cookies = {cookie["name"]: cookie["value"] for cookie in player.page.context.cookies()}
    keys = server.run(f"""
        from accounts.models import Player
        from games.tables import actions
        from rules_engine import Rules
        from tests.tables import finish_game, solo, to_a_persons_turn
        me = Player.objects.get_or_create(identity={guest_identity(cookies)!r})[0]
        for preset, players, length, played, is_dealt in {wanted}:
            key = solo(me, Rules.preset(preset), players=players, length=length).key
            for number in range(1, played + 1):
                finish_game(key)
                if number < played or is_dealt:
                    actions.next_game(key, me.identity)
            to_a_persons_turn(key)
            print(key)
    """)
    return [f"/table/{key}/" for key in keys.split()]


def answer_reviews(player, language="en"):
    """With the longest line, and no wait."""
    moment = {"move": "♥10", "game": 5, "url": "/"}
    match = {"accuracy": 100, "best": moment, "worst": moment}
    with translation.override(language):
        context = {"game": {"review": True}, "match": match, "match_url": "/"}
        line = render_to_string("coach/at_result.html", context)
    player.page.route("**/suggestion/", lambda route: route.fulfill(body=""))
    player.page.route("**/review/*", lambda route: route.fulfill(body=line))


def at(player, address):
    player.page.goto(address)
    expect(player.page.locator(".afterwards > .coached:empty")).to_have_count(0)


def test_every_total_is_in_sight(visit, server):
    me, faults = visit(PHONE), []
    wanted = [("standard", n, 3, 2, True) for n in PLAYERS] + [("chips", 6, 3, 2, True)]
    for (preset, players, *_), address in zip(wanted, matches(me, server, wanted), strict=True):
        for large in "off", "on":
            switch(me, server, sevens_large_print=large)
            me.page.goto(address)
            totals = me.page.locator("[data-total]")
            expect(totals).to_have_count(players)
            for total in totals.all():
                expect(total).to_be_in_viewport(ratio=1)
            faults += faults_at_every_size(me, f"totals-{preset}{players}-{large}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_finale_fits_with_room_to_spare(visit, server, language):
    me, faults = visit(PHONE, locale=language), []
    answer_reviews(me, language)
    wanted = [("standard", n, 3, 3, False) for n in PLAYERS]
    for players, address in zip(PLAYERS, matches(me, server, wanted), strict=True):
        at(me, address)
        me.page.evaluate(TWO_MORE_LINES)
        expect(me.page.locator(".podium .p1").first).to_be_in_viewport(ratio=1)
        faults += faults_at_every_size(me, f"finale{players}-{language}")
    assert not faults, "\n".join(faults)
    me.assert_accessible()
    me.page.goto("/history/")
    me.page.locator(".entry.match > .line .button").first.click()
    expect(me.page.locator(".one-match .entry")).to_have_count(3)
    expect(me.page.locator(".sheet")).to_have_css("display", "table")
    me.assert_fits(scrolls=True)
    me.assert_accessible()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_finale_among_friends_and_on_a_shared_device(visit, server, language):
    mum, ann = visit(PHONE), visit(PHONE)
    link = open_table(mum, "Mum", players=6, preset="western", length=3)
    mum.button("Add someone here").click()
    mum.page.get_by_label("Name", exact=True).fill("Kid")
    mum.page.keyboard.press("Enter")
    expect(mum.page.locator(".roster .person")).to_have_count(2)
    join(ann, link, "Bartholomew the Second")
    for seats in range(4, 7):
        mum.button("Add CPU").click()
        expect(mum.page.locator(".roster .person")).to_have_count(seats)
    start(mum, ann)
    while ann.status != "your-turn" and not mum.page.locator("#show").count():
        mum.page.wait_for_timeout(50)
    for player in mum, ann:
        expect(player.page.locator("[data-total]:visible")).to_have_count(6)
        answer_reviews(player, language)
    server.run(f"from tests.tables import finish_match; finish_match({link.split('/')[-2]!r})")
    faults = []
    for name, player in ("shared", mum), ("friends", ann):
        switch(player, server, django_language=language)
        at(player, link)
        expect(player.page.locator(".podium .p1").first).to_be_in_viewport(ratio=1)
        faults += faults_at_every_size(player, f"finale-{name}-{language}")
    assert not faults, "\n".join(faults)


def test_a_long_sheet_keeps_its_names_in_large_print(visit, server):
    me = visit({**PHONE, "viewport": {"width": 360, "height": 640}})
    answer_reviews(me)
    wanted = [("chips", n, 7, 7, False) for n in PLAYERS]
    wanted += [
        ("badam_satti", 6, 7, 7, False),
        ("chips", 6, 5, 5, False),
        ("chips", 6, 7, 6, False),
    ]
    for case, address in zip(wanted, matches(me, server, wanted), strict=True):
        for language in "en", "ja":
            switch(me, server, sevens_large_print="on", django_language=language)
            at(me, address)
            assert me.page.eval_on_selector_all(".sheet bdi", CUT_NAMES) == [], case
            assert me.faults() == [], case
