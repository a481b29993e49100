"""One visitor does each costly thing, on loopback, while another table plays.

Give part names to run only those.
"""

import asyncio
import io
import random
import shutil
import socket
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
from PIL import Image

from tests.bench.bench_load import FOLDER, copy_the_game, megabytes, missed, p95, report
from tests.bench.crowd import Table
from tests.pictures import TINY_AND_HUGE
from tests.replays import endless_passing, finished, written
from tests.server import Server, eventually

MOVE_EVERY = 0.1
LEAST_SECONDS = 5  # a quick nuisance is repeated for this long, to give at least 50 moves
GAMES = 10_000
PASSWORD = "tall-green-door"
START = {"players": 4, "level": "easy", "preset": "standard"}


class Nuisance:
    def __init__(self, url, cookies=None):
        limits = httpx.Limits(max_connections=None)
        self.http = httpx.Client(
            base_url=url, timeout=300, trust_env=False, cookies=cookies, limits=limits
        )
        self.http.get("/")

    def post(self, path, files=None, **data):
        token = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.post(path, data=data, files=files, headers=token)

    def sign_up(self):
        name = f"n{random.getrandbits(48)}"
        return self.post("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)


def at_once(count, request):
    with ThreadPoolExecutor(count) as pool:
        return [reply.status_code for reply in pool.map(request, range(count))]


def hints_while_hard_compiles(me, state):
    def ask(_):
        return me.post(f"{table}hint/", version=version)

    table = me.post("/", **START).headers["location"]
    page = eventually(lambda: "your-turn" in (text := me.http.get(table).text) and text)
    version = page.split('data-version="')[1].split('"')[0]
    codes = []
    while 200 not in codes:
        codes += at_once(40, ask)
        time.sleep(5)
    return codes


def form_flood(me, state):
    kind, body = {"Content-Type": "application/x-www-form-urlencoded"}, b"a&" * 12_500_000
    paths = ["/", "/nowhere", "/replay/", "/accounts/profile/"]
    return at_once(4, lambda n: me.http.post(paths[n], content=body, headers=kind))


def half_a_gigabyte(me, state):
    head = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 500000000\r\n\r\n"
    with socket.create_connection(("127.0.0.1", me.http.base_url.port)) as connection:
        connection.sendall(head)
        with suppress(OSError):
            for _ in range(500):
                connection.sendall(bytes(1_000_000))
        return [int(connection.recv(12)[9:])]


def large_picture(me, state):
    picture = io.BytesIO()
    Image.frombytes("RGB", (2830, 2830), random.randbytes(3 * 2830**2)).save(
        picture, "PNG", compress_level=0
    )
    me.sign_up()
    return [me.post("/accounts/profile/picture/", {"avatar": picture.getvalue()}).status_code]


def eight_huge_pictures(me, state):
    me.sign_up()
    return at_once(8, lambda _: me.post("/accounts/profile/picture/", {"avatar": TINY_AND_HUGE}))


def sign_ups(me, state):
    people = [Nuisance(me.http.base_url) for _ in range(40)]
    return at_once(40, lambda n: people[n].sign_up())


def frames(me, state):
    replay = me.post("/replay/", text=written(endless_passing())).headers["location"]
    return at_once(40, lambda _: me.http.get(f"{replay}frames/?hands=open"))


def long_review(me, state):
    """Also times an ordinary review that someone else asks for meanwhile."""

    def review(who, game, label):
        url = who.post("/replay/", text=written(game)).headers["location"] + "review/"
        started, reply = time.perf_counter(), who.post(url, seat=0)
        while (row := who.http.get(url, params={"seat": 0}).json())["judged"] < row["turns"]:
            time.sleep(0.2)
        seconds = time.perf_counter() - started
        print(f"  {label} review, of {len(game.moves)} moves: {seconds:.1f} s", flush=True)
        return reply

    jobs = (me, endless_passing(), "long"), (Nuisance(me.http.base_url), finished(), "ordinary")
    return at_once(2, lambda n: review(*jobs[n]))


def large_record(me, state):
    """A guest's 10,000 games: signing up, eight downloads at once, and deleting the account."""
    owner, codes = Nuisance(me.http.base_url, {"sevens_guest": state.guest}), []
    for label, step in {
        "signing up": lambda: [owner.sign_up().status_code],
        "eight downloads": lambda: at_once(8, lambda _: owner.http.get("/accounts/data/")),
        "deleting": lambda: [owner.post("/accounts/delete/", password=PASSWORD).status_code],
    }.items():
        started = time.perf_counter()
        codes += step()
        print(f"  {label}: {time.perf_counter() - started:.1f} s", flush=True)
    return codes


def be_a_nuisance(part, url, state):
    started, codes = time.monotonic(), []
    while time.monotonic() < started + LEAST_SECONDS:
        codes += part(Nuisance(url), state)
    return dict(Counter(codes)), time.monotonic() - started


def watch(server, done):
    """Each /healthz's status and seconds, and the peak memory of the server and its children."""
    checks, peak, process = [], 0, psutil.Process(server.process.pid)

    def check():
        with httpx.Client(trust_env=False, timeout=60) as client:
            while not done.wait(0.25):
                reply = client.get(f"{server.url}/healthz")
                checks.append((reply.status_code, reply.elapsed.total_seconds()))

    (checking := threading.Thread(target=check)).start()
    while not done.wait(0.02):
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children())))
    checking.join()
    return checks, peak / 1e6


