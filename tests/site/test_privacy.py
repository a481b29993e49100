import pytest
from django.test import Client

from accounts import preferences
from accounts.models import Player
from games.models import Club, Match, Member, Score
from tests.accounts.people import member, sign_up
from tests.friends import OPEN, gather
from tests.quick import finish_game
from tests.server import ROOT
from tests.tables import guest, solo, soup
from tests.together import club_of, entrant, tournament_of, visitor

pytestmark = pytest.mark.django_db


def test_it_lists_exactly_the_cookies_that_are_set():
    client = Client()
    client.post("/language/", {"language": "en"})
    client.post("/", {"players": 4, "level": "easy", "preset": "standard"})
    client.post("/open/", OPEN | {"name": "Mio"})
    entrant(tournament_of(0)[0], "Mio", client)
    chosen = {name: values[0] for name, values in preferences.CHOICES.items()}
    client.post("/accounts/preferences/guest/", chosen)
    sign_up(client)
    were_set = set(client.cookies)
    assert {code.text for code in soup(client.get("/privacy/")).select("#cookies code")} == were_set


def test_no_cookie_is_set_from_anywhere_new():
    """If this fails, add the cookie to the page and to the test above."""
    packages = ["accounts", "games", "sevens_site"]
    source = "".join(path.read_text() for each in packages for path in (ROOT / each).rglob("*.py"))
    assert source.count("set_cookie(") == 9


def test_it_describes_this_installation(settings, client):
    assert "No contact has been given" in client.get("/privacy/").text
    settings.SEVENS_OPERATOR, settings.SEVENS_CONTACT = "<Oak> School", "head@example.com"
    settings.SEVENS_SCHOOL, settings.SEVENS_BACKUP_DAYS = True, 7
    page = soup(client.get("/privacy/"))
    assert "<Oak> School" in page.text
    assert page.select("a[href='mailto:head@example.com']")
    assert "an upgrade or a restore, for up to 7 days" in page.text
    assert "One that you gave earlier is still kept" in page.text
    assert "a tournament’s link or code sees the name" in page.text
    assert "7日間" in client.get("/privacy/", headers={"Accept-Language": "ja"}).text


def test_a_guest_gets_and_erases_their_own_data_and_nobody_elses():
    mio, ann = gather("Mio", "Ann", start=True)
    replay = finish_game(mio.key).deal.replay_key
    finish_game(solo(guest(mio.client)).key)
    club, (_mio, kit) = club_of("Mio", "Kit", owner=mio.client)
    entrant(tournament_of(0)[0], "Mio", mio.client)
    _user, ada = member()
    assert visitor().get("/accounts/guest/data/").json() == {"guest": None}
    assert ann.client.get("/accounts/guest/data/").json()["clubs"] == []
    data = mio.client.get("/accounts/guest/data/").json()
    assert [len(data[part]) for part in ("games", "clubs", "tournaments")] == [2, 1, 1]
    assert set(data) - {"guest"} == set(ada.get("/accounts/data/").json()) - {"account"}

    was = guest(mio.client)
    assert mio.client.get("/accounts/guest/erase/").status_code == 200
    assert Match.objects.count() == 2
    for _twice in range(2):
        assert "erased" in mio.client.post("/accounts/guest/erase/", follow=True).text
    assert not Player.objects.filter(pk=was.pk).exists()
    assert sorted(Score.objects.values_list("name", flat=True)) == ["", "Ann"]
    assert "Mio" not in ann.client.get(f"/replay/{replay}/").text
    assert "Mio" not in mio.client.get("/open/").text
    assert Member.objects.get(is_owner=True).name == "Kit"
    assert kit.get(f"/club/{Club.objects.get(pk=club.pk).key}/").status_code == 200
    assert ada.post("/accounts/guest/erase/").url == "/accounts/delete/"
