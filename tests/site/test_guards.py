"""What holds for every route, including any that is added later."""

import pytest
from django.apps import apps
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from tests import route_limits
from tests.accounts.people import member
from tests.friends import gather
from tests.tables import finish_game, soup

pytestmark = pytest.mark.django_db


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        pattern = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry, pattern)
        else:
            yield pattern, entry


def paths(table_key="key", replay_key="key"):
    for pattern, _ in routes():
        template, names = normalize(pattern)[0]
        key = replay_key if template.startswith("replay/") else table_key
        yield "/" + template % (
            dict.fromkeys(names, "1") | {"key": key, "app_label": "games", "text": "2026-01-01"}
        )


def rows():
    return {model: model.objects.count() for model in apps.get_models()}


def test_every_post_needs_the_token():
    client = Client(enforce_csrf_checks=True)
    client.get("/")
    found = list(paths())
    assert {"/table/key/move/", "/accounts/signup/", "/admin/login/"} <= set(found)
    for path in found:
        response = client.post(path)
        assert response.status_code == 403, path
        assert "gone stale" in response.text, path


@pytest.mark.parametrize("who", ["stranger", "member", "host"])
@pytest.mark.thorough
def test_viewing_creates_no_rows_and_every_page_keeps_to_the_policy(who):
    (host,) = gather("Mio", cpus=3, start=True)
    replay_key = finish_game(host.key).deal.replay_key
    client = {"stranger": Client(), "member": member()[1], "host": host.client}[who]
    before, shown = rows(), set()
    for path in paths(host.key, replay_key):
        response = client.get(path, {"seat": 0})
        assert response.status_code < 500, path
        assert rows() == before, path
        policy = response["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
        if response.status_code == 200 and "html" in response["Content-Type"]:
            shown.add(path)
            page = soup(response)
            assert not page.select("style, [style], script:not([src], [type$=json])"), path
            names = {name for tag in page.find_all() for name in tag.attrs}
            assert not [name for name in names if name.startswith(("on", "hx-on"))], path
    assert {"/", "/history/", f"/table/{host.key}/", f"/replay/{replay_key}/"} <= shown


def test_every_limit_names_a_route():
    assert set(route_limits.BY_URL_NAME) <= {entry.name for _, entry in routes()}
