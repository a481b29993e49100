"""Friends at a stored table, each with a test client."""

from django.test import Client

from games import tables
from tests.tables import HTMX, guest, soup

OPEN = {"players": 4, "preset": "standard", "timer": 0}


class Friend:
    def __init__(self, key=None):
        self.client, self.key = Client(), key

    @property
    def table(self):
        return tables.current(self.key)

    @property
    def seat(self):
        return self.table.seat_of(guest(self.client).identity)

    def page(self):
        return soup(self.client.get(f"/table/{self.key}/"))

    def post(self, action, **data):
        return self.client.post(f"/table/{self.key}/{action}/", data, headers=HTMX)


def gather(*names, cpus=0, start=False, **setup):
    """The first name is the host's."""
    host = Friend()
    host.key = host.client.post("/open/", OPEN | setup | {"name": names[0]}).url.split("/")[2]
    host.page()
    friends = [host]
    for name in names[1:]:
        friends.append(Friend(host.key))
        assert friends[-1].post("join", name=name).status_code == 200
    for _ in range(cpus):
        assert host.post("add-cpu").status_code == 200
    if start:
        assert host.post("start").status_code == 200
    return friends
