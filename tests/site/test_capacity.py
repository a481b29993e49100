"""Slow work is shared out between visitors, and holds up nothing else."""

import asyncio
import inspect
import io
import threading
from functools import partial

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished, request_started
from django.http import HttpResponse
from django.urls import resolve, reverse

from accounts.lanes import in_lane
from accounts.limits import UPLOADS, limit_on, limited
from games.capacity import lanes
from games.capacity.fair_pool import FairPool, Visitor
from sevens_site.serving.handler import MOST_WAITING, PooledHandler, pool_of
from sevens_site.serving.routes import route_of


def test_addresses_take_turns_and_so_do_the_browsers_at_each():
    pool, gate, ran = FairPool("test", 1), threading.Event(), []
    pool.submit(Visitor("first", ""), gate.wait)
    queue = ["a1", "a1", "a1", "a2", "a3", "b1", "b1"]
    jobs = [pool.submit(Visitor(*who), partial(ran.append, who)) for who in queue]
    assert pool.backlog(Visitor("a", "1")) == (3, 5)
    gate.set()
    for job in jobs:
        job.result(60)
    assert ran == ["a1", "b1", "a2", "b1", "a3", "a1", "a1"]


@pytest.mark.parametrize(
    ("path", "lane", "posts_lane"),
    [
        ("/faq/", "pages", "actions"),
        ("/nowhere", "pages", "actions"),
        ("/table/key/move/", "moves", "moves"),
        ("/table/key/state/", "polls", "polls"),
        (reverse("tournament-call"), "polls", "polls"),
        ("/accounts/login/", "pages", "passwords"),
        ("/ja/accounts/login/", "pages", "passwords"),
        ("/replay/key/frames/", "replays", "replays"),
        ("/ja/history/", "records", "records"),
        ("/admin/accounts/user/", "records", "slow"),
    ],
)
def test_a_path_has_the_lanes_that_its_route_names(path, lane, posts_lane):
    route = route_of(path)
    assert (route.lane.name, route.posts_lane.name) == (lane, posts_lane)


def test_a_route_keeps_its_limit_in_a_lane_and_marks_no_other_route():
    view = limited(lambda request: HttpResponse(), UPLOADS)
    assert limit_on(in_lane(view, lanes.RECORDS), "POST") == UPLOADS
    assert not hasattr(view, "lane")


class Stuck(PooledHandler):
    """Requests for one route hang until the gate opens."""

    def __init__(self, path):
        self.route, self.gate, self.ran = resolve(path).view_name, threading.Event(), 0

    def _respond(self, scope, body):
        if route_of(scope["path"]).name == self.route:
            self.ran += 1
            self.gate.wait(60)
        return HttpResponse()

    def ask(self, method, path, browser="a"):
        headers = [(b"cookie", f"sevens_guest={browser}".encode())]
        scope = {"method": method, "path": path, "headers": headers, "client": ("192.0.2.1", 1)}
        return asyncio.ensure_future(self._take_turn(scope, io.BytesIO()))


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "/table/key/hint/"),
        ("POST", "/accounts/signup/"),
        ("POST", "/accounts/profile/"),
        ("POST", "/accounts/delete/"),
        ("GET", "/replay/key/frames/"),
        ("GET", "/accounts/data/"),
        ("GET", "/history/"),
    ],
)
def test_forty_slow_requests_block_no_page_move_or_health_check(method, path):
    handler = Stuck(path)

    async def visit():
        flood = [handler.ask(method, path) for _ in range(40)]
        another_visitors = handler.ask(method, path, "b")
        quick = [("GET", "/"), ("GET", "/healthz"), ("POST", "/table/key/move/")]
        for reply in await asyncio.gather(*(handler.ask(*request) for request in quick)):
            assert reply.status_code == 200
        handler.gate.set()
        assert (await another_visitors).status_code == 200
        return [reply.status_code for reply in await asyncio.gather(*flood)]

    codes = asyncio.run(visit())
    assert set(codes) == {200, 429}
    assert codes.count(200) <= MOST_WAITING + 2


def test_a_request_that_is_given_up_before_its_turn_never_runs(monkeypatch, caplog):
    handler = Stuck("/table/key/hint/")
    monkeypatch.setattr(lanes.HINTS, "patience", 0.2)

    async def visit():
        return await asyncio.gather(*(handler.ask("POST", "/table/key/hint/") for _ in range(3)))

    assert [reply.status_code for reply in asyncio.run(visit())] == [503] * 3
    handler.gate.set()
    pool_of(lanes.HINTS).submit(Visitor("192.0.2.1", "a"), int).result(60)
    assert handler.ran <= 1
    assert "Gave up on POST table-hint" in caplog.text


def test_a_slow_request_is_logged_without_its_key(monkeypatch, caplog):
    monkeypatch.setattr("sevens_site.serving.handler.SLOW_SECONDS", 0)

    async def visit():
        await Stuck("/").ask("GET", "/table/secret/")

    asyncio.run(visit())
    assert "Slow request: GET table took" in caplog.text
    assert "secret" not in caplog.text


@pytest.mark.parametrize(
    ("owner", "name", "parameters"),
    [
        (ASGIHandler, "load_middleware", ["self", "is_async"]),
        (ASGIHandler, "read_body", ["self", "receive"]),
        (ASGIHandler, "create_request", ["self", "scope", "body_file"]),
        (ASGIHandler, "get_response", ["self", "request"]),
        (ASGIHandler, "send_response", ["self", "response", "send"]),
    ],
)
def test_each_undocumented_method_that_the_handler_calls_is_as_it_was(owner, name, parameters):
    assert list(inspect.signature(getattr(owner, name)).parameters) == parameters


@pytest.mark.django_db(transaction=True)
def test_the_handler_sends_djangos_signals_and_answers_an_unreadable_request():
    heard, scope = (
        [],
        {"type": "http", "method": "GET", "path": "/faq/", "headers": [(b"host", b"localhost")]},
    )

    def hear(signal, **kwargs):
        heard.append(signal)

    async def ask(**changes):
        talk = ApplicationCommunicator(PooledHandler(), scope | changes)
        await talk.send_input({"type": "http.request"})
        return (await talk.receive_output(60))["status"]

    for signal in (request_started, request_finished):
        signal.connect(hear)
    assert asyncio.run(ask()) == 200
    assert heard == [request_started, request_finished]
    assert asyncio.run(ask(query_string=b"\xff")) == 400


def test_a_crowd_loading_pages_holds_up_nobodys_action():
    handler = Stuck("/")

    async def visit():
        crowd = [handler.ask("GET", "/", browser=number) for number in range(40)]
        assert (await handler.ask("POST", "/table/key/next/")).status_code == 200
        assert not any(page.done() for page in crowd)
        handler.gate.set()
        await asyncio.gather(*crowd)

    asyncio.run(visit())


@pytest.mark.parametrize("path", [reverse("club-delete", args=["key"]), reverse("companions")])
def test_a_long_removal_holds_up_nobodys_rematch(path):
    handler = Stuck(path)

    async def visit():
        removals = [handler.ask("POST", path, browser=number) for number in range(4)]
        try:
            assert (await handler.ask("POST", "/table/key/next/")).status_code == 200
        finally:
            handler.gate.set()
        await asyncio.gather(*removals)

    asyncio.run(visit())
