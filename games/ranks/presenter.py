"""Someone's rank, their next match and their score against each rival."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.utils.functional import Promise

from games.models import Game, Progress, Score
from games.ranks import climbing
from games.ranks.climbing import SEAT
from games.ranks.ideas import IDEAS, Idea
from games.ranks.kinds import kind_for
from games.words import characters
from games.words.ranks import rank_name
from games.words.rule_words import rules_name
from rules_engine.ranks import RANKS, Rank


class Step(NamedTuple):
    """A rank, in words."""

    rank: Rank
    name: str
    title: str | Promise
    idea: Idea | None
    rivals: list[str]
    has_hints: bool


class Rival(NamedTuple):
    face: str
    name: str | Promise
    tell: str | Promise
    ahead: int  # games in which the player finished ahead of them
    behind: int


def step(rank: Rank) -> Step:
    idea = IDEAS[rank.idea] if rank.kyu else None
    title = idea.title if idea else rules_name(rank.rules)
    names = [str(characters.NAMES[rival]) for rival in rank.rivals]
    return Step(rank, rank_name(rank.number), title, idea, names, kind_for(rank).hints)


def summary(identity: str | None) -> dict[str, Any]:
    held = climbing.rank_of(identity)
    upcoming = step(climbing.next_after(held))
    return {
        "held": held,
        "held_name": rank_name(held),
        "next": upcoming,
        "is_top": held == len(RANKS),
    }


def rivals(identity: str | None) -> dict[str, Rival]:
    tables = climbing.tries(identity)
    seated = defaultdict(list)
    cpus = Score.objects.filter(match__table__in=tables).exclude(level="")
    for match, position, rival in cpus.values_list("match", "position", "level"):
        seated[match].append((position, rival))
    ahead, behind = Counter[str](), Counter[str]()
    games = Game.objects.filter(match__table__in=tables, status=Progress.FINISHED)
    for match, places in games.values_list("match", "places"):
        for position, rival in seated[match]:
            ahead[rival] += places[SEAT] < places[position]
            behind[rival] += places[SEAT] > places[position]
    return {
        key: Rival(key, name, characters.TELLS[key], ahead[key], behind[key])
        for key, name in characters.NAMES.items()
    }
