"""Real servers, sockets and games on loopback. Give part names to run only those."""

import asyncio
import re
import resource
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import httpx
import psutil

from rules_engine import ai
from tests.bench.crowd import BareTable, Table, open_all, play
from tests.server import Server
from tests.services import Postgres, Redis, postgres_programs

FOLDER = Path(tempfile.mkdtemp(prefix="sevens-bench-"))
SAME_COST = 1.1  # what noise may add to one of two equal figures
missed = []


def report(line, holds=True):
    print(f"{line}{'' if holds else '   MISSED'}", flush=True)
    if not holds:
        missed.append(line)


def sevens(**env):
    # The whole crowd comes from one address.
    return Server(Path(tempfile.mkdtemp(dir=FOLDER)), **{"SEVENS_LIMIT_FACTOR": "100"} | env)


def cpu(*servers):
    return sum(sum(psutil.Process(s.process.pid).cpu_times()[:2]) for s in servers)


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def p95(latencies):
    return statistics.quantiles(latencies, n=20)[-1] * 1000


async def seat(count, *servers, kind=Table):
    return await open_all([kind([server.port for server in servers]) for _ in range(count)])


async def dismiss(tables):
    await asyncio.gather(*(table.close() for table in tables))


async def side_by_side(*runs, rounds=4, seconds=2.5):
    """Flat out, by turns, so that noise hits all alike. Moves a second and CPU ms a move."""
    moves, spent, elapsed = ([0.0] * len(runs) for _ in range(3))
    for tables, *_ in runs:
        await play(tables, 5)  # to fill the caches, as a running server has
    for _ in range(rounds):
        for n, (tables, *servers) in enumerate(runs):
            before, started = cpu(*servers), time.perf_counter()
            moves[n] += len(await play(tables, seconds))
            elapsed[n] += time.perf_counter() - started
            spent[n] += cpu(*servers) - before
    return [(m / e, 1000 * s / m) for m, s, e in zip(moves, spent, elapsed, strict=True)]


async def idling(*servers, seconds=20):
    """Each server's CPU ms a second while nobody moves."""
    before = list(map(cpu, servers))
    await asyncio.sleep(seconds)
    return [1000 * (cpu(s) - used) / seconds for s, used in zip(servers, before, strict=True)]


async def latency():
    with sevens(SEVENS_CPU_DELAY="") as server:
        tables = await seat(100, server)
        for label, hard_tables in (("100 tables", 0), ("and 20 of Hard CPUs", 20)):
            solos = [Table([server.port], people=1) for _ in range(hard_tables)]
            await open_all(solos, lambda table: table.open_solo("hard"))
            found, _ = await asyncio.gather(play(tables, 30, every=2), play(solos, 30))
            memory, errors = megabytes(server), len(re.findall("ERROR", server.output()))
            report(
                f"{label}: {len(found)} moves, median {statistics.median(found) * 1000:.0f} ms, "
                f"95% within {p95(found):.0f} ms, {errors} errors, {memory:.0f} MB",
                p95(found) <= 100 and memory < 500 and not errors,
            )
        largest = max(person.largest for table in tables + solos for person in table.people)
        report(f"largest update: {largest / 1000:.1f} KB", largest < 10_000)
        sent, files = page_weight(server, tables[0])
        report(f"table page: {sent / 1000:.0f} KB on the wire, in {files} files", sent <= 120_000)
        await dismiss(tables + solos)


def page_weight(server, table):
    """The page, and everything that it, its scripts and its style sheets refer to, with headers."""
    cookie = {"Cookie": table.people[0].cookie}
    with httpx.Client(base_url=server.url, headers=cookie, trust_env=False) as client:
        sizes, waiting = {}, [client.base_url.join(table.url)]
        while waiting:
            if (url := waiting.pop()) not in sizes:
                reply = client.get(url).raise_for_status()
                sizes[url] = reply.num_bytes_downloaded + sum(
                    len(b": ".join(h)) for h in reply.headers.raw
                )
                pattern = (
                    r'"(/static/[^"]+|\.\.?/[\w/.-]+\.(?:js|svg|woff)|/table/\w+/invite\.svg)"'
                )
                waiting += map(url.join, re.findall(pattern, reply.text))
    return sum(sizes.values()), len(sizes)


async def saturation():
    bare = Server(FOLDER, command=[sys.executable, "-m", "tests.bench.baseline"])
    with bare, sevens() as server:
        runs = (await seat(20, bare, kind=BareTable), bare), (await seat(20, server), server)
        (base, base_cpu), (rate, cost) = await side_by_side(*runs, rounds=8)
        report(f"baseline: {base:.0f} moves/s, {base_cpu:.2f} ms of CPU a move")
        report(f"Sevens: {rate:.0f} moves/s, {cost:.2f} ms a move, {rate / base:.2f} of baseline")
        await dismiss(runs[0][0] + runs[1][0])


