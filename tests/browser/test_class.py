"""Pupils who change device, are removed, or meet a restart."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from rules_engine import puzzles
from tests.browser.friends import join, open_table
from tests.browser.test_seen import SMALL
from tests.browser.test_together import give_name


def enter(visit, code, name):
    pupil = visit(SMALL, path="/join/")
    pupil.page.get_by_label("Code").fill(code)
    give_name(pupil, name, "Join")
    return pupil


def last_round(visit, remote):
    teacher = visit(path="/tournaments/new/")
    teacher.choose(rounds=1)
    teacher.button("Get a code").click()
    code = teacher.page.inner_text("#code")
    rita = enter(visit, code, "Rita")
    expect(rita.page.locator("#now")).to_contain_text("You are in")
    for name in "Al", "Bo", "Cy":
        remote().send("/join/", code=code, name=name)
    expect(teacher.page.locator("#way-back")).to_be_hidden()
    teacher.button("Start").click()
    expect(rita.page.locator("#hand")).to_be_visible()
    return teacher, rita


def test_in_the_last_round_a_pupil_on_a_new_device_gets_her_hand_back(visit, remote):
    teacher, rita = last_round(visit, remote)
    teacher.button("Pause").click()
    expect(teacher.page.locator("#back")).to_have_text("Back: 1 of 4")
    rita.page.reload()
    hand = rita.hand()
    code = teacher.page.locator("#way-back b")
    expect(code).to_be_in_viewport()
    phone = enter(visit, code.inner_text(), "Rita")
    phone.button("I am Rita").click()
    teacher.button("Give it back").click()
    expect(phone.page.locator("#hand")).to_be_visible()
    assert phone.hand() == hand
    teacher.button("End now").first.click()
    teacher.page.click("dialog[open] [data-confirm]")
    expect(teacher.page.locator("#heading")).to_contain_text("has ended")
    expect(code).to_be_hidden()


def remove_and_let_back(leader, member, shown):
    row = leader.page.locator("li:has(input[value=Rita])")
    row.get_by_role("button", name="Remove").first.click()
    leader.page.click("dialog[open] [data-confirm]")
    expect(member.page.locator(".error-page")).to_contain_text("removed you")
    row.get_by_role("button", name="Let back").click()
    expect(member.page.locator(shown)).to_be_visible()


def test_a_pupil_who_is_let_back_returns_to_her_table_by_herself(visit, remote):
    teacher, rita = last_round(visit, remote)
    teacher.link("Players").click()
    remove_and_let_back(teacher, rita, "#hand")


@pytest.mark.parametrize("at_a_table", [False, True])
def test_so_does_a_member_of_a_club(visit, at_a_table):
    mum = visit(path="/clubs/new/")
    mum.page.get_by_label("The club’s name").fill("The Okafors")
    mum.page.get_by_label("Your name").fill("Mum")
    mum.button("Start a club").click()
    rita = visit(SMALL, path=mum.page.input_value("#invite-url"))
    give_name(rita, "Rita", "Join")
    if at_a_table:
        rita.button("Play").click()
        rita.page.wait_for_url("**/table/*/")
    mum.page.goto(f"{mum.page.url}settings/")
    remove_and_let_back(mum, rita, "#live-table" if at_a_table else "#members")


def test_so_does_a_friend_at_a_table(visit):
    mio = visit()
    rita = join(visit(SMALL), open_table(mio, "Mio"), "Rita")
    mio.button("Remove Rita").click()
    mio.page.click("dialog[open] [data-confirm]")
    expect(rita.page.locator(".error-page")).to_contain_text("removed you")
    mio.page.locator("[hx-post$='let-back/']:visible").click()
    expect(rita.page.locator(".error-page")).to_have_count(0)


def test_a_proxy_without_its_server_is_out_of_reach_too(visit, own_server):
    page = visit(SMALL, own_server.start(), service_workers="allow").page
    page.evaluate("navigator.serviceWorker.ready")
    page.reload()
    own_server.stop()

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(502)

    with ThreadingHTTPServer(("127.0.0.1", urlsplit(own_server.url).port), Proxy) as proxy:
        Thread(target=proxy.serve_forever).start()
        try:
            page.goto("/join/")
            expect(page.locator("h1")).to_have_text("The table is out of reach")
        finally:
            proxy.shutdown()
    own_server.start()
    expect(page.locator("h1")).to_have_text("Join a tournament")


def test_a_refusal_asks_less_and_less_often_and_not_while_hidden(visit):
    me, asked = visit(), "window.asked"
    me.page.clock.install()
    me.page.add_init_script("""
        window.asked = 0;
        window.fetch = async () => (window.asked++, { status: 403 });
    """)
    me.page.goto(f"/puzzles/{puzzles.load()[0].key}/whose/")  # refused until it has been tried

    def asks_in(minutes):
        before = me.page.evaluate(asked)
        me.page.clock.run_for(minutes * 60_000)
        return me.page.evaluate(asked) - before

    def hide(hidden):
        me.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    first, _, later = asks_in(1), asks_in(10), asks_in(1)
    assert first > 10 > later > 0
    hide(True)
    assert asks_in(5) == 0
    hide(False)
    assert asks_in(1) > 10
