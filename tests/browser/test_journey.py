from playwright.sync_api import expect

from tests.browser.player import PHONE


def test_a_guests_match_is_in_their_record_on_another_device_and_replays(visit):
    me = visit(PHONE).start(length=3, players=6)
    layouts = []
    for number in (1, 2, 3):
        expect(me.table).to_contain_text(f"Game {number} of 3")
        me.play_to_the_end()
        layouts.append(me.filled())
        if number < 3:
            me.page.goto("/")
            me.link("Continue").click()
            me.button("Next game").click()
    expect(me.button("Rematch")).to_be_visible()
    secret = "three games of sevens"
    me.sign_in("signup", username="Journey", password1=secret, password2=secret)

    desk = visit()
    desk.sign_in("login", login=" journey ", password=secret)
    desk.link("My record").first.click()
    expect(desk.link("Replay")).to_have_count(3)
    replayed = []
    for address in [link.get_attribute("href") for link in desk.link("Replay").all()]:
        desk.page.goto(address)
        assert desk.filled() == ["S7", "H7", "D7", "C7"]
        desk.page.keyboard.press("ArrowRight")
        desk.page.wait_for_url("**move=1*")
        desk.page.keyboard.press("End")
        expect(desk.page.locator("#result")).to_be_visible()
        replayed.append(desk.filled())
    assert sorted(replayed) == sorted(layouts)
