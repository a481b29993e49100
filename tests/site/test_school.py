import pytest
from allauth.account.models import EmailAddress
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts import avatars
from accounts.models import Avatar, User
from games.models import Table, Waiter
from tests.accounts.people import PASSWORD, member, save_profile, sign_up
from tests.accounts.test_avatars import encoded, photo
from tests.friends import OPEN, gather
from tests.quick import finish_game
from tests.tables import soup
from tests.together import visitor

pytestmark = pytest.mark.django_db

PAGES = "/ /ja/ /friends/ /open/ /daily/ /history/ /faq/ /rules/ /privacy/ /accounts/profile/"
OFF = [
    "[href*='/online/'], [formaction*='/online/']",
    "[href*='/leaderboard/']",
    "[name=listed]",
    "#ranking, #rank",
    "[type=file], img[src*='/avatar/']",
    "[type=email], [href*='/accounts/email/']",
    "link[rel=canonical]",
]


def test_what_is_off_is_gone_from_the_pages(settings):
    user, ada = member()
    avatars.replace(user, b"picture")
    finish_game(ada.post("/daily/").url.split("/")[2])

    def offered():
        pages = [soup(ada.get(path)) for path in PAGES.split()]
        pages.append(soup(visitor().get("/accounts/signup/")))
        is_indexed = not all(page.select("meta[content=noindex]") for page in pages)
        return [off for off in OFF if any(page.select(off) for page in pages)], is_indexed

    assert offered() == (OFF, True)
    settings.SEVENS_SCHOOL = True
    assert offered() == ([], False)


def test_what_is_off_is_refused(settings, mailoutbox):
    settings.SEVENS_SCHOOL, settings.EMAIL_HOST = True, "mail.invalid"
    user, ada = member(email="ada@example.com")
    for path in "/online/", "/online/start/", "/leaderboard/me/", "/accounts/email/":
        assert ada.post(path).status_code == 403, path
    for path in "/online/", "/leaderboard/", "/sitemap.xml", "/accounts/avatar/k/":
        assert "turned off" in ada.get(path).text, path
    # A crawler that may not fetch a page never sees its noindex.
    assert ada.get("/robots.txt").text == "User-agent: *\nDisallow: /admin/\n"

    assert "turned off" in ada.post("/open/", OPEN | {"name": "Ada", "listed": "on"}).text
    (host,) = gather("Mio")
    assert host.post("setup", listed="on", **OPEN).status_code == 400
    assert not Table.objects.filter(listed=True).exists()
    assert not Waiter.objects.exists()

    def picture():
        return SimpleUploadedFile("me.png", encoded(photo()))

    assert "turned off" in save_profile(ada, avatar=picture()).text
    assert "turned off" in ada.post("/accounts/profile/picture/", {"avatar": picture()}).text
    assert not Avatar.objects.exists()

    sign_up(visitor(), "Bo", email="bo@example.com")
    assert User.objects.get(username="Bo").email == ""
    visitor().post("/accounts/password/reset/", {"email": user.email})
    assert not mailoutbox


def test_a_picture_and_an_address_from_before_can_be_removed_but_not_changed(settings):
    user, ada = member(email="ada@example.com")
    avatars.replace(user, b"picture")
    settings.SEVENS_SCHOOL = True
    profile = soup(ada.get("/accounts/profile/"))
    assert profile.select("[name=remove_avatar]")
    assert profile.select("[href='/accounts/email/']")
    assert not soup(ada.get("/accounts/email/")).select("[type=email]")
    save_profile(ada, remove_avatar="on")
    ada.post("/accounts/email/", {"password": PASSWORD, "email": "new@example.com"})
    assert not Avatar.objects.exists()
    assert User.objects.get().email == ""
    assert not EmailAddress.objects.exists()
    assert ada.get("/accounts/email/").status_code == 403


def test_sign_up_is_closed_by_itself(settings):
    settings.SEVENS_SIGNUP = False
    client = visitor()
    assert "Sign-up is closed" in sign_up(client).text
    assert not User.objects.exists()
    for path in "/", "/history/", "/accounts/login/", "/leaderboard/":
        assert "/accounts/signup/" not in client.get(path).text, path
    assert client.post("/online/").status_code == 302
