"""From a game's end to a better move, a puzzle on the same idea, and a rising accuracy."""

import re

from playwright.sync_api import expect

from rules_engine import PASS, puzzles
from rules_engine.review import review
from tests.browser.player import PHONE
from tests.browser.staging import staged
from tests.browser.test_sizes import faults_at_every_size, switch
from tests.positions import play_out

SOLUTIONS = {puzzle.key: puzzle.solutions for puzzle in puzzles.load()}


def try_move(player, move):
    with player.page.expect_response(lambda reply: reply.request.method == "POST"):
        if move == PASS:
            player.page.click("#pass")
        else:
            card = "JK" if move.joker_spot else str(move.card)
            player.card(card).click()
            player.spot(str(move.joker_spot or move.card)).click()


def test_a_mistake_is_found_met_again_as_a_puzzle_and_accuracy_rises(visit, server):
    # A shipped puzzle, answered wrongly, is an error that any review must find.
    lesson = next(
        p for p in puzzles.load() if p.preset == "western" and p.game.turn == 0 and p.moves
    )
    careless = play_out(lesson.game.play(lesson.verdict.played), "hard")
    careful = play_out(lesson.game.as_dealt(), "hard")
    found = review(careless, 0)
    start = found.errors.index(found.turning_point)
    errors = found.errors[start:] + found.errors[:start]
    me = visit(PHONE)
    page = me.page
    page.goto(*staged(me, server, [careless]))
    expect(page.locator(".coached")).to_contain_text("Can you find it?", timeout=120_000)
    before = round(found.accuracy)
    faults = faults_at_every_size(me, "result-reviewed")

    me.link("Can you find it").click()
    for error in errors:
        try_move(me, error.played)
        expect(page.locator("#prompt[data-wrong]")).to_contain_text("Try again.")
        if error is errors[0]:
            faults += faults_at_every_size(me, "find-wrong")
            me.assert_accessible()
        try_move(me, error.right[-1])
        expect(page.locator("#why")).to_contain_text("That’s it!")
        if error.number == len(lesson.game.history) + 1:
            break
        me.link("Next mistake").click()
    faults += faults_at_every_size(me, "find-right")
    me.assert_accessible()

    tip = page.get_attribute("#why p a", "href")
    me.link("Practise this").click()
    page.wait_for_url("**/puzzles/*/?theme=*")
    try_move(me, SOLUTIONS[page.url.split("/")[-2]][0])
    expect(page.locator("#why")).to_contain_text("That’s it!")
    expect(page.locator("#why p a")).to_have_attribute("href", tip)

    page.goto(*staged(me, server, [careful]))
    expect(page.locator(".coached")).to_contain_text(re.compile("move|mistakes"), timeout=120_000)
    server.sql("UPDATE games_result SET stood_in = false")  # staged moves are the computer's
    page.goto("/history/")
    assert int(page.inner_text(".figures div:nth-child(3) dd").strip("%")) > before
    expect(page.locator("#habit")).to_be_visible()
    me.assert_fits(scrolls=True)

    switch(me, server, django_language="ja")
    page.goto("/puzzles/")
    faults += faults_at_every_size(me, "puzzle-ja")
    page.click("#answer")
    expect(page.locator("#why")).to_be_visible()
    faults += faults_at_every_size(me, "puzzle-answer-ja")
    assert not faults, "\n".join(faults)
