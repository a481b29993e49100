"""Allauth's views are listed one by one: the rest serve features that this site has no use for."""

from allauth.account import views as allauth
from django.urls import path, re_path
from django.views.decorators.cache import never_cache
from django.views.generic import RedirectView

from accounts.limits import DOWNLOADS, UPLOADS, limited
from accounts.school import not_at_school
from accounts.views import avatar, entrance, guest, profile

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="profile")),
    path("signup/", entrance.SignupView.as_view(), name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", never_cache(allauth.logout), name="account_logout"),
    path("password/change/", never_cache(allauth.password_change), name="account_change_password"),
    path("password/set/", never_cache(allauth.password_set), name="account_set_password"),
    path("password/reset/", entrance.PasswordResetView.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        RedirectView.as_view(pattern_name="account_login"),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        never_cache(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
    path("profile/", limited(profile.profile, UPLOADS), name="profile"),
    path("profile/picture/", limited(profile.picture, UPLOADS), name="profile-picture"),
    path("preferences/", profile.save_preferences, name="preferences"),
    path("preferences/guest/", profile.save_guest_preferences, name="guest-preferences"),
    path("email/", profile.email, name="account_email"),
    path("data/", limited(profile.download, reads=DOWNLOADS), name="account-download"),
    path("delete/", profile.delete, name="account-delete"),
    path("guest/data/", limited(guest.download, reads=DOWNLOADS), name="guest-download"),
    path("guest/erase/", guest.erase, name="guest-erase"),
    path("avatar/<slug:key>/", not_at_school(avatar.avatar), name="avatar"),
]
