"""Setting up and playing stored games without a server."""

import random
import re

from bs4 import BeautifulSoup, NavigableString

from accounts.identity import GUEST_COOKIE, guest_identity
from accounts.models import Player
from games import tables
from games.home.solo import start as start_solo
from games.models import Move
from games.tables import actions, play
from rules_engine import Rules
from rules_engine.ai import choose_move

STANDARD = Rules()
HTMX = {"HX-Request": "true"}


def soup(response):
    """Where a template breaks its lines does not show in the text."""
    # Left to guess, Beautiful Soup takes some fragments for another encoding.
    markup = getattr(response, "content", response)
    page = BeautifulSoup(markup.decode() if isinstance(markup, bytes) else markup, "html.parser")
    for node in page.find_all(string=lambda text: "\n" in text):
        if type(node) is NavigableString and node.parent.name not in ("pre", "textarea"):
            text = node if node.previous_sibling else node.lstrip()
            text = text if node.next_sibling else text.rstrip()
            node.replace_with(re.sub(r"\s*\n\s*", " ", text))
    return page


def guest(client):
    """The guest behind a test client."""
    client.get("/")
    identity = guest_identity({GUEST_COOKIE: client.cookies[GUEST_COOKIE].value})
    return Player.objects.get_or_create(identity=identity)[0]


def solo(player, rules=STANDARD, **options):
    return tables.current(start_solo(player, rules, **options))


def step(key, move=None, rng=random):
    """One move by whoever's turn it is: `move`, or Easy's."""
    table = tables.current(key)
    seat, game = table.to_move, table.deal.game
    move = move or choose_move(game.view(game.turn), "easy", rng)
    if seat.is_person:
        return play.person_moves(key, seat.identity, table.version, str(move))
    return play.computer_moves(table, game.play(move).moves[-1], Move.By.CPU)


def play_until(key, reached):
    """Inside a test's transaction no snapshot is kept, so this carries its own."""
    table = tables.current(key)
    while table.is_playing and not reached(table):
        game, by = table.deal.game, Move.By.PERSON if table.to_move.is_person else Move.By.CPU
        table = play.computer_moves(table, choose_move(game.view(game.turn), "easy", random), by)
    return table


def to_a_persons_turn(key):
    return play_until(key, lambda table: table.to_move.is_person)


def finish_game(key):
    return play_until(key, lambda table: False)


def finish_match(key):
    table = finish_game(key)
    while table.in_match:
        for person in table.people:
            actions.next_game(key, person.identity)
        table = finish_game(key)
    return table
