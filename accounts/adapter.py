"""Where Sevens departs from allauth's defaults."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import names, usernames
from accounts.models import USERNAME_TAKEN, User


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": _("That username and password don’t match."),
        "too_many_login_attempts": _("Too many failed attempts. Try again in five minutes."),
        "incorrect_password": _("That is not your password."),
        "enter_current_password": _("That is not your current password."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = names.tidy(username)
        usernames.validate(username)
        if not shallow and User.objects.filter(folded_username=usernames.fold(username)).exists():
            raise ValidationError(USERNAME_TAKEN, code="username_taken")
        return username

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SEVENS_SIGNUP)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("profile")

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # not an address at all
            return False

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # Allauth's key gives each spelling of the name, and each Host header, fresh attempts.
        return usernames.fold(credentials.get("username", ""))
