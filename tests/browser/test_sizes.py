"""Every screen of a game, at every size of phone, tablet and desktop, in three languages."""

import os

import pytest
from django.template.loader import render_to_string
from django.utils import translation
from playwright.sync_api import expect

from rules_engine import Rules
from tests.browser.friends import join, open_table, start
from tests.browser.staging import staged
from tests.browser.test_replay import replaying
from tests.positions import find
from tests.replays import finished

SCREENS = [(375, 553), (360, 560), (320, 568), (667, 375), (740, 320), (768, 1024), (1280, 800)]
LANGUAGES = pytest.mark.parametrize("language", ["en", "ja", "zh-hans"])
PLAYERS = range(2, 7)
FULLEST = "deal2", "late6", "result6", "match"
LONG = Rules(joker="force", lay_sevens=False, passes=5)


def faults_at_every_size(player, name):
    """SEVENS_SCREENSHOTS names a folder in which to keep a picture of each."""
    page, faults, usual = player.page, [], player.page.viewport_size
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        label = f"{name}-{width}x{height}"
        faults += [f"{label} {fault}" for fault in player.faults()]
        if folder := os.environ.get("SEVENS_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{label}.png")
    page.set_viewport_size(usual)
    return faults


def longest_hand(players):
    most = -(-53 // players)
    return find(LONG, lambda view: len(view.hand) == most and len(view.plays) > 1, players)


def switch(player, server, **cookies):
    url = server.url
    player.page.context.add_cookies(
        [{"name": k, "value": v, "url": url} for k, v in cookies.items()]
    )


def coached(language):
    game = {"review": {"accuracy": 100}, "key": "k", "first_error": 1}
    with translation.override(language):
        return render_to_string("coach/at_result.html", {"game": game, "match_url": "/"})


def test_the_table_and_the_result(visit, server):
    faults = []
    me = visit()
    games = {f"deal{n}": longest_hand(n) for n in PLAYERS}
    for n in (4, 6):
        games[f"late{n}"] = find(
            Rules(joker="force", ends="tunnel", bonus_passes=True),
            lambda v: v.held and v.plays and any(seat.eliminated for seat in v.seats),
            n,
        )
    games |= {f"result{n}": finished("standard", n) for n in PLAYERS}
    games["chips"] = finished("chips", 6)
    tables = dict(zip(games, staged(me, server, games.values()), strict=True))
    # Results are measured with the coach's longest line, without waiting for a review.
    me.page.route("**/review/", lambda route: route.fulfill(body=coached(language)))
    tables["match"] = staged(me, server, [games["chips"]], length=5)[0]
    for language, large in (("en", "off"), ("ja", "off"), ("zh-hans", "off"), ("en", "on")):
        switch(me, server, django_language=language, sevens_large_print=large)
        for name in tables if (language, large) == ("en", "off") else FULLEST:
            me.page.goto(tables[name])
            expect(me.page.locator(".coached:empty")).to_have_count(0)
            faults += faults_at_every_size(me, f"{name}-{language}{'-large' * (large == 'on')}")
    assert not faults, "\n".join(faults)


@LANGUAGES
def test_the_lesson(visit, language):
    faults = []
    me = visit(path="/?rules=standard", locale=language)
    me.page.click(".learn button")
    for step in range(1, 8):
        expect(me.page.locator("#lesson b")).to_have_text(f"{step}/7")
        me.wait_for_turn()
        faults += faults_at_every_size(me, f"lesson{step}-{language}")
        if step < 7:
            pointed = me.page.locator(".pointed")
            if pointed.get_attribute("data-card"):
                pointed.click()
            pointed.click()
    assert not faults, "\n".join(faults)


def test_the_replay(visit, server):
    faults = []
    me = visit()
    me.page.route("**/frames/*", lambda route: route.abort())  # only stepping needs them
    for players in PLAYERS:
        switch(me, server, django_language="en")
        # In a race the 7s stay in the hands, which are then at their longest.
        address = replaying(me, finished("race", players), ("W" * 150,) * players).page.url
        for language in ("en", "ja", "zh-hans") if players == PLAYERS[-1] else ("en",):
            switch(me, server, django_language=language)
            for name, query in (("", "move=1"), ("-open", "hands=open"), ("-end", "move=999")):
                me.page.goto(f"{address}?{query}")
                faults += faults_at_every_size(me, f"replay{players}{name}-{language}")
    assert not faults, "\n".join(faults)


def test_a_table_of_friends_with_everything_on(visit, server):
    faults = []
    mio, ann, watcher = visit(), visit(), visit()
    link = open_table(mio, "Mio", players=6, preset="chips", length=5, timer=60)
    join(ann, link, "Bartholomew the Second")
    for seats in range(3, 7):
        mio.button("Add CPU").click()
        expect(mio.page.locator(".roster .person")).to_have_count(seats)
    start(mio, ann)
    for language in ("en", "ja", "zh-hans"):
        for name, person in (("friends", mio), ("watching", watcher)):
            switch(person, server, django_language=language)
            person.page.goto(link)
            faults += faults_at_every_size(person, f"{name}-{language}")
    assert not faults, "\n".join(faults)
