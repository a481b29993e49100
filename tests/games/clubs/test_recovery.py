"""A guest who owns a club loses their phone."""

from urllib.parse import urlsplit

import pytest

from games.models import Member
from tests.accounts.people import sign_up
from tests.tables import guest, soup
from tests.together import club_game, club_of, visitor

pytestmark = pytest.mark.django_db


def link_of(client, club):
    box = soup(client.get(f"/club/{club.key}/")).select_one("#recovery-url")
    return box and urlsplit(box["value"]).path


def owner():
    return Member.objects.get(is_owner=True)


def test_the_link_gives_the_club_and_its_games_back_once():
    club, (mum, kid) = club_of("Mum", "Kid")
    club_game(club, [mum, kid])
    link, phone = link_of(mum, club), visitor()
    assert link_of(kid, club) is None
    assert mum.post(link).url == f"/club/{club.key}/"  # trying it at home does not use it up
    assert "I am Mum" in soup(phone.get(link)).text
    assert owner().player == guest(mum)

    assert phone.post(link).url == phone.post(link).url == f"/club/{club.key}/"
    assert (owner().name, owner().player) == ("Mum", guest(phone))
    assert guest(phone).results.count() == 1
    assert mum.get(f"/club/{club.key}/").status_code == 403
    assert visitor().post(link).status_code == 403
    assert link_of(phone, club) not in (link, None)


def test_a_member_keeps_their_own_place_and_the_link_is_not_spent():
    club, (mum, kid) = club_of("Mum", "Kid")
    link = link_of(mum, club)
    assert "Leave first" in kid.post(link, follow=True).text
    assert (owner().player, link_of(mum, club)) == (guest(mum), link)


@pytest.mark.parametrize("change", ["sign up", "hand over", "staff"])
def test_the_link_ends_with_an_account_or_a_new_owner(change, admin_client):
    club, (mum, _kid) = club_of("Mum", "Kid")
    link, heir = link_of(mum, club), Member.objects.get(name="Kid")
    if change == "sign up":
        sign_up(mum)
    elif change == "hand over":
        mum.post(f"/club/{club.key}/members/{heir.pk}/hand-over/")
    else:
        admin_client.post(
            f"/admin/games/club/{club.pk}/change/", {"name": "Sunday", "owner": heir.pk}
        )
    assert owner().name == ("Mum" if change == "sign up" else "Kid")
    assert visitor().post(link).status_code == 403
    assert link_of(mum, club) is None
