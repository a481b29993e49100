"""Playing with friends in separate browsers, and the ways in which that goes wrong."""

import re

from playwright.sync_api import expect

from tests.browser.friends import join, open_table, play, start
from tests.browser.player import PHONE, Player
from tests.browser.staging import near_the_end


class Signal:
    """A browser's connection, which can be cut. Going offline alone leaves sockets open."""

    def __init__(self, player):
        self.context, self.sockets, self.up = player.page.context, [], True
        self.context.route_web_socket(re.compile("/socket/"), self.route)

    def route(self, socket):
        if self.up:
            self.sockets.append((socket, socket.connect_to_server()))
        else:
            socket.close()

    def cut(self):
        self.up = False
        self.context.set_offline(True)
        while self.sockets:
            for end in self.sockets.pop():
                end.close()

    def restore(self):
        self.up = True
        self.context.set_offline(False)


def test_three_people_and_a_cpu_finish_a_match_while_one_drops_out(visit, own_server):
    server = own_server.start(SEVENS_AWAY_SECONDS="2")
    mio, ann, bo = people = [visit(server=server), visit(PHONE, server), visit(server=server)]
    signal = Signal(bo)
    link = open_table(mio, "Mio", length=3, preset="western")
    join(ann, link, "Ann")
    join(bo, link, "Bo")
    mio.button("Add CPU").click()
    expect(ann.page.locator(".roster")).to_contain_text("CPU1")
    start(*people)

    # A click made during the outage must not be played later.
    play(people, until=lambda: bo.status == "your-turn" and bo.playable())
    expect(bo.page).to_have_title(re.compile("^Your turn"))
    version, card = bo.version, bo.playable()[0]
    signal.cut()
    expect(bo.page.get_by_text("Reconnecting…")).to_be_visible()
    bo.card(card).dblclick()
    expect(bo.page.locator("#notice")).to_contain_text("didn’t reach the table")
    assert mio.version == version

    # The game ends without him, and he comes back to its result.
    play([mio, ann])
    expect(mio.page.locator(".log")).to_contain_text("Bo had gone away, so the computer moved.")
    signal.restore()
    expect(bo.table).to_have_attribute("data-status", "over")
    expect(bo.page.get_by_text("Reconnecting…")).to_be_hidden()
    assert bo.filled() == mio.filled()

    for number in (2, 3):
        expect(mio.page.locator(".presence.away")).to_have_count(0)
        for person in people:
            person.button("Next game").click()
        for person in people:
            expect(person.table).to_contain_text(f"Game {number} of 3")
        version = mio.version
        play(people, until=lambda start=version: mio.version > start + 8)
        assert "gone away" not in " ".join(mio.log())
        near_the_end(server, link)
        for person in people:
            person.page.reload()
        play(people)
    totals = [p.page.locator(".result td:last-child").all_text_contents() for p in people]
    assert totals[0] == totals[1] == totals[2]
    assert sum(map(int, totals[0])) == 3 * (3 + 2 + 1)

    for person in people:
        person.button("Rematch").click()
    expect(ann.table).to_contain_text("Game 1 of 3")
    assert ann.page.url == link
    bo.page.goto("/history/")
    expect(bo.link("Replay")).to_have_count(3)
    bo.link("Replay").first.click()
    expect(bo.table).to_contain_text("Ann")


def test_with_sockets_blocked_the_game_plays_by_polling(visit):
    mio, ann = visit(), visit()
    Signal(ann).up = False
    join(ann, open_table(mio, "Mio", players=6, preset="race"), "Ann")
    for seats in range(3, 7):
        mio.button("Add CPU").click()
        expect(mio.page.locator(".roster .person")).to_have_count(seats)
    start(mio, ann)
    play([mio, ann], until=lambda: mio.page.locator(".presence.away").count())
    assert ann.status == "over"
    expect(ann.page.get_by_text("Reconnecting…")).to_be_hidden()


def test_you_get_your_own_seat_back_and_an_account_gets_it_anywhere(visit):
    mio, ann = visit(), visit()
    link = open_table(mio, "Mio")
    start(mio, join(ann, link, "Ann"))
    hand = ann.hand()
    ann.page.reload()
    assert ann.hand() == hand
    ann.page.goto("/")
    ann.link("Continue").click()
    expect(ann.page.locator("#hand [data-card]")).to_have_count(len(hand))

    secret = "a long table of sevens"
    ann.sign_in("signup", username="ann-anywhere", password1=secret, password2=secret)
    phone = visit(PHONE, path=link)
    assert phone.hand() == []
    phone.sign_in("login", login="ann-anywhere", password=secret)
    phone.page.goto(link)
    assert phone.hand() == hand


