"""The address to send to friends."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


class Invite(NamedTuple):
    url: str
    reachable: bool  # from other devices


def invite_for(request: HttpRequest, key: str) -> Invite:
    path = reverse("table", args=[key])
    url = request.build_absolute_uri(path)
    # The address that this visitor used is known to work, unless it means "this computer".
    if _is_this_computer(url) and settings.SEVENS_PUBLIC_URL:
        url = settings.SEVENS_PUBLIC_URL.rstrip("/") + path
    return Invite(url, not _is_this_computer(url))


def _is_this_computer(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
