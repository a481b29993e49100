"""A school's day on loopback: 2,000 open pages of every kind. Give part names to run only those."""

import asyncio
import gc
import random
import re
import shutil
import signal
import statistics
import time
from contextlib import suppress

import psutil

from tests.bench import clubs
from tests.bench.bench_load import cpu, megabytes, p95, report, run, sevens
from tests.bench.crowd import PLAYABLE, Person, Refused, Table, open_all
from tests.bench.open_page import FAILED, OpenPage, tally
from tests.services import Postgres, Redis, postgres_programs

PAGES, TABLES, PUPILS, MEMBERS, CLUB_GAMES = 2000, 150, 120, 200, 5000
THINKING = 2, 6  # seconds a turn
BETWEEN_ARRIVALS = 2  # seconds, in the queue
SETTLING, MEASURED, STOPPED, RECOVERY = 20, 120, 20, 30
GO_ON = re.compile(r'href="/table/(\w+)/" data-go-on')
HOME = "/", "/live/home/all/socket/"


class School:
    def __init__(self, *servers):
        self.servers, self.ports = servers, [server.port for server in servers]
        self.moves, self.refused, self.waits, self.unseated = [], [], [], 0
        self.company, self.people, self.tasks = {}, [], []

    def newcomers(self, count):
        people = [OpenPage(self.ports[n % len(self.ports)]) for n in range(count)]
        self.people += people
        return people

    def keep(self, work):
        self.tasks.append(asyncio.create_task(work))

    async def begin(self):
        members, pupils = self.newcomers(MEMBERS), self.newcomers(PUPILS)
        club = await clubs.found(self.servers[0], members, CLUB_GAMES)
        (teacher,) = self.newcomers(1)
        made = await teacher.post("/tournaments/new/", rounds=5, timer=20, preset="standard")
        event = re.search(r"/tournament/(\w+)/", made)[1]
        await teacher.connect(f"/live/screen/{event}/socket/")
        for number, pupil in enumerate(pupils):
            await pupil.post(f"/tournament/{event}/", name=f"Pupil {number}")
            self.keep(self.take_part(pupil, event))
        for member in members:
            await member.visit(f"/club/{club}/", f"/live/club/{club}/socket/")
        tables = await open_all([Table(self.ports, kind=OpenPage) for _ in range(TABLES)])
        self.people += [person for table in tables for person in table.people]
        at_home = self.newcomers(PAGES - len(self.people))
        for person in at_home:
            await person.connect(HOME[1])
            await asyncio.sleep(0.015)
        for table in tables:
            self.keep(self.play(table))
        self.keep(self.come_to_the_queue(at_home))
        self.keep(self.meet(members[:4], club))
        await teacher.post(f"/tournament/{event}/start/")
        gc.freeze()  # or this process's own pauses would be timed

    async def end(self):
        for task in self.tasks:
            task.cancel()
        for outcome in await asyncio.gather(*self.tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome
        await asyncio.gather(*(person.leave() for person in self.people))

    async def move(self, mover, key):
        """Timed until it is on every screen at the table."""
        await asyncio.sleep(random.uniform(*THINKING))
        if mover.status != "your-turn":
            return  # the timer moved
        version, plays = mover.version, PLAYABLE.findall(mover.frame) or ["pass"]
        watching, started = list(self.company[key]), time.monotonic()
        if await self.send(mover, f"/table/{key}/move/", move=plays[0], version=version):
            while any(0 <= person.version <= version for person in watching):
                await asyncio.sleep(0.004)
            self.moves.append((started, time.monotonic() - started))

    async def send(self, person, path, **data):
        try:
            return await person.post(path, **data)
        except FAILED as error:
            person.hang_up_http()
            # A conflict is a move that the timer had made first.
            if not (isinstance(error, Refused) and error.args[0] == 409):
                self.refused.append((time.monotonic(), error))

    async def play(self, table):
        self.company[table.key] = table.people
        while True:
            if mover := await table.turn():
                await self.move(mover, table.key)
            else:
                await asyncio.sleep(random.uniform(*THINKING))
                for person in table.people:
                    await self.send(person, f"{table.url}next/")

    async def visit(self, person, *addresses):
        """Someone whose page does not load tries again."""
        while True:
            try:
                return await person.visit(*addresses)
            except FAILED as error:
                person.hang_up_http()
                self.refused.append((time.monotonic(), error))
                await asyncio.sleep(3)

    async def sit(self, person, key):
        await self.visit(person, f"/table/{key}/", f"/table/{key}/socket/")
        self.company.setdefault(key, []).append(person)
        while await person.until(lambda: person.status in ("your-turn", "over")):
            if person.status == "over":
                break
            await self.move(person, key)
        await asyncio.sleep(6)
        self.company[key].remove(person)

    async def take_part(self, pupil, event):
        while True:
            await self.visit(pupil, f"/tournament/{event}/", f"/live/tournament/{event}/socket/")
            await self.sit(pupil, (await pupil.until(lambda: GO_ON.search(pupil.frame)))[1])

    async def meet(self, members, club):
        """Four of the club play, and react as they do."""
        for member in members:
            key = re.search(r"/table/(\w+)/", await member.post(f"/club/{club}/play/"))[1]
            await member.visit(f"/table/{key}/", f"/table/{key}/socket/")
        await members[0].post(f"/table/{key}/start/")
        for member in members:
            self.keep(self.sit(member, key))
        fan = Person(self.ports[0], None)
        fan.cookie, fan.token = members[0].cookie, members[0].token
        while True:
            await asyncio.sleep(5)
            await self.send(fan, f"/table/{key}/react/", reaction="nice")

    async def come_to_the_queue(self, at_home):
        for number, person in enumerate(at_home):
            await asyncio.sleep(BETWEEN_ARRIVALS)
            self.keep(self.queue(person, stays=number % 2))

    async def queue(self, person, stays):
        while not await self.send(person, "/online/"):
            await asyncio.sleep(3)
        started = time.monotonic()
        await self.visit(person, "/online/", "/live/queue/all/socket/")
        try:
            found = await person.until(lambda: GO_ON.search(person.frame), 60 if stays else 3)
            self.waits.append(time.monotonic() - started)
            await self.send(person, f"/table/{found[1]}/leave/")
        except TimeoutError:
            self.unseated += stays
            await self.send(person, "/online/leave/")
        await self.visit(person, *HOME)

    def errors(self):
        return [line for each in self.servers for line in re.findall(".*ERROR.*", each.output())]

    async def watch(self, label, seconds, is_held=True, excused=0):
        started, used, before = time.monotonic(), cpu(*self.servers), tally.copy()
        psutil.cpu_times_percent()
        await asyncio.sleep(seconds)
        # On a virtual machine, the share of the time that its host gave to others.
        stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
        assert not tally["lost"]
        found = [took for at, took in self.moves if at >= started] or [seconds] * 2
        refused = [error for at, error in self.refused if at >= started]
        errors = self.errors()[excused:]
        memory, more = sum(map(megabytes, self.servers)), tally - before
        # The computer moves for someone whom the server takes to have gone.
        ((covered,),) = self.servers[0].sql(
            """SELECT count(*) FROM games_move WHERE "by" = 'cover'"""
        )
        report(
            f"{label}: {len(found)} moves, median {statistics.median(found) * 1000:.0f} ms, "
            f"95% within {p95(found):.0f} ms; {(cpu(*self.servers) - used) / seconds:.0%} of a "
            f"core, {memory:.0f} MB; {more['polls']} polls, {more['sockets']} new sockets; "
            f"{len(self.waits)} seated from the queue and {self.unseated} not; "
            f"{covered} moves made for the absent; {len(refused)} refusals, {len(errors)} errors; "
            f"{stolen:.0f}% of the processors' time stolen",
            not is_held
            or (
                p95(found) <= 100
                and memory < 700
                and not (errors or refused or covered or self.unseated)
            ),
        )
        for fault in refused[:3] + errors[:3]:
            print(f"  {fault!r:.200}")


async def one_process():
    with sevens(SEVENS_CPU_DELAY="") as server:
        await (school := School(server)).begin()
        await school.watch("while every game and the round begin", SETTLING, is_held=False)
        await school.watch("one process", MEASURED)
        server.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(STOPPED)
        server.process.send_signal(signal.SIGCONT)
        await asyncio.sleep(RECOVERY)
        excused = len(school.errors())  # a request that the stop caught has run out of time
        label = f"from {RECOVERY} s after a stop of {STOPPED} s, which logged {excused} errors"
        await school.watch(label, 30, excused=excused)
        await school.end()


async def two_processes():
    if not (postgres_programs() and shutil.which("redis-server")):
        report("two processes: not run, for want of PostgreSQL and Redis")
        return
    with Postgres() as postgres, Redis() as redis:
        env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with sevens(SEVENS_CPU_DELAY="", **env) as a, sevens(SEVENS_CPU_DELAY="", **env) as b:
            await (school := School(a, b)).begin()
            await asyncio.sleep(SETTLING)
            await school.watch("two processes", MEASURED, is_held=False)
            await school.end()


async def one_change():
    """What the server spends on a change that 200 open pages show, in views of the home page."""
    with sevens() as server:
        people = [OpenPage(server.port) for _ in range(MEMBERS)]
        club, stranger = await clubs.found(server, people, CLUB_GAMES), OpenPage(server.port)
        usual = {"players": 4, "length": 1, "timer": 0, "preset": "standard"}
        changes = {
            "home": lambda n: stranger.post("/online/"),
            "club": lambda n: people[0].post(f"/club/{club}/settings/", title=f"No {n}", **usual),
        }

        async def spent(work):
            used = cpu(server)
            await asyncio.gather(work, asyncio.sleep(4))  # a page rests for three seconds
            return cpu(server) - used

        async def views():
            for _ in range(20):
                await stranger.get("/")

        for kind, change in changes.items():
            for person in people:
                await person.visit("/", f"/live/{kind}/{club if kind == 'club' else 'all'}/socket/")
            await spent(views())
            costs, heard = [0, 0, 0], 0
            for n in range(8):
                frames = sum(person.frames for person in people)
                for index, work in enumerate([asyncio.sleep(0), views(), change(n)]):
                    costs[index] += await spent(work)
                heard += (sum(person.frames for person in people) - frames) / 8
                if kind == "home":
                    await spent(stranger.post("/online/leave/"))
            idle, twenty, changed = costs
            worth = 20 * (changed - idle) / (twenty - idle)
            report(
                f"a change on {heard:.0f} {kind} pages, with its request: {worth:.1f} home pages",
                worth < 20 and heard >= MEMBERS,
            )
        await asyncio.gather(*(person.leave() for person in people))


async def long_past():
    with sevens() as few, sevens() as many:
        runs = []
        for server, games in ((few, 500), (many, 50_000)):
            people = [Person(server.port, None) for _ in range(MEMBERS)]
            runs.append((people[0], await clubs.found(server, people, games), []))
        for _ in range(100):
            for owner, club, times in runs:
                with suppress(EOFError):
                    started = time.perf_counter()
                    await owner.get(f"/club/{club}/")
                    times.append(time.perf_counter() - started)
        a, b = (1000 * statistics.median(times) for *_, times in runs)
        report(f"a club's page: {a:.0f} ms at 500 games, {b:.0f} ms at 50,000", b < 1.25 * a)


async def reviews():
    """95 people press Review together, and their pages poll as they are told to."""
    with sevens() as server:
        tables = [Table([server.port], people=1) for _ in range(95)]
        for table in await open_all(tables, lambda table: table.open_solo("easy")):
            while await table.turn():
                await table.move()
        started, took = time.monotonic(), []

        async def wait_for_review(table):
            (person,) = table.people
            await person.post(f"{table.url}review/", asked="yes")
            while wait := re.search(rb'hx-trigger="every (\d+)(m?)s', person.body):
                await asyncio.sleep(int(wait[1]) / (1000 if wait[2] else 1))
                await person.get(f"{table.url}review/")
            assert re.search(rb"ne move|no mistakes|was forced", person.body)
            took.append(time.monotonic() - started)
            await table.close()

        await asyncio.gather(*map(wait_for_review, tables))
        report(
            f"95 reviews: the first in {took[0]:.0f} s, {sum(t < 60 for t in took)} within a "
            f"minute, the last in {took[-1]:.0f} s"
        )


if __name__ == "__main__":
    run([one_process, two_processes, one_change, long_past, reviews])
