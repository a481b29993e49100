"""The page shows the truth after a tunnel, a sleep, a restore, midnight, Back and a second tab."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.friends import join, open_table, start
from tests.browser.player import Player

PASSWORD = "a long table of sevens"


class Tunnel:
    """Carries a browser's sockets, and can stop carrying them without closing them."""

    def __init__(self, player):
        self.opened, self.dead = [], []
        player.page.context.route_web_socket(re.compile("/socket/"), self.route)

    def route(self, socket):
        server = socket.connect_to_server()
        server.on_message(lambda frame: socket in self.dead or socket.send(frame))
        server.on_close(lambda *reason: socket in self.dead or socket.close())
        self.opened.append((socket, server))

    def cut(self):
        for socket, server in self.opened:
            self.dead.append(socket)
            server.close()


def test_one_socket_is_kept_while_it_lives_and_replaced_when_it_dies_without_closing(visit):
    mio, ann = visit(), visit()
    living, dying = Tunnel(mio), Tunnel(ann)
    link = open_table(mio, "Mio")
    join(ann, link, "Ann")
    expect(mio.page.locator(".roster li", has_text="Ann")).to_contain_text("Connected")
    assert len(dying.opened) == 1
    dying.cut()
    for _ in range(200):
        if len(dying.opened) == 1:
            ann.page.wait_for_timeout(100)
    assert len(dying.opened) == 2

    ann.page.route("**/state/*", lambda route: route.abort())  # so that only a socket can tell her
    mio.button("Add CPU").click()
    expect(ann.page.locator(".roster")).to_contain_text("CPU1")
    expect(mio.page.locator(".roster li", has_text="Ann")).to_contain_text("Connected")
    assert len(living.opened) == 1  # though it had no news for longer than hers was given


def test_the_turn_clock_is_right_after_the_phone_has_slept(visit):
    mio, ann = visit(), visit()
    start(mio, join(ann, open_table(mio, "Mio", timer=60), "Ann"))
    # Both of this device's clocks have lost 30 seconds.
    ann.page.evaluate("""() => {
        const [date, steady] = [Date.now, performance.now.bind(performance)];
        Date.now = () => date() - 30000;
        performance.now = () => steady() - 30000;
    }""")
    ann.page.wait_for_timeout(600)
    assert int(ann.page.inner_text("#clock span")) <= 60  # never more than the server gave
    with ann.page.expect_response("**/state/*"):
        ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ann.page.wait_for_function("() => document.querySelector('#clock span').textContent < 58")
    hers, his = (int(player.page.inner_text("#clock span")) for player in (ann, mio))
    assert abs(hers - his) <= 2


def test_an_open_page_follows_a_restored_back_up(visit, own_server, tmp_path):
    own_server.env.pop("DATABASE_URL", None)
    player = visit(server=own_server.start()).start(preset="western", level="easy")
    player.wait_for_turn()
    hand, live = player.hand(), Path(own_server.env["SEVENS_DATA_DIR"], "sevens.sqlite3")
    with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(":memory:")) as copy:
        source.backup(copy)
        while player.play_turns(1) and player.hand() == hand:
            pass
        own_server.stop()
        copy.backup(source)
    own_server.start()
    expect(player.page.locator("#hand [data-card]")).to_have_count(len(hand))
    assert player.play_turns(1)


def test_the_daily_page_counts_down_and_turns_over_at_midnight(visit):
    page = visit().page
    page.clock.install()
    page.goto("/daily/")
    seconds = int(page.get_attribute("#next-deal", "data-seconds"))
    page.clock.fast_forward(max(0, seconds - 50) * 1000)
    expect(page.locator("#next-deal")).to_contain_text("0 h 1 min")
    with page.expect_navigation():
        page.clock.fast_forward(60_000)


def test_back_leaves_the_filter_menus_agreeing_with_the_list(visit):
    player = visit().start()
    player.page.goto("/history/")
    player.choose(rules="tunnel")
    expect(player.page.locator("main")).to_contain_text("None of your games")
    player.page.go_back()
    expect(player.page.locator(".entry")).to_have_count(1)
    expect(player.page.locator("[name=rules]")).to_have_value("")


def test_a_form_still_works_after_a_log_in_in_another_tab(visit):
    first = visit()
    second = Player(first.page.context.new_page())
    second.sign_in("signup", username="two-tabs", password1=PASSWORD, password2=PASSWORD)
    first.start()
    expect(first.page.locator("header .me").first).to_contain_text("two-tabs")


def test_a_new_host_is_told_and_sees_the_tables_pace(visit):
    mio, ann = visit(), visit()
    start(mio, join(ann, open_table(mio, "Mio"), "Ann"))
    mio.page.click(".menu > summary")
    with mio.page.expect_response("**/pace/"):
        mio.page.check("#pace [value=slow]")
    mio.button("Leave the table").click()
    mio.page.click("dialog[open] [data-confirm]")
    expect(ann.page.locator("#notice")).to_contain_text("You are the host now.")
    expect(ann.page.locator("#pace [value=slow]")).to_be_checked()
