"""A match at the table: the totals, who moved up, what you need, and the finale."""

import re

import pytest
from django.test import Client

from games import tables
from games.board.needs import what_you_need
from games.board.result import result
from games.board.seats import Person
from games.coach import at_result, reviews
from games.models import Game, Review
from games.tables import actions
from rules_engine import Rules
from rules_engine import review as engine
from tests.coach import finish_review, play_badly, stand_in
from tests.engine.test_needs import RACE, brute_force, endings, matches
from tests.replays import finished
from tests.tables import finish_game, finish_match, guest, solo, soup

NAMES = ("A", "B", "C", "D", "E", "F")


def plain(text):
    return re.sub("[\u2068\u2069]", "", text)


def promises(text, seat, ending):
    """Reads the sentence as a player would."""
    if "whatever happens" in text or "no longer" in text:
        return "whatever happens" in text

    def places(names):
        return [ending[NAMES.index(name)] for name in re.findall(r"\b[A-F]\b", names)]

    def holds(clause):
        place = 1 if re.match("[Ww]in", clause) else int(re.match(r"[Cc]ome (\d)", clause)[1])
        if clause.endswith("or better"):
            return ending[seat] <= place
        kept = all(other > place for other in places(clause.partition("ahead of")[2]))
        rivals = clause.partition(" with ")[2]
        for names, limit in re.findall(r"(.+?) (\d)..(?: or lower)?", rivals):
            kept &= min(places(names)) >= int(limit)
        return kept and ending[seat] == place

    return any(map(holds, text.partition(": ")[2].removesuffix(".").split(", or ")))


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("rules", [Rules(), RACE], ids=["standard", "race"])
def test_what_you_need_is_exact_or_not_said(rules, players):
    count, said = 200 if players < 5 else 15, 0
    for games, seat in matches(rules, players, count):
        if text := plain(what_you_need(rules, games, seat, NAMES[:players])):
            wins, said = brute_force(rules, games, seat), said + 1
            assert {e for e in endings(rules, players) if promises(text, seat, e)} == wins.keys()
            assert ("share" in text) == any(wins.values())
    assert said > count / 3


def test_what_you_need_reads_plainly():
    text = what_you_need(Rules(), ((1, 2, 3, 4), (2, 1, 3, 4)), 0, NAMES[:4])
    assert plain(text) == "To win the match: Win, or come 2nd ahead of B, or come 3rd ahead of B."


def test_the_sheet_says_who_moved_up():
    people = [Person(name, n, is_you=n == 3) for n, name in enumerate(NAMES[:4])]
    games = [(1, 2, 3, 4), (4, 1, 2, 3)]
    scored = [[4 - place for place in places] for places in games]
    outcome = result(finished().view(3), people, games, 3, scored)
    assert plain(outcome.detail) == "B moved up to 1st"
    marks = soup(outcome.places).select(".climb")
    assert {mark.find_previous("bdi").text: mark["aria-label"] for mark in marks} == {
        "B": "Moved up",
        "A": "Moved down",
    }
    assert "climb" not in result(finished().view(3), people, games[:1], 3, scored[:1]).places


def go_on(key):
    actions.next_game(key, tables.current(key).people[0].identity)
    return tables.current(key)


@pytest.mark.django_db
@pytest.mark.parametrize(("preset", "way"), [("standard", 1), ("chips", 1), ("badam_satti", -1)])
def test_every_seat_has_its_total(client, preset, way):
    me, rules = guest(client), Rules.preset(preset)
    assert not soup(client.get(f"/table/{solo(me, rules).key}/")).select("[data-total]")
    key = solo(me, rules, length=3).key
    points = finish_game(key).deal.game.points
    go_on(key)
    page = soup(client.get(f"/table/{key}/"))
    shown = page.select("#own-total [data-total]") + page.select(".seat [data-total]")
    assert [int(each["data-total"]) for each in shown] == [way * each for each in points]


