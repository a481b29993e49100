"""The part of the home page that changes: who there is to play with."""

from django.utils.safestring import SafeString

from games.clubs import facts as clubs
from games.live import pages
from games.live.topics import Look
from games.online import queue
from games.tournaments import facts as tournaments


def draw(look: Look, key: str, identity: str | None) -> SafeString:
    gatherings = (look(clubs.gathering, key) for key in look(clubs.clubs_of, identity))
    running = (look(tournaments.progress, key) for key in look(tournaments.running_for, identity))
    return pages.part(
        "home/company.html",
        clubs=tuple(filter(None, gatherings)),
        tournaments=tuple(
            (each.key, each.name, each.organiser == identity)
            for each in running
            if each and not each.has_ended
        ),
        waiting=sum(each.identity != identity for each in look(queue.line)),
    )
