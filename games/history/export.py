"""A record as CSV, one row a game, for spreadsheets."""

import csv
import io
from collections.abc import Callable, Iterable
from datetime import tzinfo

from django.utils.translation import gettext as _

from games.daily.kinds import DailyAttempt
from games.history.entries import Entry
from rules_engine.rules import MAX_PLAYERS
from rules_engine.spreadsheets import BOM, as_text


def record_csv(entries: Iterable[Entry], zone: tzinfo, replay_url: Callable[[str], str]) -> str:
    out = io.StringIO()
    out.write(BOM)
    writer = csv.writer(out)
    writer.writerow(_headings())
    yes, no = _("yes"), _("no")
    for entry in entries:
        names = [as_text(name) for name in (entry.name, *entry.opponents)]
        names += [""] * (MAX_PLAYERS - len(names))
        for game in reversed(entry.games):
            way = game.words.way
            match = (
                (entry.place, way * entry.points) if entry.length > 1 and entry.place else ("", "")
            )
            unplaced = _("Abandoned") if game.abandoned else _("In progress")
            writer.writerow(
                [
                    f"{game.started_at.astimezone(zone):%Y-%m-%d %H:%M:%S}",
                    zone,
                    game.rules_name,
                    game.level_name,
                    game.players,
                    _("Finished") if game.place else unplaced,
                    game.place,
                    game.points and way * game.points,
                    yes if game.eliminated else no,
                    game.hints,
                    game.number,
                    entry.length,
                    *match,
                    *names,
                    replay_url(game.replay_key) if game.replay_key else "",
                    yes if isinstance(entry.kind, DailyAttempt) else no,
                    yes if game.rated and not game.excused else no,
                    game.rating,
                    game.rating_change,
                    yes if game.stood_in else no,
                    game.words.choice,
                    None if game.accuracy is None else round(game.accuracy),
                ]
            )
    return out.getvalue()


def _headings() -> list[str]:
    return [
        _("Date"),
        _("Time zone"),
        _("Rules"),
        _("Level"),
        _("Players"),
        _("Status"),
        _("Place"),
        _("Points"),
        _("Eliminated"),
        _("Hints"),
        _("Game"),
        _("Games in the match"),
        _("Match place"),
        _("Match points"),
        _("Name"),
        *(_("Opponent %(number)d") % {"number": number} for number in range(1, MAX_PLAYERS)),
        _("Replay"),
        _("Daily deal"),
        _("Rated"),
        _("Rating"),
        _("Rating change"),
        _("Mostly played by the computer"),
        _("Scoring"),
        _("Accuracy"),
    ]
