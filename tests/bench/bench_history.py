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
    "middle page": "?page={middle}",
    "rules filter": "?rules=standard",
    "all three filters": "?rules=standard&level=normal&players=4",
}


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)  # never fill a real database
    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from games.views.history import PAGE_SIZE
    from tests.records import store, varied
    from tests.tables import guest

    call_command("migrate", verbosity=0)
    clients, middles = {}, {}
    for size in SIZES:
        clients[size] = Client(headers={"host": "localhost"})
        played = list(varied(size))
        store(guest(clients[size]), played)
        middles[size] = len(played) // PAGE_SIZE // 2 + 1

    print(f"Median of {ROUNDS} requests, taken in turn. The record is never cached.")
    print(f"{'':18}{'100 games':>22}{'10,000 games':>22}{'ratio':>8}")
    missed = False
    for name, query in PAGES.items():
        urls = {size: "/history/" + query.format(middle=middles[size]) for size in SIZES}
        queries = {size: count_queries(clients[size], urls[size]) for size in SIZES}
        rounds = [[cost(clients[size], urls[size]) for size in SIZES] for _ in range(ROUNDS)]
        small, large = map(statistics.median, zip(*rounds, strict=True))
        miss = large > LIMIT * small or len(set(queries.values())) > 1
        missed |= miss
        cells = "".join(
            f"{ms:7.1f} ms {queries[size]:3} queries"
            for size, ms in zip(SIZES, (small, large), strict=True)
        )
        print(f"{name:18}{cells}{large / small:8.2f}{'  MISSED' if miss else ''}")
    sys.exit(int(missed))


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
