"""An uploaded record belongs to whoever brought it."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games.models import Upload
from games.owners.tidying import tidy
from rules_engine import record
from tests.accounts.people import PASSWORD, sign_up
from tests.replays import finished, written
from tests.tables import soup
from tests.together import visitor

pytestmark = pytest.mark.django_db

TEXT = written(finished("joker"), ("♪Ken♪", "<b>Ben", "Chloé", "Dev"))


def upload(client):
    return client.post("/replay/", {"text": TEXT}).url


def test_only_its_uploader_deletes_it_and_anothers_copy_stays():
    mio, ann = visitor(), visitor()
    mine, theirs = upload(mio), upload(ann)
    (listed,) = soup(mio.get("/replay/")).select("#uploads li")
    assert (listed.a["href"], listed.form["action"]) == (mine, f"{mine}delete/")
    assert "<b>Ben" in listed.text
    assert f"{mine}delete/" in mio.get(mine).text
    assert f"{mine}delete/" not in ann.get(mine).text
    assert ann.post(f"{mine}delete/").status_code == 403
    for _press in range(2):
        assert "is deleted" in mio.post(f"{mine}delete/", follow=True).text
    assert [ann.get(url).status_code for url in (mine, theirs)] == [404, 200]


def test_one_with_no_uploader_opens_and_is_nobodys_to_delete(client):
    url = upload(client)
    Upload.objects.update(player=None)
    assert client.post(f"{url}delete/").status_code == 403
    client.post("/accounts/guest/erase/")
    assert client.get(url).status_code == 200


def test_its_names_leave_other_peoples_practice():
    mio, ann = visitor(), visitor()
    url = upload(mio)
    table = ann.post(f"{url}try/", {"move": 0, "seat": 1}).url
    assert "♪Ken♪" in ann.get(table).text
    mio.post(f"{url}delete/")
    assert "♪Ken♪" not in ann.get(table).text


def test_it_keeps_a_guest_and_is_erased_with_them(client):
    url = upload(client)
    Player.objects.update(created_at=timezone.now() - timedelta(days=9))
    tidy()
    (kept,) = client.get("/accounts/guest/data/").json()["uploads"]
    assert record.read(json.dumps(kept)) == record.read(TEXT)
    client.post("/accounts/guest/erase/")
    assert client.get(url).status_code == 404


def test_it_follows_a_guest_into_an_account_and_is_erased_with_that(client):
    upload(client)
    sign_up(client)
    assert len(client.get("/accounts/data/").json()["uploads"]) == 1
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not Upload.objects.exists()
