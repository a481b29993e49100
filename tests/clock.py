"""The server's periodic work, done on the test's own thread."""

from games.live import scheduler
from games.tournaments import rounds


def do_what_is_due():
    for job in scheduler.jobs.values():
        job.run()


def advance_tournaments():
    for key in rounds.running():
        rounds.advance(key)
