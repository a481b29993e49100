"""Three rounds for 120 players on one process, each player doing what their page would do."""

import asyncio
import random
import re
import statistics
import sys
import time
from contextlib import suppress
from datetime import datetime

from rules_engine import ai
from tests.bench.bench_load import megabytes, missed, p95, report, sevens
from tests.bench.crowd import PLAYABLE, Person

PLAYERS, ROUNDS, BREAK = 120, 3, 15
THINKING = 1, 3  # seconds a turn
RESULT_SHOWN = 6
GO_ON = re.compile(r'href="/table/(\w+)/" data-go-on')


class Pupil(Person):
    def __init__(self, port, tables):
        super().__init__(port, asyncio.Event())
        self.tables, self.dealt_at, self.latencies = tables, [], []

    async def until(self, reached):
        async with asyncio.timeout(600):
            while not (found := reached()):
                self.changed.clear()
                await self.changed.wait()
        return found

    async def open(self, page, socket):
        if self.socket:
            await self.socket.close()
            await self.reading
        self.frame, self.version, self.status = "", -1, ""
        await self.get(page)
        await self.connect(socket)

    async def take_part(self, key):
        for _ in range(ROUNDS):
            table = (await self.until(lambda: GO_ON.search(self.frame)))[1]
            self.dealt_at.append(time.time())
            await self.open(f"/table/{table}/", f"/table/{table}/socket/")
            company = self.tables.setdefault(table, [])
            company.append(self)
            while (
                await self.until(lambda: self.status in ("your-turn", "over") and self.status)
                != "over"
            ):
                await asyncio.sleep(random.uniform(*THINKING))
                await self.move(table, company)
            await asyncio.sleep(RESULT_SHOWN)
            await self.open(f"/tournament/{key}/", f"/live/tournament/{key}/socket/")
        await self.until(lambda: "podium" in self.frame)

    async def move(self, table, company):
        """Until it is on the screen of everyone who has reached the table."""
        version, plays = self.version, PLAYABLE.findall(self.frame)
        watching, started = list(company), time.perf_counter()
        reply = asyncio.create_task(
            self.post(
                f"/table/{table}/move/", move=random.choice(plays or ["pass"]), version=version
            )
        )
        for person in watching:
            await person.until(lambda person=person: person.version > version)
        self.latencies.append(time.perf_counter() - started)
        await reply


async def round_starts(server, starts):
    """When each later round is due, as stored."""
    while True:
        query = "SELECT round, next_round_at FROM games_tournament WHERE status = 'between_rounds'"
        for number, due in server.sql(query):
            starts[number] = datetime.fromisoformat(f"{due}+00:00").timestamp()
        await asyncio.sleep(3)


async def main():
    with sevens(
        SEVENS_CPU_DELAY="", SEVENS_BREAK_SECONDS=str(BREAK), SEVENS_LIMIT_FACTOR="1"
    ) as server:
        tables, teacher = {}, Person(server.port, asyncio.Event())
        made = await teacher.post("/tournaments/new/", rounds=ROUNDS, timer=20, preset="standard")
        key = re.search(r"/tournament/(\w+)/", made)[1]
        await teacher.connect(f"/live/screen/{key}/socket/")
        ((code,),) = server.sql("SELECT code FROM games_tournament")
        pupils = [Pupil(server.port, tables) for _ in range(PLAYERS)]
        for number, pupil in enumerate(pupils):
            await pupil.post("/join/", code=code, name=f"Pupil {number}")
            await pupil.open(f"/tournament/{key}/", f"/live/tournament/{key}/socket/")
        await asyncio.sleep(2)
        starts = {0: time.time()}
        watching = asyncio.create_task(round_starts(server, starts))
        start = teacher.post(f"/tournament/{key}/start/")
        await asyncio.gather(start, *(pupil.take_part(key) for pupil in pupils))
        watching.cancel()

        found = [seconds for pupil in pupils for seconds in pupil.latencies]
        errors = len(re.findall("ERROR", server.output()))
        report(
            f"{len(found)} moves at {len(tables)} tables: "
            f"median {statistics.median(found) * 1000:.0f} ms, "
            f"95% within {p95(found):.0f} ms, {errors} errors, {megabytes(server):.0f} MB",
            p95(found) <= 100 and not errors,
        )
        for number, started in starts.items():
            # Nobody hears of a round until all of it is dealt.
            first, *_, last = sorted(pupil.dealt_at[number] - started for pupil in pupils)
            report(
                f"round {number + 1}: dealt in {first:.2f} s, and everyone told in {last:.2f} s",
                first <= 2,
            )
        for person in (teacher, *pupils):
            with suppress(OSError):
                await person.leave()


if __name__ == "__main__":
    ai.warm_up()
    asyncio.run(main())
    sys.exit(bool(missed))
