"""/history/ with 10,000 games must cost at most three times what it does with 100."""

import os
import statistics
import sys
import time

import django

LIMIT = 3
SIZES = (100, 10_000)
ROUNDS = 31
PAGES = {
    "first page": "",
    "last page": "?page=9999",
    "rules filter": "?rules=standard",
    "all three filters": "?rules=standard&level=normal&players=4",
}


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)  # never fill a real database
    django.setup()
    from django.core.management import call_command

    from tests.records import single, varied

    call_command("migrate", verbosity=0)
    print(f"Median of {ROUNDS} requests, taken in turn. The record is never cached.")
    met = [
        compare("Varied games", varied),
        # The worst case for a filter, which then leaves nothing out.
        compare("All games alike", lambda size: [single(1 + n % 4) for n in range(size)]),
    ]
    sys.exit(0 if all(met) else 1)


def compare(title, record):
    from django.test import Client

    from tests.records import store
    from tests.tables import guest

    clients = [Client(headers={"host": "localhost"}) for _ in SIZES]
    for client, size in zip(clients, SIZES, strict=True):
        store(guest(client), record(size))

    print(f"\n{title:18}{'100 games':>22}{'10,000 games':>22}{'ratio':>8}")
    met = True
    for name, query in PAGES.items():
        url = f"/history/{query}"
        few, many = (count_queries(client, url) for client in clients)
        rounds = [[cost(client, url) for client in clients] for _ in range(ROUNDS)]
        small, large = map(statistics.median, zip(*rounds, strict=True))
        good = large <= LIMIT * small and many <= few
        met &= good
        print(
            f"{name:18}{small:7.1f} ms {few:3} queries{large:7.1f} ms {many:3} queries"
            f"{large / small:8.2f}{'' if good else '  MISSED'}"
        )
    return met


def cost(client, url):
    """Processor time, which includes SQLite's and leaves out other programs'."""
    started = time.process_time()
    assert client.get(url).status_code == 200
    return 1000 * (time.process_time() - started)


def count_queries(client, url):
    from django.db import connection

    seen = []
    with connection.execute_wrapper(lambda run, *query: seen.append(query) or run(*query)):
        client.get(url)
    return len(seen)


if __name__ == "__main__":
    main()
