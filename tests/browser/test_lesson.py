import pytest
from playwright.sync_api import expect

from tests.browser.player import EACH_SIZE, SIZES


@pytest.mark.parametrize("size", EACH_SIZE)
def test_the_lesson_by_tapping_what_it_points_at(visit, size):
    me = visit(SIZES[size])
    me.assert_fits()
    me.button("Learn").click()
    lesson, pointed = me.page.locator("#lesson"), me.page.locator(".pointed")

    me.button("Pass").click()
    expect(me.page.locator("#notice")).to_contain_text("For this lesson, play ♦8")

    me.page.locator("#hand [data-card]:not([data-playable])").first.click(force=True)
    expect(me.page.locator("#notice")).to_contain_text("can’t go down yet")
    me.card("D8").click()
    me.button("Pass").click()
    expect(me.page.locator("#notice")).to_contain_text("Press Pass again")

    def follow(words):
        expect(lesson).to_contain_text(words)
        me.assert_fits()
        playable = me.playable()
        if pointed.get_attribute("data-card"):
            pointed.click()
        pointed.click()
        return playable

    assert "D8" in follow("Tap it twice")
    assert "S6" in follow("play your ♠6")
    assert follow("no card is bright") == []
    assert follow("Hold it back") == ["H9"]
    expect(me.page.locator(".seat.eliminated")).to_contain_text("CPU2")
    follow("eliminated CPU2")
    expect(lesson).to_contain_text("orange chips")
    expect(me.page.locator(".held").first).to_be_visible()
    me.assert_accessible()
    follow("orange chips")
    expect(lesson).to_contain_text("all of Sevens")
    me.play_to_the_end()

    me.page.goto("/history/")
    expect(me.link("Replay")).to_have_count(0)
    me.page.goto("/")
    expect(me.button("Learn")).to_have_count(0)
