import pytest
from django.core.exceptions import ValidationError

from accounts.names import clean_name
from games import tables
from games.live.people import people_at
from games.models import Table
from games.words import aliases
from tests.accounts.people import member
from tests.friends import Friend, gather
from tests.quick import finish_game
from tests.tables import guest, soup
from tests.together import TABLE, club_of, visitor

pytestmark = pytest.mark.django_db

RUDE = "Zqrude"
JAPANESE = {"Accept-Language": "ja"}


def everything_shown(client, table):
    replay = f"/replay/{table.deal.replay_key}/"
    paths = [
        f"/table/{table.key}/",
        f"/table/{table.key}/players-dialog/",
        "/",
        "/online/",
        "/history/",
    ]
    paths += ["/history/export.csv", replay, f"{replay}record.json", "/accounts/guest/data/"]
    replies = [client.get(path, follow=True) for path in paths]
    assert {reply.status_code for reply in replies} == {200}
    return "".join(reply.getvalue().decode() for reply in replies)


def test_play_online_is_one_press_and_nothing_typed_reaches_a_stranger():
    user, rude = member(RUDE)
    type(user).objects.update(avatar_key="k")
    child, *others = (visitor() for _ in range(3))
    rude.post("/online/", {"name": RUDE})
    for client in child, *others:
        assert client.post("/online/").url == "/online/"
    table = finish_game(Table.objects.get().key)
    rude.post(f"/table/{table.key}/leave/")
    shown = everything_shown(child, table)
    assert RUDE not in shown
    assert "/avatar/" not in shown
    assert aliases.MARK not in shown
    assert all(label in shown for label in table.labels)
    people = people_at(table, None)
    assert len({person.face for person in people}) == 4
    assert all(person.name.endswith(f" {person.face.title()}") for person in people)


def test_an_alias_is_in_the_viewers_language_and_keeps_its_face():
    host, ann = gather("Mio", "Ann", listed="on")
    assert host.post("face", face=aliases.face_of(ann.seat.name)).status_code == 409
    ann.post("leave")
    host.post("face", face="owl")
    assert host.table.labels[0].endswith(" Owl")
    assert "フクロウ" in host.client.get(f"/table/{host.key}/", headers=JAPANESE).text
    host.post("add-cpu"), host.post("start")
    replay = f"/replay/{finish_game(host.key).deal.replay_key}/"
    guest(host.client).__class__.objects.update(face="pig")
    page = soup(host.client.get(replay, headers=JAPANESE))
    assert page.select(".seat .face.owl")
    assert "フクロウ" in page.text
    assert "Owl" not in page.text


def test_listing_a_table_hides_all_that_was_typed_there_for_good():
    host, gone, barred = gather(RUDE, f"{RUDE} gone", f"{RUDE} barred")
    gone.post("leave")
    host.post(f"seats/{barred.seat.id}/remove")
    with tables.editing(host.key) as table:
        tables.update(table, rules_name=RUDE)
    assert host.post("setup", listed="on", **TABLE).status_code == 200
    child = Friend(host.key)
    assert RUDE not in str(child.page())
    assert not child.page().select("#join-name")
    assert child.post("join").status_code == 200
    host.post("setup", **TABLE)
    assert host.post("rename", name=RUDE).status_code == 409
    Friend(host.key).post("join", name=RUDE)
    host.post("start")
    assert RUDE not in child.client.get("/").text
    table = finish_game(host.key)
    host.post("leave")  # so that the child hosts, and sees who is barred
    assert RUDE not in everything_shown(child.client, table)


def test_nobody_is_called_pig_but_a_stored_pig_stays():
    taken = []
    for _ in range(6):
        taken.append(aliases.new("pig", taken))
    drawn = [aliases.new(face, []) for face in ("pig", "") * 100]
    assert "pig" not in map(aliases.face_of, [*taken, *drawn])
    (host,) = gather("Mio", listed="on")
    assert not host.page().select("[name=face][value=pig]")
    assert host.post("face", face="pig").status_code == 400
    assert aliases.shown(f"{aliases.MARK}Brave Pig") == "Brave Pig"


def test_a_clubs_table_cannot_be_listed():
    club, (owner,) = club_of("Mum")
    url = owner.post(f"/club/{club.key}/play/").url
    assert owner.post(f"{url}setup/", TABLE | {"listed": "on"}, follow=True)
    assert not Table.objects.get().listed


def test_nobody_can_type_one():
    assert not aliases.is_alias(clean_name(aliases.new("owl", [])))
    with pytest.raises(ValidationError):
        clean_name(aliases.MARK)
