"""A kind of table needs nothing outside its own class."""

import pytest

from games import tables
from games.tables import kinds, opening
from rules_engine import Rules
from tests.quick import finish_game
from tests.tables import HTMX, guest, soup, to_a_persons_turn


@pytest.mark.django_db
def test_a_new_kind_is_one_class(client, request):
    class NoPassing(kinds.Kind):
        name, title, no_rematch = "no_passing", "No passing", "Once is enough."
        hints = False

        def why_not(self, table, identity, move):
            is_first_round = len(table.deal.game.moves) < 4
            return "Play a card." if move.is_pass and is_first_round else ""

        def back_url(self, row):
            return "/rules/"

    request.addfinalizer(lambda: kinds.KINDS.pop(NoPassing.name))
    key = opening.open_table(NoPassing, Rules(), opening.against_cpus(guest(client), "", "easy", 4))
    url, version = f"/table/{key}/", to_a_persons_turn(key).version
    assert "No passing" in soup(client.get("/")).select_one(".tables").text
    assert not soup(client.get(url)).select("#hint")
    assert (
        "Play a card."
        in client.post(f"{url}move/", {"version": version, "move": "pass"}, headers=HTMX).text
    )
    assert tables.current(key).version == version
    finish_game(key)
    assert "Once is enough." in client.post(f"{url}next/", headers=HTMX).text
    assert "No passing" in soup(client.get("/history/")).select_one(".entry").text
    assert client.get(f"{url}back/").url == "/rules/"
