"""Noticing that a log-in has ended since a page was drawn."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User


class LoginNeeded(PermissionDenied):
    """Its error page leads to the log-in page, and from there to `back`."""

    def __init__(self, message: str, back: str) -> None:
        super().__init__(message)
        self.url = reverse("account_login", query={"next": back})


def insist_on_account(request: HttpRequest, *, needed: bool = False) -> None:
    """A form that was drawn for an account must not quietly act for a guest."""
    if (needed or "as_account" in request.POST) and not request.user.is_authenticated:
        message = _("You are no longer logged in, so nothing was changed.")
        raise LoginNeeded(message, request.path)


def was_deleted(request: HttpRequest) -> bool:
    """Whether the account has gone since this request began."""
    return request.user.is_authenticated and not User.objects.filter(pk=request.user.pk).exists()
