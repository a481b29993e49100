"""Covering, giving and the extra play."""

import pytest
from playwright.sync_api import expect

from rules_engine import Rules
from tests.browser.friends import join, open_table, play, start
from tests.browser.player import PHONE
from tests.browser.staging import stage, staged
from tests.browser.test_sizes import coached, faults_at_every_size, switch
from tests.positions import as_text, find, play_out

PAI_QI, RISTISEISKA, SJUAN = map(Rules.preset, ("pai_qi", "ristiseiska", "sjuan"))


def must_cover(view):
    return not view.plays and view.killed and len(view.hand) >= 30 // view.players


def must_give(view):
    return view.asker is not None and view.hand & view.layout.open and len(view.hand) > 8


@pytest.mark.parametrize(
    ("rules", "wanted", "verb"), [(PAI_QI, must_cover, "Cover"), (SJUAN, must_give, "Give")]
)
def test_only_its_button_covers_or_gives_a_card(visit, server, rules, wanted, verb):
    me, game = visit(PHONE), find(rules, wanted)
    switch(me, server, sevens_one_tap="on", sevens_auto_pass="on")
    page, card = stage(me, server, game).page, game.legal_moves()[-1].card
    version, button = me.version, page.locator("#pass")
    button.click(force=True)
    expect(page.locator("#notice")).to_have_text("Choose a card first.")
    me.card(card).dblclick()
    page.keyboard.press("Enter")
    page.locator("#play").click(force=True)
    expect(button).to_have_text(f"{verb} {card.label}")
    me.assert_accessible()
    page.reload()
    assert me.version == version

    me.card(card).focus()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(me.card(card)).to_have_count(0)
    expect(page.locator("#announcer")).to_contain_text("You covered" if verb == "Cover" else "gave")


def test_cover_the_rest(visit, server):
    game = find(PAI_QI, lambda view: len(view.hand) == 2 and view.hand <= view.killed)
    me = stage(visit(PHONE, reduced_motion="no-preference"), server, game)
    me.button("Cover the rest").click()
    expect(me.page.locator(".sheet .you .pile b")).to_have_count(game.seats[0].covered + 2)
    me.assert_accessible()


@pytest.mark.parametrize("preset", ["pai_qi", "ristiseiska"])
def test_a_game_with_a_friend(visit, preset):
    mio, ann = visit(PHONE, reduced_motion="no-preference"), visit()
    join(ann, open_table(mio, "Mio", players=5, preset=preset), "Ann")
    start(mio, ann)
    play([mio, ann])
    expect(mio.page.locator("#story")).to_be_visible()
    assert mio.faults() == ann.faults() == []


def share(me, server, preset, game):
    """Mio and Kid on one device, with the mover's hand uncovered."""
    key = open_table(me, "Mio", players=2, preset=preset).split("/table/")[1].split("/")[0]
    me.button("Add someone here").click()
    me.page.locator("dialog[open]").get_by_label("Name").fill("Kid")
    me.page.keyboard.press("Enter")
    expect(me.page.locator(".roster .person")).to_have_count(2)
    start(me)
    server.run(f"""
        from tests.positions import put_on_table
        put_on_table("{key}", *{as_text(game)}, {game.first})
    """)
    me.page.reload()
    me.button("Show my cards").click()


def test_a_shared_hand_stays_open_for_its_extra_play(visit, server):
    def can_play_twice(view):
        ends = [move for move in view.plays if view.layout.is_end(move.card)]
        return len(ends) > 1 and len(view.hand) > 2 and not view.is_extra_play

    me, game = visit(PHONE), find(SJUAN, can_play_twice, 2)
    share(me, server, "sjuan", game)
    me.card(next(m.card for m in game.legal_moves() if game.layout.is_end(m.card))).dblclick()
    expect(me.page.locator("#advice")).to_contain_text("ended a row")
    me.button("Stop").press("Enter")
    expect(me.page.locator("#cover")).to_contain_text("Kid’s turn")


def test_a_shared_device_forgets_what_it_said_of_the_last_hand(visit, server):
    me, game = visit(PHONE), find(PAI_QI, lambda view: not view.plays and len(view.hand) > 2, 2)
    share(me, server, "pai_qi", game)
    card = game.legal_moves()[-1].card
    me.card(card).click()
    expect(me.page.locator("#announcer")).to_contain_text(card.label)
    me.page.locator("#pass").press("Enter")
    expect(me.page.locator("#announcer")).to_contain_text("covered a card")
    assert card.label not in me.page.text_content("#announcer")


def test_every_size(visit, server):
    me, faults = visit(), []
    games = {f"cover{n}": find(PAI_QI, must_cover, n) for n in (2, 6)}
    games["rest"] = find(PAI_QI, lambda view: view.hand <= view.killed and len(view.pile(0)) > 5)
    games["give"] = find(RISTISEISKA, lambda view: must_give(view) and len(view.hand) > 18, 3)
    games["piles"] = play_out(games["cover6"], "easy")
    me.page.route("**/review/", lambda route: route.fulfill(body=coached("en")))
    tables = dict(zip(games, staged(me, server, games.values()), strict=True))
    for large in ("off", "on"):
        switch(me, server, sevens_large_print=large)
        for name, address in tables.items():
            me.page.goto(address)
            faults += faults_at_every_size(me, f"{name}{'-large' * (large == 'on')}")
    assert not faults, "\n".join(faults)