async def beside_a_game(part, server, state, other_process):
    loop, done, latencies = asyncio.get_running_loop(), threading.Event(), []
    table = await Table([server.port]).open()
    watching = loop.run_in_executor(None, watch, server, done)
    nuisance = loop.run_in_executor(other_process, be_a_nuisance, part, server.url, state)
    try:
        while not nuisance.done():
            latencies.append(await table.move())  # raises on a 503
            await asyncio.sleep(MOVE_EVERY)
    finally:
        done.set()
    (codes, seconds), (checks, peak) = await nuisance, await watching
    slowest = max(elapsed for _, elapsed in checks)
    report(
        f"{part.__name__}: {codes} in {seconds:.0f} s; 95% of {len(latencies)} moves within "
        f"{p95(latencies):.0f} ms, the slowest {max(latencies) * 1000:.0f}; /healthz at worst "
        f"{slowest * 1000:.0f} ms; {peak:.0f} MB at peak, {megabytes(server):.0f} after",
        p95(latencies) <= 250
        and slowest <= 1
        and peak < 1600
        and max(codes) < 500
        and {status for status, _ in checks} == {200},
    )
    await table.close()


async def a_guests_large_record(server):
    table = await Table([server.port], people=1).open_solo("easy")
    while await table.turn():
        await table.move()
    await table.close()
    copy_the_game(Path(server.env["SEVENS_DATA_DIR"], "sevens.sqlite3"), GAMES)
    return table.people[0].cookie.split("sevens_guest=")[1]


PARTS = [
    *(hints_while_hard_compiles, form_flood, half_a_gigabyte, large_picture, eight_huge_pictures),
    *(sign_ups, frames, long_review, large_record),
]

if __name__ == "__main__":
    chosen = [part for part in PARTS if part.__name__ in sys.argv[1:] or not sys.argv[1:]]
    # With an empty cache, Hard compiles as it does after an upgrade.
    cold = {"NUMBA_CACHE_DIR": str(FOLDER / "numba")} if PARTS[0] in chosen else {}
    try:
        with ProcessPoolExecutor(1, get_context("fork")) as other, Server(FOLDER, **cold) as sevens:
            other.submit(int).result()  # fork now: later, a thread may hold an import's lock
            state = SimpleNamespace(guest=asyncio.run(a_guests_large_record(sevens)))
            for part in chosen:
                asyncio.run(asyncio.wait_for(beside_a_game(part, sevens, state, other), 600))
    finally:
        shutil.rmtree(FOLDER)
    sys.exit(bool(missed))
