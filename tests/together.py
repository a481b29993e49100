"""People in clubs and tournaments, each with a test client."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from games import tables
from games.models import Club, Move, Seat, Tournament
from games.tournaments import rounds
from tests.clock import advance_tournaments
from tests.quick import finish_game
from tests.tables import soup

NEW = {"someone_new": ""}  # the answer, if the name is there already
TABLE = {"players": 4, "length": 1, "timer": 0, "preset": "standard"}


def visitor():
    client = Client()
    client.get("/rules/")
    return client


def club_of(*names, owner=None, title="Sunday", **table):
    """The club, and its members' clients, the owner's first."""
    clients = [owner or visitor(), *(visitor() for _ in names[1:])]
    made = clients[0].post("/clubs/new/", TABLE | table | {"title": title, "name": names[0]})
    club = Club.objects.get(key=made.url.split("/")[2])
    for client, name in zip(clients[1:], names[1:], strict=True):
        assert client.post(f"/clubs/join/{club.invite_key}/", {"name": name} | NEW).url == made.url
    return club, clients


def club_game(club, clients, cpus=0):
    """Played to its end. Returns the table."""
    (url,) = {client.post(f"/club/{club.key}/play/").url for client in clients}
    for _ in range(cpus):
        clients[0].post(f"{url}add-cpu/")
    clients[0].post(f"{url}start/")
    return finish_game(url.split("/")[2], Move.By.PERSON)


def tournament_of(players, rounds=2, organiser=None, query="", preset="standard"):
    organiser = organiser or visitor()
    choices = {"rounds": rounds, "timer": 20, "preset": preset}
    key = organiser.post(f"/tournaments/new/{query}", choices).url.split("/")[2]
    tournament = Tournament.objects.get(key=key)
    return tournament, organiser, [entrant(tournament, f"P{n}") for n in range(players)]


def entrant(tournament, name, client=None):
    client = client or visitor()
    assert client.post("/join/", {"code": tournament.code, "name": name} | NEW).status_code == 302
    return client


def finish_round(tournament):
    # The tables hold the same cards, so each plays them its own way.
    for seed, key in enumerate(rounds.keys_in_play(tournament)):
        finish_game(key, Move.By.PERSON, seed)
    advance_tournaments()
    tournament.refresh_from_db()


def expected_scores(games):
    """By name, from each table's names and places. Worked out apart from the site's code."""
    scores = {}
    for names, places in games:
        for seat, name in enumerate(names):
            others = [theirs[seat] for at, theirs in games if at is not names]
            halves = sum(2 if places[seat] < other else places[seat] == other for other in others)
            scores[name] = round(50 * halves / len(others))
    return scores


def go_away(*rows):
    earlier = timezone.now() - timedelta(minutes=1)
    for seat in rows:
        with tables.editing(seat.table.key):
            Seat.objects.filter(pk=seat.pk).update(absent_since=earlier, present_until=None)


def press(client, page, words):
    """The button that says `words`, as a browser would send it."""
    (button,) = [each for each in soup(page).select("button") if words in each.text]
    form = button.find_parent("form")
    data = {field["name"]: field.get("value", "") for field in form.select("input")} if form else {}
    data |= {button["name"]: button.get("value", "")} if button.get("name") else {}
    address = button.get("hx-post") or button.get("formaction") or form.get("action")
    return client.post(address or page.request["PATH_INFO"], data)
