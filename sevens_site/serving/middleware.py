import logging
from collections.abc import Callable

from django import db
from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts import logins
from accounts.limits import limit_on
from games.capacity import limits
from sevens_site import errors

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Django's own debugging pages are styled inline.
        if not (settings.DEBUG and response.status_code >= 400):
            response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def utf8_only(get_response: View) -> View:
    """Our forms are in UTF-8. A charset such as UTF-7 can spell text that cannot be stored."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding:
            request.encoding = "utf-8"
        return get_response(request)

    return middleware


class Guards(MiddlewareMixin):
    """Rate limits before a view, and a plain answer when the database fails under it."""

    def process_view(self, request: HttpRequest, view: View, *rest: object) -> HttpResponse | None:
        limit = limit_on(view, request.method)
        if limit is None:
            return None
        try:
            wait = limits.spend(request, limit)
            if wait and (unless := getattr(view, "unless", None)) and unless(request):
                return None
        except db.Error as error:
            return self.process_exception(request, error)
        return errors.too_many_requests(request, wait) if wait else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        outage = isinstance(error, OperationalError | InterfaceError)
        lost_a_row = isinstance(error, db.Error | ObjectDoesNotExist) and not outage
        if lost_a_row and logins.was_deleted(request):
            gone = logins.LoginNeeded(_("Your account is deleted."), reverse("home"))
            return errors.forbidden(request, gone)
        if not isinstance(error, db.Error):
            return None
        logger.error("The database failed a request: %s", error, exc_info=not outage)
        return errors.unavailable(request)
