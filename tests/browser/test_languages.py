import re

from playwright.sync_api import expect

from tests.browser.friends import open_table, play, start
from tests.browser.player import PHONE
from tests.languages.reading import english_in

JAPANESE = re.compile("[\u3040-\u9fff]")


def overhear(player):
    """Every partial that the socket brings from now on."""
    frames = []
    player.page.on("websocket", lambda ws: ws.on("framereceived", lambda text: frames.append(text)))
    return frames


def test_two_people_at_one_table_each_read_their_own_language(visit):
    host, mio = visit(locale="en-GB"), visit(PHONE, locale="ja-JP")
    to_host, to_mio = overhear(host), overhear(mio)
    mio.page.goto(open_table(host, "Åö", players=3))
    mio.page.get_by_label("名前").fill("Ü")
    mio.button("参加する").click()
    expect(mio.page.locator("#room-status")).to_contain_text("着席しました")
    host.button("Add CPU").click()
    expect(mio.table).to_contain_text("CPU1")
    start(host, mio)
    play([host, mio], until=lambda: len(host.log()) > 4)

    expect(mio.page.locator("#announcer")).to_contain_text("あなたの番です")
    expect(host.page.locator("#announcer")).to_contain_text("Your turn")
    assert any("Åöが" in text for text in mio.log())
    assert any("を出しました" in frame for frame in to_mio)
    assert any(" played " in frame for frame in to_host)
    assert english_in("".join(to_mio) + mio.page.content()) == set()
    assert not JAPANESE.search("".join(to_host))
    mio.assert_fits()

    # The switch outranks the browser, for the socket too, and keeps the seat.
    hand = mio.hand()
    mio.page.click(".menu > summary")
    mio.page.click(".elsewhere > summary")
    mio.button("English").click()
    expect(mio.page.locator("html")).to_have_attribute("lang", "en")
    assert mio.hand() == hand
    to_mio.clear()
    play([host, mio], until=lambda: to_mio)
    assert english_in("".join(to_mio))
    assert not JAPANESE.search("".join(to_mio))


def test_the_lesson_fits_a_phone_in_japanese(visit):
    me = visit(PHONE, locale="ja-JP")
    me.assert_fits()
    me.button("2分でわかる").click()
    lesson, pointed = me.page.locator("#lesson"), me.page.locator(".pointed")
    for words in ("♦8を", "♠6を", "ないので", "とめてみよう", "しっかく", "♥Qを"):
        expect(lesson).to_contain_text(words)
        me.assert_fits()
        assert english_in(me.page.content()) == set()
        if pointed.get_attribute("data-card"):
            pointed.click()
        pointed.click()
    expect(lesson).to_contain_text("ばっちり")
