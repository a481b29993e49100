"""What search engines and chat apps are given."""

import re

import pytest
from django.test import Client

from games import tables
from games.models import Table
from sevens_site.search import PREFIXED
from tests.friends import gather
from tests.tables import soup
from tests.together import club_of, tournament_of

pytestmark = pytest.mark.django_db


def meta(page, name):
    tag = page.select_one(f'meta[name="{name}"], meta[property="{name}"]')
    return tag and tag["content"]


def test_every_page_in_the_sitemap_is_its_own_canonical_with_a_twin_and_its_own_words():
    addresses = re.findall("<loc>(.*?)</loc>", Client().get("/sitemap.xml").text)
    assert {"http://testserver/ja/", "http://testserver/badam-satti/"} < set(addresses)
    words = []
    for address in addresses:
        page = soup(Client().get(address))
        language = first if (first := address.split("/")[3]) in PREFIXED else "en"
        assert page.html["lang"] == language
        assert page.select_one("[rel=canonical]")["href"] == address
        twins = {link["hreflang"]: link["href"] for link in page.select("link[hreflang]")}
        assert twins[language] == address
        assert set(twins.values()) < set(addresses)
        assert not meta(page, "robots")
        assert len(twins) == len(PREFIXED) + 2  # with English and x-default
        words += [(language, page.title.text), (language, meta(page, "description"))]
    assert len(set(words)) == len(words)
    assert "/sitemap.xml" in Client().get("/robots.txt").text


def test_old_addresses_follow_the_visitor_and_a_game_begun_in_japanese_stays_so(client):
    assert soup(client.get("/rules/", headers={"Accept-Language": "ja"})).html["lang"] == "ja"
    assert client.get("/ja/puzzles/").url.startswith("/ja/puzzles/")
    client.cookies["django_language"] = "en"
    start = {"players": 4, "level": "easy", "preset": "standard"}
    assert soup(client.post("/ja/", start, follow=True)).html["lang"] == "ja"


@pytest.mark.parametrize("choice", [None, "en"])
def test_links_on_japanese_pages_stay_japanese_and_a_look_changes_no_choice(client, choice):
    if choice:
        client.post("/language/", {"language": choice})
    links = set()
    for address in re.findall("<loc>([^<]*/ja/.*?)</loc>", client.get("/sitemap.xml").text):
        links |= {link["href"].partition("#")[0] for link in soup(client.get(address)).select("a")}
    assert {"/ja/?rules=western", "/ja/friends/", "/ja/privacy/"} < links
    for link in filter(None, links):
        assert soup(client.get(link, follow=True)).html["lang"] == "ja", link
    page = soup(client.get("/"))
    assert page.html["lang"] == "en"
    assert not page.select("a[href^='/ja/']")


def test_the_switch_leads_out_of_a_japanese_address(client):
    form = soup(client.get("/ja/history/?players=3")).select_one(".languages")
    data = {"language": "en", "next": form.select_one("[name=next]")["value"]}
    assert client.post(form["action"], data).url == "/history/?players=3"


@pytest.mark.parametrize(
    "path", ["/history/", "/ja/history/", "/open/", "/accounts/login/", "/join/", "/none/"]
)
def test_other_pages_are_noindex(client, path):
    assert meta(soup(client.get(path)), "robots") == "noindex"


@pytest.mark.parametrize(
    ("path", "preset"),
    [("/fan-tan/", "western"), ("/parliament/", "parliament"), ("/ja/badam-satti/", "badam_satti")],
)
def test_a_names_start_plays_its_rules(client, path, preset):
    form = soup(client.get(path)).select_one("main form")
    url = client.post(form["action"], {f["name"]: f["value"] for f in form.select("input")}).url
    assert tables.current(url.split("/")[2]).rules.preset_name == preset


def test_invitations_unfurl_and_fetching_one_changes_nothing():
    (mum,), (club, _) = gather("Mum"), club_of("Mum", title="The Okafors")
    before = list(Table.objects.values())
    for path, title in {
        f"/table/{mum.key}/": "Mum invites you to play Sevens",
        f"/clubs/join/{club.invite_key}/": "Mum invites you to The Okafors",
        f"/tournament/{tournament_of(0)[0].key}/": "You are invited to Tournament",
        "/daily/": "Today’s Sevens deal",
        "/puzzles/": "A Sevens puzzle",
    }.items():
        page = soup(Client().get(path, follow=True))
        assert meta(page, "og:title").startswith(title)
        assert meta(page, "og:url").startswith(f"http://testserver{path}")
        assert Client().get(meta(page, "og:image"))["Content-Type"] == "image/png"
    assert list(Table.objects.values()) == before
    assert mum.page().select_one("#invite-url")["value"].endswith("?openExternalBrowser=1")


def test_a_poll_without_cookies_replaces_no_guest():
    (mum,) = gather("Mum")
    for path in f"/table/{mum.key}/state/?viewer=x", "/live/home/all/", "/tournaments/call/":
        reply = Client().get(path)
        assert "sevens_guest" not in reply.cookies
        assert "HX-Refresh" not in reply.headers
    picture = Client().get(f"/table/{mum.key}/invite.svg", headers={"Sec-Fetch-Mode": "no-cors"})
    assert "sevens_guest" not in picture.cookies


def test_a_link_keeps_its_players_and_its_name_until_the_rules_are_changed(client):
    page = soup(client.get("/house-rules/?passes=5&players=3&name=Gran%27s"))
    home = soup(client.get(page.find("a", string="Play the computer")["href"]))
    fields = home.select(".setup :is(input[checked], input[type=hidden])")
    data = {field["name"]: field.get("value", "") for field in fields}
    data |= {each["name"]: each.select_one("[selected]")["value"] for each in home.select("select")}
    table = soup(client.post("/", data, follow=True))
    assert (table.select_one(".bar .cut").text, len(table.select(".seat"))) == ("Gran's", 3)
    changed = soup(client.post("/", data | {"passes": "2"}, follow=True))
    assert changed.select_one(".bar .cut").text != "Gran's"
