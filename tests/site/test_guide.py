from urllib.parse import urlsplit

import pytest

from games.words.rule_words import OPTION_WORDS
from rules_engine.rules import ALL_PRESETS
from tests.tables import soup

pytestmark = pytest.mark.django_db

PAGES = ["/rules/", "/strategy/", "/faq/"]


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
    traditions = ["standard", "western", "chips", "parliament", "badam_satti"]
    chosen = [home.select_one("[name=preset][checked]")["value"] for home in homes]
    assert chosen == [*traditions, *ALL_PRESETS]


def test_the_comparison_lists_only_what_differs(client):
    row = soup(client.get("/rules/")).select_one("#preset-joker_tunnel")
    assert [term.text for term in row.select("dt")] == ["The joker", "At the ends of a row"]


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
        ("/rules/", "#held [data-spot]:has(.held)", "C6"),
        ("/rules/", "#western .playable", "H8 C6"),
        ("/rules/", "#british .row > :last-child", "SA HA"),
        ("/rules/", "#british .playable", "SA"),
        ("/rules/", "#indian .playable", "HQ C2"),
        ("/strategy/", ".playable", "S8 H6 D4 D8"),
    ],
)
def test_diagrams_show_what_their_captions_say(client, path, selector, spots):
    main = soup(client.get(path)).main
    assert [spot["data-spot"] for spot in main.select(selector)] == spots.split()
    assert main.select("figure button") == []
