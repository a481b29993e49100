"""Allauth's views are listed one by one: the rest serve features that this site has no use for."""

from allauth.account import views as allauth
from django.urls import path, re_path
from django.views.decorators.cache import never_cache
from django.views.generic import RedirectView

from accounts import pictures
from accounts.lanes import PASSWORDS, SLOW, in_lane, posts_in_lane
from accounts.limits import DOWNLOADS, UPLOADS, limited
from accounts.school import not_at_school
from accounts.views import avatar, entrance, guest, profile

_WITH_A_PICTURE = pictures.MAX_BYTES + 2**20

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="profile")),
    path("signup/", posts_in_lane(entrance.SignupView.as_view(), PASSWORDS), name="account_signup"),
    path("login/", posts_in_lane(allauth.login, PASSWORDS), name="account_login"),
    path("logout/", never_cache(allauth.logout), name="account_logout"),
    path(
        "password/change/",
        posts_in_lane(never_cache(allauth.password_change), PASSWORDS),
        name="account_change_password",
    ),
    path(
        "password/set/",
        posts_in_lane(never_cache(allauth.password_set), PASSWORDS),
        name="account_set_password",
    ),
    path(
        "password/reset/",
        posts_in_lane(entrance.PasswordResetView.as_view(), SLOW),
        name="account_reset_password",
    ),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        RedirectView.as_view(pattern_name="account_login"),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        posts_in_lane(never_cache(allauth.password_reset_from_key), PASSWORDS),
        name="account_reset_password_from_key",
    ),
    path(
        "profile/",
        posts_in_lane(limited(profile.profile, UPLOADS), SLOW, most_bytes=_WITH_A_PICTURE),
        name="profile",
    ),
    path(
        "profile/picture/",
        posts_in_lane(limited(profile.picture, UPLOADS), SLOW, most_bytes=_WITH_A_PICTURE),
        name="profile-picture",
    ),
    path("preferences/", profile.save_preferences, name="preferences"),
    path("preferences/guest/", profile.save_guest_preferences, name="guest-preferences"),
    path("email/", posts_in_lane(profile.email, PASSWORDS), name="account_email"),
    path(
        "data/", in_lane(limited(profile.download, reads=DOWNLOADS), SLOW), name="account-download"
    ),
    path("delete/", posts_in_lane(profile.delete, SLOW), name="account-delete"),
    path(
        "guest/data/",
        in_lane(limited(guest.download, reads=DOWNLOADS), SLOW),
        name="guest-download",
    ),
    path("guest/erase/", posts_in_lane(guest.erase, SLOW), name="guest-erase"),
    path("avatar/<slug:key>/", not_at_school(avatar.avatar), name="avatar"),
]
