from urllib.parse import urlsplit

import pytest

from games.words.rule_words import OPTION_WORDS
from rules_engine.rules import ALL_PRESETS
from sevens_site.guide.regional import REGIONAL
from tests.tables import soup

pytestmark = pytest.mark.django_db

PAGES = ["/rules/", "/strategy/", "/faq/", *(f"/{name}/" for name in REGIONAL)]


@pytest.mark.parametrize("path", PAGES)
def test_every_link_leads_somewhere(client, path):
    links = [urlsplit(link["href"]) for link in soup(client.get(path)).select("main a")]
    assert links
    for target in {link.path for link in links}:
        response = client.get(target or path, follow=True)
        assert response.status_code == 200
        anchors = {link.fragment for link in links if link.path == target and link.fragment}
        assert anchors <= {node["id"] for node in soup(response).select("[id]")}


def test_each_preset_has_a_link_that_selects_it(client):
    links = soup(client.get("/rules/")).find_all("a", string="Play these rules")
    homes = [soup(client.get(link["href"])) for link in links]
    chosen = [home.select_one("[name=preset][checked]")["value"] for home in homes]
    assert chosen == list(ALL_PRESETS)


def test_the_comparison_lists_only_what_differs(client):
    row = soup(client.get("/rules/")).select_one("#preset-joker_tunnel")
    assert [term.text for term in row.select("dt")] == ["At the ends of a row", "The joker"]


def test_every_setting_of_every_option_is_listed(client):
    rows = soup(client.get("/rules/")).select(".every-option tbody tr")
    for row, option in zip(rows, OPTION_WORDS.values(), strict=True):
        assert set(row.stripped_strings) == {*map(str, (option.label, *option.values.values()))}


@pytest.mark.parametrize(
    ("path", "selector", "spots"),
    [
        ("/rules/", "#basics .playable", "S5 H8"),
        ("/rules/", "#elimination .stranded", "H2 H10 HJ H2"),
        ("/rules/", "#elimination .open", "H5 H9 H5 HQ"),
        ("/rules/", "#joker .for-joker", "H8 S10"),
        ("/rules/", "#joker .dead", "C9"),
        ("/rules/", "#ends .closed", "D9"),
        ("/rules/", "#ends .open", "DK D9 DK"),
        ("/rules/", "#held [data-spot]:has(.held)", "C6 CJ"),
        ("/rules/", "#held .mine:has(.held)", "CJ"),
        ("/fan-tan/", ".playable", "H8 C6"),
        ("/parliament/", ".row > :last-child", "SA HA"),
        ("/parliament/", ".playable", "SA"),
        ("/badam-satti/", ".playable", "HQ C2"),
        ("/pai-qi/", ".playable", ""),
        ("/pai-qi/", ".open", "S4 S9 H6 H9"),
        ("/ristiseiska/", ".playable", "H8 C6"),
        ("/sjuan/", ".playable", "HK C5"),
        ("/strategy/", ".playable", "S8 H6 D4 D8"),
    ],
)
def test_diagrams_show_what_their_captions_say(client, path, selector, spots):
    main = soup(client.get(path)).main
    assert [spot["data-spot"] for spot in main.select(selector)] == spots.split()
    assert main.select("figure button") == []


def test_rules_links_to_each_regional_game_and_folds_its_rulings(client):
    page = soup(client.get("/rules/"))
    assert [link["href"] for link in page.select("#regional a")] == PAGES[3:]
    assert "pips" not in page.select_one("#regional").text
    assert page.find(string=lambda text: "Nobody answers" in text).find_parent("details")
    assert not page.select("main details[open]")
    assert "into a pool" in soup(client.get("/fan-tan/")).main.text


def test_the_faq_is_in_the_top_bar_and_ends_with_the_seal(client):
    page = soup(client.get("/faq/"))
    assert page.select(".site-header > nav a[href='/faq/']")
    questions = [question["id"] for question in page.select("main h3")]
    assert questions[:4] == ["passes", "holding-back", "fair", "friends"]
    assert page.select("#ranks + p a[href='/ranks/']")
    assert questions[-1] == "seal"


@pytest.mark.parametrize("path", [*PAGES, *(f"/ja{path}" for path in PAGES)])
def test_each_page_has_a_link_preview(client, path):
    page = soup(client.get(f"{path}?fbclid=1"))
    preview = {tag["property"]: tag["content"] for tag in page.select("meta[property]")}
    assert preview["og:url"] == f"http://testserver{path}"
    assert preview["og:title"] == page.h1.text
    assert preview["og:description"] == page.select_one("[name=description]")["content"]
    assert client.get(preview["og:image"])["Content-Type"] == "image/png"


def test_dark_reader_is_told_to_leave_the_cards_alone(client):
    assert soup(client.get("/")).select("head meta[name=darkreader-lock]")
