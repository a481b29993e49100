"""Friends in separate browsers."""

import time

from playwright.sync_api import expect


def with_friends(player, way):
    player.page.locator("main").get_by_role("link", name="With friends").click()
    player.link(way).click()


def open_table(player, name, **choices):
    with_friends(player, "Open a table")
    player.page.get_by_label("Name").fill(name)
    player.choose(**choices)
    player.button("Open a table").click()
    expect(player.table).to_have_attribute("data-status", "waiting")
    return player.page.input_value("#invite-url")


def join(player, link, name):
    player.page.goto(link)
    player.page.get_by_label("Name").fill(name)
    player.button("Join").click()
    expect(player.page.locator("#room-status")).to_contain_text("You are seated")
    return player


def start(host, *others):
    host.button("Start").click()
    for player in (host, *others):
        expect(player.page.locator("#layout")).to_be_visible()


def play(players, until=lambda: False):
    """Everyone takes their turns until all see the game over, or `until` holds."""
    deadline = time.monotonic() + 180
    while not until() and any(player.status != "over" for player in players):
        assert time.monotonic() < deadline, "the game is stuck"
        if player := next((p for p in players if p.status == "your-turn"), None):
            player.take_turn()
        else:
            players[0].page.wait_for_timeout(20)
