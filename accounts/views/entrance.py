"""Allauth's pages, where they need more than a template."""

import logging
from typing import Any

from allauth.account import views as allauth
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import USERNAME_TAKEN

logger = logging.getLogger(__name__)


class SignupView(allauth.SignupView):
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:  # someone took the name after the form had checked it
            form.add_error("username", USERNAME_TAKEN)
            return self.form_invalid(form)


class PasswordResetView(allauth.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not mail.can_send():
            return render(request, "account/password_reset_unavailable.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except OSError as error:  # which includes every SMTP error
            logger.error("Could not send a password reset: %r", error)
            form.add_error(None, _("The e-mail could not be sent. Try again later."))
            return self.form_invalid(form)


def too_many_requests(request: HttpRequest) -> HttpResponse:
    response = render(request, "account/too_many_requests.html", status=429)
    response["Retry-After"] = "60"
    return response
