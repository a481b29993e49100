"""A record as CSV, one row a game, for spreadsheets."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import tzinfo

from django.utils.translation import gettext as _

from games.history.entries import Entry
from rules_engine.rules import MAX_PLAYERS

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_BOM = "\ufeff"  # without it, Excel reads the file in the system's legacy encoding
# What a spreadsheet would run as a formula, or rewrite as a truth value or an error.
_NOT_TEXT = re.compile(r"\s*[=+\-@]|[\t\r]|(true|false|#[A-Z/0_]+[!?]?)\s*$", re.I)
# A name with a digit, and nothing in it but these, would become a number, date or time.
_PARTS_OF_A_FIGURE = re.compile(
    rf"sept(?!e)|{'|'.join(f'{month}|{month[:3]}' for month in _MONTHS)}|(?<=\d)\s?([ap]m?|[etz])"
    r"|^[mtshr](?=\d+[./-])|明治|大正|昭和|平成|令和|午[前後]|[年月日時分秒円]|[\d\s.,:/%$€£¥()+-]",
    re.I,
)
# Where the list separator is a semicolon, Excel starts a new cell after one.
_FORMULA_AFTER_SEPARATOR = re.compile(r"(?<=[;\t\r\n])(?=[\s\"]*[=+\-@])")


def as_text(name: str) -> str:
    name = _FORMULA_AFTER_SEPARATOR.sub("'", name)
    plain = unicodedata.normalize("NFKC", name)
    is_figure = re.search(r"\d", plain) and not _PARTS_OF_A_FIGURE.sub("", plain)
    return f"'{name}" if is_figure or _NOT_TEXT.match(plain) else name


def record_csv(entries: Iterable[Entry], zone: tzinfo, replay_url: Callable[[str], str]) -> str:
    out = io.StringIO()
    out.write(_BOM)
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
                    yes if entry.is_daily else no,
                    yes if game.rated and not game.excused else no,
                    game.rating,
                    game.rating_change,
                    yes if game.stood_in else no,
                    game.words.choice,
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
    ]
