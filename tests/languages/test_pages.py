"""Every page in Japanese. People have Japanese names here, so any Latin word is the site's."""

import csv
import json
from urllib.parse import urljoin, urlsplit

import pytest
from django.core import mail
from django.test import Client
from django.urls import resolve

from games import tables
from games.coach import reviews
from games.replays import finding
from games.tournaments import rounds
from rules_engine import Record, Rules
from tests import records
from tests.accounts.people import PASSWORD, sign_up
from tests.coach import reviewed_game, stand_in
from tests.friends import OPEN
from tests.languages.reading import english_in, has_english
from tests.replays import finished, written
from tests.tables import HTMX, finish_game, guest, solo, soup, to_a_persons_turn
from tests.together import club_game, club_of, entrant, finish_round, tournament_of, visitor

pytestmark = pytest.mark.django_db


def assert_japanese(response, status=200):
    assert response.status_code == status, response.request["PATH_INFO"]
    assert response.content.strip()
    assert english_in(response.content) == set(), response.request["PATH_INFO"]


def crawl(client, *paths):
    """Follows every link, and returns the names of the pages that it read."""
    waiting, seen, read = list(paths), set(), set()
    while waiting:
        path = waiting.pop()
        name = resolve(path).url_name
        # The earlier days of the daily deal are all alike.
        if (key := name if name == "daily-past" else path) in seen:
            continue
        seen.add(key)
        response = client.get(path, follow=True)
        if response["Content-Type"].startswith("text/html"):
            assert_japanese(response)
            read.add(name)
            for tag in soup(response).select("a[href], [hx-get]:not([hx-trigger])"):
                waiting.append(urlsplit(urljoin(path, tag.get("href") or tag["hx-get"])).path)
    return read


def frames_of(client, path):
    parts = client.get(path).json().values()
    return "".join(html for part in parts if isinstance(part, list) for html in part)


def key_of(response):
    return response.url.split("/")[2]


def test_a_guests_pages(japanese):
    me = guest(japanese)
    to_a_persons_turn(solo(me, Rules.preset("joker_tunnel"), players=6).key)
    played = [finish_game(solo(me, Rules.preset(preset)).key).key for preset in ("joker", "race")]
    played += [key_of(japanese.post("/lesson/")), key_of(japanese.post("/daily/"))]
    played.append(key_of(japanese.post("/open/", OPEN | {"name": "みお"})))
    assert crawl(japanese, "/", *(f"/table/{key}/" for key in played)) >= {
        *("home", "rules", "strategy", "faq", "history", "leaderboard", "daily", "daily-past"),
        *("table", "table-setup-dialog", "table-players-dialog", "open-table"),
        *("replay", "replay-upload", "account_login", "account_signup", "account_reset_password"),
    }


def test_an_accounts_pages(japanese):
    sign_up(japanese, "みお")
    start = {"players": 4, "level": "normal", "length": 3, "preset": "standard", "rated": "on"}
    keys = [key_of(japanese.post("/", start)), key_of(japanese.post("/daily/"))]
    for key in keys:
        finish_game(key)
    pages = ["/", "/accounts/logout/", *(f"/table/{key}/" for key in keys)]
    assert crawl(japanese, *pages) >= {
        *("profile", "account_email", "account_change_password", "account-delete"),
        *("history", "leaderboard", "daily", "replay"),
    }


def test_a_long_record_and_its_csv(japanese):
    played = [one._replace(against=("美緒",)[: len(one.against)]) for one in records.varied(60)]
    records.store(guest(japanese), [*played, records.single(records.ABANDONED)])
    assert_japanese(japanese.get("/history/"))
    lines = japanese.get("/history/export.csv").content.decode("utf-8-sig").splitlines()
    assert lines[0].startswith("日時,タイムゾーン,ルール")
    assert [cell for row in csv.reader(lines) for cell in row if has_english(cell)] == []


def test_a_reviewed_replay(japanese, monkeypatch, django_capture_on_commit_callbacks):
    stand_in(monkeypatch)
    monkeypatch.setattr(reviews._queue, "add", lambda key, job, visitor: list(iter(job, False)))
    url = f"/replay/{finding.store(Record(finished('joker')))}/"
    with django_capture_on_commit_callbacks(execute=True):
        japanese.post(f"{url}review/?seat=0", {"seat": 0})
    page = japanese.get(url)
    assert soup(page).select_one("#accuracy")
    assert_japanese(page)
    for query in ("", "?hands=open"):
        assert english_in(frames_of(japanese, f"{url}frames/{query}")) == set()


def test_no_viewer_is_served_anothers_language(japanese):
    """Rendered markup and the preview picture are cached for the whole process."""
    url = f"/replay/{finding.store(Record(finished('joker')))}/"
    english = Client()
    pictures = []
    for client in (english, japanese, english):
        frames = frames_of(client, f"{url}frames/")
        assert ("パス" in frames) == (client is japanese)
        assert bool(english_in(frames)) == (client is english)
        pictures.append(client.get(f"{url}preview.png").content)
    assert pictures[0] == pictures[2] != pictures[1]


def test_a_game_begun_in_japanese_reads_in_english(japanese):
    key = finish_game(key_of(japanese.post("/daily/"))).key
    assert_japanese(japanese.get(f"/table/{key}/"))
    japanese.post("/language/", {"language": "en"})
    for path in (f"/table/{key}/", "/history/", "/daily/"):
        text = str(soup(japanese.get(path)).main)
        assert [letter for letter in text if "\u3040" <= letter <= "\u9fff"] == []