@pytest.mark.django_db
def test_what_you_need_comes_before_the_last_game_and_stays_through_it(client):
    key = solo(guest(client), players=2, length=3).key

    def said():
        return [each.text for each in soup(client.get(f"/table/{key}/")).select("#need")]

    finish_game(key)
    assert not said()
    go_on(key)
    assert not said()
    table = finish_game(key)
    expected = [what_you_need(table.rules, table.deal.match_places, 0, ("", "CPU1"))]
    assert said() == expected
    go_on(key)
    assert said() == expected
    finish_game(key)
    assert not said()


@pytest.mark.django_db
def test_the_finale_has_a_podium_and_each_games_replay(client):
    table = finish_match(solo(guest(client), length=3).key)
    page = soup(client.get(f"/table/{table.key}/"))
    sheet = {
        row.bdi.text: int(row.select_one(".medal").text[0])
        for row in page.select(".sheet tbody tr")
    }
    podium = {step.bdi.text: int(step.b.text) for step in page.select(".podium li")}
    assert podium == {name: place for name, place in sheet.items() if place <= 3}
    assert not page.select("#story")
    keys = Game.objects.order_by("number").values_list("replay_key")
    assert [client.get(link["href"]).url for link in page.select(".sheet thead a")] == [
        f"/replay/{key}/" for (key,) in keys
    ]


@pytest.mark.django_db
def test_the_finale_and_the_matchs_page_review_the_whole_match(client, monkeypatch):
    stand_in(monkeypatch)
    at_result._changes.clear()
    table = play_badly(solo(guest(client), length=3))
    deals = [table.deal, *(play_badly(go_on(table.key)).deal for _ in range(2))]
    link = soup(client.get("/history/")).select_one(".entry.match > .line .button")["href"]
    assert soup(client.get(link)).select_one("#games form").text.strip() == "Review my games"
    assert Client().post(link).status_code == 302
    assert not Review.objects.exists()
    assert soup(client.post(link, follow=True)).select("#games[hx-get] progress")

    for deal in deals:
        finish_review(Review.objects.get(game=deal.id).pk, deal.game)
    found = [reviews.findings(Review.objects.get(game=deal.id), deal.game) for deal in deals]
    whole = engine.Review(4, sum((each.verdicts for each in found), ()))
    panel, page = soup(client.get(f"/table/{table.key}/review/")), soup(client.get(link))
    assert panel.select("a")[-1]["href"] == link
    for line in panel, page.select_one(".coached"):
        assert f"Match accuracy {whole.accuracy:.0f}%." in line.text
        verdicts = {}
        for each in line.select(".best, .worst"):
            key, move = re.match(r"/replay/(.+)/\?move=(\d+)", each.a["href"]).groups()
            game = [deal.replay_key for deal in deals].index(key)
            assert f"in game {game + 1}" in each.text
            (verdicts[each["class"][0]],) = (
                v for v in found[game].choices if v.number == int(move)
            )
        assert verdicts["worst"].loss == max(verdict.loss for verdict in whole.verdicts)
        assert "best" not in verdicts or verdicts["best"].played == verdicts["best"].best
    replays = [each["href"] for each in page.select(".entry .button")]
    assert replays == [f"/replay/{deal.replay_key}/?seat=0" for deal in deals]

    visitor = soup(Client().get(link))
    assert visitor.select(".podium")
    assert not visitor.select(".coached, .accuracy, .you, #games form")
    assert table.key not in str(visitor)


@pytest.mark.django_db
def test_a_matchs_page_shows_only_finished_games_of_a_match(client):
    me = guest(client)
    single = finish_game(solo(me).key).deal.replay_key
    key = solo(me, length=3).key
    first, second = finish_game(key).deal.replay_key, go_on(key).deal.replay_key
    for path in single, second, f"{first}/2", "none":
        assert client.get(f"/history/match/{path}/").status_code == 404
    page = soup(client.get(f"/history/match/{first}/"))
    assert page.h1.text == "In progress"
    assert len(page.select(".entry")) == 1
    assert second not in str(page)
