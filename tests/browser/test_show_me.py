"""Show me, from a puzzle and from a review, and back again."""

import pytest
from playwright.sync_api import expect

from rules_engine import duel, puzzles
from tests.browser.player import PHONE
from tests.browser.test_coach import thrown_away
from tests.browser.test_replay import replaying
from tests.browser.test_sizes import faults_at_every_size

PUZZLE = next(
    puzzle
    for puzzle in puzzles.load()
    if puzzle.preset == "standard" and len(puzzle.view.still_playing) == 4 and not puzzle.is_duel
)


def open_the_line(page):
    page.focus("#show-me")
    page.keyboard.press("Enter")
    expect(page.locator("#better-line[aria-current=true]")).to_be_visible(timeout=120_000)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_puzzles_line_by_keyboard(visit, language):
    player = visit(PHONE, locale=language)
    page = player.page
    page.goto(f"/puzzles/{PUZZLE.key}/")
    page.click("#answer")
    explanation = page.locator("#why p").inner_text(timeout=120_000)
    expect(page.locator("#show-me")).to_be_in_viewport(ratio=1)
    open_the_line(page)
    player.assert_accessible()
    faults = faults_at_every_size(player, f"line-first-{language}")

    for step in range(1, page.locator("template.step").count()):
        page.keyboard.press("ArrowRight")
        expect(page.locator("#frame")).to_have_attribute("data-step", str(step))
        expect(page.locator("#announcer")).to_have_text(page.locator("#said").text_content())
        if page.locator("#told strong").count():
            faults += faults_at_every_size(player, f"line-{step}-{language}")
    expect(page.locator("#later")).to_have_attribute("aria-disabled", "true")
    expect(page.locator("#worse-line")).to_have_attribute("aria-current", "true")
    player.assert_accessible()
    page.click("#better-line")
    expect(page.locator("#frame")).to_have_attribute("data-step", "0")

    page.keyboard.press("Escape")
    expect(page.locator("#show-me")).to_be_focused()
    assert page.locator("#why p").inner_text() == explanation
    assert not faults, "\n".join(faults)


def test_a_reviews_line_leads_back_to_its_move(visit):
    player = replaying(visit(PHONE), thrown_away())
    page = player.page
    player.button("Review").click()
    expect(page.locator("#accuracy")).to_be_visible(timeout=120_000)
    page.keyboard.press("Escape")
    player.button("Next mistake").click()
    expect(page.locator("#caption")).to_contain_text("Can you find it?")
    expect(page.locator("#show-me")).to_have_count(0)
    page.click("#forward")
    expect(page.locator("#show-me")).to_be_in_viewport(ratio=1)
    move = player.version
    open_the_line(page)
    page.get_by_role("link", name="Back to the coach").click()
    expect(page.locator("#why")).to_be_visible()
    assert player.version == move


def test_answer_after_a_right_move_in_win_from_here_keeps_that_move(visit):
    puzzle = next(
        puzzle
        for puzzle in puzzles.load()
        if puzzle.is_duel
        and duel.winning_moves(puzzle.game)[0].is_pass
        and len(list(duel.winning_line(puzzle.game))) > 2
    )
    page = visit().page
    page.goto(f"/puzzles/{puzzle.key}/")
    page.click("#pass")
    expect(page.locator("#advice")).to_contain_text("Keep winning")
    moves = page.locator(".log li").count()
    page.click("#answer")
    expect(page.locator("#advice")).to_have_count(0)
    expect(page.locator(".log li")).to_have_count(moves)
