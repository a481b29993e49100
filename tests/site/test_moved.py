"""Every module and name of each release still imports, unless it is listed here as gone."""

from importlib import import_module
from pathlib import Path

# Plumbing that was deleted, not moved.
GONE = {
    "games.broadcast:GROUP",
    "games.daily.standings:streak",
    "games.presenters.fragments:in_one_language",
    "games.presenters.fragments:stencil",
    "games.presenters.result:result_context",
    "games.presenters.review:choice_html",
    "games.ratings.lapses:settle",
    "games.ratings.lapses:settle_for",
    "games.urls.table:table_urls",
    "sevens_site.command:NEED_TABLES",
    "games.clubs.membership:topic",
    "games.clubs.playing:unseat",
    "games.live.gates:gates",
    "games.replays.finding:embargoes",
    "games.replays.finding:secrecy",
    "games.clubs.playing:seats_taken",
    "games.clubs.presenter:season_context",
    "games.clubs.scores:games_of",
    "games.clubs.scores:names_in",
    "games.clubs.scores:season_table",
    "games.home.company:topics",
    "games.live.broadcast:hearing",
    "games.live.pages:HOME",
    "games.live.pages:changed",
    "games.sharing.background:drawing",
    "games.tournaments.locking:topic",
    "games.live.watches",
    "games.move_sql",
    "games.presenters.lettering",
    "games.presenters.typefaces",
    "sevens_site.catalogue.checks",
    "sevens_site.catalogue.extraction",
    "sevens_site.catalogue.files",
}


def test_old_paths_still_import():
    missing = set()
    lists = Path(__file__).parent.glob("names-at-format-*.txt")
    for line in "".join(each.read_text() for each in lists).splitlines():
        path, *names = line.split()
        if path not in GONE:
            module = import_module(path)
            missing |= {f"{path}:{name}" for name in names if not hasattr(module, name)}
    assert missing == {name for name in GONE if ":" in name}

    from games import lobby, refusals
    from games.tables import opening
    from games.tables.refusals import NotPossible

    assert (lobby.start_solo, refusals.Refused) == (opening.start_solo, NotPossible)
