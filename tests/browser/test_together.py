"""Play online, a club and a tournament, as the people in them see it."""

import json
import re
import time
from collections import Counter
from itertools import groupby

from playwright.sync_api import expect

from tests.browser.friends import play, with_friends
from tests.browser.player import PHONE
from tests.browser.staging import near_the_end
from tests.browser.test_sizes import faults_at_every_size
from tests.together import expected_scores

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}


def give_name(player, name, button):
    player.page.get_by_label("Name", exact=True).fill(name)
    player.button(button).click()


def test_two_strangers_meet_and_a_third_who_left_is_not_seated(visit, own_server):
    server = own_server.start()
    ann, bo, cy = visit(PHONE, server), visit(server=server), visit(server=server)

    def has_waited(seconds):
        server.sql(f"UPDATE games_waiter SET joined_at = datetime('now', '-{seconds} seconds')")

    for player in cy, ann:
        player.button("Play online").click()
        expect(player.page.locator("#queue")).to_be_visible()
        has_waited(0)  # however slow this machine is
    expect(bo.page.locator("#waiting")).to_have_text("2 people are waiting to play online.")
    cy.page.close()
    expect(ann.page.locator("#queue")).to_have_text("Nobody else is waiting just now.")

    has_waited(0)
    bo.button("Play online").click()
    expect(bo.page.locator("#queue")).to_have_text("1 other person is here.")
    has_waited(14)
    for player in (ann, bo):
        player.page.wait_for_url("**/table/*/")
    assert ann.page.url == bo.page.url
    names = ann.page.locator(".seat bdi").all_text_contents()
    (alias,) = set(names) - {"CPU1", "CPU2", "You"}
    assert re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", alias)
    version = ann.version
    play([ann, bo], until=lambda: ann.version > version + 4)


def test_a_club_keeps_its_score_across_a_restart(visit, own_server):
    server = own_server.start()
    mio, ann = visit(server=server), visit(PHONE, server)
    with_friends(mio, "Start a club")
    mio.page.get_by_label("The club’s name").fill("Sunday <b>")
    mio.page.get_by_label("Your name").fill("Mio")
    mio.button("Start a club").click()
    ann.page.goto(mio.page.input_value("#invite-url"))
    give_name(ann, "Ann", "Join")
    club = ann.page.url
    expect(mio.page.locator("#members")).to_contain_text("Ann")

    mio.button("Play").click()
    expect(ann.page.locator("#now")).to_contain_text("Mio")
    ann.button("Play").click()
    mio.page.get_by_label("Allow Hint for Ann").click()
    mio.button("Start").click()
    expect(ann.page.locator("#hint")).to_be_visible()
    expect(mio.page.locator(".may-hint")).to_be_visible()
    near_the_end(server, ann.page.url)
    for player in (mio, ann):
        player.page.reload()
    play([mio, ann])
    assert faults_at_every_size(mio, "club-result") == []
    winner = mio.page.locator(".sheet bdi").first.inner_text().replace("You", "Mio")

    server.stop()
    server.start()
    ann.page.goto("/")
    ann.link("Sunday <b>").click()
    expect(ann.page).to_have_url(club)
    expect(ann.page.locator("#season tbody tr").first).to_have_text(f"– {winner} 1 1 100%")
    ann.assert_fits(scrolls=True)
    ann.assert_accessible()
    ann.link("Replay").click()
    expect(ann.page.locator("#slider")).to_be_visible()


class Pupil:
    """At a page that polls, which costs the test far less than a browser."""

    def __init__(self, remote, code, name):
        self.remote, self.table = remote, None
        self.page = remote.send("/join/", code=code, name=name).headers["location"]

    def look(self):
        if self.table is None:
            found = re.search(
                r'href="(/table/\w+/)" data-go-on', self.remote.http.get(self.page).text
            )
            self.table = found and found[1]
            return
        html = self.remote.http.get(f"{self.table}state/").text
        version, status = re.search(r'data-version="(\d+)".*?data-status="([\w-]+)', html).groups()
        if status == "your-turn":
            move = re.search(r'data-playable="([^" ]+)', html)
            self.remote.send(
                f"{self.table}move/", move=move[1] if move else "pass", version=version
            )
        elif status == "over":
            self.table = None


def test_a_tournament_of_nine_with_a_drop_out_and_a_crash(visit, own_server, remote):
    server = own_server.start(SEVENS_AWAY_SECONDS="8", SEVENS_BREAK_SECONDS="1")
    teacher, mio = visit(PROJECTOR, server), visit(PHONE, server)
    with_friends(teacher, "Run a tournament")
    teacher.choose(rounds=2, preset="race")
    teacher.button("Get a code").click()
    code = teacher.page.inner_text("#code")
    with_friends(mio, "Enter a code")
    mio.page.get_by_label("Code").fill(code)
    give_name(mio, "Mio", "Join")
    expect(mio.page.locator("#now")).to_contain_text("You are in, Mio.")
    *pupils, _gone = [Pupil(remote(server=server), code, f"Pupil {n}") for n in range(8)]
    expect(teacher.page.locator("#board")).to_contain_text("9 players have joined")
    teacher.assert_accessible()
    teacher.button("Start").click()
    expect(teacher.page.locator("#tables li")).to_have_count(3)
    screen = teacher.page.url
    teacher.page.goto("about:blank")
    mio.page.wait_for_url("**/table/*/")

    def play_until(reached):
        deadline = time.monotonic() + 300
        while not reached():
            assert time.monotonic() < deadline, "the tournament is stuck"
            for pupil in pupils:
                pupil.look()
            if mio.page.locator("#table[data-status=your-turn]").count():
                mio.take_turn()

    play_until(lambda: server.sql("SELECT COUNT(*) FROM games_move")[0][0] > 20)
    server.stop()
    server.start()
    play_until(lambda: server.sql("SELECT status FROM games_tournament") == [("ended",)])
    expect(mio.page.locator(".podium")).to_be_visible()
    mio.assert_fits(scrolls=True)

    seats = server.sql("""
        SELECT CAST(g.hands AS TEXT), g.id, CAST(g.places AS TEXT), s.name FROM games_game g
        JOIN games_score s ON s.match_id = g.match_id ORDER BY g.id, s.position
    """)
    expected, tables = Counter(), []
    for _deal, of_round in groupby(seats, lambda row: row[0]):
        games = [list(rows) for _game, rows in groupby(of_round, lambda row: row[1])]
        expected.update(expected_scores([([r[3] for r in g], json.loads(g[0][2])) for g in games]))
        tables.append(len(games))
    assert tables == [3, 2]
    teacher.page.goto(screen)
    names, totals = (teacher.page.locator(f"#standings {part}") for part in ("bdi", "b"))
    shown = dict(zip(names.all_text_contents(), map(int, totals.all_text_contents()), strict=True))
    del expected[""]  # the CPUs
    assert shown == dict(expected) | {"Pupil 7": 0}
    teacher.assert_fits()
