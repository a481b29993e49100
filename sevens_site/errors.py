"""The pages for things that went wrong."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(
        request, 400, _("That request made no sense to us"), _("Go back and try again.")
    )


def forbidden(request: HttpRequest, exception: PermissionDenied) -> HttpResponse:
    detail = str(exception) or _("This page belongs to someone else.")
    return error_page(request, 403, _("This isn’t yours to see"), detail)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = _("Nothing was changed. Reload the page and try again. Sevens needs cookies to be on.")
    return error_page(request, 403, _("That page had gone stale"), detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _("Check that the whole link was copied.")
    return error_page(request, 404, _("There is nothing at this address"), detail)


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("Every move made so far is saved. Try again in a moment.")
    return error_page(request, 500, _("Something went wrong on our side"), detail)


def too_many_requests(request: HttpRequest, seconds: int) -> HttpResponse:
    detail = _("Nothing was changed. Try again in %(seconds)d s.") % {"seconds": seconds}
    response = error_page(request, 429, _("That was too many in a short time"), detail)
    response["Retry-After"] = seconds
    return response


def unavailable(request: HttpRequest) -> HttpResponse:
    detail = _("Every move on the table is safe. Try again in a moment.")
    response = error_page(request, 503, _("Sevens can’t save or load games just now"), detail)
    response["Retry-After"] = 2
    return response


def error_page(request: HttpRequest, status: int, title: str, detail: str) -> HttpResponse:
    """Rendered without the request, so that it needs neither a session nor the database."""
    if "HX-Request" in request.headers:
        notice = _("%(title)s. %(detail)s") % {"title": title, "detail": detail}
        html = render_to_string("parts/notice.html", {"notice": notice})
    else:
        html = render_to_string("error.html", {"status": status, "title": title, "detail": detail})
    return HttpResponse(html, status=status)
