import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, SIZES

GAMES = {
    "standard": {},
    "joker_tunnel": {"preset": "joker_tunnel", "players": 6},
    "bridge": {"preset": "custom", "joker": "bridge", "players": 5, "level": "easy"},
    "western": {"preset": "western"},
}


@pytest.mark.parametrize(("game", "size"), list(zip(GAMES, [*SIZES] * 2, strict=True)))
def test_a_whole_game(visit, size, game):
    me = visit(SIZES[size]).start(**GAMES[game])
    me.play_to_the_end(each_turn=me.assert_fits)
    me.assert_fits()
    places = me.page.locator(".result .medal").all_text_contents()
    assert places == ["1st", "2nd", "3rd", "4th", "5th", "6th"][: GAMES[game].get("players", 4)]

    # Entries came a few at a time, by socket and in replies.
    gathered = me.log()
    me.page.reload()
    assert me.log() == gathered

    me.button("Play again").click()
    expect(me.page.locator("#hand [data-card]").first).to_be_visible()


def test_a_game_resumes_after_a_server_restart(visit, own_server):
    me = visit(PHONE, own_server.start()).start(preset="western")
    assert me.play_turns(3)
    before = me.version, me.hand(), me.filled(), me.log()
    me.page.goto("about:blank")
    own_server.stop()
    own_server.start(SEVENS_CPU_DELAY="3600")

    me.page.goto("/")
    me.link("Continue").click()
    expect(me.table).to_have_attribute("data-status", "your-turn")
    assert (me.version, me.hand(), me.filled(), me.log()) == before

    # Once more with the page open and a CPU to move.
    me.take_turn()
    own_server.stop()
    expect(me.page.get_by_text("Reconnecting…")).to_be_visible()
    own_server.start(SEVENS_CPU_DELAY="0")
    me.play_to_the_end()
    expect(me.page.get_by_text("Reconnecting…")).to_be_hidden()
