"""What a seat needs from a match's last game, against every way that game can end."""

import random
from functools import cache
from itertools import product

import pytest

from rules_engine import Game, Rules, scoring
from rules_engine.needs import needs
from tests.engine.random_games import random_rules

RACE = Rules.preset("race")


@cache
def endings(rules, players):
    """One winner. In a race the others may tie, and a tie uses up the next places."""
    return [
        places
        for places in product(range(1, players + 1), repeat=players)
        if places.count(1) == 1
        and all(place == 1 + sum(other < place for other in places) for place in places)
        and (rules.finish == "first_out" or len(set(places)) == players)
    ]


def matches(rules, players, count):
    """The places in all but the last game, and a seat."""
    rng = random.Random(players)
    for _ in range(count):
        games = rng.choices(endings(rules, players), k=rng.choice([2, 2, 4, 6]))
        yield tuple(games), rng.randrange(players)


def brute_force(rules, games, seat):
    """For each ending that puts the seat first, whether it is shared."""
    found = {}
    for ending in endings(rules, len(games[0])):
        places = [each.place for each in scoring.standings([*games, ending], len(ending))]
        if places[seat] == 1:
            found[ending] = places.count(1) > 1
    return found


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("rules", [Rules(), RACE], ids=["standard", "race"])
def test_the_ways_are_exactly_the_endings_that_win(rules, players):
    for games, seat in matches(rules, players, 300 if players < 5 else 15):
        found, wins = needs(rules, games, seat), brute_force(rules, games, seat)
        assert wins.keys() == {
            ending
            for ending in endings(rules, players)
            for way in found.ways
            if ending[seat] == way.place and all(ending[n] >= limit for n, limit in way.limits)
        }
        assert [way.place for way in found.ways] == sorted({ending[seat] for ending in wins})
        assert found.may_share == any(wins.values())


def test_real_games_end_in_no_other_way():
    rng = random.Random(31)
    for _ in range(100):
        game = Game.deal(random_rules(rng), rng.randint(2, 5), rng)
        while not game.is_over:
            game = game.play(rng.choice(game.legal_moves()))
        like = RACE if game.rules.finish == "first_out" else Rules()
        assert game.places in endings(like, game.players)


@pytest.mark.parametrize("preset", ["chips", "badam_satti"])
def test_places_decide_nothing_where_cards_are_counted(preset):
    assert needs(Rules.preset(preset), [(1, 2, 3), (1, 2, 3)], 0) is None