async def open_tables():
    with sevens() as few, sevens() as many:
        small, large = await seat(100, few), await seat(1000, many)
        (rate_a, a), (rate_b, b) = await side_by_side(
            (small[:20], few), (large[:20], many), rounds=8
        )
        # Pings and presence cost so much a second, whether or not anyone moves.
        idle_a, idle_b = await idling(few, many)
        net_a, net_b = a - idle_a / rate_a, b - idle_b / rate_b
        report(
            f"with 100 and 1,000 tables connected: {idle_a:.0f} and {idle_b:.0f} ms of CPU a "
            f"second at rest; {a:.2f} and {b:.2f} ms a move with that, {net_a:.2f} and "
            f"{net_b:.2f} without ({megabytes(many):.0f} MB)",
            net_b < SAME_COST * net_a,
        )
        await dismiss(small + large)


async def stored_games():
    with sevens() as few, sevens() as many:
        runs = []
        for server, games in ((few, 1000), (many, 100_000)):
            await finish_games(server, 1)
            copy_the_game(Path(server.env["SEVENS_DATA_DIR"]) / "sevens.sqlite3", games)
        for server in (few, many):
            runs.append((await seat(20, server), server))
        (_, a), (_, b) = await side_by_side(*runs, rounds=8)
        report(
            f"CPU a move: {a:.2f} ms with 1,000 games stored, {b:.2f} ms with 100,000",
            b < SAME_COST * a,
        )
        await dismiss(runs[0][0] + runs[1][0])


def copy_the_game(path, games):
    """Fills a database that holds one finished game with copies of it, moves and all."""
    changes = {
        "table": {"id": "n", "key": "'copy' || n", "game_id": "n"},
        "seat": {"id": "NULL", "table_id": "n"},
        "match": {"id": "n", "table_id": "n"},
        "game": {"id": "n", "match_id": "n", "replay_key": "'copy' || n"},
        "score": {"id": "NULL", "match_id": "n"},
        "result": {"id": "NULL", "game_id": "n"},
        "move": {"id": "NULL", "game_id": "n"},
    }
    with closing(sqlite3.connect(path, timeout=60)) as database:
        for name, changed in changes.items():
            columns = [row[1] for row in database.execute(f"PRAGMA table_info(games_{name})")]
            values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
            with database:
                database.execute(f"CREATE TEMP TABLE one_{name} AS SELECT * FROM games_{name}")
                database.execute(
                    f"WITH RECURSIVE copies(n) AS "
                    f"(SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < {games}) "
                    f"INSERT INTO games_{name} SELECT {values} FROM copies CROSS JOIN one_{name}"
                )
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def finish_games(server, count):
    """Each is a new guest at a new table, against three Easy CPUs."""
    remaining = iter(range(count))

    async def one_after_another():
        for _ in remaining:
            table = await Table([server.port], people=1).open_solo("easy")
            while await table.turn():
                await table.move()
            await table.close()

    await asyncio.gather(*(one_after_another() for _ in range(8)))


async def memory():
    with sevens() as server:
        sizes = []
        for _ in range(5):
            await finish_games(server, 400)
            sizes.append(megabytes(server))
        shown = ", ".join(f"{size:.0f}" for size in sizes)
        report(f"MB after each 400 of 2,000 games: {shown}", sizes[-1] < 1.05 * sizes[0])


async def two_servers():
    if not (postgres_programs() and shutil.which("redis-server")):
        report("two servers: not run, for want of PostgreSQL and Redis")
        return
    with Postgres() as postgres, Redis() as redis:
        env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with sevens() as lone, sevens(**env) as a, sevens(**env) as b:
            tables, alone = await seat(20, a, b), await seat(20, lone)
            (_, single), (rate, cost) = await side_by_side((alone, lone), (tables, a, b))
            report(
                f"two servers, each table on both: {rate:.0f} moves/s, {cost:.2f} ms of their CPU "
                f"a move, against {single:.2f} for one on SQLite",
                cost <= 2 * single,
            )
            tables += await seat(80, a, b)
            report(f"at 100 tables, 95% within {p95(await play(tables, 20, every=2)):.0f} ms")
            await dismiss(tables + alone)


async def idle_servers():
    """Two sites, each with its tables on two servers, and with one or four more that are idle."""
    if not (postgres_programs() and shutil.which("redis-server")):
        report("idle servers: not run, for want of PostgreSQL and Redis")
        return
    with ExitStack() as stack:
        postgres, sites = stack.enter_context(Postgres()), []
        for idle in (1, 4):
            redis = stack.enter_context(Redis())
            env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            sites.append([stack.enter_context(sevens(**env)) for _ in range(2 + idle)])
        # Only now: starting a server blocks this loop, and open sockets would miss their pings.
        runs = [(await seat(20, *servers[:2]), *servers) for servers in sites]
        (_, few), (_, many) = await side_by_side(*runs, rounds=8)
        report(
            f"CPU a move of all processes: {few:.2f} ms with one idle, {many:.2f} with four",
            many < SAME_COST * few,
        )
        await dismiss(runs[0][0] + runs[1][0])


def run(parts):
    with suppress(ValueError):  # 1,000 tables are 4,000 sockets
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))
    ai.warm_up()
    try:
        for part in parts:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                asyncio.run(asyncio.wait_for(part(), 900))
    finally:
        shutil.rmtree(FOLDER)
    sys.exit(bool(missed))


if __name__ == "__main__":
    run([latency, saturation, open_tables, stored_games, memory, two_servers, idle_servers])
