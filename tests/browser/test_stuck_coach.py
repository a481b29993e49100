"""The coach where a stuck player covers a card or is given one."""

import random
from itertools import count

import pytest
from playwright.sync_api import expect

from rules_engine import Game, Rules, review
from tests.browser.player import PHONE
from tests.browser.test_replay import replaying
from tests.positions import play_out
from tests.tables import soup


def with_an_error(preset, kind):
    for seed in count():
        game = play_out(Game.deal(Rules.preset(preset), 4, random.Random(seed)), "easy")
        for view, move in review.turns(game, 0):
            if move.kind == kind and (verdict := review.judge(view, move)).mark:
                return game, verdict
    return None


@pytest.mark.parametrize(("preset", "kind"), [("pai_qi", "cover"), ("ristiseiska", "give")])
def test_review_a_card_laid_face_down_find_a_better_one_and_take_a_hint(visit, preset, kind):
    game, error = with_an_error(preset, kind)
    player = replaying(visit(PHONE), game)
    page, replay = player.page, player.page.url.split("?")[0]
    player.button("Review").click()
    expect(page.locator("#accuracy")).to_be_visible(timeout=120_000)
    page.click("#details summary")
    page.goto(f"{replay}?seat=0&move={error.number}")
    expect(page.locator("#why")).to_contain_text(error.played.card.label)
    assert player.faults() == []

    page.goto(f"{replay}find/{error.number}/")
    player.card(error.played.card).click()
    page.click("#pass")
    expect(page.locator("#advice")).to_contain_text("Try again.")
    assert player.faults() == []
    player.card(error.best.card).click()
    page.click("#pass")
    expect(page.locator("#why")).to_contain_text("That’s it!")
    player.assert_accessible()

    page.goto(f"{replay}?seat=0&move={error.number - 1}")
    player.button("More controls").click()
    player.button("Try from here").click()
    page.wait_for_url("**/table/*/")
    with page.expect_response("**/hint/") as reply:
        player.button("Hint").click()
    hint, version = soup(reply.value.text()).select_one("#hint-reply"), player.version
    expect(page.locator("#advice")).to_have_text(hint.text)
    player.assert_fits()
    page.click("#pass.hinted")
    player.wait_past(version)
    assert hint["data-move"].removeprefix(f"{kind}:") not in player.hand()
