"""The address to send to friends."""

import io
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

# LINE opens such a link in the phone's browser, not in its own, which keeps separate cookies.
OUTSIDE_LINE = "?openExternalBrowser=1"


class Invite(NamedTuple):
    url: str
    reachable: bool  # from other devices


def invite_for(request: HttpRequest, key: str) -> Invite:
    return invite_to(request, reverse("table", args=[key]))


def invite_to(request: HttpRequest, path: str) -> Invite:
    url = request.build_absolute_uri(path)
    # The address that this visitor used is known to work, unless it means "this computer".
    if _is_this_computer(url) and settings.SEVENS_PUBLIC_URL:
        url = settings.SEVENS_PUBLIC_URL.rstrip("/") + path
    return Invite(url + OUTSIDE_LINE, not _is_this_computer(url))


def qr_picture(url: str) -> HttpResponse:
    picture = io.BytesIO()
    segno.make_qr(url, error="m").save(picture, kind="svg", light="white", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


def _is_this_computer(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
