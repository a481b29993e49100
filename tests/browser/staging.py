"""Seats a browser at chosen positions on a real server."""

from accounts.identity import GUEST_COOKIE, guest_identity
from tests.positions import as_text


def staged(player, server, games, **options):
    """The address of a table for each game. A game that has ended is played out on its table."""
    cookies = {cookie["name"]: cookie["value"] for cookie in player.page.context.cookies()}
    assert GUEST_COOKIE in cookies
    wanted = [(g.rules.as_dict(), g.players, *as_text(g), g.first, g.is_over) for g in games]
    keys = server.run(f"""
        from accounts.models import Player
        from games.home import solo
        from rules_engine import Rules
        from tests.positions import put_on_table
        from tests.tables import step
        me = Player.objects.get_or_create(identity={guest_identity(cookies)!r})[0]
        for rules, players, hands, moves, first, is_over in {wanted}:
            key = solo.start(me, Rules(**rules), players=players, **{options})
            put_on_table(key, hands, moves[: len(moves) - is_over], first)
            if is_over:
                step(key, moves[-1])
            print(key)
    """)
    return [f"/table/{key}/" for key in keys.split()]


def stage(player, server, game):
    player.page.goto(*staged(player, server, [game]))
    return player


def near_the_end(server, address):
    """Brings the game at a table to its last two moves. Reload to see it."""
    server.run(f"""
        from games import tables
        from tests.positions import as_text, play_out, put_on_table
        game = play_out(tables.current("{address.split("/")[-2]}").deal.game, "normal")
        hands, moves = as_text(game)
        put_on_table("{address.split("/")[-2]}", hands, moves[:-2], game.first, "person")
    """)
