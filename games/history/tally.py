"""The figures of a record: in all, by level and by rule set."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.db.models import Count, F, Q

from games.history.selection import Selection


@dataclass
class Tally:
    # One byte for each game, oldest first: its place, or 0 if abandoned. Counting bytes
    # keeps a long record cheap.
    run: bytearray = field(default_factory=bytearray)
    eliminations: int = 0
    match_wins: int = 0

    @property
    def abandoned(self) -> int:
        return self.run.count(0)

    @property
    def games(self) -> int:
        return len(self.run) - self.abandoned

    @property
    def wins(self) -> int:
        return self.run.count(1)

    @property
    def win_percent(self) -> float | None:
        return 100 * self.wins / self.games if self.games else None

    @property
    def average_place(self) -> float | None:
        return sum(self.run) / self.games if self.games else None

    @property
    def places(self) -> list[int]:
        """How often each place was taken, from first to the lowest reached."""
        return [self.run.count(place) for place in range(1, max(self.run, default=0) + 1)]

    @property
    def current_streak(self) -> int:
        return len(self.run) - len(self.run.rstrip(b"\1"))

    @property
    def best_streak(self) -> int:
        best, at = 0, 0
        while (at := self.run.find(b"\1" * (best + 1), at)) >= 0:
            best += 1
        return best


@dataclass
class Tallies:
    overall: Tally = field(default_factory=Tally)
    by_level: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    by_rules: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))

    def of(self, preset: str, level: str) -> tuple[Tally, Tally, Tally]:
        return self.overall, self.by_level[level], self.by_rules[preset]


def tally(selection: Selection) -> Tallies:
    tallies = Tallies()
    overall, by_level, by_rules = tallies.overall, tallies.by_level, tallies.by_rules
    ended = selection.results().filter(Q(place__isnull=False) | Q(abandoned=True))
    # Asked apart, so that the long query below reads nothing but its index.
    excused = list(ended.filter(abandoned=True, excused=True).values_list("pk", flat=True))
    rows = ended.exclude(pk__in=excused).order_by("started_at", "id")
    for preset, level, place in rows.values_list("preset", "level", "place"):
        place = place or 0
        overall.run.append(place)
        by_level[level].run.append(place)
        by_rules[preset].run.append(place)

    eliminated = selection.results().filter(eliminated=True).values_list("preset", "level")
    for preset, level, count in eliminated.annotate(Count("id")):
        for each in tallies.of(preset, level):
            each.eliminations += count
    for (preset, level), count in _match_wins(selection).items():
        for each in tallies.of(preset, level):
            each.match_wins += count
    return tallies


def _match_wins(selection: Selection) -> dict[tuple[str, str], int]:
    """Matches of more than one game, each under the rules and level of its first."""
    result = "match__games__results__"
    won = selection.scores().filter(
        place=1,
        match__length__gt=1,
        match__games__number=1,
        match__games__results__position=F("position"),
        **{result + column: value for column, value in selection.lookups.items()},
    )
    return Counter(won.values_list(result + "preset", result + "level"))