def test_the_next_host_has_the_hosts_powers(visit):
    mio, ann, bo = visit(), visit(PHONE), visit()
    link = open_table(mio, "Mio")
    join(ann, link, "Ann")
    join(bo, link, "Bo")
    expect(ann.button("Start")).to_have_count(0)
    mio.page.click(".menu > summary")
    mio.button("Leave the table").click()
    mio.page.click("dialog[open] [data-confirm]")

    ann.button("Remove Bo").click()
    ann.page.click("dialog[open] [data-confirm]")
    expect(bo.page.locator("main")).to_contain_text("removed you")
    ann.button("Add CPU").click()
    ann.page.get_by_label("Level of CPU1").select_option("easy")
    ann.button("Change the rules").click()
    ann.choose(preset="tunnel", timer=60)
    ann.button("Save").click()
    expect(ann.table).to_contain_text("60 s a turn")
    start(ann)
    expect(ann.page.locator(".seats")).to_contain_text("CPU1 Easy")
    expect(ann.page.locator(".bar")).to_contain_text("Tunnel")
    ann.wait_for_turn()
    first = int(ann.page.inner_text("#clock span"))
    expect(ann.page.locator("#clock span")).not_to_have_text(str(first))
    assert int(ann.page.inner_text("#clock span")) < first <= 60


def test_closing_one_of_two_tabs_is_not_leaving(visit):
    mio, ann, bo = visit(), visit(), visit()
    link = open_table(mio, "Mio")
    join(ann, link, "Ann")
    second = Player(ann.page.context.new_page())
    second.page.goto(link)
    join(bo, link, "Bo")
    for tab in (ann, second):
        expect(tab.page.locator(".roster")).to_contain_text("Bo")
    ann.page.close()
    bo.page.close()  # by the time that he shows as away, she would too
    expect(mio.page.locator(".roster li", has_text="Bo")).to_contain_text("Away")
    expect(mio.page.locator(".roster li", has_text="Ann")).to_contain_text("Connected")


def test_any_name_stays_text_and_fits_and_namesakes_stay_two(visit):
    names = ["<img src=x onerror=a()>", "Ｗ" * 24, "مريم 👨‍👩‍👧 שרה", "さくら", "さくら"]
    mio = visit(PHONE)
    link = open_table(mio, "Mio", players=6, timer=60, length=3, preset="western")
    first = visit(PHONE, path=link)
    first.page.get_by_label("Name").fill("CPU1")
    first.button("Join").click()
    expect(first.page.locator("#notice")).to_contain_text("computer player")
    first.assert_accessible()
    others = [join(first, link, names[0]), *(join(visit(), link, name) for name in names[1:])]
    shown = [*names[:4], "(2) さくら"]
    expect(mio.page.locator(".roster bdi")).to_have_text(["Mio", *shown])
    mio.assert_fits(scrolls=True)
    mio.assert_accessible()

    start(mio, *others)
    version = mio.version
    play([mio, *others], until=lambda: mio.version >= version + 6)
    expect(mio.page.locator(".seat bdi")).to_have_text(["You", *shown])
    expect(mio.page.locator("#table img")).to_have_count(0)
    assert set(others[3].hand()).isdisjoint(others[4].hand())
    mio.assert_fits()
    mio.assert_accessible()


def test_selecting_a_card_sends_nothing_and_a_reaction_arrives(visit):
    mio, ann = visit(), visit()
    start(mio, join(ann, open_table(mio, "Mio", preset="western"), "Ann"))
    mover, other = (mio, ann) if mio.status == "your-turn" else (ann, mio)
    sent = []
    mover.page.on("request", lambda request: sent.append((request.url, request.post_data)))
    mover.card("D7").click()
    other.button("React").click()
    other.button("Hello!").click()
    expect(mover.page.locator(".reaction")).to_contain_text("Hello!")
    expect(mover.card("D7")).to_have_attribute("aria-pressed", "true")
    assert "D7" not in str(sent)


def test_the_link_is_copied_without_a_clipboard_api_and_typing_survives_updates(visit):
    mio = visit(PHONE)
    mio.page.context.add_init_script("delete Navigator.prototype.clipboard")
    link = open_table(mio, "Mio")
    mio.button("Invite link").click()
    expect(mio.page.locator("#copied")).to_contain_text("Copied")
    expect(mio.page.get_by_alt_text("QR code")).to_be_visible()
    assert mio.page.get_by_alt_text("QR code").evaluate("picture => picture.naturalWidth") > 0

    ann = visit(path=link)
    ann.page.get_by_label("Name").click()
    ann.page.keyboard.type("An")
    mio.button("Add CPU").click()
    expect(ann.page.locator(".roster")).to_contain_text("CPU1")
    ann.page.keyboard.type("n")
    expect(ann.page.get_by_label("Name")).to_have_value("Ann")

    mio.page.goto("/open/")
    mio.page.get_by_label("Name").fill("")
    mio.page.keyboard.press("ControlOrMeta+V")
    expect(mio.page.get_by_label("Name")).to_have_value(link)