@pytest.mark.parametrize(
    ("path", "data"),
    [
        ("/accounts/signup/", {}),
        ("/accounts/signup/", {"username": "あ!", "password1": "1234", "password2": "1234"}),
        ("/accounts/signup/", {"username": "あ", "password1": PASSWORD, "password2": "違う"}),
        ("/accounts/signup/", {"username": "あなた", "email": "あ"}),
        ("/accounts/login/", {"login": "みお", "password": "違う"}),
        ("/open/", OPEN | {"name": "あなた", "players": 9}),
        ("/", {"players": 9, "level": "?", "length": 2, "preset": "?"}),
    ],
)
def test_form_errors_including_djangos_and_allauths(japanese, path, data):
    response = japanese.post(path, data)
    assert soup(response).select(".errorlist")
    assert english_in(response.content) == set()


def test_the_engines_refusals(japanese):
    record = json.loads(written(finished()))
    record["moves"][0] = "SK"
    response = japanese.post("/replay/", {"text": json.dumps(record)})
    assert "1手目：" in soup(response).select_one(".errorlist").text


def test_refusals_and_error_pages(japanese):
    key = to_a_persons_turn(solo(guest(japanese)).key).key
    move = {"move": "S7", "version": tables.current(key).version}
    refusal = japanese.post(f"/table/{key}/move/", move, headers=HTMX)
    assert "そのカードは手札にありません" in refusal.text
    assert_japanese(japanese.get("/nowhere/"), 404)
    assert_japanese(japanese.get("/nowhere/", headers=HTMX), 404)
    strict = Client(enforce_csrf_checks=True, headers={"Accept-Language": "ja"})
    assert_japanese(strict.post("/language/", {"language": "en"}), 403)


def test_resetting_a_password(japanese, settings):
    settings.EMAIL_HOST = "localhost"  # tests only ever fill `mail.outbox`
    sign_up(Client(), "みお", email="mio@example.com")
    assert_japanese(japanese.get("/accounts/password/reset/"))
    sent = japanese.post("/accounts/password/reset/", {"email": "mio@example.com"}, follow=True)
    assert_japanese(sent)
    (letter,) = mail.outbox
    assert not has_english(letter.subject + letter.body)
    link = next(line for line in letter.body.split() if line.startswith("http"))
    assert_japanese(japanese.get(link, follow=True))


@pytest.mark.parametrize(
    ("accepted", "chosen", "shown"),
    [
        ("", None, "en"),
        ("fr,ja;q=0.5", None, "ja"),
        ("fr", None, "en"),
        ("ja", "en", "en"),
        ("en-GB", "ja", "ja"),
        ("ja", "xx", "ja"),
        *((tag, None, "zh-hans") for tag in ("zh", "zh-CN,zh;q=0.9", "zh-SG", "zh-Hans-HK")),
        *((tag, None, "zh-hant") for tag in ("zh-TW,zh;q=0.9", "zh-HK", "zh-MO", "zh-Hant-TW")),
        ("zh-CN", "zh-hant", "zh-hant"),
    ],
)
def test_the_switch_outranks_the_browser(accepted, chosen, shown):
    client = Client(headers={"Accept-Language": accepted})
    if chosen:
        client.post("/language/", {"language": chosen})
    page = soup(client.get("/rules/"))
    assert page.html["lang"] == page.select_one(".languages [aria-current]")["value"] == shown
    names = [button.text.strip() for button in page.select(".languages button")]
    assert names == ["English", "日本語", "简体中文", "繁體中文"]


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    ("name", "allowed"),
    [(name, False) for name in ("あなた", "あ な た！", "You", "你")]
    + [(name, True) for name in ("かなた", "あなだ", "你好")],
)
def test_nobody_is_called_you_in_any_language(language, name, allowed):
    client = Client(headers={"Accept-Language": language})
    assert (client.post("/open/", OPEN | {"name": name}).status_code == 302) == allowed


def test_the_coachs_pages(japanese, monkeypatch):
    table, findings = reviewed_game(japanese, monkeypatch)
    url = f"/replay/{table.deal.replay_key}/find/{findings.errors[0].number}/"
    assert crawl(japanese, "/history/", url) >= {"replay-find", "puzzles"}
    assert_japanese(japanese.get(f"/table/{table.key}/review/"))
    for move in (findings.errors[0].played, "answer"):
        assert_japanese(japanese.post(url, {"move": move}))


def test_clubs_tournaments_and_the_queue(japanese):
    club, members = club_of("みお", "あん", owner=japanese, title="日曜")
    club_game(club, members)
    tournament, *_ = tournament_of(0, organiser=japanese, query=f"?club={club.key}")
    for client in (japanese, visitor(), visitor(), visitor()):
        entrant(tournament, "みお", client)
    japanese.post("/online/")
    pages = ["/", "/online/", f"/tournament/{tournament.key}/screen/"]
    assert crawl(japanese, *pages) >= {"club", "club-settings", "tournament", "tournament-players"}
    japanese.post(f"/tournament/{tournament.key}/start/")
    for step in (finish_round, rounds.end):
        assert_japanese(japanese.get(pages[-1]))
        step(tournament)
    tournament.save()
    for page in (pages[-1], f"/tournament/{tournament.key}/"):
        assert_japanese(japanese.get(page))
