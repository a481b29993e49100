"""What holds in every game, under any combination of rules."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine import Game, MoveKind, Record, Rules, record
from rules_engine.ai import LEVELS, choose_move
from rules_engine.dealing import pack
from rules_engine.rules import ALL_OPTIONS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
options = {name: st.sampled_from(values) for name, values in ALL_OPTIONS.items()}
options["stuck"] = st.sampled_from(["pass", *ALL_OPTIONS["stuck"]])  # it has the most options
any_rules = st.fixed_dictionaries(options).map(Rules.fitting)
tables = st.tuples(any_rules, st.integers(2, 6), st.integers(0, 2**32))

# Each of at most 52 plays and 52 dead spots follows less than two rounds of passes by six.
MOST_TURNS = 104 * 12


def playout(table, choose=None):
    """Every position of one game, played at random unless `choose` is given."""
    rules, players, seed = table
    rng = random.Random(seed)
    games = [Game.deal(rules, players, rng)]
    while not (game := games[-1]).is_over:
        assert len(games) <= MOST_TURNS, "the game does not end"
        assert game.legal_moves(), "there is no move"
        view = game.view(game.turn)
        games.append(game.play(choose(view, rng) if choose else rng.choice(view.legal_moves())))
    return games


@seeded
@given(tables)
def test_no_card_is_lost_or_doubled(table):
    for game in playout(table):
        in_hands = [card for hand in game.hands for card in hand]
        piles = [game.view(seat).pile(seat) for seat in range(game.players)]
        elsewhere = [*game.layout.down, *game.removed, *(card for pile in piles for card in pile)]
        assert sorted([*in_hands, *elsewhere]) == list(pack(game.rules))
        assert [seat.covered for seat in game.seats] == [len(pile) for pile in piles]
        assert [seat.cards for seat in game.seats] == [len(hand) for hand in game.hands]


@seeded
@given(tables)
def test_a_move_always_exists_and_the_game_ends_with_a_place_for_everyone(table):
    game = playout(table)[-1]
    assert len(game.places) == game.players
    for place in game.places:
        assert place == 1 + sum(other < place for other in game.places)


@seeded
@given(tables)
def test_the_game_ends_even_if_everyone_passes_whenever_they_may(table):
    game = playout(table, lambda view, rng: view.legal_moves()[-1])[-1]
    assert game.legal_moves() == ()


@seeded
@given(tables, st.data())
def test_a_record_replays_to_the_same_game(table, data):
    games = playout(table)
    for game in (games[-1], games[data.draw(st.integers(0, len(games) - 1))]):
        assert record.read(record.write(Record(game))) == Record(game)


def with_hidden_cards_shuffled(game, seat, rng):
    """`game` with every card that `seat` cannot see moved among the places it cannot see."""
    piles = [hand for other, hand in enumerate(game.hands) if other != seat] + [game.removed]
    hidden = [card for pile in piles for card in sorted(pile)]
    moved = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swap(pile):
        return frozenset(moved.get(card, card) for card in pile)

    hands, dealt = tuple(map(swap, game.hands)), tuple(map(swap, game.dealt))
    return replace(game, hands=hands, dealt=dealt, removed=swap(game.removed))


@seeded
@given(tables)
def test_a_view_does_not_change_when_hidden_cards_are_swapped(table):
    rng = random.Random(0)
    for game in playout(table)[::3]:
        for seat in (game.turn, rng.randrange(game.players), None):
            assert with_hidden_cards_shuffled(game, seat, rng).view(seat) == game.view(seat)


@seeded
@given(tables)
def test_held_chips_follow_their_definition(table):
    games = playout(table)
    turns_since_it_opened = {}
    for game in games[:-1]:
        last = game.history[-1] if game.history else None
        if last and last.move.kind is not MoveKind.GIVE and not last.is_extra:
            for turns in turns_since_it_opened.values():
                turns[last.seat] += 1
        turns_since_it_opened = {
            spot: turns_since_it_opened.get(spot, [0] * game.players) for spot in game.layout.open
        }
        rounds = {
            spot: min(turns[seat] for seat, hand in enumerate(game.hands) if hand)
            for spot, turns in turns_since_it_opened.items()
        }
        assert game.view(None).held == {spot: n for spot, n in rounds.items() if n >= 2}


@seeded
@given(tables)
@pytest.mark.thorough
def test_computers_play_legally_and_never_eliminate_themselves_by_choice(table):
    def choose(view, rng):
        move = choose_move(view, rng.choices(LEVELS, (6, 6, 1))[0], rng)
        assert not (move.is_pass and view.plays and view.pass_eliminates)
        return move

    playout(table, choose)


stuck_rules = st.fixed_dictionaries(options | {"stuck": st.sampled_from(["cover", "take"])})
stuck_tables = st.tuples(stuck_rules.map(Rules.fitting), st.integers(2, 6), st.integers(0, 2**32))


@seeded
@given(stuck_tables)
def test_which_card_went_face_down_shows_only_to_those_who_saw_it(table):
    for game in playout(table)[:-1]:
        moves = game.legal_moves()
        if moves[0].kind in (MoveKind.COVER, MoveKind.GIVE) and len(moves) > 1:
            one, other = game.play(moves[0]), game.play(moves[-1])
            saw_it = {game.turn, game.view(None).asker} - {None}
            for seat in (None, *range(game.players)):
                assert (one.view(seat) == other.view(seat)) == (seat not in saw_it)


@seeded
@given(stuck_tables)
def test_a_game_of_gifts_ends_even_if_givers_hand_back_what_they_were_given(table):
    def spitefully(view, rng):
        given = [turn.move for turn in view.history if turn.given_to == view.seat]
        moves = view.legal_moves()
        return next((move for move in reversed(given) if move in moves), moves[-1])

    assert playout(table, spitefully)[-1].places


@seeded
@given(stuck_tables)
def test_a_spot_that_a_seat_knows_to_be_killed_is_never_filled(table):
    end = playout(table)[-1]
    killed = frozenset().union(*(end.view(seat).killed for seat in range(end.players)))
    if end.rules.stuck == "cover":
        assert killed == set(pack(end.rules)) - end.layout.down
    else:
        assert not killed
