"""The pages for things that went wrong."""

import logging
from collections.abc import Callable, Iterable
from io import BytesIO
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from accounts.logins import LoginNeeded

logger = logging.getLogger(__name__)

_SHAPE_THE_PAGE = (b"cookie", b"accept-language", b"hx-request")


class Button(NamedTuple):
    url: str
    label: str


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(
        request, 400, _("That request made no sense to us"), _("Go back and try again.")
    )


def forbidden(request: HttpRequest, exception: PermissionDenied) -> HttpResponse:
    if isinstance(exception, LoginNeeded):
        button = Button(exception.url, _("Log in"))
        return error_page(request, 403, _("Log in to go on"), str(exception), button)
    detail = str(exception) or _("This page belongs to someone else.")
    # They may be let back. Reloading a form would send it again.
    retries = request.method == "GET"
    return error_page(request, 403, _("This page isn’t open to you"), detail, retries=retries)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin"):
        logger.warning(
            "A form was refused because its Origin is not this site, %s://%s. "
            "A proxy in front must pass on Host and X-Forwarded-Proto.",
            request.scheme,
            request.get_host(),
        )
    # A link, since reloading would send the same stale form again.
    form = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(form, request.get_host())
    button = Button(form, _("Open the page again")) if is_ours else None
    detail = _("Nothing was changed. Open the page again to retry. Sevens needs cookies to be on.")
    return error_page(request, 403, _("That page had gone stale"), detail, button)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _("Check that the whole link was copied.")
    return error_page(request, 404, _("There is nothing at this address"), detail)


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("Every move made so far is saved. Try again in a moment.")
    return error_page(request, 500, _("Something went wrong on our side"), detail)


def too_many_requests(request: HttpRequest, seconds: int) -> HttpResponse:
    detail = _("Nothing was changed. Try again in %(seconds)d s.") % {"seconds": seconds}
    return error_page(request, 429, _("That was too many in a short time"), detail, wait=seconds)


def unavailable(request: HttpRequest) -> HttpResponse:
    detail = _("Every move on the table is safe. Try again in a moment.")
    return error_page(request, 503, _("Sevens can’t save or load games just now"), detail, wait=2)


def too_large(request: HttpRequest) -> HttpResponse:
    detail = _("Nothing was changed. A picture may be up to 25 MB, and a game record 256 KB.")
    return error_page(request, 413, _("That was too large to send"), detail)


def full(request: HttpRequest) -> HttpResponse:
    detail = _("Try again in a moment.")
    return error_page(request, 503, _("Sevens is full just now"), detail, wait=10)


def without_a_view(
    page: Callable[[HttpRequest], HttpResponse], headers: Iterable[tuple[bytes, bytes]]
) -> HttpResponse:
    """An error page for a request that the middleware never saw."""
    kept = [(name.lower(), value) for name, value in headers if name.lower() in _SHAPE_THE_PAGE]
    request = ASGIRequest({"method": "GET", "path": "/", "headers": kept}, BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        response = page(request)
    response["Content-Length"] = len(response.content)
    return response


def error_page(
    request: HttpRequest,
    status: int,
    title: str,
    detail: str,
    button: Button | None = None,
    *,
    retries: bool = False,
    wait: int = 0,  # seconds
) -> HttpResponse:
    """Rendered without the request, so that it needs neither a session nor the database."""
    if HtmxDetails(request):  # the middleware that sets request.htmx may not have run
        notice = _("%(title)s. %(detail)s") % {"title": title, "detail": detail}
        html = render_to_string("parts/notice.html", {"notice": notice})
    else:
        context = {"status": status, "title": title, "detail": detail, "button": button}
        html = render_to_string("error.html", context | {"retries": retries})
    return HttpResponse(html, status=status, headers={"Retry-After": wait} if wait else None)
