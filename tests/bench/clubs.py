"""Gives a running server a large club with a long past."""

import re

FILL = """
    import random
    from django.utils import timezone
    from games.clubs import scores
    from games.models import *

    club = Club.objects.get(key={key!r})
    members, now = list(club.members.all()), timezone.now()
    table = Table.objects.create(kind="friends", status="finished", rules=club.rules, size=4)
    for _ in range({games} // 500):
        matches = Match.objects.bulk_create(
            Match(table=table, length=1, first_seat=0, status="finished") for _ in range(500)
        )
        games = Game.objects.bulk_create(
            Game(match=match, rules=club.rules, hands=[], status="finished") for match in matches
        )
        sat = [(g, n, who) for g in games for n, who in enumerate(random.sample(members, 4))]
        results = Result.objects.bulk_create(
            Result(game=g, position=n, place=n + 1, players=4, started_at=now) for g, n, _ in sat
        )
        ClubResult.objects.bulk_create(
            ClubResult(result=row, member=who, season=1) for row, (_, _, who) in zip(results, sat)
        )
    scores.rebuild(club)
"""


async def found(server, people, games):
    """Returns the club's key."""
    owner, *others = people
    usual = {"players": 4, "length": 1, "timer": 0, "preset": "standard"}
    made = await owner.post("/clubs/new/", title="School", name="Owner", **usual)
    key = re.search(r"/club/(\w+)/", made)[1]
    ((invite,),) = server.sql(f"SELECT invite_key FROM games_club WHERE key = '{key}'")
    for number, person in enumerate(others):
        await person.post(f"/clubs/join/{invite}/", name=f"Member {number}")
        person.hang_up_http()
    server.run(FILL.format(key=key, games=games))
    server.stop_helper()
    return key
