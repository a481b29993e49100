"""A league's table for the terminal, a spreadsheet and a projector."""

import csv
import html
import io
import math
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from string import Template

from rules_engine.bots.bot import Bot
from rules_engine.bots.league import Standing
from rules_engine.spreadsheets import BOM, as_text

ROWS_A_COLUMN = 20  # on the page, before a second column begins


def as_lines(table: Sequence[Standing]) -> str:
    rows = [("rank", "name", "points a game", "firsts", "faults", "v normal")]
    rows += [
        (
            str(line.rank),
            str(line.player),
            str(line.points),
            f"{line.firsts / line.games:.0%}",
            str(line.conduct.faults),
            line.against_normal,
        )
        for line in table
    ]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(_padded, row, widths, "><>>><")).rstrip() for row in rows)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _padded(text: str, width: int, align: str) -> str:
    return f"{text:{align}{width - _width(text) + len(text)}}"


def as_csv(table: Sequence[Standing]) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["rank", "name", "games", "points", "margin", "firsts", "faults", "v normal"])
    for line in table:
        figures = (f"{figure:.3f}" if math.isfinite(figure) else "" for figure in line.points)
        counts = (line.firsts, line.conduct.faults, line.against_normal)
        writer.writerow([line.rank, as_text(str(line.player)), line.games, *figures, *counts])
    return BOM + file.getvalue()


def as_page(table: Sequence[Standing], title: str, about: str) -> str:
    """Each entrant is a dot on one scale, with a bar for its margin."""
    spans = [(s.points.mean, s.points.margin if s.points.margin < math.inf else 0) for s in table]
    low, high = min(m - d for m, d in spans), max(m + d for m, d in spans)
    step = next(s * 10**e for e in range(-1, 9) for s in (1, 2, 5) if high - low <= 5 * s * 10**e)
    ticks = [n * step for n in range(math.floor(low / step), math.floor(high / step) + 2)]

    def x(points: float) -> str:
        return f"{100 * (points - ticks[0]) / (ticks[-1] - ticks[0]):.1f}%"

    def upright(points: float, kind: str) -> str:
        return f'<line class="{kind}" x1="{x(points)}" x2="{x(points)}" y2="100%"/>'

    normal = next(line.points.mean for line in table if line.player == "normal")
    grid = "".join(upright(tick, "tick") for tick in ticks) + upright(normal, "normal")
    axis = "".join(f'<text x="{x(tick)}" y="75%">{tick:g}</text>' for tick in ticks)
    rows = [
        f'<tr class="{"bot" if isinstance(line.player, Bot) else "level"}"><td>{line.rank}</td>'
        f'<th scope="row"><bdi>{html.escape(str(line.player))}</bdi></th>'
        f'<td><svg aria-hidden="true">{grid}'
        f'<line class="margin" x1="{x(mean - margin)}" x2="{x(mean + margin)}" y1="50%" y2="50%"/>'
        f'<circle cx="{x(mean)}" cy="50%" r=".3em"/></svg></td>'
        f"<td><b>{mean:.2f}</b> <small>± {line.points.margin:.2f}</small></td>"
        f'<td class="faults">{line.conduct.faults or ""}</td></tr>\n'
        for line, (mean, margin) in zip(table, spans, strict=True)
    ]
    head = (
        '<thead><tr><th>#</th><th>Name</th><th><svg role="img" aria-label="Chart">'
        f"{axis}</svg></th><th>Points</th><th>Faults</th></tr></thead>\n"
    )
    columns = 1 if len(rows) <= ROWS_A_COLUMN else 2
    each = math.ceil(len(rows) / columns)
    parts = ("".join(rows[first : first + each]) for first in range(0, len(rows), each))
    return Template(Path(__file__).with_name("league.html").read_text("utf-8")).substitute(
        title=html.escape(title),
        about=html.escape(about),
        rows=each,
        largest=2.4 if columns == 1 else 1.6,
        tables="".join(f"<table>{head}<tbody>\n{part}</tbody></table>\n" for part in parts),
    )
