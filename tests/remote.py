"""A person at a real server, over HTTP and a socket, without a browser."""

import ssl
import time

import httpx
from websockets.sync.client import connect

from tests.friends import OPEN
from tests.tables import soup

# Trusts only the certificates that a test adds, and is quicker to make than the default.
TRUST = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
# The socket client reads on one thread and writes on another, which OpenSSL does not guard.
# Under TLS 1.2, nothing arrives while it writes its handshake.
TRUST.maximum_version = ssl.TLSVersion.TLSv1_2


class Remote:
    patience = 30  # seconds to wait for a frame

    def __init__(self, server, key=None):
        self.server, self.key = server, key
        self.received = []  # every reply and frame about the table
        self.http = httpx.Client(base_url=server.url, timeout=30, trust_env=False, verify=TRUST)
        self.http.get("/")
        self.socket = self.shown = None

    def switch_to(self, server):
        """As a load balancer might. An open socket stays where it is."""
        self.server, self.http.base_url = server, server.url
        return self

    def send(self, path, files=None, **data):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], "HX-Request": "true"}
        return self.http.post(
            path, data=data, files=files, headers=headers | {"Origin": self.server.url}
        )

    def post(self, action, **data):
        response = self.send(f"/table/{self.key}/{action}/", **data)
        self.received.append(response.text)
        return response

    def get(self, part=""):
        response = self.http.get(f"/table/{self.key}/{part}")
        self.received.append(response.text)
        return soup(response).select_one("#table")

    def open_table(self, name, **setup):
        response = self.send("/open/", name=name, **OPEN | setup)
        self.key = response.headers["location"].split("/")[2]
        return self

    def join(self, name):
        assert self.post("join", name=name).status_code == 200
        return self

    def open_socket(self, path, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            f"{self.server.url.replace('http', 'ws')}{path}",
            origin=origin or self.server.url,
            additional_headers={"Cookie": cookies},
            max_queue=None,
            proxy=None,
            ssl=TRUST if self.server.url.startswith("https") else None,
        )

    def connect(self, origin=None):
        self.socket = self.open_socket(f"/table/{self.key}/socket/", origin).__enter__()
        self.shown = None
        self.wait(lambda table: True)
        return self

    def wait(self, reached, timeout=None):
        """Reads frames until the table shown is as wanted."""
        while self.shown is None or not reached(self.shown):
            self.received.append(self.next_frame(timeout))
            self.shown = soup(self.received[-1]).select_one("#table")
        return self.shown

    def next_frame(self, timeout=None):
        """Heartbeats are skipped, and do not prolong the wait."""
        deadline = time.monotonic() + (timeout or self.patience)
        while (frame := self.socket.recv(max(0, deadline - time.monotonic()))) == " ":
            pass
        return frame

    def move(self, table=None):
        """The first play in the hand, or else what the Pass button does."""
        table = table or self.shown
        if card := table.select_one("[data-playable], [data-face-down]"):
            move = (card.get("data-playable") or card["data-face-down"]).split()[0]
        else:
            move = table.select_one("#pass")["value"]
        return self.post("move", move=move, version=table["data-version"])

    def close(self):
        if self.socket:
            self.socket.close()
        self.http.close()


def version(table):
    return int(table["data-version"])


def next_to_move(people):
    """Waits for one of these people's turn. None once the game is over."""
    seen = max(version(person.shown) for person in people)
    while True:
        seen = max(version(p.wait(lambda t, seen=seen: version(t) >= seen)) for p in people)
        if any(version(person.shown) < seen for person in people):
            continue
        for person in people:
            if person.shown["data-status"] == "your-turn":
                return person
        if people[0].shown["data-status"] == "over":
            return None
        seen += 1


def take_turn(person):
    before = version(person.shown)
    assert person.move().status_code == 200
    person.wait(lambda table: version(table) > before)


def play_out(people):
    while person := next_to_move(people):
        take_turn(person)
